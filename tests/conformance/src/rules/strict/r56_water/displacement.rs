//! The submerged volume and its centre, and where the surface is. No dynamics are needed.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use fastrand::Rng;
use physics_core::glam::{DVec3, Vec2};
use physics_core::{GravityZone, Water, Wave};

use super::super::rig::*;
use super::{basin, lake, slab};

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 56:
        every_solid_displaces_what_is_under_the_surface,
        a_mesh_displaces_what_it_weighs_as,
        the_surface_is_the_top_of_the_trigger,
        the_surface_follows_the_formula_of_its_waves,
        water_is_found_among_many_volumes,
    );
}

/// The volume under y = 0 and its centre, as the sum of vertical columns through a convex solid.
fn by_columns(engine: &Engine, entity: Entity) -> Check<(f32, Vec3)> {
    const ROWS: u8 = 40;
    let (mut volume, mut moment) = (0.0, DVec3::ZERO);
    for shape in engine.collider(entity)?.shapes() {
        let (geometry, pose) = some("a form", engine.shape(shape)?.world_geometry())?;
        let bounds = some("bounds", geometry.local_bounds())?.transformed(pose);
        let size = bounds.max - bounds.min;
        let mut rng = Rng::with_seed(1);
        for cell in 0..u16::from(ROWS).pow(2) {
            // One at random in each cell, so that no edge lines up with them.
            let [x, z] = [cell % u16::from(ROWS), cell / u16::from(ROWS)].map(|it| f32::from(it) + rng.f32());
            let foot = (bounds.min + size * Vec3::new(x, 0.0, z) / f32::from(ROWS)).with_y(0.0);
            let gap = |way: Vec3| {
                geometry.ray_distance(pose, &physics_core::design::RayCast::new(foot - way * 10.0, way, 99.0))
            };
            if let Some((below, above)) = gap(Vec3::Y).zip(gap(Vec3::NEG_Y)) {
                let (low, high) = ((below - 10.0).min(0.0), (10.0 - above).min(0.0));
                let column = f64::from((high - low) * size.x * size.z) / f64::from(ROWS).powi(2);
                volume += column;
                moment += foot.with_y(0.5 * (low + high)).as_dvec3() * column;
            }
        }
    }
    Ok((volume as f32, (moment / volume).as_vec3()))
}

fn every_solid_displaces_what_is_under_the_surface(subject: &Subject) -> Check {
    let (mut engine, _) = lake(subject, Water::default())?;
    let rng = &mut Rng::with_seed(56);
    let rock = ColliderShape::convex_hull(Vec::from_iter((0..20).map(|_| random_point(rng, 0.7))))?;
    let lying = Quat::from_rotation_z(FRAC_PI_2);
    let solids = [
        vec![ball()],
        vec![slab(1.4, 0.6, 0.9)],
        vec![ColliderShape::capsule(0.35, 0.8)],
        vec![ColliderShape::cylinder(0.5, 0.9)],
        vec![ColliderShape::cone(0.6, 1.1)],
        vec![rock],
        vec![ball().with_position(Vec3::X), ColliderShape::cone(0.5, 1.0).with_rotation(lying)],
    ];
    for (index, shapes) in solids.into_iter().enumerate() {
        // Upright, all but upright and on its side are where a formula would break down.
        let special = [Quat::IDENTITY, Quat::from_rotation_x(1e-4), lying, Quat::from_rotation_z(0.6)];
        for turn in 0..10 {
            let rotation = special.get(turn).copied().unwrap_or_else(|| random_rotation(rng));
            let scale = if turn % 3 == 2 { Vec3::new(-1.2, 0.8, 1.5) } else { Vec3::ONE };
            let place = Transform::from_xyz(3.0, if turn == 9 { -3.0 } else { 0.4 * rng.f32() - 0.25 }, -2.0);
            let solid = Collider::new_kinematic().with_shapes(shapes.clone());
            let solid = engine.spawn(place.with_rotation(rotation).with_scale(scale), solid)?;
            let (volume, center) = by_columns(&engine, solid)?;
            let got = some("a submersion", engine.physics().submersion(solid)?)?;
            let whole = engine.collider(solid)?.mass() / 1000.0;
            near(
                format_args!("the volume of solid {index}, turn {turn}"),
                got.volume,
                volume,
                0.012 * whole,
            )?;
            near(format_args!("the centre of solid {index}, turn {turn}"), got.center, center, 0.012)?;
            ensure_near!(got.fraction, got.volume / whole, 1e-4);
            engine.set_position(solid, Vec3::Y * 3.0)?;
            ensure_eq!(engine.physics().submersion(solid)?, None);
        }
    }
    // Half a cylinder on its side, which the columns cannot give so exactly.
    let log = Collider::new_kinematic().with_shape(ColliderShape::cylinder(0.5, 2.0).with_rotation(lying));
    let log = engine.put(Vec3::ZERO, log)?;
    let got = some("a submersion", engine.physics().submersion(log)?)?;
    ensure_near!(got.volume, 0.25 * PI, 1e-5);
    ensure_near!(got.center, Vec3::NEG_Y * 2.0 / (3.0 * PI), 1e-5);
    Ok(())
}

fn a_mesh_displaces_what_it_weighs_as(subject: &Subject) -> Check {
    let (mut engine, _) = lake(subject, Water::default())?;
    let boxed = |center: Vec3, half: f32| box_triangles(center - half, center + half);
    let joined = |(mut vertices, mut triangles): (Vec<Vec3>, Vec<[u32; 3]>),
                  other: (Vec<Vec3>, Vec<[u32; 3]>)| {
        triangles.extend(other.1.iter().map(|&[a, b, c]| [a + 8, c + 8, b + 8]));
        vertices.extend(other.0);
        (vertices, triangles)
    };
    let mut tub = boxed(Vec3::ZERO, 1.0);
    tub.1.drain(6..8);
    let meshes = [
        (
            "two hulls, one wound inwards",
            joined(boxed(Vec3::X * 3.0, 1.0), boxed(Vec3::X * -3.0, 1.0)),
            8.0,
            -0.5,
        ),
        ("a box with a cavity", joined(boxed(Vec3::ZERO, 1.0), boxed(Vec3::ZERO, 0.5)), 3.5, -1.875 / 3.5),
        ("an open tub", tub, 4.0, -0.5),
    ];
    for (name, (vertices, triangles), volume, height) in meshes {
        let mesh = ColliderShape::triangle_mesh(vertices, triangles)?;
        let mesh = engine.put(Vec3::ZERO, Collider::new_kinematic().with_shape(mesh))?;
        let got = some(name, engine.physics().submersion(mesh)?)?;
        near(name, got.volume, volume, 1e-4)?;
        near(name, got.center, Vec3::Y * height, 1e-4)?;
    }
    Ok(())
}

fn the_surface_is_the_top_of_the_trigger(subject: &Subject) -> Check {
    let (tilt, point) = (Quat::from_rotation_z(0.1), Vec3::new(2.0, -1.5, 0.5));
    let drum = ColliderShape::cylinder(9.0, 60.0).with_position(Vec3::Y * -30.0).with_trigger(true);
    for shape in [basin(), ColliderShape::plane().with_trigger(true), drum] {
        for rotation in [Quat::IDENTITY, tilt] {
            let mut engine = subject.engine()?;
            let place = Transform::from_xyz(0.0, 1.0, 0.0).with_rotation(rotation);
            let river = engine.spawn(place, Collider::new_static().with_shape(shape.clone()))?;
            engine.set_water(river, Water::default().with_current(Vec3::X))?;
            let (physics, normal) = (engine.physics(), rotation * Vec3::Y);
            let water = some("water", physics.water_at(point)?)?;
            ensure_eq!(water.entity, river);
            ensure_near!(water.normal, normal, 1e-4);
            ensure_near!(water.surface, point.with_y(1.0 - point.x * normal.x / normal.y), 1e-4);
            ensure_near!(water.depth, (Vec3::Y - point).dot(normal), 1e-4);
            ensure_near!(water.velocity, rotation * Vec3::X, 1e-6);
            ensure_eq!(physics.water_at(Vec3::Y * 3.0)?, None);
            ensure_eq!(physics.water_below(Vec3::Y * 3.0, 1.9)?, None);
            ensure_near!(
                some("water", physics.water_below(Vec3::Y * 3.0, f32::INFINITY)?)?.surface,
                Vec3::Y,
                1e-4
            );
            let is_endless = shape.geometry.kind() == ShapeKind::Plane;
            ensure_eq!(physics.water_at(Vec3::new(0.0, -1.0, 300.0))?.is_some(), is_endless);
            ensure_eq!(physics.water_at(Vec3::Y * -300.0)?.is_some(), is_endless);
            engine.set_enabled(river, false)?;
            ensure_eq!(engine.physics().water_at(point)?, None);
        }
    }
    // On a planet, the top is all around.
    let mut engine = subject.engine()?;
    let ocean = Collider::new_static().with_shape(ColliderShape::sphere(50.0).with_trigger(true));
    let ocean = engine.put(Vec3::ZERO, ocean)?;
    engine.set_water(ocean, Water::default())?;
    engine.set_gravity_zone(ocean, GravityZone::towards(Vec3::ZERO, G))?;
    let up = Vec3::new(0.6, -0.8, 0.0);
    let water = some("water", engine.physics().water_at(up * 47.0)?)?;
    ensure_near!(water.normal, up, 1e-4);
    ensure_near!(water.depth, 3.0, 1e-3);
    Ok(())
}

fn the_surface_follows_the_formula_of_its_waves(subject: &Subject) -> Check {
    let rng = &mut Rng::with_seed(7);
    let wave = |_| {
        Wave::new(random_point(rng, 2.0).truncate(), 0.2 * rng.f32(), 3.0 + 20.0 * rng.f32())
            .with_phase(9.0 * rng.f32())
    };
    let waves: Vec<Wave> = (0..6).map(wave).collect();
    let (mut engine, sea) = lake(subject, waves.iter().copied().fold(Water::default(), Water::with_wave))?;
    let pose = Pose::new(Vec3::new(5.0, 0.0, -7.0), Quat::from_rotation_y(0.8));
    engine.set_transform(sea, pose.into())?;
    let height = |point: Vec3, time: f32| {
        let local = pose.inverse_transform_point(point);
        let along =
            |wave: &Wave| wave.direction.normalize().dot(Vec2::new(local.x, local.z)) - wave.speed * time;
        waves.iter().map(|it| it.amplitude * (TAU * along(it) / it.wavelength + it.phase).sin()).sum::<f32>()
    };
    for step in 1..=40_u8 {
        engine.step()?;
        let (point, time) = (random_point(rng, 30.0).with_y(2.0), f32::from(step) * DT);
        ensure_near!(some("a time", engine.wave_time(sea))? as f32, time, 1e-5);
        let water = some("water", engine.physics().water_below(point, 5.0)?)?;
        ensure_near!(water.surface, point.with_y(height(point, time)), 1e-4);
        let slope = |way: Vec3| (height(point + way * 0.01, time) - height(point - way * 0.01, time)) / 0.02;
        ensure_near!(water.normal, Vec3::new(-slope(Vec3::X), 1.0, -slope(Vec3::Z)).normalize(), 2e-3);
        ensure_near!(
            water.velocity.y,
            (height(point, time + 0.005) - height(point, time - 0.005)) / 0.01,
            5e-3
        );
        ensure!(engine.physics().water_at(water.surface - Vec3::Y * 0.01)?.is_some());
        ensure!(engine.physics().water_at(water.surface + Vec3::Y * 0.01)?.is_none());
    }
    Ok(())
}

fn water_is_found_among_many_volumes(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let place = |index: u8| {
        Vec3::new(f32::from(index % 10) * 3.0, 0.1 * f32::from(index), f32::from(index / 10) * 3.0)
    };
    let mut pools = Vec::new();
    for index in 0..100 {
        let pool = Collider::new_static().with_shape(slab(2.0, 2.0, 2.0).with_trigger(true));
        pools.push(engine.put(place(index), pool)?);
        let crest = Wave::new(Vec2::X, 0.5, 1e3).with_speed(0.0).with_phase(FRAC_PI_2);
        engine.set_water(pools[usize::from(index)], Water::default().with_wave(crest))?;
    }
    for (index, &pool) in (0..).zip(&pools) {
        let water = some("water", engine.physics().water_at(place(index) + Vec3::Y * 1.4)?)?;
        ensure_eq!(water.entity, pool);
        ensure_near!(water.depth, 0.1, 1e-4);
        ensure_eq!(engine.physics().water_at(place(index) + Vec3::X * 1.5)?, None);
    }
    if engine.physics().supports(physics_core::Feature::Dynamics) {
        let float = engine.put(place(57) + Vec3::Y * 1.5, super::solid(slab(1.0, 0.4, 1.0), 500.0))?;
        engine.run(1.0)?;
        ensure_near!(engine.position(float), place(57) + Vec3::Y * 1.5, 1e-3);
    }
    Ok(())
}
