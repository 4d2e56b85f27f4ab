//! One scene with all that watches it, and the work of a frame.

use std::fmt;

use pleach::gl::Target;
use pleach::prelude::*;

use crate::dice::Dice;
use crate::{edits, files, gl, props};

const SIZE: [u32; 2] = [48, 32];

pub(crate) struct Soak {
    scene: Scene,
    /// The parents of the props and of the lights, which stay for the whole run.
    stage: NodeId,
    rafters: NodeId,
    motion: Motion,
    queries: Queries,
    controls: CameraControls,
    /// The main view, and one that is sometimes laid over it.
    views: [ViewState; 2],
    pub(crate) gl: Headless,
    dice: Dice,
    seconds: f64,
    /// Multisampling and surveys wait until there are no lights, which saves many shaders.
    is_lit: bool,
    tally: Tally,
}

/// The work so far, which shows that the frames are not empty.
#[derive(Default)]
struct Tally {
    edits: usize,
    refused: usize,
    draws: usize,
    hits: usize,
    contacts: usize,
}

impl Soak {
    pub(crate) fn new() -> pleach::Result<Self> {
        let (mut scene, gl) = (Scene::new(), Headless::new()?);
        gl::listen(&gl)?;
        scene.set_history_limit(32);
        scene.set_path_budget(200);
        let stage = scene.add(scene.root(), Node::new())?;
        let rafters = scene.add(scene.root(), Node::new())?;
        let views = [(); 2].map(|()| ViewState::new(Camera::default(), SIZE));
        let (motion, queries, controls, dice, seconds, is_lit, tally) = Default::default();
        Ok(Self {
            scene,
            stage,
            rafters,
            motion,
            queries,
            controls,
            views,
            gl,
            dice,
            seconds,
            is_lit,
            tally,
        })
    }

    pub(crate) fn begin_lap(&mut self, seed: u64) -> pleach::Result<()> {
        self.dice.restart(seed);
        (self.seconds, self.is_lit) = (0.0, false);
        self.gl.set_samples(0);
        self.controls = CameraControls::default().zoom_to(12.0).clone();
        Ok(self.motion.advance_to(&mut self.scene, 0.0)?)
    }

    pub(crate) fn frame(&mut self) -> pleach::Result<()> {
        self.edit()?;
        // Time goes back now and then, which replays whatever has state.
        let dice = &mut self.dice;
        self.seconds =
            if dice.one_in(300) { dice.between(0.0, 2.0) } else { self.seconds + 1.0 / 50.0 };
        self.motion.advance_to(&mut self.scene, self.seconds)?;
        self.look()?;
        self.draw()?;
        self.query()?;
        gl::hear_nothing(&self.gl)
    }

    /// Empties the scene, and lets every cache see that.
    pub(crate) fn end_lap(&mut self) -> pleach::Result<()> {
        for parent in [self.stage, self.rafters] {
            self.remove_children(parent)?;
        }
        self.scene.clear_history();
        self.motion.advance_to(&mut self.scene, 0.0)?;
        self.gl.set_samples(0);
        let view = self.scene.update();
        for state in &mut self.views {
            state.set_size(SIZE);
            state.highlights_mut().clear();
            self.gl.render(view.draw_list(state)?)?;
        }
        self.queries.touching_pairs(view, |_, _| true);
        let counts = view.counts();
        if (counts.nodes, counts.edges, counts.meshes, counts.images) != (3, 2, 0, 0) {
            return Err(pleach::Error::new(format!("the emptied scene holds {counts:?}")));
        }
        gl::hear_nothing(&self.gl)
    }

    fn edit(&mut self) -> pleach::Result<()> {
        for _ in 0..self.dice.below(4) {
            let is_made = edits::edit(&mut self.scene, self.stage, &mut self.dice)?;
            *(if is_made { &mut self.tally.edits } else { &mut self.tally.refused }) += 1;
        }
        if self.dice.one_in(40) {
            self.remove_children(self.rafters)?;
            let lamps = self.scene.add(self.rafters, props::lamps(&mut self.dice))?;
            self.is_lit = self.scene.node(lamps)?.children().next().is_some();
            self.gl.set_samples(if !self.is_lit && self.dice.one_in(8) { 4 } else { 0 });
        }
        if self.dice.one_in(100) {
            files::reopen(&mut self.scene)?;
        }
        Ok(())
    }

    fn remove_children(&mut self, parent: NodeId) -> pleach::Result<()> {
        let edges = Vec::from_iter(self.scene.node(parent)?.children().map(|edge| edge.id));
        Ok(edges.into_iter().try_for_each(|edge| self.scene.remove(edge))?)
    }

    /// Moves the cameras, and resizes the picture.
    fn look(&mut self) -> pleach::Result<()> {
        let Self { dice, controls, views: [main, inset], .. } = self;
        if dice.one_in(20) {
            main.set_size([(); 2].map(|()| dice.below(64) as u32));
        }
        controls.set_aspect(main.aspect()).orbit(deg(1.0), deg(dice.between(-2.0, 2.0)));
        if dice.one_in(200) {
            controls.set_orthographic(dice.one_in(4)).frame(self.scene.update(), self.stage)?;
        }
        main.set_camera(controls.camera());
        inset.set_camera(controls.clone().orbit(deg(90.0), deg(0.0)).camera());
        Ok(())
    }

    fn draw(&mut self) -> pleach::Result<()> {
        let (view, [main, inset]) = (self.scene.update(), &mut self.views);
        let list = view.draw_list(main)?;
        let inset = self.dice.one_in(16).then(|| view.draw_list(inset)).transpose()?;
        self.gl.render_with(list, inset.map(|list| (list, Target::default())))?;
        self.tally.draws += self.gl.stats().draws;
        if !self.is_lit && self.dice.one_in(500) {
            self.gl.survey(list)?;
        }
        Ok(())
    }

    fn query(&mut self) -> pleach::Result<()> {
        let Self { dice, queries, views: [main, _], tally, .. } = self;
        let view = self.scene.update();
        let pixel = main.size().as_dvec2() * (0.5 + dice.point(0.25).truncate());
        let hit = queries.pick(view, Pick::pixel(main, pixel));
        tally.hits += usize::from(hit.is_some());
        *main.highlights_mut() =
            Vec::from_iter(hit.map(|hit| Highlight::subtree(hit.path, Color::CYAN)));
        tally.contacts += match dice.below(20) {
            0 => queries.touching_pairs(view, |_, _| true).len(),
            1 => queries.touching_sphere(view, dice.point(2.0), 1.0).len(),
            _ => 0,
        };
        Ok(())
    }
}

impl fmt::Display for Soak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Tally { edits, refused, draws, hits, contacts } = self.tally;
        write!(
            f,
            "{edits} edits and {refused} refused, {draws} draws, {hits} hits, {contacts} contacts"
        )
    }
}
