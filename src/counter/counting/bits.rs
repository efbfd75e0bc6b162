//! Passes over whole lists of words, built from the vector kernels.

use crate::counter::counting::vector::Simd;

/// How many vectors `pick` takes in a step.
const UNROLLED: usize = 4;

/// Picks out, from a list of masks, those that have a wanted bit.
#[derive(Default)]
pub struct Filter {
    /// Padded with zeros to a whole step of `pick`. The buffers never shrink.
    len: usize,
    masks: Vec<u32>,
    picked: Vec<u32>,
}

impl Filter {
    /// Takes one mask from each of `items`.
    pub fn fill<S: Simd, T>(&mut self, simd: S, items: &[T], mask_of: impl Fn(&T) -> u32) {
        self.len = items.len().next_multiple_of(UNROLLED * S::WORDS);
        assert!(u32::try_from(self.len).is_ok(), "a place has 32 bits");
        if self.masks.len() < self.len {
            self.masks.resize(self.len, 0);
            self.picked.resize(self.len, 0);
        }
        let (masks, padding) = self.masks[..self.len].split_at_mut(items.len());
        padding.fill(0);
        simd.run(
            #[inline(always)]
            move || {
                for (mask, item) in masks.iter_mut().zip(items) {
                    *mask = mask_of(item);
                }
            },
        );
    }

    /// How many bits the masks have in all.
    pub fn count_ones<S: Simd>(&self, simd: S) -> usize {
        // The sum over one chunk cannot wrap.
        let chunks = self.masks[..self.len].chunks((u32::MAX / u32::BITS) as usize);
        simd.run(
            #[inline(always)]
            move || {
                let mut count = 0;
                for masks in chunks {
                    count += masks.iter().map(|mask| mask.count_ones()).sum::<u32>() as usize;
                }
                count
            },
        )
    }

    /// The places, in ascending order, of the masks that have this bit.
    pub fn pick<S: Simd>(&mut self, simd: S, bit: usize) -> &[u32] {
        let (masks, picked) = (&self.masks[..self.len], &mut self.picked[..]);
        let count = simd.run(
            #[inline(always)]
            move || {
                let (mut first, mut count) = (simd.splat(0), 0);
                for vectors in masks.chunks_exact(UNROLLED * S::WORDS) {
                    let room = &mut picked[count..count + UNROLLED * S::WORDS];
                    let mut used = 0;
                    for masks in vectors.chunks_exact(S::WORDS) {
                        let kept =
                            simd.top_bits(simd.shift_left(simd.load(masks), 31 - bit as u32));
                        simd.store(simd.add(first, simd.places(kept)), &mut room[used..]);
                        first = simd.add(first, simd.splat(S::WORDS as u32));
                        used += simd.len_of(kept);
                    }
                    count += used;
                }
                count
            },
        );
        &self.picked[..count]
    }
}

/// Transposes the `N`×`N` squares of bits that lie side by side in `N` vectors.
#[inline(always)]
pub fn transpose<S: Simd, const N: usize>(simd: S, rows: &mut [S::Vector; N]) {
    swap_corners::<S, N, 16>(simd, rows);
    swap_corners::<S, N, 8>(simd, rows);
    swap_corners::<S, N, 4>(simd, rows);
    swap_corners::<S, N, 2>(simd, rows);
    swap_corners::<S, N, 1>(simd, rows);
}

/// In each square of twice `SIDE` bits, swaps the two corners that are off the diagonal.
#[inline(always)]
fn swap_corners<S: Simd, const N: usize, const SIDE: usize>(simd: S, rows: &mut [S::Vector; N]) {
    let left_halves = simd.splat(u32::MAX / ((1 << SIDE) + 1));
    for square in rows.chunks_exact_mut(2 * SIDE) {
        let (upper, lower) = square.split_at_mut(SIDE);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let upper_right = simd.shift_right(*upper, SIDE as u32);
            let change = simd.and(simd.xor(upper_right, *lower), left_halves);
            *upper = simd.xor(*upper, simd.shift_left(change, SIDE as u32));
            *lower = simd.xor(*lower, change);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::counter::testing::on_every_backend;

    #[test]
    fn a_filter_picks_what_a_loop_does() {
        fn check<S: Simd>(simd: S) {
            // One filter for all, so that what a longer list left behind would show.
            let (mut filter, mut random) = (Filter::default(), fastrand::Rng::with_seed(12952));
            for len in [139, 0, 64, 17, 1] {
                let masks: Vec<_> = (0..len).map(|_| random.u32(..16)).collect();
                filter.fill(simd, &masks, |&mask| mask);
                let expected = (0..len).filter(|&place| masks[place as usize] & 4 != 0);
                assert_eq!(filter.pick(simd, 2), expected.collect::<Vec<u32>>());
                assert_eq!(
                    filter.count_ones(simd),
                    masks.iter().map(|mask| mask.count_ones() as usize).sum::<usize>()
                );
            }
        }
        on_every_backend!(check());
    }
}
