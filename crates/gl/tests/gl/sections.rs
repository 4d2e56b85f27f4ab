//! Section planes and their caps.

use pleach_graph::Material;
use pleach_math::{Color, Lens, Mat4, Vec3, Vec4, deg};
use pleach_mesh::{Cube, Pipe, Sphere};

use crate::stage::{MIDDLE, Stage, at, shift, square};
use crate::{assert_pixel, count, grey, on_each_gl};

/// Keeps what is behind z = 0.
const FAR_HALF: Vec4 = Vec4::NEG_Z;

fn matt() -> Material {
    Material::lambert(Color::WHITE)
}

#[test]
fn six_planes_cut_their_own_batch_only() {
    let mut stage = Stage::with(square(6.0), Material::unlit(Color::RED));
    let sides = [Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_Z, Vec3::NEG_X, Vec3::NEG_Y];
    stage.cut(sides.map(|normal| normal.extend(1.05)));
    stage.add(square(0.5), Material::unlit(Color::GREEN), [shift(2.0, 2.0, 0.0)]);
    on_each_gl(|gl| {
        let picture = stage.render(gl);
        assert_eq!([Color::RED, Color::GREEN].map(|color| count(&picture, color)), [21 * 21, 25]);
    });
}

#[test]
fn a_cap_is_lit_as_the_plane_and_leaves_holes_open() {
    on_each_gl(|gl| {
        for (samples, flip) in [(0, 1.0), (4, -1.0)] {
            let mut stage = Stage::new();
            stage.add(
                Pipe::new(2.0, 1.0, 8.0),
                matt(),
                [Mat4::from_scale(Vec3::new(flip, 1.0, 1.0))],
            );
            let picture = stage
                .cut([Vec4::new(-0.6, 0.0, -0.8, 0.0)])
                .sun(Vec3::Z)
                .render(gl.set_samples(samples));
            assert_pixel(&picture, at(1.5, 0.0), grey(0.8));
            assert_pixel(&picture, at(0.0, -1.5), grey(0.8));
            assert_pixel(&picture, MIDDLE, Color::BLACK);
            assert_pixel(&picture, at(1.8, 1.8), Color::BLACK);
        }
    });
}

#[test]
fn each_cap_has_its_instances_colour_and_hides_what_is_inside() {
    let mut stage = Stage::new();
    let places = [shift(-1.1, 0.0, 0.0), shift(1.1, 0.0, 0.0), shift(0.0, 0.0, -5.0)];
    stage.add(Sphere::default().radius(1.0), Material::unlit(Color::RED), places);
    stage.cut([FAR_HALF]).list.instances[1].color = Color::GREEN;
    stage.add(Cube::new(0.4), Material::unlit(Color::BLUE), [shift(1.1, 0.0, -0.4)]);
    on_each_gl(|gl| {
        let picture = stage.render(gl);
        assert_pixel(&picture, at(-0.3, 0.0), Color::RED);
        assert_pixel(&picture, at(0.3, 0.0), Color::GREEN);
        assert_eq!(count(&picture, Color::BLUE), 0);
        assert_eq!(gl.stats().draws, 2 + 4, "the two caps are counted, drawn, outlined and erased");
        assert_eq!(gl.stats().instances, 4 + 2 * 4, "the sphere that is not cut needs no cap");
    });
}

#[test]
fn planes_cut_each_others_caps() {
    let mut stage = Stage::new();
    stage.add(Cube::new(6.0), matt(), [shift(0.0, 0.0, -10.0)]);
    // A roof whose ridge points at the camera.
    stage.cut([Vec4::new(0.6, 0.0, -0.8, -8.0), Vec4::new(-0.6, 0.0, -0.8, -8.0)]);
    stage.lens(Lens::perspective(deg(60.0)), 5.0, 15.0).sun([0.6, 0.0, 0.8]);
    on_each_gl(|gl| {
        let picture = stage.render(gl);
        assert_pixel(&picture, [38, 32], Color::WHITE);
        assert_pixel(&picture, [26, 32], grey(0.28));
    });
}
