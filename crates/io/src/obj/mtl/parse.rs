//! The statements of an MTL file.

use std::path::Path;
use std::sync::Arc;

use foldhash::HashMap;
use pleach_graph::{Image, Wrap};
use pleach_math::glam::Affine2;
use pleach_math::{DVec3, Vec2, Vec3};

use super::bake::Channel;
use crate::Cause;
use crate::job::{File, Job};
use crate::text::{self, quote};
use crate::words::Words;

/// What a library says of one material. Colours are sRGB.
#[derive(Default)]
pub(super) struct Definition {
    pub ambient: Option<Vec3>,
    pub diffuse: Option<Vec3>,
    pub specular: Option<Vec3>,
    pub emissive: Option<Vec3>,
    pub shininess: Option<f32>,
    pub dissolve: Option<f32>,
    pub transparency: Option<f32>,
    pub illumination: Option<f32>,
    pub roughness: Option<f32>,
    pub metallic: Option<f32>,
    /// By [`Slot`].
    pub maps: [Option<Map>; Slot::COUNT],
    /// The file of `map_Ka`.
    pub ambient_map: Option<Vec<u8>>,
}

/// What a map varies.
#[derive(Clone, Copy)]
pub(super) enum Slot {
    Diffuse,
    Opacity,
    Normal,
    Specular,
    Emissive,
    Roughness,
    Metallic,
}

pub(super) struct Map {
    pub file: Vec<u8>,
    pub library: Arc<Path>,
    /// The file's pixels, once they are loaded.
    pub image: Option<Image>,
    pub uv_transform: Affine2,
    pub wrap: Wrap,
    pub channel: Option<Channel>,
    pub bump_multiplier: f32,
    /// Whether its statement is an older one that exporters have turned to this use.
    pub is_borrowed: bool,
}

impl Slot {
    const COUNT: usize = Self::Metallic as usize + 1;

    /// The slot of a statement that was made for it.
    fn of(keyword: &[u8]) -> Option<Self> {
        Some(match keyword {
            b"map_kd" => Self::Diffuse,
            b"map_d" => Self::Opacity,
            b"norm" | b"map_norm" | b"map_normal" | b"map_kn" => Self::Normal,
            b"map_ks" => Self::Specular,
            b"map_ke" => Self::Emissive,
            b"map_pr" => Self::Roughness,
            b"map_pm" => Self::Metallic,
            _ => return None,
        })
    }

    /// The slot that Blender, and many after it, use an older statement for.
    fn borrowing(keyword: &[u8]) -> Option<Self> {
        Some(match keyword {
            b"bump" | b"map_bump" => Self::Normal,
            b"map_ns" => Self::Roughness,
            b"map_refl" => Self::Metallic,
            _ => return None,
        })
    }
}

/// A library's materials. A statement that cannot be used is reported, and the rest are kept.
pub(super) fn parse(library: &File, job: &mut Job) -> HashMap<Vec<u8>, Definition> {
    let text = text::ascii_compatible(library);
    let mut words = Words::new(&text);
    let mut definitions = Vec::new();
    while let Some(written) = words.any_word() {
        let keyword = written.to_ascii_lowercase();
        let what = || format!("the material statement {}", quote(written));
        if keyword == b"newmtl" {
            definitions.push((words.name().to_vec(), Definition::default()));
        } else if let Some((_, definition)) = definitions.last_mut() {
            match definition.set(&keyword, &mut words, &library.path, job) {
                Ok(true) => {}
                Ok(false) => job.ignore(what()),
                Err(cause) => job.miss(what(), cause),
            }
        }
        words.skip_line();
    }
    definitions.into_iter().collect()
}

impl Definition {
    pub(super) fn map(&self, slot: Slot) -> Option<&Map> {
        self.maps[slot as usize].as_ref()
    }

    /// Says whether the statement has a place, or needs none.
    fn set(
        &mut self,
        keyword: &[u8],
        words: &mut Words,
        library: &Arc<Path>,
        job: &mut Job,
    ) -> Result<bool, Cause> {
        match keyword {
            b"ka" => self.ambient = Some(reflectance(words)?),
            b"kd" => self.diffuse = Some(reflectance(words)?),
            b"ks" => self.specular = Some(reflectance(words)?),
            b"ke" => self.emissive = Some(color(words)?),
            b"ns" => self.shininess = Some(words.number()?.max(0.0) as f32),
            b"d" => self.dissolve = Some(fraction(words)?),
            b"tr" => self.transparency = Some(fraction(words)?),
            b"illum" => self.illumination = Some(words.number()? as f32),
            b"pr" => self.roughness = Some(fraction(words)?),
            b"pm" => self.metallic = Some(fraction(words)?),
            b"map_ka" => self.ambient_map = Map::parse(words, library, job).map(|map| map.file),
            // Exporters write these for every material, and they matter only to what is reported next.
            b"ni" | b"sharpness" | b"pcr" | b"anisor" => {}
            b"ps" | b"pc" | b"aniso" => return Ok(words.number()? == 0.0),
            b"tf" => return Ok([Vec3::ZERO, Vec3::ONE].contains(&color(words)?)),
            _ => {
                let own = Slot::of(keyword);
                let Some(slot) = own.or(Slot::borrowing(keyword)) else { return Ok(false) };
                if let Some(map) = Map::parse(words, library, job) {
                    self.set_map(slot, Map { is_borrowed: own.is_none(), ..map }, job);
                }
            }
        }
        Ok(true)
    }

    /// Of two maps for one slot, the later is kept, unless only it is borrowed.
    fn set_map(&mut self, slot: Slot, mut map: Map, job: &mut Job) {
        let Some(kept) = &mut self.maps[slot as usize] else {
            self.maps[slot as usize] = Some(map);
            return;
        };
        if kept.is_borrowed || !map.is_borrowed {
            std::mem::swap(kept, &mut map);
        }
        if map.file != kept.file {
            let [dropped, kept] = [&map, kept].map(|map| text::quote_name(&map.file));
            job.miss(format!("the texture {dropped}"), format!("{kept} takes its place"));
        }
    }
}

impl Map {
    /// The options of a map, and then its file, if it names one.
    fn parse(words: &mut Words, library: &Arc<Path>, job: &mut Job) -> Option<Self> {
        let mut scale = Vec2::ONE;
        let mut offset = Vec2::ZERO;
        let mut wrap = Wrap::Repeat;
        let mut channel = None;
        let mut bump_multiplier = 1.0;
        while let mut ahead = *words
            && let Some([b'-', option @ ..]) = ahead.word()
        {
            let mut is_used = true;
            match option {
                b"s" => scale = numbers(&mut ahead, scale),
                b"o" => offset = numbers(&mut ahead, offset),
                b"bm" => bump_multiplier = numbers(&mut ahead, Vec2::ONE).x,
                b"clamp" if ahead.word() == Some(b"on") => wrap = Wrap::Clamp,
                b"clamp" => wrap = Wrap::Repeat,
                b"imfchan" => channel = ahead.word().and_then(Channel::named),
                b"t" => is_used = numbers(&mut ahead, Vec2::ZERO) == Vec2::ZERO,
                b"mm" => is_used = numbers(&mut ahead, Vec2::Y) == Vec2::Y,
                // These tune one renderer's filtering.
                b"blendu" | b"blendv" | b"boost" | b"cc" | b"texres" => _ = ahead.word(),
                b"type" => {
                    job.ignore("a reflection map");
                    return None;
                }
                _ => break,
            }
            if !is_used {
                job.ignore(format!("the map option -{}", option.escape_ascii()));
            }
            *words = ahead;
        }
        // The options have v running up the image, and meshes have it running down.
        let shift = Vec2::new(offset.x, 1.0 - scale.y - offset.y);
        Some(Self {
            file: Some(words.name()).filter(|name| !name.is_empty())?.into(),
            library: library.clone(),
            image: None,
            uv_transform: Affine2::from_scale_angle_translation(scale, 0.0, shift),
            wrap,
            channel,
            bump_multiplier,
            is_borrowed: false,
        })
    }
}

/// Three numbers, or one for a grey.
fn color(words: &mut Words) -> Result<Vec3, Cause> {
    let r = words.number()?;
    let color = match words.optional_number()? {
        Some(g) => DVec3::new(r, g, words.number()?),
        None => DVec3::splat(r),
    };
    Ok(color.as_vec3().clamp(Vec3::ZERO, Vec3::splat(255.0)))
}

/// A colour that is out of 1, or else out of 255.
fn reflectance(words: &mut Words) -> Result<Vec3, Cause> {
    let color = color(words)?;
    let is_in_bytes = color.max_element() >= 2.0 && color == color.round();
    Ok(if is_in_bytes { color / 255.0 } else { color })
}

fn fraction(words: &mut Words) -> Result<f32, Cause> {
    words.accept("-halo");
    Ok(words.number()?.clamp(0.0, 1.0) as f32)
}

/// Reads up to three numbers, and keeps the first two.
fn numbers(words: &mut Words, defaults: Vec2) -> Vec2 {
    let mut values = defaults.extend(0.0);
    for value in values.as_mut() {
        let mut ahead = *words;
        let Some(Ok(number)) = ahead.try_number() else { break };
        *value = number as f32;
        *words = ahead;
    }
    values.truncate()
}
