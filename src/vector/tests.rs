//! Holds each kernel against its portable twin of the same width.

use proptest::prelude::*;

use super::{Portable, Simd};
use crate::testing::{on_every_backend, seeded};

type Words = [u32; 16];

/// What each kernel makes of the same operands, by name.
fn results<S: Simd>(simd: S, operands: &[Words; 3], bits: u32) -> Vec<(&'static str, Vec<u32>)> {
    let words = |vector: S::Vector| bytemuck::cast_slice(&[vector]).to_vec();
    let front = |(vector, count): (S::Vector, usize)| words(vector)[..count].to_vec();
    let [a, b, c] = operands.map(|words| simd.load(&words));
    let single_bits = simd.load(&operands[0].map(|word| 1 << (word % 32)));
    let [sum, carry] = simd.full_add(a, b, c);
    let mut stored = vec![bits; 2 * S::WORDS];
    simd.store(a, &mut stored[1..]);
    vec![
        ("splat", words(simd.splat(operands[0][0]))),
        ("and", words(simd.and(a, b))),
        ("or", words(simd.or(a, b))),
        ("xor", words(simd.xor(a, b))),
        ("add", words(simd.add(a, b))),
        ("shift_left", words(simd.shift_left(a, bits))),
        ("shift_right", words(simd.shift_right(a, bits))),
        ("bit_position", words(simd.bit_position(single_bits))),
        ("nonzero_words", vec![simd.nonzero_words(a)]),
        ("compress", front(simd.compress(a, b))),
        ("places", front(simd.places(a))),
        ("full_add", [words(sum), words(carry)].concat()),
        ("store", stored),
    ]
}

fn check_twin<S: Simd>(simd: S, operands: &[Words; 3], bits: u32) {
    let expected = match S::WORDS {
        4 => results(Portable::<4>, operands, bits),
        8 => results(Portable::<8>, operands, bits),
        _ => results(Portable::<16>, operands, bits),
    };
    assert_eq!(simd.run(|| results(simd, operands, bits)), expected);
}

fn words() -> impl Strategy<Value = Words> {
    let word = prop_oneof![3 => Just(0), 1 => Just(u32::MAX), 3 => any::<u32>()];
    prop_oneof![1 => Just([0; 16]), 1 => Just([u32::MAX; 16]), 8 => prop::array::uniform(word)]
}

proptest! {
    #![proptest_config(seeded(1024))]

    #[test]
    fn each_kernel_agrees_with_its_twin(
        operands in [words(), words(), words()],
        bits in 0..32_u32,
    ) {
        on_every_backend!(check_twin(&operands, bits));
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
