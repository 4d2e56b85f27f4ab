//! How the selection is marked in the picture.

use egui::{Shape, pos2};
use pleach_math::HalfSpace;

use super::*;

impl User {
    /// The colour that a path is drawn in.
    pub(crate) fn drawn_color(&mut self, names: &str) -> Color {
        let path = self.path(names);
        let list = self.frame().view_state().draw_list();
        list.instances[list.paths.iter().position(|&own| own == path).unwrap()].color
    }

    fn has_outline(&self) -> bool {
        let is_image = |shape: &Shape| shape.texture_id() != egui::TextureId::default();
        self.0.output().shapes.iter().any(|clipped| is_image(&clipped.shape))
    }

    /// The rectangle round the outline, and how many points of the picture the line covers.
    fn trace_outline(&mut self) -> (Rect, f32) {
        // Any change to the scene has it traced again.
        let lamp = self.node("lamp").id();
        self.scene().edit(lamp).unwrap().translate_by(DVec3::Z).unwrap();
        self.0.step();
        let image = self.0.state().uploads.last().unwrap().clone();
        let corner = self.area().min.to_vec2();
        let mut bounds = Rect::NOTHING;
        let mut covered = 0.0;
        for (index, texel) in image.pixels().iter().enumerate().filter(|(_, texel)| texel.a() > 0) {
            let place = pos2((index % image.width()) as f32, (index / image.width()) as f32);
            bounds = bounds.union(Rect::from_min_size(place + corner, vec2(1.0, 1.0)));
            covered += f32::from(texel.a()) / 255.0;
        }
        (bounds, covered)
    }
}

#[test]
fn the_selection_is_white_until_its_appearance_is_edited_and_again_after_a_click() {
    let mut user = User::new();
    assert_eq!(user.select("body").enter("Position X", "1").drawn_color("body"), Color::WHITE);
    assert!(!user.has_outline());
    assert_eq!(user.click("Colour").drawn_color("body"), Color::RED);
    assert_eq!(user.enter("Hex", "#0000ff").drawn_color("body"), Color::BLUE);
    assert!(user.has_outline());

    assert_eq!(user.select("body").drawn_color("body"), Color::WHITE);
    assert!(!user.has_outline());
    assert_eq!(user.undo().drawn_color("body"), Color::RED);
    assert!(user.has_outline());
    assert_eq!(user.select("hand").drawn_color("hand"), Color::WHITE);
}

#[test]
fn the_outline_goes_round_what_is_left_of_the_silhouette_by_a_section() {
    let mut user = User::new();
    user.select("body").enter("Opacity", "0.5");
    for right in [0.5, 0.1] {
        let corners = [[-0.5, 0.5, 0.5], [right, -0.5, 0.5]].map(|point| user.place_of(point));
        let face = Rect::from_points(&corners);
        let (bounds, covered) = user.trace_outline();
        assert!(face.expand(4.0).contains_rect(bounds) && bounds.contains_rect(face.expand(1.0)));
        let perimeter = 2.0 * (face.width() + face.height());
        assert!((1.9..2.2).contains(&(covered / perimeter)), "{covered} round {face:?}");

        let cart = user.node("cart").id();
        let left = HalfSpace::new([0.1, 0.0, 0.0], DVec3::NEG_X);
        user.scene().edit(cart).unwrap().set_sections(&[left]).unwrap();
    }
}

#[test]
fn a_floor_that_passes_under_the_camera_is_outlined_along_its_far_edge_alone() {
    let mut scene = cart();
    let floor = Node::mesh(Cube::sized([1e4, 0.1, 100.0])).translate([0.0, -2.05, 0.0]);
    scene.add(scene.root(), floor.name("floor")).unwrap();
    let mut user = User::of(scene);
    let horizon = user.select("floor").enter("Opacity", "0.5").place_of([0.0, -2.0, -50.0]).y;
    let (bounds, _) = user.trace_outline();
    assert_eq!(bounds.x_range(), user.area().x_range());
    assert!(bounds.height() <= 3.0 && (bounds.bottom() - horizon).abs() < 2.0, "{bounds:?}");
}
