//! The pose of each path to a deformed node, which an update keeps current.

use pleach_math::{Aabb, Transform};

use crate::content::Envelope;
use crate::id::{EdgeIndex, Row};
use crate::skin::StepIndex;
use crate::store::{Index, Map};
use crate::{EdgeId, Scene, Skin};

#[derive(Default)]
pub(crate) struct MeshPoses {
    rows: Map<Row, MeshPose>,
    /// Working space: the row of each step of a skin's routes.
    step_rows: Vec<Row>,
}

#[derive(Default)]
pub(crate) struct MeshPose {
    /// The world transform of the space that `palette` and `bounds` are in. For a skin it goes with
    /// one of the joints, which keeps the numbers small and says whether the rig is mirrored.
    pub(crate) frame: Transform,
    /// For each joint that the meshes use, from their space to the frame. Empty with no skin.
    pub(crate) palette: Vec<Transform>,
    /// A box around the posed meshes.
    pub(crate) bounds: Aabb,
    /// The row of each of the skin's joints, or `NONE`.
    pub(crate) joint_rows: Vec<Row>,
    /// The blocks that hold those rows and the pose's own. While they rest, so does the pose.
    watched: Vec<usize>,
    /// The structure revision for which the rows were found.
    found_for: u64,
    has_lost_joints: bool,
    /// The last revision in which the row was still deformed.
    seen: u64,
}

impl MeshPoses {
    #[inline]
    pub(crate) fn get(&self, row: Row) -> Option<&MeshPose> {
        if self.rows.is_empty() { None } else { self.rows.get(&row) }
    }
}

impl Scene {
    /// Follows the world transforms, which must be current, and the morph weights.
    pub(crate) fn update_poses(&mut self) {
        if self.graph.deformations.is_empty() && self.poses.rows.is_empty() {
            return;
        }
        let mut poses = std::mem::take(&mut self.poses);
        let revision = self.table.revision;
        let mut reposed = std::mem::take(&mut self.scratch_rows);
        for &node in self.graph.deformations.keys() {
            let Some((deformation, envelope)) = self.graph.deformation(node) else { continue };
            for row in self.table.rows_of_node(&self.graph.topology, node) {
                let pose = poses.rows.entry(row).or_default();
                pose.seen = revision;
                let has_changed = |&block: &usize| self.table.blocks()[block].revision == revision;
                let is_new = pose.watched.is_empty();
                let is_rewired = pose.found_for != self.structure_revision();
                if is_new
                    || deformation.revision == revision
                    || pose.watched.iter().any(has_changed)
                    || (is_rewired && pose.has_lost_joints)
                {
                    let skin = deformation.skin.as_ref();
                    if is_new || is_rewired {
                        pose.find_joints(self, row, skin, &mut poses.step_rows);
                    }
                    pose.compute(self, row, skin, envelope, &deformation.morph_weights);
                    reposed.push(row);
                }
            }
        }
        for row in reposed.drain(..) {
            self.table.touch(row);
        }
        poses.rows.retain(|_, pose| pose.seen == revision);
        self.poses = poses;
        self.scratch_rows = reposed;
    }

    /// The occurrence of a skin's root that is above `row` or, if none is, its only one.
    fn rig_row(&self, row: Row, skin: &Skin) -> Option<Row> {
        let root = self.node_slot(skin.root()).ok()?;
        let above = self.table.ancestry(row).find(|&row| self.table.node(row) == root);
        above.or_else(|| self.table.sole_row(&self.graph.topology, root))
    }

    /// The row that goes on from `from` by `edge` or, if the edge has moved, its row in the rig.
    fn follow(&self, rig: Row, from: Row, edge: EdgeId) -> Option<Row> {
        let table = &self.table;
        let edge = self.edge(edge).ok()?.id.slot();
        if from != Row::NONE && self.graph.topology.ends(edge).parent == table.node(from) {
            return Some(table.child(from, edge));
        }
        let in_rig = |&row: &Row| table.ancestry(row).any(|above| above == rig);
        (table.only_row(edge).or_else(|| self.climb_to_rig(rig, edge)))
            .or_else(|| table.rows_of_edge(edge).filter(in_rig).min())
    }

    /// The row of `edge` below `rig`, if no node between them is shared. Unlike a search of the
    /// edge's rows, this costs the same however often the rig occurs.
    fn climb_to_rig(&self, rig: Row, edge: EdgeIndex) -> Option<Row> {
        let topology = &self.graph.topology;
        let root = (rig != Row::NONE).then(|| self.table.node(rig))?;
        let mut route = vec![edge];
        let mut node = topology.ends(edge).parent;
        while node != root {
            let above = topology.parent_edges(node).next().filter(|_| !topology.is_shared(node))?;
            route.push(above);
            node = topology.ends(above).parent;
        }
        Some(route.into_iter().rfold(rig, |row, edge| self.table.child(row, edge)))
    }
}

impl MeshPose {
    fn find_joints(&mut self, scene: &Scene, row: Row, skin: Option<&Skin>, steps: &mut Vec<Row>) {
        self.joint_rows.clear();
        if let Some(skin) = skin {
            let rig = scene.rig_row(row, skin).unwrap_or(Row::NONE);
            let row_after =
                |steps: &[Row], step: StepIndex| steps.get(step.index()).copied().unwrap_or(rig);
            steps.clear();
            for step in skin.steps.iter() {
                let found = scene.follow(rig, row_after(steps, step.after), step.edge);
                steps.push(found.unwrap_or(Row::NONE));
            }
            self.joint_rows.extend(skin.ends.iter().map(|&end| row_after(steps, end)));
        }
        self.has_lost_joints = self.joint_rows.contains(&Row::NONE);
        self.found_for = scene.structure_revision();
        let rows = self.joint_rows.iter().chain([&row]).filter(|&&row| row != Row::NONE);
        self.watched.clear();
        self.watched.extend(rows.map(|row| row.block()));
        self.watched.sort_unstable();
        self.watched.dedup();
    }

    fn compute(
        &mut self,
        scene: &Scene,
        row: Row,
        skin: Option<&Skin>,
        envelope: &Envelope,
        weights: &[f32],
    ) {
        let world = |row: Row| Transform::from(&scene.table.worlds()[row]);
        let morphed = envelope.morphing(weights);
        self.palette.clear();
        let Some(skin) = skin.filter(|_| !envelope.joints.is_empty()) else {
            let rest = scene.graph.content(scene.table.node(row)).bounds();
            self.frame = world(row);
            self.bounds = morphed(&rest);
            return;
        };
        // A joint's world transform and its inverse bind matrix.
        let joint = |index: usize| match self.joint_rows.get(index) {
            None | Some(&Row::NONE) => (world(row), Transform::IDENTITY),
            Some(&at) => (world(at), skin.inverse_binds()[index]),
        };
        let used = (0..).zip(&envelope.joints).filter(|(_, moved)| !moved.is_empty());
        let mut used = used.map(|(index, _)| joint(index));
        let first = used.clone().next().unwrap_or_else(|| joint(0));
        // Where the joints disagree on which faces are fronts, the node decides, as in glTF.
        let is_mirrored = world(row).is_mirrored();
        let agrees =
            |(own, bind): &(Transform, Transform)| (*own * *bind).is_mirrored() == is_mirrored;
        let (anchor, inverse_bind) = used.find(agrees).unwrap_or(first);
        self.frame = invertible(anchor * inverse_bind);
        // Positions are taken from the frame's before anything is rounded: they may dwarf the rig.
        let turn = Transform { translation: Default::default(), ..self.frame };
        let unturn = turn.inverse().unwrap_or_default();
        self.palette.extend((0..envelope.joints.len()).map(|index| {
            let (mut world, inverse_bind) = joint(index);
            world.translation -= self.frame.translation;
            unturn * (world * inverse_bind)
        }));
        let boxes = envelope.joints.iter().zip(&self.palette);
        let boxes = boxes.map(|(rest, matrix)| morphed(rest).transformed(matrix));
        self.bounds = boxes.fold(Aabb::EMPTY, Aabb::union);
    }
}

/// `frame` or, if it flattens space, its translation alone.
pub(crate) fn invertible(frame: Transform) -> Transform {
    if frame.inverse().is_some() { frame } else { Transform::from_translation(frame.translation) }
}
