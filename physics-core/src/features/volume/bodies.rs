//! What the volumes do to one rigid body.

use physics_design::glam::{Mat3, Quat, Vec3};
use physics_design::{Aabb, Geometry, Pose};

use super::load::{Burden, Load, Motion};
use super::part::Part;
use super::regions::{Probe, Regions, Subject};
use crate::base::entity::Entity;
use crate::world::PhysicsManager;
use crate::world::collider::{Body, Wrench};
use crate::world::event::Class;

/// A body that is slower than this, in m/s, is held by something.
const HELD: f32 = 1e-3;
/// A free body is in balance below this acceleration, in m/s². Spin counts at its radius of gyration.
const BALANCED: f32 = 0.02;

#[derive(Clone, Copy, Debug)]
pub(super) struct Effect {
    /// On top of the world's gravity.
    pub(super) wrench: Wrench,
    /// Whether the body is slow enough to fall asleep, and must not.
    pub(super) is_restless: bool,
}

impl Probe {
    #[inline]
    pub(super) fn around(part: &Part, up: Option<Vec3>, margin: f32) -> Self {
        let (axes, half) = (part.axes, part.half);
        let edges = [axes.x_axis * half.x, axes.y_axis * half.y, axes.z_axis * half.z];
        Self { point: part.center, up, reach: half.length() + margin, edges }
    }
}

/// Visits the solid shapes of a collider that are switched on.
#[inline]
pub(super) fn for_each_part(
    physics: &PhysicsManager,
    entity: Entity,
    mut visit: impl FnMut(&Part, &Geometry, Subject),
) {
    let (colliders, frame) = (physics.colliders(), physics.scene().world(entity));
    for &shape in &colliders.record(entity).shapes {
        let shape = colliders.shape(shape);
        let (definition, turned) = (&shape.definition, Pose::new(Vec3::ZERO, frame.rotation));
        if !shape.in_backend || definition.is_trigger {
            continue;
        }
        let scaled;
        // Most bodies are one shape as it was defined.
        let (geometry, pose) = if frame.scale == Vec3::ONE && definition.rotation == Quat::IDENTITY {
            (&definition.geometry, Pose::new(frame.rotation * definition.position, frame.rotation))
        } else {
            scaled = definition.scaled(frame.scale);
            let Some((geometry, offset)) = &scaled else { continue };
            (geometry, turned * *offset)
        };
        if let Some(part) = Part::of(geometry, frame.position, pose) {
            visit(&part, geometry, Subject::Filtered(entity, colliders.effective_filter(definition)));
        }
    }
}

/// Around the centre of mass, and all that the probes of its parts reach.
pub(super) fn bounds_of(physics: &PhysicsManager, entity: Entity, margin: f32) -> Aabb {
    let mut bounds = Aabb::around(physics.colliders().pivot(physics.scene(), entity), Vec3::ZERO);
    for_each_part(physics, entity, |part, _, _| {
        bounds = bounds.union(Aabb::around(part.center, Vec3::splat(part.half.length() + margin)));
    });
    bounds
}

/// How far beyond a part water is looked for, in metres.
pub(super) const MARGIN: f32 = 0.02;

/// For a dynamic body, over a step of `dt` seconds.
#[inline]
pub(super) fn effect(
    regions: &Regions<'_>,
    physics: &PhysicsManager,
    entity: Entity,
    dt: f32,
) -> Option<Effect> {
    let (scene, colliders) = (physics.scene(), physics.colliders());
    let (body, mass, pose) =
        (colliders.record(entity).body(), colliders.mass(scene, entity), scene.world(entity).pose());
    let center = pose.rotation * mass.center;
    // A force is held through the substeps. Taken this far ahead, it keeps the energy of an orbit.
    let ahead = body.velocity.linear * (0.5 * dt * (1.0 - (physics.settings().substeps as f32).recip()));
    let zone = regions.gravity(pose.position + center, ahead, Subject::Collider(entity));
    let gravity = zone.unwrap_or(physics.gravity());
    let motion = Motion {
        center,
        velocity: body.velocity,
        mass: mass.mass,
        inertia: mass.inertia,
        axes: Mat3::from_quat(pose.rotation * mass.inertia_rotation),
        gravity: gravity * body.settings.gravity_scale,
        dt,
    };

    let (mut load, up) = (Load::NONE, (-gravity).try_normalize());
    for_each_part(physics, entity, |part, geometry, subject| {
        let mut exposed = 1.0;
        if let Some(water) = regions.water(&Probe::around(part, up, MARGIN), subject) {
            let wet = part.wet(geometry, &water);
            load.add_water(&motion, part, &water, wet);
            exposed -= wet.volume / part.volume;
        }
        if let Some(wind) = regions.wind(part.center, subject).filter(|_| exposed > 1e-4) {
            load.add_wind(&motion, part, wind, exposed);
        }
    });
    if zone.is_none() && !load.is_felt && !load.has_waves {
        return None;
    }

    let mut wrench = load.stable(&motion, || {
        let mut burden = cargo(physics, entity, &motion, load.displaced);
        burden.wrench.linear += body.push.linear + body.constant_push.linear;
        burden.wrench.angular += body.push.angular + body.constant_push.angular;
        burden
    });
    if zone.is_some() && mass.mass.is_finite() {
        wrench.linear += (gravity - physics.gravity()) * (body.settings.gravity_scale * mass.mass);
    }
    let is_restless = is_drowsy(body) && (load.has_waves || is_adrift(physics, entity, body, &motion, &load));
    (wrench.linear.is_finite() && wrench.angular.is_finite()).then_some(Effect { wrench, is_restless })
}

/// Whether its timer for sleep may be running.
#[inline]
fn is_drowsy(body: &Body) -> bool {
    body.settings.sleep.is_some_and(|sleep| {
        body.velocity.linear.length() <= 2.0 * sleep.linear_speed
            && body.velocity.angular.length() <= 2.0 * sleep.angular_speed
    })
}

/// Whether nothing holds a slow body, and it is in a flow or out of balance. A ship is slow for seconds at the top of
/// each heave.
fn is_adrift(physics: &PhysicsManager, entity: Entity, body: &Body, motion: &Motion, load: &Load) -> bool {
    let (locks, Wrench { linear, angular }) = (body.settings.locks, load.wrench);
    let free = |locked, value| Vec3::select(locked, Vec3::ZERO, value);
    let acceleration =
        free(locks.linear, (linear + body.constant_push.linear) / motion.mass + motion.gravity);
    let turning =
        motion.axes.transpose() * free(locks.angular, angular + body.constant_push.angular) / motion.inertia;
    let moves = body.velocity.linear.length() > HELD && (load.has_flow || acceleration.length() > BALANCED);
    let gyration = (motion.inertia / motion.mass).map(f32::sqrt);
    let spin = motion.axes.transpose() * body.velocity.angular;
    let turns = (spin * gyration).length() > HELD && (turning * gyration).length() > BALANCED;
    (moves || turns) && physics.world().touches().of(entity).all(|pair| pair.class != Class::Contact)
}

/// How contacts pressed the body down in the last step, up to what the `displaced` kilograms can bear.
fn cargo(physics: &PhysicsManager, entity: Entity, motion: &Motion, displaced: f32) -> Burden {
    let (scene, colliders) = (physics.scene(), physics.colliders());
    let ((down, gravity), origin) = (motion.gravity.normalize_and_length(), scene.world(entity).position);
    let (mut weight, mut moment, mut spread) = (0.0, Vec3::ZERO, Vec3::ZERO);
    let (mut mass, mut points) = (0.0, Vec::new());
    for touch in physics.world().touches().list(colliders, entity, None, Class::Contact) {
        if physics.contact_points_into(touch.other.shape, touch.own.shape, &mut points).is_err() {
            continue;
        }
        let before = weight;
        for point in &points {
            let force = (point.normal.dot(down) * point.impulse / motion.dt).max(0.0);
            let lever = (point.point - origin - motion.center).cross(down);
            let local = motion.axes.transpose() * lever;
            (weight, moment, spread) =
                (weight + force, moment + lever * force, spread + local * local * force);
        }
        // What lands on it presses with more than its weight.
        let other = Some(touch.other.entity).filter(|&other| colliders.is_dynamic(other));
        mass +=
            other.map_or(f32::INFINITY, |it| colliders.mass(scene, it).mass).min((weight - before) / gravity);
    }
    if weight <= 0.0 {
        return Burden::NONE;
    }
    let share = (displaced * gravity / weight).min(1.0);
    Burden {
        wrench: Wrench::new(down * (weight * share), moment * share),
        mass,
        inertia: spread * (mass / weight),
    }
}
