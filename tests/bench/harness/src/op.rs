//! The kinds of work that are measured, and what Pleach aims for in each.

use std::fmt;

use clap::ValueEnum;

/// One row of a scene's table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub(crate) enum Op {
    /// Create the scene and update it
    Build,
    /// Set every rotation and update
    AnimateAll,
    /// Set a hundredth of the rotations and update
    #[value(name = "animate-1%")]
    AnimateSome,
    /// Update with nothing changed
    Idle,
    /// Move 100 units, replace 100 and update: the mean of 500 frames
    Churn,
    /// List what a view of a tenth of the scene sees
    Cull,
    /// Animate all, then make that view's draw list
    Prepare,
    /// Find the nearest hits of 1,000 rays
    Pick,
    /// Animate a hundredth and draw the whole scene
    FrameAll,
    /// Animate a hundredth and draw a tenth of the scene
    #[value(name = "frame-10%")]
    FramePart,
    /// Play a clip on every rig and update
    Clips,
    /// The resident bytes that the first build takes for each path
    Memory,
    /// The slowest of the churn frames
    ChurnWorst,
    /// Animate all, after the churn frames
    AnimateAllChurned,
    /// Cull, after the churn frames
    CullChurned,
}

/// What Pleach's figure should be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Target {
    /// At least this many times better than the best peer's.
    Ahead(f64),
    /// At most this many bytes.
    Bytes(f64),
    /// At most this many times its own figure for another op.
    Within(f64, Op),
}

impl Op {
    /// Whether it means anything on a scene.
    pub(crate) fn suits(self, scene: &str) -> bool {
        match self {
            // A churn frame is as large in every scene, so only a large scene's update is a measure of it.
            Self::ChurnWorst if matches!(scene, "mixed" | "rigs100" | "rigs1k") => false,
            Self::Churn | Self::ChurnWorst | Self::AnimateAllChurned | Self::CullChurned => {
                !matches!(scene, "shared" | "assembly" | "random")
            }
            Self::FrameAll | Self::FramePart => scene != "rigs1M",
            Self::Clips => scene == "rigs",
            // The resident set grows by whole pages, which swamp a small scene.
            Self::Memory => !matches!(scene, "rigs100" | "rigs1k"),
            _ => true,
        }
    }

    pub(crate) fn target(self, scene: &str) -> Target {
        let is_standard = matches!(scene, "flat" | "rigs" | "tree" | "shared" | "rigs1M");
        match self {
            Self::ChurnWorst => Target::Within(5.0, Self::AnimateAll),
            Self::AnimateAllChurned => Target::Within(1.3, Self::AnimateAll),
            Self::CullChurned => Target::Within(1.3, Self::Cull),
            _ if !is_standard => Target::Ahead(1.0),
            Self::Build | Self::Churn => Target::Ahead(4.0),
            Self::AnimateAll => Target::Ahead(4.0),
            Self::AnimateSome => Target::Ahead(10.0),
            Self::Idle => Target::Ahead(100.0),
            Self::Prepare if scene == "shared" => Target::Ahead(3.0),
            Self::Prepare => Target::Ahead(12.0),
            Self::Pick if matches!(scene, "tree" | "shared") => Target::Ahead(2.0),
            Self::Pick | Self::Cull => Target::Ahead(20.0),
            Self::FrameAll => Target::Ahead(2.5),
            Self::FramePart => Target::Ahead(2.0),
            Self::Clips => Target::Ahead(5.0),
            Self::Memory => Target::Bytes(208.0),
        }
    }
}

impl fmt::Display for Op {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

#[cfg(test)]
mod tests {
    use pleach_workload::{SCENES, Workload};

    use super::*;

    #[test]
    fn every_op_is_measured_once() {
        let mut order = crate::measure::ORDER;
        order.sort();
        assert_eq!(order, Op::value_variants());
    }

    #[test]
    fn churn_suits_the_scenes_that_have_units() {
        for scene in SCENES {
            assert_eq!(Op::Churn.suits(scene), !Workload::named(scene).unwrap().units.is_empty());
        }
    }
}
