//! Rule 15: continuous colliders and the triggers on their way.

use EventKind::{TriggerEnter, TriggerExit};

use super::samples::{add_per_kind, sample};
use super::support::*;

const CROSSING: [EventKind; 2] = [TriggerEnter, TriggerExit];

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 15:
        a_velocity_crosses_a_thin_trigger,
        a_body_crosses_a_thin_trigger,
        move_to_and_a_moving_parent_cross_it_too,
        a_teleport_across_it_gets_nothing,
        a_fast_trigger_crosses_a_thin_solid,
        what_is_beside_the_path_or_filtered_out_is_not_crossed,
        ending_inside_gives_one_enter_and_one_exit,
        a_trigger_that_travels_along_is_not_crossed,
        a_trigger_that_comes_the_other_way_is_crossed,
        a_swung_blade_crosses_what_is_on_its_arc,
    );
    add_per_kind(suite, 15, "a_bullet_crosses_a", |kind| kind != ShapeKind::Plane, crosses_kind);
}

/// It goes 3.3 m in a step.
fn bullet() -> Collider {
    kinematic(ColliderShape::sphere(0.05)).with_continuous(true).with_linear_velocity(Vec3::X * 200.0)
}

fn pane() -> ColliderShape {
    ColliderShape::cuboid(Vec3::new(0.04, 2.0, 2.0)).with_trigger(true)
}

/// Fires `collider` from the origin at `target` 5 m away, and checks the second of three steps.
#[track_caller]
fn fire(
    subject: &Subject,
    collider: Collider,
    target: Collider,
    expected: &[EventKind],
) -> Check<Vec<Event>> {
    let mut engine = subject.engine()?;
    engine.spawn(at(5.0, 0.0, 0.0), target)?;
    engine.spawn(Transform::IDENTITY, collider)?;
    next_step("on the way", &mut engine, &[])?;
    let events = next_step("of passing", &mut engine, expected)?;
    next_step("beyond", &mut engine, &[]).map(|_| events)
}

fn a_velocity_crosses_a_thin_trigger(subject: &Subject) -> Check {
    let events = fire(subject, bullet(), fixed(pane()), &CROSSING)?;
    equal("the flags", [events[0].is_first_enter, events[1].is_last_exit], [true; 2])?;
    fire(subject, bullet().with_continuous(false), fixed(pane()), &[]).map(drop)
}

fn a_body_crosses_a_thin_trigger(subject: &Subject) -> Check {
    subject.require(Feature::ShapeQueries)?;
    let mut body = bullet();
    body.kind = ColliderKind::Dynamic;
    fire(subject, body, fixed(pane()), &CROSSING).map(drop)
}

fn crosses_kind(subject: &Subject, kind: ShapeKind) -> Check {
    let facing = Quat::from_rotation_z(std::f32::consts::FRAC_PI_2);
    fire(subject, bullet(), fixed(sample(kind)?.with_trigger(true).with_rotation(facing)), &CROSSING)
        .map(drop)
}

fn move_to_and_a_moving_parent_cross_it_too(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.spawn(at(2.0, 0.0, 0.0), fixed(pane()))?;
    let mover = engine.spawn(Transform::IDENTITY, bullet())?;
    engine.collider_mut(mover)?.move_to(Vec3::X * 200.0 * DT, Quat::IDENTITY)?;
    next_step("of move_to", &mut engine, &CROSSING)?;
    let parent =
        engine.spawn(at(0.0, 9.0, 0.0), Collider::new_kinematic().with_linear_velocity(Vec3::X * -200.0))?;
    engine.set_parent_in_place(mover, Some(parent))?;
    next_step("of being carried back", &mut engine, &CROSSING).map(drop)
}

fn a_teleport_across_it_gets_nothing(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.spawn(at(5.0, 0.0, 0.0), fixed(pane()))?;
    let mover = engine.spawn(Transform::IDENTITY, bullet())?;
    engine.step()?;
    engine.set_position(mover, Vec3::X * 6.0)?;
    next_step("of a teleport in flight", &mut engine, &[]).map(drop)
}

fn a_fast_trigger_crosses_a_thin_solid(subject: &Subject) -> Check {
    let mut sensor = bullet();
    sensor.shapes[0].is_trigger = true;
    fire(subject, sensor, fixed(pane().with_trigger(false)), &CROSSING)?;
    fire(subject, bullet(), fixed(pane().with_trigger(false)), &[]).map(drop)
}

fn what_is_beside_the_path_or_filtered_out_is_not_crossed(subject: &Subject) -> Check {
    fire(subject, bullet(), fixed(pane().with_position(Vec3::Y * 1.08)), &[])?;
    fire(subject, bullet(), fixed(pane().with_position(Vec3::Y * 1.02)), &CROSSING)?;
    fire(subject, bullet(), fixed(pane().with_filter(CollisionFilter::new(1, 2))), &[])?;
    let (mut friend, filter) = (bullet(), CollisionFilter::new(2, 0).with_group(3));
    friend.shapes[0].filter = filter;
    fire(subject, friend, fixed(pane().with_filter(filter)), &CROSSING).map(drop)
}

fn ending_inside_gives_one_enter_and_one_exit(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.spawn(at(200.0 * DT, 0.0, 0.0), fixed(pane()))?;
    engine.spawn(Transform::IDENTITY, bullet())?;
    next_step("of ending a step inside", &mut engine, &[TriggerEnter])?;
    next_step("of going on", &mut engine, &[TriggerExit])?;
    next_step("beyond", &mut engine, &[]).map(drop)
}

fn a_trigger_that_travels_along_is_not_crossed(subject: &Subject) -> Check {
    let escort = kinematic(pane().with_position(Vec3::X * -6.0)).with_linear_velocity(Vec3::X * 200.0);
    fire(subject, bullet(), escort, &[]).map(drop)
}

fn a_trigger_that_comes_the_other_way_is_crossed(subject: &Subject) -> Check {
    let oncoming = kinematic(pane().with_position(Vec3::X * 10.0)).with_linear_velocity(Vec3::X * -400.0);
    fire(subject, bullet(), oncoming, &CROSSING).map(drop)
}

fn a_swung_blade_crosses_what_is_on_its_arc(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let blade = ColliderShape::cuboid(Vec3::new(0.4, 0.02, 0.02)).with_position(Vec3::X * 2.0);
    let sword = engine.spawn(Transform::IDENTITY, kinematic(blade).with_continuous(true))?;
    let target = |engine: &mut Engine, radius: f32| {
        let position = Quat::from_rotation_y(1.0) * Vec3::X * radius;
        engine
            .spawn(Transform::from_position(position), fixed(ColliderShape::sphere(0.05).with_trigger(true)))
    };
    // The second lies on the chord of the swing, which the blade never visits.
    let [on_arc, _] = [target(&mut engine, 2.0)?, target(&mut engine, 1.08)?];
    engine.collider_mut(sword)?.move_to(Vec3::ZERO, Quat::from_rotation_y(2.0))?;
    equal("the trigger crossed", next_step("of the swing", &mut engine, &CROSSING)?[0].first.entity, on_arc)
}
