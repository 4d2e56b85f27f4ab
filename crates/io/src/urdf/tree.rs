//! How a robot's joints join its links.

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use pleach_graph::{Node, Quoted};

use super::joints;
use crate::Cause;
use crate::job::Job;
use crate::xml::Element;

/// Elements by their names, in the file's order.
type Named<'a> = IndexMap<&'a str, &'a Element<'a>, RandomState>;

/// Links and joints that are known to make one or more trees.
pub(super) struct Tree<'a> {
    pub links: Named<'a>,
    pub joints: Named<'a>,
    /// For each link, the joints that it is the parent of, each with its child.
    branches: Vec<Vec<Branch>>,
    /// The links, with each after its parent. The roots come first.
    order: Vec<usize>,
    roots: usize,
}

#[derive(Clone, Copy)]
struct Branch {
    joint: usize,
    child: usize,
}

impl<'a> Tree<'a> {
    pub(super) fn new(robot: &'a Element<'a>) -> Result<Self, Cause> {
        let links = named(robot, "link")?;
        let joints = named(robot, "joint")?;
        if links.is_empty() {
            return Err(robot.error(
                "it has no <link>, as when a file only defines macros for another to include",
            ));
        }

        let mut branches = vec![Vec::new(); links.len()];
        let mut has_parent = vec![false; links.len()];
        for (index, joint) in joints.values().enumerate() {
            let child = end(joint, "child", &links)?;
            if std::mem::replace(&mut has_parent[child], true) {
                let name = Quoted(links.keys()[child]);
                return Err(joint.error(format_args!("the link {name} has a parent already")));
            }
            branches[end(joint, "parent", &links)?].push(Branch { joint: index, child });
        }

        let mut order = Vec::from_iter((0..links.len()).filter(|&link| !has_parent[link]));
        let roots = order.len();
        let mut next = 0;
        while let Some(&link) = order.get(next) {
            order.extend(branches[link].iter().map(|branch| branch.child));
            has_parent[link] = false;
            next += 1;
        }
        // What is left could not be reached from any root.
        if let Some(link) = has_parent.iter().position(|&is_left| is_left) {
            let name = Quoted(links.keys()[link]);
            return Err(links[link].error(format_args!("the joints above {name} make a loop")));
        }
        Ok(Self { links, joints, branches, order, roots })
    }

    /// Whether a link or a joint has a name, which a shape must then not take.
    pub(super) fn uses_name(&self, name: &str) -> bool {
        self.links.contains_key(name) || self.joints.contains_key(name)
    }

    /// Hangs the nodes of the links from their joints, and returns the roots.
    pub(super) fn assemble(&self, mut links: Vec<Node>, job: &mut Job) -> Result<Vec<Node>, Cause> {
        for &parent in self.order.iter().rev() {
            let mut node = std::mem::take(&mut links[parent]);
            for &Branch { joint, child } in &self.branches[parent] {
                let name = self.joints.keys()[joint];
                let local = joints::local(self.joints[joint], job)?;
                let link = std::mem::take(&mut links[child]);
                // Two nodes of one name could not be found by it.
                node = node.child(match name == self.links.keys()[child] {
                    true => link.local(local),
                    false => Node::new().name(name).local(local).child(link),
                });
            }
            links[parent] = node;
        }
        Ok(self.order[..self.roots].iter().map(|&root| std::mem::take(&mut links[root])).collect())
    }
}

fn named<'a>(robot: &'a Element<'a>, kind: &str) -> Result<Named<'a>, Cause> {
    let mut named = Named::default();
    for element in robot.all(kind) {
        let name = element.required("name")?;
        if named.insert(name, element).is_some() {
            return Err(element.error(format_args!("another {kind} is named {}", Quoted(name))));
        }
    }
    Ok(named)
}

/// The link at one end of a joint.
fn end(joint: &Element, which: &str, links: &Named) -> Result<usize, Cause> {
    let end = joint.required_child(which)?;
    let name = end.required("link")?;
    let link = links.get_index_of(name);
    link.ok_or_else(|| end.error(format_args!("there is no link {}", Quoted(name))))
}
