//! A run in a window: when to step, when to draw and when to sleep.

mod events;
mod screen;
#[cfg_attr(not(target_family = "wasm"), path = "desktop/mod.rs")]
#[cfg_attr(target_family = "wasm", path = "canvas.rs")]
mod system;
mod touch;

use pleach_graph::Failure;
use pleach_math::UVec2;
use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

use self::events::Translator;
use self::screen::Screen;
use crate::viewport::Pacer;
use crate::{Event, Options, Overlay, Update, Viewport};

pub(crate) fn run<O: Overlay>(
    mut viewport: Viewport,
    setup: O::Setup,
    size: UVec2,
    title: String,
    options: Options,
    update: &mut Update<'_>,
) -> Result<(), Failure> {
    let event_loop = system::open_event_loop()?;
    system::prepare(&event_loop);
    let proxy = event_loop.create_proxy();
    viewport.on_wake(move || _ = proxy.send_event(()));
    let mut app = App::<O> {
        viewport,
        setup,
        update,
        title,
        size,
        options,
        screen: None,
        translator: Translator::default(),
        last_step: None,
        must_step: true,
        outcome: Ok(()),
    };
    event_loop.run_app(&mut app).map_err(system::explain)?;
    std::mem::replace(&mut app.outcome, Ok(()))
}

struct App<'a, 'u, O: Overlay> {
    viewport: Viewport,
    /// What the overlay is opened with.
    setup: O::Setup,
    update: &'a mut Update<'u>,
    title: String,
    /// The logical size to open with.
    size: UVec2,
    options: Options,
    screen: Option<Screen<O>>,
    translator: Translator,
    last_step: Option<Instant>,
    must_step: bool,
    outcome: Result<(), Failure>,
}

impl<O: Overlay> App<'_, '_, O> {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Failure> {
        let setup = std::mem::take(&mut self.setup);
        let screen = Screen::open(event_loop, &self.title, self.size, setup)?;
        screen.check_device(self.options.device.take())?;
        if self.options.tolerance.is_none() && self.last_step.is_none() {
            self.viewport.frame.pacer = Some(Pacer::new(screen.device()));
        }
        self.screen = Some(screen);
        self.resize()
    }

    /// Closes the screen if its context has been lost, and opens one if there is a context.
    fn follow_context(&mut self, event_loop: &ActiveEventLoop) {
        if system::is_context_lost() {
            self.close_screen();
        } else if self.screen.is_none() {
            self.attempt(event_loop, |app| app.open(event_loop));
        }
    }

    fn close_screen(&mut self) {
        if let Some(screen) = self.screen.take() {
            self.setup = screen.close();
            self.viewport.forget_pictures();
        }
    }

    /// Steps at once, so that no picture is drawn at the old size.
    fn resize(&mut self) -> Result<(), Failure> {
        let Some(screen) = &mut self.screen else { return Ok(()) };
        self.viewport.handle(Event::Resized(screen.fit_window(), screen.window().scale_factor()));
        // A canvas learns its size only once it is in the page, and the scene is framed for that.
        if screen.is_empty() && self.last_step.is_none() {
            return Ok(());
        }
        screen.window().request_redraw();
        self.step()
    }

    /// The step lets the overlay ask about unsaved edits, and take the exit back.
    fn close(&mut self) -> Result<(), Failure> {
        self.viewport.frame.exit();
        self.step()
    }

    fn step(&mut self) -> Result<(), Failure> {
        let Some(screen) = &mut self.screen else { return Ok(()) };
        let now = Instant::now();
        let elapsed = (now - self.last_step.replace(now).unwrap_or(now)).as_secs_f64();
        let viewport = &mut self.viewport;
        let step = screen.overlay.step(&screen.surface.window, viewport, elapsed, self.update)?;
        self.must_step = step.again;
        screen.show_title(&screen.overlay.title(&self.title, &viewport.scene), &viewport.frame);
        if step.redraw {
            screen.window().request_redraw();
        }
        Ok(())
    }

    fn draw(&mut self) -> Result<(), Failure> {
        self.screen.as_mut().map_or(Ok(()), |screen| screen.draw(&mut self.viewport))
    }

    fn draw_slice(&mut self) -> Result<(), Failure> {
        let Some(screen) = &mut self.screen else { return Ok(()) };
        if screen.draw_slice(&mut self.viewport)? {
            screen.window().request_redraw();
            self.must_step = true;
        }
        Ok(())
    }

    /// When the next step is due. Steps keep to the display's rate even if nothing is drawn.
    fn due(&self) -> Option<Instant> {
        let screen = self.screen.as_ref()?;
        let soonest = self.last_step? + screen.interval;
        if self.must_step { Some(soonest) } else { Some(screen.overlay.wake_at()?.max(soonest)) }
    }

    /// Runs `work` unless the run is over, and ends the run if it fails or asks to.
    fn attempt(
        &mut self,
        event_loop: &ActiveEventLoop,
        work: impl FnOnce(&mut Self) -> Result<(), Failure>,
    ) {
        if !event_loop.exiting() {
            // Whatever fails for want of a context is done again when that comes back.
            self.outcome = work(self)
                .or_else(|failure| system::is_context_lost().then_some(()).ok_or(failure));
            self.outcome.as_ref().err().into_iter().for_each(system::report);
            if self.outcome.is_err() || self.viewport.frame.exiting {
                event_loop.exit();
            }
        }
    }
}

impl<O: Overlay> Drop for App<'_, '_, O> {
    fn drop(&mut self) {
        self.close_screen();
    }
}

impl<O: Overlay> ApplicationHandler for App<'_, '_, O> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.follow_context(event_loop);
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, (): ()) {
        self.follow_context(event_loop);
        self.must_step = true;
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        // A window in which GL failed has events too.
        let Some(screen) = self.screen.as_mut().filter(|it| it.window().id() == id) else { return };
        if event != WindowEvent::RedrawRequested {
            self.must_step |= screen.overlay.on_window_event(&screen.surface.window, &event);
        }
        match event {
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => {
                self.attempt(event_loop, Self::resize)
            }
            WindowEvent::RedrawRequested => self.attempt(event_loop, Self::draw),
            _ if self.translator.asks_to_close(&event) => self.attempt(event_loop, Self::close),
            other => {
                let scale = screen.window().scale_factor();
                for event in self.translator.translate(other, scale) {
                    self.must_step = true;
                    if let Some(event) = screen.overlay.route(event, &self.viewport.frame) {
                        self.viewport.handle(event);
                    }
                }
            }
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.due().is_some_and(|due| due <= Instant::now()) {
            self.attempt(event_loop, Self::step);
        }
        if self.viewport.refiner.has_draft() {
            self.attempt(event_loop, Self::draw_slice);
            return event_loop.set_control_flow(ControlFlow::Poll);
        }
        event_loop.set_control_flow(self.due().map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // GL's objects must go while the connection to the display is still open.
        self.close_screen();
    }
}
