//! Blending, cut-outs, backgrounds and multisampling, all in linear light.

mod order;

use pleach_graph::{AlphaMode, Filter, Material, Pixels, Texture};
use pleach_math::{Color, Vec3};
use pleach_mesh::Sphere;

use crate::stage::{MIDDLE, Stage, at, shift, square};
use crate::{assert_pixel, grey, on_each_gl};

fn over_blue(material: Material) -> Stage {
    let mut stage = Stage::with(square(6.0), Material::unlit(Color::BLUE));
    stage.add(square(4.0), material, [shift(0.0, 0.0, 1.0)]);
    stage
}

/// Alpha is 0.2 on the left and 0.8 on the right.
fn fading() -> Texture {
    let pixels = Pixels::new(2, 1, [255, 255, 255, 51, 255, 255, 255, 204]).unwrap();
    Texture::from(pixels).filter(Filter::Nearest)
}

#[test]
fn each_alpha_mode_mixes_as_it_says() {
    let mix = |red: f32| Color::linear(red, 0.0, 1.0 - red);
    let added = |red: f32| Color::linear(red, 0.0, 1.0);
    let cases = [
        (AlphaMode::Blend, 0.5, [mix(0.1), mix(0.4)]),
        (AlphaMode::Add, 0.5, [added(0.1), added(0.4)]),
        (AlphaMode::Opaque, 1.0, [mix(1.0), mix(1.0)]),
        (AlphaMode::Opaque, 0.5, [mix(0.5), mix(0.5)]),
        (AlphaMode::Cutout(0.5), 1.0, [mix(0.0), mix(1.0)]),
        (AlphaMode::Cutout(0.5), 0.25, [mix(0.0), mix(0.25)]),
    ];
    on_each_gl(|gl| {
        for (mode, opacity, [left, right]) in cases {
            let material = Material::unlit(Color::RED.with_alpha(opacity));
            let picture = over_blue(material.texture(fading()).alpha(mode)).render(gl);
            assert_pixel(&picture, at(-1.0, 0.0), left);
            assert_pixel(&picture, at(1.0, 0.0), right);
        }
    });
}

#[test]
fn blended_surfaces_are_hidden_by_opaque_ones_and_not_by_each_other() {
    let mut stage = over_blue(Material::unlit(Color::RED.with_alpha(0.5)));
    let green = Material::unlit(Color::GREEN.with_alpha(0.5));
    stage.add(square(4.0), green, [shift(0.0, 0.0, -1.0), shift(0.0, 0.0, 0.5)]);
    on_each_gl(|gl| assert_pixel(&stage.render(gl), MIDDLE, Color::linear(0.5, 0.25, 0.25)));
}

#[test]
fn two_sided_glass_shows_its_far_side_first() {
    let glass = Material::lambert(Color::WHITE.with_alpha(0.5)).two_sided();
    let mut stage = Stage::with(Sphere::default().radius(2.5), glass);
    stage.sun(Vec3::X);
    on_each_gl(|gl| {
        let picture = stage.render(gl);
        // On the right the near side is lit, and on the left the inside of the far side.
        assert_pixel(&picture, at(1.5, 0.0), grey(0.5 * 0.6));
        assert_pixel(&picture, at(-1.5, 0.0), grey(0.25 * 0.6));
    });
}

#[test]
fn a_transparent_background_gives_straight_alpha() {
    let color = Color::linear(1.0, 0.2, 0.0).with_alpha(0.6);
    let mut stage = Stage::with(square(4.0), Material::unlit(color));
    on_each_gl(|gl| {
        stage.render(gl);
        let picture = stage.render(gl.set_background(Color::WHITE.with_alpha(0.0)));
        assert_pixel(&picture, MIDDLE, color);
        assert_pixel(&picture, [0, 0], Color::TRANSPARENT);
    });
}

#[test]
fn samples_are_averaged_in_linear_light() {
    let mut stage = Stage::with(square(4.0), Material::unlit(Color::WHITE));
    on_each_gl(|gl| {
        // The square's edge runs through the middle of this pixel.
        assert_pixel(&stage.render(gl.set_samples(4)), at(2.0, 0.0), grey(0.5));
        assert_pixel(&stage.render(gl.set_samples(u32::MAX)), MIDDLE, Color::WHITE);
    });
}
