//! A convex shape or a point against one shape of the scene, of any kind.

use std::cell::Cell;

use physics_design::glam::Vec3;
use physics_design::{Aabb, Geometry, Pose, ShapeHit, ShapePenetration, TriangleId};
use rapier3d::parry::partitioning::BvhNode;

use super::Convex;
use super::convex::{self, Contact, Piece};
use crate::convert::{Surface, to_parry_aabb};
use crate::scene::{Shape, Sweep, nearest_leaves};

/// Whether two shapes share a point. Never, if neither is convex.
pub(crate) fn shapes_overlap(a: &Shape, b: &Shape) -> bool {
    let test = |a: &Shape, b| Some(overlaps_shape(&Convex::new(&a.desc.geometry, a.pose)?, b));
    test(a, b).or_else(|| test(b, a)).unwrap_or(false)
}

pub(super) fn overlaps_shape(convex: &Convex<'_>, shape: &Shape) -> bool {
    match Surface::of(&shape.desc.geometry) {
        Some(surface) => {
            triangles_near(convex, surface, shape.pose).any(|(_, piece)| convex::overlap(convex, &piece))
        }
        None => solid(shape).is_some_and(|piece| convex::overlap(convex, &piece)),
    }
}

pub(super) fn holds_point(point: Vec3, shape: &Shape) -> bool {
    solid(shape).is_some_and(|piece| convex::overlap(&Convex::point(point), &piece))
}

pub(super) fn penetration_of_shape(convex: &Convex<'_>, shape: &Shape) -> Option<ShapePenetration> {
    let (contact, triangle) = match Surface::of(&shape.desc.geometry) {
        Some(surface) => triangles_near(convex, surface, shape.pose)
            .filter_map(|(id, piece)| Some((convex::penetration(convex, &piece)?, Some(id))))
            .max_by(|(a, a_id), (b, b_id)| a.distance.total_cmp(&b.distance).then(b_id.cmp(a_id)))?,
        None => (convex::penetration(convex, &solid(shape)?)?, None),
    };
    Some(
        ShapePenetration::new(shape.id, contact.distance as f32, contact.normal, contact.point)
            .with_triangle(triangle),
    )
}

pub(crate) fn cast_at_shape(
    convex: &Convex<'_>,
    direction: Vec3,
    max_distance: f32,
    shape: &Shape,
) -> Option<ShapeHit> {
    let test = |piece: &Piece<'_>, limit| convex::cast(convex, direction, limit, piece);
    let Some(surface) = Surface::of(&shape.desc.geometry) else {
        return Some(to_hit(shape, test(&solid(shape)?, max_distance)?));
    };
    let bounds = unscaled_bounds(convex, surface, shape.pose);
    let local_direction = shape.pose.rotation.conjugate() * direction / surface.scale;
    let sweep = Sweep::new(bounds.center(), bounds.half_extents(), local_direction);
    nearest_triangle(shape, surface, max_distance, |node| sweep.entry(node), test)
}

pub(super) fn closest_on_shape(point: Vec3, max_distance: f32, shape: &Shape) -> Option<ShapeHit> {
    let test = |piece: &Piece<'_>, limit| {
        Some(convex::closest_point(point, piece)).filter(|contact| contact.distance as f32 <= limit)
    };
    let Some(surface) = Surface::of(&shape.desc.geometry) else {
        return Some(to_hit(shape, test(&solid(shape)?, max_distance)?));
    };
    let local = shape.pose.inverse_transform_point(point);
    let distance = |node: &BvhNode| {
        let bounds = Aabb { min: node.mins(), max: node.maxs() }.scaled(surface.scale);
        local.distance(local.clamp(bounds.min, bounds.max)) * 0.9999 - 1e-4
    };
    nearest_triangle(shape, surface, max_distance, distance, test)
}

/// Visits the convex pieces of `geometry` at `pose`: itself, or its triangles. A plane has none.
pub(crate) fn for_each_piece(geometry: &Geometry, pose: Pose, mut visit: impl FnMut(&Convex<'_>)) {
    if let Some(surface) = Surface::of(geometry) {
        surface.triangles().for_each(|(_, corners)| visit(&Convex::triangle(corners, surface.scale, pose)));
    } else if let Some(convex) = Convex::new(geometry, pose) {
        visit(&convex);
    }
}

fn solid(shape: &Shape) -> Option<Piece<'_>> {
    Piece::solid(&shape.desc.geometry, shape.pose)
}

fn triangle(surface: Surface<'_>, pose: Pose, id: TriangleId) -> Option<Piece<'static>> {
    Some(Piece::Convex(Convex::triangle(surface.triangle(id)?, surface.scale, pose)))
}

fn to_hit(shape: &Shape, contact: Contact) -> ShapeHit {
    ShapeHit::new(shape.id, contact.distance as f32, contact.point, contact.normal)
}

/// A box around `convex` in the space of the tree of `surface` at `pose`.
fn unscaled_bounds(convex: &Convex<'_>, surface: Surface<'_>, pose: Pose) -> Aabb {
    let bounds = convex.within(pose.into()).bounds();
    let rounding = 1e-5 + 2e-6 * bounds.min.abs().max(bounds.max.abs()).max_element();
    Aabb { min: bounds.min - rounding, max: bounds.max + rounding }.scaled(surface.scale.recip())
}

fn triangles_near<'a>(
    convex: &Convex<'_>,
    surface: Surface<'a>,
    pose: Pose,
) -> impl Iterator<Item = (TriangleId, Piece<'static>)> + use<'a> {
    let bounds = to_parry_aabb(unscaled_bounds(convex, surface, pose));
    let reaches =
        move |node: &BvhNode| (node.mins().cmple(bounds.maxs) & bounds.mins.cmple(node.maxs())).all();
    surface
        .tree()
        .leaves(reaches)
        .map(TriangleId)
        .filter_map(move |id| Some((id, triangle(surface, pose, id)?)))
}

/// The triangle with the least distance by `test`; of equal ones, the first.
fn nearest_triangle(
    shape: &Shape,
    surface: Surface<'_>,
    max_distance: f32,
    node_distance: impl Fn(&BvhNode) -> f32,
    test: impl Fn(&Piece<'_>, f32) -> Option<Contact>,
) -> Option<ShapeHit> {
    let limit = Cell::new(max_distance);
    let mut best: Option<(Contact, TriangleId)> = None;
    nearest_leaves(surface.tree(), node_distance, &limit, |leaf| {
        let id = TriangleId(leaf);
        if let Some(contact) = triangle(surface, shape.pose, id).and_then(|piece| test(&piece, limit.get()))
            && best.is_none_or(|(best, best_id)| (contact.distance, id) < (best.distance, best_id))
        {
            best = Some((contact, id));
            limit.set(contact.distance as f32);
        }
    });
    best.map(|(contact, id)| to_hit(shape, contact).with_triangle(Some(id)))
}
