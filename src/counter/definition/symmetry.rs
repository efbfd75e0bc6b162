//! Which of a solution's eight images are counted, and with what weight.
//!
//! The black queens of a solution use four sets of lines: even rows, odd rows, even columns and
//! odd columns. Each set has a *class*, and rotations and reflections only move the classes about
//! among the four. We count the images in which the even rows, the *lead*, have the greatest class
//! and are the first set of that class.
//!
//! `docs/method.md` proves that the weights make up for the others.

use crate::counter::definition::board::{Lines, Parity, outward_rank};

/// The greatest weight of a cell.
pub const MAX_WEIGHT: u32 = 8;

/// The same for all the sets of lines that symmetries turn into one another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Class(u32);

impl Class {
    /// The class of sets that no symmetry exchanges with a different lead: empty ones, and the odd
    /// lines of an odd board.
    const LEAST: Self = Self(0);
}

/// A set of lines that black queens use, with what the weights need to know of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClassedLines {
    pub lines: Lines,
    pub class: Class,
    /// How many sets this one stands for, when its mirror image or its complement is left out.
    images: u32,
}

impl ClassedLines {
    /// The same lines with no regard to symmetry. A cell of four such sets has the weight 1.
    pub fn unweighted(lines: Lines) -> Self {
        Self { lines, class: Class::LEAST, images: 1 }
    }

    /// Those of `sets`, which ascend by class, that are counted with this lead.
    pub fn up_to_its_class(self, sets: &[Self]) -> &[Self] {
        &sets[..sets.partition_point(|set| set.class <= self.class)]
    }

    /// The weight of a cell that has this lead. Its even and odd columns may be given
    /// in either order.
    #[inline(always)]
    pub fn weight(self, odd_rows: Self, a: Self, b: Self) -> u32 {
        self.row_weight(odd_rows) * self.column_weight(a, b)
    }

    /// The factor of the weight that the rows decide.
    #[inline(always)]
    pub fn row_weight(self, odd_rows: Self) -> u32 {
        match odd_rows.class {
            Class::LEAST => self.images,
            other => self.images * self.compare(other),
        }
    }

    /// The factor of the weight that the columns decide.
    #[inline(always)]
    pub fn column_weight(self, a: Self, b: Self) -> u32 {
        a.images * b.images * self.compare(a.class.max(b.class))
    }

    /// A half turn exchanges the lead with the odd rows, and a transposition exchanges it with the
    /// columns. Of two such images, the one with the greater lead counts twice and the other not at
    /// all; on a tie, each counts once.
    #[inline(always)]
    fn compare(self, other: Class) -> u32 {
        u32::from(other <= self.class) + u32::from(other < self.class)
    }
}

/// The sets of lines that go with one number of black queens, each kind by ascending class.
#[derive(Clone, Debug)]
pub struct Family {
    pub n: usize,
    pub leads: Vec<ClassedLines>,
    pub even_columns: Vec<ClassedLines>,
    /// Rows and columns alike.
    pub odd_lines: Vec<ClassedLines>,
}

impl Family {
    /// The family in which black queens use `odd` odd rows of a board of size `n`.
    pub fn new(n: usize, odd: usize) -> Self {
        let even_lines = sets(n, Parity::Even, odd + n % 2);
        let first_of_class =
            even_lines.iter().filter(|set| set.class == Class(value(n, set.lines)));
        let with_images = |&set: &ClassedLines| ClassedLines {
            images: if reflected(n, set.lines) == set.lines { 1 } else { 2 },
            ..set
        };
        let leads: Vec<_> = first_of_class.map(with_images).collect();
        Self {
            n,
            // Mirroring the columns of an odd board leaves the black rows as they are.
            even_columns: if n % 2 == 1 { leads.clone() } else { even_lines },
            leads,
            odd_lines: sets(n, Parity::Odd, odd),
        }
    }

    /// The sets of even columns, and of odd ones.
    pub fn columns(&self) -> [&[ClassedLines]; 2] {
        [&self.even_columns, &self.odd_lines]
    }
}

fn sets(n: usize, parity: Parity, size: usize) -> Vec<ClassedLines> {
    let class_of_even = |lines| Class(value(n, lines).min(value(n, reflected(n, lines))));
    let describe = |lines: Lines| ClassedLines {
        lines,
        class: match parity {
            Parity::Even => class_of_even(lines),
            Parity::Odd if n % 2 == 1 => Class::LEAST,
            Parity::Odd => class_of_even(lines.mirrored(n)),
        },
        images: 1,
    };
    let mut sets: Vec<_> = Lines::all(n, parity).subsets(size).map(describe).collect();
    sets.sort_by_cached_key(|set| (set.class, value(n, set.lines)));
    sets
}

/// What a reflection makes of the even lines that black uses. On an even board, reflecting across
/// them exchanges the colours.
fn reflected(n: usize, even: Lines) -> Lines {
    if n % 2 == 1 { even.mirrored(n) } else { even.complement(n, Parity::Even) }
}

/// The set as a binary number. Central lines are the most significant, so the leads of a piece tend
/// to agree on the rows that prune best.
pub fn value(n: usize, lines: Lines) -> u32 {
    lines.iter().map(|line| 1 << (n - 1 - outward_rank(n, line))).sum()
}
