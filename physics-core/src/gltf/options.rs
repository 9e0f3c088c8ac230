use std::path::PathBuf;

/// How to import a glTF file. The default takes the file's default scene whole, and reads only its folder.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GltfOptions {
    /// The index of the scene. `None` for the file's default scene, or else its first.
    pub scene: Option<usize>,
    /// Whether dynamic bodies become kinematic ones at rest and joints are left out, which any backend can take.
    pub is_frozen: bool,
    /// Where the names of buffers start. `None` for the file's own folder; bytes then have none.
    pub folder: Option<PathBuf>,
    /// Whether a buffer may lie outside that folder, by its path or through a link. Nothing is ever fetched.
    pub allows_outside_files: bool,
}

impl GltfOptions {
    /// Takes the scene with this index.
    #[must_use]
    pub fn with_scene(self, scene: usize) -> Self {
        Self { scene: Some(scene), ..self }
    }

    /// Sets [`is_frozen`](Self::is_frozen).
    #[must_use]
    pub fn with_frozen(self, is_frozen: bool) -> Self {
        Self { is_frozen, ..self }
    }

    /// Looks for buffers in `folder`.
    #[must_use]
    pub fn with_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    /// Sets [`allows_outside_files`](Self::allows_outside_files). Do so only for files that you trust.
    #[must_use]
    pub fn with_outside_files(self, allows_outside_files: bool) -> Self {
        Self { allows_outside_files, ..self }
    }
}
