//! The application's own code as a behaviour.

use std::sync::Arc;

use pleach_graph::{Failure, NodeId, Scene};

/// What a behaviour's closure is told.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tick {
    /// The node that has the behaviour.
    pub node: NodeId,
    /// The scene's time.
    pub seconds: f64,
    /// For a stepped closure, the length of the step, which is nothing at time zero. For any other
    /// closure it is always nothing.
    pub delta: f64,
}

type Timed = dyn Fn(&mut Scene, Tick) -> Result<(), Failure> + Send + Sync;
type Stepper = dyn FnMut(&mut Scene, Tick) -> Result<(), Failure> + Send + Sync;

/// A closure, as [`Behaviour::new`](crate::Behaviour::new) and
/// [`Behaviour::stepped`](crate::Behaviour::stepped) keep it. It equals only its own clones.
#[derive(Clone)]
pub struct Closure(Arc<Kind>);

enum Kind {
    Timed(Box<Timed>),
    /// Makes a copy of the closure as it was before it ever ran.
    Stepped(Box<dyn Fn() -> Box<Stepper> + Send + Sync>),
}

/// A stepped closure that is under way, and what it is a copy of.
pub(super) struct Running(Closure, Box<Stepper>);

impl Closure {
    pub(super) fn timed(
        run: impl Fn(&mut Scene, Tick) -> Result<(), Failure> + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new(Kind::Timed(Box::new(run))))
    }

    pub(super) fn stepped(
        step: impl FnMut(&mut Scene, Tick) -> Result<(), Failure> + Clone + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new(Kind::Stepped(Box::new(move || Box::new(step.clone())))))
    }

    pub(super) fn is_stepped(&self) -> bool {
        matches!(*self.0, Kind::Stepped(_))
    }

    pub(super) fn call(
        &self,
        scene: &mut Scene,
        tick: Tick,
        running: &mut Option<Running>,
    ) -> Result<(), Failure> {
        match &*self.0 {
            Kind::Timed(run) => run(scene, Tick { delta: 0.0, ..tick }),
            Kind::Stepped(fresh) => {
                running.take_if(|Running(source, _)| source != self);
                running.get_or_insert_with(|| Running(self.clone(), fresh())).1(scene, tick)
            }
        }
    }
}

impl PartialEq for Closure {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl std::fmt::Debug for Closure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Closure").field("stepped", &self.is_stepped()).finish()
    }
}
