//! The header, which declares the elements and their properties.

use crate::error::malformed;
use crate::job::Job;
use crate::records::Number;
use crate::words::{Words, is};
use crate::{Cause, text};

/// Each type has an old name and a new one.
const NUMBERS: [(&str, &str, Number); 10] = [
    ("char", "int8", Number::I8),
    ("uchar", "uint8", Number::U8),
    ("short", "int16", Number::I16),
    ("ushort", "uint16", Number::U16),
    ("int", "int32", Number::I32),
    ("uint", "uint32", Number::U32),
    ("long", "int64", Number::I64),
    ("ulong", "uint64", Number::U64),
    ("float", "float32", Number::F32),
    ("double", "float64", Number::F64),
];

pub(super) struct Header<'a> {
    pub elements: Vec<Declaration>,
    /// The images that `comment TextureFile` names.
    pub textures: Vec<&'a [u8]>,
    pub body: Body<'a>,
}

/// What is still to be read of the elements' data.
#[derive(Clone, Copy)]
pub(super) enum Body<'a> {
    Text(Words<'a>),
    Binary { bytes: &'a [u8], is_big_endian: bool },
}

pub(super) struct Declaration {
    pub name: String,
    pub count: usize,
    pub properties: Vec<Property>,
}

pub(super) struct Property {
    pub name: String,
    pub number: Number,
    /// The type of its length, if it is a list.
    pub length: Option<Number>,
}

pub(super) fn parse<'a>(bytes: &'a [u8], job: &mut Job) -> Result<Header<'a>, Cause> {
    let mut words = Words::new(bytes);
    if !words.any_word().is_some_and(|word| is(word, "ply")) {
        return Err(malformed!("it does not start with \"ply\""));
    }
    let mut elements = Vec::<Declaration>::new();
    let mut textures = Vec::new();
    let mut format = None;
    let mut strays = 0;
    loop {
        let keyword = words.any_word().ok_or_else(|| malformed!("its header is cut short"))?;
        match &*keyword.to_ascii_lowercase() {
            b"end_header" => break,
            b"format" => format = words.word(),
            b"element" => elements.push(declaration(&mut words)?),
            b"property" => match elements.last_mut() {
                Some(element) => element.properties.push(property(&mut words)?),
                None => return Err(words.error("a property comes before any element")),
            },
            b"comment" if words.accept("TextureFile") => textures.push(words.name()),
            b"comment" | b"obj_info" => {}
            _ => strays += 1,
        }
        words.skip_line();
    }
    job.repaired(strays, "stray line", "passed over {} in the header");
    let binary = |is_big_endian| Body::Binary { bytes: words.after_line(), is_big_endian };
    let body = match &*format.unwrap_or_default().to_ascii_lowercase() {
        b"ascii" => Body::Text(words),
        b"binary_little_endian" => binary(false),
        b"binary_big_endian" => binary(true),
        b"" => return Err(malformed!("its header has no format")),
        other => return Err(Cause::Unsupported(format!("the format {}", text::quote(other)))),
    };
    Ok(Header { elements, textures, body })
}

fn declaration(words: &mut Words) -> Result<Declaration, Cause> {
    let name = text::name(words.word().unwrap_or_default());
    Ok(Declaration { name, count: words.count()?, properties: Vec::new() })
}

fn property(words: &mut Words) -> Result<Property, Cause> {
    let length = if words.accept("list") { Some(number(words)?) } else { None };
    Ok(Property { length, number: number(words)?, name: text::name(words.name()) })
}

fn number(words: &mut Words) -> Result<Number, Cause> {
    let word = words.word().unwrap_or_default();
    let known = NUMBERS.iter().find(|(old, new, _)| is(word, old) || is(word, new));
    let unknown = || words.error(format_args!("{} is not a type", text::quote(word)));
    known.map(|&(.., number)| number).ok_or_else(unknown)
}
