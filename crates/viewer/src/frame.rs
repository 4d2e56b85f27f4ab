//! What the update function is given besides the scene.

use std::cell::Cell;

use pleach_graph::{Highlight, ViewState};
use pleach_math::Color;

use crate::{BINDINGS, Binding, CameraControls, Clock, Input, ViewerStats};

/// The viewer's state, as an update function sees it. What is set here stays set.
pub struct Frame {
    pub(crate) clock: Clock,
    /// Whether this update has looked at the time, and so may do something else later.
    pub(crate) read_clock: Cell<bool>,
    pub(crate) input: Input,
    pub(crate) bindings: Vec<Binding>,
    pub(crate) controls: CameraControls,
    pub(crate) view: ViewState,
    pub(crate) background: Color,
    pub(crate) stats: ViewerStats,
    pub(crate) status: String,
    pub(crate) wants_update: bool,
    pub(crate) exiting: bool,
}

impl Frame {
    pub(crate) fn new() -> Self {
        let controls = CameraControls::default();
        Self {
            clock: Clock::default(),
            read_clock: Cell::new(false),
            input: Input::default(),
            bindings: BINDINGS.to_vec(),
            view: ViewState::new(controls.camera(), [1, 1]),
            controls,
            background: Color::srgb_hex(0x2a303c),
            stats: ViewerStats::default(),
            status: String::new(),
            wants_update: false,
            exiting: false,
        }
    }

    /// The clock's [time](Clock::seconds).
    pub fn seconds(&self) -> f64 {
        self.clock().seconds()
    }

    /// The clock's [step](Clock::delta) since the last update.
    pub fn delta(&self) -> f64 {
        self.clock().delta()
    }

    /// The clock. An update that reads it is followed by another for as long as it runs.
    pub fn clock(&self) -> &Clock {
        self.read_clock.set(true);
        &self.clock
    }

    /// The clock, to pause, speed up or set.
    pub fn clock_mut(&mut self) -> &mut Clock {
        self.read_clock.set(true);
        &mut self.clock
    }

    /// The keys and the pointer.
    pub fn input(&self) -> &Input {
        &self.input
    }

    /// What the viewer does with the keys and the pointer.
    pub fn bindings_mut(&mut self) -> &mut Vec<Binding> {
        &mut self.bindings
    }

    /// The camera's controls.
    pub fn camera(&self) -> &CameraControls {
        &self.controls
    }

    /// The camera's controls, to move it.
    pub fn camera_mut(&mut self) -> &mut CameraControls {
        &mut self.controls
    }

    /// The camera, size and draw list of the picture that the user sees, and so points at.
    pub fn view_state(&self) -> &ViewState {
        &self.view
    }

    /// The paths that are shown in another colour, without a change to the scene.
    pub fn highlights_mut(&mut self) -> &mut Vec<Highlight> {
        self.view.highlights_mut()
    }

    /// Sets the colour behind the scene.
    pub fn set_background(&mut self, background: Color) {
        self.background = background;
    }

    /// What the last picture took.
    pub fn stats(&self) -> &ViewerStats {
        &self.stats
    }

    /// The status line.
    pub fn status(&self) -> &str {
        &self.status
    }

    /// Sets a line of text for the user to see.
    pub fn set_status(&mut self, status: impl ToString) {
        self.status = status.to_string();
    }

    /// Asks for another update soon, even if the clock is paused and nothing happens.
    pub fn request_update(&mut self) {
        self.wants_update = true;
    }

    /// Ends the run after this update.
    pub fn exit(&mut self) {
        self.exiting = true;
    }
}
