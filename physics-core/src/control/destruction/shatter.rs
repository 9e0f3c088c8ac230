//! Replaces one collider by a dynamic body for each of its shapes.

use physics_design::glam::Vec3;
use physics_design::{ColliderKind, Velocity};

use crate::check;
use crate::collider::{Collider, MassOverrides};
use crate::engine::Engine;
use crate::entity::Entity;
use crate::error::PhysicsError;
use crate::event::BodyEventKind;
use crate::limits::{MAX_MASS, MIN_MASS};
use crate::manager::Parent;

impl Engine {
    /// Breaks a collider of any kind into one dynamic body for each solid shape, and returns them in the order
    /// of the shapes. Together they have its mass and its momentum.
    ///
    /// A piece is a new entity without a parent, with the original's world transform, name, user data and body
    /// settings; its shape's tag tells which it is. The original stays, without its collider, so that its
    /// scripts get [`BodyEventKind::Shattered`]. Each piece gets [`BodyEventKind::BrokeOff`]. These events come
    /// with the step in which it broke, or else the next.
    ///
    /// # Errors
    /// If the entity has no collider, the backend lacks dynamics, or a solid shape is a plane or height field.
    pub fn shatter(&mut self, entity: Entity) -> Result<Vec<Entity>, PhysicsError> {
        self.check_breakable(entity)?;
        let (transform, pieces) = (self.world_transform(entity)?, self.plan_pieces(entity)?);
        let (name, user_data, is_active) =
            (self.name(entity)?.to_owned(), self.user_data(entity)?, self.is_active(entity)?);
        let pieces = self
            .physics
            .spawn_all(Parent::None, pieces.into_iter().map(|piece| (transform, piece)).collect())?;
        self.remove_collider(entity)?;

        self.controls.destruction.announcements.push((entity, BodyEventKind::Shattered));
        for &piece in &pieces {
            self.set_name(piece, name.as_str())?;
            self.set_user_data(piece, user_data)?;
            self.set_enabled(piece, is_active)?;
            self.controls.destruction.announcements.push((piece, BodyEventKind::BrokeOff { from: entity }));
        }
        Ok(pieces)
    }

    fn plan_pieces(&self, entity: Entity) -> Result<Vec<Collider>, PhysicsError> {
        let (view, transform) = (self.collider(entity)?, self.world_transform(entity)?);
        let mut whole = view.definition();
        let shapes = std::mem::take(&mut whole.shapes).into_iter().filter(|shape| !shape.is_trigger);
        let weighed: Vec<_> = shapes
            .map(|shape| (MassOverrides::default().resolve([&shape].into_iter(), transform.scale), shape))
            .collect();
        let natural_mass: f32 = weighed.iter().map(|(mass, _)| mass.mass).sum();
        let centroid: Vec3 = weighed.iter().map(|(mass, _)| mass.center * (mass.mass / natural_mass)).sum();
        let total_mass = if view.mass().is_finite() { view.mass() } else { natural_mass };
        // The pieces spin about their own centroid, which keeps the momentum even where the centre was overridden.
        let Velocity { linear, angular } = self.physics.world.colliders.velocity_at(
            &self.physics.world.scene,
            entity,
            view.center_of_mass(),
        );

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
}
