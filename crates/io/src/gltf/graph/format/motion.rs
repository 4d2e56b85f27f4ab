//! Clips, rigs, behaviours and emitters.

use super::{Numbers, Rgba, Text};

words! {
    Property for pleach_motion::Property {
        "translation" = Translation, "rotation" = Rotation, "scale" = Scale, "angle" = Angle,
        "offset" = Offset, "color" = Color, "opacity" = Opacity, "switch" = Switch,
        "morphWeights" = MorphWeights
    }
    Interpolation for pleach_motion::Interpolation {
        "step" = Step, "linear" = Linear, "cubic" = Cubic, "smooth" = Smooth
    }
    Easing for pleach_motion::Easing { "none" = None, "in" = In, "out" = Out, "inOut" = InOut }
    Repeat for pleach_motion::Repeat { "once" = Once, "loop" = Loop, "pingPong" = PingPong }
}

records! {
    struct Clip {
        name: String,
        channels: Vec<Channel>,
        metadata?: Option<Text>,
    }

    struct Channel {
        route: Route,
        property: Property,
        interpolation: Interpolation,
        easing: Easing,
        times: Numbers,
        values: Numbers,
    }

    struct Rig {
        clips: Vec<RigClip>,
        rest: Vec<Rest>,
    }

    struct RigClip {
        clip: usize,
        /// For each channel, its node unless that is gone.
        targets: Vec<Option<usize>>,
        playing?: Option<Playing>,
    }

    struct Rest {
        node: Option<usize>,
        property: Property,
        value: Vec<f64>,
        inherits?: bool,
    }

    struct Playing {
        repeat: Repeat,
        speed: f64,
        start: f64,
        weights: [f64; 2],
        fade_start?: f64,
        fade_seconds?: f64,
    }

    struct Emitter {
        rate: f64,
        lifetime: f64,
        velocity: [f32; 3],
        spread: f64,
        variation: f32,
        radius: f32,
        gravity: [f32; 3],
        colors: Vec<Rgba>,
        sizes: Vec<f32>,
        start: f64,
        stop?: Option<f64>,
        trails?: bool,
        /// In decimal.
        seed: String,
    }
}

choices! {
    enum Route {
        Names(Vec<String>),
        Position(usize),
    }

    enum Behaviour {
        Spin { axis: [f64; 3], rate: f64, phase: f64 },
        Orbit {
            radius: f64,
            period: f64,
            axis: [f64; 3],
            periapsis: [f64; 3],
            eccentricity: f64,
            phase: f64,
        },
        Wobble { axis: [f64; 3], amplitude: f64, period: f64, phase: f64, precesses: bool },
        LookAt { target: Target, forward: [f64; 3], up: [f64; 3], upright: bool },
        Follow { target: Target, offset: [f64; 3], lag: f64, top_speed: Option<f64> },
        Mimic { leader: Option<usize>, multiplier: f64, offset: f64 },
        Trail { target: Target, seconds: f64 },
    }

    #[derive(Clone, Copy)]
    enum Target {
        Gone,
        Node(usize),
        Path { path: usize, node: usize },
        Point([f64; 3]),
    }
}
