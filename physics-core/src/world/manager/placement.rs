//! Teleports, rescaling and changes of parent.

use physics_design::Pose;
use physics_design::glam::{Quat, Vec3};

use super::PhysicsManager;
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::world::listener::Edit;
use crate::world::scene::{Factor, Placement, Transform};

/// The engine's methods of the same names forward here, and document them.
impl PhysicsManager {
    pub(crate) fn set_transform(&mut self, entity: Entity, transform: Transform) -> Result {
        let (scene, transform) = (self.checked(entity)?, transform.checked()?);
        if transform.scale == scene.local(entity).scale {
            return self.set_local_pose(entity, transform.pose());
        }
        self.place_locally(entity, scene.parent(entity), transform)
    }

    #[inline]
    pub(crate) fn set_position(&mut self, entity: Entity, position: Vec3) -> Result {
        let rotation = self.checked(entity)?.local(entity).rotation;
        self.set_local_pose(entity, Pose::new(check::position("position", position)?, rotation))
    }

    #[inline]
    pub(crate) fn set_rotation(&mut self, entity: Entity, rotation: Quat) -> Result {
        let position = self.checked(entity)?.local(entity).position;
        self.set_local_pose(entity, Pose::new(position, check::rotation("rotation", rotation)?))
    }

    pub(crate) fn set_world_pose(&mut self, entity: Entity, pose: Pose) -> Result {
        let (scene, pose) = (self.checked(entity)?, check::pose(pose)?);
        let Some(parent) = scene.parent(entity) else { return self.set_local_pose(entity, pose) };
        self.place_in_world(entity, Some(parent), Transform::from(pose).with_scale(scene.world(entity).scale))
    }

    pub(crate) fn set_parent(&mut self, child: Entity, parent: Option<Entity>) -> Result {
        let local = *self.checked(child)?.local(child);
        parent.map(|parent| self.checked(parent)).transpose()?;
        self.place_locally(child, parent, local)
    }

    pub(crate) fn set_parent_in_place(&mut self, child: Entity, parent: Option<Entity>) -> Result {
        let world = self.world_transform(child)?;
        parent.map(|parent| self.checked(parent)).transpose()?;
        self.place_in_world(child, parent, world)
    }
}

impl PhysicsManager {
    /// Gives a live entity a valid local pose.
    #[inline]
    fn set_local_pose(&mut self, entity: Entity, pose: Pose) -> Result {
        let scene = &mut self.world.scene;
        if !scene.is_alone(entity) {
            let (parent, scale) = (scene.parent(entity), scene.local(entity).scale);
            return self.place_locally(entity, parent, Transform::from(pose).with_scale(scale));
        }
        let before = *scene.world(entity);
        if before.pose() != pose {
            scene.teleport(entity, pose);
            self.world.colliders.teleported(&mut self.backend, entity, before.pose(), pose);
            self.notify(Edit::Placed { entity, before });
        }
        Ok(())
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
        let scene = &self.world.scene;
        let mut world = parent.map_or(local, |parent| *scene.world(parent) * local);
        if parent.is_some() && parent == scene.parent(entity) {
            world = scene.world(entity).following(scene.local(entity), &local, world, Factor::Local);
        }
        self.place(entity, parent, local, world)
    }

    /// The same for a transform in world space.
    fn place_in_world(&mut self, entity: Entity, parent: Option<Entity>, mut world: Transform) -> Result {
        let scene = &self.world.scene;
        let mut local = world;
        if let Some(frame) = parent.map(|parent| *scene.world(parent)) {
            local = frame.localize(&world, scene.local(entity)).checked()?;
            // A parent that is flat along an axis cannot hold a child just anywhere.
            if frame.scale.abs().min_element() == 0.0 {
                world = frame * local;
            }
        }
        self.place(entity, parent, local, world)
    }

    fn place(&mut self, root: Entity, parent: Option<Entity>, local: Transform, world: Transform) -> Result {
        let (scene, colliders) = (&mut self.world.scene, &mut self.world.colliders);
        scene.plan(root, parent, world, &mut self.plan)?;
        let mut rescaled =
            self.plan.iter().filter(|placement| placement.before.scale != placement.after.scale);
        rescaled.try_for_each(|placement| colliders.check_scale(placement.entity, placement.after.scale))?;

        let has_new_parent = scene.parent(root) != parent;
        scene.apply(root, parent, local, &self.plan);
        for index in 0..self.plan.len() {
            let Placement { entity, before, after, .. } = self.plan[index];
            let (colliders, mut cx) = self.parts();
            if before.pose() != after.pose() {
                colliders.teleported(cx.backend, entity, before.pose(), after.pose());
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
