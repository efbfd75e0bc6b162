//! What the judge must know of each programming language.

mod language;
mod table;

pub use language::{Arguments, Language, LanguageId, Signature};
pub use table::{JAVASCRIPT, LANGUAGES, OTHER_EXTENSIONS, extensions};
