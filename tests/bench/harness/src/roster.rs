//! Who takes part, and in what.

use crate::{models, op::Op, program::Program};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Pleach,
    /// Another scene graph. The best of them sets a cell's target.
    Peer,
    /// It sets no target: it is not a scene graph, or it draws what Pleach has simplified.
    Comparison,
}

/// A subject at one of its settings.
#[derive(Debug)]
pub(crate) struct Entrant {
    pub(crate) name: &'static str,
    pub(crate) role: Role,
    pub(crate) program: Program,
    /// What its program is told after the scene.
    pub(crate) setting: Option<&'static str>,
}

pub(crate) static ROSTER: [Entrant; 9] = [
    entrant("pleach", Role::Pleach, Program::Pleach, None),
    entrant("bevy-serial", Role::Peer, Program::SerialBevy, None),
    entrant("bevy-threads", Role::Peer, Program::ThreadedBevy, Some("dynamic")),
    entrant("bevy-static", Role::Peer, Program::ThreadedBevy, Some("static")),
    entrant("bevy-static-1", Role::Peer, Program::ThreadedBevy, Some("static-1")),
    entrant("osg", Role::Peer, Program::Osg, None),
    entrant("three", Role::Peer, Program::Three, None),
    entrant("floor-vertex", Role::Comparison, Program::Floor, Some("vertex")),
    entrant("floor-fragment", Role::Comparison, Program::Floor, Some("fragment")),
];

pub(crate) const fn entrant(
    name: &'static str,
    role: Role,
    program: Program,
    setting: Option<&'static str>,
) -> Entrant {
    Entrant { name, role, program, setting }
}

/// The names that choose entrants: their own and their families'.
pub(crate) fn names() -> Vec<&'static str> {
    let mut names: Vec<_> = ROSTER
        .iter()
        .chain(&models::ROSTER)
        .flat_map(|entrant| [entrant.family(), entrant.name])
        .collect();
    names.sort_unstable();
    names.dedup();
    names
}

impl Entrant {
    /// Its name without its setting.
    pub(crate) fn family(&self) -> &'static str {
        self.name.split_once('-').map_or(self.name, |(family, _)| family)
    }

    pub(crate) fn does(&self, op: Op, scene: &str) -> bool {
        use Op::*;
        let is_frame = matches!(op, FrameAll | FramePart);
        let is_query = matches!(op, Cull | CullChurned | Prepare | Pick);
        // Without sharing, `shared` is only `tree` again.
        let suits_trees = scene != "shared";
        match self.program {
            Program::Pleach => true,
            Program::SerialBevy | Program::ThreadedBevy => {
                suits_trees && !is_frame && !is_query && op != Clips
            }
            // It keeps no world transforms, so it has nothing to compare with an update.
            Program::Osg => is_frame || matches!(op, Cull | Prepare | Pick),
            // It is the best only at clips and in small scenes, and the other large ones take it minutes.
            Program::Three => matches!(scene, "rigs" | "rigs100" | "rigs1k" | "mixed") && !is_frame,
            Program::Floor => is_frame,
            Program::Vtk => false,
        }
    }
}
