//! When a dynamic body is weighed. That reads all its shapes, so a large compound is not weighed after each edit.
//!
//! The edit only forgets its mass. The first call that needs it works it out, so it is never seen out of date. The
//! backend hears of the edit at once, and gets the mass before the body's next velocity, sleep or step.

use std::sync::OnceLock;

use physics_design::MassProperties;

use super::{Colliders, EditContext};
use crate::base::entity::Entity;
use crate::world::scene::Scene;

/// A body with no more shapes than this is weighed at once.
const FEW_SHAPES: usize = 8;

/// A body's mass since an edit, which its record and the backend do not have yet.
#[derive(Clone, Debug)]
pub(crate) struct NewMass {
    known: OnceLock<MassProperties>,
    /// Reached through a pointer, so that a program without dynamics does not link the code that weighs.
    get: fn(&Self, &Colliders, &Scene, Entity) -> MassProperties,
}

impl PartialEq for NewMass {
    /// It only caches what follows from the shapes.
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Colliders {
    pub(crate) fn mass(&self, scene: &Scene, entity: Entity) -> MassProperties {
        if self.is_dynamic(entity) { self.dynamic_mass(scene, entity) } else { self.weigh(scene, entity) }
    }

    /// The same for a body that is known to be dynamic. A caller does not link the code that weighs.
    #[inline]
    pub(crate) fn dynamic_mass(&self, scene: &Scene, entity: Entity) -> MassProperties {
        let body = self.record(entity).body();
        body.new_mass.as_ref().map_or(body.sent_mass, |new| (new.get)(new, self, scene, entity))
    }

    /// Follows an edit that may have changed a dynamic body's mass.
    pub(crate) fn outdate_mass(&mut self, scene: &Scene, entity: Entity) {
        let record = self.record(entity);
        if record.shapes.len() <= FEW_SHAPES {
            return self.weigh_now(scene, entity);
        }
        let new = NewMass {
            known: OnceLock::new(),
            get: |new, colliders, scene, entity| *new.known.get_or_init(|| colliders.weigh(scene, entity)),
        };
        if self.record_mut(entity).body_mut().new_mass.replace(Box::new(new)).is_none() {
            self.to_weigh.push(entity);
        }
    }

    pub(crate) fn weigh_now(&mut self, scene: &Scene, entity: Entity) {
        let mass = self.weigh(scene, entity);
        let body = self.record_mut(entity).body_mut();
        (body.sent_mass, body.new_mass) = (mass, None);
    }

    /// Gives the backend a body's mass, if it has an older one.
    pub(super) fn send_mass(&mut self, cx: &mut EditContext<'_>, entity: Entity) {
        if self.record(entity).body().new_mass.is_some() {
            let mass = self.dynamic_mass(cx.scene, entity);
            let body = self.record_mut(entity).body_mut();
            (body.sent_mass, body.new_mass) = (mass, None);
            self.send_body(cx.backend, entity);
        }
    }

    /// The same for every body.
    pub(crate) fn send_masses(&mut self, cx: &mut EditContext<'_>) {
        while let Some(entity) = self.to_weigh.pop() {
            if self.checked(cx.scene, entity).is_ok() {
                self.send_mass(cx, entity);
            }
        }
    }

    fn weigh(&self, scene: &Scene, entity: Entity) -> MassProperties {
        self.record(entity).body().overrides.resolve(self.shapes_of(entity), scene.world(entity).scale)
    }
}
