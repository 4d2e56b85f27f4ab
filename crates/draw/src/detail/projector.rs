//! How a camera or a light sees clusters: whether they are in its picture, and how large.

use pleach_math::glam::{Mat3A, Vec3A};
use pleach_math::{Vec3, Vec4};
use pleach_mesh::{Cluster, Levels};

use crate::{DrawList, Instance, InstancePose, ShadowPass};

/// A caster may move by this share of a texel for each pixel of tolerance. More would shade the
/// surface itself, as that is drawn at a level of its own.
const TEXELS_A_PIXEL: f32 = 0.5;

/// Rounding in `f32` cannot move a box further than this share of its distance.
const SLACK: f32 = 1e-5;

/// A projection of camera-relative space.
pub(super) struct Projector {
    /// The picture's sides, as planes that are positive inside it.
    sides: [Vec4; 4],
    /// The row that gives clip space's w.
    w: Vec4,
    /// A plane that is positive past the near plane.
    near: Vec4,
    /// The error that is allowed where w is 1.
    error: f32,
    /// The most that perspective stretches things, at the picture's corners.
    stretch: f32,
}

/// How much of a cluster's box is in the picture.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sight {
    None,
    Partial,
    Whole,
}

/// An instance, as a projector sees it.
pub(super) struct Placed<'a> {
    pub instance: &'a Instance,
    projector: &'a Projector,
    linear: Mat3A,
    origin: Vec3A,
    /// The most that it lengthens anything.
    scale: f32,
    /// If it is posed, so that its clusters' boxes say nothing: the error that is allowed all over it.
    posed_error: Option<f32>,
}

impl Projector {
    pub(super) fn of_camera(list: &DrawList, tolerance: f32) -> Self {
        let lens = list.camera.lens;
        let aspect = f64::from(list.size.x) / f64::from(list.size.y);
        let planes = list.camera.frustum(aspect).planes;
        let [left, right, bottom, top, near, _] =
            planes.map(|plane| plane.normal.extend(plane.offset).as_vec4());
        // A pixel's view is narrowest one way or the other.
        let height = lens.height_at(1.0) * lens.pixel_shape().min_element();
        let (w, stretch) = match lens.has_perspective() {
            true => {
                let corner = (lens.size_at(1.0, aspect) / 2.0 + lens.shift().abs()).length();
                (list.camera.forward().as_vec3().extend(0.0), corner.hypot(1.0) as f32)
            }
            false => (Vec4::W, 1.0),
        };
        let error = tolerance * (height / f64::from(list.size.y)) as f32;
        Self { sides: [left, right, bottom, top], w, near, error, stretch }
    }

    pub(super) fn of_shadow(pass: &ShadowPass, tolerance: f32) -> Self {
        let [x, y, w] = [0, 1, 3].map(|row| pass.matrix.row(row));
        Self {
            sides: [w + x, w - x, w + y, w - y],
            w,
            // Both sides of a caster are drawn.
            near: Vec4::NEG_W,
            error: tolerance * TEXELS_A_PIXEL * pass.texel,
            stretch: 1.0,
        }
    }

    #[inline]
    pub(super) fn place<'a>(&'a self, instance: &'a Instance) -> Placed<'a> {
        let [x, y, z] = instance.rows;
        let rows = [x, y, z].map(Vec3A::from_vec4);
        let linear = Mat3A::from_cols(rows[0], rows[1], rows[2]).transpose();
        // Gershgorin's bound on the largest singular value, which is exact unless there is shear.
        // Dividing first keeps the squares of very large and very small scales within range.
        let largest = rows[0].abs().max(rows[1].abs()).max(rows[2].abs()).max_element();
        let unit = linear * largest.recip();
        let scale = largest * ((unit.transpose() * unit).abs() * Vec3A::ONE).max_element().sqrt();
        Placed {
            instance,
            projector: self,
            linear,
            origin: Vec3A::new(x.w, y.w, z.w),
            scale,
            posed_error: None,
        }
    }

    /// An instance that joints or morphs deform. Each of its vertices lies between the places that
    /// its joints would give it alone.
    pub(super) fn place_posed<'a>(
        &'a self,
        instance: &'a Instance,
        pose: &InstancePose,
        levels: &Levels,
        list: &DrawList,
    ) -> Placed<'a> {
        let mut root = levels.root().clone();
        let morphing: f32 = list.morphs[pose.morphs.clone()].iter().map(|it| it.weight.abs()).sum();
        root.half_size += morphing * levels.longest_morph();
        let allowed_with = |&[x, y, z]: &[Vec4; 3]| {
            let rows = instance.rows.map(|row| row.x * x + row.y * y + row.z * z + row * Vec4::W);
            self.place(&Instance { rows, ..*instance }).allowed_error(&root)
        };
        let placed = self.place(instance);
        let skinned = list.joints[pose.joints.clone()].iter().map(allowed_with).reduce(f32::min);
        Placed { posed_error: skinned.or_else(|| Some(placed.allowed_error(&root))), ..placed }
    }
}

impl Placed<'_> {
    pub(super) fn is_exact(&self) -> bool {
        self.projector.error == 0.0
    }

    /// What is not a number is partly in sight.
    #[inline]
    pub(super) fn sight(&self, cluster: &Cluster) -> Sight {
        if self.posed_error.is_some() {
            return Sight::Whole;
        }
        let spans = self.projector.sides.map(|side| self.span(side, cluster));
        if spans.iter().any(|&[_, most]| most < 0.0) {
            Sight::None
        } else if spans.iter().all(|&[least, _]| least >= 0.0) {
            Sight::Whole
        } else {
            Sight::Partial
        }
    }

    pub(super) fn is_past_near_plane(&self, cluster: &Cluster) -> bool {
        self.span(self.projector.near, cluster)[0] > 0.0
    }

    /// The error, in the mesh's units, that is within the tolerance all over a cluster's box.
    #[inline]
    pub(super) fn allowed_error(&self, cluster: &Cluster) -> f32 {
        if let Some(error) = self.posed_error {
            return error;
        }
        let Projector { w, error, stretch, .. } = *self.projector;
        let [nearest, _] = self.span(w, cluster);
        let furthest =
            self.point(cluster.center).length() + self.scale * cluster.half_size.length();
        error * nearest / (self.scale * (furthest / nearest).clamp(1.0, stretch))
    }

    fn point(&self, point: Vec3) -> Vec3A {
        self.linear * Vec3A::from(point) + self.origin
    }

    /// The least and the most that a plane's equation gives in a cluster's box.
    #[inline]
    fn span(&self, plane: Vec4, cluster: &Cluster) -> [f32; 2] {
        let normal = Vec3A::from_vec4(plane);
        let slope = self.linear.transpose() * normal;
        let offset = normal.dot(self.origin) + plane.w;
        let center = Vec3A::from(cluster.center);
        let middle = slope.dot(center) + offset;
        let magnitude = slope.abs().dot(center.abs()) + normal.abs().dot(self.origin.abs());
        let reach = slope.abs().dot(cluster.half_size.into()) * (1.0 + SLACK) + SLACK * magnitude;
        [middle - reach, middle + reach]
    }
}
