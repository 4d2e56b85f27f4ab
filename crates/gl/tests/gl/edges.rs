//! Creases, silhouettes, hidden lines, dashes, and what lies in a face.

use pleach_gl::Picture;
use pleach_graph::{Dashes, EdgeStyle, Fill, Material, Node};
use pleach_math::{Axis, Camera, Color, DVec3, Lens, Vec3, deg};
use pleach_mesh::{Cube, CustomAttribute, Cylinder, IntoMesh, Mesh, MeshBuilder, Sphere, Torus};

use crate::scenes::Studio;
use crate::stage::{MIDDLE, at, square};
use crate::{assert_pixel, count, is_close, on_each_gl};

fn white() -> Node {
    Node::new().material(Material::unlit(Color::WHITE))
}

fn red_edges() -> EdgeStyle {
    EdgeStyle::default().color(Color::RED)
}

fn columns_of(picture: &Picture, y: u32, color: Color) -> Vec<u32> {
    (0..65).filter(|&x| is_close(picture.pixel(x, y), color)).collect()
}

#[test]
fn a_cylinder_has_its_rims_and_silhouettes_and_not_its_facets() {
    let cylinder = || Node::mesh(Cylinder::new(2.0, 4.0).slices(24).axis(Axis::Y));
    // Its facets meet at 20 sin(15° k) pixels from the middle.
    let facets = vec![12, 13, 15, 18, 22, 27, 32, 37, 42, 46, 49, 51, 52];
    on_each_gl(|gl| {
        for (style, columns) in [
            (red_edges(), vec![12, 52]),
            (red_edges().width(3.0), vec![11, 12, 13, 51, 52, 53]),
            (red_edges().silhouettes(false), vec![]),
            (red_edges().crease(deg(15.0)), vec![12, 52]),
            (red_edges().crease(deg(14.0)), facets.clone()),
        ] {
            let picture =
                Studio::new(white().fill(Fill::FacesAndEdges).edges(style).child(cylinder()))
                    .render(gl);
            assert_eq!(columns_of(&picture, 32, Color::RED), columns, "{style:?}");
            assert_pixel(&picture, at(0.3, 2.0), Color::RED);
        }
    });
}

#[test]
fn a_cad_model_has_an_edge_wherever_its_faces_meet() {
    let strip = |left: f32, right: f32| {
        [[left, -2.0], [right, -2.0], [right, 2.0], [left, -2.0], [right, 2.0], [left, 2.0]]
            .map(|[x, y]| [x, y, 0.0])
    };
    on_each_gl(|gl| {
        for (numbers, columns) in [([7.0, 7.0], vec![12, 52]), ([7.0, 8.0], vec![12, 32, 52])] {
            let values = numbers.map(|number| [number; 6]).concat();
            let faces = CustomAttribute { name: Mesh::FACE_ATTRIBUTE.into(), width: 1, values };
            let sheet = MeshBuilder::triangles([strip(-2.0, 0.0), strip(0.0, 2.0)].concat());
            let node = white().fill(Fill::FacesAndEdges).edges(red_edges());
            let picture =
                Studio::new(node.child(Node::mesh(sheet.custom_attributes([faces])))).render(gl);
            assert_eq!(columns_of(&picture, 32, Color::RED), columns);
        }
    });
}

#[test]
fn a_spheres_silhouette_is_the_circle_that_perspective_gives() {
    let ball = Node::mesh(Sphere::new(3.0).slices(96).stacks(48))
        .rotate(deg(40.0), Vec3::ONE)
        .translate([0.0, 0.0, -5.0]);
    let mut studio =
        Studio::new(white().fill(Fill::FacesAndEdges).edges(red_edges().width(2.0)).child(ball));
    studio.view.set_camera(Camera::default().with_lens(Lens::perspective(deg(90.0))));
    // The tangent from the eye makes a triangle of 3, 4 and 5.
    let radius = 32.5 * 3.0 / 4.0;
    on_each_gl(|gl| {
        let picture = studio.render(gl);
        for [x, y] in (0..65 * 65).map(|i| [i % 65, i / 65]) {
            match (f64::from(x) - 32.0).hypot(f64::from(y) - 32.0) - radius {
                ..-1.2 => assert_pixel(&picture, [x, y], Color::WHITE),
                -0.6..0.6 => assert_pixel(&picture, [x, y], Color::RED),
                1.2.. => assert_pixel(&picture, [x, y], Color::BLACK),
                _ => {}
            }
        }
    });
}

#[test]
fn a_hidden_line_drawing_is_black_on_white_and_hides_what_is_behind() {
    let block =
        |x: f64, z: f64| Node::mesh(Cube::new(3.0)).translate([x, 0.0, z]).color(Color::BLUE);
    let mut studio = Studio::new(
        Node::new().fill(Fill::HiddenLine).children([block(-0.5, 0.0), block(0.5, -4.0)]),
    );
    on_each_gl(|gl| {
        let picture = studio.render(gl.set_background(Color::GREEN));
        assert_eq!(columns_of(&picture, 32, Color::BLACK), [12, 42, 52]);
        assert_eq!(columns_of(&picture, 32, Color::WHITE).len(), 38);
    });
}

#[test]
fn edges_upload_less_than_their_mesh_and_creases_alone_next_to_nothing() {
    on_each_gl(|gl| {
        let mesh = Torus::default().into_mesh().unwrap();
        let mut studio = Studio::new(Node::mesh(&mesh).scale(5.0));
        studio.render(gl);
        let root = studio.scene.root();
        studio.scene.edit(root).unwrap().set_fill(Fill::FacesAndEdges).unwrap();
        for (silhouettes, most) in [(false, 4000), (true, 4000 + 32 * mesh.triangle_count())] {
            studio
                .scene
                .edit(root)
                .unwrap()
                .set_edges(red_edges().silhouettes(silhouettes))
                .unwrap();
            assert_eq!(count(&studio.render(gl), Color::RED) > 100, silhouettes);
            assert!(gl.stats().bytes_uploaded < most, "{:?}", gl.stats());
        }
    });
}

#[test]
fn lines_and_points_in_a_slanted_face_show_whole_and_those_behind_it_not_at_all() {
    let marks = |z: f64| {
        let red = |width| Material::unlit(Color::RED).line_width(width);
        let line =
            Node::mesh(MeshBuilder::lines([Vec3::NEG_X * 2.0, Vec3::X * 2.0])).material(red(3.0));
        let dot = Node::mesh(MeshBuilder::points([Vec3::Y * 2.0])).material(red(5.0));
        Node::translation([0.0, 0.0, z]).children([line, dot])
    };
    on_each_gl(|gl| {
        for (slant, lens) in [-70.0, 0.0, 45.0].into_iter().flat_map(|slant| {
            [Lens::orthographic(6.5), Lens::perspective(deg(20.0))].map(|lens| (slant, lens))
        }) {
            let mut red_pixels = |children: Vec<Node>| {
                let mut studio =
                    Studio::new(white().rotate(deg(slant), Vec3::X).children(children));
                studio.view.set_camera(
                    Camera::looking_at([0.0, 0.0, 20.0], DVec3::ZERO, DVec3::Y).with_lens(lens),
                );
                count(&studio.render(gl), Color::RED)
            };
            let face = || Node::mesh(square(20.0));
            let alone = red_pixels(vec![marks(0.0)]);
            assert!(
                alone > 100 && red_pixels(vec![face(), marks(0.0)]) == alone,
                "{slant} {lens:?}"
            );
            assert_eq!(red_pixels(vec![face(), marks(-1.5)]), 0, "{slant} {lens:?}");
        }
    });
}

#[test]
fn a_decal_shows_over_its_face_and_under_a_higher_decal() {
    on_each_gl(|gl| {
        for pose in (0..12).map(f64::from) {
            let sheet = |side, color, decal| {
                Node::mesh(square(side))
                    .rotate(deg(f64::from(side) * 11.0), Vec3::Z)
                    .color(color)
                    .decal(decal)
            };
            let mut sheets = [
                sheet(90.0, Color::BLUE, 0),
                sheet(30.0, Color::GREEN, 1),
                sheet(1.5, Color::RED, 2),
            ];
            sheets.rotate_left(pose as usize % 3);
            let mut studio =
                Studio::new(white().rotate(deg(pose * 6.0), [1.0, 0.4, 0.0]).children(sheets));
            let eye = DVec3::new(0.3, 0.1 * pose, 6.0);
            studio.view.set_camera(
                Camera::looking_at(eye, DVec3::ZERO, DVec3::Y)
                    .with_lens(Lens::perspective(deg(15.0))),
            );
            let picture = studio.render(gl);
            assert_eq!(count(&picture, Color::RED) + count(&picture, Color::GREEN), 65 * 65);
            (0..49).for_each(|i| assert_pixel(&picture, [29 + i % 7, 29 + i / 7], Color::RED));
        }
    });
}

#[test]
fn dashes_run_on_along_a_strip_in_the_meshs_units() {
    let strip = MeshBuilder::line_strip([-1.525, -1.0, -0.9, 0.3, 1.475].map(|x| Vec3::X * x));
    let dashed = Node::mesh(strip).scale(2.0).dashes(Dashes { dash: 0.35, gap: 0.15 });
    let mut studio = Studio::new(white().child(dashed));
    on_each_gl(|gl| {
        let wanted = Vec::from_iter((2..62).filter(|x| (x - 2) % 10 < 7));
        assert_eq!(columns_of(&studio.render(gl), 32, Color::WHITE), wanted);
    });
}

#[test]
fn a_long_polyline_takes_32_bytes_a_segment_of_gl() {
    const SEGMENTS: usize = 100_000;
    let points = (0..=SEGMENTS).map(|i| Vec3::X * (i as f32 / SEGMENTS as f32 * 6.1 - 3.05));
    let mut studio = Studio::new(white().child(Node::mesh(MeshBuilder::line_strip(points))));
    on_each_gl(|gl| {
        let picture = studio.render(gl);
        assert_pixel(&picture, MIDDLE, Color::WHITE);
        assert_eq!(count(&picture, Color::WHITE), 61);
        assert!(
            gl.stats().draws == 1 && gl.stats().bytes_uploaded < 33 * SEGMENTS,
            "{:?}",
            gl.stats()
        );
    });
}

#[test]
fn a_tolerance_straightens_a_spiral_and_keeps_its_picture_and_its_corner() {
    let turn = |i: i32| {
        let angle = i as f32 * 2e-4;
        Vec3::new(angle.cos(), angle.sin(), 0.0) * (0.4 + angle / 8.0)
    };
    let spike = [turn(100_000), Vec3::new(3.0, 3.0, 0.0)];
    let strip = MeshBuilder::line_strip((0..100_000).map(turn).chain(spike).chain([turn(100_001)]));
    let material = Material::unlit(Color::WHITE).line_width(2.0);
    let mut studio = Studio::new(Node::mesh(strip).material(material));
    studio.view.set_waits_for_levels(true);
    on_each_gl(|gl| {
        studio.view.set_tolerance(0.0);
        let exact = studio.render(gl.set_samples(4));
        studio.view.set_tolerance(0.1);
        let coarse = studio.render(gl);
        assert!(gl.stats().triangles < 4 * 1000, "{:?}", gl.stats());
        let pairs = exact.pixels().iter().zip(coarse.pixels());
        assert!(pairs.clone().all(|(a, b)| a[0] < 255 || b[0] > 180), "a line has gone");
        assert!(pairs.clone().all(|(a, b)| a[0] > 0 || b[0] < 200), "a line has strayed");
        assert_pixel(&coarse, at(3.0, 3.0), Color::WHITE);
    });
}
