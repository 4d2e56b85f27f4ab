//! An egui application gives one of its rectangles to a scene, through a paint callback.

use std::sync::{Arc, Mutex};

use egui::{Sense, Ui};
use egui_glow::{CallbackFn, Painter};
use embedding::{App, Gui, Result};
use pleach::gl::{Renderer, Target};
use pleach::glow;
use pleach::prelude::*;
use winit::event::WindowEvent;
use winit::window::Window;

fn main() -> Result {
    embedding::run::<Workshop>("Workshop")
}

/// All that the 3D panel needs. egui paints after the layout, so it is shared with the callback.
struct Panel {
    scene: Scene,
    controls: CameraControls,
    view: ViewState,
    renderer: Renderer,
}

impl Panel {
    fn show(panel: &Arc<Mutex<Self>>, ui: &mut Ui) {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::drag());
        let [right, up] = [-response.drag_delta().x, response.drag_delta().y].map(f64::from);
        panel.lock().unwrap().controls.orbit(deg(right / 2.0), deg(up / 2.0));

        let panel = Arc::clone(panel);
        let callback = CallbackFn::new(move |place, painter| {
            if let Err(error) = panel.lock().unwrap().paint(&place, painter) {
                eprintln!("{error}");
            }
        });
        ui.painter().add(egui::PaintCallback { rect, callback: Arc::new(callback) });
    }

    /// egui has set the scissor rectangle, and the renderer keeps to it.
    fn paint(&mut self, place: &egui::PaintCallbackInfo, painter: &Painter) -> Result {
        let pixels = place.viewport_in_pixels();
        self.view.set_size([pixels.width_px as u32, pixels.height_px as u32]);
        self.view.set_pixel_scale(place.pixels_per_point);
        self.view.set_camera(self.controls.set_aspect(self.view.aspect()).camera());
        let target = Target {
            framebuffer: painter.intermediate_fbo(),
            origin: [pixels.left_px, pixels.from_bottom_px],
            background: Color::srgb_hex(0x27324a),
            ..Target::default()
        };
        self.renderer.draw(self.scene.update().draw_list(&mut self.view)?, &target)?;
        Ok(())
    }
}

/// The application.
struct Workshop {
    panel: Arc<Mutex<Panel>>,
    lid: NodeId,
    degrees: f64,
    gui: Gui,
}

impl App for Workshop {
    fn new(window: &Window, gl: &Arc<glow::Context>) -> Result<Self> {
        let mut scene = Scene::new();
        let chest = Node::mesh(Cube::sized([2.0, 1.0, 1.2])).color(Color::srgb_hex(0x35b5ac));
        let chest = scene.add(scene.root(), chest)?;
        let board = Node::mesh(Cube::sized([2.0, 0.1, 1.2])).translate([0.0, 0.05, 0.6]);
        let hinge = Node::hinge(Vec3::NEG_X).translate([0.0, 0.5, -0.6]);
        let lid = scene.add(chest, hinge.color(Color::srgb_hex(0xf2614b)).child(board))?;

        let mut controls = CameraControls::default();
        controls.look_at([3.0, 3.0, 5.0], [0.0, 0.5, 0.0]);
        let view = ViewState::new(controls.camera(), [1, 1]);
        // SAFETY: the host keeps its context current for as long as the app lives.
        let renderer = unsafe { Renderer::new(Arc::clone(gl)) }?;
        Ok(Self {
            panel: Arc::new(Mutex::new(Panel { scene, controls, view, renderer })),
            lid,
            degrees: 0.0,
            gui: Gui::new(window, gl)?,
        })
    }

    fn on_event(&mut self, window: &Window, event: &WindowEvent) {
        self.gui.on_event(window, event);
    }

    fn draw(&mut self, window: &Window, _: &glow::Context) -> Result {
        self.gui.draw(window, |ui| {
            egui::Panel::left("tools").exact_size(200.0).show(ui, |ui| {
                ui.add(egui::Slider::new(&mut self.degrees, 0.0..=110.0).text("Lid"));
                ui.label("Drag the picture to go round the chest.");
            });
            egui::CentralPanel::default().show(ui, |ui| Panel::show(&self.panel, ui));
            self.panel.lock().unwrap().scene.edit(self.lid)?.set_angle(deg(self.degrees))?;
            Ok(())
        })
    }
}
