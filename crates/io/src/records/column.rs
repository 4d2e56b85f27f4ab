//! One named number of every record, wherever and however the file keeps it.

use crate::Cause;
use crate::words::{Words, is};

/// The type that a file declares for a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Number {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F32,
    F64,
}

impl Number {
    pub(crate) fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::I32 | Self::U32 | Self::F32 => 4,
            Self::I64 | Self::U64 | Self::F64 => 8,
        }
    }

    /// The number that `bytes` start with, or NaN if they are too few.
    #[inline]
    pub(crate) fn read(self, bytes: &[u8], is_big_endian: bool) -> f64 {
        macro_rules! read {
            ($type:ty) => {
                bytes.first_chunk().map_or(f64::NAN, |&bytes| match is_big_endian {
                    true => <$type>::from_be_bytes(bytes) as f64,
                    false => <$type>::from_le_bytes(bytes) as f64,
                })
            };
        }
        match self {
            Self::I8 => read!(i8),
            Self::U8 => read!(u8),
            Self::I16 => read!(i16),
            Self::U16 => read!(u16),
            Self::I32 => read!(i32),
            Self::U32 => read!(u32),
            Self::I64 => read!(i64),
            Self::U64 => read!(u64),
            Self::F32 => read!(f32),
            Self::F64 => read!(f64),
        }
    }
}

pub(crate) struct Column<'a> {
    pub name: String,
    pub number: Number,
    value: Box<dyn Fn(usize) -> f64 + Send + Sync + 'a>,
}

impl<'a> Column<'a> {
    pub(crate) fn new(
        name: impl Into<String>,
        number: Number,
        value: impl Fn(usize) -> f64 + Send + Sync + 'a,
    ) -> Self {
        Self { name: name.into(), number, value: Box::new(value) }
    }

    /// Numbers that are read in place, `stride` bytes apart, from the start of `bytes`.
    pub(crate) fn packed(
        name: impl Into<String>,
        number: Number,
        bytes: &'a [u8],
        stride: usize,
        is_big_endian: bool,
    ) -> Self {
        Self::new(name, number, move |row| number.read(&bytes[row * stride..], is_big_endian))
    }

    pub(crate) fn parsed(name: impl Into<String>, number: Number, values: Vec<f64>) -> Self {
        Self::new(name, number, move |row| values[row])
    }

    #[inline]
    pub(crate) fn get(&self, row: usize) -> f64 {
        (self.value)(row)
    }

    pub(crate) fn map(self, change: impl Fn(f64) -> f64 + Send + Sync + 'a) -> Self {
        let Self { name, number, value } = self;
        Self::new(name, number, move |row| change(value(row)))
    }

    /// Whether it has one of these names, in any letter case.
    pub(crate) fn is_named(&self, names: &[&str]) -> bool {
        names.iter().any(|name| is(self.name.as_bytes(), name))
    }
}

/// The next number, on this line or a later one. Sensors write NaN, in each C library's spelling.
#[inline(always)]
pub(crate) fn read_text_number(words: &mut Words) -> Result<f64, Cause> {
    words.skip_to_word();
    match words.try_number() {
        Some(Ok(number)) => Ok(number),
        Some(Err(word)) if is_not_finite(word) => Ok(f64::NAN),
        Some(Err(word)) => Err(words.not_a_number(word)),
        None => Err(words.error("the file is cut short")),
    }
}

#[cold]
fn is_not_finite(word: &[u8]) -> bool {
    let unsigned = word.strip_prefix(b"-").unwrap_or(word);
    let is_marked =
        unsigned.first_chunk::<3>().is_some_and(|start| is(start, "nan") || is(start, "1.#"));
    is_marked || fast_float2::parse::<f64, _>(word).is_ok()
}
