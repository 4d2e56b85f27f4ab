//! What the update function is given besides the scene.

use std::cell::Cell;
use std::collections::HashSet;

use pleach_gl::{DeviceInfo, Target};
use pleach_graph::{
    DrawList, Exposure, Highlight, OneLine, PathId, Result, Scene, View, ViewState,
};
use pleach_math::{Color, DVec2};
use pleach_motion::Motion;
use pleach_query::{Coverage, Hit, Pick, Queries};

use crate::bindings::key_actions;
use crate::viewport::Pacer;
use crate::{
    Action, BINDINGS, Binding, Button, CameraControls, Clock, Input, Inset, Key, ViewerStats,
};

/// The viewer's state, as an update function sees it. What is set here stays set.
pub struct Frame {
    pub(crate) clock: Clock,
    /// Whether this update has looked at the time, and so may do something else later.
    pub(crate) read_clock: Cell<bool>,
    pub(crate) input: Input,
    pub(crate) bindings: Vec<Binding>,
    pub(crate) controls: CameraControls,
    pub(crate) view: ViewState,
    /// What chooses the tolerance, in the viewer's own window, unless the user has.
    pub(crate) pacer: Option<Pacer>,
    pub(crate) insets: Vec<Inset>,
    pub(crate) motion: Motion,
    pub(crate) queries: Queries,
    pub(crate) background: Color,
    pub(crate) stats: ViewerStats,
    pub(crate) device: Option<DeviceInfo>,
    pub(crate) status: String,
    pub(crate) wants_update: bool,
    pub(crate) exiting: bool,
    pub(crate) is_inspector_hidden: bool,
    selected: Vec<PathId>,
    #[cfg(feature = "egui")]
    pub(crate) app_ui: crate::AppUi,
}

impl Default for Frame {
    /// As a viewer starts with.
    fn default() -> Self {
        let controls = CameraControls::default();
        let mut view = ViewState::new(controls.camera(), [1, 1]);
        view.lighting_mut().exposure = Exposure::Automatic;
        Self {
            clock: Clock::default(),
            read_clock: Cell::new(false),
            input: Input::default(),
            bindings: BINDINGS.to_vec(),
            view,
            controls,
            pacer: None,
            insets: Vec::new(),
            motion: Motion::new(),
            queries: Queries::new(),
            background: Color::srgb_hex(0x2a303c),
            stats: ViewerStats::default(),
            device: None,
            status: String::new(),
            wants_update: false,
            exiting: false,
            is_inspector_hidden: false,
            selected: Vec::new(),
            #[cfg(feature = "egui")]
            app_ui: crate::AppUi::default(),
        }
    }
}

impl Frame {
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

    /// The clock, to pause, speed up or set. The scene's motion follows it.
    pub fn clock_mut(&mut self) -> &mut Clock {
        self.read_clock.set(true);
        &mut self.clock
    }

    /// What has posed the scene for the clock's time, just before this update.
    pub fn motion(&self) -> &Motion {
        &self.motion
    }

    /// The keys and the pointer.
    pub fn input(&self) -> &Input {
        &self.input
    }

    /// What the viewer does with the keys and the pointer.
    pub fn bindings(&self) -> &[Binding] {
        &self.bindings
    }

    /// The same, to change.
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

    /// The other views of the scene. Later ones are on top.
    pub fn insets_mut(&mut self) -> &mut Vec<Inset> {
        &mut self.insets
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

    /// The GL device that draws. In a window, it is known from the first picture on.
    pub fn device(&self) -> Option<&DeviceInfo> {
        self.device.as_ref()
    }

    /// The status line.
    pub fn status(&self) -> &str {
        &self.status
    }

    /// Sets a line of text for the user to see. Control characters are escaped.
    pub fn set_status(&mut self, status: impl ToString) {
        self.status = OneLine(status.to_string()).to_string();
    }

    /// Asks for another update soon, even if the clock is paused and nothing happens.
    pub fn request_update(&mut self) {
        self.wants_update = true;
    }

    /// Ends the run after this update.
    pub fn exit(&mut self) {
        self.exiting = true;
    }

    /// Whether the run will end after this update.
    pub fn is_exiting(&self) -> bool {
        self.exiting
    }

    /// Takes back an [`exit`](Self::exit), or the user's closing of the window.
    pub fn cancel_exit(&mut self) {
        self.exiting = false;
    }

    pub(crate) fn make_lists(&mut self, view: View<'_>) -> Result<()> {
        view.draw_list(&mut self.view)?;
        self.insets.iter_mut().try_for_each(|inset| inset.prepare(view, &mut self.view))
    }

    /// The main view's list, which goes to `main`, and then the insets'.
    pub(crate) fn lists(&self, main: Target) -> impl Iterator<Item = (&DrawList, Target)> {
        std::iter::once((self.view.draw_list(), main)).chain(self.inset_lists(main))
    }

    /// The insets to draw over the main view, which has been drawn to `main`.
    pub(crate) fn inset_lists(&self, main: Target) -> impl Iterator<Item = (&DrawList, Target)> {
        self.insets.iter().filter_map(move |inset| {
            Some((inset.state.draw_list(), inset.target(&main, self.view.size().y)?))
        })
    }
}

/// What the application shares with an [overlay](crate::Overlay), such as the inspector.
impl Frame {
    /// The path that is selected, or the latest of several. It may have been cut since the update
    /// began.
    pub fn selection(&self) -> Option<PathId> {
        self.selected.last().copied()
    }

    /// All the paths that are selected, with the latest last.
    pub fn selected(&self) -> &[PathId] {
        &self.selected
    }

    /// Selects just one path, whose row the inspector reveals, or with `None` selects nothing.
    pub fn select(&mut self, path: impl Into<Option<PathId>>) {
        self.selected.clear();
        self.selected.extend(path.into());
    }

    /// Selects just these paths, each once.
    pub fn select_many(&mut self, paths: impl IntoIterator<Item = PathId>) {
        let mut seen = HashSet::new();
        self.selected = paths.into_iter().filter(|&path| seen.insert(path)).collect();
    }

    /// Adds a path to those that are selected, or takes it out if it is one of them.
    pub fn toggle_selected(&mut self, path: PathId) {
        match self.selected.iter().position(|&own| own == path) {
            Some(position) => _ = self.selected.remove(position),
            None => self.selected.push(path),
        }
    }

    /// Whether the inspector's panels are hidden.
    pub fn is_inspector_hidden(&self) -> bool {
        self.is_inspector_hidden
    }

    /// Hides or shows the inspector's panels.
    pub fn set_inspector_hidden(&mut self, is_hidden: bool) {
        self.is_inspector_hidden = is_hidden;
    }

    /// The actions that some keys are bound to. With Control or Alt held, there are none.
    pub fn key_actions(&self, keys: &[Key]) -> impl Iterator<Item = Action> {
        key_actions(&self.bindings, &self.input, keys)
    }

    /// Starts to make a scene's levels of detail, if the window would have to wait for them, and
    /// says what share of them is made. At 1, the scene can be shown without holding input up.
    pub fn prepare_levels(&self, view: View<'_>) -> f32 {
        self.pacer.as_ref().map_or(1.0, |pacer| pacer.prepare_levels(view))
    }

    /// The main view, to give it layers, guides, a material or a fill. The viewer sets its camera and size.
    pub fn view_state_mut(&mut self) -> &mut ViewState {
        &mut self.view
    }
}

/// Picking. Nothing is picked, or built for picking, until one of these is called.
impl Frame {
    /// What the left button has clicked on since the last update.
    pub fn clicked(&mut self, scene: &mut Scene) -> Option<Hit> {
        let click = self.input.clicks().iter().rfind(|click| click.button == Button::Left)?;
        self.pick(scene, click.position)
    }

    /// What the pointer is over.
    pub fn hovered(&mut self, scene: &mut Scene) -> Option<Hit> {
        self.pick(scene, self.input.cursor()?)
    }

    /// What is at a logical pixel from the top left, in the main view or an inset that covers it.
    pub fn pick(&mut self, scene: &mut Scene, position: impl Into<DVec2>) -> Option<Hit> {
        let (queries, pick) = self.aim(position);
        queries.pick(scene.update(), pick)
    }

    /// The paths that the main view [draws in a rectangle](Queries::pick_rectangle), whose opposite
    /// corners are in logical pixels from the top left.
    pub fn pick_rectangle(
        &mut self,
        scene: &mut Scene,
        corners: [impl Into<DVec2>; 2],
        coverage: Coverage,
    ) -> Vec<PathId> {
        let corners = corners.map(|corner| corner.into() * f64::from(self.view.pixel_scale()));
        self.queries.pick_rectangle(scene.update(), &self.view, corners, coverage)
    }

    /// The cache and the request that [`pick`](Self::pick) would use, to add a filter or to ask for
    /// every hit.
    ///
    /// ```
    /// # let mut scene = pleach_graph::Scene::new();
    /// # let mut frame = pleach_viewer::Frame::default();
    /// let (queries, pick) = frame.aim([320.0, 200.0]);
    /// let tagged = queries.pick_all(scene.update(), pick.filter(&|at| at.node().tag().is_some()));
    /// ```
    pub fn aim(&mut self, position: impl Into<DVec2>) -> (&mut Queries, Pick<'_>) {
        let pixel = position.into() * f64::from(self.view.pixel_scale());
        let mut insets = self.insets.iter().rev();
        let inside = insets.find_map(|inset| Some((&inset.state, inset.own_pixel(pixel)?)));
        let (state, pixel) = inside.unwrap_or((&self.view, pixel));
        (&mut self.queries, Pick::pixel(state, pixel))
    }

    /// The cache that those go through, for rays and collisions of your own.
    pub fn queries_mut(&mut self) -> &mut Queries {
        &mut self.queries
    }
}
