//! The surfaces that one move has met, and the motion that they leave free.

use physics_design::glam::Vec3;

/// Three planes stop any motion. One more allows for a surface that has been left behind.
const CAPACITY: usize = 4;

/// The latest few unit normals.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Planes {
    normals: [Vec3; CAPACITY],
    added: usize,
}

impl Planes {
    pub(super) fn normals(&self) -> &[Vec3] {
        &self.normals[..self.added.min(CAPACITY)]
    }

    /// Returns whether the plane is new.
    pub(super) fn add(&mut self, normal: Vec3) -> bool {
        let is_new = self.normals().iter().all(|known| known.distance_squared(normal) > 1e-8);
        if is_new {
            self.normals[self.added % CAPACITY] = normal;
            self.added += 1;
        }
        is_new
    }

    /// These planes as they bound level motion over a floor: each by the line in which it meets that floor.
    pub(super) fn over_floor(&self, floor: Vec3, up: Vec3) -> Self {
        let mut level = Self::default();
        for normal in self.normals() {
            let across = *normal - floor * (normal.dot(up) / floor.dot(up));
            if across.length_squared() > 1e-10 {
                level.add(across.normalize());
            }
        }
        level
    }

    /// The motion nearest to `wanted` that enters no plane. Solving for all at once is what keeps a corner still.
    pub(super) fn clip(&self, wanted: Vec3) -> Vec3 {
        let normals = self.normals();
        if normals.iter().all(|normal| normal.dot(wanted) >= 0.0) {
            return wanted;
        }
        let (tolerance, mut best) = (-1e-5 * wanted.length(), Vec3::ZERO);
        let mut offer = |way: Vec3| {
            if way.length_squared() > best.length_squared() && normals.iter().all(|n| n.dot(way) >= tolerance)
            {
                best = way;
            }
        };
        for (index, &normal) in normals.iter().enumerate() {
            offer(wanted.reject_from_normalized(normal));
            for crease in normals[..index].iter().filter_map(|other| normal.cross(*other).try_normalize()) {
                offer(wanted.project_onto_normalized(crease));
            }
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn planes(normals: &[Vec3]) -> Planes {
        let mut planes = Planes::default();
        normals.iter().for_each(|normal| _ = planes.add(normal.normalize()));
        planes
    }

    #[test]
    fn one_plane_leaves_a_slide_two_a_crease_and_three_nothing() {
        let wanted = Vec3::new(-1.0, -2.0, -3.0);
        assert_eq!(planes(&[Vec3::X]).clip(wanted), Vec3::new(0.0, -2.0, -3.0));
        assert_eq!(planes(&[Vec3::X, Vec3::Y]).clip(wanted), Vec3::new(0.0, 0.0, -3.0));
        assert_eq!(planes(&[Vec3::X, Vec3::Y, Vec3::Z]).clip(wanted), Vec3::ZERO);
    }

    #[test]
    fn a_plane_that_the_motion_leaves_does_not_hold_it() {
        assert_eq!(planes(&[Vec3::X, Vec3::Y]).clip(Vec3::new(-1.0, 2.0, 0.0)), Vec3::Y * 2.0);
    }
}
