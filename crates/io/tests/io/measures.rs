use pleach_graph::{Node, Scene};
use pleach_io::Measures;
use pleach_math::{Aabb, DVec3, Vec3, rad};
use pleach_mesh::{Cone, IntoMesh};

#[test]
fn the_totals_are_those_of_every_corner_of_every_path() {
    let (mut scene, mut rng) = (Scene::new(), fastrand::Rng::with_seed(3));
    let cone = Cone::default().slices(7).into_mesh().unwrap();
    for _ in 0..200 {
        let [at, axis] = [(); 2].map(|()| Vec3::from([(); 3].map(|()| rng.f32() - 0.5)));
        let node = Node::mesh(&cone).translate(6.0 * at).rotate(rad(2.0), axis).scale(axis + 1.0);
        scene.add(scene.root(), node).unwrap();
    }
    let root = scene.root();
    let top = scene.update().occurrence(root).unwrap();
    let corners = top
        .children()
        .flat_map(|at| cone.triangles().flatten().map(move |corner| at.world().point(corner)));
    let (corners, measures) = (Vec::from_iter(corners), Measures::of(top));
    assert_eq!(measures.bounds, Aabb::from_iter(corners.iter().copied()));
    let centroid = corners.iter().sum::<DVec3>() / corners.len() as f64;
    assert!(measures.centroid.unwrap().abs_diff_eq(centroid, 1e-9));
}
