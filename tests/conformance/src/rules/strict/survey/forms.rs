//! The things that games drop, roll and throw.

use std::f32::consts::{FRAC_PI_2, TAU};

use physics_core::Geometry;
use physics_core::design::exhaustive::GeometryView;

use super::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    Ball,
    Cube,
    Plank,
    Capsule,
    Cylinder,
    Cone,
    /// A hull of random points.
    Rock,
    /// A hexagonal hull.
    Tile,
    /// A cylinder 13 times as wide as it is high.
    Coin,
    /// A cylinder 13 times as long as it is wide.
    Log,
    /// A flat, triangular hull.
    Shard,
    /// A long, sharp hull.
    Splinter,
    /// A square hull like a sheet of plywood.
    Sheet,
    /// A cube of triangles.
    MeshCube,
}

impl Form {
    pub(crate) const COMMON: &[Self] = &[
        Self::Ball,
        Self::Cube,
        Self::Plank,
        Self::Capsule,
        Self::Cylinder,
        Self::Cone,
        Self::Rock,
        Self::Tile,
    ];

    /// A die, a crate and a car, in metres.
    pub(crate) const SIZES: &[f32] = &[0.04, 0.5, 3.0];

    /// About `size` across. Round ones have their axis along Y, and that diameter.
    pub(crate) fn shape(self, size: f32, run: &mut Run<'_>) -> Result<ColliderShape, PhysicsError> {
        let radius = 0.5 * size;
        Ok(match self {
            Self::Ball => ColliderShape::sphere(radius),
            Self::Cube => ColliderShape::cuboid(Vec3::splat(size)),
            Self::Plank => ColliderShape::cuboid(Vec3::new(2.0, 0.25, 0.6) * size),
            Self::Capsule => ColliderShape::capsule(radius, size),
            Self::Cylinder => ColliderShape::cylinder(radius, 1.5 * size),
            Self::Cone => ColliderShape::cone(radius, size),
            Self::Coin => ColliderShape::cylinder(radius, size / 13.0),
            Self::Log => ColliderShape::cylinder(radius, size * 13.0),
            Self::Rock => {
                let corner = |()| run.point(1.0).normalize() * Vec3::new(1.3, 0.7, 1.0) * radius;
                ColliderShape::convex_hull([(); 16].map(corner))?
            }
            Self::Tile => regular_prism(6, size, 0.25 * size)?,
            Self::Shard => regular_prism(3, 0.6 * size, 0.02 * size)?,
            Self::Sheet => regular_prism(4, 0.7 * size, 0.015 * size)?,
            Self::Splinter => {
                let corners = [[-1.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.06, 0.04], [0.2, -0.02, 0.08]];
                ColliderShape::convex_hull(corners.map(|corner| Vec3::from(corner) * size))?
            }
            Self::MeshCube => {
                let (corners, triangles) = box_triangles(Vec3::splat(-radius), Vec3::splat(radius));
                ColliderShape::triangle_mesh(corners, triangles)?
            }
        })
    }

    pub(crate) fn can_roll(self) -> bool {
        matches!(self, Self::Ball | Self::Capsule | Self::Cylinder | Self::Cone | Self::Coin | Self::Log)
    }

    /// Lays a long, round form on its side, where it rolls along X. Leaves the others upright.
    pub(crate) fn lying(self) -> Quat {
        Quat::from_rotation_x(match self {
            Self::Capsule | Self::Cylinder | Self::Log => FRAC_PI_2,
            Self::Cone => FRAC_PI_2 + 0.5_f32.atan(),
            _ => 0.0,
        })
    }
}

/// Along Y, with a corner towards X.
pub(super) fn regular_prism(sides: u8, radius: f32, height: f32) -> Result<ColliderShape, PhysicsError> {
    let corner = |index: u8| {
        let turn = Quat::from_rotation_y(TAU * f32::from(index / 2) / f32::from(sides));
        turn * Vec3::new(radius, (f32::from(index % 2) - 0.5) * height, 0.0)
    };
    ColliderShape::convex_hull((0..2 * sides).map(corner).collect::<Vec<_>>())
}

/// How far the lowest point of a [`Form`] lies below its origin.
pub(crate) fn reach_down(geometry: &Geometry, rotation: Quat) -> f32 {
    let down = rotation.inverse() * Vec3::NEG_Y;
    let sideways = down.x.hypot(down.z);
    let farthest = |points: &[Vec3]| extent(points.iter().map(|point| point.dot(down))).1;
    match geometry.view() {
        GeometryView::Sphere { radius } => radius,
        GeometryView::Cuboid { half_extents } => down.abs().dot(half_extents),
        GeometryView::Capsule { radius, half_segment } => radius + down.y.abs() * half_segment,
        GeometryView::Cylinder { radius, half_height } => radius * sideways + down.y.abs() * half_height,
        GeometryView::Cone { radius, half_height } => {
            (down.y * half_height).max(radius * sideways - down.y * half_height)
        }
        GeometryView::ConvexHull { hull, .. } => farthest(hull.vertices()),
        GeometryView::TriangleMesh { mesh, .. } => farthest(mesh.vertices()),
        GeometryView::Plane | GeometryView::HeightField { .. } | GeometryView::Voxels { .. } => {
            unreachable!("no form is a {}", geometry.kind())
        }
    }
}

/// The height of the lowest point of `body`, whose shape is `shape`.
pub(crate) fn clearance(engine: &Engine, body: Entity, shape: &ColliderShape) -> f32 {
    engine.position(body).y - reach_down(&shape.geometry, engine.rotation(body))
}

/// An error in height that nobody would see on a body of this size.
pub(crate) fn slack(size: f32) -> f32 {
    0.006 + 0.01 * size
}
