//! A robot in its cell. It follows a trajectory, scans with a camera on its wrist, and warns when it
//! touches the post or itself. `Ctrl+J` opens a slider for each joint.

use std::path::PathBuf;

use clap::Parser;
use pleach::prelude::*;
use pleach::viewer::Options;

/// The wrist camera's calibration, fx, fy, cx and cy, for a picture of this size.
const INTRINSICS: [f64; 4] = [380.0, 380.0, 319.5, 239.5];
const SENSOR: [u32; 2] = [640, 480];
/// The cloud has a point for each square of so many pixels.
const STRIDE: usize = 16;
/// What is there for us to see, and not for the robot.
const MARKS: Layers = Layers(1 << 1);

/// An arm on a trajectory, with a wrist camera, a live cloud and a collision warning
#[derive(Parser)]
struct Arguments {
    /// A URDF or xacro file, in place of the built-in arm
    robot: Option<PathBuf>,
    /// A table of times and joint values
    #[arg(long, value_name = "FILE.csv")]
    trajectory: Option<PathBuf>,
    /// The link that carries the camera, which looks along its Z [default: the last one]
    #[arg(long, value_name = "LINK")]
    tool: Option<String>,
    #[command(flatten)]
    viewer: Options,
}

struct Cell {
    arm: NodeId,
    post: NodeId,
    camera: PathId,
    cloud: NodeId,
}

fn main() -> pleach::Result<()> {
    let arguments = Arguments::parse();
    let mut scene = Scene::new();
    let cell = build(&mut scene, &arguments)?;
    let inset = Inset::through(cell.camera).layers(!MARKS).area([0.66, 0.02], [0.98, 0.3]);
    let viewer = Viewer::new(scene).title("Robot cell").options(arguments.viewer);
    viewer.inset(inset).look_from(deg(55.0), deg(25.0)).run(|scene, frame| {
        scan(scene, frame.queries_mut(), &cell)?;
        warn(scene, frame, &cell)
    })
}

fn build(scene: &mut Scene, arguments: &Arguments) -> pleach::Result<Cell> {
    scene.set_up(Axis::Z);
    let model = match &arguments.robot {
        Some(file) => scene.load(file)?,
        None => Loader::new().load_bytes(scene, "arm.urdf", include_bytes!("arm.urdf"))?,
    };
    let arm = scene.add(scene.root(), &model.hook)?;
    let robot = Robot::new(scene, arm)?;
    let trajectory = match (&arguments.trajectory, &arguments.robot) {
        (Some(file), _) => Some(Trajectory::open(file, &robot)?),
        (None, None) => {
            Some(Trajectory::from_bytes("pick.csv", include_bytes!("pick.csv"), &robot)?)
        }
        (None, Some(_)) => None,
    };
    for warning in model.report.iter().chain(trajectory.iter().flat_map(|it| &it.report)) {
        eprintln!("{warning}");
    }
    // With no trajectory, each joint swings to and fro within its limits.
    let keys = [(0.0, -0.6), (3.0, 0.6), (6.0, -0.6)];
    let swings = robot.joints().iter().map(|it| (&it.name, keys.map(|(t, to)| (t, it.clamp(to)))));
    let clip = trajectory.map_or_else(|| robot.clip("swing", swings), |it| Ok(it.clip))?;
    scene.add_clip(arm, clip)?;
    scene.play(arm, 0)?;

    // The cell is made to the robot's size.
    let size = scene.update().bounds(arm)?.size().length() as f32 / 1.2;
    let block = |name: &str, sides: [f32; 3], [x, y]: [f32; 2], color| {
        let place = Vec3::new(x, y, sides[2] / 2.0);
        Node::mesh(Cube::sized(sides)).name(name).translate(place).color(Color::srgb_hex(color))
    };
    let furniture = Node::new().name("cell").scale(size).children([
        Node::mesh(Disc::new(0.85)).name("floor").color(Color::srgb_hex(0x566074)),
        block("post", [0.07, 0.07, 0.49], [0.52, 0.0], 0xf2c14e),
        block("crate", [0.16, 0.22, 0.08], [0.34, -0.5], 0xb9855a),
        block("fixture", [0.2, 0.12, 0.12], [0.34, 0.5], 0x58b09c),
    ]);
    let furniture = scene.add(scene.root(), furniture)?;

    let tool = match &arguments.tool {
        Some(link) => scene.find(arm, link.as_str())?,
        None => {
            let links = scene.node(arm)?.subgraph().filter(|node| node.name().is_some());
            links.last().map_or(arm, |link| link.id())
        }
    };
    let lens = Lens::from_intrinsics(INTRINSICS, SENSOR)
        .with_range(0.01 * f64::from(size), 10.0 * f64::from(size));
    let camera =
        scene.add(tool, Node::camera(lens).name("wrist camera").facing(Vec3::Z, Vec3::X))?;
    let marks =
        Node::new().name("marks").layers(MARKS).child(Node::trail(Trail::behind(tool, 4.0)));
    let marks = scene.add(scene.root(), marks)?;
    let points = Material::unlit(Color::CYAN).line_width(3.0);
    let cloud = scene.add(marks, Node::new().name("cloud").material(points))?;
    Ok(Cell { arm, post: scene.find(furniture, "post")?, camera: scene.path(camera)?.id(), cloud })
}

/// Stands in for a depth sensor. As in a real one, a pixel that sees nothing is NaN.
fn scan(scene: &mut Scene, queries: &mut Queries, cell: &Cell) -> pleach::Result<()> {
    let view = scene.update();
    let mut state = ViewState::new(view.path(cell.camera)?.camera()?, SENSOR);
    state.set_layers(!MARKS);
    let along = |side: u32| (0..side).step_by(STRIDE).map(f64::from);
    let pixels = along(SENSOR[1]).flat_map(|y| along(SENSOR[0]).map(move |x| [x, y]));
    let hits = pixels.map(|pixel| queries.pick(view, Pick::pixel(&state, pixel)));
    let points = hits.map(|hit| hit.map_or(Vec3::NAN, |hit| hit.point.as_vec3()));
    let cloud = MeshBuilder::points(points).dynamic();
    scene.edit(cell.cloud)?.set_mesh(cloud)?;
    Ok(())
}

/// Turns whatever touches red.
fn warn(scene: &mut Scene, frame: &mut Frame, cell: &Cell) -> pleach::Result<()> {
    let view = scene.update();
    let mut links = frame.queries_mut().self_collisions(view, cell.arm)?.into_flattened();
    if frame.queries_mut().touches(view, cell.arm, cell.post)? {
        let contact = frame.queries_mut().separation(view, cell.arm, cell.post)?;
        links.extend(contact.into_iter().flat_map(|contact| contact.paths));
    }
    let paths = links.iter().flat_map(|&link| view.path(link)).flat_map(|link| link.link_paths());
    *frame.highlights_mut() = paths.map(|path| Highlight::content(path.id(), Color::RED)).collect();
    frame.set_status(if links.is_empty() { "Clear" } else { "Collision!" });
    Ok(())
}

#[cfg(test)]
mod tests;
