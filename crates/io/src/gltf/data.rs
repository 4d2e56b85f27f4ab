//! A document with its buffer views, and the count of what has been decoded from them.

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use draco_gltf::meshopt::{MeshoptFilter, MeshoptMode, decode_buffer_view};

use super::index::{Index, Whole};
use super::metadata::Metadata;
use super::schema::{Buffer, Document, Meshopt, View};
use super::sources::Sources;
use crate::Cause;
use crate::error::{Locate, malformed};
use crate::job::Job;
use crate::limits::{self, DECODED_BYTES};

pub(super) struct Data<'a> {
    pub document: &'a Document,
    views: Vec<Cow<'a, [u8]>>,
    spent: Arc<AtomicU64>,
    limit: u64,
}

impl<'a> Data<'a> {
    pub(super) fn new(
        document: &'a Document,
        sources: &'a Sources,
        job: &Job,
    ) -> Result<Self, Cause> {
        let limit = DECODED_BYTES.for_bytes(job.bytes_read());
        let mut data = Self { document, views: Vec::new(), spent: job.bytes_decoded(), limit };
        for (index, view) in Index::<View>::all(document) {
            let bytes = match &view.extensions.meshopt {
                Some(packed) => data.unpack(packed, sources).map(Cow::from),
                None => {
                    slice(sources, view.buffer, view.byte_offset, view.byte_length).map(Cow::from)
                }
            };
            data.views.push(bytes.at(index)?);
        }
        Ok(data)
    }

    pub(super) fn view(&self, index: Index<View>) -> Result<&[u8], Cause> {
        index.pick(&self.views).map(|bytes| &**bytes)
    }

    /// Asks for room for `count` things of `size` bytes, before they are made. Compression and
    /// reuse let a file describe far more than it holds, so all that multiplies comes through here.
    pub(super) fn spend(&self, count: usize, size: usize) -> Result<(), Cause> {
        let bytes = (count as u64).saturating_mul(size as u64);
        let before = self.spent.fetch_add(bytes.min(self.limit), Ordering::Relaxed);
        limits::at_most(DECODED_BYTES.what, before.saturating_add(bytes), self.limit)
    }

    /// The text of some metadata, of which many things may each want a copy.
    pub(super) fn carry(&self, metadata: &Metadata) -> Result<Option<Arc<str>>, Cause> {
        let text = metadata.to_text();
        text.as_ref().map_or(Ok(()), |text| self.spend(1, text.len()))?;
        Ok(text)
    }

    /// How many more bytes may be decoded.
    pub(super) fn room(&self) -> u64 {
        self.limit.saturating_sub(self.spent.load(Ordering::Relaxed))
    }

    fn unpack(&self, packed: &Meshopt, sources: &Sources) -> Result<Vec<u8>, Cause> {
        let source = slice(sources, packed.buffer, packed.byte_offset, packed.byte_length)?;
        let Whole(count) = packed.count;
        let Whole(stride) = packed.byte_stride;
        self.spend(count, stride)?;
        let mut bytes = vec![0; count * stride];
        let decoded = MeshoptMode::from_name(&packed.mode).and_then(|mode| {
            let filter = MeshoptFilter::from_name(packed.filter.as_deref().unwrap_or("NONE"))?;
            decode_buffer_view(&mut bytes, source, mode, filter, count, stride)
        });
        decoded.map(|()| bytes).map_err(|error| malformed!("{error}"))
    }
}

fn slice<'a>(
    sources: &'a Sources,
    buffer: Index<Buffer>,
    Whole(offset): Whole,
    Whole(length): Whole,
) -> Result<&'a [u8], Cause> {
    let bytes = sources.buffer(buffer).get(offset..).and_then(|rest| rest.get(..length));
    bytes.ok_or_else(|| malformed!("it runs past the end of {buffer}"))
}
