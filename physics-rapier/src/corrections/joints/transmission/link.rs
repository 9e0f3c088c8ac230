//! One transmission: its row, and what it remembers from step to step.

use physics_design::glam::{DVec3, Quat};
use physics_design::{JointDesc, JointLoad, Pose, Transmission};
use rapier3d::prelude::{PhysicsWorld, RigidBodyHandle};
use smallvec::SmallVec;

use super::super::Wrench;
use super::end::{End, Measure, turn_by_rapier};
use super::machine::{Machine, Stepped};
use super::row::{Role, Row, SLOP};
use crate::convert::from_rapier_pose;
use crate::dynamics::collider_slot;
use crate::scene::Scene;

/// How much it gives, as a share of its response: just enough for a ring of gears to share a load.
const GIVE: f64 = 1e-10;
/// How fast a rope that is too short at the start of a step is pulled to its length, in m/s.
const RECOVERY_SPEED: f32 = 3.0;
/// A rope whose length is edited faster than this jumps, and is not being winched, in m/s.
const MAX_WINCH_SPEED: f32 = 15.0;
/// The most that a jammed pair of gears makes good once it is free, in radians.
const MAX_SLIP: f64 = 100.0;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Rope {
    length: f32,
    /// Its length in the last step, and whether that differed from the one before.
    last: (f32, bool),
    /// How fast it is paid out in this step, in m/s.
    feed: f32,
}

type Pushes = SmallVec<[(RigidBodyHandle, Wrench); 4]>;

/// Forces are those on the joint's own body, in newtons or N m.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Link {
    /// The joint's own body comes first.
    ends: [End; 2],
    rope: Option<Rope>,
    /// How far the ends of a gear or rack are out of step.
    slip: f64,
    /// What it carried in the last step, and what rapier is given for the next.
    carried: f64,
    expected: f64,
    /// The part of `expected` that stands in for a correction too small to be worth waking the bodies for.
    owed: f64,
    /// What a unit of force gave the body in the last step, about its anchor.
    direction: Wrench,
    /// During a step: whether rapier was given `expected`, and where its ends were left.
    #[cfg_attr(feature = "serde", serde(skip))]
    is_applied: bool,
    #[cfg_attr(feature = "serde", serde(skip))]
    solved: Option<[Solved; 2]>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Solved {
    mount: Option<RigidBodyHandle>,
    /// The end's frame against the mount as rapier left it, and about how far we then turned it, in radians.
    frame: Pose,
    turned: f64,
}

impl Link {
    /// It keeps what `old` remembers, unless it now measures something else.
    pub(super) fn new(
        kind: Transmission,
        desc: &JointDesc,
        [connected, body]: [RigidBodyHandle; 2],
        old: Option<&Self>,
    ) -> Self {
        let (own, other, length) = match kind {
            Transmission::Gear { ratio } => ((Measure::Turn, 1.0), (Measure::Turn, ratio.into()), None),
            Transmission::RackAndPinion { ratio } => {
                ((Measure::Turn, 1.0), (Measure::Travel, -1.0 / f64::from(ratio)), None)
            }
            Transmission::Pulley { ratio, pulleys: [own, other], length } => {
                ((Measure::Distance(own), -1.0), (Measure::Distance(other), (-ratio).into()), Some(length))
            }
            _ => unreachable!("this backend is built with its own version of the design"),
        };
        let end = |body, frame, (measure, factor)| End { body, frame, measure, factor };
        let ends = [end(body, desc.frame, own), end(connected, desc.connected_frame, other)];
        let rope = length.map(|length| Rope { length, last: (length, false), feed: 0.0 });
        match old.filter(|old| old.ends == ends) {
            Some(old) => Self {
                rope: rope.zip(old.rope).map(|(new, old)| Rope { length: new.length, ..old }),
                ..old.clone()
            },
            None => Self {
                ends,
                rope,
                slip: 0.0,
                carried: 0.0,
                expected: 0.0,
                owed: 0.0,
                direction: Wrench::default(),
                is_applied: false,
                solved: None,
            },
        }
    }

    pub(super) fn load(&self) -> JointLoad {
        let Wrench { linear, angular } = self.direction * (self.carried as f32).clamp(f32::MIN, f32::MAX);
        JointLoad::new(linear, angular)
    }

    pub(super) fn awake_end(&self, world: &PhysicsWorld) -> Option<RigidBodyHandle> {
        let is_awake =
            |body: &_| world.bodies.get(*body).is_some_and(|it| it.is_dynamic() && !it.is_sleeping());
        self.ends.iter().map(|end| end.body).find(is_awake)
    }

    /// The ends of a rope, and nothing for another link.
    pub(super) fn roped_bodies(&self) -> impl Iterator<Item = RigidBodyHandle> {
        self.ends.iter().filter(|_| self.rope.is_some()).map(|end| end.body)
    }

    /// Its ends and their mounts.
    pub(super) fn bodies(&self, world: &PhysicsWorld) -> impl Iterator<Item = RigidBodyHandle> + use<> {
        self.ends.map(|end| [Some(end.body), end.mount(world)]).into_iter().flatten().flatten()
    }

    /// The forces for rapier's step, each about the centre of its body.
    pub(super) fn begin_step(&mut self, world: &PhysicsWorld) -> Pushes {
        let (dt, mut pushes) = (world.integration_parameters.dt, Pushes::new());
        if let Some(Rope { length, last, feed }) = &mut self.rope {
            let rate = (*length - last.0) / dt;
            *feed = if last.1 && rate.abs() <= MAX_WINCH_SPEED { rate } else { 0.0 };
            *last = (*length, rate != 0.0);
        }
        self.is_applied = self.expected != 0.0 && self.awake_end(world).is_some();
        for end in self.ends.iter().filter(|_| self.is_applied) {
            let Some(rigid) = world.bodies.get(end.body) else { continue };
            let (mut pose, force) = (from_rapier_pose(rigid.position()), (self.expected * end.factor) as f32);
            if self.rope.is_none() {
                let (anchor, gradient) = end.gradient(pose);
                for (body, sign) in [(Some(end.body), force), (end.mount(world), -force)] {
                    let center = |body: RigidBodyHandle| world.bodies[body].center_of_mass();
                    pushes.extend(body.map(|body| (body, gradient.shifted(anchor - center(body)) * sign)));
                }
                continue;
            }
            // A rope pulls as it will half way through the step, which keeps the energy of a swing.
            let turn = Quat::from_scaled_axis(rigid.angvel() * (0.5 * dt));
            let center = rigid.center_of_mass() + rigid.linvel() * (0.5 * dt);
            pose.rotation = turn * pose.rotation;
            pose.position = center - pose.rotation * rigid.local_center_of_mass();
            let (anchor, gradient) = end.gradient(pose);
            let mut push = gradient.shifted(anchor - center) * force;
            // A torque that lasts a whole step would make a light hook under a heavy load wobble ever more.
            let about = push.angular.normalize_or_zero();
            let ease = about.dot(rigid.mass_properties().effective_world_inv_inertia.mul_vec(about));
            push.angular /= (push.linear.dot(anchor - center) * ease * dt * dt).max(1.0);
            pushes.push((end.body, push));
        }
        pushes.retain(|(_, push)| push.linear.is_finite() && push.angular.is_finite());
        pushes
    }

    /// Takes in rapier's step, and returns what is left to correct.
    pub(super) fn row(&mut self, slot: usize, machine: &Machine, stepped: &Stepped<'_>) -> Row {
        let dt = stepped.world.integration_parameters.dt;
        let impulse = if self.is_applied { self.expected * f64::from(dt) } else { 0.0 };
        let mut row = Row { give: GIVE, impulse, role: Role::Link(slot), ..Row::lock() };
        let (substep, mut grown, mut rope_in_use) =
            (stepped.substep(self.ends.map(|end| end.body)), 0.0, 0.0);
        let mut solved = [Solved::default(); 2];
        for (index, end) in self.ends.iter().enumerate() {
            let mount = end.mount(stepped.world);
            let (anchor, gradient) = end.gradient(stepped.after(end.body).pose);
            machine.add_terms(&mut row, [mount, Some(end.body)], anchor, gradient * end.factor as f32);
            let rates = [Stepped::before, Stepped::after]
                .map(|when| stepped.rate([mount, Some(end.body)], anchor, gradient, when));
            let [from, to] =
                [Stepped::before, Stepped::after].map(|when| end.against(mount, |it| when(stepped, it).pose));
            let guess = if end.measure == Measure::Turn { turn_by_rapier(rates, dt, substep) } else { 0.0 };
            grown += end.factor * end.growth(from, to, guess);
            row.rate += end.factor * f64::from(rates[1]);
            if let Measure::Distance(pulley) = end.measure {
                rope_in_use -= end.factor * anchor.as_dvec3().distance(pulley.as_dvec3());
            }
            solved[index] = Solved { mount, frame: to, turned: 0.0 };
            if index == 0 {
                self.direction = gradient * end.factor as f32;
            }
        }
        let Some(Rope { length, feed, .. }) = self.rope else {
            (self.slip, self.solved) = (self.slip + grown, Some(solved));
            row.gap = self.slip;
            return row;
        };
        let slack = (f64::from(length) - rope_in_use) as f32;
        let short_at_start = grown as f32 + feed * dt - slack;
        let gap = slack + (short_at_start - RECOVERY_SPEED * dt).max(0.0);
        let rate = row.rate as f32 + feed;
        row.rate = match impulse > 0.0 {
            true => (rate + (gap - SLOP).max(0.0) / dt).into(),
            false => Row::rate_if_reached(gap, rate),
        };
        Row { gap: gap.into(), bounds: [0.0, f64::INFINITY], ..row }
    }

    /// Notes how far the solve turns each body, since the poses alone do not tell whole turns.
    pub(super) fn note_turns(&mut self, stepped: &Stepped<'_>, turn_of: impl Fn(RigidBodyHandle) -> DVec3) {
        for (end, solved) in self.ends.iter().zip(self.solved.iter_mut().flatten()) {
            let axis = end.gradient(stepped.after(end.body).pose).1.angular.as_dvec3();
            solved.turned = axis.dot(turn_of(end.body) - solved.mount.map_or(DVec3::ZERO, &turn_of));
        }
    }

    /// Takes in the solve, which added `added` to the force, and whose correction may have been too small to make.
    /// Rapier is given `share` of the force.
    pub(super) fn finish(&mut self, added: f64, is_made: bool, share: f64) {
        let given = if self.is_applied { self.expected - self.owed } else { 0.0 };
        let (last, force) = (self.carried, given + added);
        (self.carried, self.owed) = (force, if is_made { 0.0 } else { added });
        // A blow lasts one step, so only what two steps in a row have carried is expected again.
        let lasting = if is_made { force.clamp(last.min(0.0), last.max(0.0)) } else { force };
        self.expected = lasting * share + self.owed;
        if self.rope.is_some() && self.expected <= 0.0 {
            (self.expected, self.owed, self.carried) = (0.0, 0.0, force.max(0.0));
        }
    }

    /// Forgets a load that has stopped being finite.
    pub(super) fn reset(&mut self) {
        (self.slip, self.carried, self.expected, self.owed, self.solved) = (0.0, 0.0, 0.0, 0.0, None);
        self.direction = Wrench::default();
    }

    /// Counts what has moved the ends since rapier's step. The slip is thus always measured, and errors do not add up.
    pub(super) fn end_step(&mut self, world: &PhysicsWorld, scene: &Scene) {
        let Some(solved) = self.solved.take() else { return };
        let pose_of = |body: RigidBodyHandle| {
            let rigid = &world.bodies[body];
            let collider =
                collider_slot(rigid).filter(|_| rigid.is_dynamic()).and_then(|it| scene.collider(it));
            collider.map_or_else(|| from_rapier_pose(rigid.position()), |collider| collider.pose)
        };
        for (end, Solved { mount, frame, turned }) in self.ends.iter().zip(solved) {
            self.slip += end.factor * end.growth(frame, end.against(mount, pose_of), turned);
        }
        self.slip = if self.slip.is_finite() { self.slip.clamp(-MAX_SLIP, MAX_SLIP) } else { 0.0 };
    }
}
