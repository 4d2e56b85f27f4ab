//! The caps of whole scenes: solids that overlap, are posed or have several parts, and their lines.

use pleach_gl::Picture;
use pleach_graph::{CapStyle, EdgeStyle, Keep, Material, Node, Part};
use pleach_math::{Camera, Color, DVec3, HalfSpace, Lens, Vec3, Vec4, deg};
use pleach_mesh::{Cube, Cylinder, IntoMesh, MeshBuilder, MorphTarget};

use crate::poses::rig;
use crate::scenes::Studio;
use crate::stage::{MIDDLE, at};
use crate::{assert_pixel, count, grey, is_close, on_each_gl};

/// Keeps what is behind z = 0, in white.
fn cut() -> Node {
    Node::new()
        .material(Material::unlit(Color::WHITE))
        .sections(&[HalfSpace::new(Vec3::ZERO, Vec3::NEG_Z)])
}

fn plain() -> CapStyle {
    CapStyle::default().outline(false)
}

fn look_from(studio: &mut Studio, eye: DVec3, target: DVec3) {
    let lens = Lens::perspective(deg(40.0));
    studio.view.set_camera(Camera::looking_at(eye, target, DVec3::Y).with_lens(lens));
}

#[test]
fn a_plane_that_lies_on_a_face_cuts_nothing_from_its_solid_and_all_of_the_next() {
    on_each_gl(|gl| {
        for pose in (0..20).map(f64::from) {
            let origin = DVec3::new(pose * 1.7, -3.0, pose * pose);
            let block = || Node::mesh(Cube::new(1.4)).translate([0.0, 0.0, -0.4]).color(Color::RED);
            let above = Node::mesh(Cube::new(1.0))
                .translate([0.0, 0.0, 0.8])
                .material(Material::default().two_sided());
            let turned = || Node::new().translate(origin).rotate(deg(pose * 3.1), [1.0, 2.0, 3.0]);
            let keep = [HalfSpace::new([0.0, 0.0, 0.3], Vec3::NEG_Z)];
            let hatched = CapStyle::default().hatching(4.0);
            let scenes = [
                turned().child(block()),
                turned().sections(&keep).caps(hatched).children([block(), above]),
            ];
            let [whole, cut] = scenes.map(|node| {
                let mut studio = Studio::new(node);
                look_from(&mut studio, origin + DVec3::new(0.5, 0.7, 4.0), origin);
                studio.render(gl.set_samples(4))
            });
            assert!(whole == cut && count(&whole, Color::BLACK) < 65 * 55, "pose {pose}");
        }
    });
}

#[test]
fn a_solid_of_several_parts_is_capped_whole() {
    let triangles = Vec::from_iter(Cube::new(4.1).into_mesh().unwrap().triangles());
    let part = |triangles: &[[Vec3; 3]], color| {
        let mesh = MeshBuilder::triangles(triangles.as_flattened().to_vec()).into_mesh().unwrap();
        Part::new(mesh, Material::unlit(color))
    };
    on_each_gl(|gl| {
        for (end, area) in [(12, 41 * 41), (11, 0)] {
            let parts = [part(&triangles[..4], Color::BLUE), part(&triangles[4..end], Color::RED)];
            let picture = Studio::new(cut().caps(plain()).child(Node::parts(parts))).render(gl);
            assert_eq!(count(&picture, Color::RED), area, "the larger part gives the colour");
        }
    });
}

#[test]
fn of_solids_that_overlap_the_smaller_shows_from_everywhere_and_in_either_order() {
    on_each_gl(|gl| {
        for (step, opacity) in (0..8).zip([1.0, 0.5].into_iter().cycle()) {
            let plate = Node::mesh(Cube::sized([40.0, 40.0, 1.0])).color(Color::BLUE);
            let bolt = Node::mesh(Cylinder::new(1.0, 3.0)).color(Color::RED);
            let mut parts = [plate, bolt];
            parts.rotate_left(step / 2 % 2);
            let mut studio = Studio::new(cut().caps(plain()).opacity(opacity).children(parts));
            look_from(&mut studio, DVec3::new(step as f64 * 0.3, 0.4, 5.0), DVec3::ZERO);
            let picture = studio.render(gl);
            for pixel in (0..11 * 11).map(|i| [27 + i % 11, 27 + i / 11]) {
                assert_pixel(&picture, pixel, (Color::RED * opacity).with_alpha(1.0));
            }
            assert_pixel(&picture, [2, 32], (Color::BLUE * opacity).with_alpha(1.0));
        }
    });
}

#[test]
fn a_morphed_solid_is_capped_where_it_has_gone() {
    let cube = Cube::new(1.1).into_mesh().unwrap();
    let far_off = MeshBuilder::triangles(cube.triangles().flatten().map(|at| at - Vec3::Z * 9.0));
    let target =
        MorphTarget { positions: vec![Vec3::new(2.0, 0.0, 9.0); 36], ..MorphTarget::default() };
    let solid = Node::mesh(far_off.morph_targets([target])).name("solid");
    let mut studio = Studio::new(cut().caps(plain()).child(solid));
    let solid = studio.scene.find(studio.scene.root(), "solid").unwrap();
    studio.scene.edit(solid).unwrap().set_morph_weights(&[1.0]).unwrap();
    on_each_gl(|gl| {
        let picture = studio.render(gl);
        assert_pixel(&picture, at(2.0, 0.0), Color::WHITE);
        assert_eq!(count(&picture, Color::WHITE), 11 * 11);
    });
}

#[test]
fn a_skinned_solid_is_capped_where_its_joint_has_taken_it() {
    let cube = Cube::new(1.1).into_mesh().unwrap();
    let far_off = MeshBuilder::triangles(cube.triangles().flatten().map(|at| at - Vec3::Z * 9.0));
    let mut studio = Studio::new(Node::new());
    let body = Node::mesh(far_off.joints([[0; 4]; 36]).weights([Vec4::X; 36]));
    let (top, ..) = rig(&mut studio.scene, [Node::translation([2.0, 0.0, 9.0])], body);
    let section = studio.scene.add(studio.scene.root(), cut().caps(plain())).unwrap();
    studio.scene.move_to(top, section, Keep::World).unwrap();
    on_each_gl(|gl| {
        let picture = studio.render(gl);
        assert_pixel(&picture, at(2.0, 0.0), Color::WHITE);
        assert_eq!(count(&picture, Color::WHITE), 11 * 11);
    });
}

#[test]
fn ten_thousand_solids_are_capped_in_tens_of_draws_even_if_they_touch() {
    on_each_gl(|gl| {
        for side in [0.04, 0.06] {
            let mesh = Cube::new(side).into_mesh().unwrap();
            let place =
                |i: i32| [f64::from(i % 100 - 50) * 0.06, f64::from(i / 100 - 50) * 0.06, 0.0];
            let cubes = (0..10_000).map(|i| Node::mesh(&mesh).translate(place(i)));
            let mut studio = Studio::new(cut().caps(plain()).children(cubes));
            assert_pixel(&studio.render(gl), MIDDLE, Color::WHITE);
            assert!(gl.stats().draws < 100, "{:?}", gl.stats());
            let survey = studio.survey(gl);
            assert!(survey.path(32, 32).is_some() && survey.path(32, 32) != survey.path(35, 32));
        }
    });
}

#[test]
fn an_outline_runs_round_a_cap_as_wide_as_the_edges() {
    let edges = EdgeStyle::default().color(Color::RED).width(3.0);
    let mut studio = Studio::new(cut().edges(edges).child(Node::mesh(Cube::new(4.0))));
    on_each_gl(|gl| {
        let picture = studio.render(gl);
        for x in 0..65_u32 {
            let color = match x.abs_diff(32) {
                ..19 => Color::WHITE,
                19..22 => Color::RED,
                _ => Color::BLACK,
            };
            assert_pixel(&picture, [x, 27], color);
            assert_pixel(&picture, [27, x], color);
        }
    });
}

/// Whether the part of a picture about a pixel is the same one step along a diagonal.
fn is_constant_along(picture: &Picture, [x, y]: [u32; 2], down: i32) -> bool {
    let mut pixels = (0..100).map(|i| (x - 5 + i % 10, y - 5 + i / 10));
    pixels.all(|(x, y)| {
        picture.pixel(x, y)[0].abs_diff(picture.pixel(x + 1, y.wrapping_add_signed(down))[0]) <= 1
    })
}

#[test]
fn neighbours_are_hatched_opposite_ways() {
    // Lines that are 8 pixels apart along a row.
    let hatched = plain().hatching(8.0 / 2.0_f32.sqrt());
    let block = |x: f64| Node::mesh(Cube::new(3.0)).translate([x, 0.0, 0.0]);
    let mut studio = Studio::new(cut().caps(hatched).children([block(-1.5), block(1.5)]));
    on_each_gl(|gl| {
        let picture = studio.render(gl);
        let slants =
            [-1.5, 1.5].map(|x| [-1, 1].map(|down| is_constant_along(&picture, at(x, 0.0), down)));
        assert!(slants[0][0] != slants[0][1] && slants[1] == slants[0].map(|it| !it), "{slants:?}");
        let lines = (5..29).filter(|&x| is_close(picture.pixel(x, 32), grey(0.05)));
        assert_eq!(lines.count(), 3);
    });
}
