//! A host's drawing and the scene hide each other.

use pleach_gl::glow::{self, Context, HasContext};
use pleach_gl::{GlError, HostDepth, Renderer, Target};
use pleach_graph::Material;
use pleach_math::{Color, Lens, deg};
use pleach_mesh::Cube;

use crate::embedding::{framebuffer, renderer};
use crate::stage::{Stage, shift, square};
use crate::{assert_pixel, on_each_gl};

const ORIGIN: [i32; 2] = [20, 10];
const SIDE: i32 = 100;

/// A black framebuffer with depth, which the host fills by clearing rectangles and drawing none.
fn host_framebuffer(
    gl: &Context,
    depth_format: u32,
    samples: i32,
    cleared: f32,
) -> glow::Framebuffer {
    let has_stencil = matches!(depth_format, glow::DEPTH24_STENCIL8 | glow::DEPTH32F_STENCIL8);
    let depth = if has_stencil { glow::DEPTH_STENCIL_ATTACHMENT } else { glow::DEPTH_ATTACHMENT };
    // SAFETY: the context is current.
    unsafe {
        let framebuffer = gl.create_framebuffer().unwrap();
        gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer));
        for (point, format) in [(glow::COLOR_ATTACHMENT0, glow::RGBA8), (depth, depth_format)] {
            let storage = gl.create_renderbuffer().ok();
            gl.bind_renderbuffer(glow::RENDERBUFFER, storage);
            gl.renderbuffer_storage_multisample(glow::RENDERBUFFER, samples, format, SIDE, SIDE);
            gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, point, glow::RENDERBUFFER, storage);
        }
        fill_rows(gl, -50..SIDE, [0.0, 0.0, 0.0, 1.0], cleared);
        framebuffer
    }
}

/// Fills rows of the picture, counted from its bottom.
fn fill_rows(gl: &Context, rows: std::ops::Range<i32>, color: [f32; 4], depth: f32) {
    // SAFETY: the context is current.
    unsafe {
        gl.enable(glow::SCISSOR_TEST);
        gl.scissor(0, ORIGIN[1] + rows.start, SIDE, rows.end - rows.start);
        gl.clear_buffer_f32_slice(glow::COLOR, 0, &color);
        gl.clear_buffer_f32_slice(glow::DEPTH, 0, &[depth]);
        gl.disable(glow::SCISSOR_TEST);
    }
}

fn read(gl: &Context, renderer: &Renderer, host: glow::Framebuffer) -> pleach_gl::Picture {
    let plain = Some(framebuffer(gl, glow::RGBA8, SIDE));
    // SAFETY: the context is current.
    unsafe {
        gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(host));
        gl.blit_framebuffer(
            0,
            0,
            SIDE,
            SIDE,
            0,
            0,
            SIDE,
            SIDE,
            glow::COLOR_BUFFER_BIT,
            glow::NEAREST,
        );
        gl.bind_framebuffer(glow::FRAMEBUFFER, Some(host));
    }
    renderer.read_picture(plain, ORIGIN, [65, 65]).unwrap()
}

fn lenses() -> [Lens; 2] {
    [Lens::perspective(deg(40.0)), Lens::orthographic(6.5)]
}

/// A square in the middle of the picture, at a distance.
fn wall(lens: Lens, color: Color, distance: f32) -> Stage {
    let mut stage = Stage::new();
    stage.add(square(4.0), Material::unlit(color), [shift(0.0, 0.0, -distance)]);
    stage.lens(lens, 4.0, 12.0);
    stage
}

/// By `glFrustum` and `glOrtho`, with planes at 1 and 50.
fn window_depth(lens: Lens, distance: f32, is_reversed: bool) -> f32 {
    let ndc = match lens.has_perspective() {
        true => (51.0 * distance - 100.0) / (49.0 * distance),
        false => (2.0 * distance - 51.0) / 49.0,
    };
    0.5 + if is_reversed { -ndc / 2.0 } else { ndc / 2.0 }
}

#[test]
fn the_hosts_depths_hide_the_scene_and_the_scenes_are_written_back() {
    let cases = [
        (glow::DEPTH_COMPONENT16, 0, false),
        (glow::DEPTH_COMPONENT24, 0, false),
        (glow::DEPTH24_STENCIL8, 4, false),
        (glow::DEPTH_COMPONENT32F, 0, true),
    ];
    on_each_gl(|headless| {
        let gl = headless.gl().unwrap();
        let mut renderer = renderer(headless);
        for ((format, samples, is_reversed), lens) in
            cases.into_iter().zip(lenses().into_iter().cycle())
        {
            let depth = |distance| window_depth(lens, distance, is_reversed);
            let host = host_framebuffer(gl, format, samples, depth(50.0).round());
            fill_rows(gl, 20..25, [0.0, 1.0, 0.0, 1.0], depth(9.9));
            fill_rows(gl, 40..45, [0.0, 0.0, 1.0, 1.0], depth(10.1));
            let planes = HostDepth::new(1.0, 50.0);
            let target = Target {
                framebuffer: Some(host),
                origin: ORIGIN,
                background: Color::WHITE,
                depth: Some(if is_reversed { planes.reversed() } else { planes }),
                ..Target::default()
            };
            renderer.draw(wall(lens, Color::RED, 10.0).revised(), &target).unwrap();
            let picture = read(gl, &renderer, host);
            let column = |x| [42, 32, 22].map(|y| picture.pixel(x, y));
            assert_eq!(column(32), [Color::GREEN, Color::RED, Color::RED].map(Color::to_srgb8));
            assert_eq!(column(2), [Color::GREEN, Color::WHITE, Color::BLUE].map(Color::to_srgb8));

            // Only the host's buffer can tell these of the first square.
            for (distance, seen) in [(10.05, Color::RED), (9.95, Color::YELLOW)] {
                renderer.draw(wall(lens, Color::YELLOW, distance).revised(), &target).unwrap();
                let picture = read(gl, &renderer, host);
                assert_eq!([22, 32].map(|y| picture.pixel(32, y)), [seen.to_srgb8(); 2]);
                assert_pixel(&picture, [32, 42], Color::GREEN);
            }
        }
    });
}

#[test]
fn the_hosts_drawing_goes_between_glass_and_what_is_behind_it() {
    on_each_gl(|headless| {
        let gl = headless.gl().unwrap();
        let mut renderer = renderer(headless);
        let lens = lenses()[1];
        let host = host_framebuffer(gl, glow::DEPTH24_STENCIL8, 0, 1.0);
        fill_rows(gl, 20..25, [0.0, 1.0, 0.0, 1.0], window_depth(lens, 7.0, false));
        let mut stage = wall(lens, Color::RED, 10.0);
        let glass = Material::unlit(Color::BLUE.with_alpha(0.4)).two_sided();
        stage.add(Cube::new(3.0), glass, [shift(0.0, 0.0, -7.0)]);
        let depth = Some(HostDepth::new(1.0, 50.0));
        let target = Target { framebuffer: Some(host), origin: ORIGIN, depth, ..Target::default() };
        renderer.draw(stage.revised(), &target).unwrap();
        let picture = read(gl, &renderer, host);
        assert_pixel(&picture, [32, 32], Color::linear(0.36, 0.0, 0.64));
        // A host's colour is mixed as it is stored.
        assert_pixel(&picture, [32, 42], Color::srgb8(0, 153, 102));
    });
}

#[test]
fn a_depth_buffer_that_cannot_be_used_is_an_error() {
    on_each_gl(|headless| {
        let gl = headless.gl().unwrap();
        let cases = [
            (framebuffer(gl, glow::RGBA8, SIDE), 1.0, "has none"),
            (host_framebuffer(gl, glow::DEPTH_COMPONENT24, 0, 1.0), 0.0, "no volume"),
        ];
        for (host, near, words) in cases {
            let depth = Some(HostDepth::new(near, 50.0));
            let target = Target { framebuffer: Some(host), depth, ..Target::default() };
            let drawn =
                renderer(headless).draw(wall(lenses()[0], Color::RED, 9.0).revised(), &target);
            assert!(matches!(drawn, Err(GlError::HostDepth(why)) if why.contains(words)));
        }
    });
}
