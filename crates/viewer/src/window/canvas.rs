//! A canvas in a web page, with its WebGL2 context.

use std::sync::Arc;

use pleach_gl::{Renderer, glow};
use pleach_graph::Failure;
use pleach_math::UVec2;
use wasm_bindgen::prelude::*;
use winit::error::EventLoopError;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::web::{WindowAttributesExtWebSys, WindowExtWebSys};
use winit::window::Window;

use crate::ViewerError;
pub(super) use crate::web::js::is_context_lost;
pub(super) use crate::web::show_failure as report;
use crate::web::{self, js};

pub(super) struct Surface {
    pub(super) window: Window,
}

impl Surface {
    /// The page's style gives the canvas its size.
    #[expect(clippy::arc_with_non_send_sync, reason = "the renderer takes one on every system")]
    pub(super) fn open(
        event_loop: &ActiveEventLoop,
        title: &str,
        _: UVec2,
    ) -> Result<(Self, Arc<glow::Context>, Renderer), Failure> {
        let canvas = js::viewer_canvas();
        let gl = Arc::new(web::context(&canvas)?);
        // SAFETY: a WebGL context is always current.
        let renderer = unsafe { Renderer::new(gl.clone())? };
        let attributes = Window::default_attributes().with_canvas(Some(canvas)).with_active(false);
        let surface = Self { window: event_loop.create_window(attributes)? };
        surface.set_title(title);
        Ok((surface, gl, renderer))
    }

    pub(super) fn fit_window(&self) {
        let Some(canvas) = self.window.canvas() else { return };
        let size = self.window.inner_size();
        // Setting either side clears the picture.
        if (canvas.width(), canvas.height()) != size.into() {
            canvas.set_width(size.width);
            canvas.set_height(size.height);
        }
    }

    pub(super) fn set_title(&self, title: &str) {
        js::set_title(title);
    }

    pub(super) fn make_current(&self) -> Result<(), ViewerError> {
        Ok(())
    }

    /// The browser does so by itself.
    pub(super) fn present(&self) -> Result<(), ViewerError> {
        Ok(())
    }

    /// The browser draws in another process, and would take any amount of work without a pause.
    pub(super) fn wait_for_picture(&self, renderer: &Renderer) {
        renderer.finish();
    }
}

pub(super) fn open_event_loop() -> Result<EventLoop<()>, ViewerError> {
    EventLoop::new().map_err(explain)
}

pub(super) fn explain(error: EventLoopError) -> ViewerError {
    ViewerError::window(error)
}

/// Has the page show any panic, and wake the viewer when its context goes or comes back.
pub(super) fn prepare(event_loop: &EventLoop<()>) {
    let proxy = event_loop.create_proxy();
    web::show_panics();
    js::on_context_change(
        Closure::<dyn Fn()>::new(move || _ = proxy.send_event(())).into_js_value(),
    );
}
