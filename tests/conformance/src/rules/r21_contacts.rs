//! Rules 21 and 22: missing abilities, and the contacts of dynamic bodies.

use EventKind::{CollisionEnter, CollisionExit};
use physics_core::{DecompositionOptions, Joint, SoftBody};

use super::samples::{add_per_kind, sample};
use super::support::*;

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 21: a_feature_works_or_is_refused_by_name, gravity_and_materials_are_accepted);
    add_cases!(suite, 22:
        solids_without_a_dynamic_body_raise_nothing,
        a_collision_enter_tells_how_they_met,
        collision_events_can_be_switched_off_per_collider,
        contact_points_carry_the_weight,
    );
    for body in
        ShapeKinds::STANDARD.iter().filter(|kind| !matches!(kind, ShapeKind::Plane | ShapeKind::HeightField))
    {
        let is_flat = |kind| kind == ShapeKind::Cuboid || !ShapeKind::is_convex(kind);
        add_per_kind(suite, 22, &format!("a_dynamic_{body}_lands_on_a"), is_flat, move |subject, floor| {
            lands(subject, body, floor)
        });
    }
}

fn a_feature_works_or_is_refused_by_name(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let entity = engine.spawn(Transform::IDENTITY, Collider::new_kinematic())?;
    let holder = engine.create_entity(Transform::IDENTITY)?;
    let mesh = sample(ShapeKind::TriangleMesh)?;
    let mut attempts = vec![
        (
            Feature::ShapeQueries,
            engine.physics().overlap_point(Vec3::ZERO, &QueryFilter::default()).map(drop),
        ),
        (Feature::Dynamics, engine.spawn(Transform::IDENTITY, Collider::new_dynamic()).map(drop)),
        (Feature::Dynamics, engine.collider_mut(entity)?.set_kind(ColliderKind::Dynamic)),
        (Feature::Joints, engine.add_joint(entity, None, Joint::fixed()).map(drop)),
        (
            Feature::ConvexDecomposition,
            engine.physics().decompose(&mesh, DecompositionOptions::default().with_detail(0.25)).map(drop),
        ),
    ];
    let rope = SoftBody::rope(Vec3::ZERO, Vec3::X, 4)?;
    attempts.push((Feature::SoftBodies, engine.add_soft_body(holder, rope)));
    for kind in ShapeKinds::STANDARD.iter() {
        attempts.push((
            Feature::Shape(kind),
            engine.collider_mut(entity)?.add_shape(sample(kind)?.with_trigger(true)).map(drop),
        ));
    }
    let name = engine.physics().backend_name();
    for (feature, outcome) in attempts {
        match outcome {
            _ if engine.physics().supports(feature) => {
                equal(format_args!("the use of {feature}"), outcome, Ok(()))?
            }
            Err(error @ PhysicsError::Unsupported { .. }) => {
                let text = error.to_string();
                holds(
                    format_args!("\"{text}\" names {name} and {feature}"),
                    text.contains(name) && text.contains(&feature.to_string()),
                )?;
            }
            _ => {
                return Err(wrong(
                    format_args!("the use of {feature}"),
                    "Unsupported",
                    format_args!("{outcome:?}"),
                ));
            }
        }
    }
    equal(
        "the entities",
        engine.entity_count(),
        2 + usize::from(engine.physics().supports(Feature::Dynamics)),
    )?;
    Ok(engine.step()?)
}

fn gravity_and_materials_are_accepted(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    equal("the default gravity", engine.physics().gravity(), Vec3::NEG_Y * G)?;
    engine.physics_mut().set_gravity(Vec3::X * 3.0)?;
    let entity =
        engine.spawn(Transform::IDENTITY, kinematic(ball().with_material(Material::new(0.1, 0.9))))?;
    let (shape, ice) = (engine.first_shape(entity)?, Material::new(0.02, 0.0));
    engine.shape_mut(shape)?.set_material(ice)?;
    engine.steps(3)?;
    equal(
        "gravity and the material",
        (engine.physics().gravity(), engine.shape(shape)?.material),
        (Vec3::X * 3.0, ice),
    )?;
    equal("the kinematic collider, which does not fall", engine.position(entity)?, Vec3::ZERO)
}

fn solids_without_a_dynamic_body_raise_nothing(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    engine.spawn(Transform::IDENTITY, fixed(cube()))?;
    engine.spawn(at(0.5, 0.0, 0.0), kinematic(cube()))?;
    let mover = engine.spawn(at(-2.0, 0.0, 0.0), kinematic(ball()).with_linear_velocity(Vec3::X * 4.0))?;
    equal("the events", kinds(&engine.steps(60)?), [])?;
    near("the mover, which nothing stops", engine.position(mover)?, Vec3::X * 2.0, 1e-4)
}

fn a_collision_enter_tells_how_they_met(subject: &Subject) -> Check {
    let smooth = ball().with_material(Material::new(0.0, 0.0));
    for kind in [ColliderKind::Static, ColliderKind::Kinematic, ColliderKind::Dynamic] {
        for side in [1.0, -1.0] {
            let mut engine = subject.engine()?;
            let mut target = floating(smooth.clone());
            target.kind = kind;
            let mut colliders = [
                (at(1.0, 2.0, 0.0), target),
                (at(2.52, 2.0, 0.0), floating(smooth.clone()).with_linear_velocity(Vec3::X * -5.0)),
            ];
            colliders.rotate_left(usize::from(side < 0.0));
            let [a, b] = colliders.map(|(transform, collider)| engine.spawn(transform, collider));
            while engine.events().is_empty() && engine.step_count() < 9 {
                engine.step()?;
            }
            let between = engine.position(a?)?.midpoint(engine.position(b?)?);
            let enter = only("the events", &engine.events())?;
            equal("its kind", enter.kind, CollisionEnter)?;
            let impact = some("its impact", enter.impact)?;
            near(format_args!("the point on a {kind:?} target"), impact.point, between, 0.05)?;
            near(
                "the normal, from the first shape to the second",
                impact.normal,
                Vec3::X * side,
                ONE_DEGREE,
            )?;
            near("the closing speed", impact.closing_speed, 5.0, 0.05)?;
        }
    }
    Ok(())
}

fn collision_events_can_be_switched_off_per_collider(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let ground = engine.ground()?;
    let quiet = engine.spawn(at(0.0, 0.6, 0.0), dynamic(cube()).with_collision_events(false))?;
    let loud = engine.spawn(at(5.0, 0.6, 0.0), dynamic(cube()))?;
    equal("who met the ground", only("the events", &engine.steps(90)?)?.other(ground), Some(loud))?;
    near("the quiet body's height", engine.position(quiet)?.y, 0.5, 0.01)?;
    let points = engine.physics().contact_points(engine.first_shape(ground)?, engine.first_shape(quiet)?)?;
    within("its contact points", points.len(), 3..)?;
    equal("whether it has events", engine.collider(quiet)?.has_collision_events(), false)?;
    engine.collider_mut(quiet)?.set_collision_events(true)?;
    next_step("of switching them on", &mut engine, &[CollisionEnter])?;
    engine.collider_mut(ground)?.set_collision_events(false)?;
    next_step("of switching the ground's off", &mut engine, &[CollisionExit; 2])?;
    engine.destroy_entity(loud)?;
    next_step("of ending a silent contact", &mut engine, &[]).map(drop)
}

fn contact_points_carry_the_weight(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let ground = engine.ground()?;
    let body = engine.spawn(at(3.0, 0.5, 0.0), dynamic(cube()).with_mass(10.0))?;
    let [below, above] = [engine.first_shape(ground)?, engine.first_shape(body)?];
    for steps in [20, 120] {
        engine.steps(steps)?;
        for (a, b, normal) in [(below, above, Vec3::Y), (above, below, Vec3::NEG_Y)] {
            let points = engine.physics().contact_points(a, b)?;
            near(
                "the impulse over a step",
                points.iter().map(|point| point.impulse).sum(),
                10.0 * G * DT,
                0.05,
            )?;
            for point in points {
                near("a normal", point.normal, normal, ONE_DEGREE)?;
                near("a separation", point.separation, 0.0, 0.01)?;
                let offset = (point.point - Vec3::X * 3.0).abs();
                holds(
                    format_args!("{} is under the body", point.point),
                    offset.cmple(Vec3::new(0.51, 0.01, 0.51)).all(),
                )?;
            }
        }
    }
    engine.set_position(body, Vec3::Y * 5.0)?;
    engine.step()?;
    equal("the points once they part", engine.physics().contact_points(below, above)?, [])
}

fn lands(subject: &Subject, kind: ShapeKind, floor: ShapeKind) -> Check {
    let mut engine = subject.engine()?;
    let ground =
        engine.spawn(at(0.0, -0.5, 0.0).with_scale(Vec3::new(9.0, 1.0, 9.0)), fixed(sample(floor)?))?;
    let upright = dynamic(sample(kind)?).with_locks(physics_core::AxisLocks::ROTATION);
    let body = engine.spawn(at(0.3, 1.0, 0.4), upright)?;
    equal("the events", kinds(&engine.steps(90)?), [CollisionEnter])?;
    near("where it rests", engine.position(body)?, Vec3::new(0.3, 0.5, 0.4), 0.02)?;
    let points = engine.physics().contact_points(engine.first_shape(ground)?, engine.first_shape(body)?)?;
    within("its contact points", points.len(), 1..)
}
