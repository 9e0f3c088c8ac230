//! One wheel's search for ground: a ray, or a cast of its shape, down the suspension.
//!
//! A cast meets more than a ray does, and not all of it is ground. Nothing holds a wheel out of a wall, and cargo may
//! lie in the way of its top. So a wheel only stands on what is lower than its hub, or else straight below it.

use std::f32::consts::FRAC_1_SQRT_2;

use physics_design::glam::{Quat, Vec2, Vec3};
use physics_design::{Pose, ShapeKind};

use super::{Wheel, WheelShape, WheelState};
use crate::base::check;
use crate::base::error::{Feature, Result};
use crate::base::limits::MAX_COORDINATE;
use crate::world::PhysicsManager;
use crate::world::query::{Hit, QueryScope, Ray};
use crate::world::scene::Transform;
use crate::world::shape::ColliderShape;

/// A surface that faces the wheel less than this, as a cosine, is a wall and bears nothing.
pub(super) const MIN_FACING: f32 = 0.1;
/// Two normals with at least this cosine, of 15 degrees, count as alike.
const ALIKE: f32 = 0.966;
/// A tyre wraps around an edge, which therefore pushes no more steeply than this: the cosine and sine of 35 degrees.
const STEEPEST_EDGE: Vec2 = Vec2::new(0.819_152, 0.573_576);
/// The share of a wheel's width that is tried when its side is in a wall.
const THIN: f32 = 0.05;
/// Ground that moves a wheel slower than this, in m/s, is taken to go on as it slopes.
const GENTLE_RISE: f32 = 0.5;
/// The angle by which ground seldom bends away within one step, in radians.
const LIKELY_BEND: f32 = 0.03;
/// Turns a cylinder's Y onto the axle.
const ONTO_AXLE: Quat = Quat::from_xyzw(0.0, 0.0, -FRAC_1_SQRT_2, FRAC_1_SQRT_2);

/// A wheel in the world. The `distance` of every hit is from `mount` to the bottom of the wheel.
pub(super) struct Probe<'a> {
    physics: &'a PhysicsManager,
    scope: QueryScope<'a>,
    wheel: &'a Wheel,
    /// The wheel's, or a ray if the backend cannot cast that.
    shape: WheelShape,
    /// Its centre at full compression.
    mount: Vec3,
    /// Steered, with the axle as X.
    rotation: Quat,
    down: Vec3,
    /// How far below the mount its hub was last, in metres.
    drop: f32,
    /// Where it stood last.
    last: Option<&'a Hit>,
}

impl WheelShape {
    /// What is really cast on this backend.
    pub(super) fn on(self, physics: &PhysicsManager) -> Self {
        let kind = match self {
            Self::Ray => return self,
            Self::Sphere => ShapeKind::Sphere,
            Self::Cylinder => ShapeKind::Cylinder,
        };
        let can_cast = physics.supports(Feature::ShapeQueries) && physics.supports(Feature::Shape(kind));
        if can_cast { self } else { Self::Ray }
    }
}

impl<'a> Probe<'a> {
    pub(super) fn new(
        physics: &'a PhysicsManager,
        scope: QueryScope<'a>,
        chassis: &Transform,
        wheel: &'a Wheel,
        state: &'a WheelState,
    ) -> Self {
        Self {
            physics,
            scope,
            wheel,
            shape: wheel.shape.on(physics),
            mount: chassis.transform_point(wheel.position),
            rotation: chassis.rotation * Quat::from_scaled_axis(Vec3::NEG_Y * state.steering_angle),
            down: chassis.rotation * Vec3::NEG_Y,
            drop: wheel.travel - state.compression,
            last: state.contact.as_ref(),
        }
    }

    /// Where the wheel stands.
    pub(super) fn ground(&self) -> Result<Option<Hit>> {
        let hit = self.touch(self.mount)?;
        if self.shape == WheelShape::Ray {
            return Ok(hit);
        }
        hit.map(|hit| self.centered(self.softened(hit)?)).transpose()
    }

    /// The normal of the slope that the wheel really climbs in `dt` seconds, at `velocity` over the ground of `hit`.
    ///
    /// The normal at an edge holds for a few centimetres only. Taken for a whole step at speed, it would make a ramp
    /// of every crack in the road.
    pub(super) fn mean_normal(&self, hit: &Hit, velocity: Vec3, dt: f32) -> Result<Vec3> {
        let level = velocity.reject_from_normalized(self.down);
        let rise_speed = level.dot(hit.normal) / self.down.dot(hit.normal);
        if self.shape == WheelShape::Ray || !rise_speed.is_finite() || rise_speed.abs() < GENTLE_RISE {
            return Ok(hit.normal);
        }
        let ahead = self.touch(self.mount + level * dt)?.map_or(self.reach(), |ahead| ahead.distance);
        let found = ((hit.distance - ahead) / dt).clamp(rise_speed.min(0.0), rise_speed.max(0.0));
        let path = (level - self.down * found).normalize_or_zero();
        Ok((hit.normal - path * path.dot(hit.normal)).normalize_or(hit.normal))
    }

    fn reach(&self) -> f32 {
        self.wheel.travel + self.wheel.radius
    }

    fn faces(&self, hit: &Hit) -> bool {
        -hit.normal.dot(self.down) >= MIN_FACING
    }

    /// Whether the hit of a cast is one that the wheel can roll onto.
    fn bears(&self, hit: &Hit, mount: Vec3) -> bool {
        hit.distance > 0.0 && self.faces(hit) && (hit.point - mount).dot(self.down) > self.drop
    }

    /// How far a cast from `mount` goes at most, if the ground is nearly the plane on which the wheel stood last.
    fn likely_limit(&self, mount: Vec3) -> Option<f32> {
        let (Hit { point, normal, .. }, Wheel { radius, width, .. }) = (*self.last?, *self.wheel);
        let tilt =
            if self.shape == WheelShape::Cylinder { normal.dot(self.rotation * Vec3::X).abs() } else { 0.0 };
        let extent = radius * (1.0 - tilt * tilt).max(0.0).sqrt() + 0.5 * width * tilt;
        let moved = (mount - point).reject_from_normalized(self.down).length();
        Some(
            ((mount - point).dot(normal) - extent) / -normal.dot(self.down)
                + LIKELY_BEND * moved
                + 1e-3 * radius,
        )
    }

    /// The ground for a wheel that hangs from `mount`.
    fn touch(&self, mount: Vec3) -> Result<Option<Hit>> {
        let (Wheel { radius, travel, width, .. }, down) = (*self.wheel, self.down);
        if !check::is_within(mount, MAX_COORDINATE) {
            return Ok(None);
        }
        let ray = || -> Result<_> {
            let hit = self.physics.raycast(Ray::new(mount, down), self.reach(), self.scope)?;
            Ok(hit.filter(|hit| self.faces(hit)))
        };
        let shape = match self.shape {
            WheelShape::Ray => return ray(),
            WheelShape::Sphere => ColliderShape::sphere(radius),
            WheelShape::Cylinder => ColliderShape::cylinder(radius, width),
        };
        let raised = mount - down * radius;
        let pose = |center| Pose::new(center, self.rotation * ONTO_AXLE);
        let cast = |limit| self.physics.cast_shape(&shape, pose(mount), down, limit, self.scope);
        // A cast that ends just past its hit rules out the triangles around that much sooner.
        let near =
            self.likely_limit(mount).filter(|limit| (0.0..travel).contains(limit)).map_or(Ok(None), cast)?;
        match near.map_or_else(|| cast(travel), |hit| Ok(Some(hit)))? {
            None => return Ok(None),
            Some(hit) if self.bears(&hit, mount) => {
                return Ok(Some(Hit { distance: hit.distance + radius, ..hit }));
            }
            Some(_) if !check::is_within(raised, MAX_COORDINATE) => return ray(),
            Some(_) => {}
        }

        // The wheel is beyond its travel, or something else is in the way. Look at every shape, from higher up.
        let mut nearest = ray()?;
        let mut offer = |shape: &ColliderShape| -> Result<bool> {
            let hits = self.physics.cast_shape_all(shape, pose(raised), down, self.reach(), self.scope)?;
            let first = hits.iter().find(|hit| self.bears(hit, mount)).copied();
            nearest = nearest.into_iter().chain(first).min_by(|a, b| a.distance.total_cmp(&b.distance));
            Ok(hits.iter().any(|hit| hit.triangle.is_some() && !self.bears(hit, mount)))
        };
        // A mesh gives one hit, so its wall may hide its floor.
        if offer(&shape)? && self.physics.supports(Feature::Shape(ShapeKind::Cylinder)) {
            offer(&ColliderShape::cylinder(radius, width * THIN))?;
        }
        Ok(nearest)
    }

    /// Gives a hit on an edge the normal with which a tyre bears on it.
    fn softened(&self, hit: Hit) -> Result<Hit> {
        let up = -self.down;
        if hit.normal.dot(up) >= ALIKE
            || self.surface_at(hit.point, &hit)?.is_some_and(|face| face.normal.dot(hit.normal) >= ALIKE)
        {
            return Ok(hit);
        }
        let mut normal = hit.normal;
        if self.shape == WheelShape::Cylinder {
            // A sharp rim would glance off a kerb that it meets at a shallow angle, where a tread climbs.
            normal = normal.reject_from_normalized(self.rotation * Vec3::X).normalize_or(up);
        }
        if normal.dot(up) < STEEPEST_EDGE.x {
            let away = normal.reject_from_normalized(up).normalize_or_zero();
            normal = up * STEEPEST_EDGE.x + away * STEEPEST_EDGE.y;
        }
        Ok(Hit { normal, ..hit })
    }

    /// Moves a hit along the ground to the middle of the tread. A cylinder's would else jump from rim to rim on level
    /// ground, and a leaning sphere's would lie far to the side of any real tyre.
    fn centered(&self, hit: Hit) -> Result<Hit> {
        let axle = self.rotation * Vec3::X;
        let across = axle.reject_from_normalized(hit.normal);
        let point = hit.point - across * ((hit.point - self.mount).dot(axle) / across.dot(axle).max(0.2));
        // A force beside a loose body would flip it.
        let is_beside =
            self.physics.colliders().is_dynamic(hit.entity) && self.surface_at(point, &hit)?.is_none();
        Ok(if is_beside { hit } else { Hit { point, ..hit } })
    }

    /// What a short ray against the normal of `hit` finds of its entity at `point`.
    fn surface_at(&self, point: Vec3, hit: &Hit) -> Result<Option<Hit>> {
        let margin = 0.1 * self.wheel.radius;
        let ray = Ray::new(check::clamped(point + hit.normal * margin, MAX_COORDINATE), -hit.normal);
        Ok(self.physics.raycast(ray, 2.0 * margin, self.scope)?.filter(|found| found.entity == hit.entity))
    }
}
