//! A run in a window: when to step, when to draw and when to sleep.

mod events;
mod screen;

use std::time::Instant;

use pleach_graph::Failure;
use pleach_math::UVec2;
use winit::application::ApplicationHandler;
use winit::error::EventLoopError;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::WindowId;

use self::events::Translator;
use self::screen::Screen;
use crate::stage::{Stage, Update};
use crate::{Event, ViewerError};

pub(crate) fn run(
    stage: Stage,
    size: UVec2,
    title: String,
    update: &mut Update<'_>,
) -> Result<(), Failure> {
    let event_loop = EventLoop::new().map_err(|error| match error {
        EventLoopError::Os(_) => ViewerError::NoDisplay,
        other => ViewerError::window(other),
    })?;
    let proxy = event_loop.create_proxy();
    stage.inbox.on_arrival(move || _ = proxy.send_event(()));
    let (screen, translator, last_step) = Default::default();
    let mut app = App {
        stage,
        update,
        title,
        size,
        screen,
        translator,
        last_step,
        must_step: true,
        outcome: Ok(()),
    };
    event_loop.run_app(&mut app).map_err(ViewerError::window)?;
    app.outcome
}

struct App<'a, 'u> {
    stage: Stage,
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
        let step = self.stage.step(elapsed.as_secs_f64(), self.update)?;
        self.must_step = step.again;
        screen.show_title(&self.title, &self.stage.frame);
        if step.redraw {
            screen.window.request_redraw();
        }
        Ok(())
    }

    /// When the next step is due. Steps keep to the display's rate even if nothing is drawn.
    fn due(&self) -> Option<Instant> {
        Some(self.last_step? + self.screen.as_ref()?.interval).filter(|_| self.must_step)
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

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => {
                self.attempt(event_loop, Self::resize)
            }
            WindowEvent::RedrawRequested => {
                self.attempt(event_loop, |Self { screen, stage, .. }| {
                    screen.as_mut().map_or(Ok(()), |screen| screen.draw(stage))
                })
            }
            other => {
                if let Some(event) = self.translator.translate(other) {
                    self.stage.handle(event);
                    self.must_step = true;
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
