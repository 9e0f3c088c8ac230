//! Rule 51: bodies and one-way shapes.

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 51:
        a_body_flies_up_through_untouched_and_lands_on_top,
        a_body_half_way_through_falls_back,
        a_table_does_not_hang_by_its_top,
        a_fast_body_passes_one_way_and_is_stopped_the_other,
        a_gate_turns_and_mirrors_with_its_entity,
        a_heavy_load_presses_nothing_through,
        one_body_drops_through_to_the_next_storey,
        a_drop_over_a_solid_floor_runs_out,
        a_ledge_that_is_being_passed_hides_no_wall,
        a_ball_rolls_from_a_solid_floor_over_a_one_way_one_and_back,
        a_moving_or_dynamic_one_carries_what_it_comes_under,
        a_zero_direction_is_refused,
    );
}

fn a_body_flies_up_through_untouched_and_lands_on_top(subject: &Subject) -> Check {
    for (deck, size) in one_way_decks().into_iter().flat_map(|deck| [(deck.clone(), 0.5), (deck, 0.08)]) {
        let mut engine = subject.engine()?;
        engine.put(Vec3::ZERO, deck)?;
        let mut x = -4.7;
        let bodies = movable_shapes(size).try_each(|shape| {
            x += 1.2;
            engine.put(Vec3::new(x, -1.5, 0.3), body(shape).with_linear_velocity(Vec3::Y * 7.0))
        })?;
        ensure_eq!(engine.events_in(0.7)?, []);
        for body in bodies {
            ensure_near!(engine.velocity(body), Vec3::Y * (7.0 - G * 0.7), 1e-3);
        }
        engine.run(2.0)?;
        for body in bodies {
            ensure_near!(engine.position(body).y, 0.5 * size, 0.007);
        }
    }
    Ok(())
}

fn a_body_half_way_through_falls_back(subject: &Subject) -> Check {
    // The height of the centre at the top of the flight, and how fast it drifts across seams.
    for (apex, drift) in [(-0.1, 0.0), (0.02, 0.0), (0.18, 0.0), (0.18, 4.0)] {
        for deck in one_way_decks() {
            let mut engine = subject.engine()?;
            engine.put(Vec3::ZERO, deck)?;
            let (velocity, mut z) = (Vec3::new(drift, (2.0 * G * (apex + 1.0)).sqrt(), 0.0), -4.9);
            let bodies = movable_shapes(0.5).try_each(|shape| {
                z += 1.2;
                engine.put(Vec3::new(-2.2, -1.0, z), body(shape).with_linear_velocity(velocity))
            })?;
            engine.run(1.0)?;
            for (kind, body) in bodies.into_iter().enumerate() {
                near(
                    format_args!("body {kind} with its apex at {apex}"),
                    engine.velocity(body),
                    velocity - Vec3::Y * G,
                    1e-3,
                )?;
                ensure_near!(engine.position(body).y, -1.0 + velocity.y - 0.5 * G, 0.03);
            }
        }
    }
    Ok(())
}

fn a_table_does_not_hang_by_its_top(subject: &Subject) -> Check {
    let leg = |x, z| ColliderShape::cuboid(Vec3::new(0.1, 0.8, 0.1)).with_position(Vec3::new(x, 0.4, z));
    let top = ColliderShape::cuboid(Vec3::new(2.6, 0.1, 1.0)).with_position(Vec3::Y * 0.85);
    let table = body(top).with_shapes([leg(-1.2, -0.4), leg(1.2, -0.4), leg(-1.2, 0.4), leg(1.2, 0.4)]);
    for deck in one_way_decks() {
        let mut engine = subject.engine()?;
        engine.put(Vec3::ZERO, deck)?;
        let standing = engine.put(Vec3::new(-2.5, 0.5, 0.0), table.clone())?;
        let through = [0.0, 9.0].try_each(|speed| {
            engine
                .put(Vec3::new(2.5, -0.4, speed / 3.0), table.clone().with_linear_velocity(Vec3::Y * -speed))
        })?;
        engine.run(1.0)?;
        ensure_near!(engine.position(standing).y, 0.0, 0.007);
        ensure_near!(engine.velocity(through[0]), Vec3::Y * -G, 1e-3);
        ensure_near!(engine.velocity(through[1]), Vec3::Y * (-9.0 - G), 1e-3);
        ensure!(engine.drop_through(standing)?);
        engine.run(1.0)?;
        ensure_near!(engine.velocity(standing), Vec3::Y * -G, 0.02);
    }
    Ok(())
}

fn a_fast_body_passes_one_way_and_is_stopped_the_other(subject: &Subject) -> Check {
    for (speed, is_continuous) in [(15.0, false), (80.0, false), (300.0, true)] {
        for (deck, side) in one_way_decks().into_iter().flat_map(|deck| [(deck.clone(), 1.0), (deck, -1.0)]) {
            let (mut engine, mut x) = (weightless(subject)?, -4.7);
            engine.put(Vec3::ZERO, deck)?;
            let bodies = movable_shapes(0.2).try_each(|shape| {
                x += 1.2;
                let shot = body(shape).with_linear_velocity(Vec3::Y * (-side * speed));
                engine.put(Vec3::new(x, 1.3 * side, 0.3), shot.with_continuous(is_continuous))
            })?;
            engine.run(0.25)?;
            for body in bodies {
                if side > 0.0 {
                    within("the height of what came from above", engine.position(body).y, 0.07..)?;
                } else {
                    ensure_near!(engine.position(body).y, 0.25 * speed - 1.3, 0.01);
                }
            }
        }
    }
    Ok(())
}

fn a_gate_turns_and_mirrors_with_its_entity(subject: &Subject) -> Check {
    let turn = Quat::from_rotation_y(0.7);
    let gate = ColliderShape::cuboid(Vec3::new(4.0, 0.2, 4.0)).with_one_way(Vec3::Y * 3.0);
    let gate = gate.with_rotation(Quat::from_rotation_z(-std::f32::consts::FRAC_PI_2));
    for scale in [1.0, -2.0] {
        let mut engine = weightless(subject)?;
        let entity = engine.spawn(Transform::IDENTITY.with_rotation(turn), fixed(gate.clone()))?;
        engine.set_scale(entity, Vec3::new(scale, 1.0, 1.0))?;
        let open = turn * Vec3::X * f32::signum(scale);
        let [with, against] = [1.0, -1.0].try_each(|way| {
            engine.put(
                open * (-2.0 * way) + Vec3::Y * way,
                body(ball()).with_linear_velocity(open * (3.0 * way)),
            )
        })?;
        engine.run(1.5)?;
        ensure_near!(engine.position(with).dot(open), 2.5, 1e-3);
        ensure_near!(engine.position(against).dot(open), 0.5 + 0.1 * scale.abs(), 0.01);
    }
    Ok(())
}

fn a_heavy_load_presses_nothing_through(subject: &Subject) -> Check {
    for deck in one_way_decks() {
        let mut engine = subject.engine()?;
        engine.put(Vec3::ZERO, deck)?;
        let light = engine.put(Vec3::new(0.1, 0.5, 0.2), body(cube()))?;
        engine.put(Vec3::new(0.1, 1.7, 0.2), body(cube()).with_mass(100.0))?;
        engine.run(2.0)?;
        ensure_near!(engine.position(light).y, 0.5, 0.02);
    }
    Ok(())
}

fn one_body_drops_through_to_the_next_storey(subject: &Subject) -> Check {
    for (deck, shape) in one_way_decks().into_iter().flat_map(|deck| [(deck.clone(), cube()), (deck, ball())])
    {
        let mut engine = subject.engine()?;
        engine.put(Vec3::ZERO, deck.clone())?;
        engine.put(Vec3::Y * -2.0, deck)?;
        let [dropper, other] =
            [-2.0, 2.0].try_each(|x| engine.put(Vec3::new(x, 0.5, 0.2), body(shape.clone())))?;
        engine.run(1.0)?;
        ensure!(engine.is_asleep(dropper) && engine.drop_through(dropper)?);
        engine.run(0.5)?;
        ensure_near!(engine.velocity(dropper).y, -0.5 * G, 0.01);
        ensure!(!engine.is_dropping_through(dropper) && !engine.drop_through(dropper)?);
        engine.run(1.0)?;
        ensure_near!(engine.position(dropper).y, -1.5, 0.007);
        ensure_near!(engine.position(other).y, 0.5, 0.007);
        ensure!(engine.is_asleep(other));
    }
    Ok(())
}

fn a_drop_over_a_solid_floor_runs_out(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let floor = engine.put(Vec3::ZERO, floor(Material::default()))?;
    engine.put(Vec3::ZERO, fixed(slab(4.0, 0.2).with_one_way(Vec3::Y)))?;
    let cube = engine.put(Vec3::Y * 0.5, body(cube()))?;
    engine.run(0.5)?;
    ensure!(engine.drop_through(cube)?);
    engine.run(1.1)?;
    engine.destroy_entity(floor)?;
    engine.run(1.0)?;
    ensure_near!(engine.position(cube).y, 0.5, 0.007);
    Ok(())
}

fn a_ledge_that_is_being_passed_hides_no_wall(subject: &Subject) -> Check {
    for shape in [cube(), ball()] {
        let mut engine = weightless(subject)?;
        let smooth = |size| ColliderShape::cuboid(size).with_material(slick(0.0));
        engine.put(Vec3::X * 1.0, fixed(smooth(Vec3::new(1.0, 20.0, 4.0))))?;
        engine.put(Vec3::X * -1.5, fixed(smooth(Vec3::new(4.0, 2.0, 4.0)).with_one_way(Vec3::Y)))?;
        let pressed = body(shape).with_linear_velocity(Vec3::Y * 2.0).with_constant_force(Vec3::X * 10.0);
        let climber = engine.put(Vec3::Y * -2.0, pressed)?;
        let (_, deepest) = extent(engine.record(2.0, |engine| engine.position(climber).x)?);
        within("the depth in the wall", deepest, ..0.005)?;
        ensure_near!(engine.position(climber).y, 2.0, 0.02);
    }
    Ok(())
}

fn a_ball_rolls_from_a_solid_floor_over_a_one_way_one_and_back(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    for index in 0..12_u8 {
        let tile = if index % 2 == 0 { slab(1.0, 0.3) } else { slab(1.0, 0.3).with_one_way(Vec3::Y) };
        engine.put(Vec3::X * f32::from(index), fixed(tile))?;
    }
    let rolling = body(ColliderShape::sphere(0.25)).with_linear_velocity(Vec3::X * 5.0);
    let ball = engine.put(Vec3::Y * 0.25, rolling.with_angular_velocity(Vec3::Z * -20.0))?;
    for velocity in engine.record(2.0, |engine| engine.velocity(ball))? {
        ensure_near!(velocity, Vec3::X * 5.0, 0.2);
    }
    Ok(())
}

fn a_moving_or_dynamic_one_carries_what_it_comes_under(subject: &Subject) -> Check {
    let tray = slab(3.0, 0.1).with_one_way(Vec3::Y);
    for lift in [Collider::new_kinematic().with_shape(tray.clone()), body(tray).with_mass(1e4)] {
        for speed in [0.5, 4.0] {
            let mut engine = weightless(subject)?;
            let [rising, sinking] = [1.0, -1.0].try_each(|way| {
                engine.put(
                    Vec3::new(5.0 * way, -way, 0.0),
                    lift.clone().with_linear_velocity(Vec3::Y * (speed * way)),
                )?;
                engine.put(Vec3::X * (5.0 * way), body(cube()))
            })?;
            engine.run(4.0 / speed)?;
            ensure_near!(engine.velocity(rising), Vec3::Y * speed, 0.15 * speed);
            within("its height", engine.position(rising).y, 3.47..)?;
            ensure_eq!(engine.position(sinking), Vec3::X * -5.0);
        }
    }
    Ok(())
}

fn a_zero_direction_is_refused(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let ledge = engine.put(Vec3::ZERO, fixed(cube().with_one_way(Vec3::Y)))?;
    let (shape, hash) = (first_shape(&engine, ledge)?, engine.state_hash());
    for direction in [Vec3::ZERO, Vec3::NAN] {
        ensure!(refusal(engine.put(Vec3::ZERO, fixed(cube().with_one_way(direction))))?.contains("one_way"));
        ensure!(refusal(engine.shape_mut(shape)?.set_one_way(Some(direction)))?.contains("one_way"));
    }
    ensure_eq!(engine.state_hash(), hash);
    Ok(())
}
