//! Works out all that follows from sums that share pieces.
//!
//! Two runs group their pieces differently, so their sums cannot be compared one by one. Each sum is a linear
//! equation in the counts of the pieces, so Gaussian elimination finds every contradiction, and the
//! total whenever it is determined. It works modulo a prime above any total, which keeps it exact.

use std::collections::BTreeMap;
use std::ops::Range;

const PRIME: u64 = u64::MAX - 58;

/// `value` is the sum of each piece's count times its factor. The first piece has the factor 1.
struct Equation {
    factors: Vec<(u64, u64)>,
    value: u64,
}

/// Equations by their first piece.
#[derive(Default)]
pub struct Equations(BTreeMap<u64, Equation>);

impl Equations {
    /// Notes that `pieces` sum to `count`, and gives whether that agrees with the earlier sums.
    /// Small groups should come first, or each will grow to the size of a large one.
    pub fn add(&mut self, pieces: impl Iterator<Item = u64>, count: u64) -> bool {
        let mut factors: BTreeMap<_, _> = pieces.map(|piece| (piece, 1)).collect();
        let mut value = count % PRIME;
        while let Some((&first, &times)) = factors.first_key_value() {
            let Some(known) = self.0.get(&first) else {
                let scale = inverse(times);
                let scaled = |(piece, factor)| (piece, product(factor, scale));
                let factors = factors.into_iter().map(scaled).collect();
                self.0.insert(first, Equation { factors, value: product(value, scale) });
                return true;
            };
            value = difference(value, product(times, known.value));
            for &(piece, factor) in &known.factors {
                match difference(factors.remove(&piece).unwrap_or(0), product(times, factor)) {
                    0 => {}
                    factor => _ = factors.insert(piece, factor),
                }
            }
        }
        value == 0
    }

    /// The sum of the `wanted` pieces, or else those that must be counted to determine it.
    /// Every piece of every equation must lie in `scope`.
    pub fn sum(&self, scope: Range<u64>, wanted: impl Fn(u64) -> bool) -> Result<u64, Vec<u64>> {
        let mut factors: Vec<_> = scope.clone().map(|piece| u64::from(wanted(piece))).collect();
        let place = |piece| (piece - scope.start) as usize;
        let (mut negated, mut unknown) = (0, Vec::new());
        for piece in scope.clone() {
            match (factors[place(piece)], self.0.get(&piece)) {
                (0, _) => {}
                (_, None) => unknown.push(piece),
                (times, Some(known)) => {
                    negated = difference(negated, product(times, known.value));
                    for &(piece, factor) in &known.factors {
                        factors[place(piece)] =
                            difference(factors[place(piece)], product(times, factor));
                    }
                }
            }
        }
        if unknown.is_empty() { Ok(difference(0, negated)) } else { Err(unknown) }
    }
}

fn difference(a: u64, b: u64) -> u64 {
    if a >= b { a - b } else { PRIME - (b - a) }
}

fn product(a: u64, b: u64) -> u64 {
    (u128::from(a) * u128::from(b) % u128::from(PRIME)) as u64
}

/// The inverse of `a` modulo the prime, by Fermat's little theorem. Nearly every factor is 1 or −1,
/// which are their own inverses.
fn inverse(a: u64) -> u64 {
    if product(a, a) == 1 {
        return a;
    }
    (0..u64::BITS).rev().fold(1, |power, bit| {
        product(product(power, power), if (PRIME - 2) >> bit & 1 == 1 { a } else { 1 })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn true_sums_agree_and_give_the_total_once_the_unknown_pieces_are_counted() {
        let mut random = fastrand::Rng::with_seed(12952);
        for _ in 0..500 {
            let counts: Vec<_> = (0..8).map(|_| random.u64(..1 << 59)).collect();
            let sum =
                |pieces: &[u64]| pieces.iter().map(|&piece| counts[piece as usize]).sum::<u64>();
            let mut equations = Equations::default();
            for _ in 0..random.usize(..10) {
                let pieces: Vec<_> = (0..8).filter(|_| random.bool()).collect();
                assert!(equations.add(pieces.iter().copied(), sum(&pieces)));
                assert!(!equations.add(pieces.iter().copied(), sum(&pieces) + 8));
            }
            for piece in equations.sum(0..8, |_| true).err().unwrap_or_default() {
                assert!(equations.add([piece].into_iter(), sum(&[piece])));
            }
            assert_eq!(equations.sum(0..8, |_| true), Ok(counts.iter().sum()));
        }
    }
}
