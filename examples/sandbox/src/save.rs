//! Writes a file so that a failure half way leaves the old one whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, ensure};
use physics_core::Engine;
use physics_core::limits::MAX_FILE_SIZE;

use crate::scene::is_gltf;

/// Refuses, before a long run, a place for a scene file that could not be written or would destroy a level.
pub(crate) fn check_scene_target(path: &Path) -> anyhow::Result<()> {
    ensure!(
        !is_gltf(path),
        "{}: --save writes a scene file, not glTF: end the name in .json",
        path.display()
    );
    check_place(path)
}

/// The same for a picture.
pub(crate) fn check_picture_target(path: &Path) -> anyhow::Result<()> {
    let is_scene = is_gltf(path) || path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"));
    ensure!(!is_scene, "{}: --png writes a picture, not a scene: end the name in .png", path.display());
    check_place(path)
}

fn check_place(path: &Path) -> anyhow::Result<()> {
    let name = path.display();
    ensure!(!path.is_dir(), "{name}: it is a folder");
    ensure!(path.with_file_name(".").is_dir(), "{name}: its folder does not exist");
    Ok(())
}

/// Writes a scene file, unless it is too large to be read again.
pub(crate) fn scene(path: &Path, engine: &Engine) -> anyhow::Result<()> {
    let text = engine.snapshot().to_json();
    let (name, size) = (path.display(), text.len());
    ensure!(size <= MAX_FILE_SIZE, "{name}: the scene takes {size} bytes, and the limit is {MAX_FILE_SIZE}");
    replace(path, text.as_bytes())
}

/// Puts `contents` at `path`, in one step.
pub(crate) fn replace(path: &Path, contents: &[u8]) -> anyhow::Result<()> {
    write_and_rename(path, contents).with_context(|| path.display().to_string())
}

fn write_and_rename(path: &Path, contents: &[u8]) -> io::Result<()> {
    let old = path.metadata().ok();
    // Renaming would put a plain file in the place of a pipe or device.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, contents);
    }
    // A link keeps pointing at its file.
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    let draft = path.with_file_name(format!(".physics-sandbox-{}.tmp", std::process::id()));
    let mut file = File::create_new(&draft)?;
    let written = file
        .write_all(contents)
        .and_then(|()| old.map_or(Ok(()), |old| file.set_permissions(old.permissions())))
        .and_then(|()| file.sync_all());
    drop(file);
    written.and_then(|()| fs::rename(&draft, path)).inspect_err(|_| {
        // The first error is the one to report.
        let _ = fs::remove_file(&draft);
    })
}
