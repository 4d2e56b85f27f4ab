//! Fetching what a document's URIs name: files beside it, and data written into the URI itself.

use std::borrow::Cow;
use std::ops::Deref;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use foldhash::HashMap;
use percent_encoding::percent_decode_str;
use pleach_graph::Quoted;

use super::index::Index;
use super::schema::{Buffer, Document, Image};
use crate::Cause;
use crate::error::malformed;
use crate::job::Job;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// The bytes of a document's buffers and images.
#[derive(Default)]
pub(super) struct Sources<'a> {
    contents: Vec<Box<dyn Deref<Target = [u8]> + Sync + 'a>>,
    /// The content of each buffer that a view reads.
    buffers: HashMap<Index<Buffer>, usize>,
    /// The content of each image that has a URI and a use, or why it has none.
    images: HashMap<Index<Image>, Result<usize, String>>,
}

impl<'a> Sources<'a> {
    pub(super) fn fetch(
        document: &Document,
        binary_chunk: Option<&'a [u8]>,
        job: &mut Job,
    ) -> Result<Self, Cause> {
        let mut sources = Self::default();
        for view in &document.buffer_views {
            // A compressed view's own buffer is a fallback, which need not exist.
            let index =
                view.extensions.meshopt.as_ref().map_or(view.buffer, |packed| packed.buffer);
            if !sources.buffers.contains_key(&index) {
                let content = sources.fetch_buffer(index, document, binary_chunk, job)?;
                sources.buffers.insert(index, content);
            }
        }
        for index in super::material::images_used(document)? {
            if let Some(uri) = &index.get(document)?.uri {
                let content = sources.fetch_uri(uri, job).map_err(|cause| cause.to_string());
                sources.images.insert(index, content);
            }
        }
        Ok(sources)
    }

    /// The bytes of a buffer that some view reads.
    pub(super) fn buffer(&self, index: Index<Buffer>) -> &[u8] {
        self.buffers.get(&index).map_or(&[], |&content| &self.contents[content])
    }

    /// The bytes of an image that has a URI, or why they could not be had.
    pub(super) fn image(&self, index: Index<Image>) -> Option<Result<&[u8], String>> {
        Some(self.images.get(&index)?.clone().map(|content| &**self.contents[content]))
    }

    fn fetch_buffer(
        &mut self,
        index: Index<Buffer>,
        document: &Document,
        binary_chunk: Option<&'a [u8]>,
        job: &mut Job,
    ) -> Result<usize, Cause> {
        let buffer = index.get(document)?;
        let what = describe(index, buffer.uri.as_deref());
        let content = match (&buffer.uri, binary_chunk) {
            (Some(uri), _) => (self.fetch_uri(uri, job))
                .map_err(|cause| Cause::Reference { what: what.clone(), cause: Box::new(cause) })?,
            (None, Some(chunk)) if index.position() == 0 => self.keep(chunk),
            (None, _) => return Err(malformed!("{what} has no data")),
        };
        let size = self.contents[content].len();
        let stated = buffer.byte_length.0;
        if size < stated {
            return Err(malformed!("{what} has {size} bytes, but should have {stated}"));
        }
        Ok(content)
    }

    fn fetch_uri(&mut self, uri: &str, job: &mut Job) -> Result<usize, Cause> {
        if let Some((kind, data)) = split_data_uri(uri) {
            let data = Cow::from(percent_decode_str(data));
            if !kind.ends_with(";base64") {
                return Ok(self.keep(data.into_owned()));
            }
            let bytes = BASE64.decode(data).map_err(|error| malformed!("bad base64: {error}"))?;
            return Ok(self.keep(bytes));
        }
        Ok(self.keep(job.fetch(&Cow::from(percent_decode_str(uri)), None)?))
    }

    fn keep(&mut self, content: impl Deref<Target = [u8]> + Sync + 'a) -> usize {
        self.contents.push(Box::new(content));
        self.contents.len() - 1
    }
}

/// The media type and the data of a `data:` URI.
fn split_data_uri(uri: &str) -> Option<(&str, &str)> {
    uri.strip_prefix("data:")?.split_once(',')
}

/// A buffer or an image as a message names it, with its file if it has one.
pub(super) fn describe(index: impl std::fmt::Display, uri: Option<&str>) -> String {
    match uri.filter(|uri| split_data_uri(uri).is_none()) {
        Some(uri) => format!("{index} ({})", Quoted(&percent_decode_str(uri).decode_utf8_lossy())),
        None => index.to_string(),
    }
}
