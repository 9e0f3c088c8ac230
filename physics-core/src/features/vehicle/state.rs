use physics_design::glam::Vec3;

use super::Vehicle;
use super::drive_train::Transmission;
use crate::base::check;
use crate::base::error::Result;
use crate::world::query::Hit;

/// What the driver does. It holds until it is changed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct VehicleInput {
    /// From -1, full reverse, to 1, full ahead. With a manual gearbox the gear gives the direction, and a negative
    /// throttle does nothing in a forward gear.
    pub throttle: f32,
    /// From -1, full left, to 1, full right.
    pub steering: f32,
    /// From 0 to 1.
    pub brake: f32,
    /// Whether the wheels that have a handbrake are locked.
    pub handbrake: bool,
    /// The clutch pedal of a drive train: from 0, closed, to 1, open. It is not needed to pull away or change gear.
    pub clutch: f32,
}

impl VehicleInput {
    pub(super) fn check(&self) -> Result {
        check::in_range("throttle", self.throttle, -1.0..=1.0)?;
        check::in_range("steering", self.steering, -1.0..=1.0)?;
        check::in_range("clutch", self.clutch, 0.0..=1.0)?;
        check::in_range("brake", self.brake, 0.0..=1.0).map(drop)
    }
}

/// A wheel as the last step left it. Vectors are in world space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct WheelState {
    /// Where the middle of its tread touches the ground, and the normal with which it bears on it. The distance is from
    /// the wheel's [`position`](crate::Wheel::position) to the bottom of the wheel.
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
    /// By how much its tread outruns the ground, as a share of its speed or of 1 m/s if that is more. Going forwards,
    /// it is positive in a spin and -1 when locked.
    pub slip_ratio: f32,
    /// The angle between where it points and where it goes, in radians; positive if it drifts to its right. It too takes
    /// the speed to be at least 1 m/s.
    pub slip_angle: f32,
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
    pub(super) transmission: Transmission,
    /// What the clutch, each differential and the steering of the tracks passed on in the last step, to start from.
    pub(super) coupling_loads: Vec<f32>,
    /// Whether its wheels spin, and have yet to be given the chassis's speed.
    pub(super) is_new: bool,
}

impl VehicleState {
    pub(super) fn new(definition: Vehicle) -> Self {
        let mut state = Self {
            is_new: definition.has_wheel_spin(),
            definition,
            input: VehicleInput::default(),
            steering: 0.0,
            wheels: Vec::new(),
            still_time: 0.0,
            transmission: Transmission::default(),
            coupling_loads: Vec::new(),
        };
        state.fit();
        state
    }

    /// Makes the state one that its definition can have.
    pub(super) fn fit(&mut self) {
        self.wheels.resize(self.definition.wheels.len(), WheelState::default());
        let train = self.definition.drive_train.as_ref();
        self.transmission = train.map(|train| self.transmission.fitted(train)).unwrap_or_default();
    }
}
