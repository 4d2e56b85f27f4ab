//! Motion for the Pleach scene graph: keyframed clips, behaviours, switch rules and particles.
//!
//! All of it is kept in attachments on nodes, so it is duplicated, deleted and undone with them.
//! A [`Motion`] poses the scene for a time, and the same time gives the same picture at any frame
//! rate and after any seek.
//!
//! ```
//! use pleach_graph::{Node, Scene};
//! use pleach_math::{DVec3, Vec3, deg};
//! use pleach_mesh::Sphere;
//! use pleach_motion::{Motion, NodeMotion, Orbit, Spin};
//!
//! let globe = Node::mesh(Sphere::default()).behave(Spin::new(Vec3::Y, deg(90.0)));
//! let mut scene = Scene::new();
//! let planet = scene.add(scene.root(), Node::new().behave(Orbit::new(5.0, 8.0)).child(globe))?;
//!
//! let mut motion = Motion::new();
//! motion.advance_to(&mut scene, 4.0)?;
//! assert!(scene.world(planet)?.translation.abs_diff_eq(DVec3::new(-5.0, 0.0, 0.0), 1e-9));
//! # Ok::<(), pleach_motion::Error>(())
//! ```

mod attached;
mod behaviour;
mod clip;
mod clock;
mod error;
mod extend;
mod motion;
mod particles;
mod rig;
mod robot;
mod switch;

pub use behaviour::{
    Behaviour, Closure, Follow, LookAt, Mimic, Orbit, Spin, Target, Tick, Trail, Wobble,
};
pub use clip::{Channel, Clip, Easing, Interpolation, Property, Route};
pub use clock::STEP_SECONDS;
pub use error::{BadNumber, Error, KeyFault, Result};
pub use extend::{NodeMotion, SceneMotion};
pub use motion::Motion;
pub use particles::Emitter;
pub use rig::{ClipKey, Playback, Player, PlayerMut, Repeat, Rest, Rig, RigClip, SceneClips};
pub use robot::{Robot, RobotJoint};
pub use switch::SwitchRule;
