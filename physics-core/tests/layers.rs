//! The top-level modules of this crate form layers, so there is no cycle between them.

use std::fs;
use std::path::{Path, PathBuf};

fn source() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// The modules in the order in which `lib.rs` declares them, which is from the bottom up.
fn layers() -> Vec<String> {
    let text = fs::read_to_string(source().join("lib.rs")).unwrap();
    let name = |line: &str| {
        Some(line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';')?.to_owned())
    };
    text.lines().filter_map(name).collect()
}

fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

/// The first name of each path that starts at the crate's root, in a file that is `depth` modules below it.
fn roots_used(text: &str, depth: usize) -> Vec<String> {
    // A test module is one deeper, and a path that a macro's caller resolves cannot make a cycle.
    let code = text.split("#[cfg(test)]").next().unwrap().replace("$crate::", "");
    let code: Vec<&str> = code.lines().map(|line| line.split("//").next().unwrap()).collect();
    let code = code.join("\n").replace(&"super::".repeat(depth), "crate::");
    let first_name = |rest: &str| rest.chars().take_while(|&it| it.is_alphanumeric() || it == '_').collect();
    code.split("crate::").skip(1).map(first_name).collect()
}

#[test]
fn each_module_uses_only_the_layers_below_it() {
    let layers = layers();
    assert!(layers.len() > 5 && layers[0] == "base", "{layers:?}");
    // These use the public API by its exported names, and nothing uses them.
    let is_client = |layer: &str| matches!(layer, "gltf" | "prelude");
    for (height, layer) in layers.iter().enumerate().filter(|(_, layer)| !is_client(layer)) {
        for file in files(&source().join(layer)) {
            let depth =
                file.strip_prefix(source()).unwrap().iter().count() - usize::from(file.ends_with("mod.rs"));
            for used in roots_used(&fs::read_to_string(&file).unwrap(), depth) {
                let is_allowed = layers[..=height].contains(&used) && !is_client(&used);
                assert!(
                    is_allowed,
                    "{} uses `crate::{used}`, which is no layer below `{layer}`",
                    file.display()
                );
            }
        }
    }
}

#[test]
fn a_path_is_found_however_it_is_written() {
    let text =
        "use crate::engine::Engine; // crate::debug\nuse super::super::format::v2;\nuse crate::{a, b};";
    assert_eq!(roots_used(text, 2), ["engine", "format", ""]);
}
