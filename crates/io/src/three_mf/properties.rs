//! The groups of colours and UVs that objects and triangles pick from.

use foldhash::HashMap;
use pleach_graph::{Quoted, Wrap};
use pleach_math::{Color, Vec2};

use super::archive::part_name;
use crate::Cause;
use crate::job::Job;
use crate::xml::{Element, Stream};

#[derive(Default)]
pub(super) struct Properties {
    pub groups: HashMap<u32, Group>,
    pub maps: HashMap<u32, Map>,
}

pub(super) enum Group {
    Colors(Vec<Color>),
    /// On the map that has this id.
    Uvs(u32, Vec<Vec2>),
    /// Layers, of which only the lowest is drawn: its group, and each index into that.
    Layers(u32, Vec<u32>),
}

/// An image in the archive.
pub(super) struct Map {
    pub part: String,
    pub wrap: [Wrap; 2],
}

impl Properties {
    /// Reads the resource whose `start` has just been read, to its end.
    pub(super) fn read(
        &mut self,
        stream: &mut Stream,
        start: &Element,
        job: &mut Job,
    ) -> Result<(), Cause> {
        let group = match &*start.kind() {
            "basematerials" => Group::Colors(list(stream, "base", |it| color(it, "displaycolor"))?),
            "colorgroup" => Group::Colors(list(stream, "color", |it| color(it, "color"))?),
            "texture2dgroup" => Group::Uvs(start.index("texid")?, list(stream, "tex2coord", uv)?),
            "multiproperties" => {
                job.ignore("each layer of properties but the lowest");
                Group::Layers(
                    first(start, "pids")?,
                    list(stream, "multi", |it| first(it, "pindices"))?,
                )
            }
            "compositematerials" => {
                job.ignore("a mixture of materials");
                Group::Colors(list(stream, "composite", |_| Ok(Color::LIGHT_GREY))?)
            }
            "texture2d" => {
                let part = part_name(start.required("path")?);
                let wrap = ["tilestyleu", "tilestylev"].map(|name| wrap(start.get(name)));
                self.maps.insert(start.index("id")?, Map { part, wrap });
                return stream.skip();
            }
            _ => return stream.skip(),
        };
        self.groups.insert(start.index("id")?, group);
        Ok(())
    }
}

fn list<T>(
    stream: &mut Stream,
    kind: &str,
    read: impl Fn(&Element) -> Result<T, Cause>,
) -> Result<Vec<T>, Cause> {
    let mut items = Vec::new();
    stream.for_each(kind, |element| read(element).map(|item| items.push(item)))?;
    Ok(items)
}

/// `#rrggbb` or `#rrggbbaa`, in sRGB.
fn color(element: &Element, name: &str) -> Result<Color, Cause> {
    let Some(text) = element.get(name) else { return Ok(Color::LIGHT_GREY) };
    let digits = text.trim_start_matches('#');
    match (digits.len(), u32::from_str_radix(digits, 16)) {
        (6, Ok(rgb)) => Ok(Color::srgb_hex(rgb)),
        // Some programs write an alpha of zero for an opaque colour.
        (8, Ok(rgba)) if rgba & 0xff == 0 => Ok(Color::srgb_hex(rgba >> 8)),
        (8, Ok(rgba)) => Ok(Color::srgb_hex(rgba >> 8).with_alpha((rgba & 0xff) as f32 / 255.0)),
        _ => Err(element.error(format_args!("{} is not a colour", Quoted(text)))),
    }
}

fn uv(element: &Element) -> Result<Vec2, Cause> {
    let number = |name| element.number(name).map(|number| number.unwrap_or(0.0) as f32);
    Ok(Vec2::new(number("u")?, 1.0 - number("v")?))
}

fn first(element: &Element, name: &str) -> Result<u32, Cause> {
    let word = element.required(name)?.split_whitespace().next().unwrap_or("0");
    crate::xml::index(word.as_bytes()).map_err(|cause| element.error(cause))
}

fn wrap(style: Option<&str>) -> Wrap {
    match &*style.unwrap_or_default().to_ascii_lowercase() {
        "mirror" => Wrap::Mirror,
        "clamp" | "none" => Wrap::Clamp,
        _ => Wrap::Repeat,
    }
}
