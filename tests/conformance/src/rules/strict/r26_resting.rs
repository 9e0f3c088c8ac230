//! Rule 26: what comes to rest on what.

use super::rig::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 26:
        every_shape_comes_to_rest_on_every_ground,
        mirrored_and_stretched_hulls_and_meshes_rest_on_their_faces,
        a_hull_rests_on_a_face_of_many_corners,
        a_box_rests_anywhere_on_a_face_of_many_corners,
        a_body_follows_a_static_floor_that_is_moved_a_little,
        a_stack_of_twenty_boxes_stands_for_a_minute_and_sleeps,
    );
}

fn every_shape_comes_to_rest_on_every_ground(subject: &Subject) -> Check {
    for ground in grounds(20.0) {
        for shape in movable_shapes(1.0) {
            let mut engine = subject.engine()?;
            engine.put(Vec3::ZERO, Collider::new_static().with_shape(ground.clone()))?;
            let dropped =
                engine.put(Vec3::new(0.2, 1.0, 0.1), body(shape.clone()).with_damping(0.0, 0.05))?;
            let events = engine.events_in(3.0)?;
            let case = format!("{:?} on {:?}", shape.geometry, ground.geometry);
            ensure!(
                (engine.position(dropped).y - 0.5).abs() < 0.01,
                "{case} is at {}",
                engine.position(dropped)
            );
            ensure!(engine.is_asleep(dropped), "{case} is awake");
            ensure_eq!(events.len(), 1, "{case}: {events:?}");
        }
    }
    Ok(())
}

fn mirrored_and_stretched_hulls_and_meshes_rest_on_their_faces(subject: &Subject) -> Check {
    let (corners, triangles) = box_triangles(Vec3::new(0.0, 0.2, 0.0), Vec3::ONE);
    for shape in [
        ColliderShape::convex_hull(&corners).unwrap(),
        ColliderShape::triangle_mesh(corners, triangles).unwrap(),
    ] {
        for (scale, height) in [(Vec3::new(-2.0, 0.5, 1.0), -0.1), (Vec3::new(3.0, -2.0, -3.0), 2.0)] {
            let mut engine = subject.engine()?;
            engine.put(Vec3::ZERO, floor(Material::default()))?;
            let block = engine
                .spawn(Transform::from_xyz(0.0, height + 0.2, 0.0).with_scale(scale), body(shape.clone()))?;
            engine.run(2.0)?;
            ensure_near!(engine.position(block).y, height, 2e-3);
            ensure_near!(engine.rotation(block) * Vec3::Y, Vec3::Y, 1e-3);
        }
    }
    Ok(())
}

fn a_hull_rests_on_a_face_of_many_corners(subject: &Subject) -> Check {
    for ground in grounds(20.0).into_iter().chain([prism(7, 5.0).with_position(Vec3::Y * -0.5)]) {
        for sides in [5, 8, 32, 300] {
            let mut engine = subject.engine()?;
            engine.put(Vec3::ZERO, Collider::new_static().with_shape(ground.clone()))?;
            let start = Transform::from_xyz(0.2, 0.7, 0.1).with_rotation(Quat::from_rotation_x(0.1));
            let barrel = engine.spawn(start, Collider::new_dynamic().with_shape(prism(sides, 0.4)))?;
            engine.run(3.0)?;
            let case = format!("{sides} sides on a {}", ground.geometry.kind());
            let (height, up) = (engine.position(barrel).y, engine.rotation(barrel) * Vec3::Y);
            ensure!(
                (height - 0.5).abs() < 2e-3 && up.distance(Vec3::Y) < 5e-3,
                "{case}: at {height}, up is {up}"
            );
            ensure!(engine.is_asleep(barrel), "{case}: awake");
        }
    }
    Ok(())
}

fn a_box_rests_anywhere_on_a_face_of_many_corners(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.put(Vec3::Y * -0.5, Collider::new_static().with_shape(prism(9, 5.0)))?;
    let places = (0..12).map(|index| Quat::from_rotation_y(0.52 * index as f32) * Vec3::new(3.9, 0.5, 0.0));
    let boxes: Vec<_> = places
        .map(|place| engine.put(place, body(cube())).map(|cube| (cube, place)))
        .collect::<Result<_, _>>()?;
    engine.run(1.0)?;
    for (cube, place) in boxes {
        ensure_near!(engine.position(cube), place, 2e-3);
        ensure!(engine.is_asleep(cube));
    }
    Ok(())
}

fn a_body_follows_a_static_floor_that_is_moved_a_little(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let ground = engine.put(Vec3::ZERO, floor(Material::default()))?;
    let cube = engine.put(Vec3::Y * 0.5, body(cube()))?;
    for height in [0.0, -0.015, 0.015] {
        engine.set_position(ground, Vec3::Y * height)?;
        engine.run(1.0)?;
        ensure_near!(engine.position(cube).y, height + 0.5, 1e-3);
    }
    Ok(())
}

fn a_stack_of_twenty_boxes_stands_for_a_minute_and_sleeps(subject: &Subject) -> Check {
    for ground in grounds(40.0) {
        let mut engine = subject.engine()?;
        engine.put(Vec3::ZERO, Collider::new_static().with_shape(ground))?;
        let places: Vec<Vec3> = (0..20).map(|level| Vec3::Y * (0.5 + level as f32)).collect();
        let boxes: Vec<_> = places
            .iter()
            .map(|&place| engine.put(place, Collider::new_dynamic().with_shape(cube())))
            .collect::<Result<_, _>>()?;
        engine.run(60.0)?;
        for (&cube, &place) in boxes.iter().zip(&places) {
            // Contacts are slightly soft: under nineteen boxes one gives by a centimetre.
            ensure_near!(engine.position(cube), place, 0.01 * (place.y + 0.5));
            ensure!(engine.is_asleep(cube));
        }
    }
    Ok(())
}
