//! The methods that put behaviours, switch rules and emitters on nodes.

use pleach_graph::{Content, Material, Node, NodeId, Scene, Switch};
use pleach_math::Color;

use crate::behaviour::Start;
use crate::clock::{Clock, Fade};
use crate::error::not_negative;
use crate::switch::SwitchFade;
use crate::{Behaviour, Emitter, Error, Result, SwitchRule, Trail};

/// Gives the [`Node`] builder its motion. A bad setting is reported when the scene is
/// [advanced](crate::Motion::advance_to).
pub trait NodeMotion: Sized {
    /// A node that gives off particles.
    fn emitter(emitter: Emitter) -> Self;

    /// A node that draws a trail, unlit and two pixels wide. It is orange unless given a colour.
    fn trail(trail: Trail) -> Self;

    /// A switch whose child is chosen by a rule.
    fn switch_by(rule: SwitchRule) -> Self;

    /// Sets the node's behaviour. A node has one: nest nodes to combine them.
    fn behave(self, behaviour: impl Into<Behaviour>) -> Self;
}

impl NodeMotion for Node {
    fn emitter(emitter: Emitter) -> Self {
        Self::new().content(Content::Particles).attach(emitter)
    }

    fn trail(trail: Trail) -> Self {
        Self::new().material(Material::unlit(Color::ORANGE).line_width(2.0)).behave(trail)
    }

    fn switch_by(rule: SwitchRule) -> Self {
        Self::switch(Switch::Off).attach(rule)
    }

    fn behave(self, behaviour: impl Into<Behaviour>) -> Self {
        self.attach(behaviour.into())
    }
}

/// Gives a [`Scene`] its time, and changes the motion of nodes that are already in it.
pub trait SceneMotion {
    /// The time in seconds that the scene was last [advanced](crate::Motion::advance_to) to.
    fn seconds(&self) -> f64;

    /// Sets a node's behaviour. To end it, [remove](pleach_graph::NodeMut::remove_attachment)
    /// the [`Behaviour`].
    fn behave(&mut self, node: impl Into<NodeId>, behaviour: impl Into<Behaviour>) -> Result<()>;

    /// Cross-fades a switch from what it shows now to one child, or to `None`. Asking again for
    /// the fade that is under way changes nothing.
    fn fade_switch(
        &mut self,
        switch: impl Into<NodeId>,
        child: impl Into<Option<usize>>,
        seconds: f64,
    ) -> Result<()>;
}

impl SceneMotion for Scene {
    fn seconds(&self) -> f64 {
        Clock::of(self).seconds
    }

    fn behave(&mut self, node: impl Into<NodeId>, behaviour: impl Into<Behaviour>) -> Result<()> {
        let node = node.into();
        let behaviour = behaviour.into();
        behaviour.check().map_err(|cause| Error::setting(self, node, cause))?;
        self.edit(node)?.attach(behaviour).remove_attachment::<Start>();
        Ok(())
    }

    fn fade_switch(
        &mut self,
        switch: impl Into<NodeId>,
        child: impl Into<Option<usize>>,
        seconds: f64,
    ) -> Result<()> {
        let fade = Fade { start: self.seconds(), seconds: not_negative("fade's length", seconds)? };
        let node = self.node(switch)?;
        let child = child.into();
        let is_under_way = |old: &SwitchFade| old.is_heading_for(child, fade.start);
        if !node.attachment().is_some_and(is_under_way) {
            let new = SwitchFade::new(node, child, fade);
            self.edit(node.id())?.attach(new);
        }
        Ok(())
    }
}
