//! Poses and the shapes of meshes, as textures that the vertex stage reads like arrays.

use std::sync::Arc;

use bytemuck::{cast, cast_slice};
use glow::HasContext;
use pleach_draw::DrawList;
use pleach_math::Vec3;
use pleach_mesh::Mesh;

use super::{Owned, Unit};
use crate::GlError;
use crate::device::Device;

/// The entries in a row: the longest side that every GL allows.
pub(crate) const TABLE_WIDTH: usize = 2048;

type Entry = [u32; 4];

struct Table(Owned<glow::Texture>);

impl Table {
    /// Replaces the contents with `entries`, padded to whole rows, and says how many bytes that was.
    fn fill(
        &self,
        device: &Device,
        unit: Unit,
        entries: &mut Vec<Entry>,
    ) -> Result<usize, GlError> {
        let (width, height) = (entries.len().min(TABLE_WIDTH), entries.len().div_ceil(TABLE_WIDTH));
        check_size(device, entries.len())?;
        entries.resize(width * height, [0; 4]);
        let (target, format) = (glow::TEXTURE_2D, glow::RGBA32UI as i32);
        let (layout, kind) = (glow::RGBA_INTEGER, glow::UNSIGNED_INT);
        let data = glow::PixelUnpackData::Slice(Some(cast_slice(entries)));
        // SAFETY: there is an entry for each texel, and unpacking is at its defaults.
        unit.bind(device, self.0.name(), None, || unsafe {
            device.tex_parameter_i32(target, glow::TEXTURE_MIN_FILTER, glow::NEAREST as i32);
            device.tex_parameter_i32(target, glow::TEXTURE_MAG_FILTER, glow::NEAREST as i32);
            device.tex_image_2d(
                target,
                0,
                format,
                width as i32,
                height as i32,
                0,
                layout,
                kind,
                data,
            );
        });
        Ok(size_of_val(&**entries))
    }
}

fn check_size(device: &Device, entries: usize) -> Result<(), GlError> {
    let (bytes, most) = (entries * size_of::<Entry>(), TABLE_WIDTH * device.max_side as usize);
    let most = most * size_of::<Entry>();
    if bytes > most { Err(GlError::PoseSize { bytes, most }) } else { Ok(()) }
}

/// `pl_poses` in `pose.glsl`.
#[derive(Default)]
pub(crate) struct Poses {
    table: Option<Table>,
    entries: Vec<Entry>,
}

impl Poses {
    /// Takes the poses of a list whose ranges are in order, and says how many bytes that took.
    pub(crate) fn upload(
        &mut self,
        device: &Arc<Device>,
        list: &DrawList,
    ) -> Result<usize, GlError> {
        if list.poses.is_empty() {
            return Ok(0);
        }
        let (joints, morphs) = (list.poses.len(), list.poses.len() + 3 * list.joints.len());
        self.entries.clear();
        self.entries.extend(list.poses.iter().map(|pose| {
            let start = joints + 3 * pose.joints.start;
            [start, pose.joints.len(), morphs + pose.morphs.start, morphs + pose.morphs.end]
                .map(|index| index as u32)
        }));
        self.entries.extend_from_slice(cast_slice(&list.joints));
        self.entries.extend(list.morphs.iter().map(|own| [own.target, own.weight.to_bits(), 0, 0]));
        let table = match &mut self.table {
            Some(table) => table,
            none => none.insert(Table(Owned::new(device)?)),
        };
        table.fill(device, Unit::Poses, &mut self.entries)
    }

    pub(crate) fn bind(&self, device: &Device) {
        self.table.iter().for_each(|table| Unit::Poses.bind(device, table.0.name(), None, || ()));
    }
}

/// `pl_shapes` in `pose.glsl`: how joints and morph targets move one mesh's vertices.
pub(crate) struct Shapes {
    table: Table,
    /// The numbers of vertices, of channels and of targets.
    pub counts: [i32; 3],
}

impl Shapes {
    pub(super) fn new(
        device: &Arc<Device>,
        mesh: &Mesh,
        uploaded: &mut usize,
    ) -> Result<Self, GlError> {
        let (vertices, targets) = (mesh.positions().len(), mesh.morph_targets());
        let lists = || targets.iter().map(|own| [&own.positions, &own.normals, &own.tangents]);
        let last_used =
            lists().filter_map(|own| own.iter().rposition(|list| !list.is_empty())).max();
        let channels = last_used.unwrap_or(0) + 1;
        check_size(device, vertices * (1 + targets.len() * channels))?;

        let pack = |(joint, weight): (u16, f32)| {
            u32::from(joint) << 16 | (weight * 65535.0).round() as u32
        };
        let mut entries: Vec<Entry> =
            mesh.influences().map(|own| heaviest_first(own).map(pack)).collect();
        for list in lists().flat_map(|own| own.into_iter().take(channels)) {
            let shifts = list.iter().copied().chain(std::iter::repeat(Vec3::ZERO)).take(vertices);
            entries.extend(shifts.map(|shift| cast::<_, Entry>(shift.extend(0.0))));
        }
        let table = Table(Owned::new(device)?);
        *uploaded += table.fill(device, Unit::Shapes, &mut entries)?;
        Ok(Self { table, counts: [vertices, channels, targets.len()].map(|count| count as i32) })
    }

    pub(crate) fn bind(&self, device: &Device) {
        Unit::Shapes.bind(device, self.table.0.name(), None, || ());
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
