//! Why a file is refused.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::{OneLine, Warning};

/// The result of reading or writing a file.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A file, and what is wrong with it. It is displayed as one line.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub struct Error {
    /// The file, unless it was given as bytes.
    pub file: Option<PathBuf>,
    /// What is wrong.
    pub cause: Cause,
}

/// What is wrong with a file. It is displayed as one line.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The system could not read or write it.
    #[error("{}", OneLine(.0))]
    Io(#[from] std::io::Error),
    /// It breaks the rules of its format. The text says where and how.
    #[error("{}", OneLine(.0))]
    Malformed(String),
    /// It needs a format, version or extension that Pleach does not read.
    #[error("{} is not supported", OneLine(.0))]
    Unsupported(String),
    /// A save would destroy this, which was left out when the file was loaded. See
    /// [`PendingSave`](crate::PendingSave).
    #[error("saving over it would lose what was not loaded: {}", listed(.0))]
    WouldLose(Vec<Warning>),
    /// It is past one of the [limits](crate::limits).
    #[error("it asks for {count} {what}, and the limit is {limit}")]
    TooLarge {
        /// What was counted.
        what: &'static str,
        /// How many the file asks for.
        count: u64,
        /// How many it may have.
        limit: u64,
    },
    /// It refers to something that is neither in its own folder nor under the
    /// [root](crate::Loader::root).
    #[error("it is outside the model's folder, and not under a root that was named")]
    OutOfReach,
    /// Another file that it cannot do without could not be had.
    #[error("{}: {cause}", OneLine(.what))]
    Reference {
        /// What the file calls the other.
        what: String,
        /// What is wrong with that.
        cause: Box<Cause>,
    },
    /// Its keys make no clip.
    #[error("{}", OneLine(.0))]
    Clip(#[from] pleach_motion::Error),
    /// Its vertices make no mesh.
    #[error("{}", OneLine(.0))]
    Mesh(#[from] pleach_mesh::MeshError),
    /// The scene refused what the file describes.
    #[error("{}", OneLine(.0))]
    Scene(#[from] pleach_graph::Error),
}

/// The first few, on one line.
fn listed(warnings: &[Warning]) -> String {
    const MOST_LISTED: usize = 8;
    let mut lines = Vec::from_iter(warnings.iter().take(MOST_LISTED).map(Warning::to_string));
    if warnings.len() > MOST_LISTED {
        lines.push(format!("and {} more", warnings.len() - MOST_LISTED));
    }
    lines.join("; ")
}

impl Cause {
    pub(crate) fn in_file(self, file: Option<&Path>) -> Error {
        Error { file: file.map(Path::to_owned), cause: self }
    }
}

/// Makes a [`Cause::Malformed`] as `format!` makes a string.
macro_rules! malformed {
    ($($text:tt)*) => {
        $crate::Cause::Malformed(format!($($text)*))
    };
}
pub(crate) use malformed;

/// Adds to a fault the place in the file where it is.
pub(crate) trait Locate {
    fn at(self, place: impl fmt::Display) -> Self;
}

impl<T> Locate for Result<T, Cause> {
    #[inline]
    fn at(self, place: impl fmt::Display) -> Self {
        self.map_err(|cause| match cause {
            Cause::Malformed(_) | Cause::Mesh(_) | Cause::Scene(_) => {
                malformed!("{place}: {cause}")
            }
            other => other,
        })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.file {
            Some(file) => write!(f, "{}: {}", OneLine(file.display()), self.cause),
            None => self.cause.fmt(f),
        }
    }
}
