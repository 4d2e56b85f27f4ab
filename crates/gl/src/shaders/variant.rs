//! The key that specialises the shaders, so that a draw pays only for what it uses.

use bitflags::bitflags;
use pleach_draw::{MapKind, MaterialMap, Texture};

/// A blended fragment with this much alpha is as good as opaque.
pub(crate) const SOLID_ALPHA: f32 = 0.999;

bitflags! {
    /// What the shaders can do. In GLSL each is a macro of the same name that is 0 or 1.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub(crate) struct Features: u128 {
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

        // A physical material's extensions. Each is `KHR_materials_` and its name.

        const SPECULAR = 1 << 64;
        const IOR = 1 << 65;
        const CLEARCOAT = 1 << 66;
        const SHEEN = 1 << 67;
        const IRIDESCENCE = 1 << 68;
        const ANISOTROPY = 1 << 69;
        const TRANSMISSION = 1 << 70;
        const VOLUME = 1 << 71;
        const DISPERSION = 1 << 72;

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
        /// A panorama takes the place of the studio, and of ambient light.
        const PANORAMA = 1 << 45;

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
        /// Fragments have no colour.
        const DEPTH_ONLY = 1 << 56;
        /// Fragments that are not behind the nearest glass are discarded.
        const BEHIND_GLASS = 1 << 57;
        /// Fragments that let most of the light through cast no shadow.
        const GLASS_CASTER = 1 << 47;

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

/// Some of the rows of [`MaterialMap::ALL`], and which sampler reads each. It holds one more than that
/// sampler's slot, or zero for a row that is not in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct MapSet([u8; MaterialMap::ALL.len()]);

impl MapSet {
    /// Maps that read one image in the same way share a slot. Those that find none free are left out.
    pub(crate) fn new<'a>(maps: impl Iterator<Item = (&'static MaterialMap, &'a Texture)>) -> Self {
        let mut set = Self::default();
        let mut slots = [None; MaterialMap::MAX_IMAGES];
        for (map, texture) in maps {
            let source = Some((&texture.image, &texture.sampler, map.color_space));
            if let Some(slot) = slots.iter().position(|held| held.is_none() || *held == source) {
                slots[slot] = source;
                set.0[map.kind as usize] = slot as u8 + 1;
            }
        }
        set
    }

    pub(crate) fn slot(self, kind: MapKind) -> Option<u8> {
        self.0[kind as usize].checked_sub(1)
    }

    pub(crate) fn slot_count(self) -> u8 {
        self.0.into_iter().max().unwrap_or(0)
    }

    pub(crate) fn contains(self, kind: MapKind) -> bool {
        self.slot(kind).is_some()
    }

    pub(crate) fn is_empty(self) -> bool {
        self == Self::default()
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
