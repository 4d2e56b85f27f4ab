//! Headless contexts, pictures and their files.

use pleach_gl::{Api, GlError, Headless};
use pleach_graph::Material;
use pleach_math::{Color, UVec2};

use crate::stage::{MIDDLE, Stage, shift, square};
use crate::{APIS, assert_pixel, on_each_gl};

/// Three pixels by two, red at the top right.
fn tiny() -> Stage {
    let mut stage = Stage::new();
    stage.add(square(3.0), Material::unlit(Color::RED), [shift(3.25, 1.6, 0.0)]);
    stage.list.size = UVec2::new(3, 2);
    stage
}

#[test]
fn a_picture_comes_back_top_row_first() {
    let [black, red] = [Color::BLACK, Color::RED].map(Color::to_srgb8);
    on_each_gl(|gl| {
        let picture = tiny().render(gl);
        assert_eq!(picture.size(), UVec2::new(3, 2));
        assert_eq!(picture.pixels(), [black, black, red, black, black, black]);
        assert_eq!(picture.pixel(3, 0), [0; 4]);
    });
}

#[test]
fn contexts_on_one_thread_keep_out_of_each_others_way() {
    let apis = APIS.into_iter().chain([Api::Desktop]);
    let mut contexts: Vec<_> = apis.map(|api| Headless::with_api(api).unwrap()).collect();
    let mut stage = Stage::with(square(4.0), Material::unlit(Color::GREEN));
    while !contexts.is_empty() {
        for headless in &mut contexts {
            assert_pixel(&stage.render(headless), MIDDLE, Color::GREEN);
        }
        contexts.remove(0);
    }
}

#[test]
fn sizes_past_the_limits_are_refused_and_the_next_picture_is_drawn() {
    on_each_gl(|gl| {
        let mut stage = tiny();
        let first = stage.render(gl);
        for size in [[0, 5], [1 << 20, 1], [8192, 8193], [u32::MAX; 2]] {
            stage.list.size = size.into();
            assert!(matches!(gl.render(stage.revised()), Err(GlError::PictureSize { .. })));
        }
        assert_eq!(tiny().render(gl), first);
    });
}

#[test]
fn a_batch_that_reaches_outside_its_list_is_refused() {
    let mut stage = tiny();
    stage.batch().instances = 0..2;
    on_each_gl(|gl| assert!(matches!(gl.render(stage.revised()), Err(GlError::BatchRange(0)))));
}

#[test]
fn a_png_holds_the_picture_and_a_failure_leaves_nothing_behind() {
    let picture = tiny().render(&mut Headless::new().unwrap());
    let folder = tempfile::tempdir().unwrap();
    let [file, taken] = ["picture.png", "taken"].map(|name| folder.path().join(name));
    std::fs::write(&file, "old").unwrap();
    picture.save_png(&file).unwrap();
    assert_eq!(image::open(&file).unwrap().as_bytes(), picture.rgba());

    std::fs::create_dir(&taken).unwrap();
    assert!(picture.save_png(&taken).unwrap_err().to_string().contains("taken"));
    let message = picture.save_png(taken.join("a\n\x1b[2J/b.png")).unwrap_err().to_string();
    assert!(!message.contains(char::is_control), "{message:?}");
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}
