//! Soft bodies.

use physics_design::glam::Vec3;
use physics_design::{Particles, SoftBodySettings, SoftMesh};

use super::id;
use crate::soft::{Hold, SoftRecord};
use crate::state::record::*;

const _: () = assert!(
    size_of::<SoftBodySettings>() == 68
        && size_of::<SoftMesh>() == 5 * size_of::<Vec<u8>>()
        && size_of::<Particles>() == 2 * size_of::<Vec<u8>>(),
    "store the new field"
);

pub(super) fn capture(body: &SoftRecord, entity_scale: Vec3) -> Box<SoftBodyRecord> {
    let SoftRecord {
        ref mesh,
        settings,
        wind,
        air_drag,
        ref holds,
        ref particles,
        ref previous,
        scale,
        is_frozen,
        is_sleeping,
        entity: _,
        is_linked: _,
    } = *body;
    let SoftBodySettings {
        mass,
        radius,
        stretch_frequency,
        bend_frequency,
        shape_frequency,
        damping_ratio,
        inflation,
        tear_strain,
        friction,
        linear_damping,
        gravity_scale,
        filter,
        has_self_collision,
        ..
    } = settings;
    let vectors = |list: &[Vec3]| list.iter().map(Vec3::to_array).collect();
    let anchor = |&Hold { particle, collider, point }| AnchorRecord {
        particle: particle.0,
        collider: collider.map(id),
        point: Some(point.into()),
    };
    let origins = mesh.origins.iter().map(|origin| origin.0);
    let is_whole = origins.clone().eq(0..mesh.origins.len() as u32);
    Box::new(SoftBodyRecord {
        mass,
        radius,
        stretch_frequency,
        bend_frequency,
        shape_frequency,
        damping_ratio,
        inflation,
        tear_strain,
        friction,
        linear_damping,
        gravity_scale,
        layers: filter.layers.0,
        mask: filter.mask.0,
        group: filter.group.0,
        self_collision: has_self_collision,
        wind: wind.into(),
        air_drag,
        anchors: holds.iter().map(anchor).collect(),
        frozen: is_frozen,
        sleeping: is_sleeping,
        rest_scale: (scale != entity_scale).then(|| scale.into()),
        rest_positions: vectors(&mesh.rest_positions),
        segments: mesh.segments.clone(),
        triangles: mesh.triangles.clone(),
        mass_shares: mesh.mass_shares.clone(),
        origins: if is_whole { Vec::new() } else { origins.collect() },
        positions: vectors(&particles.positions),
        velocities: vectors(&particles.velocities),
        previous_positions: vectors(previous),
    })
}
