//! Skins, whose joints are routes from the top of their scene.

use std::collections::hash_map::Entry;

use foldhash::{HashMap, HashSet};
use pleach_graph::{Scene, Skin};
use pleach_math::{Mat4, Transform};

use super::accessor::Elements;
use super::data::Data;
use super::mesh::Mesh;
use super::nodes::Placed;
use super::schema;
use crate::Cause;
use crate::error::{Locate, malformed};

pub(super) fn bind_all(
    scene: &mut Scene,
    data: &Data,
    meshes: &[Mesh],
    placed: &Placed,
) -> Result<(), Cause> {
    let mut skins = HashMap::default();
    for (&index, &id) in &placed.nodes {
        let node = index.get(data.document)?;
        let (Some(skin), Some(mesh)) = (node.skin, node.mesh) else { continue };
        let source = skin.get(data.document).at(index)?;
        let needed = mesh.pick(meshes)?.joints;
        let joints = source.joints.len();
        if needed > joints {
            return Err(malformed!("{mesh} uses {needed} joints, but {skin} has {joints}"));
        }
        let (skin, cost) = match skins.entry(skin) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(room) => room.insert(read(scene, data, source, placed).at(skin)?),
        };
        data.spend(1, *cost)?;
        scene.edit(id)?.set_skin(skin.clone())?;
    }
    Ok(())
}

/// A skin, and about what it costs each node that uses it.
fn read(
    scene: &Scene,
    data: &Data,
    skin: &schema::Skin,
    placed: &Placed,
) -> Result<(Skin, usize), Cause> {
    let count = skin.joints.len();
    let matrices = match skin.inverse_bind_matrices {
        Some(index) => Elements::new(data, index)?.floats(None)?,
        None => vec![Mat4::IDENTITY.to_cols_array(); count],
    };
    if matrices.len() < count {
        return Err(malformed!("it has {} matrices for {count} joints", matrices.len()));
    }
    let mut joints = Vec::new();
    let mut on_routes = HashSet::default();
    for (joint, matrix) in skin.joints.iter().zip(matrices) {
        let id = placed.nodes.get(joint);
        let &id = id.ok_or_else(|| malformed!("its joint, {joint}, is not in its mesh's scene"))?;
        joints.push((id, Transform::from_matrix(Mat4::from_cols_array(&matrix).as_dmat4())));
        let mut above = Some(scene.node(id)?);
        while let Some(node) = above.filter(|node| on_routes.insert(node.id())) {
            above = node.parents().next().map(|edge| edge.parent);
        }
    }
    let cost = size_of::<Transform>() * count.max(on_routes.len());
    Ok((Skin::new(scene, &placed.top, joints)?, cost))
}
