//! Rapier follows the rotation of a soft body in small steps, starting from none. It wrenches one that starts turned,
//! or is turned at once, back to its rest shape.
//!
//! We turn the rest shape to where the body is instead. The rotation that best lays one set of points on another
//! comes from the iteration of Müller and others (2016).

use physics_design::glam::{Mat3, Quat, Vec3};

const ITERATIONS: usize = 40;

pub(crate) fn best_rotation(from: &[Vec3], to: &[Vec3]) -> Quat {
    let center = |points: &[Vec3]| points.iter().sum::<Vec3>() / points.len() as f32;
    let (from_center, to_center) = (center(from), center(to));
    let mut moments = Mat3::ZERO;
    for (&from, &to) in from.iter().zip(to) {
        let (from, to) = (from - from_center, to - to_center);
        moments += Mat3::from_cols(to * from.x, to * from.y, to * from.z);
    }
    let columns = |rotation: Quat| {
        let matrix = Mat3::from_quat(rotation);
        [0, 1, 2].map(|axis| (matrix.col(axis), moments.col(axis)))
    };
    let agreement = |rotation: Quat| columns(rotation).iter().map(|(a, b)| a.dot(*b)).sum::<f32>();
    let refined = |start: Quat| {
        (0..ITERATIONS).fold(start, |rotation, _| {
            let torque: Vec3 = columns(rotation).iter().map(|(a, b)| a.cross(*b)).sum();
            let turn = (torque / agreement(rotation).abs().max(1e-12)).clamp_length_max(1.0);
            if turn.is_finite() { (Quat::from_scaled_axis(turn) * rotation).normalize() } else { rotation }
        })
    };
    // The iteration stalls half a turn from the answer, which at most three of these starts are.
    let half_turns = Vec3::AXES.map(|axis| refined(Quat::from_vec4(axis.extend(0.0))));
    let better = |best: Quat, other: Quat| if agreement(other) > agreement(best) { other } else { best };
    half_turns.into_iter().fold(refined(Quat::IDENTITY), better)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::corrections::bare::{Bare, PhysicsWorld};

    #[test]
    fn finds_the_rotation_of_a_moved_box_half_turns_included() {
        let corner = |bits: u32| Vec3::new((bits & 1) as f32, (bits & 2) as f32, (bits & 4) as f32 * 0.2);
        let from: Vec<Vec3> = (0..8).map(corner).collect();
        for axis in [Vec3::X, Vec3::Y, Vec3::new(1.0, 2.0, -1.0).normalize()] {
            for angle in [0.0, 0.7, 2.0, std::f32::consts::PI] {
                let rotation = Quat::from_axis_angle(axis, angle);
                let to: Vec<Vec3> = from.iter().map(|&point| rotation * point + 5.0).collect();
                assert!(best_rotation(&from, &to).angle_between(rotation) < 0.02, "{angle} about {axis}");
            }
        }
    }

    #[test]
    fn bare_rapier_wrenches_a_soft_body_that_is_turned_at_once() {
        let mut world: PhysicsWorld = Bare::weightless().0;
        let corners = (0..8_u8)
            .map(|bits| Vec3::new((bits & 1).into(), (bits >> 1 & 1).into(), (bits >> 2).into()) - 0.5);
        let mut builder = rapier3d::prelude::SoftBodyBuilder::new(corners.clone().collect::<Vec<_>>());
        (builder.shape_matching, builder.collider_template) = (true, None);
        let handle = world.insert_soft_body(builder);
        let turned: Vec<_> = corners.map(|corner| corner * Vec3::new(-1.0, 1.0, -1.0)).collect();
        turned
            .iter()
            .enumerate()
            .for_each(|(index, &at)| world.soft_bodies[handle].set_particle_position(index, at));
        (0..30).for_each(|_| world.step());
        let moved = world.soft_bodies[handle].particle_position(0).distance(turned[0]);
        assert!(moved > 0.1, "{moved} m");
    }
}
