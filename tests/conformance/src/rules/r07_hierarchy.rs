//! Rule 7: teleports, destruction and disabling go down the hierarchy.

use std::f32::consts::FRAC_PI_2;

use EventKind::{TriggerEnter, TriggerExit};

use super::support::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 7:
        a_teleport_takes_descendants_along,
        a_teleport_takes_a_dynamic_child_along,
        a_teleport_pushes_nothing,
        a_new_parent_keeps_the_local_transform,
        destroying_takes_descendants_along,
        disabling_takes_descendants_along,
        a_disabled_body_waits_with_its_velocity,
    );
}

/// A root at the origin, a child without a collider at x = 1, and a grandchild at x = 2.
fn family(engine: &mut Engine, collider: Collider) -> Result<[Entity; 3], PhysicsError> {
    let [root, child] =
        [engine.create_entity(Transform::IDENTITY)?, engine.create_entity(at(1.0, 0.0, 0.0))?];
    let grandchild = engine.spawn(at(1.0, 0.0, 0.0), collider)?;
    engine.set_parent(grandchild, Some(child))?;
    engine.set_parent(child, Some(root))?;
    Ok([root, child, grandchild])
}

fn below(engine: &Engine, x: f32, z: f32) -> Result<Option<Entity>, PhysicsError> {
    Ok(engine.ray(Vec3::new(x, 50.0, z), Vec3::NEG_Y)?.map(|hit| hit.entity))
}

fn a_teleport_takes_descendants_along(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let [root, _, leaf] = family(&mut engine, kinematic(ball()))?;
    engine.spawn(at(10.0, 0.0, -2.0), zone())?;
    next_step("at first", &mut engine, &[])?;
    engine.set_position(root, Vec3::X * 10.0)?;
    engine.set_rotation(root, Quat::from_rotation_y(FRAC_PI_2))?;
    near("the grandchild", engine.position(leaf)?, Vec3::new(10.0, 0.0, -2.0), 1e-5)?;
    equal(
        "rays at its old and new place",
        [below(&engine, 2.0, 0.0)?, below(&engine, 10.0, -2.0)?],
        [None, Some(leaf)],
    )?;
    next_step("of arriving in a trigger", &mut engine, &[TriggerEnter]).map(drop)
}

fn a_teleport_takes_a_dynamic_child_along(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let [root, _, body] = family(&mut engine, floating(ball()).with_linear_velocity(Vec3::Z * 6.0))?;
    engine.steps(10)?;
    engine.set_position(root, Vec3::Y * 10.0)?;
    near("the body straight after", engine.position(body)?, Vec3::new(2.0, 10.0, 1.0), 1e-4)?;
    engine.steps(10)?;
    near("the body ten steps later", engine.position(body)?, Vec3::new(2.0, 10.0, 2.0), 1e-4)?;
    near("its local position", engine.transform(body)?.position, Vec3::new(1.0, 0.0, 2.0), 1e-4)
}

fn a_teleport_pushes_nothing(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let body = engine.spawn(Transform::IDENTITY, floating(cube()))?;
    let mover = engine.spawn(at(-1.2, 0.0, 0.0), kinematic(cube()))?;
    engine.step()?;
    for x in [1.2, 1.01] {
        engine.set_position(mover, Vec3::X * x)?;
        engine.steps(5)?;
        near(
            "the velocity of a body that was jumped over, or up to",
            engine.velocity(body)?,
            Vec3::ZERO,
            0.01,
        )?;
    }
    Ok(())
}

fn a_new_parent_keeps_the_local_transform(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let [_, _, leaf] = family(&mut engine, fixed(ball()))?;
    let frame = at(0.0, 0.0, 7.0).with_rotation(Quat::from_rotation_y(FRAC_PI_2));
    let other = engine.create_entity(frame.with_scale(Vec3::new(-2.0, 2.0, 2.0)))?;
    engine.set_parent(leaf, Some(other))?;
    equal("a ray at its place under the new parent", below(&engine, 0.0, 9.0)?, Some(leaf))?;
    engine.set_parent(leaf, None)?;
    equal("its world transform without a parent", engine.world_transform(leaf)?, at(1.0, 0.0, 0.0))?;
    engine.set_parent_in_place(leaf, Some(other))?;
    engine.set_position(other, Vec3::Z * 8.0)?;
    let world = engine.world_transform(leaf)?;
    near("its position, attached in place and then moved", world.position, Vec3::new(1.0, 0.0, 1.0), 1e-5)?;
    near("its rotation", world.rotation, Quat::IDENTITY, 1e-5)?;
    near("its scale", world.scale, Vec3::ONE, 1e-5)
}

fn destroying_takes_descendants_along(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let [root, child, leaf] = family(&mut engine, kinematic(ball()))?;
    let sibling = engine.spawn(at(5.0, 0.0, 0.0), fixed(ball()))?;
    engine.set_parent(sibling, Some(root))?;
    engine.destroy_entity(child)?;
    equal(
        "who lives",
        [root, child, leaf, sibling].map(|it| engine.is_alive(it)),
        [true, false, false, true],
    )?;
    equal("the root's children", engine.children(root)?.collect::<Vec<_>>(), [sibling])?;
    equal("rays at the two", [below(&engine, 2.0, 0.0)?, below(&engine, 5.0, 0.0)?], [None, Some(sibling)])
}

fn disabling_takes_descendants_along(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let [root, child, leaf] = family(&mut engine, kinematic(ball()))?;
    engine.spawn(at(2.0, 0.0, 0.0), zone())?;
    engine.step()?;
    engine.set_enabled(root, false)?;
    equal("a ray at the grandchild", below(&engine, 2.0, 0.0)?, None)?;
    next_step("of disabling the root", &mut engine, &[TriggerExit])?;
    engine.set_enabled(child, false)?;
    engine.set_enabled(root, true)?;
    next_step("while the child is off by itself", &mut engine, &[])?;
    engine.set_parent_in_place(leaf, Some(root))?;
    next_step("of leaving the disabled child", &mut engine, &[TriggerEnter])?;
    engine.set_parent_in_place(leaf, Some(child))?;
    next_step("of joining it again", &mut engine, &[TriggerExit])?;
    engine.set_position(child, Vec3::X * 7.0)?;
    engine.set_enabled(child, true)?;
    equal("a ray where it was put while off", below(&engine, 8.0, 0.0)?, Some(leaf))
}

fn a_disabled_body_waits_with_its_velocity(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let [root, _, body] = family(&mut engine, dynamic(ball()))?;
    engine.steps(30)?;
    let before = engine.position(body)?;
    engine.set_enabled(root, false)?;
    engine.steps(30)?;
    equal("its position while off", engine.position(body)?, before)?;
    engine.set_enabled(root, true)?;
    engine.steps(30)?;
    near("its velocity after 1 s of falling in all", engine.velocity(body)?.y, -G, 1e-3)
}
