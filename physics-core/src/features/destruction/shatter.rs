//! Turns groups of a collider's shapes into dynamic bodies.

use std::collections::{BTreeMap, BTreeSet};

use physics_design::glam::Vec3;
use physics_design::{ColliderKind, MassProperties, ShapeId, Velocity};

use super::Destruction;
use super::state::Announcement;
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::PhysicsError;
use crate::base::limits::{MAX_MASS, MIN_MASS};
use crate::world::PhysicsManager;
use crate::world::collider::{Collider, MassOverrides};
use crate::world::event::BodyEventKind;
use crate::world::manager::Parent;

impl Destruction {
    /// Makes a body of each solid shape of one collider, and no more.
    pub(super) fn shatter_alone(
        &mut self,
        physics: &mut PhysicsManager,
        entity: Entity,
    ) -> Result<Vec<Entity>, PhysicsError> {
        let groups: Vec<_> = solids(physics, entity).map(|shape| vec![shape]).collect();
        self.detach(physics, entity, &groups)
    }

    /// Makes a body of each of `groups`, which are solid shapes of a collider that can break, and have none in common.
    pub(super) fn detach(
        &mut self,
        physics: &mut PhysicsManager,
        entity: Entity,
        groups: &[Vec<ShapeId>],
    ) -> Result<Vec<Entity>, PhysicsError> {
        let leaving: BTreeSet<_> = groups.iter().flatten().copied().collect();
        let kept: Vec<_> = solids(physics, entity).filter(|shape| !leaving.contains(shape)).collect();
        let (scene, whole) = (physics.scene(), Whole::of(physics, entity)?);
        let (transform, name) = (*scene.world(entity), scene.name(entity).to_owned());
        let (user_data, is_active) = (scene.user_data(entity), scene.is_active(entity));
        let pieces = groups.iter().map(|group| (transform, whole.piece(physics, group))).collect();
        let pieces = physics.spawn_all(Parent::None, pieces)?;
        if let Some(&destructible) = self.thresholds.get(&entity) {
            let chunks = pieces.iter().zip(groups).filter(|(_, group)| group.len() > 1);
            self.thresholds.extend(chunks.map(|(&chunk, _)| (chunk, destructible)));
        }
        if kept.is_empty() {
            physics.remove_collider(entity)?;
            // A subsystem is not told of its own edits.
            self.forget(entity);
        } else {
            whole.keep_only(physics, entity, &kept, leaving)?;
        }
        let kind = if kept.is_empty() { BodyEventKind::Shattered } else { BodyEventKind::Damaged };
        self.announcements.push(Announcement { entity, kind });
        for &piece in &pieces {
            physics.set_name(piece, name.clone())?;
            physics.set_user_data(piece, user_data)?;
            physics.set_enabled(piece, is_active)?;
            self.announcements
                .push(Announcement { entity: piece, kind: BodyEventKind::BrokeOff { from: entity } });
        }
        Ok(pieces)
    }
}

/// Whether each solid shape could be a dynamic body.
pub(super) fn check_breakable(physics: &PhysicsManager, entity: Entity) -> Result<(), PhysicsError> {
    physics.collider(entity)?;
    physics.check_kind(entity, ColliderKind::Dynamic)
}

/// The solid shapes of a live collider, in its order.
pub(super) fn solids(physics: &PhysicsManager, entity: Entity) -> impl Iterator<Item = ShapeId> {
    let colliders = physics.colliders();
    colliders.record(entity).shapes.iter().copied().filter(|&it| !colliders.shape(it).definition.is_trigger)
}

/// What a live shape would weigh by itself, in its collider's frame.
pub(super) fn natural_mass(physics: &PhysicsManager, shape: ShapeId) -> MassProperties {
    let shape = physics.colliders().shape(shape);
    MassOverrides::default()
        .resolve([&shape.definition].into_iter(), physics.scene().world(shape.entity).scale)
}

/// A collider before it breaks.
struct Whole {
    /// Without shapes.
    definition: Collider,
    /// Each solid's share of the mass, and where its centre is from the centroid of all, in world space.
    parts: BTreeMap<ShapeId, (f32, Vec3)>,
    mass: f32,
    velocity: Velocity,
}

impl Whole {
    fn of(physics: &PhysicsManager, entity: Entity) -> Result<Self, PhysicsError> {
        let (view, rotation) = (physics.collider(entity)?, physics.world_transform(entity)?.rotation);
        let weighed: Vec<_> =
            solids(physics, entity).map(|shape| (shape, natural_mass(physics, shape))).collect();
        let natural: f32 = weighed.iter().map(|(_, it)| it.mass).sum();
        let centroid: Vec3 = weighed.iter().map(|(_, it)| it.center * (it.mass / natural)).sum();
        let parts = weighed
            .iter()
            .map(|&(shape, it)| (shape, (it.mass / natural, rotation * (it.center - centroid))));
        Ok(Self {
            definition: Collider { shapes: Vec::new(), ..view.definition() },
            parts: parts.collect(),
            mass: if view.mass().is_finite() { view.mass() } else { natural },
            // The pieces spin about their own centroid, which keeps the momentum even where the centre was overridden.
            velocity: physics.colliders().velocity_at(physics.scene(), entity, view.center_of_mass()),
        })
    }

    /// A group's share of the mass, that mass, and the velocity of its centre.
    fn portion(&self, group: &[ShapeId]) -> (f32, f32, Velocity) {
        let parts = || group.iter().map(|shape| self.parts[shape]);
        let share: f32 = parts().map(|(share, _)| share).sum();
        let arm: Vec3 = parts().map(|(own, arm)| if share > 0.0 { arm * (own / share) } else { arm }).sum();
        let Velocity { linear, angular } = self.velocity;
        let velocity = check::clamped_velocity(Velocity::new(linear + angular.cross(arm), angular));
        (share, (self.mass * share).clamp(MIN_MASS, MAX_MASS), velocity)
    }

    fn piece(&self, physics: &PhysicsManager, group: &[ShapeId]) -> Collider {
        let (share, mass, velocity) = self.portion(group);
        Collider {
            kind: ColliderKind::Dynamic,
            shapes: group.iter().map(|&shape| physics.colliders().shape(shape).definition.clone()).collect(),
            velocity,
            mass: MassOverrides { mass: Some(mass), ..MassOverrides::default() },
            constant_force: self.definition.constant_force * share.min(1.0),
            constant_torque: Vec3::ZERO,
            is_sleeping: false,
            ..self.definition.clone()
        }
    }

    /// Takes the `leaving` shapes from the collider, with their mass and momentum.
    fn keep_only(
        &self,
        physics: &mut PhysicsManager,
        entity: Entity,
        kept: &[ShapeId],
        leaving: BTreeSet<ShapeId>,
    ) -> Result<(), PhysicsError> {
        let ((share, mass, velocity), mut rest) = (self.portion(kept), physics.collider_mut(entity)?);
        leaving.into_iter().rev().try_for_each(|shape| rest.remove_shape(shape).map(drop))?;
        let old = self.definition.mass;
        let overrides = MassOverrides { mass: old.mass.map(|_| mass), center: None, inertia: None, ..old };
        if overrides != old {
            rest.set_mass_overrides(overrides)?;
        }
        if self.definition.constant_force != Vec3::ZERO {
            rest.set_constant_force(self.definition.constant_force * share.min(1.0))?;
        }
        if rest.kind() == ColliderKind::Dynamic { rest.set_velocity(velocity) } else { Ok(()) }
    }
}
