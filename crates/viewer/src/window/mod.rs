//! A run in a window: when to step, when to draw and when to sleep.

mod context;
mod event_loop;
mod events;
#[cfg_attr(not(feature = "inspector"), path = "no_gui.rs")]
mod gui;
mod screen;

use std::time::Instant;

use pleach_graph::Failure;
use pleach_math::UVec2;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

use self::events::Translator;
#[cfg(not(feature = "inspector"))]
pub(crate) use self::gui::Inspector;
use self::screen::Screen;
use crate::Event;
#[cfg(feature = "inspector")]
use crate::Inspector;
use crate::stage::{Stage, Update};

pub(crate) fn run(
    stage: Stage,
    inspector: Inspector,
    size: UVec2,
    title: String,
    update: &mut Update<'_>,
) -> Result<(), Failure> {
    let event_loop = event_loop::open()?;
    let proxy = event_loop.create_proxy();
    stage.inbox.on_arrival(move || _ = proxy.send_event(()));
    let (screen, translator, last_step) = Default::default();
    let mut app = App {
        stage,
        inspector,
        update,
        title,
        size,
        screen,
        translator,
        last_step,
        must_step: true,
        outcome: Ok(()),
    };
    event_loop.run_app(&mut app).map_err(event_loop::explain)?;
    app.outcome
}

struct App<'a, 'u> {
    stage: Stage,
    inspector: Inspector,
    update: &'a mut Update<'u>,
    title: String,
    /// The logical size to open with.
    size: UVec2,
    screen: Option<Screen>,
    translator: Translator,
    last_step: Option<Instant>,
    must_step: bool,
    outcome: Result<(), Failure>,
}

impl App<'_, '_> {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Failure> {
        self.screen = Some(Screen::open(event_loop, &self.title, self.size)?);
        self.resize()
    }

    /// Steps at once, so that no picture is drawn at the old size.
    fn resize(&mut self) -> Result<(), Failure> {
        let Some(screen) = &mut self.screen else { return Ok(()) };
        self.stage.handle(Event::Resized(screen.fit_window(), screen.window.scale_factor()));
        self.step()
    }

    fn step(&mut self) -> Result<(), Failure> {
        let Some(screen) = &mut self.screen else { return Ok(()) };
        let now = Instant::now();
        let elapsed = now - self.last_step.replace(now).unwrap_or(now);
        let (inspector, stage) = (&mut self.inspector, &mut self.stage);
        let step = screen.gui.step(
            &screen.window,
            inspector,
            stage,
            elapsed.as_secs_f64(),
            self.update,
        )?;
        self.must_step = step.again;
        screen.show_title(&inspector.title(&self.title, &stage.scene), &stage.frame);
        if step.redraw {
            screen.window.request_redraw();
        }
        Ok(())
    }

    /// When the next step is due. Steps keep to the display's rate even if nothing is drawn.
    fn due(&self) -> Option<Instant> {
        let screen = self.screen.as_ref()?;
        let soonest = self.last_step? + screen.interval;
        if self.must_step { Some(soonest) } else { Some(screen.gui.wake_at?.max(soonest)) }
    }

    /// Runs `work` unless the run is over, and ends the run if it fails or asks to.
    fn attempt(
        &mut self,
        event_loop: &ActiveEventLoop,
        work: impl FnOnce(&mut Self) -> Result<(), Failure>,
    ) {
        if !event_loop.exiting() {
            self.outcome = work(self);
            if self.outcome.is_err() || self.stage.frame.exiting {
                event_loop.exit();
            }
        }
    }
}

impl ApplicationHandler for App<'_, '_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.is_none() {
            self.attempt(event_loop, |app| app.open(event_loop));
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        self.must_step = true;
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        // A window in which GL failed has events too.
        let Some(screen) = self.screen.as_mut().filter(|it| it.window.id() == id) else { return };
        if event != WindowEvent::RedrawRequested {
            self.must_step |= screen.gui.hear(&screen.window, &event);
        }
        match event {
            WindowEvent::Destroyed => event_loop.exit(),
            // The step lets the inspector ask about unsaved edits.
            _ if self.translator.asks_to_close(&event) => self.attempt(event_loop, |app| {
                app.stage.frame.exit();
                app.step()
            }),
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => {
                self.attempt(event_loop, Self::resize)
            }
            WindowEvent::RedrawRequested => {
                self.attempt(event_loop, |Self { screen, stage, inspector, .. }| {
                    screen.as_mut().map_or(Ok(()), |screen| screen.draw(stage, inspector))
                })
            }
            other => {
                let event = self.translator.translate(other);
                self.must_step |= event.is_some();
                if let Some(event) =
                    event.and_then(|it| self.inspector.route(it, &self.stage.frame))
                {
                    self.stage.handle(event);
                }
            }
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.due().is_some_and(|due| due <= Instant::now()) {
            self.attempt(event_loop, Self::step);
        }
        event_loop.set_control_flow(self.due().map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // GL's objects must go while the connection to the display is still open.
        self.screen = None;
    }
}
