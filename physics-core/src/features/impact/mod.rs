//! Impact events (rule 60). They are worked out from contact points and velocities, so every simulator has them.

mod detector;
mod state;

pub(super) use detector::Detector;

use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::{Feature, PhysicsError};
use crate::engine::Engine;
use state::Impacts;

#[cfg(feature = "serde")]
pub(super) const LOADER: crate::subsystem::Loader = crate::subsystem::Loader::of::<Impacts>();

/// Impacts, for a backend with dynamics.
impl Engine {
    /// Raises an [impact](Self::impacts) whenever two solid shapes close faster than `speed`, in m/s, even if they were
    /// touching already. `None`, the default, raises none. A collider whose collision events are off silences its pairs.
    ///
    /// ```
    /// use physics_core::prelude::*;
    ///
    /// fn play_sounds(engine: &mut Engine, dt: f32) -> Result<(), PhysicsError> {
    ///     engine.set_impact_threshold(Some(0.5))?;
    ///     engine.update(dt)?;
    ///     for impact in engine.impacts() {
    ///         println!("sounds {:?} at {}, as loud as {}", impact.surface_tags, impact.point, impact.impulse);
    ///     }
    ///     Ok(())
    /// }
    /// ```
    ///
    /// # Errors
    /// If the speed is negative, or the backend lacks dynamics.
    pub fn set_impact_threshold(&mut self, speed: Option<f32>) -> Result<(), PhysicsError> {
        self.check_impact_threshold(speed)?;
        self.physics_mut().subsystem_mut::<Impacts>().threshold = speed;
        Ok(())
    }

    /// The closing speed above which any pair raises an impact.
    #[must_use]
    pub fn impact_threshold(&self) -> Option<f32> {
        self.physics().subsystem::<Impacts>()?.threshold
    }

    /// Gives the pairs of one collider a threshold of their own, in place of the world's and whether or not they raise
    /// collision events. If both colliders of a pair have one, the lower counts. `None` takes it away again.
    ///
    /// # Errors
    /// If the entity has no collider, the speed is negative, or the backend lacks dynamics.
    pub fn set_impact_threshold_of(
        &mut self,
        entity: Entity,
        speed: Option<f32>,
    ) -> Result<(), PhysicsError> {
        self.collider(entity)?;
        self.check_impact_threshold(speed)?;
        let own = &mut self.physics_mut().subsystem_mut::<Impacts>().own;
        match speed {
            Some(speed) => own.insert(entity, speed),
            None => own.remove(&entity),
        };
        Ok(())
    }

    /// The threshold that the entity's collider has been given for itself.
    #[must_use]
    pub fn impact_threshold_of(&self, entity: Entity) -> Option<f32> {
        self.physics().subsystem::<Impacts>()?.own.get(&entity).copied()
    }

    fn check_impact_threshold(&self, speed: Option<f32>) -> Result<(), PhysicsError> {
        let Some(speed) = speed else { return Ok(()) };
        self.physics().backend().require(Feature::Dynamics)?;
        check::non_negative("impact threshold", speed).map(drop)
    }
}
