//! What a destructible can opt in to breaking by.

use physics_core::{BodyEventKind, Character, Destructible, Explosion};

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 60:
        a_resting_crate_breaks_when_it_is_slammed_into_the_floor,
        a_crate_can_break_on_a_character,
        a_weight_crushes_only_above_the_threshold,
        a_press_crushes_and_a_hammer_does_not,
        an_explosion_breaks_what_it_reaches_and_throws_the_pieces,
    );
}

/// A cube of 1 m and 20 kg in eight parts.
fn crate_of(kind: ColliderKind) -> Collider {
    let part = |index: u32| {
        cube_of(0.5)
            .with_position(Vec3::from([1, 2, 4].map(|bit| if index & bit == 0 { -0.25 } else { 0.25 })))
    };
    Collider::new(kind).with_shapes((0..8).map(part)).with_mass(20.0)
}

fn on_a_floor(subject: &Subject, kind: ColliderKind, destructible: Destructible) -> Check<(Engine, Entity)> {
    let mut engine = subject.engine()?;
    engine.put(Vec3::ZERO, floor(Material::default()))?;
    let whole = engine.put(Vec3::Y * 0.5, crate_of(kind))?;
    engine.set_destructible(whole, Some(destructible))?;
    Ok((engine, whole))
}

fn shatters(engine: &mut Engine, seconds: f32) -> Check<bool> {
    Ok(engine.body_events_in(seconds)?.contains(&BodyEventKind::Shattered))
}

fn a_resting_crate_breaks_when_it_is_slammed_into_the_floor(subject: &Subject) -> Check {
    // 20 kg at 6 m/s have 120 N s.
    for (threshold, opts_in, breaks) in [(100.0, true, true), (140.0, true, false), (100.0, false, false)] {
        for rest in [0.2, 1.5] {
            let destructible = Destructible::new(threshold).with_impacts(opts_in);
            let (mut engine, whole) = on_a_floor(subject, ColliderKind::Dynamic, destructible)?;
            ensure!(!shatters(&mut engine, rest)?);
            engine.edit(whole).set_linear_velocity(Vec3::NEG_Y * 6.0)?;
            ensure_eq!(shatters(&mut engine, 0.3)?, breaks, "at {threshold} N s after {rest} s");
        }
    }
    Ok(())
}

fn a_crate_can_break_on_a_character(subject: &Subject) -> Check {
    let (mut engine, whole) =
        on_a_floor(subject, ColliderKind::Dynamic, Destructible::new(5.0).with_min_speed(0.5))?;
    let mut character = Character::default();
    character.mass = 500.0;
    engine.spawn_character(Transform::from_xyz(1.5, 0.02, 0.0), character)?;
    engine.run(0.1)?;
    engine.edit(whole).set_linear_velocity(Vec3::X * 10.0)?;
    ensure!(shatters(&mut engine, 0.5)?);
    Ok(())
}

fn a_weight_crushes_only_above_the_threshold(subject: &Subject) -> Check {
    for kind in [ColliderKind::Dynamic, ColliderKind::Static] {
        for (force, breaks) in [(0.9 * 100.0 * G, true), (1.1 * 100.0 * G, false)] {
            let (mut engine, whole) = on_a_floor(subject, kind, Destructible::new(1e6))?;
            engine.put(Vec3::Y * 1.4, body(cube_of(0.8)).with_mass(100.0))?;
            ensure!(!shatters(&mut engine, 2.0)?);
            engine.set_destructible(whole, Some(Destructible::new(1e6).with_crush_force(force)))?;
            ensure_eq!(shatters(&mut engine, 0.3)?, breaks, "{kind:?} at {force} N");
        }
    }
    Ok(())
}

fn a_press_crushes_and_a_hammer_does_not(subject: &Subject) -> Check {
    let destructible = Destructible::new(1e6).with_crush_force(3000.0);
    for speed in [0.05, 2.0] {
        let (mut engine, _) = on_a_floor(subject, ColliderKind::Dynamic, destructible)?;
        let press =
            Collider::new_kinematic().with_shape(cube_of(2.0)).with_linear_velocity(Vec3::NEG_Y * speed);
        engine.put(Vec3::Y * (2.0 + 0.5 * speed), press)?;
        ensure!(!shatters(&mut engine, 0.45)?);
        ensure!(shatters(&mut engine, 0.05 + 0.1 + 0.02 / speed)?, "a press at {speed} m/s did not crush it");
    }
    // 100 N s within a step are 6,000 N.
    let (mut engine, _) = on_a_floor(subject, ColliderKind::Dynamic, destructible)?;
    engine.put(Vec3::Y * 1.5, body(cube_of(0.4)).with_mass(10.0).with_linear_velocity(Vec3::NEG_Y * 10.0))?;
    ensure!(!shatters(&mut engine, 1.0)?);
    Ok(())
}

fn an_explosion_breaks_what_it_reaches_and_throws_the_pieces(subject: &Subject) -> Check {
    // At 2 m of 4 it gives half of 200 N s.
    let explosion = Explosion::new(Vec3::new(-2.5, 0.5, 0.0), 4.0, 200.0).with_line_of_sight(Layers::ALL);
    for kind in [ColliderKind::Dynamic, ColliderKind::Static] {
        for (threshold, opts_in, is_sheltered, breaks) in [
            (90.0, true, false, true),
            (110.0, true, false, false),
            (90.0, false, false, false),
            (90.0, true, true, false),
        ] {
            let (mut engine, whole) =
                on_a_floor(subject, kind, Destructible::new(threshold).with_explosions(opts_in))?;
            if is_sheltered {
                engine.put(Vec3::new(-1.5, 0.5, 0.0), Collider::new_static().with_shape(cube_of(1.0)))?;
            }
            let pushed = engine.physics_mut().apply_explosion(&explosion)?;
            ensure_eq!(engine.has_collider(whole), !breaks, "{kind:?} at {threshold} N s");
            if breaks {
                // Half of the pieces are at 2 m and half at 2.5 m.
                let momentum: Vec3 = pushed.iter().map(|&piece| engine.velocity(piece) * 2.5).sum();
                ensure_eq!(pushed.len(), 8);
                ensure_near!(momentum, Vec3::X * 0.5 * (100.0 + 75.0), 2.0);
                ensure!(shatters(&mut engine, DT)?);
            }
        }
    }
    Ok(())
}
