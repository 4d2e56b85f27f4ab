//! The depth and the path of each pixel.

use pleach_gl::{GlError, Survey};
use pleach_graph::{AlphaMode, Material, Node, Pixels, Shader};
use pleach_math::{Camera, Color, DVec2, DVec3, HalfSpace, Lens, UVec2, Vec2, Vec4, deg};
use pleach_mesh::{Cube, IntoMesh, MeshBuilder};

use crate::on_each_gl;
use crate::poses::rig;
use crate::scenes::Studio;
use crate::stage::{MIDDLE, Stage, at, square};

/// A wall that fills the picture, nine units ahead.
fn before_wall(nodes: impl IntoIterator<Item = Node>) -> Studio {
    let wall = Node::mesh(square(9.0)).name("wall").translate([0.0, 0.0, -9.0]);
    Studio::new(Node::new().child(wall).children(nodes))
}

#[track_caller]
fn assert_shows(studio: &Studio, survey: &Survey, [x, y]: [u32; 2], name: &str, depth: f32) {
    let path = survey.path(x, y).map(|path| studio.scene.path(path).unwrap().to_string());
    let found = survey.depth(x, y);
    assert_eq!(path.as_deref(), Some(name), "at ({x}, {y})");
    assert!((found - depth).abs() < 1e-5 * depth.abs(), "{found} at ({x}, {y}), not {depth}");
}

#[test]
fn each_occurrence_of_a_shared_node_has_its_own_path_and_depth() {
    let mut studio = Studio::new(Node::new());
    // So many triangles that a software rasteriser is given the one draw in pieces.
    let tile = studio.scene.insert(Node::mesh(square(0.5).columns(40).rows(40))).unwrap();
    let place = |index: u8| [f32::from(index % 7) - 3.0, f32::from(index / 7) - 3.0];
    let tiles = (0..49).map(|index| {
        let place = Vec2::from(place(index)).extend(-1.0 - f32::from(index));
        Node::translation(place).name(index.to_string()).child(&tile)
    });
    studio.scene.add_all(studio.scene.root(), tiles).unwrap();
    on_each_gl(|gl| {
        let survey = studio.survey(gl);
        for index in 0..49 {
            let ([x, y], depth) = (place(index), 1.0 + f32::from(index));
            assert_shows(&studio, &survey, at(x, y), &index.to_string(), depth);
        }
        assert_eq!(survey.paths().iter().flatten().count(), 49 * 25);
        for [x, y] in [at(0.5, 0.5), [65, 2], [2, u32::MAX]] {
            assert_eq!((survey.path(x, y), survey.depth(x, y)), (None, f32::INFINITY));
        }
        let counts = gl.object_counts();
        assert_eq!((studio.survey(gl), gl.object_counts()), (survey, counts));
    });
}

#[test]
fn depth_is_along_the_view_in_world_units_at_any_scale_and_place() {
    for (scale, origin) in [(1.0, 0.0), (1e-3, 1e6), (1e7, 0.0)] {
        let origin = DVec3::splat(origin);
        let floor = Node::mesh(square(100.0)).name("floor").translate(origin).scale(scale as f32);
        let mut studio = Studio::new(floor);
        let lens = Lens::perspective(deg(40.0)).with_range(0.01 * scale, 1e3 * scale);
        let eye = origin + DVec3::new(1.0, -4.0, 5.0) * scale;
        let camera = Camera::looking_at(eye, origin, DVec3::Z).with_lens(lens);
        studio.view.set_camera(camera);
        on_each_gl(|gl| {
            let survey = studio.survey(gl);
            for [x, y] in [MIDDLE, [0, 0], [64, 10], [20, 64]] {
                let pixel = UVec2::new(x, y).as_dvec2() + 0.5;
                let ray = camera.ray(pleach_math::pixel_to_ndc(pixel, DVec2::splat(65.0)), 1.0);
                let point = ray.at((origin.z - ray.origin.z) / ray.direction.z);
                let error = f64::from(survey.depth(x, y)) / (point - eye).dot(camera.forward());
                assert!((error - 1.0).abs() < 1e-3, "{error} at ({x}, {y}), scale {scale}");
            }
        });
    }
}

#[test]
fn a_skin_is_found_where_its_pose_puts_it() {
    let tile = square(1.0).into_mesh().unwrap();
    let body = MeshBuilder::triangles(tile.positions().to_vec()).indices(tile.indices().to_vec());
    let body = body.joints([[0; 4]; 4]).weights([Vec4::X; 4]);
    let mut studio = before_wall([]);
    for (name, offset) in [("left", [-2.0, 0.0, -3.0]), ("up", [0.0, 2.0, -5.0])] {
        rig(&mut studio.scene, [Node::translation(offset)], Node::mesh(body.clone()).name(name));
    }
    on_each_gl(|gl| {
        let survey = studio.survey(gl);
        assert_shows(&studio, &survey, at(-2.0, 0.0), "left", 3.0);
        assert_shows(&studio, &survey, at(0.0, 2.0), "up", 5.0);
        assert_shows(&studio, &survey, MIDDLE, "wall", 9.0);
    });
}

#[test]
fn holes_and_what_is_mostly_clear_are_seen_through() {
    let half = |uv: Vec2| Color::WHITE.with_alpha(if uv.x < 0.5 { 1.0 } else { 0.0 });
    let (half, white) = (Pixels::from_fn(16, 1, half).unwrap(), Material::unlit(Color::WHITE));
    let discards = "vec4 shade(Surface at) { if (at.uv.x > 0.5) discard; return at.color; }";
    let (pane, wall) = (("pane", 4.0), ("wall", 9.0));
    let cases = [
        (white.clone().texture(half.clone()).alpha(AlphaMode::Cutout(0.5)), 1.0, [pane, wall]),
        (white.clone().texture(half.clone()).alpha(AlphaMode::Blend), 1.0, [pane, wall]),
        (white.clone().texture(half).alpha(AlphaMode::Opaque), 1.0, [pane, pane]),
        (Material::custom(Shader::new(discards)), 1.0, [pane, wall]),
        (Material::physical(Color::RED, 0.0, 0.5), 0.6, [pane, pane]),
        (white.clone(), 0.4, [wall, wall]),
        (white.alpha(AlphaMode::Add), 1.0, [wall, wall]),
    ];
    on_each_gl(|gl| {
        for (material, opacity, sides) in cases.clone() {
            let pane = Node::mesh(square(4.0)).name("pane").translate([0.0, 0.0, -4.0]);
            let mut studio = before_wall([pane.material(material).opacity(opacity)]);
            let survey = studio.survey(gl);
            for (x, (name, depth)) in [-1.0, 1.0].into_iter().zip(sides) {
                assert_shows(&studio, &survey, at(x, 0.0), name, depth);
            }
        }
    });
}

#[test]
fn what_is_cut_away_is_gone_and_a_cap_belongs_to_its_solid() {
    let cube = |name: &str, x| Node::mesh(Cube::new(2.0)).name(name).translate([x, 0.0, -5.0]);
    let keep = [
        HalfSpace::new([0.0, 0.0, -4.5], DVec3::NEG_Z),
        HalfSpace::new([0.0, 0.25, 0.0], DVec3::NEG_Y),
    ];
    let cubes = Node::new().sections(&keep).children([cube("left", -2.0), cube("right", 2.0)]);
    let mut studio = before_wall([cubes]);
    on_each_gl(|gl| {
        let survey = studio.survey(gl);
        for (name, x) in [("left", -2.0), ("right", 2.0)] {
            assert_shows(&studio, &survey, at(x, -0.5), name, 4.5);
            assert_shows(&studio, &survey, at(x, 0.6), "wall", 9.0);
        }
    });
}

#[test]
fn a_survey_leaves_pictures_alone_and_refuses_what_they_refuse() {
    let mut studio = before_wall([Node::mesh(Cube::new(2.0)).opacity(0.7).color(Color::RED)]);
    let mut stage = Stage::with(square(1.0), Material::default());
    stage.batch().instances = 0..2;
    on_each_gl(|gl| {
        let picture = studio.render(gl);
        studio.survey(gl);
        assert_eq!((studio.render(gl), gl.stats().bytes_uploaded), (picture, 0));
        assert!(matches!(gl.survey(stage.revised()), Err(GlError::BatchRange(0))));
        let huge = pleach_graph::DrawList { size: UVec2::splat(1 << 20), ..Default::default() };
        assert!(matches!(gl.survey(&huge), Err(GlError::PictureSize { .. })));
    });
}
