//! Traversal of paths, with a visitor.

use crate::{Occurrence, Result, ToPath, View};

/// Where a traversal goes after entering an occurrence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// Into its children.
    Descend,
    /// Past its children. The occurrence is still left.
    Skip,
    /// Nowhere: there are no more calls.
    Stop,
}

/// What [`View::visit`] calls. A closure is a visitor that only enters.
pub trait Visitor {
    /// Called on an occurrence, hidden or not, before its children.
    fn enter(&mut self, at: Occurrence<'_>) -> Flow;

    /// Called on an occurrence after its children.
    fn leave(&mut self, _at: Occurrence<'_>) {}
}

impl<F: FnMut(Occurrence<'_>) -> Flow> Visitor for F {
    fn enter(&mut self, at: Occurrence<'_>) -> Flow {
        self(at)
    }
}

impl View<'_> {
    /// Takes a visitor through a path and all below it, in preorder, with children in order.
    ///
    /// ```
    /// use pleach_graph::{Flow, Node, Occurrence, Scene};
    ///
    /// let mut scene = Scene::new();
    /// scene.add(scene.root(), Node::new().hidden().child(Node::new()))?;
    /// let mut entered = 0;
    /// let view = scene.update();
    /// view.visit(view.root(), &mut |at: Occurrence| {
    ///     entered += 1;
    ///     if at.is_visible() { Flow::Descend } else { Flow::Skip }
    /// })?;
    /// assert_eq!(entered, 2);
    /// # Ok::<(), pleach_graph::Error>(())
    /// ```
    pub fn visit(self, top: impl ToPath, visitor: &mut impl Visitor) -> Result<()> {
        let mut open = Vec::new();
        let mut next = Some(self.occurrence(top)?);
        loop {
            match next {
                Some(at) => match visitor.enter(at) {
                    Flow::Descend => open.push((at, at.children())),
                    Flow::Skip => visitor.leave(at),
                    Flow::Stop => return Ok(()),
                },
                None => open.pop().into_iter().for_each(|(at, _)| visitor.leave(at)),
            }
            let Some((_, children)) = open.last_mut() else { return Ok(()) };
            next = children.next();
        }
    }
}
