//! The header, which declares the fields of a point.

use crate::error::malformed;
use crate::job::Job;
use crate::limits::{self, MAX_POINT_BYTES};
use crate::records::Number;
use crate::words::Words;
use crate::{Cause, text};

pub(super) struct Header {
    pub fields: Vec<Field>,
    pub points: usize,
    /// In bytes, and never zero.
    pub point_size: usize,
    pub encoding: Encoding,
}

#[derive(Clone, Copy)]
pub(super) enum Encoding {
    Text,
    Binary,
    Compressed,
}

/// One number of a point. A declared field may have several.
pub(super) struct Field {
    pub name: String,
    pub number: Number,
    /// Where the declared field starts in a point, and its size.
    pub start: usize,
    pub size: usize,
    /// Where this number is in the declared field.
    pub offset: usize,
}

impl Field {
    pub(super) const PADDING: &str = "_";
    pub(super) const COLORS: [&str; 2] = ["rgb", "rgba"];

    pub(super) fn is_color(&self) -> bool {
        self.number.size() == 4 && Self::COLORS.iter().any(|it| self.name.eq_ignore_ascii_case(it))
    }
}

/// The lines that have a word for each declared field.
#[derive(Default)]
struct Declarations<'a> {
    names: Vec<&'a [u8]>,
    sizes: Vec<&'a [u8]>,
    types: Vec<&'a [u8]>,
    counts: Vec<&'a [u8]>,
}

pub(super) fn parse(words: &mut Words, job: &mut Job) -> Result<Header, Cause> {
    let mut declared = Declarations::default();
    let mut width = 0;
    let mut height = 1;
    let mut points = None;
    let encoding = loop {
        let keyword = words.any_word().ok_or_else(|| malformed!("its header is cut short"))?;
        let line = std::iter::from_fn(|| words.word());
        match &*keyword.to_ascii_lowercase() {
            b"fields" | b"columns" => declared.names = line.collect(),
            b"size" => declared.sizes = line.collect(),
            b"type" => declared.types = line.collect(),
            b"count" => declared.counts = line.collect(),
            b"width" => width = words.count()?,
            b"height" => height = words.count()?,
            b"points" => points = Some(words.count()?),
            b"viewpoint" => {
                let pose = std::iter::from_fn(|| words.lenient_number());
                if pose.ne([0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0]) {
                    job.ignore("the sensor's viewpoint");
                }
            }
            b"version" => {}
            b"data" => break encoding(words.word().unwrap_or_default())?,
            _ => return Err(words.error(format_args!("{} is not PCD", text::quote(keyword)))),
        }
        words.skip_line();
    };
    let (fields, point_size) = declared.fields()?;
    Ok(Header {
        fields,
        points: points.unwrap_or(width.saturating_mul(height)),
        point_size,
        encoding,
    })
}

fn encoding(word: &[u8]) -> Result<Encoding, Cause> {
    match &*word.to_ascii_lowercase() {
        b"ascii" => Ok(Encoding::Text),
        b"binary" => Ok(Encoding::Binary),
        b"binary_compressed" => Ok(Encoding::Compressed),
        _ => Err(Cause::Unsupported(format!("the encoding {}", text::quote(word)))),
    }
}

impl Declarations<'_> {
    /// Also gives the size of a point.
    fn fields(&self) -> Result<(Vec<Field>, usize), Cause> {
        let lists = [&self.sizes, &self.types, &self.counts];
        if lists.iter().any(|list| !list.is_empty() && list.len() != self.names.len()) {
            return Err(malformed!("SIZE, TYPE and COUNT must have a word for each of FIELDS"));
        }
        let mut fields = Vec::new();
        let mut start = 0;
        for (at, name) in self.names.iter().map(|name| text::name(name)).enumerate() {
            // The first versions had only single floats.
            let number = number(self.types.get(at).unwrap_or(&&b"F"[..]), self.sizes.get(at))?;
            let count = self.counts.get(at).map_or(Ok(1), |word| Words::new(word).count());
            let count =
                count.map_err(|_| malformed!("the COUNT of {name} is not a whole number"))?;
            let size = count.saturating_mul(number.size());
            limits::at_most(
                "bytes in one point",
                size.saturating_add(start) as u64,
                MAX_POINT_BYTES,
            )?;
            for index in 0..count {
                let is_numbered = count > 1 && name != Field::PADDING;
                let name = if is_numbered { format!("{name}_{index}") } else { name.clone() };
                fields.push(Field { name, number, start, size, offset: index * number.size() });
            }
            start += size;
        }
        if fields.iter().all(|field| field.name == Field::PADDING) {
            return Err(malformed!("its header has no FIELDS"));
        }
        Ok((fields, start))
    }
}

fn number(kind: &[u8], size: Option<&&[u8]>) -> Result<Number, Cause> {
    let both = [kind, size.unwrap_or(&&b"4"[..])].concat();
    Ok(match &*both.to_ascii_uppercase() {
        b"I1" => Number::I8,
        b"U1" => Number::U8,
        b"I2" => Number::I16,
        b"U2" => Number::U16,
        b"I4" => Number::I32,
        b"U4" => Number::U32,
        b"I8" => Number::I64,
        b"U8" => Number::U64,
        b"F4" => Number::F32,
        b"F8" => Number::F64,
        _ => return Err(malformed!("{} is not a TYPE and SIZE", text::quote(&both))),
    })
}
