//! Cuts one body's motion short at the first of its obstacles.

use std::cell::OnceCell;

use physics_design::glam::Vec3;
use physics_design::{ColliderId, ColliderKind, Pose};
use rapier3d::prelude::{LockedAxes, RigidBody};
use smallvec::SmallVec;

use super::pairs::Obstacle;
use super::{ALWAYS_FAST, fast_travel};
use crate::collide::{Hit, Motion, Sink, inner_radius, is_surface, sweep};
use crate::contact::Hooks;
use crate::convert::shape_slot;
use crate::dynamics::{Outcome, Simulation};
use crate::scene::{Scene, Shape};
use crate::surface::one_way::{is_one_way, is_passing, sweep_through};

/// How deep a body may sink into what it meets: this share of its inner radius, and at most this many metres.
const ARRIVING: (f32, f32) = (0.25, 0.01);
/// The same where the solver has the contact already.
const SLIDING: (f32, f32) = (0.5, 0.025);
/// The gap left before an obstacle, in metres.
const GAP: f32 = 4e-4;
/// A body that slides on after a hit, or is carried, is swept again, this many times in all.
const ROUNDS: u8 = 3;
/// A hit whose normal is within this cosine, 25 degrees, of a contact's is on the same surface.
const SAME_SURFACE: f32 = 0.9;
/// A body that goes this many times as far along a surface as into it only skims it.
const SKIMMING: f32 = 2.0;
/// Of two fast bodies that meet head on, one that is this many times as heavy as the other goes on.
const HEAVIER: f32 = 4.0;

type Stop = (ColliderId, Outcome);

/// What the solver had a body touch in this step.
#[derive(Default)]
struct Touched {
    /// The slot of each shape, and the normal towards the body.
    surfaces: SmallVec<[(usize, Vec3); 32]>,
    /// In metres.
    depth: f32,
}

struct Blocked<'a> {
    hit: Hit,
    shape: &'a Shape,
    target: &'a Shape,
    frame: Motion,
    is_sliding: bool,
}

struct Sweeper<'a> {
    hooks: Hooks<'a>,
    body: ColliderId,
    targets: SmallVec<[(&'a Shape, Motion); 8]>,
    simulation: &'a Simulation,
    rigid: &'a RigidBody,
    /// Found on first use, which most sweeps never come to.
    touched: OnceCell<Touched>,
}

impl Simulation {
    /// Appends the new outcome of the body, and of one that it met head on. All `obstacles` are of the same body.
    pub(super) fn stop(&self, scene: &Scene, obstacles: &[Obstacle], stops: &mut Vec<Stop>) {
        if let Some((own, other)) = self.outcomes_of(scene, obstacles) {
            stops.extend(other.into_iter().chain([own]));
        }
    }

    fn outcomes_of(&self, scene: &Scene, obstacles: &[Obstacle]) -> Option<(Stop, Option<Stop>)> {
        let (body, dt) = (obstacles.first()?.body, self.solver.integration_parameters.dt);
        let target = |obstacle: &Obstacle| {
            let shape = scene.shape(obstacle.shape.index())?;
            Some((shape, self.motion_of(scene, shape.collider)?.of_part(shape.desc.local_pose)))
        };
        let (rigid, mut motion) = (self.rigid(body)?, self.motion_of(scene, body)?);
        let hooks = Hooks {
            scene,
            exemptions: &self.exemptions,
            dt,
            substeps: self.solver.integration_parameters.num_solver_iterations as f32,
        };
        let sweeper = Sweeper {
            hooks,
            body,
            targets: obstacles.iter().filter_map(target).collect(),
            simulation: self,
            rigid,
            touched: OnceCell::new(),
        };

        let (mut met, mut arrival) = (None, None);
        for round in 0..ROUNDS {
            let Some(blocked) = sweeper.first_hit(&motion, round) else { break };
            arrival.get_or_insert(blocked.hit.time);
            if let Some(other) = self.head_on(scene, rigid, &motion, &blocked) {
                met = Some(other);
                motion.end = motion.at(blocked.hit.time);
                break;
            }
            let stopped = blocked.frame.end * blocked.hit.pose * blocked.shape.desc.local_pose.inverse();
            let slid = (round + 1 < ROUNDS).then(|| sweeper.slide(&motion, stopped, &blocked)).flatten();
            let end = slid.unwrap_or(stopped);
            let end = Pose::new(end.position, end.rotation.normalize());
            motion = within_locks(Motion::between(motion.start, end, motion.pivot), rigid.locked_axes());
            if slid.is_none() && blocked.frame.is_still() {
                break;
            }
        }

        let (mut velocity, time) = (self.outcome(body, rigid).velocity, arrival?);
        let handle = self.bodies.get(body.index())?.handle?;
        if sweeper.touched().surfaces.is_empty()
            && self.solver.impulse_joints.attached_joints(handle).next().is_none()
            && !rigid.is_sleeping()
        {
            // It did not fall for the rest of the step. With that speed it would bounce higher each time.
            let weight = self.solver.gravity * (rigid.gravity_scale() * rigid.mass()) + rigid.user_force();
            velocity.linear -= weight * rigid.mass_properties().effective_inv_mass * ((1.0 - time) * dt);
        }
        Some(((body, Outcome { pose: motion.end, velocity }), met))
    }

    /// The outcome of a target that stops too, because neither body should be carried off by the other.
    fn head_on(
        &self,
        scene: &Scene,
        rigid: &RigidBody,
        motion: &Motion,
        blocked: &Blocked<'_>,
    ) -> Option<(ColliderId, Outcome)> {
        let (id, travel) = (blocked.target.collider, blocked.frame.travel);
        let other =
            self.rigid(id).filter(|other| other.is_dynamic() && other.mass() < HEAVIER * rigid.mass())?;
        (travel.dot(motion.travel) < 0.0 && travel.length() > ALWAYS_FAST && !blocked.is_sliding).then(
            || {
                Some((
                    id,
                    Outcome {
                        pose: self.motion_of(scene, id)?.at(blocked.hit.time),
                        ..self.outcome(id, other)
                    },
                ))
            },
        )?
    }

    fn touched(&self, rigid: &RigidBody) -> Touched {
        let (world, mut touched) = (&*self.solver, Touched::default());
        for &own in rigid.colliders() {
            for pair in world.narrow_phase.contact_pairs_with(own) {
                let (other, sign) =
                    if pair.collider1 == own { (pair.collider2, -1.0) } else { (pair.collider1, 1.0) };
                let Some(slot) = world.colliders.get(other).and_then(shape_slot) else { continue };
                for data in
                    pair.manifolds().iter().map(|it| &it.data).filter(|it| !it.solver_contacts.is_empty())
                {
                    touched.surfaces.push((slot, data.normal * sign));
                    touched.depth =
                        data.solver_contacts.iter().fold(touched.depth, |most, it| most.max(-it.dist));
                }
            }
        }
        touched
    }
}

/// Sliding and being carried can lead along a locked axis.
fn within_locks(motion: Motion, locks: LockedAxes) -> Motion {
    use LockedAxes as L;
    if locks.is_empty() {
        return motion;
    }
    let free = |axes: [L; 3]| Vec3::from(axes.map(|axis| f32::from(!locks.contains(axis))));
    let travel =
        motion.travel * free([L::TRANSLATION_LOCKED_X, L::TRANSLATION_LOCKED_Y, L::TRANSLATION_LOCKED_Z]);
    let turn = motion.turn * free([L::ROTATION_LOCKED_X, L::ROTATION_LOCKED_Y, L::ROTATION_LOCKED_Z]);
    Motion::from_velocity(motion.start, motion.pivot, travel, turn)
}

impl<'a> Sweeper<'a> {
    fn touched(&self) -> &Touched {
        self.touched.get_or_init(|| self.simulation.touched(self.rigid))
    }

    /// Of hits at one time, that on the lower shape id wins.
    fn first_hit(&self, motion: &Motion, round: u8) -> Option<Blocked<'a>> {
        let mut first: Option<Blocked<'a>> = None;
        for shape in self.hooks.scene.solids_of(self.body) {
            let motion = motion.of_part(shape.desc.local_pose);
            // Of a long body that turns, or a ball that rolls, little or nothing is fast.
            let geometry = &shape.desc.geometry;
            let is_slow = round == 0 && motion.farthest(geometry) <= fast_travel(inner_radius(geometry));
            let bounds = OnceCell::new();
            for &(target, frame) in &self.targets {
                if !(is_slow && frame.is_still() && target.kind != ColliderKind::Dynamic)
                    && self.hooks.allows(shape, target)
                    && frame
                        .swept_bounds(&target.desc.geometry)
                        .intersects(*bounds.get_or_init(|| motion.swept_bounds(geometry)))
                    && let Some((hit, is_sliding)) = self.hit((shape, &motion), (target, &frame), round)
                    && first.as_ref().is_none_or(|first| hit.time < first.hit.time)
                {
                    first = Some(Blocked { hit, shape, target, frame, is_sliding });
                }
            }
        }
        first
    }

    /// The hit of one shape on another, and whether it was sliding on that surface.
    fn hit(
        &self,
        (shape, motion): (&Shape, &Motion),
        (target, frame): (&Shape, &Motion),
        round: u8,
    ) -> Option<(Hit, bool)> {
        let (own, other) = (&shape.desc.geometry, &target.desc.geometry);
        let radius =
            if is_surface(own) { inner_radius(own).min(inner_radius(other)) } else { inner_radius(own) }
                .max(1e-4);
        // A later round must not find the depth that an earlier one left.
        let allowed =
            |(share, most): (f32, f32)| (share * radius).min(most) * (1.0 + 0.15 * f32::from(round));
        let (scene, start) = (self.hooks.scene, (shape, motion.start));
        let passes = || self.targets.iter().any(|(it, frame)| is_passing(scene, start, (it, frame.start)));
        let run = |depth: f32, stop: f32| match is_one_way(shape) || is_one_way(target) {
            true => sweep_through(scene, (shape, motion), (target, frame), Sink { depth, stop }, &passes),
            false => sweep((own, motion), (other, frame), Sink { depth, stop }),
        };
        // What would not even sink the least that is allowed needs no look at its contacts. A mesh costs more to sweep.
        let is_plain = self.touched.get().is_none() && !is_surface(own) && !is_surface(other);
        let least = if is_plain { Some(run(allowed(ARRIVING), GAP)?) } else { None };

        let touched = self.touched();
        // A body that is pressed into a floor is as deep in every tile and triangle of it that it slides onto.
        let sunk = touched.depth.min(0.4 * radius);
        if touched.surfaces.iter().all(|&(slot, _)| slot != target.id.index()) {
            let hit = least.filter(|_| sunk == 0.0).or_else(|| run(allowed(ARRIVING) + sunk, GAP))?;
            let normal = frame.start.rotation * hit.normal;
            if hit.time > 0.0 && touched.surfaces.iter().all(|(_, other)| other.dot(normal) < SAME_SURFACE) {
                return Some((hit, false));
            }
        }
        let depth = allowed(SLIDING).max(sunk + 0.2 * allowed(ARRIVING));
        Some((run(depth, -depth)?, true))
    }

    /// Where a body that was `stopped` ends if it keeps its way along the surface; `None` if it should not.
    fn slide(&self, motion: &Motion, stopped: Pose, blocked: &Blocked<'_>) -> Option<Pose> {
        let normal = blocked.frame.end.rotation * blocked.hit.normal;
        let rest = motion.end.transform_point(motion.pivot) - stopped.transform_point(motion.pivot);
        let inward = (-rest.dot(normal)).max(0.0);
        let slid = Pose::new(stopped.position + rest + normal * inward, stopped.rotation);
        if blocked.is_sliding {
            return Some(slid);
        }
        // After a glancing hit the bounce comes a step later, which only works if the surface goes on.
        if rest.length() < SKIMMING * inward || blocked.target.kind == ColliderKind::Dynamic {
            return None;
        }
        let (geometry, start) = (&blocked.shape.desc.geometry, slid * blocked.shape.desc.local_pose);
        let probe = Motion::from_velocity(start, Vec3::ZERO, normal * (-8.0 * GAP), Vec3::ZERO);
        let is_under = |(target, frame): &(&Shape, Motion)| {
            let target = self.hooks.allows(blocked.shape, target).then_some(&target.desc.geometry)?;
            let hit = sweep(
                (geometry, &probe),
                (target, &Motion::still(frame.end)),
                Sink { depth: GAP, stop: 0.0 },
            )?;
            ((frame.end.rotation * hit.normal).dot(normal) > 0.999).then_some(slid)
        };
        self.targets.iter().find_map(is_under)
    }
}
