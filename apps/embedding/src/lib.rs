//! What a host has before it meets Pleach: a winit window, a glutin context, an event loop and egui.

mod gui;

use std::error::Error;
use std::num::NonZeroU32;
use std::sync::Arc;

use glutin::config::ConfigTemplateBuilder;
use glutin::context::{ContextAttributesBuilder, PossiblyCurrentContext};
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, SwapInterval, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow};
use pleach::glow::{self, HasContext};
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::raw_window_handle::HasWindowHandle;
use winit::window::{Window, WindowId};

pub use self::gui::Gui;

/// The host's own result. Pleach's errors convert to it.
pub type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// A program in a window. The context is current from before it is made until after it is dropped.
pub trait App: Sized {
    /// Sets up.
    fn new(window: &Window, gl: &Arc<glow::Context>) -> Result<Self>;
    /// Sees an event.
    fn on_event(&mut self, _window: &Window, _event: &WindowEvent) {}
    /// Whether the program ends, now that it has seen this event.
    fn is_finished(&self, event: &WindowEvent) -> bool {
        *event == WindowEvent::CloseRequested
    }
    /// Fills the window's framebuffer.
    fn draw(&mut self, window: &Window, gl: &glow::Context) -> Result;
}

/// Runs an app until its window closes.
pub fn run<A: App>(title: &'static str) -> Result {
    let mut handler = Handler::<A> { title, host: None, outcome: Ok(()) };
    EventLoop::new()?.run_app(&mut handler)?;
    handler.outcome
}

/// Dropped in this order: each field needs those after it.
struct Host<A> {
    app: A,
    gl: Arc<glow::Context>,
    surface: Surface<WindowSurface>,
    context: PossiblyCurrentContext,
    window: Window,
}

impl<A: App> Host<A> {
    fn open(event_loop: &ActiveEventLoop, title: &str) -> Result<Self> {
        let size = LogicalSize::new(800, 500);
        let attributes = Window::default_attributes().with_title(title).with_inner_size(size);
        let (window, config) = DisplayBuilder::new()
            .with_window_attributes(Some(attributes))
            .build(event_loop, ConfigTemplateBuilder::new(), |configs| {
                configs.min_by_key(GlConfig::num_samples).expect("glutin offers at least one")
            })?;
        let window = window.ok_or("no window was made")?;
        let display = config.display();
        let wishes = ContextAttributesBuilder::new().build(Some(window.window_handle()?.as_raw()));
        let attributes = window.build_surface_attributes(Default::default())?;
        // SAFETY: the window outlives both, and the context is current before GL is loaded.
        let (surface, context, gl) = unsafe {
            let surface = display.create_window_surface(&config, &attributes)?;
            let context = display.create_context(&config, &wishes)?.make_current(&surface)?;
            let gl =
                glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name));
            println!("Drawing with {}", gl.get_parameter_string(glow::RENDERER));
            (surface, context, Arc::new(gl))
        };
        _ = surface.set_swap_interval(&context, SwapInterval::Wait(NonZeroU32::MIN));
        Ok(Self { app: A::new(&window, &gl)?, gl, surface, context, window })
    }

    fn handle(&mut self, event: &WindowEvent) -> Result {
        match event {
            WindowEvent::RedrawRequested => {
                self.app.draw(&self.window, &self.gl)?;
                return Ok(self.surface.swap_buffers(&self.context)?);
            }
            WindowEvent::Resized(_) => self.window.resize_surface(&self.surface, &self.context),
            _ => {}
        }
        self.app.on_event(&self.window, event);
        Ok(())
    }
}

struct Handler<A> {
    title: &'static str,
    host: Option<Host<A>>,
    outcome: Result,
}

impl<A: App> Handler<A> {
    fn end(&mut self, event_loop: &ActiveEventLoop, outcome: Result) {
        self.host = None;
        self.outcome = outcome;
        event_loop.exit();
    }
}

impl<A: App> ApplicationHandler for Handler<A> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        match Host::open(event_loop, self.title) {
            Ok(host) => self.host = Some(host),
            Err(error) => self.end(event_loop, Err(error)),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(host) = &mut self.host else { return };
        let outcome = host.handle(&event);
        if outcome.is_err() || host.app.is_finished(&event) {
            self.end(event_loop, outcome);
        }
    }
}
