//! Two eddies that drift round each other: their pressure as a surface, and their flow as arrows.
//!
//! Click on an arrow to read it. `--out fields.gif` writes a film that loops.

use std::f32::consts::TAU;

use pleach::prelude::*;

/// The seconds after which the field repeats.
const PERIOD: f32 = 4.0;
/// The field runs this far from the origin each way, in metres.
const REACH: f32 = 3.0;
/// The arrows lie in a plane at this height, so many to a side.
const FLOOR: f32 = -2.0;
const ARROWS: u16 = 21;

fn main() -> pleach::Result<()> {
    let mut scene = Scene::new();
    let plot = Plot::build(&mut scene)?;
    Viewer::new(scene).title("Fields").look_from(deg(28.0), deg(21.0)).run(|scene, frame| {
        let field = Field::at(frame.seconds());
        plot.show(scene, &field)?;
        if let Some(index) = frame.clicked(scene).and_then(|hit| hit.instance) {
            let at = plot.sites[index].truncate();
            frame.set_status(format!("{:.2} m/s at {at:.1}", field.flow(at).length()));
        }
        Ok(())
    })
}

/// The data at one time. A solver, or a file that is read as it grows, would take its place.
struct Field {
    /// The centre of the high. The low is opposite.
    center: Vec2,
}

impl Field {
    fn at(seconds: f64) -> Self {
        Self { center: 1.3 * Vec2::from_angle(seconds as f32 / PERIOD * TAU) }
    }

    fn pressure(&self, at: Vec2) -> f32 {
        let eddy = |center: Vec2| (-0.7 * at.distance_squared(center)).exp();
        eddy(self.center) - eddy(-self.center)
    }

    /// The flow runs along the lines of equal pressure.
    fn flow(&self, at: Vec2) -> Vec2 {
        let rise = |step: Vec2| self.pressure(at + step) - self.pressure(at - step);
        Vec2::new(rise(0.01 * Vec2::X), rise(0.01 * Vec2::Y)).perp() / 0.02
    }
}

/// The two nodes that change, and what does not change about the arrows.
struct Plot {
    surface: NodeId,
    arrows: NodeId,
    arrow: Mesh,
    sites: Vec<Vec3>,
}

impl Plot {
    fn build(scene: &mut Scene) -> pleach::Result<Self> {
        scene.set_up(Axis::Z);
        let root = scene.root();

        // A colour map names a scalar. A height field has its heights as one.
        let pressure = ColorMap::new(HeightField::HEIGHT, -1.0..=1.0).palette(Palette::BlueRed);
        let speed = ColorMap::new("speed", 0.0..=1.2);
        let legend = |anchor, title, map| Legend::new(anchor).heading(title).color_map(map);
        scene.add(root, legend(ScreenAnchor::TopLeft, "Pressure, Pa", &pressure))?;
        scene.add(root, legend(ScreenAnchor::TopRight, "Speed, m/s", &speed))?;
        let surface = scene.add(root, Node::new().name("pressure").color_map(pressure))?;
        let arrows = scene.add(root, Node::new().name("flow").color_map(speed))?;

        let bounds =
            Aabb::from_iter([Vec3::new(-REACH, -REACH, FLOOR), Vec3::new(REACH, REACH, 1.0)]);
        scene.add(root, AxesBox::new(bounds, Axis::Z).titles(["x, m", "y, m", "p, Pa"]))?;

        let place = |nth: u16| REACH * ((f32::from(nth) + 0.5) / f32::from(ARROWS) * 2.0 - 1.0);
        let site = |nth| Vec3::new(place(nth % ARROWS), place(nth / ARROWS), FLOOR + 0.1);
        let sites = (0..ARROWS * ARROWS).map(site).collect();
        let arrow = Arrow::new(0.5).widened(1.8).into_mesh()?;
        Ok(Self { surface, arrows, arrow, sites })
    }

    fn show(&self, scene: &mut Scene, field: &Field) -> pleach::Result<()> {
        // A dynamic mesh is not hashed, and takes over the buffers of the one before.
        let height = |x, y| field.pressure(Vec2::new(x, y));
        let surface = HeightField::from_fn([200, 200], -REACH..=REACH, -REACH..=REACH, height);
        scene.edit(self.surface)?.set_mesh(surface.dynamic())?;

        // All the arrows are one node, and one draw.
        let flow =
            Vec::from_iter(self.sites.iter().map(|at| field.flow(at.truncate()).extend(0.0)));
        let speeds = Vec::from_iter(flow.iter().map(|velocity| velocity.length()));
        let arrows = Instances::new(&self.arrow, self.sites.clone())?
            .directions(flow)
            .sizes(speeds.iter().map(|speed| 0.3 + 0.7 * speed))
            .scalar("speed", speeds);
        scene.edit(self.arrows)?.set_instances(arrows)?;
        Ok(())
    }
}

#[cfg(test)]
mod tests;
