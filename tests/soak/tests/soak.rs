//! A short run of the soak.

use std::process::Command;

#[test]
fn a_short_soak_passes() {
    let mut soak = Command::new(env!("CARGO_BIN_EXE_pleach-soak"));
    // llvmpipe adds 4 MiB whenever its threads fall further behind than before, and glibc moves its
    // threshold for mapping such blocks. One short lap is not enough for those to settle.
    soak.envs([("LP_NUM_THREADS", "0"), ("MALLOC_MMAP_THRESHOLD_", "131072")]);
    let soak = soak.args(["--frames", "600"]).output().unwrap();
    let [out, err] = [&soak.stdout, &soak.stderr].map(|text| String::from_utf8_lossy(text));
    assert!(soak.status.success() && out.contains("lap 4 ends"), "{out}{err}");
}
