//! The tree of nodes, in which an instanced node is a shared one.

use foldhash::HashMap;
use pleach_graph::{Child, Content, Hook, Node, Part, Quoted, Scene};
use pleach_math::Transform;

use super::effects::Materials;
use super::library::{Address, Library, address};
use super::meshes::Geometries;
use super::transforms;
use crate::Cause;
use crate::job::Job;
use crate::limits::{self, DECODED_BYTES, MAX_XML_DEPTH};
use crate::xml::Element;

/// The top nodes of a `visual_scene`.
pub(super) fn build<'a>(
    scene: &mut Scene,
    visual_scene: &'a Element<'a>,
    library: &Library<'a>,
    geometries: Geometries<'a>,
    job: &mut Job,
) -> Result<Vec<Child>, Cause> {
    let materials = Materials::default();
    let built = HashMap::default();
    let mut builder = Builder { scene, library, geometries, materials, job, built, parts: 0 };
    visual_scene.all("node").map(|node| builder.node(node, 1).map(Child::from)).collect()
}

struct Builder<'a, 'b, 'job> {
    scene: &'b mut Scene,
    library: &'b Library<'a>,
    geometries: Geometries<'a>,
    materials: Materials,
    job: &'b mut Job<'job>,
    /// A node that has been begun has no hook yet.
    built: HashMap<Address, Option<Hook>>,
    parts: usize,
}

/// An instance of a geometry, and where that is within its node.
struct Shape {
    parts: Vec<Part>,
    placement: Transform,
}

impl<'a> Builder<'a, '_, '_> {
    fn node(&mut self, element: &'a Element<'a>, depth: u64) -> Result<Hook, Cause> {
        limits::at_most("levels of nested nodes", depth, MAX_XML_DEPTH)?;
        if let Some(known) = self.built.get(&address(element)) {
            return known.clone().ok_or_else(|| element.error("it is an instance within itself"));
        }
        self.built.insert(address(element), None);
        let mut children = Vec::new();
        for child in &element.children {
            let below = match &*child.kind() {
                "node" => Some(child),
                "instance_node" => self.instanced(child, "node"),
                _ => None,
            };
            children.extend(below.map(|below| self.node(below, depth + 1)).transpose()?);
        }
        let hook = self.finish(element, children)?;
        self.built.insert(address(element), Some(hook.clone()));
        Ok(hook)
    }

    /// Kept apart, so that the recursion's frames are small.
    #[inline(never)]
    fn finish(&mut self, element: &Element, children: Vec<Hook>) -> Result<Hook, Cause> {
        let name = element.get("name").or(element.get("id")).unwrap_or_default();
        let mut node = Node::new().name(name).local(transforms::local(element, self.job)?);
        let mut own = Vec::new();
        for child in &element.children {
            let shape = match &*child.kind() {
                "instance_geometry" => {
                    self.shape(child, self.library.find("geometry", url(child)))?
                }
                "instance_controller" => self.controlled(child)?,
                // Modellers leave these in the meshes of robots, where nobody wants them.
                "instance_camera" | "instance_light" if !self.job.is_nested() => {
                    self.job.ignore("each camera and light");
                    None
                }
                _ => None,
            };
            match shape {
                Some(Shape { parts, placement }) if placement == Transform::IDENTITY => {
                    own.extend(parts)
                }
                Some(Shape { parts, placement }) => {
                    node = node.child(Node::parts(parts).matrix(placement))
                }
                None => {}
            }
        }
        if !own.is_empty() {
            node = node.content(Content::Mesh(own.into_iter().collect()));
        }
        self.scene.insert(node.children(children)).map_err(|error| element.error(error))
    }

    fn shape(
        &mut self,
        instance: &Element,
        geometry: Option<&Element>,
    ) -> Result<Option<Shape>, Cause> {
        let Some(geometry) = geometry.and_then(|it| self.geometries.get(&address(it))) else {
            let what = format!("the geometry {}", Quoted(url(instance)));
            self.job.miss(what, "the file has no such mesh");
            return Ok(None);
        };
        self.parts += geometry.meshes.len();
        DECODED_BYTES.check(self.parts as u64 * 256, self.job.bytes_read())?;
        let bindings = instance.descendants().filter(|it| it.is("instance_material"));
        let targets: HashMap<&str, &str> =
            bindings.filter_map(|it| Some((it.get("symbol")?, it.get("target")?))).collect();
        let mut parts = Vec::new();
        for (mesh, symbol) in &geometry.meshes {
            // With no binding, exporters mean the material whose id is the symbol.
            let target = symbol.map(|symbol| targets.get(symbol).copied().unwrap_or(symbol));
            let material = target.and_then(|target| self.library.find("material", target));
            let material = self.materials.get(material, mesh, self.library, self.job)?;
            parts.push(Part { mesh: mesh.clone(), material });
        }
        Ok(Some(Shape { parts, placement: geometry.origin.transform() }))
    }

    /// A skinned or morphed geometry, as it is at rest.
    fn controlled(&mut self, instance: &Element) -> Result<Option<Shape>, Cause> {
        const MOST_STACKED: usize = 4;
        self.job.ignore("each skin and morph");
        let mut source = url(instance);
        let mut bind = Transform::IDENTITY;
        for _ in 0..MOST_STACKED {
            let controller = self.library.find("controller", source);
            let Some(deformer) = controller.and_then(|it| it.child("skin").or(it.child("morph")))
            else {
                break;
            };
            if let Some(matrix) = deformer.child("bind_shape_matrix") {
                bind = bind * Transform::from_matrix(transforms::matrix(matrix)?);
            }
            source = deformer.required("source")?;
        }
        let shape = self.shape(instance, self.library.find("geometry", source))?;
        Ok(shape.map(|shape| Shape { placement: bind * shape.placement, ..shape }))
    }

    fn instanced(&mut self, instance: &Element, kind: &str) -> Option<&'a Element<'a>> {
        let found = self.library.find(kind, url(instance));
        if found.is_none() {
            self.job.miss(format!("the {kind} {}", Quoted(url(instance))), "it is not in the file");
        }
        found
    }
}

fn url<'a>(instance: &'a Element) -> &'a str {
    instance.get("url").unwrap_or_default()
}
