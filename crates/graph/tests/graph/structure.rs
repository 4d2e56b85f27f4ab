//! Sharing, copies, lookups, separators and traversal.

use std::collections::BTreeSet;

use pleach_graph::{Error, Flow, Node, Occurrence, Scene, Separator, Visitor};
use pleach_math::{Color, Vec3, deg};

use crate::{Outcome, assert_at, cube, four_leaves, named, path, scene_of, seen_from};

#[test]
fn each_occurrence_has_its_own_place_and_settings() -> Outcome {
    let mut scene = four_leaves();
    let leaves = ["left/up", "left/down", "right/up", "right/down"];
    let leaves = leaves.map(|names| path(&scene, &format!("{names}/leaf")));
    assert_eq!(BTreeSet::from(leaves).len(), 4);
    for (leaf, [x, y]) in
        leaves.into_iter().zip([[-3.0, 1.0], [-3.0, -1.0], [3.0, 1.0], [3.0, -1.0]])
    {
        assert_at(scene.world(leaf)?.translation, [x, y, 0.0]);
    }
    let before = scene.counts();
    let mut state = seen_from(20.0);
    scene.edit_path(leaves[0])?.set_visible(false)?;
    scene.edit_path(leaves[3])?.set_color(Color::RED)?;
    let list = scene.update().draw_list(&mut state)?;
    let mut drawn: Vec<_> =
        list.paths.iter().copied().zip(list.instances.iter().map(|one| one.color)).collect();
    drawn.sort_by_key(|(path, _)| leaves.iter().position(|leaf| leaf == path));
    let grey = Color::LIGHT_GREY;
    assert_eq!(drawn, [(leaves[1], grey), (leaves[2], grey), (leaves[3], Color::RED)]);
    assert_eq!((list.batches.len(), scene.counts()), (1, before));
    Ok(())
}

#[test]
fn a_shortcut_is_allowed_and_a_cycle_is_not() -> Outcome {
    let mut scene = Scene::new();
    let a = scene.root();
    let a = scene.add(a, named("A").child(named("B").child(named("C"))))?;
    let c = scene.find(a, "B/C")?;
    let refusal = scene.link(c, a).unwrap_err().to_string();
    assert_eq!(refusal, r#"putting node "A" under node "C" would make a cycle"#);
    assert!(matches!(scene.link(a, a), Err(Error::Cycle { .. })));
    assert_eq!(scene.counts().edges, 3);
    scene.link(a, c)?;
    assert_eq!(scene.node(c)?.path_count(), 2);
    Ok(())
}

#[test]
fn make_unique_copies_only_from_the_first_shared_node_down() -> Outcome {
    let mut scene = four_leaves();
    let [own, other] = ["left/up/leaf", "right/up/leaf"].map(|names| path(&scene, names));
    let leaf = scene.path(own)?.node().id();
    let before = scene.counts();
    let copy = scene.make_unique(own)?.node(leaf);
    scene.edit(copy)?.set_translation(Vec3::Z)?;
    assert_at(scene.world(own)?.translation, [-3.0, 1.0, 1.0]);
    assert_at(scene.world(other)?.translation, [3.0, 1.0, 0.0]);
    // The group, its two children, and a leaf for each of those.
    let after = scene.update().counts();
    assert_eq!((after.nodes, after.paths, after.meshes), (before.nodes + 5, before.paths, 1));
    assert_eq!(scene.make_unique(own)?.iter().len(), 0);
    Ok(())
}

#[test]
fn names_lead_to_one_node_or_path_or_are_an_error() -> Outcome {
    let mut scene = four_leaves();
    let root = scene.root();
    let leaf = scene.find(root, "leaf")?;
    assert_eq!(scene.find(scene.find(root, "left")?, &["group", "up", "leaf"])?, leaf);
    assert!(matches!(scene.find_path(root, "leaf"), Err(Error::AmbiguousName { matches: 4, .. })));
    assert!(matches!(scene.find(leaf, "leaf"), Err(Error::NameNotFound { .. })));
    assert_eq!(scene.path(path(&scene, "left/up/leaf"))?.to_string(), "left/group/up/leaf");

    let slashed = scene.add(root, named("in/out"))?;
    let near = scene.add(root, named("leaf"))?;
    assert_eq!((scene.find(root, &["in/out"])?, scene.find(root, "leaf")?), (slashed, near));
    scene.add(root, named("leaf"))?;
    assert!(matches!(scene.find(root, "leaf"), Err(Error::AmbiguousName { matches: 2, .. })));
    Ok(())
}

#[test]
fn an_empty_name_is_none() -> Outcome {
    let mut scene = Scene::new();
    let node = scene.add(scene.root(), named(""))?;
    assert_eq!(scene.node(node)?.name(), None);
    Ok(())
}

#[test]
fn a_separators_steps_reach_what_follows_and_nothing_else() -> Outcome {
    let separator = Separator::new()
        .color(Color::RED)
        .translate(Vec3::X)
        .rotate(deg(90.0), Vec3::Z)
        .object(cube().name("A"))
        .object(Separator::new().color(Color::BLUE).scale(5.0))
        .translate(Vec3::X)
        .object(cube().name("B"));
    let mut scene = scene_of(Node::new().child(separator).child(cube().name("after")));
    let view = scene.update();
    for (name, position, color) in [
        ("A", [1.0, 0.0, 0.0], Color::RED),
        ("B", [1.0, 1.0, 0.0], Color::RED),
        ("after", [0.0; 3], Color::LIGHT_GREY),
    ] {
        let at = view.occurrence(path(&view, name))?;
        assert_at(at.world().translation, position);
        assert_eq!(at.surface().color, color);
    }
    Ok(())
}

#[test]
fn a_visitor_enters_and_leaves_in_order_and_can_skip_or_stop() -> Outcome {
    struct Trace(String, Flow);
    impl Visitor for Trace {
        fn enter(&mut self, at: Occurrence<'_>) -> Flow {
            let name = at.node().name().unwrap_or_default();
            self.0 += &format!("({name}");
            if name == "up" { self.1 } else { Flow::Descend }
        }
        fn leave(&mut self, _: Occurrence<'_>) {
            self.0 += ")";
        }
    }
    let mut scene = four_leaves();
    let view = scene.update();
    for (flow, expected) in [
        (Flow::Descend, "(left(group(up(leaf))(down(leaf))))"),
        (Flow::Skip, "(left(group(up)(down(leaf))))"),
        (Flow::Stop, "(left(group(up"),
    ] {
        let mut trace = Trace(String::new(), flow);
        view.visit(path(&view, "left"), &mut trace)?;
        assert_eq!(trace.0, expected);
    }
    Ok(())
}

#[test]
fn a_cloned_builder_makes_its_own_nodes_and_shares_what_the_original_does() -> Outcome {
    let mut scene = Scene::new();
    let bolt = scene.insert(named("bolt"))?;
    let arm = named("arm").tag(7).children([cube().child(&bolt), cube().scale(2.0)]).child(&bolt);
    let arms = scene.add_all(scene.root(), vec![arm; 2])?;
    let outline = |arm| scene.node(arm).map(|arm| arm.outline().to_string());
    assert_eq!(outline(&arms[0])?, outline(&arms[1])?);
    assert_eq!((scene.counts().nodes, scene.node(&bolt)?.path_count()), (8, 4));
    Ok(())
}

#[test]
fn a_name_is_found_alike_however_many_nodes_elsewhere_have_it() -> Outcome {
    for namesakes in [0, 3, 30] {
        let mut scene = four_leaves();
        let root = scene.root();
        let left = scene.find(scene.root(), "left")?;
        let others =
            scene.add_all(root, (0..namesakes).map(|_| named("leaf").child(named("up"))))?;
        let leaf = scene.find(left, "leaf")?;
        assert_eq!(
            scene.path(scene.find_path(left, "up/leaf")?)?.to_string(),
            "left/group/up/leaf"
        );
        assert!(matches!(
            scene.find_path(left, "leaf"),
            Err(Error::AmbiguousName { matches: 2, .. })
        ));
        assert!(matches!(scene.find(left, "right"), Err(Error::NameNotFound { .. })));

        scene
            .record("rename", |scene| scene.edit(leaf).map(|mut leaf| _ = leaf.set_name("bud")))?;
        assert_eq!((scene.find(root, "bud")?, scene.find(left, "leaf").ok()), (leaf, None));
        scene.undo()?;
        others.into_iter().try_for_each(|other| scene.remove(other))?;
        assert_eq!((scene.find(root, "leaf")?, scene.find(root, "bud").ok()), (leaf, None));
    }
    Ok(())
}

#[test]
fn add_at_counts_right_whatever_came_before() -> Outcome {
    let mut scene = Scene::new();
    let mut random = fastrand::Rng::with_seed(1);
    let parents = scene.add_all(scene.root(), [Node::new(), Node::new()])?;
    let mut lists = [Vec::new(), Vec::new()];
    for _ in 0..400 {
        let which = usize::from(random.u8(..8) == 0);
        let list = &mut lists[which];
        let parent = parents[which];
        let position = random.usize(..=list.len());
        if position < list.len() && random.u8(..4) == 0 {
            scene.remove(list.remove(position))?;
        } else {
            list.insert(position, scene.add_at(parent, position, cube())?);
        }
        assert!(scene.add_at(parent, list.len() + 1, cube()).is_err());
        assert!(
            scene.node(parent)?.children().map(|edge| edge.child.id()).eq(list.iter().copied())
        );
    }
    Ok(())
}
