//! Nested loads, through a format of the tests' own: a list of other models.

use std::io::{Cursor, ErrorKind};

use pleach_graph::{Node, Scene};
use pleach_math::{Axis, DVec3};
use serde_json::json;

use crate::job::Job;
use crate::limits::{DECODED_BYTES, MAX_NESTING, PIXELS};
use crate::origin::Origin;
use crate::{Cause, Loader, Measures, Model, Opened};

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 0 2\nf 1 2 3\n";

/// Each word names a model. One that starts with `?` may be left out.
pub(crate) fn read_assembly(
    scene: &mut Scene,
    bytes: &[u8],
    job: &mut Job,
) -> Result<Model, Cause> {
    let words = Vec::from_iter(bytes.split(|&byte| byte == b' '));
    let mut nodes = Vec::new();
    for (number, word) in words.iter().enumerate() {
        let [start, end] = [number, number + 1].map(|at| at as f32 / words.len() as f32);
        let optional = word.strip_prefix(b"?");
        match job.load(scene, optional.unwrap_or(word), start..end) {
            Ok(hook) => nodes.push(Node::new().child(&hook)),
            Err(cause) if optional.is_some() => job.miss("a part".into(), cause),
            Err(cause) => return Err(cause),
        }
    }
    job.model(scene, Origin::default(), nodes)
}

/// A loader of files in memory, which fails the test if it is asked for one twice.
fn loader<'a>(files: &'a [(impl AsRef<str>, impl AsRef<[u8]>)]) -> Loader<'a> {
    let mut asked = std::collections::BTreeSet::new();
    Loader::new().resolver(move |path| {
        assert!(asked.insert(path.to_owned()), "{path} is read twice");
        let file = files.iter().find(|(name, _)| name.as_ref() == path);
        Ok(file.ok_or(ErrorKind::NotFound)?.1.as_ref().into())
    })
}

fn measures(scene: &mut Scene) -> Measures {
    let root = scene.root_path();
    Measures::of(scene.update().occurrence(root).unwrap())
}

fn png(side: u32) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image::GrayImage::new(side, side).write_to(&mut file, image::ImageFormat::Png).unwrap();
    file.into_inner()
}

/// Two textured models and an assembly of them.
fn textured(images: [&str; 2], files: Vec<(&str, Vec<u8>)>) -> Vec<(String, Vec<u8>)> {
    let mut files = Vec::from_iter(files.into_iter().map(|(name, file)| (name.to_owned(), file)));
    files.push(("top.assembly".into(), "0.obj 1.obj".into()));
    for (number, image) in images.into_iter().enumerate() {
        let model = format!("mtllib {number}.mtl\nusemtl m\n{TRIANGLE}");
        files.push((format!("{number}.obj"), model.into()));
        files.push((format!("{number}.mtl"), format!("newmtl m\nmap_Kd {image}").into()));
    }
    files
}

#[test]
fn a_file_that_is_named_again_is_shared_and_only_the_outermost_is_converted() {
    let files = [
        ("top.assembly", "leg/leg.assembly leg/leg.assembly ./leg/foot.obj"),
        ("leg/leg.assembly", "foot.obj ../leg/foot.obj"),
        ("leg/foot.obj", TRIANGLE),
    ];
    let Opened { mut scene, report } = loader(&files).unit(0.5).open("top.assembly").unwrap();
    assert_eq!(report, []);
    let foot = scene.find(scene.root(), "foot").unwrap();
    assert_eq!(scene.node(foot).unwrap().path_count(), 5);
    // The table has this format's Z up.
    assert_eq!(scene.up(), Axis::Z);
    assert_eq!(measures(&mut scene).bounds.max, DVec3::new(0.5, 0.0, 1.0));
}

#[test]
fn nested_files_share_the_report_and_the_progress() {
    let faulty = TRIANGLE.repeat(100) + "f 1 2";
    let files = [
        ("top.assembly", "a.obj b.obj ?bad.stl ?bad.stl"),
        ("a.obj", &faulty),
        ("b.obj", &faulty),
        ("bad.stl", ""),
    ];
    let mut seen = Vec::new();
    let opened = loader(&files).progress(|done| seen.push(done)).open("top.assembly").unwrap();
    let expected = [
        "a.obj: left out 1 element with too few corners",
        "b.obj: left out 1 element with too few corners",
        "a part is left out: the model \"bad.stl\": the file is empty",
    ];
    assert_eq!(Vec::from_iter(opened.report.iter().map(ToString::to_string)), expected);
    assert!(seen.is_sorted() && seen.last() == Some(&1.0));
    assert!(seen.iter().filter(|&done| (0.25..0.5).contains(done)).count() > 5, "{seen:?}");
}

#[test]
fn a_cycle_or_a_file_out_of_reach_is_refused_and_leaves_nothing() {
    for (inner, cause) in [
        ("a.obj top.assembly", "the model \"top.assembly\": it contains itself"),
        ("a.obj inner.assembly", "the model \"inner.assembly\": it contains itself"),
        ("a.obj ../a.obj", "the model \"../a.obj\": it is outside the model's folder"),
    ] {
        let files = [
            ("kit/top.assembly", "inner.assembly"),
            ("kit/inner.assembly", inner),
            ("kit/a.obj", TRIANGLE),
            ("a.obj", TRIANGLE),
        ];
        let mut scene = Scene::new();
        let error = loader(&files).load(&mut scene, "kit/top.assembly").unwrap_err().to_string();
        assert!(error.contains(&format!("the model \"inner.assembly\": {cause}")), "{error}");
        assert_eq!(scene.counts(), Scene::new().counts());
    }
}

#[test]
fn a_cycle_is_found_on_disk_too() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("top.assembly");
    std::fs::write(&path, "./top.assembly").unwrap();
    let cause = Loader::new().open(path).unwrap_err().cause;
    assert_eq!(cause.to_string(), "the model \"./top.assembly\": it contains itself");
}

#[test]
fn files_may_be_nested_up_to_a_limit() {
    let link = |depth: u64| (format!("{depth}.assembly"), format!("{}.assembly", depth + 1));
    let mut files = Vec::from_iter((0..MAX_NESTING).map(link));
    files.push((format!("{MAX_NESTING}.assembly"), "a.obj".into()));
    files.push(("a.obj".into(), TRIANGLE.into()));
    assert_eq!(measures(&mut loader(&files).open("1.assembly").unwrap().scene).triangles, 1);
    let error = loader(&files).open("0.assembly").unwrap_err().to_string();
    assert!(error.ends_with("33 nested model files, and the limit is 32"), "{error}");
}

#[test]
fn an_image_that_two_files_use_is_decoded_once() {
    let files = textured(["a.png"; 2], vec![("a.png", png(4))]);
    let scene = loader(&files).open("top.assembly").unwrap().scene;
    let parts = scene.nodes().flat_map(|node| node.content().parts());
    let textures = Vec::from_iter(parts.flat_map(|part| &part.material.as_ref().unwrap().texture));
    assert!(matches!(textures[..], [first, second] if first.image == second.image));
}

#[test]
fn nested_files_draw_on_one_allowance_of_pixels() {
    // Only a header: it claims nearly all that a small load may have, and has nothing to decode.
    let side = PIXELS.base.isqrt() as u16;
    let claim =
        [&[0, 0, 3][..], &[0; 9], &side.to_le_bytes(), &side.to_le_bytes(), &[8, 0]].concat();
    let files = textured(["a.tga", "b.tga"], vec![("a.tga", claim.clone()), ("b.tga", claim)]);
    assert!(loader(&files).open("1.obj").is_ok());
    let error = loader(&files).open("top.assembly").unwrap_err().to_string();
    assert!(error.contains("\"1.obj\": it asks for 134217728 pixels"), "{error}");
}

#[test]
fn nested_files_draw_on_one_allowance_of_decoded_bytes() {
    let packed = json!({
        "buffer": 0, "byteLength": 1, "byteStride": 4, "count": DECODED_BYTES.base / 4, "mode": "ATTRIBUTES",
    });
    let claim = json!({
        "asset": { "version": "2.0" },
        "buffers": [{ "uri": "data:,a", "byteLength": 1 }],
        "bufferViews": [{ "buffer": 0, "byteLength": 1, "extensions": { "EXT_meshopt_compression": packed } }],
    });
    let claim = claim.to_string();
    let files = [("top.assembly", "?a.gltf ?b.gltf"), ("a.gltf", &claim), ("b.gltf", &claim)];
    let report = loader(&files).open("top.assembly").unwrap().report;
    let is_past_the_limit = report.iter().map(|line| line.to_string().contains("decoded bytes"));
    assert_eq!(Vec::from_iter(is_past_the_limit), [false, true], "{report:?}");
}
