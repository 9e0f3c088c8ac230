//! Imports glTF files with the extensions `KHR_physics_rigid_bodies` and `KHR_implicit_shapes`.
//!
//! `file` reads bytes and trusts none of them. `geometry` and `plan` turn the document into plain definitions,
//! without an engine. `spawn` hands those to the engine, through its public API.

mod budget;
mod error;
mod file;
mod geometry;
mod import;
mod options;
mod plan;
mod spawn;
mod tree;

use std::path::Path;

pub use error::{GltfCause, GltfError};
pub use import::{GltfImport, GltfNode, GltfWarning};
pub use options::GltfOptions;

use crate::Engine;

/// glTF import, with the feature `gltf`.
impl Engine {
    /// Adds the scene of a `.gltf` or `.glb` file: an entity for each of its nodes, with the colliders, triggers,
    /// bodies and joints that the file gives them. Images and whatever else physics does not need stay unread.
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
    /// If the file or a buffer that a collider needs is missing, broken, compressed, out of bounds or beyond the
    /// [`limits`](crate::limits), or the backend lacks an ability. The engine is then as it was.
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
        let (document, binary) = file::parse(bytes)?;
        let plan = plan::build(&document, file::Buffers::new(&document, binary, options), options)?;
        spawn::spawn(self, &document, plan)
    }
}
