//! Replaces one collider by a dynamic body for each of its shapes.

use physics_design::glam::Vec3;
use physics_design::{ColliderKind, Velocity};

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
    pub(super) fn shatter(
        &mut self,
        physics: &mut PhysicsManager,
        entity: Entity,
    ) -> Result<Vec<Entity>, PhysicsError> {
        check_breakable(physics, entity)?;
        let (scene, pieces) = (physics.scene(), plan_pieces(physics, entity)?);
        let (transform, name) = (*scene.world(entity), scene.name(entity).to_owned());
        let (user_data, is_active) = (scene.user_data(entity), scene.is_active(entity));
        let pieces =
            physics.spawn_all(Parent::None, pieces.into_iter().map(|piece| (transform, piece)).collect())?;
        physics.remove_collider(entity)?;
        // A subsystem is not told of its own edits.
        self.thresholds.remove(&entity);
        self.announcements.push(Announcement { entity, kind: BodyEventKind::Shattered });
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

fn plan_pieces(physics: &PhysicsManager, entity: Entity) -> Result<Vec<Collider>, PhysicsError> {
    let (view, transform) = (physics.collider(entity)?, physics.world_transform(entity)?);
    let mut whole = view.definition();
    let shapes = std::mem::take(&mut whole.shapes).into_iter().filter(|shape| !shape.is_trigger);
    let weighed: Vec<_> = shapes
        .map(|shape| (MassOverrides::default().resolve([&shape].into_iter(), transform.scale), shape))
        .collect();
    let natural_mass: f32 = weighed.iter().map(|(mass, _)| mass.mass).sum();
    let centroid: Vec3 = weighed.iter().map(|(mass, _)| mass.center * (mass.mass / natural_mass)).sum();
    let total_mass = if view.mass().is_finite() { view.mass() } else { natural_mass };
    // The pieces spin about their own centroid, which keeps the momentum even where the centre was overridden.
    let Velocity { linear, angular } =
        physics.colliders().velocity_at(physics.scene(), entity, view.center_of_mass());

    let piece = |(mass, shape): (physics_design::MassProperties, _)| {
        let share = mass.mass / natural_mass;
        Collider {
            kind: ColliderKind::Dynamic,
            shapes: vec![shape],
            velocity: check::clamped_velocity(Velocity::new(
                linear + angular.cross(transform.rotation * (mass.center - centroid)),
                angular,
            )),
            mass: MassOverrides {
                mass: Some((total_mass * share).clamp(MIN_MASS, MAX_MASS)),
                ..MassOverrides::default()
            },
            constant_force: whole.constant_force * share,
            constant_torque: Vec3::ZERO,
            is_sleeping: false,
            ..whole.clone()
        }
    };
    Ok(weighed.into_iter().map(piece).collect())
}
