//! What a scene has that a format cannot hold.

use foldhash::HashSet;
use foldhash::fast::RandomState;
use indexmap::IndexMap;
use pleach_graph::{Content, Material, NodeId, Occurrence, Shading};
use pleach_math::Color;
use pleach_mesh::{Mesh, Topology};
use pleach_motion::{Behaviour, Rig};

use super::{Flat, Shape};
use crate::{Extras, Warning};

pub(super) struct Omissions {
    format: Flat,
    /// Whether there are triangles or lines, beside which a PLY's loose vertices are not points.
    has_more_than_points: bool,
    has_shape: bool,
    /// For each kind of thing, the first node that has it, and all that do.
    found: IndexMap<&'static str, (String, HashSet<NodeId>), RandomState>,
}

impl Omissions {
    pub(super) fn new(format: Flat, root: Occurrence<'_>) -> Self {
        let paths = root.subtree().filter(|at| at.is_tangible());
        let mut meshes =
            paths.flat_map(|at| at.meshes().chain(at.instances().map(|(_, mesh)| mesh)));
        let has_more_than_points = meshes.any(|mesh| mesh.topology() != Topology::Points);
        Self { format, has_more_than_points, has_shape: false, found: IndexMap::default() }
    }

    pub(super) fn check_path(&mut self, at: Occurrence<'_>) {
        let node = at.node();
        let content = node.content();
        self.note(
            at,
            [
                ("the light", matches!(content, Content::Light(_))),
                ("the camera", matches!(content, Content::Camera(_))),
                ("the emitter", matches!(content, Content::Particles)),
                ("the hidden mesh or label", at.has_mesh() && !at.is_tangible()),
                ("the skin or morph", at.is_deformed()),
                ("the colour map", node.appearance().color_map.is_some()),
                ("the section", node.appearance().sections.is_some()),
                ("the joint", node.kind() == "joint"),
                ("the animation", node.attachment::<Rig>().is_some()),
                ("the behaviour", node.attachment::<Behaviour>().is_some()),
                ("the metadata", node.attachment::<Extras>().is_some()),
            ],
        );
    }

    pub(super) fn check_shape(&mut self, at: Occurrence<'_>, shape: &Shape) {
        let Shape { mesh, material, .. } = shape;
        let [is_stl, is_obj, is_ply] =
            [Flat::Stl, Flat::Obj, Flat::Ply].map(|it| it == self.format);
        let topology = mesh.topology();
        let is_later = std::mem::replace(&mut self.has_shape, true);
        let Material { shading, emissive, specular, .. } = &**material;
        let is_physical = matches!(shading, Shading::Physical(_) | Shading::Custom(_));
        let has_finish = specular.is_some() || emissive.rgb() != Color::BLACK.rgb();
        let has_scalars = mesh.custom_attributes().iter().any(|it| it.name != Mesh::FACE_ATTRIBUTE);
        let loses_points = is_stl || is_ply && self.has_more_than_points;
        self.note(
            at,
            [
                ("the place in the tree", is_later),
                ("the line mesh", is_stl && topology == Topology::Lines),
                ("the point cloud", loses_points && topology == Topology::Points),
                ("the colour", is_stl && (shape.has_own_color() || !mesh.colors().is_empty())),
                ("the vertices' alpha", is_obj && mesh.colors().iter().any(|color| color.a < 1.0)),
                ("the texture", !is_obj && shape.texture.is_some()),
                ("the material's shading", is_physical || !is_obj && has_finish),
                ("the custom attribute", !is_ply && has_scalars),
                ("the exact position, far from the origin,", is_stl && shape.is_far()),
            ],
        );
    }

    fn note<const N: usize>(&mut self, at: Occurrence<'_>, kinds: [(&'static str, bool); N]) {
        for (what, _) in kinds.into_iter().filter(|&(_, is_there)| is_there) {
            let first = || (at.node().label().to_string(), HashSet::default());
            self.found.entry(what).or_insert_with(first).1.insert(at.node().id());
        }
    }

    /// A line for each kind of thing.
    pub(super) fn into_report(self) -> Vec<Warning> {
        let line = |(what, (first, all)): (&str, (String, HashSet<NodeId>))| {
            let node = match all.len() - 1 {
                0 => first,
                others => format!("{first} and {others} more"),
            };
            Warning::Unsaved { what: what.into(), node }
        };
        self.found.into_iter().map(line).collect()
    }
}
