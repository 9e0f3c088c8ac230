//! A flat floor of many triangles behaves as one surface, also where they meet.

use std::sync::Arc;

use physics_design::glam::{Quat, Vec3, vec3};
use physics_design::{Geometry, HeightField, Pose, RayCast, ShapeCast, TriangleId, TriangleMesh};
use physics_differential::cases::{Encounter, direction};
use physics_differential::check;
use proptest::prelude::*;

use crate::stage::{ALL, on_both};

const CELLS: u8 = 12;

/// A level floor, as a height field or a mesh, and a spot on it that is on or beside an edge or a vertex.
fn floor() -> impl Strategy<Value = (Geometry, Pose, Vec3)> {
    let field = Arc::new(HeightField::new(13, 13, vec![0.0; 169]).unwrap());
    let corners: Vec<_> = (0..).map_while(|id| field.triangle(TriangleId(id))).flatten().collect();
    let triangles = (0..corners.len() as u32 / 3).map(|id| [0, 1, 2].map(|corner| 3 * id + corner)).collect();
    let mesh = Arc::new(TriangleMesh::new(corners, triangles).unwrap());
    let across = || {
        let beside = prop_oneof![Just(0.0), Just(0.5), -1e-3_f32..1e-3];
        (3..CELLS - 2, beside).prop_map(|(line, beside)| (f32::from(line) + beside) / f32::from(CELLS) - 0.5)
    };
    let side = || prop_oneof![12.0_f32..900.0, -900.0_f32..-12.0, Just(12.0)];
    let placing = (prop::array::uniform3(-99.0_f32..99.0), prop_oneof![Just(0.0), 0.0_f32..6.0]);
    (any::<bool>(), side(), side(), placing, across(), across()).prop_map(
        move |(is_mesh, width, depth, (at, turn), x, z)| {
            let (scale, pose) = (vec3(width, 1.0, depth), Pose::new(at.into(), Quat::from_rotation_y(turn)));
            let geometry = match is_mesh {
                true => Geometry::TriangleMesh { mesh: mesh.clone(), scale },
                false => Geometry::HeightField { field: field.clone(), scale },
            };
            (geometry, pose, pose.transform_point(vec3(x, 0.0, z) * scale))
        },
    )
}

fn downward() -> impl Strategy<Value = Vec3> {
    direction().prop_map(|direction| direction.with_y(-0.3 - direction.y.abs()).normalize())
}

fn is_up(normal: Option<Vec3>) -> Result<(), String> {
    if normal == Some(Vec3::Y) { Ok(()) } else { Err(format!("the normal is {normal:?}")) }
}

#[test]
fn rays_from_kilometres_away_do_not_leak() {
    check(
        "rays at seams",
        2000,
        (floor(), downward(), 0.1_f32..4000.0),
        |((floor, pose, spot), direction, run_up)| {
            let case = Encounter::new(Geometry::Sphere { radius: 0.0 }, spot.into(), floor, pose, direction);
            let ray = RayCast::new(spot - direction * run_up, direction, f32::INFINITY);
            on_both(&case, |stage| is_up(stage.world.raycast(&ray, &ALL).map(|hit| hit.normal)))
        },
    );
}

#[test]
fn casts_and_penetrations_give_exactly_up() {
    // Each reaches 0.5 down.
    let shape = prop::sample::select(vec![
        Geometry::Sphere { radius: 0.5 },
        Geometry::Capsule { radius: 0.25, half_segment: 0.25 },
        Geometry::Cuboid { half_extents: Vec3::splat(0.5) },
        Geometry::Cylinder { radius: 0.5, half_height: 0.5 },
    ]);
    let cases = (floor(), shape, downward(), 0.01_f32..50.0);
    check("shapes at seams", 2000, cases, |((floor, pose, spot), shape, direction, run_up)| {
        let resting = spot + Vec3::Y * 0.5;
        let case = Encounter::new(shape, (resting - direction * run_up).into(), floor, pose, direction);
        on_both(&case, |stage| {
            let cast = ShapeCast::new(&case.query, case.start, direction, 99.0);
            is_up(stage.queries().cast_shape(&cast, &ALL).map(|hit| hit.normal))?;
            let (sunk, mut way_out) = (Pose::from(resting - Vec3::Y * 0.02), None);
            stage
                .queries()
                .penetrations(&case.query, sunk, &ALL, &mut |found| way_out = Some(found.direction));
            is_up(way_out)
        })
    });
}
