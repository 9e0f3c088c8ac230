use physics_design::glam::Vec3;

use super::{Aerodynamics, AntiRollBar, Balance, DriveTrain, Tracks, TyreCurves, Wheel, WheelShape};
use crate::base::check;
use crate::base::error::{PhysicsError, Result};
use crate::base::limits::{MAX_SPEED, MAX_WHEELS};
use crate::world::collider::Collider;
use crate::world::shape::ColliderShape;

/// The wheels, engine and brakes of a dynamic body. It drives along the entity's -Z, with +X to its right.
///
/// Drive and brakes are given as accelerations, so the defaults suit a chassis of any mass. This is plain data,
/// checked by [`Engine::add_vehicle`](crate::Engine::add_vehicle).
///
/// ```
/// use physics_core::Vehicle;
/// use physics_core::prelude::*;
///
/// fn drive_off(engine: &mut Engine) -> Result<(), PhysicsError> {
///     let car = engine.spawn_vehicle(Transform::from_xyz(0.0, 0.6, 0.0), Vehicle::car_chassis(), Vehicle::car())?;
///     engine.vehicle_mut(car)?.set_throttle(1.0)
/// }
/// ```
///
/// # Wheel spin
///
/// With a drive train, tracks or tyre curves, each wheel has inertia, and its tyre pushes by slipping. Without any of
/// them a wheel rolls with the ground until its grip is used up, which is cheaper.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Vehicle {
    /// At least one.
    pub wheels: Vec<Wheel>,
    /// Any number, none included.
    pub anti_roll_bars: Vec<AntiRollBar>,
    /// What full throttle gives from rest if the tyres grip, in m/s². The default is 5.
    pub acceleration: f32,
    /// The speed at which the drive has faded to nothing, in m/s. The default is 45.
    pub top_speed: f32,
    /// The same in reverse. The default is 12.
    pub top_reverse_speed: f32,
    /// What the full brake gives if the tyres grip, in m/s². The default is 15.
    pub braking: f32,
    /// Whether the brake stops short of locking a wheel, so that it still steers. By default it does.
    pub has_anti_lock: bool,
    /// The drag of a rolling wheel, as a share of its load. The default is 0.015.
    pub rolling_resistance: f32,
    /// How fast the steering follows its input, in full locks per second. The default is 4.
    pub steering_rate: f32,
    /// An engine and gears, which take the place of `acceleration` and the top speeds. By default it has none.
    pub drive_train: Option<DriveTrain>,
    /// The kinds of tyre that its wheels can [name](Wheel::tyre).
    pub tyres: Vec<TyreCurves>,
    /// Drag and downforce. By default the air does nothing.
    pub aerodynamics: Option<Aerodynamics>,
    /// The tracks that its wheels run in, if it has any.
    pub tracks: Option<Tracks>,
    /// What keeps a two-wheeler up. By default nothing does.
    pub balance: Option<Balance>,
}

impl Vehicle {
    /// A vehicle on these wheels.
    #[must_use]
    pub fn new(wheels: impl IntoIterator<Item = Wheel>) -> Self {
        Self {
            wheels: wheels.into_iter().collect(),
            anti_roll_bars: Vec::new(),
            acceleration: 5.0,
            top_speed: 45.0,
            top_reverse_speed: 12.0,
            braking: 15.0,
            has_anti_lock: true,
            rolling_resistance: 0.015,
            steering_rate: 4.0,
            drive_train: None,
            tyres: Vec::new(),
            aerodynamics: None,
            tracks: None,
            balance: None,
        }
    }

    /// A four-wheel-drive car for [`car_chassis`](Self::car_chassis), with a wheelbase of 2.7 m and a track of
    /// 1.6 m. Its wheels are front left, front right, rear left, rear right. At rest its origin is 0.52 m up.
    #[must_use]
    pub fn car() -> Self {
        let wheel = |x, z| Wheel::new(Vec3::new(x, 0.0, z), 0.33);
        let front = |x| wheel(x, -1.35).with_max_steering(0.55).with_brake(2.0);
        // More grip behind makes it run wide at the limit, rather than spin.
        let rear = |x| wheel(x, 1.35).with_handbrake(true).with_grip(1.8).with_cornering_stiffness(20.0);
        Self::new([front(-0.8), front(0.8), rear(-0.8), rear(0.8)])
            .with_anti_roll_bar(AntiRollBar::new(0, 1, 0.5))
            .with_anti_roll_bar(AntiRollBar::new(2, 3, 0.5))
    }

    /// The body of [`car`](Self::car): 4.2 m long and 1,200 kg, with a low centre of mass.
    #[must_use]
    pub fn car_chassis() -> Collider {
        Collider::new_dynamic()
            .with_shape(ColliderShape::cuboid(Vec3::new(1.7, 0.55, 4.2)).with_position(Vec3::Y * 0.1))
            .with_shape(
                ColliderShape::cuboid(Vec3::new(1.5, 0.5, 2.0)).with_position(Vec3::new(0.0, 0.625, 0.3)),
            )
            .with_mass(1200.0)
            .with_center_of_mass(Vec3::NEG_Y * 0.05)
    }

    /// Sets what each of its wheels casts to find the ground.
    #[must_use]
    pub fn with_wheel_shape(mut self, shape: WheelShape) -> Self {
        self.wheels.iter_mut().for_each(|wheel| wheel.shape = shape);
        self
    }

    /// Adds an anti-roll bar.
    #[must_use]
    pub fn with_anti_roll_bar(mut self, bar: AntiRollBar) -> Self {
        self.anti_roll_bars.push(bar);
        self
    }

    /// Sets what full throttle gives from rest, in m/s².
    #[must_use]
    pub fn with_acceleration(self, acceleration: f32) -> Self {
        Self { acceleration, ..self }
    }

    /// Sets the top speeds forwards and in reverse, in m/s.
    #[must_use]
    pub fn with_top_speeds(self, top_speed: f32, top_reverse_speed: f32) -> Self {
        Self { top_speed, top_reverse_speed, ..self }
    }

    /// Sets what the full brake gives, in m/s².
    #[must_use]
    pub fn with_braking(self, braking: f32) -> Self {
        Self { braking, ..self }
    }

    /// Sets whether the brake stops short of locking a wheel.
    #[must_use]
    pub fn with_anti_lock(self, has_anti_lock: bool) -> Self {
        Self { has_anti_lock, ..self }
    }

    /// Sets the drag of a rolling wheel, as a share of its load.
    #[must_use]
    pub fn with_rolling_resistance(self, rolling_resistance: f32) -> Self {
        Self { rolling_resistance, ..self }
    }

    /// Sets how fast the steering follows its input, in full locks per second.
    #[must_use]
    pub fn with_steering_rate(self, steering_rate: f32) -> Self {
        Self { steering_rate, ..self }
    }

    /// Gives it an engine and gears.
    #[must_use]
    pub fn with_drive_train(self, drive_train: DriveTrain) -> Self {
        Self { drive_train: Some(drive_train), ..self }
    }

    /// Adds a kind of tyre, and fits it to each wheel that names none.
    #[must_use]
    pub fn with_tyres(mut self, curves: TyreCurves) -> Self {
        self.wheels.iter_mut().for_each(|wheel| wheel.tyre = wheel.tyre.or(Some(self.tyres.len())));
        self.tyres.push(curves);
        self
    }

    /// Gives it drag and downforce.
    #[must_use]
    pub fn with_aerodynamics(self, aerodynamics: Aerodynamics) -> Self {
        Self { aerodynamics: Some(aerodynamics), ..self }
    }

    /// Puts its wheels in tracks.
    #[must_use]
    pub fn with_tracks(self, tracks: Tracks) -> Self {
        Self { tracks: Some(tracks), ..self }
    }

    /// Makes it balance and lean.
    #[must_use]
    pub fn with_balance(self, balance: Balance) -> Self {
        Self { balance: Some(balance), ..self }
    }

    pub(super) fn has_wheel_spin(&self) -> bool {
        self.drive_train.is_some()
            || self.tracks.is_some()
            || self.wheels.iter().any(|wheel| wheel.tyre.is_some())
    }

    pub(super) fn check(&self) -> Result {
        let count = self.wheels.len();
        if count == 0 {
            return Err(PhysicsError::invalid("the number of a vehicle's wheels", count, "at least 1"));
        }
        for (what, count) in [
            ("wheels", count),
            ("anti-roll bars", self.anti_roll_bars.len()),
            ("kinds of tyre", self.tyres.len()),
        ] {
            if count > MAX_WHEELS {
                return Err(PhysicsError::LimitExceeded { what, limit: MAX_WHEELS });
            }
        }
        for (index, wheel) in self.wheels.iter().enumerate() {
            wheel.check().map_err(|error| locate(error, "wheel", index))?;
            if let Some(tyre) = wheel.tyre.filter(|&tyre| tyre >= self.tyres.len()) {
                let requirement =
                    format_args!("less than {}, the number of the vehicle's tyres", self.tyres.len());
                return Err(locate(PhysicsError::invalid("wheel tyre", tyre, requirement), "wheel", index));
            }
        }
        for (index, curves) in self.tyres.iter().enumerate() {
            curves.check().map_err(|error| locate(error, "tyre", index))?;
        }
        for (index, bar) in self.anti_roll_bars.iter().enumerate() {
            check_bar(bar, count).map_err(|error| locate(error, "bar", index))?;
        }
        check::in_range("vehicle acceleration", self.acceleration, 0.0..=1e6)?;
        check::in_range("vehicle top_speed", self.top_speed, 1e-3..=MAX_SPEED)?;
        check::in_range("vehicle top_reverse_speed", self.top_reverse_speed, 1e-3..=MAX_SPEED)?;
        check::in_range("vehicle braking", self.braking, 0.0..=1e6)?;
        check::in_range("vehicle rolling_resistance", self.rolling_resistance, 0.0..=1.0)?;
        check::in_range("vehicle steering_rate", self.steering_rate, 1e-3..=1e6)?;
        self.drive_train.iter().try_for_each(|train| train.check(&self.wheels))?;
        self.aerodynamics.iter().try_for_each(Aerodynamics::check)?;
        self.tracks.iter().try_for_each(|tracks| tracks.check(count))?;
        self.balance.iter().try_for_each(Balance::check)
    }
}

fn check_bar(bar: &AntiRollBar, wheel_count: usize) -> Result {
    let [a, b] = bar.wheels;
    if a == b || a.max(b) >= wheel_count {
        let requirement = format_args!("two different wheels from 0 to {}", wheel_count - 1);
        return Err(PhysicsError::invalid("anti-roll bar wheels", bar.wheels, requirement));
    }
    check::in_range("anti-roll bar stiffness", bar.stiffness, 0.0..=100.0).map(drop)
}

/// Two groups of wheels: neither empty, and no wheel missing or named twice.
pub(super) fn check_sides(name: &'static str, sides: [&[usize]; 2], wheel_count: usize) -> Result {
    if sides.iter().any(|side| side.is_empty()) {
        return Err(PhysicsError::invalid(name, format_args!("empty"), "at least one wheel"));
    }
    let mut is_named = [false; MAX_WHEELS];
    for &wheel in sides.into_iter().flatten() {
        if wheel >= wheel_count || std::mem::replace(&mut is_named[wheel], true) {
            let requirement = format_args!("wheels from 0 to {}, each named only once", wheel_count - 1);
            return Err(PhysicsError::invalid(name, format_args!("given wheel {wheel}"), requirement));
        }
    }
    Ok(())
}

/// Adds to an error which `part` of the vehicle it is about.
pub(super) fn locate(mut error: PhysicsError, part: &str, index: usize) -> PhysicsError {
    if let PhysicsError::InvalidValue { value, .. } = &mut error {
        *value = format!("{value} on {part} {index}");
    }
    error
}
