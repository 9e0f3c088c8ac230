//! Compound colliders that break into their shapes, on impact or on demand.

mod blow;
mod shatter;

use std::collections::BTreeMap;

use physics_design::{ColliderKind, Velocity};

use crate::check;
use crate::engine::Engine;
use crate::entity::Entity;
use crate::error::PhysicsError;
use crate::event::BodyEventKind;

/// How hard a collider must be hit to [shatter](Engine::shatter).
///
/// It takes no more of a blow than `impulse`. The rest is handed back, so a cannonball carries on through the
/// loose pieces instead of stopping at a wall that is no longer there.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Destructible {
    /// The impulse, in N s, that another collider must give it in the step in which they meet.
    pub impulse: f32,
    /// The closing speed, in m/s, below which nothing counts, so that settling under its own weight does not
    /// break it. The default is 1.
    pub min_speed: f32,
}

impl Destructible {
    /// Breaks under a blow of more than `impulse` N s.
    #[must_use]
    pub const fn new(impulse: f32) -> Self {
        Self { impulse, min_speed: 1.0 }
    }

    /// The same with another lowest closing speed, in m/s.
    #[must_use]
    pub const fn with_min_speed(self, min_speed: f32) -> Self {
        Self { min_speed, ..self }
    }

    pub(crate) fn checked(self) -> Result<Self, PhysicsError> {
        check::non_negative("destructible impulse", self.impulse)?;
        check::non_negative("destructible min_speed", self.min_speed)?;
        Ok(self)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Destruction {
    pub(crate) thresholds: BTreeMap<Entity, Destructible>,
    /// Events of breaks since the last step, which the next one reports.
    pub(crate) announcements: Vec<(Entity, BodyEventKind)>,
    /// How the moving destructibles entered the step, in order of entity. Empty between steps.
    pub(crate) approach: Vec<(Entity, Velocity)>,
}

/// Destruction, for a backend with dynamics.
impl Engine {
    /// Has a collider of any kind [shatter](Self::shatter) when it is hit hard enough, or with `None`, no longer.
    ///
    /// # Errors
    /// If a threshold is negative, or as [`shatter`](Self::shatter).
    pub fn set_destructible(
        &mut self,
        entity: Entity,
        destructible: Option<Destructible>,
    ) -> Result<(), PhysicsError> {
        self.collider(entity)?;
        let Some(destructible) = destructible else {
            self.controls.destruction.thresholds.remove(&entity);
            return Ok(());
        };
        destructible.checked()?;
        self.check_breakable(entity)?;
        self.controls.destruction.thresholds.insert(entity, destructible);
        Ok(())
    }

    /// What it takes to shatter the entity's collider, if it is destructible.
    #[must_use]
    pub fn destructible(&self, entity: Entity) -> Option<Destructible> {
        self.controls.destruction.thresholds.get(&entity).copied()
    }

    /// Whether each solid shape could be a dynamic body.
    fn check_breakable(&mut self, entity: Entity) -> Result<(), PhysicsError> {
        let (colliders, cx) = self.physics.parts();
        colliders.checked(cx.scene, entity)?;
        colliders.check_kind(&cx, entity, ColliderKind::Dynamic)
    }
}

pub(super) fn before_step(engine: &mut Engine) {
    let Destruction { thresholds, approach, .. } = &mut engine.controls.destruction;
    let velocity = |entity| Some((entity, engine.physics.world.colliders.get(entity)?.body().velocity));
    approach.extend(
        thresholds.keys().copied().filter_map(velocity).filter(|&(_, velocity)| velocity != Velocity::ZERO),
    );
}

pub(super) fn after_step(engine: &mut Engine) {
    for blow in blow::breaking_blows(engine) {
        // A shape added since may have made it unbreakable, and then it simply holds.
        if engine.check_breakable(blow.entity).is_ok() {
            let outcome = blow.hand_back_excess(engine).and_then(|()| engine.shatter(blow.entity));
            engine.note_outcome(outcome.map(drop));
        }
    }
    engine.controls.destruction.approach.clear();
    for (entity, kind) in std::mem::take(&mut engine.controls.destruction.announcements) {
        engine.push_body_event(entity, kind);
    }
}
