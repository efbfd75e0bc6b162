//! The library and `nqueens-count`, as their users meet them. One binary builds faster than five.

mod command;
mod common;
mod journal;
mod library;
mod merge;
mod streams;
