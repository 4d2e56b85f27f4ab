//! Groups visible paths into instanced draws.

use std::ops::Range;

use pleach_draw::IN_PLANE;
use pleach_math::glam::Vec3A;
use pleach_math::{Aabb, Color, Transform, Vec4};

use super::cache::{DrawCache, PartDraw};
use super::facing::posed;
use super::highlighted::Highlighted;
use super::instances::{self, OwnColors};
use super::particles::ParticleOrder;
use super::poses::Listed;
use super::sight::Sight;
use super::state::Viewpoint;
use crate::id::Row;

use crate::content::Extent;
use crate::table::World;
use crate::{AlphaMode, Batch, Content, DrawList, Instance, PathId, View};

#[derive(Default)]
pub(super) struct Batcher {
    cache: DrawCache,
    highlighted: Highlighted,
    /// The instances so far, as runs that belong to one group.
    runs: Vec<Run>,
    particle_order: ParticleOrder,
    poses: Listed,
    /// Where the instances and their paths are put in order, if they did not come so.
    ordered: (Vec<Instance>, Vec<PathId>),
}

struct Run {
    /// Which group, doubled, plus one if it is mirrored.
    kind: u32,
    /// Where the run goes among those of its sort: by group, or by depth if it is `BY_DEPTH`.
    key: u64,
    instances: Range<u32>,
}

/// A number that rises as `depth` falls.
pub(super) fn furthest_first(depth: f32) -> u32 {
    let bits = depth.to_bits();
    if depth.is_sign_negative() { bits } else { !bits & u32::MAX >> 1 }
}

/// Blended runs come after all opaque ones.
const BLENDED: u64 = 1 << 62;
/// A renderer puts each pixel's layers in order, so most blended runs are grouped as opaque ones are.
/// Those that lie flat in the picture, as labels and particles do, come last and from back to front,
/// which spares it that work if there are no others.
const BY_DEPTH: u64 = 1 << 63;

impl Batcher {
    /// With a `sight`, it also finds the list's `nearest_visible`.
    pub(super) fn fill(
        &mut self,
        view: View<'_>,
        viewpoint: &Viewpoint,
        sight: Option<&Sight>,
        visible: &[PathId],
        list: &mut DrawList,
    ) {
        list.instances.clear();
        list.paths.clear();
        list.batches.clear();
        list.meshes.clear();
        list.sections.clear();
        self.runs.clear();
        self.highlighted.mark(view, &viewpoint.highlights, |own| own.outline.is_none());
        self.cache.census.take(view, visible);
        let depths = self.collect(view, viewpoint, sight, visible, list);
        let (near, far) = viewpoint.camera.lens.range();
        list.depth_range = widen(depths, near..far);
        self.arrange(list);
        list_meshes(view, list);
        self.poses.fill(view, list);
        self.cache.clear();
    }

    /// Appends the instances in the order of `visible`, and returns the depths that they span.
    fn collect(
        &mut self,
        view: View<'_>,
        viewpoint: &Viewpoint,
        sight: Option<&Sight>,
        visible: &[PathId],
        list: &mut DrawList,
    ) -> Range<f32> {
        let graph = &view.scene.graph;
        let table = &view.scene.table;
        let eye = viewpoint.camera.position;
        let forward = viewpoint.camera.forward().as_vec3a();
        let mut depths = f32::INFINITY..f32::NEG_INFINITY;
        let mut nearest_visible = f32::INFINITY;
        for &path in visible {
            let row = Row::of(path);
            let content = graph.holdings[table.node(row)].content;
            let highlight = self.highlighted.of(row);
            let highlighted = highlight.is_some();
            let draw =
                self.cache.row_draw(view, row, content, highlighted, viewpoint, &mut list.sections);
            let turned;
            let world = if draw.loose {
                turned = World::from(&posed(view.occurrence_at(row), viewpoint).0);
                &turned
            } else {
                &table.worlds()[row]
            };
            let [x, y, z] = world.columns().map(|column| Vec3A::from_vec4(column.into()));
            let origin = (world.translation - eye).as_vec3a();
            let mirrored = is_mirrored(x, y, z, world) && !draw.particles;
            let rows = transpose(x, y, z, origin);
            if !draw.sections.is_empty() && !draw.particles {
                let planes =
                    &list.sections[draw.sections.start as usize..draw.sections.end as usize];
                let posed = view.scene.poses.get(row).map(|pose| pose.bounds.into());
                if is_cut_away(posed.unwrap_or(graph.contents[content].extent), rows, planes) {
                    continue;
                }
            }
            // The depth of a point of the mesh's space is a dot product with this.
            let depth_of = rows[0] * forward.x + rows[1] * forward.y + rows[2] * forward.z;
            let slope = Vec3A::from_vec4(depth_of);

            for index in draw.parts {
                let PartDraw { group, mut color, has_own_color, mut extent, blended } =
                    self.cache.get(index);
                if has_own_color && let Some(own) = table.color(graph, row) {
                    color = own.with_alpha(color.a);
                }
                if let Some(index) = highlight {
                    let tint = viewpoint.highlights[index].color;
                    color = color.lerp(tint, tint.a.clamp(0.0, 1.0)).with_alpha(color.a);
                }
                let start = list.instances.len() as u32;
                if draw.particles {
                    extent = graph.bounds(table.node(row)).into();
                    let part = PartDraw { color, ..self.cache.get(index) };
                    self.append_particles(view, path, world.into(), part, viewpoint, list);
                } else if draw.instanced {
                    let keeps_colors = !highlighted && viewpoint.material.is_none();
                    append_instances(view, path, Instance { rows, color }, keeps_colors, list);
                } else {
                    list.instances.push(Instance { rows, color });
                    list.paths.push(path);
                    if draw.mixed {
                        extent = graph.contents[content].extent;
                    }
                    if draw.loose
                        && let Some(pose) = view.scene.poses.get(row)
                    {
                        extent = pose.bounds.into();
                    }
                }
                let depth = slope.dot(extent.center) + depth_of.w;
                let reach = slope.abs().dot(extent.half_size);
                depths = depths.start.min(depth - reach)..depths.end.max(depth + reach);
                // Only what is near for its size, as a floor is, can start far outside the view.
                nearest_visible = nearest_visible.min(match sight {
                    Some(sight) if depth < 2.0 * reach && !draw.particles => {
                        seen_from(sight, extent, rows)
                    }
                    _ => depth - reach,
                });

                let kind = group * 2 + u32::from(mirrored);
                let end = list.instances.len() as u32;
                let key = match blended {
                    false => 0,
                    true if draw.particles || reach <= 1e-5 * depth.abs() => {
                        BY_DEPTH | u64::from(furthest_first(depth))
                    }
                    true => BLENDED,
                };
                match self.runs.last_mut() {
                    Some(run) if run.kind == kind && run.key == key => run.instances.end = end,
                    _ => self.runs.push(Run { kind, key, instances: start..end }),
                }
            }
        }
        list.nearest_visible = nearest_visible.into();
        depths
    }

    fn append_particles(
        &mut self,
        view: View<'_>,
        path: PathId,
        world: Transform,
        part: PartDraw,
        viewpoint: &Viewpoint,
        list: &mut DrawList,
    ) {
        let node = view.occurrence_at(Row::of(path)).node();
        debug_assert_eq!(node.content(), &Content::Particles);
        let sorted = self.cache.group(part.group).material.alpha != AlphaMode::Add;
        self.particle_order.append(
            node.particles(),
            world,
            part.color.a,
            sorted,
            viewpoint,
            &mut list.instances,
        );
        list.paths.resize(list.instances.len(), path);
    }

    /// Puts the runs in drawing order, and makes a batch of each stretch of one kind.
    fn arrange(&mut self, list: &mut DrawList) {
        self.cache.rank_groups();
        for run in self.runs.iter_mut().filter(|run| run.key < BY_DEPTH) {
            run.key |= u64::from(self.cache.rank(run.kind / 2) * 2 + run.kind % 2);
        }
        let order = |run: &Run| (run.key, run.instances.start);
        if !self.runs.is_sorted_by_key(order) {
            self.runs.sort_unstable_by_key(order);
            let (instances, paths) = &mut self.ordered;
            instances.clear();
            paths.clear();
            for run in &self.runs {
                let range = run.instances.start as usize..run.instances.end as usize;
                instances.extend_from_slice(&list.instances[range.clone()]);
                paths.extend_from_slice(&list.paths[range]);
            }
            std::mem::swap(instances, &mut list.instances);
            std::mem::swap(paths, &mut list.paths);
        }
        let mut end = 0;
        for stretch in self.runs.chunk_by(|a, b| a.kind == b.kind) {
            let start = end;
            let kind = stretch[0].kind;
            end += stretch.iter().map(|run| run.instances.len()).sum::<usize>();
            let mut batch = Batch { instances: start..end, ..self.cache.group(kind / 2).clone() };
            batch.state.mirrored = kind % 2 == 1;
            list.batches.push(batch);
        }
    }
}

#[inline(never)]
fn append_instances(
    view: View<'_>,
    path: PathId,
    node: Instance,
    keeps_colors: bool,
    list: &mut DrawList,
) {
    let at = view.occurrence_at(Row::of(path));
    let Some((all, _)) = at.instances() else { return };
    let own = OwnColors {
        listed: keeps_colors && !view.table.look(at.row).forces_color(),
        map: at.surface().color_map.filter(|_| keeps_colors).map(|map| &**map),
    };
    instances::append(all, node, own, &mut list.instances);
    list.paths.resize(list.instances.len(), path);
}

/// Gives each instance of the mixed batches its mesh.
fn list_meshes(view: View<'_>, DrawList { batches, paths, meshes, .. }: &mut DrawList) {
    for batch in batches.iter_mut().filter(|batch| !batch.meshes.is_empty()) {
        let start = meshes.len();
        let drawn = paths[batch.instances.clone()].iter();
        let own =
            drawn.map(|&path| &view.graph.content(view.table.node(Row::of(path))).parts[0].mesh);
        meshes.extend(own.cloned());
        batch.meshes = start..meshes.len();
    }
}

/// Whether a box is outside one of the planes. That includes a solid that stands on the plane, whose
/// face there a renderer would keep, and not a sheet that lies in it.
fn is_cut_away(Extent { center, half_size }: Extent, rows: [Vec4; 3], planes: &[Vec4]) -> bool {
    let magnitudes = rows[0].abs() + rows[1].abs() + rows[2].abs();
    let rounding = IN_PLANE * magnitudes.dot((center.abs() + half_size).extend(1.0));
    planes.iter().any(|plane| {
        let height_of = rows[0] * plane.x + rows[1] * plane.y + rows[2] * plane.z;
        let height = height_of.dot(center.extend(1.0)) + plane.w;
        let reach = Vec3A::from_vec4(height_of).abs().dot(half_size);
        height + reach <= rounding && height - reach < -rounding
    })
}

#[cold]
fn seen_from(sight: &Sight, Extent { center, half_size }: Extent, rows: [Vec4; 3]) -> f32 {
    let bounds =
        Aabb { min: (center - half_size).as_dvec3(), max: (center + half_size).as_dvec3() };
    let place = Instance { rows, color: Color::WHITE }.transform();
    sight.depths(&bounds, &place).start as f32
}

#[inline(always)]
fn is_mirrored(x: Vec3A, y: Vec3A, z: Vec3A, world: &World) -> bool {
    let determinant = x.cross(y).dot(z);
    // Astronomical and atomic scales overflow and underflow an `f32` determinant.
    if determinant.is_normal() { determinant < 0.0 } else { Transform::from(world).is_mirrored() }
}

#[inline(always)]
fn transpose(x: Vec3A, y: Vec3A, z: Vec3A, origin: Vec3A) -> [Vec4; 3] {
    let [x, y, z, origin] = [x, y, z, origin].map(|column| column.extend(0.0));
    let rows = pleach_math::Mat4::from_cols(x, y, z, origin).transpose();
    [rows.x_axis, rows.y_axis, rows.z_axis]
}

/// The part of the lens's range that holds `depths` with some room to spare. It is never empty.
pub(super) fn widen(depths: Range<f32>, lens: Range<f64>) -> Range<f64> {
    let near = f64::from(depths.start);
    let far = f64::from(depths.end);
    let room = |depth: f64| depth.abs() * 1e-2 + (far - near) * 1e-6 + f64::from(f32::MIN_POSITIVE);
    let tight = (near - room(near)).max(lens.start)..(far + room(far)).min(lens.end);
    if tight.is_empty() || !tight.end.is_finite() {
        return lens.start..lens.end.min(lens.start + lens.start.abs() + 1.0);
    }
    tight
}
