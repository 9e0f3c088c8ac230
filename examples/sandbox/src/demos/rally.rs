//! A car, a tank and a motorbike lap a bowl of rough ground, each in its own lane, over logs and planks.

use std::f32::consts::{FRAC_PI_2, TAU};

use physics_core::glam::Vec2;
use physics_core::prelude::*;
use physics_core::{Aerodynamics, Differential, DriveTrain, TyreCurves, Vehicle, VehicleInput};

use super::{Demo, named, spawn};

pub(super) const DEMO: Demo = Demo::new("rally", "A car, a tank and a motorbike lap rough ground", build)
    .with_rules(right_the_fallen)
    .with_autopilot(lap);

/// Each vehicle, with the radius of its lane in metres, and its speed in m/s.
const LANES: [(&str, f32, f32); 3] = [("car", 15.0, 8.0), ("tank", 20.0, 6.0), ("motorbike", 11.0, 6.5)];
/// The land has this many heights along each side, this many metres apart.
const SAMPLES: usize = 81;
const CELL: f32 = 1.5;

/// Swells and ruts, and a bank all around that turns a driver back.
fn height(at: Vec3) -> f32 {
    let wave = |phase: f32| Vec2::from_angle(phase).y;
    let bank = (at.length() - 45.0).clamp(0.0, 15.0);
    0.45 * wave(0.27 * at.x) * wave(0.22 * at.z + 1.0)
        + 0.08 * wave(0.9 * at.x + 0.7 * at.z)
        + 0.03 * bank * bank
}

/// On the ground, facing along the course, which runs anticlockwise from above.
fn on_course(radius: f32, angle: f32, lift: f32) -> Transform {
    let turn = Quat::from_scaled_axis(Vec3::Y * angle);
    let at = turn * Vec3::X * radius;
    Transform::from_position(at.with_y(height(at) + lift)).with_rotation(turn)
}

fn build(engine: &mut Engine) -> Result<(), PhysicsError> {
    let width = CELL * (SAMPLES - 1) as f32;
    let along = |index: usize| CELL * index as f32 - 0.5 * width;
    let heights =
        (0..SAMPLES * SAMPLES).map(|it| height(Vec3::new(along(it % SAMPLES), 0.0, along(it / SAMPLES))));
    let land =
        ColliderShape::height_field(SAMPLES, SAMPLES, heights.collect(), Vec3::new(width, 1.0, width))?;
    spawn(engine, "land", Transform::IDENTITY, Collider::new_static().with_shape(land))?;

    let log = ColliderShape::cylinder(0.2, 3.6).with_rotation(Quat::from_rotation_z(FRAC_PI_2));
    let plank = ColliderShape::cuboid(Vec3::new(3.6, 0.2, 0.3));
    for (name, radius, _) in LANES {
        let pieces = [0.9, 3.5].map(|angle| ("log", &log, angle)).into_iter();
        let planks = (0..6_u8).map(|index| ("plank", &plank, 0.3 * TAU + 0.42 * f32::from(index) / radius));
        for (index, (kind, shape, angle)) in pieces.chain(planks).enumerate() {
            let piece = Collider::new_static().with_shape(shape.clone());
            spawn(engine, format!("{name} {kind} {}", index + 1), on_course(radius, angle, -0.05), piece)?;
        }
    }

    let drive_train = DriveTrain::car()
        .with_differential(Differential::limited_slip([2], [3], 3.0).with_preload(80.0))
        .with_differential(Differential::limited_slip([0, 1], [2, 3], 3.0).with_preload(150.0));
    let car = Vehicle::car()
        .with_drive_train(drive_train)
        .with_tyres(TyreCurves::road())
        .with_aerodynamics(Aerodynamics::new(0.75).with_downforce(0.5));
    let entrants = [
        (Vehicle::car_chassis(), car),
        (Vehicle::tank_chassis(), Vehicle::tank()),
        (Vehicle::motorbike_chassis(), Vehicle::motorbike()),
    ];
    for ((name, radius, _), (chassis, vehicle)) in LANES.into_iter().zip(entrants) {
        let entity = engine.spawn_vehicle(on_course(radius, 0.0, 0.9), chassis, vehicle)?;
        engine.set_name(entity, name)?;
    }
    Ok(())
}

/// Puts a vehicle that has come to rest on its side or roof back on its wheels.
fn right_the_fallen(engine: &mut Engine) -> Result<(), PhysicsError> {
    for (name, ..) in LANES {
        let entity = named(engine, name)?;
        let pose = engine.world_transform(entity)?.pose();
        if (pose.rotation * Vec3::Y).y < 0.3 && engine.collider(entity)?.linear_velocity().length() < 0.3 {
            let ahead = pose.rotation * Vec3::NEG_Z;
            let heading = Quat::from_scaled_axis(Vec3::Y * Vec2::new(-ahead.z, -ahead.x).to_angle());
            engine.set_position(entity, pose.position + Vec3::Y)?;
            engine.set_rotation(entity, heading)?;
        }
    }
    Ok(())
}

fn lap(engine: &mut Engine) -> Result<(), PhysicsError> {
    for (name, radius, speed) in LANES {
        let entity = named(engine, name)?;
        let pose = engine.world_transform(entity)?.pose();
        // It steers for the point of its lane that is nearest to a spot 4 m ahead.
        let ahead = (pose.rotation * Vec3::NEG_Z).with_y(0.0).normalize_or_zero();
        let spot = (pose.position + 4.0 * ahead).with_y(0.0);
        let aside = (spot.normalize_or_zero() * radius - spot).dot(ahead.cross(Vec3::Y));
        let mut vehicle = engine.vehicle_mut(entity)?;
        let mut input = VehicleInput::default();
        input.steering = (0.7 * aside).clamp(-1.0, 1.0);
        input.throttle = (speed - vehicle.speed()).clamp(0.0, 1.0);
        vehicle.set_input(input)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{OpenOptions, Scene};

    #[test]
    fn each_vehicle_laps_upright_in_its_lane() {
        let mut scene = Scene::open("rally", OpenOptions::default()).unwrap();
        let mut turned = [0.0; 3];
        for _ in 0..1500 {
            let pose = |scene: &Scene, name| {
                scene.engine.world_transform(named(&scene.engine, name).unwrap()).unwrap()
            };
            let before = LANES.map(|(name, ..)| pose(&scene, name).position.with_y(0.0));
            scene.step().unwrap();
            for (index, (name, radius, _)) in LANES.into_iter().enumerate() {
                let now = pose(&scene, name);
                let at = now.position.with_y(0.0);
                assert!(
                    (at.length() - radius).abs() < 1.5 && (now.rotation * Vec3::Y).y > 0.7,
                    "{name}: {now:?}"
                );
                turned[index] += before[index].cross(at).y / at.length_squared();
            }
        }
        assert!(turned.iter().all(|&angle| angle > TAU), "{turned:?}");
    }

    #[test]
    fn a_fallen_motorbike_is_picked_up() {
        let mut scene = Scene::open("rally", OpenOptions::default()).unwrap();
        let bike = named(&scene.engine, "motorbike").unwrap();
        scene.engine.set_rotation(bike, Quat::from_rotation_z(1.7)).unwrap();
        (0..300).for_each(|_| scene.step().unwrap());
        assert!(scene.engine.vehicle(bike).unwrap().speed() > 3.0);
    }
}
