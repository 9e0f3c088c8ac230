//! A tank and a motorbike, to drive as they are or to start from.

use physics_design::glam::Vec3;

use super::{Balance, Tracks, Vehicle, Wheel};
use crate::world::collider::Collider;
use crate::world::shape::ColliderShape;

impl Vehicle {
    /// A tracked vehicle for [`tank_chassis`](Self::tank_chassis), with tracks 2.8 m apart. Its wheels are the five on
    /// the left, from the front, and then the five on the right. At rest its origin is 0.71 m up.
    #[must_use]
    pub fn tank() -> Self {
        let wheel = |x, z| {
            Wheel::new(Vec3::new(x, 0.0, z), 0.42).with_width(0.5).with_travel(0.4).with_handbrake(true)
        };
        let side = |x| [-1.8, -0.9, 0.0, 0.9, 1.8].map(|z| wheel(x, z));
        Self::new(side(-1.4).into_iter().chain(side(1.4)))
            .with_tracks(Tracks::new(0..5, 5..10))
            .with_acceleration(5.0)
            .with_top_speeds(15.0, 8.0)
            .with_rolling_resistance(0.05)
    }

    /// The hull and turret of [`tank`](Self::tank): 4.6 m long and 20 t.
    #[must_use]
    pub fn tank_chassis() -> Collider {
        Collider::new_dynamic()
            .with_shape(ColliderShape::cuboid(Vec3::new(3.3, 0.6, 4.6)).with_position(Vec3::Y * 0.45))
            .with_shape(ColliderShape::cylinder(1.0, 0.6).with_position(Vec3::Y * 1.05))
            .with_mass(20_000.0)
            .with_center_of_mass(Vec3::Y * 0.2)
    }

    /// A two-wheeler for [`motorbike_chassis`](Self::motorbike_chassis), with a wheelbase of 1.5 m. Its wheels are the
    /// front and the driven rear. At rest its origin is 0.5 m up.
    #[must_use]
    pub fn motorbike() -> Self {
        let wheel =
            |z| Wheel::new(Vec3::new(0.0, 0.0, z), 0.31).with_width(0.12).with_cornering_stiffness(25.0);
        let front = wheel(-0.75).with_max_steering(0.6).with_drive(0.0).with_brake(3.0).with_grip(1.8);
        Self::new([front, wheel(0.75).with_handbrake(true).with_grip(2.2)])
            .with_balance(Balance::default())
            .with_braking(9.0)
            .with_steering_rate(2.0)
    }

    /// The frame and rider of [`motorbike`](Self::motorbike): 2 m long and 260 kg.
    #[must_use]
    pub fn motorbike_chassis() -> Collider {
        Collider::new_dynamic()
            .with_shape(ColliderShape::cuboid(Vec3::new(0.3, 0.35, 2.0)).with_position(Vec3::Y * 0.22))
            .with_shape(ColliderShape::capsule(0.2, 0.45).with_position(Vec3::new(0.0, 0.75, 0.15)))
            .with_mass(260.0)
            .with_center_of_mass(Vec3::Y * 0.05)
    }
}
