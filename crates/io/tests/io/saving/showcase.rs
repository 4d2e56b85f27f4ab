//! A small scene that uses every kind of thing in version 1 of the extension.
//! `version-1.gltf` was saved from it, and neither is ever to change.

use pleach_graph::{
    AlphaMode, Billboard, Content, Fill, Filter, Light, Material, Node, Part, Particle, Physical,
    Pixels, Scene, Shader, Skin, Switch, Texture, UvSet, Wrap,
};
use pleach_math::{Axis, Color, DVec3, HalfSpace, Lens, Mat3, Transform, Vec2, Vec3, Vec4, deg};
use pleach_mesh::{IntoMesh, MeshBuilder, MorphTarget};
use pleach_motion::{
    Behaviour, Channel, Clip, Easing, Emitter, Follow, LookAt, NodeMotion, Orbit, Route,
    SceneClips, SceneMotion, Spin, Wobble,
};

use super::triangle;

type Outcome<T = ()> = Result<T, pleach_graph::Failure>;

pub(super) const PIXELS: [u8; 8] = [255, 0, 0, 255, 0, 0, 255, 128];

pub(super) fn showcase() -> Scene {
    let mut scene = Scene::new();
    scene.set_up(Axis::Z);
    for add in [add_sharing, add_looks, add_contents, add_rig, add_behaviours] {
        add(&mut scene).unwrap();
    }
    scene
}

fn shape(name: &str) -> Node {
    Node::mesh(triangle()).name(name)
}

fn add_sharing(scene: &mut Scene) -> Outcome {
    let wheel = scene.insert(shape("wheel").tag(u64::MAX))?;
    let shear = Mat3::from_cols(Vec3::X, Vec3::new(0.5, 1.0, 0.0), Vec3::NEG_Z);
    let cart = Node::new().name("cart").color(Color::RED).overriding().children([
        Node::translation([1e9 + 0.001, 0.0, 0.0]).name("far"),
        Node::rotation(deg(400.0), Vec3::Y).name("left").child(&wheel),
        Node::scaling([1.0, -2.0, 3.0]).name("right").child(&wheel),
        Node::new().matrix(Transform { linear: shear, translation: DVec3::Y }).child(&wheel),
    ]);
    let cart = scene.add(scene.root(), cart)?;
    scene.edit_path(scene.find_path(cart, "right/wheel")?)?.set_color(Color::BLUE)?;
    scene.edit_path(scene.find_path(cart, "left/wheel")?)?.set_visible(false)?;
    Ok(())
}

fn add_looks(scene: &mut Scene) -> Outcome {
    let picture = Texture::from(Pixels::new(2, 1, PIXELS)?);
    let coarse = picture.clone().filter(Filter::Nearest).mipmaps(false).wrap(Wrap::Clamp);
    let tiles = picture.clone().tiled(2.0, 3.0).wrap(Wrap::Mirror).anisotropy(4);
    let steel = Physical {
        metallic: 0.75,
        roughness: 0.25,
        metallic_roughness_map: Some(picture.clone()),
        normal_map: Some(tiles.clone()),
        normal_scale: 2.0,
        occlusion_map: Some(picture.clone().uv_set(UvSet::Second)),
        occlusion_strength: 0.5,
        emissive_map: Some(coarse.clone()),
        ..Physical::default()
    };
    let shader = Shader::new("// \"shade\"\n").vertex("// displace").uniform("gain", Vec4::W);
    let brass = Material::blinn_phong(Color::ORANGE).name("brass").ambient(Color::GREY);
    let materials = [
        brass.specular(Color::WHITE, 80.0).two_sided().texture(tiles),
        Material::lambert(Color::GREEN).alpha(AlphaMode::Cutout(0.25)),
        Material::unlit(Color::CYAN).alpha(AlphaMode::Add).line_width(3.0),
        Material::default()
            .shading(steel)
            .emissive(Color::linear(4.0, 2.0, 0.0))
            .alpha(AlphaMode::Opaque),
        Material::custom(shader).alpha(AlphaMode::Blend),
    ];
    let looks = Node::new().name("looks").fill(Fill::FacesAndEdges).opacity(0.5).children([
        Node::parts(materials.map(|material| Part::new(triangle(), material))).name("parts"),
        shape("textured").texture(coarse).fill(Fill::Wireframe),
        shape("cut")
            .material(Material::lambert(Color::BLUE))
            .sections(&[HalfSpace::new(Vec3::Y, Vec3::Y)]),
        shape("hidden").hidden().fill(Fill::Faces).sections(&[]),
    ]);
    scene.add(scene.root(), looks)?;
    Ok(())
}

fn add_contents(scene: &mut Scene) -> Outcome {
    let pair = || [shape("first"), shape("second").scale(2.0)];
    let billboards = [Billboard::Screen, Billboard::Upright, Billboard::Pixels];
    let contents = Node::new().name("contents").children([
        Node::mesh(MeshBuilder::lines([Vec3::X, Vec3::Y])),
        Node::mesh(MeshBuilder::points([Vec3::Z])),
        Node::mesh(MeshBuilder::triangles([Vec3::ZERO; 0])),
        Node::light(Light::ambient(0.25)),
        Node::light(Light::directional().shadows()),
        Node::light(Light::point().inverse_square().range(9.0).color(Color::linear(2.0, 1.0, 0.0))),
        Node::light(Light::spot(deg(30.0), deg(30.0))),
        Node::camera(Lens::perspective(deg(50.0)).with_range(0.5, f64::INFINITY)).name("eye"),
        Node::camera(Lens::orthographic(4.0).with_range(-1.0, 8.0)),
        Node::switch(Switch::Off).children(pair()),
        Node::switch(Switch::Weights(vec![0.25, 0.0])).children(pair()),
        Node::lod([100.0]).children(pair()),
        Node::new().children(billboards.map(|kind| Node::billboard(kind).child(shape("sign")))),
        Node::new().name("dust").content(Content::Particles),
    ]);
    let contents = scene.add(scene.root(), contents)?;
    let mote = Particle { position: Vec3::ONE, size: 0.5, color: Color::RED };
    scene.edit(scene.find(contents, "dust")?)?.set_particles(&[mote])?;
    Ok(())
}

fn add_rig(scene: &mut Scene) -> Outcome {
    // Its colours, tangents and weights are outside what glTF allows.
    let bulge = MorphTarget {
        positions: vec![Vec3::X; 3],
        normals: vec![Vec3::Y; 3],
        tangents: vec![Vec3::Z; 3],
    };
    let body =
        (MeshBuilder::triangles([Vec3::X, Vec3::Y, Vec3::ZERO]).name("body").two_sided(true))
            .normals([Vec3::Z; 3])
            .uvs([Vec2::X; 3])
            .second_uvs([Vec2::Y; 3])
            .colors([Color::linear(3.0, 0.5, 0.0); 3])
            .tangents([Vec4::new(2.0, 0.0, 0.0, 0.0); 3])
            .joints([[0, 0, 1, 2], [1, 2, 0, 0], [2, 3, 0, 0]])
            .weights([Vec4::ONE, Vec4::X, Vec4::new(0.5, 0.5, 0.0, 0.0)])
            .morph_targets([bulge, MorphTarget::default()]);
    let piston = Node::slider(Vec3::Y).name("piston").travel(0.0, 1.5).offset(0.5);
    let elbow = Node::hinge(Vec3::Z).name("elbow").scale([1.0, 2.0, 1.0]).translate(Vec3::X);
    let doll = Node::new().name("doll").children([
        Node::parts([body.into_mesh()?, triangle()]).name("body").morph_weights([0.5]),
        elbow.limits(deg(0.0), deg(90.0)).angle(deg(10.0)).child(piston),
        shape("lid").pivot(Vec3::X).rotate(deg(20.0), Vec3::X),
        Node::switch(Switch::Child(1)).name("eyes").children([shape("open"), shape("shut")]),
        Node::new().name("lost"),
    ]);
    let doll = scene.add(scene.root(), doll)?;
    let [body, elbow, piston, lost] =
        ["body", "elbow", "piston", "lost"].map(|it| scene.find(doll, it).unwrap());
    let joints =
        [elbow, piston, lost].map(|joint| (joint, Transform::from_translation(Vec3::NEG_X)));
    let skin = Skin::new(scene, doll, joints)?;
    scene.edit(body)?.set_skin(skin)?;

    let bend = [(0.0, deg(0.0)), (1.0, deg(60.0)), (2.0, deg(120.0))];
    let work = Clip::new(
        "work",
        [
            Channel::angle("elbow", bend).smooth(),
            Channel::offset("elbow/piston", [(0.0, 0.0), (2.0, 2.0)]).ease(Easing::In),
            Channel::translation("lid", [(0.0, Vec3::ZERO), (2.0, Vec3::Y)]).ease(Easing::Out),
            Channel::scale("lid", [(0.0, 1.0), (1.0, 2.0)]).step(),
            Channel::rotation("lid", Vec3::Y, bend).ease(Easing::InOut),
            Channel::morph_weights("body", [(0.0, [0.0]), (2.0, [1.0])]),
            Channel::translation("lost", [(0.0, Vec3::ZERO), (2.0, Vec3::X)]),
        ],
    )?;
    let blush = Clip::new(
        "blush",
        [
            Channel::color(Route::ROOT, [(0.0, Color::WHITE), (1.0, Color::RED)]),
            Channel::opacity("lid", [(0.0, 1.0), (1.0, 0.5)]),
        ],
    )?;
    let blink = Clip::new("blink", [Channel::switch("eyes", [(0.0, Some(0)), (1.0, None)])])?;
    scene.add_clips(doll, [work, blush, blink])?;
    scene.play(doll, "work")?.set_speed(0.5)?.seek(0.25)?;
    scene.player(doll, "blush")?.ping_pong().fade_to(0.75, 2.0)?;
    scene.player(doll, "blink")?.once().set_weight(1.0)?;
    Ok(scene.remove(lost)?)
}

fn add_behaviours(scene: &mut Scene) -> Outcome {
    let root = scene.root();
    let planet = shape("planet").behave(Orbit::new(5.0, 8.0).eccentricity(0.25));
    let (planet, gone) = (scene.add(root, planet)?, scene.add(root, Node::new())?);
    let wheel = scene.find_path(root, "cart/right/wheel")?;
    let behaviours: [Behaviour; 6] = [
        Spin::new(Vec3::Y, deg(90.0)).phase(deg(5.0)).into(),
        Wobble::precessing(Vec3::X, deg(10.0), 3.0).into(),
        LookAt::new(planet).upright().into(),
        LookAt::new(DVec3::ONE).into(),
        LookAt::new(gone).into(),
        Follow::new(wheel).offset(Vec3::Y).lag(0.5).top_speed(4.0).into(),
    ];
    for behaviour in behaviours {
        let node = scene.add(root, shape("mover"))?;
        scene.behave(node, behaviour)?;
    }
    let sparks = Emitter { stop: Some(9.0), ..Emitter::new(4.0, 1.0).seed(u64::MAX - 1).trail() };
    scene.add(planet, Node::emitter(sparks).name("sparks"))?;
    Ok(scene.remove(gone)?)
}
