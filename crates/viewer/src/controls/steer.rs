//! From input to moves of the camera.

use pleach_graph::View;
use pleach_math::{DVec2, DVec3, deg};

use super::CameraControls;
use crate::bindings::{actions, key_actions};
use crate::input::ZOOM_PER_NOTCH;
use crate::{Action, Binding, Input, Key, Trigger};

/// The turn for a drag from the top of the picture to its bottom.
const DEGREES_PER_HEIGHT: f64 = 240.0;
/// In distances to the target each second.
const FLYING_SPEED: f64 = 0.6;
const SHIFT_BOOST: f64 = 4.0;

impl CameraControls {
    /// Sets the point that [`Action::OrbitPicked`] goes round. The viewer picks it as a drag starts.
    pub fn set_pivot(&mut self, point: Option<DVec3>) -> &mut Self {
        self.pivot = point.filter(|point| point.is_finite()).map(|point| point - self.anchor);
        self
    }

    /// Moves as the input of the last `real_seconds` says to. Returns whether it is flying, and so
    /// must be called again even if no more input comes.
    pub fn steer(
        &mut self,
        view: View<'_>,
        input: &Input,
        bindings: &[Binding],
        real_seconds: f64,
    ) -> bool {
        for drag in input.drags() {
            let heights = drag.delta / input.size().y;
            let [right, up] = [-heights.x, heights.y].map(|by| deg(DEGREES_PER_HEIGHT) * by);
            for action in actions(bindings, Trigger::Drag(drag.button, drag.modifier)) {
                match action {
                    Action::Orbit => self.orbit(right, up),
                    Action::OrbitPicked => {
                        self.orbit_pivot(self.pivot.unwrap_or(self.pose.target), right, up)
                    }
                    Action::LookAround => {
                        self.look_around(self.fov * -heights.x, self.fov * heights.y)
                    }
                    Action::Pan => self.pan(input.to_ndc(drag.delta) - input.to_ndc(DVec2::ZERO)),
                    _ => self,
                };
            }
        }
        if input.wheel() != 0.0
            && actions(bindings, Trigger::Wheel).any(|action| action == Action::Zoom)
        {
            // What is followed stays where it is in the picture.
            let cursor = input.cursor().filter(|_| self.followed.is_none());
            let ndc = cursor.map_or(DVec2::ZERO, |cursor| input.to_ndc(cursor));
            self.zoom_at(ndc, ZOOM_PER_NOTCH.powf(input.wheel()));
        }
        for action in key_actions(bindings, input, input.pressed()) {
            match action {
                Action::FrameAll => self.frame_all(view),
                Action::TurnTo(side) => self.turn_to(side.angles()),
                Action::ToggleProjection => self.set_orthographic(!self.orthographic),
                _ => self,
            };
        }
        let held = key_actions(bindings, input, input.down());
        let heading: DVec3 =
            held.map(|action| if let Action::Fly(way) = action { way } else { DVec3::ZERO }).sum();
        let Some(heading) = heading.try_normalize() else { return false };
        let boost = if input.is_down(Key::Shift) { SHIFT_BOOST } else { 1.0 };
        self.fly(heading * FLYING_SPEED * boost * real_seconds);
        true
    }
}
