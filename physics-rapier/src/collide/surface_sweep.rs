//! The sweep of a mesh that moves, in the frame of its target.

use physics_design::glam::{DVec3, Vec3};
use physics_design::{Aabb, Geometry, Pose};
use physics_lite::pieces::{Convex, Piece};

use super::pieces::for_each_triangle;
use super::sweep::advance;
use super::triangle::Triangle;
use super::{Hit, Motion, Sink, grown, inner_radius};

/// The part of the surface's frame that the target comes into.
fn reach_of_target(surface: &Geometry, motion: &Motion, target: &Geometry, sink: Sink) -> Aabb {
    let reach = grown(target.local_bounds().unwrap_or(motion.swept_bounds(surface)), sink.depth);
    let within = Motion::between(motion.start.inverse(), motion.end.inverse(), reach.center());
    let solid = Geometry::Cuboid { half_extents: reach.half_extents() };
    within.of_part(reach.center().into()).swept_bounds(&solid)
}

/// Against a convex `target`, which is `solid`.
pub(super) fn sweep_triangles(
    surface: &Geometry,
    motion: &Motion,
    target: &Geometry,
    solid: Convex<'_>,
    sink: Sink,
) -> Option<Hit> {
    let (stride, mut first) = (inner_radius(target).min(inner_radius(surface)).into(), None);
    for_each_triangle(surface, Pose::IDENTITY, reach_of_target(surface, motion, target, sink), |corners| {
        let corners = corners.map(DVec3::as_vec3);
        let place = |pose: Pose| {
            Some(Convex::triangle(corners.map(|corner| pose.transform_point(corner).as_dvec3())))
        };
        first = Hit::earlier(first, advance(place, stride, motion, &Piece::Convex(solid), sink));
    });
    first
}

/// Against a plane or another surface there is no depth to sink by, so each corner is followed along a line.
pub(super) fn sweep_corners(
    surface: &Geometry,
    motion: &Motion,
    target: &Geometry,
    sink: Sink,
) -> Option<Hit> {
    let (depth, mut first) = (f64::from(sink.depth), None);
    for_each_triangle(surface, Pose::IDENTITY, reach_of_target(surface, motion, target, sink), |corners| {
        for corner in corners {
            let ends = [motion.start, motion.end].map(|pose| pose.transform_point(corner.as_vec3()));
            let [from, to] = ends.map(Vec3::as_dvec3);
            let mut cross = |up: DVec3, start: f64, end: f64, is_inside: &dyn Fn(DVec3) -> bool| {
                if start > 0.0 && end < -depth && is_inside(from.lerp(to, start / (start - end))) {
                    let time = ((start - f64::from(sink.stop)) / (start - end)).max(0.0);
                    let (point, time) = (from.lerp(to, time).as_vec3(), time as f32);
                    first = Hit::earlier(
                        first,
                        Some(Hit { time, pose: motion.at(time), normal: up.as_vec3(), point }),
                    );
                }
            };
            if *target == Geometry::Plane {
                cross(DVec3::Y, from.y, to.y, &|_| true);
            }
            for_each_triangle(target, Pose::IDENTITY, grown(Aabb::from_points(ends), 0.0), |corners| {
                let Some(other) = Triangle::new(corners) else { return };
                let [start, end] = [from, to].map(|point| other.height_of(point));
                // A corner that rests on the other side of the surface has sunk through, and is on its way back.
                let side = if start.abs() > depth {
                    start
                } else {
                    other.height_of(motion.start.transform_point(motion.pivot).as_dvec3())
                }
                .signum();
                cross(other.normal * side, start * side, end * side, &|point| other.is_under(point, 1e-6));
            });
        }
    });
    first
}
