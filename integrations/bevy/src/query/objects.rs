//! Questions about one entity, or one point.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use physics_core::{ColliderRef, ContactPoint, JointRef, Submersion, SurfaceInfo, VehicleRef, WaterSample};

use crate::{Hit, PhysicsError, PhysicsWorld, Touch};

/// One entity. The views are the engine's, and [`bevy_entity`](Self::bevy_entity) turns an entity in them into Bevy's.
///
/// Each fails if the entity lacks what is asked about.
#[allow(clippy::missing_errors_doc)]
impl PhysicsWorld {
    /// A collider's mass, bounds, sleep and velocity at a point.
    pub fn collider(&self, entity: Entity) -> Result<ColliderRef<'_>, PhysicsError> {
        Ok(self.engine.collider(self.body(entity)?)?)
    }

    /// A joint's angle, offset and load.
    pub fn joint(&self, entity: Entity) -> Result<JointRef<'_>, PhysicsError> {
        let joint = self.id(entity).and_then(|id| self.links.nodes[id].joint.as_ref());
        joint.and_then(|&(joint, _)| self.engine.joint(joint).ok()).ok_or(PhysicsError::NoJoint(entity))
    }

    /// A vehicle's speed, engine and wheels.
    pub fn vehicle(&self, entity: Entity) -> Result<VehicleRef<'_>, PhysicsError> {
        Ok(self.engine.vehicle(self.body(entity)?)?)
    }

    /// The trigger pairs of a collider, or of one descendant's shape, as of the last step.
    pub fn overlaps(&self, entity: Entity) -> Result<Vec<Touch>, PhysicsError> {
        self.touches(entity, |collider| collider.overlaps())
    }

    /// The solid shapes that touch a collider, or one descendant's shape, as of the last step.
    pub fn contacts(&self, entity: Entity) -> Result<Vec<Touch>, PhysicsError> {
        self.touches(entity, |collider| collider.contacts())
    }

    /// Where one of those [contacts](Self::contacts) is, with normals from its own shape towards the other.
    pub fn contact_points(&self, touch: Touch) -> Result<Vec<ContactPoint>, PhysicsError> {
        Ok(self.engine.physics().contact_points(touch.own.id, touch.other.id)?)
    }

    /// The material and the motion of the surface that a query has hit.
    pub fn surface_of(&self, hit: &Hit) -> Result<SurfaceInfo, PhysicsError> {
        Ok(self.engine.physics().surface_at(hit.id, hit.triangle, hit.point)?)
    }

    /// How much of a collider is under water, or `None` if it is dry.
    pub fn submersion(&self, entity: Entity) -> Result<Option<Submersion>, PhysicsError> {
        Ok(self.engine.physics().submersion(self.body(entity)?)?)
    }

    fn touches(
        &self,
        entity: Entity,
        list: fn(ColliderRef<'_>) -> Vec<physics_core::Touch>,
    ) -> Result<Vec<Touch>, PhysicsError> {
        let owner = self.id(entity).and_then(|id| self.owner(id)).map_or(entity, |id| self.entity(id));
        let touches = list(self.collider(owner)?).into_iter();
        let named =
            touches.map(|touch| Touch { own: self.labelled(touch.own), other: self.labelled(touch.other) });
        Ok(named.filter(|touch| owner == entity || touch.own.shape == entity).collect())
    }
}

/// What surrounds a point. Each fails if the point is not finite.
#[allow(clippy::missing_errors_doc)]
impl PhysicsWorld {
    /// The gravity of the zone that holds it, or else the world's, in m/s².
    pub fn gravity_at(&self, point: Vec3) -> Result<Vec3, PhysicsError> {
        Ok(self.engine.physics().gravity_at(point)?)
    }

    /// The velocity of the wind, in m/s.
    pub fn wind_at(&self, point: Vec3) -> Result<Vec3, PhysicsError> {
        Ok(self.engine.physics().wind_at(point)?)
    }

    /// The water that it is in.
    pub fn water_at(&self, point: Vec3) -> Result<Option<WaterSample>, PhysicsError> {
        Ok(self.engine.physics().water_at(point)?)
    }

    /// The water that it is in, or whose surface is at most `max_distance` metres below it.
    pub fn water_below(&self, point: Vec3, max_distance: f32) -> Result<Option<WaterSample>, PhysicsError> {
        Ok(self.engine.physics().water_below(point, max_distance)?)
    }
}
