//! A slow window, as it settles.

use pleach_gl::glow::{self, HasContext};
use pleach_gl::{Headless, Picture};
use pleach_graph::{Highlight, ViewState};
use pleach_math::{Camera, Color, DVec3};

use super::*;
use crate::viewport::pacer::tests::{opened, while_moving};
use crate::{Event, Inset, Viewport};

struct Window {
    viewport: Viewport,
    renderer: Renderer,
    target: Target,
    _context: Headless,
}

impl Window {
    /// Thirty balls, whose exact picture it takes to need two seconds, and an inset of them.
    fn new() -> Self {
        let context = Headless::new().unwrap();
        let gl = context.gl().unwrap();
        // SAFETY: the context is current, and outlives the renderer.
        let (renderer, framebuffer) = unsafe {
            let color = gl.create_renderbuffer().ok();
            gl.bind_renderbuffer(glow::RENDERBUFFER, color);
            gl.renderbuffer_storage(glow::RENDERBUFFER, glow::RGBA8, 200, 150);
            let framebuffer = gl.create_framebuffer().ok();
            gl.bind_framebuffer(glow::FRAMEBUFFER, framebuffer);
            let point = glow::COLOR_ATTACHMENT0;
            gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, point, glow::RENDERBUFFER, color);
            (Renderer::new(gl.clone()).unwrap(), framebuffer)
        };
        let mut viewport = opened(30, 1e5);
        viewport.handle(Event::Resized([200, 150].into(), 1.0));
        let above = Camera::looking_at([1.0, 5.0, 0.0], DVec3::X, DVec3::Z);
        viewport.frame.insets.push(Inset::new(above));
        while_moving(&mut viewport);
        let target = Target { framebuffer, ..Target::default() };
        Self { viewport, renderer, target, _context: context }
    }

    fn draw(&mut self) -> Picture {
        self.viewport.draw(&mut self.renderer, self.target).unwrap();
        self.renderer.read_picture(self.target.framebuffer, [0, 0], [200, 150]).unwrap()
    }

    /// Runs as a window does until it sleeps, and gives the tolerances of the pictures on the way.
    fn settle(&mut self) -> Vec<f32> {
        let mut tolerances = Vec::new();
        loop {
            let step = self.viewport.step(0.1, &mut |_, _| Ok(())).unwrap();
            assert!(!step.redraw);
            if !step.again && !self.viewport.refiner.has_draft() {
                return tolerances;
            }
            if self.viewport.draw_slice(&mut self.renderer).unwrap() {
                tolerances.push(self.viewport.refiner.tolerance);
            }
        }
    }

    fn exact_picture(&mut self) -> Picture {
        self.viewport.frame.view.set_tolerance(0.0);
        assert!(self.viewport.step(0.0, &mut |_, _| Ok(())).unwrap().redraw);
        let picture = self.draw();
        assert!(self.viewport.frame.stats.gl.triangles > 200_000);
        picture
    }
}

#[test]
fn it_reaches_the_exact_picture_by_stages_and_sleeps() {
    let mut window = Window::new();
    let coarse = window.draw();
    let tolerances = window.settle();
    assert!(tolerances.ends_with(&[0.125, 0.0]), "{tolerances:?}");
    let settled = window.draw();
    assert_eq!(window.viewport.frame.stats.gl.draws, 0);
    assert!(settled != coarse && settled == window.exact_picture());
}

#[test]
fn a_draft_is_not_seen_and_any_change_drops_it_for_a_quick_picture() {
    let changes: [fn(&mut Viewport); 3] = [
        |viewport| viewport.handle(Event::Wheel(0.1)),
        |viewport| viewport.frame.set_background(Color::RED),
        |viewport| {
            let all = Highlight::subtree(viewport.scene.root_path(), Color::RED);
            viewport.frame.highlights_mut().push(all);
        },
    ];
    let mut window = Window::new();
    for change in changes {
        let coarse = window.draw();
        while !window.viewport.refiner.has_draft() {
            window.viewport.step(0.1, &mut |_, _| Ok(())).unwrap();
        }
        window.viewport.refiner.slice_size = 0.0;
        assert!(!window.viewport.draw_slice(&mut window.renderer).unwrap());
        assert!(window.draw() == coarse);
        window.settle();

        change(&mut window.viewport);
        assert!(window.viewport.step(0.1, &mut |_, _| Ok(())).unwrap().redraw);
        assert!(window.draw() != coarse && !window.viewport.refiner.has_draft());
        let state: &ViewState = window.viewport.frame.view_state();
        assert!(state.draw_list().triangle_count() < 20_000);
        assert!(window.viewport.frame.stats.gl.draws > 0);
    }
}
