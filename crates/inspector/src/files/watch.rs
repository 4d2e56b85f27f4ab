//! Notices when files have changed.

use pleach_viewer::Remote;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};
use std::{fs, thread};

const INTERVAL: Duration = Duration::from_millis(200);

/// How some files stand. There is none while one of them is missing.
pub(super) type Stamp = Option<Vec<(SystemTime, u64)>>;

pub(super) fn stamp(paths: &[PathBuf]) -> Stamp {
    let stamp = |path| {
        fs::metadata(path).ok().and_then(|about| Some((about.modified().ok()?, about.len())))
    };
    paths.iter().map(stamp).collect()
}

/// A thread looks at the files, so that the window can sleep. It ends when this is dropped.
pub(super) struct Watch(Arc<AtomicBool>);

impl Watch {
    /// Wakes the viewer each time that the files differ from `known`, and have stopped changing.
    pub(super) fn start(paths: Vec<PathBuf>, mut known: Stamp, viewer: Remote) -> Self {
        let flag = Arc::new(AtomicBool::new(false));
        let has_changed = Arc::downgrade(&flag);
        let mut last = known.clone();
        thread::spawn(move || {
            while let Some(has_changed) = has_changed.upgrade() {
                thread::sleep(INTERVAL);
                let now = stamp(&paths);
                if now == last && now != known && now.is_some() {
                    known.clone_from(&now);
                    has_changed.store(true, Ordering::Relaxed);
                    _ = viewer.wake();
                }
                last = now;
            }
        });
        Self(flag)
    }

    /// Whether they have changed since the last call.
    pub(super) fn take_change(&self) -> bool {
        self.0.swap(false, Ordering::Relaxed)
    }
}
