//! The clock that animation reads.

/// Time that can be paused, sped up and set. NaN and infinity leave it as it was.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    seconds: f64,
    /// The time that the last update was given.
    previous: f64,
    speed: f64,
    paused: bool,
}

impl Default for Clock {
    /// At zero, and running at the speed of real time.
    fn default() -> Self {
        Self { seconds: 0.0, previous: 0.0, speed: 1.0, paused: false }
    }
}

impl Clock {
    /// The time.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// How far the time has moved since the last update, seeks included. The deltas add up to the
    /// time, so one may be long, zero or negative.
    pub fn delta(&self) -> f64 {
        self.seconds - self.previous
    }

    /// Sets the time.
    pub fn seek(&mut self, seconds: f64) {
        if seconds.is_finite() {
            self.seconds = seconds;
        }
    }

    /// The seconds that pass in one real second.
    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// Sets the speed. Below zero, time runs backwards.
    pub fn set_speed(&mut self, speed: f64) {
        if speed.is_finite() {
            self.speed = speed;
        }
    }

    /// Whether it is paused.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Pauses or resumes.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// Whether time passes: it is not paused, and has some speed.
    pub fn is_running(&self) -> bool {
        !self.paused && self.speed != 0.0
    }

    pub(crate) fn advance(&mut self, real_seconds: f64) {
        if self.is_running() {
            self.seek(self.seconds + real_seconds * self.speed);
        }
    }

    /// Measures the next delta from `seconds`.
    pub(crate) fn mark(&mut self, seconds: f64) {
        self.previous = seconds;
    }
}
