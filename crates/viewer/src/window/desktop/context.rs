//! Opening a window with a GL context in it, by whichever API the system has.

use glutin::config::{ColorBufferType, Config, ConfigTemplateBuilder};
use glutin::context::{ContextApi, ContextAttributesBuilder, PossiblyCurrentContext, Version};
use glutin::display::{Display, DisplayApiPreference};
use glutin::prelude::*;
use glutin::surface::{Surface, SurfaceAttributesBuilder, WindowSurface};
use glutin_winit::GlWindow;
use pleach_graph::Failure;
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawWindowHandle};
use winit::window::{Window, WindowAttributes};

use crate::ViewerError;

/// The context is current. The window must outlive it and the surface.
type Opened = (Window, Surface<WindowSurface>, PossiblyCurrentContext);
type Preference = fn(Option<RawWindowHandle>) -> DisplayApiPreference;

/// EGL is for Wayland, and for a thread on which a `Headless` has an EGL context: GLX refuses that.
const APIS: &[(&str, Preference)] = &[
    #[cfg(all(unix, not(target_os = "macos")))]
    ("GLX", |_| {
        DisplayApiPreference::Glx(Box::new(winit::platform::x11::register_xlib_error_hook))
    }),
    #[cfg(windows)]
    ("WGL", DisplayApiPreference::Wgl),
    #[cfg(not(target_os = "macos"))]
    ("EGL", |_| DisplayApiPreference::Egl),
    #[cfg(target_os = "macos")]
    ("CGL", |_| DisplayApiPreference::Cgl),
];

pub(super) fn open(
    event_loop: &ActiveEventLoop,
    attributes: &WindowAttributes,
) -> Result<Opened, ViewerError> {
    let mut reasons = Vec::new();
    for &(name, preference) in APIS {
        match open_by(preference, event_loop, attributes.clone()) {
            Ok(opened) => return Ok(opened),
            Err(reason) => reasons.push(format!("{name}: {reason}")),
        }
    }
    Err(ViewerError::NoContext(reasons.join("; ")))
}

fn open_by(
    preference: Preference,
    event_loop: &ActiveEventLoop,
    attributes: WindowAttributes,
) -> Result<Opened, Failure> {
    // Windows needs the window to choose a config, and X11 needs the config to make a window.
    let window = cfg!(windows).then(|| event_loop.create_window(attributes.clone())).transpose()?;
    let handle = window.as_ref().map(Window::window_handle).transpose()?.map(Into::into);
    let template =
        ConfigTemplateBuilder::new().with_alpha_size(0).with_depth_size(0).with_stencil_size(0);
    let template = handle.into_iter().fold(template, |it, to| it.compatible_with_native_window(to));
    // SAFETY: the event loop and the window outlive all that is made from their handles.
    unsafe {
        let display = Display::new(event_loop.display_handle()?.as_raw(), preference(handle))?;
        let config = display.find_configs(template.build())?.min_by_key(cost);
        let config =
            config.ok_or(glutin::error::Error::from(glutin::error::ErrorKind::BadConfig))?;
        let create = |api| {
            let attributes = ContextAttributesBuilder::new().with_context_api(api).build(handle);
            display.create_context(&config, &attributes)
        };
        let context = create(ContextApi::OpenGl(Some(Version::new(3, 3))))
            .or_else(|_| create(ContextApi::Gles(Some(Version::new(3, 0)))))?;
        let window = match window {
            Some(window) => window,
            None => glutin_winit::finalize_window(event_loop, attributes, &config)?,
        };
        let attributes = window.build_surface_attributes(SurfaceAttributesBuilder::new())?;
        let surface = display.create_window_surface(&config, &attributes)?;
        let context = context.make_current(&surface)?;
        Ok((window, surface, context))
    }
}

/// The renderer has its own depth and samples, so the plainest window is the best. Windows also
/// lists configs of its own software, which stops at OpenGL 1.1.
fn cost(config: &Config) -> impl Ord + use<> {
    let bytes = ColorBufferType::Rgb { r_size: 8, g_size: 8, b_size: 8 };
    let is_unusual = (!config.hardware_accelerated(), config.color_buffer_type() != Some(bytes));
    (is_unusual, config.num_samples(), config.alpha_size(), config.depth_size())
}
