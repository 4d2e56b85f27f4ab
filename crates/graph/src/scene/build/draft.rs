//! What a builder knows of one node, kept small for the usual node.
//!
//! A builder is moved by every call in its chain. Most nodes have no more than a transform, a mesh
//! and its surface, and moving all that a node could have would be most of the cost of making them.

use crate::graph::{Plain, Properties};
use crate::scene::attachment::Boxed;
use crate::{Content, Invalid, Local};

#[derive(Clone, Default)]
pub(crate) struct Draft {
    /// The node, unless there is `full`.
    pub(crate) plain: Plain,
    pub(crate) full: Option<Box<Full>>,
}

#[derive(Clone, Default)]
pub(crate) struct Full {
    pub(crate) properties: Properties,
    pub(crate) attachments: Vec<Boxed>,
    /// The first thing that was wrong.
    pub(crate) fault: Option<Invalid>,
}

impl Draft {
    pub(crate) fn full(&mut self) -> &mut Full {
        self.full.get_or_insert_with(|| {
            let appearance = self.plain.body.take_appearance();
            let Plain { trs, body } = std::mem::take(&mut self.plain);
            let properties = Properties {
                local: Local::Trs(trs),
                content: body.mesh.map_or(Content::Empty, Content::from),
                appearance,
                details: None,
            };
            Box::new(Full { properties, ..Full::default() })
        })
    }
}

impl Full {
    /// Changes the transform, or keeps the reason why it cannot be.
    pub(super) fn change(&mut self, change: impl FnOnce(&mut Local) -> Result<(), Invalid>) {
        if let Err(fault) = change(&mut self.properties.local) {
            self.fault.get_or_insert(fault);
        }
    }

    /// Changes the transform or, for a joint, its rest transform.
    pub(super) fn change_placement(
        &mut self,
        change: impl FnOnce(&mut Local) -> Result<(), Invalid>,
    ) {
        self.change(|local| {
            let Local::Joint(joint) = local else { return change(local) };
            let mut rest = Local::Trs(joint.rest);
            change(&mut rest)?;
            joint.rest = *rest.trs_mut("rest")?;
            Ok(())
        });
    }
}
