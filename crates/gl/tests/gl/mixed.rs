//! Small meshes that share a buffer and a draw.

use pleach_gl::{GlError, Picture};
use pleach_graph::{Light, Material, Node, Pixels};
use pleach_math::{Color, Vec3, deg};
use pleach_mesh::{Cube, MeshBuilder, Sphere};

use crate::scenes::Studio;
use crate::stage::{Stage, at};
use crate::{assert_pixel, on_each_gl};

fn place(index: usize) -> [f64; 3] {
    [(index % 10) as f64 * 0.6 - 2.7, (index / 10) as f64 * 0.6 - 2.7, 0.0]
}

/// A hundred meshes that all differ.
fn sundries() -> impl Iterator<Item = Node> {
    let checks = Pixels::from_fn(2, 2, |uv| if uv.x < 0.5 { Color::WHITE } else { Color::GREY });
    let checks = pleach_graph::Texture::from(checks.unwrap());
    (0..100).map(move |index| {
        let size = 0.3 + index as f32 / 1e3;
        let corners =
            [Vec3::new(-0.6, -0.6, 0.0), Vec3::X * 0.6, Vec3::Y * 0.6].map(|at| at * size);
        let node = match index % 5 {
            0 => Node::mesh(Cube::new(size)).texture(&checks),
            1 => Node::mesh(Sphere::new(size / 2.0).slices(4 + index as u32 % 3).stacks(3)),
            2 => Node::mesh(MeshBuilder::triangles(corners).colors([
                Color::RED,
                Color::GREEN,
                Color::BLUE,
            ])),
            3 => Node::mesh(MeshBuilder::line_loop(corners))
                .material(Material::default().line_width(2.0)),
            _ => Node::mesh(MeshBuilder::points(corners)),
        };
        let flip = if index % 7 == 0 { -1.0 } else { 1.0 };
        node.translate(place(index)).rotate(deg(index as f64), Vec3::ONE).scale([flip, 1.0, 1.0])
    })
}

#[test]
fn a_mixed_batch_looks_as_its_meshes_do_one_by_one() {
    let sun = Node::light(Light::directional()).facing([-1.0, -2.0, -3.0], Vec3::Y);
    let mut studio = Studio::new(Node::new().children(sundries()).child(sun));
    let mut apart = Stage::new();
    apart.list = studio.scene.update().draw_list(&mut studio.view).unwrap().clone();
    let mixed = apart.list.clone();
    apart.list.batches.clear();
    for batch in &mixed.batches {
        for index in batch.instances.clone() {
            let mut alone = batch.clone();
            alone.mesh = mixed.mesh_of(batch, index).clone();
            alone.meshes = 0..0;
            alone.instances = index..index + 1;
            apart.list.batches.push(alone);
        }
    }
    let is_alike =
        |a: &Picture, b: &Picture| a.rgba().iter().zip(b.rgba()).all(|(a, b)| a.abs_diff(*b) <= 1);
    on_each_gl(|gl| {
        let picture = studio.render(gl);
        assert!(gl.stats().draws <= 12 && gl.stats().instances == 100, "{:?}", gl.stats());
        assert!(picture.pixels().iter().filter(|pixel| pixel[..3] != [0; 3]).count() > 500);
        assert!(is_alike(&picture, &apart.render(gl)));
        assert_eq!(gl.stats().draws, 100);
        let survey = studio.survey(gl);
        let one_by_one = gl.survey(apart.revised()).unwrap();
        assert!(
            (0..65 * 65).all(|i| survey.path(i % 65, i / 65) == one_by_one.path(i % 65, i / 65))
        );
    });
}

fn triangle(index: usize) -> Node {
    let size = 0.3 + index as f32 / 1e6;
    let corners = [Vec3::new(-size, -size, 0.0), Vec3::new(size, -size, 0.0), Vec3::Y * size];
    Node::mesh(MeshBuilder::triangles(corners)).translate(place(index % 100))
}

#[test]
fn distinct_triangles_share_objects_and_draws_and_are_freed() {
    const COUNT: usize = 20_000;
    on_each_gl(|gl| {
        let red = Node::new().name("all").material(Material::unlit(Color::RED));
        let mut studio = Studio::new(red.children((0..COUNT).map(triangle)));
        assert_pixel(&studio.render(gl), at(0.3, 0.3), Color::RED);
        let first = gl.stats();
        assert!(first.draws <= 5 && first.triangles == COUNT, "{first:?}");
        // An instance, its slot, and four texels that are sent again as the pool grows.
        assert!(first.bytes_uploaded < COUNT * (64 + 8 + 3 * 64), "{first:?}");
        // A software rasteriser needs the pool only for this.
        studio.survey(gl);
        let objects = gl.object_counts();
        assert!(objects.buffers < 50 && objects.vertex_arrays < 4, "{objects:?}");
        studio.render(gl);
        assert!(gl.stats().bytes_uploaded <= 8 * COUNT);

        let all = studio.scene.find(studio.scene.root(), "all").unwrap();
        studio.scene.remove(all).unwrap();
        studio.render(gl);
        assert_eq!(gl.object_counts().textures, objects.textures - 1);
    });
}

#[test]
fn a_small_mesh_with_many_instances_keeps_a_batch_of_its_own() {
    let cubes = (0..16).map(|index| Node::mesh(Cube::new(0.1)).translate(place(index)));
    let mut studio = Studio::new(Node::new().children((0..100).map(triangle)).children(cubes));
    let list = studio.scene.update().draw_list(&mut studio.view).unwrap();
    let sizes = list.batches.iter().map(|batch| (batch.instances.len(), batch.meshes.len()));
    assert_eq!(Vec::from_iter(sizes), [(100, 100), (16, 0)]);
}

#[test]
fn a_batch_with_too_few_meshes_is_refused() {
    let mut studio = Studio::new(Node::new().children((0..100).map(triangle)));
    let mut list = studio.scene.update().draw_list(&mut studio.view).unwrap().clone();
    list.batches[0].meshes.end -= 1;
    on_each_gl(|gl| assert!(matches!(gl.draw(&list), Err(GlError::BatchRange(0)))));
}
