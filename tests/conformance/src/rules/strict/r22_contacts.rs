//! Rule 22: when and how contacts are reported.

use super::rig::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 22:
        shapes_that_pass_near_each_other_raise_nothing,
        a_collision_begins_in_the_step_that_stops_the_body,
        contact_points_follow_a_moving_body_and_carry_its_weight,
        a_narrow_gap_that_an_edit_closes_becomes_a_collision,
        a_change_of_kind_keeps_shapes_joints_and_touching_pairs,
    );
}

fn shapes_that_pass_near_each_other_raise_nothing(subject: &Subject) -> Check {
    for (shape, gap) in [(ColliderShape::sphere(0.5), 0.005), (cube(), 0.002), (cube(), 0.015)] {
        let mut engine = weightless(subject)?;
        engine.put(Vec3::Y * 0.5, floor(Material::default()))?;
        engine.put(Vec3::new(-2.0, 1.0 + gap, 0.0), body(shape).with_linear_velocity(Vec3::X * 0.5))?;
        ensure_eq!(engine.events_in(8.0)?, []);
    }
    Ok(())
}

fn a_collision_begins_in_the_step_that_stops_the_body(subject: &Subject) -> Check {
    for speed in [0.2, 3.0, 40.0] {
        for is_floor_first in [true, false] {
            let mut engine = weightless(subject)?;
            let ball = body(ColliderShape::sphere(0.5)).with_mass(2.0).with_linear_velocity(Vec3::Y * -speed);
            let mut colliders =
                [(Vec3::ZERO, floor(Material::default())), (Vec3::new(1.0, 0.5 + 0.26 * speed, 2.0), ball)];
            colliders.rotate_left(usize::from(!is_floor_first));
            let spawned = colliders.try_each(|(place, collider)| engine.put(place, collider))?;
            let ball = spawned[usize::from(is_floor_first)];
            let steps = engine.record(0.5, |engine| (engine.events(), engine.velocity(ball).y + speed))?;
            let first = steps.iter().find(|(events, change)| !events.is_empty() || *change > 1e-6);
            let (events, change) = some("a step with an event or a change of speed", first)?;
            let event = *some("an event in the step that slows it", events.first())?;
            let impact = some("its impact", event.impact)?;
            ensure_near!(impact.closing_speed, speed, 1e-3);
            ensure_near!(impact.impulse, 2.0 * change, 1e-3 * speed);
            ensure_near!(impact.normal, if event.first.entity == ball { Vec3::NEG_Y } else { Vec3::Y }, 1e-3,);
            ensure_near!(impact.point, Vec3::new(1.0, 0.0, 2.0), 0.03);
        }
    }
    Ok(())
}

fn contact_points_follow_a_moving_body_and_carry_its_weight(subject: &Subject) -> Check {
    for (shape, spin) in [(cube(), 0.0), (ColliderShape::sphere(0.5), -20.0)] {
        let (mut engine, ice) = (subject.engine()?, Material::new(0.0, 0.0));
        let ground = engine.put(Vec3::ZERO, floor(ice))?;
        let mover = body(shape.with_material(ice)).with_mass(3.0).with_linear_velocity(Vec3::X * 10.0);
        let mover = engine.put(Vec3::Y * 0.5, mover.with_angular_velocity(Vec3::Z * spin))?;
        engine.run(1.0)?;
        let points = engine
            .physics()
            .contact_points(engine.collider(ground)?.shapes()[0], engine.collider(mover)?.shapes()[0])?;
        let center = points.iter().map(|point| point.point).sum::<Vec3>() / points.len() as f32;
        ensure_near!(center, Vec3::X * 10.0, 0.01);
        ensure_near!(points.iter().map(|point| point.impulse).sum(), 3.0 * G * DT, 0.005);
        for point in points {
            ensure_near!(point.normal, Vec3::Y, 1e-3);
            ensure_near!(point.separation, engine.position(mover).y - 0.5, 1e-4);
        }
    }
    Ok(())
}

fn a_narrow_gap_that_an_edit_closes_becomes_a_collision(subject: &Subject) -> Check {
    type Edit = fn(&mut Engine, [Entity; 2]) -> Result<(), PhysicsError>;
    let edits: [Edit; 4] = [
        |engine, [wall, _]| engine.set_position(wall, Vec3::X * 0.012),
        |engine, [wall, _]| engine.set_scale(wall, Vec3::splat(1.024)),
        |engine, [_, cube]| engine.set_position(cube, Vec3::X * 0.998),
        |engine, [_, cube]| engine.set_rotation(cube, Quat::from_rotation_z(0.024)),
    ];
    for (index, edit) in edits.into_iter().enumerate() {
        let mut engine = weightless(subject)?;
        let wall = engine.put(Vec3::ZERO, Collider::new_static().with_shape(cube()))?;
        let cube = engine.put(Vec3::X * 1.01, body(cube()))?;
        ensure_eq!(engine.events_in(0.2)?, []);
        edit(&mut engine, [wall, cube])?;
        ensure_eq!(engine.events_in(DT)?.len(), 1, "edit {index} left the cube at {}", engine.position(cube));
    }
    Ok(())
}

fn a_change_of_kind_keeps_shapes_joints_and_touching_pairs(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let support = engine.put(Vec3::ZERO, Collider::new_static().with_shape(cube()))?;
    let rider = engine.put(Vec3::Y, body(cube()))?;
    let lamp = engine.put(Vec3::Y * -2.0, body(ColliderShape::sphere(0.1)))?;
    let rope = engine.add_joint(lamp, Some(support), Joint::rope(2.0).with_connected_anchor(Vec3::ZERO))?;
    engine.add_joint(support, None, Joint::fixed())?;
    engine.put(Vec3::Y, Collider::new_static().with_shape(cube().with_trigger(true)))?;
    engine.run(0.25)?;
    engine.put(
        Vec3::ZERO,
        Collider::new_kinematic().with_shape(ColliderShape::sphere(0.1).with_trigger(true)),
    )?;
    engine.run(0.25)?;
    let shapes = engine.collider(support)?.shapes();
    let is_about_the_rider = |event: &Event| event.other(rider).is_some();
    for kind in [ColliderKind::Kinematic, ColliderKind::Dynamic, ColliderKind::Static, ColliderKind::Dynamic]
    {
        engine.edit(support).set_kind(kind)?;
        ensure_eq!(engine.events_in(0.25)?.iter().find(|event| is_about_the_rider(event)), None);
        ensure_eq!(engine.collider(support)?.shapes(), shapes);
        ensure_eq!(
            (engine.collider(support)?.contacts().len(), engine.collider(rider)?.overlaps().len()),
            (1, 1)
        );
        ensure_near!(engine.position(rider), Vec3::Y, 0.01);
        ensure_near!(engine.joint(rope)?.distance(), 2.0, 0.005);
    }
    Ok(())
}
