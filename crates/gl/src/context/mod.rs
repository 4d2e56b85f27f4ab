//! GL contexts that show nothing, by whichever route the system has.
//!
//! No route uses a window library. Those allow one event loop in a process, on its main thread,
//! and a program that wants a picture may need that loop for itself, or be on another thread.

#[cfg(target_os = "macos")]
mod cgl;
#[cfg(not(target_os = "macos"))]
mod common;
#[cfg(all(unix, not(target_os = "macos")))]
mod egl;
#[cfg(all(unix, not(any(target_os = "macos", target_os = "android"))))]
mod glx;
#[cfg(windows)]
mod wgl;

use std::error::Error;
use std::ffi::{CStr, c_void};
use std::iter;
use std::sync::Arc;

use crate::{DeviceInfo, GlError};

/// A kind of GL.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Api {
    /// OpenGL 3.3 core, or later.
    Desktop,
    /// OpenGL ES 3.0, or later. macOS has none.
    Es,
}

/// A context of this crate's own. Dropping it destroys it, and all the GL objects in it.
pub(crate) trait Context {
    /// Makes it current on this thread.
    fn make_current(&self) -> Outcome<()>;
    /// The address of one of its functions.
    fn address_of(&self, name: &CStr) -> *const c_void;
}

type Outcome<T> = Result<T, Box<dyn Error>>;
/// A context on each of a route's devices in turn, or the reason why there is none.
type Attempts = Box<dyn Iterator<Item = Outcome<Box<dyn Context>>>>;
type Route = fn(Api) -> Attempts;

/// The best comes first.
const ROUTES: &[(&str, Route)] = &[
    #[cfg(all(unix, not(target_os = "macos")))]
    ("EGL", egl::open_each),
    #[cfg(all(unix, not(any(target_os = "macos", target_os = "android"))))]
    ("GLX", |api| only(glx::open(api))),
    #[cfg(windows)]
    ("WGL", |api| only(wgl::open(api))),
    #[cfg(target_os = "macos")]
    ("CGL", |api| only(cgl::open(api))),
];

/// The attempts of a route that has one device.
fn only(attempt: Outcome<Box<dyn Context>>) -> Attempts {
    Box::new(iter::once(attempt))
}

/// A context that is current, with its functions loaded.
pub(crate) struct Opened {
    pub context: Box<dyn Context>,
    pub gl: Arc<glow::Context>,
    pub device: DeviceInfo,
}

impl Opened {
    fn new(context: Box<dyn Context>) -> Outcome<Self> {
        context.make_current()?;
        // SAFETY: the context is current, and these are its functions.
        unsafe {
            let gl = glow::Context::from_loader_function_cstr(|name| context.address_of(name));
            Ok(Self { device: DeviceInfo::read(&gl), gl: Arc::new(gl), context })
        }
    }
}

/// A context on the device that `choice` names, or with no choice on the first.
pub(crate) fn open(api: Api, choice: Option<&str>) -> Result<Opened, GlError> {
    let mut devices = Vec::new();
    for opened in open_each(api)? {
        if choice.is_none_or(|choice| opened.device.is_chosen_by(choice, devices.len())) {
            return Ok(opened);
        }
        devices.push(opened.device);
    }
    Err(GlError::NoDevice { choice: choice.unwrap_or_default().into(), devices })
}

pub(crate) fn devices(api: Api) -> Result<Vec<DeviceInfo>, GlError> {
    Ok(open_each(api)?.map(|opened| opened.device).collect())
}

/// A context on each device of the first route that has any, or each route's reason not to.
fn open_each(api: Api) -> Result<impl Iterator<Item = Opened>, GlError> {
    let mut reasons = Vec::new();
    for (name, route) in ROUTES {
        let mut attempts = route(api).map(|attempt| attempt.and_then(Opened::new));
        let mut last_reason = None;
        while let Some(attempt) = attempts.next() {
            match attempt {
                Ok(first) => return Ok(iter::once(first).chain(attempts.flatten())),
                Err(reason) => last_reason = Some(reason),
            }
        }
        reasons.extend(last_reason.map(|reason| format!("{name}: {reason}")));
    }
    Err(GlError::NoContext(reasons.join("; ")))
}
