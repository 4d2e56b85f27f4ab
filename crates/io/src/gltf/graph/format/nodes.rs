//! Nodes, and what they hold.

use super::{Accessor, Appearance, Behaviour, Emitter, Floats, Numbers, Rgba, Rig, Text, Variants};

words! {
    JointKind for pleach_graph::JointKind { "hinge" = Hinge, "slider" = Slider }
    ScreenAnchor for pleach_graph::ScreenAnchor {
        "topLeft" = TopLeft, "top" = Top, "topRight" = TopRight,
        "left" = Left, "center" = Center, "right" = Right,
        "bottomLeft" = BottomLeft, "bottom" = Bottom, "bottomRight" = BottomRight
    }
    Billboard for pleach_graph::Billboard { "screen" = Screen, "upright" = Upright, "pixels" = Pixels }
    Topology for pleach_mesh::Topology { "triangles" = Triangles, "lines" = Lines, "points" = Points }
}

records! {
    #[derive(Default)]
    struct Node {
        name?: Option<String>,
        /// In decimal, as many programs keep only 53 bits of a number.
        tag?: Option<String>,
        children?: Vec<usize>,
        local?: Option<Local>,
        content?: Option<Content>,
        appearance?: Option<Box<Appearance>>,
        control?: Option<Control>,
        morph_weights?: Vec<f32>,
        skin?: Option<usize>,
        behaviour?: Option<Box<Behaviour>>,
        emitter?: Option<Box<Emitter>>,
        rig?: Option<Box<Rig>>,
        variants?: Option<Box<Variants>>,
        aspect?: Option<f64>,
        extras?: Option<Text>,
        metadata?: Option<Text>,
    }

    struct Trs {
        translation?: [f64; 3],
        rotation?: Option<[f32; 4]>,
        scale?: Option<[f32; 3]>,
    }

    struct Joint {
        kind: JointKind,
        rest: Trs,
        axis: [f64; 3],
        limits?: Option<[f64; 2]>,
        value: f64,
    }

    struct Part {
        mesh: usize,
        material?: Option<usize>,
    }

    /// Each list is of 32-bit floats, and may hold NaN.
    struct Instances {
        mesh: usize,
        positions?: Option<Floats>,
        directions?: Option<Floats>,
        scales_by_length?: bool,
        sizes?: Option<Floats>,
        colors?: Option<Floats>,
        scalars?: Vec<(String, Option<Floats>)>,
    }

    struct Light {
        kind: LightKind,
        color: Rgba,
        intensity: f32,
        inverse_square?: bool,
        range?: Option<f64>,
        shadows?: bool,
    }

    struct Mesh {
        name?: Option<String>,
        topology: Topology,
        two_sided?: bool,
        indices?: Option<Accessor>,
        positions?: Option<Accessor>,
        normals?: Option<Accessor>,
        uvs?: Option<Accessor>,
        second_uvs?: Option<Accessor>,
        colors?: Option<Accessor>,
        tangents?: Option<Accessor>,
        joints?: Option<Accessor>,
        weights?: Option<Accessor>,
        morph_targets?: Vec<MorphTarget>,
        attributes?: Vec<Attribute>,
        metadata?: Option<Text>,
    }

    struct Attribute {
        name: String,
        values: Accessor,
    }

    struct MorphTarget {
        positions?: Option<Accessor>,
        normals?: Option<Accessor>,
        tangents?: Option<Accessor>,
    }

    struct Skin {
        root: usize,
        /// For each joint that is still there, the edges that lead to it from the root.
        joints: Vec<Option<Vec<usize>>>,
        /// Twelve for each joint.
        inverse_binds?: Option<Numbers>,
    }
}

choices! {
    enum Local {
        Trs(Trs),
        Pivoted { trs: Trs, pivot: [f64; 3] },
        Translation([f64; 3]),
        Rotation { axis: [f64; 3], angle: f64 },
        Scale([f32; 3]),
        Joint(Box<Joint>),
        Matrix([f64; 12]),
    }

    enum Content {
        Parts(Vec<Part>),
        Instances(Box<Instances>),
        Light(Box<Light>),
        Perspective { fov: f64, near: f64, far: Option<f64> },
        OffAxis { fov: f64, shift: [f64; 2], pixel_aspect: f64, near: f64, far: Option<f64> },
        Orthographic { height: f64, near: f64, far: f64 },
        /// Eight for each.
        Particles(Option<Numbers>),
    }

    enum LightKind {
        Ambient,
        Directional,
        Point,
        Spot { inner: f64, outer: f64 },
    }

    enum Control {
        Switch(Option<usize>),
        Weights(Vec<f32>),
        Lod(Vec<f32>),
        Billboard(Billboard),
        OnScreen(ScreenAnchor),
    }
}
