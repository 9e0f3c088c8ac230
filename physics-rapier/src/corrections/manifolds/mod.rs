//! Parry's manifolds are not good enough to rest on. They have one point for a capsule or a cylinder on its side,
//! with a normal that is off by degrees; only four corners of a hull's face; and none that can be trusted on a
//! triangle that is much larger or smaller than the body.
//!
//! Rapier gets its manifolds from [`crate::collide`] instead. Two boxes, two balls and soft bodies stay with parry.

mod update;

use std::sync::Arc;

use physics_design::ShapeKind;
use physics_design::glam::Vec3;
use rapier3d::math::Pose;
use rapier3d::parry::query::details::NormalConstraints;
use rapier3d::parry::query::{
    ClosestPoints, Contact, ContactManifoldsWorkspace, DefaultQueryDispatcher as Parry, NonlinearRigidMotion,
    PersistentQueryDispatcher, QueryDispatcher, ShapeCastHit, ShapeCastOptions, ShapeDistance,
    ShapeIntersection, Unsupported,
};
use rapier3d::parry::shape::Shape;
use rapier3d::prelude::{ContactData, ContactManifold, ContactManifoldData, NarrowPhase};

use self::update::drop_idle;
use super::refresh::{self, Placed};
use super::soft_on_triangles::SoftPair;
use super::stand_ins::Forms;
use super::triangle_cache::TriangleCache;
use super::warm_start::forget_stale;
use super::{CONTACT_RANGE, rolling};
use crate::collide::{Scratch, is_better_target};
use crate::convert::from_rapier_pose;

#[derive(Clone)]
struct Dispatcher {
    forms: Forms,
    triangles: Arc<TriangleCache>,
    substeps: f32,
    /// Whether a shape has changed in place, so that no points are good any more.
    is_patched: bool,
}

/// What rapier has been handed to find manifolds with.
#[derive(Default)]
pub(crate) struct Dispatch {
    handed: Option<Dispatcher>,
    triangles: Arc<TriangleCache>,
}

impl Clone for Dispatch {
    /// A copy of a world hands over its own.
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Dispatch {
    /// Comes before each of rapier's steps. `is_patched` says that a shape has changed without rapier being told.
    pub(crate) fn prepare(
        &mut self,
        narrow_phase: &mut NarrowPhase,
        forms: &Forms,
        substeps: f32,
        is_patched: bool,
    ) {
        self.triangles.begin_step();
        if !self.handed.as_ref().is_some_and(|it| {
            it.forms.is_shared_with(forms) && (it.substeps, it.is_patched) == (substeps, is_patched)
        }) {
            let dispatcher =
                Dispatcher { forms: forms.clone(), triangles: self.triangles.clone(), substeps, is_patched };
            narrow_phase.set_query_dispatcher(self.handed.insert(dispatcher).clone());
        }
    }

    /// Comes before an edit of the table of forms, which would otherwise have to copy it.
    pub(crate) fn release(&mut self, narrow_phase: &mut NarrowPhase) {
        if self.handed.take().is_some() {
            narrow_phase.set_query_dispatcher(Parry);
        }
    }
}

impl PersistentQueryDispatcher<ContactManifoldData, ContactData> for Dispatcher {
    fn contact_manifolds(
        &self,
        relative: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
        prediction: f32,
        manifolds: &mut Vec<ContactManifold>,
        workspace: &mut Option<ContactManifoldsWorkspace>,
    ) -> Result<(), Unsupported> {
        let Some((a, b)) = self.forms.geometry(first).zip(self.forms.geometry(second)) else {
            return match SoftPair::new(&self.forms, relative, first, second) {
                Some(pair) => {
                    pair.update(prediction, manifolds);
                    Ok(())
                }
                None => Parry.contact_manifolds(relative, first, second, prediction, manifolds, workspace),
            };
        };
        // Rapier looks farther ahead for a fast body near soft ones, which would make it hit what it only passes.
        let margin = prediction.min(CONTACT_RANGE);
        if a.kind() == b.kind() && matches!(a.kind(), ShapeKind::Cuboid | ShapeKind::Sphere) {
            manifolds.iter_mut().for_each(|manifold| forget_stale(manifold, self.substeps));
            Parry.contact_manifolds(relative, first, second, margin, manifolds, workspace)?;
            if a.kind() == ShapeKind::Sphere {
                manifolds.iter_mut().for_each(rolling::add_spare_point);
            }
        } else if self.are_far_apart([(first, &a), (second, &b)], relative, margin)
            && manifolds.iter().all(|it| it.points.is_empty())
        {
            drop_idle(manifolds, 0);
        } else {
            let is_flipped = !is_better_target(&a, &b);
            let (relative, sides) = (from_rapier_pose(relative), [(first, &*a), (second, &*b)]);
            let (target, own) = (sides[usize::from(is_flipped)], sides[usize::from(!is_flipped)]);
            let pose = if is_flipped { relative.inverse() } else { relative };
            let placed = Placed { own: own.1, target: target.1, pose, is_flipped };
            let kept = if self.is_patched {
                Err(f32::INFINITY)
            } else {
                refresh::try_refresh(manifolds, &placed, self.substeps)
            };
            if let Err(travel) = kept {
                Scratch::with(|scratch| {
                    self.update(&placed, [own.0, target.0], margin, travel, manifolds, scratch)
                });
            }
        }
        Ok(())
    }

    fn contact_manifold_convex_convex(
        &self,
        at: &Pose,
        a: &dyn Shape,
        b: &dyn Shape,
        a_normals: Option<&dyn NormalConstraints>,
        b_normals: Option<&dyn NormalConstraints>,
        within: f32,
        manifold: &mut ContactManifold,
    ) -> Result<(), Unsupported> {
        Parry.contact_manifold_convex_convex(at, a, b, a_normals, b_normals, within, manifold)
    }
}

impl QueryDispatcher for Dispatcher {
    fn intersection_test(
        &self,
        at: &Pose,
        a: &dyn Shape,
        b: &dyn Shape,
    ) -> Result<ShapeIntersection, Unsupported> {
        Parry.intersection_test(at, a, b)
    }

    fn distance(&self, at: &Pose, a: &dyn Shape, b: &dyn Shape) -> Result<ShapeDistance, Unsupported> {
        Parry.distance(at, a, b)
    }

    fn contact(
        &self,
        at: &Pose,
        a: &dyn Shape,
        b: &dyn Shape,
        within: f32,
    ) -> Result<Option<Contact>, Unsupported> {
        Parry.contact(at, a, b, within)
    }

    fn closest_points(
        &self,
        at: &Pose,
        a: &dyn Shape,
        b: &dyn Shape,
        within: f32,
    ) -> Result<ClosestPoints, Unsupported> {
        Parry.closest_points(at, a, b, within)
    }

    fn cast_shapes(
        &self,
        at: &Pose,
        velocity: Vec3,
        a: &dyn Shape,
        b: &dyn Shape,
        options: ShapeCastOptions,
    ) -> Result<Option<ShapeCastHit>, Unsupported> {
        Parry.cast_shapes(at, velocity, a, b, options)
    }

    /// Only rapier's continuous collision asks for this, and that is switched off.
    fn cast_shapes_nonlinear(
        &self,
        _: &NonlinearRigidMotion,
        _: &dyn Shape,
        _: &NonlinearRigidMotion,
        _: &dyn Shape,
        _: f32,
        _: f32,
        _: bool,
    ) -> Result<Option<ShapeCastHit>, Unsupported> {
        Err(Unsupported)
    }
}

#[cfg(test)]
mod tests {
    use crate::corrections::bare::*;

    #[test]
    fn bare_rapier_keeps_a_can_moving_that_was_laid_down_at_rest() {
        let mut bare = Bare::with_floor();
        let lay = |index: u8| {
            let turn = Quat::from_rotation_y(index.into())
                * Quat::from_rotation_x(std::f32::consts::FRAC_PI_2)
                * Quat::from_rotation_y(index.into());
            bare.add(
                body_at(4.0 * f32::from(index), 0.033, 0.2).rotation(turn.to_scaled_axis()),
                ColliderBuilder::cylinder(0.06, 0.033),
            )
        };
        let cans: Vec<_> = (0..8).map(lay).collect();
        bare.after(300, cans[0]);
        let farthest = (0..8_u8)
            .map(|it| {
                bare.0.bodies[cans[usize::from(it)]].translation().distance(Vec3::new(
                    4.0 * f32::from(it),
                    0.033,
                    0.2,
                ))
            })
            .fold(0.0, f32::max);
        assert!(farthest > 0.02, "{farthest} m");
    }

    #[test]
    fn bare_rapier_stands_a_barrel_on_a_sliver_of_its_end() {
        let mut bare = Bare::new();
        bare.fix(Vec3::ZERO, ColliderBuilder::new(rapier3d::prelude::SharedShape::halfspace(Vec3::Y)));
        let corner = |index: u8| {
            Quat::from_rotation_y(f32::from(index / 2) * std::f32::consts::TAU / 32.0)
                * Vec3::new(0.5, f32::from(index % 2) - 0.5, 0.0)
        };
        let hull = ColliderBuilder::convex_hull(&(0..64).map(corner).collect::<Vec<_>>()).unwrap();
        let barrel = bare.add(body_at(0.0, 0.5, 0.0), hull);
        let tilt = bare.peak(60, barrel, |barrel| (*barrel.rotation() * Vec3::Y).with_y(0.0).length());
        assert!(tilt > 0.01, "{tilt} rad");
    }
}
