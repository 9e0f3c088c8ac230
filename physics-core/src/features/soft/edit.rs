//! The setters of a live soft body.

use physics_design::glam::Vec3;
use physics_design::{ParticleId, Particles, SoftBodySettings};

use super::check::{check_air_drag, check_particles, check_settings};
use super::{ParticleAnchor, SoftBodies, SoftBodyMut, SoftState};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::{Feature, PhysicsError};
use crate::world::PhysicsManager;

impl SoftBodyMut<'_> {
    /// This and `edit` never add the subsystem, so that a patch of terrain does not link it.
    fn record_mut(&mut self) -> &mut SoftState {
        let all = self.physics.listeners_mut().get_mut::<SoftBodies>();
        all.and_then(|all| all.records.get_mut(&self.entity)).expect("the soft body has been checked")
    }

    /// Edits the record with the rest of the world at hand.
    fn edit(&mut self, edit: impl FnOnce(&mut SoftState, &mut PhysicsManager)) {
        self.physics.with_listener(|all: &mut SoftBodies, physics| {
            all.records.get_mut(&self.entity).map(|it| edit(it, physics))
        });
    }

    /// Holds a particle, in place of whatever held it. If the anchor's point is elsewhere, the particle moves
    /// there in the next step, which is how a pin is dragged.
    ///
    /// # Errors
    /// If the particle or the collider does not exist, or the point is not finite.
    pub fn set_anchor(&mut self, anchor: ParticleAnchor) -> Result<(), PhysicsError> {
        let frame = self.physics.scene().world(self.entity()).pose();

        let hold = self.record().resolve(self.physics, frame, anchor)?;
        let holds = &self.record().holds;
        if !holds
            .binary_search_by_key(&hold.particle, |old| old.particle)
            .is_ok_and(|place| holds[place] == hold)
        {
            self.release(hold.particle)?;
            self.record_mut().hold(hold);
            self.physics.subsystem_mut::<SoftBodies>().holders.add(self.entity, &[hold]);
        }
        Ok(())
    }

    /// Pins a particle where it is.
    ///
    /// # Errors
    /// If the particle does not exist.
    pub fn pin(&mut self, particle: impl Into<ParticleId>) -> Result<(), PhysicsError> {
        self.set_anchor(ParticleAnchor::pin(particle))
    }

    /// Pins a particle, and moves it to `position` during the next step.
    ///
    /// # Errors
    /// If the particle does not exist, or the position is not finite.
    pub fn pin_at(&mut self, particle: impl Into<ParticleId>, position: Vec3) -> Result<(), PhysicsError> {
        let frame = self.physics.scene().world(self.entity()).pose();
        let point = frame.inverse_transform_point(check::position("pin position", position)?);
        self.set_anchor(ParticleAnchor::pin(particle).at(point))
    }

    /// Ties a particle, where it is, to an entity's collider. The tie lets go while that is disabled, and ends
    /// with it.
    ///
    /// # Errors
    /// If the particle or the collider does not exist.
    pub fn attach(&mut self, particle: impl Into<ParticleId>, collider: Entity) -> Result<(), PhysicsError> {
        self.set_anchor(ParticleAnchor::attachment(particle, collider))
    }

    /// Unpins or detaches a particle, and returns whether anything held it.
    ///
    /// # Errors
    /// If the particle does not exist.
    pub fn release(&mut self, particle: impl Into<ParticleId>) -> Result<bool, PhysicsError> {
        let (particle, record) = (particle.into(), self.record_mut());
        record.index_of("the released particle", particle)?;
        let Ok(place) = record.holds.binary_search_by_key(&particle, |hold| hold.particle) else {
            return Ok(false);
        };
        let hold = record.holds[place];
        self.physics.subsystem_mut::<SoftBodies>().holders.remove(self.entity, &[hold]);
        self.edit(|record, physics| {
            record.wake_loads(physics);
            if record.holds.remove(place).collider.is_some() {
                // Nothing else would tell the backend, if the collider went before the next step.
                record.send_attachments(physics, None);
            }
        });
        Ok(true)
    }

    /// Sets the velocity of the air around it, in m/s. In a wind it does not sleep.
    ///
    /// # Errors
    /// If it is not finite.
    pub fn set_wind(&mut self, wind: Vec3) -> Result<(), PhysicsError> {
        self.record_mut().wind = check::velocity("wind", wind)?;
        Ok(())
    }

    /// Sets [`SoftBody::air_drag`](super::SoftBody::air_drag).
    ///
    /// # Errors
    /// Unless it is from 0 to 1,000.
    pub fn set_air_drag(&mut self, coefficient: f32) -> Result<(), PhysicsError> {
        self.record_mut().air_drag = check_air_drag(coefficient)?;
        Ok(())
    }

    /// Sets [`SoftBody::has_events`](super::SoftBody::has_events). The next step has the enters or exits.
    ///
    /// # Errors
    /// If they are switched on, and the backend lacks [`Feature::SoftQueries`].
    pub fn set_events(&mut self, has_events: bool) -> Result<(), PhysicsError> {
        if has_events {
            self.physics.backend().require(Feature::SoftQueries)?;
        }
        // It only finds its contacts while it is awake.
        if !std::mem::replace(&mut self.record_mut().has_events, has_events)
            && has_events
            && self.is_sleeping()
        {
            self.wake()?;
        }
        Ok(())
    }

    /// Replaces the settings. A change costs about as much as adding the body.
    ///
    /// # Errors
    /// If a value is out of its range.
    pub fn set_settings(&mut self, settings: SoftBodySettings) -> Result<(), PhysicsError> {
        check_settings(&settings)?;
        if std::mem::replace(&mut self.record_mut().settings, settings) != settings {
            self.edit(SoftState::upload);
        }
        Ok(())
    }

    /// Teleports the particles, and sets their velocities.
    ///
    /// # Errors
    /// Unless each list has one finite value for each particle.
    pub fn set_particles(&mut self, particles: Particles) -> Result<(), PhysicsError> {
        self.replace_particles(particles)?;
        self.record_mut().previous.clear();
        Ok(())
    }

    /// Applies an impulse, in N s, spread over the body by mass.
    ///
    /// # Errors
    /// If it is not finite, or would pass [`MAX_SPEED`](crate::limits::MAX_SPEED).
    pub fn apply_impulse(&mut self, impulse: Vec3) -> Result<(), PhysicsError> {
        let change = check::finite("impulse", impulse)? / self.settings().mass;
        let mut particles = self.record().particles.clone();
        particles.velocities.iter_mut().for_each(|velocity| *velocity += change);
        self.replace_particles(particles)
    }

    /// Applies an impulse, in N s, to one particle.
    ///
    /// # Errors
    /// As [`apply_impulse`](Self::apply_impulse), and if the particle does not exist.
    pub fn apply_particle_impulse(
        &mut self,
        particle: impl Into<ParticleId>,
        impulse: Vec3,
    ) -> Result<(), PhysicsError> {
        let index = self.record().index_of("the pushed particle", particle.into())?;
        let mass = self.settings().mass * self.mesh().mass_shares[index];
        let mut particles = self.record().particles.clone();
        particles.velocities[index] += check::finite("impulse", impulse)? / mass;
        self.replace_particles(particles)
    }

    pub(super) fn replace_particles(&mut self, particles: Particles) -> Result<(), PhysicsError> {
        check_particles(&particles, self.mesh())?;
        self.record_mut().particles = particles;
        self.edit(SoftState::send_particles);
        Ok(())
    }

    /// Wakes it, or lets a frozen one move again.
    ///
    /// # Errors
    /// Never. Every edit through a view returns a `Result`.
    pub fn wake(&mut self) -> Result<(), PhysicsError> {
        self.edit(|record, physics| {
            record.is_sleeping = false;
            if let Some(backend) = record.backend(physics) {
                backend.wake_soft_body(record.id());
            } else if std::mem::take(&mut record.is_frozen) {
                record.upload(physics);
            }
        });
        Ok(())
    }
}
