//! Builds documents, and asks about what they import as.

use base64::Engine as _;
pub(crate) use physics_core::prelude::*;
pub(crate) use physics_core::{GltfCause, GltfError, GltfImport, GltfNode, GltfOptions};
pub(crate) use physics_lite::LitePhysics;
pub(crate) use physics_rapier::RapierPhysics;
pub(crate) use serde_json::{Value, json};

pub(crate) const PHYSICS: &str = "KHR_physics_rigid_bodies";

/// A square from -1 to 1 in X and Z, in the order of a fan.
pub(crate) const SQUARE: [[f32; 3]; 4] =
    [[-1.0, 0.0, -1.0], [-1.0, 0.0, 1.0], [1.0, 0.0, 1.0], [1.0, 0.0, -1.0]];

/// `fields`, with `physics` as its extension.
pub(crate) fn node(mut fields: Value, physics: Value) -> Value {
    fields["extensions"] = json!({PHYSICS: physics});
    fields
}

pub(crate) fn solid(shape: usize) -> Value {
    json!({"geometry": {"shape": shape}})
}

/// A document whose scene has all the root nodes. Shape 0 is a unit box, and `shapes` follow it.
pub(crate) fn document(nodes: impl Into<Value>, shapes: &[Value]) -> Value {
    let shapes = [&[json!({"type": "box"})], shapes].concat();
    json!({"asset": {"version": "2.0"}, "nodes": nodes.into(), "extensions": {"KHR_implicit_shapes": {"shapes": shapes}}})
}

/// Adds an entry to one of the document's arrays, and returns its index.
pub(crate) fn push(document: &mut Value, array: &str, entry: Value) -> usize {
    let entries = document.as_object_mut().unwrap().entry(array).or_insert(json!([])).as_array_mut().unwrap();
    entries.push(entry);
    entries.len() - 1
}

/// Adds an embedded buffer with a view of it.
pub(crate) fn view(document: &mut Value, bytes: &[u8]) -> usize {
    let uri =
        format!("data:application/octet-stream;base64,{}", base64::prelude::BASE64_STANDARD.encode(bytes));
    let buffer = push(document, "buffers", json!({"uri": uri, "byteLength": bytes.len()}));
    push(document, "bufferViews", json!({"buffer": buffer, "byteLength": bytes.len()}))
}

pub(crate) fn float_bytes<const N: usize>(elements: &[[f32; N]]) -> Vec<u8> {
    elements.as_flattened().iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub(crate) fn floats<const N: usize>(document: &mut Value, elements: &[[f32; N]]) -> usize {
    let (view, kind) =
        (view(document, &float_bytes(elements)), if N == 16 { "MAT4".into() } else { format!("VEC{N}") });
    push(
        document,
        "accessors",
        json!({"bufferView": view, "componentType": 5126, "count": elements.len(), "type": kind}),
    )
}

pub(crate) fn bytes(document: &mut Value, kind: &str, count: usize, values: &[u8]) -> usize {
    let view = view(document, values);
    push(
        document,
        "accessors",
        json!({"bufferView": view, "componentType": 5121, "count": count, "type": kind}),
    )
}

/// Adds [`SQUARE`] as mesh 0, with its positions in accessor 0 and its indices in accessor 1.
pub(crate) fn with_square(mut document: Value) -> Value {
    let (positions, indices) =
        (floats(&mut document, &SQUARE), bytes(&mut document, "SCALAR", 6, &[0, 1, 2, 0, 2, 3]));
    push(
        &mut document,
        "meshes",
        json!({"primitives": [{"attributes": {"POSITION": positions}, "indices": indices}]}),
    );
    document
}

/// One node, whose collider is its own square.
pub(crate) fn square_floor() -> Value {
    with_square(document([node(json!({"mesh": 0}), json!({"collider": {"geometry": {"node": 0}}}))], &[]))
}

#[derive(Debug)]
pub(crate) struct Level {
    pub(crate) engine: Engine,
    pub(crate) import: GltfImport,
}

impl Level {
    pub(crate) fn read(
        backend: impl IPhysics,
        bytes: &[u8],
        options: &GltfOptions,
    ) -> Result<Self, GltfError> {
        let mut engine = Engine::new(backend)?;
        engine.import_gltf_bytes(bytes, options).map(|import| Self { engine, import })
    }

    pub(crate) fn on_rapier(document: &Value) -> Self {
        Self::read(RapierPhysics::new(), document.to_string().as_bytes(), &GltfOptions::default()).unwrap()
    }

    pub(crate) fn on_lite(document: &Value) -> Self {
        Self::read(LitePhysics::new(), document.to_string().as_bytes(), &GltfOptions::default()).unwrap()
    }

    pub(crate) fn entity(&self, node: u32) -> Entity {
        self.import.entity(GltfNode(node)).unwrap()
    }

    pub(crate) fn position(&self, node: u32) -> Vec3 {
        self.engine.world_transform(self.entity(node)).unwrap().position
    }

    pub(crate) fn shape(&self, node: u32) -> ColliderShape {
        let (shape, _) = self.import.shapes().find(|shape| shape.1 == GltfNode(node)).unwrap();
        self.engine.shape(shape).unwrap().definition()
    }

    pub(crate) fn run(mut self, steps: u32) -> Self {
        (0..steps).for_each(|_| self.engine.step().unwrap());
        self
    }

    pub(crate) fn cast(&self, origin: Vec3, direction: Vec3) -> Option<Hit> {
        self.engine.physics().raycast(Ray::new(origin, direction), 100.0, &QueryFilter::default()).unwrap()
    }

    /// The height of the highest solid at `x` and `z`.
    pub(crate) fn top(&self, x: f32, z: f32) -> Option<f32> {
        self.cast(Vec3::new(x, 20.0, z), Vec3::NEG_Y).map(|hit| hit.point.y)
    }

    /// How far solids reach along +X at height `y`.
    pub(crate) fn side(&self, y: f32) -> Option<f32> {
        self.cast(Vec3::new(20.0, y, 0.0), Vec3::NEG_X).map(|hit| hit.point.x)
    }

    pub(crate) fn warnings(&self) -> String {
        self.import.warnings().iter().map(|warning| format!("{warning}\n")).collect()
    }
}

#[track_caller]
pub(crate) fn near(got: impl Into<Option<f32>>, expected: f32, tolerance: f32) {
    let got = got.into();
    assert!(got.is_some_and(|got| (got - expected).abs() <= tolerance), "{got:?} is not {expected}");
}

#[track_caller]
pub(crate) fn mentions(text: impl ToString, expected: &str) {
    let text = text.to_string();
    assert!(text.contains(expected), "{text:?} lacks {expected:?}");
}

/// The document is refused with this in the message, and the engine stays as it was.
#[track_caller]
pub(crate) fn refused(document: &Value, expected: &str) {
    let mut engine = Engine::new(RapierPhysics::new()).unwrap();
    engine.spawn(Transform::IDENTITY, Collider::new_dynamic()).unwrap();
    let before = engine.state_hash();
    mentions(
        engine.import_gltf_bytes(document.to_string().as_bytes(), &GltfOptions::default()).unwrap_err(),
        expected,
    );
    assert_eq!((engine.state_hash(), engine.entity_count()), (before, 1));
}

/// `document` with the value at a JSON pointer set or added.
pub(crate) fn with(document: &Value, pointer: &str, value: Value) -> Value {
    let (mut document, (parent, key)) = (document.clone(), pointer.rsplit_once('/').unwrap());
    document.pointer_mut(parent).unwrap()[key] = value;
    document
}
