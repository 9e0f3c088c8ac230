//! Rule 40: a flat impact gives no spin and the right rebound, and a landing ends on the floor.

use std::f32::consts::FRAC_PI_4;

use physics_core::AxisLocks;

use super::survey::Form::*;
use super::survey::*;

const RESTITUTIONS: &[f32] = &[0.0, 0.3, 0.5, 0.8, 1.0];
const SPEEDS: &[f32] = &[2.0, 6.0, 20.0, 60.0, 200.0];

pub(super) fn register(suite: &mut Suite) {
    suite.survey_floors(40, "a_flat_impact_rebounds_without_spin_from", Floor::ALL, 25, rebounds);
    suite.survey_floors(40, "a_falling_body_does_not_sink_into", Floor::ALL, 8, lands);
    add_surveys!(suite, 40:
        a_flat_impact_between_two_bodies_shares_their_momentum_without_spin x 75,
        a_box_dropped_flat_bounces_straight_up_again_and_again x 12,
        an_impact_on_an_edge_gives_the_spin_of_its_lever x 8,
        a_flat_landing_beside_the_centre_of_mass_tips_a_body x 8,
    );
}

/// A shape whose lowest face or line is level, and right under its centre of mass, with the rotation for that.
fn flat_side_down(run: &mut Run<'_>, size: f32) -> Check<(ColliderShape, Quat)> {
    let (form, is_lying) = run.any(
        "form and lying",
        &[
            (Cube, false),
            (Plank, false),
            (Tile, false),
            (Cone, false),
            (Cylinder, false),
            (Cylinder, true),
            (Capsule, true),
        ],
    );
    Ok((form.shape(size, run)?, run.heading() * if is_lying { form.lying() } else { Quat::IDENTITY }))
}

/// After an impact at `speed`, a body of `size` has `velocity` and no spin.
#[track_caller]
fn leaves(engine: &Engine, body: Entity, velocity: Vec3, speed: f32, size: f32) -> Check {
    within(
        "the speed of its rim from spin",
        engine.spin(body).length() * 0.5 * size,
        ..0.05 + 0.005 * speed,
    )?;
    near("its velocity", engine.velocity(body), velocity, 0.05 + 0.02 * speed)
}

fn rebounds(run: &mut Run<'_>, floor: Floor) -> Check {
    let (speed, restitution) = (run.each("speed", SPEEDS), run.each("restitution", RESTITUTIONS));
    let (mut engine, size) = (floor.engine(run)?, run.any("size", &[0.1, 0.4, 2.0]));
    engine.physics_mut().set_gravity(Vec3::ZERO)?;
    let (shape, rotation) = flat_side_down(run, size)?;
    let falling = body(bouncy(shape, restitution)).with_continuous(run.either("continuous"));
    let gap = speed * DT * run.between(2.0, 3.0);
    let body =
        run.set_above(&mut engine, falling.with_linear_velocity(Vec3::NEG_Y * speed), rotation, gap)?;
    engine.run(10.0 * DT)?;
    leaves(&engine, body, Vec3::Y * speed * restitution, speed, size)
}

fn a_flat_impact_between_two_bodies_shares_their_momentum_without_spin(run: &mut Run<'_>) -> Check {
    let (speed, restitution) = (run.each("speed", SPEEDS), run.each("restitution", RESTITUTIONS));
    let (size, mass) = (run.any("size", &[0.4, 2.0]), run.any("the target's mass", &[0.2, 1.0, 10.0]));
    let (shape, rotation) = flat_side_down(run, size)?;
    let target_size = size * run.any("the target's scale", &[1.0, 2.5]);
    let frame = Pose::new(run.point(5.0), if run.either("askew") { run.rotation() } else { Quat::IDENTITY });
    let (up, drift) = (frame.rotation * Vec3::Y, run.point(2.0));
    let height =
        reach_down(&shape.geometry, rotation) + 0.5 * target_size + speed * DT * run.between(2.0, 3.0);
    let is_continuous = speed * DT > 0.1 * size || run.either("continuous");
    let striker = body(bouncy(shape, restitution))
        .with_continuous(is_continuous)
        .with_linear_velocity(drift - up * speed);
    let target = body(Cube.shape(target_size, run)?).with_mass(mass).with_linear_velocity(drift);

    let mut engine = weightless(run.subject)?;
    let [striker, target] = run.spawn_both(
        &mut engine,
        [(frame * Pose::new(Vec3::Y * height, rotation), striker), (frame, target)],
    )?;
    engine.run(10.0 * DT)?;
    let impulse = up * (1.0 + restitution) * speed * mass / (1.0 + mass);
    leaves(&engine, striker, drift - up * speed + impulse, speed, size)?;
    leaves(&engine, target, drift - impulse / mass, speed, target_size)
}

/// Each bounce reaches the square of the restitution times the height before it.
fn a_box_dropped_flat_bounces_straight_up_again_and_again(run: &mut Run<'_>) -> Check {
    let (restitution, drop) = (run.each("restitution", &[0.5, 0.7, 0.9]), run.between(1.5, 3.0));
    let (floor, shape, heading) = (run.any("floor", Floor::ALL), Cube.shape(0.4, run)?, run.heading());
    let mut engine = floor.engine(run)?;
    let block = run.set_above(&mut engine, body(bouncy(shape, restitution)), heading, drop)?;
    let start = engine.position(block);
    let heights = engine.record(4.5, |engine| engine.position(block).y - 0.2)?;
    let tops = heights.windows(3).filter(|it| it[0] < it[1] && it[1] >= it[2]).map(|it| it[1]);
    let tops: Vec<f32> = tops.take(2).collect();
    equal("the number of bounces seen", tops.len(), 2)?;
    for (before, top) in [(drop, tops[0]), (tops[0], tops[1])] {
        let expected = before * restitution * restitution;
        near("the height of a bounce", top, expected, 0.03 + 0.1 * expected)?;
    }
    near("its place over the floor", engine.position(block).with_y(0.0), start.with_y(0.0), 0.1)
}

fn an_impact_on_an_edge_gives_the_spin_of_its_lever(run: &mut Run<'_>) -> Check {
    let (tilt, speed) = (run.between(0.3, 0.5), 2.0);
    let mut engine = Floor::Slab.engine(run)?;
    engine.physics_mut().set_gravity(Vec3::ZERO)?;
    let falling = body(bouncy(slippery(cube()), 0.5)).with_linear_velocity(Vec3::NEG_Y * speed);
    let gap = speed * DT * run.between(2.0, 3.0);
    let block = run.set_above(&mut engine, falling, Quat::from_rotation_z(tilt), gap)?;
    engine.run(5.0 * DT)?;
    // A cube of 1 kg and 1 m has an inertia of 1/6.
    let lever = 0.5_f32.sqrt() * (FRAC_PI_4 - tilt).sin();
    let spin = 6.0 * lever * 1.5 * speed / (1.0 + 6.0 * lever * lever);
    near("its spin", engine.spin(block), Vec3::NEG_Z * spin, 0.15 * spin)
}

/// It pivots on the ledge's edge, which is `lever` from its centre.
fn a_flat_landing_beside_the_centre_of_mass_tips_a_body(run: &mut Run<'_>) -> Check {
    let (lever, speed) = (run.between(0.15, 0.35), 2.0);
    let mut engine = weightless(run.subject)?;
    engine.put(Vec3::new(-2.0, -2.0, 0.0), fixed(ColliderShape::cuboid(Vec3::splat(4.0))))?;
    let falling = body(slippery(cube())).with_linear_velocity(Vec3::NEG_Y * speed);
    let block = engine.put(Vec3::new(lever, 0.5 + speed * DT * run.between(2.0, 3.0), 0.0), falling)?;
    engine.run(5.0 * DT)?;
    let give = 1.0 + 6.0 * lever * lever;
    let at_once = 6.0 * lever * speed / give;
    // For the 2.5 steps since, the edge has also held its centre on a circle of 0.5 m.
    let spin = at_once + 6.0 * lever * (0.5 * at_once * at_once / give) * 2.5 * DT;
    near("its spin", engine.spin(block), Vec3::NEG_Z * spin, 0.15 * spin)
}

fn lands(run: &mut Run<'_>, floor: Floor) -> Check {
    let (form, size) = (run.each("form", Form::COMMON), run.any("size", &[0.3, 1.0, 2.0]));
    let way = run.any("falling", &["locked upright", "upright", "askew"]);
    let drop = run.any("from about", &[0.5, 2.2, 8.0]) * run.between(0.9, 1.2);
    let (mut engine, shape) = (floor.engine(run)?, form.shape(size, run)?);
    let locks = if way == "locked upright" { AxisLocks::ROTATION } else { AxisLocks::NONE };
    let falling = dynamic(shape.clone()).with_locks(locks).with_continuous(run.either("continuous"));
    let rotation = if way == "askew" { run.rotation() } else { run.heading() };
    let body = run.set_above(&mut engine, falling, rotation, drop)?;
    within(
        "its lowest point",
        extent(engine.record(2.0, |engine| clearance(engine, body, &shape))?).0,
        -0.03..,
    )
}
