//! The grid, the axes and the ways of shading. They belong to the view, and not to the scene.

use std::sync::{Arc, LazyLock};

use pleach_graph::{AlphaMode, Fill, Guide, Material, Scene, Shader};
use pleach_math::{Color, DQuat, DVec3, Transform, Vec3};
use pleach_mesh::{IntoMesh, Mesh, MeshBuilder};
use pleach_viewer::Frame;

use crate::widgets::theme;

/// The grid's squares from its middle to its rim.
const SQUARES: i16 = 60;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Shading {
    #[default]
    Lit,
    Wireframe,
    Normals,
    Uvs,
}

#[derive(Default)]
pub(crate) struct Guides {
    pub(crate) grid: bool,
    pub(crate) axes: bool,
    pub(crate) shading: Shading,
}

static NORMALS: LazyLock<Arc<Material>> =
    LazyLock::new(|| shaded(include_str!("glsl/normals.glsl")));
static UVS: LazyLock<Arc<Material>> = LazyLock::new(|| shaded(include_str!("glsl/uvs.glsl")));
static GRID: LazyLock<Guide> = LazyLock::new(|| guide(grid_lines(), 1.0));
static AXES: LazyLock<Guide> = LazyLock::new(|| guide(axis_lines(), 2.0));

impl Guides {
    pub(crate) fn apply(&self, scene: &Scene, frame: &mut Frame) {
        frame
            .view_state_mut()
            .set_fill((self.shading == Shading::Wireframe).then_some(Fill::Wireframe));
        frame.view_state_mut().set_material(match self.shading {
            Shading::Normals => Some(NORMALS.clone()),
            Shading::Uvs => Some(UVS.clone()),
            Shading::Lit | Shading::Wireframe => None,
        });
        // A square is a power of ten, and the grid moves by whole tens of them with the camera.
        let distance = frame.camera().distance();
        let up = DVec3::from(scene.up());
        let square = 10f64.powf((distance / 5.0).log10().floor());
        let below =
            (frame.camera().target().reject_from(up) / (10.0 * square)).round() * 10.0 * square;
        let scaled = |size: f64| Transform::from_scale(Vec3::splat(size as f32));
        let flat = Transform::from_rotation(DQuat::from_rotation_arc(DVec3::Y, up));
        let grid = || Guide {
            transform: Transform::from_translation(below) * flat * scaled(square),
            ..GRID.clone()
        };
        let axes = || Guide { transform: scaled(distance / 4.0), ..AXES.clone() };
        *frame.view_state_mut().guides_mut() =
            self.grid.then(grid).into_iter().chain(self.axes.then(axes)).collect();
    }
}

fn shaded(source: &str) -> Arc<Material> {
    Material::custom(Shader::new(source)).alpha(AlphaMode::Opaque).two_sided().into()
}

fn guide(ends: Vec<(Vec3, Color)>, width: f32) -> Guide {
    let lines =
        MeshBuilder::lines(ends.iter().map(|end| end.0)).colors(ends.iter().map(|end| end.1));
    let mesh: Mesh = lines.into_mesh().expect("the ends are finite, and in pairs");
    let material = Material::unlit(Color::WHITE).alpha(AlphaMode::Blend).line_width(width);
    Guide { mesh: mesh.into(), material: material.into(), transform: Transform::IDENTITY }
}

/// Each line is in pieces, so that it can fade towards the rim. Every tenth is brighter.
fn grid_lines() -> Vec<(Vec3, Color)> {
    let mut ends = Vec::new();
    for line in -SQUARES..=SQUARES {
        let strength = if line % 10 == 0 { 0.3 } else { 0.08 };
        for along in (-SQUARES..SQUARES).step_by(10) {
            let [line, start, end] = [line, along, along + 10].map(f32::from);
            for [x, z] in [[line, start], [line, end], [start, line], [end, line]] {
                let fade = (1.0 - x.hypot(z) / f32::from(SQUARES)).max(0.0);
                ends.push((
                    Vec3::new(x, 0.0, z),
                    Color::LIGHT_GREY.with_alpha(strength * fade * fade),
                ));
            }
        }
    }
    ends
}

fn axis_lines() -> Vec<(Vec3, Color)> {
    let colors = theme::AXES.map(|color| Color::srgb8(color.r(), color.g(), color.b()));
    Vec3::AXES
        .into_iter()
        .zip(colors)
        .flat_map(|(axis, color)| [(Vec3::ZERO, color), (axis, color)])
        .collect()
}
