//! Rapier puts a body back inside a limit at 3 m/s or rad/s at most. Between light bodies that caps the limit's
//! force too, so under a greater load it gives way without end, where a lock would only bend a little.
//!
//! We back up a limit that nears that load with a stiff servo, whose speed has no cap. It takes hold where the body
//! is and leads it back slowly, since a servo keeps the speed that it gives. It can also push, so it goes as soon as
//! the load does, and never has much more force than the load calls for.

use std::borrow::Cow;

use physics_design::{JointCoordinate, JointDesc, JointLimit, JointMotor, Spring, SpringMode};

use super::{Posed, Wrench, effective_range, is_lock, rod_motor};

/// A limit gets a backup when its load changes its speed by this share of the cap in a substep.
const ENGAGE: f32 = 0.5;
/// It loses the backup below this share.
const RELEASE: f32 = 0.1;
/// The force allowed, as a multiple of the load. It is set anew when the load has doubled or halved.
const MARGIN: f32 = 4.0;
/// The speed at which the body is led back, in m/s or rad/s.
const RETURN_SPEED: f32 = 0.2;
/// A servo on an angle is linearised, and would do work on a joint that turns further in a step, in radians.
const MAX_TURN: f32 = 0.05;
/// In acceleration mode, far too stiff to stretch.
const STIFFNESS: f32 = 1e10;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Backup {
    /// The limit's place in the joint's list.
    limit: usize,
    coordinate: JointCoordinate,
    is_max: bool,
    load: f32,
    /// How far past the bound the servo's target is.
    excess: f32,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct OverloadedLimits(Vec<Backup>);

impl OverloadedLimits {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Comes after a step of `dt` seconds, and returns whether the backups have changed. `impulse` gives what the
    /// joint did in the last substep, and `cap` is rapier's.
    pub(crate) fn update(
        &mut self,
        desc: &JointDesc,
        posed: &Posed<'_>,
        impulse: impl Fn() -> Wrench,
        cap: f32,
        [dt, substep]: [f32; 2],
    ) -> bool {
        // The force with which a limit holds its body back, and the share of the cap that this takes.
        let held_back = |coordinate, is_max| {
            let impulse = posed.along(coordinate, impulse()) * if is_max { -1.0 } else { 1.0 };
            let row = posed.row(coordinate);
            (impulse / substep, impulse * posed.rows.response(row, row) / cap)
        };
        let [first, second] = posed.rows.bodies.map(|body| body.angvel());
        let can_follow =
            |coordinate: JointCoordinate| !coordinate.is_angular() || first.distance(second) * dt < MAX_TURN;
        let mut has_changed = false;
        self.0.retain_mut(|backup| {
            let (load, share) = held_back(backup.coordinate, backup.is_max);
            let stays = share > RELEASE && can_follow(backup.coordinate) && backup.range(desc).is_some();
            if !stays || backup.excess != 0.0 || !(0.5..2.0).contains(&(load / backup.load)) {
                (backup.load, has_changed) = (load, true);
                backup.excess -= backup.excess.clamp(-RETURN_SPEED * dt, RETURN_SPEED * dt);
            }
            stays
        });
        for (place, limit) in desc.limits.iter().enumerate().filter(|(_, limit)| is_capped(limit)) {
            let (excess, coordinate) = (posed.excess(limit), limit.coordinate);
            // A limit that is passed by less than this is still within the cap.
            if excess.abs() > cap * substep && self.0.iter().all(|backup| backup.limit != place) {
                let (load, share) = held_back(coordinate, excess > 0.0);
                if share > ENGAGE && can_follow(coordinate) {
                    self.0.push(Backup { limit: place, coordinate, is_max: excess > 0.0, load, excess });
                    has_changed = true;
                }
            }
        }
        has_changed
    }

    /// Adds the servos, for substeps of about `substep` seconds.
    pub(crate) fn apply(&self, desc: &mut Cow<'_, JointDesc>, substep: f32, force_scale: f32) {
        // Damped so that it closes half its error in a substep.
        let spring = Spring::new(STIFFNESS, STIFFNESS * substep).with_mode(SpringMode::Acceleration);
        for backup in &self.0 {
            if let Some((min, max)) = backup.range(desc) {
                let servo = JointMotor::position(
                    backup.coordinate,
                    backup.excess + if backup.is_max { max } else { min },
                    spring,
                );
                desc.to_mut()
                    .motors
                    .push(servo.with_max_force((MARGIN * backup.load / force_scale).min(f32::MAX)));
            }
        }
    }
}

impl Backup {
    /// `None` if an edit has taken its bound away.
    fn range(&self, desc: &JointDesc) -> Option<(f32, f32)> {
        let limit =
            desc.limits.get(self.limit).filter(|it| it.coordinate == self.coordinate && is_capped(it))?;
        effective_range(limit).filter(|&(min, max)| if self.is_max { max < f32::MAX } else { min > f32::MIN })
    }
}

fn is_capped(limit: &JointLimit) -> bool {
    limit.spring.is_none() && !is_lock(limit) && rod_motor(limit).is_none()
}

#[cfg(test)]
mod tests {
    use crate::corrections::joints::bare::*;

    /// How far the tip of a beam of six links sinks.
    fn droop(joint: GenericJointBuilder) -> f32 {
        let mut bare = Bare::new(Vec3::NEG_Y * G);
        bare.world.integration_parameters.num_solver_iterations = 8;
        let links = bare.chain(&[1.0; 6], Vec3::Z * 0.25, joint);
        bare.peak(240, |bare| -bare.body(links[5]).translation().y)
    }

    #[test]
    fn rapier_gives_way_at_limits_under_a_load_that_locks_bear() {
        let locked = droop(GenericJointBuilder::new(JointAxesMask::LOCKED_FIXED_AXES));
        let limited = droop(hinge().limits(JointAxis::AngX, [-1e-3, 1e-3]));
        assert!(limited > 3.0 * locked, "{limited} and {locked}");
    }
}
