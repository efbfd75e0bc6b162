//! Counts the ways to place N queens on an N×N board so that no two attack each other.
//!
//! ```
//! assert_eq!(nqueens::count(8)?, 92);
//! # Ok::<(), nqueens::Error>(())
//! ```
//!
//! A [`Counter`] also sets the threads, follows progress, and counts a part of the work.
//! [`solutions()`] lists the boards themselves.
//!
//! # Method
//!
//! Queens on black squares never share a diagonal with queens on white ones. So once it is settled
//! which rows and columns the black queens use, each colour is counted alone, and the two counts
//! are multiplied. No solution is ever built.
//!
//! ```text
//!   . Q . .      . . . .     . W . .
//!   . . . Q      . . . B     . . . .
//!   Q . . .  =   B . . .  +  . . . .
//!   . . Q .      . . . .     . . W .
//! ```
//!
//! `docs/method.md` teaches the rest.

#![warn(missing_docs)]

mod counter;
// These two are only for our commands and tests, and are no part of the library's interface.
#[cfg(feature = "judge")]
#[doc(hidden)]
pub mod judge;
#[cfg(any(feature = "command", feature = "judge"))]
#[doc(hidden)]
pub mod seconds;

pub use counter::backend::Backend;
pub use counter::definition::MAX_N;
pub use counter::error::Error;
pub use counter::solutions::{Solution, Solutions, solutions};
pub use counter::threads::Counter;

/// Counts the solutions on an `n`×`n` board, on all available cores.
///
/// Each step up in `n` takes four to six times as long; 20 takes seconds.
///
/// # Errors
///
/// [`Error::SizeOutOfRange`] unless `n` is from 1 to [`MAX_N`], and [`Error::Threads`] if the
/// system starts no more threads.
///
/// ```
/// assert!(matches!(nqueens::count(0), Err(nqueens::Error::SizeOutOfRange(0))));
/// ```
#[inline]
pub fn count(n: usize) -> Result<u128, Error> {
    Counter::new(n)?.count()
}
