//! Rule 24: the impulses of explosions.

use physics_core::{Explosion, Falloff};

use super::rig::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 24:
        an_explosion_weakens_with_distance_as_its_falloff_says,
        an_explosion_spares_other_layers_and_what_is_sheltered,
        the_ground_that_an_explosion_lies_on_shelters_nothing,
        a_greatest_speed_spares_light_bodies_only,
    );
}

fn an_explosion_weakens_with_distance_as_its_falloff_says(subject: &Subject) -> Check {
    for (falloff, share) in [(Falloff::Constant, 1.0), (Falloff::Linear, 0.75), (Falloff::Quadratic, 0.5625)]
    {
        let mut engine = weightless(subject)?;
        let near = engine.put(Vec3::Z * 2.5, body(ball()).with_mass(4.0).with_sleeping(true))?;
        let far = engine.put(Vec3::X * 8.6, body(ball()))?;
        let pushed = engine
            .physics_mut()
            .apply_explosion(&Explosion::new(Vec3::ZERO, 8.0, 20.0).with_falloff(falloff))?;
        engine.run(1.0)?;
        ensure_eq!(pushed, [near]);
        ensure_near!(engine.position(near), Vec3::Z * (2.5 + 5.0 * share), 1e-3);
        ensure_eq!(engine.velocity(far), Vec3::ZERO);
    }
    Ok(())
}

fn an_explosion_spares_other_layers_and_what_is_sheltered(subject: &Subject) -> Check {
    let mut engine = weightless(subject)?;
    let open = engine.put(Vec3::X * -3.0, body(ball()))?;
    let sheltered = engine.put(Vec3::X * 3.0, body(ball()))?;
    engine.put(Vec3::Y * 3.0, body(ball().with_filter(CollisionFilter::new(2, u32::MAX))))?;
    engine.put(
        Vec3::X * 1.5,
        Collider::new_static().with_shape(cube().with_filter(CollisionFilter::new(4, u32::MAX))),
    )?;
    let blast = Explosion::new(Vec3::ZERO, 8.0, 20.0).with_mask(1);
    ensure_eq!(engine.physics_mut().apply_explosion(&blast.with_line_of_sight(4))?, [open]);
    ensure_eq!(engine.physics_mut().apply_explosion(&blast)?, [open, sheltered]);
    Ok(())
}

fn the_ground_that_an_explosion_lies_on_shelters_nothing(subject: &Subject) -> Check {
    for ground in grounds(20.0) {
        for depth in [-1e-5, 0.0, 1e-5] {
            let mut engine = subject.engine()?;
            engine.put(Vec3::ZERO, Collider::new_static().with_shape(ground.clone()))?;
            let cube = engine.put(Vec3::new(2.0, 0.5, 0.3), body(cube()))?;
            let blast = Explosion::new(Vec3::NEG_Y * depth, 5.0, 200.0).with_line_of_sight(Layers::ALL);
            ensure_eq!(
                engine.physics_mut().apply_explosion(&blast)?,
                [cube],
                "{depth} m into {:?}",
                ground.geometry.kind()
            );
        }
    }
    Ok(())
}

fn a_greatest_speed_spares_light_bodies_only(subject: &Subject) -> Check {
    for (mass, impulse, speed) in [(0.4, 200.0, 3.0), (0.4, -200.0, -3.0), (100.0, 200.0, 1.5)] {
        let mut engine = weightless(subject)?;
        let ball = engine.put(Vec3::Z * 2.5, body(ball()).with_mass(mass))?;
        engine
            .physics_mut()
            .apply_explosion(&Explosion::new(Vec3::ZERO, 8.0, impulse).with_max_speed(4.0))?;
        ensure_near!(engine.velocity(ball), Vec3::Z * speed, 1e-4);
    }
    Ok(())
}
