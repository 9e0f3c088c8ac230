//! What a game does to the physics world that is no lasting property, and so no component.

use bevy_ecs::prelude::*;
use bevy_math::{Isometry3d, Vec3};
use physics_core::{ColliderMut, Explosion, Handle, IPhysics};

use crate::state::{Blow, NodeId, pose};
use crate::{Gear, Layers, PhysicsError, PhysicsWorld};

/// Forces and impulses, in world space. A force lasts for the next step, so apply it in `FixedUpdate`, or use a
/// [`ConstantForce`](crate::ConstantForce). An impulse acts at once, in any schedule.
///
/// Each fails if the entity has no dynamic collider, or a number is not finite.
#[allow(clippy::missing_errors_doc)]
impl PhysicsWorld {
    /// Applies a force through the centre of mass, in newtons.
    pub fn apply_force(&mut self, entity: Entity, force: Vec3) -> Result<(), PhysicsError> {
        Ok(self.collider_mut(entity)?.apply_force(force)?)
    }

    /// Applies a force at a point, in newtons.
    pub fn apply_force_at_point(
        &mut self,
        entity: Entity,
        force: Vec3,
        point: Vec3,
    ) -> Result<(), PhysicsError> {
        Ok(self.collider_mut(entity)?.apply_force_at_point(force, point)?)
    }

    /// Applies a torque, in N m.
    pub fn apply_torque(&mut self, entity: Entity, torque: Vec3) -> Result<(), PhysicsError> {
        Ok(self.collider_mut(entity)?.apply_torque(torque)?)
    }

    /// Applies an impulse through the centre of mass, in N s.
    pub fn apply_impulse(&mut self, entity: Entity, impulse: Vec3) -> Result<(), PhysicsError> {
        Ok(self.changing_velocity(entity)?.apply_impulse(impulse)?)
    }

    /// Applies an impulse at a point, in N s.
    pub fn apply_impulse_at_point(
        &mut self,
        entity: Entity,
        impulse: Vec3,
        point: Vec3,
    ) -> Result<(), PhysicsError> {
        Ok(self.changing_velocity(entity)?.apply_impulse_at_point(impulse, point)?)
    }

    /// Applies an angular impulse, in N m s.
    pub fn apply_torque_impulse(&mut self, entity: Entity, impulse: Vec3) -> Result<(), PhysicsError> {
        Ok(self.changing_velocity(entity)?.apply_torque_impulse(impulse)?)
    }

    /// Stops a body and puts it to sleep, or wakes it.
    pub fn set_sleeping(&mut self, entity: Entity, is_sleeping: bool) -> Result<(), PhysicsError> {
        Ok(self.changing_velocity(entity)?.set_sleeping(is_sleeping)?)
    }
}

/// Other actions.
impl PhysicsWorld {
    /// Moves a kinematic collider to a world pose during the next step, pushing and carrying on the way.
    ///
    /// # Errors
    /// If the entity has no kinematic collider, that [follows its `Transform`](crate::FollowsTransform), or the pose is
    /// not finite.
    pub fn move_to(&mut self, entity: Entity, target: impl Into<Isometry3d>) -> Result<(), PhysicsError> {
        if self.id(entity).is_some_and(|id| self.follows_transform(id)) {
            return Err(PhysicsError::FollowsTransform(entity));
        }
        let target = pose(target);
        Ok(self.changing_velocity(entity)?.move_to(target.position, target.rotation)?)
    }

    /// Lets a character or a body fall through the one-way shapes that it stands on. Returns whether there are any.
    ///
    /// # Errors
    /// If the entity has no collider.
    pub fn drop_through(&mut self, entity: Entity) -> Result<bool, PhysicsError> {
        Ok(self.engine.drop_through(self.body(entity)?)?)
    }

    /// Changes the gear of a vehicle.
    ///
    /// # Errors
    /// If the entity is no vehicle with a drive train that has this gear.
    pub fn set_gear(&mut self, entity: Entity, gear: Gear) -> Result<(), PhysicsError> {
        Ok(self.engine.vehicle_mut(self.body(entity)?)?.set_gear(gear)?)
    }

    /// Has two colliders pass through each other without events, or undoes that. It lasts until either is removed.
    ///
    /// # Errors
    /// If either entity has no collider, or they are the same.
    pub fn set_pair_ignored(&mut self, a: Entity, b: Entity, is_ignored: bool) -> Result<(), PhysicsError> {
        let (a, b) = (self.body(a)?, self.body(b)?);
        Ok(self.engine.physics_mut().set_pair_ignored(a, b, is_ignored)?)
    }

    /// Allows or forbids every layer of `a` to meet every layer of `b`, whatever the shapes' masks say.
    pub fn set_layers_meet(&mut self, a: Layers, b: Layers, meet: bool) {
        self.engine.physics_mut().set_layers_meet(a, b, meet);
    }

    /// Moves the running world to another backend, with its poses, velocities and touching pairs. Components that the
    /// old one refused are tried again.
    ///
    /// # Errors
    /// [`PhysicsError::Incompatible`] if it lacks an ability that is in use. Nothing has changed then.
    pub fn switch_backend(&mut self, backend: impl IPhysics) -> Result<(), PhysicsError> {
        self.engine.switch_backend(backend).map_err(|cause| self.explain(cause))?;
        self.retry_refused();
        Ok(())
    }
}

/// Blows that can break colliders. They land at the start of the next step, where the pieces get their entities. One that
/// the engine refuses then is logged.
impl PhysicsWorld {
    /// Gives each dynamic body in reach an impulse away from a point.
    pub fn explode(&mut self, explosion: Explosion) {
        self.links.blows.push(Blow::Explosion(explosion));
    }

    /// Breaks a collider into one dynamic body for each solid shape.
    ///
    /// # Errors
    /// If the entity has no collider.
    pub fn shatter(&mut self, entity: Entity) -> Result<(), PhysicsError> {
        self.body(entity).map(|body| self.links.blows.push(Blow::Shatter(body)))
    }

    /// Breaks off a collider's shapes within `radius` metres of a world point, and those that they held up.
    ///
    /// # Errors
    /// If the entity has no collider.
    pub fn damage(&mut self, entity: Entity, point: Vec3, radius: f32) -> Result<(), PhysicsError> {
        self.body(entity).map(|body| self.links.blows.push(Blow::Damage { body, point, radius }))
    }
}

impl PhysicsWorld {
    fn collider_mut(&mut self, entity: Entity) -> Result<ColliderMut<'_>, PhysicsError> {
        Ok(self.engine.collider_mut(self.body(entity)?)?)
    }

    fn changing_velocity(&mut self, entity: Entity) -> Result<ColliderMut<'_>, PhysicsError> {
        self.links.stale_velocities.extend(self.id(entity));
        self.collider_mut(entity)
    }

    /// Names the game's entities in a refusal that lists the engine's.
    fn explain(&self, cause: physics_core::PhysicsError) -> PhysicsError {
        let physics_core::PhysicsError::Incompatible { obstacles, .. } = &cause else { return cause.into() };
        let node = |handle| match handle {
            Handle::Entity(body) => self.id_of_body(body),
            Handle::Shape(shape) => NodeId::from_data(self.engine.shape(shape).ok()?.tag),
            Handle::Joint(joint) => self.id_of_joint(joint),
            _ => None,
        };
        let mut entities: Vec<_> =
            obstacles.iter().filter_map(|it| node(it.handle)).map(|id| self.entity(id)).collect();
        entities.sort_unstable();
        entities.dedup();
        PhysicsError::Incompatible { entities, cause }
    }
}
