//! Nodes that choose among their children, or turn them to the camera.

use pleach_math::DVec2;

use crate::Invalid;

/// What a node does to its children besides placing them.
#[derive(Clone, Debug, PartialEq)]
pub enum Control {
    /// It shows some and not others.
    Switch(Switch),
    /// It shows the one that suits their size on screen.
    Lod(Lod),
    /// It turns them, and its own content, to the camera.
    Billboard(Billboard),
    /// It draws them, and its own content, over the picture and at a point of it. A unit is a logical
    /// pixel: X is right, Y up, and Z says what is in front. The transforms above it do not count.
    /// They are left out of bounds, rays, collisions and surveys.
    OnScreen(ScreenAnchor),
}

/// Which children a switch shows. The rest are not drawn, lit from, bounded or hit.
#[derive(Clone, Debug, PartialEq)]
pub enum Switch {
    /// None.
    Off,
    /// The child at this position, if there is one.
    Child(usize),
    /// Each child, with its opacity and its lights scaled by its weight from 0 to 1. Children past
    /// the end of the list have none.
    Weights(Vec<f32>),
}

impl Switch {
    /// The weight of the child at `position`.
    pub fn weight(&self, position: usize) -> f32 {
        match self {
            Self::Off => 0.0,
            Self::Child(chosen) => f32::from(*chosen == position),
            Self::Weights(weights) => weights.get(position).copied().unwrap_or(0.0),
        }
    }
}

/// Levels of detail: the node's children, finest first. Each path chooses for itself, by the size
/// on screen of the finest level. Bounds, rays and collisions always use the finest.
#[derive(Clone, Debug, PartialEq)]
pub struct Lod {
    /// In falling order, the size in logical pixels below which each level gives way to the next.
    /// Below the last, the child after it is shown, or nothing if there is none.
    pub thresholds: Vec<f32>,
}

impl Lod {
    /// How far past a threshold a size must go to change level, so that hovering does not flicker.
    const HYSTERESIS: f64 = 1.1;

    /// The level for a size on screen, given the level that was shown last.
    pub(crate) fn level(&self, pixels: f64, last: Option<usize>) -> usize {
        let level_at = |size| self.thresholds.partition_point(|&limit| size < f64::from(limit));
        match last {
            Some(last) => {
                last.clamp(level_at(pixels * Self::HYSTERESIS), level_at(pixels / Self::HYSTERESIS))
            }
            None => level_at(pixels),
        }
    }
}

/// How a billboard's +Z faces the camera. Its position and scale are kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Billboard {
    /// Parallel to the screen, with +Y up it.
    Screen,
    /// Turning only about its own Y, as a tree does.
    Upright,
    /// As `Screen`, with one unit to the logical pixel at any distance, as a label is. Having no
    /// size in the world, it is left out of bounds, rays and collisions.
    Pixels,
}

/// A corner of the picture, the middle of an edge, or its centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "they are what they say")]
pub enum ScreenAnchor {
    TopLeft,
    Top,
    TopRight,
    Left,
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

impl ScreenAnchor {
    /// All of them, row by row.
    pub const ALL: [Self; 9] = {
        use ScreenAnchor::*;
        [TopLeft, Top, TopRight, Left, Center, Right, BottomLeft, Bottom, BottomRight]
    };

    /// Where it is, from (0, 0) at the bottom left to (1, 1) at the top right.
    pub fn place(self) -> DVec2 {
        DVec2::new(f64::from(self as u8 % 3), f64::from(2 - self as u8 / 3)) / 2.0
    }

    /// What it is called, such as "top left".
    pub fn name(self) -> &'static str {
        const NAMES: [&str; 9] = [
            "top left",
            "top",
            "top right",
            "left",
            "centre",
            "right",
            "bottom left",
            "bottom",
            "bottom right",
        ];
        NAMES[self as usize]
    }
}

impl Control {
    pub(crate) fn validate(&self) -> Result<(), Invalid> {
        match self {
            Self::Switch(Switch::Weights(weights)) => (weights.iter())
                .try_for_each(|&weight| Invalid::unless_within("switch weight", weight, 0.0..=1.0)),
            Self::Lod(Lod { thresholds }) => {
                Invalid::unless_finite(
                    "threshold",
                    thresholds.iter().all(|limit| limit.is_finite()),
                )?;
                Invalid::unless(thresholds.is_sorted_by(|a, b| a >= b), "the thresholds must fall")
            }
            Self::Switch(_) | Self::Billboard(_) | Self::OnScreen(_) => Ok(()),
        }
    }
}

/// What the controls along a path add up to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Branch {
    /// The product of the switches' weights.
    pub(crate) weight: f32,
    /// Whether the row is in some level of detail.
    pub(crate) levelled: bool,
    /// Whether the row is a billboard or below one. All that is on the screen counts.
    pub(crate) billboarded: bool,
    pub(crate) on_screen: bool,
    /// Whether the row exists only in pictures: a coarser level, or a size in pixels.
    pub(crate) camera_only: bool,
}

impl Default for Branch {
    fn default() -> Self {
        Self {
            weight: 1.0,
            levelled: false,
            billboarded: false,
            on_screen: false,
            camera_only: false,
        }
    }
}

impl Branch {
    /// Goes down to the child at `position` of a node with this control.
    pub(crate) fn descend(&mut self, control: &Control, position: usize) {
        match control {
            Control::Switch(switch) => self.weight *= switch.weight(position),
            Control::Lod(_) => {
                self.levelled = true;
                self.camera_only |= position > 0;
            }
            Control::Billboard(_) | Control::OnScreen(_) => {}
        }
    }

    /// Arrives at a node with this control.
    pub(crate) fn enter(&mut self, control: &Control) {
        self.on_screen |= matches!(control, Control::OnScreen(_));
        self.billboarded |= self.on_screen || matches!(control, Control::Billboard(_));
        self.camera_only |= self.on_screen || *control == Control::Billboard(Billboard::Pixels);
    }
}
