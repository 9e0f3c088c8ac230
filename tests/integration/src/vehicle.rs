//! Bad and extreme definitions of a vehicle.

use physics_core::prelude::*;
use physics_core::{
    Aerodynamics, AntiRollBar, Balance, Curve, Differential, DriveTrain, Gear, Gearbox, Snapshot, Spring,
    Tracks, TyreCurves, Vehicle, Wheel,
};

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
    let geared = |gearbox| Vehicle::car().with_drive_train(DriveTrain::car().with_gearbox(gearbox));
    let powered = |points: &[(f32, f32)]| {
        Vehicle::car()
            .with_drive_train(DriveTrain::new(Curve::new(points.to_vec()), Gearbox::manual([1.0], 4.0)))
    };
    let tied =
        |differential| Vehicle::car().with_drive_train(DriveTrain::car().with_differential(differential));
    let shod = |across: &[(f32, f32)]| {
        Vehicle::car().with_tyres(TyreCurves::new(TyreCurves::road().along, Curve::new(across.to_vec())))
    };
    let cases = [
        (geared(Gearbox::automatic([], 4.0)), "gearbox ratios is empty, but must be at least one gear"),
        (geared(Gearbox::manual([2.0, 3.0], 4.0)), "gearbox ratios is 3.0 on gear 2, but must be sorted"),
        (geared(Gearbox::manual([2.0], 4.0).with_shift_points(0.8, 0.5)), "shift_down is 0.8"),
        (powered(&[]), "torque_curve is empty"),
        (powered(&[(3e3, 9.0), (2e3, 8.0)]), "torque_curve is (2000.0, 8.0) at point 1, but must be sorted"),
        (powered(&[(1e3, 9.0), (2e3, f32::NAN)]), "torque_curve is (2000.0, NaN) at point 1"),
        (powered(&[(1e3, 0.0), (2e3, 9.0)]), "idle_rpm is 1000.0"),
        (tied(Differential::open([2], [4])), "given wheel 4 on differential 0"),
        (tied(Differential::limited_slip([2], [3], 0.5)), "bias_ratio is 0.5 on differential 0"),
        (
            car_with(|wheel| wheel.with_drive(0.0)).with_drive_train(DriveTrain::car()),
            "drive is 0 on every wheel",
        ),
        (
            shod(&[(0.0, 0.0), (0.2, 1.0), (0.1, 1.0)]),
            "across is (0.1, 1.0) at point 2 on tyre 0, but must be sorted",
        ),
        (shod(&[(0.1, 1.0)]), "across is (0.1, 1.0) at point 0"),
        (car_with(|wheel| wheel.with_tyre(1)), "wheel tyre is 1 on wheel 0"),
        (car_with(|wheel| wheel.with_width(0.0)), "wheel width is 0.0 on wheel 0"),
        (Vehicle::car().with_tracks(Tracks::new([0, 2], [])), "a side of the tracks is empty"),
        (Vehicle::car().with_tracks(Tracks::new([0, 2], [1, 2])), "tracks is given wheel 2"),
        (Vehicle::car().with_aerodynamics(Aerodynamics::new(-1.0)), "drag_area is -1.0"),
        (Vehicle::car().with_balance(Balance::default().with_max_lean(2.0)), "max_lean is 2.0"),
        (Vehicle::new([]), "the number of a vehicle's wheels is 0"),
        (flat, "wheel radius is 0.0 on wheel 2"),
        (car_with(|wheel| wheel.with_suspension(Spring::new(f32::NAN, 0.0))), "stiffness is NaN on wheel 0"),
        (Vehicle::car().with_anti_roll_bar(AntiRollBar::new(1, 4, 0.5)), "wheels is [1, 4] on bar 2"),
        (Vehicle::car().with_braking(-1.0), "braking is -1.0"),
    ];
    let (mut engine, car) = on_road(Vehicle::car(), 0.0);
    let bare = engine.spawn(Transform::IDENTITY, Vehicle::car_chassis())?;
    let hash = engine.state_hash();
    for (bad, message) in cases {
        let errors = [
            engine.spawn_vehicle(Transform::IDENTITY, Vehicle::car_chassis(), bad.clone()).map(drop),
            engine.add_vehicle(bare, bad.clone()),
            engine.vehicle_mut(car)?.set_definition(bad),
        ];
        for error in errors.map(|error| error.unwrap_err().to_string()) {
            assert!(error.contains(message), "{error}");
        }
    }
    assert!(
        engine.vehicle_mut(car)?.set_gear(Gear::Neutral).unwrap_err().to_string().contains("drive train")
    );
    assert_eq!(engine.state_hash(), hash);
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
fn a_gear_is_one_that_the_gearbox_has() -> TestResult {
    let with_gears = |ratios: &[f32]| {
        Vehicle::car().with_drive_train(DriveTrain::car().with_gearbox(Gearbox::manual(ratios.to_vec(), 4.0)))
    };
    let (mut engine, car) = on_road(with_gears(&[3.0, 2.0, 1.0]), 5.0);
    let mut car = engine.vehicle_mut(car)?;
    car.set_gear(Gear::Forward(3))?;
    for number in [0, 4] {
        let error = car.set_gear(Gear::Forward(number)).unwrap_err().to_string();
        assert_eq!(error, format!("gear is {number}, but must be from 1 to 3"));
    }
    car.set_definition(with_gears(&[3.0, 2.0]))?;
    assert_eq!(car.gear(), Some(Gear::Forward(2)));
    car.set_definition(Vehicle::car())?;
    assert_eq!((car.gear(), car.engine_rpm(), car.is_shifting()), (None, None, false));
    Ok(())
}

#[test]
fn extreme_definitions_keep_every_number_finite() -> TestResult {
    let mut random = fastrand::Rng::with_seed(5);
    let mut pick = |low: f32, usual: f32, high: f32| [low, usual, high][random.usize(..3)];
    for round in 0..300 {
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
        let mut vehicle =
            Vehicle::new(wheels).with_acceleration(pick(0.0, 5.0, 1e6)).with_braking(pick(0.0, 5.0, 1e6));
        if round >= 100 {
            let torque = Curve::new([(0.0, pick(1e-6, 200.0, 1e12)), (pick(2.0, 6e3, 1e6), 100.0)]);
            let gearbox = Gearbox::automatic([pick(2e-3, 3.0, 1e3), 1e-3], pick(1e-3, 4.0, 1e3));
            let differential = Differential::limited_slip([0], [1, 2], pick(1.0, 3.0, 1e3));
            let train = DriveTrain::new(torque, gearbox)
                .with_inertia(pick(1e-9, 0.2, 1e12))
                .with_differential(differential.with_preload(pick(0.0, 50.0, 1e12)));
            let curve =
                Curve::new([(0.0, 0.0), (pick(1e-30, 0.1, 1.5), pick(1e-30, 1.0, 100.0)), (1.55, 0.0)]);
            let air = Aerodynamics::new(pick(0.0, 1.0, 1e6)).with_downforce(pick(-1e6, 1.0, 1e6));
            vehicle.wheels[0].inertia = Some(pick(1e-9, 1.0, 1e12));
            vehicle.drive_train = (round % 2 == 0).then_some(train);
            vehicle.tracks = (round % 3 == 0).then(|| Tracks::new([0, 2], [1]));
            vehicle.balance =
                (round % 5 == 0).then(|| Balance::default().with_frequency(pick(0.0, 2.0, 1e3)));
            vehicle = vehicle.with_tyres(TyreCurves::new(curve.clone(), curve)).with_aerodynamics(air);
        }
        let (mut engine, car) = on_road(vehicle, pick(0.0, 10.0, 900.0));
        engine.collider_mut(car)?.set_mass(pick(1e-6, 1e3, 1e15))?;
        engine.vehicle_mut(car)?.set_throttle(pick(-1.0, 0.0, 1.0))?;
        engine.vehicle_mut(car)?.set_brake(pick(0.0, 0.5, 1.0))?;
        engine.vehicle_mut(car)?.set_steering(1.0)?;
        run(&mut engine, 0.2);
        engine.validate()?;
        Snapshot::from_bytes(&engine.snapshot().to_bytes())?;
        assert!(
            engine
                .vehicle(car)?
                .wheel_poses()
                .all(|wheel| wheel.position.is_finite() && wheel.rotation.is_finite())
        );
    }
    Ok(())
}
