//! Bad and extreme definitions of a vehicle.

use physics_core::prelude::*;
use physics_core::{AntiRollBar, Spring, Vehicle, Wheel};

use crate::support::*;

const G: f32 = 9.81;

/// The default car's wheel radius and travel, less the sag `g / (2 pi f)²` at 1.5 Hz.
const RIDE_HEIGHT: f32 = 0.33 + 0.3 - G / (9.0 * std::f32::consts::PI * std::f32::consts::PI);

fn road(engine: &mut Engine, material: Material) -> Entity {
    let ground = Collider::new_static().with_shape(ColliderShape::plane().with_material(material));
    engine.spawn(Transform::IDENTITY, ground).unwrap()
}

fn spawn(engine: &mut Engine, vehicle: Vehicle, speed: f32) -> Entity {
    let chassis = Vehicle::car_chassis().with_linear_velocity(Vec3::NEG_Z * speed);
    engine.spawn_vehicle(Transform::from_xyz(0.0, RIDE_HEIGHT, 0.0), chassis, vehicle).unwrap()
}

/// `vehicle` on the default chassis and on default ground, going ahead at `speed`.
fn on_road(vehicle: Vehicle, speed: f32) -> (Engine, Entity) {
    let mut engine = rapier();
    road(&mut engine, Material::default());
    let car = spawn(&mut engine, vehicle, speed);
    (engine, car)
}

fn car_with(edit: impl Fn(Wheel) -> Wheel) -> Vehicle {
    let mut car = Vehicle::car();
    car.wheels.iter_mut().for_each(|wheel| *wheel = edit(*wheel));
    car
}

fn run(engine: &mut Engine, seconds: f32) {
    (0..(seconds / engine.step_length()).round() as u32).for_each(|_| engine.step().unwrap());
}

#[test]
fn a_bad_definition_is_named_and_builds_nothing() -> TestResult {
    let mut flat = Vehicle::car();
    flat.wheels[2].radius = 0.0;
    let cases = [
        (Vehicle::new([]), "the number of a vehicle's wheels is 0"),
        (flat, "wheel radius is 0.0 on wheel 2"),
        (car_with(|wheel| wheel.with_suspension(Spring::new(f32::NAN, 0.0))), "stiffness is NaN on wheel 0"),
        (Vehicle::car().with_anti_roll_bar(AntiRollBar::new(1, 4, 0.5)), "wheels is [1, 4] on bar 2"),
        (Vehicle::car().with_braking(-1.0), "braking is -1.0"),
    ];
    let (mut engine, car) = on_road(Vehicle::car(), 0.0);
    let bare = engine.spawn(Transform::IDENTITY, Vehicle::car_chassis())?;
    for (bad, message) in cases {
        let errors = [
            engine.spawn_vehicle(Transform::IDENTITY, Vehicle::car_chassis(), bad.clone()).map(drop),
            engine.add_vehicle(bare, bad.clone()),
            engine.vehicle_mut(car)?.set_definition(bad),
        ];
        errors.into_iter().for_each(|error| assert!(error.unwrap_err().to_string().contains(message)));
    }
    assert!(engine.spawn_vehicle(Transform::IDENTITY, Collider::new_static(), Vehicle::car()).is_err());
    assert_eq!(engine.add_vehicle(car, Vehicle::car()), Err(PhysicsError::HasVehicle(car)));
    assert!(engine.vehicle_mut(car)?.set_throttle(1.5).is_err());
    assert!(engine.vehicle_mut(car)?.set_steering(f32::NAN).is_err());
    assert_eq!((engine.entity_count(), engine.vehicles().collect()), (3, vec![car]));
    assert_eq!(engine.vehicle(car)?.definition(), &Vehicle::car());

    let refused = lite().spawn_vehicle(Transform::IDENTITY, Vehicle::car_chassis(), Vehicle::car());
    assert!(matches!(refused, Err(PhysicsError::Unsupported { .. })));
    Ok(())
}

#[test]
fn extreme_definitions_keep_every_number_finite() -> TestResult {
    let mut random = fastrand::Rng::with_seed(5);
    let mut pick = |low: f32, usual: f32, high: f32| [low, usual, high][random.usize(..3)];
    for _ in 0..100 {
        let wheel = Wheel::new(Vec3::ZERO, pick(1e-3, 0.33, 1e3))
            .with_travel(pick(1e-3, 0.6, 1e3))
            .with_suspension(Spring::new(pick(0.0, 1e4, 1e12), pick(0.0, 1e3, 1e12)))
            .with_grip(pick(0.0, 1.0, 1e3))
            .with_max_steering(pick(-1.5, 0.0, 1.5))
            .with_cornering_stiffness(pick(1e-3, 10.0, 1e6));
        let wheels = Vehicle::car().wheels.into_iter().map(|usual| {
            let mut placed = wheel;
            placed.position = usual.position;
            placed
        });
        let vehicle =
            Vehicle::new(wheels).with_acceleration(pick(0.0, 5.0, 1e6)).with_braking(pick(0.0, 5.0, 1e6));
        let (mut engine, car) = on_road(vehicle, pick(0.0, 10.0, 900.0));
        engine.collider_mut(car)?.set_mass(pick(1e-6, 1e3, 1e15))?;
        engine.vehicle_mut(car)?.set_throttle(pick(-1.0, 0.0, 1.0))?;
        engine.vehicle_mut(car)?.set_brake(pick(0.0, 0.5, 1.0))?;
        engine.vehicle_mut(car)?.set_steering(1.0)?;
        run(&mut engine, 0.2);
        assert!(
            engine
                .vehicle(car)?
                .wheel_poses()
                .all(|wheel| wheel.position.is_finite() && wheel.rotation.is_finite())
        );
    }
    Ok(())
}
