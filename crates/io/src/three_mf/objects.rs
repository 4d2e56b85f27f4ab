//! The build's items as nodes. An object is one node, however often it is used.

use std::sync::Arc;

use foldhash::HashMap;
use pleach_graph::{Content, Hook, Image, Local, Material, Node, Quoted, Scene, Texture};
use pleach_math::{Color, Transform};

use super::archive::Archive;
use super::meshes::{self, Meshes, Paint};
use super::parse::{self, Object, Part, Use};
use crate::error::{Locate, malformed};
use crate::job::Job;
use crate::limits::{self, MAX_XML_DEPTH};
use crate::{Cause, xml};

/// The nodes of the `start` part's items, and the length of their unit.
pub(super) fn build(
    scene: &mut Scene,
    archive: Archive,
    start: &str,
    job: &mut Job,
) -> Result<(Vec<Node>, f64), Cause> {
    let (parts, built, images) = Default::default();
    let mut builder = Builder { scene, archive, job, parts, built, images, unpainted: 0 };
    let part = builder.part(start)?;
    let metres = part.metres;
    let items = std::mem::take(&mut part.items);
    if items.is_empty() {
        return Err(malformed!("its <build> has no items"));
    }
    let nodes = items.iter().map(|item| builder.place(item, start, 1)).collect::<Result<_, _>>()?;
    builder.job.repaired(builder.unpainted, "triangle", "left out the absent colours of {}");
    Ok((nodes, metres))
}

struct Builder<'a, 'b, 'job> {
    scene: &'b mut Scene,
    archive: Archive<'a>,
    job: &'b mut Job<'job>,
    /// By their names. An object is taken from its part when it is begun.
    parts: HashMap<String, Part>,
    /// By part and id. An object that has been begun has no hook yet.
    built: HashMap<(String, u32), Option<Hook>>,
    images: HashMap<String, Option<Image>>,
    unpainted: usize,
}

impl Builder<'_, '_, '_> {
    fn part(&mut self, name: &str) -> Result<&mut Part, Cause> {
        if !self.parts.contains_key(name) {
            let bytes = self.archive.unpack(name, self.job)?;
            let part = parse::parse(&xml::decode(&bytes), self.job).at(name)?;
            self.parts.insert(name.into(), part);
        }
        Ok(self.parts.entry(name.into()).or_default())
    }

    fn place(&mut self, used: &Use, within: &str, depth: u64) -> Result<Node, Cause> {
        limits::at_most("levels of components", depth, MAX_XML_DEPTH)?;
        let object = self.object(used.part.as_deref().unwrap_or(within), used.object, depth)?;
        let local = used.transform.to_trs().map_or(Local::Matrix(used.transform), Local::Trs);
        Ok(Node::new().local(local).child(object))
    }

    fn object(&mut self, part: &str, id: u32, depth: u64) -> Result<Hook, Cause> {
        let key = (part.to_owned(), id);
        if let Some(known) = self.built.get(&key) {
            return known.clone().ok_or_else(|| malformed!("object {id} is a component of itself"));
        }
        self.built.insert(key.clone(), None);
        let object = self.part(part)?.objects.remove(&id);
        let object = object.ok_or_else(|| malformed!("{part}: there is no object {id}"))?;
        let components = object.components.iter().map(|used| self.place(used, part, depth + 1));
        let components = components.collect::<Result<_, _>>()?;
        let hook = self.finish(object, components, part).at(format_args!("object {id}"))?;
        self.built.insert(key, Some(hook.clone()));
        Ok(hook)
    }

    /// Kept apart, so that the recursion's frames are small.
    #[inline(never)]
    fn finish(&mut self, object: Object, components: Vec<Node>, part: &str) -> Result<Hook, Cause> {
        // The model's top has the file's name, and `find` must not meet it twice.
        let name = Some(&*object.name).filter(|&name| name != self.job.name);
        let mut node = Node::new().name(name.unwrap_or_default()).children(components);
        if let Some(triangles) = object.mesh {
            let placement = triangles.origin.transform();
            let properties = &self.parts[part].properties;
            let Meshes { meshes, unpainted } =
                meshes::build(triangles, object.property, properties, self.job.crease)?;
            self.unpainted += unpainted;
            let mut parts = Vec::new();
            for (mesh, paint) in meshes {
                parts.push(pleach_graph::Part {
                    mesh,
                    material: self.material(paint, part)?.map(Arc::new),
                });
            }
            node = match placement {
                _ if parts.is_empty() => node,
                _ if placement == Transform::IDENTITY => {
                    node.content(Content::Mesh(parts.into_iter().collect()))
                }
                _ => node.child(Node::parts(parts).matrix(placement)),
            };
        }
        Ok(self.scene.insert(node)?)
    }

    fn material(&mut self, paint: Paint, part: &str) -> Result<Option<Material>, Cause> {
        let white = Material::blinn_phong(Color::WHITE);
        Ok(match paint {
            Paint::Inherited => None,
            Paint::Plain(color) => Some(Material::blinn_phong(color)),
            Paint::ByVertex => Some(white),
            Paint::Mapped(map) => self.texture(map, part)?.map(|texture| white.texture(texture)),
        })
    }

    fn texture(&mut self, id: u32, part: &str) -> Result<Option<Texture>, Cause> {
        let Some(map) = self.parts[part].properties.maps.get(&id) else {
            self.job.miss(format!("texture {id}"), "it is not in the file");
            return Ok(None);
        };
        if !self.images.contains_key(&map.part) {
            let file = self.archive.unpack(&map.part, self.job);
            let what = format!("the texture {}", Quoted(&map.part));
            self.images.insert(map.part.clone(), self.job.decode_image(what, file.as_deref())?);
        }
        Ok(self.images[&map.part].clone().map(|image| {
            let mut texture = Texture::from(image);
            texture.sampler.wrap = map.wrap;
            texture
        }))
    }
}
