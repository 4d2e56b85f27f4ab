//! A model on a white ground, lit for print: `figure MODEL OUT.png [OPACITY]`.

use pleach::prelude::*;
use pleach::viewer::Options;

fn main() -> pleach::Result<()> {
    let mut arguments = std::env::args().skip(1);
    let usage = || std::io::Error::other("expected MODEL OUT.png [OPACITY]");
    let (file, out) = arguments.next().zip(arguments.next()).ok_or_else(usage)?;
    let opacity = arguments.next().map_or(Ok(1.0), |text| text.parse())?;

    let mut scene = Scene::new();
    let model = scene.load(file)?;
    // A ghost has little shading, so its edges show its shape.
    let fill = if opacity < 1.0 { Fill::FacesAndEdges } else { Fill::Faces };
    let figure =
        scene.add(scene.root(), Node::new().opacity(opacity).fill(fill).child(&model.hook))?;
    let bounds = scene.update().bounds(figure)?;
    let size = bounds.size().length();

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
