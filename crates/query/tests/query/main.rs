//! Tests of picking and collisions, through the public API.

mod brute_force;
mod collisions;
mod instances;
mod links;
mod measuring;
mod overlays;
mod pixels;
mod random;
mod rays;
mod work;

use pleach_graph::{Node, NodeId, Scene};
use pleach_math::{DVec3, Ray};
use pleach_mesh::{Cube, IntoMesh, MeshBuilder, MeshError};

type Outcome = Result<(), Box<dyn std::error::Error>>;

/// A cube of side 1.
fn cube(at: impl Into<DVec3>) -> Node {
    Node::mesh(Cube::new(1.0)).translate(at)
}

/// Some of the faces of a cube of side 1, each a part.
fn cube_of_parts(faces: usize) -> Result<Node, MeshError> {
    let triangles = Vec::from_iter(Cube::new(1.0).into_mesh()?.triangles());
    let face = |pair: &[_]| MeshBuilder::triangles(pair.to_vec().into_flattened()).into_mesh();
    Ok(Node::parts(triangles.chunks(2).take(faces).map(face).collect::<Result<Vec<_>, _>>()?))
}

fn scene_of<const N: usize>(nodes: [Node; N]) -> (Scene, [NodeId; N]) {
    let mut scene = Scene::new();
    let ids = nodes.map(|node| scene.add(scene.root(), node).unwrap());
    (scene, ids)
}

fn ray(origin: impl Into<DVec3>, direction: impl Into<DVec3>) -> Ray {
    Ray::new(origin, direction).unwrap()
}

/// The ray along -Z from a point.
fn down(origin: impl Into<DVec3>) -> Ray {
    ray(origin, DVec3::NEG_Z)
}

#[track_caller]
fn assert_near(actual: f64, expected: f64) {
    assert!((actual - expected).abs() < 1e-5, "{actual} is not {expected}");
}

#[track_caller]
fn assert_at(actual: DVec3, expected: impl Into<DVec3>) {
    let expected = expected.into();
    assert!(actual.abs_diff_eq(expected, 1e-5), "{actual} is not {expected}");
}
