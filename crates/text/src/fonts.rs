//! The font of each character: the one that is built in, or else one of the system's.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use ab_glyph::{Font, FontArc, FontRef, FontVec};
use fontdb::{Database, FaceInfo, Stretch, Style, Weight};

static BUILT_IN: LazyLock<FontArc> = LazyLock::new(|| {
    FontArc::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).expect("the font is built in")
});

/// Listed when a character is first missed.
static SYSTEM: LazyLock<Mutex<SystemFonts>> = LazyLock::new(|| Mutex::new(SystemFonts::list()));

pub(crate) fn built_in() -> &'static FontArc {
    &BUILT_IN
}

/// The system's font for a character that the built-in one lacks, if it has one.
pub(crate) fn fallback(character: char) -> Option<FontArc> {
    let is_missing = BUILT_IN.glyph_id(character).0 == 0;
    Some(is_missing.then(|| SystemFont::with(character))??.font)
}

/// One of the system's fonts, for an interface that shows the same scripts as labels do. As bytes,
/// it is its file.
#[derive(Clone, Debug)]
pub struct SystemFont {
    font: FontArc,
    name: String,
    index: u32,
}

impl SystemFont {
    /// The plainest font that has a character, if any has.
    pub fn with(character: char) -> Option<Self> {
        SYSTEM.lock().unwrap_or_else(PoisonError::into_inner).font_of(character)
    }

    /// Its PostScript name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Which of its file's fonts it is.
    pub fn index(&self) -> u32 {
        self.index
    }
}

impl AsRef<[u8]> for SystemFont {
    fn as_ref(&self) -> &[u8] {
        self.font.font_data()
    }
}

struct SystemFonts {
    database: Database,
    /// The plainest first.
    faces: Vec<fontdb::ID>,
    loaded: Vec<SystemFont>,
    chosen: HashMap<char, Option<SystemFont>>,
}

impl SystemFonts {
    fn list() -> Self {
        let mut database = Database::new();
        database.load_system_fonts();
        let mut faces = Vec::from_iter(database.faces());
        faces.sort_by_key(|face| (oddness(face), &face.post_script_name));
        let faces = faces.iter().map(|face| face.id).collect();
        Self { database, faces, loaded: Vec::new(), chosen: HashMap::new() }
    }

    fn font_of(&mut self, character: char) -> Option<SystemFont> {
        if let Some(known) = self.chosen.get(&character) {
            return known.clone();
        }
        // A font that is in use comes first, so that a word keeps to one.
        let in_use = self.loaded.iter().find(|own| draws(&own.font, character)).cloned();
        let font = in_use.or_else(|| self.load_for(character));
        self.chosen.insert(character, font.clone());
        font
    }

    fn load_for(&mut self, character: char) -> Option<SystemFont> {
        let load = |bytes: &[u8], index| {
            let font = FontRef::try_from_slice_and_index(bytes, index).ok()?;
            draws(&font, character)
                .then(|| FontVec::try_from_vec_and_index(bytes.into(), index))?
                .ok()
        };
        let font = self.faces.iter().find_map(|&face| {
            let font = self.database.with_face_data(face, load)??.into();
            let FaceInfo { post_script_name, index, .. } = self.database.face(face)?;
            Some(SystemFont { font, name: post_script_name.clone(), index: *index })
        })?;
        Some(self.loaded.push_mut(font).clone())
    }
}

/// How unlike an upright sans-serif a face is.
fn oddness(face: &FaceInfo) -> impl Ord + use<> {
    (
        face.style != Style::Normal,
        face.weight.0.abs_diff(Weight::NORMAL.0),
        face.stretch != Stretch::Normal,
        face.monospaced,
        !face.post_script_name.contains("Sans"),
    )
}

/// A font of coloured emoji has glyphs with no outlines.
fn draws(font: &impl Font, character: char) -> bool {
    let glyph = font.glyph_id(character);
    let is_blank = || character.is_whitespace() || font.h_advance_unscaled(glyph) == 0.0;
    glyph.0 != 0 && (font.outline(glyph).is_some() || is_blank())
}
