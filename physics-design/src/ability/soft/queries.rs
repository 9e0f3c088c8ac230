use glam::Vec3;

use crate::{Geometry, Pose, ShapeCast, ShapeId, SoftBodyId, TriangleId};

/// Where a query met a soft body, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SoftHit {
    /// How far a cast went, or how far apart the two are, in metres. Negative is a depth.
    pub distance: f32,
    /// On the soft body's surface.
    pub point: Vec3,
    /// The unit normal there, facing the query.
    pub normal: Vec3,
    /// The triangle met, unless it is a rope.
    pub triangle: Option<TriangleId>,
}

impl SoftHit {
    /// A hit from its parts.
    #[must_use]
    pub const fn new(distance: f32, point: Vec3, normal: Vec3, triangle: Option<TriangleId>) -> Self {
        Self { distance, point, normal, triangle }
    }
}

/// What a soft body touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SoftPartner {
    /// A solid shape.
    Shape(ShapeId),
    /// Another soft body.
    SoftBody(SoftBodyId),
}

/// How a soft body lay against something in the last step, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SoftContact {
    /// What it lay against.
    pub partner: SoftPartner,
    /// A point at which they touch.
    pub point: Vec3,
    /// The unit normal, from the soft body towards its partner.
    pub normal: Vec3,
    /// Along the normal, in N s.
    pub impulse: f32,
    /// False if they are only near, within about 2 cm. That does not begin a contact, and does not end one.
    pub is_touching: bool,
}

impl SoftContact {
    /// A contact from its parts.
    #[must_use]
    pub const fn new(
        partner: SoftPartner,
        point: Vec3,
        normal: Vec3,
        impulse: f32,
        is_touching: bool,
    ) -> Self {
        Self { partner, point, normal, impulse, is_touching }
    }
}

/// Questions about one soft body, from which the engine makes queries and events. It applies the filters.
///
/// A body is all points within its radius of its triangles or segments, and what a closed piece with an inflation
/// encloses. Answers see every edit. The shape of a question may also be a sphere of radius 0, for a ray or a point.
pub trait ISoftQueries {
    /// The first touch of a cast. One that starts in overlap gives what [`cast_shape`](crate::IShapeQueries::cast_shape)
    /// does.
    fn cast_at_soft_body(&self, body: SoftBodyId, cast: &ShapeCast<'_>) -> Option<SoftHit>;

    /// The body's nearest or deepest point to a convex shape or a plane, if it is within `max_distance` metres.
    fn soft_body_distance(
        &self,
        body: SoftBodyId,
        geometry: &Geometry,
        pose: Pose,
        max_distance: f32,
    ) -> Option<SoftHit>;

    /// Whether the body shares a point with a convex shape or a plane. Override it to stop at the first one found.
    fn soft_body_overlaps(&self, body: SoftBodyId, geometry: &Geometry, pose: Pose) -> bool {
        self.soft_body_distance(body, geometry, pose, 0.0).is_some()
    }

    /// Appends the contacts of the last step, in any order. A partner may be listed more than once. The engine does not
    /// ask about a body that sleeps.
    fn soft_body_contacts(&self, body: SoftBodyId, contacts: &mut Vec<SoftContact>);
}
