//! Parry's convex decomposition takes the limit on parts as a hint.
//!
//! Its parts are merged until the limit holds.

use physics_design::Aabb;
use physics_design::glam::Vec3;
use physics_design::sort::Sort;
use rapier3d::parry::transformation::try_convex_hull;

pub(crate) struct Part {
    pub(crate) points: Vec<Vec3>,
    bounds: Aabb,
    pub(crate) volume: f32,
}

impl Part {
    /// The hull of `points`, unless it is flat.
    pub(crate) fn around(points: &[Vec3]) -> Option<Self> {
        let (points, triangles) = try_convex_hull(points).ok()?;
        let apex = *points.first()?;
        let tetrahedron = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|index| points[index as usize] - apex);
            a.dot(b.cross(c)) / 6.0
        };
        let volume = triangles.iter().map(tetrahedron).sum::<f32>().abs();
        (volume > 1e-9).then(|| Self { bounds: Aabb::from_points(points.iter().copied()), points, volume })
    }

    fn union(&self, other: &Self) -> Self {
        let points = [self.points.as_slice(), &other.points].concat();
        let (bounds, volume) = (self.bounds.union(other.bounds), self.volume + other.volume);
        Self::around(&points).unwrap_or(Self { points, bounds, volume })
    }
}

/// Joins parts, those that add the least volume first, until at most `limit` are left. Only parts within
/// `reach` of each other are tried, and the reach grows when those run out.
pub(crate) fn merge(parts: &mut Vec<Part>, limit: usize, mut reach: f32) {
    while parts.len() > limit.max(1) {
        let mut offers = Vec::new();
        for (i, a) in parts.iter().enumerate() {
            let around = Aabb { min: a.bounds.min - reach, max: a.bounds.max + reach };
            for (j, b) in parts.iter().enumerate().skip(i + 1).filter(|(_, b)| around.intersects(b.bounds)) {
                offers.push((a.union(b).volume - a.volume - b.volume, i, j));
            }
        }
        if offers.is_empty() {
            reach *= 2.0;
        }
        offers.stable_sort_by(|a, b| a.0.total_cmp(&b.0));
        // A merge outdates the offers of both parts, so a round takes only the best few.
        offers.truncate((parts.len() - limit.max(1)).div_ceil(2));
        let (mut is_merged, mut is_gone) = (vec![false; parts.len()], vec![false; parts.len()]);
        for (_, i, j) in offers {
            if !is_merged[i] && !is_merged[j] {
                parts[i] = parts[i].union(&parts[j]);
                (is_merged[i], is_merged[j], is_gone[j]) = (true, true, true);
            }
        }
        let mut is_gone = is_gone.into_iter();
        parts.retain(|_| is_gone.next() == Some(false));
    }
}

#[cfg(test)]
mod tests {
    use rapier3d::parry::transformation::vhacd::{VHACD, VHACDParameters};

    use super::*;

    #[test]
    fn parry_makes_more_parts_than_it_is_allowed() {
        let (mut points, mut triangles) = (Vec::new(), Vec::new());
        for place in [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z, Vec3::ONE, Vec3::NEG_X] {
            let first = points.len() as u32;
            points.extend([Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z].map(|corner| corner + place * 3.0));
            triangles.extend(
                [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]].map(|it| it.map(|corner| first + corner)),
            );
        }
        let parameters =
            VHACDParameters { resolution: 16, max_convex_hulls: 3, ..VHACDParameters::default() };
        assert!(VHACD::decompose(&parameters, &points, &triangles, false).voxel_parts().len() > 3);
    }
}
