//! Players: a clip's place and weight, as functions of the scene's time.

use super::Playback;
use crate::Result;
use crate::clock::Fade;
use crate::error::{finite, not_negative};

/// What a clip does at its end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Repeat {
    /// It holds its last pose.
    Once,
    /// It starts again.
    #[default]
    Loop,
    /// It plays backwards, then forwards again.
    PingPong,
}

/// How one clip is playing on one rig. Nothing accumulates, so its reads take the scene's time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Player {
    duration: f64,
    repeat: Repeat,
    speed: f64,
    /// At the scene's time `since`, the clip was `played` seconds in, counting repeats.
    since: f64,
    played: f64,
    /// The weights before and after the fade.
    weights: [f64; 2],
    fade: Fade,
}

impl Player {
    /// At the start of its clip, with no weight.
    pub(super) fn new(duration: f64, now: f64) -> Self {
        Self {
            duration,
            repeat: Repeat::default(),
            speed: 1.0,
            since: now,
            played: 0.0,
            weights: [0.0; 2],
            fade: Fade::default(),
        }
    }

    /// What it does at the end of the clip.
    pub fn repeat(&self) -> Repeat {
        self.repeat
    }

    /// Seconds of the clip for each second of the scene.
    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// Its place in the clip, from zero to the clip's duration.
    pub fn position(&self, now: f64) -> f64 {
        let played = self.played(now);
        let duration = self.duration;
        match self.repeat {
            _ if duration == 0.0 => 0.0,
            Repeat::Once => played.clamp(0.0, duration),
            Repeat::Loop => played.rem_euclid(duration),
            Repeat::PingPong => duration - (played.rem_euclid(2.0 * duration) - duration).abs(),
        }
    }

    /// The scene's time at which it is at `position`, on the pass through the clip that it is making
    /// at `now`. There is none if it stands still.
    pub fn time_at(&self, position: f64, now: f64) -> Option<f64> {
        let pass = (self.played(now) / self.duration).floor();
        let played = match self.repeat {
            Repeat::Once => position,
            Repeat::PingPong if pass % 2.0 != 0.0 => (pass + 1.0) * self.duration - position,
            Repeat::Loop | Repeat::PingPong => pass * self.duration + position,
        };
        Some(self.since + (played - self.played) / self.speed).filter(|time| time.is_finite())
    }

    /// Its weight. A stopped clip has none.
    pub fn weight(&self, now: f64) -> f64 {
        let [from, to] = self.weights;
        let progress = self.fade.progress(now);
        from * (1.0 - progress) + to * progress
    }

    /// Whether it plays once and has reached its end.
    pub fn is_finished(&self, now: f64) -> bool {
        let played = self.played(now);
        self.repeat == Repeat::Once
            && if self.speed < 0.0 { played <= 0.0 } else { played >= self.duration }
    }

    pub(super) fn is_moving(&self, now: f64) -> bool {
        let runs = self.speed != 0.0 && self.duration > 0.0 && !self.is_finished(now);
        self.fade.progress(now) < 1.0 || (runs && self.weights[1] > 0.0)
    }

    /// Whether it has no weight and is not on its way to any.
    pub(super) fn is_stopped(&self, now: f64) -> bool {
        self.weight(now) == 0.0 && self.weights[1] == 0.0
    }

    pub(super) fn fade_to(&mut self, weight: f64, fade: Fade) {
        // Asking every frame for the fade that is under way must not keep starting it again.
        if self.weights[1] != weight || fade.seconds == 0.0 {
            self.weights = [self.weight(fade.start), weight];
            self.fade = fade;
        }
    }

    pub(super) fn playback(&self, now: f64) -> Playback {
        let start = if self.is_finished(now) { self.position(now) } else { self.played(0.0) };
        let (weights, fade) = match self.fade.progress(now) {
            1.0 => ([self.weights[1]; 2], Fade::default()),
            _ => (self.weights, self.fade),
        };
        let fade_start = fade.start;
        let fade_seconds = fade.seconds;
        Playback {
            repeat: self.repeat,
            speed: self.speed,
            start,
            weights,
            fade_start,
            fade_seconds,
        }
    }

    pub(super) fn from_playback(playback: Playback, duration: f64) -> Result<Self> {
        let Playback { repeat, speed, start, weights: [from, to], fade_start, fade_seconds } =
            playback;
        Ok(Self {
            duration,
            repeat,
            speed: finite("speed", speed)?,
            since: 0.0,
            played: finite("time", start)?,
            weights: [not_negative("weight", from)?, not_negative("weight", to)?],
            fade: Fade {
                start: finite("time", fade_start)?,
                seconds: not_negative("fade's length", fade_seconds)?,
            },
        })
    }

    fn played(&self, now: f64) -> f64 {
        self.played + (now - self.since) * self.speed
    }
}

/// A [`Player`], to change. Setters chain, and take effect from the scene's present time.
#[derive(Debug)]
pub struct PlayerMut<'a> {
    pub(super) player: &'a mut Player,
    pub(super) now: f64,
}

impl PlayerMut<'_> {
    /// Sets what happens at the end of the clip.
    pub fn set_repeat(&mut self, repeat: Repeat) -> &mut Self {
        if self.player.repeat != repeat {
            self.go_on_from(self.player.position(self.now)).player.repeat = repeat;
        }
        self
    }

    /// Plays to the end and holds the last pose.
    pub fn once(&mut self) -> &mut Self {
        self.set_repeat(Repeat::Once)
    }

    /// Plays forwards and backwards in turn.
    pub fn ping_pong(&mut self) -> &mut Self {
        self.set_repeat(Repeat::PingPong)
    }

    /// Sets the speed, with no jump in the pose. Zero pauses, and less plays backwards.
    pub fn set_speed(&mut self, speed: f64) -> Result<&mut Self> {
        if self.player.speed != finite("speed", speed)? {
            let played = match self.player.repeat {
                Repeat::Once => self.player.position(self.now),
                Repeat::Loop | Repeat::PingPong => self.player.played(self.now),
            };
            self.go_on_from(played).player.speed = speed;
        }
        Ok(self)
    }

    /// Goes to a time in the clip.
    pub fn seek(&mut self, seconds: f64) -> Result<&mut Self> {
        Ok(self.go_on_from(finite("time", seconds)?))
    }

    /// Sets the weight. Where the weights on a property add up to less than 1, the rest pose makes
    /// up the difference. Where they add up to more, only their ratios matter.
    pub fn set_weight(&mut self, weight: f64) -> Result<&mut Self> {
        self.fade_to(weight, 0.0)
    }

    /// Changes the weight steadily, over some seconds.
    pub fn fade_to(&mut self, weight: f64, seconds: f64) -> Result<&mut Self> {
        let fade = Fade { start: self.now, seconds: not_negative("fade's length", seconds)? };
        self.player.fade_to(not_negative("weight", weight)?, fade);
        Ok(self)
    }

    fn go_on_from(&mut self, played: f64) -> &mut Self {
        self.player.since = self.now;
        self.player.played = played;
        self
    }
}
