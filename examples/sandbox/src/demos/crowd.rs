//! People walk a circuit: through swing doors, across a road, up a lift, down the stairs and back through a sliding
//! door. They push the doors and each other, and the cars do not stop for them.

use std::f32::consts::{PI, TAU};

use physics_core::glam::Vec2;
use physics_core::prelude::*;
use physics_core::{Character, CharacterShape, Joint, Spring, Vehicle, VehicleInput};

use super::{Demo, ground, named, spawn};

pub(super) const DEMO: Demo =
    Demo::new("crowd", "People push through doors, ride a lift and cross traffic", build)
        .with_rules(play)
        .with_autopilot(|engine| follow_circuit(engine, named(engine, "player")?, 0));

const PEOPLE: u8 = 30;
/// Where the courtyard's wall and the terrace's edge are along X, and the two ways along Z.
const WALL: f32 = -5.0;
const EDGE: f32 = 8.0;
const WAY: f32 = 3.5;
/// Of the terrace, in metres.
const TOP: f32 = 2.0;
/// The road goes this far each way along Z.
const ROAD: f32 = 11.0;
/// In m/s.
const TRAFFIC_SPEED: f32 = 4.0;

fn build(engine: &mut Engine) -> Result<(), PhysicsError> {
    ground(engine, 30.0)?;
    for z in [(-8.0, -WAY - 1.0), (-WAY + 1.0, WAY - 1.0), (WAY + 1.0, 8.0)] {
        block(engine, "wall", (WALL - 0.1, WALL + 0.1), 2.2, z)?;
    }
    block(engine, "terrace", (EDGE, EDGE + 3.0), TOP, (-6.0, 6.0))?;
    for stair in 1..8_u8 {
        let x = EDGE - 0.45 * f32::from(stair);
        block(engine, "stair", (x, x + 0.45), TOP - 0.25 * f32::from(stair), (-WAY - 2.0, -WAY + 2.0))?;
    }
    for side in [-1.0, 1.0] {
        let leaf = Collider::new_dynamic().with_shape(ColliderShape::cuboid(Vec3::new(0.06, 2.0, 0.86)));
        let leaf =
            spawn(engine, "door", Transform::from_xyz(WALL, 1.05, WAY + 0.47 * side), leaf.with_mass(20.0))?;
        let hinge = Joint::hinge(Vec3::Y).with_anchor(Vec3::Z * (0.45 * side));
        engine.add_joint(leaf, None, hinge.with_position_motor(0.0, Spring::new(30.0, 15.0), 40.0))?;
    }
    let moving = |size| Collider::new_kinematic().with_shape(ColliderShape::cuboid(size));
    spawn(engine, "sliding door", Transform::from_position(door_at(0.0)), moving(Vec3::new(0.1, 2.1, 2.0)))?;
    spawn(engine, "lift", Transform::from_position(lift_at(0.0)), moving(Vec3::new(3.0, TOP + 0.4, 4.0)))?;

    for (lane, yaw) in [(1.3, 0.0), (-1.3, PI)] {
        let place = Transform::from_xyz(lane, 0.55, 6.0 * lane).with_rotation(Quat::from_rotation_y(yaw));
        let car = engine.spawn_vehicle(place, Vehicle::car_chassis(), Vehicle::car())?;
        engine.set_name(car, "car")?;
    }
    for index in 0..=PEOPLE {
        let x = [-9.5, -8.0, -6.5, -3.5, 3.5, 9.5][usize::from(index % 6)];
        let feet = Vec3::new(x, if x > EDGE { TOP } else { 0.0 }, 4.5 - 1.3 * f32::from(index / 6));
        let person = match index % 5 {
            3 => Character::new(0.22, 1.2).with_mass(30.0).with_max_push_force(250.0),
            4 => Character::new(0.35, 1.9).with_mass(95.0).with_shape(CharacterShape::Cylinder),
            _ => Character::default(),
        };
        let person = engine.spawn_character(Transform::from_position(feet), person)?;
        engine.set_name(person, if index == 0 { "player".to_owned() } else { format!("person {index}") })?;
    }
    Ok(())
}

/// A static box on the ground that fills these ranges of X and Z.
fn block(
    engine: &mut Engine,
    name: &str,
    x: (f32, f32),
    height: f32,
    z: (f32, f32),
) -> Result<Entity, PhysicsError> {
    let shape = ColliderShape::cuboid(Vec3::new(x.1 - x.0, height, z.1 - z.0));
    let place = Transform::from_xyz(x.0.midpoint(x.1), 0.5 * height, z.0.midpoint(z.1));
    spawn(engine, name, place, Collider::new_static().with_shape(shape))
}

/// Goes from 0 to 1 and back in `period` seconds, and waits at each end.
fn shuttle(time: f32, period: f32) -> f32 {
    (0.5 - 0.7 * Vec2::from_angle(TAU * time / period).x).clamp(0.0, 1.0)
}

fn lift_at(time: f32) -> Vec3 {
    Vec3::new(EDGE - 1.5, TOP * (shuttle(time, 8.0) - 0.5) - 0.19, WAY)
}

fn door_at(time: f32) -> Vec3 {
    Vec3::new(WALL + 0.16, 1.05, -WAY - 1.2 * (1.0 - shuttle(time, 6.0)) - 1.0)
}

fn play(engine: &mut Engine) -> Result<(), PhysicsError> {
    let time = (engine.step_count() + 1) as f32 * engine.step_length();
    engine.collider_mut(named(engine, "lift")?)?.move_to(lift_at(time), Quat::IDENTITY)?;
    engine.collider_mut(named(engine, "sliding door")?)?.move_to(door_at(time), Quat::IDENTITY)?;
    engine.vehicles().collect::<Vec<_>>().into_iter().try_for_each(|car| drive(engine, car))?;
    let player = named(engine, "player")?;
    let others: Vec<_> = engine.characters().filter(|&person| person != player).collect();
    others.into_iter().zip(1..).try_for_each(|(person, index)| follow_circuit(engine, person, index))
}

/// Keeps a car in its lane, and starts it again at the end of the road.
fn drive(engine: &mut Engine, car: Entity) -> Result<(), PhysicsError> {
    let pose = engine.world_transform(car)?.pose();
    let heading = (pose.rotation * Vec3::NEG_Z).z.signum();
    if pose.position.z * heading > ROAD {
        engine.set_position(car, pose.position.with_z(-ROAD * heading))?;
    }
    let (mut car, mut input) = (engine.vehicle_mut(car)?, VehicleInput::default());
    let target = pose.position.with_x(-1.3 * heading) + Vec3::Z * (6.0 * heading);
    input.steering = (0.3 * pose.inverse_transform_point(target).x).clamp(-1.0, 1.0);
    input.throttle = (TRAFFIC_SPEED - car.speed()).clamp(0.0, 1.0);
    car.set_input(input)
}

/// Where one heads follows from where it is. `index` gives each its own pace and line.
fn follow_circuit(engine: &mut Engine, person: Entity, index: u16) -> Result<(), PhysicsError> {
    let Vec3 { x, y, z } = engine.world_transform(person)?.position;
    let (line, pace) = (f32::from(index % 7) / 3.0 - 1.0, 1.5 + 0.15 * f32::from(index % 4));
    let (target_x, target_z) = if x > EDGE + 0.4 && z > -WAY + 1.0 {
        (EDGE + 1.5 + 0.8 * line, -WAY - 1.0)
    } else if x < WALL - 0.7 && z < WAY - 0.6 {
        (WALL - 2.2 + 0.5 * line, WAY + 1.0)
    } else if z > 0.0 {
        if x < WALL + 0.7 { (x + 1.0, WAY + 0.3 * line) } else { (x + 2.0, WAY + 1.4 * line) }
    } else if y > 0.1 {
        (x - 2.0, -WAY + line)
    } else {
        (x - 1.5, -WAY + 0.4 + 0.2 * line)
    };
    let (way, dt) = (Vec3::new(target_x - x, 0.0, target_z - z).normalize_or_zero(), engine.step_length());
    engine.character_mut(person)?.walk(way * pace, dt).map(drop)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::{OpenOptions, Scene};

    #[test]
    fn people_ride_the_lift_pass_the_doors_and_are_shoved_by_cars_that_drive_on() {
        let mut scene = Scene::open("crowd", OpenOptions::default()).unwrap();
        let (mut lifted, mut let_out, mut shoved) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
        for step in 0..840 {
            scene.step().unwrap();
            let engine = &scene.engine;
            for (person, state) in engine.characters().map(|it| (it, engine.character(it).unwrap())) {
                let place = engine.world_transform(person).unwrap().position;
                assert!((-0.03..TOP + 0.3).contains(&place.y), "{place} in step {step}");
                let ground = state.ground().map(|ground| engine.name(ground.entity).unwrap());
                lifted.extend((ground == Some("lift") && place.y > TOP - 0.1).then_some(person));
                let_out.extend(((place.x - WALL).abs() < 0.1 && place.z > 0.0).then_some(person));
                shoved.extend((state.shove_velocity().length() > 0.7 * TRAFFIC_SPEED).then_some(person));
            }
            for car in engine.vehicles().filter(|_| step > 120) {
                assert!(engine.vehicle(car).unwrap().speed() > 0.5 * TRAFFIC_SPEED, "step {step}");
            }
        }
        let counts = [lifted.len(), let_out.len(), shoved.len()];
        assert!(counts[0] >= 5 && counts[1] >= 12 && counts[2] >= 2, "{counts:?}");
    }
}
