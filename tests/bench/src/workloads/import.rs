//! Importing a level from glTF, beside building its shapes by hand from arrays that are already in memory.

use physics_core::GltfOptions;
use physics_core::prelude::*;
use physics_lite::LitePhysics;
use serde_json::json;

use super::Size;
use crate::Result;
use crate::report::{Goal, Row};
use crate::timing::{Counts, Lap, race, timed};

const TRIANGLES: usize = 1_000_000;

/// A square of hills, with a metre between its vertices.
struct Patch {
    position: Vec3,
    vertices: Vec<Vec3>,
    indices: Vec<[u32; 3]>,
}

/// From nothing to the answers of the first rays, for a level of `meshes` meshes. If it `is_faceted`, no two
/// triangles share a vertex, as in an export with flat shading.
pub(super) fn level(size: Size, meshes: usize, is_faceted: bool) -> Result<Vec<Row>> {
    let meshes = size.of(meshes);
    let cells = ((size.of(TRIANGLES) / meshes / 2) as f64).sqrt().ceil() as u32;
    let patches: Vec<_> = (0..meshes).map(|index| patch(index, cells, is_faceted)).collect();
    let (file, options) = (glb(&patches), GltfOptions::default().with_solid_meshes(true));
    let import = |engine: &mut Engine| Ok(engine.import_gltf_bytes(&file, &options).map(drop)?);
    let by_hand = |engine: &mut Engine| {
        patches.iter().try_for_each(|patch| {
            let shape = ColliderShape::triangle_mesh(patch.vertices.clone(), patch.indices.clone())?;
            engine
                .spawn(Transform::from_position(patch.position), Collider::new_static().with_shape(shape))?;
            Ok(())
        })
    };
    let [import, by_hand] = race(
        5,
        1,
        [("import", &mut |_| load(&patches, import)), ("by hand", &mut |_| load(&patches, by_hand))],
    )?;
    Ok(vec![Row::new("load", import, by_hand, Goal::Within(1.5))])
}

fn load(patches: &[Patch], fill: impl Fn(&mut Engine) -> Result<()>) -> Lap {
    let mut engine = Engine::new(LitePhysics::new())?;
    timed(|| {
        fill(&mut engine)?;
        let mut hits = 0;
        for patch in patches {
            let ray = Ray::new(patch.position + Vec3::new(0.3, 50.0, 0.4), Vec3::NEG_Y);
            hits += usize::from(engine.physics().raycast(ray, 100.0, &QueryFilter::default())?.is_some());
        }
        Ok(Counts::hits(hits))
    })
}

fn patch(index: usize, cells: u32, is_faceted: bool) -> Patch {
    let position = Vec3::new((index % 32) as f32, 0.0, (index / 32) as f32) * cells as f32;
    let vertex = |number: u32| {
        let at = Vec3::new((number % (cells + 1)) as f32, 0.0, (number / (cells + 1)) as f32);
        at.with_y(3.0 * (0.11 * (position + at).x).sin() * (0.07 * (position + at).z).cos())
    };
    let corners = (0..cells * cells).map(|cell| cell + cell / cells);
    let indices =
        corners.flat_map(|at| [[at, at + cells + 1, at + 1], [at + 1, at + cells + 1, at + cells + 2]]);
    if is_faceted {
        let own = (0..2 * cells * cells).map(|triangle| [0, 1, 2].map(|corner| 3 * triangle + corner));
        return Patch { position, vertices: indices.flatten().map(vertex).collect(), indices: own.collect() };
    }
    Patch { position, vertices: (0..(cells + 1).pow(2)).map(vertex).collect(), indices: indices.collect() }
}

fn glb(patches: &[Patch]) -> Vec<u8> {
    let (mut binary, mut nodes, mut meshes, mut accessors) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for Patch { position, vertices, indices } in patches {
        nodes.push(json!({"mesh": meshes.len(), "translation": position.to_array()}));
        let first = accessors.len();
        meshes.push(json!({"primitives": [{"attributes": {"POSITION": first}, "indices": first + 1}]}));
        let accessor = |offset: usize, component: u32, kind: &str, count: usize| json!({"bufferView": 0, "byteOffset": offset, "componentType": component, "type": kind, "count": count});
        accessors.push(accessor(binary.len(), 5126, "VEC3", vertices.len()));
        binary.extend(vertices.iter().flat_map(Vec3::to_array).flat_map(f32::to_le_bytes));
        accessors.push(accessor(binary.len(), 5125, "SCALAR", 3 * indices.len()));
        binary.extend(indices.iter().flatten().flat_map(|index| index.to_le_bytes()));
    }
    let document = json!({
        "asset": {"version": "2.0"}, "nodes": nodes, "meshes": meshes, "accessors": accessors,
        "bufferViews": [{"buffer": 0, "byteLength": binary.len()}], "buffers": [{"byteLength": binary.len()}],
    });
    let mut text = document.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let word = |value: usize| (value as u32).to_le_bytes();
    let total = word(28 + text.len() + binary.len());
    [b"glTF", &word(2), &total, &word(text.len()), b"JSON", &text[..], &word(binary.len()), b"BIN\0", &binary]
        .concat()
}
