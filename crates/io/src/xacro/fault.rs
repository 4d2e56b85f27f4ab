//! Why an expansion failed. It is a pointer, so that the frames of a deep recursion stay small.

use std::fmt;
use std::path::Path;

use crate::error::malformed;
use crate::{Cause, limits};

pub(super) struct Fault(Box<Placed>);

struct Placed {
    cause: Cause,
    /// The widest of the places that it names.
    place: Option<Place>,
}

/// A message names one of each, the innermost.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Place {
    Expression,
    Element,
}

/// Makes a [`Fault`] as `format!` makes a string.
macro_rules! fault {
    ($($text:tt)*) => {
        $crate::xacro::fault::Fault::new(format_args!($($text)*))
    };
}
pub(super) use fault;

impl Fault {
    #[cold]
    #[inline(never)]
    pub(super) fn new(problem: fmt::Arguments) -> Self {
        malformed!("{problem}").into()
    }

    /// Says where it is, unless it has said so already. A limit is reached in no one place.
    #[cold]
    #[inline(never)]
    pub(super) fn at(mut self, place: Place, describe: impl FnOnce(&Cause) -> Cause) -> Self {
        if self.0.place < Some(place) && !matches!(self.0.cause, Cause::TooLarge { .. }) {
            *self.0 = Placed { cause: describe(&self.0.cause), place: Some(place) };
        }
        self
    }

    pub(super) fn into_cause(self) -> Cause {
        self.0.cause
    }
}

impl From<Cause> for Fault {
    #[cold]
    #[inline(never)]
    fn from(cause: Cause) -> Self {
        Self(Box::new(Placed { cause, place: None }))
    }
}

/// Says which included file a fault is in.
#[cold]
pub(super) fn in_file(cause: Cause, file: Option<&Path>) -> Cause {
    match file.and_then(Path::file_name) {
        Some(name) => malformed!("{}: {cause}", name.display()),
        None => cause,
    }
}

#[inline(never)]
pub(super) fn at_most(what: &'static str, count: u64, limit: u64) -> Result<(), Fault> {
    Ok(limits::at_most(what, count, limit)?)
}
