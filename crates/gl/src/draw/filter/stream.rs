//! Survivors whose vertices are copied out, so that one draw takes those of many instances, and GL
//! need keep no copy of their mesh.

use std::sync::Arc;

use bytemuck::{Pod, cast_slice};
use glow::HasContext;
use pleach_draw::Instance;
use pleach_mesh::Mesh;

use crate::GlError;
use crate::device::Device;
use crate::resources::{Attribute, Owned};

/// Each vertex of some triangles or points, with its instance's numbers as attributes of its own. The
/// shaders cannot tell, so they give the same bits.
#[derive(Default)]
pub(crate) struct VertexStream {
    pub vertex_count: usize,
    values: Vec<f32>,
    columns: Vec<StreamColumn>,
    /// Whether the last column has just one instance, for all the vertices.
    is_one_instance: bool,
}

/// Some of the indices of one instance's mesh.
pub(super) struct Part<'a> {
    pub mesh: &'a Mesh,
    pub scalar: &'a [f32],
    pub instance: &'a Instance,
    pub indices: &'a [u32],
}

/// The values of one attribute, or of an instance's four.
struct StreamColumn {
    location: u32,
    start: usize,
    width: usize,
}

impl VertexStream {
    /// The parts' meshes all have the attributes of the first.
    pub(super) fn new(parts: &[Part]) -> Self {
        let vertex_count = parts.iter().map(|part| part.indices.len()).sum();
        let is_one_instance = parts.len() == 1;
        let mut stream = Self { vertex_count, is_one_instance, ..Self::default() };
        stream.gather(Attribute::Position, |part| part.mesh.positions(), parts);
        stream.gather(Attribute::Normal, |part| part.mesh.normals(), parts);
        stream.gather(Attribute::Uv, |part| part.mesh.uvs(), parts);
        stream.gather(Attribute::Color, |part| part.mesh.colors(), parts);
        stream.gather(Attribute::SecondUv, |part| part.mesh.second_uvs(), parts);
        stream.gather(Attribute::Tangent, |part| part.mesh.tangents(), parts);
        stream.gather(Attribute::Scalar, |part| part.scalar, parts);
        let copies = |part: &Part| if is_one_instance { 1 } else { part.indices.len() };
        let instances =
            parts.iter().flat_map(|part| std::iter::repeat_n(*part.instance, copies(part)));
        stream.append(
            Attribute::Instance,
            if is_one_instance { 1 } else { vertex_count },
            instances,
        );
        stream
    }

    fn gather<'a, T: Pod>(
        &mut self,
        attribute: Attribute,
        column: impl Fn(&Part<'a>) -> &'a [T],
        parts: &[Part<'a>],
    ) {
        if parts.first().is_some_and(|first| !column(first).is_empty()) {
            let values = parts.iter().flat_map(|part| {
                let own = column(part);
                part.indices
                    .iter()
                    .map(|&vertex| own.get(vertex as usize).copied().unwrap_or(T::zeroed()))
            });
            self.append(attribute, self.vertex_count, values);
        }
    }

    fn append<T: Pod>(
        &mut self,
        attribute: Attribute,
        count: usize,
        values: impl Iterator<Item = T>,
    ) {
        let width = size_of::<T>() / size_of::<f32>();
        self.columns.push(StreamColumn {
            location: attribute as u32,
            start: self.values.len(),
            width,
        });
        self.values.reserve(count * width);
        values.for_each(|value| self.values.extend_from_slice(cast_slice(&[value])));
    }

    /// It leaves no vertex array bound.
    pub(crate) fn draw(&self, device: &Arc<Device>, mode: u32) -> Result<(), GlError> {
        const FLOAT: usize = size_of::<f32>();
        let array = Owned::<glow::VertexArray>::new(device)?;
        let buffer = Owned::<glow::Buffer>::new(device)?;
        // SAFETY: each column has a value for each vertex, or for the one instance that is drawn.
        unsafe {
            device.bind_vertex_array(Some(array.name()));
            device.bind_buffer(glow::ARRAY_BUFFER, Some(buffer.name()));
            device.buffer_data_u8_slice(
                glow::ARRAY_BUFFER,
                cast_slice(&self.values),
                glow::STREAM_DRAW,
            );
            device.check_errors("streaming vertices")?;
            for &StreamColumn { location, start, width } in &self.columns {
                let is_shared = self.is_one_instance && location == Attribute::Instance as u32;
                for (location, first) in (location..).zip((0..width).step_by(4)) {
                    let size = width.min(4) as i32;
                    let stride = (width * FLOAT) as i32;
                    let offset = ((start + first) * FLOAT) as i32;
                    device.vertex_attrib_pointer_f32(
                        location,
                        size,
                        glow::FLOAT,
                        false,
                        stride,
                        offset,
                    );
                    device.vertex_attrib_divisor(location, is_shared.into());
                    device.enable_vertex_attrib_array(location);
                }
            }
            device.draw_arrays(mode, 0, self.vertex_count as i32);
        }
        Ok(())
    }
}
