//! Every node's local transform, laid out for the update's sweep.

use bytemuck::{Pod, Zeroable};
use pleach_math::{DVec3, Mat3, Quat, Transform, Trs, Vec3};
use slab::Slab;

use super::hinge::Hinge;
use super::{Joint, Local};
use crate::id::NodeIndex;
use crate::store::{Bits, Column, Index, prefetch};

/// Rotations have a column to themselves, as they are what animation mostly writes.
#[derive(Clone, Default)]
pub(crate) struct Locals {
    rotations: Column<NodeIndex, Quat>,
    placements: Column<NodeIndex, Placement>,
    matrices: Slab<[[f32; 4]; 3]>,
    /// The nodes whose form is not [`Local::Trs`].
    special: Bits<NodeIndex>,
    /// The numbers that the columns were derived from, for joints, pivots and the like.
    sources: Slab<Local>,
    /// For each node up to the last that has had one, the index of its source. A robot's joints are
    /// mostly set in the order in which they were made, and a map would scatter them.
    source_indices: Column<NodeIndex, u32>,
    /// For each source that has one. Its angle is the one that counts.
    hinges: Column<u32, Option<Hinge>>,
}

/// Packed, since padding would be a tenth of it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed(4))]
pub(crate) struct Placement {
    pub(crate) translation: DVec3,
    /// No scale is NaN, so a NaN in `x` says that `y` holds the index of a matrix instead.
    pub(crate) scale: Vec3,
}

impl Placement {
    /// The matrix that stands in for rotation and scale, if there is one.
    #[inline(always)]
    pub(crate) fn matrix(&self) -> Option<usize> {
        self.scale.x.is_nan().then_some(self.scale.y.to_bits() as usize)
    }
}

/// What the sweep reads of [`Locals`], as slices that can stay in registers.
#[derive(Clone, Copy)]
pub(crate) struct LocalColumns<'a> {
    rotations: &'a [Quat],
    placements: &'a [Placement],
    matrices: &'a Slab<[[f32; 4]; 3]>,
}

/// One node's entries in the columns.
#[derive(Clone, Copy)]
pub(crate) struct LocalRef<'a> {
    pub(crate) rotation: &'a Quat,
    pub(crate) placement: &'a Placement,
    pub(crate) matrices: &'a Slab<[[f32; 4]; 3]>,
}

impl<'a> LocalColumns<'a> {
    #[inline(always)]
    pub(crate) fn get(self, node: NodeIndex) -> LocalRef<'a> {
        let rotation = &self.rotations[node.index()];
        let placement = &self.placements[node.index()];
        LocalRef { rotation, placement, matrices: self.matrices }
    }

    /// Whether a node's slot has been given a transform.
    pub(crate) fn covers(self, node: NodeIndex) -> bool {
        node.index() < self.placements.len()
    }

    #[inline(always)]
    pub(crate) fn prefetch(self, node: NodeIndex) {
        prefetch(self.rotations, node.index());
        prefetch(self.placements, node.index());
    }

    /// # Safety
    /// `node` must be a slot that has been given a transform.
    #[inline(always)]
    pub(crate) unsafe fn get_unchecked(self, node: NodeIndex) -> LocalRef<'a> {
        let node = node.index();
        // SAFETY: the caller's promise, and the columns never shrink.
        let (rotation, placement) =
            unsafe { (self.rotations.get_unchecked(node), self.placements.get_unchecked(node)) };
        LocalRef { rotation, placement, matrices: self.matrices }
    }
}

impl Locals {
    #[inline(always)]
    pub(crate) fn columns(&self) -> LocalColumns<'_> {
        // Equal lengths let one bounds check serve both.
        let placements = self.placements.as_slice();
        let rotations = &self.rotations.as_slice()[..placements.len()];
        LocalColumns { rotations, placements, matrices: &self.matrices }
    }

    /// Whether the columns hold the node's own numbers, so that a setter can write straight there.
    #[inline(always)]
    pub(crate) fn is_plain(&self, node: NodeIndex) -> bool {
        !self.special.contains(node)
    }

    /// Sets the translation of a [plain](Self::is_plain) node, and returns the old one.
    #[inline(always)]
    pub(crate) fn replace_translation(&mut self, node: NodeIndex, translation: DVec3) -> DVec3 {
        let placement = &mut self.placements[node];
        let old = placement.translation;
        placement.translation = translation;
        old
    }

    /// The same for its rotation, which must be a unit quaternion.
    #[inline(always)]
    pub(crate) fn replace_rotation(&mut self, node: NodeIndex, rotation: Quat) -> Quat {
        std::mem::replace(&mut self.rotations[node], rotation)
    }

    /// The same for its scale. The sweep would take a NaN for the index of a matrix.
    #[inline(always)]
    pub(crate) fn replace_scale(&mut self, node: NodeIndex, scale: Vec3) -> Vec3 {
        std::mem::replace(&mut self.placements[node].scale, scale)
    }

    #[inline(always)]
    fn source_index(&self, node: NodeIndex) -> Option<usize> {
        self.source_indices.get(node)?.some().map(Index::index)
    }

    #[inline]
    pub(crate) fn get(&self, node: NodeIndex) -> Local {
        let placement = self.placements[node];
        let Placement { translation, scale } = placement;
        match (self.source_index(node), placement.matrix()) {
            (Some(index), _) => match (self.sources[index].clone(), self.hinges[index as u32]) {
                (Local::Joint(joint), Some(hinge)) => {
                    Local::Joint(Joint { value: hinge.angle, ..joint })
                }
                (source, _) => source,
            },
            (None, None) => Local::Trs(Trs { translation, rotation: self.rotations[node], scale }),
            (None, Some(matrix)) => {
                let columns = self.matrices[matrix].map(|[x, y, z, _]| [x, y, z]);
                Local::Matrix(Transform { linear: Mat3::from_cols_array_2d(&columns), translation })
            }
        }
    }

    /// Sets the transform, which must be valid, of a node that is new or [cleared](Self::clear).
    #[inline(always)]
    pub(crate) fn put(&mut self, node: NodeIndex, local: &Local) {
        match local {
            Local::Trs(trs) => self.write(node, trs),
            special => self.put_special(node, special),
        }
    }

    fn put_special(&mut self, node: NodeIndex, local: &Local) {
        self.special.insert(node);
        self.derive(node, local.reduce());
        if !matches!(local, Local::Matrix(_)) {
            let index = self.sources.insert(local.clone()) as u32;
            *self.source_indices.entry(node, u32::NONE) = index;
            self.hinges
                .put(index, if let Local::Joint(joint) = local { Hinge::new(joint) } else { None });
        }
    }

    /// Changes a transform, unless `change` fails. Returns whether it is now different.
    pub(crate) fn change<E>(
        &mut self,
        node: NodeIndex,
        change: impl FnOnce(&mut Local) -> Result<(), E>,
    ) -> Result<bool, E> {
        let old = self.get(node);
        let mut new = old.clone();
        change(&mut new)?;
        if new == old {
            return Ok(false);
        }
        self.clear(node);
        self.put(node, &new);
        Ok(true)
    }

    /// The quickest case of [`change`](Self::change): a finite angle for an ordinary hinge. Returns
    /// `None`, having done nothing, for any other node.
    #[inline(always)]
    pub(crate) fn turn(&mut self, node: NodeIndex, angle: f64) -> Option<bool> {
        let hinge = self.hinges.get_mut(*self.source_indices.get(node)?)?.as_mut()?;
        let is_different = hinge.turn_to(angle);
        self.rotations[node] = hinge.rotation();
        Some(is_different)
    }

    /// Likewise for a `set` that gives another joint or a rotation node its one finite number.
    #[inline]
    pub(crate) fn drive<E>(
        &mut self,
        node: NodeIndex,
        set: impl FnOnce(&mut Local) -> Result<(), E>,
    ) -> Option<bool> {
        let index = self.source_index(node).filter(|&index| self.hinges[index as u32].is_none())?;
        let source = &mut self.sources[index];
        let old = source.number()?;
        set(source).ok()?;
        if let Local::Joint(joint) = source {
            joint.clamp();
        }
        if source.number() == Some(old) {
            return Some(false);
        }
        let reduced = source.reduce();
        self.drop_matrix(node);
        self.derive(node, reduced);
        Some(true)
    }

    #[inline]
    fn derive(&mut self, node: NodeIndex, reduced: Result<Trs, Transform>) {
        match reduced {
            Ok(trs) => self.write(node, &trs),
            Err(transform) => {
                let Transform { linear, translation } = transform;
                let columns = linear.to_cols_array_2d().map(|[x, y, z]| [x, y, z, 0.0]);
                let index = self.matrices.insert(columns) as u32;
                let scale = Vec3::new(f32::NAN, f32::from_bits(index), 0.0);
                self.write(node, &Trs { translation, scale, ..Trs::IDENTITY });
            }
        }
    }

    #[inline(always)]
    pub(crate) fn write(&mut self, node: NodeIndex, &Trs { translation, rotation, scale }: &Trs) {
        self.rotations.put(node, rotation);
        // Field by field: a whole one put together on the stack would stall as it was copied.
        let placement = self.placements.entry(node, Placement::zeroed());
        placement.translation = translation;
        placement.scale = scale;
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self, node: NodeIndex) {
        if self.special.remove(node) {
            self.clear_special(node);
        }
    }

    fn clear_special(&mut self, node: NodeIndex) {
        self.drop_matrix(node);
        if let Some(index) = self.source_index(node) {
            self.sources.remove(index);
            self.source_indices[node] = u32::NONE;
        }
    }

    #[inline]
    fn drop_matrix(&mut self, node: NodeIndex) {
        if let Some(matrix) = self.placements[node].matrix() {
            self.matrices.remove(matrix);
        }
    }
}
