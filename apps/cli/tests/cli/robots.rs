//! The options that pose a robot.

use serde_json::json;

use crate::Folder;

fn folder() -> Folder {
    let folder = Folder::new();
    let robot = r#"<robot xmlns:xacro="http://www.ros.org/wiki/xacro">
        <xacro:arg name="side" default="2"/>
        <link name="base"/>
        <link name="car"><visual><geometry><box size="$(arg side) 2 2"/></geometry></visual></link>
        <joint name="lift" type="prismatic">
            <parent link="base"/><child link="car"/><axis xyz="0 0 1"/><limit upper="8"/>
        </joint>
    </robot>"#;
    folder.write("lift.xacro", robot);
    folder.write("ride.csv", "time,lift\n0,0\n2,6\n");
    folder
}

#[test]
fn joints_arguments_and_trajectories_show_in_the_files_own_axes() {
    let folder = folder();
    let top =
        |options: &str| folder.json(&format!("lift.xacro {options}"))["bounds"]["max"].clone();
    assert_eq!(top("--joint lift=4 --arg side:=6"), json!([3.0, 1.0, 5.0]));
    assert_eq!(top("--trajectory ride.csv --time 1"), json!([1.0, 1.0, 4.0]));
    folder.run("convert lift.xacro lift.glb --joint lift=2");
    assert_eq!(folder.json("lift.glb")["bounds"]["max"], json!([1.0, 1.0, 3.0]));
    assert_eq!(folder.json("lift.glb --joint lift=3")["bounds"]["max"], json!([1.0, 1.0, 4.0]));
}

#[test]
fn what_cannot_be_done_is_said() {
    let folder = folder();
    let (_, warnings) = folder.run("info lift.xacro --joint lift=9 --arg colour=red");
    assert!(warnings.contains(r#""lift" stops at its limit of 8, short of 9"#), "{warnings}");
    assert!(warnings.contains(r#"the argument "colour""#), "{warnings}");

    let output = folder.pleach("info lift.xacro --joint lfit=1").output().unwrap();
    let expected = "error: lift.xacro: there is no joint \"lfit\": its joints are [\"lift\"]\n";
    assert_eq!((output.status.code(), &*output.stderr), (Some(1), expected.as_bytes()));
}

#[test]
fn packages_are_found_where_the_environment_says() {
    let folder = Folder::new();
    let mesh = "<visual><geometry><mesh filename='package://hand/a.obj'/></geometry></visual>";
    for place in ["robot", "install/share/hand"] {
        std::fs::create_dir_all(folder.path(place)).unwrap();
    }
    folder.write("robot/r.urdf", format!("<robot><link name='a'>{mesh}</link></robot>"));
    folder.write("install/share/hand/package.xml", "<package><name>hand</name></package>");
    folder.write("install/share/hand/a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3");
    for (variable, is_found) in
        [("ROS_PACKAGE_PATH", true), ("AMENT_PREFIX_PATH", true), ("OTHER", false)]
    {
        let list = std::env::join_paths([folder.path("nowhere"), folder.path("install")]).unwrap();
        let output = folder.pleach("info robot/r.urdf").env(variable, list).output().unwrap();
        assert_eq!(output.stderr.is_empty(), is_found, "{variable}: {output:?}");
    }
}
