//! Rapier's continuous collision leaves a bullet hanging with its velocity kept, depends on the order of spawning,
//! ignores a target's turn, does not sweep meshes or against planes, and makes a body stutter along a mesh.
//!
//! It is switched off, and one pass of our own follows the solver. A body that would sink into something is put back
//! to where it arrives, with its velocity, and the next step resolves the contact. It keeps its place on a target
//! that moves. One that was sliding on the surface already only loses its way into it.
//!
//! `pairs` finds what could meet, and `stop` cuts one body's motion short.

mod pairs;
mod stop;

use std::ops::Range;

use physics_design::{ColliderId, Geometry};
use rapier3d::prelude::RigidBodyHandle;

use self::pairs::{Mover, Obstacle};
use crate::collide::{Motion, inner_radius, is_surface, reach_of};
use crate::dynamics::{Outcome, Simulation};
use crate::scene::Scene;
use crate::share::share;

/// A kinematic collider that moves less than this in a step, in metres, is within contact range before it meets a
/// slow body.
const ALWAYS_SLOW: f32 = 0.5 * super::CONTACT_RANGE;
/// Whatever moves more than this is fast. A large body that does not can land 2 cm deep.
const ALWAYS_FAST: f32 = 0.04;

/// What decides whether a body is fast, in metres.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Size {
    /// Of its thinnest solid.
    pub(crate) inner_radius: f32,
    /// The farthest that a turn of one radian moves its outline.
    arm: f32,
    /// Whether it has a mesh, which nothing that has got inside can leave again.
    is_hollow: bool,
}

impl Size {
    /// `center` is the point that it turns about, in its own frame.
    pub(crate) fn of(scene: &Scene, body: ColliderId, center: physics_design::glam::Vec3) -> Self {
        scene.solids_of(body).fold(
            Self { inner_radius: f32::MAX, arm: 0.0, is_hollow: false },
            |size, shape| {
                let (geometry, offset) = (&shape.desc.geometry, shape.desc.local_pose);
                let middle =
                    offset.transform_point(geometry.local_bounds().map(|it| it.center()).unwrap_or_default());
                let own = if matches!(geometry, Geometry::Sphere { .. }) {
                    0.0
                } else {
                    reach_of(geometry).min(1e7)
                };
                Self {
                    inner_radius: size.inner_radius.min(inner_radius(geometry)),
                    arm: size.arm.max(middle.distance(center) + own),
                    is_hollow: size.is_hollow || is_surface(geometry),
                }
            },
        )
    }

    /// The most that its outline moves.
    fn travel(self, motion: &Motion) -> f32 {
        motion.travel.length() + motion.turn.length() * self.arm
    }
}

/// The travel in a step from which a solid is fast. Both are in metres.
#[inline]
fn fast_travel(inner_radius: f32) -> f32 {
    (0.5 * inner_radius).min(ALWAYS_FAST)
}

/// Lists that the pass fills and empties again. They are kept for their memory.
#[derive(Clone, Default)]
pub(crate) struct Sweeps {
    bodies: Vec<RigidBodyHandle>,
    movers: Vec<Mover>,
    obstacles: Vec<Obstacle>,
    /// The obstacles of each body that meets no other.
    alone: Vec<Range<usize>>,
    stops: Vec<(ColliderId, Outcome)>,
}

impl Simulation {
    /// Comes while the scene still has the poses that the step began with.
    pub(crate) fn stop_tunnelling(&mut self, scene: &Scene) {
        let mut sweeps = std::mem::take(&mut self.sweeps);
        let Sweeps { bodies, movers, obstacles, alone, stops } = &mut sweeps;
        self.find_movers(scene, bodies, movers);
        self.find_obstacles(scene, movers, obstacles);
        let of_bodies = || obstacles.chunk_by(|a, b| a.body == b.body);
        let meets_bodies = |of_body: &[Obstacle]| of_body.iter().any(|obstacle| obstacle.is_dynamic);

        // Nothing changes the motion of the ground, so bodies that only meet that do not depend on each other.
        let mut start = 0;
        for of_body in of_bodies() {
            alone.extend((!meets_bodies(of_body)).then_some(start..start + of_body.len()));
            start += of_body.len();
        }
        share(alone, 16, stops, |range, stops| self.stop(scene, &obstacles[range.clone()], stops));
        self.outcomes.extend(stops.drain(..));
        // The slower of two bodies is the obstacle, so it has its final motion by the time that it is needed.
        for of_body in of_bodies().filter(|of_body| meets_bodies(of_body)) {
            self.stop(scene, of_body, stops);
            self.outcomes.extend(stops.drain(..));
        }
        movers.clear();
        obstacles.clear();
        alone.clear();
        self.sweeps = sweeps;
    }

    /// How a collider moves in this step, as far as that is known.
    fn motion_of(&self, scene: &Scene, id: ColliderId) -> Option<Motion> {
        let collider = scene.collider(id.index())?;
        // Rapier has every collider that moves.
        let Some(rigid) = self.rigid(id).filter(|rigid| !rigid.is_fixed()) else {
            return Some(Motion::still(collider.pose));
        };
        let motion =
            Motion::between(collider.pose, self.outcome(id, rigid).pose, rigid.local_center_of_mass());
        // Anything beyond that has diverged.
        (motion.travel.length() < 1e8 && motion.turn.is_finite()).then_some(motion)
    }
}

#[cfg(test)]
mod tests {
    use crate::corrections::bare::*;

    #[test]
    fn bare_rapier_lets_balls_through_a_swinging_paddle() {
        let is_missed = |shot: &u8| {
            let (mut bare, until_hit) = (Bare::weightless(), 0.1 + f32::from(*shot) / 1200.0);
            let paddle = RigidBodyBuilder::kinematic_velocity_based().rotation(Vec3::Y * 15.0 * until_hit);
            let blade = ColliderBuilder::cuboid(0.025, 0.3, 0.6).translation(Vec3::Z * 0.6);
            bare.add(paddle.angvel(Vec3::Y * -15.0), blade);
            let ball = body_at(-10.0 * until_hit, 0.0, 0.8).linvel(Vec3::X * 10.0).ccd_enabled(true);
            let ball = bare.add(ball, ColliderBuilder::ball(0.02));
            bare.after(12, ball).linvel().x > 0.0
        };
        assert_ne!((0..20).filter(is_missed).count(), 0);
    }

    #[test]
    fn bare_rapier_lets_a_continuous_ball_deep_into_a_plane() {
        let mut bare = Bare::weightless();
        bare.fix(Vec3::ZERO, ColliderBuilder::new(rapier3d::prelude::SharedShape::halfspace(Vec3::Y)));
        let ball = body_at(0.0, 4.0, 0.0).linvel(Vec3::Y * -200.0).ccd_enabled(true);
        let ball = bare.add(ball, ColliderBuilder::ball(0.1));
        let depth = bare.peak(5, ball, |ball| -ball.translation().y);
        assert!(depth > 1.0, "{depth} m");
    }
}
