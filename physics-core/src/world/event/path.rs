//! The way that one shape went during a step, and whether it met another's.

use physics_design::glam::{Quat, Vec3};
use physics_design::{Aabb, Geometry, IShapeQueries, Layers, Pose, ShapeCast, ShapeFilter, ShapeId};

use crate::world::collider::Colliders;
use crate::world::scene::{Scene, blend_poses};

/// A cast cannot turn, so a path is cut into pieces that turn by at most this angle, in radians.
const MAX_TURN: f32 = 0.1;
const MAX_PIECES: f32 = 32.0;

/// One shape's movement in this step.
pub(super) struct Path {
    pub(super) id: ShapeId,
    pub(super) geometry: Geometry,
    local: Pose,
    /// Of its collider.
    pub(super) from: Pose,
    pub(super) to: Pose,
}

impl Path {
    pub(super) fn of(scene: &Scene, colliders: &Colliders, id: ShapeId) -> Option<Self> {
        let record = colliders.get_shape(id).filter(|record| record.in_backend)?;
        let world = scene.world(record.entity);
        let (geometry, local) = record.definition.scaled(world.scale)?;
        let from = scene.previous_pose(record.entity).map_or(world.pose(), |previous| previous.from);
        Some(Self { id, geometry, local, from, to: world.pose() })
    }

    /// How far the shape extends from its collider's origin.
    fn reach(&self) -> Option<f32> {
        let bounds = self.geometry.local_bounds()?;
        Some(self.local.position.length() + bounds.min.abs().max(bounds.max.abs()).length())
    }

    /// The angle that matters to the shape's outline: a ball at the origin may spin as it likes.
    fn turn(&self) -> f32 {
        let is_round = matches!(self.geometry, Geometry::Sphere { .. }) && self.local.position == Vec3::ZERO;
        if is_round || self.from.rotation == self.to.rotation {
            0.0
        } else {
            self.from.rotation.angle_between(self.to.rotation)
        }
    }

    /// The farthest that a point of the shape strays from the straight line between its two ends, with room for
    /// rounding. An arc of radius r and angle a bulges by less than r a² / 8.
    fn bulge(&self) -> f32 {
        let (turn, reach) = (self.turn(), self.reach().unwrap_or(0.0));
        reach * turn * turn / 8.0 + 1e-3 + 1e-6 * (reach + self.to.position.length())
    }

    /// A box along the axes that holds the shape all the way.
    pub(super) fn bounds(&self) -> Aabb {
        let Some(local) = self.geometry.local_bounds() else { return Aabb::around(Vec3::ZERO, Vec3::MAX) };
        let ends = local.transformed(self.from * self.local).union(local.transformed(self.to * self.local));
        let bulge = self.bulge();
        Aabb { min: ends.min - bulge, max: ends.max + bulge }
    }

    /// A box along the way that does the same. A plane has none.
    pub(super) fn corridor(&self) -> Option<(Geometry, Pose)> {
        let local = self.geometry.local_bounds()?;
        let [start, end] =
            [self.from, self.to].map(|pose| (pose * self.local).transform_point(local.center()));
        let (way, radius) = (end - start, local.half_extents().length() + self.bulge());
        let rotation =
            way.try_normalize().map_or(Quat::IDENTITY, |along| Quat::from_rotation_arc(Vec3::Z, along));
        // The slack covers the rounding of a rotation that is nearly none, or nearly half a turn.
        let half_extents = Vec3::splat(radius + 1e-3 * way.length()) + Vec3::Z * (0.5 * way.length());
        Some((Geometry::Cuboid { half_extents }, Pose::new(start + 0.5 * way, rotation)))
    }

    /// Whether the balls of the two shapes' reaches meet at any time. Two paths can cross at different times, and then
    /// need no cast. A plane that moves crosses nothing.
    pub(super) fn comes_near(&self, other: &Self) -> bool {
        let Some(reach) = self.reach() else { return false };
        let Some(other_reach) = other.reach() else { return true };
        let (start, end) = (self.from.position - other.from.position, self.to.position - other.to.position);
        let (start, way) = (start.as_dvec3(), end.as_dvec3() - start.as_dvec3());
        let share = (-start.dot(way) / way.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        let rounding = 1e-3 + 1e-6 * (self.to.position.length() + other.to.position.length());
        // `crosses` follows a turning target along chords, which stray from the true path by far less than this.
        let slack = if other.from.rotation == other.to.rotation && self.geometry.kind().is_convex() {
            0.0
        } else {
            0.1 * (start.length() + way.length())
        };
        (start + way * share).length() <= f64::from(reach + other_reach + rounding) + slack
    }

    /// Whether this shape met `target` on the way.
    pub(super) fn crosses(&self, target: &Self, queries: &dyn IShapeQueries) -> bool {
        if !self.geometry.kind().is_convex() {
            return false;
        }
        let is_target = |id| id == target.id;
        let mut filter = ShapeFilter::new(Layers::ALL);
        filter.triggers = true;
        filter.predicate = Some(&is_target);
        // The target is only to be found at its final pose, so this shape is placed relative to that.
        let pose_at = |share| {
            let own = blend_poses(self.from, self.to, share) * self.local;
            if target.from == target.to {
                own
            } else {
                target.to * own.relative_to(blend_poses(target.from, target.to, share))
            }
        };
        let turn = self.turn() + target.from.rotation.angle_between(target.to.rotation);
        let pieces = (turn / MAX_TURN).ceil().clamp(1.0, MAX_PIECES);
        (0..pieces as u32).any(|piece| {
            let [start, middle, end] = [0.0, 0.5, 1.0].map(|part| pose_at((piece as f32 + part) / pieces));
            let way = end.position - start.position;
            let pose = Pose::new(start.position, middle.rotation.normalize());
            let cast = ShapeCast::new(&self.geometry, pose, way.normalize_or(Vec3::Y), way.length());
            queries.cast_shape_any(&cast, &filter)
        })
    }
}
