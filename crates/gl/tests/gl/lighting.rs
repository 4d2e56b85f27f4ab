//! Pixels against the lighting formula, and normals under every kind of transform.

mod many;
mod views;

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_4, PI};

use pleach_graph::{Light, MAX_LIGHTS, Material};
use pleach_math::{Axis, Color, Lens, Mat4, Vec3, deg};
use pleach_mesh::{Cone, Cube, MeshBuilder, Sphere};

use crate::stage::{MIDDLE, Stage, at, shift, square};
use crate::{assert_pixel, count, grey, on_each_gl};

fn matt() -> Material {
    Material::lambert(Color::WHITE)
}

#[test]
fn lambert_sums_emissive_ambient_and_each_light() {
    let material = Material::lambert(Color::linear(0.8, 0.4, 0.2)).emissive(Color::BLUE * 0.25);
    let mut stage = Stage::with(square(4.0), material);
    stage.list.ambient = grey(0.1);
    let green = Light::directional().color(Color::GREEN).intensity(0.5);
    stage.sun([4.0, 0.0, 3.0]).sun(Vec3::NEG_Z).light(green, Vec3::ZERO, Vec3::NEG_Z);
    let expected = Color::linear(0.8 * 0.7, 0.4 * 1.2, 0.2 * 0.7 + 0.25);
    on_each_gl(|gl| assert_pixel(&stage.render(gl), MIDDLE, expected));
}

#[test]
fn blinn_phong_adds_a_highlight_where_the_surface_faces_the_light() {
    let material = Material::blinn_phong(Color::RED * 0.5).specular(Color::GREEN, 8.0);
    // The half vector of (0.8, 0, 0.6) and +Z has z squared = 0.8.
    let expected = Color::linear(0.3, 0.8f32.powi(4), 0.0);
    on_each_gl(|gl| {
        let stage = || Stage::with(square(4.0), material.clone());
        assert_pixel(&stage().sun([4.0, 0.0, 3.0]).render(gl), MIDDLE, expected);
        assert_pixel(&stage().sun([4.0, 0.0, -0.1]).render(gl), MIDDLE, Color::BLACK);
    });
}

#[test]
fn a_colour_takes_over_the_ambient_and_specular_of_a_material() {
    let material = Material::blinn_phong(Color::RED * 0.4).ambient(Color::GREEN);
    on_each_gl(|gl| {
        let mut stage = Stage::with(square(4.0), material.clone().specular(Color::BLUE, 8.0));
        stage.sun(Vec3::Z).list.ambient = grey(0.5);
        assert_pixel(&stage.render(gl), MIDDLE, Color::linear(0.4, 0.5, 1.0));
        stage.batch().state.recolored = true;
        assert_pixel(&stage.render(gl), MIDDLE, Color::RED * (0.4 + 0.2 + 0.1));
    });
}

#[test]
fn unlit_surfaces_show_their_colour_exactly() {
    let mut stage = Stage::with(square(4.0), Material::unlit(Color::srgb_hex(0x3a7bd5)));
    stage.sun(Vec3::X);
    on_each_gl(|gl| assert_pixel(&stage.render(gl), MIDDLE, Color::srgb8(0x3a, 0x7b, 0xd5)));
}

#[test]
fn point_lights_are_worked_out_at_each_fragment() {
    let lights = [
        (Light::point(), 0.6),
        (Light::point().intensity(5.0).inverse_square(), 0.6 * 5.0 / 6.25),
        (Light::point().range(3.125), 0.6 * (1.0 - 0.8f32.powi(4))),
        (Light::point().range(2.4), 0.0),
    ];
    on_each_gl(|gl| {
        for (light, expected) in lights {
            let mut stage = Stage::with(square(6.0), matt());
            let picture = stage.light(light, Vec3::Z * 1.5, Vec3::X).render(gl);
            assert_pixel(&picture, at(2.0, 0.0), grey(expected));
        }
    });
}

#[test]
fn a_spot_light_fades_between_its_angles() {
    let mut stage = Stage::with(square(6.0), matt());
    stage.light(Light::spot(deg(30.0), deg(50.0)), Vec3::Z * 2.0, Vec3::NEG_Z);
    let [inner, outer] = [30f32, 50.0].map(|angle| angle.to_radians().cos());
    let t = (0.8 - outer) / (inner - outer);
    on_each_gl(|gl| {
        let picture = stage.render(gl);
        assert_pixel(&picture, at(1.0, 0.0), grey(2.0 / 5f32.sqrt()));
        assert_pixel(&picture, at(0.0, 1.5), grey(0.8 * t * t));
        assert_pixel(&picture, at(-2.5, 0.0), Color::BLACK);
    });
}

#[test]
fn every_light_up_to_the_limit_counts() {
    let mut stage = Stage::with(square(4.0), matt());
    for light in [Light::point(), Light::directional()].repeat(MAX_LIGHTS / 2) {
        stage.light(light.intensity(0.5 / MAX_LIGHTS as f32), Vec3::Z, Vec3::NEG_Z);
    }
    on_each_gl(|gl| assert_pixel(&stage.render(gl), MIDDLE, grey(0.5)));
}

#[test]
fn highlights_follow_a_perspective_eye() {
    let mut stage = Stage::new();
    let material = Material::blinn_phong(Color::BLACK).specular(Color::WHITE, 4.0);
    stage.add(square(20.0), material, [shift(0.0, 0.0, -6.5)]);
    stage.lens(Lens::perspective(deg(90.0)), 6.0, 7.0).sun(Vec3::Z);
    let half = (Vec3::new(-4.0, 0.0, 6.5).normalize() + Vec3::Z).normalize();
    on_each_gl(|gl| assert_pixel(&stage.render(gl), [52, 32], grey(half.z.powi(4))));
}

/// Red, green and blue light from +X, +Y and +Z paint a white surface with its normal.
fn show_normals(stage: &mut Stage) -> &mut Stage {
    for (color, from) in [(Color::RED, Vec3::X), (Color::GREEN, Vec3::Y), (Color::BLUE, Vec3::Z)] {
        stage.light(Light::directional().color(color), Vec3::ZERO, -from);
    }
    stage
}

#[test]
fn normals_stay_square_to_a_sheared_surface() {
    let corners = [[-2.0, -2.0, 0.0], [2.0, -2.0, 0.0], [0.0, 2.0, 0.0]];
    let mut stage = Stage::new();
    let shear = Mat4::from_scale(Vec3::new(2.0, 1.0, 1.0)) * Mat4::from_rotation_z(FRAC_PI_4);
    stage.add(MeshBuilder::triangles(corners).normals([Vec3::X; 3]), matt(), [shear]);
    let expected = Color::linear(0.447_214, 0.894_427, 0.0);
    show_normals(&mut stage);
    on_each_gl(|gl| assert_pixel(&stage.render(gl), MIDDLE, expected));
}

#[test]
fn normals_survive_huge_tiny_and_zero_scales() {
    on_each_gl(|gl| {
        for scale in [1e-15, 1.0, 1e15] {
            let mut stage = Stage::new();
            let place = Mat4::from_scale(Vec3::splat(scale)) * Mat4::from_rotation_y(FRAC_PI_4);
            stage.add(Cube::default(), matt(), [place]);
            let size = f64::from(scale) * 6.5;
            stage.lens(Lens::orthographic(size).with_range(-size, size), -size, size);
            let expected = Color::linear(FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2);
            assert_pixel(&show_normals(&mut stage).render(gl), at(0.5, 0.0), expected);
        }
        let mut stage = Stage::new();
        let flattened = [Vec3::new(4.0, 4.0, 0.0), Vec3::ZERO].map(Mat4::from_scale);
        stage.add(Sphere::default(), matt(), flattened);
        assert_pixel(&show_normals(&mut stage).render(gl), at(1.0, 1.0), Color::BLUE);
    });
}

#[test]
fn mirrored_copies_are_seen_and_lit_alike() {
    let triangle =
        || MeshBuilder::triangles([[-0.5, -0.5, 0.0], [0.5, -0.5, 0.0], [0.0, 0.5, 0.0]]);
    let (flip, mut stage) = (Mat4::from_scale(Vec3::new(-1.0, 1.0, 1.0)), Stage::new());
    let place = |x: f32| shift(x, 0.0, 0.0);
    stage.add(triangle(), matt(), [place(-2.0), place(-1.0), place(0.0) * flip * flip]);
    stage.add(triangle(), matt(), [place(1.0) * flip, place(2.0) * flip]);
    stage.sun([4.0, 0.0, 3.0]);
    on_each_gl(|gl| {
        let picture = stage.render(gl);
        for x in [-2.0, -1.0, 0.0, 1.0, 2.0] {
            assert_pixel(&picture, at(x, 0.0), grey(0.6));
        }
        assert_eq!(gl.stats().draws, 2);
    });
}

#[test]
fn backs_are_culled_unless_the_mesh_or_material_is_two_sided() {
    let cases = [(false, matt(), 0.0), (true, matt(), 0.6), (false, matt().two_sided(), 0.6)];
    on_each_gl(|gl| {
        for (two_sided, material, expected) in cases.clone() {
            let mut stage = Stage::new();
            stage.add(square(4.0).two_sided(two_sided), material, [Mat4::from_rotation_y(PI)]);
            assert_pixel(&stage.sun([4.0, 0.0, 3.0]).render(gl), MIDDLE, grey(expected));
        }
    });
}

#[test]
fn a_cone_has_no_dark_spot_at_its_apex() {
    let mut stage = Stage::with(Cone::new(3.0, 4.0).axis(Axis::Z), matt());
    stage.sun(Vec3::Z);
    on_each_gl(|gl| {
        let picture = stage.render(gl);
        assert_pixel(&picture, MIDDLE, grey(0.6));
        assert_eq!(count(&picture, grey(0.6)) + count(&picture, Color::BLACK), 65 * 65);
    });
}

#[test]
fn vertex_colours_tint_the_base_colour_unless_it_is_a_highlight() {
    let corners = [[-3.0, -1.0, 0.0], [3.0, -1.0, 0.0], [0.0, 2.0, 0.0]];
    let mesh = MeshBuilder::triangles(corners).colors([Color::RED, Color::GREEN, Color::BLUE]);
    on_each_gl(|gl| {
        let mut stage = Stage::with(mesh.clone(), Material::lambert(Color::YELLOW));
        assert_pixel(&stage.sun(Vec3::Z).render(gl), MIDDLE, Color::YELLOW * (1.0 / 3.0));
        stage.batch().state.highlighted = true;
        assert_pixel(&stage.render(gl), MIDDLE, Color::YELLOW);
    });
}

#[test]
fn a_crowd_of_boxes_is_lit_as_one_box_is_and_blended_over_in_linear_light() {
    let material = Material::lambert(Color::linear(0.8, 0.004, 0.0)).emissive(Color::BLUE * 0.25);
    let mut stage = Stage::new();
    stage.add(Cube::new(0.5), material, [Mat4::IDENTITY; 1500]);
    stage.add(square(1.0), Material::unlit(Color::BLACK.with_alpha(0.5)), [shift(0.5, 0.0, 1.0)]);
    stage.sun([4.0, 0.0, 3.0]).list.size = [200, 200].into();
    let expected = Color::linear(0.48, 0.0024, 0.25);
    on_each_gl(|gl| {
        let picture = stage.render(gl.set_samples(4));
        assert_pixel(&picture, [97, 100], expected);
        assert_pixel(&picture, [103, 100], expected * 0.5);
    });
}
