//! Rays. Each shape is tested by the exact routines of `physics-design`, since parry's miss, stray and leak.

use std::cell::Cell;

use physics_design::glam::Vec3;
use physics_design::{RayCast, ShapeFilter, ShapeHit, TriangleId, TriangleRay};

use super::{accepted, keep_nearest};
use crate::convert::Surface;
use crate::scene::{Classes, Scene, Shape, Sweep, nearest_leaves};

pub(crate) fn closest(scene: &Scene, ray: &RayCast, filter: &ShapeFilter<'_>) -> Option<ShapeHit> {
    let mut best = None;
    search(scene, ray, filter, |hit| keep_nearest(&mut best, hit));
    complete(scene.shape(best?.shape.index())?, ray, best?)
}

pub(crate) fn any(scene: &Scene, ray: &RayCast, filter: &ShapeFilter<'_>) -> bool {
    let mut is_hit = false;
    search(scene, ray, filter, |_| {
        is_hit = true;
        -1.0
    });
    is_hit
}

pub(crate) fn all(scene: &Scene, ray: &RayCast, filter: &ShapeFilter<'_>, hits: &mut Vec<ShapeHit>) {
    search(scene, ray, filter, |hit| {
        hits.extend(scene.shape(hit.shape.index()).and_then(|shape| complete(shape, ray, hit)));
        ray.max_distance
    });
}

/// A ray against one shape.
pub(crate) fn cast_at(shape: &Shape, ray: &RayCast) -> Option<ShapeHit> {
    let (distance, triangle) = distance(shape, ray)?;
    complete(shape, ray, ShapeHit::new(shape.id, distance, Vec3::ZERO, Vec3::ZERO).with_triangle(triangle))
}

/// Calls `found` with hits that lack their point and normal. It returns how far to look from then on.
#[inline]
fn search(scene: &Scene, ray: &RayCast, filter: &ShapeFilter<'_>, mut found: impl FnMut(ShapeHit) -> f32) {
    let sweep = Sweep::new(ray.origin, Vec3::ZERO, ray.direction);
    let limit = Cell::new(ray.max_distance);
    scene.index().along(Classes::accepted_by(filter), &sweep, &limit, |slot| {
        if let Some(shape) = accepted(scene, slot, filter)
            && let Some((distance, triangle)) =
                distance(shape, &RayCast::new(ray.origin, ray.direction, limit.get()))
        {
            limit.set(found(
                ShapeHit::new(shape.id, distance, Vec3::ZERO, Vec3::ZERO).with_triangle(triangle),
            ));
        }
    });
}

#[inline]
fn distance(shape: &Shape, ray: &RayCast) -> Option<(f32, Option<TriangleId>)> {
    let Some(surface) = Surface::of(&shape.desc.geometry) else {
        return Some((shape.desc.geometry.ray_distance(shape.pose, ray)?, None));
    };
    let local = TriangleRay::new(shape.pose, surface.scale, ray);
    let sweep = Sweep::new(local.origin(), local.margin(surface.bounds()), local.direction());
    let limit = Cell::new(ray.max_distance);
    let mut best: Option<(f32, Option<TriangleId>)> = None;
    nearest_leaves(
        surface.tree(),
        |node| sweep.entry(node),
        &limit,
        |leaf| {
            let id = TriangleId(leaf);
            if let Some(distance) =
                surface.triangle(id).and_then(|corners| local.distance(corners, limit.get()))
                && best.is_none_or(|best| (distance, Some(id)) < best)
            {
                best = Some((distance, Some(id)));
                limit.set(distance);
            }
        },
    );
    best
}

fn complete(shape: &Shape, ray: &RayCast, hit: ShapeHit) -> Option<ShapeHit> {
    let normal = match Surface::of(&shape.desc.geometry).zip(hit.triangle) {
        Some((surface, id)) => TriangleRay::new(shape.pose, surface.scale, ray).normal(surface.triangle(id)?),
        None => shape.desc.geometry.raycast_solid(shape.pose, ray)?.normal,
    };
    Some(
        ShapeHit::new(hit.shape, hit.distance, ray.point_at(hit.distance), normal)
            .with_triangle(hit.triangle),
    )
}
