//! Lists that are edited and drawn again under the same revision.

use pleach_gl::Headless;
use pleach_graph::{DrawList, InstancePose, Light, Material, ShadowPass};
use pleach_math::{Color, Vec3, Vec4};
use pleach_mesh::Cube;

use crate::on_each_gl;
use crate::stage::{Stage, shift};

/// Three cubes behind a plane that misses them.
fn cubes() -> Stage {
    let mut stage = Stage::new();
    let places = [-2.0, 0.0, 2.0].map(|x| shift(x, 0.0, 0.0));
    stage.add(Cube::new(1.0), Material::lambert(Color::RED), places);
    stage.cut([Vec4::new(0.0, 0.0, -1.0, 5.0)]).sun(Vec3::Z);
    stage
}

/// The edit makes GL read more, so it must be uploaded as if the revision were new.
#[track_caller]
fn assert_is_noticed(gl: &mut Headless, edit: impl Fn(&mut DrawList)) {
    let mut stage = cubes();
    stage.render(gl);
    let mut clone = stage.list.clone();
    edit(&mut clone);
    let picture = gl.render(&clone).unwrap();
    assert!(gl.stats().bytes_uploaded > 0);
    assert_eq!(picture, Stage { list: clone }.render(gl));
}

#[test]
fn a_moved_section_plane_has_its_caps() {
    on_each_gl(|gl| assert_is_noticed(gl, |list| list.sections[0].w = 0.0));
}

#[test]
fn more_instances_poses_lights_or_shadows_are_uploaded() {
    on_each_gl(|gl| {
        assert_is_noticed(gl, |list| {
            list.instances.extend_from_within(..);
            list.batches[0].instances = 3..6;
        });
        assert_is_noticed(gl, |list| {
            list.poses = vec![InstancePose::default(); 3];
            list.batches[0].poses = 0..3;
        });
        assert_is_noticed(gl, |list| {
            list.lights.push_mut(list.lights[0]).light = Light::point().intensity(0.5);
        });
        assert_is_noticed(gl, |list| {
            list.shadows.push(ShadowPass { casters: list.clone(), ..ShadowPass::default() });
            list.shadow_map_size = 16;
        });
    });
}

#[test]
fn casters_follow_the_revision_of_the_list_that_holds_them() {
    on_each_gl(|gl| {
        let mut stage = cubes();
        stage
            .list
            .shadows
            .push(ShadowPass { casters: stage.list.clone(), ..ShadowPass::default() });
        stage.list.shadow_map_size = 16;
        stage.render(gl);
        stage.render(gl);
        let with_casters = gl.stats().bytes_uploaded;
        stage.list.shadows[0].casters.revision += 1;
        stage.render(gl);
        assert_eq!(gl.stats().bytes_uploaded, with_casters);
    });
}
