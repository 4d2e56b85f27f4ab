//! Making levels a slice at a time, where there are no threads. The work is a future that pauses
//! between clusters, so that it is written once for both ways.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

use rayon::prelude::*;
use web_time::{Duration, Instant};

/// A slice ends at the first pause after this.
const SLICE: Duration = Duration::from_millis(25);

thread_local! {
    static JOBS: RefCell<VecDeque<Pin<Box<dyn Future<Output = ()>>>>> = RefCell::default();
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pace {
    /// On a pool's threads, with no pause.
    Parallel,
    Sliced,
}

impl Pace {
    pub(super) async fn pause(self) {
        let mut is_over = self == Self::Parallel;
        let poll = |_: &mut Context| match std::mem::replace(&mut is_over, true) {
            true => Poll::Ready(()),
            false => Poll::Pending,
        };
        std::future::poll_fn(poll).await;
    }

    pub(super) async fn map<T: Send, U: Send>(
        self,
        items: Vec<T>,
        work: impl Fn(T) -> U + Sync,
    ) -> Vec<U> {
        if self == Self::Parallel {
            return items.into_par_iter().map(&work).collect();
        }
        let mut done = Vec::with_capacity(items.len());
        for item in items {
            self.pause().await;
            done.push(work(item));
        }
        done
    }
}

/// Does all of a job now.
pub(super) fn finish(job: impl Future<Output = ()>) {
    let mut job = pin!(job);
    while job.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending() {}
}

/// Leaves a job for [`continue_levels`].
pub(super) fn queue(job: impl Future<Output = ()> + 'static) {
    JOBS.with_borrow_mut(|jobs| jobs.push_back(Box::pin(job)));
}

/// Where there are no threads, as in a web page, spends about 25 ms on the levels that have been
/// [requested](crate::Mesh::request_levels), and says whether any are left. Making a draw list does so.
pub fn continue_levels() -> bool {
    JOBS.with_borrow_mut(|jobs| {
        let start = (!jobs.is_empty()).then(Instant::now);
        while let Some(job) =
            jobs.front_mut().filter(|_| start.is_some_and(|it| it.elapsed() < SLICE))
        {
            if job.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_ready() {
                jobs.pop_front();
            }
        }
        !jobs.is_empty()
    })
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;
    use crate::levels::build;
    use crate::{IntoMesh, LevelDepth, Torus};

    #[test]
    fn slices_pause_between_clusters_and_give_the_same_levels_as_threads() {
        let mesh = Torus::default().slices(200).stacks(100).into_mesh().unwrap();
        let whole = mesh.wait_for_levels(LevelDepth::Simplified);
        let mut pauses = 0;
        let mut job = pin!(build::levels(&mesh, LevelDepth::Simplified, Pace::Sliced));
        let sliced = loop {
            match job.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                Poll::Ready(levels) => break levels,
                Poll::Pending => pauses += 1,
            }
        };
        assert_eq!(sliced.indices, whole.indices);
        assert!(pauses >= whole.clusters.len(), "{pauses}");
    }

    #[test]
    fn queued_jobs_are_done_in_turn() {
        let log = Rc::new(RefCell::new(Vec::new()));
        for nth in 0..3 {
            let log = Rc::clone(&log);
            queue(async move {
                Pace::Sliced.pause().await;
                log.borrow_mut().push(nth);
            });
        }
        assert!(log.borrow().is_empty());
        while continue_levels() {}
        assert_eq!(*log.borrow(), [0, 1, 2]);
    }
}
