//! Figures on what a renderer did and what it holds.

use std::ops::AddAssign;

/// The work that went into one picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RenderStats {
    /// Instanced draws: one for each batch, and more for edges, caps and shadow maps.
    pub draws: usize,
    /// The instances in those draws.
    pub instances: usize,
    /// The triangles in those draws. Lines are drawn as triangles, and count.
    pub triangles: usize,
    /// Those triangles, and the points, that were not sent to a software rasteriser since they could
    /// change no sample. On a GPU it is 0.
    pub filtered: usize,
    /// The bytes of meshes, textures, instances, poses and lights sent to GL.
    pub bytes_uploaded: usize,
}

/// Sums the views of a frame.
impl AddAssign for RenderStats {
    fn add_assign(&mut self, other: Self) {
        self.draws += other.draws;
        self.instances += other.instances;
        self.triangles += other.triangles;
        self.filtered += other.filtered;
        self.bytes_uploaded += other.bytes_uploaded;
    }
}

/// What one [slice](crate::Renderer::draw_slice) of a picture did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SliceStats {
    /// Its work.
    pub stats: RenderStats,
    /// Whether the picture is now whole.
    pub is_last: bool,
}

/// How many GL objects of each kind a renderer holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names are GL's")]
#[non_exhaustive]
pub struct ObjectCounts {
    pub buffers: usize,
    pub vertex_arrays: usize,
    pub textures: usize,
    pub samplers: usize,
    pub programs: usize,
    pub framebuffers: usize,
    pub renderbuffers: usize,
}
