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
/// A point that bore a load only gives way to one that widens the patch this many times as much.
const FAVOUR: f64 = 3.0;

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

    /// Keeps four points at most: the deepest, then those that widen the patch most. Points that are still in the
    /// air only fill places that are left over. Points that bore a load in the last step are favoured, or the choice
    /// would flip from step to step and rock the body.
    ///
    /// `size` is the smaller shape's, in metres.
    pub(crate) fn reduce(&mut self, size: f64, loaded: &[DVec3]) {
        if self.points.len() < 2 {
            return;
        }
        let (level, all) = (self.distance().max(0.0) + LEVEL * size, std::mem::take(&mut self.points));
        let mut is_loaded: SmallVec<[bool; 16]> = all.iter().map(|_| false).collect();
        for &old in loaded {
            let near = all.iter().map(|point| point.position.distance(old)).enumerate();
            if let Some((index, _)) = near.filter(|it| it.1 < SAME * size).min_by(|a, b| a.1.total_cmp(&b.1))
            {
                is_loaded[index] = true;
            }
        }
        let downhill = DVec3::new(0.6, 0.48, 0.64).reject_from_normalized(self.normal) * SLOPE;
        let height = |index: usize| {
            let head_start = if is_loaded[index] { LEVEL * size } else { 0.0 };
            all[index].distance + all[index].position.dot(downhill) - head_start
        };
        self.points.extend((0..all.len()).min_by(|&a, &b| height(a).total_cmp(&height(b))).map(|it| all[it]));
        for highest in [level, f64::INFINITY] {
            while self.points.len() < 4 {
                let score = |index: usize| {
                    let gain = self.outside_by(all[index].position);
                    let favour = if is_loaded[index] { FAVOUR } else { 1.0 };
                    (all[index].distance <= highest && gain > USEFUL * size)
                        .then(|| (gain * favour - height(index), index))
                };
                match (0..all.len()).filter_map(score).max_by(|a, b| a.0.total_cmp(&b.0)) {
                    Some((_, index)) => self.points.push(all[index]),
                    None => break,
                }
            }
        }
    }

    /// How far `position` is outside the point, line or triangle chosen so far, seen along the normal.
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
