//! Files that are made up, and then loaded.

use pleach::io::Container;
use pleach::prelude::*;

use crate::dice::Dice;
use crate::props;

/// Loads a model under `parent`, loads one and lets it go, or fails to load half of one.
pub(crate) fn load(scene: &mut Scene, parent: NodeId, dice: &mut Dice) -> pleach::Result<()> {
    let (name, bytes) = match dice.below(5) {
        0 => ("model.obj", obj(dice)),
        1 => ("model.stl", stl(dice)),
        2 => ("model.gltf", gltf(dice, Container::Gltf)?),
        3 => ("model.glb", gltf(dice, Container::Glb)?),
        _ => {
            let whole = gltf(dice, Container::Glb)?;
            return match Loader::new().load_bytes(scene, "cut.glb", &whole[..whole.len() / 2]) {
                Ok(_) => Err(pleach::Error::new("half a file was loaded")),
                Err(_) => Ok(()),
            };
        }
    };
    // Read as another program's file, every prop would have a shader of its own to compile.
    if dice.one_in(3) {
        return Ok(Loader::new().plain().load_bytes(scene, name, &bytes).map(drop)?);
    }
    Loader::new().load_bytes(scene, name, &bytes)?.add_to(scene, parent)?;
    Ok(())
}

/// Saves the whole scene, and opens it as another.
pub(crate) fn reopen(scene: &mut Scene) -> pleach::Result<()> {
    let (bytes, _) = scene.save_bytes(Container::Glb)?;
    let opened = Loader::new().open_bytes("scene.glb", &bytes)?;
    let [saved, read] = [&*scene, &opened.scene].map(|scene| scene.counts().paths);
    if saved != read {
        return Err(pleach::Error::new(format!("{saved} paths were saved, and {read} came back")));
    }
    Ok(())
}

fn obj(dice: &mut Dice) -> Vec<u8> {
    let corners = [(); 4].map(|()| format!("v {}\n", coordinates(dice))).concat();
    format!("o {:07}\n{corners}f 1 2 3\nf 1 3 4\n", dice.salt()).into()
}

fn stl(dice: &mut Dice) -> Vec<u8> {
    let corners = [(); 3].map(|()| format!("vertex {}\n", coordinates(dice))).concat();
    let facet = format!("facet normal 0 0 0\nouter loop\n{corners}endloop\nendfacet\n");
    format!("solid {:07}\n{facet}endsolid\n", dice.salt()).into()
}

fn coordinates(dice: &mut Dice) -> String {
    let DVec3 { x, y, z } = dice.point(1.0);
    format!("{x} {y} {z}")
}

fn gltf(dice: &mut Dice, container: Container) -> pleach::Result<Vec<u8>> {
    let mut scene = Scene::new();
    for _ in 0..=dice.below(3) {
        let prop = props::prop(&mut scene, dice)?;
        scene.add(scene.root(), prop)?;
    }
    Ok(scene.save_bytes(container)?.0)
}
