//! From a file's bytes to text, for names and messages.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use pleach_graph::Quoted;

use crate::job::Job;

/// The text of a file: UTF-8, unless a byte order mark says otherwise.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    UTF_8.decode(bytes).0
}

/// The bytes of a format that has ASCII keywords, and names in any encoding. They stay as they are,
/// unless a byte order mark says that they are UTF-16.
pub(crate) fn ascii_compatible(bytes: &[u8]) -> Cow<'_, [u8]> {
    match Encoding::for_bom(bytes) {
        Some((encoding, length)) if encoding == UTF_8 => bytes[length..].into(),
        Some(_) => decode(bytes).into_owned().into_bytes().into(),
        None => bytes.into(),
    }
}

/// A name as text. Each byte that is not UTF-8 is spelled like `\xfc`, so different names stay so.
pub(crate) fn name(bytes: &[u8]) -> String {
    let spell =
        |chunk: std::str::Utf8Chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii());
    bytes.utf8_chunks().map(spell).collect()
}

/// Reports those of a file's names that [`name`] has to spell out.
pub(crate) fn report_encoding<'a>(names: impl Iterator<Item = &'a [u8]>, job: &mut Job) {
    let count = names.filter(|name| str::from_utf8(name).is_err()).count();
    job.repaired(count, "name", "spelled out the bytes that are not UTF-8 in {}");
}

/// A name in quotes, for a message.
pub(crate) fn quote_name(bytes: &[u8]) -> String {
    format!("\"{}\"", name(bytes))
}

/// A word in quotes, cut to a length that suits a message.
pub(crate) fn quote(word: &[u8]) -> String {
    let word = String::from_utf8_lossy(&word[..word.len().min(64)]);
    Quoted(&word[..word.floor_char_boundary(40)]).to_string()
}
