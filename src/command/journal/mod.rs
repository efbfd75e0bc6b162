//! Journals: text files that record finished pieces. `docs/journals.md` gives the format.

mod format;
mod lock;
mod reader;
mod record;
mod scanner;
mod writer;

pub use format::Header;
pub use reader::{Entry, Reader, may_be_journal};
pub use record::{Job, Record, Run, Source, Task};
pub use writer::Journal;
