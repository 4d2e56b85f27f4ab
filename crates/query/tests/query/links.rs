//! A robot against itself.

use pleach_graph::{Node, Scene};
use pleach_math::{Vec3, deg};
use pleach_mesh::Cube;
use pleach_query::Queries;

use crate::Outcome;

/// Three bars in a row, which overlap at the joints. `elbow` is two joints, as a wrist often is.
fn arm(link: impl Fn(&str, Node) -> Node) -> Node {
    let bar = |name| link(name, Node::mesh(Cube::sized([2.4, 0.4, 0.4])).translate(Vec3::X));
    let joint = |name: &str| Node::hinge(Vec3::Z).name(name).translate([2.0, 0.0, 0.0]);
    let hand = joint("wrist").child(bar("hand"));
    let forearm = Node::hinge(Vec3::X).child(bar("forearm")).child(hand);
    Node::new().child(bar("base")).child(bar("cover")).child(joint("elbow").child(forearm))
}

fn touching(scene: &mut Scene, degrees: f64) -> Result<Vec<String>, pleach_graph::Error> {
    for name in ["elbow", "wrist"] {
        scene.edit(scene.find(scene.root(), name)?)?.set_angle(deg(degrees))?;
    }
    let view = scene.update();
    let name = |path| view.path(path).unwrap().node().name().unwrap();
    let pairs = Queries::new().self_collisions(view, view.root())?.into_iter().map(|pair| {
        let mut names = pair.map(name);
        names.sort_unstable();
        names.join(" ")
    });
    let mut pairs = Vec::from_iter(pairs);
    pairs.sort_unstable();
    Ok(pairs)
}

#[test]
fn only_links_that_are_not_neighbours_collide() -> Outcome {
    let plain = arm(|name, bar| bar.name(name));
    // The visuals would always touch.
    let shaped = arm(|name, bar| {
        let visual = Node::mesh(Cube::new(20.0));
        Node::new().name(name).child(visual).child(Node::collision_shapes().child(bar))
    });
    for robot in [plain, shaped] {
        let mut scene = Scene::new();
        scene.add(scene.root(), robot)?;
        assert_eq!(touching(&mut scene, 60.0)?, [""; 0]);
        assert_eq!(touching(&mut scene, 130.0)?, ["base hand", "cover hand"]);
    }
    Ok(())
}
