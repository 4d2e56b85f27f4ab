//! Brings world transforms up to date: for a list of rows, or for them all.

use std::sync::atomic::{AtomicUsize, Ordering};

use fearless_simd::{Level, Simd, dispatch};
use pleach_math::Transform;
use smallvec::SmallVec;

use super::block::locate;
use super::kernel::{Fit, Lanes};
use super::plan::{Plan, Waves};
use super::{BLOCK, Block, Link, Table, World};
use crate::local::{LocalColumns, Locals};
use crate::store::{cover, ones, prefetch, prefetch_at, with_helpers};

/// Below this many rows, waking a thread costs more than it saves.
const THREADED_ROWS: usize = 16_384;
/// How far ahead scattered rows are fetched: about as many misses as can be in flight.
const AHEAD: usize = 16;

impl Table {
    /// Recomputes `rows`, in which parents come before their children.
    pub(crate) fn place(&mut self, locals: &Locals, rows: &[u32]) {
        if self.worlds.len() < self.links.len() {
            cover(&mut self.worlds, self.links.len(), World::IDENTITY);
        }
        let (locals, links, revision) = (locals.columns(), &self.links[..], self.revision);
        let (worlds, blocks) = (&mut self.worlds[..], &mut self.blocks[..]);
        let mut ahead = rows;
        dispatch!(Level::new(), simd => while let Some(&first) = ahead.first() {
            // Rows that follow one another in a block grow its box together.
            let (index, mut fit, mut fitted) = (locate(first).0, Fit::new(simd), 0);
            let boxed = blocks[index].boxed;
            while let [row, rest @ ..] = ahead
                && let (own, bit) = locate(*row)
                && own == index
            {
                ahead = rest;
                prefetch_rows(ahead, links, locals, worlds, blocks);
                let Link { parent, node } = links[*row as usize];
                let parent = worlds.get(parent as usize).unwrap_or(&World::IDENTITY);
                let world = Lanes::compose(simd, parent, locals.get(node));
                worlds[*row as usize] = world.to_world();
                if boxed & bit != 0 {
                    fit.add(world);
                    fitted += 1;
                }
            }
            blocks[index].revision = revision;
            if fitted > 0 {
                enclose(simd, &mut blocks[index], &worlds[index * BLOCK as usize..], (fit, fitted));
            }
        });
    }

    /// Grows the box of a row's block to hold the row. A new row waits until it is placed.
    pub(super) fn enclose(&mut self, row: u32) {
        let Some(world) = self.worlds.get(row as usize) else { return };
        let (index, bit) = locate(row);
        let (block, worlds) = (&mut self.blocks[index], &self.worlds[index * BLOCK as usize..]);
        block.revision = self.revision;
        if block.boxed & bit != 0 {
            dispatch!(Level::new(), simd => {
                let mut fit = Fit::new(simd);
                fit.add(Lanes::load(simd, world));
                enclose(simd, block, worlds, (fit, 1));
            });
        }
    }

    /// Recomputes every row. The result does not depend on `threaded`.
    pub(crate) fn place_all(&mut self, locals: &Locals, threaded: bool) {
        let is_large = self.slots.len() >= THREADED_ROWS;
        let threads = if threaded && is_large { rayon::current_num_threads() } else { 1 };
        let mut plan = std::mem::take(&mut self.plan);
        plan.refresh(&self.links, &self.blocks, self.restructured, threads);
        self.place(locals, &plan.trunk);
        self.waves.resize(self.blocks.len(), Waves::UNKNOWN);
        let sweep = Sweep {
            plan: &plan,
            links: &self.links,
            locals: locals.columns(),
            revision: self.revision,
            worlds: self.worlds.as_mut_ptr(),
            block_count: self.blocks.len(),
            blocks: self.blocks.as_mut_ptr(),
            waves: self.waves.as_mut_ptr(),
            next_block: AtomicUsize::new(0),
        };
        if plan.chunk_blocks >= sweep.block_count {
            sweep.work();
        } else {
            with_helpers(threads, &|| sweep.work());
        }
        self.plan = plan;
    }

    /// The world transform of a row from the local transforms alone, exactly as an update gives it.
    pub(crate) fn compose_path(&self, locals: &Locals, row: u32) -> Transform {
        let nodes: SmallVec<[u32; 32]> = self.ancestry(row).map(|row| self.node(row)).collect();
        let mut world = World::IDENTITY;
        dispatch!(Level::new(), simd => for &node in nodes.iter().rev() {
            world = Lanes::compose(simd, &world, locals.columns().get(node)).to_world();
        });
        (&world).into()
    }
}

/// Starts what scattered rows will need on its way: first their links, then what those lead to.
#[inline(always)]
fn prefetch_rows(
    rows: &[u32],
    links: &[Link],
    locals: LocalColumns<'_>,
    worlds: &[World],
    blocks: &[Block],
) {
    if let Some(&later) = rows.get(2 * AHEAD) {
        prefetch(links, later as usize);
    }
    if let Some(&soon) = rows.get(AHEAD) {
        let Link { parent, node } = links[soon as usize];
        locals.prefetch(node);
        prefetch(worlds, soon as usize);
        prefetch(worlds, parent as usize);
        prefetch(blocks, locate(soon).0);
    }
}

/// Makes a block's box hold a fit of so many rows. `worlds` start with the block's.
#[inline(always)]
fn enclose<S: Simd>(simd: S, block: &mut Block, worlds: &[World], (fit, rows): (Fit<S>, u32)) {
    block.wear += rows;
    if block.wear < Block::WORN {
        return fit.grow(block);
    }
    let mut fit = Fit::new(simd);
    for bit in ones(block.boxed) {
        fit.add(Lanes::load(simd, &worlds[bit as usize]));
    }
    fit.replace(block);
}

/// A full sweep, whose trunk is done, being shared out among threads.
struct Sweep<'a> {
    plan: &'a Plan,
    links: &'a [Link],
    locals: LocalColumns<'a>,
    revision: u64,
    worlds: *mut World,
    blocks: *mut Block,
    waves: *mut Waves,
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
        // Copied out, or each write through `worlds` would have them all read again.
        let Self { links, locals, worlds, .. } = *self;
        // SAFETY: the block is in range, and is this thread's.
        let (block, waves) = unsafe { (&mut *self.blocks.add(index), &mut *self.waves.add(index)) };
        let (first, trunk, boxed) =
            (index * BLOCK as usize, self.plan.in_trunk.word(index), block.boxed);
        if !std::mem::replace(&mut block.has_waves, true) {
            *waves = Waves::new(links, first, block.live);
        }
        let order = &waves.bits[..block.live.count_ones() as usize];
        let mut fit = Fit::new(simd);
        for &bit in order {
            let row = first + usize::from(bit);
            // Waves skip about too much for the processor to see the stream that they are part of.
            if let Some(soon) = links.get(row + 2 * BLOCK as usize) {
                locals.prefetch(soon.node);
                prefetch_at(worlds.wrapping_add(row + 2 * BLOCK as usize));
            }
            if trunk != 0 && trunk >> bit & 1 != 0 {
                continue;
            }
            // SAFETY: the row is live and so has a link, whose node has a transform. Its parent is
            // in the trunk, in an earlier block of this chunk or in an earlier wave of this block.
            // The row itself is in this chunk and not in the trunk.
            let world = unsafe {
                let Link { parent, node } = *links.get_unchecked(row);
                let world =
                    Lanes::compose(simd, &*worlds.add(parent as usize), locals.get_unchecked(node));
                worlds.add(row).write(world.to_world());
                world
            };
            if boxed >> bit & 1 != 0 {
                fit.add(world);
            }
        }
        for bit in ones(boxed & trunk) {
            // SAFETY: the row is in the trunk.
            fit.add(Lanes::load(simd, unsafe { &*worlds.add(first + bit as usize) }));
        }
        fit.replace(block);
        block.revision = self.revision;
    }
}
