//! The table of model formats. To add one, give it a variant, a row and a reader.

use std::path::Path;

use pleach_graph::Scene;
use pleach_math::Axis;

use crate::error::malformed;
use crate::job::Job;
use crate::{Cause, Model, collada, gltf, las, obj, pcd, ply, step, stl, three_mf, urdf};

/// A kind of model file.
///
/// ```
/// use pleach_io::Format;
///
/// assert_eq!(Format::of("Fox.GLB").map(Format::name), Some("glTF"));
/// assert!(Format::all().flat_map(Format::extensions).any(|&extension| extension == "stl"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// glTF 2.0, as JSON or GLB.
    Gltf,
    /// Wavefront OBJ, with its MTL libraries.
    Obj,
    /// STL, text or binary.
    Stl,
    /// PLY meshes and point clouds, text or binary.
    Ply,
    /// The Point Cloud Library's PCD.
    Pcd,
    /// LAS surveys, and their compressed form LAZ.
    Las,
    /// A robot in URDF, with or without xacro's macros.
    Urdf,
    /// COLLADA.
    Collada,
    /// The 3D Manufacturing Format.
    ThreeMf,
    /// STEP: AP203, AP214 and AP242.
    Step,
    /// A list of other models, which tries nested loads.
    #[cfg(test)]
    Assembly,
}

struct Row {
    format: Format,
    name: &'static str,
    extensions: &'static [&'static str],
    up: Option<Axis>,
    read: fn(&mut Scene, &[u8], &mut Job) -> Result<Model, Cause>,
}

/// In the order of the variants.
const TABLE: &[Row] = &[
    Row {
        format: Format::Gltf,
        name: "glTF",
        extensions: &["gltf", "glb"],
        up: Some(Axis::Y),
        read: gltf::read,
    },
    Row { format: Format::Obj, name: "OBJ", extensions: &["obj"], up: None, read: obj::read },
    Row { format: Format::Stl, name: "STL", extensions: &["stl"], up: None, read: stl::read },
    Row { format: Format::Ply, name: "PLY", extensions: &["ply"], up: None, read: ply::read },
    Row { format: Format::Pcd, name: "PCD", extensions: &["pcd"], up: None, read: pcd::read },
    Row {
        format: Format::Las,
        name: "LAS",
        extensions: &["las", "laz"],
        up: Some(Axis::Z),
        read: las::read,
    },
    Row {
        format: Format::Urdf,
        name: "URDF",
        extensions: &["urdf", "xacro"],
        up: Some(Axis::Z),
        read: urdf::read,
    },
    Row {
        format: Format::Collada,
        name: "COLLADA",
        extensions: &["dae"],
        up: None,
        read: collada::read,
    },
    Row {
        format: Format::ThreeMf,
        name: "3MF",
        extensions: &["3mf"],
        up: Some(Axis::Z),
        read: three_mf::read,
    },
    Row {
        format: Format::Step,
        name: "STEP",
        extensions: &["step", "stp"],
        up: Some(Axis::Z),
        read: step::read,
    },
    #[cfg(test)]
    Row {
        format: Format::Assembly,
        name: "assembly",
        extensions: &["assembly"],
        up: Some(Axis::Z),
        read: crate::job::nested::tests::read_assembly,
    },
];

impl Format {
    /// Every format that can be read.
    pub fn all() -> impl Iterator<Item = Self> {
        TABLE.iter().map(|row| row.format)
    }

    /// The format that a file's extension names, in any letter case.
    pub fn of(path: impl AsRef<Path>) -> Option<Self> {
        let extension = path.as_ref().extension()?;
        let is_named = |known: &&str| extension.eq_ignore_ascii_case(known);
        Self::all().find(|format| format.extensions().iter().any(is_named))
    }

    /// What people call it, such as `glTF`.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// Its extensions, in lower case and with no dot.
    pub fn extensions(self) -> &'static [&'static str] {
        self.row().extensions
    }

    /// The axis that its files have up, if the format says. A load turns that to the scene's.
    pub fn up(self) -> Option<Axis> {
        self.row().up
    }

    /// All the formats' names, for a message: `glTF, OBJ or STL`.
    pub fn listed_names() -> String {
        alternatives(Self::all().map(|format| format.name().to_owned()))
    }

    /// All the formats' extensions, for a message: `.gltf, .glb, .obj or .stl`.
    pub fn listed_extensions() -> String {
        alternatives(Self::all().flat_map(Self::extensions).map(|ending| format!(".{ending}")))
    }

    /// Like [`of`](Self::of), with the reason if there is none.
    pub(crate) fn require(path: &Path) -> Result<Self, Cause> {
        let other = || format!("a model that is not {}", Self::listed_extensions());
        Self::of(path).ok_or_else(|| Cause::Unsupported(other()))
    }

    pub(crate) fn read(
        self,
        scene: &mut Scene,
        bytes: &[u8],
        job: &mut Job,
    ) -> Result<Model, Cause> {
        if bytes.is_empty() {
            return Err(malformed!("the file is empty"));
        }
        (self.row().read)(scene, bytes, job)
    }

    fn row(self) -> &'static Row {
        &TABLE[self as usize]
    }
}

fn alternatives(items: impl Iterator<Item = String>) -> String {
    let mut items = Vec::from_iter(items);
    let last = items.pop().unwrap_or_default();
    format!("{} or {last}", items.join(", "))
}

const _: () = {
    let mut at = 0;
    while at < TABLE.len() {
        assert!(TABLE[at].format as usize == at, "the rows are out of order");
        at += 1;
    }
};
