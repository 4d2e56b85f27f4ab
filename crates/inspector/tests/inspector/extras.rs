//! A node's extras.

use pleach_io::Extras;

use super::*;

/// A user who has selected a node with these extras.
fn with_extras(json: &str) -> User {
    let mut scene = Scene::new();
    let extras: Extras = json.parse().unwrap();
    scene.add(scene.root(), Node::new().name("bolt").attach(extras)).unwrap();
    let mut user = User::of(scene);
    user.select("bolt");
    user
}

impl User {
    fn extras(&mut self, names: &str) -> Option<&str> {
        self.node(names).attachment().map(Extras::as_str)
    }

    #[track_caller]
    fn text(&self, label: &str) -> String {
        self.0.get_by_role_and_label(Role::TextInput, label).value().unwrap()
    }
}

#[test]
fn values_show_at_a_glance_and_an_edit_leaves_the_rest_of_the_text_as_it_was() {
    let before = r#"{"partNo": "007", "id": 12345678901234567890123, "size": {"mm": [6.50, 20]}, "ok": true}"#;
    let mut user = with_extras(before);
    let shown = ["partNo", "id", "0", "ok"].map(|label| user.text(label));
    assert_eq!(shown, ["007", "12345678901234567890123", "6.50", "true"]);
    assert_eq!(user.click("partNo").click("id").click("Name").scene().undo_label(), None);

    user.enter("partNo", "12").enter("1", "25").enter("ok", "say \"no\"");
    let after = r#"{"partNo": "12", "id": 12345678901234567890123, "size": {"mm": [6.50, 25]}, "ok": "say \"no\""}"#;
    assert_eq!(user.extras("bolt"), Some(after));
    assert_eq!(user.undo().undo().undo().extras("bolt"), Some(before));
    assert_eq!(user.text("partNo"), "007");
}

#[test]
fn members_are_added_and_removed_and_the_last_takes_the_extras_with_it() {
    let mut user = User::new();
    let add = |user: &mut User, name, value| {
        user.click("Add a member").enter("New name", name).enter("New value", value);
    };
    user.select("body");
    for (name, value) in [("a", "M6-20"), ("b", "0"), ("c", "[1, 2]"), ("b", "9.5")] {
        add(&mut user, name, value);
    }
    assert_eq!(user.extras("body"), Some(r#"{"a":"M6-20","b":9.5,"c":[1, 2]}"#));
    user.click("Add to c").enter("New value", "null");

    let removals = [
        ("1", Some(r#"{"a":"M6-20","b":9.5,"c":[1,null]}"#)),
        ("a", Some(r#"{"b":9.5,"c":[1,null]}"#)),
        ("c", Some(r#"{"b":9.5}"#)),
        ("b", None),
    ];
    for (name, left) in removals {
        assert_eq!(user.click(&format!("Remove {name}")).extras("body"), left);
    }
    assert_eq!(user.undo().extras("body"), Some(r#"{"b":9.5}"#));
}

#[test]
fn extras_that_are_no_object_or_have_line_breaks_are_edited_too() {
    let mut user = with_extras(r#""two\nlines""#);
    assert_eq!(user.text("Value"), r#""two\nlines""#);
    assert_eq!(user.enter("Value", r#""a\tb""#).extras("bolt"), Some(r#""a\tb""#));
    let deep = "[".repeat(120) + &"]".repeat(120);
    assert!(user.enter("Value", &deep).sees("Refused"));
    assert_eq!(user.click("Remove Value").extras("bolt"), None);
}

#[test]
fn huge_extras_show_a_page_at_a_time() {
    let numbers = Vec::from_iter((0..200_000).map(|number| number.to_string())).join(",");
    let mut user =
        with_extras(&format!(r#"{{"blob": "{}", "list": [{numbers}]}}"#, "x".repeat(1 << 20)));
    let fields = |user: &User| user.0.query_all_by_role(Role::TextInput).count();
    let before = fields(&user);
    assert!(user.sees("[0,1,2,3,") && !user.sees(&"x".repeat(1000)));
    assert_eq!(fields(user.click("Fold or unfold list")), before + 50);
    user.0.get_by_label("More").click_accesskit();
    assert_eq!(user.settle().text("99"), "99");
    assert_eq!(fields(&user), before + 50);
}
