//! Up to four points, and the point between them that is nearest to the origin.
//!
//! Beside a large shape these figures are needles, and the nearest point is far closer than they are long. So
//! its direction comes from the edge or face that it lies on, never from a weighted sum of the corners, and
//! rivals are told apart by a side test, as their distances may differ by less than rounding.

use physics_design::glam::DVec3;

use super::pair::Pair;

/// Points of the difference of two cores, each with the point of the second core that made it.
#[derive(Default)]
pub(super) struct Simplex {
    points: [DVec3; 4],
    on_b: [DVec3; 4],
    weights: [f64; 4],
    len: usize,
    /// The last nearest point, without the offset.
    nearest: DVec3,
}

impl Simplex {
    /// Adds a point, unless it is there already or the simplex encloses the origin.
    #[inline]
    pub(super) fn push(&mut self, point: DVec3, on_b: DVec3) -> bool {
        let is_new = self.len < 4 && !self.points[..self.len].contains(&point);
        if is_new {
            (self.points[self.len], self.on_b[self.len]) = (point, on_b);
            self.len += 1;
        }
        is_new
    }

    /// The point nearest to the origin once all are moved by `offset`. Drops the corners that it does not need.
    pub(super) fn reduce(&mut self, offset: DVec3) -> DVec3 {
        let [a, b, c, d] = self.points;
        let points = [a + offset, b + offset, c + offset, d + offset];
        let nearest = match self.len {
            0 | 1 => corner(&points, 0),
            2 => edge(&points, 0, 1),
            3 => face(&points, [0, 1, 2]),
            _ => solid(&points),
        };
        (self.len, self.nearest) = (0, nearest.point - offset);
        for (index, weight) in nearest.weights.into_iter().enumerate() {
            if weight > 0.0 {
                self.points[self.len] = self.points[index];
                self.on_b[self.len] = self.on_b[index];
                self.weights[self.len] = weight;
                self.len += 1;
            }
        }
        nearest.point
    }

    /// The point of the second core behind the last nearest point. The weights' errors grow with a shape's
    /// size, so it is found by way of the smaller one.
    pub(super) fn witness(&self, pair: &Pair<'_>) -> DVec3 {
        let blend = |points: &[DVec3; 4]| -> DVec3 {
            points.iter().zip(self.weights).take(self.len).map(|(&point, weight)| point * weight).sum()
        };
        blend(&self.on_b) + if pair.a_is_smaller { blend(&self.points) - self.nearest } else { DVec3::ZERO }
    }
}

/// The point of a triangle that is nearest to the origin.
pub(super) fn nearest_on_triangle([a, b, c]: [DVec3; 3]) -> DVec3 {
    face(&[a, b, c, c], [0, 1, 2]).point
}

/// The normal of a counter-clockwise triangle, twice as long as its area.
#[inline]
pub(super) fn area_normal([a, b, c]: [DVec3; 3]) -> DVec3 {
    // A needle's two long edges would cancel, so the shorter of two is crossed with the third.
    let (ab, bc, ca) = (b - a, c - b, a - c);
    if ab.length_squared() < bc.length_squared() { ca.cross(ab) } else { bc.cross(ca) }
}

#[derive(Clone, Copy)]
struct Nearest {
    point: DVec3,
    weights: [f64; 4],
}

#[inline]
fn corner(points: &[DVec3; 4], index: usize) -> Nearest {
    let mut weights = [0.0; 4];
    weights[index] = 1.0;
    Nearest { point: points[index], weights }
}

#[inline]
fn edge(points: &[DVec3; 4], from: usize, to: usize) -> Nearest {
    let span = points[to] - points[from];
    let (along, squared) = (-points[from].dot(span), span.length_squared());
    if along <= 0.0 || along >= squared {
        return corner(points, if along <= 0.0 { from } else { to });
    }
    let (mut weights, inverse) = ([0.0; 4], squared.recip());
    (weights[from], weights[to]) = (1.0 - along * inverse, along * inverse);
    let rough = points[from] + span * weights[to];
    Nearest { point: rough - span * (rough.dot(span) * inverse), weights }
}

fn face(points: &[DVec3; 4], [i, j, k]: [usize; 3]) -> Nearest {
    let (a, b, c) = (points[i], points[j], points[k]);
    let normal = area_normal([a, b, c]);
    let (squared, size) = (normal.length_squared(), (b - a).length_squared() + (c - a).length_squared());
    let share = |from: DVec3, to: DVec3| normal.dot(from.cross(to - from));
    let shares =
        if squared > 1e-24 * size * size { [share(b, c), share(c, a), share(a, b)] } else { [0.0; 3] };
    if shares.iter().all(|&share| share > 0.0) {
        let (mut weights, inverse) = ([0.0; 4], (shares[0] + shares[1] + shares[2]).recip());
        (weights[i], weights[j], weights[k]) =
            (shares[0] * inverse, shares[1] * inverse, shares[2] * inverse);
        return Nearest { point: normal * (normal.dot(a) / squared), weights };
    }
    let mut best = Best::new(corner(points, k));
    for (share, [left_out, from, to]) in shares.into_iter().zip([[i, j, k], [j, k, i], [k, i, j]]) {
        if share <= 0.0 && best.offer(edge(points, from, to), points[left_out]) {
            break;
        }
    }
    best.nearest
}

fn solid(points: &[DVec3; 4]) -> Nearest {
    const FACES: [[usize; 3]; 4] = [[1, 2, 3], [0, 2, 3], [0, 1, 3], [0, 1, 2]];
    let mut weights = [0.0; 4];
    let mut is_flat = false;
    for (index, [i, j, k]) in FACES.into_iter().enumerate() {
        let (normal, up) = (area_normal([points[i], points[j], points[k]]), points[index] - points[i]);
        let height = normal.dot(up);
        is_flat |= height * height <= 1e-24 * normal.length_squared() * up.length_squared();
        weights[index] = -normal.dot(points[i]) / height;
    }
    // The weights of a flat figure are noise, so every face has to be tried.
    let total: f64 = weights.iter().sum();
    is_flat = is_flat || (total - 1.0).abs() > 1e-3;
    if !is_flat && weights.iter().all(|&weight| weight > 0.0) {
        return Nearest { point: DVec3::ZERO, weights: weights.map(|weight| weight / total) };
    }
    let mut best = Best::new(corner(points, 3));
    for (index, corners) in FACES.into_iter().enumerate() {
        if (is_flat || weights[index] <= 0.0) && best.offer(face(points, corners), points[index]) {
            break;
        }
    }
    best.nearest
}

/// Picks among the sides of a figure. The right one has the remaining corner behind its nearest point.
struct Best {
    nearest: Nearest,
    behind: f64,
}

impl Best {
    #[inline]
    fn new(nearest: Nearest) -> Self {
        Self { nearest, behind: f64::NEG_INFINITY }
    }

    /// Whether the search is over.
    #[inline]
    fn offer(&mut self, nearest: Nearest, left_out: DVec3) -> bool {
        let behind = nearest.point.dot(left_out - nearest.point);
        if behind >= 0.0 {
            self.nearest = nearest;
            return true;
        }
        // The signed square of the distance, which saves a root.
        let behind = -behind * behind / nearest.point.length_squared();
        if behind > self.behind {
            *self = Self { nearest, behind };
        }
        false
    }
}
