//! Pairs of colliders that do not touch, whatever their filters say.

use physics_design::ColliderKind;

use super::{Colliders, EditContext};
use crate::base::entity::Entity;
use crate::base::error::Feature;
use crate::world::backend::Backend;

/// Why two colliders have no contacts. Each is one bit, since several can hold at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exclusion {
    /// The game said so. This one silences their trigger pairs too.
    Ignored = 1,
    /// One is below the other, a dynamic body, in the hierarchy. If they collided, the child would push its parent
    /// away, follow it, and push again.
    Carried = 2,
    /// A joint ties them.
    Jointed = 4,
}

/// What every collider's upload and removal does about its exclusions.
#[derive(Debug)]
pub(super) struct ExclusionCalls {
    pub(super) forget: fn(&mut Colliders, Entity),
    send: fn(&Colliders, &mut Backend, Entity, bool),
}

impl Colliders {
    pub(crate) fn is_excluded(&self, a: Entity, b: Entity, reason: Exclusion) -> bool {
        self.exclusions.get(&(a, b)).is_some_and(|reasons| reasons & reason as u8 != 0)
    }

    /// The colliders that the game has told this one to ignore, in order.
    pub(crate) fn ignored_by(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        self.excluded_from(entity).filter(move |&other| self.is_excluded(entity, other, Exclusion::Ignored))
    }

    /// Whether any reason keeps the two from having contacts.
    pub(crate) fn has_exclusion(&self, a: Entity, b: Entity) -> bool {
        self.exclusions.contains_key(&(a, b))
    }

    pub(crate) fn set_excluded(
        &mut self,
        backend: &mut Backend,
        a: Entity,
        b: Entity,
        reason: Exclusion,
        holds: bool,
    ) {
        debug_assert_ne!(a, b, "a collider never touches itself");
        self.exclusion_calls =
            Some(&ExclusionCalls { forget: Self::remove_exclusions_of, send: Self::send_exclusions_of });
        let before = self.exclusions.get(&(a, b)).copied().unwrap_or(0);
        let after = if holds { before | reason as u8 } else { before & !(reason as u8) };
        for key in [(a, b), (b, a)] {
            if after == 0 {
                self.exclusions.remove(&key);
            } else {
                self.exclusions.insert(key, after);
            }
        }
        if (before == 0) != (after == 0) {
            self.send_exclusion(backend, a, b, after == 0);
        }
    }

    /// Works out again which dynamic body carries each collider at or below `root`.
    pub(crate) fn refresh_carriers(&mut self, cx: &mut EditContext<'_>, root: Entity) {
        if (cx.scene.is_alone(root) && self.carriers.is_empty()) || !cx.backend.supports(Feature::Dynamics) {
            return;
        }
        // The nearest collider above knows its own carrier.
        let above = cx.scene.lineage(root).skip(1).find(|&up| self.get(up).is_some());
        let above =
            above.and_then(|up| if self.is_dynamic(up) { Some(up) } else { self.carriers.get(&up).copied() });
        let mut pending = vec![(root, above)];
        while let Some((entity, above)) = pending.pop() {
            let kind = self.get(entity).map(|record| record.kind);
            let nearest = if kind == Some(ColliderKind::Dynamic) { Some(entity) } else { above };
            pending.extend(cx.scene.children(entity).map(|child| (child, nearest)));

            let carrier = nearest.filter(|&carrier| kind.is_some() && carrier != entity);
            let previous = match carrier {
                Some(carrier) => self.carriers.insert(entity, carrier),
                None => self.carriers.remove(&entity),
            };
            if previous != carrier {
                for (other, holds) in [(previous, false), (carrier, true)] {
                    if let Some(other) = other {
                        self.set_excluded(cx.backend, entity, other, Exclusion::Carried, holds);
                    }
                }
            }
        }
    }

    /// For a collider that is about to be removed.
    pub(crate) fn forget_carrier(&mut self, entity: Entity) {
        self.carriers.remove(&entity);
    }

    pub(super) fn send_exclusions(&self, backend: &mut Backend, entity: Entity, contacts_enabled: bool) {
        if let Some(calls) = self.exclusion_calls {
            (calls.send)(self, backend, entity, contacts_enabled);
        }
    }

    fn send_exclusions_of(&self, backend: &mut Backend, entity: Entity, contacts_enabled: bool) {
        for other in self.excluded_from(entity) {
            self.send_exclusion(backend, entity, other, contacts_enabled);
        }
    }

    fn remove_exclusions_of(&mut self, entity: Entity) {
        for other in self.excluded_from(entity).collect::<Vec<_>>() {
            self.exclusions.remove(&(entity, other));
            self.exclusions.remove(&(other, entity));
        }
    }

    fn excluded_from(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        self.exclusions.range((entity, Entity::FIRST)..=(entity, Entity::LAST)).map(|(&(_, other), _)| other)
    }

    fn send_exclusion(&self, backend: &mut Backend, a: Entity, b: Entity, contacts_enabled: bool) {
        let in_backend = |entity| self.get(entity).is_some_and(|record| record.in_backend);
        if let Some(dynamics) = backend.dynamics().filter(|_| in_backend(a) && in_backend(b)) {
            dynamics.set_contacts_enabled(a.collider_id(), b.collider_id(), contacts_enabled);
        }
    }
}
