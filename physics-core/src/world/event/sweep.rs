//! Finds the triggers that continuous colliders crossed during a step (rule 15).
//!
//! Each collider is taken to move evenly from its previous pose to where it is. A box around the path collects
//! candidates, and each is tested by casts in its own moving frame, so a trigger that travels along with the
//! collider is not crossed, and one that comes the other way is.

use physics_design::glam::{Quat, Vec3};
use physics_design::{Geometry, IShapeQueries, Layers, Pose, ShapeCast, ShapeFilter, ShapeId, ShapePair};

use super::{Change, Class, Resolver};
use crate::base::entity::Entity;
use crate::world::collider::Colliders;
use crate::world::scene::{PreviousPose, Scene, blend_poses};

/// A cast cannot turn, so a path is cut into pieces that turn by at most this angle, in radians.
const MAX_TURN: f32 = 0.1;
const MAX_PIECES: f32 = 32.0;

/// One shape's movement in this step.
struct Path {
    id: ShapeId,
    geometry: Geometry,
    local: Pose,
    /// Of its collider.
    from: Pose,
    to: Pose,
}

pub(crate) fn find_crossings(
    scene: &Scene,
    colliders: &Colliders,
    queries: &dyn IShapeQueries,
    candidates: &mut Vec<ShapeId>,
    resolver: &mut Resolver,
) {
    let shapes_of = |previous: &PreviousPose| {
        colliders.get(previous.entity).into_iter().flat_map(|record| &record.shapes)
    };
    let paths_of = |previous| shapes_of(previous).filter_map(|&id| Path::of(scene, colliders, id));
    let is_trigger = |path: &Path| colliders.shape(path.id).definition.is_trigger;
    let is_continuous = |entity: Entity| colliders.get(entity).is_some_and(|record| record.is_continuous);
    // The farthest that any trigger moved, and that any shape did: a candidate may have been that far from
    // where the query now finds it.
    let mut travels = None;
    for path in
        scene.previous_poses().iter().filter(|previous| is_continuous(previous.entity)).flat_map(paths_of)
    {
        let Some(reach) = path.reach().filter(|_| path.from != path.to) else { continue };
        let (of_triggers, of_all) = *travels.get_or_insert_with(|| {
            scene.previous_poses().iter().flat_map(paths_of).fold(
                (0.0_f32, 0.0_f32),
                |(triggers, all), path| {
                    (
                        if is_trigger(&path) { triggers.max(path.travel()) } else { triggers },
                        all.max(path.travel()),
                    )
                },
            )
        });
        let own = colliders.shape(path.id);
        // A positive group overrides the mask.
        let mask = if own.definition.filter.group.0 > 0 { Layers::ALL } else { own.definition.filter.mask };
        let mut filter = ShapeFilter::new(mask);
        (filter.triggers, filter.solids) = (true, is_trigger(&path));
        let (corridor, pose) = path.corridor(reach + if is_trigger(&path) { of_all } else { of_triggers });
        candidates.clear();
        queries.overlap_shape(&corridor, pose, &filter, &mut |id| candidates.push(id));
        for other in candidates.iter().filter_map(|&id| Path::of(scene, colliders, id)) {
            let (mover, target) =
                if path.geometry.kind().is_convex() { (&path, &other) } else { (&other, &path) };
            if colliders.shape(other.id).entity != own.entity
                && path.comes_near(reach, &other)
                && mover.crosses(target, queries)
            {
                resolver.push((Class::Overlap, ShapePair::new(path.id, other.id)), Change::Crossed);
            }
        }
    }
}

impl Path {
    fn of(scene: &Scene, colliders: &Colliders, id: ShapeId) -> Option<Self> {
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

    /// An upper bound on how far any point of the shape moved.
    fn travel(&self) -> f32 {
        self.from.position.distance(self.to.position) + self.turn() * self.reach().unwrap_or(0.0)
    }

    /// A box that holds everything within `radius` of the collider's origin on its way.
    fn corridor(&self, radius: f32) -> (Geometry, Pose) {
        let way = self.to.position - self.from.position;
        let rotation =
            way.try_normalize().map_or(Quat::IDENTITY, |along| Quat::from_rotation_arc(Vec3::Z, along));
        // The slack covers the rounding of a rotation that is nearly none, or nearly half a turn.
        let half_extents = Vec3::splat(radius + 1e-3 * way.length()) + Vec3::Z * (0.5 * way.length());
        (Geometry::Cuboid { half_extents }, Pose::new(self.from.position + 0.5 * way, rotation))
    }

    /// Whether the ball of this `reach` meets `other`'s at any time. The corridor allows for the fastest thing in
    /// the world, so it can hold many that need no cast.
    fn comes_near(&self, reach: f32, other: &Self) -> bool {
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
    fn crosses(&self, target: &Self, queries: &dyn IShapeQueries) -> bool {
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
