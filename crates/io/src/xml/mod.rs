//! XML as robots' and printers' files have it: a stream of tags, or a tree of elements.
//!
//! Names match in any letter case, and a prefix need not be declared. A file's own entities are
//! never expanded, so no text is longer than the file.

mod element;
mod numbers;
mod stream;

use std::borrow::Cow;

pub(crate) use element::Element;
use encoding_rs::{Encoding, UTF_8};
pub(crate) use numbers::{floats, index, indices, number, numbers, rgba};
use quick_xml::Reader;
use quick_xml::events::Event;
pub(crate) use stream::{Item, Stream, Tag};

/// A file's text, in the encoding that its byte order mark or its declaration gives.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let declared = match Reader::from_reader(bytes).read_event() {
        Ok(Event::Decl(declaration)) => declaration.encoding().and_then(|label| {
            // A declaration that can be read as ASCII is not in UTF-16, whatever it says.
            Encoding::for_label(&label.ok()?).map(Encoding::output_encoding)
        }),
        _ => None,
    };
    declared.unwrap_or(UTF_8).decode(bytes).0
}
