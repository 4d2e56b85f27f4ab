//! What a failed lookup says of the names that came near. It looks at a bounded part of any graph.

use std::collections::VecDeque;

use super::Scene;
use crate::Error;
use crate::id::NodeIndex;

/// The most names that a message offers.
const OFFERED: usize = 3;
/// The most edges that are followed in search of near names, or up from a rival.
const SEARCHED: usize = 2048;
/// The most names that say where a rival is.
const ROUTE_NAMES: usize = 4;

impl Scene {
    /// The error for a name with no match or with several. `ancestry` gives a match's nodes, upwards.
    #[cold]
    pub(super) fn failed_lookup<T: Copy, I: Iterator<Item = NodeIndex>>(
        &self,
        start: NodeIndex,
        name: &str,
        matches: &[T],
        ancestry: impl Fn(T) -> I,
    ) -> Error {
        let under = self.label(start);
        if matches.is_empty() {
            let near = self.near_names(start, name);
            return Error::NameNotFound { under, name: name.into(), near };
        }
        let route = |&found: &T| {
            let nodes = ancestry(found).take(SEARCHED).take_while(|&node| node != start);
            let names = nodes.filter_map(|node| self.node_at(node).name());
            let mut names: Vec<&str> = names.take(ROUTE_NAMES).collect();
            names.reverse();
            names.join("/")
        };
        let rivals = matches.iter().take(OFFERED).map(route).collect();
        Error::AmbiguousName { under, name: name.into(), matches: matches.len(), rivals }
    }

    /// A node, its first parent, and so on.
    pub(super) fn first_ancestry(&self, node: NodeIndex) -> impl Iterator<Item = NodeIndex> {
        let topology = &self.graph.topology;
        let parent =
            |&node: &NodeIndex| Some(topology.ends(topology.parent_edges(node).next()?).parent);
        std::iter::successors(Some(node), parent)
    }

    /// The names most like `wanted` among the nodes nearest below `start`.
    fn near_names(&self, start: NodeIndex, wanted: &str) -> Vec<String> {
        let mut near: Vec<(usize, &str)> = Vec::new();
        let mut parents = VecDeque::from([start]);
        let mut budget = SEARCHED;
        while let Some(parent) = parents.pop_front() {
            for child in self.graph.topology.children(parent).take(budget) {
                budget -= 1;
                parents.push_back(child);
                let name = self.node_at(child).name();
                near.extend(name.and_then(|name| Some((distance(wanted, name)?, name))));
            }
        }
        near.sort_unstable();
        near.dedup();
        near.into_iter().take(OFFERED).map(|(_, name)| name.into()).collect()
    }
}

/// How far apart two names are, if they differ only by case and by one slip of the hand, or if one
/// is the other with something added, as `Wheel.001` is.
fn distance(wanted: &str, name: &str) -> Option<usize> {
    let is_same = |(a, b): &(u8, u8)| a.eq_ignore_ascii_case(b);
    let shorter = wanted.len().min(name.len());
    let start = wanted.bytes().zip(name.bytes()).take_while(is_same).count();
    let end = wanted.bytes().rev().zip(name.bytes().rev()).take_while(is_same).count();
    let common = (start + end).min(shorter);
    let different = wanted.len().max(name.len()) - common;
    let is_slip = different <= 2 && common >= different;
    let is_extended = common == shorter && common >= 3;
    (is_slip || is_extended).then_some(different)
}
