use std::sync::Arc;

use physics_design::glam::Vec3;
use physics_design::{CollisionFilter, ParticleId, Particles, SoftBodySettings, SoftMesh};

use crate::base::entity::Entity;

/// What holds a particle: a pin, or a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ParticleAnchor {
    /// The particle.
    pub particle: ParticleId,
    /// The entity whose collider holds it. `None` is a pin, which follows the soft body's own entity.
    pub collider: Option<Entity>,
    /// Where it is held, in metres from that entity's pose, whatever its scale. `None` is where the particle is.
    pub point: Option<Vec3>,
}

impl ParticleAnchor {
    /// Holds a particle still relative to the soft body's entity, whatever pulls on it.
    #[must_use]
    pub fn pin(particle: impl Into<ParticleId>) -> Self {
        Self { particle: particle.into(), collider: None, point: None }
    }

    /// Ties a particle to a collider. A dynamic one feels the pull.
    #[must_use]
    pub fn attachment(particle: impl Into<ParticleId>, collider: Entity) -> Self {
        Self { collider: Some(collider), ..Self::pin(particle) }
    }

    /// Sets [`point`](Self::point).
    #[must_use]
    pub const fn at(self, point: Vec3) -> Self {
        Self { point: Some(point), ..self }
    }
}

/// The definition of a cloth, a rope or a volume, in the frame of the entity that gets it.
///
/// ```
/// use physics_core::SoftBody;
/// use physics_core::glam::Vec2;
///
/// let tablecloth = SoftBody::cloth_grid(Vec2::new(2.0, 1.0), 17, 9)?.with_mass(0.4);
/// let hammock = tablecloth.clone().with_pins_where(|position| position.x.abs() > 0.99);
/// assert_eq!(hammock.anchors.len(), 18);
/// # Ok::<(), physics_core::PhysicsError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SoftBody {
    /// Its particles and what joins them. Bodies share a mesh until they tear.
    pub mesh: Arc<SoftMesh>,
    /// Mass, stiffness, friction and so on.
    pub settings: SoftBodySettings,
    /// What holds it. Of several for one particle, the last counts.
    pub anchors: Vec<ParticleAnchor>,
    /// The velocity of the air around it, in m/s and world space.
    pub wind: Vec3,
    /// The drag coefficient, from 0 to 1,000, in air of 1.2 kg/m³. With 0 it is in a vacuum, and feels no wind.
    pub air_drag: f32,
    /// Whether it sets off triggers and raises collision events. It is off by default, since such an event names no real
    /// shape: see [`ShapeInfo::is_soft_body`](crate::ShapeInfo::is_soft_body).
    pub has_events: bool,
    /// Where it starts, in world space. `None` is at rest, in the mesh's shape.
    pub particles: Option<Particles>,
}

impl SoftBody {
    /// A body with the default settings, which suit cloth, and an air drag of 1.
    #[must_use]
    pub fn new(mesh: impl Into<Arc<SoftMesh>>) -> Self {
        Self {
            mesh: mesh.into(),
            settings: SoftBodySettings::default(),
            anchors: Vec::new(),
            wind: Vec3::ZERO,
            air_drag: 1.0,
            has_events: false,
            particles: None,
        }
    }

    /// The particle whose rest position is nearest to `point`; the first of an empty mesh.
    #[must_use]
    pub fn nearest_particle(&self, point: Vec3) -> ParticleId {
        nearest(&self.mesh.rest_positions, point)
    }

    /// Sets the whole body's mass, in kilograms.
    #[must_use]
    pub const fn with_mass(mut self, mass: f32) -> Self {
        self.settings.mass = mass;
        self
    }

    /// Sets a rope's radius, or half a surface's thickness, in metres.
    #[must_use]
    pub const fn with_radius(mut self, radius: f32) -> Self {
        self.settings.radius = radius;
        self
    }

    /// Sets the stiffness against stretching, in hertz.
    #[must_use]
    pub const fn with_stretch_frequency(mut self, frequency: f32) -> Self {
        self.settings.stretch_frequency = frequency;
        self
    }

    /// Sets the stiffness against folding, in hertz.
    #[must_use]
    pub const fn with_bend_frequency(mut self, frequency: f32) -> Self {
        self.settings.bend_frequency = frequency;
        self
    }

    /// Sets how firmly it returns to its rest shape, in hertz.
    #[must_use]
    pub const fn with_shape_frequency(mut self, frequency: f32) -> Self {
        self.settings.shape_frequency = frequency;
        self
    }

    /// Sets how soon it stops wobbling: 0 never, 1 without overshoot.
    #[must_use]
    pub const fn with_damping_ratio(mut self, ratio: f32) -> Self {
        self.settings.damping_ratio = ratio;
        self
    }

    /// Has a closed surface keep this multiple of its rest volume.
    #[must_use]
    pub const fn with_inflation(mut self, inflation: f32) -> Self {
        self.settings.inflation = Some(inflation);
        self
    }

    /// Lets it tear where it is stretched by more than this share of its length.
    #[must_use]
    pub const fn with_tear_strain(mut self, strain: f32) -> Self {
        self.settings.tear_strain = Some(strain);
        self
    }

    /// Sets the coefficient of friction.
    #[must_use]
    pub const fn with_friction(mut self, friction: f32) -> Self {
        self.settings.friction = friction;
        self
    }

    /// Sets what it collides with.
    #[must_use]
    pub const fn with_filter(mut self, filter: CollisionFilter) -> Self {
        self.settings.filter = filter;
        self
    }

    /// Sets whether it collides with itself.
    #[must_use]
    pub const fn with_self_collision(mut self, has_self_collision: bool) -> Self {
        self.settings.has_self_collision = has_self_collision;
        self
    }

    /// Sets the velocity of the air, in m/s and world space.
    #[must_use]
    pub const fn with_wind(mut self, wind: Vec3) -> Self {
        self.wind = wind;
        self
    }

    /// Sets [`air_drag`](Self::air_drag).
    #[must_use]
    pub const fn with_air_drag(mut self, coefficient: f32) -> Self {
        self.air_drag = coefficient;
        self
    }

    /// Sets [`has_events`](Self::has_events).
    #[must_use]
    pub const fn with_events(mut self, has_events: bool) -> Self {
        self.has_events = has_events;
        self
    }

    /// Adds a pin or an attachment.
    #[must_use]
    pub fn with_anchor(mut self, anchor: ParticleAnchor) -> Self {
        self.anchors.push(anchor);
        self
    }

    /// Pins a particle where it starts.
    #[must_use]
    pub fn with_pin(self, particle: impl Into<ParticleId>) -> Self {
        self.with_anchor(ParticleAnchor::pin(particle))
    }

    /// Pins every particle whose rest position passes `test`.
    #[must_use]
    pub fn with_pins_where(mut self, mut test: impl FnMut(Vec3) -> bool) -> Self {
        let chosen = (0..).zip(&self.mesh.rest_positions).filter(|&(_, &position)| test(position));
        self.anchors.extend(chosen.map(|(particle, _)| ParticleAnchor::pin(ParticleId(particle))));
        self
    }

    /// Ties a particle, where it starts, to an entity's collider.
    #[must_use]
    pub fn with_attachment(self, particle: impl Into<ParticleId>, collider: Entity) -> Self {
        self.with_anchor(ParticleAnchor::attachment(particle, collider))
    }
}

pub(super) fn nearest(positions: &[Vec3], point: Vec3) -> ParticleId {
    let distances = (0..).zip(positions.iter().map(|position| position.distance_squared(point)));
    ParticleId(distances.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(particle, _)| particle))
}
