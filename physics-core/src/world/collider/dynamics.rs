//! Velocity, mass, forces and sleep of a live collider.

use physics_design::glam::Vec3;
use physics_design::{BodySettings, ColliderKind, Velocity};

use super::body::{check_effort, check_settings, check_velocity};
use super::{Colliders, EditContext, MassOverrides, Wrench};
use crate::base::entity::Entity;
use crate::base::error::{PhysicsError, Result};
use crate::base::sort::sort_unique;
use crate::world::backend::Backend;
use crate::world::scene::Scene;

impl Colliders {
    /// The world point whose velocity is stored: a dynamic body's centre of mass, and otherwise the origin.
    pub(crate) fn pivot(&self, scene: &Scene, entity: Entity) -> Vec3 {
        let center =
            if self.is_dynamic(entity) { self.dynamic_mass(scene, entity).center } else { Vec3::ZERO };
        scene.world(entity).pose().transform_point(center)
    }

    /// The motion of the collider's material at a world point: its own velocity on top of its ancestors'. What a
    /// `move_to` or a parent does is read off the last step, unless a velocity has been set since.
    pub(crate) fn velocity_at(&self, scene: &Scene, entity: Entity, point: Vec3) -> Velocity {
        let is_outdated = |up| scene.previous_pose(up).is_some_and(|previous| previous.is_outdated);
        let mut outdated_above = scene.lineage(entity).filter(|&up| is_outdated(up)).count();
        let (mut linear, mut angular) = (Vec3::ZERO, Vec3::ZERO);
        for up in scene.lineage(entity) {
            let own = self.get(up).map_or(Velocity::ZERO, |record| record.body().velocity);
            let is_dynamic = self.is_dynamic(up);
            let moved_itself = || scene.previous_pose(up).is_some_and(|previous| previous.is_own);
            if is_outdated(up) {
                outdated_above -= 1;
            } else if !is_dynamic && own == Velocity::ZERO && (outdated_above == 0 || moved_itself()) {
                let traced = scene.last_step_velocity(up, point);
                return Velocity::new(linear + traced.linear, angular + traced.angular);
            }
            linear += own.linear + own.angular.cross(point - self.pivot(scene, up));
            angular += own.angular;
            if is_dynamic {
                break;
            }
        }
        Velocity::new(linear, angular)
    }

    pub(crate) fn set_velocity(
        &mut self,
        cx: &mut EditContext<'_>,
        entity: Entity,
        velocity: Velocity,
    ) -> Result {
        let moving = [ColliderKind::Kinematic, ColliderKind::Dynamic];
        self.require_kind(entity, &moving, "kinematic or dynamic", "a velocity")?;
        self.store_velocity(cx, entity, check_velocity(velocity)?);
        Ok(())
    }

    pub(crate) fn apply_impulse(
        &mut self,
        cx: &mut EditContext<'_>,
        entity: Entity,
        impulse: Wrench,
    ) -> Result {
        let velocity = self.velocity_after(cx.scene, entity, impulse)?;
        self.store_velocity(cx, entity, velocity);
        Ok(())
    }

    /// What [`apply_impulse`](Self::apply_impulse) would do, or why it would refuse.
    pub(crate) fn velocity_after(&self, scene: &Scene, entity: Entity, impulse: Wrench) -> Result<Velocity> {
        self.require_dynamic(entity, "an impulse")?;
        let velocity = self.record(entity).body().velocity_after(
            impulse,
            self.dynamic_mass(scene, entity),
            scene.world(entity).rotation,
        );
        if velocity.linear.is_finite() && velocity.angular.is_finite() {
            return Ok(velocity);
        }
        Err(PhysicsError::invalid(
            "impulse",
            impulse.linear + impulse.angular,
            "small enough to give a finite velocity",
        ))
    }

    pub(crate) fn apply_force(&mut self, backend: &mut Backend, entity: Entity, push: Wrench) -> Result {
        self.require_dynamic(entity, "a force")?;
        let body = self.record_mut(entity).body_mut();
        body.push = body.push.plus(push);
        self.wake(backend, entity);
        self.note_input(entity);
        Ok(())
    }

    pub(crate) fn set_constant_push(&mut self, backend: &mut Backend, entity: Entity, push: Wrench) {
        self.record_mut(entity).body_mut().constant_push = push;
        self.wake(backend, entity);
        self.note_input(entity);
    }

    pub(crate) fn set_overrides(
        &mut self,
        cx: &mut EditContext<'_>,
        entity: Entity,
        overrides: MassOverrides,
    ) -> Result {
        self.record_mut(entity).body_mut().overrides = overrides.checked()?;
        self.body_changed(cx, entity);
        Ok(())
    }

    pub(crate) fn set_settings(
        &mut self,
        cx: &mut EditContext<'_>,
        entity: Entity,
        settings: BodySettings,
    ) -> Result {
        check_effort(cx.backend, self.record(entity).kind, &settings)?;
        self.record_mut(entity).body_mut().settings = check_settings(settings)?;
        if self.is_dynamic(entity) {
            self.send_body(cx.backend, entity);
            self.store_velocity(cx, entity, self.record(entity).body().velocity);
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn wake(&mut self, backend: &mut Backend, entity: Entity) {
        if self.get(entity).is_some_and(|record| record.body().is_sleeping) {
            self.send_sleep(backend, entity, false);
        }
    }

    /// The bodies whose sleep may have changed since the last event. Some may have been destroyed.
    pub(crate) fn with_sleep_changed(&self) -> &[Entity] {
        &self.sleep_changed
    }

    /// Calls `report` with each body that fell asleep (true) or woke since the last call, in order of entity.
    pub(crate) fn drain_sleep_changes(&mut self, scene: &Scene, mut report: impl FnMut(Entity, bool)) {
        sort_unique(&mut self.sleep_changed);
        for entity in self.sleep_changed.drain(..).filter(|&entity| scene.is_alive(entity)) {
            if let Some(body) = self.records[entity.index()].as_mut().and_then(|record| record.body.as_mut())
                && std::mem::replace(&mut body.was_sleeping, body.is_sleeping) != body.is_sleeping
            {
                report(entity, body.is_sleeping);
            }
        }
    }

    pub(crate) fn require_dynamic(&self, entity: Entity, action: &'static str) -> Result {
        self.require_kind(entity, &[ColliderKind::Dynamic], "dynamic", action)
    }

    /// Follows an edit that may change how a dynamic body moves.
    pub(super) fn body_changed(&mut self, cx: &mut EditContext<'_>, entity: Entity) {
        if let Some(bodies) = cx.backend.bodies.filter(|_| self.is_dynamic(entity)) {
            bodies.outdate_mass(self, cx.scene, entity);
        }
        self.send_body(cx.backend, entity);
        self.wake(cx.backend, entity);
    }

    pub(super) fn refresh_mass(&mut self, cx: &EditContext<'_>, entity: Entity) {
        if let Some(bodies) = cx.backend.bodies.filter(|_| self.is_dynamic(entity)) {
            bodies.weigh_now(self, cx.scene, entity);
        } else if let Some(body) = &mut self.record_mut(entity).body {
            body.new_mass = None;
        }
    }

    #[inline]
    pub(super) fn note_sleep(&mut self, entity: Entity, is_sleeping: bool) {
        if self.record(entity).body().is_sleeping != is_sleeping {
            self.record_mut(entity).body_mut().is_sleeping = is_sleeping;
            self.sleep_changed.push(entity);
        }
    }

    pub(crate) fn set_sleeping(&mut self, cx: &mut EditContext<'_>, entity: Entity, is_sleeping: bool) {
        if is_sleeping {
            // Sent later, it would wake the body.
            self.send_mass(cx, entity);
            let body = self.record_mut(entity).body_mut();
            (body.velocity, body.push) = (Velocity::ZERO, Wrench::ZERO);
        }
        self.send_sleep(cx.backend, entity, is_sleeping);
    }

    fn send_sleep(&mut self, backend: &mut Backend, entity: Entity, is_sleeping: bool) {
        self.note_sleep(entity, is_sleeping);
        if let Some(dynamics) = backend.dynamics().filter(|_| self.record(entity).is_simulated()) {
            dynamics.set_sleeping(entity.collider_id(), is_sleeping);
        }
    }

    fn store_velocity(&mut self, cx: &mut EditContext<'_>, entity: Entity, velocity: Velocity) {
        self.send_mass(cx, entity);
        let (is_dynamic, is_simulated) = (self.is_dynamic(entity), self.record(entity).is_simulated());
        let body = self.record_mut(entity).body_mut();
        body.velocity = if is_dynamic { body.limited(velocity) } else { velocity };
        body.target = None;
        if let Some(dynamics) = cx.backend.dynamics().filter(|_| is_simulated) {
            dynamics.set_velocity(entity.collider_id(), body.velocity);
        }
        self.note_sleep(entity, false);
        self.note_input(entity);
    }
}
