//! What a step does to a character that stands on something: it is carried, and its weight presses down.

use std::ops::Bound::{Excluded, Unbounded};

use physics_design::glam::{Quat, Vec3};
use physics_design::{ColliderKind, Pose};

use super::mover::{Mover, up_of};
use super::{CharacterHit, CharacterRecord, Footing};
use crate::check;
use crate::engine::Engine;
use crate::entity::Entity;
use crate::error::Result;

/// A body bears at most this many times its own mass, so that a trodden pebble is not shot away.
const MAX_LOAD_RATIO: f32 = 10.0;

/// A resting body moves less than this in a step, in metres or radians. Following it would keep it awake.
const HUM: f32 = 1e-5;

/// Loads dynamic ground, and tells the backend where that ground is about to take its riders.
pub(crate) fn before_step(engine: &mut Engine, dt: f32) {
    for_each(engine, is_on_dynamic_ground, |engine, entity| {
        let record = engine.controls.characters.records[&entity];
        let pose = engine.world_transform(entity)?.pose();
        let Some(ground) = record.ground(engine, pose.position) else { return Ok(()) };
        let view = engine.collider(ground.entity)?;
        let ahead = Pose::new(pose.position + view.velocity_at_point(pose.position) * dt, pose.rotation);
        let mass = record.definition.mass.min(MAX_LOAD_RATIO * view.mass());
        let weight = mass * record.definition.gravity_scale * engine.physics.gravity().length();
        // Left standing, its kinematic capsule would stop a body that rises under it.
        if engine.parent(entity)?.is_none_or(|parent| engine.physics.world.scene.trail(parent).is_none())
            && ahead.position.distance(pose.position) > HUM
            && check::is_sound(ahead)
            && let Some(dynamics) = engine.physics.backend.dynamics()
        {
            dynamics.move_kinematic(entity.collider_id(), ahead);
            engine.controls.characters.anticipated.push(entity);
        }
        if weight > 0.0 {
            let force = -up_of(pose.rotation) * weight.min(1e30);
            engine.collider_mut(ground.entity)?.apply_force_at_point(force, ground.point)?;
        }
        Ok(())
    });
}

/// Takes characters along with the ground that the step has moved, before its triggers are tested.
pub(crate) fn after_motion(engine: &mut Engine) {
    engine.controls.characters.records.values_mut().for_each(|record| record.impulse_spent = 0.0);
    let is_riding = |engine: &Engine, record: &CharacterRecord| {
        let scene = &engine.physics.world.scene;
        let has_moved = |entity| scene.is_alive(entity) && scene.trail(entity).is_some();
        record.footing.is_some_and(|footing| has_moved(footing.ground.entity))
    };
    for_each(engine, is_riding, ride);
    while let Some(entity) = engine.controls.characters.anticipated.pop() {
        let pose = engine.physics.world.scene.world(entity).pose();
        engine.physics.backend.manager.set_world_transform(entity.collider_id(), pose);
    }
}

fn ride(engine: &mut Engine, entity: Entity) -> Result {
    let (scene, record) = (&engine.physics.world.scene, engine.controls.characters.records[&entity]);
    let (mut pose, own_trail) = (scene.world(entity).pose(), scene.trail(entity));
    let before = own_trail.map_or(pose, |trail| trail.from);
    let Some(mut ground) = record.ground(engine, before.position) else { return Ok(()) };
    let to = scene.world(ground.entity).pose();
    let Some(from) = scene.trail(ground.entity).map(|trail| trail.from).filter(|&from| from != to) else {
        return Ok(());
    };
    let turn =
        if from.rotation == to.rotation { Quat::IDENTITY } else { to.rotation * from.rotation.conjugate() };
    let shift = |point: Vec3| {
        let arm = point - from.position;
        (to.position - from.position) + (turn * arm - arm)
    };
    let is_humming = shift(pose.position).length().max(2.0 * turn.xyz().length()) < HUM;
    if is_humming && own_trail.is_none() && engine.physics.world.colliders.is_dynamic(ground.entity) {
        return Ok(());
    }
    ground = CharacterHit { point: ground.point + shift(ground.point), ..ground };
    // One that its parent has moved follows that alone, or a passenger would be carried twice.
    if own_trail.is_none() {
        let Ok(Some(mut mover)) = Mover::new(engine, entity, &record.definition) else { return Ok(()) };
        mover.ride(shift(pose.position))?;
        // It turns with the ground, but stays upright.
        let twist = turn.xyz().project_onto_normalized(mover.up).extend(turn.w);
        if let Some(twist) = twist.try_normalize().filter(|_| turn != Quat::IDENTITY) {
            pose.rotation = (Quat::from_vec4(twist) * pose.rotation).normalize();
        }
        pose.position = check::position("the character's position", pose.position + mover.motion)?;
        drop(mover);
        engine.physics.glide(entity, pose);
    }
    engine.controls.characters.record_mut(entity).footing = Some(Footing { ground, position: pose.position });
    Ok(())
}

fn is_on_dynamic_ground(engine: &Engine, record: &CharacterRecord) -> bool {
    let colliders = &engine.physics.world.colliders;
    let shape = record.footing.and_then(|footing| colliders.get_shape(footing.ground.shape));
    shape.is_some_and(|shape| colliders.is_dynamic(shape.entity))
}

/// Runs `act` on each enabled, kinematic character that `is_wanted`, in order of entity.
fn for_each(
    engine: &mut Engine,
    is_wanted: impl Fn(&Engine, &CharacterRecord) -> bool,
    act: impl Fn(&mut Engine, Entity) -> Result,
) {
    let mut after = Unbounded;
    loop {
        let mut rest = engine.controls.characters.records.range((after, Unbounded));
        let next = rest.find(|&(&entity, record)| {
            let collider = engine.physics.world.colliders.record(entity);
            collider.is_linked && collider.kind == ColliderKind::Kinematic && is_wanted(engine, record)
        });
        let Some((&entity, _)) = next else { return };
        let outcome = act(engine, entity);
        engine.note_outcome(outcome);
        after = Excluded(entity);
    }
}
