use crate::GltfOptions;

/// How to fit a [ragdoll](crate::GltfRagdoll) to a skin. The default takes the first skin, and leaves out its small bones.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GltfRagdollOptions {
    /// The index of the skin.
    pub skin: usize,
    /// Of all bones together, in kilograms. With `None` they are as dense as water.
    pub mass: Option<f32>,
    /// The names of the joints that become bones. If there is none, they are picked by size.
    pub bones: Vec<String>,
    /// A joint whose flesh reaches less far than this share of the whole figure's size is then no bone, as for a finger. The
    /// default is 0.08.
    pub min_share: f32,
    /// Which scene, and where buffers may lie. The rest of it is not read.
    pub file: GltfOptions,
}

impl Default for GltfRagdollOptions {
    fn default() -> Self {
        Self { skin: 0, mass: None, bones: Vec::new(), min_share: 0.08, file: GltfOptions::default() }
    }
}

impl GltfRagdollOptions {
    /// Takes the skin with this index.
    #[must_use]
    pub fn with_skin(self, skin: usize) -> Self {
        Self { skin, ..self }
    }

    /// Sets the whole [`mass`](Self::mass), in kilograms.
    #[must_use]
    pub fn with_mass(self, mass: f32) -> Self {
        Self { mass: Some(mass), ..self }
    }

    /// Makes bones of exactly the joints with these names.
    #[must_use]
    pub fn with_bones(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { bones: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// Sets [`min_share`](Self::min_share).
    #[must_use]
    pub fn with_min_share(self, min_share: f32) -> Self {
        Self { min_share, ..self }
    }

    /// Sets [`file`](Self::file).
    #[must_use]
    pub fn with_file(self, file: GltfOptions) -> Self {
        Self { file, ..self }
    }
}
