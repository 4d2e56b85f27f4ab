//! The order of a full sweep, which holds until the structure changes.

use super::{BLOCK, Block, Link};
use crate::id::Row;
use crate::store::{Bits, Index, ones};

/// Enough chunks for each thread that one which wakes late, or is slowed, holds nobody up.
const CHUNKS_PER_THREAD: usize = 12;

/// The table is cut into chunks, each of which one thread sweeps from front to back. That is right
/// for a row whose parent is earlier in the same chunk. Every other row's parent is in the trunk,
/// which is closed upward and is computed first. Rows are made in preorder, so the trunk is usually
/// little more than the ancestors of the cuts.
#[derive(Clone, Default)]
pub(super) struct Plan {
    /// What the plan was made for: the table's count of structural changes, and the threads.
    made_for: (u64, usize),
    pub(super) chunk_blocks: usize,
    /// Parents before children.
    pub(super) trunk: Vec<Row>,
    pub(super) in_trunk: Bits<Row>,
}

impl Plan {
    pub(super) fn refresh(
        &mut self,
        links: &[Link],
        blocks: &[Block],
        restructured: u64,
        threads: usize,
    ) {
        if self.made_for == (restructured, threads) {
            return;
        }
        self.made_for = (restructured, threads);
        // With a third of the rows in the trunk, one pass in order is quicker than two.
        if threads == 1 || !self.cut(links, blocks, threads * CHUNKS_PER_THREAD, links.len() / 3) {
            self.cut(links, blocks, 1, usize::MAX);
        }
    }

    /// Returns whether the trunk stayed within `longest`.
    fn cut(&mut self, links: &[Link], blocks: &[Block], chunks: usize, longest: usize) -> bool {
        self.chunk_blocks = blocks.len().div_ceil(chunks);
        self.trunk.clear();
        self.in_trunk.clear();
        self.trunk.push(Row::ROOT);
        self.in_trunk.insert(Row::ROOT);
        blocks.iter().enumerate().all(|(index, block)| {
            let chunk_start = self.chunk_start(index);
            // Siblings mostly come together.
            let mut last_in_trunk = Row::NONE;
            for row in ones(block.live).map(|bit| Row::in_block(index, bit)) {
                let parent = links[row.index()].parent;
                if parent != last_in_trunk && !(chunk_start..row).contains(&parent) {
                    self.add_to_trunk(links, parent);
                    last_in_trunk = parent;
                }
            }
            self.trunk.len() <= longest
        })
    }

    fn chunk_start(&self, block: usize) -> Row {
        Row::in_block(block - block % self.chunk_blocks, 0)
    }

    /// Whether a thread may compute a row that is not in the trunk: no other writes its parent.
    pub(super) fn allows(&self, row: Row, parent: Row) -> bool {
        self.in_trunk.contains(parent) || (self.chunk_start(row.block())..row).contains(&parent)
    }

    fn add_to_trunk(&mut self, links: &[Link], mut row: Row) {
        let known = self.trunk.len();
        while self.in_trunk.insert(row) {
            self.trunk.push(row);
            row = links[row.index()].parent;
        }
        self.trunk[known..].reverse();
    }
}

/// A block's live rows in waves: those with no parent earlier in the block, then their children,
/// and so on. In preorder each row would wait for the one just before it; within a wave none does.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Waves {
    pub(super) bits: [u8; BLOCK as usize],
}

impl Waves {
    pub(super) const UNKNOWN: Self = Self { bits: [0; BLOCK as usize] };

    pub(super) fn new(links: &[Link], first: usize, live: u64) -> Self {
        let mut depths = [0_u8; BLOCK as usize];
        let mut waves = [0_u64; BLOCK as usize];
        for bit in ones(live).map(|bit| bit as usize) {
            let parent = links[first + bit].parent.index().wrapping_sub(first);
            depths[bit] = depths[..bit].get(parent).map_or(0, |depth| depth + 1);
            waves[usize::from(depths[bit])] |= 1 << bit;
        }
        let mut order = Self::UNKNOWN;
        let bits = waves.into_iter().take_while(|&wave| wave != 0).flat_map(ones);
        bits.enumerate().for_each(|(position, bit)| order.bits[position] = bit as u8);
        order
    }
}
