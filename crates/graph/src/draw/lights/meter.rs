//! Automatic exposure. It goes by the light that falls on the scene, and not by the picture, so that
//! it keeps still as the camera moves.

use pleach_math::{DVec3, Vec3};

use crate::{LightKind, Occurrence, PathId, PlacedLight, Shading, View};

/// About this many paths are measured.
const SAMPLES: usize = 64;

/// Up to the first of these brightnesses, the lights are taken to be as their author meant. From the
/// second, they are taken to be in physical units.
const MEANT: f32 = 4.0;
const PHYSICAL: f32 = 16.0;

#[derive(Default)]
pub(super) struct Meter {
    /// Paths with meshes, from all over the scene, and the structure that they were chosen from.
    samples: Vec<PathId>,
    chosen_for: Option<u64>,
    readings: Vec<f32>,
}

impl Meter {
    /// The factor on lights that are placed relative to `camera`.
    pub(super) fn factor(&mut self, view: View<'_>, lights: &[PlacedLight], camera: DVec3) -> f32 {
        let most = lights.iter().map(brightness).sum::<f32>();
        if most <= MEANT && !lights.iter().any(|placed| placed.light.inverse_square) {
            return 1.0;
        }
        self.choose_samples(view);
        let samples = self.samples.iter().filter_map(|&path| view.occurrence(path).ok());
        self.readings.clear();
        self.readings.extend(samples.filter(is_lit).map(|at| reading(at, lights, camera)));
        self.readings.retain(|&reading| reading > 0.0 && reading.is_finite());
        self.readings.sort_unstable_by(f32::total_cmp);
        let Some(&median) = self.readings.get(self.readings.len() / 2) else { return 1.0 };
        let share = ((median / MEANT).ln() / (PHYSICAL / MEANT).ln()).clamp(0.0, 1.0);
        median.powf(-share)
    }

    fn choose_samples(&mut self, view: View<'_>) {
        if self.chosen_for.replace(view.structure_revision()) != self.chosen_for {
            let meshes = || view.occurrences().filter(|at| at.has_mesh());
            let stride = meshes().count().div_ceil(SAMPLES).max(1);
            self.samples.clear();
            self.samples.extend(meshes().step_by(stride).map(|at| at.id()));
        }
    }
}

fn is_lit(at: &Occurrence<'_>) -> bool {
    let of_instances = at.instances().map(|_| at.surface());
    let mut surfaces = at.parts().map(|(_, surface)| surface).chain(of_instances);
    at.is_visible() && surfaces.any(|surface| surface.material.shading != Shading::Unlit)
}

fn brightness(placed: &PlacedLight) -> f32 {
    placed.light.color.rgb().max_element() * placed.light.intensity
}

/// The light on the brightest side of a small box in the middle of a path's content.
fn reading(at: Occurrence<'_>, lights: &[PlacedLight], camera: DVec3) -> f32 {
    let bounds = at.content_bounds();
    let middle = (bounds.center() - camera).as_vec3();
    // A lamp that is inside the content is this far from its surface.
    let radius = bounds.size().length() as f32 / 4.0;
    let mut ambient = 0.0;
    let mut sides = [Vec3::ZERO; 2];
    let mut strongest = 0f32;
    for placed in lights {
        let (to_light, arriving) = match placed.light.kind {
            LightKind::Ambient => {
                ambient += brightness(placed);
                continue;
            }
            LightKind::Directional => (-placed.direction, brightness(placed)),
            LightKind::Point | LightKind::Spot { .. } => {
                let (to_light, distance) = (placed.position - middle).normalize_and_length();
                (to_light, brightness(placed) * attenuation(placed, to_light, distance.max(radius)))
            }
        };
        sides[0] += to_light.max(Vec3::ZERO) * arriving;
        sides[1] -= to_light.min(Vec3::ZERO) * arriving;
        strongest = strongest.max(arriving);
    }
    ambient + strongest.max(sides[0].max(sides[1]).max_element())
}

/// It leaves out the fading at the edge of a cone or a range.
fn attenuation(placed: &PlacedLight, to_light: Vec3, distance: f32) -> f32 {
    let PlacedLight { light, direction, .. } = placed;
    let is_in_cone = match light.kind {
        LightKind::Spot { outer, .. } => {
            f64::from(-to_light.dot(*direction)) > outer.radians().cos()
        }
        _ => true,
    };
    if !is_in_cone || light.range.is_some_and(|range| f64::from(distance) > range) {
        0.0
    } else if light.inverse_square {
        distance.powi(-2)
    } else {
        1.0
    }
}
