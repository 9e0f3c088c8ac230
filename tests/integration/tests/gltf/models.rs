//! Meshes for documents that draw something, and imports with options.

use std::f32::consts::{PI, TAU};

use physics_core::ShapeKind;

use crate::support::*;

/// Three corners for each triangle.
pub(crate) type Model = Vec<Vec3>;

pub(crate) fn block(min: Vec3, max: Vec3) -> Model {
    let corner = |bits: u8| Vec3::select([1, 2, 4].map(|bit| bits & bit != 0).into(), max, min);
    let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    faces.into_iter().flat_map(|[a, b, c, d]| [a, b, c, a, c, d]).map(corner).collect()
}

/// 2 m high from x = -1 to 0, 1 m high from there to 1, and 1 m deep.
pub(crate) fn steps() -> Model {
    [
        block(Vec3::new(-1.0, 0.0, -0.5), Vec3::new(0.0, 2.0, 0.5)),
        block(Vec3::NEG_Z * 0.5, Vec3::new(1.0, 1.0, 0.5)),
    ]
    .concat()
}

/// A capsule along Y with seven sides, or a ball.
pub(crate) fn pill(radius: f32, segment: f32) -> Model {
    let point = |(side, band): (u8, u8)| {
        let (lift, band) = if band <= 3 { (0.5, band) } else { (-0.5, band - 1) };
        let down = Quat::from_rotation_z(PI * f32::from(band) / 6.0) * Vec3::Y * radius;
        Quat::from_rotation_y(TAU * f32::from(side % 7) / 7.0) * down + Vec3::Y * lift * segment
    };
    let quads = (0..7).flat_map(|side| (0..7).map(move |band| (side, band)));
    let corners =
        quads.flat_map(|(s, b)| [(s, b), (s, b + 1), (s + 1, b), (s + 1, b), (s, b + 1), (s + 1, b + 1)]);
    // As in a file, each pole is one point.
    corners.map(point).map(|point| (point * 1e5).round() / 1e5).collect()
}

pub(crate) fn model(nodes: impl Into<Value>, meshes: &[Model]) -> Value {
    let mut document = document(nodes, &[]);
    for mesh in meshes {
        let positions = floats(&mut document, &mesh.iter().map(Vec3::to_array).collect::<Vec<_>>());
        push(&mut document, "meshes", json!({"primitives": [{"attributes": {"POSITION": positions}}]}));
    }
    document
}

pub(crate) fn solid_meshes() -> GltfOptions {
    GltfOptions::default().with_solid_meshes(true)
}

impl Level {
    pub(crate) fn try_with(document: &Value, options: &GltfOptions) -> Result<Self, GltfError> {
        Self::read(RapierPhysics::new(), document.to_string().as_bytes(), options)
    }

    #[track_caller]
    pub(crate) fn with(document: &Value, options: &GltfOptions) -> Self {
        Self::try_with(document, options).unwrap()
    }

    /// On lite, and on rapier.
    pub(crate) fn on_both(document: &Value, options: &GltfOptions) -> [Self; 2] {
        let lite = Self::read(LitePhysics::new(), document.to_string().as_bytes(), options);
        [lite.unwrap(), Self::with(document, options)]
    }

    /// The node and the kind of each shape.
    pub(crate) fn kinds(&self) -> Vec<(u32, ShapeKind)> {
        let kind = |shape| self.engine.shape(shape).unwrap().definition().geometry.kind();
        self.import.shapes().map(|(shape, node)| (node.0, kind(shape))).collect()
    }
}
