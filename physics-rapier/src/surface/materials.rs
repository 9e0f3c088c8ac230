//! The coefficients of one manifold.
//!
//! A manifold has one of each, and its points may lie on triangles of different materials. It gets their mean, weighted
//! by the load that each point bore in the last step, so the whole force of friction is what the points would give.

use physics_design::glam::Vec3;
use physics_design::{Aabb, Material, MixedMaterial};
use physics_lite::pieces::{Convex, Core, Piece, numbered_triangles_in, separation};
use rapier3d::prelude::SolverContact;

use super::ROLLING_ARM;
use crate::collide::grown;
use crate::contact::{ContactEdit, Side, anchor};
use crate::corrections::rolling::rolling_radius;

/// A contact is at most this far from its triangle, in metres.
const REACH: f32 = 0.01;
/// A point is read this far towards the middle of its patch, in metres. A box that is flush with the border of a material
/// then stands on that alone.
const INSET: f32 = 2e-3;

/// For a pair of which at least one shape has a [`SurfaceDesc`](physics_design::SurfaceDesc).
pub(crate) fn mixed(contact: &ContactEdit<'_, '_>) -> Option<MixedMaterial> {
    let has_table =
        |side: &Side<'_>| side.shape.desc.surface.as_ref().is_some_and(|it| it.materials.is_some());
    let contacts = Some(&contact.manifold.solver_contacts).filter(|_| contact.sides.iter().any(has_table))?;
    let load = |it: &SolverContact| {
        contact
            .manifold
            .manifold
            .points
            .get(it.contact_indices()[0] as usize)
            .map_or(0.0, |it| it.data.impulse)
    };
    let (total, count) = (contacts.iter().map(load).sum::<f32>(), contacts.len() as f32);
    let middles = [0, 1].map(|side| contacts.iter().map(|it| anchor(it, side)).sum::<Vec3>() / count);
    let mut mean: Option<(MixedMaterial, MixedMaterial)> = None;
    for it in contacts.iter() {
        let [a, b] = [0, 1].map(|side| {
            material_at(&contact.sides[side], anchor(it, side).move_towards(middles[side], INSET))
        });
        let (own, share) = (a.mix(&b), if total > 0.0 { load(it) / total } else { count.recip() });
        // Summing differences from the first keeps the bits of a patch that is on one material.
        let (first, sum) = mean.get_or_insert((own, own));
        sum.static_friction += share * (own.static_friction - first.static_friction);
        sum.dynamic_friction += share * (own.dynamic_friction - first.dynamic_friction);
        sum.restitution += share * (own.restitution - first.restitution);
        sum.rolling_resistance += share * (own.rolling_resistance - first.rolling_resistance);
    }
    let (_, mut sum) = mean?;
    for value in [&mut sum.static_friction, &mut sum.dynamic_friction, &mut sum.restitution] {
        *value = value.max(0.0);
    }
    Some(sum)
}

/// Of triangles that are as near as each other, the lowest counts.
fn material_at(side: &Side<'_>, point: Vec3) -> Material {
    let desc = &side.shape.desc;
    let Some(table) = desc.surface.as_ref().and_then(|it| it.materials.as_ref()) else {
        return desc.material;
    };
    let point = side.pose.inverse_transform_point(point);
    let dot = Convex { position: point.as_dvec3(), core: Core::Point, radius: 0.0, reach: 0.0 };
    let mut nearest = None;
    numbered_triangles_in(
        &desc.geometry,
        grown(Aabb::around(point, Vec3::ZERO), REACH),
        &mut |id, corners| {
            let triangle = Piece::Convex(Convex::triangle(corners.map(Vec3::as_dvec3)));
            let found = (separation(&dot, &triangle, None).distance.abs(), id);
            if nearest.is_none_or(|nearest| found < nearest) {
                nearest = Some(found);
            }
        },
    );
    nearest.and_then(|(_, id)| table.get(&desc.geometry, id)).map_or(desc.material, |it| it.material)
}

/// Leaves word for the next step of the torque against rolling. The radius is that of the larger body that can roll.
pub(crate) fn resist_rolling(contact: &mut ContactEdit<'_, '_>, resistance: f32) -> Option<()> {
    let deepest = contact.deepest()?;
    let radius = |index: usize| {
        let side = &contact.sides[index];
        let is_dynamic = side.shape.kind == physics_design::ColliderKind::Dynamic;
        if is_dynamic {
            rolling_radius(side, anchor(&deepest, index), -contact.normal_from(index))
        } else {
            0.0
        }
    };
    let arm = resistance * radius(0).max(radius(1));
    *contact.manifold.user_data |= arm.to_bits() & ROLLING_ARM;
    Some(())
}
