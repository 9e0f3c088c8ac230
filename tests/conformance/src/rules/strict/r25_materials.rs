//! Rule 25: friction and restitution, in textbook problems.

use super::rig::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 25:
        a_collision_keeps_momentum_and_returns_its_share_of_speed,
        round_bodies_roll_down_a_slope_as_their_inertia_says,
        a_sliding_box_stops_where_friction_says,
        a_box_starts_at_static_friction_and_slides_at_dynamic,
        a_new_material_acts_on_a_contact_that_is_already_there,
    );
}

fn a_collision_keeps_momentum_and_returns_its_share_of_speed(subject: &Subject) -> Check {
    for restitution in [0.0, 0.5, 1.0] {
        let mut engine = weightless(subject)?;
        let ball = body(ColliderShape::sphere(0.5).with_material(Material::new(0.0, restitution)));
        let light =
            engine.put(Vec3::X * -2.0, ball.clone().with_mass(2.0).with_linear_velocity(Vec3::X * 5.0))?;
        let heavy = engine.put(Vec3::ZERO, ball.with_mass(6.0).with_linear_velocity(Vec3::X * -1.0))?;
        engine.run(1.0)?;
        ensure_near!(2.0 * engine.velocity(light) + 6.0 * engine.velocity(heavy), Vec3::X * 4.0, 1e-3);
        ensure_near!(engine.velocity(heavy).x - engine.velocity(light).x, 6.0 * restitution, 0.02);
    }
    Ok(())
}

fn round_bodies_roll_down_a_slope_as_their_inertia_says(subject: &Subject) -> Check {
    let slope = Quat::from_rotation_z(-0.3);
    let cylinder =
        ColliderShape::cylinder(0.5, 1.0).with_rotation(Quat::from_rotation_x(std::f32::consts::FRAC_PI_2));
    for (shape, share) in [(ColliderShape::sphere(0.5), 5.0 / 7.0), (cylinder, 2.0 / 3.0)] {
        let mut engine = subject.engine()?;
        engine.spawn(Transform::IDENTITY.with_rotation(slope), floor(Material::default()))?;
        let roller = engine.put(slope * Vec3::Y * 0.5, body(shape))?;
        engine.run(2.0)?;
        let speed = share * G * 0.3_f32.sin() * 2.0;
        ensure_near!(engine.velocity(roller), slope * Vec3::X * speed, 0.02 * speed);
        ensure_near!(engine.spin(roller).z, -speed / 0.5, 0.04 * speed);
    }
    Ok(())
}

fn a_sliding_box_stops_where_friction_says(subject: &Subject) -> Check {
    for (friction, speed) in [(0.2, 5.0), (0.6, 10.0)] {
        let (mut engine, material) = (subject.engine()?, Material::new(friction, 0.0));
        engine.put(Vec3::ZERO, floor(material))?;
        let velocity = Vec3::new(0.6, 0.0, 0.8) * speed;
        let cube =
            engine.put(Vec3::Y * 0.5, body(cube().with_material(material)).with_linear_velocity(velocity))?;
        engine.run(4.0)?;
        let distance = speed * speed / (2.0 * friction * G);
        ensure_near!(engine.position(cube), Vec3::Y * 0.5 + velocity / speed * distance, 0.01 * distance);
    }
    Ok(())
}

fn a_box_starts_at_static_friction_and_slides_at_dynamic(subject: &Subject) -> Check {
    let (mut engine, material) = (subject.engine()?, Material::new(0.2, 0.0).with_static_friction(0.5));
    engine.put(Vec3::ZERO, floor(material))?;
    let cube = engine.put(Vec3::Y * 0.5, body(cube().with_material(material)))?;
    engine.run(0.25)?;
    engine.edit(cube).set_constant_force(Vec3::X * 0.47 * G)?;
    engine.run(1.0)?;
    ensure_near!(engine.position(cube).x, 0.0, 2e-3);
    engine.edit(cube).set_constant_force(Vec3::X * 0.55 * G)?;
    engine.run(0.5)?;
    let speed = engine.velocity(cube).x;
    engine.run(1.0)?;
    ensure_near!(engine.velocity(cube).x - speed, (0.55 - 0.2) * G, 0.03);
    Ok(())
}

fn a_new_material_acts_on_a_contact_that_is_already_there(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let slope = Quat::from_rotation_z(-0.3);
    let ground = engine.spawn(Transform::IDENTITY.with_rotation(slope), floor(Material::default()))?;
    let cube = engine.spawn(
        Transform::from_position(slope * Vec3::Y * 0.5).with_rotation(slope),
        body(cube().with_material(Material::new(0.2, 0.0))),
    )?;
    engine.run(2.0)?;
    ensure!(engine.is_asleep(cube));
    engine.shape_mut(engine.collider(ground)?.shapes()[0])?.set_material(Material::new(0.0, 0.0))?;
    ensure_eq!(engine.events_in(1.0)?, []);
    ensure_near!(engine.velocity(cube).length(), G * (0.3_f32.sin() - 0.1 * 0.3_f32.cos()), 0.03);
    Ok(())
}
