//! Lines, points and edges.

use pleach_graph::{Fill, Material};
use pleach_math::{Color, Lens, Mat4, Vec3, deg};
use pleach_mesh::{Cube, MeshBuilder};

use crate::depth::render_without_clip_control;
use crate::spy::Spy;
use crate::stage::{MIDDLE, Stage, at, shift, square};
use crate::{assert_pixel, count, grey, is_close, is_compatibility, on_each_gl};

fn red(width: f32) -> Material {
    Material::lambert(Color::RED).line_width(width)
}

fn across() -> MeshBuilder {
    MeshBuilder::lines([Vec3::NEG_X * 10.0, Vec3::X * 10.0])
}

#[test]
fn lines_are_as_wide_as_asked_in_logical_pixels_and_unlit_without_normals() {
    on_each_gl(|gl| {
        for (width, scale, rows) in [(1.0, 1.0, 1), (5.0, 1.0, 5), (3.0, 3.0, 9)] {
            let mut stage = Stage::with(across(), red(width));
            stage.list.pixel_scale = scale;
            assert_eq!(count(&stage.render(gl), Color::RED), 65 * rows);
        }
    });
}

#[test]
fn lines_with_normals_are_lit() {
    let mut stage = Stage::with(across().normals([Vec3::Z; 2]), red(3.0));
    stage.sun([4.0, 0.0, 3.0]);
    on_each_gl(|gl| assert_pixel(&stage.render(gl), MIDDLE, Color::RED * 0.6));
}

#[test]
fn a_line_that_passes_behind_the_camera_keeps_its_width() {
    let mut stage =
        Stage::with(MeshBuilder::lines([[0.0, -1.0, 50.0], [0.0, -1.0, -50.0]]), red(5.0));
    stage.lens(Lens::perspective(deg(90.0)), 0.1, 50.0);
    on_each_gl(|gl| {
        let picture = stage.render(gl);
        for (y, width) in [(20, 0), (40, 5), (64, 5)] {
            assert_eq!(
                (0..65).filter(|&x| is_close(picture.pixel(x, y), Color::RED)).count(),
                width
            );
        }
    });
}

#[test]
fn wide_lines_meet_without_a_notch_and_blended_ones_without_overlap() {
    let strip = |last: Vec3| MeshBuilder::line_strip([Vec3::NEG_X * 2.0, Vec3::ZERO, last]);
    let glass = Material::unlit(Color::WHITE.with_alpha(0.5)).line_width(11.0);
    on_each_gl(|gl| {
        let corner = Stage::with(strip(Vec3::Y * 2.0), red(11.0)).render(gl);
        assert_pixel(&corner, at(0.2, -0.2), Color::RED);
        let straight = Stage::with(strip(Vec3::X * 2.0), glass.clone()).render(gl);
        assert_eq!(count(&straight, grey(0.5)), 40 * 11);
    });
}

#[test]
fn points_are_round() {
    let mut stage = Stage::with(MeshBuilder::points([Vec3::NEG_X, Vec3::X]), red(9.0));
    // So many pixels have their centres within 4.5 of another's.
    on_each_gl(|gl| assert_eq!(count(&stage.render(gl), Color::RED), 2 * 69));
}

/// Mesa draws them round regardless, so a picture cannot tell.
#[test]
fn points_are_made_sprites_in_a_compatibility_context_and_in_no_other() {
    let mut stage = Stage::with(MeshBuilder::points([Vec3::ZERO]), red(9.0));
    on_each_gl(|gl| {
        let (_, log) = Spy::new(gl).draw(stage.revised());
        let is_needed = is_compatibility(gl.gl().unwrap());
        assert_eq!(log.count("point sprites on"), usize::from(is_needed));
    });
}

#[test]
fn a_wireframe_shows_real_edges_only() {
    let mut stage = Stage::with(Cube::new(4.0), red(1.0));
    stage.batch().state.fill = Fill::Wireframe;
    on_each_gl(|gl| {
        let picture = stage.render(gl);
        assert_pixel(&picture, at(2.0, 0.0), Color::RED);
        assert_pixel(&picture, MIDDLE, Color::BLACK);
        assert_eq!(gl.stats().triangles, 2 * 12);
    });
}

#[test]
fn edges_lie_whole_on_slanted_faces_and_hide_behind_them() {
    on_each_gl(|gl| {
        for farthest in [20.0, 1e9] {
            let mut stage = Stage::new();
            let slanted =
                shift(0.0, 0.0, -10.0) * Mat4::from_rotation_y(std::f32::consts::FRAC_PI_4);
            let material = Material::unlit(Color::WHITE).line_width(5.0);
            stage.add(Cube::new(4.0), material.clone(), [slanted]).state.fill = Fill::FacesAndEdges;
            stage.add(square(1.0), material, [shift(0.0, 0.0, -15.0)]).state.fill =
                Fill::FacesAndEdges;
            stage.lens(Lens::perspective(deg(60.0)), 5.0, farthest);
            let picture = render_without_clip_control(gl, stage.revised());
            for x in 24..=40 {
                let is_edge = (30..=34).contains(&x);
                assert_pixel(&picture, [x, 32], grey(if is_edge { 0.05 } else { 1.0 }));
            }
            assert_eq!(stage.render(gl), picture);
        }
    });
}

#[test]
fn a_line_as_long_as_the_solar_system_keeps_its_width() {
    let ends = [[0.0, -1e11, 4e12], [0.0, -1e11, -4e12]];
    let mut stage = Stage::with(MeshBuilder::lines(ends), red(3.0));
    stage.lens(Lens::perspective(deg(90.0)), 0.1, 4e12);
    on_each_gl(|gl| {
        for picture in [stage.render(gl), render_without_clip_control(gl, stage.revised())] {
            // It runs from the bottom of the picture to the horizon, where its tip is one pixel.
            assert_eq!(count(&picture, Color::RED), 3 * 32 + 1);
        }
    });
}
