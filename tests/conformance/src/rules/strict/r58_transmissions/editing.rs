//! Transmissions as joints: edits, breaking and bad input.

use physics_core::BodyEventKind;

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 58:
        a_gear_changes_its_ratio_and_can_be_switched_off,
        a_teleport_or_a_new_origin_turns_no_other_wheel,
        teeth_break_under_too_much_torque,
        a_bad_transmission_is_refused_by_name,
    );
}

/// Two wheels of equal inertia at a ratio of 2, and their gear.
fn pair(engine: &mut Engine) -> Check<([Entity; 2], JointId)> {
    let wheels = [hinged(engine, 0.0, 1.0)?.0, hinged(engine, 1.0, 1.0)?.0];
    Ok((wheels, engine.add_joint(wheels[0], Some(wheels[1]), Joint::gear(Vec3::Z, 2.0))?))
}

fn a_gear_changes_its_ratio_and_can_be_switched_off(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let (wheels, gear) = pair(&mut engine)?;
    let spins_become = |engine: &mut Engine, spins: [f32; 2]| {
        engine.run(0.2)?;
        (0..2).try_for_each(|it| close("a spin", engine.spin(wheels[it]).z, spins[it]))
    };
    // Each change is a blow through the teeth, which keeps the first spin less the second over the ratio.
    engine.edit(wheels[0]).set_angular_velocity(Vec3::Z * 10.0)?;
    spins_become(&mut engine, [8.0, -4.0])?;
    engine.joint_mut(gear)?.set_ratio(1.0)?;
    spins_become(&mut engine, [6.0, -6.0])?;
    engine.joint_mut(gear)?.set_enabled(false)?;
    engine.edit(wheels[0]).set_angular_velocity(Vec3::Z * 2.0)?;
    spins_become(&mut engine, [2.0, -6.0])?;
    engine.joint_mut(gear)?.set_enabled(true)?;
    spins_become(&mut engine, [4.0, -4.0])?;
    engine.destroy_entity(wheels[1])?;
    engine.run(0.2)?;
    close("the spin of what is left", engine.spin(wheels[0]).z, 4.0)
}

fn a_teleport_or_a_new_origin_turns_no_other_wheel(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let (wheels, _) = pair(&mut engine)?;
    let weights = [-9.0, -8.0].try_each(|x| engine.put(Vec3::X * x, body(ColliderShape::sphere(0.1))))?;
    engine.add_joint(
        weights[0],
        Some(weights[1]),
        Joint::pulley(Vec3::new(-9.0, 2.0, 0.0), Vec3::new(-8.0, 2.0, 0.0), 1.0),
    )?;
    engine.run(0.2)?;
    engine.set_transform(wheels[0], Transform::IDENTITY.with_rotation(Quat::from_rotation_z(1.0)))?;
    engine.run(0.2)?;
    let before = weights.map(|it| engine.position(it) - engine.position(wheels[0]));
    engine.shift_origin(Vec3::new(100.0, 20.0, -50.0))?;
    engine.run(1.0)?;
    ensure_near!(engine.rotation(wheels[0]), Quat::from_rotation_z(1.0), 1e-3);
    ensure_near!(engine.rotation(wheels[1]), Quat::IDENTITY, 1e-3);
    (0..2).try_for_each(|it| {
        near("a weight", engine.position(weights[it]) - engine.position(wheels[0]), before[it], 0.01)
    })
}

fn teeth_break_under_too_much_torque(subject: &Subject) -> Check {
    // The second wheel has a fifth of the inertia that the first feels, and so takes 10 of 50 N m.
    for (strength, breaks) in [(9.0, 1), (11.0, 0)] {
        let mut engine = subject.engine()?;
        let (wheels, gear) = pair(&mut engine)?;
        engine.joint_mut(gear)?.edit(|joint| joint.break_torque = Some(strength))?;
        engine.edit(wheels[0]).set_constant_torque(Vec3::Z * 50.0)?;
        let events = engine.body_events_in(0.5)?;
        ensure_eq!(events.iter().filter(|it| matches!(it, BodyEventKind::JointBroke { .. })).count(), breaks);
    }
    Ok(())
}

fn a_bad_transmission_is_refused_by_name(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let ([first, second], gear) = pair(&mut engine)?;
    let (hash, other) = (engine.state_hash(), Some(second));
    for (field, connected, joint) in [
        ("ratio", other, Joint::gear(Vec3::Z, 0.0)),
        ("ratio", other, Joint::gear(Vec3::Z, f32::NAN)),
        ("ratio", other, Joint::rack_and_pinion(Vec3::Z, Vec3::X, 0.0)),
        ("ratio", other, Joint::pulley(Vec3::Y, Vec3::ONE, 0.0)),
        ("ratio", other, Joint::pulley(Vec3::Y, Vec3::ONE, -1.0)),
        ("axis", other, Joint::gear(Vec3::ZERO, 1.0)),
        ("connected_axis", other, Joint::rack_and_pinion(Vec3::Z, Vec3::ZERO, 1.0)),
        ("pulleys", other, Joint::pulley(Vec3::NAN, Vec3::ONE, 1.0)),
        ("rope_length", other, Joint::pulley(Vec3::Y, Vec3::ONE, 1.0).with_rope_length(-1.0)),
        ("rope_length", other, Joint::rope(1.0).with_rope_length(1.0)),
        ("motors", other, Joint::gear(Vec3::Z, 1.0).with_velocity_motor(1.0, 1.0)),
        ("connected", None, Joint::gear(Vec3::Z, 1.0)),
    ] {
        let outcome = engine.add_joint(first, connected, joint);
        ensure!(
            matches!(outcome, Err(PhysicsError::InvalidValue { name, .. }) if name == field),
            "{outcome:?} for {field}"
        );
    }
    ensure!(engine.joint_mut(gear)?.set_ratio(0.0).is_err());
    ensure!(engine.joint_mut(gear)?.set_definition(Joint::ball()).is_err());
    ensure_eq!(engine.state_hash(), hash);
    Ok(())
}
