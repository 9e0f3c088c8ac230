//! Bad definitions and extreme edits.

use super::*;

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
