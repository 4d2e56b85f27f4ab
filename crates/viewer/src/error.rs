//! What can go wrong in the viewer itself.

/// Why the viewer could not start or be reached.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ViewerError {
    /// There is no display to open a window on.
    #[error("no display can be opened: run with --headless to write a picture instead")]
    NoDisplay,
    /// The system gave no window or no GL context, for this reason.
    #[error("the window failed: {0}")]
    Window(String),
    /// A [`Remote`](crate::Remote)'s viewer has finished.
    #[error("the viewer has closed")]
    Closed,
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
    pub(crate) fn window(cause: impl ToString) -> Self {
        Self::Window(cause.to_string())
    }
}
