//! The library and `nqueens-count`, as their users meet them. One binary builds faster than several.

mod autosave;
mod command;
mod common;
mod evidence;
mod import;
mod journal;
mod library;
mod merge;
mod recheck;
mod repair;
#[path = "../support/scratch.rs"]
mod scratch;
mod status;
mod streams;
