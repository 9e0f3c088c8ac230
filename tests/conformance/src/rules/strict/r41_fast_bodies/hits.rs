//! What a fast body has to hit.

use super::Form::*;
use super::*;

pub(super) fn register(suite: &mut Suite) {
    let kinds = [
        (ColliderKind::Static, "static"),
        (ColliderKind::Kinematic, "kinematic"),
        (ColliderKind::Dynamic, "dynamic"),
    ];
    for (kind, kind_name) in kinds {
        for target in ["wall", "ball", "hull", "mesh"] {
            let name = format!("a_bullet_hits_a_{kind_name}_{target}_and_does_not_hang");
            suite.survey(41, name, 30, move |run| is_stopped(run, kind, target));
        }
    }
    suite.survey_floors(
        41,
        "small_things_that_are_not_continuous_stay_above",
        Floor::ALL,
        4,
        |run, floor| {
            let (engine, thing) = (floor.engine(run)?, small_thing(run)?);
            stay_above(run, engine, thing, 0.0)
        },
    );
    add_surveys!(suite, 41:
        a_swinging_paddle_returns_a_ball x 60,
        small_things_stay_above_a_lift x 24,
        two_bullets_meet_head_on x 24,
    );
}

/// A continuous bullet of 20 g flies along X at the middle of a target that comes, waits or flees.
fn is_stopped(run: &mut Run<'_>, kind: ColliderKind, target: &str) -> Check {
    let (form, size) =
        run.each("bullet", &[(Ball, 0.01), (Cube, 0.04), (Cylinder, 0.02), (Rock, 0.05), (MeshCube, 0.04)]);
    let speed = run.each("speed", &[40.0, 100.0, 300.0]);
    let shape = match target {
        "wall" => ColliderShape::cuboid(Vec3::new(0.05, 3.0, 3.0)),
        "ball" => ball(),
        "hull" => ColliderShape::convex_hull(
            box_triangles(Vec3::new(-0.05, -1.0, -1.0), Vec3::new(0.05, 1.0, 1.0)).0,
        )?,
        _ => MeshCube.shape(1.0, run)?,
    };
    let mut collider = Collider::new(kind).with_shape(shape).with_mass(20.0);
    let mut target_speed = 0.0;
    if kind != ColliderKind::Static {
        target_speed = run.any("the target's speed", &[-12.0, -3.0, 0.0, 6.0]);
        collider = collider
            .with_linear_velocity(Vec3::X * target_speed)
            .with_continuous(run.either("continuous target"));
    }
    let muzzle = Pose::new(run.point(0.1).with_x(-3.0 - speed * DT * run.between(0.0, 1.0)), run.rotation());
    let bullet = dynamic(form.shape(size, run)?)
        .with_mass(0.02)
        .with_continuous(true)
        .with_linear_velocity(Vec3::X * speed);
    let mut engine = weightless(run.subject)?;
    let [target, bullet] = run.spawn_both(&mut engine, [(Pose::IDENTITY, collider), (muzzle, bullet)])?;

    let mut states = Vec::new();
    for step in 1..=30 {
        engine.step()?;
        states.push((center_of(&engine, bullet), engine.velocity(bullet)));
        let seen = engine.world_transform(target)?.pose().inverse_transform_point(states[step - 1].0);
        ensure!(
            seen.x < 0.0 || seen.with_x(0.0).length() > 0.3,
            "it is at {seen} from the target's middle in step {step}"
        );
    }
    let ((before, _), (now, velocity)) = (states[28], states[29]);
    within("its speed along X in the end", velocity.x, ..0.5 * (speed + target_speed))?;
    near("its way in the last step, per second", (now - before) / DT, velocity, 1.0)?;
    within("the number of steps in which it hangs", count_stalls(&states), ..3)
}

/// The paddle is square to the ball's way when they meet, so the ball goes back at about the paddle's speed.
fn a_swinging_paddle_returns_a_ball(run: &mut Run<'_>) -> Check {
    let kind = run.each("paddle", &[ColliderKind::Kinematic, ColliderKind::Dynamic]);
    let (spin, speed) = (run.each("spin", &[5.0, 15.0, 25.0]), run.each("speed", &[0.0, 10.0, 50.0]));
    let until_hit = DT * run.between(3.0, 4.0);
    let (half, radius) = (Vec3::new(0.025, 0.3, 1.2), 0.8);
    let (corners, triangles) = box_triangles(-half, half);
    let blade = if run.either("mesh") {
        ColliderShape::triangle_mesh(corners, triangles)?
    } else {
        ColliderShape::cuboid(2.0 * half)
    };
    let paddle =
        Collider::new(kind).with_shape(blade).with_mass(200.0).with_angular_velocity(Vec3::NEG_Y * spin);
    let form = run.any("ball", &[Ball, Cube]);
    let ball = dynamic(form.shape(0.04, run)?).with_continuous(true).with_linear_velocity(Vec3::X * speed);
    let drawn_back = Pose::new(Vec3::ZERO, Quat::from_rotation_y(spin * until_hit));
    let start = Vec3::new(-0.045 - speed * until_hit, 0.0, radius).into();
    let mut engine = weightless(run.subject)?;
    let [_, ball] = run.spawn_both(&mut engine, [(drawn_back, paddle), (start, ball)])?;
    engine.run(6.0 * DT)?;
    within("its velocity along X", engine.velocity(ball).x, ..-0.5 * spin * radius)
}

fn small_thing(run: &mut Run<'_>) -> Check<Collider> {
    let (form, size) = run.each("thing", &[(Cube, 0.02), (Coin, 0.04), (Ball, 0.02), (Capsule, 0.02)]);
    Ok(dynamic(form.shape(size, run)?))
}

/// Drops or throws 16 of `thing` from about half a metre, at a floor that rises from y = 0 at `rise` m/s.
fn stay_above(run: &mut Run<'_>, mut engine: Engine, thing: Collider, rise: f32) -> Check {
    let velocity = Vec3::new(0.1, -1.0, 0.0) * run.any("speed", &[0.0, 2.0, 8.0, 30.0]);
    let things = std::array::from_fn::<_, 16, _>(|index| index).try_each(|index| {
        let place = Vec3::new((index % 4) as f32, 0.55, (index / 4) as f32) + run.point(0.1);
        engine.spawn(posed(place, run.rotation()), thing.clone().with_linear_velocity(velocity))
    })?;
    engine.run(1.0)?;
    equal(
        "how many are below the floor",
        things.iter().filter(|&&it| engine.position(it).y < rise - 0.01).count(),
        0,
    )
}

fn small_things_stay_above_a_lift(run: &mut Run<'_>) -> Check {
    let thing = small_thing(run)?.with_continuous(run.each("continuous", &[false, true]));
    let (rise, mut engine) = (run.each("rise", &[-1.0, 2.0, 6.0]), run.subject.engine()?);
    let board = ColliderShape::cuboid(Vec3::new(60.0, 0.02, 60.0)).with_position(Vec3::Y * -0.01);
    let deck = if run.either("mesh") { grid(60.0, 12, |_| false) } else { board };
    engine
        .put(Vec3::ZERO, Collider::new_kinematic().with_shape(deck).with_linear_velocity(Vec3::Y * rise))?;
    stay_above(run, engine, thing, rise)
}

/// They are equally heavy and do not bounce, so they go on together at their mean velocity.
fn two_bullets_meet_head_on(run: &mut Run<'_>) -> Check {
    let forms = [run.each("first", &[Ball, Cube, MeshCube]), run.each("second", &[Ball, Cube])];
    let speeds = [run.any("speed", &[30.0, 200.0]), run.any("against", &[-10.0, -200.0])];
    let until_hit = DT * run.between(2.0, 3.0);
    let both = [0, 1].try_each(|side| {
        let (shape, velocity) = (forms[side].shape(0.1, run)?, Vec3::X * speeds[side]);
        Ok((
            Pose::from(velocity * -until_hit),
            body(shape).with_continuous(true).with_linear_velocity(velocity),
        ))
    })?;
    let mut engine = weightless(run.subject)?;
    let bullets = run.spawn_both(&mut engine, both)?;
    engine.run(6.0 * DT)?;
    let (mean, error) = (Vec3::X * 0.5 * (speeds[0] + speeds[1]), 0.02 * (speeds[0] - speeds[1]));
    bullets
        .into_iter()
        .try_for_each(|bullet| near("a bullet's velocity", engine.velocity(bullet), mean, error))
}
