//! Journals: text files that record finished pieces. `docs/cluster.md` gives the format.

mod damage;
mod format;
mod host;
mod open;
mod reader;
mod record;
mod scanner;
mod search;
pub mod shard;
pub mod version1;
mod writer;

pub use host::Host;
pub use open::{JournalArgs, Opening};
pub use reader::{Entry, Reader};
pub use record::{Job, Record, Run, Source, Task};
pub use search::{autosave_path, search};
pub use shard::Shard;
pub use version1::Sum;
pub use writer::{Journal, Store};
