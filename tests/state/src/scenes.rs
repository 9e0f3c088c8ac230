//! A scene with one of everything that can be stored.

use physics_core::glam::{BVec3, Vec2};
use physics_core::{
    AxisLocks, Character, CombineMode, Destructible, Grab, OrientationMotor, Ragdoll, RagdollMotors,
    SleepThresholds, SoftBody, Spring, Vehicle, WheelShape,
};

use crate::support::*;

/// That of the stored files: version 1's default, in rad/s.
const SPIN_LIMIT: f32 = 200.0;

pub(crate) fn at(x: f32, y: f32, z: f32) -> Transform {
    Transform::from_xyz(x, y, z)
}

pub(crate) fn body(shape: ColliderShape) -> Collider {
    Collider::new_dynamic().with_shape(shape)
}

pub(crate) fn cube() -> ColliderShape {
    ColliderShape::cuboid(Vec3::ONE)
}

pub(crate) fn named(engine: &Engine, name: &str) -> Entity {
    engine.find_entity(name).unwrap_or_else(|| panic!("no entity is called {name}"))
}

fn add(engine: &mut Engine, name: &str, transform: Transform, mut collider: Collider) -> TestResult<Entity> {
    collider.settings.max_angular_speed = collider.settings.max_angular_speed.min(SPIN_LIMIT);
    let entity = engine.spawn(transform, collider)?;
    engine.set_name(entity, name).map(|()| entity)
}

/// The scene before its first step.
pub(crate) fn everything() -> TestResult<Engine> {
    let mut engine = rapier();
    engine.physics_mut().set_gravity(Vec3::new(0.0, -9.5, 0.0))?;
    engine.physics_mut().set_substeps(5)?;
    engine.physics_mut().set_solver_iterations(2)?;
    engine.physics_mut().set_layers_meet(0b100, 0b1000, false);
    engine.set_step_length(0.02)?;
    engine.set_max_steps(5)?;
    // Its slot is taken again, in a later generation.
    let first = engine.spawn(Transform::IDENTITY, body(cube()))?;
    engine.destroy_entity(first)?;
    scenery(&mut engine)?;
    bodies(&mut engine)?;
    joints(&mut engine)?;
    controllers(&mut engine)?;
    Ok(engine)
}

/// The same in mid-run, with edits that no step has seen.
pub(crate) fn everything_running() -> TestResult<Engine> {
    let mut engine = everything()?;
    let hero = named(&engine, "hero");
    for _ in 0..20 {
        engine.character_mut(hero)?.walk(Vec3::X, 0.02)?;
        engine.update(0.0205)?;
    }
    engine.character_mut(hero)?.walk(Vec3::X, 0.02)?;
    engine.collider_mut(named(&engine, "top"))?.apply_force_at_point(Vec3::X * 30.0, Vec3::Y)?;
    engine.collider_mut(named(&engine, "lift"))?.move_to(Vec3::new(-6.0, 1.0, 0.0), Quat::IDENTITY)?;
    engine.shatter(named(&engine, "vase"))?;
    engine.destroy_entity(named(&engine, "doomed"))?;
    Ok(engine)
}

fn scenery(engine: &mut Engine) -> TestResult {
    let fixed = |shape| Collider::new_static().with_shape(shape);
    let ice = Material::new(0.1, 0.2)
        .with_static_friction(0.3)
        .with_friction_combine(CombineMode::Minimum.with_rank(99))
        .with_restitution_combine(CombineMode::Maximum);
    add(engine, "ground", Transform::IDENTITY, fixed(ColliderShape::plane()))?;
    let heights = vec![0.0, 0.5, 0.25, 1.0, 0.0, 0.75];
    let hill = ColliderShape::height_field(3, 2, heights, Vec3::new(4.0, 1.0, 4.0))?.with_material(ice);
    add(engine, "hill", at(10.0, 0.0, 10.0), fixed(hill))?;
    let ramp =
        ColliderShape::triangle_mesh(vec![Vec3::ZERO, Vec3::X, Vec3::new(0.0, 0.5, 1.0)], vec![[0, 1, 2]])?;
    add(engine, "ramp", at(-10.0, 0.0, 10.0), fixed(ramp.clone()))?;
    let twin =
        add(engine, "twin \"é\"\n", at(-12.0, 0.0, 10.0).with_scale(Vec3::new(-2.0, 1.0, 2.0)), fixed(ramp))?;
    engine.set_enabled(twin, false)?;
    let filter = CollisionFilter::new(0b101, 0xffff).with_group(-3);
    let zone =
        ColliderShape::cuboid(Vec3::new(6.0, 3.0, 3.0)).with_trigger(true).with_filter(filter).with_tag(7);
    let zone = add(engine, "zone", at(1.0, 1.0, 0.0), fixed(zone))?;
    engine.set_user_data(zone, u64::MAX - 1)?;
    let lift = Collider::new_kinematic()
        .with_shape(ColliderShape::cylinder(1.0, 0.2))
        .with_angular_velocity(Vec3::Y);
    add(engine, "lift", at(-6.0, 0.5, 0.0), lift.with_continuous(true)).map(drop)
}

fn bodies(engine: &mut Engine) -> TestResult {
    let crate_ = add(engine, "crate", at(0.0, 0.5, 0.0), body(cube().with_density(200.0)))?;
    let ghost = add(
        engine,
        "ghost",
        at(0.6, 0.5, 0.0),
        body(ColliderShape::sphere(0.5)).with_collision_events(false),
    )?;
    engine.physics_mut().set_pair_ignored(crate_, ghost, true)?;
    add(engine, "doomed", at(3.0, 0.5, 0.0), body(cube()))?;
    add(engine, "sleeper", at(0.0, 0.5, -4.0), body(cube()).with_sleeping(true))?;
    let top = body(ColliderShape::cone(0.4, 0.8).with_rotation(Quat::from_xyzw(1.0, 0.0, 0.0, 0.0)))
        .with_shape(ColliderShape::capsule(0.05, 0.4).with_position(Vec3::Y * 0.6))
        .with_mass(3.0)
        .with_center_of_mass(Vec3::Y * 0.1)
        .with_inertia(Vec3::new(0.2, 0.3, 0.2), Quat::from_xyzw(0.0, 0.6, 0.0, 0.8))
        .with_angular_velocity(Vec3::new(0.3, 9.0, 0.0))
        .with_damping(0.1, 0.2)
        .with_gravity_scale(0.5)
        .with_speed_limits(50.0, 20.0)
        .with_sleep_thresholds(Some(SleepThresholds::new(0.1, 0.2, 1.0)))
        .with_constant_torque(Vec3::Y * 0.1);
    let top = add(engine, "top", at(0.0, 2.0, 4.0), top)?;
    let gem = ColliderShape::convex_hull([Vec3::X, Vec3::Y, Vec3::Z, -Vec3::ONE].map(|corner| corner * 0.4))?;
    let gem =
        add(engine, "gem", at(2.0, 1.0, 0.0), body(gem).with_continuous(true).with_sleep_thresholds(None))?;
    let flag = add(
        engine,
        "flag",
        at(0.0, 1.0, 0.0),
        Collider::new_kinematic().with_shape(ColliderShape::sphere(0.1)),
    )?;
    engine.set_parent(flag, Some(top))?;
    engine.set_parent(gem, Some(top))?;
    let puck = body(cube()).with_locks(AxisLocks::PLANE_XY).with_constant_force(Vec3::X).with_infinite_mass();
    add(
        engine,
        "puck",
        at(0.0, 9.0, 0.0),
        puck.with_infinite_inertia(BVec3::TRUE).with_linear_velocity(Vec3::X),
    )?;
    let halves = || body(cube()).with_shape(cube().with_position(Vec3::X));
    add(engine, "vase", at(6.0, 0.5, -4.0), halves())?;
    let wall = add(engine, "wall", at(6.0, 0.5, -8.0), halves())?;
    engine.set_destructible(wall, Some(Destructible::new(500.0).with_min_speed(2.0)))?;
    let held = add(engine, "held", at(-3.0, 2.0, -4.0), body(cube()))?;
    engine.grab(held, Vec3::new(-3.0, 2.5, -4.0), Grab::default().with_spring(2.0, 0.7))?;
    engine.drag(held, Vec3::new(-4.0, 3.0, -4.0))
}

fn joints(engine: &mut Engine) -> TestResult {
    let spring = Spring::from_frequency(2.0, 0.5);
    let joints = [
        Joint::hinge(Vec3::Z).with_range(-1.0, 1.0).with_velocity_motor(0.5, 20.0).with_user_data(9),
        Joint::ball().with_cone(0.5).with_orientation_motor(OrientationMotor::new(Quat::IDENTITY, spring)),
        Joint::slider(Vec3::X).with_soft_range(-0.1, 0.1, spring).with_break_torque(1e6),
        Joint::spring(0.2, Spring::new(300.0, 5.0)).with_collisions(true),
        Joint::rope(0.3),
        Joint::fixed().with_break_force(0.5),
        Joint::generic().with_enabled(false),
    ];
    let mut above = None;
    for (place, joint) in (0..).zip(joints) {
        let link = body(ColliderShape::cuboid(Vec3::new(0.6, 0.1, 0.1))).with_mass(1.0);
        let link = link.with_linear_velocity(Vec3::Z * (place % 2) as f32);
        let link = add(engine, "link", at(place as f32, 8.0, -12.0), link)?;
        engine.add_joint(link, above.replace(link), joint.with_anchor(Vec3::X * -0.5))?;
    }
    Ok(())
}

fn controllers(engine: &mut Engine) -> TestResult {
    // A character of version 1 does not yield.
    let hero = Character::new(0.25, 1.6).with_step_height(0.2).with_yields(false);
    let hero = engine.spawn_character(at(-8.0, 0.0, -8.0), hero)?;
    engine.set_name(hero, "hero")?;
    let mut settings = engine.collider(hero)?.definition().settings;
    settings.max_angular_speed = SPIN_LIMIT;
    engine.collider_mut(hero)?.set_settings(settings)?;
    // The stored files are from before wheels had a shape, and load with rays.
    let car = Vehicle::car().with_wheel_shape(WheelShape::Ray);
    let car = engine.spawn_vehicle(at(15.0, 0.6, 0.0), Vehicle::car_chassis(), car)?;
    engine.set_name(car, "car")?;
    engine.vehicle_mut(car)?.set_throttle(0.7)?;
    engine.vehicle_mut(car)?.set_steering(-0.4)?;
    let doll = engine.create_entity(at(-15.0, 0.1, 0.0))?;
    engine.set_name(doll, "doll")?;
    let mut ragdoll = Ragdoll::humanoid(1.8, 70.0);
    ragdoll.bones.truncate(3);
    engine.add_ragdoll(doll, ragdoll)?;
    engine.ragdoll_mut(doll)?.set_motors(Some(RagdollMotors::new(5.0, 1.0, 50.0)))?;

    let cloth = SoftBody::cloth_grid(Vec2::ONE, 3, 3)?
        .with_pin(0)
        .with_pin(2)
        .with_wind(Vec3::X)
        .with_tear_strain(50.0);
    let cloth = engine.spawn_soft_body(at(0.0, 4.0, 15.0), cloth)?;
    engine.set_name(cloth, "cloth")?;
    let weight = add(engine, "weight", at(5.0, 3.0, 15.0), body(ColliderShape::sphere(0.1)).with_mass(0.5))?;
    let rope = SoftBody::rope(Vec3::ZERO, Vec3::X, 3)?.with_pin(0).with_attachment(3, weight);
    engine.spawn_soft_body(at(3.85, 3.0, 15.0), rope).map(drop)
}
