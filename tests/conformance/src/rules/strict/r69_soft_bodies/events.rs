use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use physics_core::EventKind::{CollisionEnter, CollisionExit, TriggerEnter, TriggerExit};
use physics_core::{ExitReason, SoftBody};

use super::super::rig::*;
use super::{jelly, put, sheet};

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 69:
        a_falling_body_sets_off_a_trigger_and_meets_every_kind_of_floor,
        a_trigger_goes_by_the_true_form_and_finds_what_sleeps,
        a_ball_and_another_soft_body_raise_collisions,
        every_edit_that_ends_a_touch_raises_its_exit,
        scripts_get_the_events_and_stays,
    );
}

fn kinds(events: &[Event]) -> Vec<EventKind> {
    events.iter().map(|event| event.kind).collect()
}

fn a_falling_body_sets_off_a_trigger_and_meets_every_kind_of_floor(subject: &Subject) -> Check {
    let rope = SoftBody::rope(Vec3::NEG_X, Vec3::X, 5)?;
    for (index, ground) in grounds(20.0).into_iter().enumerate() {
        for (body, below) in [(sheet(), 0.02), (rope.clone(), 0.02), (jelly().with_damping_ratio(2.0), 0.52)]
        {
            let mut engine = subject.engine()?;
            let ground = engine.put(Vec3::ZERO, Collider::new_static().with_shape(ground.clone()))?;
            let beam = ColliderShape::cuboid(Vec3::splat(0.2)).with_trigger(true);
            let beam = engine.put(Vec3::Y * 1.4, Collider::new_static().with_shape(beam))?;
            let (start, body) = (Vec3::new(0.0, 2.0 + below, 0.0), body.with_air_drag(0.0));
            put(&mut engine, start + Vec3::Z * 4.0, body.clone())?;
            let soft = put(&mut engine, start, body.with_events(true))?;
            let events = engine.events_in(3.0)?;
            ensure_eq!(
                kinds(&events[..events.len().min(3)]),
                [TriggerEnter, TriggerExit, CollisionEnter],
                "floor {index}"
            );
            ensure!(
                events.iter().all(|it| it.second.entity == soft && it.second.is_soft_body()),
                "{events:?}"
            );
            ensure!(events[0].first.entity == beam && events[0].is_first_enter && events[1].is_last_exit);
            ensure_near!(events[0].step as f32, (2.0 * 0.5 / G).sqrt() / DT + 0.5, 1.0);
            near(
                format_args!("the step on floor {index}"),
                events[2].step as f32,
                (2.0 * 2.0 / G).sqrt() / DT + 0.5,
                1.5,
            )?;
            let impact = some("an impact", events[2].impact)?;
            ensure_near!(impact.normal, Vec3::Y, 0.02);
            ensure_near!(impact.point.y, 0.0, 0.05);
            near(
                format_args!("the speed on floor {index}"),
                impact.closing_speed,
                (2.0 * G * 2.0).sqrt(),
                0.4,
            )?;
            // A jelly may bounce once.
            ensure!(events.len() <= 5 && events[events.len() - 1].kind == CollisionEnter, "{events:?}");
            ensure_eq!(only("a contact", &engine.collider(ground)?.contacts())?.other.entity, soft);
            ensure_eq!(only("a contact", &engine.soft_body(soft)?.contacts())?.other.entity, ground);
        }
    }
    Ok(())
}

fn a_trigger_goes_by_the_true_form_and_finds_what_sleeps(subject: &Subject) -> Check {
    let mut engine = weightless(subject)?;
    let slanted = Transform::IDENTITY.with_rotation(Quat::from_rotation_z(0.8));
    let cloth = engine.spawn_soft_body(slanted, sheet().with_events(true))?;
    let probe = Collider::new_static().with_shape(ColliderShape::sphere(0.05).with_trigger(true));
    let place = |gap: f32| slanted.transform_point(Vec3::new(0.15, 0.07 + gap, 0.3));
    let probe = engine.put(place(0.005), probe)?;
    ensure_eq!(engine.events_in(3.0)?, []);
    ensure!(engine.soft_body(cloth)?.is_sleeping());
    engine.set_position(probe, place(-0.005))?;
    ensure_eq!(kinds(&engine.events_in(DT)?), [TriggerEnter]);
    ensure_eq!(only("an overlap", &engine.collider(probe)?.overlaps())?.other.entity, cloth);
    ensure_eq!(only("an overlap", &engine.soft_body(cloth)?.overlaps())?.other.entity, probe);
    Ok(())
}

fn a_ball_and_another_soft_body_raise_collisions(subject: &Subject) -> Check {
    let mut engine = weightless(subject)?;
    let target = put(&mut engine, Vec3::ZERO, jelly().with_events(true))?;
    let shot = body(ColliderShape::sphere(0.2)).with_linear_velocity(Vec3::NEG_X * 3.0);
    let shot = engine.put(Vec3::X * 2.0, shot)?;
    let enter = *some("an event", engine.events_in(1.0)?.first())?;
    ensure_eq!((enter.kind, enter.other(target)), (CollisionEnter, Some(shot)));
    let impact = some("an impact", enter.impact)?;
    ensure_near!(impact.closing_speed, 3.0, 0.5);
    ensure_near!(impact.normal, Vec3::NEG_X, 0.2);

    let mut engine = weightless(subject)?;
    let target = put(&mut engine, Vec3::ZERO, jelly().with_events(true))?;
    let thrown = put(&mut engine, Vec3::new(2.0, 0.1, 0.2), jelly())?;
    engine.soft_body_mut(thrown)?.apply_impulse(Vec3::NEG_X * 20.0)?;
    let enter = *some("an event", engine.events_in(1.0)?.first())?;
    ensure_eq!((enter.kind, enter.other(target)), (CollisionEnter, Some(thrown)));
    ensure_near!(enter.step as f32, 0.96 / 2.0 / DT, 2.0);
    let (impact, sign) =
        (some("an impact", enter.impact)?, if enter.first.entity == target { 1.0 } else { -1.0 });
    ensure_near!(impact.normal, Vec3::X * sign, 0.3);
    ensure_near!(impact.point.x, 0.52, 0.1);
    Ok(())
}

/// A cloth that sleeps on a floor, in a trigger. Returns the cloth, and the entity that has both others.
fn at_rest(subject: &Subject) -> Check<(Engine, Entity, Entity)> {
    let mut engine = subject.engine()?;
    let ground = engine.put(Vec3::ZERO, floor(Material::default()).with_shape(cube().with_trigger(true)))?;
    let cloth = put(&mut engine, Vec3::Y * 0.1, sheet().with_events(true))?;
    ensure_eq!(kinds(&engine.events_in(2.0)?), [TriggerEnter, CollisionEnter]);
    ensure!(engine.soft_body(cloth)?.is_sleeping());
    Ok((engine, cloth, ground))
}

fn every_edit_that_ends_a_touch_raises_its_exit(subject: &Subject) -> Check {
    type Edit = fn(&mut Engine, Entity, Entity) -> Result<(), PhysicsError>;
    let edits: [(ExitReason, Edit); 8] = [
        (ExitReason::Destroyed, |engine, cloth, _| engine.destroy_entity(cloth)),
        (ExitReason::Destroyed, |engine, _, ground| engine.destroy_entity(ground)),
        (ExitReason::ShapeRemoved, |engine, cloth, _| engine.remove_soft_body(cloth).map(drop)),
        (ExitReason::Disabled, |engine, cloth, _| engine.set_enabled(cloth, false)),
        (ExitReason::FilterChanged, |engine, cloth, _| engine.soft_body_mut(cloth)?.set_events(false)),
        (ExitReason::FilterChanged, |engine, _, _| {
            engine.physics_mut().set_layers_meet(1, 1, false);
            Ok(())
        }),
        (ExitReason::Separated, |engine, cloth, _| engine.set_position(cloth, Vec3::Y * 9.0)),
        (ExitReason::Separated, |engine, _, ground| engine.set_position(ground, Vec3::Y * -9.0)),
    ];
    for (index, (reason, edit)) in edits.into_iter().enumerate() {
        let (mut engine, cloth, ground) = at_rest(subject)?;
        engine.shift_origin(Vec3::X)?;
        ensure_eq!(engine.events_in(1.5)?, []);
        engine.set_user_data(cloth, 7)?;
        edit(&mut engine, cloth, ground)?;
        let events = engine.events_in(DT)?;
        ensure_eq!(kinds(&events), [TriggerExit, CollisionExit], "edit {index}");
        ensure!(events.iter().all(|it| it.reason == Some(reason) && it.second.user_data == 7), "{events:?}");
    }
    Ok(())
}

fn scripts_get_the_events_and_stays(subject: &Subject) -> Check {
    struct Counter(Arc<[AtomicU32; 2]>);
    impl Script for Counter {
        fn on_trigger_stay(&mut self, _: &mut Engine, _: Entity, touch: &Touch) -> Result<(), PhysicsError> {
            self.0[0].fetch_add(touch.other.is_soft_body().into(), Ordering::Relaxed);
            Ok(())
        }

        fn on_collision_exit(&mut self, _: &mut Engine, _: Entity, _: &Event) -> Result<(), PhysicsError> {
            self.0[1].fetch_add(1, Ordering::Relaxed);
            Ok(())
        }
    }
    let ((mut engine, cloth, ground), counts) = (at_rest(subject)?, Arc::<[AtomicU32; 2]>::default());
    [cloth, ground].try_each(|entity| engine.add_script(entity, Counter(counts.clone())))?;
    engine.run(5.0 * DT)?;
    engine.set_position(cloth, Vec3::Y * 9.0)?;
    engine.run(5.0 * DT)?;
    ensure_eq!(counts.each_ref().map(|it| it.load(Ordering::Relaxed)), [5, 2]);
    Ok(())
}
