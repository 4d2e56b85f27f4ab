//! The file's one buffer, with its views and accessors. Equal data is stored once.

use std::hash::BuildHasher;

use bytemuck::{Pod, cast_slice};
use foldhash::HashMap;
use pleach_mesh::CustomAttribute;

use crate::gltf::index::{Index, Whole};
use crate::gltf::schema::{self, Accessor, Component, Shape, View};

// Columns are copied as they lie in memory.
const _: () = assert!(cfg!(target_endian = "little"), "glTF's numbers are little-endian");

/// The targets of buffer views.
const ARRAY_BUFFER: Whole = Whole(34962);
const ELEMENT_ARRAY_BUFFER: Whole = Whole(34963);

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
    /// A multiple of four.
    bytes: Vec<u8>,
    /// The view of some data, by its hash, its role and the size of its elements.
    stored: HashMap<(u64, Role, usize), Index<View>>,
    /// The accessor of a view, by the type of its components.
    typed: HashMap<(Index<View>, Component), Index<Accessor>>,
    views: Vec<View>,
    accessors: Vec<Accessor>,
}

impl Binary {
    /// Lists the views and accessors, and returns the bytes.
    pub(super) fn finish(self, json: &mut schema::Document) -> Vec<u8> {
        json.buffer_views = self.views;
        json.accessors = self.accessors;
        self.bytes
    }

    /// A view of some bytes, of which there must be at least one.
    pub(in crate::gltf) fn view(&mut self, bytes: &[u8]) -> Index<View> {
        self.store(bytes, Role::Other, 1)
    }

    /// An accessor of elements that are made of `f32`s, unless there are none.
    pub(in crate::gltf) fn floats<T: Pod>(
        &mut self,
        role: Role,
        column: &[T],
    ) -> Option<Index<Accessor>> {
        self.accessor(role, Component::F32, size_of::<T>() / size_of::<f32>(), cast_slice(column))
    }

    pub(in crate::gltf) fn custom(
        &mut self,
        attribute: &CustomAttribute,
    ) -> Option<Index<Accessor>> {
        self.accessor(
            Role::Attribute,
            Component::F32,
            attribute.width,
            cast_slice(&attribute.values),
        )
    }

    pub(in crate::gltf) fn joints(&mut self, joints: &[[u16; 4]]) -> Option<Index<Accessor>> {
        self.accessor(Role::Attribute, Component::U16, 4, cast_slice(joints))
    }

    pub(in crate::gltf) fn indices(
        &mut self,
        indices: &[u32],
        vertices: usize,
    ) -> Option<Index<Accessor>> {
        // The greatest value of each type is reserved, to restart a strip.
        if vertices > usize::from(u16::MAX) {
            return self.accessor(Role::Indices, Component::U32, 1, cast_slice(indices));
        }
        let short: Vec<_> = indices.iter().map(|&index| index as u16).collect();
        self.accessor(Role::Indices, Component::U16, 1, cast_slice(&short))
    }

    fn accessor(
        &mut self,
        role: Role,
        component: Component,
        width: usize,
        data: &[u8],
    ) -> Option<Index<Accessor>> {
        let shape = Shape::of_width(width).filter(|_| !data.is_empty())?;
        let size = width * component.size();
        let view = self.store(data, role, size);
        let extreme = |choose: fn(f32, f32) -> f32| {
            let lanes = if matches!(role, Role::Positions | Role::Times) { width } else { 0 };
            let lane = |lane| cast_slice(data).iter().skip(lane).step_by(width).copied();
            (0..lanes).filter_map(|at| lane(at).reduce(choose)).map(f64::from).collect()
        };
        Some(*self.typed.entry((view, component)).or_insert_with(|| {
            self.accessors.push(Accessor {
                buffer_view: Some(view),
                byte_offset: Whole(0),
                component_type: Whole(component as usize),
                normalized: false,
                count: Whole(data.len() / size),
                shape,
                min: extreme(f32::min),
                max: extreme(f32::max),
                sparse: None,
            });
            (self.accessors.len() - 1).into()
        }))
    }

    fn store(&mut self, data: &[u8], role: Role, size: usize) -> Index<View> {
        let key = (self.stored.hasher().hash_one(data), role, size);
        if let Some(&view) = self.stored.get(&key)
            && let View { byte_offset, byte_length, .. } = self.views[view.position()]
            && self.bytes[byte_offset.0..][..byte_length.0] == *data
        {
            return view;
        }
        let start = self.bytes.len();
        self.bytes.extend_from_slice(data);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        let target = match role {
            Role::Positions | Role::Attribute => Some(ARRAY_BUFFER),
            Role::Indices => Some(ELEMENT_ARRAY_BUFFER),
            Role::Times | Role::Other => None,
        };
        let view = self.views.len().into();
        self.views.push(View {
            buffer: 0.into(),
            byte_offset: Whole(start),
            byte_length: Whole(data.len()),
            byte_stride: (target == Some(ARRAY_BUFFER)).then_some(Whole(size)),
            target,
            extensions: Default::default(),
        });
        self.stored.insert(key, view);
        view
    }
}
