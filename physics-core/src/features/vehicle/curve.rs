use std::ops::RangeInclusive;

use physics_design::glam::Vec2;

use crate::base::error::{PhysicsError, Result};
use crate::base::limits::MAX_CURVE_POINTS;
use crate::base::shown::Shown;

/// A function given by points: straight between them, and level beyond the first and the last.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Curve {
    /// At least one, in order of rising `x`.
    pub points: Vec<Vec2>,
}

impl Curve {
    /// The curve through these pairs of `x` and `y`. It is checked with the vehicle that uses it.
    #[must_use]
    pub fn new(points: impl IntoIterator<Item = (f32, f32)>) -> Self {
        Self { points: points.into_iter().map(Vec2::from).collect() }
    }

    /// Its value at `x`; 0 if it has no point.
    #[must_use]
    pub fn at(&self, x: f32) -> f32 {
        let (before, after) = self.points.split_at(self.points.partition_point(|point| point.x <= x));
        match (before.last(), after.first()) {
            (Some(from), Some(to)) => from.y + (to.y - from.y) * ((x - from.x) / (to.x - from.x)),
            (Some(end), None) | (None, Some(end)) => end.y,
            (None, None) => 0.0,
        }
    }

    /// The first of its highest points.
    pub(super) fn peak(&self) -> Vec2 {
        self.points.iter().fold(Vec2::ZERO, |peak, &point| if point.y > peak.y { point } else { peak })
    }

    pub(super) fn check(
        &self,
        name: &'static str,
        xs: RangeInclusive<f32>,
        ys: RangeInclusive<f32>,
    ) -> Result {
        if self.points.is_empty() {
            return Err(PhysicsError::invalid(name, format_args!("empty"), "at least one point"));
        }
        if self.points.len() > MAX_CURVE_POINTS {
            return Err(PhysicsError::LimitExceeded { what: "points of a curve", limit: MAX_CURVE_POINTS });
        }
        for (index, point) in self.points.iter().enumerate() {
            let requirement = if !xs.contains(&point.x) || !ys.contains(&point.y) {
                let [low, high] =
                    [(*xs.start(), *ys.start()), (*xs.end(), *ys.end())].map(|(x, y)| (Shown(x), Shown(y)));
                format!("from {low:?} to {high:?}")
            } else if index > 0 && point.x <= self.points[index - 1].x {
                format!("sorted by rising x, and the point before has {:?}", Shown(self.points[index - 1].x))
            } else {
                continue;
            };
            let point = (Shown(point.x), Shown(point.y));
            return Err(PhysicsError::invalid(name, format_args!("{point:?} at point {index}"), requirement));
        }
        if self.peak().y == 0.0 {
            return Err(PhysicsError::invalid(name, format_args!("0 throughout"), "above 0 somewhere"));
        }
        Ok(())
    }
}
