//! Shapes on rapier alone, with its own settings, on which the tests show each fault.

pub(super) use physics_design::glam::{Quat, Vec3};
pub(super) use rapier3d::prelude::{
    ColliderBuilder, PhysicsWorld, RigidBody, RigidBodyBuilder, RigidBodyHandle,
};

pub(super) struct Bare(pub(super) PhysicsWorld);

pub(super) fn body_at(x: f32, y: f32, z: f32) -> RigidBodyBuilder {
    RigidBodyBuilder::dynamic().translation(Vec3::new(x, y, z)).allow_fast_rotation(true)
}

pub(super) fn cube(size: f32) -> ColliderBuilder {
    ColliderBuilder::cuboid(0.5 * size, 0.5 * size, 0.5 * size)
}

impl Bare {
    pub(super) fn new() -> Self {
        Self(PhysicsWorld::new())
    }

    pub(super) fn weightless() -> Self {
        let mut bare = Self::new();
        bare.0.gravity = Vec3::ZERO;
        bare
    }

    /// With a box 100 m square, whose top is at y = 0.
    pub(super) fn with_floor() -> Self {
        let mut bare = Self::new();
        bare.fix(Vec3::Y * -0.5, ColliderBuilder::cuboid(50.0, 0.5, 50.0));
        bare
    }

    pub(super) fn fix(&mut self, position: Vec3, shape: ColliderBuilder) -> RigidBodyHandle {
        self.add(RigidBodyBuilder::fixed().translation(position), shape)
    }

    pub(super) fn add(&mut self, body: RigidBodyBuilder, shape: ColliderBuilder) -> RigidBodyHandle {
        self.0.insert(body, shape).0
    }

    /// A ball on the floor that rolls along X without slipping.
    pub(super) fn roll(&mut self, radius: f32, speed: f32) -> RigidBodyHandle {
        let ball = body_at(0.03, radius, 0.1).linvel(Vec3::X * speed).angvel(Vec3::NEG_Z * speed / radius);
        self.add(ball, ColliderBuilder::ball(radius))
    }

    /// How far a cube gives in 2 s under one of `ratio` times its mass, in metres.
    pub(super) fn sag(ratio: f32, substeps: usize) -> f32 {
        let mut bare = Self::with_floor();
        bare.0.integration_parameters.num_solver_iterations = substeps;
        bare.add(body_at(0.0, 0.25, 0.0), cube(0.5).mass(1.0));
        let load = bare.add(body_at(0.0, 0.75, 0.0), cube(0.5).mass(ratio));
        0.75 - bare.after(120, load).translation().y
    }

    pub(super) fn after(&mut self, steps: u32, body: RigidBodyHandle) -> &RigidBody {
        (0..steps).for_each(|_| self.0.step());
        &self.0.bodies[body]
    }

    /// Runs, and returns the most that `measure` gave after any step.
    pub(super) fn peak(
        &mut self,
        steps: u32,
        body: RigidBodyHandle,
        measure: impl Fn(&RigidBody) -> f32,
    ) -> f32 {
        (0..steps).map(|_| measure(self.after(1, body))).fold(f32::MIN, f32::max)
    }
}
