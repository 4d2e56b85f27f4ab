//! Tests of labels, through the public API.

use pleach_graph::{ColorMap, Node, Scene, ScreenAnchor, ViewState};
use pleach_math::{Aabb, Axis, Camera, Color, DVec3, Lens};
use pleach_text::{AxesBox, Backing, Label, Legend};

/// A label's bounds, and the texels of its quads in the colours that they show.
fn built(label: Label) -> (Aabb, Vec<[u8; 4]>) {
    let mut scene = Scene::new();
    let node = scene.add(scene.root(), label).unwrap();
    let node = scene.node(node).unwrap();
    let texture = node.appearance().material.as_ref().unwrap().texture.as_ref().unwrap();
    let (pixels, _) = texture.image.pixels();
    let tint = node.appearance().color.unwrap().to_srgb8();
    let mesh = &node.content().parts()[0].mesh;
    let width = pixels.size().x;
    let mut texels = Vec::new();
    for (uvs, corners) in mesh.uvs().chunks(4).zip(mesh.positions().chunks(4)) {
        let [min, max] = [3, 1].map(|at| (uvs[at] * pixels.size().as_vec2()).round().as_uvec2());
        assert_eq!((max - min).as_vec2(), 2.0 * (corners[2] - corners[0]).truncate());
        assert!(corners.iter().all(|&corner| corner == corner.round()));
        for at in (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| y * width + x)) {
            let texel: [u8; 4] = pixels.rgba().as_chunks().0[at as usize];
            let tinted = |i: usize| (u32::from(texel[i]) * u32::from(tint[i]) / 255) as u8;
            texels.push([0, 1, 2, 3].map(tinted));
        }
    }
    (mesh.bounds(), texels)
}

#[test]
fn the_quads_are_on_whole_pixels_with_two_texels_to_each() {
    let (quad, texels) = built(Label::new("Señor\nÅngström").anchor([0.0, 0.0]).offset([5.2, 7.0]));
    assert_eq!(quad.min.to_array(), [5.0, 7.0, 0.0]);
    assert_eq!(4.0 * quad.size().x * quad.size().y, texels.len() as f64);
    assert!((32.0..44.0).contains(&quad.size().y), "{quad:?}");
}

#[test]
fn the_halo_contrasts_with_the_text() {
    for (text, halo) in [(Color::YELLOW, Color::BLACK), (Color::BLUE, Color::WHITE)] {
        let (_, texels) = built(Label::new("Halo").color(text));
        assert!(texels.contains(&text.to_srgb8()) && texels.contains(&halo.to_srgb8()));
        assert_eq!(texels[0][3], 0);
    }
    let (_, texels) = built(Label::new("Panel").backing(Backing::Panel(Color::RED)));
    assert!(texels.contains(&Color::RED.to_srgb8()) && texels.iter().all(|texel| texel[3] == 255));
    let (_, texels) = built(Label::new("Bare").backing(Backing::None));
    assert!(texels.iter().all(|texel| texel[..3] == [255; 3]));
}

#[test]
fn ten_thousand_labels_of_many_colours_share_a_few_batches_and_a_small_atlas() {
    let mut scene = Scene::new();
    for i in 0..10_000 {
        let label = Label::new(format!("Part {i}")).color(Color::linear(i as f32 / 1e4, 1.0, 0.0));
        let at = [f64::from(i % 100), f64::from(i / 100), -5.0];
        scene.add(scene.root(), Node::from(label).translate(at)).unwrap();
    }
    let camera = Camera::default().with_lens(Lens::orthographic(300.0));
    let mut view = ViewState::new(camera, [800, 800]);
    let list = scene.update().draw_list(&mut view).unwrap();
    assert_eq!(list.instances.len(), 10_000);
    let pages = list.batches.iter().map(|batch| batch.texture.as_ref().unwrap().image.pixels().0);
    let bytes: usize = pages.map(|pixels| pixels.rgba().len()).sum();
    assert!(list.batches.len() <= 4 && bytes < 24 << 20, "{list}{bytes}");
}

/// Where there are no such fonts, `cargo xtask test` installs them.
#[test]
fn what_the_built_in_font_lacks_comes_from_the_systems() {
    let picture = |text: &str| built(Label::new(text)).1;
    let pictures = ["⌀", "→", "中", "文", "\u{10ffff}"].map(picture);
    for (index, own) in pictures.iter().enumerate() {
        assert!(!pictures[..index].contains(own), "character {index} looks like another");
    }
    // A Chinese character is an em wide.
    let width = |text: &str| built(Label::new(text).size(20.0)).0.size().x;
    assert_eq!(width("中文中") - width("中"), 40.0);
}

#[test]
fn a_label_adds_nothing_to_the_bounds() {
    let mut scene = Scene::new();
    scene.add(scene.root(), Node::new().child(Label::new("Far")).child(Label::new(""))).unwrap();
    let root = scene.root_path();
    assert!(scene.update().bounds(root).unwrap().is_empty());
}

#[test]
fn a_label_is_no_rival_to_the_node_that_it_names() {
    let mut scene = Scene::new();
    let root = scene.root();
    let system = scene.add(root, Node::new()).unwrap();
    let planet = scene.add(system, Node::new().name("Mars")).unwrap();
    let label = scene.add(system, Label::new("Mars")).unwrap();
    let caption = scene.add(planet, Label::new("Mars").name("caption")).unwrap();
    let found = ["Mars", "Mars label", "caption"].map(|name| scene.find(root, name).unwrap());
    assert_eq!(found, [planet, label, caption]);
}

#[test]
fn a_label_may_reach_its_limits() {
    let (quad, _) = built(Label::new("wide ".repeat(57)));
    assert!((1900.0..=2048.0).contains(&quad.size().x), "{quad:?}");
    assert!(built(Label::new(".").size(256.0)).0.size().y > 256.0);
}

#[test]
fn impossible_labels_are_refused_when_added() {
    let mut scene = Scene::new();
    for (label, cause) in [
        (Label::new("a").size(f32::NAN), "the label's size must be from 1 to 256 pixels, not NaN"),
        (Label::new("wide ".repeat(1000)), "the label's width"),
        (Label::new("a").size(256.5), "the label's size"),
        (Label::new("a\n".repeat(1000)), "the label's height"),
        (
            Label::new("\u{301}".repeat(1 << 22)),
            "the label's length must be from 0 to 65536 characters",
        ),
        (Label::new("a").offset([f32::INFINITY, 0.0]), "not finite"),
    ] {
        let error = scene.add(scene.root(), label).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_legend_keeps_its_margin_from_the_corner_that_it_is_at() {
    for (anchor, [left, top]) in
        [(ScreenAnchor::TopRight, [170.0, 134.0]), (ScreenAnchor::BottomLeft, [-184.0, 62.0])]
    {
        let legend = Legend::new(anchor)
            .entry(Color::RED, "Hot")
            .scale([Color::BLUE, Color::RED], ["0", "9"]);
        let mut scene = Scene::new();
        scene.add(scene.root(), legend).unwrap();
        let mut state = ViewState::new(Camera::default(), [400, 300]);
        let list = &scene.update().draw_list(&mut state).unwrap().overlays[0].list;
        let bars = list.batches[list.opaque()].iter().flat_map(|batch| {
            let placed =
                |at| list.mesh_of(batch, at).bounds().transformed(&list.instances[at].transform());
            batch.instances.clone().map(placed)
        });
        // A swatch of 14 pixels, a gap of 8, and a scale of 160 that starts half a line further down.
        let Aabb { min, max } = bars.fold(Aabb::EMPTY, Aabb::union);
        assert_eq!([min.x, max.x, min.y, max.y], [left, left + 14.0, top - 189.0, top]);
    }
}

/// Each label's text, and where it is: in the world, and in pixels from there.
fn texts(node: Node) -> Vec<(String, DVec3, DVec3)> {
    let mut scene = Scene::new();
    let node = scene.add(scene.root(), node).unwrap();
    let labels = scene.path(node).unwrap().subtree().filter_map(|path| {
        let text = path.node().name()?.strip_suffix(" label")?.to_owned();
        let parts = path.subtree().flat_map(|below| below.node().content().parts());
        let quads = parts.map(|part| part.mesh.bounds()).fold(Aabb::EMPTY, Aabb::union);
        Some((text, path.world().translation, quads.center()))
    });
    labels.collect()
}

#[test]
fn a_colour_maps_legend_has_round_numbers_at_their_own_heights() {
    let legend = Legend::new(ScreenAnchor::TopLeft).color_map(&ColorMap::new("t", -0.3..=0.7));
    let texts = texts(legend.into());
    assert!(
        texts.iter().map(|(text, ..)| text).eq(["-0.2", "0.0", "0.2", "0.4", "0.6"]),
        "{texts:?}"
    );
    assert!((texts[4].2.y - texts[0].2.y - 0.8 * 160.0).abs() < 1.0, "{texts:?}");
}

#[test]
fn a_box_of_axes_has_each_number_at_its_coordinate_whichever_axis_is_up() {
    let bounds = Aabb { min: DVec3::new(-1.0, 10.5, 1000.0), max: DVec3::new(5.0, 14.5, 1003.0) };
    for up in [Axis::X, Axis::Y, Axis::Z] {
        let mut counts = [0; 3];
        for (text, at, _) in texts(AxesBox::new(bounds, up).into()) {
            let Ok(number) = text.parse::<f64>() else { continue };
            let axis = usize::from(number > 10.0) + usize::from(number > 100.0);
            assert!((at[axis] - number).abs() < 1e-9, "{text} is at {at}");
            counts[axis] += 1;
        }
        assert_eq!(counts, [7, 4, 4]);
    }
    let error = Scene::new().insert(Node::from(AxesBox::new(Aabb::EMPTY, Axis::Z))).unwrap_err();
    assert!(error.to_string().contains("the axes box's longest side"), "{error}");
}
