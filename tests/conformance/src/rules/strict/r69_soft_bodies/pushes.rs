use std::f32::consts::FRAC_PI_2;

use physics_core::glam::Vec2;
use physics_core::{Character, Explosion, SoftBody};

use super::super::rig::*;
use super::{jelly, put, sheet};

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 69:
        an_explosion_pushes_each_particle_that_it_reaches,
        a_character_pushes_a_curtain_aside_and_is_not_slowed,
        an_inflated_body_rests_far_from_the_origin,
    );
}

fn an_explosion_pushes_each_particle_that_it_reaches(subject: &Subject) -> Check {
    let mut engine = weightless(subject)?;
    let [near, far, hidden] =
        [Vec3::X * 4.0, Vec3::Z * 9.0, Vec3::X * -4.0].try_each(|at| put(&mut engine, at, jelly()))?;
    let masked = put(&mut engine, Vec3::Y * 4.0, jelly().with_filter(CollisionFilter::new(2, u32::MAX)))?;
    let feather = put(&mut engine, Vec3::Y * -4.0, sheet().with_mass(0.01))?;
    engine.put(Vec3::X * -1.5, Collider::new_static().with_shape(cube()))?;
    engine.run(2.0)?;
    let blast = Explosion::new(Vec3::ZERO, 8.0, 60.0).with_mask(1).with_line_of_sight(1);
    ensure_eq!(engine.physics_mut().apply_explosion(&blast)?, []);
    let body = engine.soft_body(near)?;
    for (&point, &velocity) in body.positions().iter().zip(body.velocities()) {
        ensure_near!(velocity, point.normalize() * 6.0 * (1.0 - point.length() / 8.0), 1e-4);
    }
    within(
        "the speed of a very light body",
        engine.soft_body(feather)?.linear_velocity().length(),
        10.0..30.0,
    )?;
    engine.run(0.5)?;
    ensure_near!(engine.soft_body(near)?.center_of_mass(), Vec3::X * 5.45, 0.05);
    for spared in [far, hidden, masked] {
        ensure!(engine.soft_body(spared)?.is_sleeping());
    }
    Ok(())
}

fn a_character_pushes_a_curtain_aside_and_is_not_slowed(subject: &Subject) -> Check {
    for (speed, particles, mass) in [(1.5, 9, 1.0), (4.0, 7, 3.0), (8.0, 11, 0.5)] {
        let mut engine = subject.engine()?;
        engine.put(Vec3::ZERO, floor(Material::default()))?;
        let curtain = SoftBody::cloth_grid(Vec2::splat(2.0), particles, particles)?.with_mass(mass);
        let upright = Transform::from_xyz(0.0, 1.3, 0.0).with_rotation(Quat::from_rotation_x(FRAC_PI_2));
        let curtain = engine.spawn_soft_body(upright, curtain.with_pins_where(|it| it.z < -0.99))?;
        let walker = engine.spawn_character(Transform::from_xyz(0.07, 0.02, -1.0), Character::default())?;
        engine.run(1.5)?;
        let (mut deepest, mut farthest) = (0.0_f32, 0.0_f32);
        let steps = (5.0 / speed / DT).round();
        for _ in 0..steps as u32 {
            engine.character_mut(walker)?.walk(Vec3::Z * speed, DT)?;
            engine.step()?;
            let shape = engine.shape(engine.collider(walker)?.shapes()[0])?;
            let (geometry, pose) = some("a form", shape.world_geometry())?;
            let others = QueryFilter::default().skipping(walker);
            let found = engine.physics().with_soft_bodies().penetrations(
                &ColliderShape::new(geometry),
                pose,
                &others,
            )?;
            deepest =
                found.iter().filter(|it| it.entity == curtain).fold(deepest, |most, it| most.max(it.depth));
            farthest = farthest.max(engine.soft_body(curtain)?.bounds().max.z);
        }
        ensure_near!(engine.position(walker).z, -1.0 + steps * speed * DT, 1e-3);
        within(format_args!("how deep the cloth gets into it at {speed} m/s"), deepest, ..0.1)?;
        within(format_args!("how far the hem is carried at {speed} m/s"), farthest, 1.0..2.2)?;
        engine.run(4.0)?;
        near(
            format_args!("the curtain after {speed} m/s"),
            engine.soft_body(curtain)?.center_of_mass().y,
            1.3,
            0.2,
        )?;
    }
    Ok(())
}

fn an_inflated_body_rests_far_from_the_origin(subject: &Subject) -> Check {
    let mut balloon =
        SoftBody::cuboid(Vec3::new(1.0, 0.4, 1.0), 3)?.with_shape_frequency(0.0).with_inflation(1.5);
    balloon.settings.linear_damping = 1.0;
    for (kind, (body, load)) in [(jelly(), 0.0), (jelly(), 20.0), (balloon, 0.0)].into_iter().enumerate() {
        let rest = |place: Vec3| -> Check<(f32, f32)> {
            let mut engine = subject.engine()?;
            engine.put(place, floor(Material::default()))?;
            let soft = put(&mut engine, place + Vec3::Y * 0.8, body.clone())?;
            if load > 0.0 {
                let lid = dynamic(ColliderShape::cuboid(Vec3::new(1.2, 0.1, 1.2))).with_mass(load);
                engine.put(place + Vec3::Y * 1.4, lid)?;
            }
            engine.run(5.0)?;
            let soft = engine.soft_body(soft)?;
            ensure!(soft.is_sleeping(), "kind {kind} is awake at {place}, at {} m/s", soft.linear_velocity());
            Ok((soft.volume(), soft.center_of_mass().y - place.y))
        };
        let (volume, height) = rest(Vec3::ZERO)?;
        for place in [Vec3::new(60.0, 0.0, 40.0), Vec3::X * 500.0, Vec3::new(-900.0, 300.0, 1500.0)] {
            let got = rest(place)?;
            near(format_args!("the volume of kind {kind} at {place}"), got.0, volume, 0.03 * volume)?;
            near(format_args!("the height of kind {kind} at {place}"), got.1, height, 0.02)?;
        }
    }
    Ok(())
}
