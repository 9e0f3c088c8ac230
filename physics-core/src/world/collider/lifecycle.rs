//! Adding and removing colliders, and changing what they are.

use physics_design::glam::Vec3;
use physics_design::{ColliderKind, ShapeKind, Velocity};

use super::body::check_effort;
use super::shapes::check_fit;
use super::{Body, Collider, ColliderState, Colliders, EditContext, Wrench};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::{Feature, PhysicsError, Result};
use crate::base::shown::Shown;
use crate::world::backend::Backend;
use crate::world::scene::Scene;

/// A collider that has passed every check, so that adding it cannot fail.
pub(crate) struct Prepared {
    collider: Collider,
    body: Option<Box<Body>>,
}

impl ColliderState {
    /// Its definition, without shapes.
    pub(super) fn definition(&self) -> Collider {
        let body = self.body();
        Collider {
            kind: self.kind,
            shapes: Vec::new(),
            velocity: body.velocity,
            mass: body.overrides,
            settings: body.settings,
            constant_force: body.constant_push.linear,
            constant_torque: body.constant_push.angular,
            is_continuous: self.is_continuous,
            has_collision_events: self.has_collision_events,
            is_sleeping: body.is_sleeping,
        }
    }
}

impl Colliders {
    /// Checks a definition for an entity of this world `scale`.
    pub(crate) fn prepare(&self, backend: &Backend, mut collider: Collider, scale: Vec3) -> Result<Prepared> {
        let kind = collider.kind;
        check_abilities(backend, kind, collider.is_continuous)?;
        check_effort(backend, kind, &collider.settings)?;
        let mut body = Body::checked(&collider)?;
        if kind == ColliderKind::Static && body.velocity != Velocity::ZERO {
            return Err(PhysicsError::invalid(
                "the velocity of a static collider",
                Shown(body.velocity),
                "zero",
            ));
        }
        for shape in &mut collider.shapes {
            *shape = shape.clone().checked()?;
            check_fit(backend, shape, kind, scale)?;
        }
        self.check_room(collider.shapes.len())?;
        if kind == ColliderKind::Dynamic {
            body.velocity = if collider.is_sleeping { Velocity::ZERO } else { body.limited(body.velocity) };
            (body.is_sleeping, body.was_sleeping) = (collider.is_sleeping, collider.is_sleeping);
        }
        Ok(Prepared { collider, body: (!body.is_default()).then(|| Box::new(body)) })
    }

    /// Records a collider for an entity that has none. The caller then uploads it.
    pub(crate) fn insert(
        &mut self,
        cx: &EditContext<'_>,
        entity: Entity,
        Prepared { collider, body }: Prepared,
    ) {
        debug_assert!(self.get(entity).is_none(), "{entity:?} has a collider");
        let Collider { kind, is_continuous, has_collision_events, shapes, .. } = collider;
        let shapes = shapes.into_iter().map(|shape| self.store_shape(entity, shape)).collect();
        let record =
            ColliderState { kind, in_backend: false, is_continuous, has_collision_events, shapes, body };
        *self.records.grow_to(entity.index()) = Some(record);
        self.refresh_mass(cx, entity);
        self.note_input(entity);
    }

    /// Forgets a collider that is not in the backend.
    pub(crate) fn remove(&mut self, entity: Entity) {
        debug_assert!(!self.record(entity).in_backend, "{entity:?} must be withdrawn first");
        debug_assert!(!self.carriers.contains_key(&entity), "{entity:?} must leave its carrier first");
        if let Some(calls) = self.exclusion_calls {
            (calls.forget)(self, entity);
        }

        for id in self.records[entity.index()].take().into_iter().flat_map(|record| record.shapes) {
            self.shapes.remove(id.index(), id.generation());
        }
    }

    /// A definition that would make the collider as it is now.
    pub(crate) fn definition(&self, entity: Entity) -> Collider {
        Collider { shapes: self.shapes_of(entity).cloned().collect(), ..self.record(entity).definition() }
    }

    /// Must pass before [`set_kind`](Self::set_kind).
    pub(crate) fn check_kind(
        &self,
        scene: &Scene,
        backend: &Backend,
        entity: Entity,
        kind: ColliderKind,
    ) -> Result {
        check_abilities(backend, kind, self.record(entity).is_continuous)?;
        check_effort(backend, kind, &self.record(entity).body().settings)?;
        self.shapes_of(entity)
            .try_for_each(|shape| check_fit(backend, shape, kind, scene.world(entity).scale))
    }

    /// Changes the kind of a collider that is not in the backend. Each of its points keeps its velocity, unless it turns
    /// static, or kinematic under a moving parent, which carries it from then on.
    pub(crate) fn set_kind(&mut self, cx: &EditContext<'_>, entity: Entity, kind: ColliderKind) {
        debug_assert!(!self.record(entity).in_backend, "{entity:?} must be withdrawn first");
        let (scene, origin) = (cx.scene, cx.scene.world(entity).position);
        let mut velocity = self.velocity_at(scene, entity, origin);
        let was_static = std::mem::replace(&mut self.record_mut(entity).kind, kind) == ColliderKind::Static;
        let is_moving = |parent| scene.last_step_velocity(parent, origin) != Velocity::ZERO;
        let is_carried = scene.parent(entity).is_some_and(is_moving);
        self.refresh_mass(cx, entity);
        self.note_sleep(entity, false);
        let arm = self.pivot(scene, entity) - origin;
        let body = self.record_mut(entity).body_mut();
        velocity.linear += velocity.angular.cross(arm);
        body.velocity = match kind {
            ColliderKind::Static => Velocity::ZERO,
            ColliderKind::Kinematic if was_static || is_carried => Velocity::ZERO,
            ColliderKind::Kinematic => check::clamped_velocity(velocity),
            ColliderKind::Dynamic => body.limited(velocity),
        };
        (body.target, body.push) = (None, Wrench::ZERO);
        self.note_input(entity);
    }

    pub(crate) fn set_continuous(
        &mut self,
        cx: &mut EditContext<'_>,
        entity: Entity,
        is_continuous: bool,
    ) -> Result {
        check_abilities(cx.backend, self.record(entity).kind, is_continuous)?;
        self.record_mut(entity).is_continuous = is_continuous;
        self.body_changed(cx, entity);
        Ok(())
    }

    pub(crate) fn set_collision_events(&mut self, entity: Entity, has_collision_events: bool) {
        self.record_mut(entity).has_collision_events = has_collision_events;
    }

    /// Must pass before an entity is given this world scale.
    pub(crate) fn check_scale(&self, entity: Entity, scale: Vec3) -> Result {
        if self.get(entity).is_none() {
            return Ok(());
        }
        self.shapes_of(entity).try_for_each(|shape| shape.check_scale(scale))
    }
}

fn check_abilities(backend: &Backend, kind: ColliderKind, is_continuous: bool) -> Result {
    if kind == ColliderKind::Dynamic {
        backend.require(Feature::Dynamics)?;
    } else if is_continuous {
        // Sweeps look for their candidates with a box.
        backend.require(Feature::ShapeQueries)?;
        backend.require(Feature::Shape(ShapeKind::Cuboid))?;
    }
    Ok(())
}
