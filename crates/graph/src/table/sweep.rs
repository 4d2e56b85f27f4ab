//! Brings world transforms up to date: for a list of rows, or for them all.

use std::sync::atomic::{AtomicUsize, Ordering};

use fearless_simd::{Level, Simd, dispatch};
use pleach_math::Transform;
use smallvec::SmallVec;

use super::block::locate;
use super::kernel::{Fit, Lanes};
use super::{BLOCK, Block, Link, Table, World};
use crate::local::Locals;
use crate::store::{Bits, ones};
use crate::topology::ROOT;

/// Below this many rows, waking a thread costs more than it saves.
const THREADED_ROWS: usize = 16_384;
/// Enough chunks for each thread that one which wakes late, or is slowed, holds nobody up.
const CHUNKS_PER_THREAD: usize = 12;

/// How a full sweep is ordered.
///
/// The table is cut into chunks, each of which one thread sweeps from front to back. That is right
/// for a row whose parent is earlier in the same chunk. Every other row's parent is in the trunk,
/// which is closed upward and is computed first. Rows are made in preorder, so the trunk is
/// usually little more than the ancestors of the cuts.
#[derive(Default)]
pub(super) struct Plan {
    /// What the plan was made for: the table's count of structural changes, and the threads.
    made_for: (u64, usize),
    chunk_blocks: usize,
    /// Parents before children.
    trunk: Vec<u32>,
    in_trunk: Bits,
}

impl Plan {
    fn make(&mut self, links: &[Link], blocks: &[Block], chunks: usize) {
        self.chunk_blocks = blocks.len().div_ceil(chunks);
        self.trunk.clear();
        self.in_trunk.clear();
        self.trunk.push(ROOT);
        self.in_trunk.insert(ROOT);
        for (index, block) in blocks.iter().enumerate() {
            let chunk_start = (index - index % self.chunk_blocks) as u32 * BLOCK;
            for row in ones(block.live).map(|bit| index as u32 * BLOCK + bit) {
                let mut parent = links[row as usize].parent;
                if !(chunk_start..row).contains(&parent) && row != ROOT {
                    let known = self.trunk.len();
                    while self.in_trunk.insert(parent) {
                        self.trunk.push(parent);
                        parent = links[parent as usize].parent;
                    }
                    self.trunk[known..].reverse();
                }
            }
        }
    }
}

impl Table {
    /// Recomputes `rows`, in which parents come before their children.
    #[inline]
    pub(crate) fn place(&mut self, locals: &Locals, rows: &[u32]) {
        dispatch!(Level::new(), simd => self.place_with(simd, locals, rows));
    }

    #[inline(always)]
    fn place_with<S: Simd>(&mut self, simd: S, locals: &Locals, rows: &[u32]) {
        for &row in rows {
            let Link { parent, node } = self.links[row as usize];
            let parent = self.worlds.get(parent as usize).unwrap_or(&World::IDENTITY);
            let world = Lanes::compose(simd, parent, locals, node);
            self.worlds[row as usize] = world.to_world();
            self.enclose_with(simd, row, world);
        }
    }

    /// Grows the box of a row's block to hold the row.
    pub(super) fn enclose(&mut self, row: u32) {
        let world = self.worlds[row as usize];
        dispatch!(Level::new(), simd => self.enclose_with(simd, row, Lanes::load(simd, &world)));
    }

    #[inline(always)]
    fn enclose_with<S: Simd>(&mut self, simd: S, row: u32, world: Lanes<S>) {
        let (index, bit) = locate(row);
        let block = &mut self.blocks[index];
        block.revision = self.revision;
        if block.boxed & bit == 0 {
            return;
        }
        let mut fit = Fit::new(simd);
        block.wear += 1;
        if block.wear < Block::WORN {
            fit.add(world);
            block.bounds = block.bounds.union(fit.bounds(block.reach));
        } else {
            for bit in ones(block.boxed) {
                fit.add(Lanes::load(simd, &self.worlds[index * BLOCK as usize + bit as usize]));
            }
            (block.bounds, block.wear) = (fit.bounds(block.reach), 0);
        }
    }

    /// Recomputes every row. The result does not depend on `threaded`.
    pub(crate) fn place_all(&mut self, locals: &Locals, threaded: bool) {
        let is_large = self.slots.len() >= THREADED_ROWS;
        let threads = if threaded && is_large { rayon::current_num_threads() } else { 1 };
        let mut plan = std::mem::take(&mut self.plan);
        if plan.made_for != (self.restructured, threads) {
            plan.made_for = (self.restructured, threads);
            let chunks = if threads > 1 { threads * CHUNKS_PER_THREAD } else { 1 };
            plan.make(&self.links, &self.blocks, chunks);
            if chunks > 1 && plan.trunk.len() > self.slots.len() / 3 {
                // So much is serial anyway that one pass in order is quicker than two.
                plan.make(&self.links, &self.blocks, 1);
            }
        }
        self.place(locals, &plan.trunk);
        let sweep = Sweep {
            plan: &plan,
            links: &self.links,
            locals,
            revision: self.revision,
            worlds: self.worlds.as_mut_ptr(),
            block_count: self.blocks.len(),
            blocks: self.blocks.as_mut_ptr(),
            next_block: AtomicUsize::new(0),
        };
        if plan.chunk_blocks >= sweep.block_count {
            sweep.work();
        } else {
            // The caller works too, so the sweep starts at once rather than when a worker wakes.
            rayon::in_place_scope(|scope| {
                (1..threads).for_each(|_| scope.spawn(|_| sweep.work()));
                sweep.work();
            });
        }
        self.plan = plan;
    }

    /// The world transform of a row from the local transforms alone, exactly as an update gives it.
    pub(crate) fn compose_path(&self, locals: &Locals, row: u32) -> Transform {
        let nodes: SmallVec<[u32; 32]> = self.ancestry(row).map(|row| self.node(row)).collect();
        let mut world = World::IDENTITY;
        dispatch!(Level::new(), simd => for &node in nodes.iter().rev() {
            world = Lanes::compose(simd, &world, locals, node).to_world();
        });
        (&world).into()
    }
}

/// A full sweep, whose trunk is done, being shared out among threads.
struct Sweep<'a> {
    plan: &'a Plan,
    links: &'a [Link],
    locals: &'a Locals,
    revision: u64,
    worlds: *mut World,
    blocks: *mut Block,
    block_count: usize,
    next_block: AtomicUsize,
}

// SAFETY: `next_block` gives each chunk to one thread, which alone touches that chunk's blocks and
// its rows outside the trunk. By the plan, the only other rows that it reads are in the trunk,
// which nobody writes during the sweep.
unsafe impl Sync for Sweep<'_> {}

impl Sweep<'_> {
    fn work(&self) {
        loop {
            let start = self.next_block.fetch_add(self.plan.chunk_blocks, Ordering::Relaxed);
            if start >= self.block_count {
                return;
            }
            let chunk = start..self.block_count.min(start + self.plan.chunk_blocks);
            dispatch!(Level::new(), simd => for index in chunk {
                // SAFETY: this thread took the chunk, and goes through it in order.
                unsafe { self.place_block(simd, index) }
            });
        }
    }

    /// # Safety
    /// The calling thread must own the block's chunk, and have done the blocks before it there.
    #[inline(always)]
    unsafe fn place_block<S: Simd>(&self, simd: S, index: usize) {
        // SAFETY: the block is in range, and is this thread's.
        let block = unsafe { &mut *self.blocks.add(index) };
        let (first, trunk) = (index * BLOCK as usize, self.plan.in_trunk.word(index));
        let mut fit = Fit::new(simd);
        for bit in ones(block.live & !trunk) {
            let row = first + bit as usize;
            let Link { parent, node } = self.links[row];
            // SAFETY: a live row other than the root has a live parent, which is in the trunk or
            // earlier in this chunk.
            let parent = unsafe { &*self.worlds.add(parent as usize) };
            let world = Lanes::compose(simd, parent, self.locals, node);
            // SAFETY: the row is in this chunk and not in the trunk.
            unsafe { self.worlds.add(row).write(world.to_world()) };
            if block.boxed >> bit & 1 != 0 {
                fit.add(world);
            }
        }
        for bit in ones(block.boxed & trunk) {
            // SAFETY: the row is in the trunk.
            fit.add(Lanes::load(simd, unsafe { &*self.worlds.add(first + bit as usize) }));
        }
        (block.bounds, block.wear, block.revision) = (fit.bounds(block.reach), 0, self.revision);
    }
}
