//! Crates ride two belts through one-way gates. Beside them a motor works a lift through two gears and a rack, against
//! a counterweight on a pulley.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use physics_core::prelude::*;

use super::{Demo, ground, named, spawn};

pub(super) const DEMO: Demo =
    Demo::new("factory", "Belts, one-way gates, and a lift worked by gears and a pulley", build)
        .with_rules(rules);

const CRATES: u8 = 6;
/// Of both belts, in m/s.
const BELT_SPEED: f32 = 1.5;
/// Where a crate starts again once it has left the lower belt.
const HOPPER: Vec3 = Vec3::new(-7.5, 3.4, 1.5);
/// A wheel's radius for each of its teeth, in metres.
const MODULE: f32 = 0.05;
const TEETH: [u8; 2] = [10, 24];
/// The middle of the large wheel.
const AXLE: Vec3 = Vec3::new(3.0, 3.2, -1.0);
/// Of the motor, in rad/s, and the steps after which it reverses.
const MOTOR_SPEED: f32 = 1.5;
const STROKE: u64 = 150;

fn build(engine: &mut Engine) -> Result<(), PhysicsError> {
    ground(engine, 22.0)?;
    belts(engine)?;
    hoist(engine)
}

fn block(size: [f32; 3], center: [f32; 3]) -> ColliderShape {
    ColliderShape::cuboid(size.into()).with_position(center.into())
}

/// The upper belt runs to the right and drops its crates on the lower, which runs back.
fn belts(engine: &mut Engine) -> Result<(), PhysicsError> {
    for (name, middle, length, way) in
        [("upper", [-5.0, 2.4], 6.0, Vec3::X), ("lower", [-3.5, 0.7], 8.0, Vec3::NEG_X)]
    {
        let place = Transform::from_xyz(middle[0], middle[1], HOPPER.z);
        let belt = block([length, 0.2, 1.4], [0.0; 3]).with_surface_velocity(way * BELT_SPEED, Vec3::ZERO);
        let leg = |x: f32| block([0.15, middle[1], 0.15], [x * (0.5 * length - 0.3), -0.5 * middle[1], -0.9]);
        let frame = Collider::new_static().with_shapes([belt, leg(-1.0), leg(1.0)]);
        spawn(engine, format!("{name} belt"), place, frame)?;
        let gate = block([0.08, 0.9, 1.4], [0.0, 0.55, 0.0]).with_one_way(way);
        spawn(engine, format!("{name} gate"), place, Collider::new_static().with_shape(gate))?;
    }
    for index in 0..CRATES {
        let (x, y) = if index < 4 {
            (HOPPER.x + 1.6 * f32::from(index), 2.8)
        } else {
            (7.0 - 2.4 * f32::from(index), 1.1)
        };
        let load =
            Collider::new_dynamic().with_shape(ColliderShape::cuboid(Vec3::splat(0.5))).with_mass(15.0);
        spawn(engine, format!("crate {}", index + 1), Transform::from_xyz(x, y, HOPPER.z), load)?;
    }
    Ok(())
}

/// A wheel about Z, with its first tooth at `phase` radians from X. The teeth are for show: the joints do the work.
fn gear(teeth: u8, phase: f32) -> Collider {
    let radius = MODULE * f32::from(teeth);
    let tooth = |index: u8| {
        let turn = Quat::from_rotation_z(phase + TAU * f32::from(index) / f32::from(teeth));
        block([0.2, 0.12, 0.2], (turn * Vec3::X * radius).into()).with_rotation(turn)
    };
    let disc = ColliderShape::cylinder(radius - 0.1, 0.2).with_rotation(Quat::from_rotation_x(FRAC_PI_2));
    Collider::new_dynamic()
        .with_shape(disc)
        .with_shapes((0..teeth).map(tooth))
        .with_mass(40.0 * radius * radius)
}

fn hoist(engine: &mut Engine) -> Result<(), PhysicsError> {
    let [small, large] = TEETH.map(|teeth| MODULE * f32::from(teeth));
    let mut put = |name, offset: [f32; 3], collider| {
        spawn(engine, name, Transform::from_position(AXLE + Vec3::from(offset)), collider)
    };
    let post = |x: f32, height: f32| block([0.2, height, 0.2], [x, 0.5 * height - AXLE.y, -0.5]);
    let (rack_x, weight_x, top) = (large + 0.2, large + 3.2, 4.0);
    let beam = block([weight_x - rack_x + 1.2, 0.2, 0.8], [0.5 * (rack_x + weight_x) + 0.3, top + 0.1, -0.2]);
    let posts = [post(0.0, AXLE.y), post(-small - large, AXLE.y), post(weight_x + 0.7, AXLE.y + top), beam];
    put("frame", [0.0; 3], Collider::new_static().with_shapes(posts))?;
    let pinion = put("pinion", [-small - large, 0.0, 0.0], gear(TEETH[0], PI / f32::from(TEETH[0])))?;
    let wheel = put("wheel", [0.0; 3], gear(TEETH[1], 0.0))?;
    let teeth =
        (-8..2_i8).map(|it| block([0.2, 0.12, 0.2], [-0.2, TAU * MODULE * (f32::from(it) + 0.5), 0.0]));
    let cage = [block([0.2, 3.4, 0.2], [0.0, -1.0, 0.0]), block([1.6, 0.12, 1.4], [0.7, -2.76, 0.4])];
    let lift = put(
        "lift",
        [rack_x, 0.0, 0.0],
        Collider::new_dynamic().with_shapes(cage).with_shapes(teeth).with_mass(60.0),
    )?;
    let barrel = Collider::new_dynamic().with_shape(ColliderShape::cylinder(0.35, 0.9)).with_mass(80.0);
    put("barrel", [rack_x + 0.9, -2.25, 0.5], barrel)?;
    let weight = Collider::new_dynamic().with_shape(block([0.6, 0.9, 0.5], [0.0; 3])).with_mass(120.0);
    let weight = put("counterweight", [weight_x, 2.0, 0.0], weight)?;

    engine.add_joint(pinion, None, Joint::hinge(Vec3::Z).with_velocity_motor(-MOTOR_SPEED, 2000.0))?;
    engine.add_joint(wheel, None, Joint::hinge(Vec3::Z))?;
    engine.add_joint(lift, None, Joint::slider(Vec3::Y))?;
    engine.add_joint(pinion, Some(wheel), Joint::gear(Vec3::Z, large / small))?;
    engine.add_joint(wheel, Some(lift), Joint::rack_and_pinion(Vec3::Z, Vec3::Y, large))?;
    let [over_lift, over_weight] = [rack_x, weight_x].map(|x| AXLE + Vec3::new(x, top, 0.0));
    let rope = Joint::pulley(over_lift, over_weight, 1.0)
        .with_anchor(Vec3::Y * 0.7)
        .with_connected_anchor(Vec3::Y * 0.45);
    engine.add_joint(lift, Some(weight), rope).map(drop)
}

fn rules(engine: &mut Engine) -> Result<(), PhysicsError> {
    let speed = if (engine.step_count() / STROKE).is_multiple_of(2) { -MOTOR_SPEED } else { MOTOR_SPEED };
    let pinion = named(engine, "pinion")?;
    let is_driven = |&joint: &JointId| engine.joint(joint).is_ok_and(|it| !it.motors.is_empty());
    let motor = engine.joints_of(pinion)?.find(is_driven);
    if let Some(motor) = motor {
        engine.joint_mut(motor)?.set_velocity_motor(speed, 2000.0)?;
    }
    for index in 1..=CRATES {
        let load = named(engine, &format!("crate {index}"))?;
        if engine.world_transform(load)?.position.y < 0.5 {
            engine.set_transform(load, Transform::from_position(HOPPER))?;
            engine.collider_mut(load)?.set_velocity(physics_core::Velocity::ZERO)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{OpenOptions, Scene};

    #[test]
    fn the_crates_go_round_and_the_lift_moves_by_its_gears() {
        let mut scene = Scene::open("factory", OpenOptions::default()).unwrap();
        let place = |scene: &Scene, name| {
            scene.engine.world_transform(named(&scene.engine, name).unwrap()).unwrap().position
        };
        let riders = ["lift", "barrel", "counterweight"];
        let starts = riders.map(|name| place(&scene, name).y);
        let (mut has_passed_both_gates, mut is_back) = (false, false);
        for step in 1..=5 * STROKE {
            scene.step().unwrap();
            let first = place(&scene, "crate 1");
            has_passed_both_gates |= first.y < 1.5 && first.x < -5.0;
            is_back |= has_passed_both_gates && first.y > 2.5;
            if step % STROKE == 0 {
                let rise = MOTOR_SPEED * MODULE * f32::from(TEETH[0]) * (step % (2 * STROKE)) as f32 / 60.0;
                for ((name, start), way) in riders.into_iter().zip(starts).zip([1.0, 1.0, -1.0]) {
                    let moved = place(&scene, name).y - start;
                    assert!(
                        (moved - way * rise).abs() < 0.08,
                        "step {step}: the {name} moved {moved} m, not {rise}"
                    );
                }
            }
        }
        assert!(is_back);
    }
}
