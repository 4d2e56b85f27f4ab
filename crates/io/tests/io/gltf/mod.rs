//! glTF, from documents that are put together here.

mod containers;
mod extensions;
mod faults;
mod geometry;
mod keeping;
mod limits;
mod losses;
mod materials;
mod motion;
mod repairs;
mod scenes;
mod variants;

use base64::prelude::{BASE64_STANDARD, Engine};
use bytemuck::Pod;
use pleach_graph::{NodeRef, Part};
use pleach_io::Measures;
use serde_json::{Value, json};

use crate::Loaded;

const I8: u32 = 5120;
const U8: u32 = 5121;
const I16: u32 = 5122;
const U16: u32 = 5123;
const F32: u32 = 5126;

const PRIMITIVE: &str = "/meshes/0/primitives/0";

/// A document and its one buffer.
#[derive(Clone)]
pub(crate) struct Gltf {
    pub json: Value,
    buffer: Vec<u8>,
}

impl Gltf {
    /// One scene, with one node that draws a triangle at the origin, +X and +Y.
    fn triangle() -> Self {
        let json = json!({
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        });
        let mut file = Self { json, buffer: Vec::new() };
        file.floats("VEC3", &[[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]);
        file
    }

    /// The value at a JSON pointer, which is made if it is not there.
    fn at(&mut self, pointer: &str) -> &mut Value {
        pointer.split('/').skip(1).fold(&mut self.json, |value, key| match key.parse::<usize>() {
            Ok(index) => &mut value[index],
            Err(_) => &mut value[key],
        })
    }

    fn set(&mut self, pointer: &str, value: impl Into<Value>) -> &mut Self {
        *self.at(pointer) = value.into();
        self
    }

    fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.at(list);
        if list.is_null() {
            *list = json!([]);
        }
        list.as_array_mut().map(|list| (list.len(), list.push(item))).unwrap().0
    }

    fn view(&mut self, values: &[impl Pod]) -> usize {
        let (offset, length) = (self.buffer.len(), size_of_val(values));
        self.buffer.extend(bytemuck::cast_slice::<_, u8>(values));
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.set("/buffers", json!([{"byteLength": self.buffer.len()}]));
        self.push("/bufferViews", json!({"buffer": 0, "byteOffset": offset, "byteLength": length}))
    }

    fn accessor(&mut self, component: u32, shape: &str, elements: &[impl Pod]) -> usize {
        let (view, count) = (self.view(elements), elements.len());
        let accessor =
            json!({"bufferView": view, "componentType": component, "type": shape, "count": count});
        self.push("/accessors", accessor)
    }

    fn normalized(&mut self, component: u32, shape: &str, elements: &[impl Pod]) -> usize {
        let accessor = self.accessor(component, shape, elements);
        self.set(&format!("/accessors/{accessor}/normalized"), true);
        accessor
    }

    fn floats<const N: usize>(&mut self, shape: &str, elements: &[[f32; N]]) -> usize
    where
        [f32; N]: Pod,
    {
        self.accessor(F32, shape, elements)
    }

    /// Sets a property of the first primitive.
    fn primitive(&mut self, pointer: &str, value: impl Into<Value>) -> &mut Self {
        self.set(&format!("{PRIMITIVE}/{pointer}"), value)
    }

    pub(crate) fn glb(&self) -> Vec<u8> {
        let mut json = self.json.to_string().into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');
        let [all, first, second] =
            [28 + json.len() + self.buffer.len(), json.len(), self.buffer.len()]
                .map(|length| (length as u32).to_le_bytes());
        [&b"glTF\x02\0\0\0"[..], &all, &first, b"JSON", &json, &second, b"BIN\0", &self.buffer]
            .concat()
    }

    fn load(&self) -> Loaded {
        Loaded::bytes("a.glb", self.glb())
    }

    fn part(&self) -> Part {
        self.load().parts().remove(0)
    }
}

fn data_uri(bytes: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(bytes))
}

/// Files that use every feature between them.
pub(crate) fn samples() -> Vec<Gltf> {
    vec![
        geometry::sparse(),
        geometry::meshopt(),
        geometry::draco(),
        materials::textured(),
        motion::skinned(),
        motion::morphed(),
        scenes::furnished(),
        keeping::annotated(),
        variants::varied(),
    ]
}

impl Loaded {
    fn node(&self, index: usize) -> NodeRef<'_> {
        self.scene.node(self.model.nodes[index].unwrap()).unwrap()
    }

    fn measures(&mut self) -> Measures {
        Measures::of(self.scene.update().occurrence(&self.model.hook).unwrap())
    }
}
