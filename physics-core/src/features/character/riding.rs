//! What a step does to a character that stands on something: it is carried, and its weight presses down.

use std::ops::Bound::{Excluded, Unbounded};

use physics_design::Pose;
use physics_design::glam::{Quat, Vec3};

use super::mover::{Mover, up_of};
use super::push::MAX_LOAD_RATIO;
use super::shove::Path;
use super::state::is_movable;
use super::{CharacterHit, CharacterState, Characters};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::{Feature, Result};
use crate::features::volume::gravity_on;
use crate::subsystem::Context;
use crate::world::PhysicsManager;

/// A resting body jitters by less than this in a step, in metres or radians. Following that would keep it awake.
const JITTER: f32 = 1e-5;

impl Characters {
    /// Puts each one's weight on dynamic ground, and tells the backend how each is about to move.
    pub(super) fn press_on_ground(&mut self, cx: &mut Context<'_>) {
        if !cx.physics().backend().supports(Feature::Dynamics) {
            return;
        }
        let dt = cx.step_length();
        let is_wanted = |all: &Self, physics: &PhysicsManager, entity, record: &CharacterState| {
            let ground =
                record.footing.and_then(|footing| physics.colliders().get_shape(footing.ground.shape));
            ground.is_some_and(|shape| physics.colliders().is_dynamic(shape.entity))
                || all.exchange.path_of(entity).is_some()
        };
        self.for_each(cx, is_wanted, |characters, physics, entity| {
            characters.anticipate(physics, entity, dt);
            characters.press(physics, entity)
        });
    }

    /// To the solver it is kinematic, so unless it moves along it would stop a body that carries or shoves it.
    fn anticipate(&mut self, physics: &mut PhysicsManager, entity: Entity, dt: f32) {
        let (scene, id) = (physics.scene(), entity.collider_id());
        let pose = scene.world(entity).pose();
        let path = self.exchange.path_of(entity).unwrap_or(Path { start: pose.position, end: pose.position });
        let start = Pose::new(path.start, pose.rotation);
        let ahead = Pose::new(path.end + self.records[&entity].carry(physics, entity) * dt, pose.rotation);
        if scene.parent(entity).is_some_and(|parent| scene.previous_pose(parent).is_some())
            || ahead.position.distance(start.position) <= JITTER
            || !(check::is_sound(start) && check::is_sound(ahead))
        {
            return;
        }
        let backend = physics.world_and_backend().1;
        if start != pose {
            backend.manager.set_world_transform(id, start);
        }
        if let Some(dynamics) = backend.dynamics() {
            dynamics.move_kinematic(id, ahead);
        }
        self.anticipated.push(entity);
    }

    fn press(&self, physics: &mut PhysicsManager, entity: Entity) -> Result {
        let (record, pose) = (&self.records[&entity], physics.world_transform(entity)?.pose());
        let ground = record.ground(physics, pose.position);
        let Some(ground) = ground.filter(|ground| physics.colliders().is_dynamic(ground.entity)) else {
            return Ok(());
        };
        let (settings, up) = (&record.definition, up_of(pose.rotation));
        let body = physics.colliders().dynamic_mass(physics.scene(), ground.entity);
        let center = physics.scene().world(ground.entity).pose().transform_point(body.center);
        let mass = settings.mass.min(MAX_LOAD_RATIO * body.mass);
        let weight = mass * settings.gravity_scale * gravity_on(physics, entity).length();
        // The body has no share of the rider's inertia, so the whole weight would spin a light ball away. It gets the
        // torque of the part along the normal only: that tilts a plank as before, and does not turn a ball.
        let mut point = ground.point;
        if settings.is_trifle(physics, ground.entity) {
            point = center;
        } else if settings.yields && settings.outweighs(physics, ground.entity) {
            point -= (point - center).project_onto_normalized(ground.normal);
        }
        if weight > 0.0 {
            physics.collider_mut(ground.entity)?.apply_force_at_point(-up * weight.min(1e30), point)?;
        }
        Ok(())
    }

    /// Takes characters along with the ground that the step has moved, before its triggers are tested.
    pub(super) fn follow_ground(&mut self, cx: &mut Context<'_>) {
        self.for_each(cx, |_, physics, _, record| is_on_moved_ground(physics, record), Self::ride);
        let (world, backend) = cx.physics_mut().world_and_backend();
        while let Some(entity) = self.anticipated.pop() {
            backend.manager.set_world_transform(entity.collider_id(), world.scene().world(entity).pose());
        }
    }

    /// Whether the entity is a character that this step takes along. It is then in no other rider's way.
    pub(super) fn is_carried(&self, physics: &PhysicsManager, entity: Entity) -> bool {
        self.records.get(&entity).is_some_and(|record| is_on_moved_ground(physics, record))
    }

    fn ride(&mut self, physics: &mut PhysicsManager, entity: Entity) -> Result {
        let (scene, record) = (physics.scene(), &self.records[&entity]);
        let (mut pose, own_previous) = (scene.world(entity).pose(), scene.previous_pose(entity));
        let before = own_previous.map_or(pose, |previous| previous.from);
        let Some(mut ground) = record.ground(physics, before.position) else { return Ok(()) };
        if record.definition.is_trifle(physics, ground.entity) {
            return Ok(());
        }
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
            mover.skips_movers = true;
            mover.ride(shift(pose.position))?;
            // It turns with the ground, but stays upright.
            let twist = turn.xyz().project_onto_normalized(mover.up).extend(turn.w);
            if let Some(twist) = twist.try_normalize().filter(|_| turn != Quat::IDENTITY) {
                pose.rotation = (Quat::from_vec4(twist) * pose.rotation).normalize();
            }
            pose.position = check::position("the character's position", pose.position + mover.motion)?;
        }
        self.place(physics, entity, pose, Some(ground))
    }

    /// Runs `act` on each enabled, kinematic character that `is_wanted`, in order of entity.
    pub(super) fn for_each(
        &mut self,
        cx: &mut Context<'_>,
        is_wanted: impl Fn(&Self, &PhysicsManager, Entity, &CharacterState) -> bool,
        act: impl Fn(&mut Self, &mut PhysicsManager, Entity) -> Result,
    ) {
        let mut after = Unbounded;
        loop {
            let physics = cx.physics();
            let mut rest = self.records.range((after, Unbounded));
            let next = rest.find(|&(&entity, record)| {
                is_wanted(self, physics, entity, record) && is_movable(physics, entity)
            });
            let Some((&entity, _)) = next else { return };
            let outcome = act(self, cx.physics_mut(), entity);
            cx.note_outcome(outcome);
            after = Excluded(entity);
        }
    }
}

fn is_on_moved_ground(physics: &PhysicsManager, record: &CharacterState) -> bool {
    let scene = physics.scene();
    let has_moved = |entity| scene.is_alive(entity) && scene.previous_pose(entity).is_some();
    record.footing.is_some_and(|footing| has_moved(footing.ground.entity))
}
