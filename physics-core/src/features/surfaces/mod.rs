//! What surfaces mean to the entities on them: dropping through one-way shapes, and how those and belts act on
//! characters and wheels. The surfaces themselves are part of their shapes, in `world/surface`.

mod drops;
mod wheels;

use physics_design::ShapeId;
use physics_design::glam::Vec3;

pub(super) use drops::drops_through;
pub(super) use wheels::{belt_velocity, ground_of_wheel};

use self::drops::{DropState, Drops};
use crate::base::entity::Entity;
use crate::base::error::{Feature, PhysicsError};
use crate::engine::Engine;

#[cfg(feature = "serde")]
pub(super) const LOADER: crate::subsystem::Loader = crate::subsystem::Loader::of::<Drops>();

/// One-way shapes.
impl Engine {
    /// Lets a body, a character or a vehicle fall through the [one-way](crate::ColliderShape::with_one_way) shape that
    /// holds it, and through its neighbours that face the same way. Others stay on them, and the next one below holds it
    /// again. Returns false, and does nothing, if no one-way shape holds it.
    ///
    /// If it has not sunk in after a second, as over a solid floor, the drop is over.
    ///
    /// # Errors
    /// If the entity has no collider, or the backend lacks [`Feature::OneWayShapes`].
    pub fn drop_through(&mut self, entity: Entity) -> Result<bool, PhysicsError> {
        let touches = self.collider(entity)?.contacts();
        let physics = self.physics();
        physics.backend().require(Feature::OneWayShapes)?;

        // Each with the normal towards the entity, and how far that can sink before its shapes are in the support.
        let mut supports: Vec<(ShapeId, Vec3, f32)> = Vec::new();
        if let Some(ground) = self.character(entity).ok().and_then(|character| character.ground()) {
            supports.push((ground.shape, ground.normal, 0.0));
        }
        if let Ok(vehicle) = self.vehicle(entity) {
            for hit in vehicle.wheels().iter().filter_map(|wheel| wheel.contact) {
                supports.push((hit.shape, hit.normal, wheels::clearance(physics, entity, &hit)));
            }
        }
        for touch in touches.iter().filter(|_| physics.colliders().is_dynamic(entity)) {
            // A shape may have gone since the last step.
            let Ok(points) = physics.contact_points(touch.other.shape, touch.own.shape) else { continue };
            let fallback = || physics.world().one_way(touch.other.shape);
            let normal = points.first().map(|point| point.normal).or_else(fallback);
            supports.extend(normal.map(|normal| (touch.other.shape, normal, 0.0)));
        }

        // Of a floor and a gate, it is the floor.
        let drops = supports.into_iter().filter_map(|it| DropState::new(physics, entity, it));
        let lift = |drop: &DropState| drop.direction.dot(super::volume::gravity_on(physics, entity));
        let Some(drop) = drops.min_by(|a, b| lift(a).total_cmp(&lift(b))) else { return Ok(false) };
        if physics.colliders().is_dynamic(entity) {
            self.collider_mut(entity)?.set_sleeping(false)?;
        }
        self.physics_mut().subsystem_mut::<Drops>().records.insert(entity, drop);
        Ok(true)
    }

    /// Whether a [drop](Self::drop_through) of the entity has begun, and it has not yet sunk far enough to go on by itself.
    #[must_use]
    pub fn is_dropping_through(&self, entity: Entity) -> bool {
        self.physics().subsystem::<Drops>().is_some_and(|all| all.records.contains_key(&entity))
    }
}
