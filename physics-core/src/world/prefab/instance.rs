use std::collections::BTreeMap;

use physics_design::{JointId, ShapeId};

use crate::base::entity::Entity;

/// One copy of a [`Prefab`](crate::Prefab), or a clone: the handles of the copies, by those of the originals.
///
/// It is only a map. Dropping it destroys nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Instance {
    pub(super) roots: Vec<Entity>,
    pub(super) entities: BTreeMap<Entity, Entity>,
    pub(super) shapes: BTreeMap<ShapeId, ShapeId>,
    pub(super) joints: BTreeMap<JointId, JointId>,
}

impl Instance {
    /// The copies that have no parent. Destroying these destroys the whole instance.
    #[must_use]
    pub fn roots(&self) -> &[Entity] {
        &self.roots
    }

    /// The copy of an entity, if that was copied.
    #[must_use]
    pub fn entity(&self, original: Entity) -> Option<Entity> {
        self.entities.get(&original).copied()
    }

    /// The copy of a shape, if that was copied.
    #[must_use]
    pub fn shape(&self, original: ShapeId) -> Option<ShapeId> {
        self.shapes.get(&original).copied()
    }

    /// The copy of a joint, if that was copied.
    #[must_use]
    pub fn joint(&self, original: JointId) -> Option<JointId> {
        self.joints.get(&original).copied()
    }

    /// Each original entity with its copy, in order of the originals.
    pub fn entities(&self) -> impl Iterator<Item = (Entity, Entity)> {
        self.entities.iter().map(|(&original, &copy)| (original, copy))
    }

    /// The same for shapes.
    pub fn shapes(&self) -> impl Iterator<Item = (ShapeId, ShapeId)> {
        self.shapes.iter().map(|(&original, &copy)| (original, copy))
    }

    /// The same for joints.
    pub fn joints(&self) -> impl Iterator<Item = (JointId, JointId)> {
        self.joints.iter().map(|(&original, &copy)| (original, copy))
    }
}
