//! Twenty robot arms in a Z-up scene, each posed by a thread of its own. A click highlights a link.

use std::thread;
use std::time::{Duration, Instant};

use pleach::prelude::*;
use pleach::viewer::Remote;

/// From the base up: each link's name, the axis of the joint that turns it, and its length.
const LINKS: [(&str, Vec3, f32); 4] = [
    ("turret", Vec3::Z, 0.3),
    ("upper arm", Vec3::Y, 0.8),
    ("forearm", Vec3::Y, 0.6),
    ("hand", Vec3::Y, 0.3),
];

fn main() -> pleach::Result<()> {
    let mut scene = Scene::new();
    scene.set_up(Axis::Z);
    let floor = Node::mesh(Plane::new(12.5, 10.0)).name("floor").color(Color::srgb_hex(0x566074));
    let floor = scene.add(scene.root(), floor)?;

    // Occurrences of one arm would share a pose. Duplicates share only the meshes.
    let pattern = scene.insert(arm())?;
    let mut arms = Vec::new();
    for index in 0..20 {
        let place = [f64::from(index % 5) - 2.0, f64::from(index / 5) - 1.5, 0.0];
        let stand = Node::translation(DVec3::from(place) * 2.4).name(format!("arm {index}"));
        let arm = scene.duplicate(&pattern)?.hook;
        scene.add(scene.root(), stand.child(&arm))?;
        let joints = LINKS.iter().map(|&(name, ..)| scene.find(&arm, name));
        arms.push(joints.collect::<Result<Vec<_>, _>>()?);
    }

    let viewer = Viewer::new(scene).title("Robots").size([960, 540]);
    for (index, joints) in (0..).zip(arms) {
        let remote = viewer.remote();
        thread::spawn(move || control(&remote, &joints, f64::from(index)));
    }
    println!("Click a link.");
    viewer.look_at([5.0, -14.0, 8.5], [0.0, -0.5, 0.0]).run(|scene, frame| {
        if let Some(hit) = frame.clicked(scene) {
            let path = scene.path(hit.path)?;
            println!("{path}");
            frame.highlights_mut().clear();
            if path.node().id() != floor {
                frame.highlights_mut().push(Highlight::content(hit.path, Color::GREEN));
            }
        }
        Ok(())
    })
}

/// Each joint is at the end of the link before it.
fn arm() -> Node {
    let chain = LINKS.iter().rev().fold(Node::new(), |rest, &(name, axis, length)| {
        let link = Node::mesh(Capsule::new(0.08 + length / 12.0, length));
        Node::hinge(axis)
            .name(name)
            .child(link.translate(Vec3::Z * length / 2.0))
            .child(Node::translation(Vec3::Z * length).child(rest))
    });
    let base = Node::mesh(Cylinder::new(0.4, 0.2)).name("base").color(Color::srgb_hex(0x1c2233));
    base.translate(Vec3::Z * 0.1).child(chain.color(Color::srgb_hex(0xff8a2a)))
}

/// Stands in for a robot's controller, and sends a pose 50 times a second until the viewer closes.
fn control(remote: &Remote, joints: &[NodeId], phase: f64) -> pleach::Result<()> {
    let start = Instant::now();
    loop {
        let time = start.elapsed().as_secs_f64() + phase;
        let swing = deg(35.0 + 25.0 * time.sin());
        let angles = [deg(40.0 * time), swing - deg(20.0), swing * 1.5, swing];
        let pose: Vec<_> = joints.iter().copied().zip(angles).collect();
        // One edit sets all the joints, so no picture shows half a pose.
        remote.edit(move |scene, _| {
            for (joint, angle) in pose {
                scene.edit(joint)?.set_angle(angle)?;
            }
            Ok(())
        })?;
        thread::sleep(Duration::from_millis(20));
    }
}
