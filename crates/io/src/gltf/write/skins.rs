//! Skins: one for each occurrence of a rig.

use foldhash::HashSet;
use pleach_graph::View;
use pleach_math::{Transform, Trs};

use super::Role;
use super::document::{Document, representable};
use super::nodes::{Skinned, Tree};
use crate::Cause;
use crate::gltf::schema::Skin;

pub(super) fn add_all(view: View<'_>, tree: &Tree, document: &mut Document) -> Result<(), Cause> {
    for Skinned { path, joints: needed, notes } in &tree.skinned {
        let at = view.occurrence(*path)?;
        let own = tree.nodes[path].inner;
        let inverse_binds = at.node().skin().map_or(&[][..], |skin| skin.inverse_binds());
        let mut bound: Vec<_> = (at.joints().zip(inverse_binds))
            .map(|(joint, &matrix)| Some((tree.nodes[&joint?.id()].inner, matrix)))
            .collect();
        bound.resize(bound.len().max(*needed), None);

        let mut joints = Vec::new();
        let mut matrices = Vec::new();
        let mut taken = HashSet::default();
        for joint in bound {
            // A joint that is missing leaves its vertices with the mesh's node. glTF lets a node be
            // only one of a skin's joints, so a child stands in for any more.
            let (node, matrix) = joint.unwrap_or((own, Transform::IDENTITY));
            let is_free = node != own && taken.insert(node);
            joints.push(if is_free { node } else { document.add_node(Some(node), Trs::IDENTITY) });
            matrices.push(matrix.to_matrix().as_mat4().to_cols_array().map(representable));
        }
        let inverse_bind_matrices = document.binary.floats(Role::Other, &matrices);
        let skin = document.add(Skin {
            name: notes.name.clone(),
            joints,
            inverse_bind_matrices,
            extras: notes.extras.clone(),
        });
        document.node(own).skin = Some(skin);
    }
    Ok(())
}
