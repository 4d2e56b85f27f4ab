//! The Pleach scene graph: nodes that may be shared, state that is inherited, and draw lists that
//! instance by themselves. It knows nothing of GL, windows or files.
//!
//! A [`Scene`] is a graph of nodes, described with the [`Node`] builder. A node may have many
//! parents, so it has no world transform; a path from the root has. [`Scene::update`] returns a
//! [`View`], in which every path's transform and appearance is current, and the view makes a
//! [`DrawList`] for a camera.
//!
//! ```
//! use pleach_graph::{Node, Scene, ViewState};
//! use pleach_math::{Camera, Color, Vec3, deg};
//! use pleach_mesh::Torus;
//!
//! let mut scene = Scene::new();
//! let ring = scene.insert(Node::mesh(Torus::default()))?;
//! let pair = Node::new()
//!     .color(Color::RED)
//!     .child(Node::new().translate([-1.0, 0.0, 0.0]).child(&ring))
//!     .child(Node::new().translate([1.0, 0.0, 0.0]).color(Color::BLUE).child(&ring));
//! scene.add(scene.root(), pair)?;
//! scene.edit(&ring)?.set_rotation(deg(30.0), Vec3::Y)?;
//!
//! let camera = Camera::looking_at([0.0, 0.0, 6.0], Vec3::ZERO, Vec3::Y);
//! let mut state = ViewState::new(camera, [640, 480]);
//! let list = scene.update().draw_list(&mut state)?;
//! assert_eq!((list.batches.len(), list.instances.len()), (1, 2));
//! # Ok::<(), pleach_graph::Error>(())
//! ```

// In layers: each module imports only those above it, which a test checks.
mod store;

mod field;
mod id;

mod error;
mod failure;
mod hook;
mod skin;
mod topology;

mod control;
mod local;

mod appearance;

mod content;

mod graph;

mod table;

mod scene;

mod view;

mod draw;
mod export;

pub use appearance::{Appearance, Layers, Surface};
pub use content::{Content, Instances, Part, Particle, Parts};
pub use control::{Billboard, Control, Lod, ScreenAnchor, Switch};
pub use draw::{FrameStats, Guide, Highlight, LightWarning, ViewState};
pub use error::{Error, Invalid, NodeLabel, Result};
pub use export::{Graphviz, Outline};
pub use failure::Failure;
pub use field::Field;
pub use hook::Hook;
pub use id::{EdgeId, NodeId, NodeMap};
pub use local::{IntoScale, Joint, JointKind, Local};
#[doc(inline)]
pub use pleach_draw::{
    AlphaMode, Batch, CapStyle, ColorMap, ColorSpace, Dashes, Detail, DrawList, DrawState,
    EdgeStyle, Environment, Exposure, Fill, Filter, GltfProperty, Image, ImageError, Instance,
    InstancePose, Light, LightKind, LightLimits, Lighting, MAX_LIGHTS, MAX_OUTLINE_WIDTH,
    MAX_SECTIONS, MAX_SHADOW_LIGHTS, MAX_SHADOW_PASSES, MapKind, Material, MaterialFactor,
    MaterialMap, Morph, OneLine, Overlay, OverlayKind, Palette, Panorama, PanoramaLevel, PathId,
    Physical, Pixels, PlacedLight, Quoted, Sampler, Shader, Shading, ShadowPass, Style, Texture,
    UvSet, WeakImage, WeakPanorama, Wrap, next_revision,
};
pub use scene::{
    Attachment, Axes, Child, Counts, Duplicate, Edge, HistoryMark, Keep, Names, Node, NodeMut,
    NodeRef, PathMut, PathRef, Scene, Separator, ToEdge, ToPath, Unshared, UpdateStats,
};
pub use skin::Skin;
pub use view::{Flow, Occurrence, PathBlock, Revision, Source, Sources, View, Visitor};
