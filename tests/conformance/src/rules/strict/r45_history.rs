//! Rule 45: queries against the past.

use physics_core::TriggerMode;

use crate::rules::support::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 45:
        a_ray_meets_a_runner_where_it_was_and_a_wall_where_it_is,
        every_query_gives_what_it_gave_at_that_step,
        a_child_swings_along_the_arc_between_two_steps,
        the_destroyed_are_there_and_the_newcomers_are_not,
        a_shape_is_as_it_was_before_an_edit,
        a_tie_goes_to_the_lower_shape_whether_it_is_tracked_or_not,
        a_step_that_is_not_kept_is_named,
        the_past_follows_the_origin,
        a_replay_has_the_same_past,
    );
}

/// A tracked ball that is at x = n after step n, having run for 10 steps.
fn runner(subject: &Subject) -> Check<(Engine, Entity)> {
    let mut engine = subject.engine()?;
    let runner = engine.spawn(Transform::IDENTITY, kinematic(ball()).with_linear_velocity(Vec3::X / DT))?;
    engine.track_history(runner)?;
    engine.steps(10)?;
    Ok((engine, runner))
}

/// A ray along Z through (x, 0, 0), from 5 m before it.
fn shot(engine: &Engine, step: u64, share: f32, x: f32) -> Check<Option<Hit>> {
    let ray = Ray::new(Vec3::new(x, 0.0, -5.0), Vec3::Z);
    Ok(engine.physics().between_steps(step, share)?.raycast(ray, 99.0, &QueryFilter::default())?)
}

fn a_ray_meets_a_runner_where_it_was_and_a_wall_where_it_is(subject: &Subject) -> Check {
    let (mut engine, runner) = runner(subject)?;
    let wall = engine.spawn(at(6.0, 0.0, -2.0), fixed(ball()))?;
    let hash = engine.state_hash();
    for (step, share) in [(1, 0.0), (3, 0.25), (9, 1.0), (10, 0.0)] {
        let hit = some("the hit", shot(&engine, step, share, step as f32 + share)?)?;
        equal("the entity", hit.entity, runner)?;
        near("the distance", hit.distance, 4.5, RAY_ERROR)?;
    }
    equal("a hit where it is now", shot(&engine, 3, 0.0, 10.0)?, None)?;
    equal("what is in the way", shot(&engine, 6, 0.0, 6.0)?.map(|hit| hit.entity), Some(wall))?;
    equal("the hash", engine.state_hash(), hash)
}

/// Every query of a `PhysicsManager` or a `Past`, as text, which tells every bit.
macro_rules! ask_all {
    ($world:expr, $filter:expr, $has_shape_queries:expr) => {{
        let (world, filter, start, probe) =
            ($world, $filter, Vec3::new(-4.0, 0.3, 0.1), ColliderShape::sphere(1.5));
        let (ray, point) = (Ray::new(start, Vec3::X), Vec3::new(0.2, 0.3, 0.1));
        let rays = (
            (
                world.raycast(ray, 99.0, filter)?,
                world.raycast_any(ray, 3.0, filter)?,
                world.raycast_all(ray, 99.0, filter)?,
            ),
            (world.raycast_between(point, start, filter)?, world.raycast_batch(&[ray; 2], 99.0, filter)?),
        );
        let mut text = format!("{rays:?}");
        if $has_shape_queries {
            let casts = (
                world.cast_shape(&probe, start, Vec3::X, 99.0, filter)?,
                world.cast_shape_any(&probe, start, Vec3::X, 1.0, filter)?,
                world.cast_shape_all(&probe, start, Vec3::X, 99.0, filter)?,
                world.cast_shape_batch(
                    &probe,
                    &[(start.into(), Vec3::X), (point.into(), Vec3::Y)],
                    99.0,
                    filter,
                )?,
                world.overlap_shape_batch(&probe, &[start.into(), point.into()], filter)?,
            );
            let by_shape =
                (world.overlap_shape(&probe, point, filter)?, world.penetrations(&probe, point, filter)?);
            let by_point = (world.overlap_point(point, filter)?, world.closest_point(start, 99.0, filter)?);
            text += &format!("{casts:?} {by_shape:?} {by_point:?}");
        }
        text
    }};
}

fn every_query_gives_what_it_gave_at_that_step(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let has_shape_queries = engine.physics().supports(Feature::ShapeQueries);
    engine.spawn(at(1.0, 0.0, 0.0), fixed(cube()))?;
    let mover =
        if engine.physics().supports(Feature::Dynamics) { floating(cube()) } else { kinematic(cube()) };
    let player = engine
        .spawn(at(-1.5, 0.0, 0.0), mover.with_linear_velocity(Vec3::X).with_angular_velocity(Vec3::ONE))?;
    let head = engine.spawn(at(0.0, 0.8, 0.0), kinematic(ball().with_trigger(true)))?;
    engine.set_parent(head, Some(player))?;
    engine.set_scale(player, Vec3::splat(1.2))?;
    engine.track_history(player)?;
    let all = QueryFilter::default().with_triggers(TriggerMode::Include);
    let filters = [
        QueryFilter::default(),
        all.clone().skipping(player),
        all.clone().skipping_with_descendants(player),
        all,
    ];

    let mut answers = Vec::new();
    for _ in 0..50 {
        engine.step()?;
        for filter in &filters {
            answers.push((
                engine.step_count(),
                filter,
                ask_all!(engine.physics(), filter, has_shape_queries),
            ));
        }
    }
    answers.into_iter().try_for_each(|(step, filter, then)| {
        equal(
            format_args!("the answers of step {step}"),
            ask_all!(engine.physics().at_step(step)?, filter, has_shape_queries),
            then,
        )
    })
}

fn a_child_swings_along_the_arc_between_two_steps(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let (arm, hand) =
        (engine.create_entity(Transform::IDENTITY)?, engine.spawn(at(2.0, 0.0, 0.0), kinematic(ball()))?);
    engine.set_parent(hand, Some(arm))?;
    engine.track_history(arm)?;
    for angle in [-1.0, 1.0] {
        engine.set_rotation(arm, Quat::from_rotation_z(angle))?;
        engine.step()?;
    }
    let halfway = some("its transform", engine.physics().between_steps(1, 0.5)?.transform(hand))?;
    near("the hand", halfway.position, Vec3::X * 2.0, 1e-4)?;
    near("the distance", some("the hit", shot(&engine, 1, 0.5, 2.0)?)?.distance, 4.5, RAY_ERROR)
}

fn the_destroyed_are_there_and_the_newcomers_are_not(subject: &Subject) -> Check {
    let (mut engine, runner) = runner(subject)?;
    engine.destroy_entity(runner)?;
    // It takes the runner's slot.
    let newcomer = engine.spawn(at(20.0, 0.0, 0.0), kinematic(ball()))?;
    engine.track_history(newcomer)?;
    engine.step()?;
    let met = |step, x| shot(&engine, step, 0.0, x).map(|hit| hit.map(|hit| hit.entity));
    equal("those met in step 10", [met(10, 10.0)?, met(10, 20.0)?], [Some(runner), None])?;
    equal("those met in step 11", [met(11, 10.0)?, met(11, 20.0)?], [None, Some(newcomer)])
}

fn a_shape_is_as_it_was_before_an_edit(subject: &Subject) -> Check {
    let (mut engine, runner) = runner(subject)?;
    engine.shape_mut(engine.first_shape(runner)?)?.set_geometry(ColliderShape::sphere(2.0).geometry)?;
    engine.step()?;
    engine.set_enabled(runner, false)?;
    engine.step()?;
    near("the distance before", some("the hit", shot(&engine, 10, 0.0, 10.0)?)?.distance, 4.5, RAY_ERROR)?;
    near("the distance after", some("the hit", shot(&engine, 11, 0.0, 11.0)?)?.distance, 3.0, RAY_ERROR)?;
    equal("a hit while it was disabled", shot(&engine, 12, 0.0, 11.0)?, None)
}

fn a_tie_goes_to_the_lower_shape_whether_it_is_tracked_or_not(subject: &Subject) -> Check {
    for tracked in [[0, 2], [1, 2], [1, 0]] {
        let mut engine = subject.engine()?;
        let twins = (0..3)
            .map(|_| engine.spawn(Transform::IDENTITY, fixed(ball())))
            .collect::<Result<Vec<_>, _>>()?;
        tracked.into_iter().try_for_each(|twin| engine.track_history(twins[twin]))?;
        engine.step()?;
        equal("the entity", some("the hit", shot(&engine, 1, 0.0, 0.0)?)?.entity, twins[0])?;
    }
    Ok(())
}

fn a_step_that_is_not_kept_is_named(subject: &Subject) -> Check {
    let refusal = |engine: &Engine, step, share| {
        engine.physics().between_steps(step, share).err().map(|it| it.to_string())
    };
    let message = some("the error", refusal(&subject.engine()?, 0, 0.0))?;
    holds("it says that there is no history", message.contains("is empty"))?;
    let (mut engine, _) = runner(subject)?;
    engine.set_history_length(4)?;
    equal("the steps kept", engine.physics().history_steps(), Some(7..=10))?;
    for (step, share, named) in [(6, 0.0, 6), (6, 0.5, 6), (10, 0.5, 11), (u64::MAX, 1.0, u64::MAX)] {
        let expected = format!("step {named} is not in the history, which has steps 7 to 10");
        equal("the error", refusal(&engine, step, share), Some(expected))?;
    }
    holds("a share that is no number is refused", refusal(&engine, 8, f32::NAN).is_some())
}

fn the_past_follows_the_origin(subject: &Subject) -> Check {
    let (mut engine, _) = runner(subject)?;
    engine.shift_origin(Vec3::X * 100.0)?;
    near("the distance", some("the hit", shot(&engine, 4, 0.0, -96.0)?)?.distance, 4.5, RAY_ERROR)
}

fn a_replay_has_the_same_past(subject: &Subject) -> Check {
    let (mut engine, runner) = runner(subject)?;
    let snapshot = engine.snapshot();
    let play_on = |engine: &mut Engine| -> Check<_> {
        engine.steps(10)?;
        Ok((shot(engine, 5, 0.0, 5.2)?, some("the hit", shot(engine, 15, 0.5, 15.2)?)?, engine.state_hash()))
    };
    let first = play_on(&mut engine)?;
    engine.restore(&snapshot)?;
    equal("the steps kept", engine.physics().history_steps(), Some(1..=10))?;
    engine.set_position(runner, Vec3::Y * 50.0)?;
    engine.steps(100)?;
    engine.restore(&snapshot)?;
    equal("the answers and the hash", play_on(&mut engine)?, first)
}
