//! The puppet's graph: primitives, hung on the rig's joints.

use pleach::prelude::*;

use crate::rig::*;

const TEAL: u32 = 0x35b5ac;
const CREAM: u32 = 0xf5ecd9;
const CORAL: u32 = 0xf2614b;
const BRASS: u32 = 0xf4b942;
const STEEL: u32 = 0x8894a8;
const INK: u32 = 0x1c2233;

/// The whole puppet, standing on its origin. Its parts can be shared, so they go in `scene`.
pub(crate) fn puppet(scene: &mut Scene) -> pleach::Result<Node> {
    let (eye, hand, boot) = (scene.insert(eye())?, scene.insert(hand())?, scene.insert(boot())?);
    // The right side is the left in a mirror. Its joints are its own, so it has its own pose.
    let mirrored = |limb: Node| limb.scale([-1.0, 1.0, 1.0]);
    let torso = torso()
        .translate(Vec3::Y * (THIGH + SHIN + BOOT))
        .child(NECK.node().child(NOD.node().child(TILT.node().child(head(&eye)))))
        .child(arm(&hand).name("left arm"))
        .child(mirrored(arm(&hand)).name("right arm"))
        .child(leg(&boot).name("left leg"))
        .child(mirrored(leg(&boot)).name("right leg"));
    let enamel = Material::blinn_phong(Color::srgb_hex(TEAL)).specular(Color::GREY, 60.0);
    Ok(Node::new().name("puppet").material(enamel).child(torso))
}

fn torso() -> Node {
    let (radius, height) = (TORSO_RADIUS, TORSO_HEIGHT);
    let dome = |name, y, color| {
        part(name, Sphere::new(radius), color, [0.0, y, 0.0]).scale([1.0, 0.55, 1.0])
    };
    let dial = part("dial", Pipe::new(0.2, 0.16, 0.14), BRASS, [0.0, 0.5 * height, radius - 0.03])
        .child(part("face", Cylinder::new(0.17, 0.1), CREAM, [0.0; 3]))
        .child(
            part("heart", Cube::new(0.13), CORAL, [0.0, -0.015, 0.05])
                .rotate(deg(45.0), Vec3::Z)
                .scale([1.0, 1.0, 0.2])
                .children(
                    [[0.065, 0.0, 0.0], [0.0, 0.065, 0.0]]
                        .map(|at| part("lobe", Cylinder::new(0.065, 0.13), CORAL, at)),
                ),
        );
    let key = Node::new()
        .name("key")
        .behave(Spin::new(Vec3::Z, deg(120.0)))
        .child(part("shaft", Cylinder::new(0.045, 0.36), BRASS, [0.0, 0.0, -0.14]))
        .children(
            [-0.17, 0.17]
                .map(|y| part("bow", Torus::new(0.18, 0.08).axis(Axis::X), BRASS, [0.0, y, -0.36])),
        );
    let bow_tie = [-1.0, 1.0].map(|side: f32| {
        part(
            "bow tie",
            Cone::new(0.1, 0.22).axis(Axis::X),
            CORAL,
            [0.1 * side, height - 0.1, 0.75 * radius],
        )
        .scale([-side, 1.0, 0.6])
    });
    Node::new()
        .name("torso")
        .child(part(
            "barrel",
            Cylinder::new(radius, 0.54 * height).axis(Axis::Y),
            TEAL,
            [0.0, 0.45 * height, 0.0],
        ))
        .child(dome("chest", 0.72 * height, TEAL))
        .child(dome("pelvis", 0.18 * height, INK))
        .child(part(
            "belt",
            Torus::new(radius + 0.04, radius - 0.06).axis(Axis::Y),
            BRASS,
            [0.0, 0.18 * height, 0.0],
        ))
        .child(part(
            "collar",
            Torus::new(0.27, 0.13).axis(Axis::Y),
            CREAM,
            [0.0, height - 0.04, 0.0],
        ))
        .children(bow_tie)
        .child(dial)
        .child(Node::translation(Vec3::new(0.0, 0.55 * height, -radius)).name("winder").child(key))
}

/// Its base is at the origin, so that is where it pivots.
fn head(eye: &Hook) -> Node {
    let radius = HEAD_RADIUS;
    // A place on the face, by its angles from the middle, with +Z pointing out.
    let on_face = |name: &str, across: f64, up: f64| {
        let turn = Quat::from_rotation_y(across.to_radians() as f32)
            * Quat::from_rotation_x(-up.to_radians() as f32);
        Node::new().name(name).translate(turn * Vec3::Z * radius).quaternion(turn)
    };
    let cheek =
        || part("blush", Sphere::new(0.085), 0xff9c8f, [0.0, 0.0, -0.008]).scale([1.15, 0.8, 0.25]);
    let ear = || {
        part("cup", Cylinder::new(0.19, 0.16), TEAL, [0.0; 3]).child(part(
            "cap",
            Cone::new(0.12, 0.12),
            BRASS,
            [0.0, 0.0, 0.14],
        ))
    };
    // Most of this ring is sunk in the head. What shows is a smile.
    let smile =
        part("smile", Torus::new(0.16, 0.122), INK, [0.0, 0.0, -0.05]).rotate(deg(-13.0), Vec3::X);
    let skull = part("skull", Sphere::new(radius), CREAM, [0.0; 3])
        .scale([1.1, 0.9, 1.0])
        .child(on_face("left eye", 23.0, 5.0).child(eye))
        .child(on_face("right eye", -23.0, 5.0).child(eye))
        .children([-40.0, 40.0].map(|across| on_face("cheek", across, -15.0).child(cheek())))
        .children([-90.0, 90.0].map(|across| on_face("ear", across, 0.0).child(ear())))
        .child(on_face("mouth", 0.0, -11.0).child(smile));
    let glow = Material::blinn_phong(Color::srgb_hex(CORAL)).emissive(Color::srgb_hex(0xb03a20));
    let antenna = ANTENNA
        .node()
        .behave(Wobble::new(Vec3::Z, deg(12.0), 1.15))
        .child(part("mount", Cone::new(0.13, 0.18).axis(Axis::Y), TEAL, [0.0, 0.07, 0.0]))
        .child(part("stalk", Cylinder::new(0.02, 0.36).axis(Axis::Y), STEEL, [0.0, 0.2, 0.0]))
        .child(
            Node::mesh(Sphere::new(0.09)).name("bulb").translate([0.0, 0.42, 0.0]).material(glow),
        );
    Node::new().name("head").translate(Vec3::Y * 0.86 * radius).child(skull).child(antenna)
}

/// One eye serves for both, so they blink together.
fn eye() -> Node {
    let glint = |radius, at: [f32; 3]| {
        Node::mesh(Sphere::new(radius))
            .name("glint")
            .translate(Vec3::from(at))
            .material(Material::unlit(Color::WHITE))
    };
    let pupil = part("pupil", Sphere::new(0.1), INK, [0.0; 3])
        .scale([1.0, 1.45, 0.4])
        .children([glint(0.03, [0.03, 0.04, 0.085]), glint(0.014, [-0.035, -0.04, 0.085])]);
    Node::scaling(1.0).name("eyelid").child(pupil)
}

fn arm(hand: &Hook) -> Node {
    let elbow = ELBOW
        .node()
        .angle(deg(25.0))
        .children([ball(0.1, INK), bone("forearm", FOREARM, 0.09, TEAL), cuff(FOREARM)])
        .child(WRIST.node().child(hand));
    let twist = TWIST.node().child(bone("upper arm", UPPER_ARM, 0.055, STEEL)).child(elbow);
    Node::new().child(
        SHOULDER.node().child(ball(0.15, BRASS)).child(LIFT.node().angle(deg(16.0)).child(twist)),
    )
}

fn hand() -> Node {
    let finger = |angle| {
        let finger =
            part("finger", Capsule::new(0.042, 0.14).axis(Axis::Y), CREAM, [0.0, -0.12, 0.0]);
        Node::rotation(deg(angle), Vec3::X).child(finger)
    };
    let palm = part("palm", Sphere::new(0.12), CREAM, [0.0, -0.08, 0.0]).scale([0.8, 1.0, 1.0]);
    Node::new().name("hand").child(palm.children([-80.0, -24.0, 4.0, 32.0].map(finger)))
}

fn leg(boot: &Hook) -> Node {
    let knee = KNEE
        .node()
        .children([ball(0.115, INK), bone("shin", SHIN, 0.1, TEAL), cuff(SHIN)])
        .child(ANKLE.node().child(boot));
    Node::new().child(HIP.node().children([
        ball(0.13, INK),
        bone("thigh", THIGH, 0.07, STEEL),
        knee,
    ]))
}

fn boot() -> Node {
    Node::new()
        .name("boot")
        .child(part("heel", Sphere::new(0.14), CORAL, [0.0, -0.07, 0.0]))
        .child(
            part("toe", Sphere::new(0.17), CORAL, [0.0, 0.095 - BOOT, 0.1]).scale([1.0, 0.55, 1.5]),
        )
        .child(
            part("sole", Cylinder::new(0.18, 0.07).axis(Axis::Y), CREAM, [0.0, 0.035 - BOOT, 0.09])
                .scale([1.0, 1.0, 1.55]),
        )
}

/// A rod that hangs from the origin.
fn bone(name: &str, length: f32, radius: f32, color: u32) -> Node {
    part(name, Cylinder::new(radius, length).axis(Axis::Y), color, [0.0, -length / 2.0, 0.0])
}

fn cuff(length: f32) -> Node {
    part("cuff", Pipe::new(0.125, 0.08, 0.08).axis(Axis::Y), BRASS, [0.0, 0.05 - length, 0.0])
}

/// A ball on a joint's pivot, which hides the gap at any angle.
fn ball(radius: f32, color: u32) -> Node {
    part("ball", Sphere::new(radius), color, [0.0; 3])
}

fn part(name: &str, shape: impl IntoMesh, color: u32, at: [f32; 3]) -> Node {
    Node::mesh(shape).name(name).color(Color::srgb_hex(color)).translate(Vec3::from(at))
}
