//! STEP as a subgraph. `pleach-step` tests the reading and the meshing.

use pleach_io::Loader;
use pleach_math::{Color, DVec3};

use crate::{Folder, Loaded, refusal};

pub(crate) const BEARING: &str = include_str!("bearing.step");

#[test]
fn a_product_is_one_node_with_a_path_for_each_use_upright_and_in_metres() {
    let mut loaded = Loaded::bytes("a.STP", BEARING);
    assert!(loaded.exact_bounds().max.abs_diff_eq(DVec3::new(0.002, 0.012, 0.002), 1e-5));
    let ball = loaded.scene.find(&loaded.model.hook, "bearing/upper/ball").unwrap();
    assert_eq!(loaded.scene.node(ball).unwrap().path_count(), 2);
    assert_eq!(loaded.parts()[0].material.as_ref().unwrap().diffuse, Color::RED);
}

#[test]
fn a_part_in_another_file_is_loaded_or_else_reported() {
    let folder = Folder::new();
    let path = folder.write("a.step", BEARING);
    let alone = Loaded::file(path.clone());
    assert!(
        alone.report()[0].starts_with(r#"the product "cage" is left out: the model "cage.stp": "#)
    );

    let larger =
        BEARING.replace(".MILLI.", ".CENTI.").replace("#65 =", "/*").replace("#66 =", "*/ #66 =");
    folder.write("cage.stp", larger);
    let mut whole = Loaded::file(path);
    assert_eq!((whole.parts().len(), whole.report()), (4, vec![]));
    assert!((whole.exact_bounds().max.y - 0.12).abs() < 1e-4);
}

#[test]
fn the_tolerance_is_in_metres_and_must_be_a_length() {
    let triangles = |tolerance| {
        let mut loader = Loader::new().tolerance(tolerance);
        let loaded = Loaded::with(|scene| loader.load_bytes(scene, "a.step", BEARING.as_bytes()));
        loaded.parts()[0].mesh.triangle_count()
    };
    assert!(triangles(1e-3) < 200 && triangles(1e-5) > 1000);
    let error = Loader::new().tolerance(0.0).open_bytes("a.step", BEARING.as_bytes()).unwrap_err();
    assert_eq!(error.to_string(), "a.step: the tolerance must be a length above zero");
    assert_eq!(refusal("a.step", &BEARING[..900]), "a.step: the file is cut short");
}
