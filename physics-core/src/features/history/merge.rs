//! Joins the answers of the present world and of the copies, in the order that one world would give them.

use std::cmp::Ordering;

use physics_design::sort::Sort;

use super::Past;
use crate::base::error::Result;
use crate::world::PhysicsManager;
use crate::world::query::{Hit, Penetration, QueryScope};
use crate::world::shape::ShapeInfo;

/// What a query tells about one shape.
pub(super) trait Answer: Copy {
    /// The same answer about the original of a copy. `originals` is by the index of a copy's id.
    fn renamed(self, originals: &[ShapeInfo]) -> Self;

    fn order(&self, other: &Self) -> Ordering;
}

impl Answer for Hit {
    fn renamed(self, originals: &[ShapeInfo]) -> Self {
        let ShapeInfo { entity, shape, .. } = originals[self.shape.index()];
        Self { entity, shape, ..self }
    }

    fn order(&self, other: &Self) -> Ordering {
        // Adding zero turns -0.0 into 0.0.
        (self.distance + 0.0).total_cmp(&(other.distance + 0.0)).then(self.shape.cmp(&other.shape))
    }
}

impl Answer for Penetration {
    fn renamed(self, originals: &[ShapeInfo]) -> Self {
        let ShapeInfo { entity, shape, .. } = originals[self.shape.index()];
        Self { entity, shape, ..self }
    }

    fn order(&self, other: &Self) -> Ordering {
        self.deepest_first(other)
    }
}

impl Answer for ShapeInfo {
    fn renamed(self, originals: &[ShapeInfo]) -> Self {
        originals[self.shape.index()]
    }

    fn order(&self, other: &Self) -> Ordering {
        self.shape.cmp(&other.shape)
    }
}

impl Past<'_> {
    pub(super) fn any(
        &self,
        scope: QueryScope<'_>,
        query: impl Fn(&PhysicsManager, QueryScope<'_>) -> Result<bool>,
    ) -> Result<bool> {
        Ok(self.ask_present(scope, &query)? || self.ask_copies(scope, &query)?)
    }

    pub(super) fn first(
        &self,
        scope: QueryScope<'_>,
        query: impl Fn(&PhysicsManager, QueryScope<'_>) -> Result<Option<Hit>>,
    ) -> Result<Option<Hit>> {
        let present = self.ask_present(scope, &query)?;
        let past = self.ask_copies(scope, &query)?.map(|hit| hit.renamed(&self.originals));
        Ok(present.into_iter().chain(past).min_by(Hit::order))
    }

    pub(super) fn all<A: Answer>(
        &self,
        scope: QueryScope<'_>,
        query: impl Fn(&PhysicsManager, QueryScope<'_>) -> Result<Vec<A>>,
    ) -> Result<Vec<A>> {
        let mut answers = self.ask_present(scope, &query)?;
        answers.extend(self.ask_copies(scope, &query)?.into_iter().map(|it| it.renamed(&self.originals)));
        answers.total_sort_by(A::order);
        Ok(answers)
    }
}
