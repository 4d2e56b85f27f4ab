//! What holds for every primitive, at any size, tessellation and axis.

use std::f64::consts::PI;

use pleach_math::{Axis, Vec2, Vec3};
use pleach_mesh::{Capsule, Cone, Cube, Cylinder, Disc, Mesh, Pipe, Plane, Sphere, Torus};
use proptest::prelude::*;

use crate::{area, corners, make, seeded};

#[derive(Clone, Copy, Debug)]
struct Options {
    radius: f32,
    hole: f32,
    height: f32,
    slices: u32,
    stacks: u32,
    axis: Axis,
}

fn options(divisions: std::ops::Range<u32>) -> impl Strategy<Value = Options> {
    let axis = prop::sample::select(&[Axis::X, Axis::Y, Axis::Z][..]);
    (-3.0..3.0_f32, 0.1..0.9_f32, 0.2..5.0_f32, divisions.clone(), divisions, axis).prop_map(
        |(magnitude, hole, height, slices, stacks, axis)| {
            let radius = 10_f32.powf(magnitude);
            Options { radius, hole: hole * radius, height: height * radius, slices, stacks, axis }
        },
    )
}

/// A mesh, with what geometry says of the shape that it stands for.
struct Specimen {
    mesh: Mesh,
    /// None if the surface is open.
    volume: Option<f64>,
    /// The surface's smooth pieces. Each gives a point's distance from it, and its normal there.
    pieces: Vec<Piece>,
}

type Piece = Box<dyn Fn(Vec3) -> (f32, Vec3)>;

fn specimens(Options { radius, hole, height, slices, stacks, axis }: Options) -> Vec<Specimen> {
    let (up, top, tube) = (Vec3::from(axis), height / 2.0, (radius - hole) / 2.0);
    let outward = move |at: Vec3| at.reject_from(up).normalize_or_zero();
    let flat = |normal: Vec3, offset: f32| -> Piece {
        Box::new(move |at| (at.dot(normal) - offset, normal))
    };
    let barrel = |radius: f32, side: f32| -> Piece {
        Box::new(move |at| (at.dot(outward(at)) - radius, outward(at) * side))
    };
    let around = |radius: f32, core: Box<dyn Fn(Vec3) -> Vec3>| -> Piece {
        Box::new(move |at| (at.distance(core(at)) - radius, (at - core(at)).normalize()))
    };
    let slope = move || -> Piece {
        Box::new(move |at| {
            let normal = (outward(at) * height + up * radius).normalize();
            ((at - up * top).dot(normal), normal)
        })
    };
    let sides = Vec3::new(radius, hole, height);
    let faces = Vec3::AXES.map(|n| [n, -n].map(|facing| flat(facing, sides.dot(n) / 2.0)));

    let [r, a, h, t] = [radius, hole, height, tube].map(f64::from);
    let ball = 4.0 / 3.0 * PI * r.powi(3);
    let cylinder = Cylinder::new(radius, height).slices(slices).stacks(stacks).axis(axis);
    let cone = Cone::new(radius, height).slices(slices).stacks(stacks).axis(axis);
    let disc = Disc::new(radius).slices(slices).axis(axis);
    let solid = |mesh, volume, pieces| Specimen { mesh, volume: Some(volume), pieces };
    let open = |mesh, piece| Specimen { mesh, volume: None, pieces: vec![piece] };
    vec![
        solid(
            make(Cube::sized(sides).divisions(stacks % 8 + 1).axis(axis)),
            r * a * h,
            faces.into_iter().flatten().collect(),
        ),
        solid(
            make(Sphere::new(radius).slices(slices).stacks(stacks).axis(axis)),
            ball,
            vec![around(radius, Box::new(|_| Vec3::ZERO))],
        ),
        solid(
            make(Capsule::new(radius, height).slices(slices).stacks(stacks).axis(axis)),
            ball + PI * r * r * h,
            vec![around(radius, Box::new(move |at| up * at.dot(up).clamp(-top, top)))],
        ),
        solid(
            make(Torus::new(radius, hole).slices(slices).stacks(stacks).axis(axis)),
            2.0 * PI * PI * (a + t) * t * t,
            vec![around(tube, Box::new(move |at| outward(at) * (hole + tube)))],
        ),
        solid(
            make(Pipe::new(radius, hole, height).slices(slices).stacks(stacks).axis(axis)),
            PI * (r * r - a * a) * h,
            vec![barrel(radius, 1.0), barrel(hole, -1.0), flat(up, top), flat(-up, top)],
        ),
        solid(
            make(cylinder),
            PI * r * r * h,
            vec![barrel(radius, 1.0), flat(up, top), flat(-up, top)],
        ),
        solid(make(cone), PI * r * r * h / 3.0, vec![slope(), flat(-up, top)]),
        open(make(cylinder.capped(false)), barrel(radius, 1.0)),
        open(make(cone.capped(false)), slope()),
        open(make(disc), flat(up, 0.0)),
        open(make(disc.hole_radius(hole)), flat(up, 0.0)),
        open(
            make(Plane::new(radius, height).columns(slices).rows(stacks).axis(axis)),
            flat(up, 0.0),
        ),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, ..seeded() })]

    #[test]
    fn solids_are_closed_and_the_rest_are_two_sided(options in options(3..20)) {
        for Specimen { mesh, volume, .. } in specimens(options) {
            prop_assert_eq!(mesh.is_closed(), volume.is_some(), "{:?}", mesh);
            prop_assert_eq!(mesh.is_two_sided(), volume.is_none(), "{:?}", mesh);
        }
    }

    #[test]
    fn triangles_have_an_area_and_face_the_way_of_their_normals(options in options(3..20)) {
        for Specimen { mesh, .. } in specimens(options) {
            for (triangle, vertices) in mesh.triangles().zip(corners(&mesh)) {
                let normal: Vec3 = vertices.iter().map(|&i| mesh.normals()[i]).sum();
                prop_assert!(area(triangle).dot(normal) > 0.0, "{mesh:?} {triangle:?}");
            }
        }
    }

    #[test]
    fn volumes_approach_the_true_ones_from_below(options in options(40..48)) {
        for Specimen { mesh, volume, .. } in specimens(options) {
            if let Some(volume) = volume {
                let share = mesh.signed_volume() / volume;
                prop_assert!((0.99..1.000_001).contains(&share), "{mesh:?} {share}");
            }
        }
    }

    #[test]
    fn vertices_lie_on_the_true_surface_and_have_its_normal(options in options(3..20)) {
        let apex = Vec3::from(options.axis) * options.height / 2.0;
        for Specimen { mesh, pieces, .. } in specimens(options) {
            for (&at, &normal) in mesh.positions().iter().zip(mesh.normals()) {
                prop_assert!((normal.length() - 1.0).abs() < 1e-6);
                let mut nearby = pieces.iter().map(|piece| piece(at));
                let matches = nearby.any(|(distance, expected)| {
                    distance.abs() < 1e-5 * options.radius && normal.abs_diff_eq(expected, 1e-5)
                });
                let has_no_true_normal = mesh.name() == Some("cone") && at == apex;
                prop_assert!(matches || has_no_true_normal, "{mesh:?} {at} {normal}");
            }
        }
    }

    #[test]
    fn images_fit_and_are_not_mirrored(options in options(3..20)) {
        for Specimen { mesh, .. } in specimens(options) {
            let uvs = mesh.uvs();
            prop_assert!(uvs.iter().all(|&uv| uv.clamp(Vec2::ZERO, Vec2::ONE) == uv), "{mesh:?}");
            for [a, b, c] in corners(&mesh).map(|triangle| triangle.map(|i| uvs[i])) {
                // With `v` running down, a counter-clockwise triangle has a negative area.
                prop_assert!((b - a).perp_dot(c - a) < 0.0, "{mesh:?} {a} {b} {c}");
            }
        }
    }

    #[test]
    fn images_on_walls_stand_along_the_axis(options in options(8..20)) {
        let up = Vec3::from(options.axis);
        for Specimen { mesh, .. } in specimens(options) {
            for [a, b, _] in corners(&mesh) {
                let (at, normal) = (mesh.positions()[a], mesh.normals()[a]);
                let rise = (mesh.positions()[b] - at).dot(up);
                let is_inside_torus = mesh.name() == Some("torus") && at.dot(normal) < options.hole;
                if normal.dot(up).abs() < 0.5 && rise != 0.0 && !is_inside_torus {
                    prop_assert!(rise * (mesh.uvs()[b].y - mesh.uvs()[a].y) < 0.0, "{mesh:?} {at}");
                }
            }
        }
    }
}
