//! Rule 36: bad input is refused by name, and changes nothing.

use physics_core::{Handle, MeshError, TriangleId};

use super::support::*;

type Done = Result<(), PhysicsError>;

/// A call with one bad number, and a word that its error has to contain.
type Call = (&'static str, fn(&mut Engine, Entity, f32) -> Done);

const NOT_FINITE: [f32; 3] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY];

pub(super) fn register(suite: &mut Suite) {
    add_cases!(suite, 36:
        numbers_that_are_not_finite_are_refused,
        bad_numbers_in_shape_queries_are_refused,
        bad_numbers_for_a_body_are_refused,
        sizes_that_are_not_positive_are_refused,
        a_negative_time_or_distance_is_refused,
        a_zero_direction_or_quaternion_is_refused,
        a_stale_handle_has_its_own_error,
        a_parent_cycle_is_refused,
        a_broken_mesh_is_refused,
        degenerate_triangles_are_skipped,
    );
}

/// Checks that each call refuses each value, and that the scene afterwards plays as if none had been made.
fn refuses(subject: &Subject, collider: Collider, values: &[f32], calls: &[Call]) -> Check {
    let mut engine = subject.engine()?;
    engine.spawn(Transform::IDENTITY, zone())?;
    let entity = engine.spawn(Transform::IDENTITY, collider.with_linear_velocity(Vec3::X * 0.6 / DT))?;
    engine.step()?;
    let state = |engine: &Engine| -> Check<_> {
        let collider = engine.collider(entity)?.definition();
        Ok((
            engine.entity_count(),
            engine.transform(entity)?,
            collider,
            engine.physics().settings(),
            engine.events(),
        ))
    };
    let before = state(&engine)?;
    for (&(word, call), &value) in calls.iter().flat_map(|call| values.iter().map(move |value| (call, value)))
    {
        match call(&mut engine, entity, value) {
            Err(error @ PhysicsError::InvalidValue { .. }) => {
                let text = error.to_string();
                holds(
                    format_args!("\"{text}\" names {word} and {value:?}"),
                    text.contains(word) && text.contains(&format!("{value:?}")),
                )?;
            }
            Err(error @ PhysicsError::Unsupported { .. }) => return Err(error.into()),
            outcome => {
                return Err(wrong(
                    format_args!("{word} = {value}"),
                    "InvalidValue",
                    format_args!("{outcome:?}"),
                ));
            }
        }
        equal(format_args!("the engine after {word} = {value}"), &state(&engine)?, &before)?;
    }
    next_step("after the refusals", &mut engine, &[EventKind::TriggerExit])?;
    near("the position", engine.position(entity)?, Vec3::X * 1.2, 1e-4)
}

fn vector(value: f32) -> Vec3 {
    Vec3::new(0.0, value, 0.0)
}

fn quaternion(value: f32) -> Quat {
    Quat::from_xyzw(value, 0.0, 0.0, 0.0)
}

/// A good shape goes first, which must not stay behind either.
fn add(engine: &mut Engine, shape: ColliderShape) -> Done {
    engine.spawn(Transform::IDENTITY, kinematic(ball()).with_shape(shape)).map(drop)
}

fn ray(engine: &Engine, origin: Vec3, direction: Vec3, reach: f32) -> Done {
    engine.physics().raycast(Ray::new(origin, direction), reach, &QueryFilter::default()).map(drop)
}

const SIZES: [Call; 7] = [
    ("radius", |engine, _, value| add(engine, ColliderShape::sphere(value))),
    ("size", |engine, _, value| add(engine, ColliderShape::cuboid(Vec3::new(1.0, 1.0, value)))),
    ("radius", |engine, _, value| add(engine, ColliderShape::capsule(value, 1.0))),
    ("height", |engine, _, value| add(engine, ColliderShape::cylinder(1.0, value))),
    ("radius", |engine, _, value| add(engine, ColliderShape::cone(value, 1.0))),
    ("radius", |engine, it, value| {
        engine.shape_mut(engine.first_shape(it)?)?.set_geometry(ColliderShape::sphere(value).geometry)
    }),
    ("mass", |engine, it, value| engine.collider_mut(it)?.set_mass(value)),
];

const DIRECTIONS: [Call; 5] = [
    ("direction", |engine, _, value| ray(engine, Vec3::ZERO, vector(value), 1.0)),
    ("rotation", |engine, it, value| engine.set_rotation(it, quaternion(value))),
    ("rotation", |engine, it, value| engine.collider_mut(it)?.move_to(Vec3::ONE, quaternion(value))),
    ("rotation", |engine, _, value| {
        engine.create_entity(Transform::IDENTITY.with_rotation(quaternion(value))).map(drop)
    }),
    ("rotation", |engine, _, value| add(engine, ball().with_rotation(quaternion(value)))),
];

fn numbers_that_are_not_finite_are_refused(subject: &Subject) -> Check {
    let others: [Call; 13] = [
        ("dt", |engine, _, value| engine.update(value).map(drop)),
        ("step length", |engine, _, value| engine.set_step_length(value)),
        ("gravity", |engine, _, value| engine.physics_mut().set_gravity(vector(value))),
        ("position", |engine, _, value| engine.create_entity(at(value, 0.0, 0.0)).map(drop)),
        ("position", |engine, it, value| engine.set_position(it, vector(value))),
        ("scale", |engine, it, value| engine.set_transform(it, at(5.0, 0.0, 0.0).with_scale(vector(value)))),
        ("position", |engine, it, value| engine.collider_mut(it)?.move_to(vector(value), Quat::IDENTITY)),
        ("velocity", |engine, it, value| engine.collider_mut(it)?.set_angular_velocity(vector(value))),
        ("position", |engine, it, value| {
            engine.collider_mut(it)?.add_shape(ball().with_position(vector(value))).map(drop)
        }),
        ("density", |engine, _, value| add(engine, ball().with_density(value))),
        ("friction", |engine, _, value| add(engine, ball().with_material(Material::new(value, 0.0)))),
        ("restitution", |engine, _, value| add(engine, ball().with_material(Material::new(0.0, value)))),
        ("origin", |engine, _, value| ray(engine, vector(value), Vec3::X, 1.0)),
    ];
    refuses(subject, kinematic(ball()), &NOT_FINITE, &[&others[..], &SIZES, &DIRECTIONS].concat())
}

fn bad_numbers_in_shape_queries_are_refused(subject: &Subject) -> Check {
    let calls: [Call; 5] = [
        ("direction", |engine, _, value| {
            engine
                .physics()
                .cast_shape(&ball(), Vec3::ZERO, vector(value), 1.0, &QueryFilter::default())
                .map(drop)
        }),
        ("position", |engine, _, value| {
            engine.physics().overlap_shape(&ball(), vector(value), &QueryFilter::default()).map(drop)
        }),
        ("radius", |engine, _, value| {
            engine
                .physics()
                .penetrations(&ColliderShape::sphere(value), Vec3::ZERO, &QueryFilter::default())
                .map(drop)
        }),
        ("point", |engine, _, value| {
            engine.physics().overlap_point(vector(value), &QueryFilter::default()).map(drop)
        }),
        ("point", |engine, _, value| {
            engine.physics().closest_point(vector(value), 1.0, &QueryFilter::default()).map(drop)
        }),
    ];
    subject.require(Feature::ShapeQueries)?;
    refuses(subject, kinematic(ball()), &NOT_FINITE, &calls)
}

fn bad_numbers_for_a_body_are_refused(subject: &Subject) -> Check {
    let calls: [Call; 8] = [
        ("force", |engine, it, value| engine.collider_mut(it)?.apply_force(vector(value))),
        ("torque", |engine, it, value| engine.collider_mut(it)?.apply_torque(vector(value))),
        ("impulse", |engine, it, value| engine.collider_mut(it)?.apply_impulse(vector(value))),
        ("point", |engine, it, value| {
            engine.collider_mut(it)?.apply_impulse_at_point(Vec3::X, vector(value))
        }),
        ("force", |engine, it, value| engine.collider_mut(it)?.set_constant_force(vector(value))),
        ("velocity", |engine, it, value| engine.collider_mut(it)?.set_linear_velocity(vector(value))),
        ("damping", |engine, it, value| engine.collider_mut(it)?.set_damping(5.0, value)),
        ("gravity_scale", |engine, it, value| engine.collider_mut(it)?.set_gravity_scale(value)),
    ];
    refuses(subject, floating(ball()), &NOT_FINITE, &calls)
}

fn sizes_that_are_not_positive_are_refused(subject: &Subject) -> Check {
    refuses(subject, kinematic(ball()), &[0.0, -1.5], &SIZES)
}

fn a_negative_time_or_distance_is_refused(subject: &Subject) -> Check {
    let calls: [Call; 2] = [
        ("dt", |engine, _, value| engine.update(value).map(drop)),
        ("max_distance", |engine, _, value| ray(engine, Vec3::ZERO, Vec3::X, value)),
    ];
    refuses(subject, kinematic(ball()), &[-0.25, f32::NAN], &calls)
}

fn a_zero_direction_or_quaternion_is_refused(subject: &Subject) -> Check {
    refuses(subject, kinematic(ball()), &[0.0], &DIRECTIONS)
}

fn a_stale_handle_has_its_own_error(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let stale = engine.spawn(Transform::IDENTITY, kinematic(ball()))?;
    let shape = engine.first_shape(stale)?;
    engine.destroy_entity(stale)?;
    let heir = engine.spawn(Transform::IDENTITY, kinematic(ball()))?;
    for entity in [stale, Entity::from_bits(u64::MAX)] {
        let outcomes = [
            engine.destroy_entity(entity),
            engine.set_position(entity, Vec3::X),
            engine.set_enabled(entity, false),
            engine.set_parent(entity, Some(heir)),
            engine.set_parent(heir, Some(entity)),
            engine.add_collider(entity, fixed(ball())),
            engine.remove_collider(entity).map(drop),
            engine.collider(entity).map(drop),
            engine.interpolated_transform(entity).map(drop),
            engine.physics_mut().set_pair_ignored(heir, entity, true),
        ];
        for outcome in outcomes {
            equal(
                "a call with a stale entity",
                outcome,
                Err(PhysicsError::StaleHandle(Handle::Entity(entity))),
            )?;
        }
    }
    for outcome in
        [engine.shape_mut(shape).map(drop), engine.collider_mut(heir)?.remove_shape(shape).map(drop)]
    {
        equal("a call with a stale shape", outcome, Err(PhysicsError::StaleHandle(Handle::Shape(shape))))?;
    }
    equal(
        "a ray at the entity that has the slot now",
        engine.ray(Vec3::Y, Vec3::NEG_Y)?.map(|hit| hit.entity),
        Some(heir),
    )
}

fn a_parent_cycle_is_refused(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let chain = (0..3).map(|_| engine.create_entity(at(1.0, 0.0, 0.0))).collect::<Result<Vec<_>, _>>()?;
    chain.windows(2).try_for_each(|pair| engine.set_parent(pair[1], Some(pair[0])))?;
    for &parent in &chain {
        for outcome in
            [engine.set_parent(chain[0], Some(parent)), engine.set_parent_in_place(chain[0], Some(parent))]
        {
            holds(
                format_args!("{outcome:?} is a cycle"),
                matches!(outcome, Err(PhysicsError::ParentCycle { .. })),
            )?;
        }
    }
    equal(
        "the root's parent and the leaf's position",
        (engine.parent(chain[0])?, engine.position(chain[2])?),
        (None, Vec3::X * 3.0),
    )
}

fn a_broken_mesh_is_refused(_: &Subject) -> Check {
    let mesh = |last: Vec3, indices: &[[u32; 3]]| {
        ColliderShape::triangle_mesh(vec![Vec3::ZERO, Vec3::X, last], indices.to_vec())
    };
    let table = [
        (mesh(Vec3::Z, &[[0, 1, 7]]), MeshError::IndexOutOfRange { triangle: 0, index: 7, vertices: 3 }),
        (mesh(Vec3::INFINITY, &[[0, 1, 2]]), MeshError::BadVertex { index: 2, value: Vec3::INFINITY }),
        (mesh(Vec3::Z, &[]), MeshError::NoTriangles { triangles: 0 }),
        (mesh(Vec3::X * 2.0, &[[0, 1, 2]]), MeshError::NoTriangles { triangles: 1 }),
        (
            ColliderShape::convex_hull([Vec3::ZERO, Vec3::X, Vec3::Z, Vec3::X + Vec3::Z]),
            MeshError::FlatHull { points: 4 },
        ),
        (
            ColliderShape::height_field(1, 2, vec![0.0; 2], Vec3::ONE),
            MeshError::BadGrid { columns: 1, rows: 2, heights: 2 },
        ),
    ];
    table
        .into_iter()
        .try_for_each(|(outcome, error)| equal("a broken mesh", outcome.err(), Some(error.into())))
}

fn degenerate_triangles_are_skipped(subject: &Subject) -> Check {
    let mut engine = subject.engine()?;
    let vertices = vec![Vec3::ZERO, Vec3::X, Vec3::Z, Vec3::Y, Vec3::Y * 2.0];
    let mesh = ColliderShape::triangle_mesh(vertices, vec![[0, 3, 4], [4, 4, 4], [0, 1, 2], [1, 4, 1]])?;
    engine.spawn(Transform::IDENTITY, fixed(mesh))?;
    let hit = some("the hit", engine.ray(Vec3::new(0.2, 5.0, 0.2), Vec3::NEG_Y)?)?;
    equal("its triangle, numbered as given", hit.triangle, Some(TriangleId(2)))?;
    engine.spawn(at(0.0, 1.8, 0.0), kinematic(ball().with_trigger(true)))?;
    next_step("of a trigger around the degenerate ones", &mut engine, &[]).map(drop)
}
