//! What drawables look like: meshes, colours, textures and the light.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

/// The drawables' colours, as linear RGB.
pub const COLORS: [[f32; 3]; 8] = [
    [0.9, 0.2, 0.2],
    [0.9, 0.5, 0.1],
    [0.9, 0.8, 0.2],
    [0.3, 0.8, 0.3],
    [0.2, 0.8, 0.8],
    [0.2, 0.4, 0.9],
    [0.6, 0.3, 0.9],
    [0.8, 0.8, 0.8],
];

/// The unit vector towards the one white directional light.
pub const TO_LIGHT: Vec3 = Vec3::new(2.0 / 7.0, 6.0 / 7.0, 3.0 / 7.0);

/// The ambient light, which keeps every surface apart from the black background.
pub const AMBIENT: f32 = 0.2;

/// The width and height of a texture.
pub const TEXTURE_SIDE: usize = 64;

/// The RGBA bytes of a texture: a chequerboard whose squares and colour follow from its number.
pub fn texture(number: u8) -> Vec<u8> {
    let square = 4 + usize::from(number);
    let [r, g, b] = COLORS[usize::from(number) % COLORS.len()].map(|value| (value * 255.0) as u8);
    let is_dark =
        |i: usize| (i % TEXTURE_SIDE / square + i / TEXTURE_SIDE / square).is_multiple_of(2);
    let texel = |i: usize| if is_dark(i) { [r, g, b, 255] } else { [255; 4] };
    (0..TEXTURE_SIDE * TEXTURE_SIDE).flat_map(texel).collect()
}

/// A corner of some triangles.
#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    /// Where it is.
    pub position: Vec3,
    /// The outward unit normal.
    pub normal: Vec3,
    /// Its texture coordinates.
    pub uv: Vec2,
}

impl Vertex {
    /// Its position, normal and texture coordinates in a row.
    pub fn to_array(self) -> [f32; 8] {
        let Self { position: p, normal: n, uv } = self;
        [p.x, p.y, p.z, n.x, n.y, n.z, uv.x, uv.y]
    }
}

/// A closed surface around the origin.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    /// The vertices.
    pub vertices: Vec<Vertex>,
    /// Indices of vertices, counter-clockwise from outside.
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    pub(crate) fn cube(side: f32) -> Self {
        let mut mesh = Self::default();
        for normal in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            let across = Vec3::new(normal.z, normal.x, normal.y);
            let up = normal.cross(across);
            mesh.add_patch(1, |uv| {
                ((0.5 * normal + (uv.x - 0.5) * across + (uv.y - 0.5) * up) * side, normal)
            });
        }
        mesh
    }

    /// A sphere of diameter 1 with `2 * steps * steps` triangles.
    pub(crate) fn sphere(steps: u32) -> Self {
        let mut mesh = Self::default();
        mesh.add_patch(steps, |uv| {
            let normal = direction(TAU * uv.x, PI * (uv.y - 0.5));
            (0.5 * normal, normal)
        });
        mesh
    }

    /// A torus of outer diameter 1 with `2 * steps * steps` triangles.
    pub(crate) fn torus(steps: u32) -> Self {
        let mut mesh = Self::default();
        mesh.add_patch(steps, |uv| {
            let normal = direction(TAU * uv.x, TAU * uv.y);
            (0.35 * direction(TAU * uv.x, 0.0) + 0.15 * normal, normal)
        });
        mesh
    }

    /// The distance from the origin to the farthest vertex.
    pub fn radius(&self) -> f32 {
        self.vertices.iter().map(|vertex| vertex.position.length()).fold(0.0, f32::max)
    }

    /// Adds a grid of quadrilaterals over the unit square; `surface` gives positions and normals.
    fn add_patch(&mut self, steps: u32, surface: impl Fn(Vec2) -> (Vec3, Vec3)) {
        let first = self.vertices.len() as u32;
        let stride = steps + 1;
        for (column, row) in (0..stride * stride).map(|i| (i % stride, i / stride)) {
            let uv = Vec2::new(column as f32, row as f32) / steps as f32;
            let (position, normal) = surface(uv);
            self.vertices.push(Vertex { position, normal, uv });
            if column < steps && row < steps {
                let low = first + row * stride + column;
                let high = low + stride;
                self.triangles.extend([[low, low + 1, high + 1], [low, high + 1, high]]);
            }
        }
    }
}

fn direction(longitude: f32, latitude: f32) -> Vec3 {
    Vec3::new(longitude.sin() * latitude.cos(), latitude.sin(), longitude.cos() * latitude.cos())
}
