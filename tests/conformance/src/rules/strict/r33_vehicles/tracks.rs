//! Rule 66: tracked vehicles.

use physics_core::{Curve, DriveTrain, Gearbox};

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 66:
        tracks_turn_it_on_the_spot_at_the_rate_where_friction_balances,
        a_gentle_turn_follows_from_the_tracks_speeds_and_their_scrub,
        a_track_on_ice_runs_no_faster_than_the_other,
        an_engine_drives_both_tracks,
    );
}

/// Of the default tank, in metres: half the gauge, and where the wheels of a track are along it.
const HALF_GAUGE: f32 = 1.4;
const WHEELS: [f32; 5] = [-1.8, -0.9, 0.0, 0.9, 1.8];

fn tank(engine: &mut Engine, vehicle: Vehicle, speed: f32) -> Result<Entity, PhysicsError> {
    let chassis = Vehicle::tank_chassis().with_linear_velocity(Vec3::NEG_Z * speed);
    engine.spawn_vehicle(Transform::from_xyz(0.0, 0.71, 0.0), chassis, vehicle)
}

fn tracks_turn_it_on_the_spot_at_the_rate_where_friction_balances(subject: &Subject) -> Check {
    for steering in [1.0_f32, -0.5] {
        let mut engine = subject.engine()?;
        road(&mut engine, Material::default())?;
        let tank = tank(&mut engine, Vehicle::tank().with_rolling_resistance(0.0), 0.0)?;
        engine.run(2.0)?;
        ensure!(engine.is_asleep(tank));
        engine.vehicle_mut(tank)?.set_steering(steering)?;
        engine.run(3.0)?;
        let [left, right] = some("its tracks", engine.vehicle(tank)?.track_speeds())?;
        ensure_near!(left, 2.0 * steering, 0.02);
        ensure_near!(right, -2.0 * steering, 0.02);
        // Each wheel slides, with the same force against its slip. The rate is the one at which their moments cancel.
        let moment = |rate: f32| -> f32 {
            let along = 2.0 - rate * HALF_GAUGE;
            WHEELS.iter().map(|z| (along * HALF_GAUGE - rate * z * z) / along.hypot(rate * z)).sum()
        };
        let rate = some("a root", (0..1400).map(|it| 1e-3 * it as f32).find(|&rate| moment(rate) < 0.0))?;
        ensure_near!(-engine.spin(tank).y / (rate * steering), 1.0, 0.02);
        ensure_near!(engine.position(tank).with_y(0.0), Vec3::ZERO, 0.02);
    }
    Ok(())
}

fn a_gentle_turn_follows_from_the_tracks_speeds_and_their_scrub(subject: &Subject) -> Check {
    for speed in [6.0, -6.0] {
        let mut engine = subject.engine()?;
        road(&mut engine, Material::default())?;
        let tank = tank(&mut engine, Vehicle::tank().with_rolling_resistance(0.0), speed)?;
        engine.vehicle_mut(tank)?.set_steering(0.1)?;
        engine.run(2.0)?;
        // With forces in proportion to slip, the moments of the slip along and across cancel at this rate.
        let scrub = WHEELS.iter().map(|z| z * z).sum::<f32>() / 5.0;
        let rate = 0.2 * HALF_GAUGE / (HALF_GAUGE * HALF_GAUGE + scrub);
        ensure_near!(-engine.spin(tank).y / rate, 1.0, 0.03);
    }
    Ok(())
}

fn a_track_on_ice_runs_no_faster_than_the_other(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    for (x, friction) in [(-50.0, 0.02), (50.0, 0.6)] {
        let slab =
            ColliderShape::cuboid(Vec3::new(100.0, 1.0, 100.0)).with_material(Material::new(friction, 0.0));
        engine.put(Vec3::new(x, -0.5, 0.0), fixed(slab))?;
    }
    let tank = tank(&mut engine, Vehicle::tank().with_rolling_resistance(0.0), 0.0)?;
    engine.vehicle_mut(tank)?.set_throttle(0.3)?;
    engine.run(1.0)?;
    let [left, right] = some("its tracks", engine.vehicle(tank)?.track_speeds())?;
    ensure_near!(left, right, 0.01);
    // The tracks add 4% to the mass.
    ensure_near!(engine.vehicle(tank)?.speed(), 1.5 / 1.04, 0.03);
    let speeds = engine.vehicle(tank)?.wheels().iter().map(|wheel| wheel.roll_speed).collect::<Vec<_>>();
    ensure_eq!(speeds[..5].to_vec(), [speeds[0]; 5]);
    Ok(())
}

fn an_engine_drives_both_tracks(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    road(&mut engine, Material::default())?;
    let train = DriveTrain::new(Curve::new([(600.0, 2000.0), (2500.0, 2000.0)]), Gearbox::manual([2.0], 4.0));
    let tank = tank(&mut engine, Vehicle::tank().with_drive_train(train.with_inertia(2.0)), 4.0)?;
    engine.vehicle_mut(tank)?.set_throttle(1.0)?;
    engine.run(1.0)?;
    let (force, mass) = (2000.0 * 8.0 / 0.42 - 0.05 * 20e3 * G, 1.04 * 20e3 + 2.0 * (8.0_f32 / 0.42).powi(2));
    ensure_near!(acceleration(&mut engine, tank, 1.0)? * mass / force, 1.0, 0.01);
    ensure_near!(engine.position(tank).x, 0.0, 0.01);
    Ok(())
}
