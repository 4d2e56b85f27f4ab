//! Stencil capping: the draws that cover the cuts which section planes make through solids.
//!
//! Beyond a point inside a solid, a ray leaves once more than it enters. So counting the faces beyond
//! a plane marks the cap, and a square on the plane is drawn through the marks. A solid leaves no
//! count outside its own cap, so all those whose squares lie apart take their turn together, in one
//! *round*. Where solids overlap, the earlier round claims the pixels.

mod cuts;
mod rounds;

use std::ops::Range;

use cuts::{Cut, Cuts, Member};
use pleach_draw::{Batch, DrawList, Instance};
use pleach_mesh::{IntoMesh, Mesh, Plane};
use rounds::Rounds;

use super::layer::{Layer, StencilOp};

/// The draws that cap one list, and the memory that they are worked out in.
#[derive(Default)]
pub(crate) struct Caps {
    pub(super) plan: Plan,
    cuts: Cuts,
    rounds: Rounds,
    /// Those of one round's solids, each after the batch of its cap.
    members: Vec<(usize, Member)>,
}

#[derive(Default)]
pub(super) struct Plan {
    pub steps: Vec<Step>,
    /// Squares, and copies of the list's instances. In GL's buffer they follow the list's own.
    pub instances: Vec<Instance>,
    /// The list's instance that each of those stands for.
    pub originals: Vec<usize>,
}

/// One draw.
#[derive(Clone)]
pub(super) struct Step {
    /// The batch that gives the cap its look. The step is drawn in the passes that draw this one.
    pub capped: usize,
    pub batch: usize,
    pub layer: Layer,
    pub instances: Range<usize>,
}

/// A square of side 1 that faces +Z.
pub(super) fn unit_square() -> Mesh {
    Plane::default().into_mesh().expect("the default plane is valid")
}

/// Whether the batch has planes, and solids whose bounds are known.
pub(crate) fn is_capped(batch: &Batch) -> bool {
    !batch.sections.is_empty()
        && batch.meshes.is_empty()
        && batch.state.fill.has_faces()
        && !batch.is_displaced()
        && (batch.state.composite || batch.mesh.is_closed())
}

impl Caps {
    /// The list's ranges must have been checked.
    pub(super) fn plan(&mut self, list: &DrawList) -> &Plan {
        let Self { plan, cuts, rounds, members: in_round } = self;
        plan.steps.clear();
        plan.instances.clear();
        plan.originals.clear();
        let (cuts, members) = cuts.find(list);
        for cuts in cuts.chunk_by_mut(|a, b| a.plane == b.plane) {
            rounds.assign(cuts);
            cuts.sort_unstable_by_key(|cut| (cut.round, cut.capped.batch, cut.capped.instance));
            let first_step = plan.steps.len();
            let last_round = cuts[cuts.len() - 1].round;
            for round in cuts.chunk_by(|a, b| a.round == b.round) {
                in_round.clear();
                for cut in round {
                    in_round.extend(
                        members[cut.members.clone()].iter().map(|&it| (cut.capped.batch, it)),
                    );
                }
                in_round.sort_unstable();
                plan.add_round(list, round, in_round, round[0].round < last_round);
            }
            plan.erase_counts(first_step);
        }
        plan
    }
}

impl Plan {
    fn add_round(
        &mut self,
        list: &DrawList,
        cuts: &[Cut],
        members: &[(usize, Member)],
        has_next: bool,
    ) {
        let plane = cuts[0].plane.index;
        let stencil = |op| Layer::CapStencil { plane, op };
        let first_count = self.steps.len();
        // A pose is found by its instance's place, so a copy would have none.
        let share_a_draw = |a: &(usize, Member), b: &(usize, Member)| {
            (a.0, a.1.batch) == (b.0, b.1.batch)
                && (list.batches[a.1.batch].poses.is_empty() || a.1.instance + 1 == b.1.instance)
        };
        for run in members.chunk_by(share_a_draw) {
            let (capped, Member { batch, instance: first }) = run[0];
            let instances = match run[run.len() - 1].1.instance == first + run.len() - 1 {
                true => first..first + run.len(),
                false => self.append(
                    list,
                    run.iter().map(|(_, it)| (list.instances[it.instance], it.instance)),
                ),
            };
            self.steps.push(Step { capped, batch, layer: stencil(StencilOp::Count), instances });
        }
        let counts = first_count..self.steps.len();
        let faces_eye = cuts[0].faces_eye;

        for run in cuts.chunk_by(|a, b| a.capped.batch == b.capped.batch).filter(|_| faces_eye) {
            let batch = run[0].capped.batch;
            let instances =
                self.append(list, run.iter().map(|cut| (cut.square(list), cut.capped.instance)));
            let cap = Step {
                capped: batch,
                batch,
                layer: Layer::Cap { plane, round: run[0].round },
                instances,
            };
            let claim = has_next.then(|| Step { layer: stencil(StencilOp::Claim), ..cap.clone() });
            self.steps.extend([cap].into_iter().chain(claim));
        }
        for index in counts.clone() {
            let outline = Step { layer: Layer::CapOutline { plane }, ..self.steps[index].clone() };
            self.steps
                .extend(list.batches[outline.capped].state.style.caps.outline.then_some(outline));
        }
        if !faces_eye {
            self.steps.drain(counts);
        }
    }

    /// Drawing the solids again reaches every mark, and is cheaper than a clear where planes are many.
    fn erase_counts(&mut self, first_step: usize) {
        for index in first_step..self.steps.len() {
            if let Layer::CapStencil { plane, op: StencilOp::Count } = self.steps[index].layer {
                let layer = Layer::CapStencil { plane, op: StencilOp::Erase };
                self.steps.push(Step { layer, ..self.steps[index].clone() });
            }
        }
    }

    /// Adds instances, each with its original, and says where they are in GL's buffer.
    fn append(
        &mut self,
        list: &DrawList,
        instances: impl Iterator<Item = (Instance, usize)>,
    ) -> Range<usize> {
        let start = list.instances.len() + self.instances.len();
        for (instance, original) in instances {
            self.instances.push(instance);
            self.originals.push(original);
        }
        start..list.instances.len() + self.instances.len()
    }
}
