//! The meshes of faces.

use std::f64::consts::PI;

use pleach_math::Vec3;
use pleach_mesh::Topology;
use pleach_step::{Error, Options};

use crate::shapes::{self, SOLIDS};
use crate::writer::{ORIGIN, Writer, X, Z};
use crate::{area, assert_near, only_mesh, read};

fn part(write: impl FnOnce(&mut Writer) -> String) -> String {
    let mut file = Writer::default();
    let item = write(&mut file);
    file.part(&item)
}

#[test]
fn solids_are_watertight_and_of_the_right_size() {
    for (name, write, volume, surface) in SOLIDS {
        let mesh = only_mesh(&part(write));
        assert!(mesh.is_closed() && !mesh.is_two_sided(), "{name} is open");
        assert_near(mesh.signed_volume(), volume, &format!("the volume of {name}"));
        assert_near(area(&mesh), surface, &format!("the area of {name}"));
        for ([a, b, c], corners) in mesh.triangles().zip(mesh.indices().chunks(3)) {
            let normal: Vec3 = corners.iter().map(|&at| mesh.normals()[at as usize]).sum();
            assert!((b - a).cross(c - a).dot(normal) > -1e-7, "{name} has a fold");
        }
    }
}

#[test]
fn a_mesh_is_within_the_tolerance_and_has_the_surface_s_normals() {
    let torus = part(SOLIDS[6].1);
    let from_core = |at: Vec3| at - 3.0 * at.with_z(0.0).normalize();
    let counts = [0.03, 0.003].map(|tolerance| {
        let mut options = Options::default();
        options.tolerance = Some(tolerance);
        let assembly = pleach_step::read(torus.as_bytes(), options, |_| {}).unwrap();
        let mesh = &assembly.products[0].bodies[0].parts[0].mesh;
        for [a, b, c] in mesh.triangles() {
            assert!(f64::from(from_core((a + b + c) / 3.0).length() - 1.0).abs() < tolerance);
        }
        for (&at, normal) in mesh.positions().iter().zip(mesh.normals()) {
            assert!(normal.abs_diff_eq(from_core(at), 1e-5));
        }
        mesh.triangle_count()
    });
    assert!(counts[0] < 1600 && (7 * counts[0]..12 * counts[0]).contains(&counts[1]), "{counts:?}");
}

#[test]
fn a_hole_that_nearly_touches_the_rim_stays_inside_it() {
    let mesh = only_mesh(&part(|file| {
        let rim = file.circle(ORIGIN, Z, X);
        let hole = file.circle([0.42, 0.56, 0.0], Z, [0.7199, 0.56, 0.0]);
        let plane = file.placed("PLANE", ORIGIN, Z, &[]);
        let face = file.face(&plane, true, &[&[(&rim, true)], &[(&hole, false)]]);
        let shell = file.add(format!("OPEN_SHELL('',({face}))"));
        file.add(format!("SHELL_BASED_SURFACE_MODEL('',({shell}))"))
    }));
    assert_near(area(&mesh), 0.91 * PI, "the area");
    // A ring with no other points has a triangle for each.
    assert!(mesh.is_two_sided() && mesh.triangle_count() == mesh.positions().len());
}

#[test]
fn a_face_whose_flag_contradicts_its_neighbours_is_turned() {
    let text = part(|file| shapes::cylinder(file, false));
    let first = text.lines().find(|line| line.contains("ADVANCED_FACE")).unwrap();
    assert!(only_mesh(&text.replace(first, &first.replace(".T.", ".F."))).is_closed());
}

#[test]
fn a_face_that_cannot_be_meshed_is_reported_by_part_and_number() {
    let mut file = Writer::default();
    let surface = file.add("BLENDED_SURFACE('')");
    let faces = shapes::barrel(&mut file, &surface, false);
    let solid = file.solid(&faces);
    let assembly = read(&file.part(&solid));
    let [omission] = &assembly.omissions[..] else { panic!("{:?}", assembly.omissions) };
    assert_eq!(omission.what, format!("face {} of \"part\"", faces[0]));
    assert_eq!(omission.cause, "#1 is a BLENDED_SURFACE, which is not supported as a surface");
    assert_near(
        area(&assembly.products[0].bodies[0].parts[0].mesh),
        2.0 * PI,
        "the area of the rest",
    );
}

#[test]
fn curves_are_lines() {
    let mesh = only_mesh(&part(|file| {
        let circle = file.placed("CIRCLE", ORIGIN, Z, &[1.0]);
        let end = file.point([0.0, 1.0, 0.0]);
        let arc = file.add(format!(
            "TRIMMED_CURVE('',{circle},(PARAMETER_VALUE(0.)),({end}),.F.,.UNSPECIFIED.)"
        ));
        file.add(format!("GEOMETRIC_CURVE_SET('',({arc}))"))
    }));
    assert_eq!(mesh.topology(), Topology::Lines);
    let length: f32 = mesh.positions().chunks(2).map(|ends| ends[0].distance(ends[1])).sum();
    assert_near(length.into(), 1.5 * PI, "the length");
}

#[test]
fn too_many_vertices_are_refused() {
    let mut options = Options::default();
    options.most_vertices = 100;
    let outcome = pleach_step::read(part(SOLIDS[5].1).as_bytes(), options, |_| {});
    assert_eq!(outcome.unwrap_err(), Error::TooLarge);
}
