//! The full sweep, which recomputes every row, on several threads if the table is large.

use std::sync::atomic::{AtomicUsize, Ordering};

use fearless_simd::{Level, Simd, dispatch};

use super::kernel::{Fit, Lanes};
use super::plan::{Plan, Waves};
use super::{BLOCK, Block, Link, Table, World};
use crate::id::Row;
use crate::local::{LocalColumns, Locals};
use crate::store::{Index, ones, prefetch_at, run_on_threads};

/// Below this many rows, waking a thread costs more than it saves.
const THREADED_ROWS: usize = 16_384;

impl Table {
    /// Recomputes every row. The result does not depend on `threaded`.
    pub(crate) fn sweep(&mut self, locals: &Locals, threaded: bool) {
        let is_large = self.slots.len() >= THREADED_ROWS;
        let threads = if threaded && is_large { rayon::current_num_threads() } else { 1 };
        self.sweep_by(locals, threads, run_on_threads);
    }

    /// `run` is told how many threads the plan can use, and calls the work on one or more.
    fn sweep_by(
        &mut self,
        locals: &Locals,
        threads: usize,
        run: impl FnOnce(usize, &(dyn Fn() + Sync)),
    ) {
        let mut plan = std::mem::take(&mut self.plan);
        plan.refresh(self.links.as_slice(), &self.blocks, self.restructured, threads);
        self.compute_worlds(locals, &plan.trunk);
        self.waves.resize(self.blocks.len(), Waves::UNKNOWN);
        debug_assert!(self.is_safe_to_sweep(&plan, locals.columns()));
        let sweep = Sweep {
            plan: &plan,
            links: self.links.as_slice(),
            locals: locals.columns(),
            simd: self.simd,
            revision: self.revision,
            worlds: self.worlds.as_mut_slice().as_mut_ptr(),
            block_count: self.blocks.len(),
            blocks: self.blocks.as_mut_ptr(),
            waves: self.waves.as_mut_ptr(),
            next_block: AtomicUsize::new(0),
        };
        run(threads.min(sweep.block_count.div_ceil(plan.chunk_blocks)), &|| sweep.work());
        self.plan = plan;
    }

    /// Checks all that the `unsafe` code below takes on trust, since the plan and the waves are kept
    /// from one sweep to the next.
    fn is_safe_to_sweep(&self, plan: &Plan, locals: LocalColumns<'_>) -> bool {
        let links = self.links.as_slice();
        let is_safe = |row: Row| {
            let Link { parent, node } = self.links[row];
            plan.in_trunk.contains(row) || (plan.allows(row, parent) && locals.covers(node))
        };
        self.worlds.as_slice().len() >= links.len()
            && self.blocks.iter().zip(&self.waves).enumerate().all(|(index, (block, waves))| {
                let fresh = || Waves::new(links, index * BLOCK as usize, block.live);
                (!block.has_waves || *waves == fresh())
                    && ones(block.live).all(|bit| is_safe(Row::in_block(index, bit)))
            })
    }
}

/// A full sweep, whose trunk is done, being shared out among threads.
struct Sweep<'a> {
    plan: &'a Plan,
    links: &'a [Link],
    locals: LocalColumns<'a>,
    simd: Level,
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
            dispatch!(self.simd, simd => for index in chunk {
                // SAFETY: this thread took the chunk, and goes through it in order.
                unsafe { self.sweep_block(simd, index) }
            });
        }
    }

    /// # Safety
    /// The calling thread must own the block's chunk, and have done the blocks before it there.
    #[inline(always)]
    unsafe fn sweep_block<S: Simd>(&self, simd: S, index: usize) {
        // Copied out, or each write through `worlds` would have them all read again.
        let Self { links, locals, worlds, .. } = *self;
        // SAFETY: the block is in range, and is this thread's.
        let (block, waves) = unsafe { (&mut *self.blocks.add(index), &mut *self.waves.add(index)) };
        let first = index * BLOCK as usize;
        let trunk = self.plan.in_trunk.word(index);
        let boxed = block.boxed;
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
                    Lanes::compose(simd, &*worlds.add(parent.index()), locals.get_unchecked(node));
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

#[cfg(test)]
mod tests {
    use std::sync::{Condvar, Mutex};
    use std::thread;
    use std::time::Duration;

    use pleach_math::{Vec3, deg};

    use super::*;
    use crate::{Node, Scene};

    /// Five hundred chains of four links, whose world transforms have yet to be computed.
    fn chains() -> Scene {
        let link = || Node::new().translate(Vec3::X).rotate(deg(7.0), Vec3::ONE);
        let chain = |_| (1..4).fold(link(), |below, _| link().child(below));
        let mut scene = Scene::new();
        scene.add_all(scene.root(), (0..500).map(chain)).unwrap();
        scene
    }

    fn assert_swept(scene: &Scene) {
        let Scene { table, graph, .. } = scene;
        for row in table.slots.iter() {
            assert_eq!(table.compose_path(&graph.locals, row), (&table.worlds[row]).into());
        }
    }

    /// The caller takes nothing itself, so every chunk is a helper's.
    fn sweep_by_helpers_alone() {
        let mut scene = chains();
        let caller = thread::current().id();
        let finished = Mutex::new(0);
        let signal = Condvar::new();
        scene.table.sweep_by(&scene.graph.locals, 3, |threads, work| {
            assert_eq!(threads, 3);
            run_on_threads(threads, &|| {
                if thread::current().id() == caller {
                    // The limit only turns a hang into a failure.
                    let limit = Duration::from_secs(60);
                    drop(
                        signal.wait_timeout_while(finished.lock().unwrap(), limit, |count| {
                            *count == 0
                        }),
                    );
                } else {
                    work();
                    *finished.lock().unwrap() += 1;
                    signal.notify_all();
                }
            });
        });
        assert!((1..=2).contains(&*finished.lock().unwrap()));
        assert_swept(&scene);
    }

    #[test]
    fn helper_threads_take_chunks() {
        sweep_by_helpers_alone();
        rayon::ThreadPoolBuilder::new()
            .num_threads(3)
            .build()
            .unwrap()
            .install(sweep_by_helpers_alone);
    }

    #[test]
    fn a_plan_that_no_longer_fits_is_noticed() {
        let mut scene = chains();
        let Scene { table, graph, .. } = &mut scene;
        table.sweep_by(&graph.locals, 3, |_, work| work());
        let plan = std::mem::take(&mut table.plan);
        assert!(table.is_safe_to_sweep(&plan, graph.locals.columns()));
        table.reparent(Row::new(2000), Row::new(50));
        assert!(!table.is_safe_to_sweep(&plan, graph.locals.columns()));
    }
}
