//! Motion for the Pleach scene graph: keyframed clips.

mod clip;
mod clock;
mod error;
mod motion;
mod rig;
mod roster;

pub use clip::{Channel, Clip, Easing, Interpolation, Property, Route};
pub use clock::SceneTime;
pub use error::{BadNumber, Error, KeyFault, Result};
pub use motion::Motion;
pub use rig::{ClipKey, Player, PlayerMut, Repeat, Rig, SceneClips};
