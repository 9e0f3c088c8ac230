//! Soft bodies.

use physics_design::glam::Vec3;
use physics_design::{CollisionFilter, ParticleId, Particles, SoftMesh};

use super::Loader;
use super::path::{At, each, refuse};
use crate::check;
use crate::entity::Entity;
use crate::error::Result;
use crate::soft::{ParticleAnchor, SoftBody, SoftRecord};
use crate::state::record::*;

impl Loader {
    pub(super) fn soft_body(&mut self, entity: Entity, record: &SoftBodyRecord) -> Result {
        let world = &self.engine.physics.world;
        let mut frame = *world.scene.world(entity);
        if let Some(scale) = record.rest_scale {
            frame.scale = check::scale("rest_scale", scale.into())?;
        }
        let mut body =
            SoftRecord::new(&world.scene, &world.colliders, entity, frame, self.soft_definition(record)?)?;
        (body.is_frozen, body.is_sleeping) = (record.frozen, record.sleeping);

        let list = |name, stored: &[Vector], limit| -> Result<Vec<Vec3>> {
            if ![0, record.rest_positions.len()].contains(&stored.len()) {
                let cause =
                    format!("it has {} entries, for {} particles", stored.len(), record.rest_positions.len());
                return refuse(cause).at(name);
            }
            stored.iter().map(|&vector| check::within(name, vector.into(), limit)).collect()
        };
        body.previous =
            list("previous_positions", &record.previous_positions, crate::limits::MAX_COORDINATE)?;
        if record.positions.is_empty() && !record.velocities.is_empty() {
            body.particles.velocities = list("velocities", &record.velocities, crate::limits::MAX_SPEED)?;
        }
        self.engine.physics.world.soft.records.push(body);
        Ok(())
    }

    fn soft_definition(&self, record: &SoftBodyRecord) -> Result<SoftBody> {
        let vectors = |list: &[Vector]| -> Vec<Vec3> { list.iter().copied().map(Vec3::from).collect() };
        let mut mesh =
            SoftMesh::new(vectors(&record.rest_positions), record.segments.clone(), record.triangles.clone());
        if !record.mass_shares.is_empty() {
            mesh.mass_shares.clone_from(&record.mass_shares);
        }
        if !record.origins.is_empty() {
            mesh.origins = record.origins.iter().copied().map(ParticleId).collect();
        }

        let mut body = SoftBody::new(mesh).with_wind(record.wind.into()).with_air_drag(record.air_drag);
        let settings = &mut body.settings;
        settings.mass = record.mass;
        settings.radius = record.radius;
        settings.stretch_frequency = record.stretch_frequency;
        settings.bend_frequency = record.bend_frequency;
        settings.shape_frequency = record.shape_frequency;
        settings.damping_ratio = record.damping_ratio;
        settings.inflation = record.inflation;
        settings.tear_strain = record.tear_strain;
        settings.friction = record.friction;
        settings.linear_damping = record.linear_damping;
        settings.gravity_scale = record.gravity_scale;
        settings.filter = CollisionFilter::new(record.layers, record.mask).with_group(record.group);
        settings.has_self_collision = record.self_collision;

        body.anchors = each("anchors", &record.anchors, |&AnchorRecord { particle, collider, point }| {
            let collider = collider.map(|id| self.entity(id)).transpose().at("collider")?;
            Ok(ParticleAnchor { particle: ParticleId(particle), collider, point: point.map(Vec3::from) })
        })?;
        if !record.positions.is_empty() {
            let at_rest = vec![ZERO; record.positions.len()];
            let velocities = if record.velocities.is_empty() { &at_rest } else { &record.velocities };
            body.particles = Some(Particles::new(vectors(&record.positions), vectors(velocities)));
        }
        Ok(body)
    }
}
