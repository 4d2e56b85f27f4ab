//! Switches that cross-fade, and that choose by a rule.

use std::sync::Arc;

use pleach_graph::{Attachment, Control, Failure, Field, NodeId, NodeRef, Scene, Switch, View};

use crate::attached::{Attached, Change, attached, restore_on_undo};
use crate::clock::Fade;
use crate::error::not_negative;
use crate::{Error, Result};

type Choose = dyn Fn(View<'_>, NodeId) -> Result<Option<usize>, Failure> + Send + Sync;

/// The attachment that chooses a switch's child, or none, by reading the scene once its clips and
/// behaviours have run.
///
/// ```
/// use pleach_graph::{Node, Scene};
/// use pleach_motion::{NodeMotion, SwitchRule};
///
/// let mut scene = Scene::new();
/// let ball = scene.add(scene.root(), Node::new())?;
/// let is_near = SwitchRule::new(move |view, _| {
///     Ok(Some(usize::from(view.world(ball)?.translation.length() < 2.0)))
/// });
/// let faces = [Node::new().name("bored"), Node::new().name("eager")];
/// scene.add(scene.root(), Node::switch_by(is_near.fade(0.25)).children(faces))?;
/// # Ok::<(), pleach_motion::Error>(())
/// ```
#[derive(Clone)]
pub struct SwitchRule {
    choose: Arc<Choose>,
    fade: f64,
}

impl Attachment for SwitchRule {
    /// Undoing the step that added it puts back what the node showed.
    fn on_replaced(scene: &mut Scene, node: NodeId, _old: Option<&Self>) {
        restore_on_undo(scene, node, Field::Control);
    }
}

impl SwitchRule {
    /// A rule from a closure, which is handed the scene and the switch.
    pub fn new(
        choose: impl Fn(View<'_>, NodeId) -> Result<Option<usize>, Failure> + Send + Sync + 'static,
    ) -> Self {
        Self { choose: Arc::new(choose), fade: 0.0 }
    }

    /// Cross-fades to each new choice over some seconds. The rule is then asked in fixed steps.
    #[must_use]
    pub fn fade(self, seconds: f64) -> Self {
        Self { fade: seconds, ..self }
    }

    fn ask(&self, scene: &mut Scene, node: NodeId) -> Result<Option<usize>> {
        not_negative("fade's length", self.fade)
            .map_err(|cause| Error::setting(scene, node, cause))?;
        (self.choose)(scene.update(), node).map_err(|cause| Error::closure(scene, node, cause))
    }
}

impl std::fmt::Debug for SwitchRule {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SwitchRule").field("fade", &self.fade).finish_non_exhaustive()
    }
}

/// A cross-fade from any weights to one child, or to none.
#[derive(Clone)]
pub(crate) struct SwitchFade {
    from: Vec<f32>,
    to: Option<usize>,
    fade: Fade,
}

impl Attachment for SwitchFade {
    /// Undoing the step that added it puts back what the node showed.
    fn on_replaced(scene: &mut Scene, node: NodeId, _old: Option<&Self>) {
        restore_on_undo(scene, node, Field::Control);
    }
}

impl SwitchFade {
    pub(crate) fn new(node: NodeRef<'_>, to: Option<usize>, fade: Fade) -> Self {
        let weight = |position| match node.control() {
            Some(Control::Switch(switch)) => switch.weight(position),
            _ => 1.0,
        };
        Self { from: (0..node.children().count()).map(weight).collect(), to, fade }
    }

    pub(crate) fn is_heading_for(&self, child: Option<usize>, now: f64) -> bool {
        self.to == child && self.fade.start <= now && self.fade.progress(now) < 1.0
    }

    fn at(&self, now: f64) -> Switch {
        let progress = self.fade.progress(now) as f32;
        if progress == 1.0 {
            return showing(self.to);
        }
        let mix = |(position, from): (usize, &f32)| {
            (from + (f32::from(self.to == Some(position)) - from) * progress).clamp(0.0, 1.0)
        };
        Switch::Weights(self.from.iter().enumerate().map(mix).collect())
    }
}

fn showing(child: Option<usize>) -> Switch {
    child.map_or(Switch::Off, Switch::Child)
}

/// Every switch of a scene that fades or has a rule.
#[derive(Default)]
pub(crate) struct Switches {
    /// Each with the fade that its rule last started.
    ruled: Attached<SwitchRule, Option<SwitchFade>>,
    /// Each with what was last shown, so that a fade that is over leaves its switch alone.
    faded: Attached<SwitchFade, Option<(Fade, Option<usize>, f64)>>,
    have_state: bool,
}

impl Switches {
    /// Catches up with the scene, and says whether the rules may have changed.
    pub(crate) fn refresh(&mut self, scene: &Scene) -> bool {
        let changed = self.ruled.refresh(scene) == Change::Entries;
        if changed {
            self.have_state = self.ruled.attachments(scene).any(|(.., rule)| rule.fade != 0.0);
        }
        changed
    }

    pub(crate) fn have_state(&self) -> bool {
        self.have_state
    }

    pub(crate) fn rewind(&mut self) {
        self.ruled.entries.iter_mut().for_each(|(_, fade)| *fade = None);
    }

    pub(crate) fn step(&mut self, scene: &mut Scene, now: f64) -> Result<()> {
        self.run(scene, now, true).map(drop)
    }

    /// Sets every switch for a frame, and says whether any may change with time.
    pub(crate) fn show(&mut self, scene: &mut Scene, now: f64) -> Result<bool> {
        self.run(scene, now, false)
    }

    fn run(&mut self, scene: &mut Scene, now: f64, stepping: bool) -> Result<bool> {
        let mut moving = self.have_state;
        self.faded.refresh(scene);
        for (node, shown) in &mut self.faded.entries {
            let Some(fade) = attached::<SwitchFade>(scene, *node) else { continue };
            let progress = fade.fade.progress(now);
            let state = Some((fade.fade, fade.to, progress));
            moving |= progress < 1.0;
            if std::mem::replace(shown, state) != state {
                let switch = fade.at(now);
                scene.edit(*node)?.set_switch(switch)?;
            }
        }
        for &mut (node, ref mut current) in &mut self.ruled.entries {
            let Some(rule) = attached::<SwitchRule>(scene, node).cloned() else { continue };
            match current.as_mut().filter(|_| rule.fade != 0.0) {
                Some(current) => {
                    scene.edit(node)?.set_switch(current.at(now))?;
                    let choice = if stepping { rule.ask(scene, node)? } else { current.to };
                    if choice != current.to {
                        let fade = Fade { start: now, seconds: rule.fade };
                        *current = SwitchFade::new(scene.node(node)?, choice, fade);
                    }
                }
                None => {
                    let to = rule.ask(scene, node)?;
                    *current = Some(SwitchFade { from: Vec::new(), to, fade: Fade::default() });
                    scene.edit(node)?.set_switch(showing(to))?;
                }
            }
        }
        Ok(moving)
    }
}
