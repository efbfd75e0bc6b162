//! Holds each kernel of each back end against plain arithmetic, a word at a time.

use fastrand::Rng;

use super::Simd;
use crate::counter::testing::{on_every_backend, sized};

type Words = [u32; 16];

fn check_kernels<S: Simd>(simd: S, operands: &[Words; 3], bits: u32) {
    let [x, y, z] = operands;
    let each = |word: &dyn Fn(usize) -> u32| (0..S::WORDS).map(word).collect::<Vec<_>>();
    let words = |vector: S::Vector| bytemuck::cast_slice::<_, u32>(&[vector]).to_vec();
    let [a, b, c] = operands.map(|words| simd.load(&words));

    assert_eq!(words(a), x[..S::WORDS]);
    assert_eq!(words(simd.splat(bits)), each(&|_| bits));
    assert_eq!(words(simd.and(a, b)), each(&|i| x[i] & y[i]));
    assert_eq!(words(simd.or(a, b)), each(&|i| x[i] | y[i]));
    assert_eq!(words(simd.xor(a, b)), each(&|i| x[i] ^ y[i]));
    assert_eq!(words(simd.add(a, b)), each(&|i| x[i].wrapping_add(y[i])));
    assert_eq!(words(simd.shift_left(a, bits)), each(&|i| x[i] << bits));
    assert_eq!(words(simd.shift_right(a, bits)), each(&|i| x[i] >> bits));

    let single_bits = simd.load(&x.map(|word| 1 << (word % 32)));
    assert_eq!(words(simd.bit_position(single_bits)), each(&|i| x[i] % 32));

    let kept: Vec<_> = (0..S::WORDS as u32).filter(|&i| y[i as usize] != 0).collect();
    let mask: u32 = kept.iter().map(|i| 1 << i).sum();
    assert_eq!((simd.nonzero_words(b), simd.len_of(mask)), (mask, kept.len()));
    assert_eq!(simd.top_bits(a), each(&|i| x[i] >> 31 << i).iter().sum::<u32>());
    assert_eq!(words(simd.places(mask))[..kept.len()], kept);
    assert_eq!(
        words(simd.compress(a, mask))[..kept.len()],
        kept.iter().map(|&i| x[i as usize]).collect::<Vec<_>>()
    );
    assert_eq!(words(simd.join_blocks(|block| y.as_chunks().0[block])), y[..S::WORDS]);

    let [p, q]: [[u16; 32]; 2] = bytemuck::cast([*x, *y]);
    let by_half = |half: &dyn Fn(usize) -> u16| {
        each(&|i| u32::from(half(2 * i)) | u32::from(half(2 * i + 1)) << 16)
    };
    assert_eq!(
        words(simd.count_bits(a)),
        each(&|i| u32::from_le_bytes(x[i].to_le_bytes().map(|byte| byte.count_ones() as u8)))
    );
    assert_eq!(words(simd.add_byte_pairs(a)), by_half(&|i| p[i] % 256 + p[i] / 256));
    assert_eq!(words(simd.add_saturating(a, b)), by_half(&|i| p[i].saturating_add(q[i])));
    let turns = |from: usize| by_half(&|i| [p, q][i % 2][i / 8 * 8 + i % 8 / 2 + from]);
    assert_eq!(simd.interleave(a, b).map(words), [turns(0), turns(4)]);
    let (small, product) =
        (simd.splat(0x7fff_7fff), |i: usize| u32::from(p[i] % 0x8000) * u32::from(q[i] % 0x8000));
    assert_eq!(
        words(simd.multiply_add(simd.and(a, small), simd.and(b, small))),
        each(&|i| product(2 * i) + product(2 * i + 1))
    );
    let offsets = bytemuck::cast::<_, [u16; 32]>(*z).map(|half| half % S::WINDOW as u16);
    let windows = [[p, q].concat(), [q, p].concat()];
    assert_eq!(
        words(simd.pick([&windows[0], &windows[1]], simd.order(&offsets))),
        by_half(&|i| windows[i / S::WINDOW][usize::from(offsets[i])])
    );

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
