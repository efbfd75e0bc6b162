//! The counter. `docs/method.md` teaches its method, and has a glossary.
//!
//! [`definition`] fixes what each piece of the work stands for. [`plain`] counts one in the simplest
//! way, and [`counting`] quickly.

pub mod backend;
mod counting;
pub mod definition;
pub mod error;
mod plain;
mod rotations;
pub mod solutions;
#[cfg(test)]
mod testing;
pub mod threads;
