//! A program with a window and a context of its own draws a scene between its own GL calls.

use std::sync::Arc;
use std::time::Instant;

use embedding::{App, Result};
use pleach::gl::{Renderer, Target};
use pleach::glow::{self, HasContext};
use pleach::prelude::*;
use winit::window::Window;

fn main() -> Result {
    embedding::run::<Gyroscope>("Gyroscope")
}

struct Gyroscope {
    scene: Scene,
    view: ViewState,
    renderer: Renderer,
    motion: Motion,
    start: Instant,
}

impl App for Gyroscope {
    fn new(_: &Window, gl: &Arc<glow::Context>) -> Result<Self> {
        let ring = |radius: f32, axis: Vec3, color| {
            let ring = Node::mesh(Torus::new(radius, radius - 0.2)).color(Color::srgb_hex(color));
            ring.behave(Spin::new(axis, deg(50.0)))
        };
        let inner = ring(0.8, Vec3::X, 0x4fd6bd).child(Node::mesh(Sphere::new(0.4)));
        let mut scene = Scene::new();
        scene.add(scene.root(), ring(1.1, Vec3::Y, 0xff7a66).child(inner))?;

        let camera = Camera::looking_at([1.0, 1.0, 3.5], Vec3::ZERO, Vec3::Y);
        // SAFETY: the host keeps its context current for as long as the app lives.
        let renderer = unsafe { Renderer::new(Arc::clone(gl)) }?;
        let view = ViewState::new(camera, [1, 1]);
        Ok(Self { scene, view, renderer, motion: Motion::new(), start: Instant::now() })
    }

    fn draw(&mut self, window: &Window, gl: &glow::Context) -> Result {
        let [width, height]: [i32; 2] = window.inner_size().into();
        // SAFETY: the context is current.
        unsafe {
            gl.disable(glow::SCISSOR_TEST);
            gl.clear_color(0.1, 0.2, 0.4, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT);
            gl.clear_color(1.0, 0.8, 0.0, 1.0);
        }

        // The host's backdrop shows through a transparent background.
        self.motion.advance_to(&mut self.scene, self.start.elapsed().as_secs_f64())?;
        self.view.set_size([width as u32, height as u32]);
        let list = self.scene.update().draw_list(&mut self.view)?;
        self.renderer
            .draw(list, &Target { background: Color::TRANSPARENT, ..Target::default() })?;

        // The host's state is as it left it, so this bar comes out yellow.
        // SAFETY: the context is current.
        unsafe {
            gl.enable(glow::SCISSOR_TEST);
            gl.scissor(0, 0, width, height / 20);
            gl.clear(glow::COLOR_BUFFER_BIT);
        }
        window.request_redraw();
        Ok(())
    }
}
