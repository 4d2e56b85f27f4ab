//! Updates of a few subtrees in a large tree, whose rows come to lie in every order.

use fastrand::Rng;
use pleach_graph::{Error, Keep, Node, NodeId, Scene};
use pleach_math::{Color, Vec3, deg};

use crate::{Outcome, cube};

#[test]
fn exactly_the_rows_below_the_changes_are_placed() -> Outcome {
    let mut scene = Scene::new();
    let mut rng = Rng::with_seed(3);
    let mut nodes = vec![scene.root()];
    let grow = |scene: &mut Scene, nodes: &mut Vec<NodeId>, rng: &mut Rng| -> Outcome {
        // Parents are just before their children, a block or two before, or anywhere.
        let reach = [2, 150, nodes.len()][rng.usize(..3)].min(nodes.len());
        let parent = nodes[nodes.len() - 1 - rng.usize(..reach)];
        nodes.push(scene.add(parent, cube().translate([rng.f64(), 1.0, 0.0]).color(Color::RED))?);
        Ok(())
    };
    (0..4_000).try_for_each(|_| grow(&mut scene, &mut nodes, &mut rng))?;

    let mut sparse_frames = 0;
    for frame in 1..100 {
        let any = |nodes: &[NodeId], rng: &mut Rng| nodes[rng.usize(nodes.len() / 8..nodes.len())];
        scene.remove(any(&nodes, &mut rng))?;
        nodes.retain(|&node| scene.node(node).is_ok());
        (0..8).try_for_each(|_| grow(&mut scene, &mut nodes, &mut rng))?;
        match scene.move_to(any(&nodes, &mut rng), any(&nodes, &mut rng), Keep::Local) {
            Err(Error::Cycle { .. }) => {}
            moved => moved?,
        }
        scene.update();

        let mut below = Vec::new();
        for _ in 0..20 {
            let node = any(&nodes, &mut rng);
            scene.edit(node)?.rotate_by(deg(f64::from(frame)), Vec3::ONE)?;
            below.extend(scene.path(node)?.subtree().map(|path| path.id()));
        }
        below.sort();
        below.dedup();
        let composed: Vec<_> = scene.paths().map(|path| path.world()).collect();
        let view = scene.update();
        assert!(view.paths().map(|path| path.world()).eq(composed), "frame {frame}");
        if view.stats().moved < nodes.len() {
            assert_eq!(view.stats().moved, below.len(), "frame {frame}");
            sparse_frames += 1;
        }
    }
    assert!(sparse_frames > 50, "{sparse_frames}");
    Ok(())
}

#[test]
fn a_plain_leaf_is_refused_as_any_node_is() -> Outcome {
    let mut scene = Scene::new();
    let root = scene.root();
    assert!(scene.add(root, Node::new().translate([f64::NAN, 0.0, 0.0])).is_err());
    assert!(scene.add(root, cube().color(Color::linear(f32::NAN, 0.0, 0.0))).is_err());
    scene.set_path_budget(2);
    scene.add(root, cube())?;
    assert!(matches!(scene.add(root, cube()), Err(Error::TooManyPaths { .. })));
    assert_eq!(scene.counts().nodes, 2);
    Ok(())
}
