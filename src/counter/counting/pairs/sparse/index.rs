//! Sorts placements into a tree by their first queens, so that a probe which attacks one of those
//! queens can skip all that lies below it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::counter::counting::cells::Axes;
use crate::counter::counting::pairs::layer::Layer;
use crate::counter::counting::quarters::{Key, Listing, MAX_WIDTH, Placement, Quarter, Row, Slots};
use crate::counter::counting::vector::Simd;

/// How many layers a block has. Larger blocks prune less, but need fewer probes.
pub const DEPTH: usize = 2;

pub struct Index<S: Simd> {
    pub root: Node,
    /// They share one allocation, so that freeing it returns the memory to the system.
    pub blocks: Vec<Block<S>>,
}

pub enum Node {
    Block(usize),
    Fork(Vec<Branch>),
}

/// Placements that each have a queen in one of some squares of a row.
pub struct Branch {
    pub row: Row,
    pub slots: Slots,
    pub below: Node,
}

impl Branch {
    /// The diagonals of its square, or none if it has several squares.
    pub fn shared(&self) -> Key {
        if self.slots.is_power_of_two() { self.row.key(self.slots.ilog2() as usize) } else { 0 }
    }
}

/// Placements that are tested at once.
pub struct Block<S: Simd> {
    pub layers: [Layer<S>; DEPTH],
    /// A word for each lane, through all the layers.
    first_cells: [[S::Vector; 32]; DEPTH],
}

/// Some placements of one lead, in the order of their listing.
#[derive(Clone, Copy)]
struct Part<'a> {
    lead: usize,
    quarter: &'a Quarter,
    placements: &'a [Placement],
}

fn len(parts: &[Part]) -> usize {
    parts.iter().map(|part| part.placements.len()).sum()
}

impl<S: Simd> Index<S> {
    /// Takes a listing for each lead.
    pub fn new(simd: S, listings: &[Listing], axes: Axes) -> Self {
        let parts = listings.iter().enumerate().map(|(lead, listing)| Part {
            lead,
            quarter: &listing.quarter,
            placements: &listing.placements,
        });
        let mut blocks = Vec::new();
        let root = Node::new(&parts.collect::<Vec<_>>(), 0, Block::<S>::LEN, &mut |parts| {
            blocks.push(Block::new(simd, parts, axes));
            blocks.len() - 1
        });
        Self { root, blocks }
    }
}

impl Node {
    /// Unless they fit in a block, the placements of `parts` agree on their first `depth` queens.
    /// The queens never run out: placements that agree on them all number one for each lead.
    fn new(
        parts: &[Part],
        depth: usize,
        block_len: usize,
        add_block: &mut dyn FnMut(&[Part]) -> usize,
    ) -> Self {
        if len(parts) <= block_len {
            return Self::Block(add_block(parts));
        }
        let bins = by_branch(parts, depth, block_len);
        let branches = bins.into_iter().map(|(row, slots, parts)| Branch {
            row,
            slots,
            below: Self::new(&parts, depth + 1, block_len, add_block),
        });
        Self::Fork(branches.collect())
    }
}

/// Groups placements by some squares in the row of their queen number `depth`.
fn by_branch<'a>(
    parts: &[Part<'a>],
    depth: usize,
    block_len: usize,
) -> Vec<(Row, Slots, Vec<Part<'a>>)> {
    let mut squares: Vec<_> = by_square(parts, depth).into_iter().collect();
    squares.sort_by_cached_key(|((row, _), parts)| (*row, Reverse(len(parts))));

    // Squares with few placements share a block, the largest choosing first.
    let mut bins: Vec<(Row, Slots, Vec<Part>)> = Vec::new();
    for ((row, slot), parts) in squares {
        let room = block_len.checked_sub(len(&parts));
        match bins.iter_mut().find(|bin| bin.0 == row && Some(len(&bin.2)) <= room) {
            Some((_, slots, bin)) => {
                *slots |= 1 << slot;
                bin.extend(parts);
            }
            None => bins.push((row, 1 << slot, parts)),
        }
    }
    bins
}

/// Groups placements by the row and the slot of their queen number `depth`.
fn by_square<'a>(parts: &[Part<'a>], depth: usize) -> BTreeMap<(Row, usize), Vec<Part<'a>>> {
    let mut squares = BTreeMap::<_, Vec<_>>::new();
    for &part in parts {
        let slot_of = |placement: &Placement| part.quarter.slot(placement.queens, depth);
        let mut rest = part.placements;
        while let Some(slot) = rest.first().map(slot_of) {
            let placements;
            (placements, rest) = rest.split_at(rest.partition_point(|next| slot_of(next) == slot));
            let square = (part.quarter.rows[depth], slot);
            squares.entry(square).or_default().push(Part { placements, ..part });
        }
    }
    squares
}

impl<S: Simd> Block<S> {
    /// The most placements in a block.
    pub const LEN: usize = DEPTH * S::LANES;

    /// The sum of the cells of `hits`, each of which is `LEN` × the probe's set of columns + a lane.
    pub fn sum_of_cells(&self, hits: &[u32], cells: &[u32]) -> u64 {
        const { assert!(Self::LEN << MAX_WIDTH <= u32::MAX as usize, "a hit's number has 32 bits") };
        assert!(u32::try_from(hits.len()).is_ok(), "the sum has 64 bits");
        let first_cells: &[u32] = bytemuck::cast_slice(self.first_cells.as_flattened());
        let cell = |&hit: &u32| {
            let (set, lane) = (hit / Self::LEN as u32, hit as usize % Self::LEN);
            u64::from(cells[(first_cells[lane] + set) as usize])
        };
        // The compiler would not unroll this loop, because it checks bounds.
        let (eights, rest) = hits.as_chunks::<8>();
        eights.iter().flatten().map(cell).sum::<u64>() + rest.iter().map(cell).sum::<u64>()
    }

    fn new(simd: S, parts: &[Part], axes: Axes) -> Self {
        let mut keys = Vec::with_capacity(Self::LEN);
        let mut first_cells = Vec::with_capacity(Self::LEN);
        for &Part { lead, quarter, placements } in parts {
            let first_cell = |placement: &Placement| {
                axes.place(lead, quarter.columns, placement.queens.column_set())
            };
            keys.extend(placements.iter().map(|placement| placement.key));
            first_cells.extend(placements.iter().map(first_cell));
        }
        first_cells.resize(Self::LEN, 0);
        let mut keys = keys.chunks(S::LANES);
        let layer = |_| Layer::new(simd, keys.next().unwrap_or_default().iter().copied().map(Some));
        Self {
            layers: std::array::from_fn(layer),
            first_cells: bytemuck::pod_read_unaligned(bytemuck::cast_slice(&first_cells)),
        }
    }
}
