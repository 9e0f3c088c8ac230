//! Two bodies on one rope.

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 58:
        two_weights_accelerate_as_in_atwoods_machine,
        a_weight_that_lands_lets_the_rope_go_slack_and_both_sleep,
        a_weight_swings_on_a_pulley_and_keeps_its_height,
        a_weight_drags_a_crate_only_past_its_friction,
        a_light_hook_bears_a_heavy_load,
        a_shortened_rope_winches_its_load,
        a_heavy_weight_on_a_light_crank_gains_no_height,
    );
}

const PULLEYS: [Vec3; 2] = [Vec3::new(-1.0, 10.0, 0.0), Vec3::new(1.0, 10.0, 0.0)];

/// Two boxes at these heights, each below its pulley, and their rope.
fn hang(
    engine: &mut Engine,
    masses: [f32; 2],
    heights: [f32; 2],
    ratio: f32,
) -> Check<([Entity; 2], JointId)> {
    let ends = [0, 1].try_each(|it| {
        engine.put(PULLEYS[it].with_y(heights[it]), body(cube_of(0.5)).with_mass(masses[it]))
    })?;
    let rope = Joint::pulley(PULLEYS[0], PULLEYS[1], ratio)
        .with_anchor(Vec3::Y * 0.25)
        .with_connected_anchor(Vec3::Y * 0.25);
    Ok((ends, engine.add_joint(ends[0], Some(ends[1]), rope)?))
}

fn stretch(engine: &Engine, rope: JointId) -> f32 {
    let rope = engine.joint(rope).unwrap();
    rope.rope_in_use() - rope.rope_length.unwrap()
}

fn two_weights_accelerate_as_in_atwoods_machine(subject: &Subject) -> Check {
    for (masses, ratio) in [
        ([3.0, 1.0], 1.0),
        ([10.0, 11.0], 1.0),
        ([1.0, 1000.0], 1.0),
        ([5.0, 8.0], 2.0),
        ([5.0, 40.0], 4.0),
        ([5.0, 1.0], 0.5),
    ] {
        let mut engine = subject.engine()?;
        let ([first, second], rope) = hang(&mut engine, masses, [-5.0; 2], ratio)?;
        let stretches = engine.record(1.0, |engine| stretch(engine, rope))?;
        let falls = G * (masses[0] - masses[1] / ratio) / (masses[0] + masses[1] / (ratio * ratio));
        let what = format!("{masses:?} at a ratio of {ratio}");
        close(&what, engine.velocity(first).y, -falls)?;
        close(&what, engine.velocity(second).y, falls / ratio)?;
        close(&what, engine.joint(rope)?.load().force.y, masses[0] * (G - falls))?;
        within(&what, extent(stretches).1, ..5e-3)?;
    }
    Ok(())
}

fn a_weight_that_lands_lets_the_rope_go_slack_and_both_sleep(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.put(Vec3::ZERO, floor(Material::default()))?;
    let ([heavy, light], rope) = hang(&mut engine, [30.0, 10.0], [2.25, 1.0], 1.0)?;
    // They move 2 m at half of gravity, so the light one flies on for another metre.
    let (_, top) = extent(engine.record(1.6, |engine| engine.position(light).y)?);
    ensure_near!(top, 1.0 + 2.0 + 1.0, 0.08);
    within("the stretch", extent(engine.record(4.0, |engine| stretch(engine, rope))?).1, ..5e-3)?;
    ensure!(engine.is_asleep(heavy) && engine.is_asleep(light));
    ensure_near!(engine.position(light).y, 3.0, 0.01);
    close("the tension", engine.joint(rope)?.load().force.y, 10.0 * G)?;
    engine.edit(light).set_mass(90.0)?;
    engine.run(0.5)?;
    close("the speed of the one that slept", engine.velocity(heavy).y, 0.5 * 0.5 * G)
}

fn a_weight_swings_on_a_pulley_and_keeps_its_height(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let bob = engine.put(PULLEYS[0] + Vec3::new(0.0, -1.6, 1.2), body(ColliderShape::sphere(0.1)))?;
    let post = engine.put(Vec3::X, Collider::new_static())?;
    engine.add_joint(bob, Some(post), Joint::pulley(PULLEYS[0], PULLEYS[1], 1.0))?;
    engine.run(8.0)?;
    let (low, high) = extent(engine.record(2.0, |engine| engine.position(bob).y)?);
    ensure_near!(low, 8.0, 5e-3);
    within("the top of its swing", high, 8.36..8.41)
}

fn a_weight_drags_a_crate_only_past_its_friction(subject: &Subject) -> Check {
    for (weight, speed) in [(4.0, 0.0), (10.0, G * (10.0 - 6.0) / 20.0)] {
        let mut engine = subject.engine()?;
        engine.put(Vec3::ZERO, floor(Material::default()))?;
        let sled = engine
            .put(Vec3::Y * 0.1, body(ColliderShape::cuboid(Vec3::new(1.0, 0.2, 1.0))).with_mass(10.0))?;
        let hanging =
            engine.put(Vec3::new(20.0, 8.0, 0.0), body(ColliderShape::sphere(0.1)).with_mass(weight))?;
        engine.add_joint(
            sled,
            Some(hanging),
            Joint::pulley(Vec3::new(10.0, 0.1, 0.0), Vec3::new(20.0, 10.0, 0.0), 1.0),
        )?;
        engine.run(1.0)?;
        ensure_near!(engine.velocity(sled).x, speed, 0.05);
        ensure_near!(engine.position(sled).x, 0.5 * speed, 0.005 + 0.03 * speed);
    }
    Ok(())
}

fn a_light_hook_bears_a_heavy_load(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let ([hook, _], rope) = hang(&mut engine, [2.0, 202.0], [5.0; 2], 1.0)?;
    let load = engine.put(
        PULLEYS[0].with_y(4.0),
        body(cube_of(0.5)).with_mass(200.0).with_linear_velocity(Vec3::Z * 0.5),
    )?;
    engine.add_joint(hook, Some(load), Joint::ball().with_anchor(Vec3::Y * -0.25))?;
    let spins = engine.record(4.0, |engine| engine.spin(hook).length())?;
    within("the hook's spin", extent(spins[60..].iter().copied()).1, ..3.0)?;
    ensure_near!(engine.position(load).y, 4.0, 0.3);
    near("the tension", engine.joint(rope)?.load().force.length(), 202.0 * G, 100.0)
}

fn a_heavy_weight_on_a_light_crank_gains_no_height(subject: &Subject) -> Check {
    for (mass, start) in
        [20.0, 200.0, 1000.0].into_iter().flat_map(|mass| [0.3, -0.5, -1.2].map(|it| (mass, it)))
    {
        let mut engine = subject.engine()?;
        let (crank, _) = hinged(&mut engine, PULLEYS[0].x, 0.3)?;
        let weight = engine.put(Vec3::X, body(ColliderShape::sphere(0.1)).with_mass(mass))?;
        let pin = Quat::from_rotation_z(start) * Vec3::X * 0.4;
        engine.add_joint(crank, Some(weight), Joint::pulley(PULLEYS[0], PULLEYS[1], 1.0).with_anchor(pin))?;
        let (bottom, top) = extent(engine.record(3.0, |engine| engine.position(weight).y)?);
        within(format!("the top of {mass} kg from {start} rad"), top, ..0.03)?;
        // The pin ends up at the top, right below its pulley.
        let given = (Vec3::Y * 10.0 - pin).length() - 9.6;
        near(format!("the lowest of {mass} kg from {start} rad"), bottom, -given, 0.03)?;
    }
    Ok(())
}

fn a_shortened_rope_winches_its_load(subject: &Subject) -> Check {
    for speed in [1.5, -1.5] {
        let mut engine = subject.engine()?;
        let ([drum, load], rope) = hang(&mut engine, [1.0, 80.0], [5.0; 2], 3.0)?;
        engine.edit(drum).set_kind(ColliderKind::Static)?;
        let start = some("a length", engine.joint(rope)?.rope_length)?;
        for step in 1..=60_u8 {
            engine.joint_mut(rope)?.set_rope_length(start - speed * DT * f32::from(step))?;
            engine.step()?;
        }
        ensure_near!(engine.position(load).y, 5.0 + speed / 3.0, 0.01);
        close("its speed", engine.velocity(load).y, speed / 3.0)?;
    }
    Ok(())
}
