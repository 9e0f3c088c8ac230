//! Rapier solves the points of an impact in turn, and bounces them in a single pass. The first takes most of the
//! blow, so a box that lands flat spins off sideways.
//!
//! Where several points strike at once, the step of the bodies involved is done again here, with the points solved
//! together. That is only for a few bodies that touch no others and have no joints; a pile keeps rapier's result.
//! Rapier's points cannot be written to, so the impulses of the new solution are kept beside them.

mod solve;

use physics_design::glam::{Mat3, Vec3};
use physics_design::sort::Sort;
use physics_design::{ColliderId, ColliderKind, ContactPoint, Impact, ShapePair, Velocity};
use rapier3d::prelude::{ColliderHandle, ContactPair, RigidBody, RigidBodyHandle};
use smallvec::SmallVec;

use self::solve::{Mass, Row, bounce, stop};
use super::rolling;
use super::touching::Handles;
use crate::collide::Motion;
use crate::dynamics::{Outcome, Simulation, collider_slot};
use crate::scene::Scene;

/// A slower approach is no impact, in m/s.
const SLOWEST: f32 = 0.5;
const MAX_BODIES: usize = 4;
const MAX_POINTS: usize = 64;
/// A body that turns more than this in a step, in radians, needs rapier's substeps.
const MAX_TURN: f32 = 0.1;
/// Points that strike within this many metres of each other strike at once.
const AT_ONCE: f32 = 1e-3;

/// A dynamic body of a group, as it began the step.
struct Member<'a> {
    id: ColliderId,
    handle: RigidBodyHandle,
    rigid: &'a RigidBody,
    velocity: Velocity,
}

type Members<'a> = SmallVec<[Member<'a>; MAX_BODIES]>;

/// The impulse along the normal of each pair whose last step was done again, in N s.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct RedoneImpulses(Vec<((u32, u32), f32)>);

impl RedoneImpulses {
    fn key(a: ColliderHandle, b: ColliderHandle) -> (u32, u32) {
        let [a, b] = [a, b].map(|handle| handle.into_raw_parts().0);
        (a.min(b), a.max(b))
    }

    fn get(&self, a: ColliderHandle, b: ColliderHandle) -> Option<f32> {
        self.0.binary_search_by_key(&Self::key(a, b), |entry| entry.0).ok().map(|at| self.0[at].1)
    }

    /// Makes the impulses of a pair's `points` add up to that of the new solution, if it has one.
    pub(crate) fn correct(&self, a: ColliderHandle, b: ColliderHandle, points: &mut [ContactPoint]) {
        let Some(total) = self.get(a, b) else { return };
        let (sum, count) = (points.iter().map(|point| point.impulse).sum::<f32>(), points.len() as f32);
        for point in points {
            point.impulse = total * if sum > 0.0 { point.impulse / sum } else { count.recip() };
        }
    }
}

impl Simulation {
    /// `begun` are the contacts that began in this step. Forces must not have been removed yet.
    ///
    /// Returns the pairs that press on each other in the new solution. In rapier's, some of them may have stayed apart.
    pub(crate) fn redo_flat_impacts(&mut self, scene: &Scene, begun: &[(ShapePair, Impact)]) -> Vec<Handles> {
        let (mut redone, mut pressed) = (std::mem::take(&mut self.redone), Vec::new());
        redone.0.clear();
        for (pair, _) in begun.iter().filter(|(_, impact)| impact.closing_speed > SLOWEST) {
            let shapes = [pair.first(), pair.second()].into_iter().filter_map(|id| scene.shape(id.index()));
            if let Some(body) =
                shapes.filter(|shape| shape.kind == ColliderKind::Dynamic).map(|it| it.collider).min()
                && !self.outcomes.contains_key(&body)
                && let Some(outcomes) = self.redo_impact(scene, body, &mut redone, &mut pressed)
            {
                self.outcomes.extend(outcomes);
            }
        }
        redone.0.stable_sort_by_key(|entry| entry.0);
        self.redone = redone;
        pressed
    }

    pub(crate) fn give_redone_impulses(&self, begun: &mut [(ShapePair, Impact)]) {
        for (pair, impact) in begun.iter_mut().filter(|_| !self.redone.0.is_empty()) {
            impact.impulse =
                self.handles_of(*pair).and_then(|[a, b]| self.redone.get(a, b)).unwrap_or(impact.impulse);
        }
    }

    fn redo_impact(
        &self,
        scene: &Scene,
        body: ColliderId,
        redone: &mut RedoneImpulses,
        pressed: &mut Vec<Handles>,
    ) -> Option<SmallVec<[(ColliderId, Outcome); 2]>> {
        let (world, dt) = (&*self.solver, self.solver.integration_parameters.dt);
        let (members, pairs) = self.group_around(self.bodies.get(body.index())?.handle?)?;
        let mut rows = self.rows(scene, &members, &pairs)?;
        let mut masses: SmallVec<[Mass; MAX_BODIES]> = members.iter().map(Member::mass).collect();
        rows.iter_mut().for_each(|row| row.prepare(&masses));

        let strikes = |row: &&Row| row.closing > SLOWEST;
        let time =
            rows.iter().filter(strikes).map(|row| row.gap.max(0.0) / row.closing).fold(f32::MAX, f32::min);
        rows.retain(|row| row.gap - row.closing * time <= AT_ONCE);
        if time > dt || rows.iter().filter(strikes).count() < 2 {
            return None;
        }
        for (mass, Member { rigid, .. }) in masses.iter_mut().zip(&members) {
            let weight = world.gravity * (rigid.gravity_scale() * rigid.mass());
            mass.push((weight + rigid.user_force()) * dt, rigid.user_torque() * dt);
        }
        stop(&mut rows, &mut masses);
        let stopped: SmallVec<[Velocity; MAX_BODIES]> = masses.iter().map(|mass| mass.velocity).collect();
        bounce(&mut rows, &mut masses, SLOWEST);

        let outcome = |(index, Member { id, rigid, velocity, .. }): (usize, &Member<'_>)| {
            let way = |before: Vec3, after: Vec3| before * time + after * (dt - time);
            let (travel, turn) =
                (way(velocity.linear, stopped[index].linear), way(velocity.angular, stopped[index].angular));
            let start = scene.collider(id.index())?.pose;
            let pose = Motion::from_velocity(start, rigid.local_center_of_mass(), travel, turn).end;
            let Velocity { linear, angular } = masses[index].velocity;
            let velocity = Velocity::new(
                linear / (1.0 + dt * rigid.linear_damping()),
                angular / (1.0 + dt * rigid.angular_damping()),
            );
            (velocity.linear.is_finite() && velocity.angular.is_finite() && turn.is_finite())
                .then_some((*id, Outcome { pose, velocity }))
        };
        let outcomes = members.iter().enumerate().map(outcome).collect::<Option<_>>()?;
        for rows in rows.chunk_by(|a, b| a.pair == b.pair) {
            let (pair, impulse) = (pairs[rows[0].pair], rows.iter().map(|row| row.pressure).sum());
            redone.0.push((RedoneImpulses::key(pair.collider1, pair.collider2), impulse));
            pressed.extend((impulse > 0.0).then_some((pair.collider1, pair.collider2)));
        }
        Some(outcomes)
    }

    /// The bodies that `first` touches, directly or through others, and their pairs. `None` if they are not ours.
    fn group_around(&self, first: RigidBodyHandle) -> Option<(Members<'_>, SmallVec<[&ContactPair; 8]>)> {
        let (world, dt) = (&*self.solver, self.solver.integration_parameters.dt);
        let (mut members, mut pairs) = (SmallVec::new(), SmallVec::<[&ContactPair; 8]>::new());
        let mut handles = SmallVec::<[_; MAX_BODIES]>::from_slice(&[first]);
        while let Some(&handle) = handles.get(members.len()) {
            let rigid = world.bodies.get(handle).filter(|rigid| rigid.is_enabled())?;
            let body = self.bodies.get(collider_slot(rigid)?)?;
            let mut attachments = world.soft_bodies.iter().flat_map(|(_, soft)| soft.particle_attachments());
            if body.velocity.angular.length() * dt > MAX_TURN
                || world.impulse_joints.attached_joints(handle).next().is_some()
                || attachments.any(|attachment| attachment.body == handle)
            {
                return None;
            }
            members.push(Member { id: body.id, handle, rigid, velocity: body.velocity });
            for &own in rigid.colliders() {
                for pair in
                    world.narrow_phase.contact_pairs_with(own).filter(|it| it.has_any_active_contact())
                {
                    let other = if pair.collider1 == own { pair.collider2 } else { pair.collider1 };
                    let other = world.colliders.get(other)?.parent()?;
                    // A soft body has no slot.
                    let is_dynamic =
                        world.bodies.get(other).filter(|it| collider_slot(it).is_some())?.is_dynamic();
                    if is_dynamic && !handles.contains(&other) {
                        handles.push(other);
                    }
                    if !is_dynamic || pair.collider1 == own {
                        pairs.push(pair);
                    }
                    if handles.len() > MAX_BODIES || pairs.len() > MAX_POINTS {
                        return None;
                    }
                }
            }
        }
        Some((members, pairs))
    }

    /// The points that the solver had, as they were at the start of the step.
    fn rows(
        &self,
        scene: &Scene,
        members: &[Member<'_>],
        pairs: &[&ContactPair],
    ) -> Option<SmallVec<[Row; 8]>> {
        let mut rows = SmallVec::new();
        for (pair, manifold) in
            pairs.iter().enumerate().flat_map(|(at, pair)| pair.manifolds().iter().map(move |it| (at, it)))
        {
            let data = &manifold.data;
            if rolling::is_lifted(manifold) {
                return None;
            }
            let handles = [data.rigid_body1?, data.rigid_body2?];
            let rigids = [self.solver.bodies.get(handles[0])?, self.solver.bodies.get(handles[1])?];
            let placed = |side: usize, anchor: Vec3| {
                let (rigid, start) = (rigids[side], scene.collider(collider_slot(rigids[side])?)?.pose);
                Some(if rigid.is_fixed() {
                    anchor
                } else {
                    start.transform_point(rigid.local_center_of_mass() + anchor)
                })
            };
            let bodies = handles.map(|handle| members.iter().position(|member| member.handle == handle));
            for contact in &data.solver_contacts {
                let ends = [placed(0, contact.anchor1)?, placed(1, contact.anchor2)?];
                let point = ends[0].midpoint(ends[1]);
                let arms = [point - placed(0, Vec3::ZERO)?, point - placed(1, Vec3::ZERO)?];
                let driven = |side: usize| match bodies[side] {
                    Some(_) => Vec3::ZERO,
                    None => rigids[side].linvel() + rigids[side].angvel().cross(arms[side]),
                };
                rows.push(Row {
                    pair,
                    bodies,
                    arms,
                    normal: data.normal,
                    gap: (ends[1] - ends[0]).dot(data.normal),
                    drive: driven(1) - driven(0) - contact.tangent_velocity,
                    friction: data.friction,
                    restitution: data.restitution,
                    ..Row::default()
                });
            }
        }
        (rows.len() <= MAX_POINTS).then_some(rows)
    }
}

impl Member<'_> {
    fn mass(&self) -> Mass {
        let mass = self.rigid.mass_properties();
        let [x, y, z] = Vec3::AXES.map(|axis| mass.effective_world_inv_inertia.mul_vec(axis));
        Mass {
            velocity: self.velocity,
            inverse_mass: mass.effective_inv_mass,
            inverse_inertia: Mat3::from_cols(x, y, z),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::corrections::bare::*;

    #[test]
    fn bare_rapier_spins_a_box_that_is_dropped_flat() {
        let mut bare = Bare::with_floor();
        let block = bare.add(body_at(0.3, 2.0, 0.4), cube(0.4).restitution(1.0));
        let spin = bare.after(50, block).angvel().length();
        assert!(spin > 1.0, "{spin} rad/s");
    }
}
