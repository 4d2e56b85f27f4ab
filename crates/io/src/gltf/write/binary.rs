//! The file's one buffer, with its views and accessors. Equal data is stored once.

use std::hash::BuildHasher;
use std::ops::Range;

use bytemuck::{Pod, cast_slice};
use foldhash::HashMap;
use serde_json::json;

use super::document::List;

// Columns are copied as they lie in memory.
const _: () = assert!(cfg!(target_endian = "little"), "glTF's numbers are little-endian");

const U16: u32 = 5123;
const U32: u32 = 5125;
const F32: u32 = 5126;

/// What an accessor is for. glTF keeps these apart, and wants the range of some.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::gltf) enum Role {
    Positions,
    Attribute,
    Indices,
    Times,
    Other,
}

#[derive(Default)]
pub(in crate::gltf) struct Binary {
    bytes: Vec<u8>,
    /// The bytes of some data and its view, by its hash, its role and the size of its elements.
    stored: HashMap<(u64, Role, usize), (Range<usize>, usize)>,
    /// The accessor of a view, by the type of its components, its role and its width.
    typed: HashMap<(usize, u32, Role, usize), usize>,
    pub(super) views: List,
    pub(super) accessors: List,
}

impl Binary {
    /// A multiple of four bytes.
    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// A view of some bytes, of which there must be at least one.
    pub(in crate::gltf) fn view(&mut self, bytes: &[u8]) -> usize {
        self.store(bytes, Role::Other, 1)
    }

    /// An accessor of elements that are made of `f32`s, unless there are none.
    pub(in crate::gltf) fn floats<T: Pod>(&mut self, role: Role, column: &[T]) -> Option<usize> {
        self.accessor(role, F32, size_of::<T>() / size_of::<f32>(), column)
    }

    pub(in crate::gltf) fn joints(&mut self, joints: &[[u16; 4]]) -> Option<usize> {
        self.accessor(Role::Attribute, U16, 4, joints)
    }

    pub(in crate::gltf) fn indices(&mut self, indices: &[u32], vertices: usize) -> Option<usize> {
        // The greatest value of each type is reserved, to restart a strip.
        if vertices > usize::from(u16::MAX) {
            return self.accessor(Role::Indices, U32, 1, indices);
        }
        let short: Vec<_> = indices.iter().map(|&index| index as u16).collect();
        self.accessor(Role::Indices, U16, 1, &short)
    }

    fn accessor<T: Pod>(
        &mut self,
        role: Role,
        component: u32,
        width: usize,
        column: &[T],
    ) -> Option<usize> {
        if column.is_empty() {
            return None;
        }
        let view = self.store(cast_slice(column), role, size_of::<T>());
        if let Some(&known) = self.typed.get(&(view, component, role, width)) {
            return Some(known);
        }
        let extreme = |choose: fn(f32, f32) -> f32| {
            let lane = |lane| cast_slice(column).iter().skip(lane).step_by(width).copied();
            let extremes = (0..width).filter_map(|at| lane(at).reduce(choose));
            matches!(role, Role::Positions | Role::Times).then(|| Vec::from_iter(extremes))
        };
        let shape = match width {
            1 => "SCALAR".to_owned(),
            16 => "MAT4".to_owned(),
            _ => format!("VEC{width}"),
        };
        let accessor = self.accessors.add(json!({
            "bufferView": view,
            "componentType": component,
            "count": column.len(),
            "type": shape,
            "min": extreme(f32::min),
            "max": extreme(f32::max),
        }));
        self.typed.insert((view, component, role, width), accessor);
        Some(accessor)
    }

    fn store(&mut self, data: &[u8], role: Role, size: usize) -> usize {
        let key = (self.stored.hasher().hash_one(data), role, size);
        if let Some((bytes, view)) = self.stored.get(&key)
            && self.bytes[bytes.clone()] == *data
        {
            return *view;
        }
        let start = self.bytes.len();
        self.bytes.extend_from_slice(data);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        let (target, stride) = match role {
            Role::Positions | Role::Attribute => (Some(34962), Some(size)),
            Role::Indices => (Some(34963), None),
            Role::Times | Role::Other => (None, None),
        };
        let view = self.views.add(json!({
            "buffer": 0,
            "byteOffset": start,
            "byteLength": data.len(),
            "byteStride": stride,
            "target": target,
        }));
        self.stored.insert(key, (start..start + data.len(), view));
        view
    }
}
