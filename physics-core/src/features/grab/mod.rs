//! Dragging dynamic bodies about.

mod definition;
mod pull;
mod state;

use physics_design::glam::Vec3;

pub use definition::Grab;

use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::PhysicsError;
use crate::engine::Engine;
use state::{GrabState, Grabs};

#[cfg(feature = "serde")]
pub(super) const LOADER: crate::subsystem::Loader = crate::subsystem::Loader::of::<Grabs>();

/// Grabbing, dragging and throwing dynamic bodies.
impl Engine {
    /// Takes hold of a dynamic body at a world `point`, such as that of a ray's hit, in place of any earlier hold
    /// on it. The hold bears the body's weight, and does nothing while the body is disabled or not dynamic.
    ///
    /// # Errors
    /// If the collider is not dynamic, or a setting is negative.
    pub fn grab(&mut self, entity: Entity, point: Vec3, grab: Grab) -> Result<(), PhysicsError> {
        self.collider(entity)?;
        self.physics().colliders().require_dynamic(entity, "a grab")?;
        let target = check::position("grab point", point)?;
        let anchor = self.world_transform(entity)?.pose().inverse_transform_point(target);
        self.physics_mut()
            .subsystem_mut::<Grabs>()
            .records
            .insert(entity, GrabState { grab: grab.checked()?, anchor, target });
        Ok(())
    }

    /// Moves the world point towards which a grabbed body is pulled.
    ///
    /// # Errors
    /// If the body is not held.
    pub fn drag(&mut self, entity: Entity, target: Vec3) -> Result<(), PhysicsError> {
        self.physics().checked(entity)?;
        let hold = self
            .physics_mut()
            .subsystem_mut::<Grabs>()
            .records
            .get_mut(&entity)
            .ok_or(PhysicsError::NotGrabbed(entity))?;
        hold.target = check::position("drag target", target)?;
        Ok(())
    }

    /// Where a grabbed body is held now, in world space; `None` if it is not held.
    #[must_use]
    pub fn grab_point(&self, entity: Entity) -> Option<Vec3> {
        let hold = self.physics().subsystem::<Grabs>()?.records.get(&entity)?;
        Some(self.world_transform(entity).ok()?.pose().transform_point(hold.anchor))
    }

    /// Lets go of a body, which flies on as it was moving. Returns whether it was held.
    pub fn release(&mut self, entity: Entity) -> bool {
        self.physics_mut().subsystem_mut::<Grabs>().records.remove(&entity).is_some()
    }

    /// Lets go of a body, and sends it off at `velocity`, in m/s.
    ///
    /// # Errors
    /// If the collider is static.
    pub fn throw(&mut self, entity: Entity, velocity: Vec3) -> Result<(), PhysicsError> {
        self.collider_mut(entity)?.set_linear_velocity(velocity)?;
        self.release(entity);
        Ok(())
    }
}
