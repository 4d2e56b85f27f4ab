//! What every reader needs during one load: the options, other files, the limits and the report.

use std::ops::Range;
use std::path::Path;

use foldhash::HashSet;
use foldhash::fast::RandomState;
use image::metadata::Orientation;
use indexmap::IndexMap;
use pleach_graph::{Child, Image, Node};
use pleach_math::{Angle, Axis, DQuat, DVec3, Transform, Vec3};
use rayon::prelude::*;

use crate::limits::{DECODED_BYTES, MODEL_PIXELS, PIXELS};
use crate::references::References;
use crate::{Cause, Loader, Warning, images};

pub(crate) struct Job<'a> {
    /// The file's name, without its extension.
    pub name: &'a str,
    pub crease: Angle,
    pub references: References,
    /// The size of the file and of all that it has referred to.
    pub bytes_read: u64,
    /// Whether the file becomes the scene itself, which is new.
    pub is_whole: bool,
    /// Whether Pleach's own extension is passed over.
    pub is_plain: bool,
    unit: f64,
    up: Option<Axis>,
    report: Vec<Warning>,
    reported: HashSet<Warning>,
    progress: &'a mut dyn FnMut(f32),
    done: f32,
}

/// An image's file or why there is none, and what to call it in the report.
pub(crate) type ImageFile<'a> = (String, Result<&'a [u8], String>);

impl<'a> Job<'a> {
    pub(crate) fn new(
        loader: &'a mut Loader<'_>,
        name: &'a str,
        references: References,
        size: usize,
        is_whole: bool,
    ) -> Self {
        Self {
            name,
            crease: loader.crease,
            references,
            bytes_read: size as u64,
            is_whole,
            is_plain: loader.is_plain,
            unit: loader.unit,
            up: loader.up,
            report: Vec::new(),
            reported: HashSet::default(),
            progress: &mut *loader.progress,
            done: 0.0,
        }
    }

    /// Reads a file that [`references`](Self::references) has found.
    pub(crate) fn read(&mut self, path: &Path) -> Result<Vec<u8>, Cause> {
        let bytes = std::fs::read(path)?;
        self.bytes_read += bytes.len() as u64;
        Ok(bytes)
    }

    /// Decodes all of a model's images, in parallel. Those that cannot be had are reported.
    pub(crate) fn decode_images(
        &mut self,
        files: &[ImageFile],
    ) -> Result<Vec<Option<Image>>, Cause> {
        // Images that are the same bytes of one file are one image.
        let mut distinct = IndexMap::<_, &[u8], RandomState>::default();
        let mut number = |bytes| distinct.insert_full(std::ptr::from_ref(bytes), bytes).0;
        let numbers = Vec::from_iter(files.iter().map(|(_, file)| file.clone().map(&mut number)));
        let distinct = Vec::from_iter(distinct.into_values());
        DECODED_BYTES.check(distinct.iter().map(|it| it.len() as u64).sum(), self.bytes_read)?;
        let mut pixels = 0;
        for bytes in &distinct {
            match images::read_header(bytes) {
                Ok((_, more)) => pixels += more,
                Err(cause @ Cause::TooLarge { .. }) => return Err(cause),
                Err(_) => {}
            }
        }
        PIXELS.check(pixels, self.bytes_read).and(MODEL_PIXELS.check(pixels, self.bytes_read))?;
        // UVs address an image as it is stored, whichever way up its camera was.
        let decode = |&bytes| images::read_pixels(bytes, Orientation::NoTransforms).map(Image::new);
        let decoded: Vec<_> = distinct.par_iter().with_max_len(1).map(decode).collect();
        let keep = |(number, (what, _)): (Result<usize, _>, &ImageFile)| {
            let image = number.and_then(|at| decoded[at].as_ref().map_err(Cause::to_string));
            image.cloned().map_err(|cause| self.miss(what.clone(), cause)).ok()
        };
        Ok(numbers.into_iter().zip(files).map(keep).collect())
    }

    pub(crate) fn warn(&mut self, warning: Warning) {
        if self.reported.insert(warning.clone()) {
            self.report.push(warning);
        }
    }

    pub(crate) fn miss(&mut self, what: String, cause: impl ToString) {
        self.warn(Warning::Missing { what, cause: cause.to_string() });
    }

    pub(crate) fn ignore(&mut self, what: impl Into<String>) {
        self.warn(Warning::Ignored(what.into()));
    }

    /// Says that `fraction` is done of a stage that covers `span` of the load.
    #[inline]
    pub(crate) fn advance(&mut self, span: Range<f32>, fraction: f32) {
        let done = span.start + fraction * (span.end - span.start);
        if done >= self.done + 0.01 {
            self.done = done;
            (self.progress)(done);
        }
    }

    /// From the file's unit and axes to the scene's. `usual_up` is what the format has up.
    pub(crate) fn conversion(&self, usual_up: Axis, scene_up: Axis) -> Transform {
        let (from, to) = (DVec3::from(self.up.unwrap_or(usual_up)), DVec3::from(scene_up));
        let turn = Transform::from_rotation(DQuat::from_rotation_arc(from, to));
        // A quarter turn about an axis has whole numbers in its matrix.
        let linear =
            pleach_math::Mat3::from_cols_array(&turn.linear.to_cols_array().map(f32::round));
        Transform { linear, ..turn } * Transform::from_scale(Vec3::splat(self.unit as f32))
    }

    pub(crate) fn finish(self) -> Vec<Warning> {
        (self.progress)(1.0);
        self.report
    }
}

/// The top of a model. The conversion has a node of its own, so that the user can place the top.
pub(crate) fn top<C: Into<Child>>(
    name: &str,
    conversion: Transform,
    children: impl IntoIterator<Item = C>,
) -> Node {
    let top = Node::new().name(name);
    if conversion == Transform::IDENTITY {
        return top.children(children);
    }
    top.child(Node::new().name("unit and axes").matrix(conversion).children(children))
}
