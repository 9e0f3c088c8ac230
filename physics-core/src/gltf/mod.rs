//! Imports glTF files: their drawn meshes, the names that other engines read, and the physics extensions.
//!
//! `file` reads bytes and trusts none of them. `lower` rewrites other extensions as Khronos', and `plain` decides
//! what becomes of drawn meshes. `geometry` and `plan` turn the document into plain definitions, without changing
//! the engine. `spawn` hands those to the engine, through its public API.

mod budget;
mod choice;
mod error;
mod file;
mod geometry;
mod import;
mod lower;
mod options;
mod plain;
mod plan;
mod prefab;
mod skin;
mod spawn;
mod tree;
mod warnings;

use std::path::Path;

pub use choice::{GltfCollider, GltfNodeInfo};
pub use error::{GltfCause, GltfError};
pub use import::{GltfImport, GltfNode, GltfWarning};
pub use options::{GltfNaming, GltfOptions};
pub use skin::{GltfRagdoll, GltfRagdollOptions};

use crate::Engine;

/// glTF import, with the feature `gltf`.
impl Engine {
    /// Adds the scene of a `.gltf` or `.glb` file: an entity for each of its nodes, with the colliders, triggers,
    /// bodies and joints that its physics extensions, its names and the options give them. Images and whatever else
    /// physics does not need stay unread. An odd object is repaired or left out, with a warning.
    ///
    /// ```no_run
    /// use physics_core::{Engine, GltfError, GltfOptions};
    ///
    /// fn load_level(engine: &mut Engine) -> Result<(), GltfError> {
    ///     let level = engine.import_gltf("levels/harbour.glb", &GltfOptions::default())?;
    ///     level.warnings().iter().for_each(|warning| eprintln!("{warning}"));
    ///     Ok(())
    /// }
    /// ```
    ///
    /// # Errors
    /// If the file or a buffer that a collider needs is missing, broken, out of bounds, beyond the
    /// [`limits`](crate::limits) or compressed without the feature `draco` or `meshopt`, or if the backend lacks an
    /// ability. The engine is then as it was.
    pub fn import_gltf(
        &mut self,
        path: impl AsRef<Path>,
        options: &GltfOptions,
    ) -> Result<GltfImport, GltfError> {
        let path = path.as_ref();
        let mut options = options.clone();
        options.folder.get_or_insert_with(|| path.with_file_name("."));
        let bytes = file::read(path).map_err(|error| error.in_file(path))?;
        self.import_gltf_bytes(&bytes, &options).map_err(|error| error.in_file(path))
    }

    /// As [`import_gltf`](Self::import_gltf), from the contents of a file. Buffers in other files need a
    /// [folder](GltfOptions::with_folder).
    ///
    /// # Errors
    /// As [`import_gltf`](Self::import_gltf).
    pub fn import_gltf_bytes(
        &mut self,
        bytes: &[u8],
        options: &GltfOptions,
    ) -> Result<GltfImport, GltfError> {
        let mut warnings = warnings::Warnings::default();
        let (mut document, binary) = file::parse(bytes, &mut warnings)?;
        let has_extension = lower::lower(&mut document, &mut warnings)?;
        let mut tree = tree::Tree::new(&document, options.scene)?;
        let reads_names = match options.naming {
            GltfNaming::Automatic => !has_extension,
            GltfNaming::On => true,
            GltfNaming::Off => false,
        };
        if reads_names {
            plain::apply_names(&mut document, &mut tree);
        }
        tree.find_owners(&document);
        let roles = plain::roles(&document, &tree, options, reads_names, &mut warnings);
        tree.unflatten(&document, |node| roles[node] == plain::Role::Solid(geometry::Wrap::Mesh));
        let buffers = file::Buffers::new(&document, binary, options);
        let forms = geometry::Forms::new(&document, &tree, buffers, self.physics());
        let plan = plan::build(&document, &tree, &roles, forms, options, warnings)?;
        spawn::spawn(self, &document, plan)
    }
}
