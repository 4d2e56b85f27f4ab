//! The properties of the selection.

use pleach_graph::{Content, Control, Local, Material, Part, Shading};
use pleach_mesh::IntoMesh;

use super::*;

impl User {
    fn opacities(&mut self) -> [f32; 2] {
        let paths = ["left/wheel", "right/wheel"].map(|names| self.path(names));
        let view = self.scene().update();
        paths.map(|path| view.occurrence(path).unwrap().surface().opacity)
    }
}

#[test]
fn the_name_and_the_transform_are_typed_in_and_undone() {
    let mut user = User::new();
    let before = user.scene().outline().to_string();
    user.select("body").enter("Name", "hull").enter("Position Y", "2.5");
    user.enter("Rotation Z", "90").enter("Scale X", "2");
    assert!(user.node("hull").transform().point(DVec3::X).abs_diff_eq(DVec3::Y * 4.5, 1e-5));
    assert_eq!(user.undo().undo().undo().undo().scene().outline().to_string(), before);
    assert_eq!(user.scene().undo_label(), None);
    user.menu("Edit", "Redo: Rename body").node("hull");
}

#[test]
fn looking_at_every_node_and_entering_its_fields_edits_nothing() {
    let mut user = User::new();
    let body = user.node("body").id();
    user.scene().edit(body).unwrap().set_translation([1.234_567_89, 0.0, 0.0]).unwrap();
    for name in ["root", "cart", "left", "wheel", "elbow", "lamp", "eye", "mood", "body"] {
        user.select(name).click("Name");
    }
    user.click("Position X").select("cart");
    assert_eq!(user.scene().undo_label(), None);
}

#[test]
fn a_joint_has_a_slider_whose_drag_is_one_step_within_its_limits() {
    let mut user = User::new();
    user.select("elbow");
    let rail = user.0.get_by_role_and_label(Role::Slider, "Angle").rect();
    user.drag(&[
        rail.center(),
        rail.center() + vec2(20.0, 0.0),
        rail.right_center() + vec2(30.0, 0.0),
    ]);
    assert!(user.node("elbow").transform().vector(DVec3::X).abs_diff_eq(DVec3::Y, 1e-6));
    assert_eq!(user.undo().scene().undo_label(), None);
}

#[test]
fn an_edit_of_an_animated_node_pauses_the_clock_and_holds_until_it_runs() {
    let mut user = User::new();
    let body = user.node("body").id();
    user.set_update(move |scene, frame| {
        Ok(_ = scene.edit(body)?.set_translation([0.0, frame.seconds(), 0.0])?)
    });
    user.select("body").enter("Position X", "4");
    assert!(user.frame().clock().is_paused() && user.sees("Paused"));
    assert_eq!(user.node("body").transform().translation.x, 4.0);
    assert_eq!(user.click("Animate").node("body").transform().translation.x, 0.0);
}

#[test]
fn an_inherited_property_leads_to_its_ancestor_and_can_be_inherited_again() {
    let mut user = User::new();
    assert_eq!(user.select("hand").click("from cart").selected(), "cart");
    assert_eq!(user.click("Inherit the colour").node("cart").appearance().color, None);
    user.undo().click("Colour").enter("Saturation", "0");
    let color = user.node("cart").appearance().color.unwrap();
    assert!(color.rgb().abs_diff_eq(Color::WHITE.rgb(), 1e-5));
    let color = user.enter("Hex", "#336699").node("cart").appearance().color;
    assert_eq!(color, Some(Color::srgb_hex(0x336699)));
}

#[test]
fn a_shared_node_is_edited_everywhere_or_in_one_place_or_made_unique() {
    let mut user = User::new();
    assert!(user.select("wheel").sees("an edit affects 2 paths"));
    assert_eq!(user.enter("Opacity", "0.5").opacities(), [0.5, 0.5]);
    assert_eq!(
        user.click("This occurrence only").enter("Opacity", "0.25").opacities(),
        [0.25, 0.5]
    );
    assert_eq!(user.node("left/wheel").path_count(), 2);

    user.enter("Position Y", "1");
    assert_eq!(user.node("left/wheel").transform().translation, DVec3::Y);
    assert_eq!(user.node("right/wheel").local(), Local::default());
    assert_eq!(user.undo().node("left/wheel").path_count(), 2);
    assert_eq!(user.click("Make unique").node("left/wheel").path_count(), 1);
    assert_eq!(user.selected(), "cart/left/wheel");
}

#[test]
fn a_material_is_edited_where_it_is_and_keeps_the_colour_that_shows() {
    let mut user = User::new();
    user.select("body").click("Shading").click("Physically based").enter("Metallic", "1");
    let material = user.node("body").appearance().material.clone().unwrap();
    assert_eq!((material.diffuse, material.as_physical().unwrap().metallic), (Color::RED, 1.0));

    let part = |color| Part::new(Cube::default().into_mesh().unwrap(), Material::lambert(color));
    let root = user.scene().root();
    user.scene().add(root, Node::parts([Color::RED, Color::BLUE].map(part)).name("pair")).unwrap();
    user.settle().select("pair").enter("Part", "1").click("Shading").click("Unlit");
    let parts = user.node("pair").content().parts().iter();
    assert!(
        parts
            .map(|part| &part.material.as_ref().unwrap().shading)
            .eq([&Shading::Lambert, &Shading::Unlit])
    );
}

#[test]
fn lights_cameras_and_switches_have_their_own_fields() {
    let mut user = User::new();
    user.select("lamp").click("Type").click("Spot").enter("Intensity", "3").click("Shadows");
    let spot = Light::spot(deg(20.0), deg(30.0)).intensity(3.0).shadows();
    assert_eq!(*user.node("lamp").content(), Content::Light(spot));

    user.select("eye").enter("Field", "60");
    let lens = Content::Camera(Lens::perspective(deg(60.0)));
    assert_eq!(*user.node("eye").content(), lens);
    assert!(user.enter("Near", "-1").sees("the lens encloses no volume"));
    assert_eq!(*user.node("eye").content(), lens);

    assert_eq!(user.click("Fixed aspect").enter("Aspect", "2.39").node("eye").aspect(), Some(2.39));
    assert_eq!(user.click("Fixed aspect").node("eye").aspect(), None);
    assert_eq!(user.undo().value("Aspect"), "2.39");

    user.select("mood").click("Shows").0.get_by_role_and_label(Role::Button, "sad").click();
    assert_eq!(user.settle().node("mood").control(), Some(&Control::Switch(Switch::Child(1))));
}

#[test]
fn the_colour_pickers_numbers_are_those_of_srgb() {
    let mut user = User::new();
    user.select("cart").click("Colour").enter("Hex", "#ff8000");
    assert_eq!(["Hue", "Saturation", "Brightness"].map(|it| user.value(it)), ["30.12°", "1", "1"]);
    user.enter("Hue", "210").enter("Saturation", "0.5").enter("Brightness", "0.8");
    assert_eq!(user.node("cart").appearance().color.unwrap().to_srgb8(), [102, 153, 204, 255]);
}

#[test]
fn edges_and_decals_are_set_inherited_and_undone() {
    let mut user = User::new();
    assert!(!user.select("cart").sees("Silhouettes"));
    let cart = user.node("cart").id();
    user.scene().edit(cart).unwrap().set_fill(pleach_graph::Fill::HiddenLine).unwrap();
    let style = |user: &mut User| {
        let wheel = user.path("left/wheel");
        let style = user.scene().update().occurrence(wheel).unwrap().surface().style;
        (style.edges.silhouettes, style.decal)
    };
    user.select("body").select("cart").enter("Decal", "2").click("Silhouettes");
    assert_eq!(style(&mut user), (false, 2));
    assert_eq!(style(user.undo()), (true, 2));
    assert_eq!(style(user.click("Inherit the decal")), (true, 0));
}

#[test]
fn a_subtree_is_put_on_top_and_in_a_layer_that_the_view_leaves_out() {
    let mut user = User::new();
    let drawn = |user: &mut User| {
        let list = user.frame().view_state().draw_list();
        let on_top = list.overlays.iter().map(|overlay| overlay.list.instances.len());
        [list.instances.len(), on_top.sum()]
    };
    user.select("elbow").click("Transform").click("In the world").click("On top");
    assert_eq!(drawn(&mut user), [3, 1]);
    user.click("Choose layers").click("Layer 4").click("Layer 0").tap(Key::Escape);
    assert_eq!(user.node("elbow").appearance().layers, Some(pleach_graph::Layers(1 << 4)));
    user.menu("View", "Layers").click("Layer 4").tap(Key::Escape);
    assert_eq!(drawn(&mut user), [3, 0]);
    assert_eq!(drawn(user.undo().undo().undo()), [4, 0]);
}
