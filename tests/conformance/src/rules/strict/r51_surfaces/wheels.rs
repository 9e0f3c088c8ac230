//! Rules 51 to 53 for wheels.

use physics_core::{Vehicle, WheelShape};

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 51: a_car_flies_up_through_lands_drives_and_drops, a_car_half_way_through_falls_back);
    add_cases!(suite, 52: a_belt_wakes_a_parked_car_and_carries_it, a_belt_turns_wheels_that_are_free);
    add_cases!(suite, 53: a_tyre_grips_as_its_triangle_says_and_tells_which_that_is);
}

/// The default car's wheel radius and travel, less the sag `g / (2 pi f)²` at 1.5 Hz.
const RIDE_HEIGHT: f32 = 0.33 + 0.3 - G / (9.0 * std::f32::consts::PI * std::f32::consts::PI);
const SHAPES: [WheelShape; 3] = [WheelShape::Ray, WheelShape::Sphere, WheelShape::Cylinder];

fn car(engine: &mut Engine, shape: WheelShape, position: Vec3, velocity: Vec3) -> Check<Entity> {
    let mut car = Vehicle::car();
    car.wheels.iter_mut().for_each(|wheel| (wheel.shape, wheel.grip) = (shape, 1.5));
    let chassis = Vehicle::car_chassis().with_linear_velocity(velocity).with_damping(0.0, 0.0);
    Ok(engine.spawn_vehicle(Transform::from_position(position), chassis, car)?)
}

fn a_car_flies_up_through_lands_drives_and_drops(subject: &Subject) -> Check {
    for (deck, shape) in
        one_way_decks().into_iter().flat_map(|deck| SHAPES.map(|shape| (deck.clone(), shape)))
    {
        let mut engine = subject.engine()?;
        engine.put(Vec3::ZERO, deck)?;
        let parked = car(&mut engine, shape, Vec3::new(3.0, RIDE_HEIGHT, 0.0), Vec3::ZERO)?;
        let car = car(&mut engine, shape, Vec3::new(-2.3, -3.0, 3.0), Vec3::Y * 9.0)?;
        engine.run(0.8)?;
        ensure_near!(engine.velocity(car), Vec3::Y * (9.0 - 0.8 * G), 1e-3);
        engine.run(1.7)?;
        engine.vehicle_mut(car)?.set_throttle(0.5)?;
        engine.run(1.5)?;
        within("how far it drove", 3.0 - engine.position(car).z, 2.0..)?;
        ensure_near!(engine.position(car).y, RIDE_HEIGHT, 0.02);
        ensure!(engine.drop_through(car)?);
        engine.run(0.8)?;
        ensure_near!(engine.velocity(car).y, -0.8 * G, 0.1);
        ensure_near!(engine.position(parked).y, RIDE_HEIGHT, 0.01);
    }
    Ok(())
}

fn a_car_half_way_through_falls_back(subject: &Subject) -> Check {
    for (deck, shape) in
        one_way_decks().into_iter().flat_map(|deck| SHAPES.map(|shape| (deck.clone(), shape)))
    {
        let mut engine = subject.engine()?;
        engine.put(Vec3::ZERO, deck)?;
        // Its hubs come 5 cm above the deck.
        let speed = (2.0 * G * 2.05).sqrt();
        let car = car(&mut engine, shape, Vec3::new(0.3, -2.0, 0.2), Vec3::Y * speed)?;
        engine.run(1.5)?;
        ensure_near!(engine.velocity(car), Vec3::Y * (speed - 1.5 * G), 1e-3);
    }
    Ok(())
}

fn a_belt_wakes_a_parked_car_and_carries_it(subject: &Subject) -> Check {
    for (linear, angular) in
        [(Vec3::new(1.0, 0.0, 2.0), Vec3::ZERO), (Vec3::X * 0.02, Vec3::ZERO), (Vec3::ZERO, Vec3::Y * 0.5)]
    {
        let mut engine = subject.engine()?;
        let ground = engine.put(Vec3::ZERO, fixed(slab(60.0, 0.5)))?;
        let car = car(&mut engine, WheelShape::Ray, Vec3::Y * RIDE_HEIGHT, Vec3::ZERO)?;
        engine.vehicle_mut(car)?.set_brake(1.0)?;
        engine.run(2.0)?;
        ensure!(engine.is_asleep(car));
        engine.shape_mut(first_shape(&engine, ground)?)?.set_surface_velocity(linear, angular)?;
        engine.run(3.0)?;
        let origin = engine.position(car);
        ensure_near!(engine.collider(car)?.velocity_at_point(origin), linear + angular.cross(origin), 0.005);
        ensure_near!(engine.spin(car), angular, 0.01);
    }
    Ok(())
}

fn a_belt_turns_wheels_that_are_free(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.put(Vec3::ZERO, fixed(slab(60.0, 0.5).with_surface_velocity(Vec3::Z * 5.0, Vec3::ZERO)))?;
    let car = car(&mut engine, WheelShape::Ray, Vec3::Y * RIDE_HEIGHT, Vec3::ZERO)?;
    engine.run(1.0)?;
    // Only their rolling resistance drags it along.
    let speed = 0.015 * G;
    ensure_near!(engine.velocity(car).z, speed, 0.02);
    for wheel in engine.vehicle(car)?.wheels() {
        ensure_near!(wheel.roll_speed * 0.33, 5.0 - speed, 0.05);
    }
    Ok(())
}

fn a_tyre_grips_as_its_triangle_says_and_tells_which_that_is(subject: &Subject) -> Check {
    for ground in halved(slick(0.1), slick(0.4)) {
        let mut engine = subject.engine()?;
        engine.put(Vec3::ZERO, fixed(ground))?;
        for (x, friction, tag) in [(-5.0, 0.1, 1), (5.0, 0.4, 2)] {
            let car = car(&mut engine, WheelShape::Ray, Vec3::new(x, RIDE_HEIGHT, 15.0), Vec3::Z * -10.0)?;
            engine.vehicle_mut(car)?.set_brake(1.0)?;
            engine.run(1.0)?;
            // A tyre's grip is 1.5 times the ground's friction.
            ensure_near!(engine.velocity(car).z, 1.5 * friction * G - 10.0, 0.15);
            let contact = some("its ground", engine.vehicle(car)?.wheels()[0].contact)?;
            ensure_eq!(engine.physics().surface_of(&contact)?.tag, tag);
        }
    }
    Ok(())
}
