//! A generated landscape four metres square, as a scanned mesh and as a cloud of points.

use anyhow::Result;
use pleach_math::{Color, Vec2, Vec3};
use pleach_mesh::{IntoMesh, MeshBuilder};

use super::layout::{Layout, TO_LIGHT};

const SIDE: f32 = 4.0;

/// Ten million triangles.
pub(super) fn scan() -> Result<Layout> {
    const CELLS: u32 = 2237;
    const ROW: u32 = CELLS + 1;
    let corner = |index| surface(cell(index, ROW) / CELLS as f32);
    let (positions, normals): (Vec<_>, Vec<_>) = (0..ROW * ROW).map(corner).unzip();
    let cells = (0..CELLS * ROW).filter(|first| first % ROW != CELLS);
    let indices = cells.flat_map(|first| [0, 1, ROW + 1, 0, ROW + 1, ROW].map(|step| first + step));
    let mesh = MeshBuilder::triangles(positions).normals(normals).indices(indices);
    Ok(Layout::of_one(mesh.into_mesh()?, Color::linear(0.7, 0.6, 0.45)))
}

/// Twenty million unlit points, scattered in rows as a scanner leaves them, with the light in their
/// colours.
pub(super) fn cloud() -> Result<Layout> {
    const ROW: u32 = 4473;
    let mut random = fastrand::Rng::with_seed(1);
    let point = |index| {
        let scatter = Vec2::new(random.f32(), random.f32());
        let (position, normal) = surface((cell(index, ROW) + scatter) / ROW as f32);
        let grass = Color::linear(0.15, 0.4, 0.1);
        let rock = Color::linear(0.8, 0.65, 0.5);
        let ground = grass.lerp(rock, (0.5 + 4.0 * position.z).clamp(0.0, 1.0));
        let light = normal.dot(TO_LIGHT).max(0.0);
        (position, Color::BLACK.lerp(ground, 0.2 + 0.8 * light))
    };
    let (positions, colors): (Vec<_>, Vec<_>) = (0..ROW * ROW).map(point).unzip();
    Ok(Layout::of_one(MeshBuilder::points(positions).colors(colors).into_mesh()?, Color::WHITE))
}

fn cell(index: u32, row: u32) -> Vec2 {
    Vec2::new((index % row) as f32, (index / row) as f32)
}

/// The position and normal at a point of the unit square. Each wave is shorter than the last and
/// about as steep, from two metres down to a dozen of the mesh's cells.
fn surface(unit: Vec2) -> (Vec3, Vec3) {
    const TURN: Vec2 = Vec2::new(-0.737, 0.675);
    let at = SIDE * (unit - 0.5);
    let mut wave = Vec2::new(3.0, 1.0);
    let mut amplitude = 0.08;
    let mut height = 0.0;
    let mut slope = Vec2::ZERO;
    for _ in 0..10 {
        let (sine, cosine) = wave.dot(at).sin_cos();
        height += amplitude * sine;
        slope += amplitude * cosine * wave;
        wave = 1.65 * TURN.rotate(wave);
        amplitude *= 0.62;
    }
    (at.extend(height), (-slope).extend(1.0).normalize())
}
