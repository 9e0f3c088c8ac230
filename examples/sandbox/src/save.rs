//! Writes a file so that a failure half way leaves the old one whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, ensure};

use crate::scene::is_gltf;

/// Refuses, before a long run, what could not be saved or would destroy a level.
pub(crate) fn check_target(path: &Path) -> anyhow::Result<()> {
    let name = path.display();
    ensure!(!is_gltf(path), "{name}: --save writes a scene file, not glTF: end the name in .json");
    ensure!(!path.is_dir(), "{name}: it is a folder");
    ensure!(path.with_file_name(".").is_dir(), "{name}: its folder does not exist");
    Ok(())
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
