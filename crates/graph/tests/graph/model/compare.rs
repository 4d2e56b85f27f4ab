//! Asserts that a scene shows what the model says.

use std::collections::{BTreeMap, BTreeSet};

use pleach_graph::{Control, Counts, EdgeId, Error, PathId, Scene, Surface, View, ViewState};
use pleach_math::{Aabb, DMat4, DVec3, Transform};

use super::rules::{self, Level, Paint};
use super::{Model, Path};

#[track_caller]
pub(super) fn assert_near(real: DMat4, expected: DMat4) {
    let size = expected.to_cols_array().into_iter().map(f64::abs).fold(10.0, f64::max);
    assert!(real.abs_diff_eq(expected, 2e-5 * size), "{real} should be {expected}");
}

fn paint(surface: Surface<'_>) -> Paint {
    let Surface { color, material, texture, opacity, fill, .. } = surface;
    Paint { color, material: (**material).clone(), texture: texture.cloned(), opacity, fill }
}

/// What each visible path with a mesh draws: a paint for each part.
type Picture = BTreeMap<PathId, Vec<Paint>>;

impl Model {
    /// Updates the scene, and compares all that its view shows.
    pub(super) fn compare(&self, scene: &mut Scene, state: &mut ViewState) {
        let view = scene.update();
        for (&id, plain) in &self.nodes {
            let node = view.node(id).unwrap();
            let children = node.children().map(|edge| (edge.id, edge.child.id()));
            assert_eq!(children.collect::<Vec<_>>(), plain.children);
            assert_eq!((node.content(), node.appearance()), (&plain.content, &plain.appearance));
            assert_eq!(node.control(), plain.control.as_ref());
            assert_eq!(
                node.path_count(),
                self.paths.values().filter(|path| path.node == id).count()
            );
        }
        assert_eq!(view.occurrences().count(), self.paths.len());
        let mut picture = Picture::new();
        self.compare_below(view, &[], (DMat4::IDENTITY, 1.0), &mut Vec::new(), &mut picture);
        compare_picture(view, state, picture);
    }

    /// Returns the bounds of the route's subtree.
    fn compare_below<'a>(
        &'a self,
        view: View<'_>,
        route: &[EdgeId],
        (above, weight): (DMat4, f32),
        levels: &mut Vec<Level<'a>>,
        picture: &mut Picture,
    ) -> Aabb {
        let Path { id, node, settings } = &self.paths[route];
        let plain = &self.nodes[node];
        let real = view.occurrence(*id).unwrap();
        levels.push(Level { node: &plain.appearance, path: settings });
        let world = above * rules::matrix(&plain.local);
        assert_near(real.world().to_matrix(), world);
        assert_eq!(real.edge().map(|edge| edge.id), route.last().copied());
        assert_eq!(&real.settings().cloned().unwrap_or_default(), settings);
        assert_eq!(paint(real.surface()), rules::paint(levels, None, weight));
        let parts = plain.content.parts();
        let paints: Vec<_> =
            parts.iter().map(|part| rules::paint(levels, Some(part), weight)).collect();
        assert_eq!(real.parts().map(|(_, surface)| paint(surface)).collect::<Vec<_>>(), paints);

        let is_visible = rules::is_shown(levels) && weight > 0.0;
        assert_eq!(real.is_visible(), is_visible);
        let mut bounds = Aabb::EMPTY;
        if is_visible && !parts.is_empty() {
            picture.insert(*id, paints);
            let own = parts.iter().map(|part| part.mesh.bounds()).fold(Aabb::EMPTY, Aabb::union);
            let corners = own.corners().map(|corner| world.transform_point3(corner));
            bounds =
                corners.map(|min| Aabb { min, max: min }).into_iter().fold(bounds, Aabb::union);
        }
        for (position, &(edge, _)) in plain.children.iter().enumerate() {
            let share = match &plain.control {
                Some(Control::Switch(switch)) => switch.weight(position),
                _ => 1.0,
            };
            let route = [route, &[edge]].concat();
            let inherited = (world, weight * share);
            bounds = bounds.union(self.compare_below(view, &route, inherited, levels, picture));
        }
        levels.pop();

        let found = real.bounds();
        assert_eq!(found.is_empty(), bounds.is_empty());
        let error = (found.min - bounds.min).length() + (found.max - bounds.max).length();
        assert!(
            bounds.is_empty() || error < 1e-3 * (1.0 + bounds.max.length()),
            "{found:?} {bounds:?}"
        );
        bounds
    }

    /// Compares what is alive, in an updated scene with no history.
    pub(super) fn compare_counts(&self, scene: &Scene) {
        let parts = || self.nodes.values().flat_map(|plain| plain.content.parts());
        let settings = || {
            let of_nodes = self.nodes.values().map(|plain| &plain.appearance);
            of_nodes.chain(self.paths.values().map(|path| &path.settings))
        };
        let materials = || {
            parts().flat_map(|part| &part.material).chain(settings().flat_map(|own| &own.material))
        };
        let textures = settings().flat_map(|own| own.texture.as_deref());
        let textures = textures.chain(materials().flat_map(|own| &own.texture));
        let Counts { nodes, edges, paths, meshes, materials: looks, images, .. } = scene.counts();
        assert_eq!((nodes, paths), (self.nodes.len(), self.paths.len()));
        assert_eq!(edges, self.nodes.values().map(|plain| plain.children.len()).sum());
        assert_eq!(meshes, count_different(parts().map(|part| &part.mesh)));
        assert_eq!(looks, count_different(materials()));
        assert_eq!(images, count_different(textures.map(|texture| texture.image.id())));
        for &node in &self.freed {
            assert_eq!(scene.node(node).err(), Some(Error::StaleNode(node)));
        }
    }
}

fn count_different<T: PartialEq>(items: impl Iterator<Item = T>) -> usize {
    let mut different = Vec::new();
    for item in items {
        if !different.contains(&item) {
            different.push(item);
        }
    }
    different.len()
}

fn compare_picture(view: View<'_>, state: &mut ViewState, mut picture: Picture) {
    let camera = *state.camera();
    let frustum = state.camera().frustum(state.aspect());
    let culled: BTreeSet<PathId> = view.cull(state).unwrap().iter().copied().collect();
    assert_eq!(culled.len(), state.stats().visible, "a path was listed twice");
    assert!(culled.iter().all(|id| picture.contains_key(id)), "a hidden path passed the cull");
    picture.retain(|&id, _| {
        let path = view.path(id).unwrap();
        let bounds = path.node().content_bounds();
        let world = path.world();
        if culled.contains(&id) {
            let roomy = Aabb::around(
                bounds.transformed(&world).center(),
                bounds.transformed(&world).size() + 0.01,
            );
            assert!(frustum.touches(&roomy, &Transform::IDENTITY), "{path:?} is far out of view");
        } else {
            assert!(!frustum.touches(&bounds, &world), "{path:?} is in view but was culled");
        }
        culled.contains(&id)
    });

    let list = view.draw_list(state).unwrap();
    assert!(list.batches.is_sorted_by_key(|batch| batch.state.blended));
    for batch in &list.batches {
        for index in batch.instances.clone() {
            let path = view.path(list.paths[index]).unwrap();
            let instance = list.instances[index];
            let mut relative = path.world();
            relative.translation -= camera.position;
            let [x, y, z] = instance.rows.map(|row| row.as_dvec4());
            let drawn = DMat4::from_cols(x, y, z, DVec3::ZERO.extend(1.0)).transpose();
            assert_near(drawn, relative.to_matrix());
            assert!(
                batch.state.mirrored == relative.is_mirrored() || drawn.determinant().abs() < 1e-4
            );
            assert_eq!(batch.state.blended, instance.color.a < 1.0);

            let parts = path.node().content().parts();
            let mut paints = picture.get_mut(&path.id()).unwrap().iter_mut().zip(parts);
            let undrawn = paints.find(|(paint, part)| {
                paint.color.with_alpha(paint.color.a * paint.opacity) == instance.color
                    && (&part.mesh, &paint.material)
                        == (&**list.mesh_of(batch, index), &*batch.material)
                    && (&paint.texture, paint.fill) == (&batch.texture, batch.state.fill)
            });
            undrawn.expect("an instance matches no part").0.opacity = 0.0;
        }
    }
    assert!(picture.values().flatten().all(|paint| paint.opacity == 0.0), "a part was not drawn");
}
