//! The variant, the pose and the recorded motions that a load is asked to give a model.

use std::path::PathBuf;

use pleach_graph::{Quoted, Scene};
use pleach_motion::{Error, Robot, SceneClips};

use crate::{Cause, Model, Trajectory, Variants, Warning};

#[derive(Clone, Debug, Default)]
pub(crate) struct Posing {
    pub variant: Option<String>,
    pub joints: Vec<(String, f64)>,
    pub trajectories: Vec<PathBuf>,
    /// Whether they may be meant for another model.
    pub is_optional: bool,
}

impl Posing {
    pub(crate) fn apply(&self, scene: &mut Scene, mut model: Model) -> Result<Model, Cause> {
        if let Some(name) = &self.variant {
            match Variants::apply(scene, model.hook.id(), Some(name)) {
                Err(cause) if self.is_optional => {
                    model.report.push(Warning::Repaired(cause.to_string()))
                }
                outcome => outcome?,
            }
        }
        if self.joints.is_empty() && self.trajectories.is_empty() {
            return Ok(model);
        }
        let robot = Robot::new(scene, &model.hook)?;
        for (name, value) in &self.joints {
            match robot.set(scene, [(name, *value)]) {
                Err(Error::NoSuchJoint { .. }) if self.is_optional => {
                    let what = format!("the value for {}, which is not its joint,", Quoted(name));
                    model.report.push(Warning::Ignored(what));
                }
                outcome => {
                    outcome?;
                    let reached = robot.value(scene, name)?;
                    let stop = format!(
                        "{} stops at its limit of {reached}, short of {value}",
                        Quoted(name)
                    );
                    model.report.extend((reached != *value).then_some(Warning::Repaired(stop)));
                }
            }
        }
        for path in &self.trajectories {
            let what = format!("the trajectory {}", Quoted(path.display().to_string()));
            match Trajectory::open(path, &robot) {
                Ok(Trajectory { clip, report }) => {
                    scene.add_clip(&model.hook, clip)?;
                    let in_file = |warning| Warning::Repaired(format!("{what}: {warning}"));
                    model.report.extend(report.into_iter().map(in_file));
                }
                Err(error) if self.is_optional => {
                    model.report.push(Warning::Missing { what, cause: error.cause.to_string() });
                }
                Err(error) => return Err(Cause::Reference { what, cause: error.cause.into() }),
            }
        }
        Ok(model)
    }
}
