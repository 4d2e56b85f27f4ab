//! A failure is one line and exit status 1, and leaves the files as they were.

use std::process::Command;

use serde_json::json;

use crate::Folder;

#[track_caller]
fn check(folder: &Folder, command: &mut Command, expected: &str) {
    let before = folder.names();
    let output = command.output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    let line = said.strip_suffix('\n').unwrap_or("\n");
    assert!(line.contains(expected) && !line.contains(char::is_control), "{command:?}: {said:?}");
    assert_eq!((output.status.code(), output.stdout, folder.names()), (Some(1), vec![], before));
}

#[test]
fn bad_files_and_arguments_are_named() {
    let folder = Folder::new();
    folder.write("bad.obj", "v 0 0 0\nf 1 2 3\n");
    folder.write("bare.obj", format!("mtllib gone.mtl\n{}", crate::OBJ));
    for (arguments, expected) in [
        ("info gone.glb", "error: gone.glb: No such file"),
        ("info a\n\u{1b}b.glb", r"a\n\u{1b}b.glb: No such file"),
        ("info --a\u{1b}]0;\u{9b}b", "unexpected argument"),
        ("convert flag.obj a\n\u{202e}/b.glb", r"a\n\u{202e}/b.glb: No such file"),
        ("render flag.obj -o a\n\u{1b}/b.png", "/b.png: No such file"),
        ("info flag.bin", "flag.bin: a model that is not"),
        ("info bad.obj", "error: bad.obj: line 2"),
        ("view flag.obj bad.obj --headless", "error: bad.obj: line 2"),
        ("render bad.obj -o a.png", "error: bad.obj: line 2"),
        (
            "info flag.gltf --animation 1",
            r#"flag.gltf: there is no animation "1"; it has 0 "slide""#,
        ),
        ("info bare.obj --animation 0", r#"bare.obj: there is no animation "0"; it has none"#),
        ("info flag.gltf --time NaN", "flag.gltf: "),
        ("info flag.obj --unit furlong", "expected mm, cm"),
        ("info flag.obj --up w", "x, y, z"),
        ("info", "<FILE>"),
        ("draw flag.obj", "'draw'"),
        ("render flag.gltf -o a.png --camera c", r#"no camera "c"; it has 0 "close", 1 "away""#),
        ("render flag.obj -o a.png --background red", "expected '#rrggbb'"),
        ("render flag.obj -o a.png --size 0x5", "--size must be"),
        ("render flag.obj -o a.png --size 30000x30000", "--size must be"),
        ("render flag.obj -o a.jpg", "ends in .png"),
        ("convert bad.obj a.glb", "error: bad.obj: line 2"),
        ("convert bare.obj a.las", "error: a.las: saving as anything but"),
        ("convert bare.obj gone/a.glb", "error: gone/a.glb: "),
        ("render bare.obj -o gone/a.png", "error: cannot write gone/a.png"),
    ] {
        check(&folder, &mut folder.pleach(arguments), expected);
    }
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let (folder, (reader, pipe)) = (Folder::new(), std::io::pipe().unwrap());
    drop(reader);
    let mut info = folder.pleach("info flag.obj");
    check(&folder, info.stdout(pipe.try_clone().unwrap()), "cannot write to standard output");
    assert_eq!(info.stderr(pipe).status().unwrap().code(), Some(1));
}

#[cfg(target_os = "linux")]
#[test]
fn no_display_and_no_driver_are_explained() {
    let folder = Folder::new();
    check(&folder, &mut folder.pleach("view flag.obj"), "no display");
    let mut render = folder.pleach("render flag.obj -o a.png");
    render.env("__EGL_VENDOR_LIBRARY_FILENAMES", folder.path("no-driver.json"));
    check(&folder, &mut render, "flag.obj: no headless GL context");
}

/// A limit on the size of files stands in for a disk that fills part of the way through.
#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_leaves_the_old_file() {
    let folder = Folder::new();
    for (arguments, out) in
        [("render flag.gltf -o old.png", "old.png"), ("convert flag.gltf old.glb", "old.glb")]
    {
        folder.write(out, "old");
        let mut shell = folder.program("sh");
        shell.args(["-c", &format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {arguments}")]);
        shell.arg(env!("CARGO_BIN_EXE_pleach")).env("MESA_SHADER_CACHE_DISABLE", "true");
        check(&folder, &mut shell, out);
        assert_eq!(std::fs::read(folder.path(out)).unwrap(), b"old");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_standard_output_is_explained() {
    let folder = Folder::new();
    for arguments in ["info flag.obj", "info flag.obj --json", "--help"] {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        check(&folder, folder.pleach(arguments).stdout(full), "No space left on device");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_folder_that_cannot_be_written_keeps_its_files() {
    use std::fs;
    use std::os::unix::fs::{MetadataExt, PermissionsExt};

    let folder = Folder::new();
    let set_mode = |mode| fs::set_permissions(folder.path(""), fs::Permissions::from_mode(mode));
    let commands = [("render flag.obj -o", "old.png"), ("convert flag.obj", "old.glb")];
    commands.iter().for_each(|(_, out)| folder.write(out, "old"));
    set_mode(0o555).unwrap();
    for (arguments, out) in commands {
        // Permissions bind the superuser only once it has given up its capabilities.
        let is_root = folder.path("").metadata().unwrap().uid() == 0;
        let mut command = folder.program(if is_root { "setpriv" } else { "env" });
        command.args(is_root.then_some("--bounding-set=-all")).arg(env!("CARGO_BIN_EXE_pleach"));
        check(&folder, command.args(arguments.split(' ')).arg(out), "Permission denied");
        assert_eq!(fs::read(folder.path(out)).unwrap(), b"old");
    }
    set_mode(0o755).unwrap();
}

#[test]
fn a_file_or_a_picture_past_a_limit_is_refused() {
    let (folder, mut file) = (Folder::new(), crate::gltf());
    file["accessors"][0] = json!({ "componentType": 5126, "type": "VEC3", "count": 999_999_999 });
    folder.write("huge.gltf", file.to_string());
    for (arguments, expected) in [
        ("info huge.gltf", "decoded bytes, and the limit is"),
        ("render huge.gltf -o a.png", "decoded bytes, and the limit is"),
        ("convert huge.gltf a.glb", "decoded bytes, and the limit is"),
        ("render flag.obj -o a.png --size 8193x8192", "no more pixels than 8192x8192"),
        ("render flag.obj -o a.png --size 4000000000x1", "1 to 32767 each way"),
        ("render flag.obj -o a.png --size 99999999999x1", "--size"),
    ] {
        check(&folder, &mut folder.pleach(arguments), expected);
    }
}
