//! Every edit, made to a scene and to the model alike. The model says which must be refused.

use fastrand::Rng;
use pleach_graph::{Appearance, Child, EdgeId, Keep, Local, Node, NodeId, PathRef, Scene};
use pleach_math::{DQuat, DVec3, Transform, rad};

use super::compare::assert_near;
use super::random::Dice;
use super::{Model, Plain, Route, rules};

/// A child that is about to be added.
enum Sketch {
    New(Box<Plain>, Vec<Sketch>),
    Shared(NodeId),
    Invalid,
}

impl Sketch {
    fn build(&self) -> Child {
        match self {
            Self::Shared(node) => (*node).into(),
            Self::Invalid => Node::new().translate(DVec3::NAN).into(),
            Self::New(plain, children) => {
                let Plain { local, content, appearance, control, .. } = *plain.clone();
                let node = Node::new().local(local).content(content).appearance(appearance);
                let node = control.into_iter().fold(node, Node::control);
                node.children(children.iter().map(Self::build)).into()
            }
        }
    }
}

impl Model {
    /// Makes the edit that `seed` stands for.
    pub(super) fn edit(&mut self, scene: &mut Scene, seed: u64) {
        let dice = &mut Dice(Rng::with_seed(seed));
        let node = self.any_node(dice);
        match dice.below(24) {
            0..=4 => self.add(scene, dice, node),
            5..=8 => self.change_edge(scene, dice, node),
            9 => self.change_hooks(scene, dice, node),
            10 => self.duplicate(scene, node),
            11 => self.make_unique(scene, &self.any_route(dice)),
            12..=16 => return self.change_transform(scene, dice, node),
            17..=20 => return self.change_look(scene, dice, node),
            _ => return self.change_path(scene, dice),
        }
        self.settle(scene);
    }

    fn any_node(&self, dice: &mut Dice) -> NodeId {
        *self.nodes.keys().nth(dice.below(self.nodes.len())).unwrap()
    }

    pub(super) fn any_route(&self, dice: &mut Dice) -> Route {
        self.paths.keys().nth(dice.below(self.paths.len())).unwrap().clone()
    }

    fn sketch(&self, dice: &mut Dice, depth: usize) -> Sketch {
        match dice.below(40) {
            0 => Sketch::Invalid,
            1..=9 => Sketch::Shared(self.any_node(dice)),
            _ => {
                let children = (0..dice.below(depth + 1)).map(|_| self.sketch(dice, depth - 1));
                let children = children.collect();
                Sketch::New(Box::new(dice.plain()), children)
            }
        }
    }

    /// The paths that start at a sketch, unless it cannot go under `parent`.
    fn admit(&self, parent: NodeId, sketch: &Sketch) -> Option<usize> {
        match sketch {
            Sketch::Invalid => None,
            &Sketch::Shared(node) => (node != self.root && !self.subgraph(node).contains(&parent))
                .then(|| self.weight(node)),
            Sketch::New(_, children) => {
                children.iter().map(|child| self.admit(parent, child)).chain([Some(1)]).sum()
            }
        }
    }

    fn fits(&self, scene: &Scene, parent: NodeId, weight: Option<usize>, cut: usize) -> bool {
        let total = |weight| self.paths.len() - cut + self.routes_to(parent).len() * weight;
        weight.is_some_and(|weight| total(weight) <= scene.path_budget())
    }

    /// Enters sketches as children of `parent`, under the ids that the scene gave them.
    fn adopt(&mut self, scene: &Scene, parent: NodeId, position: usize, sketches: Vec<Sketch>) {
        for (position, sketch) in (position..).zip(sketches) {
            let edge = scene.node(parent).unwrap().children().nth(position).unwrap();
            let child = edge.child.id();
            self.node(parent).children.insert(position, (edge.id, child));
            match sketch {
                Sketch::New(plain, children) => {
                    assert!(self.nodes.insert(child, *plain).is_none());
                    self.adopt(scene, child, 0, children);
                }
                Sketch::Shared(node) => assert_eq!(child, node),
                Sketch::Invalid => unreachable!(),
            }
        }
    }

    fn add(&mut self, scene: &mut Scene, dice: &mut Dice, parent: NodeId) {
        let count = self.nodes[&parent].children.len();
        let mut position = count;
        let mut sketches = vec![self.sketch(dice, 2)];
        let accepted = match (dice.below(3), &sketches[0]) {
            (0, sketch) => {
                position = dice.below(count + 2);
                scene.add_at(parent, position, sketch.build()).is_ok()
            }
            (1, _) => {
                sketches.extend([self.sketch(dice, 2), self.sketch(dice, 1)]);
                scene.add_all(parent, sketches.iter().map(Sketch::build)).is_ok()
            }
            (_, &Sketch::Shared(child)) => scene.link(parent, child).is_ok(),
            (_, sketch) => scene.add(parent, sketch.build()).is_ok(),
        };
        let weight = sketches.iter().map(|sketch| self.admit(parent, sketch)).sum();
        assert_eq!(accepted, position <= count && self.fits(scene, parent, weight, 0));
        if accepted {
            self.adopt(scene, parent, position, sketches);
        }
    }

    fn change_edge(&mut self, scene: &mut Scene, dice: &mut Dice, parent: NodeId) {
        let count = self.nodes[&parent].children.len();
        if count == 0 {
            return;
        }
        let position = dice.below(count);
        let (edge, child) = self.nodes[&parent].children[position];
        match dice.below(5) {
            0 => {
                scene.remove(edge).unwrap();
                self.node(parent).children.remove(position);
            }
            1 => {
                let new = dice.below(count + 1);
                assert_eq!(scene.reorder(edge, new).is_ok(), new < count);
                if new < count {
                    self.node(parent).children.remove(position);
                    self.node(parent).children.insert(new, (edge, child));
                }
            }
            _ => {
                let to = self.any_node(dice);
                let keep = dice.pick(&[Keep::Local, Keep::World]);
                self.move_edge(scene, (edge, child), [parent, to], keep);
            }
        }
    }

    fn move_edge(
        &mut self,
        scene: &mut Scene,
        (edge, child): (EdgeId, NodeId),
        [from, to]: [NodeId; 2],
        keep: Keep,
    ) {
        let [old, new, own] = [from, to, child].map(|node| self.routes_to(node));
        let one_each = old.len() == 1 && new.len() == 1;
        let weight = self.admit(to, &Sketch::Shared(child));
        let mut allowed = self.fits(scene, to, weight, old.len() * self.weight(child));
        let mut kept = None;
        if keep == Keep::World {
            allowed &= one_each && own.len() == 1;
            allowed &= !matches!(self.nodes[&child].local, Local::Joint(_));
            if allowed {
                let frame = self.world(&new[0]);
                allowed = frame.determinant().abs() > 1e-5;
                kept = Some(frame.inverse() * self.world(&own[0]));
            }
        }
        assert_eq!(scene.move_to(edge, to, keep).is_ok(), allowed, "{keep:?}");
        if !allowed {
            return;
        }
        self.node(from).children.retain(|&(other, _)| other != edge);
        self.node(to).children.push((edge, child));
        if let Some(kept) = kept {
            self.node(child).local = scene.node(child).unwrap().local();
            assert_near(rules::matrix(&self.nodes[&child].local), kept);
        }
        if one_each {
            let through = [&old[0][..], &[edge]].concat();
            let paths = std::mem::take(&mut self.paths).into_iter().map(|(route, path)| {
                let rest = route.strip_prefix(&through[..]);
                (rest.map(|rest| [&new[0][..], &[edge], rest].concat()).unwrap_or(route), path)
            });
            self.paths = paths.collect();
        }
    }

    fn change_hooks(&mut self, scene: &mut Scene, dice: &mut Dice, node: NodeId) {
        if self.hooks.is_empty() || dice.below(3) == 0 {
            self.hooks.push(scene.hook(node).unwrap());
        } else {
            self.hooks.remove(dice.below(self.hooks.len()));
        }
    }

    fn duplicate(&mut self, scene: &mut Scene, top: NodeId) {
        let copy = scene.duplicate(top).unwrap();
        let originals = self.subgraph(top);
        assert_eq!(copy.map.iter().len(), originals.len());
        for original in originals {
            if original == top || self.presets.iter().any(|all| all.contains_key(&original)) {
                let mut presets = self.presets_of(original);
                let edges = presets.iter_mut().flat_map(|(route, _)| route);
                edges.for_each(|edge| *edge = copy.map.edge(*edge));
                if let Some(all) = &mut self.presets {
                    all.insert(copy.map.node(original), presets);
                }
            }
            let mut plain = self.nodes[&original].clone();
            for (edge, child) in &mut plain.children {
                *edge = copy.map.edge(*edge);
                *child = copy.map.node(*child);
            }
            assert!(self.nodes.insert(copy.map.node(original), plain).is_none());
        }
        self.hooks.push(copy.hook);
    }

    fn make_unique(&mut self, scene: &mut Scene, route: &Route) {
        let id = self.paths[route].id;
        scene.make_unique(id).unwrap();
        assert!(scene.path(id).unwrap().ancestry().all(|path| !path.node().is_shared()));
        let before = self.clone();
        self.paths.clear();
        self.follow_copies(&before, [Route::new(), Route::new()], scene.path(self.root).unwrap());
    }

    /// Takes on the scene's new nodes, which must unfold to the same tree of paths as before.
    fn follow_copies(&mut self, before: &Self, [old, new]: [Route; 2], real: PathRef<'_>) {
        let path = &before.paths[&old];
        let mut plain = before.nodes[&path.node].clone();
        assert_eq!(real.children().count(), plain.children.len());
        for (child, real) in plain.children.iter_mut().zip(real.children()) {
            let edge = real.edge().unwrap().id;
            let routes = [[&old[..], &[child.0]].concat(), [&new[..], &[edge]].concat()];
            self.follow_copies(before, routes, real);
            *child = (edge, real.node().id());
        }
        self.nodes.insert(real.node().id(), plain);
        self.paths.insert(new, path.clone());
    }

    fn change_transform(&mut self, scene: &mut Scene, dice: &mut Dice, id: NodeId) {
        let mut node = scene.edit(id).unwrap();
        let local = &mut self.node(id).local;
        let point = dice.point();
        let number = dice.number();
        let new = dice.trs();
        let turn = DQuat::from_axis_angle(point.normalize(), number);
        assert!(node.set_translation(DVec3::INFINITY).is_err());
        match (dice.below(7), local) {
            (0, Local::Trs(trs) | Local::Pivoted { trs, .. }) => {
                trs.translation = point;
                node.set_translation(point)
            }
            (1, Local::Trs(trs) | Local::Pivoted { trs, .. }) => {
                trs.rotation = turn.as_quat();
                node.set_rotation(rad(number), point)
            }
            (2, Local::Trs(trs) | Local::Pivoted { trs, .. }) => {
                trs.rotation = new.rotation;
                trs.scale = new.scale;
                node.set_scale(new.scale).unwrap().set_quaternion(new.rotation)
            }
            (3, Local::Trs(trs) | Local::Pivoted { trs, .. }) => {
                trs.translation += point;
                trs.rotation = turn.as_quat() * trs.rotation;
                node.rotate_by(rad(number), point).unwrap().translate_by(point)
            }
            (4, local @ &mut (Local::Trs(trs) | Local::Pivoted { trs, .. })) => {
                *local = Local::Pivoted { trs, pivot: point };
                node.set_pivot(point)
            }
            (
                ..4,
                Local::Translation(offset) | Local::Matrix(Transform { translation: offset, .. }),
            ) => {
                *offset = point;
                node.set_translation(point)
            }
            (..4, Local::Rotation { angle, .. }) => {
                *angle = rad(number);
                node.set_angle(*angle)
            }
            (..4, Local::Joint(joint)) => {
                joint.value = number;
                match joint.angle() {
                    Some(angle) => node.set_angle(angle),
                    None => node.set_offset(number),
                }
            }
            (_, local) => {
                *local = dice.local();
                node.set_local(local.clone())
            }
        }
        .unwrap();
    }

    fn change_look(&mut self, scene: &mut Scene, dice: &mut Dice, id: NodeId) {
        let mut node = scene.edit(id).unwrap();
        let plain = self.node(id);
        assert!(node.set_opacity(2.0).is_err());
        match dice.below(6) {
            0 => {
                plain.content = dice.content();
                node.set_content(plain.content.clone())
            }
            1 => {
                plain.control = dice.one_in(2, Dice::control);
                node.set_control(plain.control.clone())
            }
            2 => node.set_color(*plain.appearance.color.insert(dice.tint())),
            3 => {
                plain.appearance.color = None;
                plain.appearance.visible = None;
                node.clear_color().unwrap().set_visible(true)
            }
            _ => {
                plain.appearance = dice.appearance();
                node.set_appearance(plain.appearance.clone())
            }
        }
        .unwrap();
    }

    fn change_path(&mut self, scene: &mut Scene, dice: &mut Dice) {
        let route = self.any_route(dice);
        let path = self.paths.get_mut(&route).unwrap();
        let mut real = scene.edit_path(path.id).unwrap();
        let settings = &mut path.settings;
        match dice.below(5) {
            0 => real.set_visible(*settings.visible.insert(dice.0.bool())),
            1 => {
                *settings = Appearance::default();
                real.clear()
            }
            _ => {
                *settings = dice.appearance();
                real.set_appearance(settings.clone())
            }
        }
        .unwrap();
    }
}
