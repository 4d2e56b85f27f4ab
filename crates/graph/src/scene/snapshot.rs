//! A copy of a whole scene, for another thread to work on.

use super::Scene;
use super::update::Pending;

impl Scene {
    /// A copy of the scene as it is now, with no history. It shares the meshes and images, so it
    /// takes milliseconds, and another thread can then save it while this one goes on.
    ///
    /// Every id names the same thing in both. So a cache cannot tell them apart: give the copy
    /// its own view states, queries and motion.
    ///
    /// ```
    /// use pleach_graph::{Node, Scene};
    ///
    /// let mut scene = Scene::new();
    /// let wheel = scene.add(scene.root(), Node::new().name("wheel"))?;
    /// let snapshot = scene.snapshot();
    /// scene.remove(wheel)?;
    /// assert_eq!(snapshot.node(wheel)?.path_count(), 1);
    /// # Ok::<(), pleach_graph::Error>(())
    /// ```
    pub fn snapshot(&mut self) -> Self {
        self.apply_pending();
        let mut pending = Pending::new();
        pending.rewirings = self.pending.rewirings;
        Self {
            id: self.id,
            graph: self.graph.clone(),
            table: self.table.clone(),
            pending,
            attachments: self.attachments.clone(),
            presets: self.presets.clone(),
            images_seen: self.images_seen,
            up: self.up,
            path_budget: self.path_budget,
            threaded: self.threaded,
            ..Self::new()
        }
    }
}
