//! One error for a program's own functions, which every other converts to.

use std::error::Error;
use std::fmt;

/// Any error, from any of Pleach's layers or from elsewhere. Returned from `main`, it prints as its
/// message.
///
/// ```
/// use pleach_graph::{Error, Failure, Scene};
///
/// fn find_arm(scene: &Scene) -> Result<(), Failure> {
///     scene.find(scene.root(), "arm")?;
///     Ok(())
/// }
/// let failure = find_arm(&Scene::new()).unwrap_err();
/// assert!(matches!(failure.downcast_ref(), Some(Error::NameNotFound { .. })));
/// assert_eq!(format!("{failure:?}"), failure.to_string());
/// ```
pub struct Failure(Box<dyn Error + Send + Sync>);

impl Failure {
    /// A failure from a message or a boxed error.
    pub fn new(cause: impl Into<Box<dyn Error + Send + Sync>>) -> Self {
        Self(cause.into())
    }

    /// The error inside, if it is an `E`.
    pub fn downcast_ref<E: Error + 'static>(&self) -> Option<&E> {
        self.0.downcast_ref()
    }
}

impl<E: Error + Send + Sync + 'static> From<E> for Failure {
    #[cold]
    fn from(error: E) -> Self {
        Self::new(error)
    }
}

impl From<Failure> for Box<dyn Error + Send + Sync> {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}

impl From<Failure> for Box<dyn Error> {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
