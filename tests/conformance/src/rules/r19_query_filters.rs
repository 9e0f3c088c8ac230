//! Rule 19: every query obeys its filter.

use physics_core::{QueryScope, TriggerMode};

use super::support::*;

enum Answer {
    Any(bool),
    Closest(Option<Hit>),
    All(Vec<Entity>),
}

type Query = fn(&PhysicsManager, QueryScope<'_>) -> Result<Answer, PhysicsError>;

const RAY: Ray = Ray::new(Vec3::ZERO, Vec3::X);

/// The centre of the nested balls that every query meets from the largest to the smallest.
const CENTER: Vec3 = Vec3::new(20.0, 0.0, 0.0);

const QUERIES: [(&str, Query); 10] = [
    ("raycast", |physics, scope| physics.raycast(RAY, 99.0, scope).map(Answer::Closest)),
    ("raycast_any", |physics, scope| physics.raycast_any(RAY, 99.0, scope).map(Answer::Any)),
    ("raycast_all", |physics, scope| Ok(all(physics.raycast_all(RAY, 99.0, scope)?, |it| it.entity))),
    ("cast_shape", |physics, scope| {
        physics.cast_shape(&ball(), Vec3::ZERO, Vec3::X, 99.0, scope).map(Answer::Closest)
    }),
    ("cast_shape_any", |physics, scope| {
        physics.cast_shape_any(&ball(), Vec3::ZERO, Vec3::X, 99.0, scope).map(Answer::Any)
    }),
    ("cast_shape_all", |physics, scope| {
        Ok(all(physics.cast_shape_all(&ball(), Vec3::ZERO, Vec3::X, 99.0, scope)?, |it| it.entity))
    }),
    ("overlap_shape", |physics, scope| {
        Ok(all(physics.overlap_shape(&ball(), CENTER, scope)?, |it| it.entity))
    }),
    ("overlap_point", |physics, scope| Ok(all(physics.overlap_point(CENTER, scope)?, |it| it.entity))),
    ("closest_point", |physics, scope| physics.closest_point(Vec3::ZERO, 99.0, scope).map(Answer::Closest)),
    ("penetrations", |physics, scope| Ok(all(physics.penetrations(&ball(), CENTER, scope)?, |it| it.entity))),
];

pub(super) fn register(suite: &mut Suite) {
    for (name, query) in QUERIES {
        suite.add(19, format!("{name}_obeys_its_filter"), move |subject| obeys_its_filter(subject, query));
    }
}

fn all<T>(found: Vec<T>, entity: fn(T) -> Entity) -> Answer {
    Answer::All(found.into_iter().map(entity).collect())
}

fn obeys_its_filter(subject: &Subject, query: Query) -> Check {
    let mut engine = subject.engine()?;
    let mut nest = |radius: f32, layers: u32, is_trigger: bool| {
        // A shape's own mask and group mean nothing to a query.
        let filter = CollisionFilter::new(layers, 0).with_group(-1);
        let shape = ColliderShape::sphere(radius)
            .with_filter(filter)
            .with_trigger(is_trigger)
            .with_tag(radius as u64);
        engine.spawn(Transform::from_position(CENTER), kinematic(shape))
    };
    let [trigger, parent, grandchild, last] =
        [nest(5.0, 1, true)?, nest(4.0, 1, false)?, nest(3.0, 6, false)?, nest(2.0, 4, false)?];
    let child = engine.create_entity(Transform::IDENTITY)?;
    engine.set_parent(child, Some(parent))?;
    engine.set_parent_in_place(grandchild, Some(child))?;
    engine.physics_mut().set_layers_meet(Layers::ALL, Layers::ALL, false);

    let check = |scope: QueryScope<'_>, expected: &[Entity]| match query(engine.physics(), scope)? {
        Answer::Any(any) => equal(format_args!("any with {scope:?}"), any, !expected.is_empty()),
        Answer::Closest(hit) => equal(
            format_args!("the closest with {scope:?}"),
            hit.map(|it| it.entity),
            expected.first().copied(),
        ),
        Answer::All(found) => equal(format_args!("all with {scope:?}"), found, expected),
    };
    let base = QueryFilter::default;
    let table: [(QueryFilter, &[Entity]); 10] = [
        (base(), &[parent, grandchild, last]),
        (base().with_triggers(TriggerMode::Include), &[trigger, parent, grandchild, last]),
        (base().with_triggers(TriggerMode::Only), &[trigger]),
        (base().with_triggers(TriggerMode::Only).with_mask(6), &[]),
        (base().with_mask(4), &[grandchild, last]),
        (base().with_mask(8), &[]),
        (base().skipping(parent), &[grandchild, last]),
        (base().skipping_with_descendants(parent), &[last]),
        (base().skipping_with_descendants(child).skipping(last), &[parent]),
        (base().with_mask(2).skipping(grandchild), &[]),
    ];
    for (filter, expected) in table {
        check((&filter).into(), expected)?;
    }
    check(base().and(&|shape| shape.tag != 4), &[grandchild, last])?;
    check(base().with_mask(1).and(&|shape| shape.tag != 4), &[])
}
