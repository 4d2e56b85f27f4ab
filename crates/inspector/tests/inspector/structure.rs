//! Adding, deleting, copying, sharing and moving.

use super::*;

impl User {
    /// Drops one row on another, at a share of its height.
    fn drag_row(&mut self, from: &str, to: &str, height: f32) -> &mut Self {
        let from = self.row(from, 0).center();
        let to = self.row(to, 0).lerp_inside([0.5, height]);
        self.drag(&[from, from + vec2(12.0, 0.0), to])
    }
}

#[test]
fn each_addition_goes_under_the_selection_and_is_selected() {
    let mut user = User::new();
    for (item, kind) in [("Group", "group"), ("Torus", "mesh"), ("Spot light", "light")] {
        assert_eq!(user.menu("Add", item).node(&item.to_lowercase()).kind(), kind);
    }
    assert_eq!(user.selected(), "group/torus/spot light");
}

#[test]
fn undoing_a_delete_brings_back_the_same_nodes_with_their_sharing() {
    let mut user = User::new();
    let wheel = user.node("left/wheel").id();
    let path = user.path("left/wheel");
    user.select("left").tap(Key::Delete);
    assert_eq!(user.children("cart"), ["body", "right", "elbow"]);
    user.menu("Edit", "Undo: Delete left");
    assert_eq!((user.node("left/wheel").id(), user.path("left/wheel")), (wheel, path));
    assert_eq!(user.node("left/wheel").path_count(), 2);
}

#[test]
fn a_duplicate_has_its_own_nodes_and_a_link_shares_them() {
    let mut user = User::new();
    assert_eq!(user.select("body").menu("Edit", "Duplicate").selected(), "cart/body copy");
    assert_eq!(user.select("body").menu("Edit", "Link").selected(), "cart/body link");
    assert_eq!(user.children("cart")[..3], ["body", "body link", "body copy"]);
    assert_eq!(["body link/body", "body copy"].map(|names| user.node(names).path_count()), [2, 1]);
}

#[test]
fn a_dragged_row_is_moved_in_place_reordered_or_shared() {
    let mut user = User::new();
    assert_eq!(user.drag_row("body", "left", 0.5).selected(), "cart/left/body");
    assert_eq!(user.node("body").transform().translation, DVec3::X * 3.0);
    assert_eq!(user.drag_row("elbow", "left", 0.1).children("cart"), ["elbow", "left", "right"]);
    assert_eq!(
        user.drag_row("lamp", "elbow", 0.9).children("cart"),
        ["elbow", "lamp", "left", "right"]
    );
    let mark = user.scene().history_mark();
    assert_eq!(user.drag_row("lamp", "left", 0.1).scene().history_mark(), mark);

    user.0.event(egui::Event::ModifiersChanged(Modifiers::COMMAND));
    assert_eq!(user.drag_row("hand", "glad", 0.5).node("glad/hand").path_count(), 2);
}

#[test]
fn a_refused_edit_says_why_and_changes_nothing() {
    let mut user = User::new();
    let before = user.scene().outline().to_string();
    assert!(user.drag_row("cart", "hand", 0.5).sees("Refused"));
    assert!(user.select("root").menu("Edit", "Delete").sees("the root has no parent"));
    assert_eq!(user.scene().outline().to_string(), before);
    assert_eq!(user.scene().undo_label(), None);
}

#[test]
fn an_update_that_an_edit_has_broken_is_reported_until_the_edit_is_undone() {
    let mut user = User::new();
    user.set_update(|scene, _| Ok(_ = scene.find(scene.root(), "hand")?));
    assert!(user.select("elbow").menu("Edit", "Delete").sees("The application fails"));
    assert!(!user.undo().sees("The application fails"));
}
