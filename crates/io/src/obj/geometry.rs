//! From an OBJ file's separately indexed lists to meshes.

use std::hash::Hash;
use std::ops::Range;

use foldhash::HashMap;
use pleach_math::{Angle, Color, Vec2, Vec3};
use pleach_mesh::{IntoMesh, Mesh, MeshBuilder, MeshError, Topology};

use super::IndexMap;

/// An index that a corner does not have.
pub(super) const NONE: u32 = u32::MAX;

/// The indices of a position, a texture coordinate and a normal. With no position it is padding.
pub(super) type Corner = [u32; 3];

/// The name of an object, group or material, as its place in the file's list of names. It costs the
/// same to compare however long it is.
pub(super) type Name = usize;

/// The empty name, which is first in the list.
pub(super) const UNNAMED: Name = 0;

/// The mesh that an element belongs in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Place {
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

/// Elements that follow one another and are treated alike.
pub(super) struct Run {
    pub place: Place,
    pub smoothing: Smoothing,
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
    /// The corners of triangles, lines and points.
    pub corners: Vec<Corner>,
    pub runs: Vec<Run>,
}

impl Geometry {
    pub(super) fn lengths(&self) -> [usize; 3] {
        [self.positions.len(), self.uvs.len(), self.normals.len()]
    }

    pub(super) fn has_colors(&self) -> bool {
        !self.colors.is_empty()
    }

    /// Computes normals for the triangles that lack them. That comes before the cut into meshes, so
    /// that a change of material leaves no seam.
    pub(super) fn complete_normals(&mut self, crease: Angle) -> Result<(), MeshError> {
        let mut vertices = Vertices::new(self.positions.len());
        let surfaces = self.sort(|run| (run.place.topology, run.place.object, run.smoothing));
        for ((topology, _, smoothing), ranges) in surfaces {
            if topology != Topology::Triangles {
                continue;
            }
            let triangles = ranges.into_iter().flat_map(|range| range.step_by(3));
            let is_bare = |&at: &usize| {
                self.corners[at..at + 3].iter().any(|&[at, _, normal]| at != NONE && normal == NONE)
            };
            let bare: Vec<usize> = triangles.filter(is_bare).collect();
            let places = || bare.iter().flat_map(|&at| at..at + 3);
            let indices = vertices.number(places().map(|at| [self.corners[at][0], NONE, NONE]));
            let mesh = MeshBuilder::triangles(vertices.column(0, &self.positions)).indices(indices);
            let mesh = match smoothing {
                Smoothing::Crease => mesh.crease(crease),
                Smoothing::Flat => mesh.flat(),
                Smoothing::Group(_) => mesh.smooth(),
            };
            let (mesh, first) = (mesh.into_mesh()?, self.normals.len() as u32);
            self.normals.extend(mesh.normals());
            places()
                .zip(mesh.indices())
                .for_each(|(at, index)| self.corners[at][2] = first + index);
        }
        Ok(())
    }

    pub(super) fn into_meshes(self) -> Result<Vec<(Place, Mesh)>, MeshError> {
        let mut vertices = Vertices::new(self.positions.len());
        let colors = self.linear_colors();
        let build = |(place, ranges): (Place, Vec<Range<usize>>)| {
            let corners = ranges.into_iter().flat_map(|range| &self.corners[range]);
            let indices = vertices.number(corners.copied().filter(|corner| corner[0] != NONE));
            let positions = vertices.column(0, &self.positions);
            let mesh = match place.topology {
                // Scans are open and winding is often careless, so backs are drawn.
                Topology::Triangles => MeshBuilder::triangles(positions).two_sided(true),
                Topology::Lines => MeshBuilder::lines(positions),
                Topology::Points => MeshBuilder::points(positions),
            };
            let mesh = (mesh.indices(indices).colors(vertices.column(0, &colors)))
                .uvs(vertices.column(1, &self.uvs))
                .normals(vertices.column(2, &self.normals));
            Ok((place, mesh.into_mesh()?))
        };
        self.sort(|run| run.place).into_iter().map(build).collect()
    }

    /// The ranges of corners that have each key, in the order of the file.
    fn sort<K: Hash + Eq>(&self, key: impl Fn(&Run) -> K) -> IndexMap<K, Vec<Range<usize>>> {
        let ends = self.runs.iter().skip(1).map(|run| run.start).chain([self.corners.len()]);
        let mut sorted = IndexMap::<K, Vec<_>>::default();
        for (run, end) in self.runs.iter().zip(ends) {
            sorted.entry(key(run)).or_default().push(run.start..end);
        }
        sorted
    }

    /// A colour for every position, or for none.
    fn linear_colors(&self) -> Vec<Color> {
        let in_bytes = self.colors.iter().flatten().any(|color| color.max_element() >= 2.0);
        let full = if in_bytes { 255.0 } else { 1.0 };
        let linear = |color: Vec3| {
            let [r, g, b] = (color / full).clamp(Vec3::ZERO, Vec3::ONE).to_array();
            Color::srgb(r, g, b)
        };
        let mut colors: Vec<_> =
            self.colors.iter().map(|own| own.map_or(Color::WHITE, linear)).collect();
        if self.has_colors() {
            colors.resize(self.positions.len(), Color::WHITE);
        }
        colors
    }
}

/// The different corners of one mesh.
struct Vertices {
    distinct: Vec<Corner>,
    /// For each position, the first vertex that has it. What earlier meshes left is found out by
    /// looking, so many small meshes never pay to clear it.
    first: Vec<u32>,
}

impl Vertices {
    fn new(positions: usize) -> Self {
        Self { distinct: Vec::new(), first: vec![NONE; positions] }
    }

    /// Starts a mesh, and returns the vertex of each of its corners.
    fn number(&mut self, corners: impl Iterator<Item = Corner>) -> Vec<u32> {
        self.distinct.clear();
        let mut others = HashMap::default();
        let number = |corner: Corner| {
            let (first, next) = (&mut self.first[corner[0] as usize], self.distinct.len() as u32);
            let vertex = match self.distinct.get(*first as usize) {
                Some(&known) if known == corner => *first,
                Some(known) if known[0] == corner[0] => *others.entry(corner).or_insert(next),
                _ => {
                    *first = next;
                    next
                }
            };
            if vertex == next {
                self.distinct.push(corner);
            }
            vertex
        };
        corners.map(number).collect()
    }

    /// Each vertex's value from one of the file's lists, or nothing if none has a value.
    fn column<T: Copy + Default>(&self, list: usize, values: &[T]) -> Vec<T> {
        let found = self.distinct.iter().map(|corner| values.get(corner[list] as usize));
        if found.clone().all(|value| value.is_none()) {
            return Vec::new();
        }
        found.map(|value| value.copied().unwrap_or_default()).collect()
    }
}
