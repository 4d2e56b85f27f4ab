//! 3MF: components, units, colours and the archive's limits.

use std::io::{Cursor, Write};

use image::ImageFormat;
use pleach_math::{Color, DVec3};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::images::flag;
use crate::urdf::{assert_at, open};
use crate::{Loaded, refusal};

pub(crate) const MODEL: &str = r##"<model unit="inch" xmlns:p="http://a/production/2015/06" requiredextensions="p">
<resources>
  <basematerials id="1"><base displaycolor="#FF0000"/><base displaycolor="#00ff0080"/></basematerials>
  <m:colorgroup id="2"><m:color color="#0000FF"/><m:color color="#FFFFFF"/></m:colorgroup>
  <m:texture2d id="3" path="/3D/Flag.png"/>
  <m:texture2dgroup id="4" texid="3"><m:tex2coord u="0" v="0"/><m:tex2coord u="1" v="1"/></m:texture2dgroup>
  <object id="5" name="tip" pid="1" pindex="0"><mesh>
    <vertices>
      <vertex x="0" y="0" z="0"/><vertex x="1" y="0" z="0"/><vertex x="0" y="1" z="0"/><vertex z="1" y="0" x="0"/>
    </vertices>
    <triangles>
      <triangle v1="0" v2="2" v3="1"/><triangle v1="0" v2="1" v3="3"/>
      <triangle v1="0" v2="3" v3="2"/><triangle v1="1" v2="2" v3="3"/>
    </triangles>
  </mesh></object>
  <object id="6" name="pair"><components>
    <component objectid="5"/><component objectid="5" transform="0 1 0 -1 0 0 0 0 1 0 0 9"/>
  </components></object>
</resources>
<build><item objectid="6" transform="1 0 0 0 1 0 0 0 1 100 0 0"/></build>
</model>"##;

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        zip.start_file(*name, SimpleFileOptions::default().compression_level(Some(2))).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub(crate) fn package(model: &str) -> Vec<u8> {
    let start = br#"<Relationships><Relationship Target="/3D/The%20Part.model" Type="a/3dmodel"/></Relationships>"#;
    let flag = flag(ImageFormat::Png);
    zip(&[
        ("_rels/.rels", start),
        ("3D/the part.model", model.as_bytes()),
        ("3D/other.model", MODEL.replace("tip", "far").as_bytes()),
        ("3D/flag.png", &flag),
    ])
}

fn with_last_triangle(attributes: &str) -> Loaded {
    Loaded::bytes("a.3mf", package(&MODEL.replace(r#"v1="1""#, &format!(r#"{attributes} v1="1""#))))
}

#[test]
fn components_are_shared_placed_in_metres_and_stood_upright() {
    let mut loaded = Loaded::bytes("a.3mf", package(MODEL));
    let bounds = loaded.exact_bounds();
    assert!((bounds.min / 0.0254).abs_diff_eq(DVec3::new(99.0, 0.0, -1.0), 1e-4), "{bounds:?}");
    assert!((bounds.max / 0.0254).abs_diff_eq(DVec3::new(101.0, 10.0, 0.0), 1e-4), "{bounds:?}");
    let tip = loaded.scene.node(loaded.scene.find(&loaded.model.hook, "tip").unwrap()).unwrap();
    assert_eq!(tip.path_count(), 2);
    assert_eq!(loaded.parts()[0].material.as_ref().unwrap().diffuse, Color::RED);
}

#[test]
fn an_object_may_be_in_another_part() {
    let model =
        MODEL.replace(r#"item objectid="6""#, r#"item p:path="/3D/other.model" objectid="5""#);
    assert_at(&open("a.3mf", package(&format!("\u{feff}{model}"))), "far", [2.54, 0.0, 0.0]);
}

#[test]
fn a_solid_of_several_colours_stays_closed() {
    let clear_green = Color::GREEN.with_alpha(128.0 / 255.0);
    for (attributes, expected) in [
        (r#"p1="1""#, [clear_green; 3]),
        (r#"pid="2" p1="0" p2="1" p3="0""#, [Color::BLUE, Color::WHITE, Color::BLUE]),
    ] {
        let mesh = with_last_triangle(attributes).parts().remove(0).mesh;
        let colors =
            Vec::from_iter(mesh.indices().iter().map(|&index| mesh.colors()[index as usize]));
        assert_eq!(colors, [&[Color::RED; 9][..], &expected].concat());
        assert!(mesh.is_closed());
    }
}

#[test]
fn textured_triangles_are_a_part_and_absent_colours_are_reported() {
    let part = with_last_triangle(r#"pid="4" p1="0" p2="1" p3="1""#).parts().remove(1);
    assert!(part.material.unwrap().texture.is_some());
    assert_eq!(part.mesh.uvs()[..2], [[0.0, 1.0].into(), [1.0, 0.0].into()]);
    assert_eq!(
        with_last_triangle(r#"p1="7""#).report(),
        ["left out the absent colours of 1 triangle"]
    );
}

#[test]
fn faults_are_named() {
    for (good, bad, message) in [
        (r#"v3="2""#, r#"v3="4""#, "there is no vertex 4, only 4"),
        (r#"x="1""#, r#"x="NaN""#, r#"line 9: "NaN" is not a finite number"#),
        (
            r#"component objectid="5"/"#,
            r#"component objectid="6"/"#,
            "object 6 is a component of itself",
        ),
        (r#"item objectid="6""#, r#"item objectid="8""#, "there is no object 8"),
        ("inch", "cubit", r#""cubit" is no unit"#),
        ("production", "beamlattice", "is not supported"),
    ] {
        let error = refusal("a.3mf", package(&MODEL.replace(good, bad)));
        assert!(error.ends_with(message), "{error}");
    }
    assert!(refusal("a.3mf", &package(MODEL)[..900]).contains("it is not a whole zip file"));
}

#[test]
fn a_member_cannot_outgrow_its_claim_or_the_limit() {
    let claiming = |size: u32| {
        let mut file = zip(&[("3D/3dmodel.model", MODEL.as_bytes())]);
        let entry = file.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
        file[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
        refusal("a.3mf", file)
    };
    assert!(claiming(1 << 30).contains("unpacked bytes, and the limit is"));
    assert!(claiming(100).contains("is not of the size that it claims"));
}
