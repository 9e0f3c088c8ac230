//! Whether a way out of a shape is true.

use physics_design::ShapePenetration;
use physics_design::glam::DVec3;

use super::judge::require;
use super::search::{clearance, gap_is_at_least, gap_is_plainly};
use super::{Body, Judge};
use crate::Verdict;

/// The way out of a surface is searched for, and may be this many times as long as that out of its convex hull.
const MAX_EXCESS: f64 = 1.14;

impl Judge<'_> {
    /// Judges a penetration.
    ///
    /// # Errors
    /// If the overlap is wrong, the move does not just part the shapes, or a shorter one does. On a surface, also
    /// if a triangle is deeper, or the move leads into a neighbouring triangle.
    pub fn penetration(&self, answer: Option<ShapePenetration>) -> Verdict {
        self.overlap(answer.is_some())?;
        let Some(found) = answer else { return Ok(()) };
        let (depth, direction) = (f64::from(found.depth), found.direction.as_dvec3());
        let (part, error) = (self.part(found.triangle)?, self.tolerance.of(depth));
        require(depth >= 0.0, "the depth is negative")?;
        require(found.direction.is_normalized(), "the direction's length is not 1")?;
        let parted = self.query.moved(direction * depth);
        self.contact(&parted, part, found.point, depth)?;
        if found.triangle.is_some() {
            require(self.is_clear(self.query, -depth - error), "a triangle is deeper")?;
            let is_long = gap_is_plainly(self.query, &self.target.hull(), error - depth / MAX_EXCESS);
            require(!is_long, "a much shorter move frees it")?;
            if is_normal_of(part, direction) {
                return require(
                    gap_is_at_least(&parted, part, -error),
                    "the move does not leave the triangle",
                );
            }
            let (spot, is_left) = (Body::point(found.point), |other| gap_is_at_least(&parted, other, -error));
            let mut blocking = self.target.parts.iter().filter(|(_, other)| !is_left(other)).peekable();
            if blocking.peek().is_none() {
                return Ok(());
            }
            // What is still in the way has to be another side of a hollow, and this the way out of one triangle.
            require(
                blocking.all(|(_, other)| gap_is_at_least(&spot, other, 1e-4)),
                "the move leads into a neighbour",
            )?;
        }
        require(
            (clearance(self.query, part, direction) + depth).abs() <= error,
            "the move does not just part them",
        )?;
        require(!gap_is_plainly(self.query, part, error - depth), "a shorter move parts them")?;
        self.normal(&parted, part, found.direction, depth)
    }
}

fn is_normal_of(triangle: &Body, direction: DVec3) -> bool {
    let corners = triangle.corners();
    (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize().cross(direction).length() < 1e-5
}
