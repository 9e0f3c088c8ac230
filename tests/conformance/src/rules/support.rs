//! All that a file of cases imports, and the scenery that many of them share.

pub(super) use physics_core::prelude::*;
pub(super) use physics_core::{Feature, ShapeKind, ShapeKinds};

pub(super) use crate::case::{Subject, Suite, add_cases};
pub(super) use crate::check::*;

/// The default step, in seconds.
pub(super) const DT: f32 = 1.0 / 60.0;

/// The default gravity's strength, in m/s².
pub(super) const G: f32 = 9.81;

/// How far two unit normals 1 degree apart are from each other.
pub(super) const ONE_DEGREE: f32 = 0.017_453;

/// How true a ray's distance is, for distances up to a few metres.
pub(super) const RAY_ERROR: f32 = 0.001;

/// How true the other queries are, for shapes of about a metre.
pub(super) const QUERY_ERROR: f32 = 0.016;

pub(super) fn at(x: f32, y: f32, z: f32) -> Transform {
    Transform::from_xyz(x, y, z)
}

/// A cube with edges of 1 m.
pub(super) fn cube() -> ColliderShape {
    ColliderShape::cuboid(Vec3::ONE)
}

/// A ball 1 m across.
pub(super) fn ball() -> ColliderShape {
    ColliderShape::sphere(0.5)
}

pub(super) fn fixed(shape: ColliderShape) -> Collider {
    Collider::new_static().with_shape(shape)
}

pub(super) fn kinematic(shape: ColliderShape) -> Collider {
    Collider::new_kinematic().with_shape(shape)
}

pub(super) fn dynamic(shape: ColliderShape) -> Collider {
    Collider::new_dynamic().with_shape(shape)
}

/// A static trigger in the form of [`cube`].
pub(super) fn zone() -> Collider {
    fixed(cube().with_trigger(true))
}

/// A body of 1 kg that neither falls nor slows down.
pub(super) fn floating(shape: ColliderShape) -> Collider {
    dynamic(shape).with_mass(1.0).with_gravity_scale(0.0).with_damping(0.0, 0.0)
}

pub(super) fn kinds(events: &[Event]) -> Vec<EventKind> {
    events.iter().map(|event| event.kind).collect()
}

/// Checks that the next step raises events of just these kinds, and returns them.
#[track_caller]
pub(super) fn next_step(what: &str, engine: &mut Engine, expected: &[EventKind]) -> Check<Vec<Event>> {
    let events = engine.steps(1)?;
    equal(format_args!("the events {what}"), kinds(&events), expected).map(|()| events)
}

/// Shorthands on an engine.
pub(super) trait Scenery {
    /// A static slab 100 m across, with its top at y = 0.
    fn ground(&mut self) -> Result<Entity, PhysicsError>;

    /// Takes `count` steps, and returns all their events.
    fn steps(&mut self, count: usize) -> Result<Vec<Event>, PhysicsError>;

    /// In the world.
    fn position(&self, entity: Entity) -> Result<Vec3, PhysicsError>;

    fn velocity(&self, entity: Entity) -> Result<Vec3, PhysicsError>;

    fn first_shape(&self, entity: Entity) -> Result<ShapeId, PhysicsError>;

    /// The closest solid shape along an endless ray.
    fn ray(&self, origin: Vec3, direction: Vec3) -> Result<Option<Hit>, PhysicsError>;
}

impl Scenery for Engine {
    fn ground(&mut self) -> Result<Entity, PhysicsError> {
        self.spawn(at(0.0, -0.5, 0.0), fixed(ColliderShape::cuboid(Vec3::new(100.0, 1.0, 100.0))))
    }

    fn steps(&mut self, count: usize) -> Result<Vec<Event>, PhysicsError> {
        let mut events = Vec::new();
        for _ in 0..count {
            self.step()?;
            events.extend(self.events());
        }
        Ok(events)
    }

    fn position(&self, entity: Entity) -> Result<Vec3, PhysicsError> {
        Ok(self.world_transform(entity)?.position)
    }

    fn velocity(&self, entity: Entity) -> Result<Vec3, PhysicsError> {
        Ok(self.collider(entity)?.linear_velocity())
    }

    fn first_shape(&self, entity: Entity) -> Result<ShapeId, PhysicsError> {
        Ok(self.collider(entity)?.shapes()[0])
    }

    fn ray(&self, origin: Vec3, direction: Vec3) -> Result<Option<Hit>, PhysicsError> {
        self.physics().raycast(Ray::new(origin, direction), f32::INFINITY, &QueryFilter::default())
    }
}
