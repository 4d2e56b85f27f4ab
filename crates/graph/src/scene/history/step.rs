//! One step of the history: the reversals that edits leave, and how they are run.

use super::HistoryMark;
use super::values::Values;
use crate::field::Fields;
use crate::id::{EdgeIndex, EdgeKey, NodeIndex};
use crate::scene::presets::Presets;
use crate::store::{Index, Map};
use crate::table::Parked;
use crate::topology::Ends;
use crate::{Appearance, EdgeId, Hook, PathId, Result, Scene};

#[derive(Default)]
pub(super) struct Step {
    pub(super) label: String,
    /// The mark while it is the last step done.
    pub(super) mark: HistoryMark,
    /// The changes whose order matters.
    reversals: Vec<Reversal>,
    /// Keeps alive every node that the reversals name by slot.
    hooks: Vec<Hook>,
    pub(super) values: Values,
}

impl Step {
    pub(super) fn new(label: String) -> Self {
        Self { label, ..Self::default() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.reversals.is_empty() && self.values.is_empty()
    }

    /// Takes on the edits that came next.
    pub(super) fn join(&mut self, later: Self) {
        if !later.is_empty() {
            self.mark = later.mark;
        }
        self.reversals.extend(later.reversals);
        self.hooks.extend(later.hooks);
        self.values.join(later.values);
    }
}

pub(in crate::scene) enum Reversal {
    PathSettings {
        path: PathId,
        old: Appearance,
        fields: Fields,
    },
    Presets(NodeIndex, Presets),
    PathBudget(usize),
    Remove(EdgeId),
    Restore {
        edge: EdgeIndex,
        ends: Ends,
        before: Option<EdgeId>,
        was_first_parent: bool,
        parked: Parked,
    },
    Move {
        edge: EdgeId,
        parent: NodeIndex,
        before: Option<EdgeId>,
        parked: Parked,
    },
    Retarget {
        edge: EdgeId,
        child: NodeIndex,
        edges: Map<EdgeKey, EdgeKey>,
        was_first_parent: bool,
        parked: Parked,
    },
}

impl Scene {
    /// Remembers how to take back a change that involves `nodes`.
    #[cold]
    pub(in crate::scene) fn log(&mut self, nodes: &[NodeIndex], reversal: Reversal) {
        if !self.history.is_recording() {
            return;
        }
        let hooks: Vec<Hook> = nodes.iter().map(|&node| self.hook_slot(node)).collect();
        if let Some(step) = &mut self.history.recording {
            step.hooks.extend(hooks);
            step.reversals.push(reversal);
        }
    }

    pub(super) fn run(&mut self, step: &mut Step) -> Result<()> {
        while let Some(mut reversal) = step.reversals.pop() {
            let outcome = self.run_one(&mut reversal);
            self.release(reversal);
            outcome?;
        }
        self.restore(std::mem::take(&mut step.values));
        Ok(())
    }

    fn run_one(&mut self, reversal: &mut Reversal) -> Result<()> {
        // If the edge that came next has gone, the last place is as good as any.
        let successor = |scene: &Self, parent: NodeIndex, before: Option<EdgeId>| {
            let before = before.and_then(|edge| scene.edge_slot(edge).ok());
            before
                .filter(|&edge| scene.graph.topology.ends(edge).parent == parent)
                .unwrap_or(EdgeIndex::NONE)
        };
        match reversal {
            Reversal::PathSettings { path, old, fields } => {
                let mut path = self.edit_path(*path)?;
                path.change_appearance(*fields, |own| own.copy_fields(old, *fields))?;
            }
            Reversal::Presets(node, presets) => self.set_presets(*node, std::mem::take(presets)),
            Reversal::PathBudget(paths) => self.set_path_budget(*paths),
            Reversal::Remove(edge) => self.remove(*edge)?,
            Reversal::Restore { edge, ends, before, was_first_parent, parked } => {
                self.wire_again(*edge, *ends, successor(self, ends.parent, *before), parked)?;
                if *was_first_parent {
                    self.graph.topology.make_first_parent(*edge);
                }
                *edge = EdgeIndex::NONE;
            }
            Reversal::Move { edge, parent, before, parked } => {
                self.rewire(
                    self.edge_slot(*edge)?,
                    *parent,
                    successor(self, *parent, *before),
                    parked,
                )?;
            }
            Reversal::Retarget { edge, child, edges, was_first_parent, parked } => {
                let edge = self.edge_slot(*edge)?;
                self.retarget(edge, *child, edges, parked)?;
                if *was_first_parent {
                    self.graph.topology.make_first_parent(edge);
                }
            }
        }
        Ok(())
    }

    /// Gives up the slots that a reversal was keeping aside.
    fn release(&mut self, reversal: Reversal) {
        if let Reversal::Restore { edge, .. } = reversal
            && edge != EdgeIndex::NONE
        {
            self.graph.topology.edges.reattach(edge);
            self.graph.free_edge(edge);
        }
        if let Reversal::Restore { parked, .. }
        | Reversal::Move { parked, .. }
        | Reversal::Retarget { parked, .. } = reversal
        {
            self.table.release(parked);
        }
    }

    pub(super) fn forget(&mut self, step: Step) {
        step.reversals.into_iter().for_each(|reversal| self.release(reversal));
    }
}
