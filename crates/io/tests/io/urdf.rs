//! URDF: links, joints, shapes and materials.

use image::ImageFormat;
use pleach_graph::Scene;
use pleach_io::{Container, Loader, Save};
use pleach_math::{Axis, Color, DVec3};
use pleach_motion::Robot;

use crate::images::flag;
use crate::{Folder, Loaded, refusal};

pub(crate) const ARM: &str = r#"<?xml version="1.0"?>
<robot name="arm">
  <material name="red"><color rgba="1 0 0 0.5"/></material>
  <link name="hand">
    <visual><geometry><sphere radius="0.25"/></geometry><material name="red"/></visual>
    <collision><geometry><box size="9 9 9"/></geometry></collision>
  </link>
  <link name="base"><visual>
    <origin xyz="0 0 1"/><geometry><cylinder radius="0.5" length="2"/></geometry>
    <material name=""><color rgba="0 0 1 1"/><texture/></material>
  </visual></link>
  <link name="boom"/> <link name="finger"/> <link name="thumb"/>
  <joint name="wrist" type="continuous">
    <parent link="boom"/><child link="hand"/><origin xyz="3 0 0"/>
  </joint>
  <joint name="shoulder" type="revolute">
    <parent link="base"/><child link="boom"/><axis xyz="0 0 2"/>
    <origin xyz="0 0 2" rpy="1.570796327 0 1.570796327"/><limit lower="-2" upper="2"/>
  </joint>
  <joint name="finger" type="prismatic">
    <parent link="hand"/><child link="finger"/><limit lower="0.25" upper="1"/>
  </joint>
  <joint name="pinch" type="prismatic">
    <parent link="hand"/><child link="thumb"/><limit upper="1"/>
    <mimic joint="finger" multiplier="-2" offset="0.125"/>
  </joint>
  <gazebo><sensor:camera name="a &amp; b"/></gazebo>
</robot>"#;

pub(crate) fn open(name: &str, text: impl AsRef<[u8]>) -> Scene {
    let opened = Loader::new().open_bytes(name, text.as_ref()).unwrap_or_else(|it| panic!("{it}"));
    assert_eq!(opened.report, []);
    opened.scene
}

#[track_caller]
pub(crate) fn assert_at(scene: &Scene, name: &str, expected: [f64; 3]) {
    let found = scene.world(scene.find_path(scene.root(), name).unwrap()).unwrap().translation;
    assert!(found.abs_diff_eq(expected.into(), 1e-6), "{name} is at {found}");
}

fn link(inside: &str) -> String {
    format!("<robot><link name='a'>{inside}</link></robot>")
}

#[test]
fn links_follow_their_joints_before_and_after_a_save() {
    let mut scene = open("arm.urdf", ARM);
    let (saved, unsaved) = scene.save_bytes(Container::Glb).unwrap();
    assert_eq!(unsaved, []);
    for mut scene in [scene, open("arm.glb", saved)] {
        assert_eq!(scene.up(), Axis::Z);
        let robot = Robot::new(&scene, scene.root()).unwrap();
        let joints = robot.joints().iter().map(|joint| (&*joint.name, joint.limits.clone()));
        let expected =
            [("shoulder", Some(-2.0..=2.0)), ("wrist", None), ("finger", Some(0.25..=1.0))];
        assert_eq!(Vec::from_iter(joints), expected);
        assert_at(&scene, "thumb", [0.0, 2.625, 2.0]);
        robot.set_values(&mut scene, &[std::f64::consts::FRAC_PI_2, 0.0, 1.0]).unwrap();
        assert_at(&scene, "finger", [0.0, 0.0, 6.0]);
        assert_at(&scene, "thumb", [0.0, 0.0, 3.125]);
    }
}

#[test]
fn it_stands_upright_with_its_colours_and_its_collision_shapes_hidden() {
    let mut arm = Loaded::bytes("arm.urdf", ARM);
    assert!(arm.exact_bounds().max.abs_diff_eq(DVec3::new(0.5, 2.25, 0.5), 1e-6));
    let view = arm.scene.update();
    let shown = view.occurrence(view.root()).unwrap().subtree().filter(|at| at.is_visible());
    let colors = Vec::from_iter(shown.flat_map(|at| at.parts()).map(|(_, surface)| surface.color));
    assert_eq!(colors, [Color::BLUE, Color::RED.with_alpha(0.5)]);

    let robot = Robot::new(&arm.scene, &arm.model.hook).unwrap();
    robot.show_collision_shapes(&mut arm.scene, true).unwrap();
    assert!((arm.exact_bounds().max.y - 6.5).abs() < 1e-5);
}

#[test]
fn expressions_are_worked_out_in_a_file_with_no_macros() {
    let outline = |text: &str| open("arm.xacro", text.as_bytes()).outline().to_string();
    assert_eq!(outline(&ARM.replace("0 0 1", "0 $(optenv Y 0) ${cos(0)}")), outline(ARM));
}

#[test]
fn spacing_case_line_ends_and_marks_change_nothing() {
    let outline = |text: &[u8]| open("arm.urdf", text).outline().to_string();
    let wide = Vec::from_iter(format!("\u{feff}{ARM}").encode_utf16().flat_map(u16::to_le_bytes));
    let shouted = ARM.replace("link", "LINK").replace("revolute", "Revolute").replace("xyz", "XYZ");
    let spaced = ARM.replace(' ', " \t\n").replace("=\"", " = \" ").replace("<?xml", "\n<?xml");
    let commas = ARM.replace("0.", "0,");
    let listed = ARM.replace("0 0 1", "0, 0, 1");
    let marked = format!("\u{feff}{ARM}");
    for text in [ARM.replace('\n', "\r"), marked, shouted, spaced, commas, listed] {
        assert_eq!(outline(text.as_bytes()), outline(ARM.as_bytes()), "{text}");
    }
    assert_eq!(outline(&wide), outline(ARM.as_bytes()));
    let latin =
        b"<?xml version='1.0' encoding='ISO-8859-1'?><robot><link name='k\xf6rper'/></robot>";
    assert_at(&open("a.urdf", latin), "körper", [0.0; 3]);
}

#[test]
fn a_mesh_is_shared_scaled_and_mirrored_and_a_missing_one_is_reported() {
    let folder = Folder::new();
    folder.write("a.obj", "o a\nv 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3");
    folder.write("flag.png", flag(ImageFormat::Png));
    let visual =
        |mesh| format!("<visual><geometry><mesh {mesh}/></geometry><material name='m'/></visual>");
    let meshes =
        ["filename='a.obj' scale='-2 1 1'", "filename='./a.obj' scale='3'", "filename='b.stl'"];
    let material = "<material name='m'><texture filename='flag.png'/></material></robot>";
    let text = link(&meshes.map(visual).concat()).replace("</robot>", material);
    let mut robot = Loaded::file(folder.write("r.urdf", text));

    assert!(
        matches!(&robot.report()[..], [only] if only.starts_with(r#"the mesh "b.stl" is left out"#))
    );
    assert_eq!((robot.bounds().min.x.round(), robot.bounds().max.x.round()), (-2.0, 3.0));
    assert_at(&robot.scene, "a", [0.0; 3]);
    let view = robot.scene.update();
    let parts = view.occurrences().flat_map(|at| at.parts().map(move |part| (at.node(), part.1)));
    let fits = parts.map(|(node, surface)| (node.path_count(), surface.texture.is_some()));
    assert_eq!(Vec::from_iter(fits), [(2, true); 2]);
}

#[test]
fn floating_and_planar_joints_can_be_moved() {
    for kind in ["floating", "planar"] {
        let mut scene = open("a.urdf", ARM.replace("continuous", kind));
        let wrist = scene.find(scene.root(), "wrist").unwrap();
        scene.edit(wrist).unwrap().translate_by([0.0, 1.0, 0.0]).unwrap();
        assert_at(&scene, "hand", [0.0, 3.0, 3.0]);
    }
}

#[test]
fn limits_that_nobody_filled_in_are_dropped() {
    let arm =
        Loaded::bytes("a.urdf", ARM.replace(r#"lower="-2" upper="2""#, r#"lower="0" upper="0""#));
    let repair = r#"the joint "shoulder" has limits that leave it no room, so it moves freely"#;
    assert_eq!(arm.report(), [repair]);
    assert_eq!(Robot::new(&arm.scene, &arm.model.hook).unwrap().joints()[0].limits, None);
}

#[test]
fn faults_are_named_with_their_lines() {
    for (good, bad, message) in [
        (
            r#"parent link="boom""#,
            r#"parent link="beam""#,
            r#"line 14: <parent>: there is no link "beam""#,
        ),
        (
            r#"parent link="base""#,
            r#"parent link="hand""#,
            r#"the joints above "hand" make a loop"#,
        ),
        (
            r#"child link="thumb""#,
            r#"child link="hand""#,
            r#"the link "hand" has a parent already"#,
        ),
        (r#"link name="thumb""#, r#"link name="hand""#, r#"another link is named "hand""#),
        ("3 0 0", "3 0", r#"line 14: <origin>: xyz: "3 0" is not 3 numbers"#),
        ("3 0 0", "3 nan 0", r#""nan" is not a finite number"#),
        ("continuous", "wobbly", r#""wobbly" is no type of joint"#),
        (
            r#"mimic joint="finger""#,
            r#"mimic joint="pinch""#,
            "the joints that it follows make a loop",
        ),
        ("</robot>", "", "the file stops inside an element"),
    ] {
        let error = refusal("a.urdf", ARM.replace(good, bad));
        assert!(error.ends_with(message), "{error}");
    }
}

#[test]
fn entities_are_not_expanded_and_depth_is_limited() {
    let laughs = format!("<!DOCTYPE robot [<!ENTITY a 'ha'><!ENTITY b '&a;&a;'>]>{}", link("&b;"));
    assert!(refusal("a.urdf", &laughs).contains(r#"the entity "b" is not one of XML's own"#));
    assert!(refusal("a.urdf", laughs.replace("name='a'", "name='&b;'")).contains("the entity"));
    assert!(refusal("a.urdf", link(&"<a>".repeat(100_000))).contains("levels of nested elements"));
}

#[test]
fn a_long_chain_needs_no_deep_stack() {
    let segment = |at: u32| {
        let ends = format!("<parent link='{at}'/><child link='{}'/>", at + 1);
        format!(
            "<link name='{}'/><joint name='j{at}' type='fixed'>{ends}<origin xyz='1 0 0'/></joint>",
            at + 1
        )
    };
    let text =
        format!("<robot><link name='0'/>{}</robot>", String::from_iter((0..20_000).map(segment)));
    assert_at(&open("snake.urdf", text), "20000", [20_000.0, 0.0, 0.0]);
}
