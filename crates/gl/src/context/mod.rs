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

use crate::GlError;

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
type Route = fn(Api) -> Outcome<Box<dyn Context>>;

/// The best comes first.
const ROUTES: &[(&str, Route)] = &[
    #[cfg(all(unix, not(target_os = "macos")))]
    ("EGL", egl::open),
    #[cfg(all(unix, not(any(target_os = "macos", target_os = "android"))))]
    ("GLX", glx::open),
    #[cfg(windows)]
    ("WGL", wgl::open),
    #[cfg(target_os = "macos")]
    ("CGL", cgl::open),
];

/// A current context from the first route that gives one, or each route's reason not to.
pub(crate) fn open(api: Api) -> Result<Box<dyn Context>, GlError> {
    let mut reasons = Vec::new();
    for (name, open) in ROUTES {
        match open(api).and_then(|context| context.make_current().map(|()| context)) {
            Ok(context) => return Ok(context),
            Err(reason) => reasons.push(format!("{name}: {reason}")),
        }
    }
    Err(GlError::NoContext(reasons.join("; ")))
}
