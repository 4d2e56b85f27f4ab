//! A short run of the soak.

use std::process::Command;

#[test]
fn a_short_soak_passes() {
    let soak = Command::new(env!("CARGO_BIN_EXE_pleach-soak")).args(["--frames", "600"]).output();
    let soak = soak.unwrap();
    let [out, err] = [&soak.stdout, &soak.stderr].map(|text| String::from_utf8_lossy(text));
    assert!(soak.status.success() && out.contains("lap 4 ends"), "{out}{err}");
}
