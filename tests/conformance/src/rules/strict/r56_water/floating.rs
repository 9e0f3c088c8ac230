//! Archimedes' principle, and stability.

use std::f32::consts::TAU;

use physics_core::{SoftBody, Water};

use super::super::rig::*;
use super::{basin, lake, slab, solid, without_drag};

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 56:
        a_box_of_half_the_density_floats_half_under_and_sleeps,
        every_shape_floats_by_its_density_at_every_size,
        a_wide_box_rights_itself_and_a_tall_one_falls_over,
        it_bobs_with_the_period_of_its_draught,
        a_raft_sinks_by_the_weight_of_its_cargo,
        a_sunken_body_weighs_less_by_what_it_displaces,
        very_light_bodies_settle_and_are_not_shot_out,
        neighbouring_waters_act_as_one,
        water_acts_on_what_its_trigger_meets,
        soft_bodies_float_and_sink_by_their_density,
    );
}

fn a_box_of_half_the_density_floats_half_under_and_sleeps(subject: &Subject) -> Check {
    let (mut engine, _) = lake(subject, Water::default())?;
    let float = engine.put(Vec3::Y * 2.0, solid(slab(2.0, 1.0, 2.0), 500.0))?;
    let placed = engine.put(Vec3::X * 9.0, solid(slab(2.0, 1.0, 2.0), 500.0))?;
    let (low, high) = extent(engine.record(10.0, |engine| engine.position(placed).y)?);
    ensure_near!(engine.position(float), Vec3::ZERO, 3e-3);
    ensure!(engine.is_asleep(float) && engine.is_asleep(placed));
    within("how far one that starts in balance moves", high.max(-low), ..1e-4)
}

fn every_shape_floats_by_its_density_at_every_size(subject: &Subject) -> Check {
    let (mut engine, _) = lake(subject, Water::default())?;
    let mut floats = Vec::new();
    for (size, density) in [(0.05, 600.0), (0.5, 150.0), (1.0, 900.0), (6.0, 350.0)] {
        let outrigger = vec![
            slab(size, 0.3 * size, size),
            ColliderShape::sphere(0.3 * size).with_position(Vec3::X * size),
        ];
        for shapes in movable_shapes(size).map(|shape| vec![shape]).into_iter().chain([outrigger]) {
            let place = Vec3::new(20.0 * (floats.len() % 8) as f32, size, 20.0 * (floats.len() / 8) as f32);
            let place = Transform::from_position(place)
                .with_rotation(Quat::from_scaled_axis(Vec3::new(0.3, 1.0, 0.5)));
            let shapes = shapes.into_iter().map(|shape| shape.with_density(density));
            floats.push((engine.spawn(place, Collider::new_dynamic().with_shapes(shapes))?, size, density));
        }
    }
    engine.run(30.0)?;
    for (index, (float, size, density)) in floats.into_iter().enumerate() {
        let under = some(format_args!("water at float {index}"), engine.physics().submersion(float)?)?;
        near(
            format_args!("the share of float {index} that is under"),
            under.fraction,
            density / 1000.0,
            5e-3,
        )?;
        let lever = (under.center - engine.collider(float)?.center_of_mass()).with_y(0.0);
        near(format_args!("the lever of float {index}"), lever, Vec3::ZERO, 5e-3 * size)?;
        ensure!(engine.is_asleep(float), "float {index} is awake");
    }
    Ok(())
}

fn a_wide_box_rights_itself_and_a_tall_one_falls_over(subject: &Subject) -> Check {
    let (mut engine, _) = lake(subject, Water::default())?;
    let tilted = |x, angle| Transform::from_xyz(x, 0.0, 0.0).with_rotation(Quat::from_rotation_z(angle));
    let wide = engine.spawn(tilted(0.0, 1.2), solid(slab(3.0, 1.0, 3.0), 500.0))?;
    let tall = engine.spawn(tilted(9.0, 0.05), solid(slab(0.5, 3.0, 2.0), 500.0))?;
    engine.run(12.0)?;
    ensure_near!(engine.rotation(wide) * Vec3::Y, Vec3::Y, 0.01);
    ensure_near!((engine.rotation(tall) * Vec3::Y).y, 0.0, 0.01);
    Ok(())
}

fn it_bobs_with_the_period_of_its_draught(subject: &Subject) -> Check {
    let (mut engine, _) = lake(subject, without_drag())?;
    let float = engine.put(Vec3::Y * 0.5, solid(slab(9.0, 4.0, 9.0), 500.0))?;
    let heights = engine.record(12.0, |engine| engine.position(float).y)?;
    ensure_near!(period(&heights)?, TAU * (2.0 / G).sqrt(), 0.03);
    within("the last crest", extent(heights[540..].iter().copied()).1, 0.3..=0.5)
}

fn a_raft_sinks_by_the_weight_of_its_cargo(subject: &Subject) -> Check {
    for density in [400.0, 30.0, 3.0] {
        let (mut engine, _) = lake(subject, Water::default())?;
        let raft = engine.put(Vec3::Y * 0.2, solid(slab(2.0, 0.4, 2.0), density))?;
        let cargo = engine.put(Vec3::Y * 0.66, body(slab(0.5, 0.5, 0.5)).with_mass(200.0))?;
        engine.run(10.0)?;
        let draught = (density * 1.6 + 200.0) / 4000.0;
        near(format_args!("a raft of {density} kg/m³"), engine.position(raft).y, 0.2 - draught, 5e-3)?;
        ensure!(engine.is_asleep(raft) && engine.is_asleep(cargo), "{density} kg/m³ is awake");
    }
    Ok(())
}

fn a_sunken_body_weighs_less_by_what_it_displaces(subject: &Subject) -> Check {
    for density in [2500.0, 200.0] {
        let (mut engine, _) = lake(subject, Water::default())?;
        let block = engine.put(Vec3::Y * -5.0, solid(cube(), density))?;
        let scale = engine.add_joint(block, None, Joint::ball())?;
        engine.run(0.4)?;
        ensure_near!(
            engine.joint(scale)?.load().force.length(),
            (density - 1000.0).abs() * G,
            0.01 * 1000.0 * G
        );
    }
    Ok(())
}

fn very_light_bodies_settle_and_are_not_shot_out(subject: &Subject) -> Check {
    let light = [
        (ColliderShape::sphere(0.25), 2.0),
        (ColliderShape::sphere(0.02), 80.0),
        (slab(1.0, 0.002, 1.0), 500.0),
        (slab(2.0, 0.02, 0.2), 30.0),
        (ColliderShape::cylinder(0.004, 0.2).with_rotation(Quat::from_rotation_x(1.5)), 400.0),
    ];
    for (index, (shape, density)) in light.into_iter().enumerate() {
        for start in [1.0, -1.0] {
            let (mut engine, _) = lake(subject, Water::default())?;
            let float = engine.put(Vec3::Y * start, solid(shape.clone(), density))?;
            let (_, highest) = extent(engine.record(15.0, |engine| engine.position(float).y)?);
            within(format_args!("the top of the path of float {index} from {start} m"), highest, ..=1.0)?;
            ensure!(engine.is_asleep(float), "float {index} from {start} m is awake");
            let under = some(format_args!("water at float {index}"), engine.physics().submersion(float)?)?;
            near(format_args!("float {index} from {start} m"), under.fraction / density, 1e-3, 1e-4)?;
        }
    }
    Ok(())
}

fn neighbouring_waters_act_as_one(subject: &Subject) -> Check {
    for overlap in [0.0, 2.0] {
        let (mut engine, first) = lake(subject, without_drag())?;
        engine.set_position(first, Vec3::X * -200.0)?;
        let second = engine.put(Vec3::X * (200.0 - overlap), Collider::new_static().with_shape(basin()))?;
        engine.set_water(second, without_drag())?;
        let float = engine
            .put(Vec3::X * -5.0, solid(slab(3.0, 1.0, 3.0), 500.0).with_linear_velocity(Vec3::X * 5.0))?;
        let (low, high) = extent(engine.record(2.0, |engine| engine.position(float).y)?);
        within("the change in height", high - low, ..1e-3)?;
        ensure_near!(engine.position(float).x, 5.0, 1e-2);
    }
    Ok(())
}

fn water_acts_on_what_its_trigger_meets(subject: &Subject) -> Check {
    let (mut engine, lake) = lake(subject, without_drag())?;
    let raft = || slab(2.0, 1.0, 2.0);
    let ghost = engine.put(Vec3::ZERO, solid(raft().with_filter(CollisionFilter::new(1, 2)), 500.0))?;
    let ignored = engine.put(Vec3::X * 5.0, solid(raft(), 500.0))?;
    engine.physics_mut().set_pair_ignored(ignored, lake, true)?;
    let sensing = solid(raft(), 500.0).with_shape(slab(4.0, 4.0, 4.0).with_trigger(true));
    let sensing = engine.put(Vec3::X * 15.0, sensing)?;
    engine.run(1.0)?;
    ensure_near!(engine.velocity(ghost).y, -G, 1e-3);
    ensure_near!(engine.velocity(ignored).y, -G, 1e-3);
    ensure_near!(engine.position(sensing).y, 0.0, 1e-3);
    Ok(())
}

fn soft_bodies_float_and_sink_by_their_density(subject: &Subject) -> Check {
    let (mut engine, _) = lake(subject, Water::default())?;
    let mut put = |x: f32, body| engine.spawn_soft_body(Transform::from_xyz(x, 0.5, 0.0), body);
    let jelly = put(0.0, SoftBody::cuboid(Vec3::new(2.0, 0.5, 2.0), 2)?.with_mass(600.0))?;
    // 4 cm thick, so that 40 kg are the density of water.
    let sheet = SoftBody::cloth_grid(physics_core::glam::Vec2::ONE, 4, 4)?;
    let [light, half, heavy] =
        [1.0, 20.0, 80.0].try_each(|mass| put(5.0 + mass, sheet.clone().with_mass(mass)))?;
    engine.run(6.0)?;
    let height = |body| engine.soft_body(body).map(|it| it.center_of_mass().y);
    ensure_near!(height(jelly)?, 0.25 - 0.15, 0.01);
    ensure_near!(height(light)?, 0.02 - 0.001, 3e-3);
    ensure_near!(height(half)?, 0.0, 3e-3);
    ensure!(engine.soft_body(jelly)?.is_sleeping() && engine.soft_body(half)?.is_sleeping());
    within("the height of the heavy sheet", height(heavy)?, ..-2.0)
}
