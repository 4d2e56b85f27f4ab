//! Finishing a model whose file states its own unit and axes, and shares its own parts.

use foldhash::HashMap;
use pleach_graph::{Child, NodeId, Scene};
use pleach_math::{Axis, Transform, Vec3};

use super::{Job, top};
use crate::limits::PATHS;
use crate::{Cause, Model};

impl Job<'_> {
    /// Whether this file was named by another.
    pub(crate) fn is_nested(&self) -> bool {
        self.depth > 0
    }

    /// Makes a model of some `nodes`, whose unit is `metres` long and which have `up` up. A scene
    /// that is opened for the file takes its axes.
    pub(crate) fn stated_model<C: Into<Child>>(
        &self,
        scene: &mut Scene,
        metres: f64,
        up: Axis,
        nodes: Vec<C>,
    ) -> Result<Model, Cause> {
        if self.is_whole && self.up.is_none() {
            scene.set_up(up);
        }
        let unit = Transform::from_scale(Vec3::splat(metres as f32));
        let conversion = self.conversion(Some(up), scene.up()) * unit;
        let hook = scene.insert(top(self.name, conversion, nodes))?;
        PATHS.check(count_paths(scene, hook.id())?, self.bytes_read())?;
        Ok(Model::new(hook))
    }
}

/// The paths that a node would bring to each place where it was attached.
fn count_paths(scene: &Scene, top: NodeId) -> Result<u64, Cause> {
    let mut counts = HashMap::<NodeId, u64>::default();
    // Each with whether its children have been counted.
    let mut waiting = vec![(scene.node(top)?, false)];
    while let Some((node, is_ready)) = waiting.pop() {
        let children = node.children().map(|edge| edge.child);
        if is_ready {
            let count = children.map(|child| counts[&child.id()]).fold(1, u64::saturating_add);
            counts.insert(node.id(), count);
        } else if !counts.contains_key(&node.id()) {
            waiting.push((node, true));
            waiting.extend(children.map(|child| (child, false)));
        }
    }
    Ok(counts[&top])
}
