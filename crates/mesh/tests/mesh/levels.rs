//! Levels of detail: every cut is whole, errors are honest, and nothing vanishes.

use std::collections::HashMap;
use std::sync::Arc;

use pleach_math::{Vec2, Vec3};
use pleach_mesh::{Cluster, Cube, Cylinder, LevelDepth, Levels, Mesh, MeshBuilder, Sphere};

use crate::make;

/// A sphere of radius 0.5, with eight leaves.
fn globe() -> Mesh {
    make(Sphere::default().slices(260).stacks(130))
}

fn triangles<'a>(levels: &'a Levels, cluster: &Cluster) -> &'a [[u32; 3]] {
    levels.indices()[cluster.indices.start as usize..cluster.indices.end as usize].as_chunks().0
}

/// The triangles of the highest clusters that are accepted.
fn cut(levels: &Levels, mut accepts: impl FnMut(&Cluster) -> bool) -> Vec<[u32; 3]> {
    let mut waiting = vec![levels.clusters().last().unwrap()];
    let mut all = Vec::new();
    while let Some(cluster) = waiting.pop() {
        if cluster.children.is_empty() || (cluster.error.is_finite() && accepts(cluster)) {
            all.extend(triangles(levels, cluster));
        } else {
            waiting.extend(cluster.children.clone().map(|at| &levels.clusters()[at as usize]));
        }
    }
    all
}

fn with_triangles(mesh: &Mesh, triangles: &[[u32; 3]]) -> Mesh {
    make(MeshBuilder::triangles(mesh.positions().to_vec()).indices(triangles.concat()))
}

fn area(mesh: &Mesh) -> f32 {
    mesh.triangles().map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum()
}

fn joined(parts: impl IntoIterator<Item = (Mesh, Vec3)>) -> Mesh {
    let corners = |(mesh, shift): (Mesh, Vec3)| {
        Vec::from_iter(mesh.triangles().flatten().map(|corner| corner + shift))
    };
    make(MeshBuilder::triangle_soup(parts.into_iter().flat_map(corners)).smooth())
}

#[test]
fn the_leaves_are_the_mesh_and_any_cut_is_closed() {
    let mesh = globe();
    let levels = mesh.wait_for_levels(LevelDepth::Simplified);
    let canonical = |mut triangles: Vec<[u32; 3]>| {
        triangles.sort_unstable();
        triangles
    };
    let own = mesh.indices().as_chunks().0.to_vec();
    assert_eq!(canonical(cut(&levels, |_| false)), canonical(own));
    for pattern in [0b0101_0011_0000_0000_u32, 0x5555_0000, 0b1001 << 20, 0x0f0f_0f00, !0] {
        let mut bits = (0..32).rev().map(|bit| pattern >> bit & 1 == 1).cycle();
        assert!(with_triangles(&mesh, &cut(&levels, |_| bits.next().unwrap())).is_closed());
    }
    let half = cut(&levels, |cluster| cluster.center.x > 0.1 || cluster.center.y > 0.1);
    assert!(half.len() < mesh.triangle_count() && with_triangles(&mesh, &half).is_closed());

    let bytes = size_of_val(mesh.indices()) + 32 * mesh.positions().len();
    assert!(size_of_val(levels.indices()) <= bytes);
    assert!(cut(&levels, |_| true).len() < 100);
}

#[test]
fn a_clusters_box_holds_it_and_its_error_estimates_its_distance_from_the_surface() {
    let mesh = globe();
    let levels = mesh.wait_for_levels(LevelDepth::Simplified);
    let sag = |cluster: &Cluster| {
        let middle = |corners: &[u32; 3]| {
            let corners = corners.map(|vertex| mesh.positions()[vertex as usize]);
            assert!(
                corners
                    .iter()
                    .all(|&at| (at - cluster.center).abs().cmple(cluster.half_size).all())
            );
            0.5 - (corners.iter().sum::<Vec3>() / 3.0).length()
        };
        triangles(&levels, cluster).iter().map(middle).fold(0.0, f32::max)
    };
    let own = levels.clusters().iter().filter(|it| it.error == 0.0).map(sag).fold(0.0, f32::max);
    for cluster in levels.clusters() {
        assert!(sag(cluster) <= own + 1.25 * cluster.error, "{} for {cluster:?}", sag(cluster));
    }
}

#[test]
fn small_and_thin_shells_do_not_vanish() {
    let wire = make(Cylinder::new(0.0005, 1.0).slices(12));
    let grain = make(Cube::new(0.001));
    let grains = (0..20).map(|nth| (grain.clone(), Vec3::new(2.0, nth as f32 / 20.0, 0.0)));
    let mesh =
        joined(grains.chain([(make(Sphere::default()), Vec3::ZERO), (wire.clone(), Vec3::X)]));
    let coarsest = cut(&mesh.wait_for_levels(LevelDepth::Simplified), |_| true);
    assert!(coarsest.len() < mesh.triangle_count() / 3);
    let area_near = |x: f32| {
        let is_near =
            |corners: &&[u32; 3]| (mesh.positions()[corners[0] as usize].x - x).abs() < 0.1;
        area(&with_triangles(&mesh, &Vec::from_iter(coarsest.iter().filter(is_near).copied())))
    };
    assert!(area_near(1.0) > 0.4 * area(&wire));
    assert!(area_near(2.0) > 0.4 * 20.0 * area(&grain));
}

#[test]
fn no_triangle_comes_to_span_a_seam_in_the_uvs() {
    let mesh = make(Sphere::default().slices(64).stacks(32));
    let levels = mesh.wait_for_levels(LevelDepth::Simplified);
    let triangles = cut(&levels, |cluster| cluster.indices.len() > 600);
    assert!(triangles.len() < 600);
    // Every u meets at a pole.
    let is_polar = |uv: &Vec2| uv.y < 0.1 || uv.y > 0.9;
    for corners in triangles {
        let uvs = corners.map(|vertex| mesh.uvs()[vertex as usize]);
        let span = (uvs[0].max(uvs[1]).max(uvs[2]) - uvs[0].min(uvs[1]).min(uvs[2])).x;
        assert!(span < 0.6 || uvs.iter().any(is_polar), "{uvs:?}");
    }
}

#[test]
fn a_solid_is_closed_and_wound_outward_in_every_shell() {
    let cube = make(Cube::default());
    let inward = make(MeshBuilder::triangles(cube.triangles().flat_map(|[a, b, c]| [c, b, a])));
    let open = make(MeshBuilder::triangles(cube.triangles().skip(1).flatten()));
    let is_solid = |other: &Mesh| {
        let pair = joined([(make(Cube::new(4.0)), Vec3::ZERO), (other.clone(), Vec3::X * 9.0)]);
        pair.wait_for_levels(LevelDepth::Exact).is_solid()
    };
    assert_eq!([&cube, &inward, &open].map(is_solid), [true, false, false]);
}

#[test]
fn levels_are_made_once_and_freed_with_their_mesh() {
    let mesh = make(Sphere::default());
    assert!(mesh.levels().is_none());
    assert_eq!(mesh.wait_for_levels(LevelDepth::Exact).clusters().len(), 1);
    let levels = mesh.wait_for_levels(LevelDepth::Simplified);
    assert!(Arc::ptr_eq(&levels, &mesh.clone().wait_for_levels(LevelDepth::Exact)));
    drop(mesh);
    // The worker lets go of the mesh just after it hands the levels over.
    while Arc::strong_count(&levels) > 1 {
        std::thread::yield_now();
    }
}

#[test]
fn odd_meshes_get_levels_that_have_all_their_triangles() {
    let sphere = make(Sphere::default());
    let scaled = |scale: f32| {
        make(MeshBuilder::triangles(sphere.triangles().flatten().map(|at| at * scale)))
    };
    let others = [MeshBuilder::triangles([Vec3::ZERO; 0])];
    for mesh in [0.0, 1e-30, 1e30, f32::MAX].map(scaled).into_iter().chain(others.map(make)) {
        let levels = mesh.wait_for_levels(LevelDepth::Simplified);
        assert_eq!(cut(&levels, |_| false).len(), mesh.triangle_count());
        assert!(levels.clusters().iter().all(|cluster| cluster.error >= 0.0));
    }
}

#[test]
fn a_thinned_cloud_has_a_point_near_each_that_it_drops() {
    let spiral = |nth: u32| Vec2::from_angle(2.4 * nth as f32) * (nth as f32 / 3000.0).sqrt();
    let disc = Vec::from_iter((0..3000).map(|nth| spiral(nth).extend(0.0)));
    let curve = Vec::from_iter((0..3000).map(|nth| Vec3::X * nth as f32));
    let with_stray = [&disc[..], &[Vec3::splat(1000.0)]].concat();
    for points in [disc, curve, with_stray, vec![Vec3::ONE; 100], [Vec3::MAX, Vec3::MIN].repeat(50)]
    {
        let levels =
            make(MeshBuilder::points(points.clone())).wait_for_levels(LevelDepth::Simplified);
        for cluster in levels.clusters().iter().skip(1) {
            let kept =
                &levels.indices()[cluster.indices.start as usize..cluster.indices.end as usize];
            let is_near =
                |at: Vec3, other: &u32| at.distance(points[*other as usize]) <= 3.0 * cluster.error;
            assert!(
                points.iter().step_by(30).all(|&at| kept.iter().any(|other| is_near(at, other)))
            );
        }
        assert!(levels.clusters().last().unwrap().indices.len() <= 100);
    }
}

#[test]
fn the_cache_order_shades_few_vertices_twice() {
    let sphere = make(Sphere::default().slices(64).stacks(32));
    let own: &[[u32; 3]] = sphere.indices().as_chunks().0;
    let shuffled = (0..own.len()).map(|nth| own[nth * 1009 % own.len()]);
    let mesh =
        MeshBuilder::triangles(sphere.positions().to_vec()).normals(sphere.normals().to_vec());
    let levels = make(mesh.indices(shuffled.flatten())).wait_for_levels(LevelDepth::Exact);
    // A cache of the last 32 vertices that were shaded.
    let mut shaded_at = HashMap::new();
    let mut shaded = 0;
    for vertex in levels.indices() {
        if shaded_at.get(vertex).is_none_or(|&when| shaded - when > 32) {
            shaded_at.insert(vertex, shaded);
            shaded += 1;
        }
    }
    assert!(shaded < own.len() * 8 / 10, "{shaded} for {} triangles", own.len());
}
