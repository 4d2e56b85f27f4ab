//! The user's own GLSL.

use std::sync::Arc;

use pleach_gl::glow::{self, HasContext};
use pleach_gl::{GlError, Headless, ShaderError, ShaderStage};
use pleach_graph::{Light, Material, Shader};
use pleach_math::{Color, Vec3, Vec4};
use pleach_mesh::Sphere;

use crate::stage::{MIDDLE, Stage, at, shift, square};
use crate::{assert_pixel, on_each_gl};

const TINTED: &str = "uniform vec3 tint; uniform float level;
vec4 shade(Surface surface) { return vec4(tint * level, 1.0); }";

/// The GLSL examples in the manual, in order.
fn examples() -> Vec<&'static str> {
    let blocks = include_str!("../../../../docs/shaders.md").split("```glsl").skip(1);
    blocks.map(|block| block.split("```").next().unwrap()).collect()
}

fn tinted(tint: Color) -> Material {
    Material::custom(Shader::new(TINTED).uniform("tint", tint).uniform("level", Vec4::splat(0.5)))
}

#[test]
fn the_manuals_lambert_matches_the_built_in_one_and_is_instanced() {
    on_each_gl(|gl| {
        let by_hand = Material::custom(Shader::new(examples()[0]));
        let [by_hand, built_in] = [by_hand, Material::lambert(Color::LIGHT_GREY)].map(|material| {
            let mut stage = Stage::new();
            stage.add(
                Sphere::default().radius(1.5),
                material,
                [-1.5, 1.5].map(|x| shift(x, 0.0, 0.0)),
            );
            stage.list.ambient = Color::BLUE * 0.2;
            stage.sun(Vec3::ONE).light(Light::point().color(Color::RED), Vec3::Z * 2.0, Vec3::X);
            let picture = stage.render(gl);
            assert_eq!(gl.stats().draws, 1);
            picture
        });
        assert!(by_hand.rgba().iter().zip(built_in.rgba()).all(|(a, b)| a.abs_diff(*b) <= 1));
        assert_ne!(by_hand.pixel(47, 32), by_hand.pixel(0, 0));
    });
}

#[test]
fn the_manuals_displacement_moves_vertices() {
    let shader =
        Shader::new(examples()[0]).vertex(examples()[1]).uniform("swell", Vec4::splat(2.0));
    let mut stage = Stage::with(Sphere::default(), Material::custom(shader));
    stage.list.ambient = Color::WHITE;
    on_each_gl(|gl| {
        let picture = stage.render(gl);
        assert_pixel(&picture, at(2.4, 0.0), Color::LIGHT_GREY);
        assert_pixel(&picture, at(2.6, 0.0), Color::BLACK);
    });
}

#[test]
fn materials_share_a_program_but_not_their_uniforms() {
    on_each_gl(|gl| {
        let mut stage = Stage::with(square(1.0), tinted(Color::RED));
        stage.render(gl);
        let programs = gl.object_counts().programs;
        stage.add(square(1.0), tinted(Color::GREEN), [shift(1.0, 0.0, 0.0)]);
        stage.add(square(1.0), Material::custom(Shader::new(TINTED)), [shift(2.0, 0.0, 0.0)]);
        let picture = stage.render(gl.set_background(Color::WHITE));
        for (x, color) in [(0.0, Color::RED), (1.0, Color::GREEN), (2.0, Color::BLACK)] {
            assert_pixel(&picture, at(x, 0.0), color * 0.5);
        }
        assert_eq!(gl.object_counts().programs, programs);
        drop(stage);
        Stage::new().render(gl);
        assert_eq!(gl.object_counts().programs, programs - 1);
    });
}

/// The error, and how many messages the compiler sent to the debug log.
fn failure(headless: &mut Headless, stage: &mut Stage) -> (ShaderError, usize) {
    let Err(GlError::Shader(error)) = headless.render(stage.revised()) else { panic!("no error") };
    let gl = headless.gl().unwrap();
    // SAFETY: `gl` makes the context current.
    let messages = unsafe { gl.get_parameter_i32(glow::DEBUG_LOGGED_MESSAGES) };
    // SAFETY: likewise.
    (error, unsafe { gl.get_debug_message_log(messages as u32) }.len())
}

#[test]
fn an_error_names_the_users_line_and_is_compiled_once() {
    let bad_fragment = Shader::new("// One.\nvec4 shade(Surface surface) {\n  return missing;\n}");
    let bad_vertex = Shader::new(TINTED).vertex("void displace(inout Vertex vertex) {\n  1 +;\n}");
    let cases = [
        (bad_fragment, ShaderStage::Fragment, Some(3)),
        (bad_vertex, ShaderStage::Vertex, Some(2)),
        (Shader::new("// No function."), ShaderStage::Link, None),
    ];
    on_each_gl(|gl| {
        for (shader, step, line) in cases.clone() {
            let mut stage = Stage::with(square(4.0), Material::custom(shader));
            let (error, _) = failure(gl, &mut stage);
            assert_eq!((error.stage, error.line), (step, line), "{error}");
            assert_eq!(failure(gl, &mut stage), (error, 0));
            stage.batch().material = Arc::new(tinted(Color::RED));
            assert_pixel(&stage.render(gl), MIDDLE, Color::RED * 0.5);
        }
    });
}
