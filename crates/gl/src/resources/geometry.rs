//! Vertices and indices in GL buffers, ready for instanced draws.

use std::cell::Cell;
use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, cast_slice};
use glow::HasContext;
use pleach_draw::Instance;
use pleach_mesh::Mesh;

use super::{Owned, scalar_values};
use crate::GlError;
use crate::device::Device;

/// The inputs of the vertex shader, by location.
#[derive(Clone, Copy)]
pub(crate) enum Attribute {
    Position,
    Normal,
    Uv,
    Color,
    SecondUv,
    Tangent,
    Scalar,
    /// Where an instance of a mixed batch finds its mesh.
    Slot,
    /// The first of an [`Instance`]'s four vectors.
    Instance,
}

impl Attribute {
    /// The name in GLSL of the input at each location.
    pub(crate) const NAMES: [&str; 12] = [
        "in_position",
        "in_normal",
        "in_uv",
        "in_color",
        "in_second_uv",
        "in_tangent",
        "in_scalar",
        "in_slot",
        "in_row_x",
        "in_row_y",
        "in_row_z",
        "in_instance_color",
    ];

    fn instance_locations() -> Range<u32> {
        Self::Instance as u32..Self::Instance as u32 + 4
    }
}

/// The values of one attribute, made of `f32`s. An empty column is left out.
pub(super) struct Column<'a> {
    attribute: Attribute,
    width: usize,
    values: &'a [f32],
}

impl<'a> Column<'a> {
    pub(super) fn new<T: Pod>(attribute: Attribute, values: &'a [T]) -> Self {
        Self { attribute, width: size_of::<T>() / size_of::<f32>(), values: cast_slice(values) }
    }
}

pub(crate) struct Geometry {
    pub array: Owned<glow::VertexArray>,
    /// Those of its levels, which follow, are not counted.
    pub index_count: usize,
    index_type: Cell<u32>,
    /// The buffer, and the instance in it, that the array's instance attributes point at.
    instances: Cell<Option<(glow::Buffer, usize)>>,
    /// The indices, and the vertices.
    buffers: [Owned<glow::Buffer>; 2],
    /// Each with the index of the scalar that it holds, unless it is free.
    scalars: Vec<(Option<usize>, Owned<glow::Buffer>)>,
}

impl Geometry {
    /// Uploads the columns and indices, adds their size to `uploaded`, and leaves the array bound.
    ///
    /// # Safety
    /// Every index is within every column that is not empty.
    pub(super) unsafe fn new(
        device: &Arc<Device>,
        columns: &[Column],
        indices: &[u32],
        levels: &[u32],
        uploaded: &mut usize,
    ) -> Result<Self, GlError> {
        // GLES restarts the primitive at the highest index of a type.
        let shorten = |&index: &u32| (index < u16::MAX.into()).then_some(index as u16);
        let short: Option<Vec<u16>> = indices.iter().chain(levels).map(shorten).collect();
        let long;
        let (index_type, index_bytes): (_, &[u8]) = match &short {
            Some(short) => (glow::UNSIGNED_SHORT, cast_slice(short)),
            None if levels.is_empty() => (glow::UNSIGNED_INT, cast_slice(indices)),
            None => {
                long = [indices, levels].concat();
                (glow::UNSIGNED_INT, cast_slice(&long))
            }
        };
        let mut geometry = Self::empty(device)?;
        *uploaded += geometry.fill(device, columns, index_bytes, glow::STATIC_DRAW)?;
        geometry.index_count = indices.len();
        geometry.index_type.set(index_type);
        Ok(geometry)
    }

    /// The same for a dynamic mesh, in the objects of a `spare` geometry if there is one.
    ///
    /// # Safety
    /// As for [`new`](Self::new).
    pub(super) unsafe fn dynamic(
        device: &Arc<Device>,
        spare: Option<Self>,
        columns: &[Column],
        indices: &[u32],
        uploaded: &mut usize,
    ) -> Result<Self, GlError> {
        let mut geometry = spare.map_or_else(|| Self::empty(device), Ok)?;
        geometry.scalars.iter_mut().for_each(|(held, _)| *held = None);
        *uploaded += geometry.fill(device, columns, cast_slice(indices), glow::STREAM_DRAW)?;
        geometry.index_count = indices.len();
        geometry.index_type.set(glow::UNSIGNED_INT);
        Ok(geometry)
    }

    fn empty(device: &Arc<Device>) -> Result<Self, GlError> {
        Ok(Self {
            array: Owned::new(device)?,
            index_count: 0,
            index_type: Cell::new(glow::UNSIGNED_INT),
            instances: Cell::new(None),
            buffers: [Owned::new(device)?, Owned::new(device)?],
            scalars: Vec::new(),
        })
    }

    /// Replaces what the buffers hold, and says how many bytes that was.
    fn fill(
        &self,
        device: &Device,
        columns: &[Column],
        index_bytes: &[u8],
        usage: u32,
    ) -> Result<usize, GlError> {
        let vertex_bytes: usize = columns.iter().map(|column| size_of_val(column.values)).sum();
        let largest = vertex_bytes.max(index_bytes.len());
        i32::try_from(largest).map_err(|_| GlError::BufferSize(largest))?;
        // SAFETY: GL reads each slice within its length.
        unsafe {
            device.bind_vertex_array(Some(self.array.name()));
            device.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(self.buffers[0].name()));
            device.buffer_data_u8_slice(glow::ELEMENT_ARRAY_BUFFER, index_bytes, usage);
            device.bind_buffer(glow::ARRAY_BUFFER, Some(self.buffers[1].name()));
            device.buffer_data_size(glow::ARRAY_BUFFER, vertex_bytes as i32, usage);
            if usage == glow::STREAM_DRAW {
                // The last mesh may have had attributes that this one lacks.
                (0..Attribute::Slot as u32).for_each(|own| device.disable_vertex_attrib_array(own));
            }
            let mut offset = 0;
            for column in columns.iter().filter(|column| !column.values.is_empty()) {
                let bytes = cast_slice(column.values);
                device.buffer_sub_data_u8_slice(glow::ARRAY_BUFFER, offset, bytes);
                let location = column.attribute as u32;
                let width = column.width as i32;
                device.vertex_attrib_pointer_f32(location, width, glow::FLOAT, false, 0, offset);
                device.enable_vertex_attrib_array(location);
                offset += bytes.len() as i32;
            }
            for location in Attribute::instance_locations() {
                device.enable_vertex_attrib_array(location);
                device.vertex_attrib_divisor(location, 1);
            }
        }
        device.check_errors("uploading a mesh")?;
        Ok(vertex_bytes + index_bytes.len())
    }

    /// Gives the bound array, which has `mesh`'s own vertices, one of its scalars. Each is uploaded
    /// when it is first drawn. Says how many bytes that took.
    pub(crate) fn point_at_scalar(
        &mut self,
        device: &Arc<Device>,
        mesh: &Mesh,
        index: usize,
    ) -> Result<usize, GlError> {
        const LOCATION: u32 = Attribute::Scalar as u32;
        let holding = |wanted| self.scalars.iter().position(|(held, _)| *held == wanted);
        let position = holding(Some(index)).or_else(|| holding(None));
        let (held, buffer) = match position {
            Some(position) => &mut self.scalars[position],
            None => self.scalars.push_mut((None, Owned::new(device)?)),
        };
        let mut bytes: &[u8] = &[];
        // SAFETY: GL reads the slice within its length, and a scalar has a value for each vertex.
        unsafe {
            device.bind_buffer(glow::ARRAY_BUFFER, Some(buffer.name()));
            if held.is_none() {
                bytes = cast_slice(scalar_values(mesh, Some(index)));
                let usage = if mesh.is_dynamic() { glow::STREAM_DRAW } else { glow::STATIC_DRAW };
                device.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytes, usage);
                device.check_errors("uploading a scalar")?;
                *held = Some(index);
            }
            device.vertex_attrib_pointer_f32(LOCATION, 1, glow::FLOAT, false, 0, 0);
            device.enable_vertex_attrib_array(LOCATION);
        }
        Ok(bytes.len())
    }

    /// Draws a range of the indices once for each of `instances`.
    ///
    /// # Safety
    /// The array is bound, it has those indices, and `buffer` holds those instances.
    pub(crate) unsafe fn draw(
        &self,
        device: &Device,
        mode: u32,
        indices: Range<usize>,
        buffer: glow::Buffer,
        instances: Range<usize>,
    ) {
        let kind = self.index_type.get();
        let offset = indices.start as i32 * if kind == glow::UNSIGNED_SHORT { 2 } else { 4 };
        let indices = indices.len() as i32;
        let count = instances.len() as i32;
        // SAFETY: the caller's promise, and the one made to `new`.
        unsafe {
            if device.has_base_instance {
                self.point_at(device, buffer, 0);
                let first = instances.start as u32;
                device.draw_elements_instanced_base_vertex_base_instance(
                    mode, indices, kind, offset, count, 0, first,
                );
            } else {
                self.point_at(device, buffer, instances.start);
                device.draw_elements_instanced(mode, indices, kind, offset, count);
            }
        }
    }

    /// Runs `draw` with other indices in place of its own.
    ///
    /// # Safety
    /// The array is bound, and each index is that of one of its vertices.
    pub(crate) unsafe fn with_indices(
        &self,
        device: &Arc<Device>,
        indices: &[u32],
        draw: impl FnOnce(),
    ) -> Result<(), GlError> {
        const TARGET: u32 = glow::ELEMENT_ARRAY_BUFFER;
        let buffer = Owned::<glow::Buffer>::new(device)?;
        let own_type = self.index_type.replace(glow::UNSIGNED_INT);
        // SAFETY: GL reads the slice within its length.
        unsafe {
            device.bind_buffer(TARGET, Some(buffer.name()));
            device.buffer_data_u8_slice(TARGET, cast_slice(indices), glow::STREAM_DRAW);
            let outcome = device.check_errors("uploading indices").map(|()| draw());
            device.bind_buffer(TARGET, Some(self.buffers[0].name()));
            self.index_type.set(own_type);
            outcome
        }
    }

    /// Makes the instance attributes of the bound array start at instance `first` of `buffer`.
    pub(crate) fn point_at(&self, device: &Device, buffer: glow::Buffer, first: usize) {
        if self.instances.replace(Some((buffer, first))) == Some((buffer, first)) {
            return;
        }
        let stride = size_of::<Instance>() as i32;
        let offsets = (first as i32 * stride..).step_by(size_of::<[f32; 4]>());
        // SAFETY: see `Device`.
        unsafe {
            device.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
            for (location, offset) in Attribute::instance_locations().zip(offsets) {
                device.vertex_attrib_pointer_f32(location, 4, glow::FLOAT, false, stride, offset);
            }
        }
    }
}
