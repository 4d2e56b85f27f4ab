//! A model on a white ground, lit for print: `figure MODEL OUT.png [ghosted|sectioned|drawing]`.

use pleach::prelude::*;
use pleach::viewer::Options;

fn main() -> pleach::Result<()> {
    let mut arguments = std::env::args().skip(1);
    let usage = || std::io::Error::other("expected MODEL OUT.png [ghosted|sectioned|drawing]");
    let (file, out) = arguments.next().zip(arguments.next()).ok_or_else(usage)?;

    let mut scene = Scene::new();
    let model = scene.load(file)?;
    let node = scene.add(scene.root(), &model.hook)?;
    let bounds = scene.update().bounds(node)?;
    let size = bounds.size().length();

    let back_half = HalfSpace::new(bounds.center(), Vec3::NEG_Z);
    let edged = Node::new().fill(Fill::FacesAndEdges);
    let style = match arguments.next().as_deref() {
        None => Node::new(),
        // A ghost has little shading, so its edges show its shape.
        Some("ghosted") => edged.opacity(0.25),
        Some("sectioned") => edged.sections(&[back_half]).caps(CapStyle::default().hatching(7.0)),
        Some("drawing") => {
            Node::new().fill(Fill::HiddenLine).edges(EdgeStyle::default().width(1.5))
        }
        Some(_) => return Err(usage().into()),
    };
    let styled = scene.add(scene.root(), style)?;
    scene.move_to(node, styled, Keep::Local)?;

    // The ground glows to just past white, so that only the shadow tells it from the page.
    let ground = Node::mesh(Plane::new(1e4, 1e4))
        .material(Material::lambert(Color::WHITE).emissive(Color::WHITE * 0.16));
    let ground = ground.rotate(deg(-90.0), Vec3::X).scale(size as f32);
    let key = Node::light(Light::directional().intensity(0.5).shadows())
        .facing([0.05, -1.0, -0.45], Vec3::Y);
    let side =
        Node::light(Light::directional().intensity(0.33)).facing([0.25, -0.2, -1.0], Vec3::Y);
    let sky = Node::light(Light::ambient(0.33));
    scene.add_all(
        scene.root(),
        [ground.translate(bounds.center().with_y(bounds.min.y)), key, side, sky],
    )?;

    let lighting =
        Lighting { shadow_softness: deg(12.0), ambient_occlusion: 1.0, ..Lighting::default() };
    Viewer::new(scene)
        .options(Options {
            out: Some(out.into()),
            size: Some([1400, 1050].into()),
            ..Options::default()
        })
        .look_at(bounds.center() + DVec3::new(0.65, 0.7, 1.6) * size, bounds.center())
        .fov(deg(22.0))
        .background(Color::WHITE)
        .lighting(lighting)
        .show()
}
