//! Answers as plain numbers in the module's memory, which `src/border/reply.ts` reads in the same order.

use physics_core::glam::{Quat, Vec3};
use physics_core::{Entity, Hit, Pose, ShapeId, TriangleId};

use super::Handle;

#[derive(Default)]
pub(crate) struct Reply(Vec<f64>);

impl Reply {
    /// Replaces the numbers. Returns their address, which holds until the next call.
    pub(crate) fn fill(&mut self, write: impl FnOnce(&mut Self) -> &mut Self) -> *const f64 {
        self.0.clear();
        write(self).0.as_ptr()
    }

    pub(crate) fn numbers(&mut self, numbers: &[f64]) -> &mut Self {
        self.0.extend_from_slice(numbers);
        self
    }

    pub(crate) fn number(&mut self, number: impl Into<f64>) -> &mut Self {
        self.numbers(&[number.into()])
    }

    pub(crate) fn count(&mut self, count: usize) -> &mut Self {
        self.number(count as f64)
    }

    pub(crate) fn vector(&mut self, vector: Vec3) -> &mut Self {
        self.numbers(&vector.to_array().map(f64::from))
    }

    pub(crate) fn rotation(&mut self, rotation: Quat) -> &mut Self {
        self.numbers(&rotation.to_array().map(f64::from))
    }

    pub(crate) fn pose(&mut self, pose: Pose) -> &mut Self {
        self.vector(pose.position).rotation(pose.rotation)
    }

    /// Nine numbers. No triangle is -1.
    pub(crate) fn spot(
        &mut self,
        entity: Entity,
        shape: ShapeId,
        triangle: Option<TriangleId>,
        point: Vec3,
        normal: Vec3,
    ) -> &mut Self {
        let triangle = triangle.map_or(-1.0, |triangle| triangle.0.into());
        self.numbers(&[entity.pack(), shape.pack(), triangle]).vector(point).vector(normal)
    }

    /// Ten numbers, which are all 0 for a miss.
    pub(crate) fn hit(&mut self, hit: Option<&Hit>) -> &mut Self {
        match hit {
            Some(hit) => {
                self.spot(hit.entity, hit.shape, hit.triangle, hit.point, hit.normal).number(hit.distance)
            }
            None => self.numbers(&[0.0; 10]),
        }
    }
}
