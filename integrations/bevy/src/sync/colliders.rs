//! Which nodes have colliders, and of which kind.

use physics_core::{ColliderKind, PhysicsError};

use crate::components::Mirror;
use crate::state::{Aspects, NodeId};
use crate::{Character, Collider, ColliderShape, FollowsTransform, PhysicsWorld};

impl PhysicsWorld {
    /// The nearest collider or character at or above a node.
    pub(crate) fn owner(&self, id: NodeId) -> Option<NodeId> {
        self.lineage(id).find(|&id| self.links.nodes[id].is_owner())
    }

    pub(super) fn sync_collider(&mut self, id: NodeId) {
        let node = &self.links.nodes[id];
        let (body, character, kind) =
            (node.body, node.recorded.get::<Character>().copied(), self.wanted_kind(id));
        let is_character = self.engine.has_character(body);
        let is_wanted = if character.is_some() { is_character } else { kind.is_some() && !is_character };
        if self.engine.has_collider(body) && !is_wanted {
            self.mark_joints_of(body);
            let outcome = self.engine.remove_collider(body);
            self.check(id, "Collider", outcome);
        }

        let is_new = !self.engine.has_collider(body);
        let (component, outcome) = match (character, kind) {
            (Some(character), _) if is_new => {
                ("Character", self.engine.add_character(body, character.to_core()))
            }
            (Some(character), _) => ("Character", self.redefine_character(id, character)),
            (None, Some(kind)) if is_new => {
                ("Collider", self.engine.add_collider(body, physics_core::Collider::new(kind)))
            }
            (None, Some(_)) => {
                // A shape that is about to be replaced may stand in the way. The body's stage tries again, and reports.
                _ = self.sync_kind(id);
                return;
            }
            (None, None) => return,
        };
        if self.check(id, component, outcome).is_some() && is_new {
            self.mark(id, Aspects::BODY | Aspects::VEHICLE | Aspects::VELOCITY);
            self.subtree(id, |node| !node.is_owner())
                .into_iter()
                .for_each(|id| self.mark(id, Aspects::SHAPE));
        }
    }

    pub(super) fn sync_kind(&mut self, id: NodeId) -> Result<(), PhysicsError> {
        let body = self.links.nodes[id].body;
        let old = self.engine.collider(body)?.kind();
        let Some(kind) = self.wanted_kind(id).filter(|&kind| kind != old) else { return Ok(()) };
        self.engine.collider_mut(body)?.set_kind(kind)?;
        if old == ColliderKind::Static || self.links.nodes[id].recorded.has::<FollowsTransform>() {
            self.mark(id, Aspects::VELOCITY);
        } else {
            self.links.stale_velocities.push(id);
        }
        self.mark(id, Aspects::BODY | Aspects::VEHICLE | Aspects::NEW_KIND);
        Ok(())
    }

    /// `None` for a character too.
    fn wanted_kind(&self, id: NodeId) -> Option<ColliderKind> {
        let recorded = &self.links.nodes[id].recorded;
        let is_lone_shape = || recorded.has::<ColliderShape>() && self.owner(id).is_none();
        let collider =
            recorded.get::<Collider>().copied().or_else(|| is_lone_shape().then_some(Collider::Static));
        collider.filter(|_| !recorded.has::<Character>()).map(Collider::kind)
    }

    /// Keeps the present height, which the next step changes if there is room.
    fn redefine_character(&mut self, id: NodeId, character: Character) -> Result<(), PhysicsError> {
        let mut view = self.engine.character_mut(self.links.nodes[id].body)?;
        let old = view.definition();
        let new = Character { height: old.height, ..character }.to_core();
        // A new radius may not fit the old height.
        if new == old {
            Ok(())
        } else {
            view.set_definition(new).or_else(|_| view.set_definition(character.to_core()))
        }
    }
}
