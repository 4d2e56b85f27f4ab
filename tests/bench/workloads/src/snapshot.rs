//! The right answers for a scene at one moment, found by looking at every drawable.

use std::iter::Sum;

use glam::{DAffine3, DVec3, DVec4};

use crate::{Drawable, Mesh, Ray, View};

/// Sums over the drawables' world transforms, which show whether they are right.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Checksum {
    /// The sum of |x| + 2|y| + 3|z| over their positions.
    pub positions: f64,
    /// The sum of the traces of their 3x3 parts.
    pub traces: f64,
}

impl Sum<DAffine3> for Checksum {
    fn sum<I: Iterator<Item = DAffine3>>(worlds: I) -> Self {
        worlds.fold(Self::default(), |sum, DAffine3 { matrix3: m, translation }| Self {
            positions: sum.positions + translation.abs().dot(DVec3::new(1.0, 2.0, 3.0)),
            traces: sum.traces + m.x_axis.x + m.y_axis.y + m.z_axis.z,
        })
    }
}

/// A drawable at the end of one path.
#[derive(Clone, Copy, Debug)]
pub struct Instance {
    /// Its world transform, which is rigid.
    pub world: DAffine3,
    /// What it draws.
    pub drawable: Drawable,
}

/// Every drawable of a scene, placed in the world.
#[derive(Clone, Debug)]
pub struct Snapshot<'a> {
    /// The drawables, in depth-first order.
    pub instances: Vec<Instance>,
    meshes: &'a [Mesh],
    radii: Vec<f64>,
}

impl<'a> Snapshot<'a> {
    pub(crate) fn new(meshes: &'a [Mesh], instances: Vec<Instance>) -> Self {
        Self { instances, meshes, radii: meshes.iter().map(|mesh| mesh.radius().into()).collect() }
    }

    /// The sums over the world transforms.
    pub fn checksum(&self) -> Checksum {
        self.instances.iter().map(|instance| instance.world).sum()
    }

    /// The drawables whose bounding spheres reach inside all six planes of a view.
    pub fn nearly_visible(&self, view: &View) -> impl Iterator<Item = &Instance> {
        let planes = view.planes();
        self.instances.iter().filter(move |instance| {
            let Sphere { centre, radius } = self.sphere(instance);
            planes.iter().all(|plane| plane.dot(centre.extend(1.0)) >= -radius)
        })
    }

    /// The drawables that have a vertex inside each of the six planes of a view.
    pub fn visible(&self, view: &View) -> impl Iterator<Item = &Instance> {
        let planes = view.planes();
        self.nearly_visible(view).filter(move |instance| {
            let reaches = |plane: &DVec4| {
                self.mesh(instance).vertices.iter().any(|vertex| {
                    let point = instance.world.transform_point3(vertex.position.into());
                    plane.dot(point.extend(1.0)) >= 0.0
                })
            };
            planes.iter().all(reaches)
        })
    }

    /// The distance along each ray to the nearest triangle.
    pub fn cast(&self, rays: &[Ray]) -> Vec<Option<f64>> {
        // A sphere around each run of drawables spares most of a billion tests in a large scene.
        const RUN: usize = 100;
        let runs: Vec<_> = self.instances.chunks(RUN).map(|run| (self.around(run), run)).collect();
        let nearest = |ray| {
            let near = runs.iter().filter(|(bound, _)| bound.meets(ray)).flat_map(|&(_, run)| run);
            near.filter(|instance| self.sphere(instance).meets(ray))
                .flat_map(|instance| self.hits(instance, ray))
                .reduce(f64::min)
        };
        rays.iter().map(nearest).collect()
    }

    fn hits(&self, instance: &Instance, ray: &Ray) -> impl Iterator<Item = f64> {
        let mesh = self.mesh(instance);
        let to_local = instance.world.inverse();
        let origin = to_local.transform_point3(ray.origin);
        let local = Ray { origin, direction: to_local.transform_vector3(ray.direction) };
        let corner = |index: u32| mesh.vertices[index as usize].position.as_dvec3();
        mesh.triangles.iter().filter_map(move |triangle| hit(&local, triangle.map(corner)))
    }

    fn mesh(&self, instance: &Instance) -> &Mesh {
        &self.meshes[usize::from(instance.drawable.mesh)]
    }

    fn sphere(&self, instance: &Instance) -> Sphere {
        let radius = self.radii[usize::from(instance.drawable.mesh)];
        Sphere { centre: instance.world.translation, radius }
    }

    fn around(&self, run: &[Instance]) -> Sphere {
        let centre = run[run.len() / 2].world.translation;
        let reach = |sphere: Sphere| sphere.centre.distance(centre) + sphere.radius;
        let radius = run.iter().map(|instance| reach(self.sphere(instance))).fold(0.0, f64::max);
        Sphere { centre, radius }
    }
}

struct Sphere {
    centre: DVec3,
    radius: f64,
}

impl Sphere {
    /// Whether the ray's line passes through it.
    fn meets(&self, ray: &Ray) -> bool {
        (self.centre - ray.origin).cross(ray.direction).length_squared() <= self.radius.powi(2)
    }
}

/// The distance to a triangle, which a ray crosses if it passes all three edges on the same side.
fn hit(ray: &Ray, corners: [DVec3; 3]) -> Option<f64> {
    let [a, b, c] = corners.map(|corner| corner - ray.origin);
    let sides =
        DVec3::from([(a, b), (b, c), (c, a)].map(|(p, q)| p.cross(q - p).dot(ray.direction)));
    let crosses = sides.min_element() >= 0.0 || sides.max_element() <= 0.0;
    let normal = (b - a).cross(c - a);
    let distance = normal.dot(a) / normal.dot(ray.direction);
    (crosses && distance.is_finite() && distance >= 0.0).then_some(distance)
}
