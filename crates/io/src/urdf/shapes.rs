//! A link's visual and collision shapes.

use foldhash::HashSet;
use pleach_graph::{Hook, Local, Node, NodeId, Quoted, Scene};
use pleach_math::{DVec3, Trs, Vec3};
use pleach_mesh::{Capsule, Cube, Cylinder, IntoMesh, Mesh, MeshError, Sphere};

use super::materials::Materials;
use super::origin;
use super::tree::Tree;
use crate::Cause;
use crate::job::Job;
use crate::xml::{self, Element};

pub(super) struct Shapes<'a> {
    tree: &'a Tree<'a>,
    materials: Materials<'a>,
    /// Of size 1, and scaled, so that each kind is stored and drawn once.
    cube: Mesh,
    cylinder: Mesh,
    sphere: Mesh,
    /// The tops of the mesh files that have been read.
    models: HashSet<NodeId>,
    links_done: usize,
}

impl<'a> Shapes<'a> {
    pub(super) fn new(robot: &'a Element<'a>, tree: &'a Tree<'a>) -> Result<Self, MeshError> {
        Ok(Self {
            tree,
            materials: Materials::new(robot),
            cube: Cube::new(1.0).into_mesh()?,
            cylinder: Cylinder::new(1.0, 1.0).into_mesh()?,
            sphere: Sphere::new(1.0).into_mesh()?,
            models: HashSet::default(),
            links_done: 0,
        })
    }

    /// The node of a link, with its visuals and then a hidden group of its collision shapes.
    pub(super) fn link(
        &mut self,
        scene: &mut Scene,
        link: &Element,
        job: &mut Job,
    ) -> Result<Node, Cause> {
        let mut node = Node::new().name(link.required("name")?);
        for visual in link.all("visual") {
            if let Some(shape) = self.shape(scene, visual, job)? {
                node = node.child(self.materials.paint(shape, visual, job)?);
            }
        }
        let mut collisions = Vec::new();
        for collision in link.all("collision") {
            collisions.extend(self.shape(scene, collision, job)?);
        }
        if !collisions.is_empty() {
            node = node.child(Node::collision_shapes().children(collisions));
        }
        self.links_done += 1;
        Ok(node)
    }

    /// The node of a `visual` or a `collision`, unless it has nothing that can be shown.
    fn shape(
        &mut self,
        scene: &mut Scene,
        element: &Element,
        job: &mut Job,
    ) -> Result<Option<Node>, Cause> {
        let geometry = element.child("geometry").and_then(|geometry| geometry.children.first());
        let Some(geometry) = geometry else { return Ok(None) };
        let size = |name| {
            let size = geometry.number(name)?.map(|size| size as f32);
            size.ok_or_else(|| geometry.error(format_args!("it has no {name}")))
        };
        let (node, scale) = match &*geometry.kind() {
            "box" => {
                let sides =
                    geometry.numbers("size")?.ok_or_else(|| geometry.error("it has no size"))?;
                (Node::mesh(self.cube.clone()), DVec3::from(sides).as_vec3())
            }
            "cylinder" => {
                let radius = size("radius")?;
                (Node::mesh(self.cylinder.clone()), Vec3::new(radius, radius, size("length")?))
            }
            "sphere" => (Node::mesh(self.sphere.clone()), Vec3::splat(size("radius")?)),
            "capsule" => {
                let capsule = Capsule::new(size("radius")?, size("length")?).into_mesh();
                (Node::mesh(capsule.map_err(|error| geometry.error(error))?), Vec3::ONE)
            }
            "mesh" => {
                let Some(model) = self.model(scene, geometry, job)? else { return Ok(None) };
                (Node::new().child(model), mesh_scale(geometry)?)
            }
            other => {
                job.ignore(format!("the geometry {}", Quoted(other)));
                return Ok(None);
            }
        };
        let name = element.get("name").filter(|name| !self.tree.uses_name(name));
        let local = Local::Trs(Trs { scale, ..origin(element)? });
        Ok(Some(node.name(name.unwrap_or_default()).local(local)))
    }

    /// The subgraph of a mesh file, unless that cannot be had.
    fn model(
        &mut self,
        scene: &mut Scene,
        mesh: &Element,
        job: &mut Job,
    ) -> Result<Option<Hook>, Cause> {
        let name = mesh.required("filename")?;
        let share = |links: usize| links as f32 / self.tree.links.len() as f32;
        let span = share(self.links_done)..share(self.links_done + 1);
        let model = match job.load(scene, name.as_bytes(), span) {
            Ok(model) => model,
            Err(Cause::Reference { cause, .. }) => {
                job.miss(format!("the mesh {}", Quoted(name)), cause);
                return Ok(None);
            }
            Err(other) => return Err(other),
        };
        if self.models.insert(model.id()) {
            self.rename_rivals(scene, &model)?;
        }
        Ok(Some(model))
    }

    /// A mesh file and its nodes are often named after the link, which must be found by that name.
    fn rename_rivals(&self, scene: &mut Scene, model: &Hook) -> Result<(), Cause> {
        let rivals = scene.node(model)?.subgraph().filter_map(|node| {
            let name = node.name().filter(|name| self.tree.uses_name(name))?;
            Some((node.id(), format!("{name} mesh")))
        });
        for (node, name) in Vec::from_iter(rivals) {
            scene.edit(node)?.set_name(name);
        }
        Ok(())
    }
}

/// Three factors or, in some files, one.
fn mesh_scale(mesh: &Element) -> Result<Vec3, Cause> {
    let scale = match mesh.get("scale").map(xml::numbers) {
        Some(Ok([factor])) => [factor; 3],
        _ => mesh.numbers("scale")?.unwrap_or([1.0; 3]),
    };
    Ok(DVec3::from(scale).as_vec3())
}
