//! Cloth, ropes and volumes, beyond rule 37.

use std::sync::Arc;

use physics_core::glam::Vec2;
use physics_core::prelude::*;
use physics_core::{BodyEventKind, ParticleAnchor, Particles, SoftBody, SoftMesh};
use physics_lite::LitePhysics;
use physics_rapier::RapierPhysics;

use crate::support::{TestResult, assert_near, assert_near_vec, rapier};

/// 2 m square, with 9 particles each way.
fn sheet() -> SoftBody {
    SoftBody::cloth_grid(Vec2::splat(2.0), 9, 9).unwrap()
}

/// Hangs 2 m down from the origin, in 10 segments.
fn rope() -> SoftBody {
    SoftBody::rope(Vec3::ZERO, Vec3::NEG_Y * 2.0, 10).unwrap()
}

fn jelly() -> SoftBody {
    SoftBody::cuboid(Vec3::ONE, 3).unwrap().with_mass(10.0)
}

fn weight(engine: &mut Engine, position: Vec3, mass: f32) -> Entity {
    let collider = Collider::new_dynamic().with_shape(ColliderShape::sphere(0.25)).with_mass(mass);
    engine.spawn(Transform::from_position(position), collider).unwrap()
}

fn floor(engine: &mut Engine, shape: ColliderShape) -> Entity {
    engine.spawn(Transform::IDENTITY, Collider::new_static().with_shape(shape)).unwrap()
}

/// Returns the number of steps in which something tore.
fn run(engine: &mut Engine, steps: usize) -> usize {
    let step = |_: &usize| {
        engine.step().unwrap();
        assert!(engine.body_events().iter().all(|event| event.kind != BodyEventKind::Frozen));
        engine.body_events().iter().any(|event| matches!(event.kind, BodyEventKind::Torn { .. }))
    };
    (0..steps).filter(step).count()
}

fn area(positions: &[Vec3], triangles: &[[u32; 3]]) -> f32 {
    let corners = triangles.iter().map(|corners| corners.map(|particle| positions[particle as usize]));
    corners.map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum()
}

/// A sheet whose two pinned hems have been pulled 2 m further apart.
fn torn_sheet(engine: &mut Engine) -> Result<Entity, PhysicsError> {
    let hand = engine.spawn(Transform::IDENTITY, Collider::new_kinematic())?;
    let cloth = sheet().with_tear_strain(0.25).with_pins_where(|at| at.z < -0.99);
    let cloth = (72..81).fold(cloth, |cloth, particle| cloth.with_attachment(particle, hand));
    let cloth = engine.spawn_soft_body(Transform::IDENTITY, cloth)?;
    engine.collider_mut(hand)?.set_linear_velocity(Vec3::Z * 2.0)?;
    assert!(run(engine, 60) > 0);
    engine.collider_mut(hand)?.set_linear_velocity(Vec3::ZERO)?;
    Ok(cloth)
}

#[test]
fn a_level_sheet_falls_at_its_terminal_speed() -> TestResult {
    let mut engine = rapier();
    let mut cloth = sheet().with_mass(2.0);
    cloth.settings.linear_damping = 0.0;
    let cloth = engine.spawn_soft_body(Transform::IDENTITY, cloth)?;
    run(&mut engine, 90);
    // m g = rho C A v² / 2
    let expected = (2.0 * 2.0 * 9.81_f32 / (1.2 * 4.0)).sqrt();
    assert_near(engine.soft_body(cloth)?.linear_velocity().y, -expected, 0.05);
    Ok(())
}

#[test]
fn wind_wakes_a_curtain_and_blows_it_downwind() -> TestResult {
    let mut engine = rapier();
    let upright = Transform::IDENTITY.with_rotation(Quat::from_rotation_x(std::f32::consts::FRAC_PI_2));
    let curtain = engine.spawn_soft_body(upright, sheet().with_pins_where(|at| at.z < -0.99))?;
    run(&mut engine, 240);
    assert!(engine.soft_body(curtain)?.is_sleeping());
    engine.soft_body_mut(curtain)?.set_wind(Vec3::Z * 8.0)?;
    run(&mut engine, 120);
    assert!(engine.soft_body(curtain)?.center_of_mass().z > 0.7);
    Ok(())
}

#[test]
fn a_gale_cannot_push_light_cloth_beyond_its_own_speed() -> TestResult {
    let mut engine = rapier();
    engine.physics_mut().set_gravity(Vec3::ZERO)?;
    let cloth =
        engine.spawn_soft_body(Transform::IDENTITY, sheet().with_mass(0.001).with_wind(Vec3::Y * 50.0))?;
    run(&mut engine, 20);
    assert_near_vec(engine.soft_body(cloth)?.linear_velocity(), Vec3::Y * 50.0, 0.5);
    Ok(())
}

#[test]
fn a_collision_with_a_rigid_body_conserves_momentum() -> TestResult {
    let mut engine = rapier();
    engine.physics_mut().set_gravity(Vec3::ZERO)?;
    let mut body = jelly();
    body.settings.linear_damping = 0.0;
    let body = engine.spawn_soft_body(Transform::IDENTITY, body)?;
    let ball = weight(&mut engine, Vec3::X * 1.5, 5.0);
    engine.soft_body_mut(body)?.apply_impulse(Vec3::X * 30.0)?;
    assert_near(engine.soft_body(body)?.linear_velocity().x, 3.0, 1e-4);
    run(&mut engine, 60);
    let (soft, rigid) =
        (engine.soft_body(body)?.linear_velocity().x, engine.collider(ball)?.linear_velocity().x);
    assert!(rigid > 1.9, "the ball moves at {rigid}");
    assert_near(10.0 * soft + 5.0 * rigid, 30.0, 0.5);
    Ok(())
}

#[test]
fn every_kind_comes_to_rest_on_every_floor() -> TestResult {
    let corners = [[-9.0, -9.0], [-9.0, 9.0], [9.0, 9.0], [9.0, -9.0]].map(|[x, z]| Vec3::new(x, 0.0, z));
    let floors = [
        ColliderShape::plane(),
        ColliderShape::cuboid(Vec3::new(18.0, 0.1, 18.0)).with_position(Vec3::NEG_Y * 0.05),
        ColliderShape::triangle_mesh(corners.to_vec(), vec![[0, 1, 2], [0, 2, 3]])?,
        ColliderShape::height_field(3, 3, vec![0.0; 9], Vec3::new(18.0, 1.0, 18.0))?,
    ];
    let mut lows = Vec::new();
    for shape in floors {
        for body in [sheet(), SoftBody::rope(Vec3::ZERO, Vec3::X, 8)?, jelly()] {
            let mut engine = rapier();
            floor(&mut engine, shape.clone());
            let body = engine.spawn_soft_body(Transform::from_xyz(0.3, 3.0, 0.0), body)?;
            run(&mut engine, 180);
            lows.push(engine.soft_body(body)?.bounds().min.y);
        }
    }
    assert!(lows.iter().all(|low| (low - 0.02).abs() < 0.015), "{lows:?}");
    Ok(())
}

#[test]
fn a_sleeper_wakes_when_its_support_goes_or_gravity_changes() -> TestResult {
    type Edit = fn(&mut Engine, Entity) -> TestResult;
    let edits: [Edit; 4] = [
        |engine, floor| engine.destroy_entity(floor),
        |engine, floor| engine.set_position(floor, Vec3::NEG_Y * 50.0),
        |engine, _| engine.physics_mut().set_gravity(Vec3::Y * 9.81),
        |engine, _| {
            engine.physics_mut().set_layers_meet(Layers::DEFAULT, Layers::DEFAULT, false);
            Ok(())
        },
    ];
    for edit in edits {
        let mut engine = rapier();
        let floor = floor(&mut engine, ColliderShape::cuboid(Vec3::new(9.0, 0.2, 9.0)));
        let body = engine.spawn_soft_body(Transform::from_xyz(0.0, 0.65, 0.0), jelly())?;
        run(&mut engine, 300);
        assert!(engine.soft_body(body)?.is_sleeping());
        edit(&mut engine, floor)?;
        run(&mut engine, 30);
        assert_near(engine.soft_body(body)?.linear_velocity().y.abs(), 4.85, 0.25);
    }
    Ok(())
}

#[test]
fn a_swinging_load_keeps_the_rope_at_its_length() -> TestResult {
    let mut worst = Vec::new();
    for mass in [1.0, 10.0, 50.0] {
        let mut engine = rapier();
        let load = weight(&mut engine, Vec3::X * 2.25, mass);
        let rope = SoftBody::rope(Vec3::ZERO, Vec3::X * 2.0, 16)?.with_pin(0).with_attachment(16, load);
        engine.spawn_soft_body(Transform::IDENTITY, rope)?;
        let reach = |_| {
            run(&mut engine, 1);
            engine.world_transform(load).unwrap().position.length()
        };
        worst.push((0..240).map(reach).fold(0.0, f32::max));
    }
    assert!(worst.iter().all(|&reach| reach < 2.25 * 1.05), "{worst:?}");
    Ok(())
}

#[test]
fn an_attachment_rests_while_its_collider_is_disabled_and_ends_with_it() -> TestResult {
    let mut engine = rapier();
    let load = weight(&mut engine, Vec3::NEG_Y * 2.3, 3.0);
    let rope = engine.spawn_soft_body(Transform::IDENTITY, rope().with_pin(0).with_attachment(10, load))?;
    run(&mut engine, 10);
    for steps_between in [0, 5] {
        engine.set_enabled(load, false)?;
        run(&mut engine, steps_between);
        engine.set_enabled(load, true)?;
        run(&mut engine, 60);
        assert_near(engine.world_transform(load)?.position.y, -2.3, 0.03);
    }
    engine.destroy_entity(load)?;
    let successor = weight(&mut engine, Vec3::X * 3.0, 1.0);
    run(&mut engine, 30);
    assert_near(engine.collider(successor)?.linear_velocity().y, -4.905, 0.01);
    assert_eq!(
        engine.soft_body(rope)?.anchors().collect::<Vec<_>>(),
        [ParticleAnchor::pin(0).at(Vec3::ZERO)]
    );
    Ok(())
}

#[test]
fn a_released_load_falls_even_if_it_slept() -> TestResult {
    let mut engine = rapier();
    let load = weight(&mut engine, Vec3::NEG_Y * 2.3, 3.0);
    let rope = engine.spawn_soft_body(Transform::IDENTITY, rope().with_pin(0).with_attachment(10, load))?;
    run(&mut engine, 400);
    assert!(engine.collider(load)?.is_sleeping());
    assert!(engine.soft_body_mut(rope)?.release(10)?);
    assert!(!engine.soft_body_mut(rope)?.release(10)?);
    run(&mut engine, 30);
    assert_near(engine.collider(load)?.linear_velocity().y, -4.905, 0.1);
    Ok(())
}

#[test]
fn pins_follow_a_moving_parent_without_lag() -> TestResult {
    for collider in [Collider::new_kinematic(), Collider::new_dynamic()] {
        let mut engine = rapier();
        engine.physics_mut().set_gravity(Vec3::ZERO)?;
        let runner = engine.spawn(Transform::IDENTITY, collider)?;
        let tail = engine.spawn_soft_body(Transform::IDENTITY, rope().with_pin(0))?;
        engine.set_parent(tail, Some(runner))?;
        engine.collider_mut(runner)?.set_linear_velocity(Vec3::X * 6.0)?;
        run(&mut engine, 10);
        let positions = engine.soft_body(tail)?.positions().to_vec();
        assert_near_vec(positions[0], Vec3::X, 1e-3);
        assert!(positions[10].x < 0.5, "the far end trails");
    }
    Ok(())
}

#[test]
fn a_teleport_and_a_rescale_take_the_particles_along() -> TestResult {
    let mut engine = rapier();
    engine.physics_mut().set_gravity(Vec3::ZERO)?;
    let body = engine.spawn_soft_body(Transform::IDENTITY, jelly())?;
    run(&mut engine, 2);
    engine.set_position(body, Vec3::X * 100.0)?;
    assert_near_vec(engine.soft_body(body)?.center_of_mass(), Vec3::X * 100.0, 1e-3);
    engine.set_rotation(body, Quat::from_rotation_z(std::f32::consts::PI))?;
    run(&mut engine, 20);
    assert_near_vec(engine.soft_body(body)?.bounds().half_extents(), Vec3::splat(0.5), 0.01);
    engine.set_scale(body, Vec3::ZERO)?;
    run(&mut engine, 2);
    engine.set_scale(body, Vec3::new(-2.0, 1.0, 3.0))?;
    run(&mut engine, 30);
    assert_near_vec(engine.soft_body(body)?.bounds().half_extents(), Vec3::new(1.0, 0.5, 1.5), 0.01);
    assert_near_vec(engine.soft_body(body)?.center_of_mass(), Vec3::X * 100.0, 0.01);
    Ok(())
}

#[test]
fn a_disabled_body_stands_still_and_resumes() -> TestResult {
    let mut engine = rapier();
    let body = engine.spawn_soft_body(Transform::IDENTITY, jelly())?;
    run(&mut engine, 30);
    engine.set_enabled(body, false)?;
    let before = engine.soft_body(body)?.definition();
    run(&mut engine, 30);
    assert_eq!(engine.soft_body(body)?.definition(), before);
    engine.set_enabled(body, true)?;
    run(&mut engine, 30);
    assert_near(engine.soft_body(body)?.linear_velocity().y, -9.57, 0.05);
    Ok(())
}

#[test]
fn a_tear_loses_no_material_and_keeps_the_numbering() -> TestResult {
    let mut engine = rapier();
    let cloth = torn_sheet(&mut engine)?;
    run(&mut engine, 60);
    let (body, whole) = (engine.soft_body(cloth)?, sheet().mesh);
    let mesh = body.mesh();
    assert!(mesh.rest_positions.len() > 81);
    assert_eq!(mesh.rest_positions[..81], whole.rest_positions);
    for (origin, &position) in mesh.origins.iter().zip(&mesh.rest_positions) {
        assert_eq!(whole.rest_positions[origin.index()], position);
    }
    assert_near(mesh.mass_shares.iter().sum(), 1.0, 1e-4);
    assert_near(area(&mesh.rest_positions, body.triangles()), 4.0, 1e-4);
    assert_near(area(body.positions(), body.triangles()), 4.0, 0.1);
    assert_near_vec(body.positions()[0], Vec3::new(-1.0, 0.0, -1.0), 1e-4);
    assert_near_vec(body.positions()[80], Vec3::new(1.0, 0.0, 3.0), 1e-3);
    Ok(())
}

#[test]
fn a_torn_body_is_rebuilt_as_it_is() -> TestResult {
    let mut engine = rapier();
    let cloth = torn_sheet(&mut engine)?;
    // While the pieces still whip about, any difference grows quickly.
    run(&mut engine, 120);
    let snapshot = engine.snapshot();
    run(&mut engine, 15);
    let unbroken = engine.soft_body(cloth)?.definition();

    engine.restore(&snapshot)?;
    run(&mut engine, 15);
    assert_eq!(engine.soft_body(cloth)?.definition(), unbroken);

    type Rebuild = fn(&mut Engine, Entity) -> TestResult;
    let rebuilds: [Rebuild; 2] = [
        |engine, _| engine.switch_backend(RapierPhysics::new()),
        |engine, cloth| engine.remove_soft_body(cloth).and_then(|body| engine.add_soft_body(cloth, body)),
    ];
    for rebuild in rebuilds {
        engine.restore(&snapshot)?;
        rebuild(&mut engine, cloth)?;
        run(&mut engine, 15);
        let (body, expected) = (engine.soft_body(cloth)?, &unbroken.particles.as_ref().unwrap().positions);
        assert_eq!(body.positions().len(), expected.len());
        body.positions()
            .iter()
            .zip(expected)
            .for_each(|(&got, &expected)| assert_near_vec(got, expected, 0.05));
    }
    Ok(())
}

#[test]
fn a_soft_body_stands_in_the_way_of_a_switch_to_lite() -> TestResult {
    let mut engine = rapier();
    engine.spawn_soft_body(Transform::IDENTITY, rope())?;
    let error = engine.switch_backend(LitePhysics::new()).unwrap_err();
    assert!(error.to_string().contains("soft bodies"), "{error}");
    Ok(())
}

#[test]
fn steps_of_no_length_do_not_disturb_it() -> TestResult {
    let mut engine = rapier();
    let cloth = engine.spawn_soft_body(Transform::IDENTITY, sheet().with_pins_where(|at| at.z < -0.99))?;
    let sleeper = weight(&mut engine, Vec3::X * 9.0, 1.0);
    for _ in 0..120 {
        // Rapier takes one to put a body to sleep.
        engine.collider_mut(sleeper)?.set_sleeping(true)?;
        run(&mut engine, 1);
    }
    assert_near(engine.soft_body(cloth)?.bounds().min.y, -2.0, 0.1);
    Ok(())
}

#[test]
fn interpolation_blends_the_last_two_steps() -> TestResult {
    let mut engine = rapier();
    let body = engine.spawn_soft_body(Transform::IDENTITY, rope())?;
    run(&mut engine, 10);
    let before = engine.soft_body(body)?.positions()[0];
    engine.update(1.25 / 60.0)?;
    let after = engine.soft_body(body)?.positions()[0];
    assert_near_vec(engine.interpolated_particles(body)?.next().unwrap(), before.lerp(after, 0.25), 1e-5);
    Ok(())
}

#[test]
fn a_body_that_leaves_the_world_is_frozen_until_woken() -> TestResult {
    let mut engine = rapier();
    let rope = SoftBody::rope(Vec3::ZERO, Vec3::X * 40.0, 2)?.with_air_drag(0.0);
    let body = engine.spawn_soft_body(Transform::from_xyz(0.0, 1e7, 0.0), rope)?;
    engine.soft_body_mut(body)?.apply_impulse(Vec3::Y * 390.0)?;
    engine.step()?;
    assert_eq!(engine.body_events()[0].kind, BodyEventKind::Frozen);
    assert!(engine.soft_body(body)?.is_frozen());
    engine.set_position(body, Vec3::ZERO)?;
    engine.soft_body_mut(body)?.wake()?;
    run(&mut engine, 6);
    assert_near(engine.soft_body(body)?.linear_velocity().y, -0.98, 0.02);
    Ok(())
}

#[test]
fn a_volume_is_welded_and_wound_outwards() -> TestResult {
    let corners = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z];
    let inward = [[0, 1, 2], [0, 3, 1], [0, 2, 3], [1, 3, 2]];
    let soup = inward.iter().flatten().map(|&corner: &usize| corners[corner]).collect();
    let mesh = SoftBody::volume(soup, (0..4).map(|face| [0, 1, 2].map(|k| 3 * face + k)).collect())?.mesh;
    assert_eq!(mesh.rest_positions.len(), 4);
    for corners in &mesh.triangles {
        let [a, b, c] = corners.map(|particle| mesh.rest_positions[particle as usize]);
        assert!((b - a).cross(c - a).dot(a - 0.25) > 0.0);
    }
    let mut engine = rapier();
    engine.physics_mut().set_gravity(Vec3::ZERO)?;
    let ball = engine.spawn_soft_body(Transform::IDENTITY, SoftBody::sphere(1.0, 6)?.with_inflation(1.5))?;
    let rest = engine.soft_body(ball)?.volume();
    assert_near(rest, 4.0 / 3.0 * std::f32::consts::PI, 0.15);
    run(&mut engine, 60);
    assert_near(engine.soft_body(ball)?.volume() / rest, 1.5, 0.15);
    Ok(())
}

#[test]
fn bad_definitions_are_named_and_leave_nothing() -> TestResult {
    let mut engine = rapier();
    let bare = engine.create_entity(Transform::IDENTITY)?;
    let edited = |edit: fn(&mut SoftMesh)| {
        let mut body = sheet();
        edit(Arc::make_mut(&mut body.mesh));
        Ok(body)
    };
    let (open, hash) = (sheet().mesh, engine.state_hash());
    for (body, words) in [
        (Ok(sheet().with_pin(81)), "the pinned particle is 81, but must be from 0 to 80"),
        (Ok(sheet().with_attachment(0, bare)), "has no collider"),
        (Ok(sheet().with_anchor(ParticleAnchor::pin(0).at(Vec3::NAN))), "anchor point"),
        (Ok(sheet().with_mass(0.0)), "mass is 0.0"),
        (Ok(sheet().with_tear_strain(f32::NAN)), "tear_strain is NaN"),
        (Ok(sheet().with_wind(Vec3::INFINITY)), "wind"),
        (SoftBody::volume(open.rest_positions.clone(), open.triangles.clone()), "open at the edge from"),
        (SoftBody::cloth(vec![Vec3::ZERO], vec![[0, 1, 2]]), "has index 1"),
        (SoftBody::cloth_grid(Vec2::ONE, 1, 5), "cloth columns is 1"),
        (SoftBody::cloth_grid(Vec2::ONE, 30_000, u32::MAX), "cloth rows"),
        (SoftBody::rope(Vec3::ONE, Vec3::ONE, 4), "0.0 m long between particles 0 and 1"),
        (SoftBody::rope_through(vec![Vec3::ZERO, Vec3::NAN]), "rest position"),
        (Ok(SoftBody::new(SoftMesh::default())), "the number of particles is 0"),
        (edited(|mesh| mesh.triangles[3][1] = 99), "index of the mesh is 99"),
        (edited(|mesh| mesh.triangles.truncate(4)), "not joined to particle 3"),
        (edited(|mesh| mesh.triangles.push(mesh.triangles[0])), "doubled"),
        (edited(|mesh| mesh.segments.push([0, 1])), "one kind or the other"),
        (edited(|mesh| mesh.mass_shares[0] = 0.5), "the sum of the mass shares"),
    ] {
        let error = body.and_then(|body| engine.spawn_soft_body(Transform::IDENTITY, body)).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
        assert_eq!((engine.entity_count(), engine.state_hash()), (1, hash));
    }
    assert_eq!(engine.soft_body(bare).err(), Some(PhysicsError::NoSoftBody(bare)));
    engine.add_soft_body(bare, rope())?;
    assert_eq!(engine.add_soft_body(bare, rope()), Err(PhysicsError::HasSoftBody(bare)));
    Ok(())
}

#[test]
fn random_edits_with_extreme_settings_never_panic_and_stay_loadable() -> TestResult {
    for seed in 0..15 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut engine = rapier();
        floor(&mut engine, ColliderShape::plane().with_position(Vec3::NEG_Y * 2.5));
        let mut load = weight(&mut engine, Vec3::Y, 20.0);
        let mut pick = |values: [f32; 3]| values[random.usize(..3)];
        let body = [sheet(), rope(), jelly()][seed as usize % 3].clone();
        let body = body.with_mass(pick([1e-3, 1.0, 1e5])).with_radius(pick([1e-3, 0.02, 1.0]));
        let body =
            body.with_stretch_frequency(pick([0.1, 30.0, 1e5])).with_tear_strain(pick([1e-3, 0.3, 0.3]));
        let body = body.with_damping_ratio(pick([0.0, 1.0, 100.0])).with_self_collision(seed % 4 == 0);
        let body = engine.spawn_soft_body(Transform::IDENTITY, body)?;
        for _ in 0..40 {
            let vector = Vec3::new(random.f32(), random.f32(), random.f32()) * 4.0 - 2.0;
            let mut view = engine.soft_body_mut(body)?;
            let particle = random.u32(..view.positions().len() as u32);
            match random.u32(..10) {
                0 => view.pin_at(particle, vector)?,
                1 | 2 => view.attach(particle, load)?,
                3 => _ = view.release(particle)?,
                4 => view.set_wind(vector * 20.0)?,
                5 => engine.set_enabled(body, random.u32(..4) > 0)?,
                6 => engine.set_position(body, vector)?,
                7 => {
                    engine.destroy_entity(load)?;
                    load = weight(&mut engine, vector, 20.0);
                }
                8 => engine.remove_soft_body(body).and_then(|removed| engine.add_soft_body(body, removed))?,
                _ => engine.collider_mut(load)?.set_sleeping(true)?,
            }
            (0..random.u32(..3)).try_for_each(|_| engine.step())?;
            let view = engine.soft_body(body)?;
            assert!(view.positions().iter().all(|position| position.is_finite()), "seed {seed}");
            assert_near(view.mesh().mass_shares.iter().sum(), 1.0, 1e-3);
        }
    }
    Ok(())
}

#[test]
fn a_stiffer_fold_holds_an_overhang_higher() -> TestResult {
    let mut droops = Vec::new();
    for frequency in [0.0, 200.0] {
        let mut engine = rapier();
        let shelf = sheet().with_bend_frequency(frequency).with_pins_where(|point| point.x < 0.6);
        let shelf = engine.spawn_soft_body(Transform::IDENTITY, shelf)?;
        run(&mut engine, 240);
        droops.push(-engine.soft_body(shelf)?.bounds().min.y);
    }
    // Limp, the half metre that sticks out hangs straight down.
    assert_near(droops[0], 0.5, 0.05);
    assert!(droops[1] < 0.25, "{droops:?}");
    Ok(())
}

#[test]
fn particles_and_anchors_can_be_set_while_it_runs() -> TestResult {
    let mut engine = rapier();
    engine.physics_mut().set_gravity(Vec3::ZERO)?;
    let body = engine.spawn_soft_body(Transform::IDENTITY, rope().with_air_drag(0.0))?;
    let shifted: Vec<_> = engine.soft_body(body)?.positions().iter().map(|&at| at + Vec3::X).collect();
    engine.soft_body_mut(body)?.set_particles(Particles::new(shifted, vec![Vec3::Z; 11]))?;
    run(&mut engine, 30);
    let end = engine.soft_body(body)?.positions()[0];
    assert_near_vec(end, Vec3::new(1.0, 0.0, 0.5), 0.02);

    engine.soft_body_mut(body)?.set_anchor(ParticleAnchor::pin(0).at(end + Vec3::Y * 0.1))?;
    run(&mut engine, 30);
    assert_near_vec(engine.soft_body(body)?.positions()[0], end + Vec3::Y * 0.1, 1e-3);
    Ok(())
}

#[test]
fn a_sleeping_load_falls_when_its_rope_went_just_before_a_shift_of_the_origin() -> TestResult {
    let losses: [fn(&mut Engine, Entity) -> TestResult; 4] = [
        |engine, rope| engine.destroy_entity(rope),
        |engine, rope| engine.set_enabled(rope, false),
        |engine, rope| engine.soft_body_mut(rope)?.release(0).map(drop),
        |engine, rope| engine.soft_body_mut(rope)?.release(10).map(drop),
    ];
    for lose in losses {
        let mut engine = rapier();
        let load = weight(&mut engine, Vec3::NEG_Y * 2.3, 1.0);
        let rope =
            engine.spawn_soft_body(Transform::IDENTITY, rope().with_pin(0).with_attachment(10, load))?;
        run(&mut engine, 600);
        assert!(engine.collider(load)?.is_sleeping());
        lose(&mut engine, rope)?;
        engine.shift_origin(Vec3::X)?;
        run(&mut engine, 30);
        assert_near(engine.collider(load)?.linear_velocity().y, -9.81 * 0.5, 0.3);
    }
    Ok(())
}
