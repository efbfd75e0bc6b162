//! Journals: text files that record finished pieces. `docs/journals.md` gives the format.

mod damage;
mod format;
mod lock;
mod reader;
mod record;
mod scanner;
mod writer;

pub use format::{Header, Signer};
pub use reader::{Entry, Reader, may_be_journal};
pub use record::{Host, Job, Record, Run, Source, Task};
pub use writer::Journal;
