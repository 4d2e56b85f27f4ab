//! The order of strength among settings, in examples.

use pleach_graph::{Material, Node, Part, Pixels, Scene, Source, Sources, Texture};
use pleach_math::Color;
use pleach_mesh::{Cube, IntoMesh};

use crate::{Outcome, cube, named, path, scene_of};

fn texture() -> Texture {
    Pixels::new(1, 1, [255; 4]).unwrap().into()
}

fn look_of_leaf(scene: &mut pleach_graph::Scene) -> (Color, Option<Texture>) {
    let view = scene.update();
    let (_, surface) = view.occurrence(path(&view, "leaf")).unwrap().parts().next().unwrap();
    (surface.color, surface.texture.cloned())
}

#[test]
fn clearing_each_setting_reveals_the_next_strongest() -> Outcome {
    let colors = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7].map(|red| Color::linear(red, 0.0, 0.0));
    let part = Part::new(Cube::default().into_mesh().unwrap(), Material::lambert(colors[4]));
    let leaf = Node::parts([part]).name("leaf").color(colors[3]);
    let near = named("near").material(Material::lambert(colors[5])).child(leaf);
    let low = named("low").color(colors[2]).overriding().child(near);
    let high = named("high").color(colors[1]).overriding().child(low);
    let mut scene = scene_of(named("far").color(colors[6]).child(high));
    let [far, high, low, near, leaf] =
        ["far", "high", "low", "near", "leaf"].map(|name| scene.find(scene.root(), name).unwrap());
    scene.edit_path(far)?.set_color(colors[0])?;
    for (step, color) in colors.into_iter().enumerate() {
        assert_eq!(look_of_leaf(&mut scene).0, color);
        match step {
            0 => drop(scene.edit_path(far)?.clear()?),
            4 => drop(scene.edit(leaf)?.set_mesh(Cube::default())?),
            5 => drop(scene.edit(near)?.clear_material()?),
            _ => drop(scene.edit([far, high, low, leaf][step % 6])?.clear_color()?),
        }
    }
    assert_eq!(look_of_leaf(&mut scene).0, Color::LIGHT_GREY);
    Ok(())
}

#[test]
fn a_texture_is_tinted_only_from_its_own_node_down() {
    let red = || Node::new().color(Color::RED);
    let leaf = || cube().name("leaf");
    for (top, tint) in [
        (red().child(leaf().texture(texture())), Color::WHITE),
        (red().texture(texture()).child(leaf()), Color::RED),
        (red().texture(texture()).child(leaf().color(Color::BLUE)), Color::BLUE),
    ] {
        let (color, texture) = look_of_leaf(&mut scene_of(top));
        assert_eq!((color, texture.is_some()), (tint, true));
    }
}

#[test]
fn a_materials_texture_is_as_strong_as_the_material() -> Outcome {
    let of_material = texture();
    let own = texture();
    let top = named("top").material(Material::default().texture(&of_material));
    let mut scene = scene_of(top.child(cube().name("leaf").texture(&own)));
    assert_eq!(look_of_leaf(&mut scene).1, Some(own));
    scene.edit(scene.find(scene.root(), "top")?)?.set_overriding(true)?;
    assert_eq!(look_of_leaf(&mut scene).1, Some(of_material));
    Ok(())
}

#[test]
fn each_property_names_the_setting_that_wins() -> Outcome {
    let part = Part::new(Cube::default().into_mesh().unwrap(), Material::lambert(Color::BLUE));
    let near = named("near").opacity(0.5).child(Node::parts([part]).name("leaf"));
    let mut scene = scene_of(named("far").color(Color::RED).texture(texture()).child(near));
    let [far, near, leaf] = ["far", "near", "leaf"].map(|name| path(&scene, name));
    let sources = |scene: &mut pleach_graph::Scene| {
        let at = scene.update().occurrence(leaf).unwrap();
        [at.sources(None), at.sources(at.node().content().parts().first())]
    };
    let [color, texture, opacity] = [far, far, near].map(Source::Node);
    let none = Source::Default;
    let part = Source::Part;
    assert_eq!(
        sources(&mut scene).map(|own| [
            own.color,
            own.material,
            own.texture,
            own.opacity,
            own.fill
        ]),
        [[color, none, texture, opacity, none], [part, part, texture, opacity, none]]
    );

    for path in [far, near] {
        let node = scene.path(path)?.node().id();
        scene.edit(node)?.set_color(Color::RED)?.set_overriding(true)?;
    }
    assert_eq!(sources(&mut scene).map(|sources| sources.color), [Source::Node(far); 2]);
    scene.edit_path(near)?.set_material(Material::default())?;
    let [_, Sources { color, material, .. }] = sources(&mut scene);
    assert_eq!([color, material], [Source::Path(near); 2]);
    Ok(())
}

#[test]
fn a_moved_node_takes_its_new_parents_colour() -> Outcome {
    let red = named("red").color(Color::RED).child(cube().name("leaf"));
    let mut scene = scene_of(Node::new().child(red).child(named("blue").color(Color::BLUE)));
    let [leaf, blue] = ["leaf", "blue"].map(|name| scene.find(scene.root(), name).unwrap());
    assert_eq!(look_of_leaf(&mut scene).0, Color::RED);
    scene.move_to(leaf, blue, pleach_graph::Keep::Local)?;
    assert_eq!(look_of_leaf(&mut scene).0, Color::BLUE);
    scene.edit(blue)?.set_color(Color::GREEN)?;
    assert_eq!(look_of_leaf(&mut scene).0, Color::GREEN);
    Ok(())
}

#[test]
fn metadata_tells_materials_apart() {
    let tagged = |json: &str| Material { metadata: Some(json.into()), ..Material::default() };
    let nodes = ["1", "2", "1"].map(|json| cube().material(tagged(json)));
    assert_eq!(scene_of(Node::new().children(nodes)).counts().materials, 2);
}

#[test]
fn each_factor_of_a_physical_material_is_checked() {
    for factor in pleach_graph::MaterialFactor::ALL {
        let mut material = Material::physical(Color::WHITE, 0.0, 1.0);
        factor.get_mut(material.as_physical_mut().unwrap())[0] = f32::NAN;
        let refusal = Scene::new().insert(Node::new().material(material)).unwrap_err();
        assert!(refusal.to_string().contains(factor.name), "{refusal}");
    }
}
