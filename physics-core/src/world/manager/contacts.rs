use physics_design::{ContactPoint, ShapeId, ShapePair};

use super::PhysicsManager;
use crate::base::error::PhysicsError;
use crate::world::event::Class;

impl PhysicsManager {
    /// Where two solid shapes touched in the last step, with normals from `a` towards `b`. Empty if they did
    /// not, as always on a backend without dynamics.
    ///
    /// # Errors
    /// If either shape is stale.
    pub fn contact_points(&self, a: ShapeId, b: ShapeId) -> Result<Vec<ContactPoint>, PhysicsError> {
        let mut points = Vec::new();
        self.contact_points_into(a, b, &mut points).map(|()| points)
    }

    /// As [`contact_points`](Self::contact_points), replacing the contents of `points`.
    ///
    /// # Errors
    /// If either shape is stale.
    pub fn contact_points_into(
        &self,
        a: ShapeId,
        b: ShapeId,
        points: &mut Vec<ContactPoint>,
    ) -> Result<(), PhysicsError> {
        let are_in_backend = self.world.colliders.checked_shape(a)?.in_backend
            & self.world.colliders.checked_shape(b)?.in_backend;
        let pair = ShapePair::new(a, b);
        points.clear();
        if let Some(dynamics) = self.backend.manager.dynamics()
            && are_in_backend
            && self.world.touches.get((Class::Contact, pair)).is_some()
        {
            dynamics.contacts(pair, points);
        }
        if let Some(&point) = points.iter().find(|it| !(it.point + it.normal + it.separation).is_finite()) {
            points.clear();
            return Err(self.backend.fault(format!("it reported {point:?}")));
        }
        if pair.first() != a {
            points.iter_mut().for_each(|point| point.normal = -point.normal);
        }
        Ok(())
    }
}
