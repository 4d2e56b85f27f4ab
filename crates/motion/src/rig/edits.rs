//! How a rig follows edits to its scene: copies, undo, and `make_unique`.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use foldhash::{HashMap, HashSet};
use pleach_graph::{Attachment, NodeId, NodeMap, NodeRef, Scene, Unshared};

use super::library::{BoundClip, Library};
use super::mixer::Mixer;
use super::{Players, Rig};
use crate::Route;
use crate::attached::attached;
use crate::clock::Clock;

impl Attachment for Rig {
    fn remap(&mut self, map: &NodeMap) {
        Arc::make_mut(&mut self.library).remap(map);
    }

    /// The clips that were added since the step stay, with their players.
    fn undone(&self, before: Option<Self>, after: &Self) -> Option<Self> {
        let known = after.library.clips.len();
        let later = self.library.clips.get(known..).unwrap_or_default();
        let mut rig = before.or_else(|| (!later.is_empty()).then(Self::default))?;
        let kept = rig.library.clips.len();
        if rig.players == after.players {
            let earlier = self.players.iter().filter(|&&(clip, _)| clip < kept.min(known));
            rig.players = earlier.copied().collect();
            rig.before_preview.clone_from(&self.before_preview);
        }
        rig.players.extend(renumbered(&self.players, known, kept));
        if Arc::ptr_eq(&rig.library, &after.library) && self.library.clips.len() >= known {
            rig.library = self.library.clone();
        } else {
            for BoundClip { clip, targets, .. } in later {
                Arc::make_mut(&mut rig.library).push(clip.clone(), targets.clone());
            }
        }
        Some(rig)
    }

    /// What the old rig had posed returns to rest, and the new one shows at once, unless it is from a
    /// file, whose nodes show what they did.
    fn on_replaced(scene: &mut Scene, node: NodeId, old: Option<&Self>) {
        if let Some(old) = old {
            let played = old.players.iter().flat_map(|&(clip, _)| old.library.slots_of(clip));
            played.for_each(|slot| slot.return_to_rest(scene));
        }
        match attached::<Self>(scene, node) {
            Some(rig) if !rig.incoming_rest.is_empty() => apply_incoming_rest(scene, node),
            Some(rig) if !rig.players.is_empty() => show_at_once(scene, node),
            _ => {}
        }
    }

    fn on_unshared(scene: &mut Scene, change: &Unshared) {
        let parent = scene.edge(change.edge).map(|edge| edge.parent.id());
        for node in rigs_above(scene, parent.into_iter()) {
            let followed = attached(scene, node).and_then(|rig| follow(scene, node, rig, change));
            if let Some((rig, mut node)) = followed.zip(scene.edit(node).ok()) {
                node.attach(rig);
            }
        }
    }
}

/// The players of the clips from index `from` on, once those clips start at index `to`.
fn renumbered(players: &Players, from: usize, to: usize) -> Players {
    let later = players.iter().filter(|(clip, _)| *clip >= from);
    later.map(|&(clip, player)| (clip - from + to, player)).collect()
}

/// Poses a rig with no [`Motion`](crate::Motion).
pub(super) fn show_at_once(scene: &mut Scene, node: NodeId) {
    restamp(scene, node);
    Mixer::default().pose(scene, node, Clock::of(scene).seconds, &mut None);
}

fn apply_incoming_rest(scene: &mut Scene, node: NodeId) {
    let rest = restamp(scene, node).map(|rig| std::mem::take(&mut rig.incoming_rest));
    rest.iter().flatten().for_each(|rest| rest.apply(scene));
}

/// Makes any [`Motion`](crate::Motion) forget what it last showed of a rig.
fn restamp(scene: &mut Scene, node: NodeId) -> Option<&mut Rig> {
    static NEXT_STAMP: AtomicU64 = AtomicU64::new(1);
    let rig = scene.edit(node).ok()?.into_attachment::<Rig>()?;
    rig.stamp = NEXT_STAMP.fetch_add(1, Ordering::Relaxed);
    Some(rig)
}

/// The rigs at and above some nodes, in order of id.
pub(super) fn rigs_above(scene: &Scene, nodes: impl Iterator<Item = NodeId>) -> Vec<NodeId> {
    let mut pending: Vec<NodeRef<'_>> = nodes.filter_map(|node| scene.node(node).ok()).collect();
    let mut seen = HashSet::default();
    let mut rigs = Vec::new();
    while let Some(node) = pending.pop() {
        if seen.insert(node.id()) {
            rigs.extend(node.attachment::<Rig>().map(|_| node.id()));
            pending.extend(node.parents().map(|edge| edge.parent));
        }
    }
    rigs.sort_unstable();
    rigs
}

/// The rig once some occurrences of its targets have become copies, if any has. A channel goes to
/// the copy, stays with the original, or is repeated, as its route names the one, the other or both.
fn follow(scene: &Scene, root: NodeId, rig: &Rig, change: &Unshared) -> Option<Rig> {
    rig.library.slots.iter().find(|slot| change.map.get(slot.node).is_some())?;
    let mut subgraphs = HashMap::<NodeId, HashSet<NodeId>>::default();
    let mut library = Library::default();
    for bound in &rig.library.clips {
        let mut targets = bound.targets.clone();
        let mut repeated = Vec::new();
        for (index, channel) in bound.clip.channels().iter().enumerate() {
            let original = targets[index];
            let Some(copy) = change.map.get(original) else { continue };
            let scope = scope_of(scene, root, &channel.route);
            let named = subgraphs.entry(scope).or_insert_with(|| {
                scene.node(scope).into_iter().flat_map(NodeRef::subgraph).map(NodeRef::id).collect()
            });
            match (named.contains(&original), named.contains(&copy)) {
                (true, false) => {}
                (false, true) => targets[index] = copy,
                _ => {
                    repeated.push(index);
                    targets.push(copy);
                }
            }
        }
        let clip = if repeated.is_empty() {
            bound.clip.clone()
        } else {
            bound.clip.with_copies_of(&repeated)
        };
        library.push(clip, targets);
    }
    Some(Rig { library: Arc::new(library), ..rig.clone() })
}

/// The last node on a route that its names still lead to without doubt.
fn scope_of(scene: &Scene, root: NodeId, route: &Route) -> NodeId {
    let Route::Names(names) = route else { return root };
    let follow = |node, name: &String| scene.find(node, &[name]).map_err(|_| node);
    let above_target = &names[..names.len().saturating_sub(1)];
    above_target.iter().try_fold(root, follow).unwrap_or_else(|last| last)
}
