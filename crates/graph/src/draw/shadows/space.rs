//! Space as a light sees it.

use pleach_math::{Aabb, Angle, Camera, DMat3, DQuat, DVec3, HalfSpace, Transform, deg};

use crate::{LightKind, PlacedLight};

/// A spot light that is wider than this has the faces of a cube, as a point light has. One map would
/// spend most of its texels on the rim.
const WIDEST_CONE: Angle = deg(64.0);

/// The ways that a cube's faces look. A spot light has no use for the last.
const FACES: [DVec3; 6] = [DVec3::Z, DVec3::X, DVec3::NEG_X, DVec3::Y, DVec3::NEG_Y, DVec3::NEG_Z];

/// X and Y are across a map, and Z is the way that the light shines.
#[derive(Clone, Copy)]
pub(super) struct LightSpace {
    /// From the world's axes.
    pub(super) turn: DMat3,
    /// The light's position, or zero if it has none, relative to the camera.
    pub(super) origin: DVec3,
    pub(super) camera: DVec3,
    /// For a light with a position, the tangent of the widest angle from Z along X or Y.
    pub(super) cone: Option<f64>,
    pub(super) range: f64,
}

impl LightSpace {
    /// Those that hold between them all that a light shines on.
    pub(super) fn all(placed: &PlacedLight, camera: DVec3) -> impl Iterator<Item = Self> + use<> {
        let rotation = Camera::looking_at(DVec3::ZERO, -placed.direction, DVec3::Y).rotation;
        let (faces, cone) = match placed.light.kind {
            LightKind::Ambient | LightKind::Directional => (1, None),
            LightKind::Spot { outer, .. } if outer <= WIDEST_CONE => {
                (1, Some(outer.radians().tan()))
            }
            LightKind::Spot { .. } => (5, Some(1.0)),
            LightKind::Point => (6, Some(1.0)),
        };
        let origin = cone.map_or(DVec3::ZERO, |_| placed.position.into());
        let range = cone.and(placed.light.range).unwrap_or(f64::INFINITY);
        FACES.into_iter().take(faces).map(move |face| {
            let turn = DQuat::from_rotation_arc(face, DVec3::Z) * rotation.inverse();
            Self { turn: DMat3::from_quat(turn), origin, camera, cone, range }
        })
    }

    pub(super) fn point(&self, from_camera: DVec3) -> DVec3 {
        self.turn * (from_camera - self.origin)
    }

    /// The box around a box that is placed relative to the camera.
    pub(super) fn measure(&self, bounds: &Aabb, place: Transform) -> Aabb {
        let linear = self.turn.as_mat3() * place.linear;
        bounds.transformed(&Transform { linear, translation: self.point(place.translation) })
    }

    /// The sides of a box that run along Z, relative to the camera. The light must have no position.
    pub(super) fn sides(&self, &Aabb { min, max }: &Aabb) -> [HalfSpace; 4] {
        let [x, y] = [0, 1].map(|axis| self.turn.row(axis));
        [(x, -min.x), (-x, max.x), (y, -min.y), (-y, max.y)]
            .map(|(normal, offset)| HalfSpace { normal, offset })
    }
}
