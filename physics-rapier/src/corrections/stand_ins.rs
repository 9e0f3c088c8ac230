//! Rapier needs a copy of a mesh or hull for every scale, and its height field is one-sided and cannot be shared.
//!
//! Their contacts come from us, so it only gets something with the right bounds, and this table leads back to the
//! engine's geometry. Soft bodies ask a convex shape for its surface, so a world that has had one gets real hulls.

use std::borrow::Cow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use physics_design::glam::Vec3;
use physics_design::sort::Sort;
use physics_design::{Aabb, ConvexHull, Geometry};
use rapier3d::parry::shape::{Shape, SharedShape, TypedShape};
use rustc_hash::FxHashMap;

use crate::collide::{ball_around, is_surface};
use crate::convert::to_shared_shape;

/// A height field's stand-in reaches beyond its heights by the field's width, and at least by this many metres.
const HEADROOM: f32 = 16.0;
/// Among soft bodies, the origin of a stand-in for triangles is this far below them, in metres.
const ORIGIN_DEPTH: f32 = 16.0;

#[derive(Clone)]
struct Entry {
    /// Held so that no other shape gets its address.
    _form: SharedShape,
    geometry: Geometry,
    users: u32,
    serial: u64,
    /// The centre and radius of a ball around a hull, which spare a look at the hull itself.
    ball: Option<(Vec3, f32)>,
}

/// The geometry behind each of rapier's hulls and stand-ins, by address. It is never iterated.
#[derive(Clone, Default)]
pub(crate) struct Forms(Arc<FxHashMap<usize, Entry>>);

/// Whether the form of `geometry` depends on there being soft bodies.
pub(crate) fn has_stand_in(geometry: &Geometry) -> bool {
    is_surface(geometry) || matches!(geometry, Geometry::ConvexHull { .. })
}

/// What rapier gets for `geometry`.
pub(crate) fn form_of(geometry: &Geometry, has_soft_bodies: bool) -> Option<SharedShape> {
    if let (Geometry::ConvexHull { hull, scale }, false) = (geometry, has_soft_bodies) {
        return Some(rounded_box(hull, *scale));
    }
    to_shared_shape(geometry).or_else(|| {
        let bounds = room_of(geometry)?;
        let mut half = bounds.half_extents();
        if matches!(geometry, Geometry::HeightField { .. }) {
            half.y = height_of(geometry) + HEADROOM.max(2.0 * half.x.max(half.z));
        }
        // Rapier drops the contacts of a soft volume with a collider whose origin is inside it.
        let rise = if has_soft_bodies { center_of(geometry).y - bounds.min.y + ORIGIN_DEPTH } else { 0.0 };
        // Two opposite corners. A soft body would be pushed out of a box, or anything else that has an inside.
        let corners = vec![Vec3::Y * rise - half, Vec3::Y * rise + half];
        Some(SharedShape::polyline(corners, Some(vec![[0, 0], [1, 1]])))
    })
}

/// The box that a stand-in is made for. That of voxels is the whole grid, so that it holds any edit.
fn room_of(geometry: &Geometry) -> Option<Aabb> {
    let Geometry::Voxels { voxels, scale } = geometry else { return geometry.local_bounds() };
    Some(Aabb::from_points([Vec3::ZERO, Vec3::from(voxels.size().map(|side| side as f32)) * *scale]))
}

/// Whether a stand-in also holds `geometry`, which differs by a patch from what it was made for.
pub(crate) fn has_room_for(form: &dyn Shape, geometry: &Geometry) -> bool {
    matches!(geometry, Geometry::Voxels { .. })
        || height_of(geometry) <= form.compute_local_aabb().half_extents().y
}

/// Where the origin of `form` is in the frame of the `geometry` that it was made for.
pub(crate) fn origin_of(form: &dyn Shape, geometry: &Geometry) -> Vec3 {
    match form.as_typed_shape() {
        TypedShape::RoundCuboid(_) => center_of(geometry),
        TypedShape::Polyline(corners) => center_of(geometry) - corners.local_aabb().center(),
        _ => Vec3::ZERO,
    }
}

/// The middle of a stand-in, in the frame of its geometry. A patch does not move it.
fn center_of(geometry: &Geometry) -> Vec3 {
    let bounds = room_of(geometry).filter(|_| !matches!(geometry, Geometry::HeightField { .. }));
    bounds.map_or(Vec3::ZERO, |bounds| bounds.center())
}

/// How far the shape reaches up or down from its origin.
fn height_of(geometry: &Geometry) -> f32 {
    geometry.local_bounds().map_or(0.0, |bounds| bounds.max.y.max(-bounds.min.y))
}

/// The box around a hull, with its corners rounded as far as the hull allows. A rock's bounds then stay tight as it
/// turns.
fn rounded_box(hull: &ConvexHull, scale: Vec3) -> SharedShape {
    let bounds = hull.bounds().scaled(scale);
    let (center, half) = (bounds.center(), bounds.half_extents());
    let mut radius = half.min_element();
    for &vertex in hull.vertices() {
        // Its distances to the nearest faces of the box. With a radius up to the middle one, it is inside.
        let gaps = (half - (vertex * scale - center).abs()).max(Vec3::ZERO);
        let mut sorted = gaps.to_array();
        sorted.total_sort_by(f32::total_cmp);
        // Else the largest radius solves the sum of (radius - gap)² = radius², over the two or three gaps below it.
        let [a, b, c] = sorted;
        let (at_edge, sum) = (a + b + (2.0 * a * b).sqrt(), a + b + c);
        let at_corner = || 0.5 * (sum + (sum * sum - 2.0 * gaps.length_squared()).max(0.0).sqrt());
        radius = radius.min(if at_edge <= c { at_edge } else { at_corner() });
    }
    let core = half - radius;
    SharedShape::round_cuboid(core.x, core.y, core.z, radius)
}

fn next_serial() -> u64 {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    COUNT.fetch_add(1, Ordering::Relaxed)
}

fn address(form: &dyn Shape) -> usize {
    std::ptr::from_ref(form).addr()
}

fn primitive(form: &dyn Shape) -> Option<Geometry> {
    Some(match form.as_typed_shape() {
        TypedShape::Ball(ball) => Geometry::Sphere { radius: ball.radius },
        TypedShape::Cuboid(cuboid) => Geometry::Cuboid { half_extents: cuboid.half_extents },
        TypedShape::Capsule(it) => Geometry::Capsule { radius: it.radius, half_segment: it.segment.b.y },
        TypedShape::Cylinder(it) => Geometry::Cylinder { radius: it.radius, half_height: it.half_height },
        TypedShape::Cone(it) => Geometry::Cone { radius: it.radius, half_height: it.half_height },
        TypedShape::HalfSpace(_) => Geometry::Plane,
        _ => return None,
    })
}

impl Forms {
    /// Notes one more collider with `form`.
    pub(crate) fn add(&mut self, form: &SharedShape, geometry: &Geometry) {
        if primitive(&**form).is_none() {
            let new = || Entry {
                _form: form.clone(),
                geometry: geometry.clone(),
                users: 0,
                serial: next_serial(),
                ball: ball_around(geometry)
                    .map(|(center, radius)| (center - origin_of(&**form, geometry), radius)),
            };
            Arc::make_mut(&mut self.0).entry(address(&**form)).or_insert_with(new).users += 1;
        }
    }

    /// Has a stand-in, which is never shared, lead to other geometry.
    pub(crate) fn replace(&mut self, form: &dyn Shape, geometry: &Geometry) {
        if let Some(entry) = Arc::make_mut(&mut self.0).get_mut(&address(form)) {
            (entry.geometry, entry.serial) = (geometry.clone(), next_serial());
        }
    }

    pub(crate) fn remove(&mut self, form: &dyn Shape) {
        let key = address(form);
        match self.0.get(&key).map(|entry| entry.users) {
            None => {}
            Some(1) => _ = Arc::make_mut(&mut self.0).remove(&key),
            Some(_) => _ = Arc::make_mut(&mut self.0).entry(key).and_modify(|entry| entry.users -= 1),
        }
    }

    /// The centre and radius of a ball around a hull, in the frame of its form; `None` for any other form.
    #[inline]
    pub(crate) fn ball_around(&self, form: &dyn Shape) -> Option<(Vec3, f32)> {
        self.0.get(&address(form))?.ball
    }

    /// Whether the two are one table, which neither has edited since one was cloned from the other.
    pub(crate) fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// A number that no other geometry of this process gets, unlike an address. Primitives have none.
    pub(crate) fn serial(&self, form: &dyn Shape) -> Option<u64> {
        Some(self.0.get(&address(form))?.serial)
    }

    /// `None` for the surface of a soft body.
    #[inline]
    pub(crate) fn geometry(&self, form: &dyn Shape) -> Option<Cow<'_, Geometry>> {
        primitive(form).map(Cow::Owned).or_else(|| Some(Cow::Borrowed(&self.0.get(&address(form))?.geometry)))
    }
}

#[cfg(test)]
mod tests {
    use crate::corrections::bare::*;

    #[test]
    fn bare_rapier_lets_a_ball_up_through_a_height_field() {
        let mut bare = Bare::weightless();
        let field = rapier3d::parry::shape::HeightField::with_flags(
            rapier3d::parry::utils::Array2::zeros(5, 5),
            Vec3::splat(8.0),
            rapier3d::parry::shape::HeightFieldFlags::FIX_INTERNAL_EDGES,
        );
        bare.fix(Vec3::ZERO, ColliderBuilder::new(rapier3d::prelude::SharedShape::new(field)));
        let ball = bare.add(body_at(0.3, -1.0, 0.6).linvel(Vec3::Y), ColliderBuilder::ball(0.25));
        let height = bare.after(120, ball).translation().y;
        assert!(height > 0.0, "{height} m");
    }
}
