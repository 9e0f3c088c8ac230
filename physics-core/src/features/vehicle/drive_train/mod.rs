//! The engine, clutch, gearbox and differentials: what a game defines, and how gears are chosen. `driveline` finds
//! their torques.

mod differential;
mod gearbox;
mod transmission;

pub use differential::Differential;
pub use gearbox::{Gear, Gearbox};
pub(super) use transmission::{ShaftSpeeds, Transmission};

use std::f32::consts::TAU;

use super::definition::locate;
use super::{Curve, Wheel};
use crate::base::check;
use crate::base::error::{PhysicsError, Result};
use crate::base::limits::MAX_WHEELS;
use crate::base::shown::Shown;

/// One revolution a minute, in rad/s.
pub(super) const RPM: f32 = TAU / 60.0;
const MAX_RPM: f32 = 1e6;
/// In N m.
const MAX_TORQUE: f32 = 1e12;

/// An engine that drives a [`Vehicle`](crate::Vehicle) through a clutch, a gearbox and differentials, in place of its
/// `acceleration` and top speeds.
///
/// The wheels share the torque by their [`drive`](Wheel::drive), as through open differentials. The engine never
/// stalls: the clutch slips rather than pull it below idle.
///
/// ```
/// use physics_core::{Curve, Differential, DriveTrain, Gearbox, Vehicle};
///
/// let torque = Curve::new([(900.0, 180.0), (4000.0, 300.0), (6500.0, 240.0)]); // rpm, N m
/// let drive_train = DriveTrain::new(torque, Gearbox::automatic([3.4, 2.1, 1.4, 1.0], 3.7))
///     .with_differential(Differential::limited_slip([2], [3], 3.0));
/// let car = Vehicle::car().with_drive_train(drive_train);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct DriveTrain {
    /// The torque at full throttle, in N m, by the engine's speed in revolutions a minute.
    pub torque_curve: Curve,
    /// The engine's least speed. The default is that of the curve's first point, but at least a tenth of the last's.
    pub idle_rpm: f32,
    /// Where the limiter cuts the throttle. The default is the speed of the curve's last point.
    pub max_rpm: f32,
    /// Of the engine and its flywheel, in kg m². The default is 0.001 for each N m of peak torque.
    pub inertia: f32,
    /// The drag of the engine at `max_rpm` without throttle, in N m. It is in proportion to the speed. The default is
    /// 15% of the peak torque.
    pub engine_braking: f32,
    /// The most that the closed clutch passes on, in N m. The default is 1.5 times the peak torque.
    pub clutch_torque: f32,
    /// The gears, and who chooses them.
    pub gearbox: Gearbox,
    /// Any number. Wheels that none ties together turn freely against each other.
    pub differentials: Vec<Differential>,
}

impl DriveTrain {
    /// An engine with this torque, in N m by revolutions a minute. The other figures are sized from the curve.
    #[must_use]
    pub fn new(torque_curve: Curve, gearbox: Gearbox) -> Self {
        let (points, peak) = (&torque_curve.points, torque_curve.peak().y);
        let [idle_rpm, max_rpm] = [points.first(), points.last()].map(|end| end.map_or(0.0, |end| end.x));
        Self {
            torque_curve,
            idle_rpm: idle_rpm.max(0.1 * max_rpm),
            max_rpm,
            inertia: 0.001 * peak,
            engine_braking: 0.15 * peak,
            clutch_torque: 1.5 * peak,
            gearbox,
            differentials: Vec::new(),
        }
    }

    /// 140 kW and five automatic gears, which suit [`Vehicle::car`](crate::Vehicle::car).
    #[must_use]
    pub fn car() -> Self {
        let torque =
            Curve::new([(1000.0, 170.0), (2500.0, 230.0), (4500.0, 250.0), (6000.0, 223.0), (6500.0, 195.0)]);
        Self::new(torque, Gearbox::automatic([3.2, 2.0, 1.4, 1.05, 0.8], 3.7))
    }

    /// Sets the engine's least and greatest speeds, in revolutions a minute.
    #[must_use]
    pub fn with_rpm_range(self, idle_rpm: f32, max_rpm: f32) -> Self {
        Self { idle_rpm, max_rpm, ..self }
    }

    /// Sets the engine's inertia, in kg m².
    #[must_use]
    pub fn with_inertia(self, inertia: f32) -> Self {
        Self { inertia, ..self }
    }

    /// Sets the engine's drag at its greatest speed, in N m.
    #[must_use]
    pub fn with_engine_braking(self, engine_braking: f32) -> Self {
        Self { engine_braking, ..self }
    }

    /// Sets the most that the clutch passes on, in N m.
    #[must_use]
    pub fn with_clutch_torque(self, clutch_torque: f32) -> Self {
        Self { clutch_torque, ..self }
    }

    /// Replaces the gearbox.
    #[must_use]
    pub fn with_gearbox(self, gearbox: Gearbox) -> Self {
        Self { gearbox, ..self }
    }

    /// Adds a differential.
    #[must_use]
    pub fn with_differential(mut self, differential: Differential) -> Self {
        self.differentials.push(differential);
        self
    }

    pub(super) fn check(&self, wheels: &[Wheel]) -> Result {
        self.torque_curve.check("drive train torque_curve", 0.0..=MAX_RPM, 0.0..=MAX_TORQUE)?;
        check::in_range("drive train idle_rpm", self.idle_rpm, 0.0..=MAX_RPM - 1.0)?;
        check::in_range("drive train max_rpm", self.max_rpm, self.idle_rpm + 1.0..=MAX_RPM)?;
        if self.torque_curve.at(self.idle_rpm) == 0.0 {
            let requirement = "a speed at which the torque_curve is above 0, or the engine cannot pull away";
            return Err(PhysicsError::invalid("drive train idle_rpm", Shown(self.idle_rpm), requirement));
        }
        check::in_range("drive train inertia", self.inertia, 1e-9..=1e12)?;
        check::in_range("drive train engine_braking", self.engine_braking, 0.0..=MAX_TORQUE)?;
        check::in_range("drive train clutch_torque", self.clutch_torque, 0.0..=2.0 * MAX_TORQUE)?;
        self.gearbox.check()?;
        if wheels.iter().all(|wheel| wheel.drive == 0.0) {
            let requirement = "above 0 on at least one, for a drive train";
            return Err(PhysicsError::invalid("wheel drive", format_args!("0 on every wheel"), requirement));
        }
        if self.differentials.len() > MAX_WHEELS {
            return Err(PhysicsError::LimitExceeded { what: "differentials", limit: MAX_WHEELS });
        }
        self.differentials.iter().enumerate().try_for_each(|(index, differential)| {
            differential.check(wheels.len()).map_err(|error| locate(error, "differential", index))
        })
    }
}
