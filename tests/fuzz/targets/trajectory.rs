//! Tables of joint values, which must be refused in one line or play.

#![no_main]

use pleach_fuzz::{mutate_words, mutator, xml_seeds};
use pleach_io::{Loader, Trajectory};
use pleach_motion::{Robot, SceneClips};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let mut scene = Loader::new().open_bytes("a.urdf", xml_seeds::URDF.as_bytes()).unwrap().scene;
    let top = scene.root();
    match Trajectory::from_bytes("a.csv", file, &Robot::new(&scene, top).unwrap()) {
        Ok(trajectory) => {
            scene.add_clip(top, trajectory.clip).unwrap();
            _ = scene.pose(top, 0, 0.5);
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});
mutator!(xml_seeds::trajectories, mutate_words);
