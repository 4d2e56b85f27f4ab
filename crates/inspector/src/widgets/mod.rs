//! What the panels are made of. Nothing here edits a scene.

pub(crate) mod fonts;
pub(crate) mod form;
pub(crate) mod icons;
pub(crate) mod swatch;
pub(crate) mod theme;
pub(crate) mod thumbnails;
