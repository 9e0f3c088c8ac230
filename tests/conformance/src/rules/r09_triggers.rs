//! Rules 9 and 10: which shapes raise events, and when.

use EventKind::{CollisionEnter, TriggerEnter, TriggerExit};
use fastrand::Rng;

use super::samples::*;
use super::support::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 9:
        two_static_colliders_never_meet,
        kinematic_colliders_meet_if_either_is_a_trigger,
        bodies_meet_triggers_of_every_kind_of_collider,
        shapes_of_one_collider_never_meet,
        a_child_meets_its_parent,
        sleep_changes_nothing,
        a_turned_box_is_not_its_bounding_box,
    );
    add_per_kind(suite, 9, "overlap_is_exact_between_a_sphere_and_a", |_| true, overlap_is_exact);
    for mover in ShapeKinds::STANDARD.iter() {
        if mover.is_convex() {
            add_per_kind(
                suite,
                9,
                &format!("a_{mover}_sets_off_a"),
                |_| true,
                move |subject, kind| sets_off(subject, mover, kind),
            );
        } else {
            let name = format!("a_{mover}_raises_nothing_with_a");
            add_per_kind(
                suite,
                9,
                &name,
                |kind| !kind.is_convex(),
                move |subject, kind| raises_nothing(subject, mover, kind),
            );
        }
    }
    add_cases!(suite, 10:
        trigger_events_describe_the_end_of_their_step,
        a_falling_body_is_reported_in_the_step_that_it_arrives,
        a_collision_enter_comes_in_the_step_that_resolves_it,
        the_shapes_in_a_trigger_can_be_listed,
        the_shapes_that_touch_a_body_can_be_listed,
    );
}

/// Checks every way to share trigger flags between two overlapping colliders of these kinds.
fn meet(subject: &Subject, a: ColliderKind, b: ColliderKind, may_meet: bool) -> Check {
    for flags in [[true, false], [false, true], [true, true], [false, false]] {
        let mut engine = subject.engine()?;
        let first =
            engine.spawn(at(0.0, 0.0, 0.0), Collider::new(a).with_shape(cube().with_trigger(flags[0])))?;
        let second =
            engine.spawn(at(0.8, 0.0, 0.0), Collider::new(b).with_shape(ball().with_trigger(flags[1])))?;
        let events = engine.steps(2)?.into_iter().filter(|event| event.kind.is_trigger());
        let order = if flags[0] { (TriggerEnter, first, second) } else { (TriggerEnter, second, first) };
        equal(
            format_args!("the trigger events of {a:?} and {b:?} with the trigger flags {flags:?}"),
            events.map(|event| (event.kind, event.first.entity, event.second.entity)).collect::<Vec<_>>(),
            Vec::from_iter((may_meet && flags.contains(&true)).then_some(order)),
        )?;
    }
    Ok(())
}

fn two_static_colliders_never_meet(subject: &Subject) -> Check {
    meet(subject, ColliderKind::Static, ColliderKind::Static, false)?;
    let mut engine = subject.engine()?;
    engine.spawn(Transform::IDENTITY, zone())?;
    let other = engine.spawn(at(5.0, 0.0, 0.0), fixed(ball()))?;
    engine.step()?;
    engine.set_position(other, Vec3::ZERO)?;
    next_step("of a static collider teleported in", &mut engine, &[])?;
    engine.collider_mut(other)?.set_kind(ColliderKind::Kinematic)?;
    next_step("of its turning kinematic", &mut engine, &[TriggerEnter]).map(drop)
}

fn kinematic_colliders_meet_if_either_is_a_trigger(subject: &Subject) -> Check {
    meet(subject, ColliderKind::Static, ColliderKind::Kinematic, true)?;
    meet(subject, ColliderKind::Kinematic, ColliderKind::Static, true)?;
    meet(subject, ColliderKind::Kinematic, ColliderKind::Kinematic, true)
}

fn bodies_meet_triggers_of_every_kind_of_collider(subject: &Subject) -> Check {
    [ColliderKind::Static, ColliderKind::Kinematic, ColliderKind::Dynamic]
        .into_iter()
        .try_for_each(|kind| meet(subject, kind, ColliderKind::Dynamic, true))
}

fn shapes_of_one_collider_never_meet(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let shapes = [cube().with_trigger(true), ball().with_trigger(true)];
    engine.spawn(Transform::IDENTITY, kinematic(ball()).with_shapes(shapes).with_linear_velocity(Vec3::X))?;
    equal("the events", kinds(&engine.steps(3)?), [])
}

fn a_child_meets_its_parent(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let parent = engine.spawn(Transform::IDENTITY, kinematic(ball()).with_linear_velocity(Vec3::X * 90.0))?;
    let child = engine.spawn(Transform::IDENTITY, zone())?;
    engine.set_parent(child, Some(parent))?;
    equal("the events", kinds(&engine.steps(5)?), [TriggerEnter])
}

fn sleep_changes_nothing(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let body = engine.spawn(Transform::IDENTITY, floating(ball()))?;
    let trigger = engine.spawn(Transform::IDENTITY, zone())?;
    equal("the events until it sleeps", kinds(&engine.steps(120)?), [TriggerEnter])?;
    holds("it sleeps", engine.collider(body)?.is_sleeping())?;
    engine.set_position(trigger, Vec3::X * 5.0)?;
    next_step("of the trigger's leaving", &mut engine, &[TriggerExit])?;
    engine.spawn(Transform::IDENTITY, zone())?;
    next_step("of a new trigger", &mut engine, &[TriggerEnter])?;
    holds("triggers have not woken it", engine.collider(body)?.is_sleeping())
}

/// Steps, and checks that `visitor` is in a trigger unless the true `gap` is positive.
fn agrees(engine: &mut Engine, visitor: Entity, gap: f32, what: std::fmt::Arguments<'_>) -> Check {
    engine.step()?;
    let overlaps = !engine.collider(visitor)?.overlaps().is_empty();
    if gap.abs() <= QUERY_ERROR {
        return Ok(());
    }
    equal(format_args!("whether {what} overlap, {gap} m apart"), overlaps, gap < 0.0)
}

/// The truth is the widest gap along the 15 axes that can separate two boxes.
fn a_turned_box_is_not_its_bounding_box(subject: &Subject) -> Check {
    let (mut rng, mut engine) = (Rng::with_seed(9), subject.engine()?);
    let (size, turn) = (Vec3::new(2.0, 0.3, 0.6), random_rotation(&mut rng));
    let plank = ColliderShape::cuboid(size);
    engine.spawn(Transform::IDENTITY.with_rotation(turn), fixed(plank.clone().with_trigger(true)))?;
    let visitor = engine.spawn(Transform::IDENTITY, kinematic(plank))?;
    for _ in 0..500 {
        let pose = Pose::new(random_point(&mut rng, 1.0), random_rotation(&mut rng));
        let [a, b] = [turn, pose.rotation].map(|rotation| Vec3::AXES.map(|axis| rotation * axis));
        let crossed = a.into_iter().flat_map(|a| b.map(|b| a.cross(b).normalize()));
        let radius = |turn: Quat, axis: Vec3| (turn.conjugate() * axis).abs().dot(0.5 * size);
        let gap =
            |axis: Vec3| pose.position.dot(axis).abs() - radius(turn, axis) - radius(pose.rotation, axis);
        let gap = crossed.chain(a).chain(b).map(gap).fold(f32::MIN, f32::max);
        engine.set_world_pose(visitor, pose)?;
        agrees(&mut engine, visitor, gap, format_args!("planks at {turn} and {pose:?}"))?;
    }
    Ok(())
}

fn overlap_is_exact(subject: &Subject, kind: ShapeKind) -> Check {
    let (mut rng, mut engine) = (Rng::with_seed(9), subject.engine()?);
    let placed = Placed::at_random(kind, &mut rng);
    engine.spawn(placed.pose.into(), fixed(sample(kind)?.with_trigger(true)))?;
    let visitor = engine.spawn(Transform::IDENTITY, kinematic(ColliderShape::sphere(0.2)))?;
    for _ in 0..300 {
        let center = placed.pose.position + random_point(&mut rng, 0.9);
        engine.set_position(visitor, center)?;
        let gap = placed.distance(center) - 0.2;
        agrees(&mut engine, visitor, gap, format_args!("a sphere at {center} and {placed:?}"))?;
    }
    Ok(())
}

fn sets_off(subject: &Subject, mover: ShapeKind, kind: ShapeKind) -> Check {
    let frame = Pose::new(Vec3::new(3.0, -2.0, 1.0), Quat::from_scaled_axis(Vec3::new(0.4, 0.9, -0.6)));
    for mover_is_trigger in [false, true] {
        let mut engine = subject.engine()?;
        engine.spawn(frame.into(), fixed(sample(kind)?.with_trigger(!mover_is_trigger)))?;
        let visitor =
            engine.spawn(at(0.0, 50.0, 0.0), kinematic(sample(mover)?.with_trigger(mover_is_trigger)))?;
        for (gap, expected) in
            [(0.02, &[][..]), (-0.02, &[TriggerEnter]), (-0.4, &[]), (0.02, &[TriggerExit])]
        {
            engine.set_world_pose(visitor, frame * Pose::from(Vec3::Y * (1.0 + gap)))?;
            next_step(&format!("at a gap of {gap} m"), &mut engine, expected)?;
        }
    }
    Ok(())
}

fn raises_nothing(subject: &Subject, mover: ShapeKind, kind: ShapeKind) -> Check {
    let mut engine = subject.engine()?;
    engine.spawn(Transform::IDENTITY, fixed(sample(kind)?.with_trigger(true)))?;
    engine.spawn(at(0.0, 0.1, 0.0).with_rotation(Quat::from_rotation_z(0.5)), kinematic(sample(mover)?))?;
    next_step("of crossing surfaces", &mut engine, &[]).map(drop)
}

fn trigger_events_describe_the_end_of_their_step(subject: &Subject) -> Check {
    passes_a_trigger(subject, kinematic(ball()).with_linear_velocity(Vec3::NEG_Y * 7.0))
}

fn a_falling_body_is_reported_in_the_step_that_it_arrives(subject: &Subject) -> Check {
    passes_a_trigger(subject, dynamic(ball()))
}

fn passes_a_trigger(subject: &Subject, collider: Collider) -> Check {
    let mut engine = subject.engine()?;
    engine.spawn(Transform::IDENTITY, zone())?;
    let mover = engine.spawn(at(0.0, 3.05, 0.0), collider)?;
    let mut seen = Vec::new();
    for _ in 0..70 {
        seen.extend(kinds(&engine.steps(1)?));
        let height = engine.position(mover)?.y;
        if (height.abs() - 1.0).abs() > QUERY_ERROR {
            let due = usize::from(height < 1.0) + usize::from(height < -1.0);
            equal(
                format_args!("the events by y = {height}"),
                &seen[..],
                &[TriggerEnter, TriggerExit][..due],
            )?;
        }
    }
    equal("all events", seen, [TriggerEnter, TriggerExit])
}

fn a_collision_enter_comes_in_the_step_that_resolves_it(subject: &Subject) -> Check {
    for speed in [0.5, 3.0, 10.0, 25.0] {
        for phase in 0..8 {
            let mut engine = subject.engine()?;
            engine.ground()?;
            let start = 0.5 + speed * DT * (3.06 + phase as f32 / 8.0);
            let body = engine
                .spawn(at(0.0, start, 0.0), floating(ball()).with_linear_velocity(Vec3::NEG_Y * speed))?;
            let mut seen = Vec::new();
            while seen.is_empty() && engine.step_count() < 10 {
                seen = kinds(&engine.steps(1)?);
                let has_slowed = engine.velocity(body)?.y > -0.999 * speed;
                let what = format_args!(
                    "the events in step {}, from y = {start} at {speed} m/s",
                    engine.step_count()
                );
                equal(what, &seen[..], &[CollisionEnter][..usize::from(has_slowed)])?;
            }
            equal("the events of the fall", seen, [CollisionEnter])?;
        }
    }
    Ok(())
}

fn the_shapes_in_a_trigger_can_be_listed(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let trigger = engine.spawn(Transform::IDENTITY, zone())?;
    let inside = engine
        .spawn(Transform::IDENTITY, kinematic(ball()).with_shape(ball().with_position(Vec3::X * 5.0)))?;
    let other = engine.spawn(at(0.0, 0.5, 0.0), kinematic(cube()))?;
    let volume = engine.first_shape(trigger)?;
    let listed = |engine: &Engine| -> Check<Vec<ShapeId>> {
        Ok(engine.shape(volume)?.overlaps().iter().map(|info| info.shape).collect())
    };
    engine.step()?;
    equal("the shapes inside", listed(&engine)?, [engine.first_shape(inside)?, engine.first_shape(other)?])?;
    equal(
        "the trigger around one",
        only("its pairs", &engine.collider(inside)?.overlaps())?.other.shape,
        volume,
    )?;
    engine.destroy_entity(other)?;
    equal("the shapes inside once one is destroyed", listed(&engine)?, [engine.first_shape(inside)?])?;
    engine.set_position(inside, Vec3::Y * 5.0)?;
    engine.step()?;
    equal("the shapes inside once the other has left", listed(&engine)?, [])
}

fn the_shapes_that_touch_a_body_can_be_listed(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let ground = engine.ground()?;
    let lower = engine.spawn(at(0.0, 0.5, 0.0), dynamic(cube()))?;
    let upper = engine.spawn(at(0.0, 1.5, 0.0), dynamic(cube()))?;
    engine.spawn(at(1.2, 0.5, 0.0), dynamic(cube()))?;
    for steps in [5, 150] {
        engine.steps(steps)?;
        let touching =
            engine.collider(lower)?.contacts().iter().map(|touch| touch.other.entity).collect::<Vec<_>>();
        equal("what touches the lower cube, awake and asleep", touching, [ground, upper])?;
    }
    Ok(())
}
