use physics_design::glam::Vec3;

use super::Vehicle;
use crate::base::check;
use crate::base::error::Result;
use crate::world::query::Hit;

/// What the driver does. It holds until it is changed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct VehicleInput {
    /// From -1, full reverse, to 1, full ahead.
    pub throttle: f32,
    /// From -1, full left, to 1, full right.
    pub steering: f32,
    /// From 0 to 1.
    pub brake: f32,
    /// Whether the wheels that have a handbrake are locked.
    pub handbrake: bool,
}

impl VehicleInput {
    pub(super) fn check(&self) -> Result {
        check::in_range("throttle", self.throttle, -1.0..=1.0)?;
        check::in_range("steering", self.steering, -1.0..=1.0)?;
        check::in_range("brake", self.brake, 0.0..=1.0).map(drop)
    }
}

/// A wheel as the last step left it. Vectors are in world space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct WheelState {
    /// Where it touches the ground, with the distance from the wheel's [`position`](crate::Wheel::position).
    pub contact: Option<Hit>,
    /// How far its spring is compressed, in metres: from 0 to its travel.
    pub compression: f32,
    /// How far it is turned to the right, in radians.
    pub steering_angle: f32,
    /// How far it has rolled forwards, in radians, less whole turns.
    pub roll_angle: f32,
    /// How fast it rolls forwards, in rad/s.
    pub roll_speed: f32,
    /// What the ground does to the chassis through it, in newtons: load and grip together.
    pub force: Vec3,
    /// How fast its tread moves over the ground, in m/s: for skid marks and sound.
    pub slip_speed: f32,
    /// Whether more was asked of it than its grip gives. It then has the ground's dynamic friction.
    pub is_sliding: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct VehicleState {
    pub(super) definition: Vehicle,
    pub(super) input: VehicleInput,
    /// Follows the input's, at the steering rate.
    pub(super) steering: f32,
    /// One for each of the definition's.
    pub(super) wheels: Vec<WheelState>,
    /// For how long it has been still enough to sleep, in seconds.
    pub(super) still_time: f32,
}

impl VehicleState {
    pub(super) fn new(definition: Vehicle) -> Self {
        let wheels = vec![WheelState::default(); definition.wheels.len()];
        Self { definition, input: VehicleInput::default(), steering: 0.0, wheels, still_time: 0.0 }
    }
}
