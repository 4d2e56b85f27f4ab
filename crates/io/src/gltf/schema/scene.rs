//! Scenes, nodes, what nodes hold, and animations.

use serde::Deserialize;

use super::{Accessor, Attributes, Mesh};
use crate::gltf::index::{Index, Whole};

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Scene {
    pub name: Option<String>,
    pub nodes: Vec<Index<Node>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Node {
    pub name: Option<Box<str>>,
    pub children: Vec<Index<Node>>,
    pub matrix: Option<Box<[f64; 16]>>,
    pub translation: [f64; 3],
    pub rotation: Option<[f32; 4]>,
    pub scale: Option<[f32; 3]>,
    pub mesh: Option<Index<Mesh>>,
    pub weights: Option<Vec<f32>>,
    pub skin: Option<Index<Skin>>,
    pub camera: Option<Index<Camera>>,
    pub extensions: NodeExtensions,
}

#[derive(Default, Deserialize)]
pub(crate) struct NodeExtensions {
    #[serde(rename = "KHR_lights_punctual")]
    pub punctual: Option<NodeLight>,
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    pub instancing: Option<Box<Instancing>>,
}

#[derive(Deserialize)]
pub(crate) struct NodeLight {
    pub light: Index<Light>,
}

#[derive(Deserialize)]
pub(crate) struct Instancing {
    pub attributes: Attributes,
}

#[derive(Default, Deserialize)]
pub(crate) struct Camera {
    pub name: Option<String>,
    pub perspective: Option<Perspective>,
    pub orthographic: Option<Orthographic>,
}

#[derive(Deserialize)]
pub(crate) struct Perspective {
    pub yfov: f64,
    pub znear: f64,
    pub zfar: Option<f64>,
}

#[derive(Deserialize)]
pub(crate) struct Orthographic {
    pub ymag: f64,
    pub znear: f64,
    pub zfar: f64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Lights {
    pub lights: Vec<Light>,
}

#[derive(Deserialize)]
pub(crate) struct Light {
    pub name: Option<String>,
    #[serde(rename = "type")]
    pub kind: LightKind,
    pub color: Option<[f32; 3]>,
    pub intensity: Option<f32>,
    pub range: Option<f64>,
    #[serde(default)]
    pub spot: Spot,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum LightKind {
    Directional,
    Point,
    Spot,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Spot {
    pub inner_cone_angle: f64,
    pub outer_cone_angle: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Skin {
    pub joints: Vec<Index<Node>>,
    pub inverse_bind_matrices: Option<Index<Accessor>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Animation {
    pub name: Option<String>,
    pub channels: Vec<Channel>,
    pub samplers: Vec<Keys>,
}

#[derive(Deserialize)]
pub(crate) struct Channel {
    pub sampler: Whole,
    pub target: Target,
}

#[derive(Deserialize)]
pub(crate) struct Target {
    pub node: Option<Index<Node>>,
    pub path: String,
}

/// An animation's sampler.
#[derive(Deserialize)]
pub(crate) struct Keys {
    pub input: Index<Accessor>,
    pub output: Index<Accessor>,
    #[serde(default)]
    pub interpolation: Interpolation,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub(crate) enum Interpolation {
    Step,
    #[default]
    Linear,
    CubicSpline,
}
