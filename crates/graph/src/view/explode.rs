//! How far each occurrence moves in an exploded view.

use pleach_math::{Aabb, DVec3};

use super::Occurrence;
use crate::store::Index;
use crate::table::Explosion;
use crate::{Invalid, Result, Scene, ToPath};

impl Scene {
    /// Moves the meshes at and below `top` away from the middle of those that show, each by `amount`
    /// times its own distance from there. It replaces any earlier exploded view, and 0 ends it.
    ///
    /// Each occurrence of a shared part goes its own way, and no node changes. What is added or moved
    /// later goes with its parent. While it lasts, any motion costs an update of every path.
    ///
    /// ```
    /// use pleach_graph::{Node, Scene};
    /// use pleach_mesh::Cube;
    ///
    /// let mut scene = Scene::new();
    /// let bolt = scene.insert(Node::mesh(Cube::new(1.0)))?;
    /// scene.add_all(scene.root(), [-1, 1].map(|x| Node::translation([x, 0, 0]).child(&bolt)))?;
    /// scene.explode(scene.root(), 2.0)?;
    /// let root = scene.root();
    /// assert_eq!(scene.update().bounds(root)?.max.x, 3.5);
    /// # Ok::<(), pleach_graph::Error>(())
    /// ```
    pub fn explode(&mut self, top: impl ToPath, amount: f64) -> Result<()> {
        let top = self.path(top)?;
        Invalid::unless_within("amount of explosion", amount as f32, 0.0..=f32::MAX)
            .map_err(|fault| fault.at(top.node().label()))?;
        let top = top.id();
        self.assemble();
        if amount > 0.0 {
            let explosion = explosion(self.update().occurrence(top)?, amount);
            self.replace_explosion(Some(explosion));
        }
        Ok(())
    }
}

fn explosion(top: Occurrence<'_>, amount: f64) -> Explosion {
    let paths = Vec::from_iter(top.subtree());
    let rows = top.scene.table.worlds().as_slice().len();
    let middle = top.bounds().center();

    // A group goes by all that is in it, so that the labels and frames in it keep up.
    let mut group_bounds = vec![Aabb::EMPTY; rows];
    let mut centers = Vec::with_capacity(paths.len());
    for at in paths.iter().rev() {
        let is_sized_by_camera = at.scene.table.look(at.row).branch.camera_only;
        let own = if is_sized_by_camera { Aabb::EMPTY } else { at.content_bounds() };
        let all = group_bounds[at.row.index()].union(own);
        centers.push([own, all].iter().find(|bounds| !bounds.is_empty()).map(Aabb::center));
        if let Some(parent) = at.parent() {
            let outer = &mut group_bounds[parent.row.index()];
            *outer = outer.union(all);
        }
    }

    let mut explosion = Explosion::default();
    let mut shifts = vec![DVec3::ZERO; rows];
    for (at, center) in paths.iter().zip(centers.into_iter().rev()) {
        let inherited = at.parent().map_or(DVec3::ZERO, |parent| shifts[parent.row.index()]);
        let frame = at.parent().map(|parent| parent.world()).unwrap_or_default();
        let wanted = center.map(|center| (center - middle) * amount);
        shifts[at.row.index()] = inherited;
        if let Some((shift, inverse)) = wanted.filter(|it| it.is_finite()).zip(frame.inverse()) {
            shifts[at.row.index()] = shift;
            explosion.set(at.id(), inverse.vector(shift - inherited));
        }
    }
    explosion
}
