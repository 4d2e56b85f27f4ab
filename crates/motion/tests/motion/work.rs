//! Large scenes cost no more than they must, and the short cuts change no answer.

use allocation_counter::measure;
use pleach_graph::{Node, NodeId};
use pleach_math::{Color, DVec3, Quat, deg};
use pleach_motion::{
    Behaviour, Channel, Clip, NodeMotion, Orbit, Rig, Route, SceneClips, SceneMotion, Spin,
};

use crate::{Stage, assert_near, slide};

fn numbered(count: usize) -> impl Iterator<Item = Node> {
    (0..count).map(|number| Node::new().name(number.to_string()))
}

fn clip_on(names: impl IntoIterator<Item = String>) -> Clip {
    Clip::new("", names.into_iter().map(|name| slide(&*name, &[(0.0, 1.0)]))).unwrap()
}

#[test]
fn adding_a_clip_copies_none_of_those_before_it() {
    let mut stage = Stage::default();
    let rig = stage.add(Node::new().children(numbered(50)));
    let clip = clip_on((0..50).map(|number| number.to_string()));
    let mut add =
        |count| measure(|| (0..count).for_each(|_| stage.scene.add_clip(rig, &clip).unwrap()));
    let [first, _, last] = [10, 200, 10].map(|count| add(count).count_total);
    assert!(last <= first, "{first} allocations, and then {last}");
}

#[test]
fn many_routes_by_name_lead_where_a_search_does() {
    let mut stage = Stage::default();
    let named = |name: &str| Node::new().name(name);
    let deeper = named("deep").children(["near", "twin", "twin", "far"].map(named));
    let rig = stage.add(Node::new().children(numbered(20)).child(deeper).child(named("near")));
    let names = || (0..20).map(|number| number.to_string());
    let routes = Vec::from_iter(names().chain(["near", "far", "deep/near"].map(String::from)));
    stage.scene.add_clip(rig, clip_on(routes.clone())).unwrap();
    let scene = &mut stage.scene;
    let expected = Vec::from_iter(routes.iter().map(|route| scene.find(rig, route).unwrap()));
    assert_eq!(scene.rigs()[0].1.targets(0), Some(&expected[..]));
    assert!(scene.add_clip(rig, clip_on(names().chain(["twin".into()]))).is_err());
    assert_eq!(scene.rigs()[0].1.clips().len(), 1);
}

#[test]
fn each_link_of_a_chain_rests_in_the_colour_that_it_inherits() {
    let mut stage = Stage::default();
    let lower = Node::new().color(Color::linear(0.0, 1.0, 0.0)).child(Node::new());
    let upper = Node::new().child(Node::new().child(lower));
    let rig = stage.add(Node::new().color(Color::linear(1.0, 0.0, 0.0)).child(upper));
    let tint = |position| Channel::color(Route::Position(position), [(0.0, Color::BLUE)]);
    stage.scene.add_clip(rig, Clip::new("", [2, 1, 4, 3].map(tint)).unwrap()).unwrap();
    let (_, rest) =
        stage.scene.node(rig).unwrap().attachment::<Rig>().unwrap().to_parts(&stage.scene);
    let reds = Vec::from_iter(rest.iter().map(|rest| (rest.value[0], rest.inherits)));
    assert_eq!(reds, [(1.0, true), (1.0, true), (0.0, true), (0.0, false)]);
}

#[test]
fn rotations_blend_at_a_steady_rate_however_far_apart() {
    for degrees in [0.01, 1.0, 40.0, 120.0, 179.0] {
        let mut stage = Stage::default();
        let rig = stage.add(Node::new());
        for (clip, (degrees, weight)) in
            [(degrees, 0.3), (degrees / 2.0, 0.2)].into_iter().enumerate()
        {
            let turn = Channel::rotation(Route::ROOT, DVec3::Z, [(0.0, deg(degrees))]);
            let turn = if clip == 0 { turn } else { turn.smooth() };
            stage.scene.add_clip(rig, Clip::new("", [turn]).unwrap()).unwrap();
            stage.scene.player(rig, clip).unwrap().set_weight(weight).unwrap();
        }
        let expected = Quat::from_rotation_z((0.4 * degrees).to_radians() as f32).as_dquat();
        assert_near(stage.at(0.0).world(rig).unwrap().point(DVec3::X), expected * DVec3::X);
    }
}

#[test]
fn an_edit_beside_many_spins_does_not_schedule_them_again() {
    let mut stage = Stage::default();
    (0..1000).for_each(|_| _ = stage.add(Node::new().behave(Spin::new(DVec3::Y, deg(1.0)))));
    stage.at(0.5);
    stage.add(Node::new());
    stage.scene.set_threaded(false);
    assert!(measure(|| _ = stage.at(1.0)).bytes_total < 1000);
}

#[test]
fn what_a_closure_does_to_a_later_behaviour_shows_at_once() {
    let mut stage = Stage::default();
    let top = stage.add(Node::new());
    let fails =
        || Node::new().behave(Behaviour::new(|_, _| Err(pleach_graph::Failure::new("ran"))));
    let [freed, changed]: [NodeId; 2] = [(); 2].map(|()| stage.scene.add(top, fails()).unwrap());
    let meddle = Behaviour::new(move |scene, _| {
        scene.remove(freed)?;
        scene.update();
        Ok(scene.behave(changed, Orbit::new(3.0, 1.0))?)
    });
    stage.scene.behave(top, meddle).unwrap();
    stage.assert_xs(changed, &[(1.0, 3.0)]);
}
