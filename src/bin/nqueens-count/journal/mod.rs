//! Journals: text files that record finished pieces. `docs/journals.md` gives the format.

mod damage;
pub mod format;
mod lock;
mod reader;
pub mod record;
mod scanner;
mod search;
mod writer;

pub use reader::{Entry, Reader};
pub use record::{Host, Job, Record, Run, Source, Task};
pub use search::search;
pub use writer::Journal;
