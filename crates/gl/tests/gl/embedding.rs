//! Drawing in a host's context and framebuffer.

use pleach_gl::glow::{self, Context, HasContext};
use pleach_gl::{Headless, Renderer, Target};
use pleach_graph::{Fill, Light, Material, Physical, Pixels, ShadowPass};
use pleach_math::{Color, Mat4, UVec2, Vec2, Vec3, Vec4};
use pleach_mesh::Cube;

use crate::stage::{Stage, shift, square};
use crate::{assert_pixel, count, grey, listen, on_each_gl};

/// One more texture unit than the renderer uses.
const UNITS: u32 = 32;

const STENCIL_MASKS: [u32; 4] = [
    glow::STENCIL_VALUE_MASK,
    glow::STENCIL_WRITEMASK,
    glow::STENCIL_BACK_VALUE_MASK,
    glow::STENCIL_BACK_WRITEMASK,
];

/// Makes and binds a square framebuffer that has only colour, and is blue.
pub(crate) fn framebuffer(gl: &Context, format: u32, side: i32) -> glow::Framebuffer {
    let (target, storage) = (glow::FRAMEBUFFER, glow::RENDERBUFFER);
    // SAFETY: the context is current.
    unsafe {
        let (framebuffer, color) =
            (gl.create_framebuffer().unwrap(), gl.create_renderbuffer().ok());
        gl.bind_framebuffer(target, Some(framebuffer));
        gl.bind_renderbuffer(storage, color);
        gl.renderbuffer_storage(storage, format, side, side);
        gl.framebuffer_renderbuffer(target, glow::COLOR_ATTACHMENT0, storage, color);
        gl.clear_buffer_f32_slice(glow::COLOR, 0, &[0.0, 0.0, 1.0, 1.0]);
        framebuffer
    }
}

pub(crate) fn renderer(headless: &Headless) -> Renderer {
    // SAFETY: each test has one context at a time, and drops the renderer before it.
    unsafe { Renderer::new(headless.gl().unwrap().clone()) }.unwrap()
}

/// Sets as much state as it can to values that would spoil a picture.
fn disturb(gl: &Context) {
    // SAFETY: the context is current.
    unsafe {
        for capability in
            [glow::BLEND, glow::CULL_FACE, glow::STENCIL_TEST, glow::RASTERIZER_DISCARD]
        {
            gl.enable(capability);
        }
        gl.viewport(1, 2, 3, 4);
        gl.front_face(glow::CW);
        gl.cull_face(glow::FRONT_AND_BACK);
        gl.depth_func(glow::NEVER);
        gl.depth_mask(false);
        gl.depth_range_f32(0.75, 0.25);
        gl.polygon_offset(3.0, 5.0);
        gl.color_mask(false, true, false, true);
        gl.clear_color(0.1, 0.2, 0.3, 0.4);
        gl.clear_stencil(7);
        gl.blend_equation(glow::MIN);
        gl.blend_func(glow::DST_COLOR, glow::SRC_COLOR);
        gl.stencil_func_separate(glow::BACK, glow::NEVER, 0, 3);
        gl.stencil_op(glow::INVERT, glow::ZERO, glow::REPLACE);
        gl.stencil_mask(0);
        gl.pixel_store_i32(glow::UNPACK_ROW_LENGTH, 99);
        gl.pixel_store_i32(glow::PACK_SKIP_ROWS, 99);
        gl.bind_vertex_array(gl.create_vertex_array().ok());
        for target in [glow::ARRAY_BUFFER, glow::PIXEL_UNPACK_BUFFER, glow::PIXEL_PACK_BUFFER] {
            gl.bind_buffer(target, gl.create_buffer().ok());
        }
        gl.bind_buffer_range(glow::UNIFORM_BUFFER, 0, gl.create_buffer().ok(), 256, 16);
        for unit in 0..UNITS {
            gl.active_texture(glow::TEXTURE0 + unit);
            gl.bind_texture(glow::TEXTURE_2D, gl.create_texture().ok());
            gl.bind_texture(glow::TEXTURE_2D_ARRAY, gl.create_texture().ok());
            gl.bind_sampler(unit, gl.create_sampler().ok());
        }
        gl.active_texture(glow::TEXTURE3);
        if !gl.version().is_embedded {
            gl.enable(glow::CLIP_DISTANCE1);
            gl.polygon_mode(glow::FRONT_AND_BACK, glow::LINE);
        }
    }
}

/// The value of every number that GL accepts as the name of a piece of state.
fn all_state(gl: &Context) -> Vec<(u32, [f32; 4])> {
    const TIMESTAMP: u32 = 0x8e28;
    let mut state = Vec::new();
    // SAFETY: the context is current, and no parameter has as many values as there is room for.
    unsafe {
        assert_eq!(gl.get_error(), glow::NO_ERROR);
        if gl.supports_debug() {
            gl.disable(glow::DEBUG_OUTPUT);
        }
        let active = gl.get_parameter_i32(glow::ACTIVE_TEXTURE) as u32;
        for unit in (glow::TEXTURE0..).take(UNITS as usize).chain([active]) {
            gl.active_texture(unit);
            for name in (0xb00..0xe00).chain(0x8000..0x9400).filter(|&name| name != TIMESTAMP) {
                let mut values = [0.0; 256];
                gl.get_parameter_f32_slice(name, &mut values);
                let is_state = gl.get_error() == glow::NO_ERROR;
                state.extend(is_state.then(|| (name, *values.first_chunk().unwrap())));
            }
        }
        let start = gl.get_parameter_indexed_i32(glow::UNIFORM_BUFFER_START, 0);
        state.push((glow::UNIFORM_BUFFER_START, [start as f32; 4]));
    }
    listen(gl);
    state
}

/// A picture that takes every kind of draw, and is then covered in mid grey.
fn busy_stage() -> Stage {
    let mut stage = Stage::with(Cube::default(), Material::default());
    stage.cut([Vec4::NEG_Z]).batch().state.fill = Fill::FacesAndEdges;
    let texture = Pixels::from_fn(3, 3, |_: Vec2| grey(0.2)).unwrap();
    let map = Some(texture.clone().into());
    let maps = Physical { normal_map: map.clone(), emissive_map: map, ..Physical::default() };
    stage.add(square(9.0), Material::default().shading(maps), [Mat4::IDENTITY]).poses = 0..1;
    stage.list.poses.push(Default::default());
    let casters = stage.list.clone();
    stage.light(Light::directional().shadows(), Vec3::ZERO, Vec3::NEG_Z).list.shadow_map_size = 16;
    stage.list.shadows.push(ShadowPass { casters, ..ShadowPass::default() });
    stage.add(square(9.0), Material::unlit(Color::WHITE).texture(texture), [shift(0.0, 0.0, 5.0)]);
    stage.add(square(9.0), Material::unlit(grey(0.8).with_alpha(0.5)), [shift(0.0, 0.0, 6.0)]);
    stage.list.size = UVec2::splat(64);
    stage
}

#[test]
fn a_hosts_scissor_is_kept_to_and_its_state_is_left_as_it_was() {
    for (format, samples) in
        [(glow::RGBA8, 0), (glow::RGBA8, 4), (glow::SRGB8_ALPHA8, 0), (glow::SRGB8_ALPHA8, 4)]
    {
        on_each_gl(|headless| {
            let gl = headless.gl().unwrap();
            let framebuffer = Some(framebuffer(gl, format, 64));
            disturb(gl);
            // SAFETY: the context is current.
            unsafe {
                gl.enable(glow::SCISSOR_TEST);
                gl.scissor(16, 16, 32, 32);
            }
            let before = all_state(gl);
            let mut renderer = renderer(headless);
            let target = Target { framebuffer, samples, ..Target::default() };
            renderer.draw(busy_stage().revised(), &target).unwrap();
            let picture = renderer.read_picture(framebuffer, [0, 0], [64, 64]).unwrap();
            assert_eq!([grey(0.5), Color::BLUE].map(|color| count(&picture, color)), [1024, 3072]);
            let survey = renderer.survey(busy_stage().revised()).unwrap();
            assert!(survey.depths().iter().all(|depth| (depth + 6.0).abs() < 1e-4));
            let changed: Vec<_> =
                before.iter().zip(all_state(gl)).filter(|(a, b)| *a != b).collect();
            assert!(before.len() > 300 && changed.is_empty(), "{changed:x?}");
        });
    }
}

#[test]
fn a_renderer_that_saves_no_state_leaves_that_of_a_new_context() {
    on_each_gl(|headless| {
        let gl = headless.gl().unwrap();
        // The viewport is left as it is, and drivers differ in how many ones a stencil mask starts with.
        let state = || {
            let state = all_state(gl).into_iter().filter(|&(name, _)| name != glow::VIEWPORT);
            let is_mask = |name| STENCIL_MASKS.contains(&name);
            Vec::from_iter(state.map(|(name, own)| {
                (name, if is_mask(name) { own.map(|it| it.min(255.0)) } else { own })
            }))
        };
        let before = state();
        let framebuffer = Some(framebuffer(gl, glow::RGBA8, 64));
        let mut renderer = renderer(headless).without_saving_state();
        renderer
            .draw(busy_stage().revised(), &Target { framebuffer, ..Target::default() })
            .unwrap();
        let picture = renderer.read_picture(framebuffer, [0, 0], [64, 64]).unwrap();
        assert_eq!(count(&picture, grey(0.5)), 64 * 64);
        let changed: Vec<_> = before.iter().zip(state()).filter(|(a, b)| *a != b).collect();
        assert!(changed.is_empty(), "{changed:x?}");
    });
}

#[test]
fn views_share_a_framebuffer_and_are_uploaded_once() {
    let views =
        [(Color::RED, 32, [32, 32]), (Color::GREEN, 16, [16, 0])].map(|(color, side, origin)| {
            let mut stage = Stage::with(square(9.0), Material::unlit(color));
            stage.list.size = UVec2::splat(side);
            stage.revised();
            (stage.list, origin)
        });
    on_each_gl(|headless| {
        let framebuffer = Some(framebuffer(headless.gl().unwrap(), glow::RGBA8, 64));
        let mut renderer = renderer(headless);
        for frame in 0..3 {
            for (list, origin) in &views {
                let target = Target { framebuffer, origin: *origin, ..Target::default() };
                assert_eq!(renderer.draw(list, &target).unwrap().bytes_uploaded > 0, frame == 0);
            }
            assert_eq!(renderer.object_counts().framebuffers, 4, "two for each size");
        }
        let picture = renderer.read_picture(framebuffer, [0, 0], [64, 64]).unwrap();
        assert_eq!([Color::RED, Color::GREEN].map(|color| count(&picture, color)), [1024, 256]);
        assert_pixel(&picture, [63, 0], Color::RED);
        assert_pixel(&picture, [16, 63], Color::GREEN);
    });
}

#[test]
fn the_hosts_picture_shows_through_a_transparent_background() {
    let mut stage = Stage::with(square(4.0), Material::unlit(Color::RED));
    on_each_gl(|headless| {
        let framebuffer = Some(framebuffer(headless.gl().unwrap(), glow::RGBA8, 65));
        let mut renderer = renderer(headless);
        let target =
            Target { framebuffer, background: Color::TRANSPARENT, samples: 0, ..Target::default() };
        renderer.draw(stage.revised(), &target).unwrap();
        let picture = renderer.read_picture(framebuffer, [0, 0], [65, 65]).unwrap();
        assert_eq!(
            [Color::RED, Color::BLUE].map(|color| count(&picture, color)),
            [1600, 65 * 65 - 1600]
        );
    });
}

/// Toolkits such as egui keep their paint callbacks in values that are `Send`.
const _: fn(Renderer) -> Box<dyn Send> = |renderer| Box::new(renderer);

#[test]
fn a_picture_is_drawn_off_screen_whatever_the_hosts_state() {
    let mut stage = Stage::with(square(1.0), Material::unlit(Color::RED));
    on_each_gl(|headless| {
        let expected = stage.render(headless);
        let mut renderer = renderer(headless);
        let gl = headless.gl().unwrap();
        // SAFETY: the context is current.
        unsafe {
            gl.enable(glow::SCISSOR_TEST);
            gl.scissor(0, 0, 1, 1);
        }
        let target = Target { background: Color::BLACK, samples: 0, ..Target::default() };
        let picture = renderer.draw_picture(stage.list.size, [(&stage.list, target)]).unwrap();
        assert!(picture.pixels() == expected.pixels());
        // SAFETY: as above.
        assert!(unsafe { gl.is_enabled(glow::SCISSOR_TEST) });
    });
}
