//! Ball joints with a wide cone, whose limits the rapier backend linearises and leaves out while they are far.

use physics_core::Axis;
use physics_core::JointCoordinate;
use physics_core::prelude::*;

use crate::dynamics::rig::*;
use crate::support::*;

const CONE: f32 = 0.9;
const TWIST: f32 = 0.5;

/// Enough of them for rapier to solve them four at a time. Each hangs from the world, and is then struck or spun.
#[test]
fn limbs_at_rest_are_stopped_at_their_limits_however_they_are_set_going() {
    for (is_struck, has_twist) in [(false, true), (true, true), (true, false)] {
        let mut engine = rapier();
        engine.physics_mut().set_gravity(Vec3::ZERO).unwrap();
        let mut limbs = Vec::new();
        for index in 0..80_u8 {
            let at = Vec3::Y * 3.0 * f32::from(index);
            let limb = engine.put(at, body(ColliderShape::capsule(0.08, 0.4)).with_sleep_thresholds(None));
            let joint = Joint::ball().with_anchor(Vec3::Y * 0.28).with_axis(Vec3::Y).with_cone(CONE);
            let joint = if has_twist { joint.with_range(-TWIST, TWIST) } else { joint };
            engine.add_joint(limb, None, joint).unwrap();
            limbs.push((limb, at, Quat::from_rotation_y(index.into()) * Vec3::X));
        }
        engine.run(0.1);
        for &(limb, at, way) in &limbs {
            if is_struck {
                let ball = body(ColliderShape::sphere(0.1)).with_linear_velocity(way * 8.0);
                engine.put(at - way * 0.3 - Vec3::Y * 0.15, ball);
            } else {
                engine.collider_mut(limb).unwrap().set_angular_velocity(way * 30.0 + Vec3::Y * 10.0).unwrap();
            }
        }
        let mut most: f32 = 0.0;
        for _ in 0..40 {
            engine.step().unwrap();
            for joint in engine.joints().map(|id| engine.joint(id).unwrap()) {
                let swing = joint
                    .definition()
                    .limits
                    .into_iter()
                    .map(|limit| limit.coordinate)
                    .find(|it| matches!(it, JointCoordinate::Swing(_)));
                let Some(JointCoordinate::Swing(axis)) = swing else { panic!("no cone") };
                let [swing, twist] = coordinates(axis).map(|it| joint.coordinate(it));
                // A limit acts from the substep after it is passed, in which 20 rad/s go 0.08 rad.
                assert!(
                    swing < CONE + 0.1 && (!has_twist || twist.abs() < TWIST + 0.1),
                    "{swing} and {twist}"
                );
                most = most.max(swing);
            }
        }
        assert!(most > CONE - 0.02, "only {most} rad");
    }
}

fn coordinates(axis: Axis) -> [JointCoordinate; 2] {
    [JointCoordinate::Swing(axis), JointCoordinate::Twist(axis)]
}

#[test]
fn bodies_pass_through_each_other_for_as_long_as_a_joint_or_the_game_says_so() {
    let mut engine = rapier();
    engine.physics_mut().set_gravity(Vec3::ZERO).unwrap();
    let [a, b] = [0.0, 0.5].map(|x| engine.put(Vec3::X * x, body(cube()).with_sleep_thresholds(None)));
    let gap_after_a_while = |engine: &mut Engine| {
        engine.run(0.5);
        let [a, b] = [a, b].map(|it| engine.world_transform(it).unwrap().position);
        a.distance(b)
    };
    let joint = engine.add_joint(b, Some(a), Joint::ball()).unwrap();
    assert!((gap_after_a_while(&mut engine) - 0.5).abs() < 1e-4);
    engine.physics_mut().set_pair_ignored(a, b, true).unwrap();
    engine.remove_joint(joint).unwrap();
    assert!((gap_after_a_while(&mut engine) - 0.5).abs() < 1e-4);
    engine.physics_mut().set_pair_ignored(a, b, false).unwrap();
    assert!(gap_after_a_while(&mut engine) > 0.95);
}
