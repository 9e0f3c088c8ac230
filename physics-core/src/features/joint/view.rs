use std::ops::Deref;

use physics_design::{
    Axis, JointCoordinate, JointId, JointLimit, JointLoad, JointMotor, OrientationMotor, Pose, Spring,
};

use super::{Joint, JointState, Joints};
use crate::base::entity::Entity;
use crate::base::error::{Handle, PhysicsError};
use crate::world::PhysicsManager;

/// A live joint, from [`Engine::joint`](crate::Engine::joint) or, with the setters too,
/// [`Engine::joint_mut`](crate::Engine::joint_mut). It reads as its [`Joint`]: `engine.joint(id)?.is_enabled`.
#[derive(Clone, Copy, Debug)]
pub struct JointView<M> {
    physics: M,
    id: JointId,
}

/// A joint to read.
pub type JointRef<'a> = JointView<&'a PhysicsManager>;

/// A joint to read and edit.
pub type JointMut<'a> = JointView<&'a mut PhysicsManager>;

impl<M: Deref<Target = PhysicsManager>> Deref for JointView<M> {
    type Target = Joint;

    fn deref(&self) -> &Joint {
        &self.record().definition
    }
}

impl<M: Deref<Target = PhysicsManager>> JointView<M> {
    pub(super) fn new(physics: M, id: JointId) -> Result<Self, PhysicsError> {
        physics.subsystem::<Joints>().ok_or(PhysicsError::StaleHandle(Handle::Joint(id)))?.checked(id)?;
        Ok(Self { physics, id })
    }

    /// Its id.
    #[must_use]
    pub fn id(&self) -> JointId {
        self.id
    }

    /// The entity that it was added to.
    #[must_use]
    pub fn entity(&self) -> Entity {
        self.record().entity
    }

    /// The entity at its other end; `None` for the world.
    #[must_use]
    pub fn connected(&self) -> Option<Entity> {
        self.record().connected
    }

    /// A copy of its definition, with the connected frame filled in.
    #[must_use]
    pub fn definition(&self) -> Joint {
        (**self).clone()
    }

    /// Whether it broke, and has not been enabled since.
    #[must_use]
    pub fn is_broken(&self) -> bool {
        self.record().is_broken
    }

    /// Its frame on the entity, in world space.
    #[must_use]
    pub fn world_frame(&self) -> Pose {
        self.record().world_frames(self.physics.scene())[0]
    }

    /// Its frame on the other end, in world space.
    #[must_use]
    pub fn connected_world_frame(&self) -> Pose {
        self.record().world_frames(self.physics.scene())[1]
    }

    /// How the entity's frame lies in the connected one.
    #[must_use]
    pub fn relative_pose(&self) -> Pose {
        let [own, other] = self.record().world_frames(self.physics.scene());
        own.relative_to(other)
    }

    /// The present value of any coordinate, in metres or radians.
    #[must_use]
    pub fn coordinate(&self, coordinate: JointCoordinate) -> f32 {
        coordinate.measure(self.relative_pose())
    }

    /// How far it has turned about its axis, from -π to π: a hinge's angle, or a ball's twist.
    #[must_use]
    pub fn angle(&self) -> f32 {
        self.coordinate(JointCoordinate::Twist(Axis::X))
    }

    /// How far it has moved along its axis, in metres: a slider's position.
    #[must_use]
    pub fn offset(&self) -> f32 {
        self.coordinate(JointCoordinate::Offset(Axis::X))
    }

    /// How far apart its anchors are, in metres: the length of a spring or rope.
    #[must_use]
    pub fn distance(&self) -> f32 {
        self.coordinate(JointCoordinate::Distance)
    }

    /// How much of a pulley's rope is in use, counted as its [`rope_length`](Joint::rope_length) is. The rest is slack.
    #[must_use]
    pub fn rope_in_use(&self) -> f32 {
        self.rope_between(self.record().world_frames(self.physics.scene()).map(|frame| frame.position))
    }

    /// The force and torque that it put on its entity in the last step that simulated them. Zero while it does
    /// not act.
    #[must_use]
    pub fn load(&self) -> JointLoad {
        let backend = self.physics.backend().manager.joints().filter(|_| self.record().in_backend);
        backend.map(|backend| backend.load(self.id)).unwrap_or_default()
    }

    /// Whether it is being simulated.
    pub(crate) fn is_in_backend(&self) -> bool {
        self.record().in_backend
    }

    /// Its two frames, each relative to the pose of its end.
    pub(crate) fn local_frames(&self) -> [Pose; 2] {
        self.record().local_frames(self.physics.scene())
    }

    fn record(&self) -> &JointState {
        self.physics.subsystem::<Joints>().expect("the joint has been checked").record(self.id)
    }
}

/// An edit acts from the next step and wakes the bodies, unless it changes nothing.
impl JointMut<'_> {
    /// Replaces everything but its two ends. A connected frame that is not given is found from the present poses.
    ///
    /// # Errors
    /// If a value is out of range, as in [`Engine::add_joint`](crate::Engine::add_joint), or only one of the old and the
    /// new kind [is a transmission](crate::JointKind::is_transmission).
    pub fn set_definition(&mut self, joint: Joint) -> Result<(), PhysicsError> {
        self.physics.with_subsystem(|joints: &mut Joints, physics| joints.redefine(physics, self.id, joint))
    }

    /// Changes any fields at once: `joint.edit(|joint| joint.break_force = None)`.
    ///
    /// # Errors
    /// If the result has a value out of range. None of the changes is then made.
    pub fn edit(&mut self, edit: impl FnOnce(&mut Joint)) -> Result<(), PhysicsError> {
        let mut joint = self.definition();
        edit(&mut joint);
        self.set_definition(joint)
    }

    /// Switches it on or off. While it is off, its colliders collide. Switching a broken joint on mends it.
    ///
    /// # Errors
    /// Never. Every edit through a view returns a `Result`.
    pub fn set_enabled(&mut self, is_enabled: bool) -> Result<(), PhysicsError> {
        self.edit(|joint| joint.is_enabled = is_enabled)
    }

    /// Sets the range of its [own coordinate](crate::JointKind::coordinate). A soft limit stays soft.
    ///
    /// # Errors
    /// If `min` is above `max`.
    pub fn set_range(&mut self, min: f32, max: f32) -> Result<(), PhysicsError> {
        let mut limit = JointLimit::new(self.kind.coordinate(), min, max);
        limit.spring =
            self.limits.iter().find(|old| old.coordinate == limit.coordinate).and_then(|old| old.spring);
        self.set_limit(limit)
    }

    /// Sets the ratio of a gear, a rack and pinion or a pulley. Wheels go on from where they are, and a rope keeps its
    /// slack.
    ///
    /// # Errors
    /// If the ratio is zero or out of range, or the joint is of another kind.
    pub fn set_ratio(&mut self, ratio: f32) -> Result<(), PhysicsError> {
        let side = self.connected_world_frame().position.distance(self.pulleys[1]);
        self.edit(|joint| {
            joint.rope_length =
                joint.rope_length.map(|length| (length + (ratio - joint.ratio) * side).max(0.0));
            joint.ratio = ratio;
        })
    }

    /// Sets the length of a pulley's rope, in metres. A small change in every step winches the load.
    ///
    /// # Errors
    /// If the length is negative, or the joint is no pulley.
    pub fn set_rope_length(&mut self, length: f32) -> Result<(), PhysicsError> {
        self.edit(|joint| joint.rope_length = Some(length))
    }

    /// Makes `limit` the only one on its coordinate.
    ///
    /// # Errors
    /// If its `min` is above its `max`, or its spring is negative.
    pub fn set_limit(&mut self, limit: JointLimit) -> Result<(), PhysicsError> {
        self.edit(|joint| joint.replace_limit(limit))
    }

    /// As [`Joint::with_velocity_motor`], in place of the motors on that coordinate.
    ///
    /// # Errors
    /// If `max_force` is negative.
    pub fn set_velocity_motor(&mut self, velocity: f32, max_force: f32) -> Result<(), PhysicsError> {
        self.set_motor(JointMotor::velocity(self.kind.coordinate(), velocity).with_max_force(max_force))
    }

    /// As [`Joint::with_position_motor`], in place of the motors on that coordinate.
    ///
    /// # Errors
    /// If `max_force` or the spring is negative.
    pub fn set_position_motor(
        &mut self,
        position: f32,
        spring: Spring,
        max_force: f32,
    ) -> Result<(), PhysicsError> {
        self.set_motor(
            JointMotor::position(self.kind.coordinate(), position, spring).with_max_force(max_force),
        )
    }

    /// Makes `motor` the only one on its coordinate.
    ///
    /// # Errors
    /// If its maximum force or its spring is negative.
    pub fn set_motor(&mut self, motor: JointMotor) -> Result<(), PhysicsError> {
        self.edit(|joint| joint.replace_motor(motor))
    }

    /// Sets or removes the motor that turns it towards an orientation.
    ///
    /// # Errors
    /// If its target is zero, or its maximum torque or its spring is negative.
    pub fn set_orientation_motor(&mut self, motor: Option<OrientationMotor>) -> Result<(), PhysicsError> {
        self.edit(|joint| joint.orientation_motor = motor)
    }
}
