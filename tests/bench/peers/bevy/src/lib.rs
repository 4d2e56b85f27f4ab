//! Bevy's transform hierarchy as a subject of the benchmark.
//!
//! The propagation systems run in a schedule of their own, which spares them the cost of an `App`.

use anyhow::Result;
use bevy_ecs::{prelude::*, schedule::SingleThreadedExecutor};
use bevy_transform::{
    prelude::*,
    systems::{
        StaticTransformOptimizations, mark_dirty_trees, propagate_parent_transforms,
        sync_simple_transforms,
    },
};
use pleach_workload::{Checksum, Subject, Unit, Workload, glam::Quat, handle_table};

/// Stands for the handles of a mesh and a material.
#[derive(Component)]
struct Drawable(#[expect(dead_code, reason = "nothing is drawn")] pleach_workload::Drawable);

/// A Bevy world, with its optimisation for static scenes on or off.
pub struct Bevy<const STATIC: bool> {
    world: World,
    schedule: Schedule,
    transforms: QueryState<&'static mut Transform>,
    entities: Vec<Entity>,
    group: Entity,
}

impl<const STATIC: bool> Bevy<STATIC> {
    fn spawn(&mut self, workload: &Workload, number: usize) {
        let node = &workload.nodes[number];
        let transform = Transform::from_translation(node.translation.as_vec3());
        let parent = ChildOf(self.entities[node.parent]);
        self.entities[number] = match node.drawable {
            Some(drawable) => self.world.spawn((transform, parent, Drawable(drawable))).id(),
            None => self.world.spawn((transform, parent)).id(),
        };
    }
}

impl<const STATIC: bool> Subject for Bevy<STATIC> {
    const SHARES: bool = false;

    fn new(workload: &Workload) -> Result<Self> {
        let mut world = World::new();
        world.insert_resource(match STATIC {
            true => StaticTransformOptimizations::Enabled,
            false => StaticTransformOptimizations::Disabled,
        });
        let mut schedule = Schedule::default();
        // The systems run one after another, and each spreads its own work over the threads.
        schedule.set_executor(SingleThreadedExecutor::new());
        schedule.add_systems(
            (mark_dirty_trees, propagate_parent_transforms, sync_simple_transforms).chain(),
        );
        schedule.run(&mut world);
        Ok(Self {
            transforms: world.query(),
            entities: handle_table(workload, Entity::PLACEHOLDER),
            group: Entity::PLACEHOLDER,
            world,
            schedule,
        })
    }

    fn build(&mut self, workload: &Workload) -> Result<()> {
        self.entities[0] = self.world.spawn(Transform::IDENTITY).id();
        workload.order.iter().for_each(|&number| self.spawn(workload, number));
        Ok(())
    }

    #[inline]
    fn animate(&mut self, poses: impl Iterator<Item = (usize, Quat)>) -> Result<()> {
        let mut transforms = self.transforms.query_mut(&mut self.world);
        for (node, rotation) in poses {
            transforms.get_mut(self.entities[node])?.rotation = rotation;
        }
        Ok(())
    }

    fn update(&mut self) {
        self.schedule.run(&mut self.world);
        self.world.clear_trackers();
    }

    fn checksum(&mut self) -> Result<Checksum> {
        let mut drawables = self.world.query_filtered::<&GlobalTransform, With<Drawable>>();
        Ok(drawables.iter(&self.world).map(|world| world.affine().as_daffine3()).sum())
    }

    fn add_group(&mut self) -> Result<()> {
        let transform = Transform::from_translation(Workload::CHURN_GROUP.as_vec3());
        self.group = self.world.spawn((transform, ChildOf(self.entities[0]))).id();
        Ok(())
    }

    fn move_unit(&mut self, node: usize, home: Option<usize>) -> Result<()> {
        let parent = home.map_or(self.group, |home| self.entities[home]);
        self.world.entity_mut(self.entities[node]).insert(ChildOf(parent));
        Ok(())
    }

    fn replace_unit(&mut self, workload: &Workload, unit: Unit) -> Result<()> {
        self.world.despawn(self.entities[unit.start]);
        unit.for_each(|number| self.spawn(workload, number));
        Ok(())
    }
}
