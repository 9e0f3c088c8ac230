//! How colliders move in a step: kinematic ones by the engine, dynamic ones by the backend, and whatever is
//! below either in the hierarchy along with it (rule 8).

use physics_design::glam::Vec3;
use physics_design::sort::Sort;
use physics_design::{BodyMotion, ColliderKind, Pose, SimulationReport, Velocity};

use super::body::integrate;
use super::{Body, ColliderState, Colliders, Wrench};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::base::sort::sort_unique;
use crate::world::backend::Backend;
use crate::world::scene::Scene;

impl ColliderState {
    /// Whether the next step has something to do for it.
    pub(super) fn is_input_pending(&self) -> bool {
        self.body.as_ref().is_some_and(|body| match self.kind {
            ColliderKind::Static => false,
            ColliderKind::Kinematic => body.target.is_some() || body.velocity != Velocity::ZERO,
            ColliderKind::Dynamic => body.push != Wrench::ZERO || body.constant_push != Wrench::ZERO,
        })
    }
}

/// Lists that one step fills. Kept only for their memory.
#[derive(Debug, Default)]
pub(crate) struct MotionBuffers {
    /// Colliders that left the bounds of the world, or whose simulation did.
    pub(crate) out_of_bounds: Vec<Entity>,
    /// Movers with a parent or children.
    related: Vec<Entity>,
    carried: Vec<Entity>,
}

impl Colliders {
    pub(crate) fn move_to(&mut self, entity: Entity, target: Pose) -> Result {
        self.require_kind(entity, &[ColliderKind::Kinematic], "kinematic", "move_to")?;
        let target = check::pose(target)?;
        let body = self.record_mut(entity).body_mut();
        (body.target, body.velocity) = (Some(target), Velocity::ZERO);
        self.note_input(entity);
        Ok(())
    }

    pub(crate) fn for_each_world_point(&mut self, visit: &mut dyn FnMut(&mut Vec3)) {
        let bodies = self.records.iter_mut().flatten().filter_map(|record| record.body.as_mut());
        bodies.filter_map(|body| body.target.as_mut()).for_each(|target| visit(&mut target.position));
    }

    pub(super) fn note_input(&mut self, entity: Entity) {
        let record = self.record_mut(entity);
        if record.is_input_pending() && !std::mem::replace(&mut record.body_mut().has_input, true) {
            self.with_input.push(entity);
        }
    }

    /// Whether the entity keeps its place in the world when its parent moves in this step.
    pub(crate) fn ignores_parent(&self, entity: Entity) -> bool {
        self.is_dynamic(entity) || self.get(entity).is_some_and(|record| record.body().target.is_some())
    }

    /// Before the simulation: moves kinematic colliders, and gives the backend their targets and the forces.
    pub(crate) fn apply_inputs(
        &mut self,
        scene: &mut Scene,
        backend: &mut Backend,
        dt: f32,
        buffers: &mut MotionBuffers,
    ) {
        self.with_input.retain(|&entity| scene.is_alive(entity) && self.records[entity.index()].is_some());
        sort_unique(&mut self.with_input);
        buffers.out_of_bounds.clear();
        buffers.related.clear();
        for &entity in &self.with_input {
            let record = self.record(entity);
            if !record.in_backend || !record.is_input_pending() {
                continue;
            }
            let body = record.body();
            if record.kind == ColliderKind::Dynamic {
                let push = body.push.plus(body.constant_push);
                if let Some(dynamics) = backend.dynamics().filter(|_| !body.is_sleeping) {
                    dynamics.apply_force(entity.collider_id(), push.linear, push.angular);
                }
            } else if scene.is_alone(entity) {
                self.advance_kinematic(scene, entity, dt, &mut buffers.out_of_bounds);
            } else {
                buffers.related.push(entity);
            }
        }
        // Parents first, so that a child's own motion adds to what it has been carried.
        buffers.related.total_sort_by_key(|&entity| (scene.depth(entity), entity));
        let moves_next = |child| self.get(child).is_some_and(|it| it.in_backend && it.is_input_pending());
        for &entity in &buffers.related {
            self.advance_kinematic(scene, entity, dt, &mut buffers.out_of_bounds);
            scene.carry_children(
                entity,
                |child| self.ignores_parent(child),
                moves_next,
                &mut buffers.carried,
            );
            buffers.carried.clear();
        }
        for previous in scene.previous_poses() {
            self.send_move(backend, previous.entity, scene.world(previous.entity).pose());
        }
    }

    /// After it: takes over what the backend simulated, and brings along what those bodies carry.
    /// Entries that make no sense are skipped, and the first is the error.
    pub(crate) fn absorb(
        &mut self,
        scene: &mut Scene,
        backend: &mut Backend,
        report: &SimulationReport,
        buffers: &mut MotionBuffers,
    ) -> Result {
        let mut outcome = Ok(());
        buffers.related.clear();
        let motions = report.bodies.iter().map(|motion| (motion.collider, Some(motion)));
        for (id, motion) in motions.chain(report.diverged.iter().map(|&id| (id, None))) {
            let entity = Entity::of_collider(id);
            if !self.checked(scene, entity).is_ok_and(ColliderState::is_simulated) {
                outcome = outcome.and_then(|()| {
                    Err(backend.fault(format!("it simulated {id:?}, which is no dynamic body")))
                });
                continue;
            }
            match motion {
                Some(motion) if is_sound(motion) => {
                    self.record_mut(entity).body_mut().velocity = motion.velocity;
                    self.note_sleep(entity, motion.is_sleeping);
                    scene.advance(entity, motion.pose);
                    buffers.related.extend((!scene.is_alone(entity)).then_some(entity));
                }
                Some(motion) if !is_finite(motion) => {
                    outcome = outcome.and_then(|()| Err(backend.fault(format!("it reported {motion:?}"))));
                    buffers.out_of_bounds.push(entity);
                }
                _ => buffers.out_of_bounds.push(entity),
            }
        }
        for &entity in &buffers.related {
            scene.carry_children(entity, |child| self.ignores_parent(child), |_| false, &mut buffers.carried);
        }
        sort_unique(&mut buffers.carried);
        for entity in buffers.carried.drain(..) {
            if self.get(entity).is_some_and(|record| record.in_backend) {
                backend.manager.set_world_transform(entity.collider_id(), scene.world(entity).pose());
            }
        }
        outcome
    }

    /// Stops a collider where it is, whatever its kind.
    pub(crate) fn halt(&mut self, entity: Entity) {
        self.record_mut(entity).body_mut().velocity = Velocity::ZERO;
    }

    fn advance_kinematic(&self, scene: &mut Scene, entity: Entity, dt: f32, out_of_bounds: &mut Vec<Entity>) {
        let (body, from) = (self.record(entity).body(), scene.world(entity).pose());
        let to = body.target.unwrap_or_else(|| integrate(from, body.velocity, from.position, dt));
        if check::is_sound(to) { scene.advance(entity, to) } else { out_of_bounds.push(entity) }
    }

    fn send_move(&self, backend: &mut Backend, entity: Entity, pose: Pose) {
        let Some(record) = self.get(entity).filter(|record| record.in_backend) else { return };
        match backend.dynamics().filter(|_| record.kind == ColliderKind::Kinematic) {
            Some(dynamics) => dynamics.move_kinematic(entity.collider_id(), pose),
            None => backend.manager.set_world_transform(entity.collider_id(), pose),
        }
    }

    /// A kinematic collider on a dynamic body has to push in the same step in which that body moves, so it is
    /// sent where the body is heading. It joins `carried`, to be put in its exact place afterwards.
    pub(crate) fn anticipate_carriers(
        &self,
        scene: &Scene,
        backend: &mut Backend,
        dt: f32,
        buffers: &mut MotionBuffers,
    ) {
        for (&entity, &carrier) in &self.carriers {
            let &Body { velocity, settings, .. } = self.record(carrier).body();
            // Moving it would keep its carrier awake, so it is left alone while the carrier is slow enough to sleep.
            let is_settling = settings.sleep.is_some_and(|sleep| {
                velocity.linear.length() <= sleep.linear_speed
                    && velocity.angular.length() <= sleep.angular_speed
            });
            if is_settling
                || velocity == Velocity::ZERO
                || self.record(entity).kind != ColliderKind::Kinematic
            {
                continue;
            }
            let is_solid = self.shapes_of(entity).any(|shape| !shape.is_trigger);
            let follows = scene.lineage(entity).find(|&up| self.ignores_parent(up)) == Some(carrier);
            let ahead = integrate(scene.world(entity).pose(), velocity, self.pivot(scene, carrier), dt);
            if is_solid && follows && check::is_sound(ahead) {
                self.send_move(backend, entity, ahead);
                buffers.carried.push(entity);
            }
        }
    }

    pub(crate) fn clear_one_step_inputs(&mut self) {
        self.with_input.retain(|entity| {
            let Some(record) = &mut self.records[entity.index()] else { return false };
            let body = record.body_mut();
            (body.target, body.push) = (None, Wrench::ZERO);
            let has_input = record.is_input_pending();
            record.body_mut().has_input = has_input;
            has_input
        });
    }
}

#[inline]
fn is_sound(motion: &BodyMotion) -> bool {
    check::is_sound(motion.pose) && motion.velocity.linear.is_finite() && motion.velocity.angular.is_finite()
}

/// True for a body that has only left the bounds of the world, and false for a report that breaks the contract.
fn is_finite(motion: &BodyMotion) -> bool {
    let mut at_origin = *motion;
    at_origin.pose.position *= 0.0;
    is_sound(&at_origin)
}
