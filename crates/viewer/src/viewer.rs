//! Setting a viewer up and running it.

use pleach_graph::{Failure, Lighting, Panorama, PathId, Scene};
use pleach_math::{Angle, Color, IntoVector, UVec2};

use crate::{
    Action, Binding, CameraControls, Frame, Inset, Options, Overlay, Remote, Viewport, window,
};

/// A [viewer](ViewerWith) whose picture fills its window.
pub type Viewer = ViewerWith<()>;

/// Shows a scene in a window that has an [`Overlay`] or, as its [`Options`] say, writes pictures
/// of it.
///
/// The camera starts by framing the scene from three quarters.
#[must_use = "a viewer does nothing until it is run or shown"]
pub struct ViewerWith<O: Overlay> {
    viewport: Viewport,
    pub(crate) overlay: O::Setup,
    title: String,
    size: UVec2,
    options: Option<Options>,
}

impl<O: Overlay> ViewerWith<O> {
    /// A viewer of `scene`.
    pub fn new(scene: Scene) -> Self {
        Self::with_overlay(scene, O::Setup::default())
    }

    /// A viewer of `scene`, whose overlay has been set up already.
    pub fn with_overlay(scene: Scene, overlay: O::Setup) -> Self {
        let mut viewport = Viewport::new(scene);
        let is_carried_out = |action| match action {
            // A page is closed by its browser.
            Action::Exit => !cfg!(target_family = "wasm"),
            _ => !Action::needs_overlay(action) || O::ACTIONS.contains(&action),
        };
        viewport.frame.bindings.retain(|binding| is_carried_out(binding.action));
        Self {
            viewport,
            overlay,
            title: "Pleach".into(),
            size: UVec2::new(1280, 720),
            options: None,
        }
    }

    /// Its viewport and its overlay, to run in a window of your own.
    pub fn into_parts(self) -> (Viewport, O::Setup) {
        (self.viewport, self.overlay)
    }

    /// Sets the window's title.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Sets the size in logical pixels, unless `--size` does. The default is 1280x720.
    pub fn size(self, size: impl Into<UVec2>) -> Self {
        Self { size: size.into().max(UVec2::ONE), ..self }
    }

    /// Sets the colour behind the scene. In a written picture it may be transparent.
    pub fn background(mut self, background: Color) -> Self {
        self.viewport.frame.background = background;
        self
    }

    /// Sets the exposure, which is otherwise automatic, and the shading that the view adds.
    pub fn lighting(mut self, lighting: Lighting) -> Self {
        *self.viewport.frame.view.lighting_mut() = lighting;
        self
    }

    /// Lights the scene from a panorama, in place of the built-in studio.
    pub fn panorama(mut self, panorama: impl Into<Option<Panorama>>) -> Self {
        self.viewport.frame.view.set_panorama(panorama.into());
        self
    }

    /// Frames the scene from `azimuth` round to the right of the front, and `elevation` above.
    pub fn look_from(mut self, azimuth: Angle, elevation: Angle) -> Self {
        self.viewport.frame.controls.turn_to((azimuth, elevation));
        self
    }

    /// Starts with the camera at `eye`, going round `target`.
    pub fn look_at<A, B>(mut self, eye: impl IntoVector<A>, target: impl IntoVector<B>) -> Self {
        self.viewport.frame.controls.look_at(eye, target);
        self.viewport.must_frame = false;
        self
    }

    /// Starts with these controls, which may be following a path. They replace any earlier setting
    /// of the camera.
    pub fn camera(mut self, controls: CameraControls) -> Self {
        self.viewport.frame.controls = controls;
        self.viewport.must_frame = false;
        self
    }

    /// Starts with one of the scene's cameras, until the user moves away from it.
    pub fn look_through(mut self, camera: PathId) -> Self {
        self.viewport.opening_camera = Some(camera);
        self
    }

    /// Sets the angle from the bottom of the view to its top. The default is 35°.
    pub fn fov(mut self, fov: Angle) -> Self {
        self.viewport.frame.controls.set_fov(fov);
        self
    }

    /// Starts with an orthographic view.
    pub fn orthographic(mut self) -> Self {
        self.viewport.frame.controls.set_orthographic(true);
        self
    }

    /// Starts with the inspector hidden, as `--no-inspector` does.
    pub fn hide_inspector(mut self) -> Self {
        self.viewport.frame.is_inspector_hidden = true;
        self
    }

    /// Adds another view of the scene, on top of those before it.
    pub fn inset(mut self, inset: Inset) -> Self {
        self.viewport.frame.insets.push(inset);
        self
    }

    /// Replaces [what the keys and the pointer do](crate::BINDINGS).
    pub fn bindings(mut self, bindings: impl IntoIterator<Item = Binding>) -> Self {
        self.viewport.frame.bindings = bindings.into_iter().collect();
        self
    }

    /// Uses these options, and leaves the program's arguments unread.
    pub fn options(self, options: Options) -> Self {
        Self { options: Some(options), ..self }
    }

    /// A handle for other threads.
    pub fn remote(&self) -> Remote {
        self.viewport.remote()
    }

    /// Runs with no update function.
    pub fn show(self) -> Result<(), Failure> {
        self.run(|_, _| Ok(()))
    }

    /// Calls `update` before each picture, until the window closes, the pictures are written or
    /// something fails. The scene's clips, behaviours, switch rules and emitters have just been
    /// advanced to the clock's time.
    ///
    /// While the clock runs, an update that reads it, edits the scene or finds it in motion is
    /// followed by another. Otherwise the viewer sleeps until there is input or a [`Remote`]
    /// wakes it.
    ///
    /// A process can open a window once, and on macOS only from its main thread. Headless runs have
    /// no such limits. In a web page the viewer runs on a canvas, and this never returns.
    pub fn run(
        self,
        mut update: impl FnMut(&mut Scene, &mut Frame) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let Self { mut viewport, mut overlay, title, size, options } = self;
        let options =
            options.unwrap_or_else(|| Options::from_arguments(&title, &viewport.frame.bindings));
        let size = options.size.unwrap_or(size);
        options.validate(size)?;
        viewport.frame.clock.seek(options.time.unwrap_or(0.0));
        options.lighting.apply(viewport.frame.view.lighting_mut());
        if let Some(pixels) = options.tolerance {
            viewport.frame.view.set_tolerance(pixels);
        }
        #[cfg(not(target_family = "wasm"))]
        if options.is_headless() {
            O::wait_for_scene(&mut overlay, &mut viewport.scene)?;
            // Exact pictures look the same either way.
            viewport.frame.view.set_waits_for_levels(options.tolerance.is_some());
            return crate::offscreen::run(viewport, size, &options, &mut update);
        }
        viewport.frame.is_inspector_hidden |= options.no_inspector;
        window::run::<O>(viewport, std::mem::take(&mut overlay), size, title, options, &mut update)
    }
}
