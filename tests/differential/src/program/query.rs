//! The queries of a program.

use physics_core::prelude::*;
use physics_core::{Geometry, Penetration, ShapeInfo, TriggerMode};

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

impl Query {
    pub(super) fn ask(&self, engine: &Engine) -> Result<Answer, PhysicsError> {
        let mut filter = QueryFilter::default().with_mask(self.mask).with_triggers(self.triggers);
        if let Some((index, with_descendants)) = self.skip {
            let list = if with_descendants { &mut filter.skip_with_descendants } else { &mut filter.skip };
            list.extend(pick(engine, index));
        }
        let is_wanted = |info: ShapeInfo| info.tag != self.unwanted_tag;
        let (physics, scope) = (engine.physics(), || filter.and(&is_wanted));
        let Self { pose, direction, max_distance, .. } = *self;
        let (ray, point) = (Ray::new(pose.position, direction), pose.position);
        let shape = |geometry: &Geometry| ColliderShape::new(geometry.clone());
        let ids = |found: Vec<ShapeInfo>| Answer::Shapes(found.iter().map(|info| info.shape).collect());
        Ok(match &self.question {
            Question::Ray => Answer::Hits {
                closest: physics.raycast(ray, max_distance, scope())?,
                any: physics.raycast_any(ray, max_distance, scope())?,
                all: physics.raycast_all(ray, max_distance, scope())?,
            },
            &Question::RayBetween(end) => Answer::Closest(physics.raycast_between(point, end, scope())?),
            &Question::RayAtEntity(index, then) => Answer::Closest(match pick(engine, index) {
                Some(entity) => physics.raycast_entity(entity, then, ray, max_distance, scope())?,
                None => None,
            }),
            Question::Cast(geometry) => Answer::Hits {
                closest: physics.cast_shape(&shape(geometry), pose, direction, max_distance, scope())?,
                any: physics.cast_shape_any(&shape(geometry), pose, direction, max_distance, scope())?,
                all: physics.cast_shape_all(&shape(geometry), pose, direction, max_distance, scope())?,
            },
            Question::Overlap(geometry) => ids(physics.overlap_shape(&shape(geometry), pose, scope())?),
            Question::Penetrations(geometry) => {
                Answer::Penetrations(physics.penetrations(&shape(geometry), pose, scope())?)
            }
            Question::OverlapPoint => ids(physics.overlap_point(point, scope())?),
            Question::ClosestPoint => Answer::Closest(physics.closest_point(point, max_distance, scope())?),
        })
    }
}
