//! The file that is being made: its lists, and packing them into a container.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use base64::display::Base64Display;
use base64::prelude::BASE64_STANDARD;
use foldhash::fast::RandomState;
use indexmap::IndexSet;
use pleach_graph::Image;
use rayon::prelude::*;
use serde::ser::Error;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::Binary;
use super::nodes::Node;
use crate::gltf::container;
use crate::gltf::graph::{self, Extension, Graph};
use crate::{Cause, Container, images};

#[derive(Default)]
pub(in crate::gltf) struct Document {
    pub binary: Binary,
    pub(super) roots: Vec<usize>,
    pub(super) nodes: Vec<Node>,
    pub(super) meshes: List,
    pub(super) materials: List,
    pub(super) textures: List,
    pub(super) samplers: List,
    pub(super) cameras: List,
    pub(super) lights: List,
    pub(super) skins: List,
    pub(super) animations: List,
    pub(super) extensions_used: BTreeSet<&'static str>,
    images: IndexSet<Image, RandomState>,
    image_files: Vec<Value>,
}

/// JSON objects, of which equal ones are stored once. They are kept as text, which is far smaller.
#[derive(Default)]
pub(super) struct List(IndexSet<Box<str>, RandomState>);

impl List {
    /// Returns the object's index. Members that are null or empty lists are left out, as glTF asks.
    pub(super) fn add(&mut self, mut object: Value) -> usize {
        prune(&mut object);
        self.0.insert_full(object.to_string().into()).0
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// A name as glTF's own lists have it. They repeat it for each path or surface, so a very long one is
/// cut; the extension has it whole.
pub(super) fn short(name: &str) -> &str {
    &name[..name.floor_char_boundary(1024)]
}

/// The nearest number that a file can hold.
pub(super) fn representable(number: f32) -> f32 {
    if number.is_nan() { 0.0 } else { number.clamp(f32::MIN, f32::MAX) }
}

fn prune(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(prune),
        Value::Object(members) => members.retain(|name, member| {
            prune(member);
            let is_bare =
                name == "extensions" && member.as_object().is_some_and(|it| it.is_empty());
            !(is_bare || member.is_null() || member.as_array().is_some_and(Vec::is_empty))
        }),
        _ => {}
    }
}

impl Serialize for List {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let objects = self.0.iter().map(|text| serde_json::from_str::<&RawValue>(text));
        objects.collect::<Result<Vec<_>, _>>().map_err(Error::custom)?.serialize(serializer)
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Json<'a> {
    asset: Value,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    extensions_used: &'a BTreeSet<&'static str>,
    scene: usize,
    scenes: List,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    nodes: &'a [Node],
    #[serde(flatten)]
    lists: BTreeMap<&'static str, &'a List>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    images: &'a [Value],
    extensions: Extensions<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    buffers: Option<[Buffer<'a>; 1]>,
}

#[derive(Serialize)]
struct Extensions<'a> {
    #[serde(rename = "KHR_lights_punctual", skip_serializing_if = "Option::is_none")]
    punctual: Option<Lights<'a>>,
    #[serde(rename = "PLEACH_graph", skip_serializing_if = "Option::is_none")]
    graph: Option<Extension<&'a Graph>>,
}

#[derive(Serialize)]
struct Lights<'a> {
    lights: &'a List,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Buffer<'a> {
    byte_length: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    uri: Option<DataUri<'a>>,
}

struct DataUri<'a>(&'a [u8]);

impl Serialize for DataUri<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let data = Base64Display::new(self.0, &BASE64_STANDARD);
        serializer.collect_str(&format_args!("data:application/octet-stream;base64,{data}"))
    }
}

impl Document {
    /// The index that an image will have.
    pub(in crate::gltf) fn image(&mut self, image: &Image) -> usize {
        self.images.insert_full(image.clone()).0
    }

    /// Puts all the images in the buffer, encoding them in parallel.
    pub(super) fn encode_images(&mut self) -> Result<(), Cause> {
        let pixels: Vec<_> = self.images.iter().map(|image| image.pixels().0).collect();
        let files: Vec<_> =
            pixels.par_iter().with_max_len(1).map(|it| images::encode(it)).collect();
        for file in files {
            let (file, kind) = file?;
            let view = self.binary.view(&file);
            self.image_files.push(json!({ "bufferView": view, "mimeType": kind }));
        }
        Ok(())
    }

    pub(super) fn write(
        &self,
        graph: &Graph,
        container: Container,
        file: &mut dyn Write,
    ) -> Result<(), Cause> {
        let (mut json, bytes) = (self.json(), self.binary.bytes());
        let digest = graph::digest(&to_bytes(&json)?, bytes).map_err(io::Error::from)?;
        json.extensions.graph = Some(Extension::new(digest, graph));
        let uri = (container == Container::Gltf).then_some(DataUri(bytes));
        json.buffers = (!bytes.is_empty()).then_some([Buffer { byte_length: bytes.len(), uri }]);
        match container {
            Container::Glb => container::join(&to_bytes(&json)?, bytes, file),
            Container::Gltf => Ok(serde_json::to_writer(file, &json).map_err(io::Error::from)?),
        }
    }

    fn json(&self) -> Json<'_> {
        let lists = [
            ("cameras", &self.cameras),
            ("skins", &self.skins),
            ("animations", &self.animations),
            ("meshes", &self.meshes),
            ("materials", &self.materials),
            ("textures", &self.textures),
            ("samplers", &self.samplers),
            ("accessors", &self.binary.accessors),
            ("bufferViews", &self.binary.views),
        ];
        let mut scenes = List::default();
        let generator = concat!("Pleach ", env!("CARGO_PKG_VERSION"));
        Json {
            asset: json!({ "version": "2.0", "generator": generator }),
            extensions_used: &self.extensions_used,
            scene: scenes.add(json!({ "nodes": self.roots })),
            scenes,
            nodes: &self.nodes,
            lists: lists.into_iter().filter(|(_, list)| !list.is_empty()).collect(),
            images: &self.image_files,
            extensions: Extensions {
                punctual: (!self.lights.is_empty()).then_some(Lights { lights: &self.lights }),
                graph: None,
            },
            buffers: None,
        }
    }
}

fn to_bytes(json: &Json) -> io::Result<Vec<u8>> {
    Ok(serde_json::to_vec(json)?)
}
