//! Scenes of real robots and parts, from the files in the engineering folder.

use std::path::Path;

use anyhow::Result;
use pleach_math::{Aabb, Color, DQuat, DVec3, Transform};
use pleach_mesh::{Cube, IntoMesh, Mesh, MeshBuilder};
use pleach_workload::{COLORS, hash};

use super::layout::{Layout, Part};
use super::urdf::{Arm, Shapes, read_mesh};

pub(super) fn fleet(folder: &Path) -> Result<Layout> {
    arms(folder, 10)
}

pub(super) fn plant(folder: &Path) -> Result<Layout> {
    arms(folder, 54)
}

/// One arm in each row and column is left in the open.
pub(super) fn cabinets(folder: &Path) -> Result<Layout> {
    let Layout { mut meshes, mut groups, .. } = fleet(folder)?;
    let cube = meshes.len();
    meshes.push(Cube::default().into_mesh()?);
    for (_, arm) in groups.iter_mut().enumerate().filter(|(n, _)| n % 10 != n / 10 * 3 % 10) {
        let boxes = arm.iter().map(|part| meshes[part.mesh].bounds().transformed(&part.world));
        let bounds = boxes.fold(Aabb::EMPTY, Aabb::union).grown(0.005);
        let scale = bounds.size() / meshes[cube].bounds().size();
        let world =
            Transform::from_translation(bounds.center()) * Transform::from_scale(scale.as_vec3());
        arm.push(Part { mesh: cube, color: Color::linear(0.35, 0.42, 0.5), world });
    }
    Ok(Layout::opaque(meshes, groups))
}

/// The peers cull back faces, which would show here, so these meshes have none.
pub(super) fn ghost(folder: &Path) -> Result<Layout> {
    let Layout { meshes, groups, .. } = fleet(folder)?;
    let one_sided = |mesh: &Mesh| {
        MeshBuilder::triangles(mesh.positions().to_vec())
            .normals(mesh.normals().to_vec())
            .indices(mesh.indices().to_vec())
            .into_mesh()
    };
    let meshes = meshes.iter().map(one_sided).collect::<Result<_, _>>()?;
    Ok(Layout { meshes, groups, opacity: 0.2 })
}

/// Many copies of meshes that are coarse already: the Panda's collision hulls.
pub(super) fn pandas(folder: &Path) -> Result<Layout> {
    let file = folder.join("example-robot-data/robots/panda_description/urdf/panda.urdf");
    grid(Arm::read(&file, Shapes::Collision)?, 40, 1.2, |from_base| from_base)
}

/// The UR5's castings, tumbled into a cone that hides most of them.
pub(super) fn heap(folder: &Path) -> Result<Layout> {
    const NAMES: [&str; 7] =
        ["base", "shoulder", "upperarm", "forearm", "wrist1", "wrist2", "wrist3"];
    let folder = folder.join("universal_robot/ur_description/meshes/ur5/collision");
    let read = |name: &&str| read_mesh(&folder.join(name).with_extension("stl"));
    let meshes = NAMES.iter().map(read).collect::<Result<_>>()?;

    let mut random = fastrand::Rng::with_seed(1);
    let casting = |number: usize| {
        let depth = random.f64().cbrt();
        let bearing = DQuat::from_rotation_z(random.f64() * std::f64::consts::TAU);
        let radius = 3.5 * depth * random.f64().sqrt();
        let place = bearing * DVec3::new(radius, 0.0, 2.2 * (1.0 - depth));
        let rotation = DQuat::from_array([(); 4].map(|()| random.f64() - 0.5)).normalize();
        let [r, g, b] = COLORS[number % COLORS.len()];
        let world = Transform::from_translation(place) * Transform::from_rotation(rotation);
        Part { mesh: number % NAMES.len(), color: Color::linear(r, g, b), world }
    };
    Ok(Layout::opaque(meshes, vec![(0..8000).map(casting).collect()]))
}

fn arms(folder: &Path, side: usize) -> Result<Layout> {
    let file = folder.join("SO-ARM100/Simulation/SO101/so101_new_calib.urdf");
    // Its file lists a fixed joint, and then the six hinges from the tip.
    grid(Arm::read(&file, Shapes::Visual)?, side, 0.5, |from_base| 6 - from_base)
}

/// A square of robots, each with its joints somewhere in the middle half of their ranges.
/// `in_file` gives a hinge's number among the file's joints, which decides where.
fn grid(mut arm: Arm, side: usize, spacing: f64, in_file: fn(usize) -> usize) -> Result<Layout> {
    let offset = |index: usize| spacing * (index as f64 - (side - 1) as f64 / 2.0);
    let copy = |n: usize| {
        let base = Transform::from_translation([offset(n % side), offset(n / side), 0.0]);
        arm.posed(base, |hinge| 0.25 + 0.5 * hash(8 * n + in_file(hinge)))
    };
    let groups = (0..side * side).map(copy).collect::<Result<_>>()?;
    Ok(Layout::opaque(arm.meshes, groups))
}
