use std::ops::Deref;
use std::sync::Arc;

use physics_design::glam::Vec3;
use physics_design::{Aabb, ParticleId, Particles, SoftBodySettings, SoftMesh};

use crate::check;
use crate::entity::Entity;
use crate::error::PhysicsError;
use crate::manager::PhysicsManager;
use crate::soft::{
    ParticleAnchor, SoftBody, SoftRecord, check_air_drag, check_particles, check_settings, enclosed_volume,
    nearest,
};

/// A live soft body, from [`Engine::soft_body`](crate::Engine::soft_body) or, with the setters too,
/// [`Engine::soft_body_mut`](crate::Engine::soft_body_mut). Vectors are in world space.
#[derive(Clone, Copy, Debug)]
pub struct SoftBodyView<M> {
    physics: M,
    pub(crate) place: usize,
}

/// A soft body to read.
pub type SoftBodyRef<'a> = SoftBodyView<&'a PhysicsManager>;

/// A soft body to read and edit.
pub type SoftBodyMut<'a> = SoftBodyView<&'a mut PhysicsManager>;

impl<M: Deref<Target = PhysicsManager>> SoftBodyView<M> {
    pub(crate) fn new(physics: M, entity: Entity) -> Result<Self, PhysicsError> {
        physics.world.scene.check(entity)?;
        let place = physics.world.soft.place_of(entity).map_err(|_| PhysicsError::NoSoftBody(entity))?;
        Ok(Self { physics, place })
    }

    fn record(&self) -> &SoftRecord {
        &self.physics.world.soft.records[self.place]
    }

    /// The entity that has this body.
    #[must_use]
    pub fn entity(&self) -> Entity {
        self.record().entity
    }

    /// Where each particle is, in metres.
    #[must_use]
    pub fn positions(&self) -> &[Vec3] {
        &self.record().particles.positions
    }

    /// How fast each particle moves, in m/s.
    #[must_use]
    pub fn velocities(&self) -> &[Vec3] {
        &self.record().particles.velocities
    }

    /// The surface to draw, as indices of [`positions`](Self::positions); none for a rope. A tear changes them.
    #[must_use]
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.mesh().triangles
    }

    /// A rope's pieces to draw, as indices of [`positions`](Self::positions). A tear changes them.
    #[must_use]
    pub fn segments(&self) -> &[[u32; 2]] {
        &self.mesh().segments
    }

    /// The mesh as it is now, torn or not.
    #[must_use]
    pub fn mesh(&self) -> &Arc<SoftMesh> {
        &self.record().mesh
    }

    /// A box around the particles. The surface lies one radius further out.
    #[must_use]
    pub fn bounds(&self) -> Aabb {
        Aabb::from_points(self.positions().iter().copied())
    }

    /// The mean of the particles' positions, by mass.
    #[must_use]
    pub fn center_of_mass(&self) -> Vec3 {
        self.mean(self.positions())
    }

    /// The velocity of the centre of mass, in m/s.
    #[must_use]
    pub fn linear_velocity(&self) -> Vec3 {
        self.mean(self.velocities())
    }

    fn mean(&self, values: &[Vec3]) -> Vec3 {
        let shares = self.mesh().mass_shares.iter().copied().map(f64::from);
        let weighted = values.iter().zip(shares.clone()).map(|(value, share)| value.as_dvec3() * share);
        (weighted.sum::<physics_design::glam::DVec3>() / shares.sum::<f64>()).as_vec3()
    }

    /// What the triangles enclose, in m³. It means something only while they are closed.
    #[must_use]
    pub fn volume(&self) -> f32 {
        enclosed_volume(self.positions(), self.triangles()).abs() as f32
    }

    /// The particle that is nearest to `point` now.
    #[must_use]
    pub fn nearest_particle(&self, point: Vec3) -> ParticleId {
        nearest(self.positions(), point)
    }

    /// Mass, stiffness, friction and so on.
    #[must_use]
    pub fn settings(&self) -> SoftBodySettings {
        self.record().settings
    }

    /// The velocity of the air around it, in m/s.
    #[must_use]
    pub fn wind(&self) -> Vec3 {
        self.record().wind
    }

    /// Its pins and attachments, in order of particle, each with its point.
    pub fn anchors(&self) -> impl Iterator<Item = ParticleAnchor> {
        self.record().holds.iter().map(|hold| ParticleAnchor {
            particle: hold.particle,
            collider: hold.collider,
            point: Some(hold.point),
        })
    }

    /// Whether the last step left it asleep.
    #[must_use]
    pub fn is_sleeping(&self) -> bool {
        self.record().is_sleeping
    }

    /// Whether its simulation diverged. It then touches nothing and stays as it last was, until it is woken.
    #[must_use]
    pub fn is_frozen(&self) -> bool {
        self.record().is_frozen
    }

    /// A definition that makes a copy of it as it is now, in the same place.
    #[must_use]
    pub fn definition(&self) -> SoftBody {
        let SoftRecord { mesh, settings, wind, air_drag, particles, .. } = self.record();
        SoftBody {
            mesh: mesh.clone(),
            settings: *settings,
            anchors: self.anchors().collect(),
            wind: *wind,
            air_drag: *air_drag,
            particles: Some(particles.clone()),
        }
    }
}

impl SoftBodyMut<'_> {
    fn record_mut(&mut self) -> &mut SoftRecord {
        &mut self.physics.world.soft.records[self.place]
    }

    /// Holds a particle, in place of whatever held it. If the anchor's point is elsewhere, the particle moves
    /// there in the next step, which is how a pin is dragged.
    ///
    /// # Errors
    /// If the particle or the collider does not exist, or the point is not finite.
    pub fn set_anchor(&mut self, anchor: ParticleAnchor) -> Result<(), PhysicsError> {
        let frame = self.physics.world.scene.world(self.entity()).pose();
        let world = &self.physics.world;
        let hold = self.record().resolve(&world.scene, &world.colliders, frame, anchor)?;
        let holds = &self.record().holds;
        if !holds
            .binary_search_by_key(&hold.particle, |old| old.particle)
            .is_ok_and(|place| holds[place] == hold)
        {
            self.release(hold.particle)?;
            self.record_mut().hold(hold);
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
        let frame = self.physics.world.scene.world(self.entity()).pose();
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
        self.physics.wake_soft_loads(self.place);
        if self.record_mut().holds.remove(place).collider.is_some() {
            // Nothing else would tell the backend, if the collider went before the next step.
            self.physics.send_attachments(self.place, None);
        }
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

    /// Sets [`SoftBody::air_drag`].
    ///
    /// # Errors
    /// Unless it is from 0 to 1,000.
    pub fn set_air_drag(&mut self, coefficient: f32) -> Result<(), PhysicsError> {
        self.record_mut().air_drag = check_air_drag(coefficient)?;
        Ok(())
    }

    /// Replaces the settings. A change costs about as much as adding the body.
    ///
    /// # Errors
    /// If a value is out of its range.
    pub fn set_settings(&mut self, settings: SoftBodySettings) -> Result<(), PhysicsError> {
        check_settings(&settings)?;
        if std::mem::replace(&mut self.record_mut().settings, settings) != settings {
            self.physics.relink_soft_body(self.entity());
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

    fn replace_particles(&mut self, particles: Particles) -> Result<(), PhysicsError> {
        check_particles(&particles, self.mesh())?;
        let record = &mut self.physics.world.soft.records[self.place];
        record.particles = particles;
        record.send_particles(&mut self.physics.backend);
        Ok(())
    }

    /// Wakes it, or lets a frozen one move again.
    ///
    /// # Errors
    /// Never. Every edit through a view returns a `Result`.
    pub fn wake(&mut self) -> Result<(), PhysicsError> {
        let record = &mut self.physics.world.soft.records[self.place];
        record.is_sleeping = false;
        if let Some(backend) = record.linked(&mut self.physics.backend) {
            backend.wake_soft_body(record.id());
        } else if std::mem::take(&mut record.is_frozen) {
            self.physics.relink_soft_body(self.entity());
        }
        Ok(())
    }
}
