//! Meshes as they are written, without what only a renderer needs.

use std::collections::BTreeMap;

use gltf::json::mesh::Mode;
use gltf::json::validation::Checked;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::Buffers;
use super::schema::optional_index;
use crate::gltf::error::Result;

/// Accessors, or the ids of Draco's attributes, by names such as `POSITION`.
pub(crate) type Attributes = BTreeMap<String, usize>;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Mesh {
    name: Option<String>,
    pub(crate) primitives: Vec<Primitive>,
    pub(crate) weights: Option<Vec<f32>>,
    pub(crate) extras: Option<Box<RawValue>>,
}

#[derive(Deserialize)]
pub(crate) struct Primitive {
    #[serde(default)]
    pub(crate) attributes: Attributes,
    #[serde(default, deserialize_with = "optional_index")]
    pub(crate) indices: Option<usize>,
    #[serde(default)]
    pub(crate) mode: Checked<Mode>,
    pub(crate) targets: Option<Vec<MorphTarget>>,
    /// Read only to warn of a negative one.
    pub(crate) material: Option<f64>,
    extensions: Option<PrimitiveExtensions>,
}

#[derive(Deserialize)]
pub(crate) struct MorphTarget {
    #[serde(rename = "POSITION")]
    pub(crate) positions: Option<usize>,
}

#[derive(Deserialize)]
struct PrimitiveExtensions {
    #[serde(rename = "KHR_draco_mesh_compression")]
    draco: Option<Draco>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(not(feature = "draco"), expect(dead_code))]
pub(crate) struct Draco {
    pub(crate) buffer_view: Option<usize>,
    #[serde(default)]
    pub(crate) attributes: Attributes,
}

impl Mesh {
    pub(crate) fn name(&self) -> &str {
        self.name.as_deref().unwrap_or_default()
    }
}

impl Primitive {
    pub(crate) fn attribute(&self, name: &str) -> Option<usize> {
        self.attributes.get(name).copied()
    }

    /// The most triangles that its accessors allow.
    pub(crate) fn claimed_triangles(&self, buffers: &Buffers<'_>) -> Result<u64> {
        let corners = self.indices.or(self.attribute("POSITION")).map_or(Ok(0), |it| buffers.count(it))?;
        Ok(if self.mode == Checked::Valid(Mode::Triangles) { corners / 3 } else { corners })
    }

    pub(crate) fn draco(&self) -> Option<&Draco> {
        self.extensions.as_ref()?.draco.as_ref()
    }
}
