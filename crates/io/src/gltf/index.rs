//! The whole numbers in a document: counts, and indices that know which list they are into.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use serde::de::{Deserialize, Deserializer, Error, Unexpected};
use serde::{Serialize, Serializer};

use super::schema::Document;
use crate::Cause;
use crate::error::malformed;

/// A count, offset or code. The specification lets it be written as `3.0` or `3e0` too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub(super) struct Whole(pub usize);

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = f64::deserialize(deserializer)?;
        if number as usize as f64 != number {
            return Err(Error::invalid_value(Unexpected::Float(number), &"a whole number from 0"));
        }
        Ok(Self(number as usize))
    }
}

/// What a document has a list of.
pub(super) trait Listed: Sized {
    const NAME: &str;

    fn list(document: &Document) -> &[Self];

    fn list_mut(document: &mut Document) -> &mut Vec<Self>;
}

/// A place in the list of `T`s. It has not been checked, so the only way to its item can fail.
pub(super) struct Index<T>(usize, PhantomData<fn() -> T>);

impl<T: Listed> Index<T> {
    /// Every item of the list, with its index.
    pub(super) fn all<'a>(document: &'a Document) -> impl Iterator<Item = (Self, &'a T)>
    where
        T: 'a,
    {
        T::list(document).iter().enumerate().map(|(at, item)| (Self(at, PhantomData), item))
    }

    pub(super) fn get(self, document: &Document) -> Result<&T, Cause> {
        self.pick(T::list(document))
    }

    /// What was made of the item, from a list that has something for each.
    pub(super) fn pick<U>(self, made: &[U]) -> Result<&U, Cause> {
        made.get(self.0).ok_or_else(|| malformed!("there is no {self}, only {}", made.len()))
    }

    pub(super) fn position(self) -> usize {
        self.0
    }
}

impl<T> From<usize> for Index<T> {
    fn from(position: usize) -> Self {
        Self(position, PhantomData)
    }
}

impl<'de, T> Deserialize<'de> for Index<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Whole::deserialize(deserializer).map(|Whole(at)| Self(at, PhantomData))
    }
}

impl<T> Serialize for Index<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<T: Listed> fmt::Display for Index<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", T::NAME, self.0)
    }
}

// Deriving these would ask the same of `T`.
impl<T> Clone for Index<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Index<T> {}

impl<T> PartialEq for Index<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Index<T> {}

impl<T> Hash for Index<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}
