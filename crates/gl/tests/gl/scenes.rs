//! The renderer fed by a real scene, as it changes.

use pleach_gl::{Headless, Picture, Survey};
use pleach_graph::{Image, Material, Node, Pixels, Scene, ViewState};
use pleach_math::{Color, DVec3, HalfSpace};
use pleach_mesh::{Cube, MeshBuilder};

use crate::stage::{MIDDLE, Stage, at, square};
use crate::{assert_pixel, on_each_gl};

/// A scene, seen through a [`Stage`]'s lens.
pub(crate) struct Studio {
    pub scene: Scene,
    pub view: ViewState,
}

impl Studio {
    pub(crate) fn new(node: Node) -> Self {
        let (mut scene, list) = (Scene::new(), Stage::new().list);
        scene.add(scene.root(), node).unwrap();
        Self { scene, view: ViewState::new(list.camera, list.size) }
    }

    pub(crate) fn render(&mut self, headless: &mut Headless) -> Picture {
        headless.render(self.scene.update().draw_list(&mut self.view).unwrap()).unwrap()
    }

    pub(crate) fn survey(&mut self, headless: &mut Headless) -> Survey {
        headless.survey(self.scene.update().draw_list(&mut self.view).unwrap()).unwrap()
    }
}

fn plain(color: Color) -> Pixels {
    Pixels::from_fn(4, 4, |_| color).unwrap()
}

#[test]
fn plain_and_mirrored_copies_are_lit_alike_in_two_draws() {
    let triangle = MeshBuilder::triangles([[-0.5, -0.5, 0.0], [0.5, -0.5, 0.0], [0.0, 0.5, 0.0]]);
    let flipped = |node: Node, _| Node::scaling([-1.0, 1.0, 1.0]).child(node);
    let copies = [(-2.0, 0), (-1.0, 1), (0.0, 2), (1.0, 1), (2.0, 0)].map(|(x, flips)| {
        Node::translation([x, 0.0, 0.0])
            .child((0..flips).fold(Node::mesh(triangle.clone()), flipped))
    });
    let mut studio = Studio::new(Node::new().color(Color::RED).children(copies));
    on_each_gl(|gl| {
        let picture = studio.render(gl);
        let pixels = [-2.0, -1.0, 0.0, 1.0, 2.0].map(|x| picture.pixel(at(x, 0.0)[0], 32));
        assert!(pixels[0][0] > 128 && pixels == [pixels[0]; 5], "{pixels:?}");
        assert_eq!((gl.stats().draws, gl.stats().instances), (2, 5));
    });
}

#[test]
fn a_replaced_image_is_uploaded_once_and_freed_with_its_last_user() {
    on_each_gl(|gl| {
        let image = Image::new(plain(Color::RED));
        let material = Material::unlit(Color::WHITE).texture(image.clone());
        let mut studio = Studio::new(Node::mesh(square(0.1)).name("sign").material(material));
        assert_pixel(&studio.render(gl), MIDDLE, Color::RED);
        let textures = gl.object_counts().textures;

        studio.scene.replace_image(&image, plain(Color::GREEN));
        assert_pixel(&studio.render(gl), MIDDLE, Color::GREEN);
        studio.render(gl);
        assert_eq!((gl.stats().bytes_uploaded, gl.object_counts().textures), (0, textures));

        drop(image);
        studio.scene.remove(studio.scene.find(studio.scene.root(), "sign").unwrap()).unwrap();
        studio.render(gl);
        assert_eq!(gl.object_counts().textures, textures - 1);
    });
}

#[test]
fn a_shared_mesh_outlives_one_user_and_goes_with_the_second() {
    on_each_gl(|gl| {
        let users = ["first", "second"].map(|name| Node::mesh(Cube::default()).name(name));
        let mut studio = Studio::new(Node::new().name("pair").children(users));
        studio.render(gl);
        let buffers = gl.object_counts().buffers;
        for (name, freed) in [("pair/first", 0), ("pair/second", 2)] {
            studio.scene.remove(studio.scene.find(studio.scene.root(), name).unwrap()).unwrap();
            studio.render(gl);
            assert_eq!(gl.object_counts().buffers, buffers - freed);
        }
    });
}

#[test]
fn a_scenes_section_plane_is_capped() {
    let far_half = HalfSpace::new(DVec3::ZERO, DVec3::NEG_Z);
    let cube = Node::mesh(Cube::default()).material(Material::unlit(Color::RED));
    let mut studio = Studio::new(cube.sections(&[far_half]));
    on_each_gl(|gl| {
        assert_pixel(&studio.render(gl), MIDDLE, Color::RED);
        assert_eq!(gl.stats().draws, 5);
    });
}
