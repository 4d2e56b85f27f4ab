//! The sizes of a primitive. A mesh does not keep them, so they are read off its vertices, and trusted
//! only if they make the same mesh again. That holds for a saved primitive too.

use std::f32::consts::TAU;

use egui::Ui;
use pleach_math::{Axis, Vec3};
use pleach_mesh::{
    Capsule, Cone, Cube, Cylinder, Disc, IntoMesh, Mesh, MeshError, Pipe, Plane, Sphere, Torus,
};

use crate::widgets::form::{number, pick};

/// A finer mesh would take too long to make again for each step of a drag.
const MOST_VERTICES: usize = 100_000;
const MOST_SLICES: f64 = 512.0;
const AXES: [(Axis, &str); 3] = [(Axis::X, "X"), (Axis::Y, "Y"), (Axis::Z, "Z")];

#[derive(Clone, Copy)]
pub(super) struct Primitive {
    kind: &'static Kind,
    options: Options,
}

#[derive(Clone, Copy)]
struct Options {
    sizes: [f32; 3],
    axis: Axis,
    slices: u32,
    stacks: u32,
    two_sided: bool,
}

/// What a mesh measures, taken to lie along some axis.
struct Extent {
    sides: Vec3,
    /// The sides as they would be along Z.
    turned: Vec3,
    radius: f32,
    hole_radius: f32,
}

type Size = (&'static str, fn(&Extent) -> f32);

struct Kind {
    /// The name that its meshes have.
    name: &'static str,
    sizes: &'static [Size],
    is_round: bool,
    make: fn(Options) -> Result<Mesh, MeshError>,
}

const RADIUS: Size = ("Radius", |own| own.radius);
const HOLE: Size = ("Hole radius", |own| own.hole_radius);
const HEIGHT: Size = ("Height", |own| own.turned.z);

static KINDS: [Kind; 9] = [
    Kind {
        name: "cube",
        sizes: &[
            ("Width", |own| own.sides.x),
            ("Height", |own| own.sides.y),
            ("Depth", |own| own.sides.z),
        ],
        is_round: false,
        make: |own| Cube::sized(own.sizes).axis(own.axis).into_mesh(),
    },
    Kind {
        name: "plane",
        sizes: &[("Width", |own| own.turned.x), ("Height", |own| own.turned.y)],
        is_round: false,
        make: |Options { sizes: [width, height, _], axis, two_sided, .. }| {
            Plane::new(width, height).axis(axis).two_sided(two_sided).into_mesh()
        },
    },
    Kind {
        name: "sphere",
        sizes: &[("Radius", |own| own.turned.z / 2.0)],
        is_round: true,
        make: |Options { sizes: [radius, ..], axis, slices, stacks, .. }| {
            Sphere::new(radius).axis(axis).slices(slices).stacks(stacks).into_mesh()
        },
    },
    Kind {
        name: "capsule",
        sizes: &[RADIUS, ("Length", |own| (own.turned.z - 2.0 * own.radius).max(0.0))],
        is_round: true,
        make: |Options { sizes: [radius, length, _], axis, slices, stacks, .. }| {
            Capsule::new(radius, length).axis(axis).slices(slices).stacks(stacks).into_mesh()
        },
    },
    Kind {
        name: "torus",
        sizes: &[RADIUS, HOLE],
        is_round: true,
        make: |Options { sizes: [radius, hole, _], axis, slices, stacks, .. }| {
            Torus::new(radius, hole).axis(axis).slices(slices).stacks(stacks).into_mesh()
        },
    },
    Kind {
        name: "cylinder",
        sizes: &[RADIUS, HEIGHT],
        is_round: true,
        make: |Options { sizes: [radius, height, _], axis, slices, stacks, two_sided }| {
            let cylinder = Cylinder::new(radius, height).capped(!two_sided);
            cylinder.axis(axis).slices(slices).stacks(stacks).into_mesh()
        },
    },
    Kind {
        name: "cone",
        sizes: &[RADIUS, HEIGHT],
        is_round: true,
        make: |Options { sizes: [radius, height, _], axis, slices, stacks, two_sided }| {
            let cone = Cone::new(radius, height).capped(!two_sided);
            cone.axis(axis).slices(slices).stacks(stacks).into_mesh()
        },
    },
    Kind {
        name: "pipe",
        sizes: &[RADIUS, HOLE, HEIGHT],
        is_round: true,
        make: |Options { sizes: [radius, hole, height], axis, slices, stacks, .. }| {
            Pipe::new(radius, hole, height).axis(axis).slices(slices).stacks(stacks).into_mesh()
        },
    },
    Kind {
        name: "disc",
        sizes: &[RADIUS, HOLE],
        is_round: true,
        make: |Options { sizes: [radius, hole, _], axis, slices, two_sided, .. }| {
            let disc = Disc::new(radius).hole_radius(hole).two_sided(two_sided);
            disc.axis(axis).slices(slices).into_mesh()
        },
    },
];

impl Primitive {
    /// Whether a mesh is worth [recognising](Self::of).
    pub(super) fn may_be(mesh: &Mesh) -> bool {
        Kind::of(mesh).is_some()
    }

    pub(super) fn of(mesh: &Mesh) -> Option<Self> {
        let kind = Kind::of(mesh)?;
        let slack = 1e-5 * mesh.bounds().size().max_element() as f32;
        let is_same = |made: Mesh| {
            let mut pairs = made.positions().iter().zip(mesh.positions());
            made.indices() == mesh.indices() && pairs.all(|(a, b)| a.abs_diff_eq(*b, slack))
        };
        let mut guesses = AXES.into_iter().filter_map(|(axis, _)| kind.guess(mesh, axis));
        let options = guesses.find(|&options| (kind.make)(options).is_ok_and(is_same))?;
        Some(Self { kind, options })
    }

    /// Returns the new mesh, if the user has changed anything.
    pub(super) fn fields(self, ui: &mut Ui) -> Option<Result<Mesh, MeshError>> {
        let Self { kind, mut options } = self;
        let mut changed = false;
        for ((label, _), size) in kind.sizes.iter().zip(&mut options.sizes) {
            changed |= number(ui, label, size, 0.0..=f32::MAX.into());
        }
        if kind.is_round {
            changed |= number(ui, "Slices", &mut options.slices, 3.0..=MOST_SLICES);
        }
        // A cube's axis only turns its images.
        if kind.name != "cube" {
            changed |= pick(ui, "Lies along", &mut options.axis, &AXES);
        }
        changed.then(|| (kind.make)(options))
    }
}

impl Kind {
    fn of(mesh: &Mesh) -> Option<&'static Self> {
        let kind = KINDS.iter().find(|kind| Some(kind.name) == mesh.name());
        kind.filter(|_| mesh.positions().len() <= MOST_VERTICES)
    }

    fn guess(&self, mesh: &Mesh, axis: Axis) -> Option<Options> {
        let turn = |at: Vec3| match axis {
            Axis::X => Vec3::new(-at.z, at.y, at.x),
            Axis::Y => Vec3::new(at.x, -at.z, at.y),
            Axis::Z => at,
        };
        let spokes = || mesh.positions().iter().map(|&at| turn(at).truncate());
        let radii = || spokes().map(|spoke| spoke.length());
        let sides = mesh.bounds().size().as_vec3();
        let extent = Extent {
            sides,
            turned: turn(sides).abs(),
            radius: radii().reduce(f32::max)?,
            hole_radius: radii().reduce(f32::min)?,
        };
        let sizes = [0, 1, 2].map(|nth| self.sizes.get(nth).map_or(0.0, |(_, read)| read(&extent)));
        let mut options =
            Options { sizes, axis, slices: 3, stacks: 3, two_sided: mesh.is_two_sided() };
        if !self.is_round {
            return Some(options);
        }

        let angles = spokes().filter(|spoke| spoke.y > 0.0).map(|spoke| spoke.to_angle());
        options.slices = (TAU / angles.reduce(f32::min)?).round() as u32;
        if options.slices as usize > mesh.positions().len() {
            return None;
        }
        // Each stack adds as many triangles as the one before.
        let count =
            |stacks| Some((self.make)(Options { stacks, ..options }).ok()?.triangle_count() as i64);
        let with_three = count(3)?;
        let more = (mesh.triangle_count() as i64 - with_three).checked_div(count(4)? - with_three);
        options.stacks = u32::try_from(3 + more.unwrap_or(0)).ok()?;
        Some(options)
    }
}
