//! Writing STL, OBJ and PLY, which have no graph: each path's meshes are written where it puts them.

mod mtl;
mod obj;
mod omissions;
mod ply;
mod stl;

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use pleach_file::Destination;
use pleach_graph::{Material, Occurrence, Surface, Texture, View};
use pleach_math::{Color, DVec3, Transform, Vec3, deg};
use pleach_mesh::{IntoMesh, Mesh, MeshBuilder, Topology};

use crate::origin::Origin;
use crate::{Cause, Format, Warning};

/// A format that has no graph.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flat {
    Stl,
    Obj,
    Ply,
}

/// A scene's meshes, ready to be written.
pub(crate) struct Export {
    format: Flat,
    shapes: Vec<Shape>,
}

/// One part or instance of one path.
#[derive(Clone)]
struct Shape {
    /// That of its node, or else of the nearest above that has one.
    name: String,
    mesh: Mesh,
    world: Transform,
    color: Color,
    material: Arc<Material>,
    texture: Option<Texture>,
}

impl Flat {
    pub(crate) fn of(format: Format) -> Option<Self> {
        match format {
            Format::Stl => Some(Self::Stl),
            Format::Obj => Some(Self::Obj),
            Format::Ply => Some(Self::Ply),
            _ => None,
        }
    }
}

impl Export {
    /// Also returns what was left out.
    pub(crate) fn new(format: Flat, view: View<'_>) -> Result<(Self, Vec<Warning>), Cause> {
        let root = view.occurrence(view.root())?;
        let mut omissions = omissions::Omissions::new(format, root);
        let mut shapes = Vec::new();
        for at in root.subtree() {
            omissions.check_path(at);
            if !at.is_tangible() {
                continue;
            }
            let first = shapes.len();
            for (index, (part, surface)) in at.parts().enumerate() {
                shapes.push(Shape::new(at, posed(at, index, &part.mesh)?, surface));
            }
            if let Some((instances, _)) = at.instances() {
                let node = Shape::new(at, instances.mesh.clone(), at.surface());
                shapes.extend(instances.transforms().map(|(index, own)| {
                    let color = instances.colors.get(index).copied().unwrap_or(node.color);
                    Shape { world: node.world * own, color, ..node.clone() }
                }));
            }
            shapes[first..].iter().for_each(|shape| omissions.check_shape(at, shape));
        }
        Ok((Self { format, shapes }, omissions.into_report()))
    }

    /// An OBJ's materials and textures go in files beside it, which are written first.
    pub(crate) fn write(self, destination: &Destination, path: &Path) -> Result<(), Cause> {
        let Self { format, shapes } = self;
        let library = if format == Flat::Obj { mtl::Library::write(&shapes, path)? } else { None };
        destination.replace(|file: &mut dyn Write| match format {
            Flat::Stl => stl::write(&shapes, file),
            Flat::Obj => Ok(obj::write(&shapes, library.as_ref(), file)?),
            Flat::Ply => ply::write(&shapes, file),
        })
    }
}

fn posed(at: Occurrence<'_>, part: usize, mesh: &Mesh) -> Result<Mesh, Cause> {
    if !at.is_deformed() {
        return Ok(mesh.clone());
    }
    let positions = at.posed_positions(part).into_owned();
    let posed = match mesh.topology() {
        Topology::Triangles => MeshBuilder::triangles(positions).crease(deg(30.0)),
        Topology::Lines => MeshBuilder::lines(positions),
        Topology::Points => MeshBuilder::points(positions),
    };
    let posed = posed.uvs(mesh.uvs().to_vec()).colors(mesh.colors().to_vec());
    let posed = posed.custom_attributes(mesh.custom_attributes().to_vec());
    Ok(posed.indices(mesh.indices().to_vec()).into_mesh()?)
}

impl Shape {
    fn new(at: Occurrence<'_>, mesh: Mesh, surface: Surface<'_>) -> Self {
        Self {
            name: at.ancestry().find_map(|it| it.node().name()).unwrap_or_default().into(),
            world: at.posed_world(),
            color: surface.color.with_alpha(surface.alpha()),
            material: surface.material.clone(),
            texture: surface.texture.filter(|_| !mesh.uvs().is_empty()).cloned(),
            mesh,
        }
    }

    fn position(&self, vertex: usize) -> DVec3 {
        self.world.point(self.mesh.positions()[vertex])
    }

    fn normal(&self, vertex: usize) -> Vec3 {
        let normal = self.mesh.normals().get(vertex);
        normal.map_or(Vec3::ZERO, |&normal| self.world.normal(normal).as_vec3())
    }

    /// Counter-clockwise from the front, even in a mirror.
    fn triangles(&self) -> impl Iterator<Item = [usize; 3]> {
        let is_mirrored = self.world.is_mirrored();
        let wind = move |&[a, b, c]: &[u32; 3]| if is_mirrored { [a, c, b] } else { [a, b, c] };
        let triangles = self.indices_of(Topology::Triangles).as_chunks().0.iter();
        triangles.map(wind).map(|corners| corners.map(|vertex| vertex as usize))
    }

    /// Its indices if it has this topology, and otherwise none.
    fn indices_of(&self, topology: Topology) -> &[u32] {
        if self.mesh.topology() == topology { self.mesh.indices() } else { &[] }
    }

    /// Whether `f32` would round its place in the world.
    fn is_far(&self) -> bool {
        self.world.translation.abs().max_element() > Origin::FAR
    }

    fn has_own_color(&self) -> bool {
        self.color != Material::default().diffuse
    }
}
