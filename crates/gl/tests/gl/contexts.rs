//! One scene in several contexts, together or one after another.

use std::sync::Arc;

use pleach_gl::glow::{self, HasContext};
use pleach_gl::{Api, Headless, Picture, Renderer, Target};
use pleach_graph::{Image, Light, Material, Node, NodeId, Pixels};
use pleach_math::{Color, Vec3};
use pleach_mesh::{Cube, Sphere};

use crate::embedding::{framebuffer, renderer};
use crate::scenes::Studio;
use crate::stage::{MIDDLE, at, square};
use crate::{APIS, assert_pixel, count};

fn plain(color: Color) -> Pixels {
    Pixels::from_fn(2, 2, |_| color).unwrap()
}

/// A red screen in front of a lit wall with a shadow on it, so that each kind of GL object is made.
fn studio() -> (Studio, NodeId, Image) {
    let sun = Node::light(Light::directional().shadows()).facing([0.3, 0.2, -1.0], Vec3::Y);
    let mut studio = Studio::new(sun);
    let (scene, image) = (&mut studio.scene, Image::new(plain(Color::RED)));
    scene.add(scene.root(), Node::mesh(square(9.0)).translate([0.0, 0.0, -3.0])).unwrap();
    let screen = Node::mesh(Cube::new(2.0)).material(Material::unlit(Color::WHITE));
    let screen = scene.add(scene.root(), screen.texture(image.clone())).unwrap();
    (studio, screen, image)
}

#[test]
fn two_contexts_keep_up_with_one_scene_at_their_own_pace() {
    for apis in [[Api::Desktop; 2], APIS] {
        let [mut first, mut second] = apis.map(|api| Headless::with_api(api).unwrap());
        let (mut studio, screen, image) = studio();
        for gl in [&mut first, &mut second] {
            assert_pixel(&studio.render(gl), MIDDLE, Color::RED);
        }
        let counts = [first.object_counts(), second.object_counts()];

        // The second context misses a picture, and must still catch up with what changed in it.
        studio.scene.replace_image(&image, plain(Color::GREEN));
        let ball = studio.scene.add(screen, Node::mesh(Sphere::default())).unwrap();
        assert_pixel(&studio.render(&mut first), MIDDLE, Color::GREEN);
        studio.scene.edit(screen).unwrap().translate_by([2.0, 0.0, 0.0]).unwrap();
        for gl in [&mut second, &mut first] {
            let picture = studio.render(gl);
            assert_pixel(&picture, at(2.0, 0.0), Color::GREEN);
            assert_eq!(count(&picture, Color::RED), 0);
        }

        studio.scene.remove(ball).unwrap();
        for (gl, before) in [&mut first, &mut second].into_iter().zip(counts) {
            studio.render(gl);
            assert_eq!(gl.object_counts().buffers, before.buffers, "each frees its own copy");
        }
        let picture = studio.render(&mut second);
        drop(first);
        assert_eq!(studio.render(&mut second), picture);
    }
}

#[test]
fn contexts_on_two_threads_draw_one_list_at_once() {
    let (mut studio, ..) = studio();
    let list = studio.scene.update().draw_list(&mut studio.view).unwrap();
    let [first, second] = std::thread::scope(|scope| {
        let draw = || Headless::new().unwrap().render(list).unwrap();
        [scope.spawn(draw), scope.spawn(draw)].map(|thread| thread.join().unwrap())
    });
    assert_pixel(&first, MIDDLE, Color::RED);
    assert_eq!(first, second);
}

#[test]
fn a_renderer_is_made_again_after_its_context_is_lost() {
    for api in APIS {
        let (mut studio, ..) = studio();
        let mut draw = |host: &Headless, renderer: &mut Renderer| -> Picture {
            let framebuffer = Some(framebuffer(host.gl().unwrap(), glow::RGBA8, 65));
            let list = studio.scene.update().draw_list(&mut studio.view).unwrap();
            renderer.draw(list, &Target { framebuffer, ..Target::default() }).unwrap();
            renderer.read_picture(framebuffer, [0, 0], list.size).unwrap()
        };
        let host = Headless::with_api(api).unwrap();
        let (mut old, old_gl) = (renderer(&host), Arc::downgrade(host.gl().unwrap()));
        let picture = draw(&host, &mut old);
        assert_pixel(&picture, MIDDLE, Color::RED);
        drop(host);

        // The new context hands out the same names as the old one did.
        let host = Headless::with_api(api).unwrap();
        let mut new = renderer(&host);
        assert_eq!(draw(&host, &mut new), picture);
        old.abandon();
        assert_eq!(old_gl.strong_count(), 0, "its memory is freed");
        assert_eq!(draw(&host, &mut new), picture);
        // SAFETY: `gl` makes the context current.
        assert_eq!(unsafe { host.gl().unwrap().get_error() }, glow::NO_ERROR);
    }
}

#[test]
fn dropping_one_context_leaves_another_current_and_whole() {
    let [mut dropped, mut kept] = [(); 2].map(|()| Headless::new().unwrap());
    let (mut studio, ..) = studio();
    studio.render(&mut dropped);
    let picture = studio.render(&mut kept);
    let gl = Arc::clone(kept.gl().unwrap());
    // SAFETY: `gl` has made the context current. Were it no longer so, the calls would do nothing.
    unsafe {
        gl.enable(glow::SAMPLE_COVERAGE);
        drop(dropped);
        assert!(gl.is_enabled(glow::SAMPLE_COVERAGE));
        gl.disable(glow::SAMPLE_COVERAGE);
    }
    assert_eq!(studio.render(&mut kept), picture);
}
