//! Contact points that share a normal, and the choice of the four that the solver gets.

use physics_design::glam::DVec3;
use smallvec::SmallVec;

/// The next three are shares of the shape's size. Points this much above the lowest still bear load.
const LEVEL: f64 = 0.01;
/// A point that is nearer than this to the outline of those chosen adds nothing.
const USEFUL: f64 = 1e-3;
/// A point this near to one that bore a load is the same point.
const SAME: f64 = 0.05;
/// Of points that are as deep as each other, those that are lower on a slope of this much come first.
const SLOPE: f64 = 0.004;

#[derive(Clone, Copy, Debug)]
pub(crate) struct PatchPoint {
    /// On the first shape.
    pub(crate) position: DVec3,
    /// From the target along the normal, in metres. Negative is a depth.
    pub(crate) distance: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Patch {
    pub(crate) normal: DVec3,
    pub(crate) points: SmallVec<[PatchPoint; 8]>,
}

impl Patch {
    pub(super) fn new(normal: DVec3) -> Self {
        Self { normal, points: SmallVec::new() }
    }

    /// That of the deepest point; infinite if there is none.
    pub(crate) fn distance(&self) -> f64 {
        self.points.iter().fold(f64::INFINITY, |least, point| least.min(point.distance))
    }

    /// Keeps four points at most: the deepest, then those that bore a load in the last step, then those that widen
    /// the patch most. A choice that ignored the loads would flip from step to step, and rock the body. Points that
    /// are still in the air only fill places that are left over.
    ///
    /// `size` is the shape's, in metres, and `loaded` has the heaviest first.
    pub(crate) fn reduce(&mut self, size: f64, loaded: &[DVec3]) {
        if self.points.len() < 2 {
            return;
        }
        let downhill = DVec3::new(0.6, 0.48, 0.64).reject_from_normalized(self.normal) * SLOPE;
        let height = |point: &PatchPoint| point.distance + point.position.dot(downhill);
        let (level, all) = (self.distance().max(0.0) + LEVEL * size, std::mem::take(&mut self.points));
        self.points.extend(all.iter().min_by(|a, b| height(a).total_cmp(&height(b))).copied());
        for &old in loaded {
            let near = all.iter().map(|point| (point.position.distance(old), point));
            if let Some((_, &point)) = near.filter(|it| it.0 < SAME * size).min_by(|a, b| a.0.total_cmp(&b.0))
                && self.outside_by(point.position) > LEVEL * size
            {
                self.points.push(point);
            }
        }
        for highest in [level, f64::INFINITY] {
            while self.points.len() < 4 {
                let candidates = all.iter().filter(|point| point.distance <= highest);
                let gains = candidates.map(|point| (self.outside_by(point.position), point));
                let useful = gains.filter(|&(gain, _)| gain > USEFUL * size);
                match useful.max_by(|a, b| (a.0 - height(a.1)).total_cmp(&(b.0 - height(b.1)))) {
                    Some((_, &point)) => self.points.push(point),
                    None => break,
                }
            }
        }
    }

    /// How far `position` is outside the point, line or triangle chosen so far, seen along the normal; 0 once there
    /// are four.
    fn outside_by(&self, position: DVec3) -> f64 {
        let beyond = |from: &PatchPoint, to: &PatchPoint| {
            (to.position - from.position).cross(self.normal).normalize_or_zero().dot(position - from.position)
        };
        match &self.points[..] {
            [a] => (position - a.position).reject_from_normalized(self.normal).length(),
            [a, b] => beyond(a, b).abs(),
            [a, b, c] => {
                let winding =
                    (b.position - a.position).cross(c.position - a.position).dot(self.normal).signum();
                [(a, b), (b, c), (c, a)]
                    .iter()
                    .fold(0.0, |most, (from, to)| (beyond(from, to) * winding).max(most))
            }
            _ => 0.0,
        }
    }
}
