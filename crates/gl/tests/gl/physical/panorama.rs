//! Light from a panorama, and a panorama behind the scene.

use std::f32::consts::{PI, TAU};

use pleach_graph::{Exposure, Light, Material, Node, Panorama, Physical};
use pleach_math::{Axis, Color, Vec2, Vec3, deg};
use pleach_mesh::Sphere;

use super::tone_map;
use crate::scenes::Studio;
use crate::stage::{MIDDLE, at};
use crate::{assert_pixel, count, grey, on_each_gl};

fn direction(uv: Vec2) -> Vec3 {
    let (z, x) = ((uv.x - 0.5) * TAU).sin_cos();
    let (sine, y) = (uv.y * PI).sin_cos();
    Vec3::new(x * sine, y, z * sine)
}

/// Red towards +X, green towards +Y and blue towards +Z.
fn axes() -> Panorama {
    Panorama::from_fn(64, |uv| {
        let [r, g, b] = direction(uv).to_array().map(|along| if along > 0.8 { 0.5 } else { 0.0 });
        Color::linear(r, g, b)
    })
}

fn ball(material: Material) -> Studio {
    Studio::new(Node::mesh(Sphere::default().slices(128).stacks(64)).scale(6.0).material(material))
}

#[test]
fn a_mirror_shows_the_panorama_upright_turned_and_exposed() {
    let axes = axes();
    on_each_gl(|gl| {
        let mut studio = ball(Material::physical(Color::WHITE, 1.0, 0.0));
        studio.view.set_panorama(Some(axes.clone()));
        let picture = studio.render(gl);
        assert_pixel(&picture, MIDDLE, Color::BLUE * 0.5);
        assert_pixel(&picture, at(2.1, 0.0), Color::RED * 0.5);
        assert_pixel(&picture, at(0.0, 2.1), Color::GREEN * 0.5);

        studio.view.set_panorama(Some(axes.clone().rotation(deg(-90.0)).intensity(0.25)));
        studio.view.lighting_mut().exposure = Exposure::Stops(1.0);
        assert_pixel(&studio.render(gl), MIDDLE, Color::RED * 0.25);
        studio.scene.set_up(Axis::Z);
        assert_pixel(&studio.render(gl), MIDDLE, Color::GREEN * 0.25);
    });
}

#[test]
fn a_tiny_sun_lights_matt_surfaces_by_the_cosine_in_place_of_the_headlight() {
    let sun = Vec2::new(310.5 / 512.0, 90.5 / 256.0);
    let solid_angle = (sun.y * PI).sin() * (TAU / 512.0).powi(2);
    let sunny = Panorama::from_fn(256, |uv| grey(if uv == sun { 2.0 / solid_angle } else { 0.0 }));
    let matt =
        Material::lambert(Color::RED).shading(Physical { specular: 0.0, ..Physical::default() });
    on_each_gl(|gl| {
        for material in
            [matt.clone(), Material::lambert(Color::RED), Material::blinn_phong(Color::RED)]
        {
            let mut studio = ball(material);
            studio.view.set_panorama(Some(sunny.clone()));
            let picture = studio.render(gl);
            for (x, y) in [(0.0, 0.0), (2.0, 1.0), (1.0, 2.5), (1.0, -1.0), (-2.5, -1.0)] {
                let normal = Vec3::new(x, y, (9.0f32 - x * x - y * y).sqrt()) / 3.0;
                let wanted = 2.0 * normal.dot(direction(sun)).max(0.0) / PI;
                let [column, row] = at(x, y);
                let found = Color::srgb_hex(picture.pixel(column, row)[0].into()).b;
                assert!((found - wanted).abs() < 0.015, "{x} {y}: {found} {wanted}");
            }
        }
    });
}

#[test]
fn a_background_is_behind_everything_and_only_if_it_is_asked_for() {
    let sky = Panorama::from_fn(4, |uv| if uv.y < 0.5 { grey(3.0) } else { Color::GREEN * 0.5 });
    let sky = sky.rotation(deg(30.0));
    on_each_gl(|gl| {
        let mut studio = ball(Material::unlit(Color::RED));
        studio.view.set_panorama(Some(sky.clone()));
        assert_pixel(&studio.render(gl), [0, 0], Color::BLACK);
        studio.view.set_panorama(Some(sky.clone().as_background()));
        let picture = studio.render(gl);
        assert_pixel(&picture, MIDDLE, Color::RED);
        assert_eq!(count(&picture, Color::BLACK), 0);
        assert!(picture.pixel(32, 0)[0] > picture.pixel(32, 64)[0]);
        assert_eq!(studio.survey(gl).path(0, 0), None);
    });
}

#[test]
fn a_panorama_is_uploaded_once_outlasts_an_automatic_exposure_and_goes_with_its_last_owner() {
    on_each_gl(|gl| {
        let mut studio = ball(Material::physical(Color::WHITE, 1.0, 1.0));
        studio.render(gl);
        let before = gl.object_counts().textures;
        let glare = Node::light(Light::directional().intensity(1e4)).rotate(deg(180.0), Vec3::X);
        studio.scene.add(studio.scene.root(), glare).unwrap();
        studio.view.lighting_mut().exposure = Exposure::Automatic;
        studio.view.set_panorama(Some(Panorama::from_fn(4, |_| grey(0.3))));
        assert_pixel(&studio.render(gl), MIDDLE, tone_map(Vec3::splat(0.3)));
        studio.render(gl);
        assert_eq!((gl.stats().bytes_uploaded, gl.object_counts().textures), (0, before + 1));
        studio.view.set_panorama(None);
        studio.render(gl);
        assert_eq!(gl.object_counts().textures, before);
    });
}

#[test]
fn light_that_is_no_number_is_black_and_settings_that_are_none_are_refused() {
    let broken = Panorama::from_fn(4, |_| Color { r: f32::NAN, g: -1.0, b: f32::INFINITY, a: 1.0 });
    let mut studio = ball(Material::default());
    studio.view.set_panorama(Some(broken.clone().intensity(f32::NAN)));
    assert!(studio.scene.update().draw_list(&mut studio.view).is_err());
    studio.view.set_panorama(Some(broken.intensity(0.5 / 65408.0).as_background()));
    on_each_gl(|gl| assert_pixel(&studio.render(gl), [0, 0], Color::BLUE * 0.5));
}
