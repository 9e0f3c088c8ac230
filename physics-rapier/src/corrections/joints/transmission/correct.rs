//! Solves a machine, and decides what rapier is given for its next step.

use std::collections::BTreeMap;

use physics_design::ColliderId;
use physics_design::glam::{DVec3, Vec3};
use physics_design::sort::Sort;

use super::super::Wrench;
use super::link::Link;
use super::machine::{Machine, Stepped};
use super::row::{Member, Role, Row, Screw};
use super::solve::{System, changes};
use crate::dynamics::Outcome;

/// Smaller corrections would only keep a machine awake: linear and angular, of a velocity and of a pose.
const UNFELT_SPEED: [f64; 2] = [2e-3, 5e-3];
const UNFELT_SHIFT: [f64; 2] = [1e-4, 2e-4];
/// Rapier's contacts are springs, through which a body is pressed by about 1 cm at this acceleration, in m/s².
const MAX_PRESSURE: f64 = 400.0;
/// No body is given a force that would move its rim with more than this, in m/s².
const MAX_ACCELERATION: f64 = 1e5;
/// A rope's pull turns with its anchor, and rapier's force does not. If a body on a rope needs its turn in a step
/// corrected by more than this, in radians, the next step is given no force, which could only add energy.
const MAX_WHIP: f64 = 0.1;
/// Such a body is held more softly than a hinge holds it, so that it still turns where nothing else can move.
const HOLD_GIVE: f64 = 1e-4;

impl Machine {
    pub(super) fn solve(
        &self,
        stepped: &Stepped<'_>,
        links: &mut BTreeMap<usize, Link>,
        outcomes: &mut Vec<(ColliderId, Outcome)>,
    ) {
        let (dt, mut rows) = (f64::from(stepped.world.integration_parameters.dt), Vec::new());
        self.add_joint_rows(stepped, &mut rows);
        self.add_contact_rows(stepped, &mut rows);
        rows.extend(
            self.links.iter().filter_map(|&slot| Some(links.get_mut(&slot)?.row(slot, self, stepped))),
        );
        rows.stable_sort_by_key(|row| row.terms.iter().map(|term| term.0).max());

        let mut system = System::new(&rows, &self.members);
        let added = system.solve(&rows, |row| row.rate);
        rows.iter_mut().zip(&added).for_each(|(row, added)| row.impulse += added);
        let mut speeds = changes(&rows, &self.members, &added);
        let roped = self.links.iter().filter_map(|slot| links.get(slot)).flat_map(Link::roped_bodies);
        let roped: Vec<usize> = roped.filter_map(|body| self.places.get(&body).copied()).collect();
        let is_whipped = roped.iter().any(|&it| speeds[it][1].length() * dt > MAX_WHIP);
        let (shifts, lifted) = self.shifts(system, &mut rows, &roped, stepped.world.gravity, dt);
        self.pay_for_lift(lifted, &mut speeds);

        let is_felt = |changes: &[Screw], least: [f64; 2]| {
            changes.iter().any(|change| change[0].length() > least[0] || change[1].length() > least[1])
        };
        let is_made = is_felt(&speeds, UNFELT_SPEED) || is_felt(&shifts, UNFELT_SHIFT);
        let is_sound = speeds.iter().chain(&shifts).flatten().all(|part| part.length() < 1e9)
            && rows.iter().all(|row| row.impulse.is_finite());
        let share = if is_whipped { 0.0 } else { self.bearable_share(&rows, dt) };
        for (row, added) in rows.iter().zip(added) {
            let Some(link) = (if let Role::Link(slot) = row.role { links.get_mut(&slot) } else { None })
            else {
                continue;
            };
            if !is_sound {
                link.reset();
                continue;
            }
            link.finish(added / dt, is_made, share);
            if is_made {
                link.note_turns(stepped, |body| {
                    self.places.get(&body).map_or(DVec3::ZERO, |&it| shifts[it][1])
                });
            }
        }
        if is_made && is_sound {
            let corrections = self.members.iter().zip(speeds.into_iter().zip(shifts));
            outcomes.extend(
                corrections.map(|(member, (speed, shift))| (member.id, member.corrected(speed, shift))),
            );
        }
    }

    /// How far each member has to move, and the energy in joules that this adds where no impulse accounts for it. The
    /// members in `roped` are on ropes. It may add rows, which have no impulse.
    fn shifts(
        &self,
        mut system: System,
        rows: &mut Vec<Row>,
        roped: &[usize],
        gravity: Vec3,
        dt: f64,
    ) -> (Vec<Screw>, f64) {
        let solve = |system: &mut System, rows: &[Row]| -> Vec<Screw> {
            let speeds = changes(rows, &self.members, &system.solve(rows, |row| row.gap / dt));
            speeds.into_iter().map(|speed| speed.map(|part| part * dt)).collect()
        };
        let free = solve(&mut system, rows);
        let turn = roped.iter().map(|&it| free[it][1].length()).fold(0.0, f64::max);
        if turn <= MAX_WHIP {
            return (free, 0.0);
        }
        // Near its dead centre, a light crank would be spun to give rope that it does not have. What it cannot give by
        // a small turn is found with it held.
        for (&place, angular) in roped.iter().flat_map(|place| Vec3::AXES.map(|axis| (place, axis))) {
            let mut hold = Row { give: HOLD_GIVE, ..Row::lock() };
            hold.add(place, Wrench { linear: Vec3::ZERO, angular });
            rows.push(hold);
        }
        let (held, share) = (solve(&mut System::new(rows, &self.members), rows), MAX_WHIP / turn);
        let blended =
            held.into_iter().zip(free).map(|(held, free)| [0, 1].map(|it| held[it].lerp(free[it], share)));
        let shifts: Vec<Screw> = blended.collect();
        let lifts = self
            .members
            .iter()
            .zip(&shifts)
            .map(|(it, shift)| -f64::from(it.mass) * gravity.as_dvec3().dot(shift[0]));
        let lifted = lifts.sum();
        (shifts, lifted)
    }

    /// Changes `speeds` so that the whole machine is slower by at least `energy`.
    fn pay_for_lift(&self, energy: f64, speeds: &mut [Screw]) {
        if energy <= 0.0 {
            return;
        }
        let before = |it: &Member| {
            [it.outcome.velocity.linear, it.outcome.velocity.angular].map(|part| part.as_dvec3())
        };
        let of_travel = |(it, speed): (&Member, &Screw)| {
            0.5 * f64::from(it.mass) * (before(it)[0] + speed[0]).length_squared()
        };
        let kinetic: f64 = self.members.iter().zip(&*speeds).map(of_travel).sum();
        let kept = (1.0 - energy / kinetic).max(0.0).sqrt();
        for (before, speed) in self.members.iter().map(before).zip(speeds) {
            *speed = [0, 1].map(|it| (before[it] + speed[it]) * kept - before[it]);
        }
    }

    /// How much of the transmissions' forces rapier can be given. Our solve makes up the rest after each step.
    fn bearable_share(&self, rows: &[Row], dt: f64) -> f64 {
        let acceleration = |role: &dyn Fn(Role) -> bool, of_rim: f64| {
            let impulses: Vec<_> =
                rows.iter().map(|row| if role(row.role) { row.impulse } else { 0.0 }).collect();
            let each = changes(rows, &self.members, &impulses).into_iter().zip(&self.members);
            each.map(|([linear, angular], it)| {
                (linear.length() + angular.length() * of_rim * f64::from(it.extent)) / dt
            })
            .fold(0.0, f64::max)
        };
        let pressure = acceleration(&|role| role == Role::Wall, 0.0);
        let pull = acceleration(&|role| matches!(role, Role::Link(_)), 1.0);
        1.0 / (pressure / MAX_PRESSURE).max(pull / MAX_ACCELERATION).max(1.0)
    }
}
