//! A number for each cell of a tile that has one set of odd rows.

use super::vector::Simd;
use crate::counter::definition::board::Parity;

/// The lengths of the three axes of a table of cells, from the outermost in memory: the lead, and
/// the sets of columns of each parity.
#[derive(Clone, Copy, Debug)]
pub struct Axes {
    pub leads: usize,
    pub outer: usize,
    pub inner: usize,
    pub inner_columns: Parity,
}

impl Axes {
    /// How far apart the cells of two consecutive sets of these columns lie.
    pub fn stride(self, columns: Parity) -> usize {
        if columns == self.inner_columns { 1 } else { self.inner }
    }

    /// Where the cell lies that has this lead, this set of `columns`, and set 0 of the others.
    pub fn place(self, lead: usize, columns: Parity, set: usize) -> u32 {
        let place = lead * self.outer * self.inner + set * self.stride(columns);
        u32::try_from(place).expect("a table has under 2^32 cells")
    }
}

pub struct Cells {
    axes: Axes,
    pub values: Vec<u32>,
}

impl Cells {
    pub fn new(axes: Axes) -> Self {
        let values = vec![0; axes.leads * axes.outer * axes.inner];
        Self { axes, values }
    }

    /// Multiplies each cell by `factor` of its lead, its outer set and its inner set.
    pub fn multiply<S: Simd, T: Copy>(
        &mut self,
        simd: S,
        leads: &[T],
        outer: &[T],
        inner: &[T],
        factor: impl Fn(T, T, T) -> u32,
    ) {
        let mut rows = self.values.chunks_exact_mut(self.axes.inner);
        simd.run(
            #[inline(always)]
            move || {
                for &lead in leads {
                    for (&outer, row) in outer.iter().zip(&mut rows) {
                        for (cell, &inner) in row.iter_mut().zip(inner) {
                            *cell *= factor(lead, outer, inner);
                        }
                    }
                }
            },
        );
    }
}
