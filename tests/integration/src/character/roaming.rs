//! Random walks through random clutter.

use physics_core::Surface;

use super::*;

fn clutter(engine: &mut Engine, random: &mut fastrand::Rng) {
    place(
        engine,
        Vec3::ZERO,
        Quat::IDENTITY,
        grid(30, 1.0, |x, z| (x.abs().max(z.abs()) - 7.0).max(0.0) * 3.0),
    );
    for index in 0..40 {
        let mut vector = || Vec3::new(random.f32(), random.f32(), random.f32());
        let (center, size, turn) =
            ((vector() - 0.5) * Vec3::new(14.0, 3.0, 14.0), vector() * 2.0 + 0.1, vector());
        let shape = match index % 4 {
            0 => ColliderShape::sphere(size.x / 2.0),
            1 => ColliderShape::cylinder(size.x / 2.0, size.y),
            _ => ColliderShape::cuboid(size),
        };
        place(engine, center, Quat::from_scaled_axis(turn * (index % 3) as f32), shape);
    }
}

#[test]
fn it_never_enters_anything_outruns_its_input_or_gets_stuck() -> TestResult {
    let body = ColliderShape::capsule(0.29, 1.2).with_position(Vec3::Y * 0.9);
    for seed in 0..12 {
        let (mut engine, mut random) =
            (if seed % 4 == 0 { rapier() } else { lite() }, fastrand::Rng::with_seed(seed));
        clutter(&mut engine, &mut random);
        let walker = walker_at(&mut engine, 0.0, 5.0, 0.0);
        let (others, mut velocity) = (QueryFilter::default().skipping(walker), Vec3::ZERO);
        for step in 0..1500 {
            if step % 50 == 0 {
                velocity = Quat::from_rotation_y(random.f32() * 6.3) * Vec3::X * (random.f32() * 9.0);
            }
            if random.u8(..100) == 0 {
                engine.character_mut(walker)?.jump(5.0)?;
            }
            let (moved, feet) = (walk(&mut engine, walker, velocity, 1).remove(0), position(&engine, walker));
            let context = format!("seed {seed}, step {step}, at {feet}: {moved:?}");
            assert!(!moved.is_stuck && feet.y > -0.01, "{context}");
            assert!(engine.physics().overlap_shape(&body, feet, &others)?.is_empty(), "{context}");
            // Only sliding down something steep adds level motion.
            if moved.hits().iter().all(|hit| hit.surface == Surface::Ground) {
                assert!(moved.motion.with_y(0.0).length() <= velocity.length() * DT + 0.005, "{context}");
            }
        }
    }
    Ok(())
}

#[test]
fn pushing_into_clutter_never_trembles() {
    for seed in 0..60 {
        let (mut engine, mut random) = (lite(), fastrand::Rng::with_seed(seed));
        clutter(&mut engine, &mut random);
        let walker = walker_at(&mut engine, 0.0, 4.0, 0.0);
        let velocity = Quat::from_rotation_y(random.f32() * 6.3) * Vec3::X * 4.0;
        walk(&mut engine, walker, velocity, 300);
        let moves = walk(&mut engine, walker, velocity, 30);
        let is_reversal = |pair: &&[CharacterMove]| pair[0].motion.dot(pair[1].motion) < -1e-3 * 1e-3;
        let reversals = moves.windows(2).filter(is_reversal).count();
        assert!(reversals <= 2, "seed {seed}: {reversals} reversals in {:#?}", &moves[..4]);
    }
}
