//! Wavefront OBJ: a node for each object and group, with a part for each material.

mod geometry;
mod meshes;
mod mtl;
mod parse;
mod repair;
mod twins;

use std::sync::Arc;

use geometry::{Name, UNNAMED};
use pleach_graph::{Content, Material, Node, Part, Scene};
use pleach_math::Color;

use crate::job::Job;
use crate::{Cause, Model, text};

type IndexMap<K, V> = indexmap::IndexMap<K, V, foldhash::fast::RandomState>;

/// The parts of each group of each object.
type Objects = IndexMap<Name, IndexMap<Name, Vec<Part>>>;

pub(crate) fn read(scene: &mut Scene, bytes: &[u8], job: &mut Job) -> Result<Model, Cause> {
    let text = text::ascii_compatible(bytes);
    let parse::File { mut geometry, names, libraries, origin } = parse::parse(&text, job)?;
    text::report_encoding(names.iter().copied(), job);
    let used = geometry.runs.iter().map(|run| run.key.material).filter(|&name| name != UNNAMED);
    let used = used.map(|name| (name, names[name]));
    let materials = mtl::read(&libraries, used.collect(), job)?;
    // Vertex colours multiply the material's, so alone they need a white one.
    let plain = geometry.has_colors().then(|| Arc::new(Material::blinn_phong(Color::WHITE)));
    job.advance(0.0..0.6, 1.0);

    repair::drop_bad_attributes(&mut geometry, job);
    twins::mark(&mut geometry);
    repair::wind_with_normals(&mut geometry, job);
    geometry.triangulate()?;
    meshes::complete_normals(&mut geometry, job.crease)?;
    job.advance(0.0..0.8, 1.0);

    let mut objects = Objects::default();
    for (key, mesh) in meshes::build(geometry)? {
        let material = materials.get(&key.material).or(plain.as_ref());
        let parts = objects.entry(key.object).or_default().entry(key.group).or_default();
        parts.push(Part { mesh, material: material.cloned() });
    }
    // Many objects may each have a group of one name.
    let names = Vec::from_iter(names.into_iter().map(|name| Arc::from(text::name(name))));
    job.model(scene, origin, nodes(objects, &names))
}

fn nodes(objects: Objects, names: &[Arc<str>]) -> Vec<Node> {
    let mut nodes = Vec::new();
    for (object, mut groups) in objects {
        let own = groups.shift_remove(&UNNAMED);
        let own = own.map(|parts| Content::Mesh(parts.into_iter().collect()));
        let group = |(name, parts): (Name, Vec<Part>)| Node::parts(parts).name(names[name].clone());
        let groups = groups.into_iter().map(group);
        if object == UNNAMED {
            nodes.extend(own.map(|own| Node::new().content(own)).into_iter().chain(groups));
        } else {
            let node = Node::new().name(names[object].clone());
            nodes.push(node.content(own.unwrap_or_default()).children(groups));
        }
    }
    nodes
}
