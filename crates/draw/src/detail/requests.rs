//! Asking for meshes' levels, but not for those of a mesh that will be gone by the next frame.

use std::sync::{Arc, Weak};

use foldhash::HashMap;
use pleach_mesh::{LevelDepth, Levels, Mesh, continue_levels};

#[derive(Default)]
pub(super) struct Requests {
    /// The meshes that lacked their levels in this list and in the last, by address. The `Weak` keeps
    /// an address from being used again.
    lacking: HashMap<usize, Weak<Mesh>>,
    lacked: HashMap<usize, Weak<Mesh>>,
    /// Those to wait for, once all have been asked for.
    awaited: Vec<(Arc<Mesh>, LevelDepth)>,
    lacks_levels: bool,
}

impl Requests {
    pub(super) fn begin(&mut self) {
        continue_levels();
        std::mem::swap(&mut self.lacking, &mut self.lacked);
        self.lacking.clear();
        self.lacks_levels = false;
    }

    /// A mesh's levels are made when a second list in a row has it. A view that waits to simplify has
    /// no second chance, so it asks at once.
    pub(super) fn ask(&mut self, mesh: &Arc<Mesh>, depth: LevelDepth, waits: bool) {
        if mesh.levels().is_some_and(|levels| levels.depth() >= depth) {
            return;
        }
        let address = Arc::as_ptr(mesh).addr();
        self.lacking.insert(address, Arc::downgrade(mesh));
        if self.lacked.contains_key(&address) || (waits && depth == LevelDepth::Simplified) {
            mesh.request_levels(depth);
            self.awaited.extend(waits.then(|| (mesh.clone(), depth)));
        }
    }

    /// The best levels that there are of a mesh that was asked for.
    pub(super) fn take(&mut self, mesh: &Mesh, depth: LevelDepth) -> Option<Arc<Levels>> {
        for (mesh, depth) in self.awaited.drain(..) {
            mesh.wait_for_levels(depth);
        }
        let levels = mesh.levels();
        let made = levels.as_ref().map(|levels| levels.depth());
        self.lacks_levels |= depth == LevelDepth::Simplified && made != Some(depth);
        levels
    }

    pub(super) fn lacks_levels(&self) -> bool {
        self.lacks_levels
    }
}
