//! Casts at a soft body and distances to it, element by element on lite's narrow phase.

use physics_design::glam::{DVec3, Vec3};
use physics_design::{Aabb, Geometry, Pose, ShapeCast, SoftHit, TriangleId};
use physics_lite::pieces::{Convex, Core, Piece, Separation, separation};

use super::Soft;
use crate::collide::grown;

/// A cast has arrived within this many metres.
const TOUCH: f64 = 1e-6;
/// A few steps reach a touch. Only a path that just grazes needs tens.
const MAX_STEPS: usize = 64;
/// The most elements whose ways out are compared.
const MAX_TRIED: usize = 32;

/// A triangle or a segment, whose last corner is then repeated.
#[derive(Clone, Copy)]
struct Element {
    corners: [Vec3; 3],
    triangle: Option<TriangleId>,
}

impl Element {
    fn convex(&self, radius: f32) -> Convex<'static> {
        let corners @ [a, b, c] = self.corners.map(Vec3::as_dvec3);
        let radius = radius.into();
        if (b - a).cross(c - a) != DVec3::ZERO {
            return Convex { radius, ..Convex::triangle(corners) };
        }
        // A triangle that is squashed to a line is its longest side.
        let longer = |best: (DVec3, DVec3), side: (DVec3, DVec3)| {
            if side.0.distance_squared(side.1) > best.0.distance_squared(best.1) { side } else { best }
        };
        let (from, to) = [(b, c), (c, a)].into_iter().fold((a, b), longer);
        let half = 0.5 * (to - from);
        let core = if half == DVec3::ZERO { Core::Point } else { Core::Segment(half) };
        Convex { position: from + half, core, radius, reach: half.length() }
    }

    fn hit(&self, distance: f64, gap: Separation) -> SoftHit {
        SoftHit::new(distance as f32, gap.point.as_vec3(), gap.normal.as_vec3(), self.triangle)
    }
}

impl Soft {
    pub(super) fn bounds(&self) -> Aabb {
        *self.bounds.get_or_init(|| Aabb::from_points(self.particles.positions.iter().copied()))
    }

    /// Those whose box `is_near`, with that of the whole body tried first.
    fn elements(&self, is_near: impl Fn(Aabb) -> bool) -> impl Iterator<Item = Element> {
        let (mesh, at) = (&self.desc.mesh, |particle: u32| self.particles.positions[particle as usize]);
        let triangles = (0..)
            .zip(&mesh.triangles)
            .map(move |(id, corners)| Element { corners: corners.map(at), triangle: Some(TriangleId(id)) });
        let segments =
            mesh.segments.iter().map(move |&[a, b]| Element { corners: [a, b, b].map(at), triangle: None });
        let count = if is_near(self.bounds()) { usize::MAX } else { 0 };
        triangles.chain(segments).take(count).filter(move |it| is_near(Aabb::from_points(it.corners)))
    }

    /// The body's radius, and what covers the rounding of a box at its place.
    fn margin(&self) -> f32 {
        self.desc.settings.radius + 1e-4 + 1e-6 * self.bounds().center().abs().max_element()
    }

    /// Whether an inflated body winds around `point`. Each triangle above it counts by the way it faces.
    fn encloses(&self, point: Vec3) -> bool {
        let is_whole =
            self.desc.mesh.origins.last().is_none_or(|it| it.index() + 1 == self.desc.mesh.origins.len());
        if self.desc.settings.inflation.is_none()
            || !is_whole
            || !self.bounds().intersects(Aabb::around(point, Vec3::ZERO))
        {
            return false;
        }
        // Seen from above, by which side of the point an edge passes. A tie goes opposite ways for its two directions.
        let side = |a: DVec3, b: DVec3| {
            [a.z * b.x - a.x * b.z, b.z - a.z, a.x - b.x].into_iter().find(|&it| it != 0.0)
        };
        let winding = |element: Element| {
            let [a, b, c] = element.corners.map(|corner| corner.as_dvec3() - point.as_dvec3());
            let sign = side(a, b)?.signum();
            let is_over = side(b, c)?.signum() == sign && side(c, a)?.signum() == sign;
            (is_over && a.dot(b.cross(c)) * sign > 0.0).then_some(sign as i32)
        };
        let column = Aabb { min: point, max: point.with_y(f32::INFINITY) };
        // An open sheet would count too, but only from one side.
        let below = Aabb { min: point.with_y(f32::NEG_INFINITY), max: point };
        self.elements(|it| it.intersects(column)).filter_map(winding).sum::<i32>() != 0
            && self.elements(|it| it.intersects(below)).next().is_some()
    }

    pub(super) fn cast(&self, cast: &ShapeCast<'_>) -> Option<SoftHit> {
        let (shape, bounds) = (Convex::new(cast.geometry, cast.pose)?, cast.geometry.local_bounds()?);
        let (bounds, direction) = (bounds.transformed(cast.pose), cast.direction.as_dvec3());
        let from_inside = SoftHit::new(0.0, cast.pose.position, -cast.direction, None);
        if self.encloses(bounds.center()) {
            return Some(from_inside);
        }
        let (start, half) = (bounds.center().as_dvec3(), (bounds.half_extents() + self.margin()).as_dvec3());
        let limit = std::cell::Cell::new(f64::from(cast.max_distance));
        let is_near = |it: Aabb| {
            is_on_path(
                it.min.as_dvec3() - half - start,
                it.max.as_dvec3() + half - start,
                direction,
                limit.get(),
            )
        };
        let mut best = None;
        for element in self.elements(is_near) {
            let piece = Piece::Convex(element.convex(self.desc.settings.radius));
            if let Some((distance, gap)) = advance(shape, direction, limit.get(), &piece)
                && (best.is_none() || distance < limit.get())
            {
                limit.set(distance);
                best = Some(element.hit(distance, gap));
            }
        }
        best.map(|hit| {
            if hit.distance == 0.0 {
                SoftHit::new(0.0, from_inside.point, from_inside.normal, hit.triangle)
            } else {
                hit
            }
        })
    }

    pub(super) fn distance(&self, geometry: &Geometry, pose: Pose, max_distance: f32) -> Option<SoftHit> {
        let radius = self.desc.settings.radius;
        let (Piece::Convex(shape), Some(bounds)) = (Piece::solid(geometry, pose)?, geometry.local_bounds())
        else {
            return self.distance_to_plane(pose, max_distance);
        };
        let bounds = bounds.transformed(pose);
        if self.encloses(bounds.center()) {
            // The way out is through the surface where that is nearest.
            let center =
                Convex { position: bounds.center().as_dvec3(), core: Core::Point, radius: 0.0, reach: 0.0 };
            let (element, gap) =
                self.nearest(&center, 0.0, Aabb::around(bounds.center(), Vec3::ZERO), f32::INFINITY)?;
            let normal = -gap.normal;
            let behind =
                normal.dot(center.position - shape.position - shape.core.support(-normal)) + shape.radius;
            let (depth, point) =
                (gap.distance + f64::from(radius) + behind, gap.point + normal * f64::from(radius));
            return Some(element.hit(-depth, Separation { normal, point, ..gap }));
        }
        let (element, gap) = self.nearest(&shape, radius, bounds, max_distance)?;
        let crosses = gap.distance < TOUCH - shape.radius - f64::from(radius);
        Some(
            crosses
                .then(|| self.way_out(&shape, bounds))
                .flatten()
                .unwrap_or_else(|| element.hit(gap.distance, gap)),
        )
    }

    pub(super) fn overlaps(&self, geometry: &Geometry, pose: Pose) -> bool {
        let (Some(shape), Some(bounds)) = (Convex::new(geometry, pose), geometry.local_bounds()) else {
            return self.distance(geometry, pose, 0.0).is_some();
        };
        let bounds = bounds.transformed(pose);
        self.overlapped(&shape, bounds).next().is_some() || self.encloses(bounds.center())
    }

    fn overlapped(&self, shape: &Convex<'_>, bounds: Aabb) -> impl Iterator<Item = (Element, Separation)> {
        let reach = grown(bounds, self.margin());
        let gap =
            |it: &Element| separation(shape, &Piece::Convex(it.convex(self.desc.settings.radius)), None);
        self.elements(move |it| it.intersects(reach))
            .map(move |it| (it, gap(&it)))
            .filter(|(_, gap)| gap.distance <= 0.0)
    }

    /// For a shape that reaches through the mesh. The way out of one triangle may lead into the next, so this is the
    /// shortest move that clears all of them, along the way out of one or along its normal.
    fn way_out(&self, shape: &Convex<'_>, bounds: Aabb) -> Option<SoftHit> {
        let (overlapped, radius) =
            (Vec::from_iter(self.overlapped(shape, bounds)), f64::from(self.desc.settings.radius));
        let tried = overlapped.iter().step_by(overlapped.len().div_ceil(MAX_TRIED).max(1));
        let ways = tried.flat_map(|(element, gap)| {
            let [a, b, c] = element.corners.map(Vec3::as_dvec3);
            let face = (b - a).cross(c - a).normalize_or(gap.normal);
            [face, -face, gap.normal].map(|normal| (element, Separation { normal, ..*gap }))
        });
        let depth = |normal: DVec3| {
            let corners = overlapped.iter().flat_map(|(element, _)| element.corners);
            let top = corners.map(|it| normal.dot(it.as_dvec3() - shape.position)).fold(f64::MIN, f64::max);
            top + radius + shape.radius - normal.dot(shape.core.support(-normal))
        };
        let (depth, element, gap) =
            ways.map(|(it, gap)| (depth(gap.normal), it, gap)).min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(element.hit(-depth, gap))
    }

    fn nearest(
        &self,
        shape: &Convex<'_>,
        radius: f32,
        bounds: Aabb,
        max_distance: f32,
    ) -> Option<(Element, Separation)> {
        let (limit, margin) = (std::cell::Cell::new(f64::from(max_distance)), self.margin());
        let mut best = None;
        for element in self.elements(|it| grown(it, margin + limit.get().max(0.0) as f32).intersects(bounds))
        {
            let gap = separation(shape, &Piece::Convex(element.convex(radius)), None);
            if gap.distance < limit.get() || (best.is_none() && gap.distance == limit.get()) {
                limit.set(gap.distance);
                best = Some((element, gap));
            }
        }
        best
    }

    fn distance_to_plane(&self, pose: Pose, max_distance: f32) -> Option<SoftHit> {
        let (up, radius) = (pose.rotation * Vec3::Y, self.desc.settings.radius);
        let heights =
            self.particles.positions.iter().map(|&point| ((point - pose.position).dot(up) - radius, point));
        let (height, point) = heights.min_by(|a, b| a.0.total_cmp(&b.0))?;
        (height <= max_distance).then(|| SoftHit::new(height, point - up * radius, -up, None))
    }
}

/// Whether the path from the origin meets the box within `limit`.
fn is_on_path(min: DVec3, max: DVec3, direction: DVec3, limit: f64) -> bool {
    let (mut enter, mut leave) = (0.0, limit);
    for axis in 0..3 {
        if direction[axis] != 0.0 {
            let (a, b) = (min[axis] / direction[axis], max[axis] / direction[axis]);
            (enter, leave) = (a.min(b).max(enter), a.max(b).min(leave));
        } else if min[axis] > 0.0 || max[axis] < 0.0 {
            return false;
        }
    }
    enter <= leave
}

/// Goes from one separating plane to the next, and so never passes the touch.
fn advance(shape: Convex<'_>, direction: DVec3, limit: f64, piece: &Piece<'_>) -> Option<(f64, Separation)> {
    let mut distance = 0.0;
    for _ in 0..MAX_STEPS {
        let gap =
            separation(&Convex { position: shape.position + direction * distance, ..shape }, piece, None);
        if gap.distance <= TOUCH {
            return Some((distance, gap));
        }
        let approach = Some(-gap.normal.dot(direction)).filter(|&approach| approach > 1e-12)?;
        distance = Some(distance + gap.distance / approach).filter(|&distance| distance <= limit)?;
    }
    None
}
