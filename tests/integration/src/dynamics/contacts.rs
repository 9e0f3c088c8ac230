//! What rests on what, and when and how contacts are reported.

use physics_core::prelude::*;

use super::rig::*;
use crate::support::*;

#[test]
fn every_shape_comes_to_rest_on_every_ground() {
    for ground in grounds(20.0) {
        for shape in movable_shapes(1.0) {
            let mut engine = rapier();
            engine.put(Vec3::ZERO, Collider::new_static().with_shape(ground.clone()));
            let dropped = engine.put(Vec3::new(0.2, 1.0, 0.1), body(shape.clone()).with_damping(0.0, 0.05));
            let events = engine.events_in(3.0);
            let case = format!("{:?} on {:?}", shape.geometry, ground.geometry);
            assert!(
                (engine.position(dropped).y - 0.5).abs() < 0.01,
                "{case} is at {}",
                engine.position(dropped)
            );
            assert!(engine.is_asleep(dropped), "{case} is awake");
            assert_eq!(events.len(), 1, "{case}: {events:?}");
        }
    }
}

#[test]
fn mirrored_and_stretched_hulls_and_meshes_rest_on_their_faces() {
    let (corners, triangles) = box_triangles(Vec3::new(0.0, 0.2, 0.0), Vec3::ONE);
    for shape in [
        ColliderShape::convex_hull(&corners).unwrap(),
        ColliderShape::triangle_mesh(corners, triangles).unwrap(),
    ] {
        for (scale, height) in [(Vec3::new(-2.0, 0.5, 1.0), -0.1), (Vec3::new(3.0, -2.0, -3.0), 2.0)] {
            let mut engine = rapier();
            engine.put(Vec3::ZERO, floor(Material::default()));
            let block = engine
                .spawn(Transform::from_xyz(0.0, height + 0.2, 0.0).with_scale(scale), body(shape.clone()))
                .unwrap();
            engine.run(2.0);
            assert_near(engine.position(block).y, height, 2e-3);
            assert_near_vec(engine.rotation(block) * Vec3::Y, Vec3::Y, 1e-3);
        }
    }
}

#[test]
fn nothing_hops_or_slows_over_the_inner_edges_of_a_surface() {
    let ice = Material::new(0.0, 0.0);
    let [.., mesh, field] = grounds(40.0);
    for (index, ground) in
        [mesh, field, grid(40.0, 20, |_| true), grid(40.0, 20, |triangle| triangle % 3 == 0)]
            .iter()
            .enumerate()
    {
        for shape in &movable_shapes(1.0)[..6] {
            let mut engine = rapier();
            engine.put(Vec3::ZERO, Collider::new_static().with_shape(ground.clone().with_material(ice)));
            let velocity = Vec3::new(9.6, 0.0, 2.8);
            let slider = engine.put(
                Vec3::new(-15.0, 0.5, -5.0),
                body(shape.clone().with_material(ice)).with_linear_velocity(velocity),
            );
            let (_, highest) = extent(engine.record(3.0, |engine| engine.position(slider).y));
            let case = format!("{:?} on ground {index}", shape.geometry);
            assert!(highest < 0.505, "{case} hopped to {highest}");
            assert!(
                engine.position(slider).distance(Vec3::new(13.8, 0.5, 3.4)) < 0.1,
                "{case} got to {}",
                engine.position(slider)
            );
        }
    }
}

#[test]
fn shapes_that_pass_near_each_other_raise_nothing() {
    for (shape, gap) in [(ColliderShape::sphere(0.5), 0.005), (cube(), 0.002), (cube(), 0.015)] {
        let mut engine = weightless();
        engine.put(Vec3::Y * 0.5, floor(Material::default()));
        engine.put(Vec3::new(-2.0, 1.0 + gap, 0.0), body(shape).with_linear_velocity(Vec3::X * 0.5));
        assert_eq!(engine.events_in(8.0), []);
    }
}

#[test]
fn a_collision_begins_in_the_step_that_stops_the_body() {
    for speed in [0.2, 3.0, 40.0] {
        for is_floor_first in [true, false] {
            let mut engine = weightless();
            let ball = body(ColliderShape::sphere(0.5)).with_mass(2.0).with_linear_velocity(Vec3::Y * -speed);
            let mut colliders =
                [(Vec3::ZERO, floor(Material::default())), (Vec3::new(1.0, 0.5 + 0.26 * speed, 2.0), ball)];
            colliders.rotate_left(usize::from(!is_floor_first));
            let ball =
                colliders.map(|(place, collider)| engine.put(place, collider))[usize::from(is_floor_first)];
            let steps = engine.record(0.5, |engine| (engine.events(), engine.velocity(ball).y + speed));
            let (events, change) =
                steps.iter().find(|(events, change)| !events.is_empty() || *change > 1e-6).unwrap();
            let (event, impact) = (events[0], events[0].impact.unwrap());
            assert_near(impact.closing_speed, speed, 1e-3);
            assert_near(impact.impulse, 2.0 * change, 1e-3 * speed);
            assert_near_vec(
                impact.normal,
                if event.first.entity == ball { Vec3::NEG_Y } else { Vec3::Y },
                1e-3,
            );
            assert_near_vec(impact.point, Vec3::new(1.0, 0.0, 2.0), 0.03);
        }
    }
}

#[test]
fn contact_points_follow_a_moving_body_and_carry_its_weight() -> TestResult {
    for (shape, spin) in [(cube(), 0.0), (ColliderShape::sphere(0.5), -20.0)] {
        let (mut engine, ice) = (rapier(), Material::new(0.0, 0.0));
        let ground = engine.put(Vec3::ZERO, floor(ice));
        let mover = body(shape.with_material(ice)).with_mass(3.0).with_linear_velocity(Vec3::X * 10.0);
        let mover = engine.put(Vec3::Y * 0.5, mover.with_angular_velocity(Vec3::Z * spin));
        engine.run(1.0);
        let points = engine
            .physics()
            .contact_points(engine.collider(ground)?.shapes()[0], engine.collider(mover)?.shapes()[0])?;
        let center = points.iter().map(|point| point.point).sum::<Vec3>() / points.len() as f32;
        assert_near_vec(center, Vec3::X * 10.0, 0.01);
        assert_near(points.iter().map(|point| point.impulse).sum(), 3.0 * G * DT, 0.005);
        for point in points {
            assert_near_vec(point.normal, Vec3::Y, 1e-3);
            assert_near(point.separation, engine.position(mover).y - 0.5, 1e-4);
        }
    }
    Ok(())
}

#[test]
fn a_new_material_acts_on_a_contact_that_is_already_there() -> TestResult {
    let mut engine = rapier();
    let slope = Quat::from_rotation_z(-0.3);
    let ground = engine.spawn(Transform::IDENTITY.with_rotation(slope), floor(Material::default()))?;
    let cube = engine.spawn(
        Transform::from_position(slope * Vec3::Y * 0.5).with_rotation(slope),
        body(cube().with_material(Material::new(0.2, 0.0))),
    )?;
    engine.run(2.0);
    assert!(engine.is_asleep(cube));
    engine.shape_mut(engine.collider(ground)?.shapes()[0])?.set_material(Material::new(0.0, 0.0))?;
    assert_eq!(engine.events_in(1.0), []);
    assert_near(engine.velocity(cube).length(), G * (0.3_f32.sin() - 0.1 * 0.3_f32.cos()), 0.03);
    Ok(())
}

#[test]
fn a_fast_rolling_ball_stays_on_the_ground() {
    for (radius, speed) in [(0.5, 10.0), (0.1, 15.0), (0.5, 30.0)] {
        let mut engine = rapier();
        engine.put(Vec3::ZERO, Collider::new_static().with_shape(ColliderShape::plane()));
        let rolling = body(ColliderShape::sphere(radius)).with_linear_velocity(Vec3::X * speed);
        let ball = engine.put(Vec3::Y * radius, rolling.with_angular_velocity(Vec3::NEG_Z * speed / radius));
        let (low, high) = extent(engine.record(3.0, |engine| engine.position(ball).y - radius));
        // The solver loses sight of a contact that turns far within a step, and finds it again in the next.
        assert!(low > -0.025 && high < 0.005, "at {speed} m/s it rode between {low} and {high}");
        assert_near(engine.velocity(ball).x, speed, 0.05 * speed);
    }
}

/// A hull with `sides` upright faces, `radius` to its corners and 1 m high.
fn prism(sides: u32, radius: f32) -> ColliderShape {
    let corner = |index: u32| {
        Quat::from_rotation_y(std::f32::consts::TAU * index as f32 / sides as f32) * Vec3::X * radius
    };
    let corners: Vec<_> =
        (0..sides).flat_map(|index| [-0.5, 0.5].map(|y| corner(index) + Vec3::Y * y)).collect();
    ColliderShape::convex_hull(corners).unwrap()
}

#[test]
fn a_hull_rests_on_a_face_of_many_corners() {
    for ground in grounds(20.0).into_iter().chain([prism(7, 5.0).with_position(Vec3::Y * -0.5)]) {
        for sides in [5, 8, 32, 300] {
            let mut engine = rapier();
            engine.put(Vec3::ZERO, Collider::new_static().with_shape(ground.clone()));
            let start = Transform::from_xyz(0.2, 0.7, 0.1).with_rotation(Quat::from_rotation_x(0.1));
            let barrel = engine.spawn(start, Collider::new_dynamic().with_shape(prism(sides, 0.4))).unwrap();
            engine.run(3.0);
            let case = format!("{sides} sides on a {}", ground.geometry.kind());
            let (height, up) = (engine.position(barrel).y, engine.rotation(barrel) * Vec3::Y);
            assert!(
                (height - 0.5).abs() < 2e-3 && up.distance(Vec3::Y) < 5e-3,
                "{case}: at {height}, up is {up}"
            );
            assert!(engine.is_asleep(barrel), "{case}: awake");
        }
    }
}

#[test]
fn a_box_rests_anywhere_on_a_face_of_many_corners() {
    let mut engine = rapier();
    engine.put(Vec3::Y * -0.5, Collider::new_static().with_shape(prism(9, 5.0)));
    let places = (0..12).map(|index| Quat::from_rotation_y(0.52 * index as f32) * Vec3::new(3.9, 0.5, 0.0));
    let boxes: Vec<_> = places.map(|place| (engine.put(place, body(cube())), place)).collect();
    engine.run(1.0);
    for (cube, place) in boxes {
        assert_near_vec(engine.position(cube), place, 2e-3);
        assert!(engine.is_asleep(cube));
    }
}

#[test]
fn a_finely_faceted_hull_rolls_on_its_side_without_sinking() {
    for ground in grounds(20.0) {
        let mut engine = rapier();
        engine.put(Vec3::ZERO, Collider::new_static().with_shape(ground.clone()));
        let lying = prism(300, 0.5).with_rotation(Quat::from_rotation_x(std::f32::consts::FRAC_PI_2));
        let barrel = engine.put(
            Vec3::Y * 0.5,
            body(lying).with_linear_velocity(Vec3::X).with_angular_velocity(Vec3::Z * -2.0),
        );
        let (low, high) = extent(engine.record(3.0, |engine| engine.position(barrel).y));
        assert!(
            low > 0.48 && high < 0.51,
            "on a {} it rode between {low} and {high}",
            ground.geometry.kind()
        );
    }
}

#[test]
fn a_narrow_gap_that_an_edit_closes_becomes_a_collision() -> TestResult {
    type Edit = fn(&mut Engine, [Entity; 2]) -> TestResult;
    let edits: [Edit; 4] = [
        |engine, [wall, _]| engine.set_position(wall, Vec3::X * 0.012),
        |engine, [wall, _]| engine.set_scale(wall, Vec3::splat(1.024)),
        |engine, [_, cube]| engine.set_position(cube, Vec3::X * 0.998),
        |engine, [_, cube]| engine.set_rotation(cube, Quat::from_rotation_z(0.024)),
    ];
    for (index, edit) in edits.into_iter().enumerate() {
        let mut engine = weightless();
        let wall = engine.put(Vec3::ZERO, Collider::new_static().with_shape(cube()));
        let cube = engine.put(Vec3::X * 1.01, body(cube()));
        assert_eq!(engine.events_in(0.2), []);
        edit(&mut engine, [wall, cube])?;
        assert_eq!(engine.events_in(DT).len(), 1, "edit {index} left the cube at {}", engine.position(cube));
    }
    Ok(())
}

#[test]
fn a_body_follows_a_static_floor_that_is_moved_a_little() -> TestResult {
    let mut engine = rapier();
    let ground = engine.put(Vec3::ZERO, floor(Material::default()));
    let cube = engine.put(Vec3::Y * 0.5, body(cube()));
    for height in [0.0, -0.015, 0.015] {
        engine.set_position(ground, Vec3::Y * height)?;
        engine.run(1.0);
        assert_near(engine.position(cube).y, height + 0.5, 1e-3);
    }
    Ok(())
}
