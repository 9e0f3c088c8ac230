//! Scenes on rapier alone, in which the tests show each fault. When an upgrade makes such a test fail, its
//! correction can go.

pub(super) use physics_design::glam::{Quat, Vec3};
use rapier3d::math::Pose;
pub(super) use rapier3d::prelude::{
    GenericJoint, GenericJointBuilder, ImpulseJoint, ImpulseJointHandle, JointAxesMask, JointAxis,
    MotorModel, RigidBody, RigidBodyHandle,
};
use rapier3d::prelude::{MassProperties, PhysicsWorld, RigidBodyBuilder};

pub(super) const G: f32 = 9.81;
/// The default substep, in seconds.
pub(super) const SUBSTEP: f32 = 1.0 / 240.0;

pub(super) struct Bare {
    pub(super) world: PhysicsWorld,
    pub(super) ground: RigidBodyHandle,
}

/// A joint that leaves free the turn about X.
pub(super) fn hinge() -> GenericJointBuilder {
    GenericJointBuilder::new(JointAxesMask::LOCKED_REVOLUTE_AXES)
}

/// A joint that leaves free the slide along X.
pub(super) fn slider() -> GenericJointBuilder {
    GenericJointBuilder::new(JointAxesMask::LOCKED_PRISMATIC_AXES)
}

pub(super) fn ball() -> GenericJointBuilder {
    GenericJointBuilder::new(JointAxesMask::LOCKED_SPHERICAL_AXES)
}

/// A joint whose limit and motor on `LinX` act on the distance between its anchors.
pub(super) fn distance() -> GenericJointBuilder {
    GenericJointBuilder::new(JointAxesMask::empty()).coupled_axes(JointAxesMask::LIN_AXES)
}

impl Bare {
    pub(super) fn new(gravity: Vec3) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = gravity;
        let ground = world.bodies.insert(RigidBodyBuilder::fixed());
        Self { world, ground }
    }

    /// A body without a shape that never sleeps, with the same inertia about all axes.
    pub(super) fn add(&mut self, position: Vec3, mass: f32, inertia: f32) -> RigidBodyHandle {
        let mass = MassProperties::new(Vec3::ZERO, mass, Vec3::splat(inertia));
        let body = RigidBodyBuilder::dynamic().pose(Pose::from_translation(position)).can_sleep(false);
        self.world.bodies.insert(body.allow_fast_rotation(true).additional_mass_properties(mass))
    }

    pub(super) fn join(
        &mut self,
        ends: [RigidBodyHandle; 2],
        joint: impl Into<GenericJoint>,
    ) -> ImpulseJointHandle {
        self.world.impulse_joints.insert(ends[0], ends[1], joint, true)
    }

    /// A body of 1 kg at `position`, held by an anchor at the origin.
    pub(super) fn arm(
        &mut self,
        position: Vec3,
        inertia: f32,
        joint: GenericJointBuilder,
    ) -> (RigidBodyHandle, ImpulseJointHandle) {
        let body = self.add(position, 1.0, inertia);
        (body, self.join([self.ground, body], joint.local_anchor2(-position)))
    }

    /// Bodies of these masses, each of them `pitch` on from the last, with `joint` between them.
    pub(super) fn chain(
        &mut self,
        masses: &[f32],
        pitch: Vec3,
        joint: GenericJointBuilder,
    ) -> Vec<RigidBodyHandle> {
        let mut links: Vec<RigidBodyHandle> = Vec::new();
        for (place, &mass) in masses.iter().enumerate() {
            let link = self.add(pitch * (place as f32 + 0.5), mass, mass * pitch.length_squared() / 12.0);
            let (above, anchor) = links.last().map_or((self.ground, Vec3::ZERO), |&it| (it, 0.5 * pitch));
            self.join([above, link], joint.local_anchor1(anchor).local_anchor2(-0.5 * pitch));
            links.push(link);
        }
        links
    }

    pub(super) fn body(&mut self, body: RigidBodyHandle) -> &mut RigidBody {
        &mut self.world.bodies[body]
    }

    pub(super) fn joint(&mut self, joint: ImpulseJointHandle) -> &mut ImpulseJoint {
        self.world.impulse_joints.get_mut(joint, true).unwrap()
    }

    /// How far a body has turned about X.
    pub(super) fn twist(&self, body: RigidBodyHandle) -> f32 {
        physics_design::JointCoordinate::Twist(physics_design::Axis::X)
            .measure(physics_design::Pose::new(Vec3::ZERO, *self.world.bodies[body].rotation()))
    }

    pub(super) fn run(&mut self, steps: u32) {
        (0..steps).for_each(|_| self.world.step());
    }

    /// Runs, and returns the most that `measure` gave after any step.
    pub(super) fn peak(&mut self, steps: u32, measure: impl Fn(&mut Self) -> f32) -> f32 {
        let after_step = |_| {
            self.world.step();
            measure(self)
        };
        (0..steps).map(after_step).fold(f32::MIN, f32::max)
    }
}
