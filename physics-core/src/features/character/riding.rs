//! What a step does to a character that stands on something: it is carried, and its weight presses down.

use std::ops::Bound::{Excluded, Unbounded};

use physics_design::glam::{Quat, Vec3};
use physics_design::{ColliderKind, Pose};

use super::mover::{Mover, up_of};
use super::{CharacterHit, CharacterState, Characters, Footing};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::subsystem::Context;
use crate::world::PhysicsManager;

/// A body bears at most this many times its own mass, so that a trodden pebble is not shot away.
const MAX_LOAD_RATIO: f32 = 10.0;

/// A resting body jitters by less than this in a step, in metres or radians. Following that would keep it awake.
const JITTER: f32 = 1e-5;

impl Characters {
    /// Puts each one's weight on dynamic ground, and tells the backend where that ground is about to take it.
    pub(super) fn press_on_ground(&mut self, cx: &mut Context<'_>) {
        let dt = cx.step_length();
        self.for_each(cx, is_on_dynamic_ground, |characters, physics, entity| {
            characters.press(physics, entity, dt)
        });
    }

    fn press(&mut self, physics: &mut PhysicsManager, entity: Entity, dt: f32) -> Result {
        let (record, pose) = (self.records[&entity], physics.world_transform(entity)?.pose());
        let Some(ground) = record.ground(physics, pose.position) else { return Ok(()) };
        let view = physics.collider(ground.entity)?;
        let ahead = Pose::new(pose.position + view.velocity_at_point(pose.position) * dt, pose.rotation);
        let mass = record.definition.mass.min(MAX_LOAD_RATIO * view.mass());
        let weight = mass * record.definition.gravity_scale * physics.gravity().length();
        // The capsule is kinematic, so unless it moves along it would stop a body that rises under it.
        if physics.parent(entity)?.is_none_or(|parent| physics.scene().previous_pose(parent).is_none())
            && ahead.position.distance(pose.position) > JITTER
            && check::is_sound(ahead)
            && let Some(dynamics) = physics.world_and_backend().1.dynamics()
        {
            dynamics.move_kinematic(entity.collider_id(), ahead);
            self.anticipated.push(entity);
        }
        if weight > 0.0 {
            let force = -up_of(pose.rotation) * weight.min(1e30);
            physics.collider_mut(ground.entity)?.apply_force_at_point(force, ground.point)?;
        }
        Ok(())
    }

    /// Takes characters along with the ground that the step has moved, before its triggers are tested.
    pub(super) fn follow_ground(&mut self, cx: &mut Context<'_>) {
        self.records.values_mut().for_each(|record| record.impulse_spent = 0.0);
        let is_riding = |physics: &PhysicsManager, record: &CharacterState| {
            let scene = physics.scene();
            let has_moved = |entity| scene.is_alive(entity) && scene.previous_pose(entity).is_some();
            record.footing.is_some_and(|footing| has_moved(footing.ground.entity))
        };
        self.for_each(cx, is_riding, Self::ride);
        let (world, backend) = cx.physics_mut().world_and_backend();
        while let Some(entity) = self.anticipated.pop() {
            backend.manager.set_world_transform(entity.collider_id(), world.scene().world(entity).pose());
        }
    }

    fn ride(&mut self, physics: &mut PhysicsManager, entity: Entity) -> Result {
        let (scene, record) = (physics.scene(), self.records[&entity]);
        let (mut pose, own_previous) = (scene.world(entity).pose(), scene.previous_pose(entity));
        let before = own_previous.map_or(pose, |previous| previous.from);
        let Some(mut ground) = record.ground(physics, before.position) else { return Ok(()) };
        let to = scene.world(ground.entity).pose();
        let Some(from) =
            scene.previous_pose(ground.entity).map(|previous| previous.from).filter(|&from| from != to)
        else {
            return Ok(());
        };
        let turn = if from.rotation == to.rotation {
            Quat::IDENTITY
        } else {
            to.rotation * from.rotation.conjugate()
        };
        let shift = |point: Vec3| {
            let arm = point - from.position;
            (to.position - from.position) + (turn * arm - arm)
        };
        let is_jitter = shift(pose.position).length().max(2.0 * turn.xyz().length()) < JITTER;
        if is_jitter && own_previous.is_none() && physics.colliders().is_dynamic(ground.entity) {
            return Ok(());
        }
        ground = CharacterHit { point: ground.point + shift(ground.point), ..ground };
        // If its parent has moved it already, following the ground too would carry it twice.
        if own_previous.is_none() {
            let Ok(Some(mut mover)) = Mover::new(physics, self, entity, &record.definition) else {
                return Ok(());
            };
            mover.ride(shift(pose.position))?;
            // It turns with the ground, but stays upright.
            let twist = turn.xyz().project_onto_normalized(mover.up).extend(turn.w);
            if let Some(twist) = twist.try_normalize().filter(|_| turn != Quat::IDENTITY) {
                pose.rotation = (Quat::from_vec4(twist) * pose.rotation).normalize();
            }
            pose.position = check::position("the character's position", pose.position + mover.motion)?;
            drop(mover);
            physics.move_immediately(entity, pose);
        }
        self.record_mut(entity).footing = Some(Footing { ground, position: pose.position });
        Ok(())
    }

    /// Runs `act` on each enabled, kinematic character that `is_wanted`, in order of entity.
    fn for_each(
        &mut self,
        cx: &mut Context<'_>,
        is_wanted: impl Fn(&PhysicsManager, &CharacterState) -> bool,
        act: impl Fn(&mut Self, &mut PhysicsManager, Entity) -> Result,
    ) {
        let mut after = Unbounded;
        loop {
            let physics = cx.physics();
            let mut rest = self.records.range((after, Unbounded));
            let next = rest.find(|&(&entity, record)| {
                let collider = physics.colliders().record(entity);
                collider.in_backend && collider.kind == ColliderKind::Kinematic && is_wanted(physics, record)
            });
            let Some((&entity, _)) = next else { return };
            let outcome = act(self, cx.physics_mut(), entity);
            cx.note_outcome(outcome);
            after = Excluded(entity);
        }
    }
}

fn is_on_dynamic_ground(physics: &PhysicsManager, record: &CharacterState) -> bool {
    let colliders = physics.colliders();
    let shape = record.footing.and_then(|footing| colliders.get_shape(footing.ground.shape));
    shape.is_some_and(|shape| colliders.is_dynamic(shape.entity))
}
