//! World transforms for a list of rows, or for one path between edits.

use fearless_simd::{Simd, dispatch};
use pleach_math::Transform;
use smallvec::SmallVec;

use super::kernel::{Fit, Lanes};
use super::{BLOCK, Block, Link, Table, World};
use crate::id::{NodeIndex, Row};
use crate::local::{LocalColumns, Locals};
use crate::store::{Index, ones, prefetch};

/// How far ahead scattered rows are fetched: about as many misses as can be in flight.
const AHEAD: usize = 16;

impl Table {
    /// Recomputes `rows`, in which parents come before their children.
    pub(crate) fn compute_worlds(&mut self, locals: &Locals, rows: &[Row]) {
        let links = self.links.as_slice();
        if self.worlds.as_slice().len() < links.len() {
            self.worlds.cover(links.len(), World::IDENTITY);
        }
        // Slices and a copy, which can stay in registers.
        let locals = locals.columns();
        let worlds = self.worlds.as_mut_slice();
        let blocks = &mut self.blocks[..];
        let revision = self.revision;
        let mut ahead = rows;
        dispatch!(self.simd, simd => while let Some(&first) = ahead.first() {
            // Rows that follow one another in a block grow its box together.
            let index = first.block();
            let boxed = blocks[index].boxed;
            let mut fit = Fit::new(simd);
            let mut fitted = 0;
            while let [row, rest @ ..] = ahead
                && row.block() == index
            {
                ahead = rest;
                prefetch_rows(ahead, links, locals, worlds, blocks);
                let Link { parent, node } = links[row.index()];
                let parent = worlds.get(parent.index()).unwrap_or(&World::IDENTITY);
                let world = Lanes::compose(simd, parent, locals.get(node));
                worlds[row.index()] = world.to_world();
                if boxed & row.mask() != 0 {
                    fit.add(world);
                    fitted += 1;
                }
            }
            blocks[index].revision = revision;
            if fitted > 0 {
                enclose(simd, &mut blocks[index], &worlds[index * BLOCK as usize..], fit, fitted);
            }
        });
    }

    /// Grows the box of a row's block to hold the row. A new row waits for its world transform.
    pub(super) fn enclose(&mut self, row: Row) {
        let Some(world) = self.worlds.get(row) else { return };
        let block = &mut self.blocks[row.block()];
        let worlds = &self.worlds.as_slice()[row.block() * BLOCK as usize..];
        block.revision = self.revision;
        if block.boxed & row.mask() != 0 {
            dispatch!(self.simd, simd => {
                let mut fit = Fit::new(simd);
                fit.add(Lanes::load(simd, world));
                enclose(simd, block, worlds, fit, 1);
            });
        }
    }

    /// Fits every block's box to where its rows are now.
    pub(super) fn refit_blocks(&mut self) {
        let all = self.blocks.iter_mut().zip(self.worlds.as_slice().chunks(BLOCK as usize));
        dispatch!(self.simd, simd => for (block, worlds) in all {
            enclose(simd, block, worlds, Fit::new(simd), Block::WORN);
        });
    }

    /// The world transform of a row from the local transforms alone, exactly as an update gives it.
    pub(crate) fn compose_path(&self, locals: &Locals, row: Row) -> Transform {
        let nodes: SmallVec<[NodeIndex; 32]> =
            self.ancestry(row).map(|row| self.node(row)).collect();
        let mut world = World::IDENTITY;
        dispatch!(self.simd, simd => for &node in nodes.iter().rev() {
            world = Lanes::compose(simd, &world, locals.columns().get(node)).to_world();
        });
        (&world).into()
    }
}

/// Starts what scattered rows will need on its way: first their links, then what those lead to.
#[inline(always)]
fn prefetch_rows(
    rows: &[Row],
    links: &[Link],
    locals: LocalColumns<'_>,
    worlds: &[World],
    blocks: &[Block],
) {
    if let Some(&later) = rows.get(2 * AHEAD) {
        prefetch(links, later.index());
    }
    if let Some(&soon) = rows.get(AHEAD) {
        let Link { parent, node } = links[soon.index()];
        locals.prefetch(node);
        prefetch(worlds, soon.index());
        prefetch(worlds, parent.index());
        prefetch(blocks, soon.block());
    }
}

/// Makes a block's box hold a fit of so many rows. `worlds` start with the block's.
#[inline(always)]
fn enclose<S: Simd>(simd: S, block: &mut Block, worlds: &[World], fit: Fit<S>, rows: u32) {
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
