//! The vehicle (rules 33, 65 and 66): a dynamic body held up, driven and steered by forces at its wheels.
//!
//! Before each step, `suspension` finds the ground, `drive` hands the wheels to `solver` and applies the forces.
//! With a drive train, tracks or tyre curves, the solver's friction rows are those of `driveline`. After the step,
//! `parking` puts what stands still to sleep.

mod air;
mod balance;
mod curve;
mod definition;
mod drive;
mod drive_train;
mod driveline;
mod parking;
mod presets;
mod probe;
mod resting;
mod rolling;
mod solver;
mod spin;
mod state;
mod steering;
mod step;
mod stored;
mod suspension;
mod tracks;
mod tyre_curves;
mod view;
mod wheel;

pub use air::Aerodynamics;
pub use balance::Balance;
pub use curve::Curve;
pub use definition::Vehicle;
pub use drive_train::{Differential, DriveTrain, Gear, Gearbox};
pub use state::{VehicleInput, WheelState};
pub use tracks::Tracks;
pub use tyre_curves::TyreCurves;
pub use view::{VehicleMut, VehicleRef, VehicleView};
pub use wheel::{AntiRollBar, Wheel, WheelShape};

use physics_design::glam::Vec3;
use physics_design::{ColliderKind, ShapeId};

use crate::base::entity::Entity;
use crate::base::error::{Feature, PhysicsError};
use crate::engine::Engine;
use crate::world::PhysicsManager;
use crate::world::collider::Collider;
use crate::world::scene::Transform;
use state::VehicleState;
use step::Vehicles;

#[cfg(feature = "serde")]
pub(super) const LOADER: crate::subsystem::Loader = crate::subsystem::Loader::of::<Vehicles>();

/// Vehicles, for a backend with [`Feature::Dynamics`].
impl Engine {
    /// Puts wheels under an entity's dynamic collider. They act while it stays dynamic with a finite mass, and
    /// end with that collider.
    ///
    /// # Errors
    /// If the entity has no dynamic collider or is a vehicle already, there is no wheel, a part names a missing
    /// wheel, a gearbox has no gear, a curve is not sorted, or a value is out of range.
    pub fn add_vehicle(&mut self, entity: Entity, vehicle: Vehicle) -> Result<(), PhysicsError> {
        self.physics().backend().require(Feature::Dynamics)?;
        self.collider(entity)?;
        self.physics().colliders().require_dynamic(entity, "a vehicle")?;
        if self.has_vehicle(entity) {
            return Err(PhysicsError::HasVehicle(entity));
        }
        vehicle.check()?;
        self.physics_mut().subsystem_mut::<Vehicles>().records.insert(entity, VehicleState::new(vehicle));
        Ok(())
    }

    /// Creates an entity with a dynamic `chassis` and a vehicle: all, or nothing.
    ///
    /// # Errors
    /// As [`spawn`](Self::spawn) and [`add_vehicle`](Self::add_vehicle).
    pub fn spawn_vehicle(
        &mut self,
        transform: Transform,
        chassis: Collider,
        vehicle: Vehicle,
    ) -> Result<Entity, PhysicsError> {
        if chassis.kind != ColliderKind::Dynamic {
            return Err(PhysicsError::invalid("the kind of a vehicle's chassis", chassis.kind, "dynamic"));
        }
        vehicle.check()?;
        let entity = self.spawn(transform, chassis)?;
        self.physics_mut().subsystem_mut::<Vehicles>().records.insert(entity, VehicleState::new(vehicle));
        Ok(entity)
    }

    /// Takes the wheels off an entity, which keeps its collider, and returns their definition.
    ///
    /// # Errors
    /// If the entity is no vehicle.
    pub fn remove_vehicle(&mut self, entity: Entity) -> Result<Vehicle, PhysicsError> {
        self.physics().checked(entity)?;
        let record = self
            .physics_mut()
            .subsystem_mut::<Vehicles>()
            .records
            .remove(&entity)
            .ok_or(PhysicsError::NoVehicle(entity))?;
        self.physics_mut().wake(entity);
        Ok(record.definition)
    }

    /// Whether the entity exists and is a vehicle.
    #[must_use]
    pub fn has_vehicle(&self, entity: Entity) -> bool {
        self.physics().subsystem::<Vehicles>().is_some_and(|all| all.records.contains_key(&entity))
    }

    /// All vehicles, in the order of [`entities`](Self::entities).
    pub fn vehicles(&self) -> impl Iterator<Item = Entity> {
        self.physics().subsystem::<Vehicles>().into_iter().flat_map(|all| all.records.keys().copied())
    }

    /// A vehicle, to read.
    ///
    /// # Errors
    /// If the entity is no vehicle.
    pub fn vehicle(&self, entity: Entity) -> Result<VehicleRef<'_>, PhysicsError> {
        VehicleView::new(self, entity)
    }

    /// A vehicle, to drive and edit.
    ///
    /// # Errors
    /// If the entity is no vehicle.
    pub fn vehicle_mut(&mut self, entity: Entity) -> Result<VehicleMut<'_>, PhysicsError> {
        VehicleView::new(self, entity)
    }
}

/// Visits the vehicle, the point of contact and the radius of each wheel that stands on `ground`.
pub(super) fn for_each_wheel_on(
    physics: &PhysicsManager,
    ground: ShapeId,
    visit: &mut dyn FnMut(Entity, Vec3, f32),
) {
    let vehicles = physics.subsystem::<Vehicles>().into_iter().flat_map(|all| &all.records);
    for (&entity, record) in vehicles.filter(|it| physics.colliders().is_dynamic(*it.0)) {
        for (state, wheel) in record.wheels.iter().zip(&record.definition.wheels) {
            if let Some(hit) = state.contact.filter(|hit| hit.shape == ground) {
                visit(entity, hit.point, wheel.radius);
            }
        }
    }
}
