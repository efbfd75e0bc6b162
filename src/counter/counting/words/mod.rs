//! The word join, which counts the pieces of large boards.
//!
//! Of a colour's two quarters, the one on odd columns becomes a [`tree`], sorted by its most central
//! queens. The other's [`keys`] walk down that tree, and each branch drops those that attack its queen.
//! Sixteen keys with the same columns make a *word*. At a [`leaf`], each word becomes one 16-bit half of a
//! vector, and a [`table`] says which keys fit each pair of the leaf's remaining queens:
//!
//! ```text
//!                       set 0     set 1     set 2      one word each, shortened to four keys
//! fit queens a and b    1 1 0 1   0 1 1 0   1 0 0 0
//! fit queens c and d    1 0 0 1   1 0 0 1   1 1 1 0
//! fit all four          1 0 0 1   0 0 0 0   1 0 0 0
//! hits                     2         0         1       of one placement, in three cells
//! ```
//!
//! The colour with fewer queens adds its hits to a table of cells ([`first`]). The other multiplies its
//! hits by those cells ([`second`]). [`piece`] does both for one batch of even columns at a time.

mod first;
mod keys;
mod leaf;
pub mod piece;
mod second;
mod table;
#[cfg(test)]
mod tests;
mod tree;
