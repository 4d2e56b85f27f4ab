//! Reading XML a tag at a time.

use std::borrow::Cow;
use std::fmt::Display;

use quick_xml::escape::{EscapeError, unescape};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::Element;
use crate::error::malformed;
use crate::limits::{self, MAX_XML_DEPTH};
use crate::{Cause, text};

/// A place in a document, which must have one element at its top.
pub(crate) struct Stream<'a> {
    text: &'a str,
    reader: Reader<&'a [u8]>,
    /// How many elements are open.
    depth: u64,
    /// Whether the last tag was like `<a/>`, and its end is still to be told.
    is_empty: bool,
    is_done: bool,
    /// A place that has been passed, and its line.
    counted: (usize, usize),
}

pub(crate) enum Item<'a> {
    Start(Tag<'a>),
    Text(Cow<'a, str>),
    End,
}

/// The start of an element.
pub(crate) struct Tag<'a>(BytesStart<'a>);

impl<'a> Stream<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        let mut reader = Reader::from_str(text);
        reader.config_mut().allow_dangling_amp = true;
        Self { text, reader, depth: 0, is_empty: false, is_done: false, counted: (0, 1) }
    }

    /// The next item, until the top element has ended.
    #[inline]
    pub(crate) fn next(&mut self) -> Result<Option<Item<'a>>, Cause> {
        if std::mem::take(&mut self.is_empty) {
            return Ok(Some(self.end()));
        }
        while !self.is_done {
            let event = self.reader.read_event().map_err(|error| self.error(error))?;
            self.is_empty = matches!(event, Event::Empty(_));
            let text = match event {
                Event::Start(tag) | Event::Empty(tag) => {
                    self.depth += 1;
                    limits::at_most("levels of nested elements", self.depth, MAX_XML_DEPTH)?;
                    return Ok(Some(Item::Start(Tag(tag))));
                }
                Event::End(_) => return Ok(Some(self.end())),
                Event::Eof if self.depth == 0 => return Err(malformed!("it is not XML")),
                Event::Eof => return Err(self.error("the file stops inside an element")),
                _ if self.depth == 0 => continue,
                Event::Text(text) => text.decode(),
                Event::CData(text) => text.decode(),
                Event::GeneralRef(name) => Ok(self.entity(&name)?.into()),
                _ => continue,
            };
            return Ok(Some(Item::Text(text.map_err(|error| self.error(error))?)));
        }
        Ok(None)
    }

    /// The next child of the element that is open, or nothing at its end. Text is passed over.
    #[inline]
    pub(crate) fn child(&mut self) -> Result<Option<Tag<'a>>, Cause> {
        loop {
            match self.next()? {
                Some(Item::Start(tag)) => return Ok(Some(tag)),
                Some(Item::Text(_)) => {}
                Some(Item::End) | None => return Ok(None),
            }
        }
    }

    /// Goes past the end of the element that is open.
    #[inline]
    pub(crate) fn skip(&mut self) -> Result<(), Cause> {
        let depth = self.depth;
        while self.depth >= depth && self.next()?.is_some() {}
        Ok(())
    }

    /// Visits the start of each child that has a name, and goes past the end of their parent.
    pub(crate) fn for_each(
        &mut self,
        name: &str,
        mut visit: impl FnMut(&Element) -> Result<(), Cause>,
    ) -> Result<(), Cause> {
        while let Some(tag) = self.child()? {
            if tag.is(name) {
                visit(&Element::start(self, &tag)?)?;
            }
            self.skip()?;
        }
        Ok(())
    }

    /// How much has been read, from 0 to 1.
    pub(crate) fn fraction(&self) -> f32 {
        self.reader.buffer_position() as f32 / self.text.len() as f32
    }

    /// The line that has been reached. Lines end in any of the usual ways.
    pub(crate) fn line(&mut self) -> usize {
        let (from, line) = self.counted;
        let to = (self.reader.buffer_position() as usize).clamp(from, self.text.len());
        let passed = &self.text.as_bytes()[from..to];
        let ends = |byte| memchr::memchr_iter(byte, passed).count();
        self.counted = (to, line + ends(b'\n').max(ends(b'\r')));
        self.counted.1
    }

    /// A fault on this line.
    #[cold]
    pub(crate) fn error(&mut self, problem: impl Display) -> Cause {
        const LONGEST: usize = 200;
        let problem = problem.to_string();
        malformed!("line {}: {}", self.line(), &problem[..problem.floor_char_boundary(LONGEST)])
    }

    fn end(&mut self) -> Item<'a> {
        self.depth = self.depth.saturating_sub(1);
        self.is_done = self.depth == 0;
        Item::End
    }

    fn entity(&mut self, name: &[u8]) -> Result<String, Cause> {
        let reference = format!("&{};", text::name(name));
        unescape(&reference).map(Cow::into_owned).map_err(|error| self.error(explain(error.into())))
    }
}

impl Tag<'_> {
    /// Its name, with any prefix.
    pub(crate) fn name(&self) -> String {
        text::name(self.0.name().as_ref())
    }

    /// Whether it has a name, after any prefix.
    #[inline]
    pub(crate) fn is(&self, name: &str) -> bool {
        self.0.local_name().as_ref().eq_ignore_ascii_case(name.as_bytes())
    }

    /// Each attribute's name, with any prefix, and its value.
    pub(crate) fn attributes(&self) -> impl Iterator<Item = Result<(String, String), Cause>> {
        let mut all = self.0.attributes();
        // The check for a repeated name takes the square of their number.
        all.with_checks(false);
        all.map(|attribute| {
            let attribute = attribute.map_err(|error| explain(error.into()))?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(explain)?;
            Ok((text::name(attribute.key.as_ref()), value.into_owned()))
        })
    }

    /// Each attribute's name and value as they are written, for the tags that come by the million.
    #[inline]
    pub(crate) fn for_each_raw(
        &self,
        mut visit: impl FnMut(&[u8], &[u8]) -> Result<(), Cause>,
    ) -> Result<(), Cause> {
        self.0.attributes().with_checks(false).try_for_each(|attribute| {
            let attribute = attribute.map_err(|error| explain(error.into()))?;
            visit(attribute.key.as_ref(), &attribute.value)
        })
    }
}

#[cold]
fn explain(error: quick_xml::Error) -> Cause {
    match error {
        quick_xml::Error::Escape(EscapeError::UnrecognizedEntity(_, name)) => {
            let name = text::quote(name.as_bytes());
            malformed!("the entity {name} is not one of XML's own, and no others are expanded")
        }
        other => malformed!("{other}"),
    }
}
