//! Listing a file's scalars, and colouring it by one.

use serde_json::json;

use crate::Folder;

const PLY: &str = "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n\
    property float z\nproperty float heat\nelement face 1\nproperty list uchar int vertex_indices\n\
    end_header\n0 0 0 -5\n1 0 0 20\n0 2 0 10\n3 0 1 2\n";

#[test]
fn a_scalar_is_listed_and_drawn_with_a_legend() {
    let folder = Folder::new();
    folder.write("plate.ply", PLY);
    assert!(folder.run("info plate.ply").0.contains("scalars     1\n  \"heat\", -5 to 20\n"));
    assert_eq!(
        folder.json("plate.ply")["scalars"],
        json!([{ "name": "heat", "min": -5.0, "max": 20.0 }])
    );

    // The plate is in the middle half, and the legend is to the right of that.
    let reds_and_blues = |more: &str| {
        folder
            .run(&format!("render plate.ply -o a.png --size 480x240 --background #000000 {more}"));
        let picture = folder.open("a.png");
        [120..360, 360..480].map(|columns| {
            let has = |own: usize, other: usize| {
                let mut pixels = picture.enumerate_pixels().filter(|(x, ..)| columns.contains(x));
                pixels.any(|(.., pixel)| pixel[own] / 2 > pixel[other].max(20))
            };
            [has(0, 2), has(2, 0)]
        })
    };
    assert_eq!(reds_and_blues(""), [[false; 2]; 2]);
    assert_eq!(reds_and_blues("--color-by heat --palette blue-red"), [[true; 2]; 2]);
    assert_eq!(
        reds_and_blues("--color-by heat --palette blue-red --range -9,-6")[0],
        [true, false]
    );

    let said = folder.refusal("render plate.ply -o a.png --color-by hot");
    assert!(said.contains(r#"has a scalar named "hot": it has "heat""#), "{said}");
}
