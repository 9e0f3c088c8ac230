//! Which shapes a shape lies against.

use physics_design::glam::Vec3;
use physics_design::{Geometry, ShapeId};

use super::shatter::natural_mass;
use crate::base::error::{PhysicsError, Result};
use crate::base::limits::{MAX_SIZE, MIN_SIZE};
use crate::world::PhysicsManager;
use crate::world::query::QueryFilter;
use crate::world::shape::{ColliderShape, ShapeInfo};

/// Shapes hold each other across a gap of up to this, in metres.
const REACH: f32 = 0.011;
/// A probe is this much narrower than its shape across its direction, so that it misses what only meets an edge.
const INSET: f32 = 0.002;

/// The solids that `wanted` admits, and against which a face of the live `shape` lies.
///
/// The shape is stretched a little along each of its axes in turn. One that is not convex counts as its box.
pub(super) fn touching(
    physics: &PhysicsManager,
    shape: ShapeId,
    wanted: &dyn Fn(ShapeInfo) -> bool,
) -> Result<Vec<ShapeInfo>> {
    let (view, mut found) = (physics.shape(shape)?, Vec::new());
    let Some((geometry, pose)) = view.world_geometry() else { return Ok(found) };
    let Some(bounds) = geometry.local_bounds() else { return Ok(found) };
    let half = bounds.half_extents().max(Vec3::splat(MIN_SIZE));
    // A hull is stretched about a point that is inside it, so that all its faces move outwards.
    let middle = match geometry {
        Geometry::ConvexHull { .. } => {
            let frame = physics.scene().world(view.entity()).pose();
            pose.inverse_transform_point(frame.transform_point(natural_mass(physics, shape).center))
        }
        _ => bounds.center(),
    };
    let filter = QueryFilter::default();
    for axis in Vec3::AXES {
        let grown = (half + axis * REACH - (1.0 - axis) * (0.1 * half).min(Vec3::splat(INSET)))
            .min(Vec3::splat(0.5 * MAX_SIZE));
        let (stretch, round) = (grown / half, |radius: f32| (radius + REACH).min(0.5 * MAX_SIZE));
        let (probe, shift) = match geometry.clone() {
            Geometry::ConvexHull { hull, scale } => {
                (Geometry::ConvexHull { hull, scale: scale * stretch }, middle - middle * stretch)
            }
            Geometry::Sphere { radius } => (Geometry::Sphere { radius: round(radius) }, Vec3::ZERO),
            Geometry::Capsule { radius, half_segment } => {
                (Geometry::Capsule { radius: round(radius), half_segment }, Vec3::ZERO)
            }
            Geometry::Cylinder { .. } => {
                (Geometry::Cylinder { radius: grown.x.max(grown.z), half_height: grown.y }, Vec3::ZERO)
            }
            Geometry::Cone { .. } => {
                (Geometry::Cone { radius: grown.x.max(grown.z), half_height: grown.y }, Vec3::ZERO)
            }
            _ => (Geometry::Cuboid { half_extents: grown }, middle),
        };
        let is_new = |other: ShapeInfo| other.shape != shape && wanted(other) && !found.contains(&other);
        let probe = ColliderShape::new(probe).with_position(shift);
        match physics.overlap_shape(&probe, pose, filter.and(&is_new)) {
            // A shape at the limits of size or place cannot be stretched, and holds nothing.
            Err(PhysicsError::InvalidValue { .. }) => {}
            more => found.extend(more?),
        }
    }
    Ok(found)
}
