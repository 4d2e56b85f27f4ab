//! The steps from a draw list to pixels in the host's framebuffer.

mod caps;
mod frame;
mod look;
mod pass;
mod physical;
mod pipeline;
mod present;
mod projection;
mod shadows;

pub(crate) use caps::{Caps, is_capped};
pub(crate) use frame::Frame;
pub(crate) use pass::{Caches, Pass};
pub(crate) use present::Presenter;
#[cfg(feature = "headless")]
pub(crate) use present::is_plain_copy;
pub(crate) use projection::Projection;
pub(crate) use shadows::draw_shadows;
