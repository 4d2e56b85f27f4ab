//! One behaviour under way, of those that read the scene or have state.

use pleach_graph::{Attachment, Local, NodeId, Scene};
use pleach_math::DVec3;

use super::closure::Running;
use super::trail::Track;
use super::{Behaviour, Pass, Tick, set_joint_value};
use crate::attached::attached;
use crate::{Error, Result};

/// The transform that a node rested at before a behaviour with state first moved it.
#[derive(Clone)]
pub(crate) struct Start(pub(super) Local);

impl Attachment for Start {}

#[derive(Default)]
pub(super) struct State {
    /// A checked copy, and the revision that it is of. In a large scene, finding the attachment
    /// costs more than running it.
    copy: Option<(Behaviour, u64)>,
    /// Where a chase had got to at the last step.
    chased_to: Option<DVec3>,
    track: Track,
    running: Option<Running>,
}

impl State {
    /// Runs a node's behaviour, and says whether it may change with time.
    pub(super) fn run(
        &mut self,
        scene: &mut Scene,
        node: NodeId,
        seconds: f64,
        pass: Pass,
    ) -> Result<bool> {
        // An earlier closure may have changed any behaviour, or had its node freed.
        self.catch_up(scene, node)?;
        let Some((behaviour, _)) = &self.copy else { return Ok(false) };
        let (Pass::Step { delta } | Pass::Frame { since_step: delta }) = pass;
        let is_step = matches!(pass, Pass::Step { .. });
        match behaviour {
            Behaviour::Spin(_) | Behaviour::Orbit(_) | Behaviour::Wobble(_) => {
                behaviour.apply_cyclic(&mut scene.edit(node)?, seconds)?;
            }
            Behaviour::LookAt(look) => {
                if let Some(point) = look.target.seen_by(scene, node, DVec3::ZERO) {
                    look.apply(&mut scene.edit(node)?, point)?;
                }
                return Ok(false);
            }
            Behaviour::Follow(follow) => {
                let Some(goal) = follow.target.seen_by(scene, node, follow.offset) else {
                    return Ok(false);
                };
                let mut node = scene.edit(node)?;
                let here = || node.get().transform().translation;
                let next = follow.chase(*self.chased_to.get_or_insert_with(here), goal, delta);
                if is_step {
                    self.chased_to = Some(next);
                }
                node.set_translation(next)?;
                return Ok(next != goal);
            }
            Behaviour::Mimic(mimic) => {
                if let Some(goal) = mimic.goal(scene) {
                    set_joint_value(&mut scene.edit(node)?, goal)?;
                }
                return Ok(false);
            }
            Behaviour::Trail(trail) if is_step => self.track.record(trail, scene, seconds),
            Behaviour::Trail(trail) => return Ok(self.track.show(trail, scene, node, seconds)?),
            Behaviour::Closure(closure) if closure.is_stepped() && !is_step => {}
            Behaviour::Closure(closure) => closure
                .call(scene, Tick { node, seconds, delta }, &mut self.running)
                .map_err(|cause| Error::closure(scene, node, cause))?,
        }
        Ok(true)
    }

    fn catch_up(&mut self, scene: &mut Scene, node: NodeId) -> Result<()> {
        let revision = scene.attachment_revision::<Behaviour>();
        self.copy.take_if(|(_, copied)| *copied != revision);
        if self.copy.is_none()
            && let Some(behaviour) = attached::<Behaviour>(scene, node).cloned()
        {
            behaviour.check().map_err(|cause| Error::setting(scene, node, cause))?;
            if behaviour.has_state() && attached::<Start>(scene, node).is_none() {
                let start = Start(scene.node(node)?.rest_local());
                scene.edit(node)?.attach(start);
                *self = Self::default();
            }
            self.copy = Some((behaviour, revision));
        }
        Ok(())
    }
}
