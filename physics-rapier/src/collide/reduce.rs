//! The choice of the four points of a patch that the solver gets.

use physics_design::glam::{DVec3, Vec2};
use smallvec::SmallVec;

use super::Patch;

/// The next four are shares of the shape's size. Points this much above the lowest still bear load.
const LEVEL: f32 = 0.01;
/// The same on uneven ground, where most of those are in the air for good.
const TOUCHING: f32 = 1e-3;
/// A point that is nearer than this to the outline of those chosen adds nothing.
const USEFUL: f32 = 1e-3;
/// A point this near to one that bore a load is the same point.
const SAME: f64 = 0.05;
/// Of points that are as deep as each other, those that are lower on a slope of this much come first.
const SLOPE: f64 = 0.004;
/// A point that bore a load only gives way to one that widens the patch this many times as much.
const FAVOUR: f32 = 3.0;

/// A point seen along the normal.
#[derive(Clone, Copy)]
struct Candidate {
    place: Vec2,
    distance: f32,
    /// Its distance, with the slope and a loaded point's head start.
    height: f32,
    favour: f32,
}

impl Patch {
    /// Keeps four points at most: the deepest, then those that widen the patch most. Points that are still in the
    /// air only fill places that are left over. Points that bore a load in the last step are favoured, or the choice
    /// would flip from step to step and rock the body.
    ///
    /// `size` is the smaller shape's, in metres.
    pub(crate) fn reduce(&mut self, size: f32, loaded: &[DVec3]) {
        let points = &self.points[..];
        if points.len() < 2 {
            return;
        }
        let (u, v) = self.normal.any_orthonormal_pair();
        let downhill = DVec3::new(0.6, 0.48, 0.64).reject_from_normalized(self.normal) * SLOPE;
        let mut all = SmallVec::<[Candidate; 96]>::new();
        all.extend(points.iter().map(|point| {
            let offset = point.position - points[0].position;
            let place = Vec2::new(offset.dot(u) as f32, offset.dot(v) as f32);
            let height = (point.distance + offset.dot(downhill)) as f32;
            Candidate { place, distance: point.distance as f32, height, favour: 1.0 }
        }));
        let all = &mut all[..];
        let head_start = size * if self.is_uneven { TOUCHING } else { LEVEL };
        for &old in loaded {
            let near = points.iter().map(|point| -point.position.distance_squared(old) as f32);
            if let Some(index) = best_of(near, -(SAME * f64::from(size)).powi(2) as f32)
                && all[index].favour == 1.0
            {
                all[index].favour = FAVOUR;
                all[index].height -= head_start;
            }
        }

        let (mut chosen, mut count) = ([0; 4], 1);
        chosen[0] = best_of(all.iter().map(|it| -it.height), f32::NEG_INFINITY).unwrap_or(0);
        let lowest = self.distance().max(0.0) as f32;
        let tiers = [lowest + TOUCHING * size, lowest + LEVEL * size, f32::INFINITY];
        let (mut tier, mut outside) = (usize::from(!self.is_uneven), Outside::Point(all[chosen[0]].place));
        while count < points.len().min(4) && tier < tiers.len() {
            let score = |it: &Candidate| {
                let gain = outside.by(it.place);
                let counts = (it.distance <= tiers[tier]) & (gain > USEFUL * size);
                if counts { gain * it.favour - it.height } else { f32::NEG_INFINITY }
            };
            match best_of(all.iter().map(score), f32::NEG_INFINITY) {
                Some(index) => {
                    (chosen[count], count) = (index, count + 1);
                    outside = Outside::of(chosen.map(|index| all[index].place), count);
                }
                None => tier += 1,
            }
        }
        let kept = chosen.map(|index| points[index]);
        self.points.truncate(count);
        self.points.iter_mut().zip(kept).for_each(|(point, kept)| *point = kept);
    }
}

/// The index of the first of the highest `scores`, if that is above `least`.
#[inline]
fn best_of(scores: impl Iterator<Item = f32>, least: f32) -> Option<usize> {
    let better = |best: (usize, f32), next: (usize, f32)| if next.1 > best.1 { next } else { best };
    Some(scores.enumerate().fold((usize::MAX, least), better).0).filter(|&index| index != usize::MAX)
}

/// The point, line or triangle chosen so far. A line or side is a unit normal and an offset.
enum Outside {
    Point(Vec2),
    Line((Vec2, f32)),
    Triangle([(Vec2, f32); 3]),
}

impl Outside {
    /// Of the first `count` places.
    #[inline]
    fn of([a, b, c, _]: [Vec2; 4], count: usize) -> Self {
        let side = |from: Vec2, to: Vec2| {
            let outward = (from - to).perp().normalize_or_zero();
            (outward, outward.dot(from))
        };
        match count {
            2 => Self::Line(side(a, b)),
            3 if (b - a).perp_dot(c - a) > 0.0 => Self::Triangle([side(a, b), side(b, c), side(c, a)]),
            3 => Self::Triangle([side(b, a), side(c, b), side(a, c)]),
            _ => Self::Point(a),
        }
    }

    /// How far `place` is outside it.
    #[inline]
    fn by(&self, place: Vec2) -> f32 {
        let beyond = |(outward, offset): (Vec2, f32)| outward.dot(place) - offset;
        match *self {
            Self::Point(point) => place.distance(point),
            Self::Line(line) => beyond(line).abs(),
            Self::Triangle([a, b, c]) => beyond(a).max(beyond(b)).max(beyond(c)),
        }
    }
}
