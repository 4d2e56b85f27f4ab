//! The shapes of the scenes.

use std::{array, f64::consts::TAU};

use fastrand::Rng;
use glam::DVec3;

use crate::{COLORS, Drawable, Link, Mesh, Node, View, Workload, hash};

/// The names of the scenes.
pub const SCENES: [&str; 13] = [
    "flat", "rigs", "tree", "shared", "rigs1M", "chains", "mixed", "assembly", "random",
    "shuffled", "crowd", "rigs100", "rigs1k",
];

const ROOT: usize = 0;
const SEED: u64 = 1;
const FAN: usize = 10;
const LEVELS: usize = 5;

impl Workload {
    /// One of the [`SCENES`].
    pub fn named(name: &str) -> Option<Self> {
        let name = SCENES.into_iter().find(|&known| known == name)?;
        let empty = |radius| Self::empty(name, radius);
        Some(match name {
            "flat" => empty(317.0).flat(),
            "rigs" => empty(192.0).rigs(4000, 6.0),
            "tree" => empty(420.0).seen_from(0.27).tree(),
            "shared" => empty(420.0).seen_from(0.27).shared(),
            "rigs1M" => empty(600.0).rigs(40_000, 6.0),
            "chains" => empty(100.0).chains(),
            "mixed" => empty(100.0).mixed(),
            "assembly" => empty(138.0).assembly(),
            "random" => empty(160.0).random(),
            "shuffled" => empty(192.0).rigs(4000, 6.0).shuffled(),
            "crowd" => empty(160.0).rigs(4000, 5.0).seen_from_inside(),
            "rigs100" => empty(6.0).rigs(4, 6.0),
            "rigs1k" => empty(21.0).rigs(40, 6.0),
            _ => return None,
        })
    }

    fn empty(name: &'static str, radius: f64) -> Self {
        let eye = DVec3::new(0.0, 1.4, 1.4) * radius;
        let whole_view = View { eye, target: DVec3::ZERO, far: 4.0 * radius };
        Self {
            name,
            radius,
            nodes: vec![Node { translation: DVec3::ZERO, parent: ROOT, drawable: None }],
            animated: 1..1,
            order: Vec::new(),
            links: Vec::new(),
            units: Vec::new(),
            meshes: vec![Mesh::cube(1.0)],
            textures: 0,
            whole_view,
            part_views: [whole_view; 16],
            copies: Vec::new(),
        }
        .seen_from(0.32)
    }

    /// Puts the part views in a ring, looking down and inwards from `height` times the radius.
    fn seen_from(self, height: f64) -> Self {
        let radius = self.radius;
        self.with_part_views(|out| {
            (((0.6 + height / 2.0) * out + height * DVec3::Y) * radius, 0.6 * radius * out)
        })
    }

    /// Puts the part views at head height in the middle, looking outwards.
    fn seen_from_inside(self) -> Self {
        let eye = 2.5 * DVec3::Y;
        self.with_part_views(|out| (eye, eye + out))
    }

    fn with_part_views(mut self, eye_and_target: impl Fn(DVec3) -> (DVec3, DVec3)) -> Self {
        self.part_views = array::from_fn(|frame| {
            let (eye, target) = eye_and_target(heading(TAU * frame as f64 / 16.0 + 0.1));
            View { eye, target, ..self.whole_view }
        });
        self
    }

    /// Adds an animated node and returns its number.
    fn add(&mut self, parent: usize, translation: DVec3, drawable: Option<Drawable>) -> usize {
        let node = self.nodes.len();
        self.nodes.push(Node { translation, parent, drawable });
        self.order.push(node);
        self.animated.end = node + 1;
        node
    }

    fn add_cube(&mut self, parent: usize, translation: DVec3) -> usize {
        self.add(parent, translation, Some(colored(0, self.nodes.len())))
    }

    /// Makes a unit of `first` and the nodes added since.
    fn close_unit(&mut self, first: usize) {
        self.units.push(first..self.nodes.len());
    }

    /// Many children of one parent.
    fn flat(mut self) -> Self {
        for place in grid(100_000, 2.0) {
            let leaf = self.add_cube(ROOT, place);
            self.close_unit(leaf);
        }
        self
    }

    /// Hubs that each carry four chains of six joints.
    fn rigs(mut self, hubs: usize, spacing: f64) -> Self {
        let step = 0.5 * DVec3::Y;
        for place in grid(hubs, spacing) {
            let hub = self.add_cube(ROOT, place);
            for side in [DVec3::X, DVec3::Z, DVec3::NEG_X, DVec3::NEG_Z] {
                let first = self.add_cube(hub, side + step);
                (1..6).fold(first, |joint, _| self.add_cube(joint, step));
            }
            self.close_unit(hub);
        }
        self
    }

    /// The same nodes, each created at a random time after its parent.
    fn shuffled(mut self) -> Self {
        let mut rng = Rng::with_seed(SEED);
        let children = self.children();
        let mut ready = children[ROOT].clone();
        self.order.clear();
        while !ready.is_empty() {
            let node = ready.swap_remove(rng.usize(..ready.len()));
            self.order.push(node);
            ready.extend(&children[node]);
        }
        self
    }

    /// A balanced tree whose leaves are drawn.
    fn tree(mut self) -> Self {
        self.add_branches(ROOT, 0);
        self
    }

    fn add_branches(&mut self, parent: usize, level: usize) {
        for k in 0..FAN {
            if level + 1 < LEVELS {
                let branch = self.add(parent, branch_offset(level, k), None);
                self.add_branches(branch, level + 1);
            } else {
                let leaf = self.add_cube(parent, branch_offset(level, k));
                self.close_unit(leaf);
            }
        }
    }

    /// The picture of `tree`, where the transforms of each level all hold one group.
    fn shared(mut self) -> Self {
        let transforms = 1..1 + LEVELS * FAN;
        let group = |level| if level == 0 { ROOT } else { transforms.end + level - 1 };
        for (level, k) in (0..LEVELS * FAN).map(|i| (i / FAN, i % FAN)) {
            let drawable = (level + 1 == LEVELS).then(|| colored(0, k));
            self.add(group(level), branch_offset(level, k), drawable);
        }
        for level in 1..LEVELS {
            let first = 1 + (level - 1) * FAN;
            let child = self.add(first, DVec3::ZERO, None);
            self.links.extend((first + 1..first + FAN).map(|parent| Link { parent, child }));
        }
        // The groups are numbered last, but each is created just before the transforms it holds.
        let is_group = |node| !transforms.contains(&node);
        self.order.sort_by_key(|&node| match is_group(node) {
            true => (node - transforms.end + 1, 0),
            false => ((node - 1) / FAN, node),
        });
        Self { animated: transforms, ..self }
    }

    /// Long chains, whose tips churn.
    fn chains(mut self) -> Self {
        for place in grid(100, 20.0) {
            let first = self.add_cube(ROOT, place);
            let tip = (1..1000).fold(first, |joint, _| self.add_cube(joint, 0.1 * DVec3::Y));
            self.close_unit(tip);
        }
        self
    }

    /// So many meshes and textures that no two drawables are alike.
    fn mixed(mut self) -> Self {
        const BOXES: usize = 2000;
        self.meshes = (0..BOXES).map(|j| Mesh::cube(0.5 + hash(j) as f32)).collect();
        self.textures = 21;
        for (i, place) in grid(10_000, 2.0).enumerate() {
            let texture = Some((i % usize::from(self.textures)) as u8);
            let leaf = self.add(ROOT, place, Some(Drawable { texture, ..colored(i % BOXES, i) }));
            self.close_unit(leaf);
        }
        self
    }

    /// Occurrences of shared sub-assemblies. As in a machine, most parts are simple ones.
    fn assembly(mut self) -> Self {
        const MESHES: usize = 300;
        const SUBASSEMBLIES: usize = 25;
        const PARTS: usize = 100;
        let mesh = |j: usize| {
            let steps = 10f64.powf(1.0 + (j as f64 / (MESHES - 1) as f64).powi(3)).round() as u32;
            if j.is_multiple_of(2) { Mesh::torus(steps) } else { Mesh::sphere(steps) }
        };
        self.meshes = (0..MESHES).map(mesh).collect();

        let holders: Vec<_> = grid(500, 12.0).map(|place| self.add(ROOT, place, None)).collect();
        for kind in 0..SUBASSEMBLIES {
            let child = self.add(holders[kind], DVec3::ZERO, None);
            let others = holders[kind..].iter().step_by(SUBASSEMBLIES).skip(1);
            self.links.extend(others.map(|&parent| Link { parent, child }));

            let layers = (0..4).map(|layer| 1.5 * f64::from(layer) * DVec3::Y);
            let places = layers.flat_map(|up| grid(PARTS / 4, 2.0).map(move |place| place + up));
            for (part, place) in places.enumerate() {
                // The first parts use each mesh once, and the rest favour the coarse ones.
                let i = part * SUBASSEMBLIES + kind;
                let mesh = if i < MESHES { i } else { (hash(i).powi(2) * 150.0) as usize };
                self.add(child, place, Some(colored(mesh, part)));
            }
        }
        self
    }

    /// A graph in which each node hangs from one or two random earlier nodes.
    fn random(mut self) -> Self {
        let mut rng = Rng::with_seed(SEED);
        // The first nodes carry the most, so they are spread evenly and never shared.
        for place in grid(100, 32.0) {
            self.add_cube(ROOT, place);
        }
        for child in self.nodes.len()..=25_000 {
            let offset = 12.0 * rng.f64() * heading(TAU * rng.f64()) + rng.f64() * DVec3::Y;
            self.add_cube(rng.usize(1..child), offset);
            if rng.f64() < 0.3 {
                self.links.push(Link { parent: rng.usize(1..child), child });
            }
        }
        self
    }
}

fn colored(mesh: usize, i: usize) -> Drawable {
    Drawable { mesh: mesh as u16, texture: None, color: (i % COLORS.len()) as u8 }
}

fn heading(angle: f64) -> DVec3 {
    DVec3::new(angle.cos(), 0.0, angle.sin())
}

fn branch_offset(level: usize, k: usize) -> DVec3 {
    300.0 / 3.5f64.powi(level as i32) * heading(TAU * k as f64 / FAN as f64)
}

/// Places on the ground in a square around the origin, row by row.
fn grid(count: usize, spacing: f64) -> impl Iterator<Item = DVec3> {
    let width = (count as f64).sqrt().ceil() as usize;
    let centred = move |index: usize| (index as f64 - (width - 1) as f64 / 2.0) * spacing;
    (0..count).map(move |i| DVec3::new(centred(i % width), 0.0, centred(i / width)))
}
