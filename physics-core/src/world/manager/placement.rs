//! Teleports, rescaling and changes of parent.

use physics_design::Pose;
use physics_design::glam::Quat;

use super::PhysicsManager;
use super::target::{Place, Target};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::world::World;
use crate::world::listener::Edit;
use crate::world::scene::{Placement, Transform};

/// The engine's setters forward here, and document them.
impl PhysicsManager {
    #[inline]
    pub(crate) fn teleport(&mut self, entity: Entity, target: impl Target) -> Result {
        self.checked(entity)?;
        let target = target.checked()?;
        if self.teleport_alone(entity, |now| target.pose_alone(now)) {
            Ok(())
        } else {
            self.teleport_by_plan(entity, target)
        }
    }

    #[inline]
    pub(crate) fn set_rotation(&mut self, entity: Entity, rotation: Quat) -> Result {
        let local = self.checked(entity)?.local(entity).with_rotation(check::rotation("rotation", rotation)?);
        if self.teleport_alone(entity, |_| Some(local.pose())) {
            Ok(())
        } else {
            self.teleport_by_plan(entity, local)
        }
    }

    pub(crate) fn set_parent(&mut self, child: Entity, parent: Option<Entity>) -> Result {
        let local = *self.checked(child)?.local(child);
        parent.map(|parent| self.checked(parent)).transpose()?;
        self.place_locally(child, parent, local)
    }

    pub(crate) fn set_parent_in_place(&mut self, child: Entity, parent: Option<Entity>) -> Result {
        let world = self.world_transform(child)?;
        parent.map(|parent| self.checked(parent)).transpose()?;
        self.place(child, parent, Place::in_world(&self.world.scene, child, parent, world)?)
    }
}

impl PhysicsManager {
    /// Gives a live entity the valid pose that `pose` makes of its transform. Returns false, and does nothing, if it has
    /// a family or `pose` declines.
    #[inline(always)]
    fn teleport_alone(&mut self, entity: Entity, pose: impl FnOnce(&Transform) -> Option<Pose>) -> bool {
        let World { scene, colliders, listeners, .. } = &mut self.world;
        let Some((before, after)) = scene.teleport_alone(entity, pose) else { return false };
        if before != after {
            colliders.teleported(&mut self.backend, entity, before.position != after.position, after);
            if listeners.follow_teleports() {
                let before = Transform::from(before).with_scale(scene.world(entity).scale);
                self.notify(Edit::Placed { entity, before });
            }
        }
        true
    }

    #[inline(never)]
    fn teleport_by_plan(&mut self, entity: Entity, target: impl Target) -> Result {
        let scene = &self.world.scene;
        self.place(entity, scene.parent(entity), target.place(scene, entity)?)
    }

    /// Takes a live entity to a valid world pose at once, as part of the coming step's motion.
    pub(crate) fn move_immediately(&mut self, entity: Entity, pose: Pose) {
        let (colliders, manager) = (&self.world.colliders, &mut self.backend.manager);
        let send = |moved: Entity, pose| {
            if colliders.get(moved).is_some_and(|record| record.in_backend) {
                manager.set_world_transform(moved.collider_id(), pose);
            }
        };
        self.world.scene.move_immediately(entity, pose, |child| colliders.is_dynamic(child), send);
    }

    /// Gives a live entity a live parent, or none, and a valid transform relative to that.
    pub(super) fn place_locally(
        &mut self,
        entity: Entity,
        parent: Option<Entity>,
        local: Transform,
    ) -> Result {
        self.place(entity, parent, Place::locally(&self.world.scene, entity, parent, local))
    }

    /// Fills `self.plan` with what giving `root` this parent and world transform would do, and checks it.
    pub(super) fn plan_place(&mut self, root: Entity, parent: Option<Entity>, world: Transform) -> Result {
        let World { scene, colliders, .. } = &self.world;
        scene.plan(root, parent, world, &mut self.plan)?;
        let mut rescaled =
            self.plan.iter().filter(|placement| placement.before.scale != placement.after.scale);
        rescaled.try_for_each(|placement| colliders.check_scale(placement.entity, placement.after.scale))
    }

    fn place(&mut self, root: Entity, parent: Option<Entity>, Place { local, world }: Place) -> Result {
        self.plan_place(root, parent, world)?;
        let scene = &mut self.world.scene;
        let has_new_parent = scene.parent(root) != parent;
        scene.apply(root, parent, local, &self.plan);
        for index in 0..self.plan.len() {
            let Placement { entity, before, after, .. } = self.plan[index];
            let (colliders, mut cx) = self.parts();
            if before.pose() != after.pose() {
                colliders.teleported(cx.backend, entity, before.position != after.position, after.pose());
            }
            if before.scale != after.scale {
                colliders.rescaled(&mut cx, entity);
            }
            self.notify(Edit::Placed { entity, before });
        }
        if has_new_parent {
            self.refresh_carriers(root);
            self.refresh_active(root);
        }
        Ok(())
    }
}
