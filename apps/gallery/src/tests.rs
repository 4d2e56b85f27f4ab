//! Each exhibit shows what its caption says, in the pixels of the picture.

use super::*;

/// The gallery from its opening camera.
struct Visit {
    scene: Scene,
    state: ViewState,
    gl: Headless,
}

impl Visit {
    fn new() -> pleach::Result<Self> {
        let state = ViewState::new(camera().camera(), [1280, 720]);
        let mut visit = Self { scene: build()?, state, gl: Headless::new()? };
        Motion::new().advance_to(&mut visit.scene, 0.0)?;
        Ok(visit)
    }

    fn picture(&mut self) -> pleach::Result<Picture> {
        Ok(self.gl.render(self.scene.update().draw_list(&mut self.state)?)?)
    }

    /// The pixel at a point in the space of an exhibit, by its caption.
    fn pixel(&self, picture: &Picture, caption: &str, point: [f64; 3]) -> [u8; 4] {
        let exhibit = self.scene.find_path(self.scene.root(), caption).unwrap();
        let point = self.scene.world(exhibit).unwrap().point(point);
        let ndc = self.state.camera().project(point, self.state.aspect()).unwrap();
        picture.pixel((640.0 * (1.0 + ndc.x)) as u32, (360.0 * (1.0 - ndc.y)) as u32)
    }
}

#[test]
fn colours_are_inherited_overridden_and_switched() -> pleach::Result<()> {
    let mut visit = Visit::new()?;
    let picture = visit.picture()?;
    let hull = |caption, x| visit.pixel(&picture, caption, [x, 0.65, 0.3]);
    let ([red, _, no_blue, _], [no_red, green, ..]) =
        (hull("Inheritance", -0.95), hull("Inheritance", 0.95));
    assert!(red > 180 && no_blue < 110 && no_red < 90 && green > 140);
    for x in [-0.95, 0.0, 0.95] {
        let [red, _, blue, _] = hull("Override", x);
        assert!(red < 120 && blue > 180, "{red} {blue}");
    }

    // The red and the green of the top lamp and of the bottom one.
    for (seconds, is_lit) in [(0.0, [false, true]), (4.0, [true, false])] {
        Motion::new().advance_to(&mut visit.scene, seconds)?;
        let picture = visit.picture()?;
        let lamp = |height, channel: usize| {
            visit.pixel(&picture, "Switch", [0.0, height, 0.4])[channel] > 200
        };
        assert_eq!([lamp(1.65, 0), lamp(0.65, 1)], is_lit);
    }
    Ok(())
}

#[test]
fn one_node_is_drawn_at_three_levels_and_all_ten_primitives_share_one_image() -> pleach::Result<()>
{
    let mut visit = Visit::new()?;
    let picture = visit.picture()?;
    let [teal, gold, coral] = [[-0.75, 0.8, 0.9], [0.5, 0.5, 0.6], [1.27, 0.3, 0.4]].map(|at| {
        // The brightest of a few, as one may be on an edge.
        let near = [-0.06, 0.0, 0.05]
            .map(|by| visit.pixel(&picture, "Level of detail", at.map(|x| x + by)));
        near.into_iter().max_by_key(|[red, green, ..]| *red.max(green)).unwrap()
    });
    assert!(
        teal[0] < teal[1] && gold[1] > 130 && gold[0] > gold[1] && coral[1] < 130,
        "{teal:?} {gold:?} {coral:?}"
    );

    let view = visit.scene.update();
    let shapes = view.occurrence(view.find_path(view.root(), "shapes")?)?;
    let tiles = shapes.surface().texture.unwrap();
    let tiled =
        shapes.subtree().flat_map(|at| at.parts()).filter(|(_, it)| it.texture == Some(tiles));
    assert_eq!(tiled.filter(|(part, _)| !part.mesh.uvs().is_empty()).count(), 10);
    Ok(())
}

#[test]
fn a_click_on_the_cloud_gives_it_shape() -> pleach::Result<()> {
    let mut visit = Visit::new()?;
    let shades = |visit: &mut Visit| -> pleach::Result<usize> {
        let picture = visit.picture()?;
        let along = (-8..=8).map(|x| [f64::from(x) / 20.0, 0.5, 0.3]);
        let pixels = along.map(|point| visit.pixel(&picture, lighting::EYE_DOME, point));
        Ok(std::collections::HashSet::<_>::from_iter(pixels).len())
    };
    assert_eq!(shades(&mut visit)?, 1);
    lighting::toggle(visit.state.lighting_mut(), lighting::EYE_DOME);
    assert!(shades(&mut visit)? > 5);
    Ok(())
}

#[test]
fn lamps_glass_particles_and_captions_each_change_the_picture() -> pleach::Result<()> {
    let mut visit = Visit::new()?;
    let mut before = visit.picture()?;
    for names in ["lamps", "spot", "globe", "rings", "spray", "Torus/caption"] {
        let path = visit.scene.find_path(visit.scene.root(), names)?;
        visit.scene.edit_path(path)?.set_visible(false)?;
        let after = visit.picture()?;
        let changed = before.pixels().iter().zip(after.pixels()).filter(|(a, b)| a != b).count();
        let least = if names.ends_with("caption") { 100 } else { 2000 };
        assert!((least..120_000).contains(&changed), "hiding {names} changes {changed} pixels");
        before = after;
    }
    Ok(())
}

#[test]
fn the_legend_is_in_its_corner() -> pleach::Result<()> {
    // The swatches are 14 pixels square and 22 apart, below a heading and within a margin of 16.
    let picture = Visit::new()?.picture()?;
    for (row, color) in (1..).zip([CORAL, TEAL, BLUE]) {
        let pixel = picture.pixel(1280 - 16 - 7, 16 + 22 * row + 7);
        let wanted = Color::srgb_hex(color).to_srgb8();
        assert!(pixel.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 1), "{pixel:?}");
    }
    Ok(())
}
