//! Scene files, snapshots as bytes, and glTF levels.

use std::collections::BTreeMap;

use physics_core::{
    GltfCause, GltfCollider, GltfError, GltfNaming, GltfNode, GltfOptions, GltfWarning, Snapshot,
};
use wasm_bindgen::prelude::*;

use crate::base::snapshots::RawSnapshot;
use crate::border::{Arg, Error, FromJs, Result, ToJs, js};
use crate::world::RawWorld;

words!(GltfNaming { "automatic" => Self::Automatic, "on" => Self::On, "off" => Self::Off });
report!(GltfWarning, |it| "node": it.node.map(|GltfNode(node)| node), "message": in_our_words(&it.message));

/// The importer advises a Rust game, and the sandbox's user.
fn in_our_words(message: &str) -> String {
    message
        .replace("`GltfOptions::with_solid_meshes`, or `--solid-meshes` in the sandbox", "`hasSolidMeshes`")
}

words!(GltfCollider {
    "nothing" => Self::Nothing,
    "mesh" => Self::Mesh,
    "hull" => Self::Hull,
    "convexParts" => Self::ConvexParts,
    "box" => Self::Box,
    "sphere" => Self::Sphere,
    "capsule" => Self::Capsule,
    "trigger" => Self::Trigger,
});

/// The collider that a game chooses for the nodes of one name.
struct Choice(String, GltfCollider);

impl FromJs for Choice {
    fn from_js(arg: &Arg<'_>) -> Result<Self> {
        arg.options(|options| Ok(Self(options.need("name")?, options.need("collider")?)))
    }
}

/// The name of a buffer file, and its contents.
struct BufferFile(String, Bytes);

struct Bytes(Vec<u8>);

impl FromJs for BufferFile {
    fn from_js(arg: &Arg<'_>) -> Result<Self> {
        arg.options(|options| Ok(Self(options.need("name")?, options.need("bytes")?)))
    }
}

impl FromJs for Bytes {
    fn from_js(arg: &Arg<'_>) -> Result<Self> {
        Ok(Self(js::bytes(arg.value, &arg.path())?))
    }
}

impl FromJs for GltfOptions {
    fn from_js(arg: &Arg<'_>) -> Result<Self> {
        arg.options(|options| {
            let mut it = Self::default();
            options.set("hasSolidMeshes", &mut it.has_solid_meshes)?;
            options.set("naming", &mut it.naming)?;
            options.set("isFrozen", &mut it.is_frozen)?;
            options.set("isContinuous", &mut it.is_continuous)?;
            options.set("scene", &mut it.scene)?;
            for BufferFile(name, Bytes(bytes)) in options.get::<Vec<_>>("bufferFiles")?.unwrap_or_default() {
                it = it.with_buffer_file(name, bytes);
            }
            let choices: Vec<Choice> = options.get("choices")?.unwrap_or_default();
            let extra: Option<String> = options.get("colliderProperty")?;
            if choices.is_empty() && extra.is_none() {
                return Ok(it);
            }
            let mut by_name = BTreeMap::new();
            by_name.extend(choices.into_iter().map(|Choice(name, collider)| (name, collider)));
            Ok(it.with_chooser(move |node| {
                let by_extra = || GltfCollider::from_name(&node.extra(extra.as_ref()?)?);
                by_name.get(node.name()).copied().or_else(by_extra)
            }))
        })
    }
}

impl From<GltfError> for Error {
    fn from(error: GltfError) -> Self {
        let code = match error.cause() {
            GltfCause::Refused(cause) => Self::code(cause),
            _ => "invalidFile",
        };
        Self::new(code, &error.to_string())
    }
}

#[wasm_bindgen]
impl RawSnapshot {
    pub fn from_bytes(bytes: &[u8]) -> Result<RawSnapshot> {
        Ok(Self(Snapshot::from_bytes(bytes)?))
    }

    pub fn from_json(text: &[u8]) -> Result<RawSnapshot> {
        Ok(Self(Snapshot::from_json(text)?))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    pub fn to_json(&self) -> String {
        self.0.to_json()
    }

    pub fn without_solver_state(&self) -> RawSnapshot {
        Self(self.0.clone().without_solver_state())
    }

    pub fn without_dynamics(&self) -> Result<RawSnapshot> {
        Ok(Self(self.0.without_dynamics()?))
    }
}

#[wasm_bindgen]
impl RawWorld {
    /// Each list has pairs, from which the wrapper makes a `Map`.
    pub fn import_gltf(&self, bytes: &[u8], options: &JsValue) -> Result<JsValue> {
        let options = self.arg("options", options)?;
        let level = self.write()?.import_gltf_bytes(bytes, &options)?;
        let entities = level.entities().map(|(node, entity)| [node.0.to_js(), entity.to_js()]);
        let shapes = level.shapes().map(|(shape, node)| [shape.to_js(), node.0.to_js()]);
        let joints =
            level.entities().filter_map(|(node, _)| Some([node.0.to_js(), level.joint(node)?.to_js()]));
        Ok(object! {
            "entities": Vec::from_iter(entities), "shapeNodes": Vec::from_iter(shapes),
            "joints": Vec::from_iter(joints), "warnings": level.warnings().to_js(),
        })
    }
}
