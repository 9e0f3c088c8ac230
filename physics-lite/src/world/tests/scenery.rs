//! Random shapes of every kind.

use std::sync::Arc;

use physics_design::glam::Vec3;
use physics_design::{CollisionFilter, ConvexHull, Geometry, HeightField, Pose, ShapeDesc, TriangleMesh};

use crate::testing::Random;

pub(super) fn convex(random: &mut Random) -> Geometry {
    let (radius, half_height) = (random.between(0.2, 2.0), random.between(0.2, 2.0));
    match random.below(6) {
        0 => Geometry::Sphere { radius },
        1 => Geometry::Cuboid { half_extents: random.vector(0.2, 2.0) },
        2 => Geometry::Capsule { radius, half_segment: half_height },
        3 => Geometry::Cylinder { radius, half_height },
        4 => Geometry::Cone { radius, half_height },
        _ => {
            let (corners, faces) = (
                vec![Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z],
                vec![[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]],
            );
            let hull = Arc::new(ConvexHull::from_surface(corners, faces).unwrap());
            Geometry::ConvexHull { hull, scale: signed_scale(random) * 2.0 }
        }
    }
}

pub(super) fn geometry(random: &mut Random) -> Geometry {
    match random.below(24) {
        0 => Geometry::Plane,
        1..4 => mesh(random),
        4..7 => field(random),
        _ => convex(random),
    }
}

/// A strip along a random walk. Some of its triangles are degenerate, and some occur twice.
pub(super) fn mesh(random: &mut Random) -> Geometry {
    let (count, mut at) = (3 + random.below(60) as u32, Vec3::ZERO);
    let step = |_| {
        at += random.vector(-1.5, 1.5);
        at
    };
    let vertices = (0..count).map(step).collect();
    let mut indices: Vec<_> = (2..count).map(|last| [last - 2, last - 1, last]).collect();
    indices.extend([[0, 0, 1], [0, 1, 2]]);
    Geometry::TriangleMesh {
        mesh: Arc::new(TriangleMesh::new(vertices, indices).unwrap()),
        scale: signed_scale(random),
    }
}

pub(super) fn field(random: &mut Random) -> Geometry {
    let (columns, rows, relief) = (2 + random.below(10), 2 + random.below(7), random.below(2) as f32);
    let heights = (0..columns * rows).map(|_| random.between(-0.1, 0.1) * relief).collect();
    let field = Arc::new(HeightField::new(columns, rows, heights).unwrap());
    Geometry::HeightField { field, scale: signed_scale(random) * 8.0 }
}

pub(super) fn filter(random: &mut Random) -> CollisionFilter {
    let mask = if random.below(2) == 0 { u32::MAX } else { random.below(8) as u32 };
    CollisionFilter::new(random.below(8) as u32, mask).with_group([0, 0, 0, 1, -1][random.below(5)])
}

pub(super) fn local_pose(random: &mut Random) -> Pose {
    if random.below(2) == 0 { Pose::IDENTITY } else { Pose::new(random.vector(-2.0, 2.0), random.rotation()) }
}

pub(super) fn shape(random: &mut Random) -> ShapeDesc {
    let mut desc = ShapeDesc::new(geometry(random));
    (desc.local_pose, desc.is_trigger, desc.filter) =
        (local_pose(random), random.below(2) == 0, filter(random));
    desc
}

fn signed_scale(random: &mut Random) -> Vec3 {
    random.vector(0.3, 2.0) * random.vector(-1.0, 1.0).signum()
}
