//! A contact of rapier's is only as stiff as its lighter body is heavy, and a load reaches the floor through a light
//! body only a little in each pass. Under 100 times its mass a box gives by 3 cm, and a tall load topples.
//!
//! While a light body is squeezed by a much heavier one, rapier is told that it has more inertia. Its weight stays,
//! and the inertia is never more than a sixteenth of the load's, whose friction holds it far more firmly than that.
//!
//! Extra substeps for one island do not stiffen its contacts, as the world's do. They allow more inertia instead.

use physics_design::glam::Vec3;
use physics_design::{BodyDesc, ColliderId, Impact, MassProperties, ShapePair};
use rapier3d::prelude::RigidBodyHandle;
use smallvec::SmallVec;

use crate::dynamics::{Simulation, collider_slot};
use crate::scene::Scene;

/// The ratio of masses that rapier bears well, for each substep.
const RATIO_PER_SUBSTEP: f32 = 4.0;
const LEAST_RATIO: f32 = 16.0;
const MAX_FACTOR: f32 = 8.0;
/// The factor follows the load once that has changed by this much, since each change wakes the body.
const HYSTERESIS: f32 = 1.5;
/// Turns a force into the mass that weighs as much, in m/s². Contacts give by the force, whatever its cause.
const STANDARD_GRAVITY: f32 = 9.81;

/// What a body is given to bear a load.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Ballast {
    /// On its mass and moments.
    pub(crate) factor: f32,
    /// The mass of the heavy body that touches it or presses on it through others, in kg; 0 if there is none.
    load: f32,
    /// The most extra substeps that the bodies pressing on it have passed down since it was last looked at.
    extra_substeps: u8,
}

impl Ballast {
    pub(crate) const NONE: Self = Self { factor: 1.0, load: 0.0, extra_substeps: 0 };

    #[inline]
    pub(crate) fn is_watched(self) -> bool {
        self.load > 0.0
    }

    pub(crate) fn added_to(self, desc: &BodyDesc) -> MassProperties {
        let mut mass = desc.mass;
        (mass.mass, mass.inertia) = (mass.mass * self.factor, mass.inertia * self.factor);
        mass
    }
}

impl Simulation {
    fn bearable_ratio(&self) -> f32 {
        (RATIO_PER_SUBSTEP * self.solver.integration_parameters.num_solver_iterations as f32).max(LEAST_RATIO)
    }

    /// Starts to watch each body that has met a much heavier one.
    pub(crate) fn note_heavy_contacts(&mut self, scene: &Scene, begun: &[(ShapePair, Impact)]) {
        for (pair, _) in begun {
            let [a, b] = [pair.first(), pair.second()].map(|shape| {
                let body = self.bodies.get(scene.shape(shape.index())?.collider.index())?;
                body.is_dynamic().then_some((body.id, body.desc.mass.mass))
            });
            if let Some((a, b)) = a.zip(b) {
                self.watch(a.0, b.1, 0);
                self.watch(b.0, a.1, 0);
            }
        }
    }

    fn watch(&mut self, id: ColliderId, load: f32, extra_substeps: u8) {
        let ratio = self.bearable_ratio();
        if let Some(body) = self.bodies.get_mut(id.index())
            && load.is_finite()
            && load > ratio * body.desc.mass.mass
        {
            body.ballast.load = body.ballast.load.max(load);
            body.ballast.extra_substeps = body.ballast.extra_substeps.max(extra_substeps);
        }
    }

    /// Fits the ballast of an awake, watched body to how hard it was squeezed in this step.
    pub(crate) fn follow_load(&mut self, handle: RigidBodyHandle) -> Option<()> {
        let (world, ratio) = (&*self.solver, self.bearable_ratio());
        let slot = collider_slot(world.bodies.get(handle)?)?;
        let body = self.bodies.get(slot)?;
        let (mass, Ballast { factor, load, .. }) = (body.desc.mass.mass, body.ballast);
        // From rapier's impulse to the mass that presses as hard.
        let per_impulse = 1.0 / (STANDARD_GRAVITY * world.integration_parameters.dt * body.mass_scale());

        let (mut net, mut total, mut touches_heavy) = (Vec3::ZERO, 0.0, false);
        let mut extra_substeps = body.ballast.extra_substeps.max(body.desc.settings.extra_substeps);
        let mut pressed = SmallVec::<[ColliderId; 4]>::new();
        for &own in world.bodies.get(handle)?.colliders() {
            for pair in
                world.narrow_phase.contact_pairs_with(own).filter(|pair| pair.has_any_active_contact())
            {
                let (other, sign) =
                    if pair.collider1 == own { (pair.collider2, 1.0) } else { (pair.collider1, -1.0) };
                let push = pair.total_impulse_magnitude() * per_impulse;
                (net, total) = (net + pair.total_impulse() * (sign * per_impulse), total + push);
                let other =
                    world.colliders.get(other).and_then(|it| collider_slot(world.bodies.get(it.parent()?)?));
                if let Some(other) = other.and_then(|slot| self.bodies.get(slot)).filter(|it| it.is_dynamic())
                {
                    extra_substeps = extra_substeps.max(other.desc.settings.extra_substeps);
                    touches_heavy |= other.desc.mass.mass > ratio * mass;
                    pressed.extend((push > ratio * other.desc.mass.mass).then_some(other.id));
                }
            }
        }
        // What cancels out is a squeeze. The rest only moves the body.
        let squeeze = 0.5 * (total - net.length());
        let is_jointed = world.impulse_joints.attached_joints(handle).next().is_some();
        let wanted = if is_jointed || squeeze.is_nan() {
            1.0
        } else {
            let effort =
                1.0 + f32::from(extra_substeps) / world.integration_parameters.num_solver_iterations as f32;
            (squeeze.min(load) / (ratio * mass)).clamp(1.0, MAX_FACTOR * effort)
        };

        pressed.into_iter().for_each(|other| self.watch(other, load, extra_substeps));
        let body = self.bodies.get_mut(slot)?;
        body.ballast.extra_substeps = 0;
        if wanted > factor * HYSTERESIS || wanted * HYSTERESIS < factor {
            body.ballast.factor = if wanted < HYSTERESIS { 1.0 } else { wanted };
            body.edits.build = true;
            self.journal.bodies.push(slot);
        } else if factor == 1.0 && wanted == 1.0 && !touches_heavy {
            body.ballast = Ballast::NONE;
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use crate::corrections::bare::*;

    #[test]
    fn bare_rapier_squashes_a_box_under_100_times_its_mass() {
        let sag = Bare::sag(100.0, 4);
        assert!(sag > 0.025, "{sag} m");
    }
}
