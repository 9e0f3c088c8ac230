//! Stops the fast bodies that rapier's continuous collision lets through.
//!
//! Rapier does not sweep against planes, does not sweep meshes, and lets two continuous bodies miss each other.
//! As it does elsewhere, such a body is put back to just before the impact with its velocity intact, and the next
//! step resolves the contact.

use physics_design::glam::Vec3;
use physics_design::{Aabb, ColliderId, Geometry, Pose};
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};

use super::Simulation;
use super::body::collider_slot;
use crate::contact::Hooks;
use crate::convert::{from_rapier_pose, to_parry_aabb};
use crate::query::{Surface, cast_at_shape, for_each_piece};
use crate::scene::{Classes, Scene, Shape, bounds_at};

/// The gap left before an obstacle, in metres: within the distance at which rapier makes contacts.
const GAP: f32 = 0.005;
/// A shorter move cannot pass through anything, since rapier makes contacts from this far, in metres.
const SAFE_TRAVEL: f32 = 0.02;

/// A body's move in this step. The scene still has it at the start.
struct Move {
    body: ColliderId,
    start: Pose,
    end: Pose,
    center: Vec3,
    is_continuous: bool,
}

impl Move {
    fn travel(&self) -> Vec3 {
        self.end.transform_point(self.center) - self.start.transform_point(self.center)
    }

    fn pose_at(&self, fraction: f32) -> Pose {
        let rotation = self.start.rotation.lerp(self.end.rotation, fraction);
        let center = self.start.transform_point(self.center) + self.travel() * fraction;
        Pose::new(center - rotation * self.center, rotation)
    }

    fn solids<'a>(&self, scene: &'a Scene) -> impl Iterator<Item = &'a Shape> + use<'a> {
        let shapes =
            scene.collider(self.body.index()).into_iter().flat_map(|collider| scene.shapes_of(collider));
        shapes.filter(|shape| !shape.desc.is_trigger)
    }

    fn swept_bounds(&self, scene: &Scene) -> Aabb {
        let ends = |shape: &Shape| {
            [shape.bounds(), bounds_at(&shape.desc.geometry, self.end * shape.desc.local_pose)]
        };
        let start = Aabb::around(self.start.position, Vec3::ZERO);
        self.solids(scene).flat_map(ends).flatten().fold(start, Aabb::union)
    }
}

impl Simulation {
    /// Moves the bodies that it stops in the scene, and notes their poses for rapier.
    pub(super) fn stop_tunnelling(&mut self, scene: &mut Scene) {
        let moves = self.fast_moves(scene);
        let mut fractions: Vec<f32> = moves.iter().map(|mover| self.until_plane(scene, mover)).collect();
        self.limit_continuous(scene, &moves, &mut fractions);
        for (mover, fraction) in moves.iter().zip(fractions).filter(|&(_, fraction)| fraction < 1.0) {
            scene.set_pose(mover.body, mover.pose_at(fraction));
            self.note_pose(mover.body);
        }
    }

    fn fast_moves(&self, scene: &Scene) -> Vec<Move> {
        let has_planes = scene.index().planes(Classes::SOLIDS).next().is_some();
        let to_move = |handle| {
            let rigid = self.solver.bodies.get(handle)?;
            let is_continuous = rigid.is_ccd_enabled();
            if !(is_continuous || has_planes && rigid.is_ccd_active())
                || !rigid.is_dynamic()
                || !rigid.is_enabled()
            {
                return None;
            }
            let collider = scene.collider(collider_slot(rigid)?)?;
            let (start, end) = (collider.pose, from_rapier_pose(rigid.position()));
            let mover =
                Move { body: collider.id, start, end, center: rigid.local_center_of_mass(), is_continuous };
            (rigid.is_ccd_active() || mover.travel().length() > SAFE_TRAVEL).then_some(mover)
        };
        self.solver.islands.active_bodies().filter_map(to_move).collect()
    }

    /// Whether two shapes collide, and the solver had no contact between them to stop them with.
    fn is_unguarded(&self, scene: &Scene, a: &Shape, b: &Shape) -> bool {
        let handles = self.colliders.get(a.id.index()).zip(self.colliders.get(b.id.index()));
        let pair = handles.and_then(|(&a, &b)| self.solver.narrow_phase.contact_pair(a, b));
        Hooks { scene, exemptions: &self.exemptions }.allows(a, b)
            && !pair.is_some_and(|pair| pair.has_any_active_contact())
    }

    /// The share of the move that stays above all planes.
    fn until_plane(&self, scene: &Scene, mover: &Move) -> f32 {
        let mut fraction = 1.0_f32;
        for plane in scene.index().planes(Classes::SOLIDS).filter_map(|slot| scene.shape(slot)) {
            for shape in mover.solids(scene) {
                let height =
                    |pose: Pose| height_above(&shape.desc.geometry, pose * shape.desc.local_pose, plane.pose);
                let end = height(mover.end);
                if end >= -GAP || !self.is_unguarded(scene, shape, plane) {
                    continue;
                }
                // The height is not linear in time if the body turns, so the crossing is narrowed down.
                let (mut above, mut below) = ((0.0, height(mover.start)), (1.0, end));
                if above.1 <= GAP {
                    continue;
                }
                for _ in 0..8 {
                    let guess = above.0 + (below.0 - above.0) * (above.1 - GAP) / (above.1 - below.1);
                    match (guess, height(mover.pose_at(guess))) {
                        found if found.1.abs() <= 2.0 * GAP => {
                            below = found;
                            break;
                        }
                        found if found.1 > 0.0 => above = found,
                        found => below = found,
                    }
                }
                fraction = fraction.min(below.0);
            }
        }
        fraction
    }

    fn limit_continuous(&self, scene: &Scene, moves: &[Move], fractions: &mut [f32]) {
        let continuous: Vec<usize> = (0..moves.len()).filter(|&index| moves[index].is_continuous).collect();
        let swept: Vec<Aabb> = continuous.iter().map(|&index| moves[index].swept_bounds(scene)).collect();
        let tree =
            Bvh::from_iter(BvhBuildStrategy::Binned, swept.iter().copied().map(to_parry_aabb).enumerate());
        let mut fast: Vec<ColliderId> = continuous.iter().map(|&index| moves[index].body).collect();
        fast.sort_unstable();

        for (&index, &bounds) in continuous.iter().zip(&swept) {
            let mover = &moves[index];
            let meet = |target: &Shape, travel: Vec3, is_ignored_by_rapier: bool| {
                let shapes = mover
                    .solids(scene)
                    .filter(|shape| is_ignored_by_rapier || Surface::of(&shape.desc.geometry).is_some());
                let shapes = shapes.filter(|shape| self.is_unguarded(scene, shape, target));
                shapes.map(|shape| until_shape(shape, travel, target)).fold(1.0, f32::min)
            };
            scene.index().overlapping(Classes::SOLIDS, Some(bounds), |slot| {
                if let Some(target) = scene.shape(slot)
                    && target.desc.geometry != Geometry::Plane
                    && fast.binary_search(&target.collider).is_err()
                {
                    let body = self.bodies.get(target.collider.index());
                    let is_continuous = body.is_some_and(|body| body.desc.is_continuous);
                    fractions[index] = fractions[index].min(meet(target, mover.travel(), is_continuous));
                }
            });
            for leaf in tree.intersect_aabb(&to_parry_aabb(bounds)) {
                let other = continuous[leaf as usize];
                if other > index {
                    let travel = mover.travel() - moves[other].travel();
                    let fraction = moves[other]
                        .solids(scene)
                        .map(|target| meet(target, travel, true))
                        .fold(1.0, f32::min);
                    fractions[index] = fractions[index].min(fraction);
                    fractions[other] = fractions[other].min(fraction);
                }
            }
        }
    }
}

/// How far the lowest point of `geometry` at `pose` is above a plane.
fn height_above(geometry: &Geometry, pose: Pose, plane: Pose) -> f32 {
    let mut lowest = f32::INFINITY;
    for_each_piece(geometry, pose.relative_to(plane), |piece| lowest = lowest.min(piece.bounds().min.y));
    lowest
}

/// The share of `travel` that `shape` can make before it meets `target`.
fn until_shape(shape: &Shape, travel: Vec3, target: &Shape) -> f32 {
    let (direction, length) = travel.normalize_and_length();
    let mut free = length;
    if length > SAFE_TRAVEL {
        for_each_piece(&shape.desc.geometry, shape.pose, |piece| {
            if let Some(hit) = cast_at_shape(piece, direction, free, target).filter(|hit| hit.distance > 0.0)
            {
                free = hit.distance;
            }
        });
    }
    if free < length { (free - GAP).max(0.5 * free) / length } else { 1.0 }
}
