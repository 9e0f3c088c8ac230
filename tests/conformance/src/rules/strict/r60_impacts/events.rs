//! Which blows raise an impact, and what it tells.

use physics_core::{ImpactEvent, MaterialTable, TaggedMaterial};

use super::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 60:
        a_landing_raises_one_impact_with_its_speed_and_momentum,
        a_crate_that_tips_over_strikes_the_floor_that_it_stood_on,
        an_impact_tells_the_material_of_the_triangle_or_cell,
        resting_sliding_and_rolling_are_silent,
        two_bodies_close_at_the_sum_of_their_speeds,
        the_nearest_threshold_decides,
        scripts_hear_each_impact_of_a_frame_once,
    );
}

fn listening(subject: &Subject, threshold: f32) -> Check<Engine> {
    let mut engine = subject.engine()?;
    engine.set_impact_threshold(Some(threshold))?;
    Ok(engine)
}

fn impacts_in(engine: &mut Engine, seconds: f32) -> Check<Vec<ImpactEvent>> {
    Ok(engine.record(seconds, Engine::impacts)?.into_iter().flatten().collect())
}

fn a_landing_raises_one_impact_with_its_speed_and_momentum(subject: &Subject) -> Check {
    let (rubber, stone) = (Material::new(0.9, 0.0), Material::new(0.5, 0.0));
    for (index, ground) in grounds(20.0).into_iter().enumerate() {
        for (kind, shape) in movable_shapes(0.5).into_iter().enumerate() {
            // The blow falls at every moment of a step.
            for drop in (0..4_u8).map(|it| 0.4 + 0.0137 * f32::from(it) + 0.31 * (index + kind) as f32) {
                let mut engine = listening(subject, 0.5)?;
                let floor =
                    Collider::new_static().with_shape(ground.clone().with_material(stone).with_tag(7));
                engine.put(Vec3::ZERO, floor)?;
                let falling = body(shape.clone().with_material(rubber).with_tag(9)).with_mass(4.0);
                let speed = (2.0 * G * drop).sqrt();
                let falling = falling.with_linear_velocity(Vec3::NEG_Y * (2.0 * G * (drop - 0.3)).sqrt());
                engine.put(Vec3::new(0.3, 0.55, 0.2), falling)?;
                let what = format!("shape {kind} on ground {index} from {drop} m");
                let impact = only(&what, &impacts_in(&mut engine, 0.4)?)?;
                near(&what, impact.closing_speed, speed - G * DT, 1.1 * G * DT)?;
                near(&what, impact.impulse, 4.0 * speed, 4.0 * (0.05 * speed + 2.0 * G * DT))?;
                near(&what, impact.normal, Vec3::Y, 0.02)?;
                near(&what, impact.point, Vec3::new(0.3, 0.0, 0.2), 0.15)?;
                ensure_eq!((impact.materials, impact.surface_tags), ([stone, rubber], [7, 9]));
            }
        }
    }
    Ok(())
}

fn a_crate_that_tips_over_strikes_the_floor_that_it_stood_on(subject: &Subject) -> Check {
    for (ground, tilt) in
        grounds(20.0).into_iter().flat_map(|it| [0.5, 0.62, 0.7].map(|tilt| (it.clone(), tilt)))
    {
        let mut engine = listening(subject, 0.8)?;
        engine.put(Vec3::ZERO, Collider::new_static().with_shape(ground))?;
        // A unit cube on its edge at the origin, which falls flat towards +X.
        let turn = Quat::from_rotation_z(tilt);
        let center = turn * Vec3::new(0.5, 0.5, 0.0);
        engine.spawn(Transform::from_position(center).with_rotation(turn), body(cube_of(1.0)))?;
        engine.run(0.1)?;
        let steps = engine.record(1.5, |engine| (engine.impacts(), engine.events()))?;
        ensure!(steps.iter().all(|(_, events)| events.is_empty()), "the crate left the floor");
        let impact = only(
            format!("the impacts from {tilt} rad"),
            &Vec::from_iter(steps.into_iter().flat_map(|it| it.0)),
        )?;
        // Its inertia about the edge is 2/3, and its far edge is 1 m from that.
        let speed = (3.0 * G * (center.y - 0.5)).sqrt();
        within("the closing speed", impact.closing_speed, 0.85 * speed..1.02 * speed)?;
        // Anywhere on that edge, since a backend may keep only one of its ends.
        ensure_near!(impact.point, Vec3::X.with_z(impact.point.z.clamp(-0.5, 0.5)), 0.02);
        ensure_near!(impact.normal, Vec3::Y, 0.02);
    }
    Ok(())
}

fn an_impact_tells_the_material_of_the_triangle_or_cell(subject: &Subject) -> Check {
    let kinds =
        [TaggedMaterial::new(Material::new(0.1, 0.0), 11), TaggedMaterial::new(Material::new(0.9, 0.0), 22)];
    // Four cells of 2 m, row by row, as on a chessboard.
    let field = ColliderShape::height_field(3, 3, vec![0.0; 9], Vec3::new(4.0, 1.0, 4.0))?;
    for (ground, indices) in
        [(field, vec![0, 1, 1, 0]), (grid(4.0, 2, |_| false), vec![0, 0, 1, 1, 1, 1, 0, 0])]
    {
        let ground = ground.with_tag(5).with_material_table(MaterialTable::new(kinds.to_vec(), indices));
        for (x, z, kind) in [(-1.0, -1.2, 0), (0.1, -1.0, 1), (-0.1, 1.0, 1), (1.5, 0.3, 0)] {
            let mut engine = listening(subject, 1.0)?;
            engine.put(Vec3::ZERO, Collider::new_static().with_shape(ground.clone()))?;
            engine.put(Vec3::new(x, 0.7, z), body(ColliderShape::sphere(0.2).with_tag(9)))?;
            let impact = only("the impacts", &impacts_in(&mut engine, 0.5)?)?;
            ensure_eq!((impact.first.tag, impact.surface_tags), (5, [kinds[kind].tag, 9]), "at {x}, {z}");
            ensure_eq!(impact.materials[0], kinds[kind].material);
        }
    }
    Ok(())
}

fn resting_sliding_and_rolling_are_silent(subject: &Subject) -> Check {
    for ground in grounds(200.0) {
        let mut engine = listening(subject, 0.3)?;
        engine.put(Vec3::ZERO, Collider::new_static().with_shape(ground))?;
        let lying = Quat::from_rotation_x(std::f32::consts::FRAC_PI_2);
        let rollers =
            [ColliderShape::sphere(0.3), ColliderShape::cylinder(0.3, 0.5), ColliderShape::capsule(0.3, 0.5)];
        for (lane, (shape, speed)) in
            rollers.into_iter().flat_map(|it| [2.0, 15.0].map(|v| (it.clone(), v))).enumerate()
        {
            let roller = body(shape)
                .with_linear_velocity(Vec3::X * speed)
                .with_angular_velocity(Vec3::NEG_Z * speed / 0.3);
            engine.spawn(Transform::from_xyz(0.0, 0.3, 2.0 * lane as f32).with_rotation(lying), roller)?;
        }
        engine.put(Vec3::new(0.0, 0.25, -3.0), body(cube_of(0.5)).with_linear_velocity(Vec3::X * 10.0))?;
        [0.25, 0.75, 1.25].try_each(|y| engine.put(Vec3::new(0.0, y, -6.0), body(cube_of(0.5))))?;
        ensure_eq!(impacts_in(&mut engine, 1.5)?, []);
    }
    Ok(())
}

fn two_bodies_close_at_the_sum_of_their_speeds(subject: &Subject) -> Check {
    for (kind, mass) in [(ColliderKind::Dynamic, 0.5), (ColliderKind::Kinematic, 1.0)] {
        for own in [0.0, 2.0, 100.0] {
            let mut engine = weightless(subject)?;
            engine.set_impact_threshold(Some(1.0))?;
            let mut bat = body(cube_of(1.0)).with_linear_velocity(Vec3::X * 3.0);
            bat.kind = kind;
            let bat = engine.put(Vec3::ZERO, bat)?;
            let target = body(ColliderShape::sphere(0.2))
                .with_linear_velocity(Vec3::NEG_X * own)
                .with_continuous(true);
            let target = engine.put(Vec3::X * 2.0, target)?;
            let what = format!("the impacts of a {kind:?} bat at {own} m/s");
            let impact = only(&what, &impacts_in(&mut engine, 0.6)?)?;
            ensure_eq!(impact.other(bat), Some(target));
            near(&what, impact.closing_speed, 3.0 + own, 0.02 * (3.0 + own))?;
            near(&what, impact.impulse, mass * (3.0 + own), 0.05 * (3.0 + own))?;
            ensure_near!(impact.normal, Vec3::X, 0.01);
        }
    }
    Ok(())
}

fn the_nearest_threshold_decides(subject: &Subject) -> Check {
    // The world's, the ball's own, whether it has collision events, and whether 3 m/s is then heard.
    for (world, own, has_events, count) in [
        (None, None, true, 0),
        (Some(2.9), None, true, 1),
        (Some(3.1), None, true, 0),
        (Some(2.9), None, false, 0),
        (Some(2.9), Some(3.1), true, 0),
        (None, Some(2.9), false, 1),
    ] {
        let mut engine = weightless(subject)?;
        engine.put(Vec3::ZERO, floor(Material::default()))?;
        let shot = body(ColliderShape::sphere(0.2))
            .with_linear_velocity(Vec3::NEG_Y * 3.0)
            .with_collision_events(has_events);
        let shot = engine.put(Vec3::Y * 0.5, shot)?;
        engine.set_impact_threshold(world)?;
        engine.set_impact_threshold_of(shot, own)?;
        ensure!(engine.set_impact_threshold(Some(-1.0)).is_err());
        ensure!(engine.set_impact_threshold_of(shot, Some(f32::NAN)).is_err());
        ensure_eq!(impacts_in(&mut engine, 0.3)?.len(), count, "with {world:?} and {own:?}");
    }
    Ok(())
}

fn scripts_hear_each_impact_of_a_frame_once(subject: &Subject) -> Check {
    struct Ear(Vec<ImpactEvent>);
    impl Script for Ear {
        fn on_impact(&mut self, _: &mut Engine, _: Entity, impact: &ImpactEvent) -> Result<(), PhysicsError> {
            self.0.push(*impact);
            Ok(())
        }
    }
    let mut engine = listening(subject, 1.0)?;
    let ground = engine.put(Vec3::ZERO, floor(Material::default()))?;
    engine.add_script(ground, Ear(Vec::new()))?;
    [0.3, 0.5].try_each(|y| {
        engine.put(
            Vec3::new(9.0 * y, y, 0.0),
            body(ColliderShape::sphere(0.2)).with_linear_velocity(Vec3::NEG_Y * 4.0),
        )
    })?;
    engine.update(7.5 * DT)?;
    let impacts = engine.impacts();
    ensure!(impacts.len() == 2 && impacts[0].step < impacts[1].step, "{impacts:?}");
    ensure_eq!(some("the script", engine.script::<Ear>(ground))?.0, impacts.to_vec());
    engine.update(0.0)?;
    ensure!(engine.impacts().is_empty());
    Ok(())
}
