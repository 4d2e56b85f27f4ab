//! Why a file, or a piece of one, cannot be read.

/// What is wrong with a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// It breaks the rules of STEP, or needs what is not supported. The text says where and how.
    #[error("{0}")]
    Malformed(String),
    /// Its meshes would have more vertices than the [options](crate::Options::most_vertices) allow.
    #[error("it needs more vertices than are allowed")]
    TooLarge,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Makes an [`Error::Malformed`] as `format!` makes a string.
macro_rules! malformed {
    ($($text:tt)*) => {
        $crate::Error::Malformed(format!($($text)*))
    };
}
pub(crate) use malformed;
