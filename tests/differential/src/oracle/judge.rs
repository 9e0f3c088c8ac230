//! Whether an answer about one shape is true within a tolerance.

use physics_design::glam::{DVec3, Vec3};
use physics_design::{Geometry, ShapeHit, TriangleId};

use super::search::{clearance_near, gap_is_at_least};
use super::{Body, Target};
use crate::Verdict;

/// Stands for an endless path, in metres. It is well beyond every shape of the tests.
const FAR: f64 = 2e4;

/// How far off an answer may be, in metres.
#[derive(Clone, Copy, Debug)]
pub struct Tolerance {
    /// The error allowed in a length or a point, besides 0.01% of the length itself.
    pub length: f64,
    /// Shapes this close to just touching may go either way.
    pub touch: f64,
}

impl Tolerance {
    /// What lite and rapier promise: 1 mm + 0.01%. Touching is held to what the `f32` inputs can express.
    #[must_use]
    pub fn exact(shapes: &[&Geometry]) -> Self {
        let touch = 1e-6 + 3e-7 * largest(shapes);
        Self { length: touch.max(1e-3), touch }
    }

    pub(super) fn of(self, length: f64) -> f64 {
        self.length + 1e-4 * length
    }
}

fn largest(shapes: &[&Geometry]) -> f64 {
    let sizes = shapes.iter().filter_map(|shape| shape.local_bounds());
    sizes.map(|bounds| f64::from((bounds.max - bounds.min).max_element())).fold(0.0, f64::max)
}

/// Judges answers about `query` and `target`. A ray or a point is a query whose body is a point.
#[derive(Clone, Copy, Debug)]
pub struct Judge<'a> {
    /// The convex shape that asks, where it starts.
    pub query: &'a Body,
    /// The shape asked about.
    pub target: &'a Target,
    /// How far off the answers may be.
    pub tolerance: Tolerance,
}

impl Judge<'_> {
    /// Judges whether they overlap.
    ///
    /// # Errors
    /// If they are clearly apart or clearly overlap, and `answer` says otherwise.
    pub fn overlap(&self, answer: bool) -> Verdict {
        if answer {
            require(!self.is_clear(self.query, self.tolerance.touch), "they do not overlap")
        } else {
            require(self.is_clear(self.query, -self.tolerance.touch), "they overlap")
        }
    }

    /// Judges a ray or a shape cast.
    ///
    /// # Errors
    /// If a hit is missed or made up, or its distance, point, normal or triangle is wrong.
    pub fn cast(&self, direction: Vec3, max_distance: f32, answer: Option<ShapeHit>) -> Verdict {
        let (along, touch) = (direction.as_dvec3(), self.tolerance.touch);
        let up_to = |distance: f64| self.query.swept(along * distance.min(FAR));
        let is_free = |distance: f64| {
            self.is_clear(&up_to(distance - self.tolerance.of(distance).min(distance)), -touch)
        };
        let Some(hit) = answer else {
            return require(is_free(f64::from(max_distance).min(FAR)), "there is a hit");
        };
        require((0.0..=max_distance).contains(&hit.distance), "the distance is out of range")?;
        let (distance, part) = (f64::from(hit.distance), self.part(hit.triangle)?);
        if distance == 0.0 {
            // A triangle has no inside for a ray to start in.
            let is_inside = hit.triangle.is_none() || !self.query.is_point();
            require(
                !is_inside || hit.normal == -direction,
                "from inside, the normal is not opposite the direction",
            )?;
            require(hit.point == self.query.position.as_vec3(), "from inside, the point is not the start")?;
            return require(
                !gap_is_at_least(&up_to(self.tolerance.length), part, touch),
                "the start is free",
            );
        }
        require(is_free(distance), "there is an earlier hit")?;
        if distance > FAR {
            // A path along a plane gets there in the end, by the last bit of its direction.
            return require(part.plane_normal().is_some(), "the hit is beyond the shape");
        }
        let beyond = self.query.swept(along * (distance + self.tolerance.of(distance)));
        require(!gap_is_at_least(&beyond, part, touch), "nothing is hit that soon")?;
        require(hit.normal.dot(direction) <= 1e-3, "the normal faces away")?;
        self.contact(&self.query.moved(along * distance), part, hit.point, distance)?;
        self.normal(&self.query.moved(along * distance), part, hit.normal, distance)
    }

    /// Judges the closest point to a query that is a point.
    ///
    /// # Errors
    /// If the point is not on the shape, another is nearer, or the distance or normal does not match it.
    pub fn closest_point(&self, max_distance: f32, answer: Option<ShapeHit>) -> Verdict {
        let none_within = |distance: f64| self.is_clear(self.query, distance - self.tolerance.of(distance));
        let Some(hit) = answer else {
            return require(none_within(f64::from(max_distance).min(FAR)), "a point is within reach");
        };
        require((0.0..=max_distance).contains(&hit.distance), "the distance is out of range")?;
        let (distance, part) = (f64::from(hit.distance), self.part(hit.triangle)?);
        if distance == 0.0 {
            require(hit.triangle.is_some() || hit.normal == Vec3::Y, "inside, the normal is not up")?;
        } else {
            require(none_within(distance), "another point is nearer")?;
            self.normal(self.query, part, hit.normal, distance)?;
        }
        self.contact(&self.query.moved(hit.normal.as_dvec3() * -distance), part, hit.point, distance)
    }

    pub(super) fn is_clear(&self, body: &Body, gap: f64) -> bool {
        self.target.parts.iter().all(|(_, part)| gap_is_at_least(body, part, gap))
    }

    pub(super) fn part(&self, triangle: Option<TriangleId>) -> Result<&Body, String> {
        let found = self.target.parts.iter().find(|(id, _)| *id == triangle);
        found.map(|(_, part)| part).ok_or_else(|| format!("the shape has no part {triangle:?}"))
    }

    /// `point` is on both, after a move of `distance`.
    pub(super) fn contact(&self, moved: &Body, part: &Body, point: Vec3, distance: f64) -> Verdict {
        require(point.is_finite(), "the point is not finite")?;
        let (point, error) = (Body::point(point), self.tolerance.of(distance));
        require(!gap_is_at_least(&point, part, error), "the point is not on the shape met")?;
        require(!gap_is_at_least(&point, moved, error), "the point is not on the query")
    }

    /// A normal within 1 degree of `normal` parts the two as well as any other nearby.
    pub(super) fn normal(&self, moved: &Body, part: &Body, normal: Vec3, distance: f64) -> Verdict {
        require((normal.length() - 1.0).abs() < 1e-5, "the normal's length is not 1")?;
        let normal: DVec3 = normal.as_dvec3().normalize();
        if let Some(exact) = part.plane_normal() {
            return require(exact.angle_between(normal).to_degrees() <= 1.0, "the normal is not the plane's");
        }
        // The distance was rounded to an `f32`, so `moved` is only that near to the touch.
        let noise = self.tolerance.touch + 2e-7 * distance;
        let enough = clearance_near(moved, part, normal, 20.0, f64::INFINITY) - noise;
        require(clearance_near(moved, part, normal, 1.0, enough) >= enough, "the normal is over 1 degree off")
    }
}

pub(super) fn require(holds: bool, otherwise: &str) -> Verdict {
    if holds { Ok(()) } else { Err(otherwise.to_owned()) }
}
