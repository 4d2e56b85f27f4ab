//! One step of the history: the reversals that edits leave, and how they are run.

use super::HistoryMark;
use crate::graph::Properties;
use crate::store::{Life, Map, NONE, Set};
use crate::table::Parked;
use crate::topology::Ends;
use crate::{Appearance, EdgeId, Hook, PathId, Result, Scene};

#[derive(Default)]
pub(super) struct Step {
    pub(super) label: String,
    /// The mark while it is the last step done.
    pub(super) mark: HistoryMark,
    pub(super) reversals: Vec<Reversal>,
    /// Keeps alive every node that the reversals name by slot.
    hooks: Vec<Hook>,
    /// The nodes whose properties are in `reversals` already.
    saved: Set<u32>,
}

impl Step {
    pub(super) fn new(label: String) -> Self {
        Self { label, ..Self::default() }
    }

    /// Takes on the edits that came next. Properties that are saved already are not saved again.
    pub(super) fn join(&mut self, mut more: Self) {
        let known = self.reversals.len();
        if !more.reversals.is_empty() {
            self.mark = more.mark;
        }
        self.reversals.extend(more.reversals.into_iter().filter(|reversal| {
            !matches!(reversal, Reversal::Properties(node, _) if !self.saved.insert(*node))
        }));
        if self.reversals.len() > known {
            self.hooks.append(&mut more.hooks);
        }
    }
}

pub(in crate::scene) enum Reversal {
    Properties(u32, Box<Properties>),
    PathSettings(PathId, Appearance),
    Remove(EdgeId),
    Restore { edge: u32, ends: Ends, before: Option<EdgeId>, parked: Parked },
    Move { edge: EdgeId, parent: u32, before: Option<EdgeId>, parked: Parked },
    Retarget { edge: EdgeId, child: u32, edges: Map<Life, Life>, parked: Parked },
}

impl Scene {
    /// Remembers how to take back a change that involves `nodes`.
    #[cold]
    pub(in crate::scene) fn log(&mut self, nodes: &[u32], reversal: Reversal) {
        let hooks: Vec<Hook> = nodes.iter().map(|&node| self.hook_slot(node)).collect();
        if let Some(step) = &mut self.history.recording {
            step.hooks.extend(hooks);
            step.reversals.push(reversal);
        }
    }

    /// Remembers a node's properties, once in each step.
    #[cold]
    pub(in crate::scene) fn log_properties(&mut self, node: u32) {
        if self.history.recording.as_mut().is_some_and(|step| step.saved.insert(node)) {
            self.log(&[node], Reversal::Properties(node, Box::new(self.graph.properties(node))));
        }
    }

    pub(super) fn run(&mut self, step: &mut Step) -> Result<()> {
        while let Some(mut reversal) = step.reversals.pop() {
            let outcome = self.run_one(&mut reversal);
            self.release(reversal);
            outcome?;
        }
        Ok(())
    }

    fn run_one(&mut self, reversal: &mut Reversal) -> Result<()> {
        // If the edge that came next has gone, the last place is as good as any.
        let place = |scene: &Self, parent: u32, before: Option<EdgeId>| {
            let before = before.and_then(|edge| scene.edge_slot(edge).ok());
            before.filter(|&edge| scene.graph.topology.ends(edge).parent == parent).unwrap_or(NONE)
        };
        match reversal {
            Reversal::Properties(node, properties) => {
                self.edit(self.node_id(*node))?.restore(properties);
            }
            Reversal::PathSettings(path, settings) => {
                self.edit_path(*path)?.set_appearance(std::mem::take(settings))?;
            }
            Reversal::Remove(edge) => self.remove(*edge)?,
            Reversal::Restore { edge, ends, before, parked } => {
                self.wire_again(*edge, *ends, place(self, ends.parent, *before), parked)?;
                *edge = NONE;
            }
            Reversal::Move { edge, parent, before, parked } => {
                self.rewire(
                    self.edge_slot(*edge)?,
                    *parent,
                    place(self, *parent, *before),
                    parked,
                )?;
            }
            Reversal::Retarget { edge, child, edges, parked } => {
                self.retarget(self.edge_slot(*edge)?, *child, edges, parked)?;
            }
        }
        Ok(())
    }

    /// Gives up the slots that a reversal was keeping aside.
    fn release(&mut self, reversal: Reversal) {
        if let Reversal::Restore { edge, .. } = reversal
            && edge != NONE
        {
            self.graph.release_edge(edge);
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
