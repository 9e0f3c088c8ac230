//! The queries of a program.

use physics_core::prelude::*;
use physics_core::{Geometry, Past, Penetration, ShapeInfo, TriggerMode};

use super::op::pick;

/// A question, and which shapes may answer it.
#[derive(Clone, Debug)]
pub struct Query {
    /// What is asked.
    pub question: Question,
    /// Where it starts. Rays and points use only the position.
    pub pose: Pose,
    /// Where a ray or cast goes, with unit length.
    pub direction: Vec3,
    /// How far it reaches, in metres.
    pub max_distance: f32,
    /// The layers seen.
    pub mask: u32,
    /// Whether triggers are seen.
    pub triggers: TriggerMode,
    /// An entity to skip, and whether its descendants are skipped too.
    pub skip: Option<(usize, bool)>,
    /// A predicate turns away the shapes with this tag.
    pub unwanted_tag: u64,
}

/// The kinds of query.
#[derive(Clone, Debug)]
pub enum Question {
    /// A ray, as closest, any and all.
    Ray,
    /// A ray to this point.
    RayBetween(Vec3),
    /// A ray against one entity at this pose.
    RayAtEntity(usize, Pose),
    /// A cast of this shape, as closest, any and all.
    Cast(Geometry),
    /// What this shape overlaps.
    Overlap(Geometry),
    /// How deep this shape is in each.
    Penetrations(Geometry),
    /// What holds the point.
    OverlapPoint,
    /// What is nearest to the point.
    ClosestPoint,
}

/// What a query gave.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// The three forms of a ray or cast.
    Hits {
        /// The nearest hit.
        closest: Option<Hit>,
        /// Whether there is one.
        any: bool,
        /// Every hit, nearest first.
        all: Vec<Hit>,
    },
    /// The nearest hit or point.
    Closest(Option<Hit>),
    /// The shapes overlapped.
    Shapes(Vec<ShapeId>),
    /// The shapes overlapped, and how deeply.
    Penetrations(Vec<Penetration>),
}

/// Asks a `PhysicsManager` or a `Past`, which have the same methods. A ray at one entity is the caller's to ask.
macro_rules! ask {
    ($query:expr, $world:expr, $filter:expr) => {{
        let (query, world) = ($query, $world);
        let is_wanted = |info: ShapeInfo| info.tag != query.unwanted_tag;
        let (scope, Query { pose, direction, max_distance, .. }) = ($filter.and(&is_wanted), query);
        let (pose, direction, max_distance) = (*pose, *direction, *max_distance);
        let (ray, point) = (Ray::new(pose.position, direction), pose.position);
        let shape = |geometry: &Geometry| ColliderShape::new(geometry.clone());
        let ids = |found: Vec<ShapeInfo>| Answer::Shapes(found.iter().map(|info| info.shape).collect());
        Ok(match &query.question {
            Question::Ray => Answer::Hits {
                closest: world.raycast(ray, max_distance, scope)?,
                any: world.raycast_any(ray, max_distance, scope)?,
                all: world.raycast_all(ray, max_distance, scope)?,
            },
            &Question::RayBetween(end) => Answer::Closest(world.raycast_between(point, end, scope)?),
            Question::RayAtEntity(..) => Answer::Closest(None),
            Question::Cast(geometry) => Answer::Hits {
                closest: world.cast_shape(&shape(geometry), pose, direction, max_distance, scope)?,
                any: world.cast_shape_any(&shape(geometry), pose, direction, max_distance, scope)?,
                all: world.cast_shape_all(&shape(geometry), pose, direction, max_distance, scope)?,
            },
            Question::Overlap(geometry) => ids(world.overlap_shape(&shape(geometry), pose, scope)?),
            Question::Penetrations(geometry) => {
                Answer::Penetrations(world.penetrations(&shape(geometry), pose, scope)?)
            }
            Question::OverlapPoint => ids(world.overlap_point(point, scope)?),
            Question::ClosestPoint => Answer::Closest(world.closest_point(point, max_distance, scope)?),
        })
    }};
}

impl Query {
    /// Its filter, among the entities that `engine` has now.
    #[must_use]
    pub fn filter(&self, engine: &Engine) -> QueryFilter {
        let mut filter = QueryFilter::default().with_mask(self.mask).with_triggers(self.triggers);
        if let Some((index, with_descendants)) = self.skip {
            let list = if with_descendants { &mut filter.skip_with_descendants } else { &mut filter.skip };
            list.extend(pick(engine, index));
        }
        filter
    }

    /// Asks the world as it is.
    ///
    /// # Errors
    /// If the engine refuses it.
    ///
    /// # Panics
    /// If a batch gives it another answer.
    pub fn ask(&self, engine: &Engine) -> Result<Answer, PhysicsError> {
        let filter = self.filter(engine);
        self.ask_in_a_batch(engine.physics(), &filter)?;
        if let Question::RayAtEntity(index, then) = self.question
            && let Some(entity) = pick(engine, index)
        {
            let (ray, is_wanted) = (Ray::new(self.pose.position, self.direction), |info: ShapeInfo| {
                info.tag != self.unwanted_tag
            });
            return engine
                .physics()
                .raycast_entity(entity, then, ray, self.max_distance, filter.and(&is_wanted))
                .map(Answer::Closest);
        }
        ask!(self, engine.physics(), filter)
    }

    /// Asks the world of a past step, with the [`filter`](Self::filter) of that time.
    ///
    /// # Errors
    /// If the engine refuses it.
    pub fn ask_past(&self, past: &Past<'_>, filter: &QueryFilter) -> Result<Answer, PhysicsError> {
        ask!(self, past, filter)
    }
}
