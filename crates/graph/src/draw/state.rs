//! View state: all that depends on the camera, kept by the caller and not by the scene.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use pleach_draw::{DetailOptions, DetailSelector, Lighting, Panorama};
use pleach_math::{Aabb, Camera, Color, Transform, UVec2};

use super::Guide;
use super::batcher::Batcher;
use super::cull::Culler;
use super::lights::{LightWarning, Lights};
use super::measures::Measures;
use super::overlays::Overlays;
use super::shadows::Shadows;
use crate::appearance::Validate;
use crate::{
    DrawList, Error, Fill, Layers, MAX_OUTLINE_WIDTH, Material, Occurrence, PathId, Result,
    Revision, UpdateStats,
};

/// One camera's view of a scene: its settings, the levels of detail that it chose, and the memory
/// that its draw lists use again each frame. A scene can be seen through any number of them.
///
/// ```
/// use pleach_graph::{Node, Scene, ViewState};
/// use pleach_math::{Camera, Vec3};
/// use pleach_mesh::Sphere;
///
/// let mut scene = Scene::new();
/// let ball = |x: f64| Node::mesh(Sphere::default()).translate([x, 0.0, 0.0]);
/// scene.add_all(scene.root(), [-1.0, 1.0, 500.0].map(ball))?;
///
/// let camera = Camera::looking_at([0.0, 0.0, 5.0], Vec3::ZERO, Vec3::Y);
/// let mut state = ViewState::new(camera, [640, 480]);
/// let list = scene.update().draw_list(&mut state)?;
/// assert_eq!((list.batches.len(), list.instances.len()), (1, 2));
/// # Ok::<(), pleach_graph::Error>(())
/// ```
pub struct ViewState {
    pub(super) viewpoint: Viewpoint,
    pub(super) culler: Culler,
    pub(super) batcher: Batcher,
    pub(super) lights: Lights,
    pub(super) shadows: Shadows,
    pub(super) overlays: Overlays,
    pub(super) detail: DetailSelector,
    pub(super) list: DrawList,
    /// What `list` was made from.
    pub(super) listed: Option<Revision>,
    pub(super) listed_settings: Settings,
    pub(super) stats: FrameStats,
}

/// The settings, with what levels of detail and billboards have measured of the scene.
pub(super) struct Viewpoint {
    pub(super) settings: Settings,
    pub(super) measures: Measures,
}

impl std::ops::Deref for Viewpoint {
    type Target = Settings;
    #[inline]
    fn deref(&self) -> &Settings {
        &self.settings
    }
}

#[derive(Clone, PartialEq)]
pub(super) struct Settings {
    pub(super) camera: Camera,
    pub(super) size: UVec2,
    pub(super) pixel_scale: f32,
    pub(super) layers: Layers,
    pub(super) highlights: Vec<Highlight>,
    pub(super) guides: Vec<Guide>,
    pub(super) material: Option<Arc<Material>>,
    pub(super) fill: Option<Fill>,
    pub(super) detail: DetailOptions,
    pub(super) lighting: Lighting,
    pub(super) panorama: Option<Panorama>,
}

/// A base colour for some paths in one view, whatever their textures and overrides, or a line round
/// them. They are still lit, and keep their alpha, shadows, depths and ids. The scene is not changed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Highlight {
    /// The path. If it has been cut, nothing is highlighted.
    pub path: PathId,
    /// Whether the paths below it are highlighted too.
    pub subtree: bool,
    /// The colour. Its alpha says how much of it is mixed in.
    pub color: Color,
    /// The width in logical pixels of a line that is drawn round them, in place of colouring them.
    pub outline: Option<f32>,
}

impl Highlight {
    /// Highlights a path's own content.
    pub fn content(path: PathId, color: Color) -> Self {
        Self { path, subtree: false, color, outline: None }
    }

    /// Highlights a path and all below it.
    pub fn subtree(path: PathId, color: Color) -> Self {
        Self { path, subtree: true, color, outline: None }
    }

    /// Makes it a line of up to [`MAX_OUTLINE_WIDTH`] logical pixels, which shows over all that hides
    /// the paths. Highlights in a row that have the same line share one, round all their paths.
    #[must_use]
    pub fn outlined(self, width: f32) -> Self {
        Self { outline: Some(width), ..self }
    }
}

/// What the last draw list took to make. Work that was not needed takes no time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameStats {
    /// The scene's update.
    pub update: UpdateStats,
    /// The time to find the visible paths.
    pub cull: Duration,
    /// The time to turn them into batches.
    pub list: Duration,
    /// Paths that the camera sees.
    pub visible: usize,
    /// Instanced draws.
    pub batches: usize,
    /// Instances in them.
    pub instances: usize,
}

impl ViewState {
    /// The view from `camera` in a picture of `size` physical pixels.
    pub fn new(camera: Camera, size: impl Into<UVec2>) -> Self {
        let size = size.into().max(UVec2::ONE);
        let settings = Settings {
            camera,
            size,
            pixel_scale: 1.0,
            layers: Layers::ALL,
            highlights: Vec::new(),
            guides: Vec::new(),
            material: None,
            fill: None,
            detail: DetailOptions::default(),
            lighting: Lighting::default(),
            panorama: None,
        };
        Self {
            listed_settings: settings.clone(),
            viewpoint: Viewpoint { settings, measures: Measures::default() },
            culler: Culler::default(),
            batcher: Batcher::default(),
            lights: Lights::default(),
            shadows: Shadows::default(),
            overlays: Overlays::default(),
            detail: DetailSelector::default(),
            list: DrawList::default(),
            listed: None,
            stats: FrameStats::default(),
        }
    }

    /// The camera.
    pub fn camera(&self) -> &Camera {
        &self.viewpoint.settings.camera
    }

    /// Moves or changes the camera.
    pub fn set_camera(&mut self, camera: Camera) {
        self.viewpoint.settings.camera = camera;
    }

    /// The size of the picture in physical pixels.
    pub fn size(&self) -> UVec2 {
        self.viewpoint.settings.size
    }

    /// Resizes the picture. A side of zero, as a minimised window has, counts as one.
    pub fn set_size(&mut self, size: impl Into<UVec2>) {
        self.viewpoint.settings.size = size.into().max(UVec2::ONE);
    }

    /// The picture's width divided by its height.
    pub fn aspect(&self) -> f64 {
        self.viewpoint.settings.aspect()
    }

    /// Physical pixels for each logical pixel.
    pub fn pixel_scale(&self) -> f32 {
        self.viewpoint.settings.pixel_scale
    }

    /// Sets the physical pixels for each logical pixel, which line widths, labels and levels of
    /// detail go by.
    pub fn set_pixel_scale(&mut self, pixel_scale: f32) {
        self.viewpoint.settings.pixel_scale = pixel_scale;
    }

    /// How far a surface may move in the picture, in physical pixels.
    pub fn tolerance(&self) -> f32 {
        self.viewpoint.settings.detail.tolerance
    }

    /// Lets the view draw any mesh more coarsely, so long as no surface moves by more than about this
    /// many physical pixels. At 0, the default, the picture is exact.
    ///
    /// A mesh's levels are made on other threads, once two draw lists in a row have it. Until then it
    /// is drawn whole, unless the view [waits](Self::set_waits_for_levels).
    pub fn set_tolerance(&mut self, pixels: f32) {
        self.viewpoint.settings.detail.tolerance = pixels;
    }

    /// Whether a draw list waits for the levels that it needs.
    pub fn waits_for_levels(&self) -> bool {
        self.viewpoint.settings.detail.waits
    }

    /// Has a draw list wait for the levels that it needs. That suits pictures for files, which should
    /// not depend on how fast the machine is.
    pub fn set_waits_for_levels(&mut self, waits: bool) {
        self.viewpoint.settings.detail.waits = waits;
    }

    /// Whether the last draw list was finer than its tolerance needed, for want of some levels.
    pub fn lacks_levels(&self) -> bool {
        self.detail.lacks_levels()
    }

    /// The exposure, and the shading that the view adds.
    pub fn lighting(&self) -> &Lighting {
        &self.viewpoint.settings.lighting
    }

    /// The same, to change.
    pub fn lighting_mut(&mut self) -> &mut Lighting {
        &mut self.viewpoint.settings.lighting
    }

    /// The panorama that lights the scene, unless the built-in studio does.
    pub fn panorama(&self) -> Option<&Panorama> {
        self.viewpoint.settings.panorama.as_ref()
    }

    /// Lights the scene from a panorama, or with `None` from the studio again.
    pub fn set_panorama(&mut self, panorama: Option<Panorama>) {
        self.viewpoint.settings.panorama = panorama;
    }

    /// The exposure of the last draw list, in stops, whether it was given or automatic.
    pub fn exposure_stops(&self) -> f32 {
        self.lights.stops
    }

    /// What the lights asked for that the last draw list does not have.
    pub fn light_warnings(&self) -> &[LightWarning] {
        &self.lights.warnings
    }

    /// The layers that it shows.
    pub fn layers(&self) -> Layers {
        self.viewpoint.settings.layers
    }

    /// Leaves out what is in none of these layers, with its lights and its shadows. By default a view
    /// has them all.
    pub fn set_layers(&mut self, layers: Layers) {
        self.viewpoint.settings.layers = layers;
    }

    /// The highlights, of which the last wins where they overlap.
    pub fn highlights_mut(&mut self) -> &mut Vec<Highlight> {
        &mut self.viewpoint.settings.highlights
    }

    /// The meshes that this view shows besides the scene's.
    pub fn guides_mut(&mut self) -> &mut Vec<Guide> {
        &mut self.viewpoint.settings.guides
    }

    /// Draws every mesh that is not highlighted with one material, or with `None` as it says.
    pub fn set_material(&mut self, material: Option<Arc<Material>>) {
        self.viewpoint.settings.material = material;
    }

    /// Draws every mesh with one fill, or with `None` as it says.
    pub fn set_fill(&mut self, fill: Option<Fill>) {
        self.viewpoint.settings.fill = fill;
    }

    /// The last draw list that was made.
    pub fn draw_list(&self) -> &DrawList {
        &self.list
    }

    /// What it took to make.
    pub fn stats(&self) -> FrameStats {
        self.stats
    }

    /// The world transform that an occurrence is drawn with in this view, billboards turned, unless
    /// it is hidden, or in layers or a level of detail that the view does not show.
    pub fn as_drawn(&self, at: Occurrence<'_>) -> Option<Transform> {
        let is_shown = at.is_visible()
            && at.layers().intersects(self.layers())
            && self.culler.levels.would_show(at, &self.viewpoint);
        is_shown.then(|| super::facing::as_drawn(at, &self.viewpoint))
    }

    /// A world box around an occurrence's own content in this view: posed, with billboards turned.
    pub fn content_bounds(&self, at: Occurrence<'_>) -> Aabb {
        let (world, bounds) = super::facing::bounded(at, &self.viewpoint);
        bounds.transformed(&world)
    }

    /// Where an occurrence's own content can be for any camera, if a billboard turns it: within a
    /// world box, or so many logical pixels outside that.
    pub fn billboard_bounds(&self, at: Occurrence<'_>) -> Option<(Aabb, f64)> {
        super::facing::billboard_bounds(at, &self.viewpoint)
    }
}

impl fmt::Debug for ViewState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Settings { camera, size, .. } = &self.viewpoint.settings;
        f.debug_struct("ViewState")
            .field("camera", camera)
            .field("size", size)
            .finish_non_exhaustive()
    }
}

impl Settings {
    pub(super) fn aspect(&self) -> f64 {
        f64::from(self.size.x) / f64::from(self.size.y)
    }

    /// The size in the world of a logical pixel at `depth` in front of the camera.
    pub(super) fn pixel_at(&self, depth: f64) -> f64 {
        self.camera.lens.height_at(depth) * f64::from(self.pixel_scale) / f64::from(self.size.y)
    }

    /// Becomes equal to `other`, without allocating.
    pub(super) fn copy(&mut self, other: &Self) {
        self.camera = other.camera;
        self.size = other.size;
        self.pixel_scale = other.pixel_scale;
        self.detail = other.detail;
        self.lighting = other.lighting;
        self.panorama.clone_from(&other.panorama);
        self.layers = other.layers;
        self.highlights.clone_from(&other.highlights);
        self.guides.clone_from(&other.guides);
        self.material = other.material.clone();
        self.fill = other.fill;
    }

    pub(super) fn validate(&self) -> Result<()> {
        let Camera { position, rotation, lens } = self.camera;
        let mut materials = self.guides.iter().map(|guide| &guide.material).chain(&self.material);
        let mut outlines = self.highlights.iter().filter_map(|highlight| highlight.outline);
        let fault = if !position.is_finite() || !rotation.is_normalized() {
            "the camera needs a finite position and a unit rotation"
        } else if !lens.is_valid() {
            "the lens encloses no volume"
        } else if !(self.pixel_scale.is_finite() && self.pixel_scale > 0.0) {
            "the pixel scale must be finite and above zero"
        } else if !(0.0..=f32::MAX).contains(&self.detail.tolerance) {
            "the tolerance must be finite, and not below zero"
        } else if !outlines.all(|width| (0.0..=MAX_OUTLINE_WIDTH).contains(&width)) {
            "an outline must be from 0 to 32 pixels wide"
        } else if !self.guides.iter().all(|guide| guide.transform.is_finite()) {
            "a guide needs a finite transform"
        } else if !materials.all(|material| material.validate().is_ok()) {
            "the view has a material that a scene would refuse"
        } else {
            let of_panorama = self.panorama.as_ref().map_or(Ok(()), Panorama::check);
            return self.lighting.check().and(of_panorama).map_err(Error::InvalidView);
        };
        Err(Error::InvalidView(fault))
    }
}
