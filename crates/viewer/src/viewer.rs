//! Setting a viewer up and running it.

use pleach_graph::{Failure, PathId, Scene};
use pleach_math::{Angle, Color, DVec3, UVec2};

use crate::stage::Stage;
use crate::{Binding, CameraControls, Frame, Inset, Inspector, Options, Remote, offscreen, window};

/// Shows a scene in a window or, as its [`Options`] say, writes pictures of it.
///
/// The camera starts by framing the scene from three quarters.
#[must_use = "a viewer does nothing until it is run or shown"]
pub struct Viewer {
    pub(crate) stage: Stage,
    pub(crate) inspector: Inspector,
    pub(crate) title: String,
    size: UVec2,
    options: Option<Options>,
}

impl Viewer {
    /// A viewer of `scene`.
    pub fn new(scene: Scene) -> Self {
        let stage = Stage::new(scene);
        Self {
            inspector: Inspector::waking(stage.inbox.remote()),
            stage,
            title: "Pleach".into(),
            size: UVec2::new(1280, 720),
            options: None,
        }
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
        self.stage.frame.background = background;
        self
    }

    /// Frames the scene from `azimuth` round to the right of the front, and `elevation` above.
    pub fn look_from(mut self, azimuth: Angle, elevation: Angle) -> Self {
        self.stage.frame.controls.turn_to((azimuth, elevation));
        self
    }

    /// Starts with the camera at `eye`, going round `target`.
    pub fn look_at(mut self, eye: impl Into<DVec3>, target: impl Into<DVec3>) -> Self {
        self.stage.frame.controls.look_at(eye, target);
        self.stage.must_frame = false;
        self
    }

    /// Starts with these controls, which may be following a path. They replace any earlier setting
    /// of the camera.
    pub fn camera(mut self, controls: CameraControls) -> Self {
        self.stage.frame.controls = controls;
        self.stage.must_frame = false;
        self
    }

    /// Starts with one of the scene's cameras, until the user moves away from it.
    pub fn look_through(mut self, camera: PathId) -> Self {
        self.stage.opening_camera = Some(camera);
        self
    }

    /// Sets the angle from the bottom of the view to its top. The default is 35°.
    pub fn fov(mut self, fov: Angle) -> Self {
        self.stage.frame.controls.set_fov(fov);
        self
    }

    /// Starts with an orthographic view.
    pub fn orthographic(mut self) -> Self {
        self.stage.frame.controls.set_orthographic(true);
        self
    }

    /// Starts with the inspector hidden, as `--no-inspector` does.
    pub fn hide_inspector(mut self) -> Self {
        self.inspector.is_hidden = true;
        self
    }

    /// Adds another view of the scene, on top of those before it.
    pub fn inset(mut self, inset: Inset) -> Self {
        self.stage.frame.insets.push(inset);
        self
    }

    /// Replaces [what the keys and the pointer do](crate::BINDINGS).
    pub fn bindings(mut self, bindings: impl IntoIterator<Item = Binding>) -> Self {
        self.stage.frame.bindings = bindings.into_iter().collect();
        self
    }

    /// Uses these options, and leaves the program's arguments unread.
    pub fn options(self, options: Options) -> Self {
        Self { options: Some(options), ..self }
    }

    /// A handle for other threads.
    pub fn remote(&self) -> Remote {
        self.stage.inbox.remote()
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
    /// no such limits.
    pub fn run(
        self,
        mut update: impl FnMut(&mut Scene, &mut Frame) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let Self { mut stage, mut inspector, title, size, options } = self;
        let options =
            options.unwrap_or_else(|| Options::from_arguments(&title, &stage.frame.bindings));
        let size = options.size.unwrap_or(size);
        options.validate(size)?;
        stage.frame.clock.seek(options.time.unwrap_or(0.0));
        if options.is_headless() {
            offscreen::run(stage, size, &options, &mut update)
        } else {
            inspector.is_hidden |= options.no_inspector;
            window::run(stage, inspector, size, title, &mut update)
        }
    }
}
