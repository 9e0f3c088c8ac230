//! A pinion that moves a rack.

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 58:
        a_falling_rack_spins_its_pinion,
        a_lift_raises_its_cargo_with_the_torque_of_their_weight,
        a_wall_stops_a_rack_and_its_motor,
    );
}

/// A pinion, its hinge, and a plate of `mass` on a slider along `axis`.
fn rack(
    engine: &mut Engine,
    axis: Vec3,
    radius: f32,
    inertia: f32,
    mass: f32,
) -> Check<(Entity, JointId, Entity)> {
    let (pinion, hinge) = hinged(engine, -5.0, inertia)?;
    let rack =
        engine.put(Vec3::ZERO, body(ColliderShape::cuboid(Vec3::new(4.0, 0.2, 4.0))).with_mass(mass))?;
    engine.add_joint(rack, None, Joint::slider(axis))?;
    engine.add_joint(pinion, Some(rack), Joint::rack_and_pinion(Vec3::Z, axis, radius))?;
    Ok((pinion, hinge, rack))
}

fn a_falling_rack_spins_its_pinion(subject: &Subject) -> Check {
    for (radius, inertia, mass) in [(0.2, 0.4, 10.0), (-0.05, 0.01, 500.0), (0.5, 20.0, 1.0)] {
        for axis in [Vec3::Y, Vec3::new(0.0, 0.6, 0.8)] {
            let mut engine = subject.engine()?;
            let (pinion, hinge, rack) = rack(&mut engine, axis, radius, inertia, mass)?;
            // The slowest starts below the speeds at which a body sleeps.
            let mut settings = engine.collider(rack)?.settings();
            settings.sleep = None;
            engine.edit(rack).set_settings(settings)?;
            engine.run(1.0)?;
            let speed = -G * axis.y * mass / (mass + inertia / (radius * radius));
            close("the rack's speed", engine.velocity(rack).dot(axis), speed)?;
            close("the pinion's spin", engine.spin(pinion).z, speed / radius)?;
            let turn = Quat::from_rotation_z(engine.position(rack).dot(axis) / radius);
            ensure_near!(Quat::from_rotation_z(engine.joint(hinge)?.angle()), turn, 0.01);
        }
    }
    Ok(())
}

fn a_lift_raises_its_cargo_with_the_torque_of_their_weight(subject: &Subject) -> Check {
    for (crates, each) in [(0_u8, 0.0), (1, 200.0), (16, 20.0)] {
        let mut engine = subject.engine()?;
        let (_, motor, lift) = rack(&mut engine, Vec3::Y, 0.1, 0.01, 50.0)?;
        let place = |index: u8| {
            Vec3::new(f32::from(index % 4) - 1.5, 0.35, f32::from(index / 4) - 1.5) * Vec3::new(0.8, 1.0, 0.8)
        };
        let cargo = (0..crates).map(|it| engine.put(place(it), body(cube_of(0.5)).with_mass(each)));
        let cargo = cargo.collect::<Result<Vec<_>, _>>()?;
        engine.joint_mut(motor)?.set_velocity_motor(5.0, 1000.0)?;
        engine.run(2.0)?;
        ensure_near!(engine.position(lift).y, 1.0, 0.03);
        close("the lift's speed", engine.velocity(lift).y, 0.5)?;
        close(
            "the torque",
            engine.joint(motor)?.load().torque.z,
            (50.0 + f32::from(crates) * each) * G * 0.1,
        )?;
        engine.joint_mut(motor)?.set_velocity_motor(0.0, 1000.0)?;
        engine.run(1.0)?;
        let height = engine.position(lift).y;
        engine.run(2.0)?;
        ensure!(engine.is_asleep(lift), "it stays awake under {crates} crates");
        ensure_near!(engine.position(lift).y, height, 2e-3);
        cargo
            .into_iter()
            .try_for_each(|it| near("a crate's height", engine.position(it).y, height + 0.35, 0.01))?;
    }
    Ok(())
}

fn a_wall_stops_a_rack_and_its_motor(subject: &Subject) -> Check {
    for torque in [20.0, 200.0, f32::MAX] {
        let mut engine = subject.engine()?;
        let (pinion, motor, rack) = rack(&mut engine, Vec3::X, 0.2, 0.01, 10.0)?;
        engine.put(Vec3::X * 3.0, Collider::new_static().with_shape(cube_of(1.0)))?;
        engine.joint_mut(motor)?.set_velocity_motor(5.0, torque)?;
        engine.run(2.0)?;
        near(format!("the rack under {torque} N m"), engine.position(rack).x, 0.5, 0.02)?;
        ensure_near!(engine.joint(motor)?.angle(), engine.position(rack).x / 0.2, 0.01);
        ensure_near!(engine.spin(pinion).z, 0.0, 0.1);
        if torque < f32::MAX {
            close("the torque of the stalled motor", engine.joint(motor)?.load().torque.z, torque)?;
        }
    }
    Ok(())
}
