//! A glTF file as a prefab.

use std::collections::BTreeMap;
use std::path::Path;

use super::{GltfError, GltfImport, GltfNode, GltfOptions};
use crate::{Engine, Instance, Prefab, ShapeId};

/// Prefabs of glTF files, with the feature `gltf`.
impl Prefab {
    /// Reads a file as [`Engine::import_gltf`] would for `engine`, which it does not change. A copy has the file's origin at
    /// the pose which it is given. The import has the warnings, and the prefab's handles by node:
    /// [`of_instance`](GltfImport::of_instance) gives those of a copy.
    ///
    /// ```no_run
    /// use physics_core::prelude::*;
    /// use physics_core::{GltfError, GltfNode, GltfOptions, Prefab};
    ///
    /// fn build_village(engine: &mut Engine) -> Result<(), GltfError> {
    ///     let (house, nodes) = Prefab::from_gltf(engine, "props/house.glb", &GltfOptions::default())?;
    ///     for x in [0.0, 12.0, 24.0] {
    ///         let copy = nodes.of_instance(&engine.instantiate(&house, Vec3::X * x)?);
    ///         println!("its door is {:?}", copy.entity(GltfNode(3)));
    ///     }
    ///     Ok(())
    /// }
    /// ```
    ///
    /// # Errors
    /// As [`Engine::import_gltf`].
    pub fn from_gltf(
        engine: &Engine,
        path: impl AsRef<Path>,
        options: &GltfOptions,
    ) -> Result<(Self, GltfImport), GltfError> {
        imported(engine, |scratch| scratch.import_gltf(path, options))
    }

    /// As [`from_gltf`](Self::from_gltf), from the contents of a file.
    ///
    /// # Errors
    /// As [`Engine::import_gltf_bytes`].
    pub fn from_gltf_bytes(
        engine: &Engine,
        bytes: &[u8],
        options: &GltfOptions,
    ) -> Result<(Self, GltfImport), GltfError> {
        imported(engine, |scratch| scratch.import_gltf_bytes(bytes, options))
    }
}

/// An engine on the same backend decomposes and cooks the meshes, and refuses what `engine` would.
fn imported(
    engine: &Engine,
    import: impl FnOnce(&mut Engine) -> Result<GltfImport, GltfError>,
) -> Result<(Prefab, GltfImport), GltfError> {
    let mut scratch = Engine::new(engine.physics().backend().physics())?;
    let import = import(&mut scratch)?;
    Ok((Prefab::from_snapshot(&scratch.snapshot()), import))
}

impl GltfImport {
    /// The same nodes with the handles of a copy, for an import that a [`Prefab`] was made of. What was not copied is left
    /// out, and so are the warnings.
    #[must_use]
    pub fn of_instance(&self, instance: &Instance) -> Self {
        let by_copy = |nodes: &BTreeMap<ShapeId, GltfNode>| {
            nodes.iter().filter_map(|(&shape, &node)| Some((instance.shape(shape)?, node))).collect()
        };
        Self {
            entities: self.entities().filter_map(|(node, it)| Some((node, instance.entity(it)?))).collect(),
            shapes: by_copy(&self.shapes),
            compounds: by_copy(&self.compounds),
            joints: self.joints.iter().filter_map(|(&node, &it)| Some((node, instance.joint(it)?))).collect(),
            systems: self.systems.clone(),
            warnings: Vec::new(),
        }
    }
}
