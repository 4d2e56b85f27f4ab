//! What other drivers than the one at hand would refuse, get wrong, or be slow at.

use pleach_gl::glow::{self, HasContext};
use pleach_gl::{GlError, Headless, Target};
use pleach_graph::{DrawList, Light, Material, Node, Pixels, Shader};
use pleach_math::{Camera, Color, DVec3, Lens, Vec2, Vec3, deg};
use pleach_mesh::{Cube, MeshBuilder, MorphTarget};

use crate::embedding::renderer;
use crate::scenes::Studio;
use crate::spy::{Log, Spy};
use crate::stage::{MIDDLE, Stage, at, square};
use crate::{APIS, assert_pixel, count, grey, on_each_gl};

impl Studio {
    fn list(&mut self) -> &DrawList {
        self.scene.update().draw_list(&mut self.view).unwrap()
    }
}

fn has_define(log: &Log, name: &str) -> bool {
    log.shaders.iter().any(|text| text.contains(&format!("#define {name} 1\n")))
}

fn checks() -> Pixels {
    Pixels::from_fn(2, 2, |uv: Vec2| if uv.x < 0.5 { Color::RED } else { Color::WHITE }).unwrap()
}

#[test]
fn running_out_of_memory_anywhere_is_an_error_and_the_next_picture_is_whole() {
    let shift = MorphTarget { positions: vec![Vec3::X * 2.0; 3], ..MorphTarget::default() };
    let morphed = MeshBuilder::triangles([Vec3::ZERO, Vec3::X, Vec3::Y]).morph_targets([shift]);
    let mut studio = Studio::new(Node::new().children([
        Node::light(Light::directional().shadows()).facing([0.3, 0.2, -1.0], Vec3::Y),
        Node::mesh(square(9.0)).texture(checks()).translate([0.0, 0.0, -3.0]),
        Node::mesh(morphed).morph_weights(vec![1.0]),
    ]));
    let list = studio.list();
    for api in APIS {
        let headless = Headless::with_api(api).unwrap();
        let (whole, log) = Spy::new(&headless).draw(list);
        let whole = whole.unwrap();
        let allocations = ["glBufferData", "glTexImage", "glRenderbufferStorage"];
        let allocations: usize = allocations.map(|name| log.count(name)).iter().sum();
        assert!(allocations >= 14, "{allocations}");
        for failing in 0..allocations {
            let mut spy = Spy { failing_allocation: Some(failing), ..Spy::new(&headless) };
            let error = spy.draw(list).0.unwrap_err();
            assert!(error.to_string().contains("out of memory"), "{failing}: {error}");
            assert!(spy.draw(list).0.unwrap() == whole, "after {error}");
        }
    }
}

#[test]
fn an_error_that_the_host_left_fails_no_picture_and_one_of_our_own_does() {
    let mut stage = Stage::with(square(1.0), Material::unlit(Color::RED));
    for api in APIS {
        let headless = Headless::with_api(api).unwrap();
        let mut spy = Spy::new(&headless);
        // SAFETY: `gl` makes the context current, and a bad capability is only an error.
        unsafe { headless.gl().unwrap().enable(glow::TRIANGLES) };
        assert_pixel(&spy.draw(stage.revised()).0.unwrap(), MIDDLE, Color::RED);

        // SAFETY: likewise.
        spy.target.framebuffer = unsafe { headless.gl().unwrap().create_framebuffer() }.ok();
        let refusal = spy.draw(stage.revised()).0;
        assert!(matches!(refusal, Err(GlError::Driver(_))), "it has no colour: {refusal:?}");
    }
}

/// A context with no surface is in the same state.
#[test]
fn a_window_that_is_not_on_the_screen_yet_is_no_error() {
    let mut stage = Stage::with(square(1.0), Material::default());
    on_each_gl(|headless| {
        let stats = renderer(headless).draw(stage.revised(), &Target::default());
        assert_eq!(stats.unwrap().draws, 1);
    });
}

#[test]
fn shaders_are_ascii_and_say_where_their_output_goes() {
    let text = "\u{feff}// Not π, but ½.\nvec4 shade(Surface s) { return vec4(vec3(0.5), 1.0); }";
    let mut stage = Stage::with(square(1.0), Material::custom(Shader::new(text)));
    on_each_gl(|headless| {
        let mut spy = Spy::new(headless);
        spy.target.background = Color::TRANSPARENT;
        let (picture, log) = spy.draw(stage.revised());
        assert_pixel(&picture.unwrap(), MIDDLE, grey(0.5));
        assert!(log.shaders.len() >= 4 && log.shaders.iter().all(|text| text.is_ascii()));
        for fragment in log.shaders.iter().skip(1).step_by(2) {
            assert!(fragment.contains("layout(location = 0) out "), "{fragment}");
            assert!(!fragment.contains("\nout "), "{fragment}");
        }
    });
}

#[test]
fn old_desktop_gl_is_not_trusted_to_clear_filter_or_resolve_srgb() {
    let mut stage = Stage::with(square(1.0), Material::unlit(Color::WHITE).texture(checks()));
    let headless = Headless::with_api(APIS[0]).unwrap();
    let mut spy = Spy::new(&headless);
    spy.target.background = grey(0.2);
    let (picture, log) = spy.draw(stage.revised());
    assert_pixel(&picture.unwrap(), [0, 0], grey(0.2));
    assert!(log.count("glClear") == 1 && !log.cleared_with_encoding);

    let version = headless.gl().unwrap().version();
    let is_software = headless.device().name.starts_with("llvmpipe");
    let is_trusted = (version.major, version.minor) >= (4, 4) && !is_software;
    assert_eq!(log.count("glGenerateMipmap"), usize::from(is_trusted));
    assert_eq!(log.shaders.iter().any(|text| text.contains("sampler2DMS")), !is_trusted);
    assert_eq!(log.count("glBlitFramebuffer"), usize::from(is_trusted || is_software));
}

/// Two squares that cross at a shallow angle, seen through a lens that starts half a millimetre away.
fn crossing_squares_over(floor: Node) -> Studio {
    let flat = |color| Node::mesh(square(2.0)).material(Material::unlit(color));
    let floor = floor.rotate(deg(-90.0), Vec3::X).translate([0.0, -2.0, 0.0]);
    let crossing = flat(Color::BLACK).rotate(deg(1.0), [0.3, 1.0, 0.0]);
    let mut studio = Studio::new(Node::new().children([flat(Color::WHITE), crossing, floor]));
    let lens = Lens::perspective(deg(40.0)).with_range(5e-4, f64::INFINITY);
    studio
        .view
        .set_camera(Camera::looking_at([0.0, 0.0, 5.0], DVec3::ZERO, DVec3::Y).with_lens(lens));
    studio
}

#[test]
fn a_floor_under_the_camera_makes_no_shader_write_depth_and_crossings_stay_smooth() {
    let floor = Node::mesh(square(40.0)).material(Material::unlit(Color::GREEN));
    let mut studio = crossing_squares_over(floor);
    let mut bare = crossing_squares_over(Node::new());
    on_each_gl(|headless| {
        let mut spy = Spy::new(headless);
        let (picture, log) = spy.draw(studio.list());
        let picture = picture.unwrap();
        assert!(!has_define(&log, "WRITES_DEPTH"));
        assert_pixel(&picture, [32, 64], Color::GREEN);
        drop(spy);

        // With no floor the view is shallow on any GL. These rows show the squares and no more.
        let wanted = bare.render(headless.set_samples(4));
        let middle = |picture: &pleach_gl::Picture| picture.pixels()[65 * 20..65 * 38].to_vec();
        let shades =
            |pixels: &[[u8; 4]]| pixels.iter().filter(|own| (1..255).contains(&own[0])).count();
        assert!(shades(&middle(&wanted)) >= 18, "the crossing is antialiased");
        for (found, wanted) in middle(&picture).into_iter().zip(middle(&wanted)) {
            assert!(found[0].abs_diff(wanted[0]) <= 1, "{found:?} is not {wanted:?}");
        }
    });
}

#[test]
fn a_floor_that_a_shader_raises_is_not_cut_by_the_near_plane() {
    let shader = Shader::new("vec4 shade(Surface s) { return vec4(0.0, 1.0, 0.0, 1.0); }")
        .vertex("void displace(inout Vertex vertex) { vertex.position.z += 1.9; }");
    let mut studio =
        crossing_squares_over(Node::mesh(square(40.0)).material(Material::custom(shader)));
    on_each_gl(|headless| {
        let (picture, _) = Spy::new(headless).draw(studio.list());
        assert_pixel(&picture.unwrap(), [32, 64], Color::GREEN);
    });
}

#[test]
fn lamps_that_come_into_view_compile_nothing_and_shine() {
    let by_hand = "vec4 shade(Surface s) {
        vec3 colors[LIGHT_COUNT];
        vec3 sum = vec3(0.0);
        for (int i = 0; i < LIGHT_COUNT; i++) colors[i] = light_at(i, s.position).color;
        for (int i = 0; i < LIGHT_COUNT; i++) sum += colors[i] * s.color.rgb;
        return vec4(sum, 1.0);
    }";
    let white = Color::WHITE;
    let custom = Material { diffuse: white, ..Material::custom(Shader::new(by_hand)) };
    on_each_gl(|headless| {
        let mut spy = Spy::new(headless);
        for material in [Material::lambert(white), custom.clone()] {
            let lamp = |x| Node::light(Light::point().range(1.0)).translate([x, 0.0, 0.5]);
            let lamps = [5.0, 7.0, 9.0].map(lamp);
            let mut studio =
                Studio::new(Node::mesh(square(40.0)).material(material).children(lamps));
            for (x, lamps_in_view) in [(0.0, 0), (2.0, 1), (4.0, 2), (7.0, 3)] {
                studio.view.set_camera(Camera { position: DVec3::X * x, ..*studio.view.camera() });
                assert_eq!(studio.list().lights.len(), lamps_in_view);
                let (picture, log) = spy.draw(studio.list());
                assert_eq!(log.count("glLinkProgram") > 0, lamps_in_view == 0);
                let picture = picture.unwrap();
                match lamps_in_view {
                    0 => assert_eq!(count(&picture, Color::BLACK), 65 * 65),
                    _ => {
                        assert_pixel(&picture, at(5.0 - x as f32, 0.0), grey(1.0 - 0.5f32.powi(4)))
                    }
                }
            }
        }
    });
}

#[test]
fn a_lamp_that_brings_shadows_into_view_compiles_only_the_casters_shader() {
    let lamp = Light::spot(deg(20.0), deg(30.0)).range(3.0).shadows();
    let mut studio =
        Studio::new(Node::mesh(square(40.0)).child(Node::light(lamp).translate([9.0, 0.0, 2.0])));
    on_each_gl(|headless| {
        let mut spy = Spy::new(headless);
        for (x, maps) in [(0.0, 0), (9.0, 1)] {
            studio.view.set_camera(Camera { position: DVec3::X * x, ..*studio.view.camera() });
            assert_eq!(studio.list().shadows.len(), maps);
            let (picture, log) = spy.draw(studio.list());
            assert_eq!(picture.unwrap().pixel(32, 32)[0] > 0, maps > 0);
            assert_eq!(has_define(&log, "LIT"), maps == 0);
        }
    });
}

#[test]
fn a_renderer_that_saves_no_state_asks_for_none() {
    let mut stage = Stage::with(Cube::default(), Material::default().texture(checks()));
    stage.sun(Vec3::Z);
    let queries = |log: &Log| log.count("glGet") - log.count("glGetError") + log.count("glIs");
    on_each_gl(|headless| {
        let mut spy = Spy::new(headless);
        let (saved, log) = spy.draw(stage.revised());
        assert!(queries(&log) > 60);
        spy.renderer = spy.renderer.without_saving_state();
        let (unsaved, log) = spy.draw(stage.revised());
        assert_eq!(unsaved.unwrap(), saved.unwrap());
        // A blit has to know whether the host's framebuffer has samples.
        assert!(queries(&log) <= usize::from(headless.device().name.starts_with("llvmpipe")));
    });
}

#[test]
fn a_device_is_chosen_by_position_or_by_name_and_a_wrong_choice_lists_them() {
    let devices = Headless::devices().unwrap();
    assert_eq!(Headless::new().unwrap().device(), &devices[0]);
    for (position, device) in devices.iter().enumerate() {
        assert_eq!(Headless::with_device(&position.to_string()).unwrap().device(), device);
        let by_name = Headless::with_device(&device.name.to_uppercase()).unwrap();
        assert_eq!(by_name.device().name, device.name);
    }
    for choice in ["abacus", "99"] {
        let message = Headless::with_device(choice).err().unwrap().to_string();
        assert!(message.contains(choice) && message.contains(&devices[0].name), "{message}");
    }
}
