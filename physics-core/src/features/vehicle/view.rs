use std::ops::Deref;

use physics_design::Pose;
use physics_design::glam::{Quat, Vec3};

use super::balance::lean_of;
use super::drive::gravity_on;
use super::{Gear, Vehicle, VehicleInput, VehicleState, Vehicles, WheelState};
use crate::base::entity::Entity;
use crate::base::error::PhysicsError;
use crate::engine::Engine;
use crate::world::scene::Transform;

/// A live vehicle, from [`Engine::vehicle`] or, with the controls too, [`Engine::vehicle_mut`].
#[derive(Clone, Copy, Debug)]
pub struct VehicleView<E> {
    engine: E,
    entity: Entity,
}

/// A vehicle to read.
pub type VehicleRef<'a> = VehicleView<&'a Engine>;

/// A vehicle to drive and edit.
pub type VehicleMut<'a> = VehicleView<&'a mut Engine>;

impl<E: Deref<Target = Engine>> VehicleView<E> {
    pub(super) fn new(engine: E, entity: Entity) -> Result<Self, PhysicsError> {
        engine.physics().checked(entity)?;
        if engine.has_vehicle(entity) {
            Ok(Self { engine, entity })
        } else {
            Err(PhysicsError::NoVehicle(entity))
        }
    }

    /// The entity that is this vehicle's chassis.
    #[must_use]
    pub fn entity(&self) -> Entity {
        self.entity
    }

    /// Its definition.
    #[must_use]
    pub fn definition(&self) -> &Vehicle {
        &self.record().definition
    }

    /// What the driver does.
    #[must_use]
    pub fn input(&self) -> VehicleInput {
        self.record().input
    }

    /// How fast the chassis moves forwards in the world, in m/s; negative in reverse.
    #[must_use]
    pub fn speed(&self) -> f32 {
        let velocity = self.engine.physics().colliders().record(self.entity).body().velocity;
        velocity.linear.dot(self.chassis().rotation * Vec3::NEG_Z)
    }

    /// How fast its engine turns, in revolutions a minute; `None` without a drive train.
    #[must_use]
    pub fn engine_rpm(&self) -> Option<f32> {
        self.definition().drive_train.as_ref().map(|_| self.record().transmission.engine_rpm)
    }

    /// The gear that it is in, or is changing to; `None` without a drive train.
    #[must_use]
    pub fn gear(&self) -> Option<Gear> {
        self.definition().drive_train.as_ref().map(|_| self.record().transmission.gear)
    }

    /// Whether a change of gear holds the clutch open.
    #[must_use]
    pub fn is_shifting(&self) -> bool {
        self.record().transmission.shift_left > 0.0
    }

    /// How fast its left and right tracks run forwards, in m/s; `None` without tracks.
    #[must_use]
    pub fn track_speeds(&self) -> Option<[f32; 2]> {
        let (tracks, wheels) = (self.definition().tracks.as_ref()?, &self.definition().wheels);
        Some([tracks.left[0], tracks.right[0]].map(|it| self.wheels()[it].roll_speed * wheels[it].radius))
    }

    /// How far the chassis leans to its right, against gravity, in radians.
    #[must_use]
    pub fn lean(&self) -> f32 {
        lean_of(self.chassis().rotation, gravity_on(self.engine.physics(), self.entity))
    }

    /// Its wheels, in the order of the definition's.
    #[must_use]
    pub fn wheels(&self) -> &[WheelState] {
        &self.record().wheels
    }

    /// The world pose of each wheel's centre, steered and rolled. A wheel's axle is its X.
    pub fn wheel_poses(&self) -> impl ExactSizeIterator<Item = Pose> {
        self.poses_on(self.chassis(), 0.0)
    }

    /// The same for drawing beside the chassis's [`interpolated_transform`](Engine::interpolated_transform).
    pub fn interpolated_wheel_poses(&self) -> impl ExactSizeIterator<Item = Pose> {
        let engine = &*self.engine;
        let chassis = engine.interpolated_transform(self.entity).unwrap_or(self.chassis());
        let is_moving = engine.physics().scene().previous_pose(self.entity).is_some();
        self.poses_on(
            chassis,
            if is_moving { (1.0 - engine.interpolation_factor()) * engine.step_length() } else { 0.0 },
        )
    }

    /// With each wheel rolled as it was `lag` seconds ago.
    fn poses_on(&self, chassis: Transform, lag: f32) -> impl ExactSizeIterator<Item = Pose> {
        self.definition().wheels.iter().zip(self.wheels()).map(move |(wheel, state)| {
            let drop = chassis.rotation * Vec3::NEG_Y * (wheel.travel - state.compression);
            let steered = Quat::from_scaled_axis(Vec3::NEG_Y * state.steering_angle);
            let rolled = Quat::from_scaled_axis(Vec3::NEG_X * (state.roll_angle - state.roll_speed * lag));
            Pose::new(chassis.transform_point(wheel.position) + drop, chassis.rotation * steered * rolled)
        })
    }

    fn chassis(&self) -> Transform {
        *self.engine.physics().scene().world(self.entity)
    }

    fn record(&self) -> &VehicleState {
        &self.engine.physics().subsystem::<Vehicles>().expect("the vehicle has been checked").records
            [&self.entity]
    }
}

/// An input holds until it is changed. A change wakes the vehicle; setting the same value again does not.
impl VehicleMut<'_> {
    /// Sets all inputs at once.
    ///
    /// # Errors
    /// If one is out of its range.
    pub fn set_input(&mut self, input: VehicleInput) -> Result<(), PhysicsError> {
        input.check()?;
        self.drive_with(input);
        Ok(())
    }

    /// Sets the throttle.
    ///
    /// # Errors
    /// Unless it is from -1, full reverse, to 1.
    pub fn set_throttle(&mut self, throttle: f32) -> Result<(), PhysicsError> {
        self.set_input(VehicleInput { throttle, ..self.input() })
    }

    /// Sets the steering.
    ///
    /// # Errors
    /// Unless it is from -1, full left, to 1.
    pub fn set_steering(&mut self, steering: f32) -> Result<(), PhysicsError> {
        self.set_input(VehicleInput { steering, ..self.input() })
    }

    /// Sets the brake.
    ///
    /// # Errors
    /// Unless it is from 0 to 1.
    pub fn set_brake(&mut self, brake: f32) -> Result<(), PhysicsError> {
        self.set_input(VehicleInput { brake, ..self.input() })
    }

    /// Pulls or releases the handbrake.
    ///
    /// # Errors
    /// Never. Every edit through a view returns a `Result`.
    pub fn set_handbrake(&mut self, handbrake: bool) -> Result<(), PhysicsError> {
        self.set_input(VehicleInput { handbrake, ..self.input() })
    }

    /// Sets the clutch pedal.
    ///
    /// # Errors
    /// Unless it is from 0, closed, to 1, open.
    pub fn set_clutch(&mut self, clutch: f32) -> Result<(), PhysicsError> {
        self.set_input(VehicleInput { clutch, ..self.input() })
    }

    /// Changes gear, which takes the gearbox's `shift_time`. An automatic then goes on choosing for itself.
    ///
    /// # Errors
    /// If it has no drive train, or no such gear.
    pub fn set_gear(&mut self, gear: Gear) -> Result<(), PhysicsError> {
        let Some(train) = &self.definition().drive_train else {
            return Err(PhysicsError::invalid("gear", gear, "for a vehicle with a drive train"));
        };
        train.gearbox.check_gear(gear)?;
        let mut transmission = self.record().transmission;
        transmission.shift(&train.gearbox, gear);
        if transmission != self.record().transmission {
            self.edit().transmission = transmission;
        }
        Ok(())
    }

    /// Replaces its definition, even by one with other wheels. It keeps its input and its motion.
    ///
    /// # Errors
    /// As [`Engine::add_vehicle`] for a bad definition.
    pub fn set_definition(&mut self, vehicle: Vehicle) -> Result<(), PhysicsError> {
        vehicle.check()?;
        let record = self.edit();
        record.definition = vehicle;
        record.coupling_loads.clear();
        record.fit();
        Ok(())
    }

    fn drive_with(&mut self, input: VehicleInput) {
        if input != self.input() {
            self.edit().input = input;
        }
    }

    /// Wakes it, and gives its record.
    fn edit(&mut self) -> &mut VehicleState {
        let physics = self.engine.physics_mut();
        physics.wake(self.entity);
        let record = physics
            .subsystem_mut::<Vehicles>()
            .records
            .get_mut(&self.entity)
            .expect("the vehicle has been checked");
        record.still_time = 0.0;
        record
    }
}
