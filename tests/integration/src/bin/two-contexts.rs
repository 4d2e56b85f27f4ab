//! A red cube in a window and in a headless context, both on a thread that is not the main one.
//!
//! `FIRST=headless` makes that context first. Afterwards it tries for a second window.

use pleach::prelude::*;

fn main() -> pleach::Result<()> {
    std::thread::spawn(run).join().expect("nothing panics")
}

fn run() -> pleach::Result<()> {
    let mut scene = Scene::new();
    scene.add(scene.root(), Node::mesh(Cube::default()).material(Material::unlit(Color::RED)))?;
    let camera = Camera::looking_at([0.0, 0.0, 5.0], Vec3::ZERO, Vec3::Y);
    let mut view = ViewState::new(camera, [9, 9]);
    let is_first = std::env::var("FIRST").is_ok_and(|first| first == "headless");
    let mut gl = is_first.then(Headless::new).transpose()?;

    Viewer::new(scene).title("Contexts").size([400, 300]).run(|scene, _| {
        let gl = match &mut gl {
            Some(gl) => gl,
            None => gl.insert(Headless::new()?),
        };
        println!("middle={:?}", gl.render(scene.update().draw_list(&mut view)?)?.pixel(4, 4));
        Ok(())
    })?;
    println!("{:?}", Viewer::new(Scene::new()).show());
    Ok(())
}
