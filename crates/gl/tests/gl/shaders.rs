//! The user's own GLSL.

use std::sync::Arc;

use pleach_gl::{GlError, Headless, Picture, ShaderError, ShaderStage};
use pleach_graph::{Light, Material, Shader};
use pleach_math::{Color, Lens, Mat4, Vec3, Vec4, deg};
use pleach_mesh::{Cube, Sphere};

use crate::stage::{MIDDLE, Stage, at, shift, square};
use crate::{assert_pixel, count, grey, on_each_gl, take_messages};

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
        assert_alike(&by_hand, &built_in);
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
    (error, take_messages(headless.gl().unwrap()).len())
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

/// A user's shader gets the mesh's own vertices and runs for each fragment, so it checks the short
/// cuts that the built-in formulas take on flat faces.
#[test]
fn flat_faces_look_as_they_do_when_each_fragment_is_lit() {
    let turned = |i: f32| Mat4::from_rotation_x(i) * Mat4::from_rotation_y(0.7 * i);
    // The last reaches through the near plane.
    let places = [(-1.5, -5.0, 1.0), (1.5, -6.0, 2.0), (-0.2, -2.0, 3.0)]
        .map(|(x, z, i)| shift(x, (z + 5.0) / 2.0, z) * turned(i));
    let formulas =
        [("lambert", Material::lambert(Color::LIGHT_GREY)), ("blinn_phong", Material::default())];
    on_each_gl(|gl| {
        for (formula, built_in) in formulas.clone() {
            let text = format!("vec4 shade(Surface s) {{ return vec4({formula}(s), 1.0); }}");
            let [by_hand, built_in] =
                [Material::custom(Shader::new(text)), built_in].map(|material| {
                    let mut stage = Stage::new();
                    stage.add(Cube::default(), material.clone(), places);
                    let mirrored = shift(0.0, -2.0, -5.0)
                        * turned(4.0)
                        * Mat4::from_scale(Vec3::new(-2.0, 0.5, 1.0));
                    stage.add(Cube::default(), material, [mirrored]);
                    stage.list.ambient = Color::BLUE * 0.2;
                    stage.lens(Lens::perspective(deg(90.0)).with_range(1.0, 10.0), 1.0, 10.0);
                    stage.sun([1.0, 2.0, 3.0]).render(gl)
                });
            assert_alike(&by_hand, &built_in);
        }
    });
}

#[test]
fn the_renderers_macros_take_no_names_from_the_user() {
    let text = "const float SPECULAR = 0.25, TEXTURE = 0.25;
        vec4 shade(Surface s) { return vec4(vec3(SPECULAR + TEXTURE), 1.0); }";
    let mut stage = Stage::with(square(1.0), Material::custom(Shader::new(text)));
    on_each_gl(|gl| assert_pixel(&stage.render(gl), MIDDLE, grey(0.5)));
}

#[test]
fn a_blended_shader_reads_the_depth_of_what_is_opaque_behind_it() {
    let text = "vec4 shade(Surface s) { return vec4(vec3(opaque_depth() / 20.0), 1.0); }";
    let gauge = Material { diffuse: Color::TRANSPARENT, ..Material::custom(Shader::new(text)) };
    let lenses = [Lens::orthographic(6.5), Lens::perspective(deg(60.0))];
    on_each_gl(|gl| {
        for (lens, samples, planes) in [(lenses[0], 0, 0), (lenses[1], 4, 0), (lenses[1], 4, 1)] {
            let mut stage = Stage::new();
            stage.add(Cube::new(2.0), Material::default(), [shift(0.0, 0.0, -7.0)]);
            stage.cut(vec![Vec4::new(0.0, 0.0, -1.0, 0.0); planes]);
            stage.add(square(9.0), gauge.clone(), [shift(0.0, 0.0, -2.0)]);
            let picture = stage.lens(lens, 1.0, 9.0).render(gl.set_samples(samples));
            assert_pixel(&picture, MIDDLE, grey(6.0 / 20.0));
            assert_pixel(&picture, [2, 2], Color::WHITE);
        }
    });
}

#[track_caller]
fn assert_alike(first: &Picture, second: &Picture) {
    assert!(first.rgba().iter().zip(second.rgba()).all(|(a, b)| a.abs_diff(*b) <= 1));
    assert!(count(first, Color::BLACK) < 3000, "too little is drawn");
}
