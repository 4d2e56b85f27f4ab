//! Poses, skin weights and morph targets, as textures that the vertex stage reads like arrays.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{cast, cast_slice};
use glow::HasContext;
use pleach_draw::DrawList;
use pleach_math::Vec3;
use pleach_mesh::Mesh;

use super::{Owned, Unit};
use crate::GlError;
use crate::device::Device;

/// The texels in a row: the longest side that every GL allows.
pub(crate) const DATA_TEXTURE_WIDTH: usize = 2048;

pub(super) type Texel = [u32; 4];

/// An array of texels, in rows of [`DATA_TEXTURE_WIDTH`], that `fetch.glsl` reads.
pub(super) struct DataTexture {
    texture: Owned<glow::Texture>,
    unit: Unit,
    len: usize,
}

impl DataTexture {
    /// One with room for at least `len` texels.
    pub(super) fn new(device: &Arc<Device>, unit: Unit, len: usize) -> Result<Self, GlError> {
        check_size(device, len)?;
        let width = len.clamp(1, DATA_TEXTURE_WIDTH);
        let height = len.div_ceil(width).max(1);
        let texture = Owned::new(device)?;
        let target = unit.target();
        // SAFETY: no texels are read.
        unit.bind_and_edit(device, Some(texture.name()), None, || unsafe {
            device.tex_parameter_i32(target, glow::TEXTURE_MIN_FILTER, glow::NEAREST as i32);
            device.tex_parameter_i32(target, glow::TEXTURE_MAG_FILTER, glow::NEAREST as i32);
            device.tex_image_2d(
                target,
                0,
                glow::RGBA32UI as i32,
                width as i32,
                height as i32,
                0,
                glow::RGBA_INTEGER,
                glow::UNSIGNED_INT,
                glow::PixelUnpackData::Slice(None),
            );
        });
        device.check_errors("making a data texture")?;
        Ok(Self { texture, unit, len: width * height })
    }

    pub(super) fn most_texels(device: &Device) -> usize {
        DATA_TEXTURE_WIDTH * device.max_side as usize
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Sets the texels from `start` on, and says how many bytes that was.
    pub(super) fn write(
        &self,
        device: &Device,
        start: usize,
        texels: &[Texel],
    ) -> Result<usize, GlError> {
        // The end of a row, whole rows, and the start of another.
        let (head, rest) =
            texels.split_at(texels.len().min(start.wrapping_neg() % DATA_TEXTURE_WIDTH));
        let (rows, tail) = rest.split_at(rest.len() - rest.len() % DATA_TEXTURE_WIDTH);
        let mut at = start;
        for piece in [head, rows, tail].into_iter().filter(|piece| !piece.is_empty()) {
            let width = piece.len().min(DATA_TEXTURE_WIDTH);
            // SAFETY: the piece has a texel for each of the rectangle's, and unpacking is at its
            // defaults.
            self.unit.bind_and_edit(device, Some(self.texture.name()), None, || unsafe {
                device.tex_sub_image_2d(
                    self.unit.target(),
                    0,
                    (at % DATA_TEXTURE_WIDTH) as i32,
                    (at / DATA_TEXTURE_WIDTH) as i32,
                    width as i32,
                    (piece.len() / width) as i32,
                    glow::RGBA_INTEGER,
                    glow::UNSIGNED_INT,
                    glow::PixelUnpackData::Slice(Some(cast_slice(piece))),
                );
            });
            at += piece.len();
        }
        device.check_errors("filling a data texture")?;
        Ok(size_of_val(texels))
    }

    pub(super) fn bind(&self, device: &Device) {
        self.unit.bind(device, Some(self.texture.name()));
    }
}

fn check_size(device: &Device, texels: usize) -> Result<(), GlError> {
    let [bytes, most] =
        [texels, DataTexture::most_texels(device)].map(|it| it * size_of::<Texel>());
    if bytes > most { Err(GlError::PoseSize { bytes, most }) } else { Ok(()) }
}

/// `pl_poses` in `pose.glsl`: a list's poses, then its joints, then its morphs.
#[derive(Default)]
pub(super) struct PoseTexture {
    texture: Option<DataTexture>,
    texels: Vec<Texel>,
}

impl PoseTexture {
    /// Takes the poses of a list, and says how many bytes that took.
    pub(super) fn upload(
        &mut self,
        device: &Arc<Device>,
        list: &DrawList,
    ) -> Result<usize, GlError> {
        if list.poses.is_empty() {
            return Ok(0);
        }
        let first_joint = list.poses.len();
        let first_morph = first_joint + 3 * list.joints.len();
        // A pose that no batch uses has not been checked, and a later edit could bring it into use.
        let within = |range: &Range<usize>, len: usize| range.start.min(len)..range.end.min(len);
        self.texels.clear();
        self.texels.extend(list.poses.iter().map(|pose| {
            let joints = within(&pose.joints, list.joints.len());
            let morphs = within(&pose.morphs, list.morphs.len());
            let texel = [
                first_joint + 3 * joints.start,
                joints.len(),
                first_morph + morphs.start,
                first_morph + morphs.end,
            ];
            texel.map(|number| number as u32)
        }));
        self.texels.extend_from_slice(cast_slice(&list.joints));
        self.texels.extend(list.morphs.iter().map(|own| [own.target, own.weight.to_bits(), 0, 0]));
        // A new texture spares a wait for the GPU to finish with the old.
        let texture = DataTexture::new(device, Unit::Poses, self.texels.len())?;
        self.texture.insert(texture).write(device, 0, &self.texels)
    }

    pub(super) fn bind(&self, device: &Device) {
        self.texture.iter().for_each(|texture| texture.bind(device));
    }
}

/// `pl_deformations` in `pose.glsl`: how joints and morph targets move one mesh's vertices.
pub(crate) struct DeformationTexture {
    texture: DataTexture,
    /// The numbers of vertices, of channels and of targets.
    pub counts: [i32; 3],
}

impl DeformationTexture {
    pub(super) fn new(
        device: &Arc<Device>,
        mesh: &Mesh,
        uploaded: &mut usize,
    ) -> Result<Self, GlError> {
        let vertices = mesh.positions().len();
        let targets = mesh.morph_targets();
        let lists = || targets.iter().map(|own| [&own.positions, &own.normals, &own.tangents]);
        let last_used =
            lists().filter_map(|own| own.iter().rposition(|list| !list.is_empty())).max();
        let channels = last_used.unwrap_or(0) + 1;
        check_size(device, vertices * (1 + targets.len() * channels))?;

        let pack = |(joint, weight): (u16, f32)| {
            u32::from(joint) << 16 | (weight * 65535.0).round() as u32
        };
        let mut texels: Vec<Texel> =
            mesh.influences().map(|own| heaviest_first(own).map(pack)).collect();
        for list in lists().flat_map(|own| own.into_iter().take(channels)) {
            let deltas = list.iter().copied().chain(std::iter::repeat(Vec3::ZERO)).take(vertices);
            texels.extend(deltas.map(|delta| cast::<_, Texel>(delta.extend(0.0))));
        }
        let texture = DataTexture::new(device, Unit::Deformations, texels.len())?;
        *uploaded += texture.write(device, 0, &texels)?;
        Ok(Self { texture, counts: [vertices, channels, targets.len()].map(|count| count as i32) })
    }

    pub(crate) fn bind(&self, device: &Device) {
        self.texture.bind(device);
    }
}

/// In this order, a shader can leave out the places that no vertex of the mesh uses.
fn heaviest_first(mut influences: [(u16, f32); 4]) -> [(u16, f32); 4] {
    influences.sort_unstable_by(|a, b| b.1.total_cmp(&a.1));
    influences
}

/// The most joints that move any one vertex.
pub(super) fn most_influences(mesh: &Mesh) -> u8 {
    let counts =
        mesh.weights().iter().map(|own| own.cmpgt(Default::default()).bitmask().count_ones());
    counts.fold(1, u32::max) as u8
}
