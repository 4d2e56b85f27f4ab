//! Replacing files in a temporary folder.

use std::path::Path;
use std::{fs, io};

use pleach_file::Destination;

fn write(path: impl AsRef<Path>, text: &str) -> io::Result<()> {
    Destination::new(path)?.replace(|file| file.write_all(text.as_bytes()))
}

fn count(folder: &Path) -> usize {
    fs::read_dir(folder).unwrap().count()
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("part");
    write(&path, "old").unwrap();
    let outcome = Destination::new(&path).unwrap().replace(|file| {
        file.write_all(&[0; 100_000])?;
        Err(io::Error::other("the disk is full"))
    });
    assert!(outcome.is_err());
    assert_eq!(fs::read_to_string(path).unwrap(), "old");
    assert_eq!(count(folder.path()), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn a_program_that_is_killed_while_it_writes_has_left_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let outcome = Destination::new(folder.path().join("part")).unwrap().replace(|file| {
        file.write_all(&[0; 100_000])?;
        assert_eq!(count(folder.path()), 0);
        io::Result::Ok(())
    });
    outcome.unwrap();
    assert_eq!(count(folder.path()), 1);
}

#[cfg(unix)]
#[test]
fn links_are_written_through_even_if_they_dangle() {
    use std::os::unix::fs::symlink;

    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::create_dir(path("builds")).unwrap();
    symlink("builds/next", path("latest")).unwrap();
    symlink(path("builds/seventh"), path("builds/next")).unwrap();
    write(path("latest"), "new").unwrap();
    assert!(path("latest").is_symlink() && path("builds/next").is_symlink());
    assert_eq!(fs::read_to_string(path("builds/seventh")).unwrap(), "new");

    symlink("loop", path("loop")).unwrap();
    symlink("nowhere/part", path("lost")).unwrap();
    for link in ["loop", "lost"] {
        assert!(write(path(link), "new").is_err() && path(link).is_symlink());
    }
}
