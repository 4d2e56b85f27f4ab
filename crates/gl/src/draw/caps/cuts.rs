//! Where section planes pass through solids.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::HashMap;
use foldhash::quality::FixedState;
use pleach_draw::{DrawList, IN_PLANE, Instance, MAX_SECTIONS};
use pleach_math::{Aabb, Mat3, Vec2, Vec3, Vec4};

use super::is_capped;
use crate::draw::projection::eye;

/// A square is this much larger than its solid, so that those of solids which touch overlap.
const ROOM: f32 = 1.02;

/// An instance that is a solid, or part of one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Member {
    pub batch: usize,
    pub instance: usize,
}

/// One of a set of planes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PlaneId {
    /// Where the first equal set starts among the list's sections.
    set: usize,
    pub index: usize,
}

/// One plane through one solid.
pub(super) struct Cut {
    pub plane: PlaneId,
    /// If not, the cap cannot be seen, though its outline can.
    pub faces_eye: bool,
    /// The solid's range of members.
    pub members: Range<usize>,
    /// The member that gives the cap its look.
    pub capped: Member,
    /// The corners of a rectangle round the cap, along the plane's [`axes`].
    pub rectangle: [Vec2; 2],
    /// Where caps overlap, that with the lower rank shows. It does not depend on the camera.
    rank: (i32, u64, u32),
    pub round: u32,
}

/// Working space.
#[derive(Default)]
pub(super) struct Cuts {
    cuts: Vec<Cut>,
    members: Vec<Member>,
    sets: HashMap<[[u32; 4]; MAX_SECTIONS], usize>,
}

impl Cuts {
    /// The cuts, by plane and then by rank, and the members that they name.
    pub(super) fn find(&mut self, list: &DrawList) -> (&mut [Cut], &[Member]) {
        self.cuts.clear();
        self.members.clear();
        self.sets.clear();
        for (batch, own) in list.batches.iter().enumerate().filter(|(_, own)| is_capped(own)) {
            self.members.extend(own.instances.clone().map(|instance| Member { batch, instance }));
        }
        // The parts of a composite solid have one path.
        let composite = |member: &Member| {
            let is_composite = list.batches[member.batch].state.composite;
            is_composite.then(|| list.paths.get(member.instance))
        };
        self.members.sort_unstable_by_key(|member| (composite(member), *member));
        let mut end = 0;
        for solid in
            self.members.chunk_by(|a, b| composite(a).is_some() && composite(a) == composite(b))
        {
            let members = end..end + solid.len();
            end = members.end;
            // Batches change places as the camera moves, so their order must not choose.
            let capped = *solid.iter().max_by_key(|it| weight(list, it)).unwrap_or(&solid[0]);
            let batch = &list.batches[capped.batch];
            let planes = &list.sections[batch.sections.clone()];
            let bits =
                std::array::from_fn(|i| planes.get(i).map_or([0; 4], |&it| bytemuck::cast(it)));
            let set = *self.sets.entry(bits).or_insert(batch.sections.start);
            let bounds = solid.iter().map(|it| bounds(list, it)).fold(Aabb::EMPTY, Aabb::union);
            let placed = PlacedBox::new(&list.instances[capped.instance], bounds);
            for (index, &plane) in planes.iter().enumerate().take(MAX_SECTIONS) {
                let faces_eye = plane.dot(eye(&list.camera)) < 0.0;
                if (faces_eye || batch.state.fill.has_edges()) && placed.straddles(plane) {
                    self.cuts.push(Cut {
                        plane: PlaneId { set, index },
                        faces_eye,
                        members: members.clone(),
                        capped,
                        rectangle: placed.shadow_on(plane),
                        rank: rank(list, capped.instance, placed.size()),
                        round: 0,
                    });
                }
            }
        }
        self.cuts.sort_unstable_by_key(|cut| (cut.plane, cut.rank, cut.capped));
        (&mut self.cuts, &self.members)
    }
}

impl Cut {
    /// The instance of the unit square that covers it, and faces the side that is cut away.
    pub(super) fn square(&self, list: &DrawList) -> Instance {
        let plane = list.sections[self.plane.set + self.plane.index];
        let [min, max] = self.rectangle;
        let axes = axes(plane);
        let size = max - min;
        let linear = axes * Mat3::from_diagonal(size.extend(size.max_element()));
        let origin = axes * min.midpoint(max).extend(plane.w / plane.truncate().length());
        let color = list.instances[self.capped.instance].color;
        Instance { rows: [0, 1, 2].map(|i| linear.row(i).extend(origin[i])), color }
    }
}

/// Two directions in a plane, and that to the side which it cuts away.
fn axes(plane: Vec4) -> Mat3 {
    let normal = plane.truncate().normalize();
    let across = normal.any_orthonormal_vector();
    Mat3::from_cols(across, across.cross(normal), -normal)
}

fn bounds(list: &DrawList, member: &Member) -> Aabb {
    let batch = &list.batches[member.batch];
    let pose = list.poses[batch.poses.clone()].get(member.instance - batch.instances.start);
    pose.map(|pose| pose.bounds).filter(|it| !it.is_empty()).unwrap_or(batch.mesh.bounds())
}

/// The part of a solid that has the most triangles gives its cap its look.
fn weight(list: &DrawList, member: &Member) -> (usize, u64) {
    let mesh = &list.batches[member.batch].mesh;
    (mesh.triangle_count(), FixedState::default().hash_one(mesh))
}

/// The smaller solid shows, as a bolt does in a plate. Those of about one size are shuffled, since a
/// row of them that were in order would take a round each.
fn rank(list: &DrawList, instance: usize, size: f32) -> (i32, u64, u32) {
    let path = list.paths.get(instance).map_or(instance, |path| path.index());
    // The offset keeps round sizes from the borders of their classes.
    let class = (8.0 * size.log2() + 0.37).floor() as i32;
    (class, FixedState::default().hash_one(path), size.to_bits())
}

/// A box in camera-relative space.
struct PlacedBox {
    center: Vec3,
    /// From the centre to the middles of three faces.
    arms: [Vec3; 3],
}

impl PlacedBox {
    fn new(instance: &Instance, bounds: Aabb) -> Self {
        let transform = instance.transform();
        let half_size = bounds.size().as_vec3() / 2.0;
        Self {
            center: transform.point(bounds.center()).as_vec3(),
            arms: [0, 1, 2].map(|axis| transform.linear.col(axis) * half_size[axis]),
        }
    }

    fn size(&self) -> f32 {
        self.arms.iter().map(|arm| arm.length()).sum()
    }

    fn reach(&self, direction: Vec3) -> f32 {
        self.arms.iter().map(|arm| arm.dot(direction).abs()).sum()
    }

    /// Whether it is on both sides of a plane by more than rounding could account for.
    fn straddles(&self, plane: Vec4) -> bool {
        let height = plane.dot(self.center.extend(1.0));
        let rounding = 0.5 * IN_PLANE * self.center.abs().element_sum();
        height.abs() + rounding < self.reach(plane.truncate())
    }

    fn shadow_on(&self, plane: Vec4) -> [Vec2; 2] {
        let axes = axes(plane);
        let middle = (axes.transpose() * self.center).truncate();
        let reach = ROOM * Vec2::new(self.reach(axes.x_axis), self.reach(axes.y_axis));
        [middle - reach, middle + reach]
    }
}
