//! Primitives that are compressed with Draco.

use draco_core::{DataType, DecodeLimits, DecoderBuffer, Mesh, MeshDecoder, PointIndex};

use super::accessor::Elements;
use super::data::Data;
use super::index::{Index, Whole};
use super::schema::{Accessor, Component, Draco};
use crate::Cause;
use crate::error::malformed;

/// About what the decoder needs for each point or face, besides attributes.
const WORKING_BYTES: usize = 64;

pub(super) struct Decoded<'a> {
    data: &'a Data<'a>,
    draco: &'a Draco,
    mesh: Mesh,
}

impl<'a> Decoded<'a> {
    pub(super) fn new(data: &'a Data, draco: &'a Draco) -> Result<Self, Cause> {
        let bytes = data.view(draco.buffer_view)?;
        data.spend(bytes.len(), 1)?;
        let most = data.room() / WORKING_BYTES as u64;
        let limits = DecodeLimits::default().with_max_points(most).with_max_faces(most);
        let source = DecoderBuffer::new(bytes);
        let mut source = source.with_limits(limits.with_max_decoded_bytes(data.room()));
        let mut mesh = Mesh::new();
        let decoded = MeshDecoder::new().decode(&mut source, &mut mesh);
        decoded.map_err(|error| malformed!("its Draco data cannot be decoded: {error}"))?;
        data.spend(mesh.num_faces(), size_of::<[u32; 3]>())?;
        Ok(Self { data, draco, mesh })
    }

    /// The corners of its triangles.
    pub(super) fn indices(&self) -> Vec<u32> {
        self.mesh.faces().as_flattened().iter().map(|point| point.0).collect()
    }

    /// What stands in for an attribute's accessor, unless that attribute is not compressed.
    pub(super) fn elements(
        &self,
        name: &str,
        accessor: Index<Accessor>,
    ) -> Result<Option<Elements<'a>>, Cause> {
        let Some(&Whole(id)) = self.draco.attributes.get(name) else { return Ok(None) };
        let lacking = || malformed!("its Draco data lacks {name}");
        let attribute = u32::try_from(id).ok().and_then(|id| self.mesh.attribute_by_unique_id(id));
        let attribute = attribute.ok_or_else(lacking)?;
        let component = match attribute.data_type() {
            DataType::Int8 => Component::I8,
            DataType::Uint8 => Component::U8,
            DataType::Int16 => Component::I16,
            DataType::Uint16 => Component::U16,
            DataType::Uint32 => Component::U32,
            DataType::Float32 => Component::F32,
            other => return Err(malformed!("its Draco data holds {name} as {other:?}")),
        };
        let width = usize::from(attribute.num_components());
        let points = self.mesh.num_points();
        let size = width * component.size();
        let stride = attribute.byte_stride() as usize;
        self.data.spend(points, size)?;
        let mut bytes = Vec::with_capacity(points * size);
        for point in 0..points as u32 {
            let start =
                (attribute.mapped_index(PointIndex(point)).0 as usize).saturating_mul(stride);
            let value = attribute.buffer().data().get(start..).and_then(|rest| rest.get(..size));
            bytes.extend_from_slice(value.ok_or_else(lacking)?);
        }
        Elements::packed(self.data, accessor, (component, width), bytes.into()).map(Some)
    }
}
