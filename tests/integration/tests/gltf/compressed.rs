//! Draco and meshopt.

use draco_core::{
    DataType, EncoderBuffer, EncoderOptions, GeometryAttributeType, Mesh, MeshEncoder, PointAttribute,
};
use optimesh::indexcodec::{encode_index_buffer, encode_index_sequence};
use optimesh::vertexcodec::encode_vertex_buffer_level;
use optimesh::vertexfilter::{ExpMode, encode_filter_exp};

use crate::models::*;
use crate::support::*;

/// The corners on a side of [`ramp`].
const SIDE: u32 = 9;

/// A grid on which y = x / 2 + z / 4.
fn ramp() -> (Vec<[f32; 3]>, Vec<u32>) {
    let vertex = |index: u32| ((index % SIDE) as f32, (index / SIDE) as f32);
    let cells = (0..SIDE * (SIDE - 1)).filter(|index| index % SIDE != SIDE - 1);
    (
        (0..SIDE * SIDE).map(vertex).map(|(x, z)| [x, x / 2.0 + z / 4.0, z]).collect(),
        cells.flat_map(|at| [at, at + SIDE, at + 1, at + 1, at + SIDE, at + SIDE + 1]).collect(),
    )
}

/// Its accessors have no views yet.
fn ramp_document() -> Value {
    let mut document = document([json!({"mesh": 0})], &[]);
    document["meshes"] = json!([{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}]);
    document["accessors"] = json!([
        {"componentType": 5126, "type": "VEC3", "count": ramp().0.len()},
        {"componentType": 5123, "type": "SCALAR", "count": ramp().1.len()},
    ]);
    document
}

#[track_caller]
fn is_ramp(document: &Value) {
    let level = Level::with(document, &solid_meshes());
    for (x, z) in [(0.1, 0.2), (7.9, 0.3), (3.3, 4.4), (7.7, 7.8)] {
        near(level.top(x, z), x / 2.0 + z / 4.0, 2e-3);
    }
}

#[track_caller]
fn fails(document: &Value, pointer: &str, value: Value, expected: &str) {
    mentions(Level::try_with(&with(document, pointer, value), &solid_meshes()).unwrap_err(), expected);
}

fn draco(level: i32) -> Value {
    let (vertices, indices) = ramp();
    let (mut mesh, mut positions) = (Mesh::new(), PointAttribute::new());
    positions.init(GeometryAttributeType::Position, 3, DataType::Float32, false, vertices.len());
    positions.buffer_mut().write(0, &float_bytes(&vertices));
    mesh.add_attribute(positions);
    indices.as_chunks::<3>().0.iter().for_each(|face| mesh.add_face(face.map(Into::into)));
    let (mut encoder, mut options, mut stream) =
        (MeshEncoder::new(), EncoderOptions::new(), EncoderBuffer::new());
    options.set_compression_level(level);
    options.set_attribute_quantization(0, 14);
    encoder.set_mesh(mesh);
    encoder.encode(&options, &mut stream).unwrap();

    let mut document = ramp_document();
    let record = json!({"bufferView": view(&mut document, stream.data()), "attributes": {"POSITION": 0}});
    with(&document, "/meshes/0/primitives/0/extensions", json!({"KHR_draco_mesh_compression": record}))
}

#[test]
fn draco_loads_at_each_level_and_cannot_outgrow_its_claim() {
    [0, 5, 10].iter().for_each(|&level| is_ramp(&draco(level)));
    let (document, record) = (draco(7), "/meshes/0/primitives/0/extensions/KHR_draco_mesh_compression");
    // Exporters count the vertices before Draco splits them.
    is_ramp(&with(&document, "/accessors/0/count", json!(70)));
    fails(&document, "/accessors/1/count", json!(30), "larger than is claimed");
    fails(&document, "/accessors/1/count", json!(1_u64 << 40), "too many triangles");
    fails(&document, "/bufferViews/0/byteLength", json!(30), "node 0: mesh 0: its Draco data is damaged");
    fails(&document, &format!("{record}/attributes/POSITION"), json!(4), "has no attribute 4");
    fails(&document, &format!("{record}/attributes"), json!({}), "have no data");
}

/// Gives an accessor a compressed view, whose own buffer has no bytes.
fn pack(document: &mut Value, accessor: usize, name: &str, stream: &[u8], mut record: Value) {
    let index = view(document, stream);
    let count = document["accessors"][accessor]["count"].clone();
    let size = count.as_u64().unwrap() * record["byteStride"].as_u64().unwrap();
    (record["buffer"], record["count"]) = (document["bufferViews"][index]["buffer"].clone(), count);
    record["byteLength"] = json!(stream.len());
    let fallback = push(document, "buffers", json!({"byteLength": size}));
    document["bufferViews"][index] =
        json!({"buffer": fallback, "byteLength": size, "extensions": {name: record}});
    document["accessors"][accessor]["bufferView"] = json!(index);
}

fn meshopt(name: &str, version: i32, is_filtered: bool, mode: &str) -> Value {
    let ((vertices, indices), mut document) = (ramp(), ramp_document());
    let mut words: Vec<u32> = vertices.as_flattened().iter().map(|value| value.to_bits()).collect();
    if is_filtered {
        encode_filter_exp(&mut words, 12, 16, vertices.as_flattened(), ExpMode::SharedVector);
    }
    let filter = if is_filtered { "EXPONENTIAL" } else { "NONE" };
    let (bytes, mut stream): (Vec<u8>, _) =
        (words.into_iter().flat_map(u32::to_le_bytes).collect(), [0; 4096]);
    let length = encode_vertex_buffer_level(&mut stream, &bytes, vertices.len(), 12, 2, version);
    let record = json!({"mode": "ATTRIBUTES", "byteStride": 12, "filter": filter});
    pack(&mut document, 0, name, &stream[..length], record);
    let encode = if mode == "TRIANGLES" { encode_index_buffer } else { encode_index_sequence };
    let length = encode(&mut stream, &indices);
    pack(&mut document, 1, name, &stream[..length], json!({"mode": mode, "byteStride": 2}));
    document
}

#[test]
fn meshopt_loads_in_each_mode_and_is_counted_before_it_is_decoded() {
    for (name, version) in [("EXT_meshopt_compression", 0), ("KHR_meshopt_compression", 1)] {
        is_ramp(&meshopt(name, version, false, "TRIANGLES"));
        is_ramp(&meshopt(name, version, true, "INDICES"));
    }
    let document = meshopt("EXT_meshopt_compression", 0, false, "TRIANGLES");
    for (view, key, value, expected) in [
        (0, "count", json!(1_u64 << 40), "too many decoded bytes"),
        (0, "count", json!(1 << 24), "cannot hold"),
        (0, "byteStride", json!(10), "cannot have 81 elements of 10 bytes"),
        (0, "byteLength", json!(40), "buffer view 0: its meshopt data is damaged"),
        (0, "byteOffset", json!(9), "ends at byte"),
        (0, "filter", json!("QUATERNION"), "is not read at a stride of 12"),
        (1, "count", json!(4), "cannot have 4 elements"),
        (1, "mode", json!("LINES"), "unknown variant"),
    ] {
        fails(
            &document,
            &format!("/bufferViews/{view}/extensions/EXT_meshopt_compression/{key}"),
            value,
            expected,
        );
    }
}
