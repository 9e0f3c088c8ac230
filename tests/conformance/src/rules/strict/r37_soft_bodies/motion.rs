//! Air, collisions, stiffness and sleep.

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 37:
        a_level_sheet_falls_at_its_terminal_speed,
        wind_wakes_a_curtain_and_blows_it_downwind,
        a_gale_cannot_push_light_cloth_beyond_its_own_speed,
        a_collision_with_a_rigid_body_conserves_momentum,
        every_kind_comes_to_rest_on_every_floor,
        a_sleeper_wakes_when_its_support_goes_or_gravity_changes,
        a_stiffer_fold_holds_an_overhang_higher,
        a_volume_is_welded_and_wound_outwards,
    );
}

fn a_level_sheet_falls_at_its_terminal_speed(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let mut cloth = sheet().with_mass(2.0);
    cloth.settings.linear_damping = 0.0;
    let cloth = engine.spawn_soft_body(Transform::IDENTITY, cloth)?;
    run(&mut engine, 90)?;
    // m g = rho C A v² / 2
    let expected = (2.0 * 2.0 * 9.81_f32 / (1.2 * 4.0)).sqrt();
    ensure_near!(engine.soft_body(cloth)?.linear_velocity().y, -expected, 0.05);
    Ok(())
}

fn wind_wakes_a_curtain_and_blows_it_downwind(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let upright = Transform::IDENTITY.with_rotation(Quat::from_rotation_x(std::f32::consts::FRAC_PI_2));
    let curtain = engine.spawn_soft_body(upright, sheet().with_pins_where(|at| at.z < -0.99))?;
    run(&mut engine, 240)?;
    ensure!(engine.soft_body(curtain)?.is_sleeping());
    engine.soft_body_mut(curtain)?.set_wind(Vec3::Z * 8.0)?;
    run(&mut engine, 120)?;
    ensure!(engine.soft_body(curtain)?.center_of_mass().z > 0.7);
    Ok(())
}

fn a_gale_cannot_push_light_cloth_beyond_its_own_speed(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.physics_mut().set_gravity(Vec3::ZERO)?;
    let cloth =
        engine.spawn_soft_body(Transform::IDENTITY, sheet().with_mass(0.001).with_wind(Vec3::Y * 50.0))?;
    run(&mut engine, 20)?;
    ensure_near!(engine.soft_body(cloth)?.linear_velocity(), Vec3::Y * 50.0, 0.5);
    Ok(())
}

fn a_collision_with_a_rigid_body_conserves_momentum(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.physics_mut().set_gravity(Vec3::ZERO)?;
    let mut body = jelly();
    body.settings.linear_damping = 0.0;
    let body = engine.spawn_soft_body(Transform::IDENTITY, body)?;
    let ball = weight(&mut engine, Vec3::X * 1.5, 5.0)?;
    engine.soft_body_mut(body)?.apply_impulse(Vec3::X * 30.0)?;
    ensure_near!(engine.soft_body(body)?.linear_velocity().x, 3.0, 1e-4);
    run(&mut engine, 60)?;
    let (soft, rigid) =
        (engine.soft_body(body)?.linear_velocity().x, engine.collider(ball)?.linear_velocity().x);
    ensure!(rigid > 1.9, "the ball moves at {rigid}");
    ensure_near!(10.0 * soft + 5.0 * rigid, 30.0, 0.5);
    Ok(())
}

fn every_kind_comes_to_rest_on_every_floor(subject: &Subject) -> Check {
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
            let mut engine = subject.engine()?;
            engine.put(Vec3::ZERO, fixed(shape.clone()))?;
            let body = engine.spawn_soft_body(Transform::from_xyz(0.3, 3.0, 0.0), body)?;
            run(&mut engine, 180)?;
            lows.push(engine.soft_body(body)?.bounds().min.y);
        }
    }
    ensure!(lows.iter().all(|low| (low - 0.02).abs() < 0.015), "{lows:?}");
    Ok(())
}

fn a_sleeper_wakes_when_its_support_goes_or_gravity_changes(subject: &Subject) -> Check {
    type Edit = fn(&mut Engine, Entity) -> Result<(), PhysicsError>;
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
        let mut engine = subject.engine()?;
        let floor = engine.put(Vec3::ZERO, fixed(ColliderShape::cuboid(Vec3::new(9.0, 0.2, 9.0))))?;
        let body = engine.spawn_soft_body(Transform::from_xyz(0.0, 0.65, 0.0), jelly())?;
        run(&mut engine, 300)?;
        ensure!(engine.soft_body(body)?.is_sleeping());
        edit(&mut engine, floor)?;
        run(&mut engine, 30)?;
        ensure_near!(engine.soft_body(body)?.linear_velocity().y.abs(), 4.85, 0.25);
    }
    Ok(())
}

fn a_stiffer_fold_holds_an_overhang_higher(subject: &Subject) -> Check {
    let mut droops = Vec::new();
    for frequency in [0.0, 200.0] {
        let mut engine = subject.engine()?;
        let shelf = sheet().with_bend_frequency(frequency).with_pins_where(|point| point.x < 0.6);
        let shelf = engine.spawn_soft_body(Transform::IDENTITY, shelf)?;
        run(&mut engine, 240)?;
        droops.push(-engine.soft_body(shelf)?.bounds().min.y);
    }
    // Limp, the half metre that sticks out hangs straight down.
    ensure_near!(droops[0], 0.5, 0.05);
    ensure!(droops[1] < 0.25, "{droops:?}");
    Ok(())
}

fn a_volume_is_welded_and_wound_outwards(subject: &Subject) -> Check {
    let corners = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z];
    let inward = [[0, 1, 2], [0, 3, 1], [0, 2, 3], [1, 3, 2]];
    let soup = inward.iter().flatten().map(|&corner: &usize| corners[corner]).collect();
    let mesh = SoftBody::volume(soup, (0..4).map(|face| [0, 1, 2].map(|k| 3 * face + k)).collect())?.mesh;
    ensure_eq!(mesh.rest_positions.len(), 4);
    for corners in &mesh.triangles {
        let [a, b, c] = corners.map(|particle| mesh.rest_positions[particle as usize]);
        ensure!((b - a).cross(c - a).dot(a - 0.25) > 0.0);
    }
    let mut engine = subject.engine()?;
    engine.physics_mut().set_gravity(Vec3::ZERO)?;
    let ball = engine.spawn_soft_body(Transform::IDENTITY, SoftBody::sphere(1.0, 6)?.with_inflation(1.5))?;
    let rest = engine.soft_body(ball)?.volume();
    ensure_near!(rest, 4.0 / 3.0 * std::f32::consts::PI, 0.15);
    run(&mut engine, 60)?;
    ensure_near!(engine.soft_body(ball)?.volume() / rest, 1.5, 0.15);
    Ok(())
}
