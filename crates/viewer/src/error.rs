//! What can go wrong in the viewer itself.

use std::path::PathBuf;

use pleach_gl::DeviceInfo;
use pleach_graph::OneLine;

/// Why the viewer could not start, be reached or write a file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ViewerError {
    /// There is no display to open a window on, for this reason.
    #[error("no display can be opened ({0}): run with --headless to write a picture instead")]
    NoDisplay(String),
    /// The display gave no window with GL in it, for this reason.
    #[error(
        "no window with GL can be opened ({0}). It takes a display with 24-bit colour and a \
         driver for OpenGL 3.3 or OpenGL ES 3.0, such as Mesa's (on Debian and Ubuntu: libgl1 \
         libegl1 libgl1-mesa-dri)"
    )]
    NoContext(String),
    /// The browser gave the canvas no WebGL2 context.
    #[error("this page needs WebGL2, which the browser does not have or has turned off")]
    NoWebGl,
    /// The window system failed in another way, for this reason.
    #[error("the window failed: {0}")]
    Window(String),
    /// The window is on another device than the one that was asked for.
    #[error(
        "the system has put the window on {}, and not on {choice:?}: a device can be chosen only \
         with --headless",
        OneLine(device)
    )]
    Device {
        /// What was asked for.
        choice: String,
        /// What the window has.
        device: DeviceInfo,
    },
    /// A [`Remote`](crate::Remote)'s viewer has finished.
    #[error("the viewer has closed")]
    Closed,
    /// A film, or a picture of depths or ids, could not be written.
    #[error("cannot write {}: {}", OneLine(path.display()), OneLine(cause))]
    Write {
        /// The file.
        path: PathBuf,
        /// Why not.
        cause: String,
    },
    /// The option with this name is out of its range.
    #[error("--{name} must be {expected}")]
    Option {
        /// The option, such as "fps".
        name: &'static str,
        /// What it accepts.
        expected: &'static str,
    },
}

impl ViewerError {
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn write(path: &std::path::Path, cause: impl ToString) -> Self {
        Self::Write { path: path.to_owned(), cause: cause.to_string() }
    }

    pub(crate) fn window(cause: impl ToString) -> Self {
        Self::Window(cause.to_string())
    }
}
