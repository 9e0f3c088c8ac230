//! Ackermann steering: the wheels of an axle aim at one centre, so a slow turn scrubs no tyre.

use physics_design::glam::{Vec2, Vec3};

use super::balance::{Turn, lean_of};
use super::drive::{friction_of, gravity_on, velocity_over};
use super::{Balance, VehicleState, Wheel};
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::world::PhysicsManager;

impl VehicleState {
    /// Turns the wheels towards the input for `dt` seconds, and returns the turn that a rider would aim for.
    pub(super) fn steer(&mut self, physics: &PhysicsManager, entity: Entity, dt: f32) -> Result<Turn> {
        let most = self.definition.steering_rate * dt;
        self.steering = self.input.steering.clamp(self.steering - most, self.steering + most);

        // It turns about a point abreast of its fixed wheels, or of its middle if all of them steer.
        let wheels = &self.definition.wheels;
        let middle = mean_position(wheels.iter()).unwrap_or_default();
        let fixed = mean_position(wheels.iter().filter(|wheel| wheel.max_steering == 0.0)).unwrap_or(middle);
        let pivot = Vec3::new(middle.x, 0.0, fixed.z);
        let scale = physics.world_transform(entity)?.scale;
        let leading = wheels.iter().find(|wheel| wheel.max_steering != 0.0);
        let (steering, turn) = match (&self.definition.balance, leading) {
            (Some(balance), Some(wheel)) => {
                self.leaning_turn(physics, entity, balance, wheel, (pivot.z - wheel.position.z) * scale.z)?
            }
            _ => (self.steering, Turn::default()),
        };
        for (wheel, state) in wheels.iter().zip(&mut self.wheels) {
            let offset = (wheel.position - pivot) * scale;
            state.steering_angle = ackermann_angle(steering * wheel.max_steering, offset.x, -offset.z);
        }
        Ok(turn)
    }

    /// The share of full lock that a rider gives `wheel`, which is `ahead` of the pivot, and the turn that this makes.
    fn leaning_turn(
        &self,
        physics: &PhysicsManager,
        entity: Entity,
        balance: &Balance,
        wheel: &Wheel,
        ahead: f32,
    ) -> Result<(f32, Turn)> {
        let (rotation, gravity) = (physics.world_transform(entity)?.rotation, gravity_on(physics, entity));
        if ahead.abs() < 1e-3 || gravity.length() < 1e-3 {
            return Ok((self.steering, Turn::default()));
        }
        let (body, forward) = (physics.collider(entity)?, rotation * Vec3::NEG_Z);
        // In a tight turn the centre of mass is well inside the tyres' path, and slower.
        let (mut speed, mut inner_speed, mut friction) =
            (body.linear_velocity().dot(forward), None, f32::INFINITY);
        for (wheel, state) in self.definition.wheels.iter().zip(&self.wheels) {
            let Some(hit) = &state.contact else { continue };
            speed = velocity_over(physics, entity, hit)?.dot(forward);
            inner_speed =
                Some(speed + (body.linear_velocity() - body.velocity_at_point(hit.point)).dot(forward));
            friction = friction.min(friction_of(physics, wheel, state, hit)?);
        }
        // A turn of curvature k needs a lean whose tangent is k v² / g.
        let lean_per_curvature = (speed * inner_speed.unwrap_or(speed) / gravity.length()).max(1e-9);
        let braking = self.input.brake * self.definition.braking / gravity.length();
        let tightest = balance.hardest_turn(friction, braking) / lean_per_curvature;
        let lock = Vec2::from_angle(wheel.max_steering);
        let curvature = self.steering * (lock.y / (lock.x * ahead)).max(-tightest).min(tightest);
        // A leaning wheel turns further on the ground than about its fork.
        let upright = Vec2::from_angle(lean_of(rotation, gravity)).x;
        let [angle, lean] =
            [ahead * upright, lean_per_curvature].map(|it| Vec2::new(1.0, curvature * it).to_angle());
        Ok((angle / wheel.max_steering, Turn { lean, rate: curvature * speed, speed }))
    }
}

fn mean_position<'a>(wheels: impl Iterator<Item = &'a Wheel>) -> Option<Vec3> {
    let (sum, count) =
        wheels.fold((Vec3::ZERO, 0.0), |(sum, count), wheel| (sum + wheel.position, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

/// The angle of a wheel `right` of and `ahead` of the pivot, where one on the centre line would have `angle`.
fn ackermann_angle(angle: f32, right: f32, ahead: f32) -> f32 {
    if angle == 0.0 || ahead.abs() < 1e-3 {
        return angle;
    }
    let central = Vec2::from_angle(angle);
    Vec2::new(central.x - central.y * right / ahead, central.y).to_angle()
}
