//! Keeping up with the scene: its up axis, a moving path, or one of its cameras.

use pleach_graph::{Result, Scene, ToPath};
use pleach_math::{DVec2, DVec3};

use super::{CameraControls, Pose};

impl CameraControls {
    /// Makes a path's origin the target, and travels with it without turning.
    pub fn follow(&mut self, scene: &Scene, path: impl ToPath) -> Result<&mut Self> {
        let path = scene.path(path)?;
        self.followed = Some(path.id());
        self.anchor = path.world().translation;
        Ok(self.set_pose(Pose { target: DVec3::ZERO, ..self.pose }))
    }

    /// Stops following, and stays where it is.
    pub fn stop_following(&mut self) -> &mut Self {
        self.pose.target = self.target();
        self.followed = None;
        self.anchor = DVec3::ZERO;
        self
    }

    /// Shows what one of the scene's cameras sees, until a move goes on from there. In a picture
    /// that is narrower than the camera's own frame, the view is widened to hold that.
    pub fn look_through(&mut self, scene: &Scene, path: impl ToPath) -> Result<&mut Self> {
        let path = scene.path(path)?;
        // Only the picture's shape matters, and a large one has that most exactly.
        let camera =
            path.camera_for((DVec2::new(self.aspect, 1.0).normalize() * 1e9).as_uvec2())?;
        let depth = (self.target() - camera.position).dot(camera.forward());
        let distance =
            if depth > camera.lens.range().0.max(0.0) { depth } else { self.pose.distance };
        self.stop_following()
            .look_at(camera.position, camera.position + camera.forward() * distance);
        self.scene_camera = Some((path.id(), camera));
        Ok(self)
    }

    /// Catches up with the scene's up axis and with the path that is followed or looked through,
    /// and lets go of one that has been cut. Call it after a frame's edits; the viewer does.
    pub fn track(&mut self, scene: &Scene) -> &mut Self {
        self.up = scene.up();
        match self.followed.map(|path| scene.world(path)) {
            Some(Ok(world)) if world.translation.is_finite() => self.anchor = world.translation,
            Some(_) => _ = self.stop_following(),
            None => {}
        }
        if self.looking_through().is_some_and(|path| self.look_through(scene, path).is_err()) {
            self.scene_camera = None;
        }
        self
    }
}
