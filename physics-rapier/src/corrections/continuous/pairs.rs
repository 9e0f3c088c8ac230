//! Finds the shapes that each body could pass through in this step.
//!
//! Every body is stopped by static and kinematic shapes. Two bodies are swept if either is continuous or a mesh.

use physics_design::glam::Vec3;
use physics_design::sort::Sort;
use physics_design::{Aabb, ColliderId, ColliderKind, ShapeId};
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};
use rapier3d::prelude::RigidBodyHandle;

use super::{ALWAYS_FAST, ALWAYS_SLOW, Size, fast_travel};
use crate::collide::{Motion, grown};
use crate::convert::to_parry_aabb;
use crate::dynamics::{Simulation, collider_slot};
use crate::scene::{Scene, Shape};
use crate::share::share;

/// More continuous movers than this get a tree.
const FEW: usize = 16;

/// A shape that a body yields to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Obstacle {
    /// The bits of how far the body travels, which sort as the distances do.
    travel: u32,
    pub(super) body: ColliderId,
    pub(super) shape: ShapeId,
    /// Of the shape.
    pub(super) is_dynamic: bool,
}

/// A fast or continuous collider, and the box that it sweeps.
#[derive(Clone)]
pub(super) struct Mover {
    id: ColliderId,
    bounds: Aabb,
    is_fast: bool,
    is_kinematic: bool,
    /// Whether it is swept against every body.
    is_continuous: bool,
}

impl Simulation {
    /// Fills `found`, sorted by body, the slowest first.
    pub(super) fn find_obstacles(&self, scene: &Scene, movers: &mut [Mover], found: &mut Vec<Obstacle>) {
        // The scene's trees do not know where a fast target is going.
        movers.sort_unstable_by_key(|mover| !mover.is_continuous);
        let continuous = &movers[..movers.partition_point(|mover| mover.is_continuous)];
        let boxes = continuous.iter().map(|mover| to_parry_aabb(grown(mover.bounds, 0.0)));
        let tree =
            (continuous.len() > FEW).then(|| Bvh::from_iter(BvhBuildStrategy::Binned, boxes.enumerate()));
        share(movers, 64, found, |mover, found| {
            let mut meet = |shape: &Shape| _ = self.add_obstacles(scene, mover.id, shape, found);
            if mover.is_fast && mover.is_continuous {
                scene.moving_near(grown(mover.bounds, ALWAYS_FAST), ColliderKind::Dynamic, &mut meet);
            }
            if mover.is_fast && !mover.is_kinematic {
                scene.ground_near(grown(mover.bounds, ALWAYS_SLOW), &mut meet);
                let meet = |other: &Mover| scene.solids_of(other.id).for_each(&mut meet);
                match &tree {
                    Some(tree) => tree
                        .intersect_aabb(&to_parry_aabb(mover.bounds))
                        .map(|it| &continuous[it as usize])
                        .for_each(meet),
                    None => continuous
                        .iter()
                        .filter(|it| grown(it.bounds, 0.0).intersects(mover.bounds))
                        .for_each(meet),
                }
            }
        });
        found.total_sort();
        found.dedup();
    }

    /// Fills `movers`. `bodies` is only room to work in.
    pub(super) fn find_movers(
        &self,
        scene: &Scene,
        bodies: &mut Vec<RigidBodyHandle>,
        movers: &mut Vec<Mover>,
    ) {
        let bounds = |id, motion: &Motion| {
            let swept = |it: &Shape| motion.of_part(it.desc.local_pose).swept_bounds(&it.desc.geometry);
            scene.solids_of(id).map(swept).reduce(Aabb::union)
        };
        let dynamic = |handle| {
            let rigid =
                self.solver.bodies.get(handle).filter(|rigid| rigid.is_dynamic() && rigid.is_enabled())?;
            let body = self.bodies.get(collider_slot(rigid)?)?;
            let (start, end) = (scene.collider(body.id.index())?.pose, self.outcome(body.id, rigid).pose);
            // Most bodies are plainly slow, which shows without an angle.
            let arm = body.size.arm + body.desc.mass.center.length();
            let chord = 2.0 * (end.rotation * start.rotation.conjugate()).xyz().length();
            let is_fast =
                start.position.distance(end.position) + chord * arm > fast_travel(body.size.inner_radius);
            let is_continuous = body.desc.is_continuous || body.size.is_hollow;
            let motion = (is_fast || is_continuous).then(|| self.motion_of(scene, body.id))??;
            Some(Mover {
                id: body.id,
                bounds: bounds(body.id, &motion)?,
                is_fast,
                is_kinematic: false,
                is_continuous,
            })
        };
        let kinematic = |id| {
            let motion = self
                .motion_of(scene, id)
                .filter(|it| Size::of(scene, id, Vec3::ZERO).travel(it) > ALWAYS_SLOW)?;
            Some(Mover {
                id,
                bounds: bounds(id, &motion)?,
                is_fast: true,
                is_kinematic: true,
                is_continuous: true,
            })
        };
        bodies.extend(self.solver.islands.active_bodies());
        share(bodies, 256, movers, |&handle, movers| movers.extend(dynamic(handle)));
        bodies.clear();
        movers.extend(self.kinematic_movers().filter_map(kinematic));
    }

    /// Notes that `mover` may meet `shape`. A dynamic body yields to any other kind, and else the faster one does.
    fn add_obstacles(
        &self,
        scene: &Scene,
        mover: ColliderId,
        shape: &Shape,
        found: &mut Vec<Obstacle>,
    ) -> Option<()> {
        let rank = |id: ColliderId| {
            let is_dynamic = self.bodies.get(id.index())?.is_dynamic();
            is_dynamic.then(|| Some((self.motion_of(scene, id)?.travel.length().to_bits(), id)))?
        };
        let (own, other) = (rank(mover), rank(shape.collider));
        let (travel, body) = own.max(other).filter(|_| own != other)?;
        if body == mover {
            found.push(Obstacle { travel, body, shape: shape.id, is_dynamic: other.is_some() });
        } else {
            let bounds = self
                .motion_of(scene, body)?
                .of_part(shape.desc.local_pose)
                .swept_bounds(&shape.desc.geometry);
            let motion = self.motion_of(scene, mover)?;
            let reaches = |it: &&Shape| {
                motion.of_part(it.desc.local_pose).swept_bounds(&it.desc.geometry).intersects(bounds)
            };
            found.extend(scene.solids_of(mover).filter(reaches).map(|it| Obstacle {
                travel,
                body,
                shape: it.id,
                is_dynamic: own.is_some(),
            }));
        }
        Some(())
    }
}
