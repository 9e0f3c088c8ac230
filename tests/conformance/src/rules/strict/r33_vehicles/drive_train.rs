//! Rule 66: engine, clutch, gears and differentials.

use physics_core::{Aerodynamics, Curve, Differential, DriveTrain, Gear, Gearbox};

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 66:
        the_top_speed_is_where_drag_takes_all_the_power,
        each_gear_gives_its_torque_over_the_mass_that_it_turns,
        the_limiter_holds_the_engine_and_so_the_speed_in_a_gear,
        a_free_engine_revs_by_its_inertia_and_falls_back_to_idle_and_sleep,
        a_slipping_clutch_passes_on_its_torque_and_no_more,
        the_engine_brakes_through_its_gear,
        an_automatic_goes_up_and_down_through_its_gears_and_into_reverse,
        an_automatic_does_not_hunt_on_a_hill,
        one_wheel_on_ice_leaves_the_pull_that_each_differential_allows,
        a_centre_differential_sends_torque_to_the_axle_that_grips,
        an_open_differential_lets_the_outer_wheel_run_ahead_and_a_locked_one_does_not,
    );
}

const RPM: f32 = std::f32::consts::TAU / 60.0;
const RATIOS: [f32; 4] = [3.0, 2.0, 1.4, 1.0];
const FINAL_DRIVE: f32 = 3.5;
/// In N m and kg m².
const TORQUE: f32 = 200.0;
const FLYWHEEL: f32 = 0.2;

fn flat_engine() -> DriveTrain {
    let curve = Curve::new([(1000.0, TORQUE), (7000.0, TORQUE)]);
    DriveTrain::new(curve, Gearbox::manual(RATIOS, FINAL_DRIVE).with_shift_time(0.0)).with_inertia(FLYWHEEL)
}

/// Its tyres are so stiff that their slip, 0.1%, can be left out of the sums.
fn rigid_car(train: DriveTrain) -> Vehicle {
    let car = car_with(|wheel| wheel.with_inertia(WHEEL_INERTIA).with_cornering_stiffness(600.0));
    car.with_rolling_resistance(0.0).with_drive_train(train)
}

/// What resists the push of an engine that turns `ratio` times for each turn of the wheels, in kg.
fn turned_mass(ratio: f32) -> f32 {
    MASS + (4.0 * WHEEL_INERTIA + FLYWHEEL * ratio * ratio) / (RADIUS * RADIUS)
}

fn rpm(engine: &Engine, car: Entity) -> f32 {
    engine.vehicle(car).unwrap().engine_rpm().unwrap()
}

fn the_top_speed_is_where_drag_takes_all_the_power(subject: &Subject) -> Check {
    for (power, drag_area) in [(60e3_f32, 1.4), (120e3, 2.0)] {
        let curve =
            Curve::new((8..=28_u8).map(|it| 250.0 * f32::from(it)).map(|rpm| (rpm, power / (rpm * RPM))));
        let train = DriveTrain::new(curve, Gearbox::automatic(RATIOS, FINAL_DRIVE));
        let top = (power / (0.5 * 1.225 * drag_area)).cbrt();
        for start in [0.9 * top, 1.1 * top] {
            let vehicle = rigid_car(train.clone()).with_aerodynamics(Aerodynamics::new(drag_area));
            let (mut engine, car) = on_road(subject, vehicle, start)?;
            engine.set_step_length(0.05)?;
            engine.vehicle_mut(car)?.set_throttle(1.0)?;
            engine.run(45.0)?;
            ensure_near!(engine.vehicle(car)?.speed() / top, 1.0, 0.005);
        }
    }
    Ok(())
}

fn each_gear_gives_its_torque_over_the_mass_that_it_turns(subject: &Subject) -> Check {
    let forwards = (1..).zip(RATIOS).map(|(number, ratio)| (Gear::Forward(number), ratio));
    for (gear, ratio) in forwards.chain([(Gear::Reverse, -RATIOS[0])]) {
        for (throttle, step) in [(1.0, DT), (0.5, DT), (1.0, 0.004)] {
            let ratio = ratio * FINAL_DRIVE;
            let vehicle = rigid_car(flat_engine().with_engine_braking(0.0));
            let (mut engine, car) = on_road(subject, vehicle, 2000.0 * RPM * RADIUS / ratio)?;
            engine.set_step_length(step)?;
            engine.vehicle_mut(car)?.set_gear(gear)?;
            engine.vehicle_mut(car)?.set_throttle(throttle)?;
            engine.run(1.0)?;
            let expected = throttle * TORQUE * ratio / RADIUS / turned_mass(ratio);
            near(format_args!("{gear:?}"), acceleration(&mut engine, car, 1.0)? / expected, 1.0, 0.01)?;
            ensure_near!(rpm(&engine, car) * RPM * RADIUS / ratio / engine.vehicle(car)?.speed(), 1.0, 0.005);
        }
    }
    Ok(())
}

fn the_limiter_holds_the_engine_and_so_the_speed_in_a_gear(subject: &Subject) -> Check {
    let (mut engine, car) = on_road(subject, rigid_car(flat_engine()), 0.0)?;
    engine.vehicle_mut(car)?.set_throttle(1.0)?;
    let (low, high) = extent(engine.record(7.0, |engine| rpm(engine, car))?);
    ensure!(low >= 1000.0 && high < 7001.0, "from {low} to {high} rpm");
    ensure_near!(engine.vehicle(car)?.speed(), 7000.0 * RPM * RADIUS / (RATIOS[0] * FINAL_DRIVE), 0.02);
    ensure_eq!(engine.vehicle(car)?.gear(), Some(Gear::Forward(1)));
    Ok(())
}

fn a_free_engine_revs_by_its_inertia_and_falls_back_to_idle_and_sleep(subject: &Subject) -> Check {
    for (gear, clutch) in [(Gear::Neutral, 0.0), (Gear::Forward(1), 1.0)] {
        let (mut engine, car) = on_road(subject, rigid_car(flat_engine().with_engine_braking(80.0)), 0.0)?;
        engine.vehicle_mut(car)?.set_gear(gear)?;
        engine.vehicle_mut(car)?.set_clutch(clutch)?;
        engine.vehicle_mut(car)?.set_throttle(1.0)?;
        engine.run(0.5)?;
        ensure_near!(rpm(&engine, car), 1000.0 + 0.5 * TORQUE / FLYWHEEL / RPM, 1.0);
        engine.vehicle_mut(car)?.set_throttle(0.0)?;
        engine.run(5.0)?;
        ensure_near!(rpm(&engine, car), 1000.0, 12.0);
        ensure!(engine.is_asleep(car) && engine.position(car).z.abs() < 1e-3);
    }
    Ok(())
}

fn a_slipping_clutch_passes_on_its_torque_and_no_more(subject: &Subject) -> Check {
    for (capacity, pedal) in [(80.0, 0.0), (300.0, 0.8)] {
        let (mut engine, car) = on_road(subject, rigid_car(flat_engine().with_clutch_torque(capacity)), 0.0)?;
        engine.vehicle_mut(car)?.set_clutch(pedal)?;
        engine.vehicle_mut(car)?.set_throttle(1.0)?;
        engine.run(1.0)?;
        let expected = capacity * (1.0 - pedal) * RATIOS[0] * FINAL_DRIVE / RADIUS / turned_mass(0.0);
        ensure_near!(acceleration(&mut engine, car, 1.0)? / expected, 1.0, 0.01);
        ensure_near!(rpm(&engine, car), 7000.0, 1.0);
    }
    Ok(())
}

fn the_engine_brakes_through_its_gear(subject: &Subject) -> Check {
    let (mut engine, car) = on_road(subject, rigid_car(flat_engine().with_engine_braking(70.0)), 20.0)?;
    engine.run(3.0)?;
    // The drag is in proportion to the speed, which therefore decays exponentially.
    let ratio = RATIOS[0] * FINAL_DRIVE;
    let rate = 70.0 / (7000.0 * RPM) * (ratio / RADIUS).powi(2) / turned_mass(ratio);
    ensure_near!(engine.vehicle(car)?.speed(), 20.0 * (-3.0 * rate).exp(), 0.05);
    Ok(())
}

/// The gears that it is in during that long, each once for each visit.
fn gears_in(engine: &mut Engine, car: Entity, seconds: f32) -> Check<Vec<Gear>> {
    let mut gears = engine.record(seconds, |engine| engine.vehicle(car).unwrap().gear().unwrap())?;
    gears.dedup();
    Ok(gears)
}

fn an_automatic_goes_up_and_down_through_its_gears_and_into_reverse(subject: &Subject) -> Check {
    let (mut engine, car) = on_road(subject, Vehicle::car().with_drive_train(DriveTrain::car()), 0.0)?;
    engine.vehicle_mut(car)?.set_throttle(1.0)?;
    ensure_eq!(gears_in(&mut engine, car, 22.0)?, [1, 2, 3, 4, 5].map(Gear::Forward));
    engine.vehicle_mut(car)?.set_throttle(0.0)?;
    engine.vehicle_mut(car)?.set_brake(0.4)?;
    ensure_eq!(gears_in(&mut engine, car, 12.0)?, [5, 4, 3, 2, 1].map(Gear::Forward));
    ensure!(engine.is_asleep(car));
    engine.vehicle_mut(car)?.set_brake(0.0)?;
    engine.vehicle_mut(car)?.set_throttle(-1.0)?;
    ensure_eq!(gears_in(&mut engine, car, 1.0)?, [Gear::Reverse]);
    ensure!(engine.vehicle(car)?.speed() < -4.0);
    Ok(())
}

fn an_automatic_does_not_hunt_on_a_hill(subject: &Subject) -> Check {
    for degrees in [10.0_f32, 16.0, 22.0] {
        let (mut engine, car) = on_road(subject, Vehicle::car().with_drive_train(DriveTrain::car()), 0.0)?;
        engine.physics_mut().set_gravity(Quat::from_rotation_x(-degrees.to_radians()) * Vec3::NEG_Y * G)?;
        engine.vehicle_mut(car)?.set_throttle(1.0)?;
        let gears = gears_in(&mut engine, car, 15.0)?;
        ensure!(gears.is_sorted() && engine.vehicle(car)?.speed() > 10.0, "{gears:?} on {degrees} degrees");
    }
    Ok(())
}

const ICE: f32 = 0.05;

/// After three seconds of full throttle, with ice on the `icy` side of the origin. The chassis is held, as on a test
/// stand.
fn pull_on_ice(subject: &Subject, vehicle: Vehicle, icy: Vec3) -> Check<(Engine, Entity)> {
    let mut engine = subject.engine()?;
    for (side, friction) in [(icy, ICE), (-icy, 1.0)] {
        let slab =
            ColliderShape::cuboid(Vec3::new(20.0, 1.0, 20.0)).with_material(Material::new(friction, 0.0));
        engine.put(10.0 * side - 0.5 * Vec3::Y, fixed(slab))?;
    }
    let mut locks = physics_core::AxisLocks::ROTATION;
    (locks.linear.x, locks.linear.z) = (true, true);
    let chassis = Vehicle::car_chassis().with_locks(locks);
    let car = engine.spawn_vehicle(Transform::from_xyz(0.0, RIDE_HEIGHT, 0.0), chassis, vehicle)?;
    engine.vehicle_mut(car)?.set_throttle(1.0)?;
    engine.run(3.0)?;
    Ok((engine, car))
}

fn pulls(engine: &Engine, car: Entity) -> Vec<f32> {
    engine.vehicle(car).unwrap().wheels().iter().map(|wheel| -wheel.force.z).collect()
}

fn rear_driven(train: DriveTrain) -> Vehicle {
    let car =
        car_with(|wheel| wheel.with_grip(1.0).with_drive(if wheel.position.z > 0.0 { 1.0 } else { 0.0 }));
    car.with_rolling_resistance(0.0).with_drive_train(train)
}

fn one_wheel_on_ice_leaves_the_pull_that_each_differential_allows(subject: &Subject) -> Check {
    let (load, open) = (0.25 * MASS * G, Differential::open([2], [3]));
    let on_ice = ICE * load;
    for (differential, expected) in [
        (open.clone(), on_ice),
        (Differential::limited_slip([2], [3], 3.0), 3.0 * on_ice),
        (Differential::limited_slip([3], [2], 6.0), 6.0 * on_ice),
        (open.with_preload(200.0), on_ice + 200.0 / RADIUS),
        (Differential::locked([2], [3]), load),
    ] {
        let is_locked = expected == load;
        let vehicle = rear_driven(flat_engine().with_differential(differential));
        let (engine, car) = pull_on_ice(subject, vehicle, Vec3::NEG_X)?;
        ensure_near!(pulls(&engine, car)[2] / on_ice, 1.0, 0.01);
        ensure_near!(pulls(&engine, car)[3] / expected, 1.0, 0.01);
        // The engine is at its limiter, and the two wheels' mean speed follows from that.
        let shaft = 7000.0 * RPM / (RATIOS[0] * FINAL_DRIVE);
        for (wheel, share) in [2, 3].into_iter().zip(if is_locked { [1.0, 1.0] } else { [2.0, 0.0] }) {
            ensure_near!(engine.vehicle(car)?.wheels()[wheel].roll_speed / shaft, share, 0.005);
        }
    }
    Ok(())
}

fn a_centre_differential_sends_torque_to_the_axle_that_grips(subject: &Subject) -> Check {
    for bias in [1.0, 4.0] {
        let train = flat_engine().with_differential(Differential::limited_slip([0, 1], [2, 3], bias));
        let vehicle =
            car_with(|wheel| wheel.with_grip(1.0)).with_rolling_resistance(0.0).with_drive_train(train);
        let (engine, car) = pull_on_ice(subject, vehicle, Vec3::NEG_Z)?;
        for (pull, share) in pulls(&engine, car).into_iter().zip([1.0, 1.0, bias, bias]) {
            ensure_near!(pull / (share * ICE * 0.25 * MASS * G), 1.0, 0.01);
        }
    }
    Ok(())
}

fn an_open_differential_lets_the_outer_wheel_run_ahead_and_a_locked_one_does_not(subject: &Subject) -> Check {
    let radius = 2.7 / 0.55_f32.tan();
    for (differential, expected) in [
        (Differential::open([2], [3]), (radius + 0.8) / (radius - 0.8)),
        (Differential::locked([2], [3]), 1.0),
    ] {
        let (mut engine, car) =
            on_road(subject, rear_driven(flat_engine().with_differential(differential)), 2.0)?;
        engine.vehicle_mut(car)?.set_steering(1.0)?;
        engine.run(1.0)?;
        let wheels = engine.vehicle(car)?.wheels().to_vec();
        ensure_near!(wheels[2].roll_speed / wheels[3].roll_speed, expected, 0.01);
    }
    Ok(())
}
