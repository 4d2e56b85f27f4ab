//! Wavefront OBJ: a node for each object and group, with a part for each material.

mod geometry;
mod mtl;
mod parse;

use std::sync::Arc;

use geometry::{Name, UNNAMED};
use pleach_graph::{Content, Material, Node, Part, Scene};
use pleach_math::Color;

use crate::job::{Job, top};
use crate::{Cause, Model, text};

type IndexMap<K, V> = indexmap::IndexMap<K, V, foldhash::fast::RandomState>;

pub(crate) fn read(scene: &mut Scene, bytes: &[u8], job: &mut Job) -> Result<Model, Cause> {
    let text = text::decode(bytes);
    let parse::File { mut geometry, names, libraries, origin } = parse::parse(&text, job)?;
    let used = geometry.runs.iter().map(|run| run.place.material).filter(|&name| name != UNNAMED);
    let used = used.map(|name| (name, names[name]));
    let materials = mtl::read(&libraries, used.collect(), job)?;
    // Vertex colours multiply the material's, so alone they need a white one.
    let plain = geometry.has_colors().then(|| Arc::new(Material::blinn_phong(Color::WHITE)));
    job.advance(0.0..0.6, 1.0);
    geometry.complete_normals(job.crease)?;
    job.advance(0.0..0.8, 1.0);

    let mut objects = IndexMap::<Name, IndexMap<Name, Vec<Part>>>::default();
    for (place, mesh) in geometry.into_meshes()? {
        let material = materials.get(&place.material).or(plain.as_ref());
        let parts = objects.entry(place.object).or_default().entry(place.group).or_default();
        parts.push(Part { mesh, material: material.cloned() });
    }
    // Many objects may each have a group of one name.
    let labels = Vec::from_iter(names.into_iter().map(Arc::<str>::from));
    let (label, mut nodes) = (|name: Name| labels[name].clone(), Vec::new());
    for (object, mut groups) in objects {
        let own =
            groups.shift_remove(&UNNAMED).map(|parts| Content::Mesh(parts.into_iter().collect()));
        let groups = groups.into_iter().map(|(name, parts)| Node::parts(parts).name(label(name)));
        if object == UNNAMED {
            nodes.extend(own.map(|own| Node::new().content(own)).into_iter().chain(groups));
        } else {
            nodes.push(
                Node::new().name(label(object)).content(own.unwrap_or_default()).children(groups),
            );
        }
    }
    let conversion = job.conversion(scene.up(), scene.up()) * origin.transform();
    Ok(Model::new(scene.insert(top(job.name, conversion, nodes))?))
}
