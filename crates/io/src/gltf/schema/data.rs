//! Buffers, accessors and meshes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Mappings, Material};
use crate::Cause;
use crate::error::malformed;
use crate::extras::Json;
use crate::gltf::index::{Index, Whole};

/// Accessors by what they hold, such as `POSITION`.
pub(in crate::gltf) type Attributes = BTreeMap<String, Index<Accessor>>;

/// A primitive's modes.
pub(in crate::gltf) mod mode {
    pub(in crate::gltf) const POINTS: usize = 0;
    pub(in crate::gltf) const LINES: usize = 1;
    pub(in crate::gltf) const LINE_LOOP: usize = 2;
    pub(in crate::gltf) const LINE_STRIP: usize = 3;
    pub(in crate::gltf) const TRIANGLES: usize = 4;
    pub(in crate::gltf) const STRIP: usize = 5;
    pub(in crate::gltf) const FAN: usize = 6;
}

objects! {
    struct Buffer {
        byte_length: Whole,
        uri?: Option<String>,
    }

    struct View {
        buffer: Index<Buffer>,
        byte_offset?: Whole,
        byte_length: Whole,
        byte_stride?: Option<Whole>,
        #[serde(skip_deserializing)]
        target?: Option<Whole>,
        extensions?: ViewExtensions,
    }

    #[derive(Default)]
    struct ViewExtensions {
        #[serde(rename = "EXT_meshopt_compression", alias = "KHR_meshopt_compression")]
        meshopt?: Option<Box<Meshopt>>,
    }

    struct Meshopt {
        buffer: Index<Buffer>,
        byte_offset?: Whole,
        byte_length: Whole,
        byte_stride: Whole,
        count: Whole,
        mode: String,
        filter?: Option<String>,
    }

    struct Accessor {
        buffer_view?: Option<Index<View>>,
        byte_offset?: Whole,
        component_type: Whole,
        normalized?: bool,
        count: Whole,
        #[serde(rename = "type")]
        shape: Shape,
        #[serde(skip_deserializing)]
        min?: Vec<f64>,
        #[serde(skip_deserializing)]
        max?: Vec<f64>,
        sparse?: Option<Box<Sparse>>,
    }

    struct Sparse {
        count: Whole,
        indices: SparseList,
        values: SparseList,
    }

    struct SparseList {
        buffer_view: Index<View>,
        byte_offset?: Whole,
        component_type?: Whole,
    }

    #[derive(Default)]
    struct Mesh {
        name?: Option<String>,
        primitives?: Vec<Primitive>,
        weights?: Option<Vec<f32>>,
        extras?: Option<Json>,
    }

    #[derive(Clone, Default)]
    struct Primitive {
        attributes?: Attributes,
        indices?: Option<Index<Accessor>>,
        mode?: Option<Whole>,
        material?: Option<Index<Material>>,
        targets?: Vec<Attributes>,
        extensions?: PrimitiveExtensions,
        extras?: Option<Json>,
    }

    #[derive(Clone, Default)]
    struct PrimitiveExtensions {
        #[serde(rename = "KHR_draco_mesh_compression")]
        draco?: Option<Draco>,
        #[serde(rename = "KHR_materials_variants")]
        variants?: Mappings,
    }

    #[derive(Clone, Eq, Hash)]
    struct Draco {
        buffer_view: Index<View>,
        attributes: BTreeMap<String, Whole>,
    }
}

/// How many numbers make an element.
#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "UPPERCASE")]
pub(in crate::gltf) enum Shape {
    Scalar,
    Vec2,
    Vec3,
    Vec4,
    Mat2,
    Mat3,
    Mat4,
}

impl Primitive {
    /// Its own material, and those of its variants.
    pub(in crate::gltf) fn materials(&self) -> impl Iterator<Item = Index<Material>> {
        let mapped = self.extensions.variants.mappings.iter().map(|mapping| mapping.material);
        self.material.into_iter().chain(mapped)
    }
}

impl Shape {
    /// Small matrices have padded columns, and no use here.
    const WIDTHS: [(Self, usize); 5] =
        [(Self::Scalar, 1), (Self::Vec2, 2), (Self::Vec3, 3), (Self::Vec4, 4), (Self::Mat4, 16)];

    pub(in crate::gltf) fn width(self) -> Option<usize> {
        Self::WIDTHS.iter().find(|row| row.0 == self).map(|row| row.1)
    }

    pub(in crate::gltf) fn of_width(width: usize) -> Option<Self> {
        Self::WIDTHS.iter().find(|row| row.1 == width).map(|row| row.0)
    }
}

/// The type of each number in an element, and its code.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::gltf) enum Component {
    I8 = 5120,
    U8 = 5121,
    I16 = 5122,
    U16 = 5123,
    U32 = 5125,
    F32 = 5126,
}

impl Component {
    pub(in crate::gltf) fn from_code(Whole(code): Whole) -> Result<Self, Cause> {
        let mut all = [Self::I8, Self::U8, Self::I16, Self::U16, Self::U32, Self::F32].into_iter();
        all.find(|&component| component as usize == code)
            .ok_or_else(|| malformed!("{code} is not a component type"))
    }

    pub(in crate::gltf) fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }
}
