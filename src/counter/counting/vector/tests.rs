//! Holds each kernel of each back end against plain arithmetic, a word at a time.

use fastrand::Rng;

use super::Simd;
use crate::counter::testing::{on_every_backend, sized};

type Words = [u32; 16];

fn check_kernels<S: Simd>(simd: S, operands: &[Words; 3], bits: u32) {
    let [x, y, z] = operands;
    let each = |word: &dyn Fn(usize) -> u32| (0..S::WORDS).map(word).collect::<Vec<_>>();
    let words = |vector: S::Vector| bytemuck::cast_slice::<_, u32>(&[vector]).to_vec();
    let front = |(vector, count): (S::Vector, usize)| words(vector)[..count].to_vec();
    let [a, b, c] = operands.map(|words| simd.load(&words));

    assert_eq!(words(a), x[..S::WORDS]);
    assert_eq!(words(simd.splat(bits)), each(&|_| bits));
    assert_eq!(words(simd.and(a, b)), each(&|i| x[i] & y[i]));
    assert_eq!(words(simd.or(a, b)), each(&|i| x[i] | y[i]));
    assert_eq!(words(simd.xor(a, b)), each(&|i| x[i] ^ y[i]));
    assert_eq!(words(simd.add(a, b)), each(&|i| x[i].wrapping_add(y[i])));
    assert_eq!(words(simd.shift_left(a, bits)), each(&|i| x[i] << bits));
    assert_eq!(words(simd.shift_right(a, bits)), each(&|i| x[i] >> bits));

    let all_if_zero = |i: usize| if x[i] == 0 { u32::MAX } else { 0 };
    assert_eq!(words(simd.is_zero(a)), each(&all_if_zero));

    let single_bits = simd.load(&x.map(|word| 1 << (word % 32)));
    assert_eq!(words(simd.bit_position(single_bits)), each(&|i| x[i] % 32));

    let kept: Vec<_> = (0..S::WORDS as u32).filter(|&i| y[i as usize] != 0).collect();
    assert_eq!(simd.nonzero_words(b), kept.iter().map(|i| 1 << i).sum::<u32>());
    assert_eq!(front(simd.places(b)), kept);
    let compressed: Vec<_> = kept.iter().map(|&i| x[i as usize]).collect();
    assert_eq!(front(simd.compress(a, b)), compressed);

    let [sum, carry] = simd.full_add(a, b, c).map(words);
    for (i, bit) in (0..S::WORDS).flat_map(|i| (0..32).map(move |bit| (i, bit))) {
        let of = |words: &[u32]| words[i] >> bit & 1;
        assert_eq!(of(&sum) + 2 * of(&carry), of(x) + of(y) + of(z));
    }

    let mut stored = vec![bits; S::WORDS + 2];
    simd.store(a, &mut stored[1..]);
    assert_eq!(stored, [&[bits], &x[..S::WORDS], &[bits]].concat());
}

/// Often 0 or all ones, in one word or in all.
fn words(random: &mut Rng) -> Words {
    let kind = random.u8(..10);
    std::array::from_fn(|_| match if kind < 2 { kind } else { random.u8(..4) } {
        0 | 2 => 0,
        1 => u32::MAX,
        _ => random.u32(..),
    })
}

#[test]
fn each_kernel_does_its_arithmetic() {
    let mut random = Rng::with_seed(12952);
    for _ in 0..sized(64, 512) {
        let (operands, bits) = ([(); 3].map(|()| words(&mut random)), random.u32(..32));
        on_every_backend!(check_kernels(&operands, bits));
    }
}

#[test]
fn a_slice_that_is_a_word_short_is_not_touched() {
    fn check<S: Simd + std::panic::RefUnwindSafe>(simd: S) {
        let short = || vec![0; S::WORDS - 1];
        assert!(std::panic::catch_unwind(|| simd.load(&short())).is_err());
        assert!(std::panic::catch_unwind(|| simd.store(simd.splat(1), &mut short())).is_err());
    }
    on_every_backend!(check());
}
