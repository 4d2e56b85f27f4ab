//! Tables of times and joint values.

use pleach_io::Trajectory;
use pleach_motion::Robot;

use crate::urdf::{ARM, open};

fn read(text: &str) -> Result<Trajectory, String> {
    let scene = open("arm.urdf", ARM);
    let robot = Robot::new(&scene, scene.root()).unwrap();
    Trajectory::from_bytes("wave.csv", text.as_bytes(), &robot).map_err(|error| error.to_string())
}

#[test]
fn spreadsheets_and_loggers_give_the_same_clip() {
    for text in [
        "time,shoulder,finger\n0,0,0.25\n1.5,1,0.75\n",
        "\u{feff}The shoulder, waving\r\n\r\n\"Time (s)\";Shoulder;Finger;\r\n0;0;0,25;\r\n;;;\r\n1,5;1;0,75;\r\n",
        "# t  shoulder  finger\n 0.0   0   0.25\n# half way\n 1.5   1   0.75\n",
        "shoulder [deg]\tfinger_mm\ttime_ms\r0\t250\t0\r57.29578\t750\t1500",
        "__time,/joint_states/shoulder/position,finger.pos\n1700000000.25,0,0.25\n1700000001.75,1,0.75\n",
        "timestamp,shoulder,finger\n2024-02-29T23:59:59Z,0,0.25\n2024-03-01 00:00:00.5,1,0.75\n",
        "%time,field.name0,field.name1,field.position0,field.position1\n\
         1700000000000000000,shoulder,finger,0,0.25\n1700000001500000000,shoulder,finger,1,0.75\n",
        "t,shoulder,finger\n[ms],[rad],[mm]\n0,0,250\n1500,1,750\n",
        "t,shoulder,finger\n0,0,0.25\n0.1,,NaN\nt,shoulder,finger\n1.5,1,0.75\n",
    ] {
        let clip = read(text).unwrap_or_else(|error| panic!("{error} in {text}")).clip;
        // The third channel is the follower's.
        let halfway = [0, 1, 2].map(|channel| clip.sample(channel, 0.75).unwrap()[0]);
        let found = pleach_math::DVec3::from(halfway);
        assert!(found.abs_diff_eq([0.5, 0.5, -0.875].into(), 1e-6), "{found} from {text}");
    }
}

#[test]
fn what_is_not_used_is_reported() {
    let report = read("time,shoulder,volts\n0,0,12\n1,90,12\n").unwrap().report;
    assert_eq!(report[0].to_string(), r#"the column "volts" is ignored"#);
    assert!(
        report[1].to_string().starts_with(r#""shoulder" stops at its limits: values are radians"#)
    );
}

#[test]
fn faults_are_named_with_their_lines() {
    for (text, message) in [
        ("0,1,2\n1,2,3\n", r#"name the robot's joints, like "time,shoulder,wrist,finger""#),
        ("wrist,shoulder\n0,1\n", r#"it has no column of times: head one "time""#),
        ("time,wrist\r\n0,1\r\n\r\n1,x\r\n", r#"line 4: "x" is not a number"#),
        ("time,wrist\n1,1\n0,1\n", "line 3: its time is before that of the row above"),
        ("time,wrist,finger\n0,1,1\n1,1", "line 3: it has 2 cells, and there are 3 headings"),
        ("time,wrist\n0,1\n#REF!,2\n", "line 3: \"#REF!\" is not a time"),
        ("time,wrist\n0,open\n1,2\n", "line 2: \"open\" is not a number"),
        ("time,wrist\n0,1\n0,5,1,5\n", "line 3: it has 4 cells, and there are 2 headings"),
        ("time,wrist\n", "it has no values below its headings"),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.ends_with(message), "{error}");
    }
}
