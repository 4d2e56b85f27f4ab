//! Pictures that are drawn a slice at a time, and kept for as long as their lists live.

use std::sync::{Arc, Weak};

use pleach_draw::DrawList;
use pleach_math::Color;

use super::{SceneFormat, SceneTarget};
use crate::GlError;
use crate::device::Device;
use crate::draw::Progress;

pub(crate) struct SlicedPicture {
    list: Weak<DrawList>,
    format: SceneFormat,
    background: Color,
    /// Its own, since other pictures are drawn between its slices.
    pub scene: SceneTarget,
    /// Where the next slice starts, unless it is whole.
    pub next: Option<Progress>,
}

#[derive(Default)]
pub(crate) struct SlicedPictures(Vec<SlicedPicture>);

impl SlicedPictures {
    /// The picture of this very list, if one has been started.
    pub(crate) fn find(
        &mut self,
        list: &DrawList,
        format: SceneFormat,
        background: Color,
    ) -> Option<&mut SlicedPicture> {
        let is_of_list = |picture: &&mut SlicedPicture| std::ptr::eq(picture.list.as_ptr(), list);
        let picture = self.0.iter_mut().find(is_of_list)?;
        (picture.format == format && picture.background == background).then_some(picture)
    }

    /// The same, or else a new one in place of any other of that list.
    pub(crate) fn find_or_start(
        &mut self,
        device: &Arc<Device>,
        list: &Arc<DrawList>,
        format: SceneFormat,
        background: Color,
    ) -> Result<&mut SlicedPicture, GlError> {
        let list = Arc::downgrade(list);
        self.0.retain(|picture| {
            !picture.list.ptr_eq(&list)
                || (picture.format == format && picture.background == background)
        });
        if let Some(index) = self.0.iter().position(|picture| picture.list.ptr_eq(&list)) {
            return Ok(&mut self.0[index]);
        }
        let scene = SceneTarget::new(device, format)?;
        let next = Some(Progress::default());
        Ok(self.0.push_mut(SlicedPicture { list, format, background, scene, next }))
    }

    pub(crate) fn release_unused(&mut self) {
        self.0.retain(|picture| picture.list.strong_count() > 0);
    }
}
