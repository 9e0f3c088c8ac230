//! A world as plain lists, answered by brute force.

use std::collections::{BTreeMap, BTreeSet};

use physics_design::exhaustive::GeometryView;
use physics_design::{
    ColliderDesc, ColliderId, ColliderKind, Geometry, ICollider, IPhysicsManager, Pose, RayCast, ShapeDesc,
    ShapeFilter, ShapeHit, ShapeId, ShapePair, TriangleId, TriangleRay, glam::Vec3,
};

use crate::narrow_phase::{self, Contact, Convex, MeshFrame, Piece};
use crate::world::LiteWorld;

#[derive(Default)]
pub(super) struct Twin {
    pub(super) colliders: BTreeMap<ColliderId, ColliderDesc>,
    pub(super) shapes: BTreeMap<ShapeId, (ColliderId, ShapeDesc)>,
}

impl Twin {
    /// A world with the same content and no history.
    pub(super) fn build(&self) -> LiteWorld {
        let mut world = LiteWorld::default();
        for (&id, desc) in &self.colliders {
            world.add_collider(id, desc);
        }
        for (&id, (collider, desc)) in self.shapes.iter().rev() {
            world.add_shape(*collider, id, desc);
        }
        world
    }

    pub(super) fn trigger_pairs(&self) -> BTreeSet<ShapePair> {
        let mut pairs = BTreeSet::new();
        for (&a, (a_collider, a_desc)) in &self.shapes {
            let Some(convex) = Convex::new(&a_desc.geometry, self.pose(a)) else { continue };
            for (&b, (b_collider, b_desc)) in &self.shapes {
                if a_collider != b_collider
                    && (a_desc.is_trigger || b_desc.is_trigger)
                    && [a_collider, b_collider]
                        .iter()
                        .any(|id| self.colliders[id].kind != ColliderKind::Static)
                    && a_desc.filter.agrees_with(b_desc.filter)
                    && self.pieces(b).iter().any(|(_, piece)| narrow_phase::overlap(&convex, piece))
                {
                    pairs.insert(ShapePair::new(a, b));
                }
            }
        }
        pairs
    }

    /// The hit on every shape, nearest first.
    pub(super) fn raycast_all(&self, ray: &RayCast, filter: &ShapeFilter<'_>) -> Vec<ShapeHit> {
        let hit = |id| {
            let (geometry, pose) = (&self.shapes[&id].1.geometry, self.pose(id));
            let Some((scale, triangles)) = triangles(geometry) else {
                let hit = geometry.raycast_solid(pose, ray)?;
                return Some(ShapeHit::new(id, hit.distance, ray.point_at(hit.distance), hit.normal));
            };
            let local = TriangleRay::new(pose, scale, ray);
            let hits = triangles.into_iter().filter_map(|(triangle, corners)| {
                let distance = local.distance(corners, ray.max_distance)?;
                Some(
                    ShapeHit::new(id, distance, ray.point_at(distance), local.normal(corners))
                        .with_triangle(Some(triangle)),
                )
            });
            hits.min_by(ShapeHit::nearest_first)
        };
        let mut hits: Vec<_> = self.accepted(filter).filter_map(hit).collect();
        hits.sort_by(ShapeHit::nearest_first);
        hits
    }

    /// For each shape in the order of ids, the contact that `test` gives with the least `sign * distance`.
    pub(super) fn contacts(
        &self,
        filter: &ShapeFilter<'_>,
        sign: f64,
        test: impl Fn(&Piece<'_>) -> Option<Contact>,
    ) -> Vec<ShapeHit> {
        let best = |id| {
            let pieces = self.pieces(id);
            let contacts = pieces.iter().filter_map(|(triangle, piece)| Some((*triangle, test(piece)?)));
            let (triangle, contact) = contacts
                .min_by(|a, b| (sign * a.1.distance + 0.0).total_cmp(&(sign * b.1.distance + 0.0)))?;
            Some(
                ShapeHit::new(id, contact.distance as f32, contact.point, contact.normal)
                    .with_triangle(triangle),
            )
        };
        self.accepted(filter).filter_map(best).collect()
    }

    pub(super) fn holding(&self, point: Vec3, filter: &ShapeFilter<'_>) -> Vec<ShapeId> {
        let holds = |id: &ShapeId| {
            let solid = Piece::solid(&self.shapes[id].1.geometry, self.pose(*id));
            solid.is_some_and(|solid| narrow_phase::contains_point(point, &solid))
        };
        self.accepted(filter).filter(holds).collect()
    }

    fn accepted(&self, filter: &ShapeFilter<'_>) -> impl Iterator<Item = ShapeId> {
        let accepts = |&(&id, (_, desc)): &(_, &(_, ShapeDesc))| {
            filter.accepts(id, desc.filter.layers, desc.is_trigger)
        };
        self.shapes.iter().filter(accepts).map(|(&id, _)| id)
    }

    fn pose(&self, shape: ShapeId) -> Pose {
        let (collider, desc) = &self.shapes[&shape];
        self.colliders[collider].pose * desc.local_pose
    }

    fn pieces(&self, shape: ShapeId) -> Vec<(Option<TriangleId>, Piece<'_>)> {
        let (geometry, pose) = (&self.shapes[&shape].1.geometry, self.pose(shape));
        let Some((scale, triangles)) = triangles(geometry) else {
            return vec![(None, Piece::solid(geometry, pose).unwrap())];
        };
        let frame = MeshFrame::new(pose, scale);
        triangles.into_iter().map(|(id, corners)| (Some(id), frame.triangle(corners))).collect()
    }
}

type Triangles = Vec<(TriangleId, [Vec3; 3])>;

/// The scale and the unscaled triangles of a mesh or height field.
pub(super) fn triangles(geometry: &Geometry) -> Option<(Vec3, Triangles)> {
    match geometry.view() {
        GeometryView::TriangleMesh { mesh, scale } => Some((scale, mesh.triangles().collect())),
        GeometryView::HeightField { field, scale } => Some((scale, field.triangles().collect())),
        GeometryView::Voxels { .. } => unreachable!("the scenery has no voxels"),
        GeometryView::Sphere { .. }
        | GeometryView::Cuboid { .. }
        | GeometryView::Capsule { .. }
        | GeometryView::Cylinder { .. }
        | GeometryView::Cone { .. }
        | GeometryView::Plane
        | GeometryView::ConvexHull { .. } => None,
    }
}
