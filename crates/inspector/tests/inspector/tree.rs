//! The tree.

use super::*;

#[test]
fn a_click_selects_one_path_and_highlights_it_without_an_edit() {
    let mut user = User::new();
    let revision = user.scene().update().revision();
    user.click_at(user.row("wheel", 1).center());
    assert_eq!(user.selected(), "cart/right/wheel");
    let path = user.path("right/wheel");
    let list = user.frame().view_state().draw_list();
    let white = list.instances.iter().zip(&list.paths).filter(|(own, _)| own.color == Color::WHITE);
    assert_eq!(white.map(|(_, &path)| path).collect::<Vec<_>>(), [path]);
    assert_eq!(user.scene().update().revision(), revision);
    assert!(user.sees("wheel has 2 paths") && !user.sees("body has"));
}

#[test]
fn the_eye_hides_one_occurrence_and_leaves_no_setting_behind() {
    let mut user = User::new();
    let paths = ["left/wheel", "right/wheel"].map(|names| user.path(names));
    let view = user.click("Hide wheel").scene().update();
    assert_eq!(paths.map(|path| view.occurrence(path).unwrap().is_visible()), [true, false]);
    assert!(user.click("Show wheel").scene().path(paths[1]).unwrap().settings().is_none());
    assert!(user.click("Show sad").sees("a switch above it has turned it off"));
    assert_eq!(user.scene().undo_label(), Some("Show wheel"));
}

#[test]
fn a_search_lists_each_matching_path_and_clearing_it_reveals_the_selection() {
    let mut user = User::new();
    assert!(!user.click("Fold cart").sees("Hide wheel"));
    assert!(user.enter("Search", "WHE").sees("2 paths found") && !user.sees("Hide lamp"));
    assert_eq!(user.selected(), "cart/left/wheel");
    assert!(user.click("Clear the search").sees("Hide body"));
}

#[test]
fn the_arrow_keys_walk_fold_and_unfold() {
    use Key::*;
    let mut user = User::new();
    user.select("body");
    let walk = [
        (ArrowDown, "cart/left"),
        (ArrowLeft, "cart/left"),
        (ArrowDown, "cart/right"),
        (ArrowUp, "cart/left"),
        (ArrowRight, "cart/left"),
        (ArrowRight, "cart/left/wheel"),
        (ArrowLeft, "cart/left"),
        (End, "mood/sad"),
        (Home, ""),
    ];
    for (key, expected) in walk {
        assert_eq!(user.tap(key).selected(), expected, "after {key:?}");
    }
}

#[test]
fn only_the_rows_in_view_are_laid_out_among_100_000_siblings() {
    let mut scene = Scene::new();
    scene
        .add_all(scene.root(), (0..100_000).map(|index| Node::new().name(index.to_string())))
        .unwrap();
    let mut user = User::of(scene);
    user.select("0").tap(Key::End);
    assert_eq!(user.row("99999", 0).top(), user.row("99998", 0).bottom());
    assert!(user.0.query_all_by_role(Role::TreeItem).count() < 45);
    let bar = user.0.get_by_label("Scroll the tree").rect();
    assert!(
        user.drag(&[bar.center_bottom() - vec2(0.0, 5.0), bar.center(), bar.center_top()])
            .sees("Hide root")
    );
}

#[test]
fn the_application_may_move_or_delete_the_selection() {
    let mut user = User::new();
    let [hand, mood] = ["hand", "mood"].map(|name| user.node(name).id());
    user.select("hand").menu("View", "Graph view");
    user.scene().move_to(hand, mood, pleach_graph::Keep::Local).unwrap();
    assert_eq!(user.settle().selected(), "mood/hand");
    user.set_update(move |scene, _| Ok(_ = scene.remove(mood)));
    assert!(user.sees("Nothing is selected") && user.frame().highlights_mut().is_empty());
}
