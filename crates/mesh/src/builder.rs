//! Meshes from the caller's own vertices.

use std::sync::Arc;

use pleach_math::{Angle, Color, Vec2, Vec3, Vec4};

use crate::error::check_size;
use crate::gaps::Gaps;
use crate::mesh::Content;
use crate::normals::{self, Shading};
use crate::vertices::Vertices;
use crate::{CustomAttribute, IntoMesh, Mesh, MeshError, MorphTarget, Repairs, Topology, weld};

/// A mesh described by its vertices. Nothing is checked until [`into_mesh`](IntoMesh::into_mesh).
///
/// Each attribute takes one value for each position, from any iterator; a `Vec` gives up its
/// storage and, unless the mesh is tiny, is not copied. Triangles with no normals are [flat](Self::flat).
///
/// ```
/// use pleach_math::deg;
/// use pleach_mesh::{IntoMesh, MeshBuilder};
///
/// let corners = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
/// let wedge = MeshBuilder::triangles(corners)
///     .indices([0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3])
///     .crease(deg(30.0))
///     .into_mesh()?;
/// assert_eq!(wedge.positions().len(), 12);
/// # Ok::<(), pleach_mesh::MeshError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct MeshBuilder {
    layout: Layout,
    vertices: Vertices,
    indices: Option<Vec<u32>>,
    shading: Option<Shading>,
    /// Whether no two vertices can have the same position.
    is_welded: bool,
    two_sided: bool,
    is_dynamic: bool,
    name: Option<String>,
    metadata: Option<Arc<str>>,
}

/// How the caller's indices are read.
#[derive(Clone, Copy, Debug)]
enum Layout {
    List(Topology),
    LineStrip { closed: bool },
}

/// Collecting a `Vec`'s own iterator reuses its allocation.
pub(crate) fn column<T>(values: impl IntoIterator<Item: Into<T>>) -> Vec<T> {
    values.into_iter().map(Into::into).collect()
}

impl MeshBuilder {
    /// A triangle for each three vertices, counter-clockwise from the front.
    pub fn triangles(positions: impl IntoIterator<Item: Into<Vec3>>) -> Self {
        Self::new(Layout::List(Topology::Triangles), column(positions))
    }

    /// A triangle for each three corners, with one vertex for all the corners that are at exactly the
    /// same position. Vertices are numbered as they first appear.
    pub fn triangle_soup(corners: impl IntoIterator<Item: Into<Vec3>>) -> Self {
        let (positions, indices) = weld::distinct(corners.into_iter().map(Into::into));
        Self { indices: Some(indices), is_welded: true, ..Self::triangles(positions) }
    }

    /// A line for each two vertices.
    pub fn lines(positions: impl IntoIterator<Item: Into<Vec3>>) -> Self {
        Self::new(Layout::List(Topology::Lines), column(positions))
    }

    /// A line from each vertex to the next.
    pub fn line_strip(positions: impl IntoIterator<Item: Into<Vec3>>) -> Self {
        Self::new(Layout::LineStrip { closed: false }, column(positions))
    }

    /// A line from each vertex to the next, and from the last to the first.
    pub fn line_loop(positions: impl IntoIterator<Item: Into<Vec3>>) -> Self {
        Self::new(Layout::LineStrip { closed: true }, column(positions))
    }

    /// A point at each vertex. One whose position is NaN or infinite is skipped.
    pub fn points(positions: impl IntoIterator<Item: Into<Vec3>>) -> Self {
        Self::new(Layout::List(Topology::Points), column(positions))
    }

    fn new(layout: Layout, positions: Vec<Vec3>) -> Self {
        Self {
            layout,
            vertices: Vertices { positions, ..Vertices::default() },
            indices: None,
            shading: None,
            is_welded: false,
            two_sided: false,
            is_dynamic: false,
            name: None,
            metadata: None,
        }
    }

    /// The order to take the vertices in, instead of first to last.
    pub fn indices(mut self, indices: impl IntoIterator<Item = u32>) -> Self {
        self.indices = Some(indices.into_iter().collect());
        self
    }

    /// Normals of any length, in place of computed ones. One that is zero is taken from a triangle.
    pub fn normals(mut self, normals: impl IntoIterator<Item: Into<Vec3>>) -> Self {
        self.vertices.normals = column(normals);
        Self { shading: None, ..self }
    }

    /// Texture coordinates, with (0, 0) at the top left of the image.
    pub fn uvs(mut self, uvs: impl IntoIterator<Item: Into<Vec2>>) -> Self {
        self.vertices.uvs = column(uvs);
        self
    }

    /// A second set of texture coordinates.
    pub fn second_uvs(mut self, uvs: impl IntoIterator<Item: Into<Vec2>>) -> Self {
        self.vertices.second_uvs = column(uvs);
        self
    }

    /// A colour for each vertex.
    pub fn colors(mut self, colors: impl IntoIterator<Item: Into<Color>>) -> Self {
        self.vertices.colors = column(colors);
        self
    }

    /// Tangents, with the sign of the bitangent in `w`.
    pub fn tangents(mut self, tangents: impl IntoIterator<Item: Into<Vec4>>) -> Self {
        self.vertices.tangents = column(tangents);
        self
    }

    /// The four joints of a skin that move each vertex. They need [`weights`](Self::weights).
    pub fn joints(mut self, joints: impl IntoIterator<Item = [u16; 4]>) -> Self {
        self.vertices.joints = column(joints);
        self
    }

    /// How much each of a vertex's [`joints`](Self::joints) counts.
    pub fn weights(mut self, weights: impl IntoIterator<Item: Into<Vec4>>) -> Self {
        self.vertices.weights = column(weights);
        self
    }

    /// The shapes that the mesh can blend towards.
    pub fn morph_targets(mut self, targets: impl IntoIterator<Item = MorphTarget>) -> Self {
        self.vertices.morph_targets = column(targets);
        self
    }

    /// Adds a number for each vertex, which a colour map can show by this name. NaN is no value.
    pub fn scalar(
        mut self,
        name: impl Into<String>,
        values: impl IntoIterator<Item = f32>,
    ) -> Self {
        self.vertices.set_scalar(name.into(), column(values));
        self
    }

    /// Replaces the other attributes, scalars included.
    pub fn custom_attributes(mut self, all: impl IntoIterator<Item = CustomAttribute>) -> Self {
        self.vertices.custom = column(all);
        self
    }

    /// Computes normals that show every triangle as a facet.
    ///
    /// Wherever a vertex needs several normals it is copied, with all its attributes, to the end of
    /// the list. Lines and points never get computed normals.
    pub fn flat(self) -> Self {
        self.shade(Shading::Flat)
    }

    /// Computes one normal for each position, shared by all the vertices that are exactly there.
    pub fn smooth(self) -> Self {
        self.shade(Shading::Smooth)
    }

    /// Computes normals that are [smooth](Self::smooth) across the edges where the surface bends by
    /// `angle` or less, and [sharp](Self::flat) at the rest.
    pub fn crease(self, angle: Angle) -> Self {
        self.shade(Shading::Crease(angle))
    }

    fn shade(mut self, shading: Shading) -> Self {
        self.vertices.normals = Vec::new();
        Self { shading: Some(shading), ..self }
    }

    /// Whether the backs of the triangles are drawn too. By default they are not.
    pub fn two_sided(self, two_sided: bool) -> Self {
        Self { two_sided, ..self }
    }

    /// Makes a [dynamic](Mesh::is_dynamic) mesh. Any triangle or line with a corner that is NaN or
    /// infinite is skipped, and normals are smoothed only over triangles that share a vertex.
    pub fn dynamic(self) -> Self {
        Self { is_dynamic: true, ..self }
    }

    /// A name for outlines and files.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// JSON that a file held about the mesh, for a save to write back.
    pub fn metadata(self, json: impl Into<Arc<str>>) -> Self {
        Self { metadata: Some(json.into()), ..self }
    }

    /// Mends the normals, UVs, colours and tangents that are not finite, and counts them. Positions
    /// cannot be mended.
    pub fn repair(&mut self) -> Repairs {
        self.vertices.repair()
    }

    fn check(&self) -> Result<(), MeshError> {
        let vertices = self.vertices.positions.len();
        let (list, count) =
            self.indices.as_ref().map_or(("positions", vertices), |list| ("indices", list.len()));
        check_size(vertices.max(count) as u64, Mesh::MAX_VERTICES)?;
        self.vertices.check()?;
        if let Layout::List(topology) = self.layout
            && !count.is_multiple_of(topology.corners())
        {
            return Err(MeshError::Incomplete { list, count, multiple: topology.corners() });
        }
        let mut indices = self.indices.iter().flatten().copied().enumerate();
        if let Some((at, index)) = indices.find(|&(_, index)| index as usize >= vertices) {
            return Err(MeshError::IndexOutOfRange { at, index, vertices });
        }
        match self.shading {
            Some(Shading::Crease(angle)) if !(0.0..).contains(&angle.radians()) => {
                let value = angle.degrees() as f32;
                let expected = "0 degrees or more".into();
                Err(MeshError::Parameter { shape: "mesh", name: "crease", value, expected })
            }
            _ => Ok(()),
        }
    }
}

impl IntoMesh for MeshBuilder {
    fn into_mesh(mut self) -> Result<Mesh, MeshError> {
        let skips_gaps = self.is_dynamic || matches!(self.layout, Layout::List(Topology::Points));
        let gaps = if skips_gaps { Gaps::fill(&mut self.vertices) } else { None };
        self.check()?;
        let Self {
            layout,
            mut vertices,
            indices,
            shading,
            is_welded,
            two_sided,
            is_dynamic,
            name,
            metadata,
        } = self;
        let order = indices.unwrap_or_else(|| (0..vertices.positions.len() as u32).collect());
        let (topology, mut indices) = match layout {
            Layout::List(topology) => (topology, order),
            Layout::LineStrip { closed } => (Topology::Lines, join_up(&order, closed)),
        };
        if let Some(gaps) = gaps {
            gaps.skip(topology, &mut indices, &mut vertices);
        }
        if topology != Topology::Triangles {
            normals::normalize(&mut vertices, &[]);
        } else if vertices.normals.is_empty() {
            normals::compute(
                &mut vertices,
                &mut indices,
                shading.unwrap_or(Shading::Flat),
                is_welded || is_dynamic,
            );
        } else {
            normals::normalize(&mut vertices, &indices);
        }
        Ok(Mesh::new(Content {
            topology,
            vertices,
            indices,
            two_sided,
            is_dynamic,
            name,
            metadata,
        }))
    }
}

/// The separate lines of a strip.
fn join_up(strip: &[u32], closed: bool) -> Vec<u32> {
    let closing = match *strip {
        [first, _, .., last] if closed => Some([last, first]),
        _ => None,
    };
    strip.array_windows().copied().chain(closing).flatten().collect()
}
