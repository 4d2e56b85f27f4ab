//! What keeps nodes, meshes and attachments alive.

use std::sync::Arc;

use pleach_graph::{Attachment, Error, Node, NodeId, NodeMap, Pixels, Scene};
use pleach_mesh::Cube;

use crate::{Outcome, cube, seen_from};

#[test]
fn scenes_and_hooks_cross_threads_and_views_are_shared() -> Outcome {
    let mut scene = Scene::new();
    let hook = scene.insert(Node::new().child(cube()))?;
    let id = hook.id();
    let clone = hook.clone();
    drop(hook);
    let mut scene = std::thread::spawn(move || scene).join().unwrap();
    let view = scene.update();
    let count = std::thread::scope(|scope| scope.spawn(|| view.counts().nodes).join().unwrap());
    assert_eq!(count, 3);
    std::thread::spawn(move || drop(clone)).join().unwrap();
    assert_eq!(scene.update().counts().nodes, 1);

    let new = scene.add_all(scene.root(), [cube(), cube()])?;
    assert!(new.iter().any(|node| node.index() == id.index()));
    assert_eq!(scene.node(id).err(), Some(Error::StaleNode(id)));
    Ok(())
}

#[test]
fn a_shared_mesh_and_image_go_with_their_last_user() -> Outcome {
    let mut scene = Scene::new();
    let mut state = seen_from(5.0);
    let image = pleach_graph::Image::new(Pixels::new(1, 1, [255; 4])?);
    let users = scene.add_all(scene.root(), [(); 2].map(|()| cube().texture(image.clone())))?;
    let weak_image = { image }.downgrade();
    let mesh = Arc::downgrade(&scene.update().draw_list(&mut state)?.batches[0].mesh);
    for (user, survives) in users.into_iter().zip([true, false]) {
        scene.remove(user)?;
        scene.update().draw_list(&mut state)?;
        assert_eq!((mesh.strong_count() > 0, weak_image.is_alive()), (survives, survives));
    }
    Ok(())
}

#[test]
fn a_replaced_mesh_is_freed() -> Outcome {
    let mut scene = Scene::new();
    let mut state = seen_from(5.0);
    let node = scene.add(scene.root(), cube())?;
    let mut meshes = Vec::new();
    for side in 1..=1_000 {
        scene.edit(node)?.set_mesh(Cube::new(side as f32 / 1e3))?;
        meshes.push(Arc::downgrade(&scene.update().draw_list(&mut state)?.batches[0].mesh));
    }
    assert_eq!(meshes.iter().filter(|mesh| mesh.strong_count() > 0).count(), 1);
    Ok(())
}

#[test]
fn attachments_follow_duplicate_undo_and_delete() -> Outcome {
    #[derive(Clone, Debug, PartialEq)]
    struct Aim(NodeId);
    impl Attachment for Aim {
        fn remap(&mut self, map: &NodeMap) {
            self.0 = map.node(self.0);
        }
    }
    let mut scene = Scene::new();
    let turret = scene.add(scene.root(), Node::new())?;
    let target = scene.add(turret, cube())?;
    scene.edit(turret)?.attach(Aim(target));
    let copy = scene.duplicate(turret)?;
    assert_eq!(scene.node(&copy.hook)?.attachment(), Some(&Aim(copy.map.get(target).unwrap())));

    scene.record("detach", |scene| {
        scene.edit(turret).map(|mut node| node.remove_attachment::<Aim>())
    })?;
    assert_eq!(scene.node(turret)?.attachment::<Aim>(), None);
    scene.undo()?;
    drop(copy);
    assert_eq!(scene.update().attachments().collect::<Vec<_>>(), [(turret, &Aim(target))]);
    Ok(())
}
