//! A good backend with one fault laid over it.

use std::sync::Arc;

use physics_core::design::*;
use physics_core::glam::{Quat, Vec3};

/// What the wrapper does to the calls and answers that pass through it. The default does nothing.
#[derive(Clone, Copy)]
pub(crate) struct Fault {
    pub(crate) capabilities: fn(&mut Capabilities),
    pub(crate) collider: fn(&mut ColliderDesc),
    pub(crate) shape: fn(&mut ShapeDesc),
    pub(crate) pose: fn(&mut Pose),
    pub(crate) body: fn(&mut BodyDesc),
    /// The name of a method whose calls are lost.
    pub(crate) ignores: &'static str,
    /// Given the step's number, and changes that it may keep for later.
    pub(crate) triggers: fn(u32, &mut PairChanges, &mut PairChanges),
    pub(crate) simulation: fn(u32, &mut SimulationReport),
    pub(crate) query: fn(&mut ShapeFilter<'_>),
    pub(crate) hit: fn(&mut ShapeHit),
    pub(crate) hits: fn(&mut Vec<ShapeHit>),
    pub(crate) penetration: fn(&mut ShapePenetration),
    pub(crate) contact: fn(&mut ContactPoint),
    /// Teleports wait for the next step.
    pub(crate) defers_poses: bool,
    /// Forces act again in every later step.
    pub(crate) keeps_forces: bool,
    /// Kinematic moves are made as teleports.
    pub(crate) teleports_movers: bool,
    /// Joints are passed on.
    pub(crate) has_joints: bool,
}

pub(crate) const SOUND: Fault = Fault {
    capabilities: |_| {},
    collider: |_| {},
    shape: |_| {},
    pose: |_| {},
    body: |_| {},
    ignores: "",
    triggers: |_, _, _| {},
    simulation: |_, _| {},
    query: |_| {},
    hit: |_| {},
    hits: |_| {},
    penetration: |_| {},
    contact: |_| {},
    defers_poses: false,
    keeps_forces: false,
    teleports_movers: false,
    has_joints: false,
};

#[derive(Clone)]
pub(crate) struct Faulty(pub(crate) Arc<dyn IPhysics>, pub(crate) Fault);

impl IPhysics for Faulty {
    fn name(&self) -> &'static str {
        "faulty"
    }

    fn create_manager(&self) -> Result<Box<dyn IPhysicsManager>, BackendError> {
        let (inner, fault, held) = (self.0.create_manager()?, self.1, PairChanges::default());
        Ok(Box::new(World { inner, fault, held, step: 1, poses: Vec::new(), forces: Vec::new() }))
    }
}

struct World {
    inner: Box<dyn IPhysicsManager>,
    fault: Fault,
    step: u32,
    held: PairChanges,
    poses: Vec<(ColliderId, Pose)>,
    forces: Vec<(ColliderId, Vec3, Vec3)>,
}

impl World {
    fn unless_lost(&mut self, method: &str, call: impl FnOnce(&mut dyn IPhysicsManager)) {
        if self.fault.ignores != method {
            call(self.inner.as_mut());
        }
    }

    fn drive(&mut self, method: &str, call: impl FnOnce(&mut dyn IDynamics)) {
        self.unless_lost(method, |inner| call(inner.dynamics_mut().unwrap()));
    }

    fn queries(&self) -> &dyn IShapeQueries {
        self.inner.shape_queries().unwrap()
    }

    fn narrowed<'a>(&self, filter: &ShapeFilter<'a>) -> ShapeFilter<'a> {
        altered(*filter, self.fault.query)
    }

    /// What `find` appends, nearest first, as the fault leaves it.
    fn hits(&self, find: impl FnOnce(&mut Vec<ShapeHit>)) -> Vec<ShapeHit> {
        let mut hits = altered(Vec::new(), find);
        hits.sort_by(ShapeHit::nearest_first);
        hits.iter_mut().for_each(self.fault.hit);
        altered(hits, self.fault.hits)
    }
}

fn altered<T>(mut value: T, alter: impl FnOnce(&mut T)) -> T {
    alter(&mut value);
    value
}

impl IPhysicsManager for World {
    fn capabilities(&self) -> Capabilities {
        altered(self.inner.capabilities(), self.fault.capabilities)
    }

    fn add_collider(&mut self, collider: ColliderId, desc: &ColliderDesc) {
        let desc = altered(*desc, self.fault.collider);
        self.inner.add_collider(collider, &ColliderDesc::new(desc.kind, altered(desc.pose, self.fault.pose)));
    }

    fn remove_collider(&mut self, collider: ColliderId) {
        self.poses.retain(|&(id, _)| id != collider);
        self.forces.retain(|&(id, ..)| id != collider);
        self.inner.remove_collider(collider);
    }

    fn update(&mut self, triggers: &mut PairChanges) {
        self.poses.drain(..).for_each(|(collider, pose)| self.inner.set_world_transform(collider, pose));
        self.inner.update(triggers);
        (self.fault.triggers)(self.step, triggers, &mut self.held);
        self.step += 1;
    }

    fn raycast(&self, ray: &RayCast, filter: &ShapeFilter<'_>) -> Option<ShapeHit> {
        altered(Vec::new(), |hits| self.raycast_all(ray, filter, hits)).first().copied()
    }

    fn raycast_all(&self, ray: &RayCast, filter: &ShapeFilter<'_>, hits: &mut Vec<ShapeHit>) {
        hits.extend(self.hits(|found| self.inner.raycast_all(ray, &self.narrowed(filter), found)));
    }

    fn shape_queries(&self) -> Option<&dyn IShapeQueries> {
        self.inner.shape_queries().and(Some(self))
    }

    fn dynamics(&self) -> Option<&dyn IDynamics> {
        self.inner.dynamics().and(Some(self))
    }

    fn dynamics_mut(&mut self) -> Option<&mut dyn IDynamics> {
        if self.inner.dynamics().is_some() { Some(self) } else { None }
    }

    fn joints(&self) -> Option<&dyn IJoints> {
        self.inner.joints().filter(|_| self.fault.has_joints)
    }

    fn joints_mut(&mut self) -> Option<&mut dyn IJoints> {
        self.inner.joints_mut().filter(|_| self.fault.has_joints)
    }
}

impl ICollider for World {
    fn set_world_transform(&mut self, collider: ColliderId, pose: Pose) {
        match altered(pose, self.fault.pose) {
            pose if self.fault.defers_poses => self.poses.push((collider, pose)),
            pose => self.inner.set_world_transform(collider, pose),
        }
    }

    fn add_shape(&mut self, collider: ColliderId, shape: ShapeId, desc: &ShapeDesc) {
        self.inner.add_shape(collider, shape, &altered(desc.clone(), self.fault.shape));
    }

    fn remove_shape(&mut self, collider: ColliderId, shape: ShapeId) {
        self.inner.remove_shape(collider, shape);
    }
}

impl IColliderShape for World {
    fn set_local_pose(&mut self, shape: ShapeId, pose: Pose) {
        self.unless_lost("set_local_pose", |inner| inner.set_local_pose(shape, pose));
    }

    fn set_geometry(&mut self, shape: ShapeId, geometry: &Geometry) {
        self.unless_lost("set_geometry", |inner| inner.set_geometry(shape, geometry));
    }

    fn set_trigger(&mut self, shape: ShapeId, is_trigger: bool) {
        self.unless_lost("set_trigger", |inner| inner.set_trigger(shape, is_trigger));
    }

    fn set_filter(&mut self, shape: ShapeId, filter: CollisionFilter) {
        self.unless_lost("set_filter", |inner| inner.set_filter(shape, filter));
    }

    fn set_material(&mut self, shape: ShapeId, material: Material) {
        self.unless_lost("set_material", |inner| inner.set_material(shape, material));
    }
}

/// Leaves `cast_shape_any` and `cast_shape_all` to their defaults, which are thereby tested too.
impl IShapeQueries for World {
    fn cast_shape(&self, cast: &ShapeCast<'_>, filter: &ShapeFilter<'_>) -> Option<ShapeHit> {
        self.hits(|found| found.extend(self.queries().cast_shape(cast, &self.narrowed(filter)))).pop()
    }

    fn overlap_shape(
        &self,
        geometry: &Geometry,
        pose: Pose,
        filter: &ShapeFilter<'_>,
        found: &mut dyn FnMut(ShapeId),
    ) {
        let pose = altered(pose, self.fault.pose);
        self.queries().overlap_shape(geometry, pose, &self.narrowed(filter), &mut |shape| {
            found(altered(ShapeHit::new(shape, 0.0, Vec3::ZERO, Vec3::Y), self.fault.hit).shape);
        });
    }

    fn overlap_point(&self, point: Vec3, filter: &ShapeFilter<'_>, found: &mut dyn FnMut(ShapeId)) {
        self.overlap_shape(
            &Geometry::Sphere { radius: 1e-6 },
            Pose::new(point, Quat::IDENTITY),
            filter,
            found,
        );
    }

    fn closest_point(&self, point: Vec3, max_distance: f32, filter: &ShapeFilter<'_>) -> Option<ShapeHit> {
        self.hits(|found| {
            found.extend(self.queries().closest_point(point, max_distance, &self.narrowed(filter)))
        })
        .pop()
    }

    fn penetrations(
        &self,
        geometry: &Geometry,
        pose: Pose,
        filter: &ShapeFilter<'_>,
        found: &mut dyn FnMut(ShapePenetration),
    ) {
        let mut pass_on = |penetration| found(altered(penetration, self.fault.penetration));
        self.queries().penetrations(geometry, pose, &self.narrowed(filter), &mut pass_on);
    }
}

impl IDynamics for World {
    fn set_ambient_force(&mut self, body: ColliderId, force: Vec3, torque: Vec3) {
        self.drive("set_ambient_force", |inner| inner.set_ambient_force(body, force, torque));
    }

    fn set_settings(&mut self, settings: &SimulationSettings) {
        self.drive("set_settings", |inner| inner.set_settings(settings));
    }

    fn set_body(&mut self, body: ColliderId, desc: &BodyDesc) {
        let desc = altered(*desc, self.fault.body);
        self.drive("set_body", |inner| inner.set_body(body, &desc));
    }

    fn set_velocity(&mut self, body: ColliderId, velocity: Velocity) {
        self.drive("set_velocity", |inner| inner.set_velocity(body, velocity));
    }

    fn apply_force(&mut self, body: ColliderId, force: Vec3, torque: Vec3) {
        self.forces.retain(|&(id, ..)| id != body);
        self.forces.push((body, force, torque));
    }

    fn set_sleeping(&mut self, body: ColliderId, is_sleeping: bool) {
        self.drive("set_sleeping", |inner| inner.set_sleeping(body, is_sleeping));
    }

    fn move_kinematic(&mut self, collider: ColliderId, target: Pose) {
        if self.fault.teleports_movers {
            return self.set_world_transform(collider, target);
        }
        self.drive("move_kinematic", |inner| inner.move_kinematic(collider, target));
    }

    fn set_contacts_enabled(&mut self, a: ColliderId, b: ColliderId, enabled: bool) {
        self.drive("set_contacts_enabled", |inner| inner.set_contacts_enabled(a, b, enabled));
    }

    fn simulate(&mut self, dt: f32, report: &mut SimulationReport) {
        let inner = self.inner.dynamics_mut().unwrap();
        self.forces.iter().for_each(|&(body, force, torque)| inner.apply_force(body, force, torque));
        self.forces.retain(|_| self.fault.keeps_forces);
        inner.simulate(dt, report);
        (self.fault.simulation)(self.step, report);
    }

    fn contacts(&self, pair: ShapePair, points: &mut Vec<ContactPoint>) {
        self.inner.dynamics().unwrap().contacts(pair, points);
        points.iter_mut().for_each(self.fault.contact);
    }
}
