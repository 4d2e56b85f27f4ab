//! Meshes that cost less to draw than a draw call does.

use super::stored::StoredPart;

/// The most triangles, lines or points of a small mesh. One with more may have levels of detail.
const MOST_PRIMITIVES: usize = 63;

/// A kind of small mesh. Those of one kind can share a batch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SmallMesh {
    /// A bit for each fact that decides how it is drawn.
    traits: u16,
    /// The logarithm of its number of primitives. A draw takes as long for each instance as for its
    /// largest.
    size: u8,
}

impl SmallMesh {
    /// The kind of a content's mesh, if it has just one, which is small and rigid.
    pub(super) fn of(parts: &[StoredPart]) -> Option<Self> {
        let [StoredPart { mesh, has_translucent_vertices, .. }] = parts else { return None };
        let count = mesh.primitive_count();
        let is_small = (1..=MOST_PRIMITIVES).contains(&count)
            && mesh.positions().len() <= 3 * MOST_PRIMITIVES
            && !mesh.is_dynamic()
            && mesh.joints().is_empty()
            && mesh.morph_targets().is_empty();
        let facts = [
            mesh.normals().is_empty(),
            mesh.uvs().is_empty(),
            mesh.second_uvs().is_empty(),
            mesh.colors().is_empty(),
            mesh.tangents().is_empty(),
            mesh.is_two_sided(),
            *has_translucent_vertices,
        ];
        let topology = mesh.topology() as u16;
        let traits = facts.into_iter().fold(topology, |bits, fact| bits << 1 | u16::from(fact));
        is_small.then(|| Self { traits, size: count.ilog2() as u8 })
    }

    /// The same kind, of whatever size.
    pub(crate) fn of_any_size(self) -> Self {
        Self { size: 0, ..self }
    }
}
