use physics_design::Pose;
use physics_design::glam::Vec3;

use super::state::{Outline, Volume, Volumes, is_simulated};
use super::waves::Pool;
use super::{GravityDirection, GravityZone, Water, Wave, Wind};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::stored;
use crate::stored::{At, refuse, stored_fields};
use crate::subsystem::{SectionReader, SectionWriter};

/// In seconds. It keeps the phase of the fastest wave finite.
const MAX_TIME: f64 = 1e30;

stored! {
    struct Water, checked by Water::checked {
        density = 1000.0,
        linear_drag = 0.5,
        angular_drag = 1.0,
        form_drag = 1.0,
        surface_damping = 0.2,
        current = Vec3::ZERO,
        waves = Vec::new(),
    }
}

stored!(struct Wave { direction, amplitude, wavelength, speed, phase = 0.0 });

stored!(enum GravityDirection { Along(direction) as "along", Towards(point) as "towards" });

stored! {
    struct GravityZone, checked by GravityZone::checked { direction, strength, priority = 0, falloff_radius = None }
}

stored!(struct Wind, checked by Wind::checked { velocity, density = 1.2, drag = 1.0 });

stored! {
    struct Outline {
        shape,
        frame = Pose::IDENTITY,
        offset = Pose::IDENTITY,
        half_extents = Vec3::ZERO,
        capacity = 0.0,
        #[flatten] filter,
    }
}

struct SavedVolume {
    water: Option<Water>,
    wave_time: f64,
    gravity: Option<GravityZone>,
    wind: Option<Wind>,
    last_step: Vec<Outline>,
}

stored_fields! {
    struct SavedVolume { water = None, wave_time = 0.0, gravity = None, wind = None, last_step = Vec::new() }
}

pub(super) fn save(volumes: &Volumes, section: &mut SectionWriter<'_>) {
    let Volumes {
        records,
        watched,
        has_changed,
        wave_height: _,
        survey: _,
        outline: _,
        changed: _,
        effects: _,
    } = volumes;
    section.write_per_entity(records, |Volume { pool, gravity, wind, outlines }| SavedVolume {
        water: pool.as_ref().map(|pool| pool.water.clone()),
        wave_time: pool.as_ref().map_or(0.0, |pool| pool.time),
        gravity: *gravity,
        wind: *wind,
        last_step: outlines.clone(),
    });
    // To take back a force that the backend does not hold changes nothing, so which bodies have one is left out.
    section.out.field_or("watched", &Vec::from_iter(watched.keys().copied()), Vec::new());
    section.out.field_or("changed", has_changed, false);
}

pub(super) fn load(section: &mut SectionReader<'_, '_>) -> Result<Volumes> {
    let records = section.read_per_entity(|section, entity, saved: SavedVolume| {
        section.physics.collider(entity)?;
        let SavedVolume { water, wave_time, gravity, wind, last_step } = saved;
        if !(0.0..=MAX_TIME).contains(&wave_time) {
            return refuse("it must be finite and not negative").at("wave_time");
        }
        last_step
            .iter()
            .try_for_each(|it| check::position("position", it.frame.position).map(drop))
            .at("last_step")?;
        let pool = water.map(|water| Pool::new(water, wave_time));
        let volume = Volume { pool, gravity, wind, outlines: last_step };
        if volume.is_empty() { refuse("it has no water, gravity or wind") } else { Ok(volume) }
    })?;
    let watched: Vec<Entity> = section.read_or("watched", Vec::new())?;
    // An edit of the file may have taken a body out.
    let watched = watched.into_iter().filter(|&entity| is_simulated(section.physics, entity));
    let watched = watched.map(|entity| (entity, true)).collect();
    Ok(Volumes {
        wave_height: records.values().map(Volume::wave_height).fold(0.0, f32::max),
        has_changed: section.read_or("changed", false)? && !records.is_empty(),
        records,
        watched,
        ..Volumes::default()
    })
}
