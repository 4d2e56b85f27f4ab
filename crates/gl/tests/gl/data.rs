//! Colour maps, instances, meshes that change in every frame, and calibrated cameras.

use pleach_graph::{ColorMap, Fill, Highlight, Instances, Material, Node, NodeId, Palette};
use pleach_math::{Camera, Color, Lens, Vec3};
use pleach_mesh::{HeightField, IntoMesh, LevelDepth, MeshBuilder};

use crate::scenes::Studio;
use crate::stage::{MIDDLE, at, square};
use crate::{assert_pixel, count, on_each_gl};

/// Red at -2, green at 0 and blue at 2. Blending its ends' colours would never give green.
fn rainbow() -> ColorMap {
    let palette = Palette::from_iter([Color::RED, Color::GREEN, Color::BLUE]);
    ColorMap::new("x", -2.0..=2.0).palette(palette).missing(Color::YELLOW)
}

fn mapped(node: Node) -> (Studio, NodeId) {
    let mut studio = Studio::new(Node::new());
    let material = Material::unlit(Color::CYAN).line_width(3.0);
    let node = studio.scene.add(studio.scene.root(), node.material(material).color_map(rainbow()));
    (studio, node.unwrap())
}

/// From -3 to 3 each way, with its x as a scalar.
fn sheet(side: usize) -> HeightField {
    let xs = (0..side * side).map(move |at| (at % side) as f32 / (side - 1) as f32 * 6.0 - 3.0);
    HeightField::from_fn([side; 2], -3.0..=3.0, -3.0..=3.0, |_, _| 0.0).scalar("x", xs)
}

#[test]
fn faces_lines_points_and_instances_show_their_scalars() {
    let xs = [-2.5, 0.0, 2.5];
    let places = xs.map(|x| Vec3::X * x);
    let crowd = || (0..6000).map(|nth| nth % 3);
    let nodes = [
        Node::mesh(sheet(2)),
        Node::mesh(sheet(200)),
        Node::mesh(sheet(13)).fill(Fill::Wireframe).translate([0, 3, 0]),
        Node::mesh(MeshBuilder::lines([-3.0 * Vec3::X, 3.0 * Vec3::X]).scalar("x", [-3.0, 3.0])),
        Node::mesh(MeshBuilder::points(places).colors([Color::BLACK; 3]).scalar("x", xs)),
        Node::mesh(
            MeshBuilder::points(crowd().map(|at| places[at])).scalar("x", crowd().map(|at| xs[at])),
        ),
        Node::instances(Instances::new(square(0.5), places).unwrap().scalar("x", xs)),
    ];
    on_each_gl(|gl| {
        for node in nodes.clone() {
            let picture = mapped(node).0.render(gl);
            for (x, color) in xs.into_iter().zip([Color::RED, Color::GREEN, Color::BLUE]) {
                assert_pixel(&picture, at(x, 0.0), color);
            }
        }
    });
}

#[test]
fn nan_has_its_own_colour_and_a_mesh_without_the_scalar_keeps_its_own() {
    let dot = |x: f32| MeshBuilder::points([Vec3::X * x]);
    let dots = [
        dot(-1.0).scalar("x", [f32::NAN]),
        dot(0.0).scalar("y", [0.0]),
        dot(1.0).scalar("x", [0.0]),
    ];
    on_each_gl(|gl| {
        let (mut studio, node) = mapped(Node::new().children(dots.clone().map(Node::mesh)));
        let picture = studio.render(gl);
        for (x, color) in [(-1.0, Color::YELLOW), (0.0, Color::CYAN), (1.0, Color::GREEN)] {
            assert_pixel(&picture, at(x, 0.0), color);
        }
        let path = studio.scene.path(node).unwrap().id();
        studio.view.highlights_mut().push(Highlight::subtree(path, Color::WHITE));
        assert_pixel(&studio.render(gl), at(1.0, 0.0), Color::WHITE);
    });
}

#[test]
fn a_new_range_or_palette_uploads_no_vertices() {
    on_each_gl(|gl| {
        // Levels that came later would be uploaded too.
        let mesh = sheet(30).into_mesh().unwrap();
        mesh.wait_for_levels(LevelDepth::Exact);
        let (mut studio, node) = mapped(Node::mesh(mesh));
        studio.render(gl);
        let objects = gl.object_counts();
        for (palette, _) in Palette::NAMED {
            let map = rainbow().range(-0.3..=2.0).palette(palette);
            studio.scene.edit(node).unwrap().set_color_map(&map).unwrap();
            assert_pixel(&studio.render(gl), MIDDLE, map.color(0.0));
            assert!(gl.stats().bytes_uploaded < 1200, "{:?}", gl.stats());
        }
        assert_eq!(gl.object_counts(), objects);
    });
}

#[test]
fn two_occurrences_of_a_mesh_show_different_scalars() {
    let tile = sheet(2).scalar("x", [-2.0; 4]).scalar("y", [2.0; 4]);
    let copy = |x: f32| Node::mesh(tile.clone()).scale(0.1).translate(Vec3::X * x);
    let mut other = rainbow();
    other.scalar = "y".into();
    let (mut studio, _) = mapped(Node::new().child(copy(-1.0)).child(copy(1.0).color_map(other)));
    on_each_gl(|gl| {
        for _ in 0..2 {
            let picture = studio.render(gl);
            assert_pixel(&picture, at(-1.0, 0.0), Color::RED);
            assert_pixel(&picture, at(1.0, 0.0), Color::BLUE);
        }
    });
}

#[test]
fn a_dynamic_mesh_follows_its_data_whatever_its_size_and_leaves_as_many_objects() {
    on_each_gl(|gl| {
        let (mut studio, node) = mapped(Node::new());
        let mut objects = Vec::new();
        for side in [9, 3, 300, 5, 5, 21] {
            let value = if side % 4 == 1 { -2.0 } else { 2.0 };
            let mesh = sheet(side).scalar("x", vec![value; side * side]).dynamic();
            studio.scene.edit(node).unwrap().set_mesh(mesh).unwrap();
            assert!(count(&studio.render(gl), rainbow().color(value)) >= 59 * 59, "{side}");
            objects.push(gl.object_counts().vertex_arrays);
        }
        assert_eq!(objects[3..], [objects[2]; 3]);

        let cloud = MeshBuilder::points([Vec3::NAN, Vec3::X]).scalar("x", [-2.0, 2.0]);
        studio.scene.edit(node).unwrap().set_mesh(cloud.dynamic()).unwrap();
        let picture = studio.render(gl);
        assert_pixel(&picture, at(1.0, 0.0), Color::BLUE);
        assert_eq!(count(&picture, Color::RED), 0);
    });
}

#[test]
fn a_calibrated_lens_draws_a_point_where_the_pinhole_model_puts_it() {
    let [fx, fy, cx, cy] = [50.0, 80.0, 12.0, 45.0];
    let tile = Node::mesh(square(0.02)).material(Material::unlit(Color::RED));
    let mut studio = Studio::new(tile.translate([1.6, 0.5, -2.0]));
    studio
        .view
        .set_camera(Camera::default().with_lens(Lens::from_intrinsics([fx, fy, cx, cy], [65, 65])));
    let [x, y] = [fx * 0.8 + cx, fy * -0.25 + cy].map(|pixel| pixel as u32);
    on_each_gl(|gl| {
        let picture = studio.render(gl);
        assert_pixel(&picture, [x, y], Color::RED);
        assert_eq!(count(&picture, Color::RED), 1);
        assert!((studio.survey(gl).depth(x, y) - 2.0).abs() < 1e-5);
    });
}
