//! An egui application has the inspector, with its picture, under a bar of its own.

use std::sync::{Arc, Mutex};

use egui::{PaintCallback, PaintCallbackInfo, Shape, Ui};
use egui_glow::{CallbackFn, Painter};
use embedding::{App, Gui, Result};
use pleach::gl::{Renderer, Target};
use pleach::glow;
use pleach::inspector::Inspector;
use pleach::prelude::*;
use pleach::viewer::Viewport;
use winit::event::WindowEvent;
use winit::window::Window;

fn main() -> Result {
    embedding::run::<Studio>("Studio")
}

/// egui paints after the layout, so these are shared with its callback.
struct Canvas {
    viewport: Viewport,
    renderer: Renderer,
}

impl Canvas {
    fn paint(&mut self, place: &PaintCallbackInfo, painter: &Painter) {
        let pixels = place.viewport_in_pixels();
        let origin = [pixels.left_px, pixels.from_bottom_px];
        let target =
            Target { framebuffer: painter.intermediate_fbo(), origin, ..Target::default() };
        if let Err(error) = self.viewport.draw(&mut self.renderer, target) {
            eprintln!("{error}");
        }
    }
}

fn show_inspector(ui: &mut Ui, inspector: &mut Inspector, canvas: &Arc<Mutex<Canvas>>) -> Result {
    // The picture goes under the gizmos, so its place in the order is taken first.
    let picture = ui.painter().add(Shape::Noop);
    let rect = inspector.run(ui, &mut canvas.lock().unwrap().viewport, |_, _| Ok(()))?;
    let canvas = Arc::clone(canvas);
    let callback =
        CallbackFn::new(move |place, painter| canvas.lock().unwrap().paint(&place, painter));
    ui.painter().set(picture, PaintCallback { rect, callback: Arc::new(callback) });
    Ok(())
}

/// The application.
struct Studio {
    canvas: Arc<Mutex<Canvas>>,
    inspector: Inspector,
    gui: Gui,
}

impl App for Studio {
    fn new(window: &Window, gl: &Arc<glow::Context>) -> Result<Self> {
        let mut scene = Scene::new();
        let top = Node::mesh(Sphere::default()).name("ball").translate([0.0, 1.1, 0.0]);
        let plinth = Node::mesh(Cube::new(1.2)).name("plinth").color(Color::srgb_hex(0xf2614b));
        scene.add(scene.root(), plinth.child(top.color(Color::srgb_hex(0x35b5ac))))?;

        // SAFETY: the host keeps its context current for as long as the app lives.
        let renderer = unsafe { Renderer::new(Arc::clone(gl)) }?;
        let canvas = Arc::new(Mutex::new(Canvas { viewport: Viewport::new(scene), renderer }));
        Ok(Self { canvas, inspector: Inspector::default(), gui: Gui::new(window, gl)? })
    }

    fn on_event(&mut self, window: &Window, event: &WindowEvent) {
        self.gui.on_event(window, event);
        // The inspector takes this back, if it has to ask about unsaved edits.
        if *event == WindowEvent::CloseRequested {
            self.canvas.lock().unwrap().viewport.frame.exit();
            window.request_redraw();
        }
    }

    fn is_finished(&self, event: &WindowEvent) -> bool {
        *event == WindowEvent::RedrawRequested
            && self.canvas.lock().unwrap().viewport.frame.is_exiting()
    }

    fn draw(&mut self, window: &Window, _: &glow::Context) -> Result {
        self.gui.draw(window, |ui| {
            ui.ctx().set_theme(egui::Theme::Light);
            egui::Panel::top("bar").exact_size(26.0).show(ui, |ui| {
                let Viewport { scene, frame, .. } = &self.canvas.lock().unwrap().viewport;
                let selection = frame.selection().and_then(|path| scene.path(path).ok());
                ui.label(selection.map_or("Nothing is selected".into(), |path| path.to_string()));
            });
            show_inspector(ui, &mut self.inspector, &self.canvas)
        })
    }
}
