//! The draw list: all that a renderer needs for one picture, and nothing about nodes.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use pleach_math::{Aabb, Axis, Camera, Color, Mat3, Mat4, Transform, UVec2, Vec3, Vec4};
use pleach_mesh::Mesh;

use crate::{
    AlphaMode, ColorMap, Detail, Fill, Light, LightKind, Lighting, Material, Overlay, Panorama,
    PathId, Shading, Style, Texture,
};

/// The most lights, ambient ones aside, that shine in one picture. Past it, directional ones and then
/// the brightest at the camera's distance are used.
pub const MAX_LIGHTS: usize = 256;

/// The most section planes that cut one surface.
pub const MAX_SECTIONS: usize = 6;

/// A point lies in a section plane if it is nearer to it than this share of its distance from the
/// camera, which allows for rounding. It is kept, so a plane that lies on a face cuts nothing.
pub const IN_PLANE: f32 = 1e-6;

/// The most lights that cast shadows in one picture. Any more shine through everything.
pub const MAX_SHADOW_LIGHTS: usize = 8;

/// The most shadow maps that those lights have between them.
pub const MAX_SHADOW_PASSES: usize = 6 * MAX_SHADOW_LIGHTS;

/// One picture of a scene, as instanced draws.
///
/// Every position in it is relative to the camera's position, along the world's axes, so that `f32`
/// is enough however far the camera is from the origin.
#[derive(Clone, Debug, Default)]
pub struct DrawList {
    /// Two lists with the same revision are taken to have the same instances, poses and casters, so
    /// there is nothing to upload. Give a list that you have edited a [new one](crate::next_revision).
    pub revision: u64,
    /// The camera that the list was made for.
    pub camera: Camera,
    /// The size of the picture in physical pixels, never zero.
    pub size: UVec2,
    /// Physical pixels for each logical pixel, which line widths are given in.
    pub pixel_scale: f32,
    /// Distances in front of the camera, within the lens's range, between which everything lies.
    pub depth_range: Range<f64>,
    /// Nothing that is nearer than this lies within the picture. It passes the start of
    /// `depth_range` where something, such as a floor, comes up to the camera out of sight.
    pub nearest_visible: f64,
    /// The sum of the ambient lights.
    pub ambient: Color,
    /// The other lights: at most [`MAX_LIGHTS`].
    pub lights: Vec<PlacedLight>,
    /// What `lights` could hold if the camera were elsewhere.
    pub light_limits: LightLimits,
    /// What physically based materials have in place of ambient light.
    pub environment: Environment,
    /// What takes the place of the studio, and of ambient light for the other built-in formulas.
    pub panorama: Option<Panorama>,
    /// The shading that the view adds. The lights have its exposure already.
    pub lighting: Lighting,
    /// The shadow maps to draw first: those of each light together, and the finest of them first.
    pub shadows: Vec<ShadowPass>,
    /// The side of each shadow map, in texels.
    pub shadow_map_size: u32,
    /// The draws in order: [opaque](Self::opaque) ones, then [blended](Self::blended) ones.
    pub batches: Vec<Batch>,
    /// The instances of all the batches.
    pub instances: Vec<Instance>,
    /// The path that each instance draws.
    pub paths: Vec<PathId>,
    /// The meshes of all the mixed batches.
    pub meshes: Vec<Arc<Mesh>>,
    /// The section planes of all the batches. A point `p` is kept if `plane.xyz · p + plane.w >= 0`.
    pub sections: Vec<Vec4>,
    /// The parts of their [levels](Detail::levels) that all the batches draw.
    pub index_ranges: Vec<Range<u32>>,
    /// The poses of all the batches.
    pub poses: Vec<InstancePose>,
    /// The joints of all the poses. Each is the rows of a 3x4 matrix, which applies to a vertex
    /// after the morphs and before the instance's own matrix.
    pub joints: Vec<[Vec4; 3]>,
    /// The morphs of all the poses.
    pub morphs: Vec<Morph>,
    /// What is drawn over its picture, in order.
    pub overlays: Vec<Overlay>,
}

impl DrawList {
    /// The range of [`batches`](Self::batches) that write depth. They are grouped by state.
    pub fn opaque(&self) -> Range<usize> {
        0..self.batches.partition_point(|batch| !batch.state.blended)
    }

    /// The range of [`batches`](Self::batches) that are blended over those, from back to front.
    pub fn blended(&self) -> Range<usize> {
        self.opaque().end..self.batches.len()
    }

    /// The mesh of one of a batch's [`instances`](Batch::instances).
    #[inline]
    pub fn mesh_of<'a>(&'a self, batch: &'a Batch, instance: usize) -> &'a Arc<Mesh> {
        let own = self.meshes.get(batch.meshes.clone()).unwrap_or_default();
        own.get(instance.wrapping_sub(batch.instances.start)).unwrap_or(&batch.mesh)
    }

    /// How many triangles its batches have, and those of its shadow passes and overlays, each
    /// instance counted.
    pub fn triangle_count(&self) -> u64 {
        let each = |batch: &Batch| match &batch.detail {
            Some(detail) if batch.mesh.triangle_count() > 0 => {
                let ranges = self.index_ranges.get(detail.ranges.clone()).unwrap_or_default();
                ranges.iter().map(|range| range.len() / 3).sum()
            }
            _ => batch.mesh.triangle_count(),
        };
        let own = self.batches.iter().map(|batch| match self.meshes.get(batch.meshes.clone()) {
            None | Some([]) => each(batch) as u64 * batch.instances.len() as u64,
            Some(meshes) => meshes.iter().map(|mesh| mesh.triangle_count() as u64).sum(),
        });
        own.chain(self.inner_lists().map(Self::triangle_count)).sum()
    }

    /// The lists of its shadow passes and its overlays.
    pub fn inner_lists(&self) -> impl Iterator<Item = &Self> {
        let casters = self.shadows.iter().map(|pass| &pass.casters);
        casters.chain(self.overlays.iter().map(|overlay| &overlay.list))
    }
}

/// The most that a scene's lights ask of a shader, from any viewpoint. A renderer that builds its
/// shaders for this has none to compile as lamps come into view.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LightLimits {
    /// How many lights there are, ambient ones aside: at most [`MAX_LIGHTS`].
    pub count: usize,
    /// Whether there is a point or spot light.
    pub has_local: bool,
    /// Whether a light casts shadows.
    pub has_shadows: bool,
    /// Whether some viewpoints have fewer lights than `count`.
    pub varies: bool,
}

impl LightLimits {
    /// Makes room for one more light, which some viewpoints leave out if it `can_be_culled`.
    pub fn include(&mut self, light: &Light, can_be_culled: bool) {
        match light.kind {
            LightKind::Ambient => return,
            LightKind::Directional => {}
            LightKind::Point | LightKind::Spot { .. } => self.has_local = true,
        }
        self.count = MAX_LIGHTS.min(self.count + 1);
        self.has_shadows |= light.casts_shadows();
        self.varies |= can_be_culled;
    }
}

/// The photographer's studio that surrounds physically based materials. It casts no shadows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Environment {
    /// Its mean brightness, or the factor on the list's panorama.
    pub color: Color,
    /// Where its ceiling is.
    pub up: Axis,
    /// Whether the scene has no lights, so that the list has only the headlight. Physically based
    /// materials then leave that out.
    pub is_sole_light: bool,
}

impl Default for Environment {
    fn default() -> Self {
        Self { color: Color::BLACK, up: Axis::Y, is_sole_light: false }
    }
}

/// One shadow map of one light.
#[derive(Clone, Debug, Default)]
pub struct ShadowPass {
    /// The light's index in [`DrawList::lights`].
    pub light: usize,
    /// From camera-relative space to the map's clip space, where x and y run from -1 to 1 and z from
    /// 1 near the light to 0. A point's shadow is in the first of the light's maps that holds it.
    pub matrix: Mat4,
    /// The side of a texel in world units, once it is multiplied by the clip space's w.
    pub texel: f32,
    /// How far rounding may move a caster, in world units.
    pub rounding: f32,
    /// What to draw in the map, relative to the same camera. It has no lights or shadows.
    pub casters: DrawList,
}

/// How one instance's mesh is deformed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct InstancePose {
    /// Its range of [`DrawList::joints`], which the mesh's [influences](Mesh::influences) index.
    /// It is empty if the instance is not skinned.
    pub joints: Range<usize>,
    /// Its range of [`DrawList::morphs`].
    pub morphs: Range<usize>,
    /// The box around all the deformed meshes of its node, before the instance's own matrix. It is
    /// empty if the instance is at rest.
    pub bounds: Aabb,
}

/// A morph target that counts for something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Morph {
    /// Its index among the mesh's targets. The mesh may have fewer.
    pub target: u32,
    /// How much it counts.
    pub weight: f32,
}

/// A light as one of its paths places it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlacedLight {
    /// The light.
    pub light: Light,
    /// Where it is.
    pub position: Vec3,
    /// The unit vector that it shines along.
    pub direction: Vec3,
}

/// One instanced draw.
#[derive(Clone, Debug)]
pub struct Batch {
    /// The mesh. The allocation identifies it, and lives as long as the scene uses the mesh, so a
    /// renderer can key its buffers on the address and free them through a `Weak`.
    pub mesh: Arc<Mesh>,
    /// Its range of [`DrawList::meshes`], which is empty unless the batch is *mixed*: each instance
    /// then has a small mesh of its own, with the topology, attributes and sides of `mesh`. Such a
    /// batch has no poses, edges, caps or detail.
    pub meshes: Range<usize>,
    /// The material. Each instance's colour stands in for its `diffuse`, and the batch's texture
    /// for its `texture`.
    pub material: Arc<Material>,
    /// The texture that multiplies the diffuse and ambient colours.
    pub texture: Option<Texture>,
    /// What takes the place of the red, green and blue of the instances, the texture and the
    /// vertices, if the mesh has its scalar. A mixed batch has none.
    pub color_map: Option<Arc<ColorMap>>,
    /// How it is drawn.
    pub state: DrawState,
    /// Its range of [`DrawList::sections`].
    pub sections: Range<usize>,
    /// Its range of [`DrawList::instances`] and [`DrawList::paths`].
    pub instances: Range<usize>,
    /// Its range of [`DrawList::poses`]: one for each instance, or none if none is deformed.
    pub poses: Range<usize>,
    /// What it draws of its mesh, if that is not just the mesh's own indices.
    pub detail: Option<Detail>,
}

impl Batch {
    /// Whether the backs of its triangles are drawn too.
    pub fn is_two_sided(&self) -> bool {
        self.mesh.is_two_sided() || self.material.two_sided
    }

    /// The position among its mesh's [scalars](Mesh::scalars) of the one that it shows.
    #[inline]
    pub fn scalar_index(&self) -> Option<usize> {
        let map = self.color_map.as_ref().filter(|_| self.meshes.is_empty())?;
        self.mesh.scalars().position(|(name, _)| *name == *map.scalar)
    }

    /// Whether it draws only its mesh's own triangles, lines or points, where the mesh has them.
    pub(crate) fn is_rigid(&self) -> bool {
        self.poses.is_empty() && !self.is_displaced() && !self.state.fill.has_edges()
    }

    /// Whether nothing lets the eye through its surface.
    pub fn is_unbroken(&self) -> bool {
        !self.state.blended
            && self.sections.is_empty()
            && !self.material.is_glass()
            && !matches!(self.material.alpha, AlphaMode::Cutout(_))
            && !matches!(self.material.shading, Shading::Custom(_))
    }

    /// Whether the user's `displace` moves its vertices, so that its bounds are not known.
    pub fn is_displaced(&self) -> bool {
        matches!(&self.material.shading, Shading::Custom(shader) if shader.vertex.is_some())
    }
}

/// The switches that all the instances of a [`Batch`] share.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DrawState {
    /// Whether the instances' transforms turn front faces clockwise.
    pub mirrored: bool,
    /// Whether the batch is blended and writes no depth. The material's alpha mode says whether it
    /// is added, and whether the texture's and vertices' alpha count.
    pub blended: bool,
    /// Whether a colour took over from the material, so that ambient and specular follow each
    /// instance's colour even if the material gives its own.
    pub recolored: bool,
    /// Whether the instance's colour is the whole base colour: only the alpha of the texture and of
    /// vertex colours applies.
    pub highlighted: bool,
    /// Faces, edges or both.
    pub fill: Fill,
    /// How edges, caps, lines and decals are drawn.
    pub style: Style,
    /// Whether the mesh encloses a solid only with the other composite meshes of each instance's path.
    /// It is set where there are sections to cap.
    pub composite: bool,
}

/// One placement of a mesh, laid out for a vertex buffer.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    /// The rows of the 3x4 matrix from the mesh's space to camera-relative space.
    pub rows: [Vec4; 3],
    /// The base colour, with opacity in its alpha.
    pub color: Color,
}

impl Instance {
    /// From the mesh's space to camera-relative space.
    #[inline]
    pub fn transform(&self) -> Transform {
        let [x, y, z] = self.rows;
        let linear = Mat3::from_cols(x.truncate(), y.truncate(), z.truncate());
        Transform { linear: linear.transpose(), translation: [x.w, y.w, z.w].map(f64::from).into() }
    }
}
