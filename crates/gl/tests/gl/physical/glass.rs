//! Glass: what comes through it, and how it meets blending, sections, shadows, surveys and alpha.

use pleach_gl::Picture;
use pleach_graph::{Light, Material, Node, Physical, Pixels};
use pleach_math::{Color, DVec3, HalfSpace, Mat4, Vec3, deg};
use pleach_mesh::{Cube, Sphere};

use super::{quad, texel};
use crate::scenes::Studio;
use crate::stage::{MIDDLE, Stage, at, shift, square};
use crate::{assert_pixel, grey, on_each_gl};

/// Glass that reflects nothing, so that only what comes through is seen.
fn coated() -> Physical {
    Physical { roughness: 0.0, transmission: 1.0, specular: 0.0, ..Physical::default() }
}

fn glass(tint: Color, physical: Physical) -> Material {
    Material::lambert(tint).shading(physical)
}

/// A stage with a wall behind it, which is black left of the middle and `color` right of it.
fn before_wall(color: Color) -> Stage {
    let mut stage = Stage::new();
    stage.add(square(8.0), Material::unlit(color), [shift(3.95, 0.0, -10.0)]);
    stage
}

fn light_at(picture: &Picture, [x, y]: [u32; 2]) -> Vec3 {
    Color::srgb_hex(u32::from_be_bytes(picture.pixel(x, y)) >> 8).rgb()
}

#[track_caller]
fn assert_light(picture: &Picture, pixel: [u32; 2], wanted: impl Into<Vec3>) {
    let (found, wanted) = (light_at(picture, pixel), wanted.into());
    assert!(found.abs_diff_eq(wanted, 0.035), "{pixel:?} is {found}, not {wanted}");
}

#[test]
fn clear_glass_changes_no_colour_and_tinted_glass_multiplies() {
    on_each_gl(|gl| {
        for samples in [0, 4] {
            gl.set_samples(samples);
            for color in [Color::WHITE, Color::RED, Color::srgb_hex(0x3399cc), grey(0.02)] {
                let mut stage = before_wall(color);
                stage.add(quad(), glass(Color::WHITE, coated()), [Mat4::IDENTITY]);
                assert_pixel(&stage.render(gl), at(1.0, 0.0), color);
            }
            let mut stage = before_wall(grey(0.6));
            let half = Physical { transmission_map: texel([128, 0, 0]), ..coated() };
            stage.add(quad(), glass(Color::linear(1.0, 0.5, 0.0), half), [Mat4::IDENTITY]);
            assert_light(&stage.render(gl), at(1.0, 0.0), [0.32, 0.16, 0.0]);
        }
    });
}

#[test]
fn a_volume_absorbs_by_its_thickness_in_the_world() {
    let attenuation_color = Color::linear(1.0, 0.5, 0.25);
    let thickness_map = texel([0, 128, 0]);
    let amber = Physical {
        thickness: 2.0,
        thickness_map,
        attenuation_color,
        attenuation_distance: 1.0,
        ..coated()
    };
    on_each_gl(|gl| {
        for scale in [1.0, 2.0] {
            let mut stage = before_wall(Color::BLACK);
            stage.add(
                square(8.0),
                Material::unlit(Color::linear(0.0, 0.7, 0.7)),
                [shift(0.0, 0.0, -5.0)],
            );
            stage.add(
                quad(),
                glass(Color::WHITE, amber.clone()),
                [Mat4::from_scale(Vec3::splat(scale))],
            );
            let wanted = Vec3::new(0.0, 0.7, 0.7) * attenuation_color.rgb().powf(scale);
            assert_light(&stage.render(gl), MIDDLE, wanted);
        }
    });
}

#[test]
fn a_volume_bends_by_snells_law_and_blue_the_most() {
    let slant = 0.7f32;
    let edge_for = |ior: f32| {
        let bend = slant - (slant.sin() / ior).asin();
        32.0 + 10.0 * 4.0 * bend.sin()
    };
    on_each_gl(|gl| {
        let mut stage = before_wall(Color::WHITE);
        let prism = Physical { thickness: 4.0, dispersion: 20.0, ..coated() };
        stage.add(square(8.0), glass(Color::WHITE, prism), [Mat4::from_rotation_y(slant)]);
        let picture = stage.render(gl);
        for (channel, ior) in [1.25, 1.5, 1.75].into_iter().enumerate() {
            let edge = (5..60).find(|&x| picture.pixel(x, 32)[channel] > 188).unwrap();
            assert!((edge as f32 - edge_for(ior)).abs() <= 1.0, "{edge} for {ior}");
        }
    });
}

#[test]
fn roughness_blurs_what_is_behind_unless_the_index_is_one() {
    on_each_gl(|gl| {
        let [smooth, rough, airy] = [(0.0, 1.5), (0.5, 1.5), (0.5, 1.0)].map(|(roughness, ior)| {
            let mut stage = before_wall(Color::RED);
            stage.add(
                quad(),
                glass(Color::WHITE, Physical { roughness, ior, ..coated() }),
                [Mat4::IDENTITY],
            );
            let picture = stage.render(gl);
            (15..50).filter(|&x| (0.05..0.95).contains(&light_at(&picture, [x, 32]).x)).count()
        });
        assert!(smooth == 0 && airy == 0 && rough > 8, "{smooth} {rough} {airy}");
    });
}

#[test]
fn a_lamp_behind_frosted_glass_shines_through_it() {
    on_each_gl(|gl| {
        let frosted = glass(Color::RED, Physical { roughness: 0.9, ..coated() });
        let picture = Stage::with(quad(), frosted).sun(Vec3::NEG_Z).render(gl);
        assert_light(&picture, MIDDLE, [1.0 / (4.0 * 0.9f32.powi(4)), 0.0, 0.0]);
    });
}

#[test]
fn blended_surfaces_and_other_glass_are_seen_once_on_either_side() {
    let yellow = || glass(Color::YELLOW, coated());
    let veil = |color: Color| Material::unlit(color.with_alpha(0.5));
    on_each_gl(|gl| {
        for samples in [0, 4] {
            gl.set_samples(samples);
            // Below the tone mapper's knee, where light is only multiplied.
            let mut stage = before_wall(Color::BLUE * 0.7);
            stage.add(quad(), yellow(), [Mat4::IDENTITY]);
            stage.add(Sphere::default(), veil(Color::CYAN * 0.7), [shift(1.0, 1.0, -2.0)]);
            stage.add(Sphere::default(), veil(Color::MAGENTA), [shift(1.0, -1.0, 2.0)]);
            let picture = stage.render(gl);
            assert_light(&picture, at(1.0, 1.0), [0.0, 0.35, 0.0]);
            assert_light(&picture, at(1.0, -1.0), [0.5, 0.0, 0.5]);

            let mut stage = before_wall(grey(0.6));
            stage.add(quad(), glass(Color::CYAN, coated()), [shift(0.0, 2.0, -1.0)]);
            stage.add(quad(), yellow(), [Mat4::IDENTITY]);
            let picture = stage.render(gl);
            assert_light(&picture, at(1.0, 1.0), [0.0, 0.64, 0.0]);
            assert_light(&picture, at(1.0, -1.0), [0.64, 0.64, 0.0]);
        }
    });
}

#[test]
fn faded_glass_is_partly_not_there() {
    let wall = Node::mesh(square(8.0)).material(Material::unlit(Color::BLUE)).translate([0, 0, -3]);
    let ball = Node::mesh(Sphere::default()).scale(4.0).material(glass(Color::YELLOW, coated()));
    let mut studio = Studio::new(Node::new().child(wall).child(ball.opacity(0.25)));
    on_each_gl(|gl| assert_light(&studio.render(gl), MIDDLE, [0.0, 0.0, 0.75]));
}

#[test]
fn a_section_is_capped_with_glass_and_a_survey_finds_it() {
    let green = Physical {
        thickness: 1.0,
        attenuation_color: Color::linear(0.5, 1.0, 1.0),
        attenuation_distance: 2.0,
        ..coated()
    };
    let wall =
        Node::mesh(square(8.0)).material(Material::unlit(Color::RED * 0.6)).translate([0, 0, -5]);
    let cut = HalfSpace { normal: DVec3::NEG_Z, offset: 0.0 };
    let block =
        Node::mesh(Cube::new(2.0)).scale(2.0).material(glass(Color::WHITE, green)).name("block");
    let mut studio = Studio::new(Node::new().child(wall).child(block.sections(&[cut])));
    on_each_gl(|gl| {
        assert_light(&studio.render(gl), MIDDLE, [0.3, 0.0, 0.0]);
        let survey = studio.survey(gl);
        let seen = studio.scene.path(survey.path(32, 32).unwrap()).unwrap();
        assert_eq!(seen.node().name(), Some("block"));
        assert!(survey.depth(32, 32).abs() < 1e-3);
    });
}

#[test]
fn only_the_parts_of_glass_that_stop_light_cast_a_shadow() {
    let halves = Pixels::from_fn(8, 1, |uv| if uv.x < 0.5 { Color::WHITE } else { Color::BLACK });
    let painted = Physical { transmission_map: Some(halves.unwrap().into()), ..coated() };
    let pane = Node::mesh(quad()).material(glass(Color::WHITE, painted)).translate([0, 6, 6]);
    let sun = Node::light(Light::directional().shadows()).rotate(deg(-45.0), DVec3::X);
    let floor = Node::mesh(square(8.0)).material(Material::lambert(Color::WHITE));
    let mut studio = Studio::new(Node::new().children([pane, sun, floor]));
    on_each_gl(|gl| {
        let picture = studio.render(gl);
        assert_light(&picture, at(-1.0, 0.0), [0.707; 3]);
        assert_light(&picture, at(1.0, 0.0), [0.0; 3]);
    });
}

#[test]
fn glass_is_clear_on_a_transparent_background_and_keeps_its_tint() {
    on_each_gl(|gl| {
        gl.set_background(Color::BLACK.with_alpha(0.0));
        let mut through = |tint| {
            let mut stage = before_wall(Color::srgb_hex(0xcc0000));
            stage.add(quad(), glass(tint, coated()), [Mat4::IDENTITY]);
            let picture = stage.render(gl);
            assert_eq!(picture.pixel(42, 32), [0xcc, 0, 0, 255]);
            picture.pixel(22, 32)
        };
        assert_eq!(through(Color::WHITE)[3], 0);
        let [red, green, _, alpha] = through(Color::linear(1.0, 0.5, 0.5));
        assert!(red > 250 && green < 5 && alpha.abs_diff(128) <= 1, "{red} {green} {alpha}");
    });
}
