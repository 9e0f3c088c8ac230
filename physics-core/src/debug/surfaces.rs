//! Arrows for one-way shapes and moving surfaces, in the colour of their shape.

use std::f32::consts::PI;

use physics_design::glam::Vec3;
use physics_design::{Aabb, Geometry, SurfaceDesc};

use super::wireframe::Pen;

/// The length of an arrow, in metres.
const LENGTH: f32 = 0.5;
/// How far an arrow along a surface is drawn above it, in metres.
const HOVER: f32 = 0.05;

impl Pen<'_> {
    /// A one-way shape has an arrow out of the side that holds, a belt one along its top, and a turning surface an arc
    /// about its axis.
    pub(super) fn surface(&mut self, surface: &SurfaceDesc, geometry: &Geometry) {
        let bounds = geometry.local_bounds().unwrap_or(Aabb::around(Vec3::ZERO, Vec3::ZERO));
        let side = |outward: Vec3| bounds.center() + outward * bounds.half_extents();
        if let Some(direction) = surface.one_way {
            self.arrow(side(direction), direction * LENGTH);
        }
        if let Some(direction) = surface.velocity.linear.try_normalize() {
            self.arrow(side(Vec3::Y) + Vec3::Y * HOVER, direction * LENGTH);
        }
        if let Some(axis) = surface.velocity.angular.try_normalize() {
            let center = axis * (side(axis).dot(axis) + HOVER);
            let first = axis.any_orthonormal_vector() * (0.5 * LENGTH);
            self.arc(center, first, axis.cross(first), 1.5 * PI);
            self.arrow(center - axis.cross(first), first * 0.5);
        }
    }

    fn arrow(&mut self, from: Vec3, way: Vec3) {
        let (tip, barb) = (from + way, way.normalize().any_orthonormal_vector() * (0.15 * way.length()));
        self.line(from, tip);
        for barb in [barb, -barb] {
            self.line(tip, tip - way * 0.25 + barb);
        }
    }
}
