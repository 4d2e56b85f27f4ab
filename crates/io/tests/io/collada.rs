//! COLLADA: nodes, primitives and materials.

use image::ImageFormat;
use pleach_graph::Wrap;
use pleach_math::{Color, DVec3, Vec2};

use crate::images::flag;
use crate::urdf::{assert_at, open};
use crate::{Folder, Loaded, refusal};

const TRIANGLES: &str = r##"<triangles material="first"><input semantic="VERTEX" source="#v" offset="0"/>
    <input semantic="TEXCOORD" source="#uv" offset="1"/><p>0 0 1 1 2 1</p></triangles>"##;

/// An L of area 3, of which `lists` make faces. It is a node that is used twice.
pub(crate) fn document(lists: &str) -> String {
    format!(
        r##"<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema">
  <asset><unit meter="0.5"/><up_axis>Z_UP</up_axis></asset>
  <library_images><image id="i"><init_from>file:///C:/art/the%20flag.png</init_from></image></library_images>
  <library_effects>
    <effect id="red"><profile_COMMON><technique><phong>
      <diffuse><color>1 0 0 1</color></diffuse><shininess><float>40</float></shininess>
      <transparent opaque="RGB_ZERO"><color>1 1 1 1</color></transparent>
      <transparency><float>0.25</float></transparency>
    </phong></technique></profile_COMMON></effect>
    <effect id="flag"><profile_COMMON>
      <newparam sid="surface"><surface><init_from>i</init_from></surface></newparam>
      <newparam sid="sampler"><sampler2D><source>surface</source><wrap_s>CLAMP</wrap_s></sampler2D></newparam>
      <technique><lambert><diffuse><texture texture="sampler"/></diffuse></lambert></technique>
    </profile_COMMON></effect>
  </library_effects>
  <library_materials>
    <material id="red"><instance_effect url="#red"/></material>
    <material id="flag"><instance_effect url="#flag"/></material>
  </library_materials>
  <library_geometries><geometry id="g"><mesh>
    <source id="p"><float_array id="a">7 2 0 9 0  2 1 9 0  1 1 9 0  1 2 9 0  0 2 9 0  0 0 9 0</float_array>
      <technique_common><accessor source="#a" offset="1" stride="4">
        <param name="X"/><param name="Y"/><param/><param name="Z"/>
      </accessor></technique_common></source>
    <source id="uv"><float_array>0 0 1 0.25</float_array></source>
    <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
    {lists}
  </mesh></geometry></library_geometries>
  <library_nodes><node id="shape"><instance_geometry url="#g"><bind_material><technique_common>
    <instance_material symbol="first" target="#red"/><instance_material symbol="second" target="#flag"/>
  </technique_common></bind_material></instance_geometry></node></library_nodes>
  <library_visual_scenes><visual_scene id="s">
    <node name="turned"><translate>4 0 0</translate><rotate>0 0 1 90</rotate><scale>2 2 2</scale>
      <node name="inner"><matrix>1 0 0 1  0 1 0 0  0 0 1 3  0 0 0 1</matrix><instance_node url="#shape"/></node>
    </node>
    <node name="plain"><instance_node url="#shape"/></node>
  </visual_scene></library_visual_scenes>
  <scene><instance_visual_scene url="#s"/></scene>
</COLLADA>"##
    )
}

pub(crate) fn sample() -> String {
    document(&[TRIANGLES, &list("polylist", "<vcount>6</vcount><p>0 1 2 3 4 5</p>")].concat())
}

fn list(kind: &str, inside: &str) -> String {
    format!(r##"<{kind}><input semantic="VERTEX" source="#v" offset="0"/>{inside}</{kind}>"##)
}

#[test]
fn nodes_are_placed_in_metres_shared_and_stood_upright() {
    let scene = open("a.dae", sample());
    assert_at(&scene, "inner", [2.0, 1.0, 3.0]);
    assert_eq!(scene.node(scene.find(scene.root(), "shape").unwrap()).unwrap().path_count(), 2);
    assert_at(&Loaded::bytes("a.dae", sample()).scene, "inner", [2.0, 3.0, -1.0]);
}

#[test]
fn a_robot_takes_its_unit_and_not_its_up_axis() {
    let folder = Folder::new();
    folder.write("a.dae", sample().replace("Z_UP", "Y_UP"));
    let robot = "<robot><link name='l'><visual><geometry><mesh filename='a.dae'/></geometry></visual></link></robot>";
    assert_at(&Loaded::file(folder.write("r.urdf", robot)).scene, "inner", [2.0, 3.0, -1.0]);
}

#[test]
fn every_kind_of_list_covers_the_same_area_facing_the_same_way() {
    for lists in [
        list("polylist", "<vcount>6</vcount><p>0 1 2 3 4 5</p>"),
        list("polygons", "<p>0 1 2 5</p><p>2 3 4 5</p>"),
        list("trifans", "<p>5 0 1 2 3 4</p>"),
        list("tristrips", "<p>0 1 5 2 4 3</p>"),
        list("triangles", "<p>5 0 1 5 1 2 5 2 3 5 3 4</p>"),
    ] {
        let mesh = Loaded::bytes("a.dae", document(&lists)).parts().remove(0).mesh;
        let areas = Vec::from_iter(mesh.triangles().map(|[a, b, c]| (b - a).cross(c - a).z / 2.0));
        assert!(
            areas.iter().all(|&area| area > 0.0) && areas.iter().sum::<f32>() == 3.0,
            "{lists}"
        );
    }
    let lines = Loaded::bytes("a.dae", document(&list("linestrips", "<p>0 1 2</p>")));
    assert_eq!(lines.parts()[0].mesh.indices(), [0, 1, 1, 2]);
}

#[test]
fn each_list_has_its_own_material() {
    let folder = Folder::new();
    folder.write("the flag.png", flag(ImageFormat::Png));
    let lists = ["first", "second", "unbound"].map(|symbol| TRIANGLES.replace("first", symbol));
    let loaded = Loaded::file(folder.write("a.dae", document(&lists.concat())));
    assert_eq!(loaded.report(), [""; 0]);
    let parts = loaded.parts();
    let red = parts[0].material.as_ref().unwrap();
    assert_eq!((red.diffuse.rgb(), red.shininess), (Color::RED.rgb(), 40.0));
    assert!((red.diffuse.a - 0.75).abs() < 1e-6);
    let texture = parts[1].material.as_ref().unwrap().texture.as_ref().unwrap();
    assert_eq!(texture.sampler.wrap, [Wrap::Clamp, Wrap::Repeat]);
    assert_eq!(parts[1].mesh.uvs()[..2], [Vec2::new(0.0, 1.0), Vec2::new(1.0, 0.75)]);
    assert!(parts[2].material.is_none());
}

#[test]
fn colours_are_srgb_unless_blender_wrote_them() {
    for (tool, expected) in
        [("Blender 4.1", Color::linear(0.5, 0.0, 0.0)), ("Maya", Color::srgb(0.5, 0.0, 0.0))]
    {
        let asset =
            format!("<asset><contributor><authoring_tool>{tool}</authoring_tool></contributor>");
        let text = sample().replace("<asset>", &asset).replace("<color>1 0", "<color>0.5 0");
        let material = Loaded::bytes("a.dae", text).parts().remove(0).material.unwrap();
        assert_eq!(material.diffuse.rgb(), expected.rgb());
    }
}

#[test]
fn spacing_case_and_decimal_commas_change_nothing() {
    let bounds = |text: String| Loaded::bytes("a.dae", text).exact_bounds();
    let plain = bounds(sample());
    assert!(plain.max.abs_diff_eq(DVec3::new(2.0, 3.0, 0.0), 1e-6), "{plain:?}");
    let shouted =
        sample().replace("Z_UP", "z_up").replace("node ", "NODE ").replace("/node>", "/NODE>");
    for text in [sample().replace(' ', "\r\n\t"), sample().replace("0.5", "0,5"), shouted] {
        assert_eq!(bounds(format!("\u{feff}{text}")), plain);
    }
}

#[test]
fn faults_are_named() {
    for (good, bad, message) in [
        ("0 1 2 3 4 5", "0 1 2 3 4 6", "<polylist>: there is no vertex 6, only 6"),
        ("<vcount>6", "<vcount>7", "it counts 7 corners, and there are 6"),
        ("0 0 1 1 2 1", "0 0 1 1 2", "its indices stop in the middle of a corner"),
        ("7 2 0 9", "7 two 0 9", r#"line 21: <float_array>: "two" is not a finite number"#),
        (
            r#"<node id="shape">"#,
            r##"<node id="shape"><instance_node url="#shape"/>"##,
            "within itself",
        ),
        ("</COLLADA>", "", "the file stops inside an element"),
    ] {
        let error = refusal("a.dae", sample().replace(good, bad));
        assert!(error.ends_with(message), "{error}");
    }
}

#[test]
fn instances_that_double_are_refused() {
    let level = |at: u32| {
        format!(
            "<node id='n{at}'>{}</node>",
            format!("<instance_node url='#n{}'/>", at + 1).repeat(2)
        )
    };
    let nodes = format!("<library_nodes>{}<node id='n70'/>", String::from_iter((0..70).map(level)));
    let text = sample().replace("<library_nodes>", &nodes).replace("#shape", "#n0");
    assert!(refusal("a.dae", text).contains("paths, and the limit is"));
}
