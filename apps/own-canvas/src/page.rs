use std::sync::Arc;

use pleach::gl::{Renderer, Target};
use pleach::prelude::*;
use pleach::viewer::web;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

const SIZE: [u32; 2] = [640, 400];

struct Figure {
    scene: Scene,
    rings: NodeId,
    view: ViewState,
    renderer: Renderer,
}

pub(crate) fn main() -> pleach::Result<()> {
    let canvas = add_canvas().ok_or_else(|| pleach::Error::new("the page has no body"))?;
    // Any glow context will do.
    #[expect(clippy::arc_with_non_send_sync, reason = "the renderer takes one on every system")]
    let gl = Arc::new(web::context(&canvas)?);
    // SAFETY: a WebGL context is always current.
    let renderer = unsafe { Renderer::new(gl)? };

    let mut scene = Scene::new();
    let ring = scene.insert(Node::mesh(Torus::new(0.5, 0.3)))?;
    let place = |x: f64, color| Node::new().translate([x, 0.0, 0.0]).color(color).child(&ring);
    let linked = [place(-0.3, Color::ORANGE), place(0.3, Color::CYAN).rotate(deg(90.0), Vec3::X)];
    let rings = scene.add(scene.root(), Node::new().children(linked))?;
    let view = ViewState::new(Camera::looking_at([0.0, 1.0, 2.2], Vec3::ZERO, Vec3::Y), SIZE);
    Figure { scene, rings, view, renderer }.animate(0.0)
}

fn add_canvas() -> Option<HtmlCanvasElement> {
    let document = web_sys::window()?.document()?;
    let canvas: HtmlCanvasElement = document.create_element("canvas").ok()?.dyn_into().ok()?;
    canvas.set_width(SIZE[0]);
    canvas.set_height(SIZE[1]);
    document.body()?.append_child(&canvas).ok()?;
    Some(canvas)
}

impl Figure {
    /// Draws one picture, and asks the browser for the next.
    fn animate(mut self, milliseconds: f64) -> pleach::Result<()> {
        self.scene.edit(self.rings)?.set_rotation(deg(0.04 * milliseconds), Vec3::Y)?;
        self.renderer.draw(self.scene.update().draw_list(&mut self.view)?, &Target::default())?;
        let next = Closure::once_into_js(move |now| web::run(|| self.animate(now)));
        web_sys::window().map(|window| window.request_animation_frame(next.unchecked_ref()));
        Ok(())
    }
}
