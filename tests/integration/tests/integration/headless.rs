//! The options that every viewer takes.

use std::fs;
use std::path::Path;

use crate::probe;

/// Whether the probe succeeds, and what it tells the user.
fn run(folder: &Path, options: &str) -> (bool, String) {
    let output = probe().args(options.split_whitespace()).current_dir(folder).output().unwrap();
    (output.status.success(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn the_same_time_gives_the_same_picture_alone_or_in_a_sequence() {
    let folder = tempfile::tempdir().unwrap();
    let (succeeded, said) = run(folder.path(), "--headless --size 64x48 --time 1.5");
    assert!(succeeded && said.ends_with("Wrote picture.png\n"), "{said}");
    assert!(run(folder.path(), "--out film.png --size 64x48 --time 1 --frames 3 --fps 4").0);

    let open = |name| image::open(folder.path().join(name)).unwrap().into_rgba8();
    assert_eq!(open("picture.png").dimensions(), (64, 48));
    assert!(open("picture.png") == open("film-0002.png"));
    assert!(open("picture.png") != open("film-0001.png"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 4);
}

#[test]
fn a_mistake_gets_one_line_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for (options, cause) in [
        ("--headless --size 0x10", "--size must be"),
        ("--headless --time NaN", "--time must be"),
        ("--frames 0", "--frames must be"),
        ("--frames 2 --fps 0", "--fps must be"),
        ("--out notes.txt", "--out must be"),
        ("--out missing/picture.png", "cannot write missing/picture.png"),
        ("--headless --size 30000x30000", "--size must be"),
        ("--size 30000x30000", "--size must be"),
    ] {
        let (succeeded, said) = run(folder.path(), options);
        assert!(
            !succeeded && said.contains(cause) && said.lines().count() == 1,
            "{options}: {said}"
        );
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn a_files_name_stays_on_its_line() {
    let folder = tempfile::tempdir().unwrap();
    for (out, line) in [("a\nb.png", r"Wrote a\nb.png"), ("a\nb/c.png", "cannot write a")] {
        let output = probe().args(["--size", "8x8", "--out", out]).current_dir(&folder).output();
        let said = String::from_utf8(output.unwrap().stderr).unwrap();
        assert!(said.contains(line) && said.lines().count() == 1, "{said}");
    }
}

#[test]
fn a_closed_pipe_spoils_neither_a_picture_nor_a_failure() {
    let folder = tempfile::tempdir().unwrap();
    let (_, pipe) = std::io::pipe().unwrap();
    for (options, code) in [("--size 8x8 --frames 2", 0), ("--frames 0", 1), ("--what", 2)] {
        let mut probe = probe();
        probe.args(options.split(' ')).current_dir(&folder).stderr(pipe.try_clone().unwrap());
        assert_eq!(probe.output().unwrap().status.code(), Some(code), "{options}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    assert!(probe().arg("--help").stdout(pipe).status().unwrap().success());
}

/// A limit on the size of files stands in for a disk that fills part of the way through.
#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_gets_one_line_and_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", "trap '' XFSZ; ulimit -f 1; exec \"$0\" --headless"]);
    shell.arg(probe().get_program()).env("MESA_SHADER_CACHE_DISABLE", "true");
    let output = shell.current_dir(&folder).output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(said.contains("cannot write picture.png") && said.lines().count() == 1, "{said}");
    assert_eq!((output.status.code(), fs::read_dir(&folder).unwrap().count()), (Some(1), 0));
}
