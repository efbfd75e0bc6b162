//! Holds an answer to a case. `cargo test` and `cargo judge` both do it through here.

pub mod answer;
pub mod case;
pub mod cleanup;
pub mod command;
pub mod excerpt;
pub mod judges;
pub mod languages;
pub mod layout;
pub mod process;
pub mod program;
pub mod project;
pub mod source;
pub mod verdict;
