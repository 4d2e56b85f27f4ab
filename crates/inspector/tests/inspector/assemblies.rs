//! Selecting several, isolating, sections, measuring, the exploded view and the view cube.

use pleach_math::HalfSpace;

use super::*;

/// A block of side 2 on the left, in the middle and on the right, all one node.
fn blocks() -> User {
    let mut scene = Scene::new();
    let block = scene.insert(Node::mesh(Cube::default()).name("block").color(Color::BLUE)).unwrap();
    let holder = |(name, x)| Node::new().translate([x, 0, 0]).name(name).child(&block);
    scene.add_all(scene.root(), [("left", -3), ("middle", 0), ("right", 3)].map(holder)).unwrap();
    User::of(scene)
}

impl User {
    fn all_selected(&mut self) -> Vec<String> {
        let paths = self.frame().selected().to_vec();
        paths.iter().map(|&path| self.scene().path(path).unwrap().to_string()).collect()
    }

    fn holding(&mut self, modifiers: Modifiers, points: &[Pos2]) -> &mut Self {
        self.point_at(points[0]).0.event(egui::Event::ModifiersChanged(modifiers));
        for (pos, pressed) in [(points[0], true), (points[points.len() - 1], false)] {
            let button = egui::PointerButton::Primary;
            self.point_at(pos).0.event(egui::Event::PointerButton {
                pos,
                button,
                pressed,
                modifiers,
            });
        }
        self.settle().0.event(egui::Event::ModifiersChanged(Modifiers::NONE));
        self.settle()
    }

    /// The opacity of each instance that is drawn, least first.
    fn alphas(&mut self) -> Vec<f32> {
        let instances = &self.frame().view_state().draw_list().instances;
        let mut all = Vec::from_iter(instances.iter().map(|own| own.color.a));
        all.sort_by(f32::total_cmp);
        all
    }

    fn section(&mut self) -> Option<HalfSpace> {
        let scene = self.scene();
        Some(scene.node(scene.root()).unwrap().appearance().sections.as_ref()?[0])
    }

    fn click_near(&mut self, point: [f64; 3]) -> &mut Self {
        let place = self.place_of(point);
        self.click_at(place + vec2(3.0, -2.0))
    }
}

#[test]
fn control_and_shift_select_several_which_are_deleted_in_one_step() {
    let mut user = blocks();
    let [left, right] = [-3.0, 3.0].map(|x| user.place_of([x, -0.5, 1.0]));
    user.click_at(left).holding(Modifiers::COMMAND, &[right]);
    assert_eq!(user.all_selected(), ["left/block", "right/block"]);
    assert_eq!(user.drawn_color("left/block"), Color::WHITE);
    assert_eq!(user.drawn_color("middle/block"), Color::BLUE);
    assert!(user.shortcut(Modifiers::COMMAND, Key::D).sees("several are selected"));
    assert_eq!(user.holding(Modifiers::COMMAND, &[left]).all_selected(), ["right/block"]);

    let row = user.select("left").row("middle", 0).center();
    assert_eq!(
        user.holding(Modifiers::SHIFT, &[row]).all_selected(),
        ["middle", "left/block", "left"]
    );
    assert_eq!(user.tap(Key::Delete).alphas().len(), 1);
    assert_eq!(user.undo().alphas().len(), 3);
}

#[test]
fn a_box_takes_what_is_inside_it_or_dragged_left_what_it_touches() {
    let mut user = blocks();
    let camera = user.frame().camera().clone();
    let [a, b] = [[-5.0, 2.0, 0.0], [0.0, -2.0, 0.0]].map(|point| user.place_of(point));
    assert_eq!(user.menu("Edit", "Select by a box").drag(&[a, b]).all_selected(), ["left/block"]);
    user.shortcut(Modifiers::COMMAND, Key::B).drag(&[b, a]);
    assert_eq!(user.all_selected(), ["left/block", "middle/block"]);

    let [a, b] = [[1.5, 2.0, 0.0], [5.0, -2.0, 0.0]].map(|point| user.place_of(point));
    user.shortcut(Modifiers::COMMAND, Key::B).holding(Modifiers::SHIFT, &[a, b]);
    assert_eq!((user.all_selected().len(), user.frame().camera()), (3, &camera));
    user.shortcut(Modifiers::COMMAND, Key::B).tap(Key::Escape).drag(&[a, b]);
    assert!(user.all_selected().len() == 3 && *user.frame().camera() != camera);
}

#[test]
fn isolating_and_ghosting_are_no_edits_and_hiding_is_one() {
    let mut user = blocks();
    assert_eq!(user.select("middle").menu("Tools", "Isolate").alphas(), [1.0]);
    assert_eq!(user.click("Show left").alphas(), [1.0; 2]);
    assert_eq!(user.menu("Tools", "Ghost the others").alphas(), [0.15, 0.15, 1.0]);
    assert_eq!(user.scene().undo_label(), None);

    // From the right, a ghost is in front of it.
    let middle = user.menu("Camera", "Right view").tap(Key::Escape).area().center();
    assert_eq!(user.click_at(middle).selected(), "middle/block");
    assert_eq!(user.menu("Tools", "Hide the selection").alphas(), [0.15; 2]);
    assert_eq!(user.menu("Tools", "Show all").alphas(), [1.0; 3]);
    assert_eq!(user.undo().alphas(), [1.0; 2]);
}

#[test]
fn the_section_starts_facing_the_camera_and_follows_its_fields_and_its_gizmo() {
    let mut user = blocks();
    assert_eq!(user.menu("Tools", "Section").section(), Some(HalfSpace::new([0; 3], DVec3::NEG_Z)));
    if user.click("X").section().unwrap().normal.x < 0.0 {
        user.click("Flip");
    }
    assert_eq!(
        user.enter("Plane at", "1.5").section(),
        Some(HalfSpace::new([1.5, 0.0, 0.0], DVec3::X))
    );
    assert_eq!(user.alphas().len(), 1);

    let tip = user.handle(2)[1];
    let step = user.place_of(DVec3::X) - user.place_of(DVec3::ZERO);
    let slid = user.drag(&[tip, tip - step, tip - 2.0 * step]).section().unwrap();
    assert!(slid.normal == DVec3::X && (slid.offset - 0.5).abs() < 1e-3, "{slid:?}");
    assert_eq!(user.undo().section().unwrap().offset, -1.5);

    let ring = user.handle(0);
    let tilted = user.drag(&ring[4..13]).section().unwrap();
    assert!((tilted.normal.angle_between(DVec3::X).to_degrees() - 45.0).abs() < 2.0, "{tilted:?}");
    assert!(tilted.distance(DVec3::X * 1.5).abs() < 1e-5);
    assert_eq!(user.click("Cut").section(), None);
}

#[test]
fn points_snap_and_give_a_distance_and_an_angle() {
    let mut user = blocks();
    user.menu("Tools", "Measure").click_near([-2.0, 1.0, 1.0]).click_near([-1.0, -1.0, 1.0]);
    assert!(user.sees("A corner of block") && user.sees("2.2361"));
    assert!(user.click_near([1.0, -1.0, 1.0]).sees("116.57°") && user.selected() == "nothing");
    assert!(!user.tap(Key::Escape).sees("A corner"));
    assert!(user.click_near([0.3, 1.0, 1.0]).click_near([1.0, 0.2, 1.0]).sees("90.00°"));
}

#[test]
fn a_selection_has_its_area_and_volume_and_two_their_clearance() {
    let mut user = blocks();
    let right = user.node("right").id();
    user.scene().edit(right).unwrap().set_scale(1.25).unwrap();
    user.menu("Tools", "Measure").click("Selects").click_near([3.0, -0.5, 1.0]);
    assert!(user.sees("37.5") && user.sees("15.625"));
    let middle = user.place_of([0.0, -0.5, 1.0]);
    assert!(user.holding(Modifiers::COMMAND, &[middle]).sees("0.75") && user.sees("23.625"));
}

#[test]
fn the_exploded_view_is_no_edit_and_ends_with_its_panel() {
    let mut user = blocks();
    user.menu("Tools", "Exploded view").enter("Spread", "0.5");
    assert_eq!(["left/block", "right/block"].map(|it| user.world(it).translation.x), [-4.5, 4.5]);
    assert_eq!(user.scene().undo_label(), None);
    assert_eq!(user.click("Close Exploded view").world("right/block").translation.x, 3.0);
}

#[test]
fn a_face_an_edge_or_a_corner_of_the_view_cube_turns_the_camera() {
    let mut user = blocks();
    let cube = user.select("left").0.get_by_label("Turn the view").rect().center();
    for (offset, way) in
        [([20.0, 0.0], [1, 0, 1]), ([15.0, 0.0], [1, 0, 0]), ([-20.0, -20.0], [1, 1, 1])]
    {
        let forward = user.click_at(cube + offset.into()).frame().camera().camera().forward();
        assert!(
            forward.abs_diff_eq(-DVec3::from(way.map(f64::from)).normalize(), 1e-9),
            "{forward}"
        );
    }
    assert_eq!(user.selected(), "left");
}
