//! Options of rays and casts (rules 51 and 55): what is touched at the start, back faces, and one-way shapes.
//!
//! They are written once, above the backend. A query is asked as usual, and a hit that an option rules out is asked
//! again without that solid or triangle. The code is reached through the pointer that setting an option installs.

mod one_way;
mod piece;
mod probe;
mod search;
mod start;

use physics_design::{Geometry, Pose, ShapeHit};

pub(crate) use piece::support;
pub(super) use probe::{AsProbe, Probe};

use super::{Hit, Penetration, QueryFilter, QueryScope};
use crate::base::entity::Entity;
use crate::base::error::{Feature, Result};
use crate::world::PhysicsManager;
use crate::world::backend::Backend;

/// How a query sees [one-way](crate::ColliderShape::with_one_way) shapes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OneWayMode {
    /// As any other shape, from all sides.
    #[default]
    Solid,
    /// Not at all.
    Skip,
    /// As a body does: a ray, a cast or a penetration only finds one where it would hold. To overlaps and closest
    /// points, which come from no side, it is solid.
    Directional,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Choices {
    ignores_start: bool,
    ignores_back_faces: bool,
    one_way: OneWayMode,
    /// Whether a one-way shape also holds what it has risen into during the last step.
    is_for_controller: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Options {
    choices: Choices,
    /// Present if any hit may be ruled out.
    sieve: Option<&'static dyn Sieve>,
}

/// The queries with options.
pub(super) trait Sieve: Sync + std::panic::RefUnwindSafe {
    /// The closest hit, on one entity if there is an `only`.
    fn first(
        &self,
        physics: &PhysicsManager,
        scope: QueryScope<'_>,
        only: Option<Entity>,
        probe: Probe<'_>,
    ) -> Result<Option<Hit>>;

    /// Turns the closest `hit` without options into that with them.
    fn revise(
        &self,
        physics: &PhysicsManager,
        scope: QueryScope<'_>,
        probe: Probe<'_>,
        hit: &mut Option<ShapeHit>,
    ) -> Result;

    /// Replaces `hits` with the closest on each shape.
    fn all(
        &self,
        physics: &PhysicsManager,
        scope: QueryScope<'_>,
        probe: Probe<'_>,
        hits: &mut Vec<Hit>,
    ) -> Result;

    /// Removes the penetrations by `shape` that do not count.
    fn sift(
        &self,
        physics: &PhysicsManager,
        scope: QueryScope<'_>,
        shape: (&Geometry, Pose),
        found: &mut Vec<Penetration>,
    );
}

impl Options {
    pub(crate) const NONE: Self = Self {
        choices: Choices {
            ignores_start: false,
            ignores_back_faces: false,
            one_way: OneWayMode::Solid,
            is_for_controller: false,
        },
        sieve: None,
    };

    #[inline]
    pub(super) fn skips_one_way(&self) -> bool {
        self.choices.one_way == OneWayMode::Skip
    }

    /// A backend without one-way shapes has none to choose about, so that option needs nothing.
    pub(super) fn check(&self, backend: &Backend) -> Result {
        let is_needed = self.choices.ignores_start || self.choices.ignores_back_faces;
        if is_needed { backend.require(Feature::QueryOptions) } else { Ok(()) }
    }
}

impl PartialEq for Options {
    fn eq(&self, other: &Self) -> bool {
        self.choices == other.choices
    }
}

impl Eq for Options {}

impl std::fmt::Debug for Options {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.choices.fmt(f)
    }
}

impl QueryFilter {
    /// Has rays and casts ignore what they touch or overlap at the start, unless they move into it: against their
    /// shortest way out. Such a hit has the distance 0, and that way out as its normal. What lies flush with an ignored
    /// surface is passed too, so a shape that rests on a floor slides over its seams. Needs
    /// [`Feature::QueryOptions`].
    #[must_use]
    pub fn ignoring_start_touches(self) -> Self {
        self.with_choices(|it| it.ignores_start = true)
    }

    /// Has rays and casts ignore the triangles that they would meet from behind. The front of a mesh's triangle is where
    /// its corners run counter-clockwise, and that of a height field is above. A mirrored mesh keeps its outside. Needs
    /// [`Feature::QueryOptions`].
    #[must_use]
    pub fn ignoring_back_faces(self) -> Self {
        self.with_choices(|it| it.ignores_back_faces = true)
    }

    /// Sets how it sees one-way shapes.
    #[must_use]
    pub fn with_one_way(self, mode: OneWayMode) -> Self {
        self.with_choices(|it| it.one_way = mode)
    }

    /// Sees one-way shapes as a character or a wheel does.
    pub(crate) fn for_controller(self) -> Self {
        self.with_choices(|it| (it.one_way, it.is_for_controller) = (OneWayMode::Directional, true))
    }

    fn with_choices(self, edit: impl FnOnce(&mut Choices)) -> Self {
        let mut choices = self.options.choices;
        edit(&mut choices);
        let sifts =
            choices.ignores_start || choices.ignores_back_faces || choices.one_way == OneWayMode::Directional;
        Self { options: Options { choices, sieve: sifts.then_some(&search::Searches) }, ..self }
    }
}

impl QueryScope<'_> {
    #[inline]
    pub(super) fn sieve(&self) -> Option<&'static dyn Sieve> {
        self.filter().options.sieve
    }
}
