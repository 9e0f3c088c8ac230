//! Rapier needs a copy of a mesh for every scale, with a tree of its own, and its height field is one-sided.
//!
//! Its rigid contacts come from us, so it only gets the box around a mesh or height field, and this table leads
//! back to the engine's geometry. Soft bodies read rapier's triangles, so a world that has had one gets real meshes.

use std::borrow::Cow;
use std::sync::Arc;

use physics_design::Geometry;
use physics_design::glam::Vec3;
use rapier3d::parry::shape::{Shape, SharedShape, TypedShape};
use rustc_hash::FxHashMap;

use crate::collide::is_surface;
use crate::convert::to_shared_shape;

#[derive(Clone)]
struct Entry {
    /// Held so that no other shape gets its address.
    _form: SharedShape,
    geometry: Geometry,
    users: u32,
}

/// The geometry behind each of rapier's hulls, meshes and stand-ins, by address. It is never iterated.
#[derive(Clone, Default)]
pub(crate) struct Forms(Arc<FxHashMap<usize, Entry>>);

/// What rapier gets for `geometry`; `None` if its scale has squeezed it to nothing.
pub(crate) fn form_of(geometry: &Geometry, needs_triangles: bool) -> Option<SharedShape> {
    match geometry.local_bounds().filter(|_| is_surface(geometry) && !needs_triangles) {
        Some(bounds) => {
            // No shape of the engine has this type, so it marks a stand-in.
            let half = bounds.half_extents();
            Some(SharedShape::round_cuboid(half.x, half.y, half.z, 0.0))
        }
        None => to_shared_shape(geometry),
    }
}

/// Where the origin of `form` is in the frame of the `geometry` that it was made for.
pub(crate) fn origin_of(form: &dyn Shape, geometry: &Geometry) -> Vec3 {
    form.as_round_cuboid().and_then(|_| geometry.local_bounds()).map_or(Vec3::ZERO, |bounds| bounds.center())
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
            let new = || Entry { _form: form.clone(), geometry: geometry.clone(), users: 0 };
            Arc::make_mut(&mut self.0).entry(address(&**form)).or_insert_with(new).users += 1;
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

    /// `None` for the surface of a soft body.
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
