//! Scenes, nodes, what nodes hold, and animations.

use serde::{Deserialize, Serialize};

use super::{Accessor, Attributes, Mesh};
use crate::extras::Json;
use crate::gltf::index::{Index, Whole};

objects! {
    #[derive(Default)]
    struct Scene {
        name?: Option<String>,
        nodes?: Vec<Index<Node>>,
        extras?: Option<Json>,
    }

    #[derive(Default)]
    struct Node {
        name?: Option<Box<str>>,
        children?: Vec<Index<Node>>,
        matrix?: Option<Box<[f64; 16]>>,
        translation?: [f64; 3],
        rotation?: Option<[f32; 4]>,
        scale?: Option<[f32; 3]>,
        mesh?: Option<Index<Mesh>>,
        weights?: Option<Vec<f32>>,
        skin?: Option<Index<Skin>>,
        camera?: Option<Index<Camera>>,
        extensions?: NodeExtensions,
        extras?: Option<Json>,
    }

    #[derive(Default)]
    struct NodeExtensions {
        #[serde(rename = "KHR_lights_punctual")]
        punctual?: Option<NodeLight>,
        #[serde(rename = "EXT_mesh_gpu_instancing")]
        instancing?: Option<Box<Instancing>>,
        #[serde(rename = "KHR_node_visibility")]
        visibility?: Visibility,
    }

    #[derive(Default)]
    struct Visibility {
        visible?: Option<bool>,
    }

    struct NodeLight {
        light: Index<Light>,
    }

    struct Instancing {
        attributes: Attributes,
    }

    #[derive(Default)]
    struct Camera {
        name?: Option<String>,
        #[serde(rename = "type", skip_deserializing)]
        kind?: String,
        perspective?: Option<Perspective>,
        orthographic?: Option<Orthographic>,
        extras?: Option<Json>,
    }

    struct Perspective {
        aspect_ratio?: Option<f64>,
        yfov: f64,
        znear: f64,
        zfar?: Option<f64>,
    }

    struct Orthographic {
        xmag?: Option<f64>,
        ymag: f64,
        znear: f64,
        zfar: f64,
    }

    #[derive(Default)]
    struct Lights {
        lights?: Vec<Light>,
    }

    struct Light {
        name?: Option<String>,
        #[serde(rename = "type")]
        kind: LightKind,
        color?: Option<[f32; 3]>,
        intensity?: Option<f32>,
        range?: Option<f64>,
        spot?: Spot,
        extras?: Option<Json>,
    }

    #[derive(Default)]
    struct Spot {
        inner_cone_angle?: f64,
        outer_cone_angle?: Option<f64>,
    }

    struct Skin {
        name?: Option<String>,
        joints: Vec<Index<Node>>,
        inverse_bind_matrices?: Option<Index<Accessor>>,
        extras?: Option<Json>,
    }

    struct Animation {
        name?: Option<String>,
        channels?: Vec<Channel>,
        samplers?: Vec<Keys>,
        extras?: Option<Json>,
    }

    struct Channel {
        sampler: Whole,
        target: Target,
    }

    #[derive(Default)]
    struct Target {
        node?: Option<Index<Node>>,
        path: String,
        extensions?: TargetExtensions,
    }

    #[derive(Default)]
    struct TargetExtensions {
        #[serde(rename = "KHR_animation_pointer")]
        animation?: Option<Pointer>,
    }

    struct Pointer {
        pointer: String,
    }

    /// An animation's sampler.
    #[derive(Clone)]
    struct Keys {
        input: Index<Accessor>,
        output: Index<Accessor>,
        #[serde(default)]
        interpolation: Interpolation,
    }
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(in crate::gltf) enum LightKind {
    Directional,
    Point,
    Spot,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "UPPERCASE")]
pub(in crate::gltf) enum Interpolation {
    Step,
    #[default]
    Linear,
    CubicSpline,
}
