//! Rule 13: the order of events. Also a model of all trigger events, against which random edits are checked.

use std::collections::BTreeSet;

use EventKind::{CollisionEnter, CollisionExit, TriggerEnter, TriggerExit};
use fastrand::Rng;

use super::support::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 13: exits_come_before_enters_and_triggers_before_collisions, events_are_in_order_of_shape_ids);
    add_cases!(suite, 11: random_edits_give_the_events_of_brute_force);
}

fn exits_come_before_enters_and_triggers_before_collisions(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    for x in [9.0, 0.0] {
        engine.spawn(at(x, -0.5, 0.0), fixed(cube()))?;
        engine.spawn(at(x, 0.5, 0.0), zone())?;
    }
    let body = engine.spawn(at(0.0, 0.499, 0.0), dynamic(ball()))?;
    next_step("of arriving", &mut engine, &[TriggerEnter, CollisionEnter])?;
    engine.set_position(body, Vec3::new(9.0, 0.499, 0.0))?;
    next_step("of moving on", &mut engine, &[TriggerExit, CollisionExit, TriggerEnter, CollisionEnter])
        .map(drop)
}

fn events_are_in_order_of_shape_ids(subject: &Subject) -> Check {
    let (mut rng, mut engine) = (Rng::with_seed(13), subject.engine()?);
    for _ in 0..12 {
        let position = super::samples::random_point(&mut rng, 0.25);
        engine.spawn(Transform::from_position(position), kinematic(ball().with_trigger(true)))?;
    }
    let pairs =
        engine.steps(1)?.iter().map(|event| (event.first.shape, event.second.shape)).collect::<Vec<_>>();
    equal("the pairs among twelve triggers", pairs.len(), 66)?;
    holds(format_args!("{pairs:?} is sorted"), pairs.is_sorted() && pairs.iter().all(|(a, b)| a < b))
}

/// Balls of radius 0.6 on whole coordinates either overlap by 0.2 m or more, or miss by as much.
fn random_edits_give_the_events_of_brute_force(subject: &Subject) -> Check {
    let mut total = 0;
    for seed in 0..6 {
        let (mut rng, mut engine) = (Rng::with_seed(seed), subject.engine()?);
        let mut before = BTreeSet::new();
        for step in 1..=150 {
            for _ in 0..rng.usize(..8) {
                edit(&mut engine, &mut rng)?;
            }
            let events = engine.steps(1)?;
            let now = overlapping(&engine)?;
            let exits = before.difference(&now).map(|&pair| (TriggerExit, pair));
            let expected =
                exits.chain(now.difference(&before).map(|&pair| (TriggerEnter, pair))).collect::<Vec<_>>();
            let key = |it: &Event| {
                (it.kind, (it.first.shape.min(it.second.shape), it.first.shape.max(it.second.shape)))
            };
            equal(
                format_args!("step {step} of program {seed}"),
                events.iter().map(key).collect::<Vec<_>>(),
                expected,
            )?;
            (before, total) = (now, total + events.len());
        }
    }
    within("the number of events compared", total, 500..)
}

fn edit(engine: &mut Engine, rng: &mut Rng) -> Result<(), PhysicsError> {
    let cell = Vec3::new(rng.u8(..3).into(), rng.u8(..2).into(), rng.u8(..2).into());
    let filter = CollisionFilter::new(rng.u32(1..4), rng.u32(1..4)).with_group(rng.i32(-1..2));
    let shape = ColliderShape::sphere(0.6).with_trigger(rng.bool()).with_filter(filter);
    let kind = if rng.u8(..3) == 0 { ColliderKind::Static } else { ColliderKind::Kinematic };
    let entities = engine.entities().collect::<Vec<_>>();
    if entities.len() < 10 {
        return engine.spawn(Transform::from_position(cell), Collider::new(kind).with_shape(shape)).map(drop);
    }
    let [entity, other] = [(); 2].map(|()| entities[rng.usize(..entities.len())]);
    let own = rng.choice(engine.collider(entity)?.shapes());
    match (rng.u8(..12), own) {
        (0, _) => engine.destroy_entity(entity),
        (1, _) => engine.set_enabled(entity, rng.u8(..3) > 0),
        (2, _) => engine.collider_mut(entity)?.set_kind(kind),
        (3, _) if engine.children(entity)?.count() == 0 && entity != other => {
            engine.set_parent_in_place(entity, Some(other))
        }
        (4, _) if entity != other => engine.physics_mut().set_pair_ignored(entity, other, rng.bool()),
        (5, _) | (_, None) => {
            engine.collider_mut(entity)?.add_shape(shape.with_position(cell - 1.0)).map(drop)
        }
        (6, Some(own)) => engine.collider_mut(entity)?.remove_shape(own).map(drop),
        (7, Some(own)) => engine.shape_mut(own)?.set_filter(filter),
        (8, Some(own)) => engine.shape_mut(own)?.set_trigger(rng.bool()),
        (9, Some(own)) => engine.shape_mut(own)?.set_position(cell - 1.0),
        (10, _) if engine.collider(entity)?.kind() == ColliderKind::Kinematic => {
            engine.collider_mut(entity)?.move_to(cell, Quat::IDENTITY)
        }
        _ => engine.set_world_pose(entity, cell.into()),
    }
}

fn overlapping(engine: &Engine) -> Result<BTreeSet<(ShapeId, ShapeId)>, PhysicsError> {
    let mut balls = Vec::new();
    for entity in engine.entities().filter(|&entity| engine.is_active(entity) == Ok(true)) {
        let collider = engine.collider(entity)?;
        for id in collider.shapes() {
            let shape = engine.shape(id)?;
            balls.push((shape, engine.position(entity)? + shape.position, collider.kind()));
        }
    }
    let mut pairs = BTreeSet::new();
    for (a, a_center, a_kind) in &balls {
        for (b, b_center, b_kind) in
            balls.iter().filter(|(b, ..)| a.id() < b.id() && a.entity() != b.entity())
        {
            if a_center.distance(*b_center) < 1.2
                && (a.is_trigger || b.is_trigger)
                && [*a_kind, *b_kind] != [ColliderKind::Static; 2]
                && a.filter.agrees_with(b.filter)
                && !engine.physics().is_pair_ignored(a.entity(), b.entity())
            {
                pairs.insert((a.id(), b.id()));
            }
        }
    }
    Ok(pairs)
}
