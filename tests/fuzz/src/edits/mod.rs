//! Sequences of graph edits, and what must hold after each.

mod checks;
mod edit;

use checks::{Snapshot, check_saved, check_updated, snapshot};
use edit::{Edit, Handles};
use libfuzzer_sys::arbitrary::{self, Arbitrary};
use pleach_graph::{HistoryMark, Scene, ViewState};
use pleach_math::{Camera, Vec3};

const MOST_STEPS: usize = 100;
const PATH_BUDGET: usize = 150;

/// What a program does next.
#[derive(Arbitrary, Debug)]
pub enum Step {
    /// An edit outside the history.
    Edit(Edit),
    /// One step of the history, which is taken back if one of its edits is refused.
    Record(Edit, Option<Edit>, Option<Edit>),
    /// An edit that joins the last step.
    Continue(Edit),
    /// Goes back a step.
    Undo,
    /// Goes forward a step.
    Redo,
    /// Updates and draws.
    Update,
}

/// Takes the steps in a new scene, and panics if the scene breaks a promise.
pub fn run(steps: &[Step]) {
    let mut scene = Scene::new();
    scene.set_path_budget(PATH_BUDGET);
    scene.set_history_limit(8);
    let mut handles = Handles::new(&mut scene);
    let camera = Camera::looking_at([3.0, 4.0, 9.0], Vec3::ZERO, Vec3::Y);
    let mut state = ViewState::new(camera, [64, 48]);
    // What the scene was at each place in the history, since the last edit outside it.
    let mut past = Vec::<(HistoryMark, Snapshot)>::new();
    let mut before = snapshot(&scene);
    for step in steps.iter().take(MOST_STEPS) {
        past.push((scene.history_mark(), before.clone()));
        let outcome = match step {
            Step::Edit(edit) => edit.apply(&mut scene, &mut handles).map(|()| past.clear()),
            Step::Record(first, second, third) => scene.record("step", |scene| {
                let mut edits = [first].into_iter().chain(second).chain(third);
                edits.try_for_each(|edit| edit.apply(scene, &mut handles))
            }),
            Step::Continue(edit) => {
                scene.continue_recording("step", |scene| edit.apply(scene, &mut handles))
            }
            Step::Undo => scene.undo().map(drop).inspect_err(|_| past.clear()),
            Step::Redo => scene.redo().map(drop).inspect_err(|_| past.clear()),
            Step::Update => {
                check_updated(&mut scene, &mut state);
                Ok(())
            }
        };
        let after = snapshot(&scene);
        if let Err(refusal) = outcome {
            assert_eq!(after, before, "{step:?} was refused, and changed the scene: {refusal}");
        } else if let Some((_, known)) = past.iter().find(|it| it.0 == scene.history_mark()) {
            assert_eq!(&after, known, "after {step:?}, the scene is not as it was at this mark");
        }
        before = after;
    }
    check_updated(&mut scene, &mut state);
    // A save takes longer than all the edits.
    if steps.len().is_multiple_of(4) {
        check_saved(&mut scene);
    }

    drop(handles);
    scene.clear_history();
    let edges = scene.node(scene.root()).unwrap().children().map(|edge| edge.id);
    Vec::from_iter(edges).into_iter().for_each(|edge| scene.remove(edge).unwrap());
    let counts = scene.update().counts();
    assert_eq!((counts.nodes, counts.edges, counts.paths), (1, 0, 1), "something has leaked");
}
