//! Finds the shapes that each body could pass through in this step.
//!
//! Every body is stopped by static and kinematic shapes. Two bodies are swept if either is continuous or a mesh.

use physics_design::glam::Vec3;
use physics_design::{Aabb, ColliderId, ColliderKind, ShapeId};
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};

use super::{ALWAYS_FAST, ALWAYS_SLOW, Size};
use crate::collide::{Motion, grown};
use crate::convert::to_parry_aabb;
use crate::dynamics::{Simulation, collider_slot};
use crate::scene::{Scene, Shape};

/// A shape that a body yields to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Obstacle {
    /// The bits of how far the body travels, which sort as the distances do.
    travel: u32,
    pub(super) body: ColliderId,
    pub(super) shape: ShapeId,
}

/// A fast or continuous collider, and the box that it sweeps.
struct Mover {
    id: ColliderId,
    bounds: Aabb,
    is_fast: bool,
    is_kinematic: bool,
    /// Whether it is swept against every body.
    is_continuous: bool,
}

impl Simulation {
    /// Sorted by body, the slowest first.
    pub(super) fn obstacles(&self, scene: &Scene) -> Vec<Obstacle> {
        let (movers, mut found) = (self.movers(scene), Vec::new());
        let mut meet =
            |mover: ColliderId, shape: &Shape| _ = self.add_obstacles(scene, mover, shape, &mut found);
        for mover in movers.iter().filter(|mover| mover.is_fast) {
            if !mover.is_kinematic {
                scene.ground_near(grown(mover.bounds, ALWAYS_SLOW), |shape| meet(mover.id, shape));
            }
            if mover.is_continuous {
                let bounds = grown(mover.bounds, ALWAYS_FAST);
                scene.moving_near(bounds, ColliderKind::Dynamic, |shape| meet(mover.id, shape));
            }
        }

        // The scene's trees do not know where a fast target is going.
        let continuous: Vec<_> = movers.iter().filter(|mover| mover.is_continuous).collect();
        if !continuous.is_empty() {
            let boxes = continuous.iter().map(|mover| to_parry_aabb(grown(mover.bounds, 0.0)));
            let tree = Bvh::from_iter(BvhBuildStrategy::Binned, boxes.enumerate());
            for mover in movers.iter().filter(|mover| mover.is_fast && !mover.is_kinematic) {
                for other in tree.intersect_aabb(&to_parry_aabb(mover.bounds)) {
                    scene.solids_of(continuous[other as usize].id).for_each(|shape| meet(mover.id, shape));
                }
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    fn movers(&self, scene: &Scene) -> Vec<Mover> {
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
            let is_fast = start.position.distance(end.position) + chord * arm > body.size.fast();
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
        let bodies = self.solver.islands.active_bodies().filter_map(dynamic);
        bodies.chain(self.kinematic_movers().filter_map(kinematic)).collect()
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
            found.push(Obstacle { travel, body, shape: shape.id });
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
            }));
        }
        Some(())
    }
}
