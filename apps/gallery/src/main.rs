//! One labelled exhibit for each thing that a scene can hold. The title names what the pointer is on.
//!
//! There are three shelves: [`shapes`] has the primitives, [`looks`] has sharing and appearance, and
//! [`lively`] has the lights and what changes by itself.

mod lighting;
mod lively;
mod looks;
mod marks;
mod shapes;

use pleach::prelude::*;

const WIDTH: f64 = 19.6;
/// How far back and how far up each shelf is from the one before.
const STEP: DVec3 = DVec3::new(0.0, 2.6, -3.2);

const CREAM: u32 = 0xf7efdf;
const CORAL: u32 = 0xf2614b;
const GOLD: u32 = 0xf4b942;
const TEAL: u32 = 0x2fbfb3;
const BLUE: u32 = 0x5b8def;
const INK: u32 = 0x1c2233;

/// A caption, and a node that stands on its origin.
type Exhibit = (&'static str, Node);

fn main() -> pleach::Result<()> {
    Viewer::new(build()?).title("Gallery").background(Color::srgb_hex(INK)).camera(camera()).run(
        |scene, frame| {
            let path = frame.hovered(scene).map(|hit| scene.path(hit.path)).transpose()?;
            frame.set_status(path.map(|path| path.to_string()).unwrap_or_default());
            if let Some(hit) = frame.clicked(scene) {
                for name in scene.path(hit.path)?.to_string().split('/') {
                    lighting::toggle(frame.view_state_mut().lighting_mut(), name);
                }
            }
            Ok(())
        },
    )
}

/// From far off, so that the shelves are seen alike.
fn camera() -> CameraControls {
    let mut camera = CameraControls::default();
    camera.set_fov(deg(6.0)).look_at([0.0, 38.6, 102.5], [0.0, 3.35, -3.2]);
    camera
}

fn build() -> pleach::Result<Scene> {
    let mut scene = Scene::new();
    let shelves = [
        // Every primitive inherits this one texture.
        shelf(0.0, shapes::exhibits(), Node::new().name("shapes").texture(shapes::tiles()?)),
        shelf(1.0, looks::exhibits(&mut scene)?, Node::new().name("looks")),
        shelf(2.0, lively::exhibits(&mut scene)?, Node::new().name("lively")),
        shelf(3.4, [], Node::new()),
    ];
    scene.add_all(scene.root(), shelves)?;
    lively::start(&mut scene)?;
    scene.add(scene.find(scene.root(), "Shared parts")?, marks::frame())?;
    scene.add(scene.root(), marks::legend())?;

    let sun = Light::directional().color(Color::srgb_hex(0xfff3e2)).intensity(0.88).shadows();
    let sky = Light::ambient(0.34).color(Color::srgb_hex(0xdde4ff));
    let sun = Node::light(sun).name("sun").facing([0.7, -0.85, -0.7], Vec3::Y);
    scene.add_all(scene.root(), [sun, Node::light(sky).name("sky")])?;
    Ok(scene)
}

/// A step with exhibits evenly along it, under `group`, and their captions on its front.
fn shelf<const N: usize>(level: f64, exhibits: [Exhibit; N], group: Node) -> Node {
    let (depth, height) = (-STEP.z, 2.0 * STEP.y);
    let block = |size: DVec3, color| {
        Node::mesh(Cube::sized(size.as_vec3())).material(Material::lambert(Color::srgb_hex(color)))
    };
    let places = exhibits.into_iter().zip(0..).map(|((caption, exhibit), index)| {
        let label =
            Label::new(caption).size(16.0).color(Color::srgb_hex(CREAM)).backing(Backing::None);
        Node::translation([WIDTH * ((f64::from(index) + 0.5) / N as f64 - 0.5), 0.0, 0.0])
            .name(caption)
            .child(exhibit)
            .child(Node::from(label).name("caption").translate([0.0, -0.2, 0.5 * depth + 0.3]))
    });
    let (top, lip) = (DVec3::new(1.2 * WIDTH, 0.02, depth), DVec3::new(1.2 * WIDTH, 0.56, 0.1));
    Node::translation((STEP * level).with_z(STEP.z * level.floor())).children([
        block(top.with_y(height), 0x46516e).translate([0.0, -0.5 * height - top.y, 0.0]),
        block(top, 0x6b7899).translate([0.0, -0.5 * top.y, 0.0]),
        block(lip, 0x262d42).translate([0.0, -0.5 * lip.y, 0.5 * depth + 0.05]),
        group.children(places),
    ])
}

/// A mesh whose middle is at some height.
fn raised(shape: impl IntoMesh, height: f64) -> Node {
    Node::mesh(shape).translate([0.0, height, 0.0])
}

/// Turns its children slowly, from an angle in degrees.
fn turntable(degrees: f64) -> Node {
    Node::new().behave(Spin::new(Vec3::Y, deg(20.0)).phase(deg(degrees)))
}

#[cfg(test)]
mod tests;
