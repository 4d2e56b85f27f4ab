//! Why a mesh is refused.

/// Why a mesh could not be made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum MeshError {
    /// An option is out of its range.
    #[error("the {shape}'s {name} must be {expected}, not {value}")]
    Parameter {
        /// What was being made, such as "torus".
        shape: &'static str,
        /// The option, such as "hole_radius".
        name: &'static str,
        /// What it was given, to the precision of a mesh.
        value: f32,
        /// What it accepts.
        expected: String,
    },
    /// An index names a vertex that does not exist.
    #[error("indices[{at}] is {index}, but there are {vertices} vertices")]
    IndexOutOfRange {
        /// The place in the list of indices.
        at: usize,
        /// The index found there.
        index: u32,
        /// How many vertices there are.
        vertices: usize,
    },
    /// The indices, or else the vertices, end partway through a triangle or line.
    #[error("the number of {list} must be a multiple of {multiple}, not {count}")]
    Incomplete {
        /// "indices" or "positions".
        list: &'static str,
        /// The length of that list.
        count: usize,
        /// 3 for triangles and 2 for lines.
        multiple: usize,
    },
    /// An attribute does not have one value for each vertex.
    #[error("there are {count} {attribute} for {vertices} vertices")]
    AttributeLength {
        /// The attribute, such as "uvs" or "morph_targets\[2\].normals".
        attribute: String,
        /// How many values it has.
        count: usize,
        /// How many vertices there are.
        vertices: usize,
    },
    /// An attribute holds a NaN or an infinity.
    #[error("{attribute}[{at}] is not finite")]
    NotFinite {
        /// The attribute, such as "positions".
        attribute: String,
        /// The vertex.
        at: usize,
    },
    /// A [`CustomAttribute`](crate::CustomAttribute) does not fit its mesh.
    #[error("the attribute {name:?} {fault}")]
    CustomAttribute {
        /// Its name.
        name: String,
        /// What is wrong with it.
        fault: &'static str,
    },
    /// A polygon has fewer than three points.
    #[error("a polygon needs at least 3 points, not {0}")]
    TooFewPoints(usize),
    /// A polygon has no inside.
    #[error("the polygon's points enclose no area")]
    NoArea,
    /// The mesh would pass [`Mesh::MAX_VERTICES`](crate::Mesh::MAX_VERTICES) or
    /// [`MAX_PRIMITIVE_VERTICES`](crate::MAX_PRIMITIVE_VERTICES).
    #[error("the mesh would have {count} vertices, and the limit is {limit}")]
    TooLarge {
        /// How many vertices were asked for.
        count: u64,
        /// How many are allowed.
        limit: usize,
    },
}

/// Refuses a count of vertices that is past `limit`.
pub(crate) fn check_size(count: u64, limit: usize) -> Result<(), MeshError> {
    if count > limit as u64 { Err(MeshError::TooLarge { count, limit }) } else { Ok(()) }
}
