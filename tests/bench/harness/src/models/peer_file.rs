//! Writes a real-model scene out for the peers, as [tables](crate::scene_file).

use std::io;
use std::path::Path;

use pleach_math::{Color, Vec3};
use pleach_mesh::{Cluster, LevelDepth, Mesh, Topology};
use pleach_workload::{AMBIENT, View};

use super::cases::Case;
use super::layout::{
    FAR, FOV_DEGREES, Layout, NEAR, POINT_SIZE, Part, TO_LIGHT, TOLERANCE, Viewpoint,
};
use crate::scene_file::{Tables, pair};

/// Pleach's levels are made and written too, if a peer is to draw them.
pub(super) fn write(path: &Path, case: &Case, layout: &Layout, has_levels: bool) -> io::Result<()> {
    let mut tables = Tables::create(path)?;
    let lens = [View::WIDTH.into(), View::HEIGHT.into(), FOV_DEGREES, NEAR, FAR];
    tables.add("lens", [lens.map(|value| value as f32)])?;
    tables.add("up", [Vec3::Z.to_array()])?;
    tables.add("light", [TO_LIGHT.extend(AMBIENT).to_array()])?;
    tables.add("opacity", [[layout.opacity]])?;
    tables.add("pointSize", [[POINT_SIZE]])?;
    tables.add("tolerance", [[TOLERANCE]])?;
    for (number, view) in case.views.iter().enumerate() {
        let frames = (0..Viewpoint::FRAMES).map(|frame| view.viewpoint.in_frame(frame));
        tables.add(&format!("view{number}"), frames.map(|it| pair(it.eye, it.target)))?;
    }

    let groups = layout.groups.iter().enumerate();
    let parts = groups.flat_map(|(group, parts)| parts.iter().map(move |part| (group, part)));
    tables.add("parts", parts.clone().map(|(group, part)| part_row(group, part)))?;
    tables.add("matrices", parts.map(|(_, it)| it.world.to_matrix().as_mat4().to_cols_array()))?;
    for (number, mesh) in layout.meshes.iter().enumerate() {
        add_mesh(&mut tables, number, mesh)?;
        if has_levels {
            add_levels(&mut tables, number, mesh)?;
        }
    }
    tables.finish()
}

fn part_row(group: usize, &Part { mesh, color: Color { r, g, b, .. }, .. }: &Part) -> [f32; 5] {
    [group as f32, mesh as f32, r, g, b]
}

/// Points have colours, and triangles have normals.
fn add_mesh(tables: &mut Tables, number: usize, mesh: &Mesh) -> io::Result<()> {
    tables.add(&format!("positions{number}"), mesh.positions().iter().map(Vec3::to_array))?;
    if mesh.topology() == Topology::Points {
        let colors = mesh.colors().iter().map(|color| color.rgb().to_array());
        return tables.add(&format!("colors{number}"), colors);
    }
    tables.add(&format!("normals{number}"), mesh.normals().iter().map(Vec3::to_array))?;
    tables.add(&format!("triangles{number}"), triangles(mesh.indices()))
}

fn add_levels(tables: &mut Tables, number: usize, mesh: &Mesh) -> io::Result<()> {
    let levels = mesh.wait_for_levels(LevelDepth::Simplified);
    let row = |Cluster { center, half_size, error, children, .. }: &Cluster| {
        let [x, y, z] = center.to_array();
        [x, y, z, half_size.length(), *error, children.start as f32, children.end as f32]
    };
    tables.add(&format!("clusters{number}"), levels.clusters().iter().map(row))?;
    for (index, Cluster { indices, .. }) in levels.clusters().iter().enumerate() {
        let indices = &levels.indices()[indices.start as usize..indices.end as usize];
        tables.add(&format!("triangles{number}.{index}"), triangles(indices))?;
    }
    Ok(())
}

fn triangles(indices: &[u32]) -> impl Iterator<Item = [f32; 3]> {
    indices.as_chunks().0.iter().map(|corners: &[u32; 3]| corners.map(|index| index as f32))
}
