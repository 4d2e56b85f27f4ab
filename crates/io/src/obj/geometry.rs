//! An OBJ file's separately indexed lists, and the elements that are made of them.

use std::hash::Hash;
use std::ops::Range;

use pleach_math::{Vec2, Vec3};
use pleach_mesh::{MeshError, Topology, triangulate};

use super::IndexMap;

/// An index that a corner does not have.
pub(super) const NONE: u32 = u32::MAX;

/// The indices of one corner of an element.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Corner {
    pub position: u32,
    pub uv: u32,
    pub normal: u32,
}

impl Corner {
    /// A corner that has only a position.
    pub(super) fn at(position: u32) -> Self {
        Self { position, uv: NONE, normal: NONE }
    }
}

/// The name of an object, group or material, as its place in the file's list of names. It costs the
/// same to compare however long it is.
pub(super) type Name = usize;

/// The empty name, which is first in the list.
pub(super) const UNNAMED: Name = 0;

/// The part that an element belongs in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct PartKey {
    pub object: Name,
    pub group: Name,
    pub material: Name,
    pub topology: Topology,
}

/// How a face with no normals gets them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Smoothing {
    /// The file does not say.
    Crease,
    Flat,
    Group(u32),
}

/// Whether a face has a twin: another with the same corners, wound the other way.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Twin {
    None,
    First,
    Second,
}

/// Elements that follow one another and are treated alike.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub key: PartKey,
    pub smoothing: Smoothing,
    pub twin: Twin,
    /// The first of its corners.
    pub start: usize,
}

#[derive(Default)]
pub(super) struct Geometry {
    pub positions: Vec<Vec3>,
    /// By position, as far as the last that has one. They are sRGB, out of 1 or 255.
    pub colors: Vec<Option<Vec3>>,
    pub uvs: Vec<Vec2>,
    pub normals: Vec<Vec3>,
    /// The corners of faces, of line segments and of points.
    pub corners: Vec<Corner>,
    /// How many corners each face has, until the faces are [triangulated](Self::triangulate).
    pub face_sizes: Vec<u32>,
    pub runs: Vec<Run>,
}

/// Each run with its corners, of which there are `corners` in all.
fn spans(runs: &[Run], corners: usize) -> impl Iterator<Item = (&Run, Range<usize>)> {
    let ends = runs.iter().skip(1).map(|run| run.start).chain([corners]);
    runs.iter().zip(ends).map(|(run, end)| (run, run.start..end))
}

impl Geometry {
    pub(super) fn has_colors(&self) -> bool {
        !self.colors.is_empty()
    }

    /// Gives `visit` each face's run and corners, in order.
    #[inline]
    pub(super) fn for_each_face(&self, mut visit: impl FnMut(&Run, Range<usize>)) {
        let mut sizes = self.face_sizes.iter();
        for (run, mut rest) in spans(&self.runs, self.corners.len()) {
            while run.key.topology == Topology::Triangles
                && !rest.is_empty()
                && let Some(&size) = sizes.next()
            {
                let end = rest.start + size as usize;
                visit(run, rest.start..end);
                rest.start = end;
            }
        }
    }

    /// Cuts up the polygons, so that each three corners of a run of faces are a triangle.
    pub(super) fn triangulate(&mut self) -> Result<(), MeshError> {
        let sizes = std::mem::take(&mut self.face_sizes);
        let more: usize = sizes.iter().map(|&size| 2 * (size as usize - 3)).sum();
        if more == 0 {
            return Ok(());
        }
        let mut sizes = sizes.into_iter();
        let mut corners = Vec::with_capacity(self.corners.len() + more);
        let mut runs = Vec::with_capacity(self.runs.len());
        let mut points = Vec::new();
        let mut order = Vec::new();
        for (run, span) in spans(&self.runs, self.corners.len()) {
            runs.push(Run { start: corners.len(), ..*run });
            let mut rest = &self.corners[span];
            while run.key.topology == Topology::Triangles
                && !rest.is_empty()
                && let Some(face) = sizes.next().and_then(|size| rest.split_off(..size as usize))
            {
                if face.len() == 3 {
                    corners.extend_from_slice(face);
                    continue;
                }
                points.clear();
                points.extend(face.iter().map(|corner| self.positions[corner.position as usize]));
                order.clear();
                triangulate(&points, &mut order)?;
                corners.extend(order.iter().map(|&at| face[at as usize]));
            }
            corners.extend_from_slice(rest);
        }
        self.corners = corners;
        self.runs = runs;
        Ok(())
    }

    /// The runs that have each key, with their corners, in the order of the file.
    pub(super) fn group_runs<K: Hash + Eq>(
        &self,
        key: impl Fn(&Run) -> K,
    ) -> IndexMap<K, Vec<(Twin, Range<usize>)>> {
        let mut groups = IndexMap::<K, Vec<_>>::default();
        for (run, span) in spans(&self.runs, self.corners.len()) {
            groups.entry(key(run)).or_default().push((run.twin, span));
        }
        groups
    }
}
