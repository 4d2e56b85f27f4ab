//! A document as a tree.

use std::borrow::Cow;
use std::fmt::Display;

use pleach_graph::Quoted;

use super::{Item, Stream, Tag};
use crate::Cause;
use crate::error::{Locate, malformed};

/// An element and all that is in it, which is never deeper than the limit.
#[derive(Clone, Default)]
pub(crate) struct Element<'a> {
    /// With any prefix.
    pub name: String,
    pub attributes: Vec<(String, String)>,
    /// All its own text, leaving out blanks that stand alone before the first.
    pub text: Cow<'a, str>,
    pub children: Vec<Element<'a>>,
    pub line: usize,
}

impl<'a> Element<'a> {
    /// The top element of a document.
    pub(crate) fn parse(text: &'a str) -> Result<Self, Cause> {
        let mut stream = Stream::new(text);
        let top = stream.child()?.ok_or_else(|| malformed!("it is not XML"))?;
        let mut element = Self::start(&mut stream, &top)?;
        let mut parents = Vec::new();
        loop {
            match stream.next()? {
                Some(Item::Start(tag)) => {
                    parents.push(std::mem::replace(&mut element, Self::start(&mut stream, &tag)?));
                }
                Some(Item::Text(text)) if !element.text.is_empty() => element.text += text,
                Some(Item::Text(text)) if text.trim_ascii_start().is_empty() => {}
                Some(Item::Text(text)) => element.text = text,
                Some(Item::End) | None => {
                    let Some(parent) = parents.pop() else { return Ok(element) };
                    let child = std::mem::replace(&mut element, parent);
                    element.children.push(child);
                }
            }
        }
    }

    /// The name and attributes of the element whose start has just been read.
    pub(crate) fn start(stream: &mut Stream<'a>, tag: &Tag) -> Result<Self, Cause> {
        let attributes = tag.attributes().collect::<Result<_, _>>();
        let attributes = attributes.map_err(|cause| stream.error(cause))?;
        Ok(Self { name: tag.name(), attributes, line: stream.line(), ..Self::default() })
    }

    /// The same, no longer borrowing the document.
    pub(crate) fn into_owned(self) -> Element<'static> {
        let Self { name, attributes, text, children, line } = self;
        let children = children.into_iter().map(Self::into_owned).collect();
        Element { name, attributes, text: text.into_owned().into(), children, line }
    }

    /// Whether it has a name, after any prefix.
    pub(crate) fn is(&self, name: &str) -> bool {
        without_prefix(&self.name).eq_ignore_ascii_case(name)
    }

    /// Its name in lower case, with no prefix.
    pub(crate) fn kind(&self) -> String {
        without_prefix(&self.name).to_ascii_lowercase()
    }

    /// The children that have a name.
    pub(crate) fn all<'s>(&'s self, name: &str) -> impl Iterator<Item = &'s Self> + Clone {
        self.children.iter().filter(move |child| child.is(name))
    }

    /// The first child that has a name.
    pub(crate) fn child(&self, name: &str) -> Option<&Self> {
        self.all(name).next()
    }

    /// The first child that has a name, or an error.
    pub(crate) fn required_child(&self, name: &str) -> Result<&Self, Cause> {
        self.child(name).ok_or_else(|| self.error(format_args!("it has no <{name}>")))
    }

    /// It and all below it, in preorder.
    pub(crate) fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let next = waiting.pop()?;
            waiting.extend(next.children.iter().rev());
            Some(next)
        })
    }

    /// The value of an attribute, after any prefix, without the blanks around it.
    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        let is_named = |(own, _): &&(String, _)| without_prefix(own).eq_ignore_ascii_case(name);
        self.attributes.iter().find(is_named).map(|(_, value)| value.trim())
    }

    /// The value of an attribute, or an error.
    pub(crate) fn required(&self, name: &str) -> Result<&str, Cause> {
        self.get(name).ok_or_else(|| self.error(format_args!("it has no {}", Quoted(name))))
    }

    /// The numbers in an attribute, unless it is missing or blank.
    pub(crate) fn numbers<const N: usize>(&self, name: &str) -> Result<Option<[f64; N]>, Cause> {
        let value = self.get(name).filter(|value| !value.is_empty());
        let numbers = value.map(|value| super::numbers(value).at(name)).transpose();
        numbers.map_err(|cause| self.error(cause))
    }

    /// The number in an attribute, unless it is missing or blank.
    pub(crate) fn number(&self, name: &str) -> Result<Option<f64>, Cause> {
        Ok(self.numbers(name)?.map(|[number]| number))
    }

    /// The whole number in an attribute, or an error.
    pub(crate) fn index(&self, name: &str) -> Result<u32, Cause> {
        super::index(self.required(name)?.as_bytes()).map_err(|cause| self.error(cause))
    }

    /// A fault in this element.
    #[cold]
    pub(crate) fn error(&self, problem: impl Display) -> Cause {
        const LONGEST: usize = 60;
        let name = &self.name[..self.name.floor_char_boundary(LONGEST)];
        malformed!("line {}: <{name}>: {problem}", self.line)
    }
}

fn without_prefix(name: &str) -> &str {
    name.split_once(':').map_or(name, |(_, local)| local)
}
