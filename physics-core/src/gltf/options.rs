use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::choice::{Chooser, GltfCollider, GltfNodeInfo};

/// Whether names such as `Wall-col`, `UCX_Rock` and `Door_collider` make colliders.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GltfNaming {
    /// They do in a file without a physics extension.
    #[default]
    Automatic,
    /// They do in any file, for the nodes that have no collider or trigger.
    On,
    /// They mean nothing.
    Off,
}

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
    /// Whether each drawn mesh that nothing else speaks for becomes a static collider.
    pub has_solid_meshes: bool,
    /// Whether the naming conventions of Godot and Unreal are read.
    pub naming: GltfNaming,
    /// Whether dynamic bodies are [continuous](crate::Collider::with_continuous), which no file can say.
    pub is_continuous: bool,
    pub(super) chooser: Option<Chooser>,
    pub(super) buffer_files: BTreeMap<String, Arc<[u8]>>,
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

    /// Gives the contents of the buffer file that the glTF file calls `name`, such as `scene.bin`, in place of looking
    /// for it. That serves a game which has no folder: one on the web, or with its assets in an archive.
    #[must_use]
    pub fn with_buffer_file(mut self, name: impl Into<String>, bytes: impl Into<Arc<[u8]>>) -> Self {
        self.buffer_files.insert(name.into(), bytes.into());
        self
    }

    /// Sets [`allows_outside_files`](Self::allows_outside_files). Do so only for files that you trust.
    #[must_use]
    pub fn with_outside_files(self, allows_outside_files: bool) -> Self {
        Self { allows_outside_files, ..self }
    }

    /// Sets [`has_solid_meshes`](Self::has_solid_meshes).
    #[must_use]
    pub fn with_solid_meshes(self, has_solid_meshes: bool) -> Self {
        Self { has_solid_meshes, ..self }
    }

    /// Sets [`naming`](Self::naming).
    #[must_use]
    pub fn with_naming(self, naming: GltfNaming) -> Self {
        Self { naming, ..self }
    }

    /// Sets [`is_continuous`](Self::is_continuous).
    #[must_use]
    pub fn with_continuous(self, is_continuous: bool) -> Self {
        Self { is_continuous, ..self }
    }

    /// Asks `choose` about each node of the scene, parents first. An answer replaces whatever the file says about
    /// the node's shapes, and `None` leaves that be. An answer for a node without a mesh holds for the meshes below
    /// it that have no collider of their own, by extension or by name.
    ///
    /// ```
    /// use physics_core::{GltfCollider, GltfOptions};
    ///
    /// let options = GltfOptions::default().with_solid_meshes(true).with_chooser(|node| {
    ///     if node.name().starts_with("Grass") {
    ///         return Some(GltfCollider::Nothing);
    ///     }
    ///     GltfCollider::from_name(&node.extra("collider")?)
    /// });
    /// ```
    #[must_use]
    pub fn with_chooser(
        self,
        choose: impl Fn(GltfNodeInfo<'_>) -> Option<GltfCollider> + Send + Sync + 'static,
    ) -> Self {
        Self { chooser: Some(Chooser(Arc::new(choose))), ..self }
    }
}
