//! A height field of many tiles, with holes and patches, answers as a mesh of the same triangles does.

use std::sync::Arc;

use physics_core::prelude::*;
use physics_core::{Geometry, HeightField, TriangleId, TriangleMesh};
use physics_differential::cases::{direction, rotation};
use physics_differential::check;
use physics_lite::LitePhysics;
use proptest::collection::vec;
use proptest::prelude::*;

/// Rolling ground, rough in places, after some pits, mounds and holes.
fn field() -> impl Strategy<Value = HeightField> {
    let side = || prop_oneof![2..6_usize, 30..36_usize, 60..100_usize];
    let patch = (0.0_f32..1.0, 0.0_f32..1.0, 1..6_usize, prop::option::of(-2.0_f32..2.0));
    (side(), side(), any::<bool>(), vec(patch, 0..8)).prop_map(|(columns, rows, is_flat, patches)| {
        let height = |at: usize| {
            ((at % columns) as f32 * 0.2).sin() + (at * at % 7 * (at / columns % 9 / 8)) as f32 * 0.1
        };
        let heights = (0..columns * rows).map(|at| if is_flat { 0.0 } else { height(at) }).collect();
        patches.into_iter().fold(
            HeightField::new(columns, rows, heights).unwrap(),
            |field, (x, z, size, height)| {
                // Holes spare the first row, so that the mesh has a triangle.
                let span = |at: f32, first: usize, end: usize| {
                    let start = ((at * end as f32) as usize).max(first);
                    start..(start + size).min(end)
                };
                let spare = usize::from(height.is_none());
                let (x, z) = (span(x, 0, columns - spare), span(z, spare, rows - spare));
                let count = x.len() * z.len();
                match height {
                    Some(height) => field.with_heights(x, z, &vec![height; count]).unwrap(),
                    None => field.with_holes(x, z, &vec![true; count]).unwrap(),
                }
            },
        )
    })
}

/// A hole becomes a triangle without an area, so that the ids are the same.
fn mesh_of(field: &HeightField) -> TriangleMesh {
    let ids = 0..field.triangle_count() as u32;
    let corners = ids.clone().flat_map(|id| field.triangle(TriangleId(id)).unwrap_or_default()).collect();
    TriangleMesh::new(corners, ids.map(|id| [3 * id, 3 * id + 1, 3 * id + 2]).collect()).unwrap()
}

#[test]
fn a_field_answers_every_query_with_the_bits_of_its_mesh() {
    let stretch = || prop_oneof![0.3_f32..3.0, -3.0_f32..-0.3, Just(1.0), Just(40.0)];
    // Some are exactly over a line of the grid.
    let across = || (-0.6_f32..0.6, any::<bool>());
    let way = prop_oneof![
        direction(),
        Just(Vec3::NEG_Y),
        direction().prop_map(|it| it.with_y(0.02 * it.y) + Vec3::X)
    ];
    let reach = prop_oneof![Just(f32::INFINITY), 0.0_f32..6.0];
    let queries = vec((across(), -2.5_f32..2.5, across(), way, reach, 0.05_f32..2.0), 30);
    let cases = (field().prop_map(Arc::new), [stretch(), stretch(), stretch()], rotation(), queries);
    check("fields as meshes", 60, cases, |(field, stretch, rotation, queries)| {
        let cells = Vec3::new((field.columns() - 1) as f32, 1.0, (field.rows() - 1) as f32);
        let (scale, place) = (Vec3::from(stretch) * cells, Pose::new(Vec3::new(30.0, -7.0, 2.0), rotation));
        let mesh = Geometry::TriangleMesh { mesh: Arc::new(mesh_of(&field)), scale };
        let engines = [Geometry::HeightField { field: field.clone(), scale }, mesh].map(|geometry| {
            let mut engine = Engine::new(LitePhysics::new()).unwrap();
            engine
                .spawn(
                    Transform::from(place),
                    Collider::new_static().with_shape(ColliderShape::new(geometry)),
                )
                .unwrap();
            engine
        });
        for (x, y, z, way, reach, size) in queries {
            let snap = |(at, is_on_line): (f32, bool), cells: f32| {
                if is_on_line { ((at + 0.5) * cells).round() / cells - 0.5 } else { at }
            };
            let point = place.transform_point(Vec3::new(snap(x, cells.x), y, snap(z, cells.z)) * scale);
            let (way, all) = ((rotation * way).normalize_or(Vec3::Y), QueryFilter::default());
            let shape = if size < 1.0 {
                ColliderShape::sphere(size)
            } else {
                ColliderShape::cuboid(Vec3::new(size, 0.4, 1.0))
            };
            let [ours, expected] = engines.each_ref().map(Engine::physics).map(|physics| {
                (
                    physics.raycast(Ray::new(point, way), reach, &all).unwrap(),
                    physics.cast_shape(&shape, point, way, reach, &all).unwrap(),
                    physics.closest_point(point, reach, &all).unwrap(),
                    physics.overlap_shape(&shape, point, &all).unwrap(),
                    physics.penetrations(&shape, point, &all).unwrap(),
                )
            });
            if ours != expected {
                return Err(format!("from {point} along {way}: {ours:?}, and on the mesh {expected:?}"));
            }
        }
        Ok(())
    });
}
