//! Turns lanes that fit into a list of numbers, without a branch on any one of them.

use crate::counter::counting::pairs::layer::Lanes;
use crate::counter::counting::vector::Simd;

/// The most words that may wait. It is a power of two, so `% CAPACITY` spares a bounds check.
pub const CAPACITY: usize = 4096;
/// Hits are taken from the queue once it has more words than this, so that its passes are long.
pub const WAITING: usize = CAPACITY / 16;

/// Receives some hits.
pub type Take<'a> = &'a mut dyn FnMut(&[u32]);

/// With room for the widest vector to start at any place.
type Words = [u32; CAPACITY + 16];

/// A queue of words in which each set bit is a hit.
pub struct Hits {
    len: usize,
    words: Words,
    /// The number of each word's bit 0.
    tags: Words,
    taken: Words,
}

impl Hits {
    pub fn new() -> Box<Self> {
        Box::new(Self { len: 0, words: [0; _], tags: [0; _], taken: [0; _] })
    }

    /// How many words wait.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Queues a hit for each of `lanes`, numbered from `first` on through all the layers.
    #[inline(always)]
    pub fn push<S: Simd, const DEPTH: usize>(
        &mut self,
        simd: S,
        lanes: Lanes<S, DEPTH>,
        first: u32,
    ) {
        let mut len = self.len;
        assert!(len <= CAPACITY - DEPTH * S::WORDS, "the queue is full");
        let mut first = simd.splat(first);
        for lanes in lanes {
            let kept = simd.nonzero_words(lanes);
            let (words, count) = (simd.compress(lanes, kept), simd.len_of(kept));
            simd.store(words, &mut self.words[len % CAPACITY..]);
            simd.store(simd.add(first, simd.places(kept)), &mut self.tags[len % CAPACITY..]);
            first = simd.add(first, simd.splat(S::LANES as u32));
            len += count;
        }
        self.len = len;
    }

    /// Takes one hit from every word, and keeps the words that have more.
    #[inline(always)]
    pub fn take<S: Simd>(&mut self, simd: S) -> &[u32] {
        let end = self.len.min(CAPACITY);
        simd.store(simd.splat(0), &mut self.words[end..]);
        let mut len = 0;
        for at in (0..end).step_by(S::WORDS).map(|at| at % CAPACITY) {
            let (words, tags) = (simd.load(&self.words[at..]), simd.load(&self.tags[at..]));
            let rest = simd.and(words, simd.add(words, simd.splat(u32::MAX)));
            let bit = simd.bit_position(simd.xor(words, rest));
            let hits = simd.add(tags, simd.shift_left(bit, S::WORDS.ilog2()));
            simd.store(hits, &mut self.taken[at..]);

            let kept = simd.nonzero_words(rest);
            let (words, count) = (simd.compress(rest, kept), simd.len_of(kept));
            simd.store(words, &mut self.words[len % CAPACITY..]);
            simd.store(simd.compress(tags, kept), &mut self.tags[len % CAPACITY..]);
            len += count;
        }
        self.len = len;
        &self.taken[..end]
    }
}
