//! Draw lists made by hand, so that a test says exactly what the renderer is given.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use pleach_gl::{Headless, Picture};
use pleach_graph::{Batch, DrawList, DrawState, Instance, Light, Material, PlacedLight};
use pleach_math::{Camera, Color, Lens, Mat4, UVec2, Vec3, Vec4};
use pleach_mesh::{IntoMesh, Plane};

/// The middle pixel of a stage.
pub(crate) const MIDDLE: [u32; 2] = [32, 32];

/// The camera is at the origin and looks down -Z. At first its lens is orthographic and sees from
/// z = 100 to z = -100, with ten pixels to a unit and the Z axis through the middle pixel.
pub(crate) struct Stage {
    pub list: DrawList,
}

/// The pixel that shows a point through the first lens.
pub(crate) fn at(x: f32, y: f32) -> [u32; 2] {
    [32.0 + 10.0 * x, 32.0 - 10.0 * y].map(|pixel| pixel.round() as u32)
}

pub(crate) fn shift(x: f32, y: f32, z: f32) -> Mat4 {
    Mat4::from_translation(Vec3::new(x, y, z))
}

pub(crate) fn square(side: f32) -> Plane {
    Plane::default().width(side).height(side)
}

impl Stage {
    pub(crate) fn new() -> Self {
        let lens = Lens::orthographic(6.5).with_range(-100.0, 100.0);
        let list = DrawList {
            camera: Camera::default().with_lens(lens),
            size: UVec2::splat(65),
            pixel_scale: 1.0,
            depth_range: -100.0..100.0,
            ambient: Color::BLACK,
            ..DrawList::default()
        };
        Self { list }
    }

    /// A stage with one mesh at the origin.
    pub(crate) fn with(mesh: impl IntoMesh, material: Material) -> Self {
        let mut stage = Self::new();
        stage.add(mesh, material, [Mat4::IDENTITY]);
        stage
    }

    /// Adds a batch, which is blended if the material's colour is translucent.
    pub(crate) fn add(
        &mut self,
        mesh: impl IntoMesh,
        material: Material,
        places: impl IntoIterator<Item = Mat4>,
    ) -> &mut Batch {
        let (first, color) = (self.list.instances.len(), material.diffuse);
        let mut mirrored = false;
        for place in places {
            mirrored = place.as_dmat4().determinant() < 0.0;
            self.list.instances.push(Instance { rows: [0, 1, 2].map(|i| place.row(i)), color });
        }
        let blended = color.a < 1.0;
        self.list.batches.push_mut(Batch {
            mesh: Arc::new(mesh.into_mesh().unwrap()),
            texture: material.texture.clone(),
            material: Arc::new(material),
            color_map: None,
            state: DrawState { mirrored, blended, ..DrawState::default() },
            meshes: 0..0,
            sections: 0..0,
            poses: 0..0,
            detail: None,
            instances: first..self.list.instances.len(),
        })
    }

    /// The batch that was added last.
    pub(crate) fn batch(&mut self) -> &mut Batch {
        self.list.batches.last_mut().unwrap()
    }

    /// Cuts the last batch with these planes.
    pub(crate) fn cut(&mut self, planes: impl IntoIterator<Item = Vec4>) -> &mut Self {
        let first = self.list.sections.len();
        self.list.sections.extend(planes);
        self.batch().sections = first..self.list.sections.len();
        self
    }

    pub(crate) fn light(&mut self, light: Light, position: Vec3, direction: Vec3) -> &mut Self {
        self.list.lights.push(PlacedLight { light, position, direction: direction.normalize() });
        self
    }

    /// Adds white light that comes from this direction.
    pub(crate) fn sun(&mut self, from: impl Into<Vec3>) -> &mut Self {
        self.light(Light::directional(), Vec3::ZERO, -from.into())
    }

    pub(crate) fn lens(&mut self, lens: Lens, nearest: f64, farthest: f64) -> &mut Self {
        (self.list.camera.lens, self.list.depth_range) = (lens, nearest..farthest);
        self
    }

    /// The list, under a new revision.
    pub(crate) fn revised(&mut self) -> &DrawList {
        static REVISION: AtomicU64 = AtomicU64::new(1 << 40);
        self.list.revision = REVISION.fetch_add(1, Ordering::Relaxed);
        &self.list
    }

    #[track_caller]
    pub(crate) fn render(&mut self, headless: &mut Headless) -> Picture {
        headless.render(self.revised()).unwrap()
    }
}
