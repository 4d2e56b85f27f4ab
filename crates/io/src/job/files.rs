//! The files that a load refers to: each is read once and decoded once, within the limits.

use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::{io, ptr};

use foldhash::HashMap;
use foldhash::fast::RandomState;
use image::metadata::Orientation;
use indexmap::IndexMap;
use pleach_graph::Image;
use rayon::prelude::*;

use super::Job;
use crate::limits::{DECODED_BYTES, MODEL_PIXELS, PIXELS};
use crate::references::{self, References};
use crate::{Cause, Format, images, text};

/// A file that a model refers to. It derefs to its bytes, which clones share.
#[derive(Clone)]
pub(crate) struct File {
    pub path: Arc<Path>,
    bytes: Arc<Vec<u8>>,
}

/// An image's file or why there is none, and what to call it in the report.
pub(crate) type ImageFile<'a> = (String, Result<&'a [u8], String>);

pub(super) struct Files {
    pub references: References,
    fetched: HashMap<PathBuf, Result<File, Arc<io::Error>>>,
    /// By the address of its bytes, each of those files and the image that it has been decoded to.
    images: HashMap<*const [u8], Option<Image>>,
    bytes_read: u64,
    bytes_decoded: Arc<AtomicU64>,
    pixels: u64,
}

impl Files {
    pub(super) fn new(references: References, model_size: usize) -> Self {
        Self {
            references,
            fetched: HashMap::default(),
            images: HashMap::default(),
            bytes_read: model_size as u64,
            bytes_decoded: Arc::default(),
            pixels: 0,
        }
    }
}

impl Job<'_> {
    /// The size of the model and of all that it has referred to.
    pub(crate) fn bytes_read(&self) -> u64 {
        self.shared.files.bytes_read
    }

    /// The whole load's count towards [`DECODED_BYTES`], for a reader's threads to add to.
    pub(crate) fn bytes_decoded(&self) -> Arc<AtomicU64> {
        self.shared.files.bytes_decoded.clone()
    }

    /// The file that is named relative to the file `beside`, or else to the model.
    pub(crate) fn fetch(&mut self, reference: &[u8], beside: Option<&Path>) -> Result<File, Cause> {
        let file = self.find(reference, beside).and_then(|path| Ok(self.read_once(path)?));
        file.map_err(|cause| match cause {
            Cause::Io(error) if str::from_utf8(reference).is_err() => {
                let advice = "its name is not UTF-8: save the file that names it as UTF-8";
                io::Error::new(error.kind(), advice).into()
            }
            other => other,
        })
    }

    pub(super) fn find(
        &mut self,
        reference: &[u8],
        beside: Option<&Path>,
    ) -> Result<PathBuf, Cause> {
        let folder = beside.and_then(Path::parent).or(self.folder.as_deref());
        let folder = folder.ok_or(Cause::OutOfReach)?;
        let references = &mut self.shared.files.references;
        match self.format {
            Format::Urdf => references.find_uri(folder, &text::decode(reference)),
            _ => references.find(folder, reference),
        }
    }

    /// Lets a robot refer to the files of its own package.
    pub(crate) fn enter_package(&mut self) {
        // A robot that another file names would otherwise widen that file's reach.
        if !self.is_nested() {
            self.shared.files.references.enter_package();
        }
    }

    /// Where the file's references start from, unless it can make none.
    pub(crate) fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub(super) fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        let bytes = references::read(self.resolver.as_deref_mut(), path)?;
        self.shared.files.bytes_read += bytes.len() as u64;
        Ok(bytes)
    }

    fn read_once(&mut self, path: PathBuf) -> io::Result<File> {
        if !self.shared.files.fetched.contains_key(&path) {
            let bytes = self.read(&path);
            let file = bytes.map(|bytes| File { path: path.as_path().into(), bytes: bytes.into() });
            let files = &mut self.shared.files;
            files.images.extend(file.iter().map(|file| (ptr::from_ref(&**file), None)));
            files.fetched.insert(path.clone(), file.map_err(Arc::new));
        }
        let file = self.shared.files.fetched[&path].clone();
        file.map_err(|error| io::Error::new(error.kind(), error))
    }

    /// Asks for room for more pixels, before they are made.
    pub(crate) fn spend_pixels(&mut self, count: u64) -> Result<(), Cause> {
        let Files { pixels, bytes_read, .. } = &mut self.shared.files;
        PIXELS.check(*pixels + count, *bytes_read)?;
        MODEL_PIXELS.check(*pixels + count, *bytes_read)?;
        *pixels += count;
        Ok(())
    }

    /// Decodes one image, or reports `what` as missing.
    pub(crate) fn decode_image(
        &mut self,
        what: String,
        file: Result<&[u8], &Cause>,
    ) -> Result<Option<Image>, Cause> {
        Ok(self.decode_images(&[(what, file.map_err(Cause::to_string))])?.pop().flatten())
    }

    /// Decodes all of a model's images, in parallel. Those that cannot be had are reported.
    pub(crate) fn decode_images(
        &mut self,
        files: &[ImageFile],
    ) -> Result<Vec<Option<Image>>, Cause> {
        // Images that are the same bytes of one file are one image.
        let mut distinct = IndexMap::<_, _, RandomState>::default();
        let mut number = |bytes| {
            let address = ptr::from_ref(bytes);
            let known = self.shared.files.images.get(&address).cloned().flatten();
            distinct.insert_full(address, (bytes, known)).0
        };
        let numbers = Vec::from_iter(files.iter().map(|(_, file)| file.clone().map(&mut number)));
        let distinct: Vec<(&[u8], Option<Image>)> = distinct.into_values().collect();
        let new = distinct.iter().filter(|(_, known)| known.is_none()).map(|&(bytes, _)| bytes);
        DECODED_BYTES
            .check(new.clone().map(|bytes| bytes.len() as u64).sum(), self.bytes_read())?;
        self.spend_pixels(new.map(count_pixels).sum::<Result<_, _>>()?)?;

        let decode = |(bytes, known): &(&[u8], Option<Image>)| match known {
            Some(image) => Ok(image.clone()),
            // UVs address an image as it is stored, whichever way up its camera was.
            None => images::read_pixels(bytes, Orientation::NoTransforms).map(Image::new),
        };
        let decoded: Vec<_> = distinct.par_iter().with_max_len(1).map(decode).collect();
        for (&(bytes, _), image) in distinct.iter().zip(&decoded) {
            if let Some(known) = self.shared.files.images.get_mut(&ptr::from_ref(bytes)) {
                *known = image.as_ref().ok().cloned();
            }
        }
        let keep = |(number, (what, _)): (Result<usize, _>, &ImageFile)| {
            let image = number.and_then(|at| decoded[at].as_ref().map_err(Cause::to_string));
            image.cloned().map_err(|cause| self.miss(what.clone(), cause)).ok()
        };
        Ok(numbers.into_iter().zip(files).map(keep).collect())
    }
}

/// An image that is damaged has none, and is reported when it is decoded.
fn count_pixels(file: &[u8]) -> Result<u64, Cause> {
    match images::count_pixels(file) {
        Ok(pixels) => Ok(pixels),
        Err(cause @ Cause::TooLarge { .. }) => Err(cause),
        Err(_) => Ok(0),
    }
}

impl Deref for File {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes
    }
}
