//! What saving and loading need of the colliders. Patterns are exhaustive, so that no new field is forgotten.

use super::{Colliders, Exclusion};
use crate::entity::Entity;

impl Colliders {
    /// The ids that new shapes get, and the pairs that the game has told to ignore each other, in order.
    pub(crate) fn bookkeeping(&self) -> (Vec<[u32; 2]>, impl Iterator<Item = (Entity, Entity)>) {
        // The first two are read through their own accessors, and the last four follow from the records.
        let Self {
            records: _,
            layer_matrix: _,
            shapes,
            exclusions,
            carriers: _,
            driven: _,
            restless: _,
            owners: _,
        } = self;
        let ignored =
            exclusions.keys().filter(|&&(a, b)| a < b && self.is_excluded(a, b, Exclusion::Ignored));
        (shapes.vacancies(), ignored.copied())
    }
}

#[cfg(feature = "serde")]
impl Colliders {
    pub(crate) fn with_vacancies(vacancies: &[[u32; 2]]) -> Self {
        Self { shapes: crate::slots::Slots::with_vacancies(vacancies), ..Self::default() }
    }

    /// Edits the motion of a collider with no side effect, and without telling the backend.
    pub(crate) fn load_motion(&mut self, entity: Entity, edit: impl FnOnce(&mut super::Body)) {
        let record = self.record_mut(entity);
        edit(record.body_mut());
        record
            .body
            .take_if(|body| **body == super::Body::default() && record.kind == crate::ColliderKind::Static);
        self.restless.push(entity);
        self.drive_if_needed(entity);
    }
}
