//! Where section planes cut through closed meshes, and the squares that cover those cuts.

use pleach_draw::{Batch, DrawList, Instance};
use pleach_math::{Aabb, Mat3, Vec3, Vec4};
use pleach_mesh::{IntoMesh, Mesh, Plane};

use super::projection::eye;

/// Working space for the caps of one draw list.
#[derive(Default)]
pub(crate) struct Caps {
    cuts: Vec<Cut>,
    squares: Vec<Instance>,
}

/// One plane through one instance.
pub(super) struct Cut {
    pub batch: usize,
    pub instance: usize,
    /// Among the batch's planes.
    pub plane: usize,
}

/// A square of side 1 that faces +Z.
pub(super) fn unit_square() -> Mesh {
    Plane::default().into_mesh().expect("the default plane is valid")
}

impl Caps {
    /// The cuts that face the camera, in the order of their batches, and for each the instance of the
    /// unit square that covers it. The list's ranges must have been checked.
    pub(super) fn find(&mut self, list: &DrawList) -> (&[Cut], &[Instance]) {
        self.cuts.clear();
        self.squares.clear();
        let eye = eye(&list.camera);
        for (index, batch) in list.batches.iter().enumerate().filter(|(_, batch)| is_capped(batch))
        {
            let planes = list.sections[batch.sections.clone()].iter().enumerate();
            for (plane, &equation) in planes.filter(|(_, equation)| equation.dot(eye) < 0.0) {
                for instance in batch.instances.clone() {
                    let square = cover(&list.instances[instance], batch.mesh.bounds(), equation);
                    self.cuts.extend(square.map(|_| Cut { batch: index, instance, plane }));
                    self.squares.extend(square);
                }
            }
        }
        (&self.cuts, &self.squares)
    }
}

/// Whether the batch has planes, and solids whose bounds are known.
pub(crate) fn is_capped(batch: &Batch) -> bool {
    !batch.sections.is_empty()
        && batch.poses.is_empty()
        && batch.state.fill.has_faces()
        && !batch.is_displaced()
        && batch.mesh.is_closed()
}

/// A square on the plane, facing the side that is cut away, that covers the plane's path through
/// the instance's bounds, if it has one.
fn cover(instance: &Instance, bounds: Aabb, plane: Vec4) -> Option<Instance> {
    let plane = plane / plane.truncate().length();
    let normal = plane.truncate();
    let middle = bounds.center().as_vec3().extend(1.0);
    let center = Vec3::from(instance.rows.map(|row| row.dot(middle)));
    let linear = instance.transform().linear;
    let half_size = bounds.size().as_vec3() / 2.0;
    let arms = [0, 1, 2].map(|axis| linear.col(axis) * half_size[axis]);

    let height = plane.dot(center.extend(1.0));
    let reach: f32 = arms.iter().map(|arm| arm.dot(normal).abs()).sum();
    (height.abs() < reach).then(|| {
        let side = 2.0 * arms.iter().map(|arm| arm.length()).sum::<f32>();
        let across = normal.any_orthonormal_vector();
        let axes = Mat3::from_cols(across, across.cross(normal), -normal) * side;
        let origin = center - normal * height;
        Instance { rows: [0, 1, 2].map(|i| axes.row(i).extend(origin[i])), color: instance.color }
    })
}
