use physics_design::glam::Vec3;
use physics_design::sort::Sort;
use physics_design::{ShapeHit, ShapeId, ShapePenetration, TriangleId};

use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::{PhysicsError, Result};
use crate::base::shown::Shown;
use crate::stored;
use crate::world::PhysicsManager;

/// Where a ray, a cast or a search for the closest point met a shape, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The entity met.
    pub entity: Entity,
    /// Which of its shapes.
    pub shape: ShapeId,
    /// How far the query went, in metres; 0 if it started inside.
    pub distance: f32,
    /// The point on the shape met; if the query started inside, where it started.
    pub point: Vec3,
    /// The unit normal there, facing the query. A ray or cast that started inside gets its reversed direction.
    pub normal: Vec3,
    /// The triangle met, on a mesh or height field.
    pub triangle: Option<TriangleId>,
}

stored!(struct Hit, checked by check_hit { entity, shape, triangle = None, distance, point, normal });

fn check_hit(hit: Hit) -> Result<Hit> {
    check::non_negative("distance", hit.distance)?;
    check::finite("point", hit.point)?;
    check::within("normal", hit.normal, 1.01).map(|_| hit)
}

/// How deep a query shape is in a shape of the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Penetration {
    /// The entity overlapped.
    pub entity: Entity,
    /// Which of its shapes.
    pub shape: ShapeId,
    /// The length of the shortest move that parts them, in metres.
    pub depth: f32,
    /// The unit direction in which the query shape makes that move.
    pub direction: Vec3,
    /// The point on the world's shape where they touch after that move.
    pub point: Vec3,
    /// On a mesh or height field, the triangle that they touch after that move. In a hollow or a corner, the move
    /// may not clear the other side, so move and ask again.
    pub triangle: Option<TriangleId>,
}

impl Penetration {
    pub(crate) fn deepest_first(&self, other: &Self) -> std::cmp::Ordering {
        other.depth.total_cmp(&self.depth).then(self.shape.cmp(&other.shape))
    }
}

impl PhysicsManager {
    #[inline]
    pub(super) fn to_hit(&self, hit: ShapeHit) -> Result<Hit> {
        self.named(&hit).ok_or_else(|| self.bad_hit(&hit))
    }

    /// `None` for a [bad hit](Self::bad_hit).
    #[inline(always)]
    pub(super) fn named(&self, hit: &ShapeHit) -> Option<Hit> {
        let ShapeHit { shape, distance, point, normal, triangle, .. } = *hit;
        Some(Hit {
            entity: self.owner(shape, point + normal + distance)?,
            shape,
            distance,
            point,
            normal,
            triangle,
        })
    }

    #[cold]
    pub(super) fn bad_hit(&self, hit: &ShapeHit) -> PhysicsError {
        self.bad_answer(&(hit.shape, Shown(hit.distance), Shown(hit.point), Shown(hit.normal)))
    }

    pub(super) fn to_penetration(&self, found: ShapePenetration) -> Result<Penetration> {
        let ShapePenetration { shape, depth, direction, point, triangle, .. } = found;
        let entity = self.owner(shape, point + direction + depth).ok_or_else(|| self.bad_answer(&found))?;
        Ok(Penetration { entity, shape, depth, direction, point, triangle })
    }

    /// Replaces `hits` with those that `query` appends, nearest first.
    pub(super) fn collect_hits(&self, hits: &mut Vec<Hit>, query: impl FnOnce(&mut Vec<ShapeHit>)) -> Result {
        // Never waits: a query that finds the spare buffer taken, by another thread or its caller, makes its own.
        let mut found =
            self.spare_hits.try_lock().map(|mut spare| std::mem::take(&mut *spare)).unwrap_or_default();
        query(&mut found);
        found.total_sort_by(ShapeHit::nearest_first);
        hits.clear();
        let outcome = found.drain(..).try_for_each(|hit| self.to_hit(hit).map(|hit| hits.push(hit)));
        if let Ok(mut spare) = self.spare_hits.try_lock() {
            *spare = found;
        }
        outcome
    }

    #[cold]
    pub(super) fn bad_answer(&self, answer: &dyn std::fmt::Debug) -> PhysicsError {
        self.backend.fault(format!(
            "a query gave {answer:?}, which is not finite or names a shape that it does not have"
        ))
    }

    /// The shape's entity, provided that the `sum` of an answer's numbers is finite.
    #[inline]
    fn owner(&self, shape: ShapeId, sum: Vec3) -> Option<Entity> {
        self.world.colliders.owner(&self.world.scene, shape).filter(|_| sum.is_finite())
    }
}
