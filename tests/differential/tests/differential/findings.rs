//! Cases that long runs once failed on. The referee judges them on both backends.

use std::sync::Arc;

use physics_design::glam::{Quat, Vec3, vec3};
use physics_design::{Geometry, HeightField, Pose, TriangleMesh};
use physics_differential::cases::Encounter;

use crate::stage::on_both;

const POINT: Geometry = Geometry::Sphere { radius: 0.0 };

fn pose(position: [f32; 3], rotation: [f32; 4]) -> Pose {
    Pose::new(position.into(), Quat::from_array(rotation))
}

fn at(x: f32, y: f32, z: f32) -> Pose {
    vec3(x, y, z).into()
}

/// A level triangle with an edge along Z through the origin, on the side of negative X.
fn ledge() -> Geometry {
    let mesh = TriangleMesh::new(vec![-Vec3::Z, -Vec3::X, Vec3::Z], vec![[0, 1, 2]]).unwrap();
    Geometry::TriangleMesh { mesh: Arc::new(mesh), scale: Vec3::splat(100.0) }
}

#[test]
fn a_small_capsule_on_a_wide_cylinders_axis_takes_the_shortest_way_out() {
    let cylinder = Geometry::Cylinder { radius: 128.76515, half_height: 455.3908 };
    let capsule = Geometry::Capsule { radius: 0.06921989, half_segment: 0.22555389 };
    let lying = pose([0.0; 3], [-0.4999999, 0.49999994, 0.5000001, -0.50000006]);
    on_both(&Encounter::new(cylinder, lying, capsule, Pose::IDENTITY, Vec3::X), |stage| stage.penetration())
        .unwrap();
}

#[test]
fn a_long_box_tilted_on_a_ledge_leaves_along_its_own_normal() {
    let beam = Geometry::Cuboid { half_extents: vec3(90.0, 1.0, 1.0) };
    let tilted = Pose::new(Vec3::Y * 0.5, Quat::from_rotation_z(-5e-4));
    on_both(&Encounter::new(beam, tilted, ledge(), Pose::IDENTITY, Vec3::X), |stage| stage.penetration())
        .unwrap();
}

#[test]
fn a_point_just_past_a_ledge_is_seen_from_the_edge() {
    let case = Encounter::new(POINT, at(0.003, 5.0, 0.0), ledge(), Pose::IDENTITY, Vec3::X);
    on_both(&case, |stage| stage.closest_point()).unwrap();
}

#[test]
fn a_small_cylinder_touches_a_long_edge_at_its_own_rim() {
    let cylinder = Geometry::Cylinder { radius: 0.15975204, half_height: 0.06664001 };
    let start = pose([-194.60397, 352.7457, 156.4978], [0.26163885, 0.45072147, -0.8530178, -0.027493274]);
    let block = Geometry::Cuboid { half_extents: vec3(186.09442, 346.11087, 145.03322) };
    let direction = vec3(1.0, 0.0, -1.0).normalize();
    let case = Encounter::new(cylinder, start, block, at(-5.3006263, 6.684924, 8.305944), direction);
    on_both(&case, |stage| stage.cast()).unwrap();
}

#[test]
fn a_ray_that_brushes_an_apex_from_below_gets_a_normal_of_the_cone() {
    let cone = Geometry::Cone { radius: 28.148148, half_height: 263.94678 };
    let direction = vec3(-1.0, 1.0, 0.0).normalize();
    let case = Encounter::new(POINT, at(70.364395, 193.58238, 0.0), cone, Pose::IDENTITY, direction);
    on_both(&case, |stage| stage.ray()).unwrap();
}

#[test]
fn a_small_box_that_skims_a_tall_cones_tip_never_gets_a_normal_that_faces_away() {
    let turn = [0.16519544, -0.67675626, 0.69776666, -0.1668329];
    let cuboid = Geometry::Cuboid { half_extents: vec3(0.005, 0.008086142, 0.008086142) };
    let cone = Geometry::Cone { radius: 31.825386, half_height: 205.55978 };
    let (start, at) =
        (pose([-44.015793, 330.31042, 135.08636], turn), pose([-5.967963, -3.8532293, 1.7154696], turn));
    let case = Encounter::new(cuboid, start, cone, at, vec3(0.06997019, -0.97061545, 0.23023906));
    on_both(&case, |stage| stage.cast()).unwrap();
}

#[test]
fn a_small_capsule_on_a_cones_axis_takes_the_shortest_way_out() {
    let capsule = Geometry::Capsule { radius: 0.010710388, half_segment: 0.010710388 };
    let cone = Geometry::Cone { radius: 32.13822, half_height: 50.0 };
    let askew = pose([0.0; 3], [-0.6117131, 0.0, 0.5805618, 0.5373593]);
    on_both(&Encounter::new(capsule, askew, cone, Pose::IDENTITY, Vec3::X), |stage| stage.penetration())
        .unwrap();
}

#[test]
fn a_thin_cylinder_meets_a_kilometre_long_triangle_where_it_is() {
    let turn = [-1.2013241e-7, -1.0133193e-7, 2.278787e-8, 1.0];
    let heights = vec![0.0, 0.0, 0.0, 0.24412273, 0.41106308, 0.0, 0.098752886, 0.0, 0.0];
    let field = Arc::new(HeightField::new(3, 3, heights).unwrap());
    let case = Encounter::new(
        Geometry::Cylinder { radius: 0.044599228, half_height: 0.36854383 },
        pose([-9.771674, -293.44315, -265.33755], turn),
        Geometry::HeightField { field, scale: vec3(-83.31987, -1000.0, -1000.0) },
        pose([-0.076779194, 0.20646282, 0.8750181], turn),
        vec3(0.59064204, 0.7434583, 0.31370676),
    );
    on_both(&case, |stage| stage.cast()).unwrap();
}
