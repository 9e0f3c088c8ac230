//! Rule 39: round, sharp and flat bodies come to rest on top of the floor.

use physics_core::AxisLocks;

use super::survey::Form::*;
use super::survey::*;

pub(super) fn register(suite: &mut Suite) {
    suite.survey_floors(39, "a_round_body_laid_on_its_side_sleeps_on", Floor::ALL, 8, lies_still);
    suite.survey_floors(39, "a_tumbling_round_body_only_loses_energy_on", Floor::ALL, 4, |run, floor| {
        settles(run, floor, &[Cylinder, Capsule, Cone, Coin])
    });
    suite.survey_floors(39, "a_sharp_or_flat_hull_only_loses_energy_on", Floor::ALL, 6, |run, floor| {
        settles(run, floor, &[Shard, Splinter, Sheet])
    });
    suite.survey_floors(39, "a_sheet_dropped_on_its_edge_does_not_lodge_in", Floor::OF_TRIANGLES, 8, topples);
    suite.survey_floors(39, "a_small_ball_keeps_rolling_fast_on", Floor::ALL, 3, rolls_on);
    add_surveys!(suite, 39: a_body_stands_on_a_mesh_much_finer_than_itself x 20);
    add_surveys!(suite, 39: a_body_does_not_lodge_in_a_mesh_that_is_too_steep_to_hold_it x 9);
}

/// A level floor pushes straight up, so nothing drives it along, even when it is dropped level.
fn lies_still(run: &mut Run<'_>, floor: Floor) -> Check {
    let (form, drop) = run.each(
        "form and drop",
        &[(Cylinder, 0.0), (Log, 0.0), (Capsule, 0.0), (Cone, 0.0), (Cylinder, 0.2), (Capsule, 0.2)],
    );
    let size = run.any("size", &[0.066, 0.15, 0.6]);
    let (mut engine, shape) = (floor.engine(run)?, form.shape(size, run)?);
    let lying = run.heading() * form.lying() * run.heading();
    let body = run.set_above(&mut engine, dynamic(shape.clone()), lying, drop)?;
    let start = engine.position(body) - Vec3::Y * drop;
    engine.run(5.0)?;
    near("where it is after 5 s", engine.position(body), start, 2.0 * slack(size))?;
    holds("it sleeps after 5 s", engine.is_asleep(body))
}

/// The height to which all its energy would lift it.
fn energy_height(engine: &Engine, body: Entity) -> f32 {
    let mass = engine.collider(body).unwrap().mass_properties();
    let spin = (engine.rotation(body) * mass.inertia_rotation).inverse() * engine.spin(body);
    let twice_kinetic = engine.velocity(body).length_squared() + spin.dot(mass.inertia * spin) / mass.mass;
    center_of(engine, body).y + twice_kinetic / (2.0 * G)
}

/// With friction and no bounce it ends asleep on the floor. One that can roll is damped, or it would roll on.
fn settles(run: &mut Run<'_>, floor: Floor, forms: &[Form]) -> Check {
    let (form, size) = (run.each("form", forms), run.any("size", &[0.15, 0.5, 1.0]));
    let (mut engine, shape, askew) = (floor.engine(run)?, form.shape(size, run)?, run.rotation());
    let damping = if form.can_roll() { 3.0 } else { 0.05 };
    let body = run.set_above(&mut engine, dynamic(shape.clone()).with_damping(0.0, damping), askew, 1.0)?;
    let mut least = energy_height(&engine, body);
    while !engine.is_asleep(body) {
        within("the seconds until it sleeps", engine.step_count() as f32 * DT, ..15.0)?;
        engine.step()?;
        let energy = energy_height(&engine, body);
        // Being lifted out of the floor by what rule 40 allows is no gain.
        within(
            format_args!("its gain in step {}, as a height", engine.step_count()),
            energy - least,
            ..0.03,
        )?;
        least = least.min(energy);
    }
    near("the height of its lowest point", clearance(&engine, body, &shape), 0.0, slack(size))
}

fn topples(run: &mut Run<'_>, floor: Floor) -> Check {
    let size = run.each("size", &[0.5, 2.0]);
    let (mut engine, shape) = (floor.engine(run)?, Sheet.shape(size, run)?);
    let steep = run.heading() * Quat::from_rotation_x(run.between(0.9, 1.4)) * run.heading();
    let body = run.set_above(&mut engine, dynamic(shape), steep, 0.3)?;
    engine.run(8.0)?;
    near("the height of its middle", engine.position(body).y, 0.0075 * size, 0.005 * size)?;
    holds("it sleeps after 8 s", engine.is_asleep(body))
}

/// Rolling without slipping or damping takes no energy. Each of these turns at about 400 rad/s.
fn rolls_on(run: &mut Run<'_>, floor: Floor) -> Check {
    let (radius, speed) = run.each("radius and speed", &[(0.008, 3.0), (0.02, 8.0), (0.03, 12.0)]);
    let (mut engine, velocity) = (floor.engine(run)?, run.heading() * Vec3::X * speed);
    let ball = dynamic(ColliderShape::sphere(radius)).with_damping(0.0, 0.0).with_linear_velocity(velocity);
    let ball = ball.with_angular_velocity(Vec3::Y.cross(velocity) / radius);
    let ball = run.set_above(&mut engine, ball, Quat::IDENTITY, 0.0)?;
    engine.run(2.0)?;
    near("its velocity after 2 s", engine.velocity(ball), velocity, 0.05 * speed)?;
    near("its height", engine.position(ball).y, radius, 0.005)
}

fn a_body_stands_on_a_mesh_much_finer_than_itself(run: &mut Run<'_>) -> Check {
    let form = run.each("form", &[Cylinder, Cone, Capsule, Tile, Cube]);
    let is_locked = run.each("locked upright", &[true, false]);
    let (cells, mut engine) = (run.any("cells in 3 m", &[15, 30]), run.subject.engine()?);
    engine.put(Vec3::ZERO, fixed(grid(3.0, cells, |_| false)))?;
    let shape = form.shape(0.8, run)?;
    let rotation = if form == Capsule && !is_locked { form.lying() } else { Quat::IDENTITY };
    // Half of them are right over a line of the grid.
    let place = run.point(0.4);
    let place = if run.either("on the grid") { (place * 10.0).round() / 10.0 } else { place };
    let start = posed(place.with_y(reach_down(&shape.geometry, rotation) + 0.05), rotation);
    let locks = if is_locked { AxisLocks::ROTATION } else { AxisLocks::NONE };
    let body = engine.spawn(start, dynamic(shape.clone()).with_locks(locks))?;
    engine.run(0.5)?;
    within(
        "its lowest point",
        extent(engine.record(2.0, |engine| clearance(engine, body, &shape))?).0,
        -0.01..,
    )?;
    holds("it sleeps", engine.is_asleep(body))
}

/// Friction's impulse is at most its coefficient times the normal impulse, however the body tumbles.
fn a_body_does_not_lodge_in_a_mesh_that_is_too_steep_to_hold_it(run: &mut Run<'_>) -> Check {
    let (form, size) = (run.each("form", &[MeshCube, Rock, Shard]), run.any("size", &[0.3, 1.0]));
    let (slope, mut engine) = (Quat::from_rotation_x(run.between(0.7, 0.8)), run.subject.engine()?);
    engine.spawn(posed(Vec3::ZERO, slope), fixed(grid(24.0, 60, |_| false)))?;
    let (normal, downhill) = (slope * Vec3::Y, slope * Vec3::Z);
    let (shape, start) = (form.shape(size, run)?, posed(normal * (size + 0.7), run.rotation()));
    let body = engine.spawn(start, dynamic(shape).with_damping(0.0, 0.0))?;
    engine.run(1.5)?;
    let from_the_slope = engine.velocity(body) + Vec3::Y * G * 1.5;
    let most = Material::default().dynamic_friction * from_the_slope.dot(normal);
    within("the speed that friction took", -from_the_slope.dot(downhill), ..1.05 * most)
}
