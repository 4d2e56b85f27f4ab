//! The key that specialises the shaders, so that a draw pays only for what it uses.

use bitflags::bitflags;
use pleach_draw::{MapKind, MaterialMap};

/// A blended fragment with this much alpha is as good as opaque.
pub(crate) const SOLID_ALPHA: f32 = 0.999;

bitflags! {
    /// What the shaders can do. In GLSL each is a macro of the same name that is 0 or 1.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub(crate) struct Features: u64 {
        // Geometry.

        /// The geometry is wide lines, made of triangles.
        const STROKES = 1 << 0;
        /// The geometry is points.
        const POINTS = 1 << 1;
        /// The vertices have normals.
        const NORMALS = 1 << 2;
        /// The vertices have texture coordinates, and something uses them.
        const UVS = 1 << 3;
        /// The vertices have a second set, and a map uses it.
        const SECOND_UVS = 1 << 4;
        /// The vertices have tangents, and a normal map uses them.
        const TANGENTS = 1 << 5;
        /// The vertices' colours tint the base colour.
        const VERTEX_COLORS = 1 << 6;
        /// Only the alpha of the texture and of vertex colours applies.
        const HIGHLIGHTED = 1 << 35;
        /// The vertices' scalars give the base colour, through a colour map.
        const COLOR_MAPPED = 1 << 36;
        /// Each instance has a pose.
        const POSED = 1 << 7;
        /// The poses' morphs apply to the mesh.
        const MORPHED = 1 << 8;
        /// The user's `displace` moves the vertices.
        const DISPLACED = 1 << 9;
        /// Section planes cut the surface.
        const SECTIONS = 1 << 10;
        /// The vertices are pulled from a texture.
        const PULLED = 1 << 11;
        /// Each instance has a mesh of its own there.
        const MIXED = 1 << 12;
        /// A stroke is drawn only if its edge is a silhouette.
        const SILHOUETTES = 1 << 13;
        /// The strokes are the lines along which a plane crosses triangles.
        const CAP_OUTLINE = 1 << 14;
        /// Vertices are brought towards the eye, to show on a face that they lie in.
        const LIFTED = 1 << 15;

        // Shading.

        /// The user's `shade` gives the colour.
        const CUSTOM = 1 << 16;
        /// A built-in formula lights the surface.
        const LIT = 1 << 17;
        /// That formula is Blinn-Phong.
        const BLINN_PHONG = 1 << 18;
        /// That formula is glTF's metallic-roughness model.
        const PHYSICAL = 1 << 19;
        /// It has `KHR_materials_specular`.
        const SPECULAR = 1 << 20;
        /// Its occlusion map is its metallic-roughness map, so one sample gives all three.
        const PACKED_OCCLUSION = 1 << 21;
        /// Each triangle's normal is that of its last vertex.
        const FLAT_NORMALS = 1 << 22;
        /// Each fragment's normal comes from the derivatives of its position.
        const DERIVED_NORMALS = 1 << 23;
        /// Every fragment of a triangle gets the same light, which the vertex stage works out.
        const VERTEX_LIT = 1 << 24;
        /// Back faces turn their normals round.
        const TWO_SIDED = 1 << 25;
        /// A colour of the style's takes the place of the instance's.
        const INKED = 1 << 26;
        /// Lines have gaps.
        const DASHED = 1 << 27;
        /// A cap is hatched, or outlined where it meets another.
        const CAP_LINES = 1 << 28;

        // Lights.

        /// Some may be point or spot lights.
        const LOCAL_LIGHTS = 1 << 40;
        /// Some may be out of view, so their number is a uniform.
        const CULLED_LIGHTS = 1 << 41;
        /// Some may have shadow maps.
        const SHADOWS = 1 << 42;
        /// Those are filtered by the distance to their casters.
        const SOFT_SHADOWS = 1 << 43;
        /// There are many, and a grid says which reach each fragment.
        const LIGHT_GRID = 1 << 44;

        // Output.

        /// Fragments with a low alpha are discarded.
        const CUTOUT = 1 << 48;
        /// Each instance's alpha is its opacity.
        const BLENDED = 1 << 49;
        /// The shaded alpha, with the texture's and the vertices' in it, is the opacity.
        const SURFACE_ALPHA = 1 << 50;
        /// The shaders encode the colour as sRGB, in place of GL.
        const SHADER_SRGB = 1 << 51;
        /// The vertex stage does so, since it knows the finished colour.
        const VERTEX_SRGB = 1 << 52;
        /// Fragments work out their own depth.
        const WRITES_DEPTH = 1 << 53;
        /// Fragments give their instance and their depth, in place of a colour.
        const ID_BUFFER = 1 << 54;
        /// The depths of the opaque surfaces can be sampled.
        const OPAQUE_DEPTH = 1 << 55;

        // The order of blended fragments.

        /// The colour is added to what is behind, and hides none of it.
        const ADDED = 1 << 58;
        /// Only fragments with [`SOLID_ALPHA`] are kept. The bits that follow keep only the others.
        const SOLID_PARTS = 1 << 59;
        /// Fragments are stored in their pixels' lists.
        const FRAGMENT_LISTS = 1 << 60;
        /// Fragments behind the last peeled layer compete to be the next.
        const PEELS = 1 << 61;
        /// Fragments that were peeled take their pixel's mean colour.
        const PEELED = 1 << 62;
        /// Only fragments that peeling did not reach are kept.
        const BEHIND_PEELED = 1 << 63;
    }
}

/// Some of the rows of [`MaterialMap::ALL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct MapSet(u32);

const _: () = assert!(MaterialMap::ALL.len() <= u32::BITS as usize);

impl MapSet {
    pub(crate) fn contains(self, kind: MapKind) -> bool {
        self.0 >> kind as u32 & 1 == 1
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl FromIterator<MapKind> for MapSet {
    fn from_iter<I: IntoIterator<Item = MapKind>>(kinds: I) -> Self {
        Self(kinds.into_iter().fold(0, |bits, kind| bits | 1 << kind as u32))
    }
}

/// All that tells one GL program from another, but for a user's own text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Variant {
    pub features: Features,
    /// The maps that are sampled.
    pub maps: MapSet,
    /// The most lights that it can be given.
    pub lights: u16,
    /// The most joints that move one vertex.
    pub influences: u8,
}
