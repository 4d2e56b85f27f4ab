//! What a window can show besides its picture.

use std::sync::Arc;

use pleach_gl::{Renderer, Target, glow};
use pleach_graph::{Failure, Scene};
use web_time::Instant;
use winit::event::WindowEvent;
use winit::window::Window;

use crate::{Action, Event, Frame, Step, Update, Viewport};

/// An interface that shares a [viewer's](crate::ViewerWith) window with the picture.
///
/// The window's GL context is current when it is opened, drawn and dropped. The provided methods
/// are those of a window that has only its picture.
pub trait Overlay: Sized {
    /// What the viewer holds for it until there is a window.
    type Setup: Default;

    /// The actions that it carries out, of those that a viewer alone cannot.
    const ACTIONS: &[Action] = &[];

    /// Starts in a new window.
    fn open(setup: Self::Setup, window: &Window, gl: Arc<glow::Context>) -> Result<Self, Failure>;

    /// Gives back what it will be opened with again, as its context has been lost.
    fn close(self) -> Self::Setup {
        Self::Setup::default()
    }

    /// Puts in place a scene that it is still reading, for a run that has no window to wait in.
    fn wait_for_scene(_setup: &mut Self::Setup, _scene: &mut Scene) -> Result<(), Failure> {
        Ok(())
    }

    /// Sees each of the window's events, and says whether it needs a step.
    fn on_window_event(&mut self, _window: &Window, _event: &WindowEvent) -> bool {
        false
    }

    /// What the viewport gets of an event. Positions must be measured from the picture's corner.
    fn route(&mut self, event: Event, _frame: &Frame) -> Option<Event> {
        Some(event)
    }

    /// Sizes and steps the viewport, with its own work before and after.
    fn step(
        &mut self,
        _window: &Window,
        viewport: &mut Viewport,
        real_seconds: f64,
        update: &mut Update<'_>,
    ) -> Result<Step, Failure> {
        viewport.step(real_seconds, update)
    }

    /// When it wants another step, even if nothing happens.
    fn wake_at(&self) -> Option<Instant> {
        None
    }

    /// Fills the window: with the viewport, and with itself. The renderer leaves GL's state as a
    /// new context has it.
    fn draw(
        &mut self,
        _window: &Window,
        viewport: &mut Viewport,
        renderer: &mut Renderer,
    ) -> Result<(), Failure> {
        viewport.draw(renderer, Target::default())
    }

    /// The window's title, from the one that the viewer was given.
    fn title(&self, given: &str, _scene: &Scene) -> String {
        given.into()
    }
}

/// No overlay.
impl Overlay for () {
    type Setup = ();

    fn open((): (), _: &Window, _: Arc<glow::Context>) -> Result<Self, Failure> {
        Ok(())
    }
}
