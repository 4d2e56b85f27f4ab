//! Depth at every distance, with and without clip control.

mod host;

use pleach_gl::{Headless, Picture, Renderer, Target};
use pleach_graph::{DrawList, Light, Material};
use pleach_math::{Color, Lens, Mat4, Vec3, deg};
use pleach_mesh::Sphere;

use crate::embedding::framebuffer;
use crate::stage::{MIDDLE, Stage, shift, square};
use crate::{assert_pixel, count, grey, on_each_gl};

pub(crate) fn render_without_clip_control(headless: &Headless, list: &DrawList) -> Picture {
    let gl = headless.gl().unwrap();
    let framebuffer = Some(framebuffer(gl, pleach_gl::glow::RGBA8, list.size.x as i32));
    // SAFETY: the context stays current for as long as the renderer lives.
    let mut renderer = unsafe { Renderer::new(gl.clone()) }.unwrap();
    let target = Target { framebuffer, background: Color::BLACK, samples: 0, ..Target::default() };
    renderer.draw(list, &target).unwrap();
    renderer.read_picture(framebuffer, [0, 0], list.size).unwrap()
}

fn both_ways(stage: &mut Stage, check: impl Fn(&Picture)) {
    on_each_gl(|gl| {
        check(&stage.render(gl));
        check(&render_without_clip_control(gl, stage.revised()));
    });
}

/// Fills the same part of the view at any distance.
fn at_distance(distance: f32, x: f32) -> Mat4 {
    Mat4::from_scale(Vec3::splat(distance)) * shift(x, 0.0, -1.0)
}

#[test]
fn surfaces_a_ten_thousandth_apart_are_told_apart_from_a_metre_to_1e13() {
    let column = |power: i32| 4 * power + 6;
    let places = |factor: f32| {
        (0..=13).map(move |power| {
            at_distance(10f32.powi(power) * factor, (column(power) - 32) as f32 / 32.5)
        })
    };
    let mut stage = Stage::new();
    for (color, factor) in [(Color::RED, 1.0001), (Color::GREEN, 1.0), (Color::BLUE, 1.0001)] {
        stage.add(square(3.0 / 32.5), Material::unlit(color), places(factor));
    }
    stage.lens(Lens::perspective(deg(90.0)), 1.0, 1.1e13);
    both_ways(&mut stage, |picture| assert_eq!(count(picture, Color::GREEN), 14 * 9));
}

#[test]
fn a_planet_at_1e13_is_lit_by_its_sun() {
    let mut stage = Stage::new();
    stage.add(Sphere::default(), Material::blinn_phong(grey(0.4)), [at_distance(1e13, 0.0)]);
    stage.light(Light::point().inverse_square().intensity(2.5e25), Vec3::ZERO, Vec3::X);
    stage.lens(Lens::perspective(deg(90.0)), 1.0, 2e13);
    both_ways(&mut stage, |picture| assert_pixel(picture, MIDDLE, grey(0.5)));
}

#[test]
fn the_near_and_far_planes_cut() {
    let perspective = Lens::perspective(deg(90.0));
    for (lens, far) in [(perspective, 10.0), (perspective, 1e10), (Lens::orthographic(40.0), 10.0)]
    {
        let mut stage = Stage::new();
        let outside = [at_distance(0.99, 0.0), at_distance(far * 1.01, 0.0)];
        stage.add(square(4.0), Material::unlit(Color::RED), outside);
        stage.add(square(0.1), Material::unlit(Color::GREEN), [at_distance(far * 0.99, 0.0)]);
        stage.lens(lens.with_range(1.0, far.into()), 1.0, far.into());
        both_ways(&mut stage, |picture| {
            assert_eq!(count(picture, Color::RED), 0);
            assert_pixel(picture, MIDDLE, Color::GREEN);
        });
    }
}
