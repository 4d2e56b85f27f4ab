//! A window on a desktop, with its GL context.

mod context;
mod event_loop;

use std::num::NonZeroU32;
use std::sync::Arc;

use glutin::context::PossiblyCurrentContext;
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{self, SwapInterval, WindowSurface};
use glutin_winit::GlWindow;
use pleach_gl::{Renderer, glow};
use pleach_graph::Failure;
use pleach_math::UVec2;
use winit::dpi::LogicalSize;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::Window;

pub(super) use self::event_loop::{explain, open as open_event_loop};
use crate::ViewerError;

/// Its fields are dropped in this order: each needs those after it.
pub(super) struct Surface {
    surface: surface::Surface<WindowSurface>,
    context: PossiblyCurrentContext,
    pub(super) window: Window,
}

impl Surface {
    pub(super) fn open(
        event_loop: &ActiveEventLoop,
        title: &str,
        size: UVec2,
    ) -> Result<(Self, Arc<glow::Context>, Renderer), Failure> {
        let attributes = Window::default_attributes()
            .with_title(title)
            .with_inner_size(LogicalSize::new(size.x, size.y));
        let (window, surface, context) = context::open(event_loop, &attributes)?;
        // Without it, steps still keep to the screen's `interval`.
        _ = surface.set_swap_interval(&context, SwapInterval::Wait(NonZeroU32::MIN));

        let display = context.display();
        let address_of = |name: &_| display.get_proc_address(name);
        // SAFETY: the context is current, and these are its functions.
        let gl = Arc::new(unsafe { glow::Context::from_loader_function_cstr(address_of) });
        // SAFETY: the context is current, and is made so again before the renderer draws or drops.
        let renderer = unsafe { Renderer::new(gl.clone())?.with_clip_control(address_of) };
        Ok((Self { surface, context, window }, gl, renderer))
    }

    pub(super) fn fit_window(&self) {
        self.window.resize_surface(&self.surface, &self.context);
    }

    pub(super) fn set_title(&self, title: &str) {
        self.window.set_title(title);
    }

    /// The update function may have used a context of its own.
    pub(super) fn make_current(&self) -> Result<(), ViewerError> {
        if self.context.is_current() {
            return Ok(());
        }
        self.context.make_current(&self.surface).map_err(ViewerError::window)
    }

    pub(super) fn present(&self) -> Result<(), ViewerError> {
        self.window.pre_present_notify();
        self.surface.swap_buffers(&self.context).map_err(ViewerError::window)
    }

    /// Presenting has waited for as much of the picture as it is good to.
    pub(super) fn wait_for_picture(&self, _: &Renderer) {}
}

/// A window's context is never taken from it.
pub(super) fn is_context_lost() -> bool {
    false
}

pub(super) fn prepare(_: &EventLoop<()>) {}

/// The run returns it.
pub(super) fn report(_: &Failure) {}
