//! Rules 27 and 28: bodies that are fast, that slide, or that run away.

use fastrand::Rng;
use physics_core::design::exhaustive::KindView;
use physics_core::limits::MAX_COORDINATE;
use physics_core::{BodyEventKind, CombineMode};

use super::samples::*;
use super::support::*;

pub(super) fn register(suite: &mut Suite) {
    let is_wall = |kind| kind == ShapeKind::Cuboid || !ShapeKind::is_convex(kind);
    for body in ShapeKinds::STANDARD.iter().filter(|kind| kind.is_convex()) {
        add_per_kind(suite, 27, &format!("a_continuous_{body}_stops_at_a"), is_wall, move |subject, wall| {
            stops(subject, body, wall)
        });
    }
    add_per_kind(
        suite,
        27,
        "a_sliding_box_does_not_hop_on_a",
        |kind| kind >= ShapeKind::TriangleMesh,
        slides,
    );
    add_cases!(suite, 28: a_body_that_leaves_all_bounds_is_frozen, an_overflowing_force_spoils_nothing_else);
}

/// A level surface 60 m across, with its top at y = 0.
fn floor(kind: ShapeKind) -> Result<ColliderShape, PhysicsError> {
    let (vertices, indices) = grid_mesh(60, 60.0, |_, _| 0.0);
    match kind.view() {
        KindView::Cuboid => {
            Ok(ColliderShape::cuboid(Vec3::new(60.0, 0.05, 60.0)).with_position(Vec3::Y * -0.025))
        }
        KindView::Plane => Ok(ColliderShape::plane()),
        KindView::TriangleMesh => ColliderShape::triangle_mesh(vertices, indices),
        KindView::Sphere
        | KindView::Capsule
        | KindView::Cylinder
        | KindView::Cone
        | KindView::ConvexHull
        | KindView::HeightField
        | KindView::Voxels => {
            ColliderShape::height_field(61, 61, vec![0.0; 61 * 61], Vec3::new(60.0, 1.0, 60.0))
        }
    }
}

fn stops(subject: &Subject, kind: ShapeKind, wall: ShapeKind) -> Check {
    let (mut rng, wall) = (Rng::with_seed(27), floor(wall)?);
    for shot in 0..6 {
        let mut engine = subject.engine()?;
        let frame = Pose::new(Vec3::ZERO, if shot == 0 { Quat::IDENTITY } else { random_rotation(&mut rng) });
        engine.spawn(frame.into(), fixed(wall.clone()))?;
        let start = frame * Pose::new(Vec3::Y * 9.0 + random_point(&mut rng, 2.5), random_rotation(&mut rng));
        let bullet = floating(sample(kind)?)
            .with_continuous(true)
            .with_linear_velocity(frame.rotation * Vec3::Y * -300.0);
        let body = engine.spawn(Transform::from(start).with_scale(Vec3::splat(0.2)), bullet)?;
        let mut events = Vec::new();
        for step in 1..=20 {
            events.extend(kinds(&engine.steps(1)?));
            let height = frame.inverse_transform_point(engine.collider(body)?.center_of_mass()).y;
            within(format_args!("the height above the wall in step {step} of shot {shot}"), height, 0.0..)?;
        }
        equal(
            format_args!("the first event of shot {shot}"),
            events.first(),
            Some(&EventKind::CollisionEnter),
        )?;
    }
    Ok(())
}

fn slides(subject: &Subject, kind: ShapeKind) -> Check {
    let smooth = Material::new(0.0, 0.0).with_friction_combine(CombineMode::Minimum);
    for heading in [Vec3::X, Vec3::new(0.6, 0.0, -0.8)] {
        let mut engine = subject.engine()?;
        engine.spawn(Transform::IDENTITY, fixed(floor(kind)?))?;
        let slider = dynamic(cube().with_material(smooth)).with_linear_velocity(heading * 10.0);
        let body = engine.spawn(at(0.3, 0.5, 0.2), slider)?;
        let mut events = Vec::new();
        for step in 1..=150 {
            events.extend(kinds(&engine.steps(1)?));
            near(format_args!("the height in step {step}"), engine.position(body)?.y, 0.5, 0.01)?;
        }
        near("the velocity after 25 m", engine.velocity(body)?, heading * 10.0, 0.1)?;
        equal("the events", events, [EventKind::CollisionEnter])?;
    }
    Ok(())
}

/// Runs for half a second beside a falling witness, and returns how often `body` was reported frozen.
fn count_freezes(engine: &mut Engine, body: Entity) -> Check<usize> {
    let witness = engine.spawn(at(50.0, 0.0, 0.0), dynamic(ball()))?;
    let mut count = 0;
    for _ in 0..30 {
        engine.step()?;
        count += engine
            .body_events()
            .iter()
            .filter(|it| (it.entity, it.kind) == (body, BodyEventKind::Frozen))
            .count();
        let (transform, velocity) = (engine.world_transform(body)?, engine.collider(body)?.velocity());
        let is_finite =
            transform.to_matrix().is_finite() && velocity.linear.is_finite() && velocity.angular.is_finite();
        holds(format_args!("{transform:?} and {velocity:?} are finite"), is_finite)?;
    }
    near("the witness's speed", engine.velocity(witness)?.y, -0.5 * G, 1e-3)?;
    equal(
        "a ray at the witness",
        engine.ray(Vec3::new(50.0, 9.0, 0.0), Vec3::NEG_Y)?.map(|hit| hit.entity),
        Some(witness),
    )?;
    Ok(count)
}

fn a_body_that_leaves_all_bounds_is_frozen(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let body = engine
        .spawn(at(MAX_COORDINATE - 40.0, 0.0, 0.0), dynamic(ball()).with_linear_velocity(Vec3::X * 900.0))?;
    equal("the events of freezing", count_freezes(&mut engine, body)?, 1)?;
    within("where it stands", engine.position(body)?.x, MAX_COORDINATE - 40.0..=MAX_COORDINATE)?;
    equal("its velocity", engine.velocity(body)?, Vec3::ZERO)?;
    engine.set_position(body, Vec3::ZERO)?;
    engine.collider_mut(body)?.set_kind(ColliderKind::Dynamic)?;
    engine.steps(6)?;
    near("its velocity once revived", engine.velocity(body)?.y, -0.1 * G, 1e-3)
}

/// Whether this overflows depends on where a solver applies the speed limit, so either outcome is sound.
fn an_overflowing_force_spoils_nothing_else(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let body = engine.spawn(Transform::IDENTITY, dynamic(cube()).with_mass(1e-6))?;
    engine.collider_mut(body)?.apply_force(Vec3::NEG_X * f32::MAX)?;
    engine.collider_mut(body)?.apply_torque(Vec3::MAX)?;
    let freezes = count_freezes(&mut engine, body)?;
    let view = engine.collider(body)?;
    equal("the events of freezing", freezes, usize::from(view.kind() != ColliderKind::Dynamic))?;
    within("its speed", view.linear_velocity().length(), ..=1.001 * view.settings().max_linear_speed)
}
