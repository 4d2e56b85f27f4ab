//! Work that no peer does: picks after motion, hinges, a heat map, particles, fields and touching pairs.

use std::time::Instant;

use anyhow::{Context, Result, ensure};
use pleach_graph::{Billboard, ColorMap, Instances, Node, NodeId, Scene, ViewState};
use pleach_math::{Camera, Color, DVec3, Vec3, deg};
use pleach_mesh::{Arrow, Cube, HeightField, IntoMesh, Sphere};
use pleach_motion::{Emitter, Motion, NodeMotion};
use pleach_query::{Pick, Queries};
use pleach_workload::{ROTATIONS, Subject, Workload};

use crate::{costs, pleach::Pleach, report::Figure, tools};

const FRAMES: usize = 11;

/// The times of one piece of work.
pub(crate) struct Timing {
    scene: String,
    op: &'static str,
    figure: Figure,
}

pub(crate) fn run(json: bool) -> Result<()> {
    let report = |timing: Timing| timing.print(json);
    for scene in ["rigs", "rigs1M"] {
        first_picks(scene)?.into_iter().for_each(report);
    }
    report(hinges(100_000)?);
    report(heat_map(100_000, false)?);
    report(heat_map(100_000, true)?);
    for op in ["pick-meshes", "pick-levels", "pick-impostors"] {
        report(pixel_picks(100_000, op)?);
    }
    particles(100_000)?.into_iter().for_each(report);
    arrows(100_000)?.into_iter().for_each(report);
    report(height_field(200)?);
    for objects in [10_000, 100_000] {
        report(pairs(objects)?);
    }
    tools::run()?.into_iter().for_each(report);
    costs::run(json)
}

/// One pick, straight after a frame of each kind of animation.
fn first_picks(scene: &str) -> Result<[Timing; 2]> {
    let workload = Workload::named(scene).context("unknown scene")?;
    let rays = workload.rays();
    let mut pleach = Pleach::new(&workload)?;
    pleach.build(&workload)?;
    let mut after = |op, everything| {
        Timing::of(scene, op, |frame| {
            match everything {
                true => pleach.animate(workload.every_pose(frame))?,
                false => pleach.animate(workload.sparse_poses(frame))?,
            }
            pleach.update();
            timed(|| pleach.pick(&rays[frame * rays.len() / FRAMES]))
        })
    };
    Ok([after("first-pick-after-1%", false)?, after("first-pick-after-all", true)?])
}

/// Setting the angle of each hinge of some six-jointed arms, and updating.
fn hinges(count: usize) -> Result<Timing> {
    let mut scene = Scene::new();
    let mut joints = Vec::new();
    for index in 0..count {
        let parent = if index % 6 == 0 { scene.root() } else { joints[index - 1] };
        let hinge = Node::hinge(Vec3::Z).translate(Vec3::Y).limits(deg(-90.0), deg(90.0));
        joints.push(scene.add(parent, hinge)?);
    }
    Timing::of(&format!("hinges{count}"), "set-and-update", |frame| {
        timed(|| {
            for (index, &joint) in joints.iter().enumerate() {
                scene.edit(joint)?.set_angle(deg(((index + frame) % 90) as f64))?;
            }
            Ok(scene.update().stats())
        })
    })
}

/// A pick by pixel in a still forest: of meshes, of levels of detail, or of levels that end in a
/// billboard.
fn pixel_picks(count: usize, op: &'static str) -> Result<Timing> {
    const WARM_UP: usize = 100;
    let fine = Node::mesh(Sphere::default());
    let coarse = Node::mesh(Cube::new(1.0));
    let mut scene = Scene::new();
    let tree = scene.insert(match op {
        "pick-meshes" => fine,
        "pick-levels" => Node::lod([20.0]).children([fine, coarse]),
        _ => Node::lod([20.0]).children([fine, Node::billboard(Billboard::Upright).child(coarse)]),
    })?;
    let place = |index: usize| [index % 316, 0, index / 316].map(|step| step as f64 * 2.0);
    scene.add_all(scene.root(), (0..count).map(|at| Node::translation(place(at)).child(&tree)))?;
    let camera = Camera::looking_at([316.0, 200.0, -100.0], [316.0, 0.0, 316.0], Vec3::Y);
    let state = ViewState::new(camera, [1280, 720]);
    let mut queries = Queries::new();
    let view = scene.update();
    let mut pick =
        |nth: usize| queries.pick(view, Pick::pixel(&state, [500.0 + nth as f64, 360.0]));
    ensure!((0..WARM_UP).filter_map(&mut pick).count() > 0, "nothing was hit");
    Timing::of(&format!("forest{count}"), op, |frame| timed(|| Ok(pick(WARM_UP + frame))))
}

/// Giving each of some cubes a new colour that no other has, and listing them all.
fn heat_map(count: usize, on_paths: bool) -> Result<Timing> {
    let cube = Cube::new(1.0).into_mesh()?;
    let mut scene = Scene::new();
    let cell = |index: usize| {
        Node::mesh(&cube).translate([(index % 400) as f64, (index / 400) as f64, 0.0])
    };
    let cells = scene.add_all(scene.root(), (0..count).map(cell))?;
    let camera = Camera::looking_at([0.0, 0.0, 2000.0], Vec3::ZERO, Vec3::Y);
    let mut state = ViewState::new(camera, [1280, 720]);
    let paths = cells.iter().map(|&cell| Ok(scene.path(cell)?.id())).collect::<Result<Vec<_>>>()?;
    let op = if on_paths { "recolor-paths" } else { "recolor-and-list" };
    Timing::of(&format!("heat-map{count}"), op, |frame| {
        timed(|| {
            for (index, &cell) in cells.iter().enumerate() {
                let place = index as f32 / count as f32;
                let time = frame as f32 / FRAMES as f32;
                let color = Color::linear(place, time, 0.0);
                match on_paths {
                    true => _ = scene.edit_path(paths[index])?.set_color(color)?,
                    false => _ = scene.edit(cell)?.set_color(color)?,
                }
            }
            let drawn = scene.update().draw_list(&mut state)?.instances.len();
            ensure!(drawn == count, "{drawn} cubes, not {count}");
            Ok(())
        })
    })
}

/// A frame of an emitter with `count` live particles: moving them, and then listing them in order.
fn particles(count: u32) -> Result<[Timing; 2]> {
    let mut scene = Scene::new();
    scene.add(scene.root(), Node::emitter(Emitter::new(f64::from(count), 1.0)))?;
    let camera = Camera::looking_at([0.0, 0.0, 20.0], Vec3::ZERO, Vec3::Y);
    let mut motion = Motion::new();
    let mut state = ViewState::new(camera, [1280, 720]);
    let name = format!("particles{count}");
    let mut frames = |op, start: f64, listed: bool| {
        Timing::of(&name, op, |frame| {
            timed(|| {
                motion.advance_to(&mut scene, start + frame as f64 / 60.0)?;
                let view = scene.update();
                if listed {
                    let drawn = view.draw_list(&mut state)?.instances.len();
                    ensure!(drawn.abs_diff(count as usize) <= 1, "{drawn} particles, not {count}");
                }
                Ok(())
            })
        })
    };
    Ok([frames("advance", 2.0, false)?, frames("advance-and-list", 3.0, true)?])
}

/// Giving a node new arrows and updating, and then listing them through a colour map too.
fn arrows(count: usize) -> Result<[Timing; 2]> {
    let arrow = Arrow::default().into_mesh()?;
    let sites = (0..count).map(|index| Vec3::new((index % 400) as f32, (index / 400) as f32, 0.0));
    let mut scene = Scene::new();
    let node = scene.add(scene.root(), Node::new().color_map(ColorMap::new("speed", 0.0..=1.0)))?;
    let camera = Camera::looking_at([0.0, 0.0, 2000.0], Vec3::ZERO, Vec3::Y);
    let mut state = ViewState::new(camera, [1280, 720]);
    let mut frames = |op, listed: bool| {
        Timing::of(&format!("arrows{count}"), op, |frame| {
            let positions = Vec::from_iter(sites.clone());
            let flow =
                Vec::from_iter(sites.clone().map(|at| (at + 0.5 + frame as f32).map(f32::sin)));
            let speeds = Vec::from_iter(flow.iter().map(|velocity| velocity.length()));
            timed(|| {
                let arrows =
                    Instances::new(&arrow, positions)?.vectors(flow).scalar("speed", speeds);
                scene.edit(node)?.set_instances(arrows)?;
                let view = scene.update();
                if listed {
                    let drawn = view.draw_list(&mut state)?.instances.len();
                    ensure!(drawn == count, "{drawn} arrows, not {count}");
                }
                Ok(())
            })
        })
    };
    Ok([frames("set-and-update", false)?, frames("set-and-list", true)?])
}

/// Making a surface with its normals from new heights, giving it to a node, and updating.
fn height_field(side: usize) -> Result<Timing> {
    let mut scene = Scene::new();
    let node = scene.add(scene.root(), Node::new())?;
    Timing::of(&format!("heights{side}x{side}"), "set-and-update", |frame| {
        let heights = Vec::from_iter((0..side * side).map(|at| ((at + frame) as f32).sin()));
        timed(|| {
            let surface = HeightField::new([side; 2], 0.0..=1.0, 0.0..=1.0, heights);
            scene.edit(node)?.set_mesh(surface.dynamic())?;
            Ok(scene.update().stats())
        })
    })
}

/// Every touching pair among unit cubes that all move and turn, in 64 times their own volume.
fn pairs(objects: usize) -> Result<Timing> {
    let cube = Cube::new(1.0).into_mesh()?;
    let mut scene = Scene::new();
    let mut queries = Queries::new();
    let cubes: Vec<NodeId> =
        scene.add_all(scene.root(), (0..objects).map(|_| Node::mesh(&cube)))?;
    let mut random = fastrand::Rng::with_seed(1);
    let side = 4.0 * (objects as f64).cbrt();
    Timing::of(&format!("cubes{objects}"), "touching-pairs", |frame| {
        for (index, &cube) in cubes.iter().enumerate() {
            let position = DVec3::new(random.f64(), random.f64(), random.f64()) * side;
            let rotation = ROTATIONS[(index + frame) % ROTATIONS.len()];
            scene.edit(cube)?.set_translation(position)?.set_quaternion(rotation)?;
        }
        let view = scene.update();
        timed(|| {
            let touching = queries.touching_pairs(view, |_, _| true).len();
            ensure!((1..objects).contains(&touching), "{touching} pairs among {objects} cubes");
            Ok(())
        })
    })
}

pub(crate) fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<f64> {
    let start = Instant::now();
    std::hint::black_box(work()?);
    Ok(start.elapsed().as_secs_f64() * 1e3)
}

impl Timing {
    pub(crate) fn of(
        scene: &str,
        op: &'static str,
        frame: impl FnMut(usize) -> Result<f64>,
    ) -> Result<Self> {
        let ms = (0..FRAMES).map(frame).collect::<Result<_>>()?;
        Ok(Self {
            scene: scene.to_owned(),
            op,
            figure: Figure::from_times(ms).context("no frames")?,
        })
    }

    fn print(&self, json: bool) {
        let Self { scene, op, figure } = self;
        match figure {
            Figure::Time { median_ms, .. } if !json => {
                println!("{scene:<16} {op:<21} {median_ms:>8.3} ms")
            }
            _ => println!("{}", figure.json_line("pleach", scene, op)),
        }
    }
}
