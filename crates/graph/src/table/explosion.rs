//! An exploded view: an offset for each row, laid over the transforms of the nodes.

use pleach_math::{DVec3, Transform};

use super::Table;
use crate::PathId;
use crate::id::Row;
use crate::local::Locals;
use crate::store::{Column, Index};
use crate::topology::Topology;

#[derive(Clone, Default)]
pub(crate) struct Explosion(Column<Row, Offset>);

#[derive(Clone, Copy, Default)]
struct Offset {
    /// In the parent's space, so that it turns with the parent.
    vector: DVec3,
    /// That of the row's slot, which another path may have by now.
    version: u32,
}

impl Explosion {
    pub(crate) fn set(&mut self, path: PathId, vector: DVec3) {
        *self.0.entry(Row::of(path), Offset::default()) =
            Offset { vector, version: path.version() };
    }
}

impl Table {
    /// Moves the rows apart. They must all have just been computed, so that none has moved yet.
    pub(crate) fn explode(&mut self, topology: &Topology) {
        let mut shifts = vec![DVec3::ZERO; self.worlds.as_slice().len()];
        for row in self.subtree(topology, Row::ROOT) {
            shifts[row.index()] = match self.parent(row) {
                Some(parent) => {
                    let frame = Transform::from(&self.worlds[parent]);
                    shifts[parent.index()] + frame.vector(self.offset(row))
                }
                None => self.offset(row),
            };
        }
        for (world, shift) in self.worlds.as_mut_slice().iter_mut().zip(shifts) {
            world.translation += shift;
        }
        self.refit_blocks();
    }

    /// As [`compose_path`](Self::compose_path), with the explosion if there is one.
    pub(crate) fn compose_exploded_path(&self, locals: &Locals, row: Row) -> Transform {
        let mut world = self.compose_path(locals, row);
        if self.explosion.is_some() {
            let mut frame = Transform::IDENTITY;
            for row in Vec::from_iter(self.ancestry(row)).into_iter().rev() {
                world.translation += frame.vector(self.offset(row));
                frame = frame * locals.get(self.node(row)).to_transform();
            }
        }
        world
    }

    fn offset(&self, row: Row) -> DVec3 {
        let offset = self.explosion.as_ref().and_then(|explosion| explosion.0.get(row));
        offset
            .filter(|own| self.slots.holds(row, own.version))
            .map_or(DVec3::ZERO, |own| own.vector)
    }
}
