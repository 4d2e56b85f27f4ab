//! Pleach as a subject on a real-model scene, through its public API alone.

use std::path::Path;

use anyhow::{Context, Result, bail};
use pleach_gl::{Headless, Picture};
use pleach_graph::{Light, Material, Node, Scene, ViewState};
use pleach_io::Save;
use pleach_math::{Axis, Camera, Color, Lens, Vec3, deg};
use pleach_workload::{AMBIENT, Reply, View, answer_requests, write_picture};

use super::cases::{CASES, Case};
use super::layout::{FAR, FOV_DEGREES, Layout, NEAR, POINT_SIZE, Part, TO_LIGHT, Viewpoint};

/// A scene, and the context that draws it.
pub(super) struct Stage {
    scene: Scene,
    gl: Headless,
}

impl Stage {
    pub(super) fn new(layout: &Layout) -> Result<Self> {
        let mut scene = scene_of(layout)?;
        scene.set_up(Axis::Z);
        scene.update();

        let mut gl = Headless::new()?;
        gl.set_background(Color::BLACK).set_samples(1);
        Ok(Self { scene, gl })
    }

    /// Draws whole meshes: a view's first list asks for no levels.
    pub(super) fn plain_picture(&mut self, viewpoint: Viewpoint, samples: u32) -> Result<Picture> {
        self.picture(&mut view_state(viewpoint), samples)
    }

    fn picture(&mut self, state: &mut ViewState, samples: u32) -> Result<Picture> {
        let picture = self.gl.set_samples(samples).render(self.scene.update().draw_list(state)?);
        self.gl.set_samples(1);
        Ok(picture?)
    }

    fn draw(&mut self, state: &mut ViewState) -> Result<()> {
        self.gl.draw(self.scene.update().draw_list(state)?)?;
        Ok(self.gl.finish()?)
    }

    /// An exact view asks for levels with its second list, and makes one only if something has changed.
    fn make_levels(&mut self, state: &mut ViewState, viewpoint: Viewpoint) -> Result<()> {
        for frame in 0..2 {
            state.set_camera(camera(viewpoint.in_frame(frame)));
            self.scene.update().draw_list(state)?;
        }
        Ok(())
    }
}

fn scene_of(layout: &Layout) -> Result<Scene> {
    let mut scene = Scene::new();
    let root = scene.root();
    scene.add(root, Node::light(Light::directional()).facing(-TO_LIGHT, Vec3::Z))?;
    scene.add(root, Node::light(Light::ambient(AMBIENT)))?;
    let material = Material::lambert(Color::WHITE).line_width(POINT_SIZE);
    let top = scene.add(root, Node::new().material(material).opacity(layout.opacity))?;
    let node =
        |part: &Part| Node::mesh(&layout.meshes[part.mesh]).matrix(part.world).color(part.color);
    for parts in &layout.groups {
        scene.add(top, Node::new().children(parts.iter().map(node)))?;
    }
    Ok(scene)
}

/// Its +Z is up, as nothing is turned.
pub(crate) fn save_fleet(engineering: &Path, file: &Path) -> Result<()> {
    scene_of(&super::machines::fleet(engineering)?)?.save(file)?;
    Ok(())
}

/// Answers requests as [`pleach_workload::serve`] does, with these verbs. `N` is a view's number.
///
/// | Verb | Timed work | Answers |
/// |---|---|---|
/// | `levels` | make the meshes' levels | |
/// | `frame-N` | draw, and finish | |
/// | `picture-N` | the same, before the pixels are written to `$PICTURE` | triangles, if known |
/// | `smooth-N` | none: the pixels are written, with four samples each | |
pub(crate) fn serve(name: &str, engineering: &Path, tolerance: f32) -> Result<()> {
    let case = CASES.iter().find(|case| case.name == name).context("unknown scene")?;
    let mut stage = Stage::new(&case.layout(engineering)?)?;
    let mut state = view_state(case.views[0].viewpoint);
    state.set_tolerance(tolerance);
    state.set_waits_for_levels(true);
    answer_requests(|verb, first, count| {
        let mut reply = Reply::default();
        for frame in first..first + count {
            run(case, &mut stage, &mut state, verb, frame, &mut reply)?;
        }
        Ok(reply)
    })
}

fn run(
    case: &Case,
    stage: &mut Stage,
    state: &mut ViewState,
    verb: &str,
    frame: usize,
    reply: &mut Reply,
) -> Result<()> {
    let (verb, number) = verb.split_once('-').unwrap_or((verb, "0"));
    let view = case.views.get(number.parse::<usize>()?).context("unknown view")?;
    state.set_camera(camera(view.viewpoint.in_frame(frame)));
    match verb {
        "levels" => reply.time(|| stage.make_levels(state, view.viewpoint)),
        "frame" => reply.time(|| stage.draw(state)),
        "picture" => {
            let picture = reply.time(|| stage.picture(state, 1))?;
            reply.answers.push(state.draw_list().triangle_count() as f64);
            write_picture(picture.rgba())
        }
        "smooth" => write_picture(stage.picture(state, 4)?.rgba()),
        _ => bail!("no verb is called {verb}"),
    }
}

fn view_state(viewpoint: Viewpoint) -> ViewState {
    ViewState::new(camera(viewpoint), [View::WIDTH, View::HEIGHT])
}

fn camera(Viewpoint { eye, target }: Viewpoint) -> Camera {
    let lens = Lens::perspective(deg(FOV_DEGREES)).with_range(NEAR, FAR);
    Camera::looking_at(eye, target, Vec3::Z).with_lens(lens)
}
