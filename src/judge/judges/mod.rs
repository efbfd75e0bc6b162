//! The judges, as data. `docs/judges.md` gives the same rules in words.

mod judge;
mod offers;
mod rules;
mod table;

pub use judge::{Format, Judge, Number, Style, UNLISTED, parse_seconds};
pub use rules::{Cure, Feature, Need, Rules, Version};
pub use table::{BAEKJOON, JUDGES, OTHER_SITES, named};
