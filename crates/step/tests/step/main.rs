//! Tests of reading STEP. Each writes the file that it needs, and compares with a formula.

mod exchange;
mod products;
mod shapes;
mod surfaces;
mod writer;

use pleach_mesh::Mesh;
use pleach_step::{Assembly, Options};

fn read(text: &str) -> Assembly {
    pleach_step::read(text.as_bytes(), Options::default(), |_| {})
        .unwrap_or_else(|error| panic!("{error}"))
}

fn refusal(text: &str) -> String {
    pleach_step::read(text.as_bytes(), Options::default(), |_| {}).unwrap_err().to_string()
}

/// The mesh of a file that has one body, and leaves nothing out.
fn only_mesh(text: &str) -> Mesh {
    let assembly = read(text);
    assert_eq!(assembly.omissions, []);
    let [body] = &assembly.products[0].bodies[..] else { panic!("there is not one body") };
    body.parts[0].mesh.clone()
}

fn area(mesh: &Mesh) -> f64 {
    mesh.triangles().map(|[a, b, c]| f64::from((b - a).cross(c - a).length()) / 2.0).sum()
}

#[track_caller]
fn assert_near(found: f64, expected: f64, what: &str) {
    assert!((found / expected - 1.0).abs() < 0.01, "{what} is {found}, not {expected}");
}
