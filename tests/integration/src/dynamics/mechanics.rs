//! Textbook problems.

use physics_core::prelude::*;

use super::rig::*;
use crate::support::*;

#[test]
fn a_throw_follows_its_parabola() {
    let mut engine = rapier();
    let ball = engine
        .put(Vec3::ZERO, body(ColliderShape::sphere(0.1)).with_linear_velocity(Vec3::new(3.0, 10.0, 0.0)));
    engine.run(2.0);
    assert_near_vec(engine.velocity(ball), Vec3::new(3.0, 10.0 - 2.0 * G, 0.0), 1e-3);
    // Each of the 480 substeps moves by its final velocity, which adds g t h / 2 = 4.1 cm.
    assert_near_vec(engine.position(ball), Vec3::new(6.0, 20.0 - 2.0 * G, 0.0), 0.045);
}

#[test]
fn a_collision_keeps_momentum_and_returns_its_share_of_speed() {
    for restitution in [0.0, 0.5, 1.0] {
        let mut engine = weightless();
        let ball = body(ColliderShape::sphere(0.5).with_material(Material::new(0.0, restitution)));
        let light =
            engine.put(Vec3::X * -2.0, ball.clone().with_mass(2.0).with_linear_velocity(Vec3::X * 5.0));
        let heavy = engine.put(Vec3::ZERO, ball.with_mass(6.0).with_linear_velocity(Vec3::X * -1.0));
        engine.run(1.0);
        assert_near_vec(2.0 * engine.velocity(light) + 6.0 * engine.velocity(heavy), Vec3::X * 4.0, 1e-3);
        assert_near(engine.velocity(heavy).x - engine.velocity(light).x, 6.0 * restitution, 0.02);
    }
}

#[test]
fn a_glancing_collision_keeps_angular_momentum() {
    let mut engine = weightless();
    let bodies = [
        engine.put(Vec3::new(-2.0, 0.7, 0.2), body(cube()).with_linear_velocity(Vec3::X * 2.0)),
        engine.put(Vec3::ZERO, body(cube())),
    ];
    let momentum = |engine: &Engine| -> Vec3 {
        bodies
            .iter()
            .map(|&cube| engine.position(cube).cross(engine.velocity(cube)) + engine.spin(cube) / 6.0)
            .sum()
    };
    let before = momentum(&engine);
    engine.run(1.5);
    assert!(engine.spin(bodies[1]).length() > 0.3);
    assert_near_vec(momentum(&engine), before, 0.02 * before.length());
}

#[test]
fn round_bodies_roll_down_a_slope_as_their_inertia_says() {
    let slope = Quat::from_rotation_z(-0.3);
    let cylinder =
        ColliderShape::cylinder(0.5, 1.0).with_rotation(Quat::from_rotation_x(std::f32::consts::FRAC_PI_2));
    for (shape, share) in [(ColliderShape::sphere(0.5), 5.0 / 7.0), (cylinder, 2.0 / 3.0)] {
        let mut engine = rapier();
        engine.spawn(Transform::IDENTITY.with_rotation(slope), floor(Material::default())).unwrap();
        let roller = engine.put(slope * Vec3::Y * 0.5, body(shape));
        engine.run(2.0);
        let speed = share * G * 0.3_f32.sin() * 2.0;
        assert_near_vec(engine.velocity(roller), slope * Vec3::X * speed, 0.02 * speed);
        assert_near(engine.spin(roller).z, -speed / 0.5, 0.04 * speed);
    }
}

#[test]
fn a_sliding_box_stops_where_friction_says() {
    for (friction, speed) in [(0.2, 5.0), (0.6, 10.0)] {
        let (mut engine, material) = (rapier(), Material::new(friction, 0.0));
        engine.put(Vec3::ZERO, floor(material));
        let velocity = Vec3::new(0.6, 0.0, 0.8) * speed;
        let cube =
            engine.put(Vec3::Y * 0.5, body(cube().with_material(material)).with_linear_velocity(velocity));
        engine.run(4.0);
        let distance = speed * speed / (2.0 * friction * G);
        assert_near_vec(engine.position(cube), Vec3::Y * 0.5 + velocity / speed * distance, 0.01 * distance);
    }
}

#[test]
fn a_box_starts_at_static_friction_and_slides_at_dynamic() -> TestResult {
    let (mut engine, material) = (rapier(), Material::new(0.2, 0.0).with_static_friction(0.5));
    engine.put(Vec3::ZERO, floor(material));
    let cube = engine.put(Vec3::Y * 0.5, body(cube().with_material(material)));
    engine.run(0.25);
    engine.edit(cube).set_constant_force(Vec3::X * 0.47 * G)?;
    engine.run(1.0);
    assert_near(engine.position(cube).x, 0.0, 2e-3);
    engine.edit(cube).set_constant_force(Vec3::X * 0.55 * G)?;
    engine.run(0.5);
    let speed = engine.velocity(cube).x;
    engine.run(1.0);
    assert_near(engine.velocity(cube).x - speed, (0.55 - 0.2) * G, 0.03);
    Ok(())
}

#[test]
fn a_stack_of_twenty_boxes_stands_for_a_minute_and_sleeps() {
    for ground in grounds(40.0) {
        let mut engine = rapier();
        engine.put(Vec3::ZERO, Collider::new_static().with_shape(ground));
        let places: Vec<Vec3> = (0..20).map(|level| Vec3::Y * (0.5 + level as f32)).collect();
        let boxes: Vec<_> = places
            .iter()
            .map(|&place| engine.put(place, Collider::new_dynamic().with_shape(cube())))
            .collect();
        engine.run(60.0);
        for (&cube, &place) in boxes.iter().zip(&places) {
            // Contacts are slightly soft: under nineteen boxes one gives by a centimetre.
            assert_near_vec(engine.position(cube), place, 0.01 * (place.y + 0.5));
            assert!(engine.is_asleep(cube));
        }
    }
}

#[test]
fn a_tumbling_brick_keeps_its_angular_momentum() {
    let mut engine = weightless();
    let brick =
        body(ColliderShape::cuboid(Vec3::new(1.0, 2.0, 3.0))).with_angular_velocity(Vec3::new(0.1, 3.0, 0.1));
    let brick = engine.put(Vec3::ZERO, brick);
    let moments = Vec3::new(13.0, 10.0, 5.0) / 12.0;
    let local_spin = |engine: &Engine| engine.rotation(brick).conjugate() * engine.spin(brick);
    let before = moments * local_spin(&engine);
    // About its middle axis it is unstable, and turns over.
    assert!(extent(engine.record(5.0, |engine| local_spin(engine).y)).0 < -2.0);
    assert_near_vec(engine.rotation(brick) * (moments * local_spin(&engine)), before, 0.03 * before.length());
}

#[test]
fn damping_decays_speed_at_its_rate() {
    let mut engine = weightless();
    let moving = body(cube())
        .with_damping(0.5, 1.0)
        .with_linear_velocity(Vec3::X * 10.0)
        .with_angular_velocity(Vec3::Y * 10.0);
    let cube = engine.put(Vec3::ZERO, moving);
    engine.run(1.0);
    assert_near(engine.velocity(cube).x, 10.0 * (-0.5_f32).exp(), 0.04);
    assert_near(engine.spin(cube).y, 10.0 * (-1.0_f32).exp(), 0.04);
}
