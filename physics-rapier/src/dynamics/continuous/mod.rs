//! Stops the fast bodies that rapier's continuous collision lets through.
//!
//! Rapier does not sweep against planes, does not sweep meshes, and lets two continuous bodies miss each other. Nor
//! does it sweep against what a body touches already, so one that a glancing hit sets spinning rolls on through the
//! wall. As rapier does elsewhere, such a body is put back to before the impact with its velocity intact, and the
//! next step resolves the contact.

mod sweeps;

use physics_design::glam::Vec3;
use physics_design::{Aabb, ColliderId, Geometry, Pose};
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};

use self::sweeps::{SAFE_TRAVEL, until_core_hits, until_plane, until_shape};
use super::Simulation;
use super::body::collider_slot;
use crate::contact::Hooks;
use crate::convert::{Surface, from_rapier_pose, to_parry_aabb};
use crate::scene::{Classes, Scene, Shape, bounds_at};

/// A body's move in this step. The scene still has it at the start.
struct Move {
    body: ColliderId,
    start: Pose,
    end: Pose,
    center: Vec3,
    is_continuous: bool,
}

/// Where a move is cut short.
#[derive(Clone, Copy)]
struct Stop {
    fraction: f32,
    /// How far the obstacle travels in the whole step. The body goes with it from the impact on.
    carry: Vec3,
}

impl Stop {
    const NONE: Self = Self { fraction: 1.0, carry: Vec3::ZERO };

    fn shorten(&mut self, fraction: f32, carry: Vec3) {
        if fraction < self.fraction {
            *self = Self { fraction, carry };
        }
    }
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

    fn swept_bounds(&self, scene: &Scene) -> Option<Aabb> {
        let ends = |shape: &Shape| {
            [shape.bounds(), bounds_at(&shape.desc.geometry, self.end * shape.desc.local_pose)]
        };
        self.solids(scene).flat_map(ends).flatten().reduce(Aabb::union)
    }
}

impl Simulation {
    /// Moves the bodies that it stops in the scene, and notes their poses for rapier.
    pub(super) fn stop_tunnelling(&mut self, scene: &mut Scene) {
        let moves = self.fast_moves(scene);
        let mut stops = vec![Stop::NONE; moves.len()];
        let mut bullets: Vec<(ColliderId, usize)> = (0..moves.len())
            .filter(|&index| moves[index].0.is_continuous)
            .map(|index| (moves[index].0.body, index))
            .collect();
        bullets.sort_unstable();

        for ((mover, bounds), stop) in moves.iter().zip(&mut stops) {
            let classes = if mover.is_continuous { Classes::SOLIDS } else { Classes::STATIC_SOLIDS };
            scene.index().overlapping(classes, Some(*bounds), |slot| {
                let is_bullet =
                    |shape: &Shape| bullets.binary_search_by_key(&shape.collider, |bullet| bullet.0).is_ok();
                if let Some(target) = scene.shape(slot).filter(|target| !is_bullet(target)) {
                    let carry = self.travel_of(target);
                    stop.shorten(self.until(scene, mover, target, carry), carry);
                }
            });
        }

        // The scene's trees do not know where a fast target is going.
        let swept = bullets.iter().map(|&(_, index)| to_parry_aabb(moves[index].1));
        let tree = Bvh::from_iter(BvhBuildStrategy::Binned, swept.enumerate());
        for &(_, first) in &bullets {
            let (mover, bounds) = (&moves[first].0, to_parry_aabb(moves[first].1));
            for second in tree
                .intersect_aabb(&bounds)
                .map(|leaf| bullets[leaf as usize].1)
                .filter(|&second| second > first)
            {
                let other = &moves[second].0;
                let fractions =
                    other.solids(scene).map(|target| self.until(scene, mover, target, other.travel()));
                let fraction = fractions.fold(1.0, f32::min);
                [first, second].into_iter().for_each(|index| stops[index].shorten(fraction, Vec3::ZERO));
            }
        }

        for ((mover, _), stop) in moves.iter().zip(stops).filter(|(_, stop)| stop.fraction < 1.0) {
            scene.set_pose(
                mover.body,
                Pose::from(stop.carry * (1.0 - stop.fraction)) * mover.pose_at(stop.fraction),
            );
            self.note_pose(mover.body);
        }
    }

    /// The moves that could pass through something, with the boxes that they sweep.
    fn fast_moves(&self, scene: &Scene) -> Vec<(Move, Aabb)> {
        let to_move = |handle| {
            let rigid = self.solver.bodies.get(handle)?;
            let is_continuous = rigid.is_ccd_enabled();
            if !(is_continuous || rigid.is_ccd_active()) || !rigid.is_dynamic() || !rigid.is_enabled() {
                return None;
            }
            let collider = scene.collider(collider_slot(rigid)?)?;
            let (start, end) = (collider.pose, from_rapier_pose(rigid.position()));
            let mover =
                Move { body: collider.id, start, end, center: rigid.local_center_of_mass(), is_continuous };
            let bounds =
                mover.swept_bounds(scene).filter(|bounds| bounds.half_extents().max_element() < 1e12)?;
            (rigid.is_ccd_active() || mover.travel().length() > SAFE_TRAVEL).then_some((mover, bounds))
        };
        self.solver.islands.active_bodies().filter_map(to_move).collect()
    }

    /// How far a shape's origin moved in this step.
    fn travel_of(&self, shape: &Shape) -> Vec3 {
        let handle = self.colliders.get(shape.id.index()).filter(|_| !shape.is_static);
        let collider = handle.and_then(|&handle| self.solver.colliders.get(handle));
        collider.map_or(Vec3::ZERO, |collider| collider.translation() - shape.pose.position)
    }

    /// The share of its move that a body can make before it goes into `target`, which travels by `carry`.
    fn until(&self, scene: &Scene, mover: &Move, target: &Shape, carry: Vec3) -> f32 {
        let hooks = Hooks { scene, exemptions: &self.exemptions };
        let is_target_continuous =
            self.bodies.get(target.collider.index()).is_some_and(|body| body.desc.is_continuous);
        let mut fraction = 1.0_f32;
        for shape in mover.solids(scene).filter(|shape| hooks.allows(shape, target)) {
            let is_mesh = Surface::of(&shape.desc.geometry).is_some();
            let pose_at = |time: f32| Pose::from(carry * -time) * mover.pose_at(time) * shape.desc.local_pose;
            if mover.is_continuous || !is_mesh {
                fraction = fraction.min(until_core_hits(shape, pose_at, target));
            }
            if target.desc.geometry == Geometry::Plane {
                fraction = fraction.min(until_plane(&shape.desc.geometry, pose_at, target.pose));
            } else if mover.is_continuous
                && (is_mesh || is_target_continuous)
                && !self.had_contact(shape, target)
            {
                fraction = fraction.min(until_shape(shape, mover.travel() - carry, target));
            }
        }
        fraction
    }

    /// Whether the solver had a contact between two shapes in this step.
    fn had_contact(&self, a: &Shape, b: &Shape) -> bool {
        let handles = self.colliders.get(a.id.index()).zip(self.colliders.get(b.id.index()));
        let pair = handles.and_then(|(&a, &b)| self.solver.narrow_phase.contact_pair(a, b));
        pair.is_some_and(|pair| pair.has_any_active_contact())
    }
}
