//! Rapier takes a limit to stand still. When one is moved, it puts the body in its new place and takes the speed
//! back, so a winched load reads no velocity, and one that is let down falls and is caught in every step.
//!
//! We take a bound that is edited again and again to be moving. While the body is at it, a motor carries the body
//! along, and the limit stays behind as a backstop. A single edit is still a jump, which throws nothing.

use std::borrow::Cow;

use physics_design::{JointCoordinate, JointDesc, JointLimit, JointMotor};

use super::{Posed, Wrench, effective_range, rod_motor};

/// Edits at most this far apart are one motion, in seconds. A game may edit once a frame, not once a step.
const MAX_PAUSE: f32 = 0.06;
/// An edit is a jump if it is faster than this, in m/s or rad/s...
const MAX_SPEED: f32 = 15.0;
/// ...or than twice the edit before it plus this.
const MAX_SPEED_CHANGE: f32 = 1.0;
/// The force allowed, as a multiple of the force foreseen. The motor also pushes, which the limit must not.
const MARGIN: f32 = 4.0;
/// How far the backstop keeps from a moving bound, in metres or radians. It would stop a body dead, or jerk it.
const LEEWAY: f32 = 0.02;
/// The share of its lag behind the bound that a body makes up in a second.
const CATCH_UP: f32 = 4.0;

/// One end of a hard limit, edited lately.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Bound {
    /// The limit's place in the joint's list.
    limit: usize,
    coordinate: JointCoordinate,
    is_max: bool,
    /// Where it is at the start of this step, and at its end.
    path: [f32; 2],
    /// Where the last edit put it.
    goal: f32,
    speed: f32,
    /// Seconds since the last edit; `None` before the first has been seen.
    pause: Option<f32>,
    /// The velocity and force of its motor in this step.
    drive: Option<(f32, f32)>,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Winches(Vec<Bound>);

impl Winches {
    pub(crate) fn is_under_way(&self) -> bool {
        !self.0.is_empty()
    }

    pub(crate) fn is_moving(&self) -> bool {
        self.0.iter().any(|bound| bound.path[0] != bound.path[1])
    }

    pub(crate) fn note_edit(&mut self, old: &[JointLimit], new: &[JointLimit]) {
        let is_hard = |limit: usize, coordinate| {
            new.get(limit).is_some_and(|new| new.coordinate == coordinate && new.spring.is_none())
        };
        self.0.retain(|bound| is_hard(bound.limit, bound.coordinate));
        for (limit, old) in old.iter().enumerate().filter(|(limit, old)| is_hard(*limit, old.coordinate)) {
            for is_max in [false, true] {
                let (coordinate, goal) = (old.coordinate, end(old, is_max));
                let is_known = self.0.iter().any(|bound| (bound.limit, bound.is_max) == (limit, is_max));
                if goal != end(&new[limit], is_max) && !is_known {
                    let (path, speed, pause, drive) = ([goal; 2], 0.0, None, None);
                    self.0.push(Bound { limit, coordinate, is_max, path, goal, speed, pause, drive });
                }
            }
        }
    }

    /// Plans a step of `dt` seconds. `load` is what the joint put on its body at the end of the last, and `mass`
    /// is that of its assembly.
    pub(crate) fn update(&mut self, desc: &JointDesc, posed: &Posed<'_>, load: Wrench, mass: f32, dt: f32) {
        self.0.retain_mut(|bound| {
            let Some(limit) = desc.limits.get(bound.limit) else { return false };
            let is_moving = bound.advance(end(limit, bound.is_max), dt);
            bound.drive = if is_moving { bound.drive(limit, posed, load, mass, dt) } else { None };
            is_moving || bound.pause.is_some_and(|pause| pause < MAX_PAUSE)
        });
    }

    /// Widens the moving limits to cover their way in this step, and adds the motors.
    pub(crate) fn apply(&self, desc: &mut Cow<'_, JointDesc>, original: &JointDesc, force_scale: f32) {
        for bound in self.0.iter().filter(|bound| bound.path[0] != bound.path[1]) {
            let (desc, [from, to]) = (desc.to_mut(), bound.path);
            let Some((limit, old)) = desc.limits.get_mut(bound.limit).zip(original.limits.get(bound.limit))
            else {
                continue;
            };
            match (rod_motor(old), bound.is_max) {
                (Some(_), _) => (limit.min, limit.max) = (0.0, f32::MAX),
                (None, true) => limit.max = from.max(to) + LEEWAY,
                (None, false) => limit.min = from.min(to) - LEEWAY,
            }
            limit.max = limit.max.max(limit.min);
            desc.motors.extend(bound.drive.map(|(velocity, force)| {
                JointMotor::velocity(bound.coordinate, velocity)
                    .with_max_force((force / force_scale).min(f32::MAX))
            }));
        }
    }
}

fn end(limit: &JointLimit, is_max: bool) -> f32 {
    if is_max { limit.max } else { limit.min }
}

impl Bound {
    /// Moves on by one step, and returns whether it travels in that step.
    fn advance(&mut self, goal: f32, dt: f32) -> bool {
        let (mut from, elapsed) = (self.path[1], self.pause.unwrap_or(0.0) + dt);
        let pause = self.pause.replace(if goal == self.goal { elapsed } else { 0.0 });
        if std::mem::replace(&mut self.goal, goal) != goal {
            let fastest = (2.0 * self.speed + MAX_SPEED_CHANGE).min(MAX_SPEED);
            self.speed = (goal - from).abs() / elapsed;
            if pause.is_none() || self.speed > fastest {
                from = goal;
            }
        }
        // The last bit of the way would otherwise be left over for a step of its own.
        let is_in_reach = (goal - from).abs() <= 1.01 * self.speed * dt;
        self.path = [from, if is_in_reach { goal } else { from + (self.speed * dt).copysign(goal - from) }];
        self.path[0] != self.path[1]
    }

    /// The velocity and force of a motor that keeps the body at the bound, unless it stays inside by itself.
    fn drive(
        &self,
        limit: &JointLimit,
        posed: &Posed<'_>,
        load: Wrench,
        mass: f32,
        dt: f32,
    ) -> Option<(f32, f32)> {
        let ((min, max), [from, to]) = (effective_range(limit)?, self.path);
        let value = posed.measure(self.coordinate, min.midpoint(max));
        if limit.min == limit.max || rod_motor(limit).is_some() {
            return self.is_max.then_some(((to - value) / dt, f32::MAX));
        }
        let (outwards, motion) = (if self.is_max { 1.0 } else { -1.0 }, posed.motion(self.coordinate));
        let (travel, slack) = ((to - from) * outwards, (from - value) * outwards);
        let allowed = (travel + slack.max(0.0)) / dt + CATCH_UP * slack.min(0.0);
        // Whatever the joint has just held back goes on pulling.
        let held_back = -outwards * posed.along(self.coordinate, load) * motion.inverse_effective_mass;
        let too_fast = motion.velocity * outwards + motion.acceleration * outwards * dt - allowed;
        let force = (too_fast.max(motion.velocity * outwards + held_back * dt - allowed))
            / (motion.inverse_effective_mass * dt);
        // A light hook may have all the rest hanging from it.
        let for_all = if self.coordinate.is_angular() { 0.0 } else { mass * too_fast / dt };
        (force > 0.0).then_some((allowed * outwards, MARGIN * force.max(for_all)))
    }
}

#[cfg(test)]
mod tests {
    use crate::corrections::joints::bare::*;

    #[test]
    fn rapier_gives_a_winched_load_no_velocity() {
        let mut bare = Bare::new(Vec3::NEG_Y * G);
        let load = bare.add(Vec3::Y * -3.0, 1.0, 1.0);
        let rope = bare.join([bare.ground, load], distance());
        for step in 1..=60 {
            bare.joint(rope).data.set_limits(JointAxis::LinX, [0.0, 3.0 - step as f32 / 60.0]);
            bare.run(1);
        }
        assert!(bare.body(load).translation().y > -2.01 && bare.body(load).linvel().y < 0.01);
    }
}
