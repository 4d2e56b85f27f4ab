//! Each visible feature on a node with two paths, from the public API to the pixels.

use pleach::prelude::*;

type Outcome = pleach::Result<()>;

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLACK: [u8; 3] = [0; 3];
const WHITE: [u8; 3] = [255; 3];
/// Half of full brightness, in sRGB.
const HALF: u8 = 188;

/// One node under two parents, which are 2 to the left and the right. A unit is 10 pixels.
struct Twins {
    scene: Scene,
    node: NodeId,
    parents: [NodeId; 2],
    state: ViewState,
    gl: Headless,
}

impl Twins {
    fn new(node: Node, [left, right]: [Node; 2]) -> pleach::Result<Self> {
        let mut scene = Scene::new();
        let (root, node) = (scene.root(), scene.insert(node)?);
        scene.edit(root)?.set_material(Material::unlit(Color::WHITE))?;
        let left = scene.add(root, left.translate([-2.0, 0.0, 0.0]).child(&node))?;
        let right = scene.add(root, right.translate([2.0, 0.0, 0.0]).child(&node))?;
        let camera = Camera::default().with_lens(Lens::orthographic(4.0).with_range(-9.0, 9.0));
        let (state, mut gl) = (ViewState::new(camera, [80, 40]), Headless::new()?);
        gl.set_background(Color::BLACK);
        Ok(Self { scene, node: node.id(), parents: [left, right], state, gl })
    }

    fn alike(node: Node) -> pleach::Result<Self> {
        Self::new(node, [Node::new(), Node::new()])
    }

    fn picture(&mut self) -> Picture {
        self.gl.render(self.scene.update().draw_list(&mut self.state).unwrap()).unwrap()
    }

    /// Checks the colours that are some pixels to the right of each parent's origin.
    #[track_caller]
    fn assert_shows(&mut self, across: i32, expected: [[u8; 3]; 2]) {
        let picture = self.picture();
        let seen = [20, 60].map(|x| picture.pixel((x + across) as u32, 20));
        let mut channels = seen.iter().zip(expected).flat_map(|(seen, it)| seen.iter().zip(it));
        assert!(channels.all(|(seen, it)| seen.abs_diff(it) <= 2), "{seen:?} is not {expected:?}");
    }

    fn at(&mut self, seconds: f64) -> &mut Self {
        Motion::new().advance_to(&mut self.scene, seconds).unwrap();
        self
    }
}

fn square() -> Node {
    Node::mesh(Plane::new(2.0, 2.0))
}

#[test]
fn a_texture_is_inherited_and_can_be_replaced() -> Outcome {
    let image = Image::new(Pixels::from_fn(1, 1, |_| Color::RED)?);
    let mut twins = Twins::new(square(), [Node::new().texture(image.clone()), Node::new()])?;
    twins.assert_shows(0, [RED, WHITE]);
    twins.scene.replace_image(&image, Pixels::from_fn(1, 1, |_| Color::GREEN)?);
    twins.assert_shows(0, [GREEN, WHITE]);
    Ok(())
}

#[test]
fn opacity_and_fill_are_inherited() -> Outcome {
    let parents = [Node::new().opacity(0.5), Node::new().fill(Fill::Wireframe)];
    Twins::new(square(), parents)?.assert_shows(3, [[HALF; 3], BLACK]);
    Ok(())
}

#[test]
fn a_section_cuts_one_occurrence_for_the_eye_and_the_pointer() -> Outcome {
    let keep = [HalfSpace::new(Vec3::ZERO, Vec3::NEG_X), HalfSpace::new(Vec3::ZERO, Vec3::NEG_Z)];
    let mut twins =
        Twins::new(Node::mesh(Cube::default()), [Node::new().sections(&keep), Node::new()])?;
    twins.assert_shows(-5, [WHITE, WHITE]);
    twins.assert_shows(5, [BLACK, WHITE]);
    let (view, mut queries) = (twins.scene.update(), Queries::new());
    let depths = [15.0, 25.0, 65.0].map(|x| {
        queries.pick(view, Pick::pixel(&twins.state, [x, 20.0])).map(|hit| hit.point.z.round())
    });
    assert_eq!(depths, [Some(0.0), None, Some(1.0)]);
    Ok(())
}

#[test]
fn a_shader_of_ones_own_sees_inherited_colours_in_one_draw() -> Outcome {
    let swap = Shader::new("vec4 shade(Surface surface) { return surface.color.grba; }");
    let mut twins =
        Twins::new(square(), [Color::RED, Color::GREEN].map(|it| Node::new().color(it)))?;
    twins.scene.edit(twins.scene.root())?.set_material(Material::custom(swap))?;
    twins.assert_shows(0, [GREEN, RED]);
    assert_eq!(twins.gl.stats().draws, 1);
    Ok(())
}

#[test]
fn a_lamp_lights_from_each_of_its_paths() -> Outcome {
    let lamp = Node::light(Light::spot(deg(8.0), deg(12.0))).translate([0.0, 0.0, 5.0]);
    let mut twins = Twins::alike(lamp)?;
    let wall = Node::mesh(Plane::new(9.0, 9.0)).material(Material::lambert(Color::RED));
    twins.scene.add(twins.scene.root(), wall)?;
    twins.assert_shows(0, [RED, RED]);
    twins.assert_shows(15, [BLACK, BLACK]);
    twins.scene.edit(twins.parents[0])?.translate_by([1.5, 0.0, 0.0])?;
    twins.assert_shows(15, [RED, BLACK]);
    Ok(())
}

#[test]
fn each_path_to_a_camera_has_its_own_view() -> Outcome {
    let eye = Node::camera(Lens::orthographic(4.0)).name("eye").translate([0.0, 0.0, 5.0]);
    let parents = [Color::RED, Color::GREEN].map(|color| square().color(color));
    let mut twins = Twins::new(eye, parents)?;
    for (parent, color) in twins.parents.into_iter().zip([RED, GREEN]) {
        twins.state.set_camera(twins.scene.path(twins.scene.find_path(parent, "eye")?)?.camera()?);
        assert_eq!(twins.picture().pixel(40, 20)[..3], color);
    }
    Ok(())
}

#[test]
fn a_switch_shows_one_child_or_none_or_fades() -> Outcome {
    let children = [(-0.6, Color::RED), (0.6, Color::GREEN)]
        .map(|(x, color)| square().scale(0.5).translate([x, 0.0, 0.0]).color(color));
    let mut twins = Twins::alike(Node::switch(Switch::Child(0)).children(children))?;
    twins.assert_shows(-6, [RED; 2]);
    twins.assert_shows(6, [BLACK; 2]);
    twins.scene.fade_switch(twins.node, 1, 2.0)?;
    twins.at(1.0).assert_shows(-6, [[HALF, 0, 0]; 2]);
    twins.assert_shows(6, [[0, HALF, 0]; 2]);
    twins.scene.edit(twins.node)?.set_switch(Switch::Off)?;
    twins.assert_shows(6, [BLACK; 2]);
    Ok(())
}

#[test]
fn each_path_has_its_own_level_of_detail() -> Outcome {
    let levels =
        Node::lod([15.0]).children([Color::RED, Color::GREEN].map(|it| square().color(it)));
    Twins::new(levels, [Node::new(), Node::new().scale(0.3)])?.assert_shows(0, [RED, GREEN]);
    Ok(())
}

#[test]
fn a_billboard_faces_the_camera_under_any_parent() -> Outcome {
    let parents = [90.0, 180.0].map(|angle| Node::new().rotate(deg(angle), Vec3::Y));
    let sign = Node::billboard(Billboard::Screen).child(square().translate([1.0, 0.0, 0.0]));
    Twins::new(sign, parents)?.assert_shows(15, [WHITE; 2]);
    Ok(())
}

#[test]
fn a_label_looks_the_same_on_each_path() -> Outcome {
    let parents = [Node::new(), Node::new().scale(7.0).rotate(deg(120.0), Vec3::ONE)];
    let picture = Twins::new(Label::new("Io").into(), parents)?.picture();
    let half = |from: u32| {
        (0..1600).map(|at| picture.pixel(from + at % 40, at / 40)[0]).collect::<Vec<_>>()
    };
    assert!(half(0).iter().filter(|&&ink| ink > 200).count() > 10);
    assert!(half(0).iter().zip(half(40)).all(|(left, right)| left.abs_diff(right) <= 2));
    Ok(())
}

#[test]
fn particles_show_on_each_path_in_one_draw() -> Outcome {
    let stream = Emitter::new(200.0, 1.0).velocity(Vec3::X).spread(Angle::ZERO);
    let stream = Node::emitter(stream.colors([Color::RED]).sizes([0.4]));
    let mut twins = Twins::new(stream, [Node::new(), Node::new().rotate(deg(180.0), Vec3::Y)])?;
    twins.at(2.0).assert_shows(5, [RED, BLACK]);
    twins.assert_shows(-5, [BLACK, RED]);
    assert_eq!(twins.gl.stats().draws, 1);
    Ok(())
}

#[test]
fn a_clip_and_a_behaviour_move_every_occurrence() -> Outcome {
    let dot = square().name("dot").scale(0.3).behave(Orbit::new(1.0, 2.0));
    let mut twins = Twins::alike(Node::new().child(dot))?;
    let blush = Channel::color("dot", [(0.0, Color::GREEN), (1.0, Color::RED)]);
    twins.scene.add_clip(twins.node, Clip::new("blush", [blush])?)?;
    twins.scene.play(twins.node, "blush")?.once();
    twins.at(0.0).assert_shows(10, [GREEN; 2]);
    twins.at(1.0).assert_shows(-10, [RED; 2]);
    Ok(())
}

#[test]
fn a_highlight_takes_one_paths_content_or_its_subtree() -> Outcome {
    let mut twins =
        Twins::alike(square().name("big").child(square().scale(0.3).translate([1.4, 0.0, 0.0])))?;
    let left = twins.scene.find_path(twins.parents[0], "big")?;
    for (highlight, child) in
        [(Highlight::content(left, Color::RED), WHITE), (Highlight::subtree(left, Color::RED), RED)]
    {
        *twins.state.highlights_mut() = vec![highlight];
        twins.assert_shows(0, [RED, WHITE]);
        twins.assert_shows(14, [child, WHITE]);
    }
    Ok(())
}
