//! What most programs use: `use pleach::prelude::*`.

#[cfg(all(feature = "gl", not(target_family = "wasm")))]
pub use pleach_gl::Headless;
#[cfg(feature = "renderer")]
pub use pleach_gl::{Picture, Survey};
pub use pleach_graph::{
    AlphaMode, Attachment, Axes, Billboard, CapStyle, ColorMap, Dashes, EdgeId, EdgeStyle,
    Exposure, Fill, Filter, Flow, Highlight, Hook, Image, Instances, Keep, Layers, Light, Lighting,
    Material, Node, NodeId, Occurrence, Palette, Panorama, Part, Particle, PathId, Physical,
    Pixels, Scene, ScreenAnchor, Separator, Shader, Skin, Switch, Texture, View, ViewState,
    Visitor, Wrap,
};
#[cfg(feature = "io")]
pub use pleach_io::{Extras, FromImageFile, Load, Loader, Model, Save, Trajectory, Variants};
pub use pleach_math::{
    Aabb, Angle, Axis, Camera, Color, DVec2, DVec3, HalfSpace, Lens, Quat, Ray, Transform, Vec2,
    Vec3, Vec4, deg, rad,
};
pub use pleach_mesh::{
    Arrow, Capsule, Cone, Cube, Cylinder, Disc, HeightField, IntoMesh, Mesh, MeshBuilder, Pipe,
    Plane, Polygon, Sphere, Torus, Tube,
};
#[cfg(feature = "motion")]
pub use pleach_motion::{
    Behaviour, Channel, Clip, Easing, Emitter, Follow, LookAt, Mimic, Motion, NodeMotion, Orbit,
    Repeat, Robot, Route, SceneClips, SceneMotion, Spin, SwitchRule, Tick, Trail, Wobble,
};
#[cfg(feature = "query")]
pub use pleach_query::{Hit, Pick, Queries};
#[cfg(feature = "text")]
pub use pleach_text::{AxesBox, Backing, Label, Legend};
#[cfg(feature = "controls")]
pub use pleach_viewer::{Button, CameraControls, Key};
#[cfg(all(feature = "viewer", not(target_family = "wasm")))]
pub use pleach_viewer::{Capture, Film};
#[cfg(feature = "viewer")]
pub use pleach_viewer::{Frame, Inset};

#[cfg(feature = "viewer")]
pub use crate::viewer::Viewer;
