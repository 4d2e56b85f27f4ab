//! Reaching a viewer from another thread.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pleach_graph::{Failure, Scene};

use crate::{Frame, ViewerError};

type Edit = Box<dyn FnOnce(&mut Scene, &mut Frame) -> Result<(), Failure> + Send>;

/// A handle by which any thread can queue edits for a viewer and wake it.
///
/// ```no_run
/// use pleach_graph::{Node, Scene};
/// use pleach_mesh::Sphere;
/// use pleach_viewer::Viewer;
///
/// let viewer = Viewer::new(Scene::new());
/// let remote = viewer.remote();
/// std::thread::spawn(move || {
///     let ball = Node::mesh(Sphere::default().slices(1000));
///     remote.edit(|scene, _| {
///         scene.add(scene.root(), ball)?;
///         Ok(())
///     })
/// });
/// viewer.show()?;
/// # Ok::<(), pleach_graph::Failure>(())
/// ```
#[derive(Clone)]
pub struct Remote(Arc<Mutex<Queue>>);

#[derive(Default)]
struct Queue {
    edits: Vec<Edit>,
    wake: Option<Box<dyn Fn() + Send>>,
    is_closed: bool,
}

impl Remote {
    /// Queues an edit, to run in its turn before the next update. If it fails, the run ends with
    /// its error, as with the update function's.
    pub fn edit(
        &self,
        edit: impl FnOnce(&mut Scene, &mut Frame) -> Result<(), Failure> + Send + 'static,
    ) -> Result<(), ViewerError> {
        let mut queue = self.lock();
        if queue.is_closed {
            return Err(ViewerError::Closed);
        }
        queue.edits.push(Box::new(edit));
        if let (Some(wake), 1) = (&queue.wake, queue.edits.len()) {
            wake();
        }
        Ok(())
    }

    /// Has the update function called soon.
    pub fn wake(&self) -> Result<(), ViewerError> {
        self.edit(|_, _| Ok(()))
    }

    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The viewer's end of the queue. Dropping it closes the remotes.
pub(crate) struct Inbox(Remote);

impl Default for Inbox {
    fn default() -> Self {
        Self(Remote(Arc::default()))
    }
}

impl Inbox {
    pub(crate) fn remote(&self) -> Remote {
        self.0.clone()
    }

    pub(crate) fn on_arrival(&self, wake: impl Fn() + Send + 'static) {
        self.0.lock().wake = Some(Box::new(wake));
    }

    pub(crate) fn take(&self) -> Vec<Edit> {
        std::mem::take(&mut self.0.lock().edits)
    }
}

impl Drop for Inbox {
    fn drop(&mut self) {
        let closed = Queue { is_closed: true, ..Queue::default() };
        // Dropped outside the lock, since what an edit holds may use a remote as it goes.
        let _unrun = std::mem::replace(&mut *self.0.lock(), closed);
    }
}
