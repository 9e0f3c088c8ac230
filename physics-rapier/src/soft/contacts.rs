//! What a soft body lay against in the last step. Rapier lists the pairs and their impulses.

use physics_design::glam::Vec3;
use physics_design::{
    Geometry, ISoftQueries, Pose, ShapeCast, SoftBodyId, SoftContact, SoftHit, SoftPartner,
};
use rapier3d::prelude::{ColliderHandle, ContactPair, PhysicsWorld, SoftBody};

use super::{Soft, SoftBodies};
use crate::convert::{shape_slot, soft_filter};
use crate::scene::Shape;
use crate::world::RapierWorld;

/// Surfaces touch within the first distance, and are near within the second, in metres.
const TOUCHING: f32 = 0.002;
const NEAR: f32 = 0.02;

impl ISoftQueries for RapierWorld {
    fn cast_at_soft_body(&self, body: SoftBodyId, cast: &ShapeCast<'_>) -> Option<SoftHit> {
        self.simulation.soft.bodies.get(body.index())?.cast(cast)
    }

    fn soft_body_distance(
        &self,
        body: SoftBodyId,
        geometry: &Geometry,
        pose: Pose,
        max_distance: f32,
    ) -> Option<SoftHit> {
        self.simulation.soft.bodies.get(body.index())?.distance(geometry, pose, max_distance)
    }

    fn soft_body_overlaps(&self, body: SoftBodyId, geometry: &Geometry, pose: Pose) -> bool {
        self.simulation.soft.bodies.get(body.index()).is_some_and(|soft| soft.overlaps(geometry, pose))
    }

    fn soft_body_contacts(&self, body: SoftBodyId, contacts: &mut Vec<SoftContact>) {
        let (world, all) = (&*self.simulation.solver, &self.simulation.soft);
        let Some(soft) = all.bodies.get(body.index()) else { return };
        let pieces = soft.pieces.iter().filter_map(|piece| world.soft_bodies.get(piece.handle));
        for own in pieces.flat_map(|piece| piece.meshes().map(|mesh| mesh.collider())) {
            for pair in world.narrow_phase.contact_pairs_with(own) {
                let (other, sign) =
                    if pair.collider1 == own { (pair.collider2, 1.0) } else { (pair.collider1, -1.0) };
                let Some(collider) = world.colliders.get(other) else { continue };
                contacts.extend(match shape_slot(collider) {
                    Some(slot) => {
                        let filter = world.colliders.get(own).map(soft_filter);
                        let meets =
                            |shape: &&Shape| filter.is_some_and(|it| it.agrees_with(shape.desc.filter));
                        self.scene
                            .shape(slot)
                            .filter(meets)
                            .and_then(|shape| self.with_shape(soft, shape, pair, sign))
                    }
                    None => all
                        .with_soft_body(world, other, pair, sign)
                        .filter(|it| it.partner != SoftPartner::SoftBody(body)),
                });
            }
        }
    }
}

impl RapierWorld {
    /// `sign` is 1 if the soft body is the pair's first.
    fn with_shape(&self, soft: &Soft, shape: &Shape, pair: &ContactPair, sign: f32) -> Option<SoftContact> {
        let (geometry, partner) = (&shape.desc.geometry, SoftPartner::Shape(shape.id));
        let impulse = if pair.has_any_active_contact() { pair.total_impulse_magnitude() } else { 0.0 };
        // Rapier's distances are those before the step.
        if let Some(hit) = soft.distance(geometry, self.scene.pose_of(shape), NEAR) {
            return Some(SoftContact::new(
                partner,
                hit.point,
                hit.normal,
                impulse,
                impulse > 0.0 || hit.distance <= TOUCHING,
            ));
        }
        let (manifold, point) = pair.find_deepest_contact()?;
        let gap = point.dist - soft.desc.settings.radius;
        let is_measured = geometry.kind().is_convex() || *geometry == Geometry::Plane;
        if impulse <= 0.0 && (is_measured || gap > NEAR) {
            return None;
        }
        let (other, local) =
            if sign > 0.0 { (pair.collider2, point.local_p2) } else { (pair.collider1, point.local_p1) };
        let point = self.simulation.solver.colliders.get(other)?.position().transform_point(local);
        let normal = (manifold.data.normal * sign).try_normalize()?;
        Some(SoftContact::new(partner, point, normal, impulse, impulse > 0.0 || gap <= TOUCHING))
    }
}

impl SoftBodies {
    fn with_soft_body(
        &self,
        world: &PhysicsWorld,
        other: ColliderHandle,
        pair: &ContactPair,
        sign: f32,
    ) -> Option<SoftContact> {
        let found = pair.soft().filter(|_| pair.has_any_active_contact())?;
        let (id, piece) = self.owner_of(world, other)?;
        let mut pressed = Vec::new();
        for pass in &found.vertex_passes {
            let (_, body) = self.owner_of(world, pass.vertices_of)?;
            let hits =
                pass.hits.iter().filter(|hit| pass.candidates_of(hit).iter().any(|it| it.impulse > 0.0));
            pressed
                .extend(hits.filter_map(|hit| Some(body.particles().get(hit.vertex as usize)?.position())));
        }
        let edges = found.edges.iter().flat_map(|pass| &pass.candidates);
        pressed.extend(edges.filter(|it| it.impulse > 0.0).map(|it| it.point));
        let point = if pressed.is_empty() {
            piece.center_of_mass()
        } else {
            pressed.iter().sum::<Vec3>() / pressed.len() as f32
        };
        let (normal, impulse) =
            ((pair.total_impulse() * sign).normalize_or(Vec3::Y), pair.total_impulse_magnitude());
        Some(SoftContact::new(SoftPartner::SoftBody(id), point, normal, impulse, impulse > 0.0))
    }

    fn owner_of<'a>(
        &self,
        world: &'a PhysicsWorld,
        collider: ColliderHandle,
    ) -> Option<(SoftBodyId, &'a SoftBody)> {
        self.bodies.values().find_map(|soft| {
            let mut pieces = soft.pieces.iter().filter_map(|piece| world.soft_bodies.get(piece.handle));
            Some((soft.id, pieces.find(|piece| piece.meshes().any(|mesh| mesh.collider() == collider))?))
        })
    }
}
