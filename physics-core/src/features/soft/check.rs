//! The checks on a soft body's definition and edits.

use physics_design::glam::Vec3;
use physics_design::sort::Sort;
use physics_design::{Aabb, ParticleId, Particles, Pose, SoftBodySettings, SoftMesh};

use super::weld::sorted;
use super::{Hold, ParticleAnchor, SoftBody, SoftState};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::{Feature, PhysicsError, Result};
use crate::base::limits::{MAX_COORDINATE, MAX_PARTICLES, MAX_SOFT_SIZE, MIN_SOFT_EDGE};
use crate::world::PhysicsManager;
use crate::world::scene::Transform;

/// In hertz. Far above any substep rate, at which a spring is as stiff as it gets.
const MAX_FREQUENCY: f32 = 1e5;

impl SoftState {
    /// The record of a definition, for an entity whose world transform is `frame`. Nothing is looked up
    /// by `entity`, so it can be filled in later.
    pub(super) fn new(
        physics: &PhysicsManager,
        entity: Entity,
        mut frame: Transform,
        body: SoftBody,
    ) -> Result<Self> {
        let SoftBody { mesh, settings, anchors, wind, air_drag, has_events, particles } = body;
        if has_events {
            physics.backend().require(Feature::SoftQueries)?;
        }
        check_mesh(&mesh)?;
        check_settings(&settings)?;
        if !fits(&mesh, frame.scale) {
            frame.scale = Vec3::ONE;
        }
        let particles = particles.unwrap_or_else(|| {
            let positions = mesh.rest_positions.iter().map(|&position| frame.transform_point(position));
            Particles::new(positions.collect(), vec![Vec3::ZERO; mesh.rest_positions.len()])
        });
        check_particles(&particles, &mesh)?;
        let mut record = Self {
            entity,
            mesh,
            settings,
            wind: check::velocity("wind", wind)?,
            air_drag: check_air_drag(air_drag)?,
            has_events,
            holds: Vec::new(),
            particles,
            previous: Vec::new(),
            scale: frame.scale,
            in_backend: false,
            backend_filter: settings.filter,
            is_frozen: false,
            is_sleeping: false,
            is_in_volume: false,
        };
        for anchor in anchors {
            record.hold(record.resolve(physics, frame.pose(), anchor)?);
        }
        Ok(record)
    }

    pub(super) fn resolve(
        &self,
        physics: &PhysicsManager,
        own_frame: Pose,
        anchor: ParticleAnchor,
    ) -> Result<Hold> {
        let ParticleAnchor { particle, collider, point } = anchor;
        let name = if collider.is_some() { "the attached particle" } else { "the pinned particle" };
        let position = self.particles.positions[self.index_of(name, particle)?];
        collider.map(|collider| physics.collider(collider)).transpose()?;
        let frame = collider.map_or(own_frame, |collider| physics.scene().world(collider).pose());
        let point = point.unwrap_or_else(|| frame.inverse_transform_point(position));
        Ok(Hold { particle, collider, point: check::position("anchor point", point)? })
    }

    pub(super) fn index_of(&self, name: &'static str, particle: ParticleId) -> Result<usize> {
        check::count(name, particle.0, 0..=self.particles.positions.len() as u32 - 1)
            .map(|_| particle.index())
    }
}

/// Whether a valid mesh can be simulated at this scale.
pub(super) fn fits(mesh: &SoftMesh, scale: Vec3) -> bool {
    let at = |particle: u32| mesh.rest_positions[particle as usize] * scale;
    let bounds = Aabb::from_points(mesh.rest_positions.iter().map(|&position| position * scale));
    scale.abs().min_element() > 0.0
        && check::is_within(bounds.min.abs().max(bounds.max.abs()), MAX_SOFT_SIZE)
        && sides(mesh).all(|[a, b]| at(a).distance(at(b)) >= MIN_SOFT_EDGE)
}

fn sides(mesh: &SoftMesh) -> impl Iterator<Item = [u32; 2]> {
    mesh.segments.iter().copied().chain(mesh.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]))
}

pub(super) fn check_air_drag(coefficient: f32) -> Result<f32> {
    check::in_range("air_drag", coefficient, 0.0..=1e3)
}

pub(super) fn check_settings(settings: &SoftBodySettings) -> Result {
    check::in_range("soft body mass", settings.mass, 1e-3..=1e5)?;
    check::in_range("soft body radius", settings.radius, 1e-3..=10.0)?;
    check::in_range("stretch_frequency", settings.stretch_frequency, 0.1..=MAX_FREQUENCY)?;
    check::in_range("bend_frequency", settings.bend_frequency, 0.0..=MAX_FREQUENCY)?;
    check::in_range("shape_frequency", settings.shape_frequency, 0.0..=MAX_FREQUENCY)?;
    check::in_range("damping_ratio", settings.damping_ratio, 0.0..=100.0)?;
    settings.inflation.map(|factor| check::in_range("inflation", factor, 0.01..=100.0)).transpose()?;
    settings.tear_strain.map(|strain| check::in_range("tear_strain", strain, 1e-3..=1e3)).transpose()?;
    check::in_range("soft body friction", settings.friction, 0.0..=1e3)?;
    check::in_range("linear_damping", settings.linear_damping, 0.0..=1e3)?;
    check::in_range("gravity_scale", settings.gravity_scale, -1e3..=1e3)?;
    Ok(())
}

fn check_length(name: &'static str, length: usize, mesh: &SoftMesh) -> Result {
    let count = mesh.rest_positions.len();
    if length == count {
        return Ok(());
    }
    Err(PhysicsError::invalid(name, length, format_args!("{count}, one for each particle")))
}

pub(super) fn check_particles(particles: &Particles, mesh: &SoftMesh) -> Result {
    check_length("the number of particle positions", particles.positions.len(), mesh)?;
    check_length("the number of particle velocities", particles.velocities.len(), mesh)?;
    for (&position, &velocity) in particles.positions.iter().zip(&particles.velocities) {
        check::within("a particle's position", position, MAX_COORDINATE)?;
        check::velocity("a particle's velocity", velocity)?;
    }
    Ok(())
}

/// What must hold before anything is looked up in a mesh.
pub(super) fn check_indices(mesh: &SoftMesh) -> Result {
    let count = u32::try_from(mesh.rest_positions.len()).unwrap_or(u32::MAX);
    // Tears add particles, up to one for each corner of each triangle.
    check::count("the number of particles", count, 2..=8 * MAX_PARTICLES)?;
    check_length("the number of mass shares", mesh.mass_shares.len(), mesh)?;
    check_length("the number of particle origins", mesh.origins.len(), mesh)?;
    let mut indices = sides(mesh).map(|[a, b]| a.max(b)).chain(mesh.origins.iter().map(|origin| origin.0));
    indices.try_for_each(|index| check::count("a particle index of the mesh", index, 0..=count - 1).map(drop))
}

fn check_mesh(mesh: &SoftMesh) -> Result {
    check_indices(mesh)?;
    let unsplit = (0..).zip(&mesh.origins).filter(|&(particle, origin)| origin.0 == particle).count();
    check::count("the number of particles", unsplit as u32, 2..=MAX_PARTICLES)?;
    for &position in &mesh.rest_positions {
        check::within("a particle's rest position", position, MAX_SOFT_SIZE)?;
    }
    let refuse = |value: std::fmt::Arguments<'_>, requirement: &str| {
        Err(PhysicsError::invalid("the mesh of a soft body", value, requirement))
    };
    if mesh.segments.is_empty() == mesh.triangles.is_empty() {
        let (segments, triangles) = (mesh.segments.len(), mesh.triangles.len());
        return refuse(
            format_args!("{segments} segments and {triangles} triangles"),
            "one kind or the other",
        );
    }
    let mut is_used = vec![false; mesh.rest_positions.len()];
    for [a, b] in sides(mesh) {
        let length = mesh.rest_positions[a as usize].distance(mesh.rest_positions[b as usize]);
        if length < MIN_SOFT_EDGE {
            let value = format_args!("{length:?} m long between particles {a} and {b}");
            return refuse(value, &format!("at least {MIN_SOFT_EDGE:?} m along every edge"));
        }
        (is_used[a as usize], is_used[b as usize]) = (true, true);
    }
    if let Some(particle) = is_used.iter().position(|is_used| !is_used) {
        return refuse(format_args!("not joined to particle {particle}"), "joined to every particle");
    }
    let segments = mesh.segments.iter().map(|&[a, b]| [a, b, u32::MAX]);
    let mut elements: Vec<_> = segments.chain(mesh.triangles.iter().copied()).map(sorted).collect();
    elements.total_sort();
    if let Some(&[[a, b, _], _]) = elements.windows(2).find(|pair| pair[0] == pair[1]) {
        return refuse(format_args!("doubled at particles {a} and {b}"), "free of repeated elements");
    }
    for &share in &mesh.mass_shares {
        check::in_range("a particle's mass share", share, 1e-12..=1.0)?;
    }
    let total: f64 = mesh.mass_shares.iter().copied().map(f64::from).sum();
    check::in_range("the sum of the mass shares", total as f32, 0.99..=1.01).map(drop)
}
