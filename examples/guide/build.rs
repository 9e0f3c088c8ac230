//! Makes a documented module of the README and of each page of the manual, so that no page goes untested.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let root = Path::new(&env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join("../..");
    let mut pages = vec![root.join("README.md")];
    for entry in fs::read_dir(root.join("docs"))? {
        pages.push(entry?.path());
    }
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md"));
    // The plugin's own crate tests this page, which needs Bevy.
    pages.retain(|page| !page.ends_with("bevy.md"));
    pages.sort();

    let module = |page: &PathBuf| {
        let name = page.file_stem().unwrap_or_default().to_string_lossy().to_lowercase().replace('-', "_");
        format!("#[doc = include_str!({page:?})]\nmod {name} {{}}\n")
    };
    println!("cargo::rerun-if-changed={}", root.join("docs").display());
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(out.join("pages.rs"), pages.iter().map(module).collect::<String>())
}
