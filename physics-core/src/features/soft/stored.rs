use physics_design::glam::Vec3;
use physics_design::{ParticleId, Particles, SoftBodySettings, SoftMesh};

use super::{ParticleAnchor, SoftBody, SoftState};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::base::limits::{MAX_COORDINATE, MAX_SPEED};
use crate::stored;
use crate::stored::{At, each, refuse, stored_fields, stored_foreign};
use crate::subsystem::SectionReader;
use crate::world::scene::Scales;

stored_foreign! {
    fields SoftBodySettings, from SoftBodySettings::default() => {
        mass = 1.0,
        radius = 0.02,
        stretch_frequency = 100.0,
        bend_frequency = 2.0,
        shape_frequency = 0.0,
        damping_ratio = 1.0,
        inflation = None,
        tear_strain = None,
        friction = 0.6,
        linear_damping = 0.05,
        gravity_scale = 1.0,
        #[flatten] filter,
        has_self_collision as "self_collision" = false,
    }
}

// A list with an entry for each particle is worked out if it is empty.

stored_foreign! {
    fields SoftMesh, from SoftMesh::new(Vec::new(), Vec::new(), Vec::new()) => {
        rest_positions,
        segments = Vec::new(),
        triangles = Vec::new(),
        mass_shares = Vec::new(),
        origins = Vec::new(),
    }
}

stored_foreign! {
    fields Particles, from Particles::new(Vec::new(), Vec::new()) => {
        positions = Vec::new(),
        velocities = Vec::new(),
    }
}

stored!(struct ParticleAnchor { particle, collider = None, point = None });

pub(super) struct SavedSoftBody {
    settings: SoftBodySettings,
    wind: Vec3,
    air_drag: f32,
    events: bool,
    anchors: Vec<ParticleAnchor>,
    frozen: bool,
    sleeping: bool,
    in_volume: bool,
    /// The scale of the rest shape, where it could not follow the entity's.
    rest_scale: Option<Vec3>,
    mesh: SoftMesh,
    particles: Particles,
    previous_positions: Vec<Vec3>,
}

stored_fields! {
    struct SavedSoftBody {
        #[flatten] settings,
        wind = Vec3::ZERO,
        air_drag = 1.0,
        events = false,
        anchors = Vec::new(),
        frozen = false,
        sleeping = false,
        in_volume = false,
        rest_scale = None,
        #[flatten] mesh,
        #[flatten] particles,
        previous_positions = Vec::new(),
    }
}

pub(super) fn save(record: &SoftState, scales: &dyn Scales) -> SavedSoftBody {
    let SoftState {
        entity,
        ref mesh,
        settings,
        wind,
        air_drag,
        has_events,
        ref particles,
        ref previous,
        scale,
        is_frozen,
        is_sleeping,
        is_in_volume,
        holds: _,
        in_backend: _,
        backend_filter: _,
    } = *record;
    let mut mesh = SoftMesh::clone(mesh);
    if (0..).zip(&mesh.origins).all(|(particle, &origin)| origin == ParticleId(particle)) {
        mesh.origins.clear();
    }
    SavedSoftBody {
        settings,
        wind,
        air_drag,
        events: has_events,
        anchors: record.anchors().collect(),
        frozen: is_frozen,
        sleeping: is_sleeping,
        in_volume: is_in_volume,
        rest_scale: Some(scale).filter(|&scale| scale != scales.world_scale(entity)),
        mesh,
        particles: particles.clone(),
        previous_positions: previous.clone(),
    }
}

pub(super) fn load(
    section: &mut SectionReader<'_, '_>,
    entity: Entity,
    saved: SavedSoftBody,
) -> Result<SoftState> {
    let SavedSoftBody {
        settings,
        wind,
        air_drag,
        events,
        anchors,
        frozen,
        sleeping,
        in_volume,
        rest_scale,
        mesh,
        particles,
        previous_positions,
    } = saved;
    each("anchors", &anchors, |anchor| {
        anchor.collider.map(|it| section.ids.live(it)).transpose().at("collider")
    })?;
    let (Particles { positions, velocities, .. }, count) = (particles, mesh.rest_positions.len());
    let check_list = |name, list: &[Vec3], limit| {
        if ![0, count].contains(&list.len()) {
            return refuse(format_args!("it has {} entries, for {count} particles", list.len())).at(name);
        }
        list.iter().try_for_each(|&vector| check::within(name, vector, limit).map(drop))
    };
    check_list("velocities", &velocities, MAX_SPEED)?;
    check_list("previous_positions", &previous_positions, MAX_COORDINATE)?;

    let mut frame = *section.physics.scene().world(entity);
    frame.scale = check::scale("rest_scale", rest_scale.unwrap_or(frame.scale))?;
    let particles = (!positions.is_empty()).then(|| Particles::new(positions, vec![Vec3::ZERO; count]));
    let definition = SoftBody {
        mesh: completed(mesh).into(),
        settings,
        anchors,
        wind,
        air_drag,
        has_events: events,
        particles,
    };
    let mut record = SoftState::new(section.physics, entity, frame, definition)?;
    if !velocities.is_empty() {
        record.particles.velocities = velocities;
    }
    Ok(SoftState {
        is_frozen: frozen,
        is_sleeping: sleeping,
        is_in_volume: in_volume,
        previous: previous_positions,
        ..record
    })
}

fn completed(
    SoftMesh { rest_positions, segments, triangles, mass_shares, origins, .. }: SoftMesh,
) -> SoftMesh {
    let mut mesh = SoftMesh::new(rest_positions, segments, triangles);
    if !mass_shares.is_empty() {
        mesh.mass_shares = mass_shares;
    }
    if !origins.is_empty() {
        mesh.origins = origins;
    }
    mesh
}
