//! STEP's option, in each command.

use crate::Folder;

#[test]
fn a_finer_tolerance_gives_more_triangles() {
    let folder = Folder::new();
    folder.write("a.step", include_str!("../../../../crates/io/tests/io/bearing.step"));
    let sizes = ["1mm", "1e-5"].map(|tolerance| {
        folder.run(&format!("convert a.step a.stl --step-tolerance {tolerance}"));
        std::fs::metadata(folder.path("a.stl")).unwrap().len()
    });
    assert!(5 * sizes[0] < sizes[1], "{sizes:?}");
    folder.run("render a.step -o a.png --size 32x32 --step-tolerance 1mm --tolerance 0.5");
}
