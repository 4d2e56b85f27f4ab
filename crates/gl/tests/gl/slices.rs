//! Pictures that are drawn a slice at a time.

use std::sync::Arc;

use pleach_gl::glow::{self, HasContext};
use pleach_gl::{Headless, Picture, RenderStats, Renderer, Target};
use pleach_graph::{DrawList, Fill, Highlight, Light, Material, Node, Physical, Scene, ViewState};
use pleach_math::{Camera, Color, DVec3, HalfSpace};
use pleach_mesh::{Cube, MeshBuilder, Sphere, Torus};

use crate::on_each_gl;

const SIZE: [u32; 2] = [96, 64];

/// Something for every pass and every layer.
fn varied_list() -> Arc<DrawList> {
    let ball = || Node::mesh(Sphere::default().slices(16).stacks(8));
    let specks = (0..300).map(|nth| [nth as f32 / 75.0 - 2.0, 1.2, 0.5]);
    let cut = HalfSpace { normal: DVec3::NEG_Z, offset: 0.1 };
    let frosted =
        Physical { roughness: 0.3, transmission: 1.0, thickness: 0.5, ..Physical::default() };
    let frosted = Material::lambert(Color::WHITE).shading(frosted);
    let nodes = [
        Node::light(Light::directional().shadows()).rotate(pleach_math::deg(-60.0), DVec3::X),
        Node::mesh(Cube::new(6.0)).translate([0.0, -3.6, 0.0]),
        Node::new().children((-2..3).map(|x| ball().translate([x, 0, -1]))),
        ball().color(Color::RED).sections(&[cut]).translate([-1.5, 0.0, 1.0]),
        ball().fill(Fill::FacesAndEdges).translate([1.5, 0.0, 1.0]),
        ball().color(Color::BLUE).opacity(0.4).translate([0.3, 0.0, 1.0]),
        Node::mesh(Torus::default()).color(Color::GREEN).opacity(0.5).translate([0.0, 0.0, 1.2]),
        Node::mesh(Sphere::default().slices(100).stacks(50)).translate([-2.0, 1.0, -1.0]),
        ball().material(frosted).translate([0.6, 0.2, 1.9]),
        ball().material(Material::glass(Color::YELLOW)).translate([0.9, 0.2, 0.5]),
        // More layers than there is room for at first.
        Node::new().opacity(0.1).children((0..3).map(|z| ball().scale(7.0).translate([0, 0, -z]))),
        ball().color(Color::ORANGE).on_top(true).translate([0.5, -1.0, -1.0]),
        Node::mesh(MeshBuilder::points(specks)).material(Material::unlit(Color::WHITE)),
    ];
    let mut scene = Scene::new();
    let added = scene.add_all(scene.root(), nodes).unwrap();
    let camera = Camera::looking_at([0.5, 2.0, 5.0], DVec3::ZERO, DVec3::Y);
    let mut view = ViewState::new(camera, SIZE);
    let outlined = scene.path(added[2]).unwrap().id();
    view.highlights_mut().push(Highlight::subtree(outlined, Color::CYAN).outlined(2.0));
    Arc::new(scene.update().draw_list(&mut view).unwrap().clone())
}

/// A renderer, and a framebuffer for it.
fn host(headless: &Headless, samples: u32) -> (Renderer, Target) {
    let gl = headless.gl().unwrap();
    let [width, height] = SIZE.map(|side| side as i32);
    // SAFETY: the context is current, and outlives the renderer.
    unsafe {
        let color = gl.create_renderbuffer().ok();
        gl.bind_renderbuffer(glow::RENDERBUFFER, color);
        gl.renderbuffer_storage(glow::RENDERBUFFER, glow::RGBA8, width, height);
        let framebuffer = gl.create_framebuffer().ok();
        gl.bind_framebuffer(glow::FRAMEBUFFER, framebuffer);
        let point = glow::COLOR_ATTACHMENT0;
        gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, point, glow::RENDERBUFFER, color);
        let target = Target { framebuffer, samples, ..Target::default() };
        (Renderer::new(gl.clone()).unwrap(), target)
    }
}

fn draw(renderer: &mut Renderer, list: &DrawList, target: &Target) -> (Picture, RenderStats) {
    let stats = renderer.draw(list, target).unwrap();
    (renderer.read_picture(target.framebuffer, [0, 0], SIZE).unwrap(), stats)
}

#[test]
fn slices_add_up_to_the_very_same_picture_whatever_is_drawn_between_them() {
    let other = DrawList { size: SIZE.into(), pixel_scale: 1.0, ..DrawList::default() };
    on_each_gl(|headless| {
        for (samples, room) in [(0, 717), (4, 1500), (4, usize::MAX)] {
            let (mut renderer, target) = host(headless, samples);
            let list = varied_list();
            let (expected, whole) = draw(&mut renderer, &list, &target);
            let mut triangles = 0;
            loop {
                let slice = renderer.draw_slice(&list, &target, room).unwrap();
                assert!(slice.stats.triangles <= room);
                triangles += slice.stats.triangles;
                renderer.draw(&other, &target).unwrap();
                if slice.is_last {
                    break;
                }
            }
            assert_eq!(triangles, whole.triangles);
            let (found, shown) = draw(&mut renderer, &list, &target);
            assert!(found == expected, "with {samples} samples, in slices of {room}");
            assert_eq!(shown.draws, 0);
        }
    });
}

#[test]
fn a_kept_picture_serves_only_its_own_background_and_goes_with_its_list() {
    on_each_gl(|headless| {
        let (mut renderer, target) = host(headless, 0);
        let list = varied_list();
        let copy = DrawList::clone(&list);
        let (expected, _) = draw(&mut renderer, &copy, &target);
        let held = renderer.object_counts();

        assert!(!renderer.draw_slice(&list, &target, 500).unwrap().is_last);
        assert!(draw(&mut renderer, &list, &target).0 == expected);
        assert!(renderer.draw_slice(&list, &target, usize::MAX).unwrap().is_last);
        let on_red = Target { background: Color::RED, ..target };
        assert!(draw(&mut renderer, &list, &on_red).0 == draw(&mut renderer, &copy, &on_red).0);

        assert_ne!(renderer.object_counts(), held);
        drop(list);
        renderer.draw(&copy, &target).unwrap();
        assert_eq!(renderer.object_counts(), held);
    });
}
