//! Colours and textures, given in a visual or named there.

use foldhash::HashMap;
use pleach_graph::{Node, Quoted, Texture};
use pleach_math::Color;

use crate::Cause;
use crate::job::Job;
use crate::xml::{self, Element};

/// The materials that say something, by name.
pub(super) struct Materials<'a>(HashMap<&'a str, &'a Element<'a>>);

impl<'a> Materials<'a> {
    /// A material that is given in one visual can be named in any other.
    pub(super) fn new(robot: &'a Element<'a>) -> Self {
        let visuals = robot.all("link").flat_map(|link| link.all("visual"));
        let all = robot.all("material").chain(visuals.flat_map(|visual| visual.all("material")));
        let mut named = HashMap::default();
        for material in all.filter(|material| is_defined(material)) {
            named.entry(material.get("name").unwrap_or_default()).or_insert(material);
        }
        Self(named)
    }

    /// Gives the node of a visual its colour and texture, which a mesh with no materials inherits.
    pub(super) fn paint(
        &self,
        mut node: Node,
        visual: &Element,
        job: &mut Job,
    ) -> Result<Node, Cause> {
        let Some(own) = visual.child("material") else { return Ok(node) };
        let name = own.get("name").filter(|name| !name.is_empty());
        let named = || self.0.get(name?).copied();
        let Some(material) = Some(own).filter(|own| is_defined(own)).or_else(named) else {
            if let Some(name) = name {
                job.ignore(format!("the material {}, which is given nowhere,", Quoted(name)));
            }
            return Ok(node);
        };
        if let Some(color) = material.child("color").filter(|color| color.get("rgba").is_some()) {
            node = node.color(rgba(color)?);
        }
        if let Some(name) = texture_name(material) {
            let file = job.fetch(name.as_bytes(), None);
            let what = format!("the texture {}", Quoted(name));
            if let Some(image) = job.decode_image(what, file.as_deref())? {
                node = node.texture(Texture::from(image));
            }
        }
        Ok(node)
    }
}

fn is_defined(material: &Element) -> bool {
    material.child("color").is_some() || texture_name(material).is_some()
}

fn texture_name<'a>(material: &'a Element) -> Option<&'a str> {
    material.child("texture")?.get("filename").filter(|name| !name.is_empty())
}

/// In sRGB, as ROS's viewers show it. Some files count to 255.
fn rgba(color: &Element) -> Result<Color, Cause> {
    let [r, g, b, a] = xml::rgba(color.required("rgba")?).map_err(|cause| color.error(cause))?;
    let full = if r.max(g).max(b) >= 2.0 { 255.0 } else { 1.0 };
    let [r, g, b] = [r, g, b].map(|channel| (channel / full).clamp(0.0, 1.0) as f32);
    let alpha = if a >= 2.0 { a / 255.0 } else { a };
    Ok(Color::srgb(r, g, b).with_alpha(alpha.clamp(0.0, 1.0) as f32))
}
