//! Checks the answer to a query against every shape.

use physics_core::prelude::*;
use physics_core::{Geometry, TriggerMode};
use physics_design::{ShapeHit, ShapePenetration};

use super::{Audit, Placed, Scene};
use crate::Verdict;
use crate::oracle::{Body, Judge, Target, Tolerance};
use crate::program::op::pick;
use crate::program::{Answer, Query, Question};

const POINT: Geometry = Geometry::Sphere { radius: 0.0 };

/// What was said of each shape, in order. An overlap has only the id.
fn findings(answer: &Answer) -> Vec<ShapeHit> {
    let of_hit =
        |hit: &Hit| ShapeHit::new(hit.shape, hit.distance, hit.point, hit.normal).with_triangle(hit.triangle);
    match answer {
        Answer::Hits { all, .. } => all.iter().map(of_hit).collect(),
        Answer::Closest(hit) => hit.iter().map(of_hit).collect(),
        Answer::Penetrations(all) => all
            .iter()
            .map(|it| ShapeHit::new(it.shape, it.depth, it.point, it.direction).with_triangle(it.triangle))
            .collect(),
        Answer::Shapes(ids) => ids.iter().map(|&id| ShapeHit::new(id, 0.0, Vec3::ZERO, Vec3::Y)).collect(),
    }
}

impl Audit {
    pub(super) fn check_answer(&mut self, query: &Query, answer: &Answer, scene: &Scene) -> Verdict {
        if let Answer::Hits { closest, any, all } = answer
            && (closest.as_ref() != all.first()
                || *any == all.is_empty()
                || !all.is_sorted_by_key(|hit| (hit.distance, hit.shape)))
        {
            return Err("closest, any and all do not match, or are out of order".to_owned());
        }
        let found = findings(answer);
        self.tally.hits += found.len() as u64;
        // An answer that names the nearest shape claims of the others only that they are no nearer.
        let nearest = found.first().filter(|_| matches!(answer, Answer::Closest(_))).map(|hit| hit.distance);
        let mut explained = 0;
        for (&id, shape) in scene.iter().filter(|(_, shape)| self.sees(query, shape)) {
            let said = found.iter().copied().find(|hit| hit.shape == id);
            explained += usize::from(said.is_some());
            self.judge(query, shape, said, nearest.filter(|_| said.is_none()))
                .map_err(|fault| format!("{fault}: {id:?} is {:?} at {:?}", shape.geometry, shape.pose))?;
        }
        if explained == found.len() {
            Ok(())
        } else {
            Err("a shape is named twice, or is hidden by the filter".to_owned())
        }
    }

    /// Rule 19.
    fn sees(&self, query: &Query, shape: &Placed) -> bool {
        let ColliderShape { is_trigger, filter, tag, .. } = shape.definition;
        let is_skipped = query.skip.is_some_and(|(index, with_descendants)| {
            let line = std::iter::successors(Some(shape.entity), |&it| self.engine.parent(it).ok().flatten());
            line.take(if with_descendants { usize::MAX } else { 1 })
                .any(|it| Some(it) == pick(&self.engine, index))
        });
        let is_asked_for = match query.question {
            Question::RayAtEntity(index, _) => Some(shape.entity) == pick(&self.engine, index),
            _ => true,
        };
        let is_right_kind = query.triggers != if is_trigger { TriggerMode::Skip } else { TriggerMode::Only };
        filter.layers.intersects(query.mask.into())
            && tag != query.unwanted_tag
            && is_right_kind
            && is_asked_for
            && !is_skipped
    }

    fn judge(&self, query: &Query, shape: &Placed, said: Option<ShapeHit>, nearest: Option<f32>) -> Verdict {
        let geometry = match &query.question {
            Question::Cast(geometry) | Question::Overlap(geometry) | Question::Penetrations(geometry) => {
                geometry
            }
            _ => &POINT,
        };
        let mut tolerance = Tolerance::exact(&[geometry, &shape.geometry]);
        let (mut pose, mut direction, mut reach) = (shape.pose, query.direction, query.max_distance);
        match query.question {
            Question::RayBetween(end) => {
                (direction, reach) = (end - query.pose.position).normalize_and_length()
            }
            Question::RayAtEntity(_, then) => {
                let now =
                    self.engine.world_transform(shape.entity).map_err(|error| error.to_string())?.pose();
                pose = then * pose.relative_to(now);
                // The engine moves the ray in `f32`, and this moves the shape.
                tolerance.touch += 1e-6 * f64::from(now.position.length() + then.position.length() + 9.0);
            }
            _ => {}
        }
        // The engine makes the direction a unit vector again, which may change its last bit.
        tolerance.touch += 2e-7 * f64::from(query.pose.position.distance(pose.position));
        if let Some(hit) = said.filter(|hit| hit.normal.abs_diff_eq(-direction, 1e-6)) {
            direction = -hit.normal;
        }
        if nearest.is_some_and(|nearest| f64::from(nearest) <= 2.0 * tolerance.length) {
            return Ok(());
        }
        let judge = Judge {
            query: &Body::new(geometry, query.pose),
            target: &Target::new(&shape.geometry, pose),
            tolerance,
        };
        match query.question {
            Question::Overlap(_) | Question::OverlapPoint => judge.overlap(said.is_some()),
            Question::Penetrations(_) => judge.penetration(said.map(|hit| {
                ShapePenetration::new(hit.shape, hit.distance, hit.normal, hit.point)
                    .with_triangle(hit.triangle)
            })),
            Question::ClosestPoint => judge.closest_point(nearest.unwrap_or(reach), said),
            _ => judge.cast(direction, nearest.unwrap_or(reach), said),
        }
    }
}
