//! Making a mesh's levels in the background, once for all who ask.

use std::sync::{Arc, Condvar, LazyLock, Mutex, MutexGuard, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::slices::{self, Pace, continue_levels};
use super::{LevelDepth, Levels, build};
use crate::Mesh;

/// Apart from the global pool, where seconds of this work would hold up a frame's update.
static WORKERS: LazyLock<Option<ThreadPool>> =
    LazyLock::new(|| ThreadPoolBuilder::new().thread_name(|_| "pleach levels".into()).build().ok());

#[derive(Default)]
pub(crate) struct LevelCache {
    state: Mutex<State>,
    finished: Condvar,
}

#[derive(Default)]
struct State {
    requested: Option<LevelDepth>,
    made: Option<Arc<Levels>>,
}

impl State {
    fn has(&self, depth: LevelDepth) -> bool {
        self.made.as_ref().is_some_and(|levels| levels.depth >= depth)
    }
}

impl LevelCache {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn store(&self, levels: Levels) {
        let mut state = self.lock();
        if !state.has(levels.depth) {
            state.made = Some(Arc::new(levels));
        }
        self.finished.notify_all();
    }
}

impl Mesh {
    /// The levels that have been made so far. They are freed with the mesh.
    pub fn levels(&self) -> Option<Arc<Levels>> {
        self.level_cache().lock().made.clone()
    }

    /// Starts to make the levels on other threads or [in slices](continue_levels), unless that has been asked before.
    pub fn request_levels(&self, depth: LevelDepth) {
        let mut state = self.level_cache().lock();
        if state.requested >= Some(depth) {
            return;
        }
        state.requested = Some(depth);
        drop(state);
        // A mesh that is dropped while it waits costs nothing.
        let upgrade = self.downgrade();
        let make = async move |pace| {
            if let Some(mesh) = upgrade() {
                mesh.level_cache().store(build::levels(&mesh, depth, pace).await);
            }
        };
        match &*WORKERS {
            Some(workers) => workers.spawn(move || slices::finish(make(Pace::Parallel))),
            None if cfg!(target_family = "wasm") => {
                slices::queue(async move { make(Pace::Sliced).await });
            }
            None => slices::finish(make(Pace::Sliced)),
        }
    }

    /// [Requests](Self::request_levels) the levels, and waits for them.
    pub fn wait_for_levels(&self, depth: LevelDepth) -> Arc<Levels> {
        self.request_levels(depth);
        let cache = self.level_cache();
        while !cache.lock().has(depth) && continue_levels() {}
        let mut state = cache.lock();
        loop {
            match &state.made {
                Some(levels) if state.has(depth) => return levels.clone(),
                _ => state = cache.finished.wait(state).unwrap_or_else(PoisonError::into_inner),
            }
        }
    }
}
