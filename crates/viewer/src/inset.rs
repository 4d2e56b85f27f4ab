//! More views of the scene, laid over the main one.

use pleach_gl::Target;
use pleach_graph::{Layers, PathId, Result, View, ViewState};
use pleach_math::{Camera, Color, DVec2, UVec2};

/// A rectangle of the picture that shows the scene from another camera. It has the main view's
/// highlights and lighting, and levels of detail of its own, and the pointer picks through it.
///
/// ```
/// use pleach_math::{Camera, Lens, Vec3};
/// use pleach_viewer::Inset;
///
/// let above = Camera::looking_at([0.0, 20.0, 0.0], Vec3::ZERO, Vec3::NEG_Z);
/// let map = Inset::new(above.with_lens(Lens::orthographic(10.0))).area([0.0, 0.0], [0.3, 0.4]);
/// ```
#[must_use = "an inset is shown once it is given to a viewer"]
pub struct Inset {
    pub(crate) state: ViewState,
    through: Option<PathId>,
    corners: [DVec2; 2],
    background: Option<Color>,
    /// Its top left corner in physical pixels, if it was in the last picture.
    origin: Option<UVec2>,
}

impl Inset {
    /// The view from a camera, in the top right corner.
    pub fn new(camera: Camera) -> Self {
        let mut state = ViewState::new(camera, [1, 1]);
        state.set_layers(!Layers::SCREEN);
        let corners = [DVec2::new(0.7, 0.02), DVec2::new(0.99, 0.32)];
        Self { state, through: None, corners, background: None, origin: None }
    }

    /// The view from one of the scene's cameras. It is not shown while that path is cut.
    pub fn through(camera: PathId) -> Self {
        Self { through: Some(camera), ..Self::new(Camera::default()) }
    }

    /// Sets its top left and bottom right corners, in a picture that runs from (0, 0) to (1, 1).
    /// They are kept inside the picture, and an empty area is not shown.
    pub fn area(self, top_left: impl Into<DVec2>, bottom_right: impl Into<DVec2>) -> Self {
        Self { corners: [top_left.into(), bottom_right.into()], ..self }
    }

    /// Sets the colour behind it, which may be translucent. The default is the main view's.
    pub fn background(self, background: Color) -> Self {
        Self { background: Some(background), ..self }
    }

    /// Sets the layers that it shows. By default that is all but [the screen's](Layers::SCREEN).
    pub fn layers(mut self, layers: Layers) -> Self {
        self.state.set_layers(layers);
        self
    }

    /// Moves or changes its camera, and lets go of the scene's.
    pub fn set_camera(&mut self, camera: Camera) {
        self.through = None;
        self.state.set_camera(camera);
    }

    /// Its camera, size and draw list.
    pub fn view_state(&self) -> &ViewState {
        &self.state
    }

    /// Makes its draw list, to go over the main view's.
    pub(crate) fn prepare(&mut self, view: View<'_>, main: &mut ViewState) -> Result<()> {
        self.origin = None;
        let in_pixels = |corner: DVec2| (corner * main.size().as_dvec2()).round().as_uvec2();
        let [start, end] = self.corners.map(|corner| in_pixels(corner).min(main.size()));
        let size = end.saturating_sub(start);
        if let Some(path) = self.through {
            let Ok(path) = view.path(path) else { return Ok(()) };
            self.state.set_camera(path.camera_for(size)?);
        }
        if size.min_element() > 0 {
            self.state.set_size(size);
            self.state.set_pixel_scale(main.pixel_scale());
            self.state.set_tolerance(main.tolerance());
            self.state.set_waits_for_levels(main.waits_for_levels());
            *self.state.lighting_mut() = *main.lighting();
            self.state.highlights_mut().clone_from(main.highlights_mut());
            view.draw_list(&mut self.state)?;
            self.origin = Some(start);
        }
        Ok(())
    }

    /// Where it goes in a picture of some height, unless it is not shown.
    pub(crate) fn target(&self, main: &Target, height: u32) -> Option<Target> {
        let corner = (self.origin? + UVec2::Y * self.state.size().y).as_ivec2();
        Some(Target {
            origin: [main.origin[0] + corner.x, main.origin[1] + height as i32 - corner.y],
            background: self.background.unwrap_or(main.background),
            ..*main
        })
    }

    /// A physical pixel of the picture as one of its own, if it is inside.
    pub(crate) fn own_pixel(&self, pixel: DVec2) -> Option<DVec2> {
        let own = pixel - self.origin?.as_dvec2();
        (own.min_element() >= 0.0 && own.cmplt(self.state.size().as_dvec2()).all()).then_some(own)
    }
}
