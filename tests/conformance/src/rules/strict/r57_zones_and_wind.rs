//! Rule 57: gravity zones and wind.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use physics_core::glam::Vec2;
use physics_core::{Grab, GravityZone, SoftBody, Vehicle, VehicleInput, Water, Wind};

use super::rig::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 57:
        the_zone_of_the_highest_priority_gives_the_gravity_at_a_point,
        a_zone_replaces_gravity_from_the_first_step_until_it_is_left,
        a_stack_sleeps_on_the_underside_of_a_planet,
        an_orbit_keeps_its_radius_and_period,
        a_zone_does_not_pull_what_carries_it,
        a_grab_and_a_parked_car_bear_the_weight_of_the_zone,
        winds_turn_with_their_entity_and_add_up,
        wind_pushes_by_the_area_and_the_square_of_its_speed,
        an_updraught_holds_a_ball_and_does_not_fling_a_feather,
        cloth_feels_zones_and_wind,
    );
}

/// A static trigger, `size` across.
fn room(engine: &mut Engine, position: Vec3, size: f32) -> Result<Entity, PhysicsError> {
    engine.put(
        position,
        Collider::new_static().with_shape(ColliderShape::cuboid(Vec3::splat(size)).with_trigger(true)),
    )
}

fn zone(engine: &mut Engine, size: f32, zone: GravityZone) -> Result<Entity, PhysicsError> {
    let room = room(engine, Vec3::ZERO, size)?;
    engine.set_gravity_zone(room, zone).map(|()| room)
}

fn wind(engine: &mut Engine, velocity: Vec3) -> Result<Entity, PhysicsError> {
    let room = room(engine, Vec3::ZERO, 400.0)?;
    engine.set_wind(room, Wind::new(velocity)).map(|()| room)
}

fn the_zone_of_the_highest_priority_gives_the_gravity_at_a_point(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    zone(&mut engine, 100.0, GravityZone::towards(Vec3::ZERO, 8.0).with_falloff(10.0))?;
    let inner = zone(&mut engine, 4.0, GravityZone::along(Vec3::X * 7.0, 3.0).with_priority(1))?;
    zone(&mut engine, 100.0, GravityZone::weightless())?;
    engine.set_rotation(inner, Quat::from_rotation_z(FRAC_PI_2))?;
    let physics = engine.physics();
    ensure_near!(physics.gravity_at(Vec3::X)?, Vec3::Y * 3.0, 1e-5);
    ensure_near!(physics.gravity_at(Vec3::Z * 5.0)?, Vec3::Z * -8.0, 1e-5);
    ensure_near!(physics.gravity_at(Vec3::Y * -20.0)?, Vec3::Y * 2.0, 1e-5);
    ensure_eq!(physics.gravity_at(Vec3::X * 51.0)?, physics.gravity());
    engine.set_gravity_zone(inner, None)?;
    ensure_near!(engine.physics().gravity_at(Vec3::X)?, Vec3::X * -8.0, 1e-5);
    ensure_eq!(engine.physics().gravity_at(Vec3::ZERO)?, Vec3::ZERO);
    Ok(())
}

fn a_zone_replaces_gravity_from_the_first_step_until_it_is_left(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    zone(&mut engine, 10.0, GravityZone::along(Vec3::X, 4.0))?;
    zone(&mut engine, 2.0, GravityZone::weightless().with_priority(1))?;
    let adrift = engine.put(Vec3::ZERO, body(ball()).with_mass(37.0))?;
    let pulled = engine.put(Vec3::Z * 3.0, body(ball()))?;
    let scaled = engine.put(Vec3::Z * -3.0, body(ball()).with_mass(500.0).with_gravity_scale(0.5))?;
    engine.run(1.0)?;
    ensure_near!(engine.position(adrift), Vec3::ZERO, 1e-5);
    ensure_near!(engine.velocity(pulled), Vec3::X * 4.0, 1e-4);
    ensure_near!(engine.velocity(scaled), Vec3::X * 2.0, 1e-4);
    engine.run(1.0)?;
    let before = engine.velocity(pulled);
    engine.run(1.0)?;
    ensure_near!(before.x, 40_f32.sqrt(), 0.1);
    ensure_near!(engine.velocity(pulled) - before, Vec3::NEG_Y * G, 1e-3);
    ensure!(engine.is_asleep(adrift));
    Ok(())
}

fn a_stack_sleeps_on_the_underside_of_a_planet(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let air = ColliderShape::sphere(40.0).with_trigger(true);
    let planet = engine.put(
        Vec3::ZERO,
        Collider::new_static().with_shapes([ColliderShape::cuboid(Vec3::splat(20.0)), air]),
    )?;
    engine.set_gravity_zone(planet, GravityZone::towards(Vec3::ZERO, G))?;
    let stack = [10.6, 11.7, 12.8].try_each(|depth| engine.put(Vec3::NEG_Y * depth, body(cube())))?;
    engine.run(3.0)?;
    ensure!(stack.iter().all(|&block| engine.is_asleep(block)));
    ensure_near!(engine.position(stack[2]), Vec3::NEG_Y * 12.5, 0.02);
    // That wakes the others within the step, in which they must not fall off.
    engine.edit(stack[0]).set_sleeping(false)?;
    let (fastest, _) = extent(engine.record(0.3, |engine| engine.velocity(stack[2]).y)?);
    within("the fastest fall", -fastest, ..0.02)
}

fn an_orbit_keeps_its_radius_and_period(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    zone(&mut engine, 100.0, GravityZone::towards(Vec3::ZERO, 40.0).with_falloff(2.5))?;
    let speed = (10.0_f32 * 5.0).sqrt();
    let moon = engine.put(Vec3::X * 5.0, body(ball()).with_linear_velocity(Vec3::Y * speed))?;
    let path = engine.record(20.0, |engine| engine.position(moon))?;
    let (low, high) = extent(path.iter().map(|it| it.length()));
    ensure!(low > 4.95 && high < 5.05, "a radius from {low} to {high} m");
    ensure_near!(period(&Vec::from_iter(path.iter().map(|it| it.y)))?, TAU * 5.0 / speed, 0.02);
    Ok(())
}

fn a_zone_does_not_pull_what_carries_it(subject: &Subject) -> Check {
    let mut engine = weightless(subject)?;
    let ship = engine.put(Vec3::ZERO, body(ColliderShape::cuboid(Vec3::new(8.0, 1.0, 8.0))))?;
    let cabin = zone(&mut engine, 20.0, GravityZone::along(Vec3::NEG_Y, 2.0))?;
    engine.set_parent(cabin, Some(ship))?;
    let cup = engine.put(Vec3::Y * 5.0, body(ball()))?;
    engine.run(1.0)?;
    ensure_eq!(engine.velocity(ship), Vec3::ZERO);
    ensure_near!(engine.velocity(cup), Vec3::NEG_Y * 2.0, 1e-4);
    Ok(())
}

fn a_grab_and_a_parked_car_bear_the_weight_of_the_zone(subject: &Subject) -> Check {
    // The same scene, in the world's gravity and upside down in a zone.
    let [upright, inverted] = [Quat::IDENTITY, Quat::from_rotation_x(PI)].try_each(|turn| {
        let mut engine = subject.engine()?;
        if turn != Quat::IDENTITY {
            zone(&mut engine, 100.0, GravityZone::along(Vec3::Y, G))?;
        }
        let slope = turn * Quat::from_rotation_x(0.2);
        engine.spawn(Transform::IDENTITY.with_rotation(slope), floor(Material::default()))?;
        let place = Transform::from_position(slope * Vec3::Y).with_rotation(slope);
        let car = engine.spawn_vehicle(place, Vehicle::car_chassis(), Vehicle::car())?;
        let mut braked = VehicleInput::default();
        braked.brake = 1.0;
        engine.vehicle_mut(car)?.set_input(braked)?;
        let hand = turn * Vec3::new(9.0, 5.0, 0.0);
        let held = engine.put(hand, body(ball()))?;
        engine.grab(held, hand, Grab::default())?;
        engine.run(4.0)?;
        Ok((turn.conjugate() * engine.position(car), engine.is_asleep(car), engine.position(held) - hand))
    })?;
    ensure_near!(inverted.0, upright.0, 5e-3);
    ensure!(inverted.1);
    ensure_near!(inverted.2, Vec3::ZERO, 1e-3);
    Ok(())
}

fn winds_turn_with_their_entity_and_add_up(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    wind(&mut engine, Vec3::Z * 2.0)?;
    let fan = room(&mut engine, Vec3::ZERO, 2.0)?;
    // Two shapes of one entity are one wind.
    engine.edit(fan).add_shape(ball().with_trigger(true))?;
    engine.set_wind(fan, Wind::new(Vec3::X * 5.0))?;
    engine.set_rotation(fan, Quat::from_rotation_z(FRAC_PI_2))?;
    ensure_near!(engine.physics().wind_at(Vec3::ZERO)?, Vec3::new(0.0, 5.0, 2.0), 1e-5);
    ensure_eq!(engine.physics().wind_at(Vec3::X * 3.0)?, Vec3::Z * 2.0);
    ensure_eq!(engine.physics().wind_at(Vec3::X * 201.0)?, Vec3::ZERO);
    Ok(())
}

fn wind_pushes_by_the_area_and_the_square_of_its_speed(subject: &Subject) -> Check {
    let board = ColliderShape::cuboid(Vec3::new(0.1, 2.0, 3.0));
    let shapes = [
        (board.clone(), 6.0),
        (board.with_rotation(Quat::from_rotation_y(FRAC_PI_2)), 0.2),
        (ball(), 0.25 * PI),
        (ColliderShape::cylinder(0.5, 2.0), 2.0),
        (ColliderShape::capsule(0.5, 2.0), 2.0 + 0.25 * PI),
    ];
    for (shape, area) in shapes {
        for (is_half_under, speed) in [(false, 10.0), (false, 20.0), (true, 10.0)] {
            let mut engine = weightless(subject)?;
            wind(&mut engine, Vec3::X * speed)?;
            if is_half_under {
                let lake = room(&mut engine, Vec3::NEG_Y * 10.0, 20.0)?;
                engine.set_water(lake, Water::default())?;
            }
            let sail = engine.put(Vec3::ZERO, body(shape.clone()).with_mass(100.0))?;
            engine.step()?;
            let force = 0.5 * 1.2 * area * speed * speed * if is_half_under { 0.5 } else { 1.0 };
            ensure_near!(engine.velocity(sail) * 100.0 / DT, Vec3::X * force, 1e-3 * force);
        }
    }
    Ok(())
}

fn an_updraught_holds_a_ball_and_does_not_fling_a_feather(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let terminal = |mass: f32| (mass * G / (0.5 * 1.2 * 0.25 * PI)).sqrt();
    wind(&mut engine, Vec3::Y * terminal(5.0))?;
    let held = engine.put(Vec3::ZERO, body(ball()).with_mass(5.0))?;
    let feather = engine.put(Vec3::X * 5.0, body(ball()).with_mass(1e-3))?;
    let (_, fastest) = extent(engine.record(2.0, |engine| engine.velocity(feather).y)?);
    ensure_near!(engine.position(held), Vec3::ZERO, 1e-3);
    ensure_near!(fastest, terminal(5.0) - terminal(1e-3), 0.01);
    Ok(())
}

fn cloth_feels_zones_and_wind(subject: &Subject) -> Check {
    let flag = SoftBody::cloth_grid(Vec2::ONE, 4, 4)?.with_pins_where(|it| it.x < -0.49).with_mass(0.2);
    let gale = Vec3::new(8.0, 0.0, 3.0);
    let [own, of_volume] = [true, false].try_each(|is_own| {
        let mut engine = subject.engine()?;
        let flag = engine.spawn_soft_body(Transform::IDENTITY, flag.clone())?;
        if is_own {
            engine.soft_body_mut(flag)?.set_wind(gale)?;
        } else {
            wind(&mut engine, gale)?;
        }
        engine.run(1.0)?;
        Ok(engine.soft_body(flag)?.center_of_mass())
    })?;
    ensure_near!(of_volume, own, 1e-3);

    let mut engine = subject.engine()?;
    let rope = SoftBody::rope(Vec3::ZERO, Vec3::NEG_Y, 4)?.with_pin(0).with_air_drag(100.0);
    let rope = engine.spawn_soft_body(Transform::IDENTITY, rope)?;
    engine.run(3.0)?;
    ensure!(engine.soft_body(rope)?.is_sleeping());
    let sideways = zone(&mut engine, 10.0, GravityZone::along(Vec3::X, G))?;
    engine.run(8.0)?;
    ensure_near!(engine.soft_body(rope)?.positions()[4], Vec3::X, 0.1);
    engine.destroy_entity(sideways)?;
    engine.run(8.0)?;
    ensure_near!(engine.soft_body(rope)?.positions()[4], Vec3::NEG_Y, 0.1);
    Ok(())
}
