//! Rule 65: wheels with a size.

use physics_core::{Feature, WheelShape};

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 65:
        a_wheel_rolls_up_a_kerb_along_its_circle_at_any_heading,
        a_wheel_sinks_into_a_gap_as_far_as_its_circle_does,
        gaps_between_planks_neither_throw_nor_slow_a_fast_car,
        a_kerb_at_speed_gives_no_more_lift_than_spring_and_damper_can,
        a_wheel_does_not_climb_a_barrier_that_it_scrapes_along,
        a_wheel_does_not_hang_from_what_is_above_it,
        on_level_ground_every_shape_drives_alike,
    );
}

const CAST: [WheelShape; 2] = [WheelShape::Cylinder, WheelShape::Sphere];

fn bare(subject: &Subject) -> Check<Engine> {
    for feature in
        [Feature::ShapeQueries, Feature::Shape(ShapeKind::Cylinder), Feature::Shape(ShapeKind::Sphere)]
    {
        subject.require(feature)?;
    }
    Ok(subject.engine()?)
}

fn block(engine: &mut Engine, center: Vec3, size: Vec3) -> Result<Entity, PhysicsError> {
    engine.put(center, fixed(ColliderShape::cuboid(size)))
}

/// Holds `speed` for that long, and gives the centres of the wheels after each step.
fn cruise(engine: &mut Engine, car: Entity, speed: f32, seconds: f32) -> Check<Vec<Vec<Vec3>>> {
    let mut centers = Vec::new();
    for _ in 0..(seconds / DT) as u32 {
        hold_speed(engine, car, speed)?;
        centers.push(engine.vehicle(car)?.wheel_poses().map(|pose| pose.position).collect());
    }
    Ok(centers)
}

fn a_wheel_rolls_up_a_kerb_along_its_circle_at_any_heading(subject: &Subject) -> Check {
    for shape in CAST {
        for (height, degrees) in [(0.05, 0.0_f32), (0.1, 0.0), (0.2, 0.0), (0.1, 45.0), (0.15, 70.0)] {
            let mut engine = bare(subject)?;
            road(&mut engine, Material::default())?;
            let (turn, edge) =
                (Quat::from_rotation_y(degrees.to_radians()), Vec3::NEG_Z * (2.0 + degrees / 25.0));
            let kerb = ColliderShape::cuboid(Vec3::new(40.0, height, 40.0));
            let kerb = kerb.with_position(Vec3::new(0.0, 0.5 * height, -20.0));
            engine.spawn(Transform::from_position(edge).with_rotation(turn), fixed(kerb))?;
            let car = spawn(&mut engine, Vehicle::car().with_wheel_shape(shape), 1.0)?;
            let centers = cruise(&mut engine, car, 1.0, 5.0 + degrees / 10.0)?;
            let context = format!("{shape:?}, {height} m at {degrees} degrees");
            for (before, after) in centers.windows(2).flat_map(|pair| pair[0].iter().zip(&pair[1])) {
                ensure!((after.y - before.y).abs() < 0.04, "{context}: from {before} to {after}");
                let short = (after.z - edge.z).clamp(0.0, RADIUS);
                let on_circle = (height + (RADIUS * RADIUS - short * short).sqrt()).max(RADIUS);
                ensure!(degrees > 0.0 || (after.y - on_circle).abs() < 0.003, "{context}: at {after}");
            }
            for end in &centers[centers.len() - 1] {
                near(&context, end.y, height + RADIUS, 0.002)?;
            }
        }
    }
    Ok(())
}

fn a_wheel_sinks_into_a_gap_as_far_as_its_circle_does(subject: &Subject) -> Check {
    for (shape, gap) in CAST.into_iter().flat_map(|shape| [0.1, 0.25, 0.4].map(|gap| (shape, gap))) {
        let mut engine = bare(subject)?;
        for z in [8.0, -12.0 - gap] {
            block(&mut engine, Vec3::new(0.0, -0.5, z), Vec3::new(6.0, 1.0, 20.0))?;
        }
        let car = spawn(&mut engine, Vehicle::car().with_wheel_shape(shape), 0.5)?;
        let (lowest, _) = extent(cruise(&mut engine, car, 0.5, 9.0)?.concat().iter().map(|center| center.y));
        near(
            format_args!("{shape:?} in {gap} m"),
            lowest,
            (RADIUS * RADIUS - 0.25 * gap * gap).sqrt(),
            0.004,
        )?;
        ensure!(engine.position(car).z < -3.8);
    }
    Ok(())
}

fn gaps_between_planks_neither_throw_nor_slow_a_fast_car(subject: &Subject) -> Check {
    for (shape, speed) in CAST.into_iter().flat_map(|shape| [5.0, 13.0, 24.0, 40.0].map(|it| (shape, it))) {
        let mut engine = bare(subject)?;
        for plank in -6..110 {
            block(&mut engine, Vec3::new(0.0, -0.05, -0.4 * plank as f32), Vec3::new(6.0, 0.1, 0.3))?;
        }
        let car =
            spawn(&mut engine, Vehicle::car().with_wheel_shape(shape).with_rolling_resistance(0.0), speed)?;
        let (low, high) = extent(engine.record(1.0, |engine| engine.position(car).y - RIDE_HEIGHT)?);
        // The wheels themselves sink 4 mm.
        ensure!(low > -0.01 && high < 0.01, "{shape:?} at {speed} m/s: from {low} to {high} m");
        ensure_near!(engine.vehicle(car)?.speed() / speed, 1.0, 0.03);
    }
    Ok(())
}

fn a_kerb_at_speed_gives_no_more_lift_than_spring_and_damper_can(subject: &Subject) -> Check {
    for (shape, phase) in CAST.into_iter().flat_map(|shape| (0..6_u8).map(move |it| (shape, f32::from(it)))) {
        let mut engine = bare(subject)?;
        road(&mut engine, Material::default())?;
        block(&mut engine, Vec3::new(0.0, 0.04, -24.0 - 0.07 * phase), Vec3::new(6.0, 0.08, 40.0))?;
        let car = spawn(&mut engine, Vehicle::car().with_wheel_shape(shape), 25.0)?;
        let (_, rise) = extent(engine.record(1.0, |engine| engine.velocity(car).y)?);
        // A step h under a spring of 1.5 Hz with a damping ratio of 0.5 gives at most h omega.
        ensure!(rise < 0.08 * 1.5 * std::f32::consts::TAU, "{shape:?}: it rises at {rise} m/s");
        ensure!(engine.vehicle(car)?.speed() > 24.5);
    }
    Ok(())
}

fn a_wheel_does_not_climb_a_barrier_that_it_scrapes_along(subject: &Subject) -> Check {
    for (shape, height) in CAST.into_iter().flat_map(|shape| [0.45, 0.6, 2.0].map(|it| (shape, it))) {
        for is_one_mesh in [false, true] {
            let mut engine = bare(subject)?;
            if is_one_mesh {
                let profile = [(-9.0, 0.0), (1.2, 0.0), (1.2, height), (3.0, height)];
                let vertices =
                    profile.into_iter().flat_map(|(x, y)| [9.0, -90.0].map(|z| Vec3::new(x, y, z)));
                let triangles =
                    [0, 2, 4].into_iter().flat_map(|at| [[at, at + 2, at + 1], [at + 1, at + 2, at + 3]]);
                let mesh = ColliderShape::triangle_mesh(vertices.collect(), triangles.collect())?;
                engine.put(Vec3::ZERO, fixed(mesh))?;
            } else {
                road(&mut engine, Material::default())?;
                block(&mut engine, Vec3::new(2.2, 0.5 * height, -40.0), Vec3::new(2.0, height, 100.0))?;
            }
            let car = spawn(&mut engine, Vehicle::car().with_wheel_shape(shape), 8.0)?;
            engine.vehicle_mut(car)?.set_steering(0.05)?;
            let centers = cruise(&mut engine, car, 8.0, 3.0)?.concat();
            let (low, high) = extent(centers.iter().map(|center| center.y - RADIUS));
            ensure!(low > -0.01 && high < 0.01, "{shape:?} along {height} m: from {low} to {high}");
            ensure!(centers.iter().any(|center| center.x > 1.11), "it never reached the barrier");
        }
    }
    Ok(())
}

fn a_wheel_does_not_hang_from_what_is_above_it(subject: &Subject) -> Check {
    for shape in CAST {
        let mut engine = bare(subject)?;
        road(&mut engine, Material::default())?;
        // It clears the flat chassis and the wheels, but not where those would be at full compression.
        block(&mut engine, Vec3::Y * 0.8, Vec3::new(9.0, 0.1, 30.0))?;
        let flat = dynamic(ColliderShape::cuboid(Vec3::new(1.4, 0.2, 3.0))).with_mass(500.0);
        let start = Transform::from_xyz(0.0, RIDE_HEIGHT, 0.0);
        let car = engine.spawn_vehicle(start, flat, Vehicle::car().with_wheel_shape(shape))?;
        cruise(&mut engine, car, 2.0, 3.0)?;
        ensure_near!(engine.position(car).y, RIDE_HEIGHT, 0.002);
        ensure!(engine.position(car).z < -5.0);
    }
    Ok(())
}

fn on_level_ground_every_shape_drives_alike(subject: &Subject) -> Check {
    let end = |shape| -> Check<Vec3> {
        let (mut engine, car) = on_road(subject, Vehicle::car().with_wheel_shape(shape), 5.0)?;
        engine.vehicle_mut(car)?.set_steering(0.3)?;
        cruise(&mut engine, car, 10.0, 3.0)?;
        Ok(engine.position(car))
    };
    for shape in CAST {
        ensure_near!(end(shape)?, end(WheelShape::Ray)?, 0.1);
    }
    Ok(())
}
