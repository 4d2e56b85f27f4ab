//! An attribute, as a slice of the text that is parsed to whatever type is asked for.

use super::{Entity, string};
use crate::Error;
use crate::error::{Result, malformed};

#[derive(Clone, Copy)]
pub(crate) struct Value<'a> {
    text: &'a str,
    owner: Entity<'a>,
}

impl<'a> Value<'a> {
    pub(super) fn new(text: &'a str, owner: Entity<'a>) -> Self {
        Self { text, owner }
    }

    pub(crate) fn is_set(self) -> bool {
        !matches!(self.text, "$" | "*")
    }

    /// The items of a list, or the attributes of a record. Anything else has none.
    pub(crate) fn items(self) -> impl Iterator<Item = Value<'a>> + Clone {
        let mut rest = inside(self.text).unwrap_or_default();
        std::iter::from_fn(move || {
            let (item, after) = rest.split_at(length_until(rest, b','));
            let is_done = rest.is_empty();
            rest = after.get(1..).unwrap_or_default();
            (!is_done).then_some(Self { text: item, ..self })
        })
    }

    pub(crate) fn entity(self) -> Result<Entity<'a>> {
        let id = self.text.strip_prefix('#').and_then(|id| id.parse().ok());
        self.owner.file.get(id.ok_or_else(|| self.is_not("a reference"))?)
    }

    /// Those of a list's items that refer to an entity.
    pub(crate) fn entities(self) -> impl Iterator<Item = Entity<'a>> + Clone {
        self.items().filter_map(|item| item.entity().ok())
    }

    /// A number, with or without a type around it, as in `LENGTH_MEASURE(25.4)`.
    pub(crate) fn real(self) -> Result<f64> {
        /// The products of several such numbers must stay finite.
        const LARGEST: f64 = 1e30;
        let number = fast_float2::parse::<f64, _>(self.untyped()).ok();
        number.filter(|number| number.abs() < LARGEST).ok_or_else(|| self.is_not("a number"))
    }

    pub(crate) fn reals(self) -> Result<Vec<f64>> {
        self.items().map(Self::real).collect()
    }

    pub(crate) fn count(self) -> Result<usize> {
        let count = self.text.parse::<u32>().map_err(|_| self.is_not("a count"))?;
        Ok(count as usize)
    }

    /// Whether it is anything but `.F.`.
    pub(crate) fn is_true(self) -> bool {
        !matches!(self.enumeration(), "F" | "FALSE")
    }

    pub(crate) fn enumeration(self) -> &'a str {
        self.text.trim_matches('.')
    }

    /// Empty if it is not a string, or is the `NONE` that programs write for no name.
    pub(crate) fn string(self) -> String {
        let quoted = self.untyped().strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
        string::decode(quoted.map(str::trim).filter(|&text| text != "NONE").unwrap_or_default())
    }

    fn untyped(self) -> &'a str {
        match self.text.starts_with(|first: char| first.is_ascii_alphabetic()) {
            true => inside(self.text).unwrap_or_default(),
            false => self.text,
        }
    }

    #[cold]
    fn is_not(self, expected: &str) -> Error {
        let start = &self.text[..self.text.floor_char_boundary(24)];
        malformed!("#{} has \"{start}\" where {expected} should be", self.owner.id)
    }
}

/// What comes before a record's bracket.
pub(super) fn name(record: &str) -> &str {
    &record[..record.bytes().position(|byte| byte == b'(').unwrap_or_default()]
}

/// The one record of a simple entity, or each of a complex one's.
pub(super) fn records(entity: &str) -> impl Iterator<Item = &str> {
    let is_complex = entity.starts_with('(');
    let mut rest = if is_complex { inside(entity).unwrap_or_default() } else { entity };
    std::iter::from_fn(move || {
        let opened = rest.find('(')? + 1;
        let length =
            if is_complex { opened + length_until(&rest[opened..], b')') + 1 } else { rest.len() };
        let record;
        (record, rest) = rest.split_at_checked(length)?;
        Some(record)
    })
}

pub(super) fn record_names(entity: &str) -> impl Iterator<Item = &str> {
    records(entity).map(name)
}

/// What is between the outermost brackets.
fn inside(text: &str) -> Option<&str> {
    text.strip_suffix(')')?.get(name(text).len()..)?.strip_prefix('(')
}

/// The length of the text before an `end` that is in no string or bracket.
fn length_until(text: &str, end: u8) -> usize {
    let mut depth = 0_isize;
    let mut is_quoted = false;
    let is_end = |byte: u8| {
        match byte {
            b'\'' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            _ if byte == end && depth == 0 => return true,
            b'(' => depth += 1,
            b')' => depth -= 1,
            _ => {}
        }
        false
    };
    text.bytes().position(is_end).unwrap_or(text.len())
}
