//! A number for each cell that has one set of odd rows.

use super::vector::Simd;
use crate::definition::board::Parity;

/// The three axes of a table of cells: the lead, the set of even columns and the set of odd ones.
#[derive(Clone, Copy, Debug)]
pub struct Axes {
    pub leads: usize,
    /// How many sets of columns there are, by [`Parity`].
    pub sets: [usize; 2],
    /// The columns whose sets lie side by side in memory.
    pub inner: Parity,
}

impl Axes {
    /// How far apart the cells of two consecutive sets of these columns lie.
    pub fn stride(self, columns: Parity) -> usize {
        if columns == self.inner {
            1
        } else {
            self.sets[self.inner as usize]
        }
    }

    /// Where the cell lies that has this lead, this set of `columns`, and set 0 of the others.
    pub fn place(self, lead: usize, columns: Parity, set: usize) -> u32 {
        let place = lead * self.sets[0] * self.sets[1] + set * self.stride(columns);
        u32::try_from(place).expect("a table has under 2^32 cells")
    }
}

pub struct Cells {
    axes: Axes,
    pub values: Vec<u32>,
}

impl Cells {
    pub fn new(axes: Axes) -> Self {
        let values = vec![0; axes.leads * axes.sets[0] * axes.sets[1]];
        Self { axes, values }
    }

    /// Multiplies each cell by `factor` of its lead and its two sets of columns, in either order.
    pub fn multiply<S: Simd, T: Copy>(
        &mut self,
        simd: S,
        leads: &[T],
        columns: [&[T]; 2],
        factor: impl Fn(T, T, T) -> u32,
    ) {
        let [inner, outer] =
            [self.axes.inner, self.axes.inner.other()].map(|axis| columns[axis as usize]);
        let mut rows = self.values.chunks_exact_mut(inner.len());
        simd.run(
            #[inline(always)]
            move || {
                for &lead in leads {
                    for (&outer, row) in outer.iter().zip(&mut rows) {
                        for (cell, &inner) in row.iter_mut().zip(inner) {
                            *cell *= factor(lead, inner, outer);
                        }
                    }
                }
            },
        );
    }
}
