//! Two shapes that touch, nearly touch, or are deep in each other, and a path that leads there.

use std::f32::consts::FRAC_PI_4;

use physics_design::glam::{DVec3, EulerRot, Quat, Vec3};
use physics_design::{Geometry, Pose, ShapeKind};
use proptest::prelude::*;

use super::geometry;
use crate::oracle::{Body, Target};

/// A query and a shape of the world.
#[derive(Clone, Debug)]
pub struct Encounter {
    /// The convex query shape. For a ray or a point it is a sphere of radius 0.
    pub query: Geometry,
    /// Where the query is at or near the target.
    pub pose: Pose,
    /// The shape of the world.
    pub target: Geometry,
    /// Where that is.
    pub target_pose: Pose,
    /// Where a cast starts, on its way to `pose`.
    pub start: Pose,
    /// Where the cast goes.
    pub direction: Vec3,
    /// How far the cast may go.
    pub max_distance: f32,
}

impl Encounter {
    /// `query` at `pose`, cast from there without end along `direction`.
    #[must_use]
    pub fn new(query: Geometry, pose: Pose, target: Geometry, target_pose: Pose, direction: Vec3) -> Self {
        Self { query, pose, target, target_pose, start: pose, direction, max_distance: f32::INFINITY }
    }
}

/// A unit vector: any, or along an axis or a diagonal.
pub fn direction() -> impl Strategy<Value = Vec3> {
    let axis =
        (0..3_usize, any::<bool>()).prop_map(|(axis, back)| Vec3::AXES[axis] * if back { -1.0 } else { 1.0 });
    let diagonal = prop::array::uniform3(-1..=1_i8).prop_map(|steps| Vec3::from_array(steps.map(f32::from)));
    prop_oneof![2 => axis, 1 => diagonal, 3 => vector(1.0)].prop_map(|vector| vector.normalize_or(Vec3::Y))
}

/// A rotation: none, eighths of a turn, a hair off those, or any.
pub fn rotation() -> impl Strategy<Value = Quat> {
    let eighths = || {
        let angle =
            || prop_oneof![2 => Just(0_u8), 1 => 0..8_u8].prop_map(|count| f32::from(count) * FRAC_PI_4);
        (angle(), angle(), angle()).prop_map(|(y, x, z)| Quat::from_euler(EulerRot::YXZ, y, x, z))
    };
    let askew = (eighths(), vector(1.0), -7.0_f32..-1.0)
        .prop_map(|(turn, axis, exponent)| turn * Quat::from_scaled_axis(axis * 10_f32.powf(exponent)));
    prop_oneof![2 => Just(Quat::IDENTITY), 2 => eighths(), 1 => askew, 3 => vector(3.0).prop_map(Quat::from_scaled_axis)]
        .prop_map(Quat::normalize)
}

fn vector(reach: f32) -> impl Strategy<Value = Vec3> {
    prop::array::uniform3(-reach..reach).prop_map(Vec3::from_array)
}

/// How the query is brought to the target, in the target's frame.
#[derive(Clone, Debug)]
struct Approach {
    /// The side of the target on which they meet.
    side: Vec3,
    /// The triangle, counted round.
    part: usize,
    /// Another point of the target, by its direction, and how far the meeting slides towards it.
    slide: (Vec3, f64),
    /// The gap as a share of the smaller size; `None` puts the centres together.
    gap: Option<f64>,
}

fn approach() -> impl Strategy<Value = Approach> {
    let hair = (-6.0..-1.0, any::<bool>())
        .prop_map(|(exponent, deep)| 10_f64.powf(exponent) * if deep { -1.0 } else { 1.0 });
    let gap = prop::option::weighted(0.92, prop_oneof![1 => Just(0.0), 3 => hair, 4 => -1.0..0.3]);
    let slide = (direction(), prop_oneof![Just(0.0), Just(0.5), 0.0..1.0]);
    (direction(), 0..8_usize, slide, gap).prop_map(|(side, part, slide, gap)| Approach {
        side,
        part,
        slide,
        gap,
    })
}

/// An encounter of a shape of kind `query`, or else a point, with one of kind `target`.
pub fn encounter(query: Option<ShapeKind>, target: ShapeKind) -> impl Strategy<Value = Encounter> {
    let query = query.map_or(Just(Geometry::Sphere { radius: 0.0 }).boxed(), |kind| geometry(kind).boxed());
    let position = prop_oneof![2 => Just(Vec3::ZERO), 3 => vector(10.0), 1 => vector(2000.0)];
    let run_up = prop_oneof![1 => Just(0.0), 9 => (-2.0_f32..3.6).prop_map(|exponent| 10_f32.powf(exponent))];
    let share = prop_oneof![Just(f32::INFINITY), Just(1.0), 0.0_f32..3.0];
    let path = (prop::option::weighted(0.7, direction()), run_up, share);
    (query, geometry(target), (position, rotation(), rotation()), approach(), path).prop_map(
        |(query, target, (position, turn, twist), approach, (heading, run_up, share))| {
            let target_pose = Pose::new(position, turn);
            let rotation = (turn * twist).normalize();
            let pose = Pose::new(approach.place(&query, rotation, &target, target_pose), rotation);
            let heading = heading.unwrap_or(approach.side);
            let direction =
                (turn * if heading.dot(approach.side) > 0.0 { -heading } else { heading }).normalize();
            let start = Pose::new(pose.position - direction * run_up, rotation);
            let max_distance = if share.is_finite() { run_up * share } else { share };
            Encounter { query, pose, target, target_pose, start, direction, max_distance }
        },
    )
}

impl Approach {
    fn place(&self, query: &Geometry, rotation: Quat, target: &Geometry, pose: Pose) -> Vec3 {
        let Some(gap) = self.gap else { return pose.position };
        let parts = Target::new(target, pose).parts;
        let part = &parts[self.part % parts.len()].1;
        let is_plane = target.kind() == ShapeKind::Plane;
        let side = (pose.rotation * if is_plane { Vec3::Y } else { self.side }).as_dvec3();
        let toward = (pose.rotation * self.slide.0).as_dvec3();
        let far = if is_plane { part.farthest(side) + toward * 100.0 } else { part.farthest(toward) };
        let spot = part.farthest(side) + (far - part.farthest(side)).reject_from(side) * self.slide.1;
        let sizes = [query, target].into_iter().filter_map(Geometry::local_bounds);
        let smaller =
            sizes.map(|bounds| bounds.half_extents().length()).filter(|&size| size > 0.0).reduce(f32::min);
        let tip: DVec3 = Body::new(query, Pose::new(Vec3::ZERO, rotation)).farthest(-side);
        (spot - tip + side * gap * f64::from(smaller.unwrap_or(1.0))).as_vec3()
    }
}
