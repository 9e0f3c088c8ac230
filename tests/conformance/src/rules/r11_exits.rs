//! Rule 11: every enter gets its exit, and nothing else does.

use EventKind::{CollisionEnter, CollisionExit, TriggerEnter, TriggerExit};
use physics_core::ExitReason;

use super::support::*;

type Edit = fn(&mut Engine, Entity, ShapeId) -> Result<(), PhysicsError>;

/// Edits that end a pair in which the shape is the only trigger, or a solid on the only body.
const ENDINGS: [(&str, ExitReason, Edit); 8] = [
    ("leaving", ExitReason::Separated, |engine, entity, _| engine.set_position(entity, Vec3::Y * 9.0)),
    ("shrinking", ExitReason::Separated, |engine, _, shape| {
        engine.shape_mut(shape)?.set_geometry(ColliderShape::sphere(0.1).geometry)
    }),
    ("destroying", ExitReason::Destroyed, |engine, entity, _| engine.destroy_entity(entity)),
    ("disabling", ExitReason::Disabled, |engine, entity, _| engine.set_enabled(entity, false)),
    ("removing_the_shape", ExitReason::ShapeRemoved, |engine, entity, shape| {
        engine.collider_mut(entity)?.remove_shape(shape).map(drop)
    }),
    ("removing_the_collider", ExitReason::ShapeRemoved, |engine, entity, _| {
        engine.remove_collider(entity).map(drop)
    }),
    ("changing_the_filter", ExitReason::FilterChanged, |engine, _, shape| {
        engine.shape_mut(shape)?.set_filter(CollisionFilter::new(1, 2))
    }),
    ("turning_static", ExitReason::KindChanged, |engine, entity, _| {
        engine.collider_mut(entity)?.set_kind(ColliderKind::Static)
    }),
];

/// Edits after which the same two shapes still touch.
const NON_EVENTS: [(&str, Edit); 7] = [
    ("off_and_on", |engine, entity, _| {
        [false, true].into_iter().try_for_each(|on| engine.set_enabled(entity, on))
    }),
    ("zero_scale_and_back", |engine, entity, _| {
        [Vec3::ZERO, Vec3::ONE].into_iter().try_for_each(|scale| engine.set_scale(entity, scale))
    }),
    ("away_and_back", |engine, entity, _| {
        [Vec3::Y * 9.0, engine.position(entity)?]
            .into_iter()
            .try_for_each(|to| engine.set_position(entity, to))
    }),
    ("a_filter_and_back", |engine, _, shape| {
        [0, 1]
            .into_iter()
            .try_for_each(|mask| engine.shape_mut(shape)?.set_filter(CollisionFilter::new(1, mask)))
    }),
    ("the_trigger_flag_and_back", |engine, _, shape| {
        let flag = engine.shape(shape)?.is_trigger;
        [!flag, flag].into_iter().try_for_each(|flag| engine.shape_mut(shape)?.set_trigger(flag))
    }),
    ("static_and_back", |engine, entity, _| {
        let mut collider = engine.collider_mut(entity)?;
        [ColliderKind::Static, collider.kind()].into_iter().try_for_each(|kind| collider.set_kind(kind))
    }),
    ("a_resize", |engine, _, shape| {
        engine.shape_mut(shape)?.set_geometry(ColliderShape::cuboid(Vec3::new(2.0, 1.0, 2.0)).geometry)
    }),
];

pub(super) fn register(suite: &mut Suite) {
    for (sort, is_trigger) in [("an_overlap", true), ("a_contact", false)] {
        for (name, reason, edit) in ENDINGS {
            suite.add(11, format!("{name}_ends_{sort}"), move |subject| {
                ends(subject, is_trigger, reason, edit)
            });
        }
        for (name, edit) in NON_EVENTS {
            suite.add(11, format!("{name}_keeps_{sort}"), move |subject| keeps(subject, is_trigger, edit));
        }
    }
    add_cases!(suite, 11:
        turning_solid_ends_an_overlap,
        the_trigger_flag_trades_a_contact_for_an_overlap,
        a_new_entity_in_the_same_slot_is_a_new_pair,
        what_comes_and_goes_between_steps_raises_nothing,
        only_the_outermost_enter_and_exit_are_flagged,
        a_bouncing_ball_alternates,
    );
}

/// A cube on the ground, as a kinematic trigger slightly in it or as a body, after its enter.
fn touching(subject: &Subject, is_trigger: bool) -> Check<(Engine, Entity, Event)> {
    let mut engine = subject.engine()?;
    let ground = engine.ground()?;
    let entity = match is_trigger {
        true => engine.spawn(at(0.0, 0.4, 0.0), kinematic(cube().with_trigger(true).with_tag(3)))?,
        false => engine.spawn(at(0.0, 0.5, 0.0), dynamic(cube().with_tag(3)))?,
    };
    engine.set_user_data(ground, 10)?;
    engine.set_user_data(entity, 20)?;
    let enter = only("the events of touching", &engine.steps(5)?)?;
    equal(
        "the enter",
        (enter.kind, enter.reason),
        (if is_trigger { TriggerEnter } else { CollisionEnter }, None),
    )?;
    Ok((engine, entity, enter))
}

fn ends(subject: &Subject, is_trigger: bool, reason: ExitReason, edit: Edit) -> Check {
    // The wait is long enough for a body to fall asleep.
    for wait in [0, 90] {
        let (mut engine, entity, enter) = touching(subject, is_trigger)?;
        equal("the events of waiting", kinds(&engine.steps(wait)?), [])?;
        engine.set_user_data(entity, 21)?;
        let shape = engine.first_shape(entity)?;
        edit(&mut engine, entity, shape)?;
        let exit =
            next_step("of the edit", &mut engine, &[if is_trigger { TriggerExit } else { CollisionExit }])?
                [0];
        equal("the reason", exit.reason, Some(reason))?;
        equal("the shapes", [exit.first.shape, exit.second.shape], [enter.first.shape, enter.second.shape])?;
        let Touch { own, other, .. } = some("the edited entity's side", exit.seen_from(entity))?;
        equal("the user data and the tag", [own.user_data, other.user_data, own.tag], [21, 10, 3])?;
        equal(
            "the flags",
            [enter.is_first_enter, exit.is_first_enter, exit.is_last_exit],
            [true, false, true],
        )?;
        next_step("after the exit", &mut engine, &[])?;
    }
    Ok(())
}

fn keeps(subject: &Subject, is_trigger: bool, edit: Edit) -> Check {
    for wait in [0, 90] {
        let (mut engine, entity, enter) = touching(subject, is_trigger)?;
        engine.steps(wait)?;
        let shape = engine.first_shape(entity)?;
        edit(&mut engine, entity, shape)?;
        equal("the events of the edit", kinds(&engine.steps(5)?), [])?;
        let ground = some("the ground", enter.other(entity))?;
        [false, true].into_iter().try_for_each(|on| engine.set_enabled(ground, on))?;
        equal("the events of switching the ground off and on", kinds(&engine.steps(5)?), [])?;
        engine.set_position(entity, Vec3::Y * 9.0)?;
        next_step(
            "of leaving at last",
            &mut engine,
            &[if is_trigger { TriggerExit } else { CollisionExit }],
        )?;
    }
    Ok(())
}

fn turning_solid_ends_an_overlap(subject: &Subject) -> Check {
    ends(subject, true, ExitReason::TriggerChanged, |engine, _, shape| {
        engine.shape_mut(shape)?.set_trigger(false)
    })
}

fn the_trigger_flag_trades_a_contact_for_an_overlap(subject: &Subject) -> Check {
    let (mut engine, entity, _) = touching(subject, false)?;
    engine.set_position(entity, Vec3::Y * 0.48)?;
    for (is_trigger, expected) in
        [(true, [CollisionExit, TriggerEnter]), (false, [TriggerExit, CollisionEnter])]
    {
        engine.shape_mut(engine.first_shape(entity)?)?.set_trigger(is_trigger)?;
        let events = next_step("of the change", &mut engine, &expected)?;
        equal("the reason", events[0].reason, Some(ExitReason::TriggerChanged))?;
    }
    Ok(())
}

fn a_new_entity_in_the_same_slot_is_a_new_pair(subject: &Subject) -> Check {
    let (mut engine, mut entity, _) = touching(subject, true)?;
    for _ in 0..3 {
        let (transform, collider) = (engine.transform(entity)?, engine.collider(entity)?.definition());
        engine.destroy_entity(entity)?;
        let heir = engine.spawn(transform, collider)?;
        equal("the heir's pairs before a step", engine.collider(heir)?.overlaps(), [])?;
        let events = next_step("of the replacement", &mut engine, &[TriggerExit, TriggerEnter])?;
        equal("their triggers", [events[0].first.entity, events[1].first.entity], [entity, heir])?;
        equal("their flags", [events[0].is_last_exit, events[1].is_first_enter], [true, true])?;
        equal("the heir's user data", events[1].first.user_data, 0)?;
        entity = heir;
    }
    Ok(())
}

fn what_comes_and_goes_between_steps_raises_nothing(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.spawn(Transform::IDENTITY, zone())?;
    let visitor = engine.spawn(Transform::IDENTITY, kinematic(ball()).with_linear_velocity(Vec3::X))?;
    engine.destroy_entity(visitor)?;
    next_step("of a visitor that never saw a step", &mut engine, &[]).map(drop)
}

fn only_the_outermost_enter_and_exit_are_flagged(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let rooms = [0.0, 1.0, 5.0].map(|x| cube().with_trigger(true).with_position(Vec3::X * x));
    engine.spawn(Transform::IDENTITY, Collider::new_static().with_shapes(rooms))?;
    let visitor = engine.spawn(Transform::IDENTITY, kinematic(ColliderShape::sphere(0.2)))?;
    let walk: [(f32, &[(EventKind, bool)]); 6] = [
        (0.0, &[(TriggerEnter, true)]),
        (0.5, &[(TriggerEnter, false)]),
        (5.0, &[(TriggerExit, false), (TriggerExit, false), (TriggerEnter, false)]),
        (9.0, &[(TriggerExit, true)]),
        (0.5, &[(TriggerEnter, true), (TriggerEnter, false)]),
        (9.0, &[(TriggerExit, false), (TriggerExit, true)]),
    ];
    for (x, expected) in walk {
        engine.set_position(visitor, Vec3::X * x)?;
        let flagged = engine.steps(1)?.into_iter().map(|it| (it.kind, it.is_first_enter || it.is_last_exit));
        equal(format_args!("the events and flags at x = {x}"), flagged.collect::<Vec<_>>(), expected)?;
    }
    Ok(())
}

fn a_bouncing_ball_alternates(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.ground()?;
    let bouncy = Material::new(0.6, 0.7).with_restitution_combine(physics_core::CombineMode::Maximum);
    let body = engine.spawn(at(0.0, 3.0, 0.0), dynamic(ball().with_material(bouncy)))?;
    let mut events = engine.steps(400)?;
    engine.destroy_entity(body)?;
    events.extend(engine.steps(1)?);
    within("the number of events", events.len(), 8..)?;
    equal("the events", kinds(&events), [CollisionEnter, CollisionExit].repeat(events.len() / 2))
}
