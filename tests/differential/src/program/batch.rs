//! A query as part of a batch.

use physics_core::PhysicsManager;
use physics_core::prelude::*;

use super::{Query, Question};

impl Query {
    /// Asks for the query and for some beside it in one batch, and compares a few with their single answers.
    pub(super) fn ask_in_a_batch(
        &self,
        physics: &PhysicsManager,
        filter: &QueryFilter,
    ) -> Result<(), PhysicsError> {
        let Self { pose, direction, max_distance: reach, .. } = *self;
        let beside = |n: u8| {
            Pose::new(pose.position + Vec3::AXES[usize::from(n % 3)] * f32::from(n) / 256.0, pose.rotation)
        };
        let poses: Vec<_> = (0..16).map(beside).collect();
        match &self.question {
            Question::Ray => {
                let rays: Vec<_> = poses.iter().map(|pose| Ray::new(pose.position, direction)).collect();
                for (hit, ray) in physics.raycast_batch(&rays, reach, filter)?.into_iter().zip(rays) {
                    assert_eq!(hit, physics.raycast(ray, reach, filter)?, "in a batch");
                }
            }
            Question::Cast(geometry) => {
                let shape = ColliderShape::new(geometry.clone());
                let casts: Vec<_> = poses.iter().map(|&pose| (pose, direction)).collect();
                let hits = physics.cast_shape_batch(&shape, &casts, reach, filter)?;
                assert_eq!(
                    hits[0],
                    physics.cast_shape(&shape, poses[0], direction, reach, filter)?,
                    "in a batch"
                );
            }
            Question::Overlap(geometry) => {
                let shape = ColliderShape::new(geometry.clone());
                for (shapes, &pose) in physics.overlap_shape_batch(&shape, &poses, filter)?.iter().zip(&poses)
                {
                    assert_eq!(shapes, physics.overlap_shape(&shape, pose, filter)?, "in a batch");
                }
            }
            _ => {}
        }
        Ok(())
    }
}
