//! Follows many routes from one rig, without searching the rig once for each.

use foldhash::HashMap;
use pleach_graph::{NodeId, NodeRef, Scene};

use crate::{Clip, Error, Result, Route};

/// After this many searches from one node, all the names below it are listed.
const SEARCHES: u32 = 8;

pub(super) struct Finder<'a> {
    scene: &'a Scene,
    rig: NodeRef<'a>,
    /// The rig's subgraph: as far as it has been needed, and the rest.
    listed: Vec<NodeRef<'a>>,
    unlisted: Box<dyn Iterator<Item = NodeRef<'a>> + 'a>,
    /// Where a name leads from a node. It takes a search to say where one that is repeated does.
    found: HashMap<(NodeId, &'a str), Option<NodeId>>,
    searches: HashMap<NodeId, u32>,
}

impl<'a> Finder<'a> {
    pub(super) fn new(scene: &'a Scene, rig: NodeRef<'a>) -> Self {
        Self {
            scene,
            rig,
            listed: Vec::new(),
            unlisted: Box::new(rig.subgraph()),
            found: HashMap::default(),
            searches: HashMap::default(),
        }
    }

    /// The node that one of a clip's routes leads to.
    pub(super) fn follow(&mut self, clip: &Clip, route: &'a Route) -> Result<NodeRef<'a>> {
        match route {
            Route::Names(names) => {
                let end = names.iter().try_fold(self.rig.id(), |at, name| self.find(at, name))?;
                Ok(self.scene.node(end)?)
            }
            &Route::Position(position) => {
                let missing = position.saturating_add(1).saturating_sub(self.listed.len());
                self.listed.extend(self.unlisted.by_ref().take(missing));
                self.listed.get(position).copied().ok_or_else(|| Error::RouteTooLong {
                    clip: clip.name().into(),
                    route: route.clone(),
                    rig: self.rig.label(),
                    nodes: self.listed.len(),
                })
            }
        }
    }

    fn find(&mut self, start: NodeId, name: &'a str) -> Result<NodeId> {
        if let Some(&Some(node)) = self.found.get(&(start, name)) {
            return Ok(node);
        }
        let node = self.scene.find(start, &[name])?;
        self.found.insert((start, name), Some(node));
        if *self.searches.entry(start).and_modify(|count| *count += 1).or_insert(1) == SEARCHES {
            for below in self.scene.node(start)?.subgraph().skip(1) {
                if let Some(name) = below.name() {
                    let known = self.found.entry((start, name)).or_insert(Some(below.id()));
                    known.take_if(|known| *known != below.id());
                }
            }
        }
        Ok(node)
    }
}
