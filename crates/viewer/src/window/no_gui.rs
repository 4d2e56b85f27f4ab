//! What a window has without the `inspector` feature: the picture fills it, and hears everything.

use std::sync::Arc;
use std::time::Instant;

use pleach_gl::{Renderer, glow};
use pleach_graph::{Failure, Scene};
use pleach_math::UVec2;
use winit::event::WindowEvent;
use winit::window::Window;

use crate::stage::{Stage, Step, Update};
use crate::{Event, Frame};

#[derive(Default)]
pub(crate) struct Inspector {
    pub(crate) is_hidden: bool,
}

impl Inspector {
    pub(crate) fn waking(_: crate::Remote) -> Self {
        Self::default()
    }

    pub(super) fn route(&self, event: Event, _: &Frame) -> Option<Event> {
        Some(event)
    }

    pub(super) fn title(&self, given: &str, _: &Scene) -> String {
        given.into()
    }
}

#[derive(Default)]
pub(super) struct Gui {
    pub(super) origin: [i32; 2],
    pub(super) wake_at: Option<Instant>,
}

impl Gui {
    pub(super) fn new(_: &Window, _: Arc<glow::Context>) -> Result<Self, Failure> {
        Ok(Self::default())
    }

    pub(super) fn hear(&self, _: &Window, _: &WindowEvent) -> bool {
        false
    }

    pub(super) fn step(
        &self,
        _: &Window,
        _: &Inspector,
        stage: &mut Stage,
        real_seconds: f64,
        update: &mut Update<'_>,
    ) -> Result<Step, Failure> {
        stage.step(real_seconds, update)
    }

    pub(super) fn clear(&self, _: UVec2) {}

    pub(super) fn paint(&self, _: &Inspector, _: &Renderer, _: UVec2) -> Result<(), Failure> {
        Ok(())
    }
}
