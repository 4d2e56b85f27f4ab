//! Draws Pleach's draw lists with OpenGL 3.3 or OpenGL ES 3.0.
//!
//! A [`Renderer`] works inside a context that you own, and leaves it as it found it. `Headless`
//! brings a context of its own, which needs no display. Neither sees a node.
//!
//! ```
//! use pleach_gl::Headless;
//! use pleach_graph::{Material, Node, Scene, ViewState};
//! use pleach_math::{Camera, Color, DVec3};
//! use pleach_mesh::Cube;
//!
//! let mut scene = Scene::new();
//! scene.add(scene.root(), Node::mesh(Cube::default()).material(Material::unlit(Color::RED)))?;
//! let camera = Camera::looking_at([3.0, 4.0, 5.0], DVec3::ZERO, DVec3::Y);
//! let mut view = ViewState::new(camera, [64, 64]);
//!
//! let picture = Headless::new()?.render(scene.update().draw_list(&mut view)?)?;
//! assert_eq!(picture.pixel(32, 32), [255, 0, 0, 255]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The same code shares a context between threads elsewhere.
#![cfg_attr(target_family = "wasm", expect(clippy::arc_with_non_send_sync))]

#[cfg(all(feature = "headless", not(target_family = "wasm")))]
mod context;
mod device;
mod draw;
mod error;
#[cfg(all(feature = "headless", not(target_family = "wasm")))]
mod headless;
mod host;
mod passes;
mod picture;
mod renderer;
mod resources;
mod shaders;
mod stats;
mod survey;

#[cfg(all(feature = "headless", not(target_family = "wasm")))]
pub use context::Api;
pub use device::DeviceInfo;
pub use error::{GlError, ShaderError, ShaderStage};
pub use glow;
#[cfg(all(feature = "headless", not(target_family = "wasm")))]
pub use headless::Headless;
pub use host::HostDepth;
pub use picture::{MAX_PICTURE_PIXELS, Picture};
pub use renderer::{Renderer, Target};
pub use stats::{ObjectCounts, RenderStats, SliceStats};
pub use survey::Survey;
