//! The menus, the graph view and an application's own additions.

use std::time::Duration;

use pleach_gl::glow::{self, HasContext};
use pleach_gl::{Headless, Renderer, Target};
use pleach_graph::{Fill, Material, Pixels, Shading};

use super::*;

#[test]
fn shading_the_grid_and_the_axes_change_the_draw_list_and_not_the_scene() {
    let mut user = User::new();
    let revision = user.scene().update().revision();
    let batches = |user: &mut User| user.frame().view_state().draw_list().batches.clone();
    let lit = batches(&mut user).len();
    assert!(
        batches(user.menu("View", "Wireframe"))
            .iter()
            .all(|batch| batch.state.fill == Fill::Wireframe)
    );
    for (item, word) in [("Normals", "surface.normal"), ("UVs", "surface.uv")] {
        let uses = |shading: &Shading| matches!(shading, Shading::Custom(shader) if shader.fragment.contains(word));
        assert!(batches(user.menu("View", item)).iter().all(|batch| uses(&batch.material.shading)));
    }
    assert_eq!(
        batches(user.menu("View", "Lit").menu("View", "Grid").menu("View", "Axes")).len(),
        lit + 2
    );
    assert_eq!(user.scene().update().revision(), revision);
}

#[test]
fn the_camera_menu_has_the_standard_views_and_the_scenes_cameras() {
    let mut user = User::new();
    assert_eq!(
        user.menu("Camera", "Through eye").frame().view_state().camera().position,
        DVec3::Z * 30.0
    );
    assert!(
        user.menu("Camera", "Top view")
            .frame()
            .view_state()
            .camera()
            .forward()
            .abs_diff_eq(DVec3::NEG_Y, 1e-9)
    );
}

#[test]
fn the_figures_and_the_keys_are_on_offer() {
    let mut user = User::new();
    let headless = Headless::new().unwrap();
    let gl = headless.gl().unwrap();
    // SAFETY: the headless context is current, and outlives the renderer.
    let (mut renderer, framebuffer) = unsafe {
        let color = gl.create_renderbuffer().ok();
        gl.bind_renderbuffer(glow::RENDERBUFFER, color);
        gl.renderbuffer_storage(glow::RENDERBUFFER, glow::RGBA8, 1280, 900);
        let framebuffer = gl.create_framebuffer().ok();
        gl.bind_framebuffer(glow::FRAMEBUFFER, framebuffer);
        gl.framebuffer_renderbuffer(
            glow::FRAMEBUFFER,
            glow::COLOR_ATTACHMENT0,
            glow::RENDERBUFFER,
            color,
        );
        (Renderer::new(gl.clone()).unwrap(), framebuffer)
    };
    let target = Target { framebuffer, ..Target::default() };
    user.0.state_mut().viewport.draw(&mut renderer, target).unwrap();
    assert!(user.settle().sees("visible 4, batches") && user.sees(&headless.device().name));
    assert!(!user.menu("View", "Figures").sees("batches"));
    assert!(user.menu("Help", "Keys").sees("Fly forward") && user.sees("Walk the tree"));
}

#[test]
fn the_graph_view_shows_what_is_shared_and_leads_to_a_parent() {
    let mut user = User::new();
    let cart = user.node("cart").id();
    let paint = Material::default().name("paint").texture(Pixels::new(1, 2, [255; 8]).unwrap());
    user.scene().edit(cart).unwrap().set_material(paint).unwrap();
    user.select("wheel").menu("View", "Graph view");
    for card in [
        "left, on 1 path",
        "wheel, on 2 paths",
        "sphere, on 2 paths",
        "paint, on 4 paths",
        "1 × 2, on 4 paths",
    ] {
        assert!(user.sees(card), "{card}");
    }
    assert_eq!(user.click("right, on 1 path").selected(), "cart/right");
}

#[test]
fn an_application_adds_a_panel_and_a_menu_item() {
    let mut user = User::new();
    let mut count = 0;
    user.set_update(move |_, frame| {
        count += u32::from(frame.panel("Mine", |ui| ui.button("One more").clicked()) == Some(true));
        count += 10 * u32::from(frame.menu_item("Ten more"));
        frame.set_status(format!("Counted {count}."));
        Ok(())
    });
    assert!(user.click("One more").menu("App", "Ten more").sees("Counted 11."));
}

#[test]
fn the_panels_ask_for_no_more_passes_once_all_is_still() {
    let mut user = User::new();
    user.select("cart").menu("View", "Graph view").click("Search").0.remove_cursor();
    user.0.run_steps(40);
    assert_eq!(
        user.0.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay,
        Duration::MAX
    );
}

#[test]
fn turning_automatic_exposure_off_keeps_the_stops_that_it_chose() {
    let mut user = User::new();
    let root = user.scene().root();
    user.scene()
        .add(root, Node::light(pleach_graph::Light::directional().intensity(256.0)))
        .unwrap();
    let lighting = *user.menu("Light", "Automatic").frame().view_state().lighting();
    assert!(
        matches!(lighting.exposure, pleach_graph::Exposure::Stops(stops) if (stops + 8.0).abs() < 1e-3)
    );
}
