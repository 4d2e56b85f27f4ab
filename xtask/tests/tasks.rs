//! Runs the tasks in a small workspace, with scripts standing in for the programs that they start.
#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

/// A workspace with two apps, `cli` and `orrery`, and a `PATH` that holds only stand-ins.
struct Sandbox(PathBuf);

impl Sandbox {
    fn new(name: &str, programs: &[&str]) -> Self {
        let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("xtask").join(name);
        if root.exists() {
            fs::remove_dir_all(&root).unwrap();
        }
        let files = [
            (
                "Cargo.toml",
                "[workspace]\nresolver = '3'\nmembers = ['apps/*', 'pleach']\nexclude = ['apps/notes']",
            ),
            (
                "apps/orrery/Cargo.toml",
                "[package]\nname = 'orrery'\nedition = '2024'\ndescription = 'Planets'",
            ),
            ("apps/orrery/src/main.rs", ""),
            (
                "apps/cli/Cargo.toml",
                "[package]\nname = 'the-cli'\nedition = '2024'\ndescription = 'Files'\n\
                 metadata.xtask.viewer-options = false",
            ),
            ("apps/cli/src/main.rs", ""),
            ("apps/notes/idea.txt", ""),
            (
                "pleach/Cargo.toml",
                "[package]\nname = 'pleach'\nedition = '2024'\n[features]\ngl = []",
            ),
            ("pleach/src/lib.rs", ""),
            ("README.md", "```sh\nls\n```\n```rust\nfn main() {}\n```\n"),
        ];
        for (path, text) in files {
            fs::create_dir_all(root.join(path).parent().unwrap()).unwrap();
            fs::write(root.join(path), text).unwrap();
        }
        let stand_in = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stand-in.sh");
        for program in programs.iter().chain(&["cargo"]) {
            symlink(&stand_in, root.join(program)).unwrap();
        }
        Self(root)
    }

    /// Whether the task succeeded, and what it and the stand-ins printed.
    fn xtask(&self, args: &str, variables: &[(&str, &str)]) -> (bool, String) {
        let output = (Command::new(env!("CARGO_BIN_EXE_xtask")).args(args.split(' ')))
            .current_dir(&self.0)
            .env_clear()
            .envs([("PATH", self.0.as_path()), ("REAL_CARGO", Path::new(env!("CARGO")))])
            .envs(variables.iter().copied())
            .output()
            .unwrap();
        (
            output.status.success(),
            String::from_utf8([output.stderr, output.stdout].concat()).unwrap(),
        )
    }

    #[track_caller]
    fn check(&self, args: &str, variables: &[(&str, &str)], succeeds: bool, ending: &str) {
        let (succeeded, printed) = self.xtask(args, variables);
        assert!(succeeded == succeeds && printed.trim_end().ends_with(ending), "{printed}");
    }
}

#[test]
fn run_lists_the_apps_when_it_is_given_none_of_them() {
    let sandbox = Sandbox::new("list", &[]);
    sandbox.check("run", &[], true, "  orrery  Planets");
    sandbox.check(
        "run oreo",
        &[],
        false,
        "named \"oreo\". The apps are:\n  cli     Files\n  orrery  Planets",
    );
}

#[test]
fn run_writes_a_picture_when_there_is_no_display() {
    let sandbox = Sandbox::new("run", &[]);
    sandbox.check("run orrery", &[], true, "Cargo.toml -- --headless --out orrery.png");
    sandbox.check("run orrery -- --out=a.png", &[], true, "Cargo.toml -- --headless --out=a.png");
    sandbox.check(
        "run orrery -- --headless",
        &[],
        true,
        "Cargo.toml -- --out orrery.png --headless",
    );
    sandbox.check("run cli -- info a.glb", &[], true, "cli/Cargo.toml -- info a.glb");
    sandbox.check("run orrery -- --time 2", &[("DISPLAY", "any")], true, "Cargo.toml -- --time 2");
}

#[test]
fn run_takes_each_listed_binary_of_a_package_as_an_app() {
    let sandbox = Sandbox::new("binaries", &[]);
    let manifest = sandbox.0.join("apps/orrery/Cargo.toml");
    let apps = "\n[package.metadata.xtask.apps]\nmoons = { description = 'Moons' }\n\
                tides = { viewer-options = false }";
    fs::write(&manifest, fs::read_to_string(&manifest).unwrap() + apps).unwrap();
    sandbox.check("run", &[], true, "  moons  Moons\n  tides  Planets");
    sandbox.check("run moons", &[], true, "--bin moons -- --headless --out moons.png");
    sandbox.check("run tides", &[], true, "orrery/Cargo.toml --bin tides --");
    sandbox.check("new tides", &[], false, "is taken");
}

#[test]
fn new_makes_an_app_only_under_a_good_and_free_name() {
    let sandbox = Sandbox::new("new", &[]);
    for name in ["../up", "My-App", "3d", "a\"b"] {
        sandbox.check(&format!("new {name}"), &[], false, "start with a letter");
    }
    sandbox.check("new orrery", &[], false, "is taken");
    sandbox.check("new deps", &[], false, "is taken");
    sandbox.check("new notes", &[], false, "File exists (os error 17)");
    sandbox.check("new my-app", &[], true, "`cargo xtask run my-app`.");
    let read = |path| fs::read_to_string(sandbox.0.join("apps/my-app").join(path)).unwrap();
    assert!(read("Cargo.toml").contains("name = \"my-app\""));
    assert_eq!(read("src/main.rs"), "fn main() {}\n");
    assert_eq!(fs::read_dir(sandbox.0.join("apps")).unwrap().count(), 4);
}

#[test]
fn a_task_fails_at_its_first_failing_step() {
    let sandbox = Sandbox::new("steps", &[]);
    sandbox.check("lint", &[], true, "cargo doc --workspace --no-deps");
    sandbox.check("lint", &[("FAILING", "clippy")], false, "--all-targets -- -D warnings");
    sandbox.check("test transforms", &[("FAILING", "test")], false, "--workspace -- transforms");
}

#[test]
fn lint_checks_each_feature_alone() {
    let (succeeded, printed) = Sandbox::new("features", &[]).xtask("lint", &[]);
    assert!(succeeded && printed.contains("--no-default-features --features gl --"), "{printed}");
}

#[test]
fn the_long_runs_get_the_rest_of_the_arguments() {
    let sandbox = Sandbox::new("long", &[]);
    sandbox.check("soak --help", &[], true, "run --release --package pleach-soak -- --help");
    sandbox.check("scaling mesh", &[], true, "run --release --package pleach-scaling -- mesh");
    sandbox.check("fuzz obj --seconds 5", &[], true, "-max_total_time=5");
}

#[test]
fn wine_runs_the_windows_tests_and_then_drives_windows_programs() {
    let sandbox = Sandbox::new("wine", &["rustup", "xvfb-run", "x86_64-w64-mingw32-gcc"]);
    let (succeeded, printed) = sandbox.xtask("wine", &[]);
    let steps = [
        "rustup target add x86_64-pc-windows-gnu",
        "wineboot --init",
        "bcryptprimitives.dll",
        "--test=gl --test=integration --no-fail-fast --target x86_64-pc-windows-gnu",
        "window::",
    ];
    let places = steps.map(|step| printed.find(step));
    assert!(succeeded && places[0].is_some() && places.is_sorted(), "{printed}");
}

#[test]
fn missing_packages_are_installed_by_root_and_named_to_others() {
    let debian = Sandbox::new("debian", &["apt-get", "dpkg-query", "id", "env", "sudo", "node"]);
    let missing = "libegl-mesa0 libgl1-mesa-dri g++ libopenscenegraph-dev libegl-dev \
                   libassimp-dev f3d xvfb python3-venv libocct-data-exchange-dev npm";
    let bench = "cargo run --release --package pleach-bench -- --peers";
    let as_root = format!("install --no-install-recommends {missing}\n{bench}");
    debian.check("bench --peers", &[("USER_ID", "0")], true, &as_root);
    let as_user = format!("sudo apt-get install {missing}\n{bench}");
    debian.check("bench --peers", &[("USER_ID", "1000")], true, &as_user);

    let (_, elsewhere) = Sandbox::new("elsewhere", &[]).xtask("test", &[]);
    assert!(elsewhere.contains("Debian packages libegl1 ") && elsewhere.contains("xvfb"));
}
