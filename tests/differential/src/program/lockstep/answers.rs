//! Compares the answers to a query.

use std::collections::BTreeSet;

use physics_core::prelude::*;
use physics_core::{Geometry, Penetration};
use physics_design::{ShapeHit, ShapePenetration};

use super::Lockstep;
use crate::Verdict;
use crate::oracle::{Body, Judge, Target, Tolerance};
use crate::program::{Answer, Query, Question};

/// What one engine said about one shape. An overlap has only the id.
#[derive(Clone, Copy, PartialEq)]
struct Finding(ShapeHit);

impl Finding {
    fn of_hit(hit: &Hit) -> Self {
        Self(ShapeHit::new(hit.shape, hit.distance, hit.point, hit.normal).with_triangle(hit.triangle))
    }

    fn of_penetration(found: &Penetration) -> Self {
        Self(
            ShapeHit::new(found.shape, found.depth, found.point, found.direction)
                .with_triangle(found.triangle),
        )
    }

    fn all_of(answer: &Answer) -> Vec<Self> {
        match answer {
            Answer::Hits { all, .. } => all.iter().map(Self::of_hit).collect(),
            Answer::Closest(hit) => hit.iter().map(Self::of_hit).collect(),
            Answer::Penetrations(all) => all.iter().map(Self::of_penetration).collect(),
            Answer::Shapes(ids) => {
                ids.iter().map(|&id| Self(ShapeHit::new(id, 0.0, Vec3::ZERO, Vec3::Y))).collect()
            }
        }
    }

    /// Within 1 mm and half a degree.
    fn is_like(self, other: Self) -> bool {
        let (a, b) = (self.0, other.0);
        let is_near = (a.distance - b.distance).abs() <= 1e-3 && a.point.distance(b.point) <= 1e-3;
        is_near && a.normal.distance(b.normal) <= 0.009 && a.triangle == b.triangle
    }
}

impl Lockstep {
    pub(super) fn compare_answers(&mut self, query: &Query, answers: [&Answer; 2]) -> Verdict {
        for answer in answers {
            if let Answer::Hits { closest, any, all } = answer
                && (closest.as_ref() != all.first() || *any == all.is_empty())
            {
                return Err("closest, any and all do not match".to_owned());
            }
        }
        let findings = answers.map(Finding::all_of);
        self.tally.hits += findings[0].len() as u64;
        if answers[0] == answers[1] {
            return Ok(());
        }
        if matches!(query.question, Question::Ray | Question::RayBetween(_) | Question::RayAtEntity(..)) {
            return Err("rays differ, though the backends share their ray tests".to_owned());
        }
        let shapes: BTreeSet<_> = findings.iter().flatten().map(|finding| finding.0.shape).collect();
        shapes.into_iter().try_for_each(|shape| {
            let said =
                findings.each_ref().map(|list| list.iter().copied().find(|finding| finding.0.shape == shape));
            if matches!(said, [Some(a), Some(b)] if a.is_like(b)) {
                return Ok(());
            }
            self.tally.excused += u64::from(said.contains(&None));
            (0..2).try_for_each(|side| {
                let verdict = self.judge(query, shape, said[side], findings[side].first());
                verdict
                    .map_err(|fault| format!("on {}, {fault}", self.engines[side].physics().backend_name()))
            })
        })
    }

    /// Judges what one engine `said` about `shape`. `first` is the first of all its findings.
    fn judge(
        &self,
        query: &Query,
        shape: ShapeId,
        said: Option<Finding>,
        first: Option<&Finding>,
    ) -> Verdict {
        let placed = self.engines[0].shape(shape).ok().and_then(|view| view.world_geometry());
        let (target, pose) = placed.ok_or_else(|| format!("{shape:?} is not switched on"))?;
        let geometry = match &query.question {
            Question::Cast(geometry) | Question::Overlap(geometry) | Question::Penetrations(geometry) => {
                geometry
            }
            _ => &Geometry::Sphere { radius: 0.0 },
        };
        let judge = Judge {
            query: &Body::new(geometry, query.pose),
            target: &Target::new(&target, pose),
            tolerance: Tolerance::exact(&[geometry, &target]),
        };
        let hit = said.map(|finding| finding.0);
        match query.question {
            Question::Cast(_) => judge.cast(query.direction, query.max_distance, hit),
            Question::Penetrations(_) => judge.penetration(hit.map(|hit| {
                ShapePenetration::new(shape, hit.distance, hit.normal, hit.point).with_triangle(hit.triangle)
            })),
            // An engine that named another shape claims only that this one is no nearer.
            Question::ClosestPoint => {
                judge.closest_point(first.map_or(query.max_distance, |nearest| nearest.0.distance), hit)
            }
            _ => judge.overlap(hit.is_some()),
        }
        .map_err(|fault| format!("{fault}: {shape:?} is {target:?} at {pose:?}"))
    }
}
