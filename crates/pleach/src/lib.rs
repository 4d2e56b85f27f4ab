//! A retained-mode 3D scene graph in which branches may be shared.
//!
//! Describe a scene once as a graph, change a few numbers each frame, and Pleach draws it: in its
//! own window, in your OpenGL context, or to a PNG with no display. Here is one ring, spinning in
//! two places and two colours, in one draw call:
//!
//! ```no_run
//! use pleach::prelude::*;
//!
//! # #[cfg(feature = "viewer")]
//! fn main() -> pleach::Result<()> {
//!     let mut scene = Scene::new();
//!     let ring = scene.insert(Node::mesh(Torus::default()).name("ring"))?;
//!     let pair = Node::new()
//!         .color(Color::RED)
//!         .child(Node::new().translate([-1.0, 0.0, 0.0]).child(&ring))
//!         .child(Node::new().translate([1.0, 0.0, 0.0]).color(Color::BLUE).child(&ring));
//!     scene.add(scene.root(), pair)?;
//!
//!     Viewer::new(scene).run(move |scene, frame| {
//!         scene.edit(&ring)?.set_rotation(deg(90.0 * frame.seconds()), Vec3::Y)?;
//!         Ok(())
//!     })
//! }
//! # #[cfg(not(feature = "viewer"))]
//! # fn main() {}
//! ```
//!
//! Each module is a layer, and [`prelude`] has what most programs use. [`math`], [`mesh`] and
//! [`graph`] are always there. Every other layer has a feature of its own name, on by default.
//! The `controls` feature gives the viewer's camera controls alone, with no window, and `renderer`
//! gives `gl` without `Headless`.

pub mod prelude;
#[cfg(feature = "controls")]
pub mod viewer;

#[cfg(feature = "renderer")]
#[doc(inline)]
pub use pleach_gl::{self as gl, glow};
#[doc(inline)]
pub use pleach_graph::{self as graph, Failure as Error};
#[cfg(feature = "inspector")]
#[doc(inline)]
pub use pleach_inspector as inspector;
#[cfg(feature = "io")]
#[doc(inline)]
pub use pleach_io as io;
#[doc(inline)]
pub use pleach_math::{self as math, glam};
#[doc(inline)]
pub use pleach_mesh as mesh;
#[cfg(feature = "motion")]
#[doc(inline)]
pub use pleach_motion as motion;
#[cfg(feature = "query")]
#[doc(inline)]
pub use pleach_query as query;
#[cfg(feature = "text")]
#[doc(inline)]
pub use pleach_text as text;

/// A result that `?` can fill with the error of any layer, or with one of your own.
pub type Result<T, E = Error> = std::result::Result<T, E>;

#[cfg(doctest)]
#[doc = include_str!("../docs/graph.md")]
struct GraphManual;

#[cfg(doctest)]
#[doc = include_str!("../docs/appearance.md")]
struct AppearanceManual;

#[cfg(doctest)]
#[doc = include_str!("../docs/detail.md")]
struct DetailManual;

#[cfg(all(doctest, feature = "text"))]
#[doc = include_str!("../docs/overlays.md")]
struct OverlaysManual;

#[cfg(all(doctest, feature = "motion"))]
#[doc = include_str!("../docs/animation.md")]
struct AnimationManual;

#[cfg(all(doctest, feature = "io"))]
#[doc = include_str!("../docs/format.md")]
struct FormatManual;

#[cfg(all(doctest, feature = "inspector"))]
#[doc = include_str!("../docs/inspector.md")]
struct InspectorManual;

#[cfg(doctest)]
#[doc = include_str!("../docs/primitives.md")]
struct PrimitivesManual;

#[cfg(doctest)]
#[doc = include_str!("../docs/shaders.md")]
struct ShadersManual;

#[cfg(all(doctest, feature = "query"))]
#[doc = include_str!("../docs/queries.md")]
struct QueriesManual;

#[cfg(all(doctest, feature = "viewer", feature = "io"))]
#[doc = include_str!("../docs/materials.md")]
struct MaterialsManual;

#[cfg(all(doctest, feature = "io"))]
#[doc = include_str!("../docs/files.md")]
struct FilesManual;

#[cfg(all(doctest, feature = "io"))]
#[doc = include_str!("../docs/cad.md")]
struct CadManual;

#[cfg(all(doctest, feature = "io", feature = "query"))]
#[doc = include_str!("../docs/robots.md")]
struct RobotsManual;

#[cfg(all(doctest, feature = "inspector"))]
#[doc = include_str!("../docs/teaching.md")]
struct TeachingManual;

#[cfg(all(doctest, feature = "viewer", feature = "io"))]
#[doc = include_str!("../docs/science.md")]
struct ScienceManual;

#[cfg(all(doctest, feature = "viewer", feature = "io"))]
#[doc = include_str!("../docs/films.md")]
struct FilmsManual;

#[cfg(all(doctest, feature = "viewer"))]
#[doc = include_str!("../docs/embedding.md")]
struct EmbeddingManual;

#[cfg(all(doctest, feature = "viewer"))]
#[doc = include_str!("../docs/tutorial.md")]
struct Tutorial;
