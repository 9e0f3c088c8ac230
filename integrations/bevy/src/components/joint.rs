use super::imports::*;

mirror_struct! {
    /// Ties two colliders together, or one to the world. [`JointBodies`] says which.
    ///
    /// It waits until both have colliders, and again when one loses its own. A connected frame that is not given is found
    /// from the poses at that moment, and kept for as long as the joint's own frame is. A joint that breaks has
    /// `is_enabled` cleared: set that to mend it.
    #[derive(Component)]
    #[component(summary_tick)]
    #[reflect(Component)]
    #[require(JointBodies)]
    Joint: Joint = fixed() {
        kind: JointKind, anchor: Vec3, axis: Vec3, rotation: Quat,
        connected_anchor: Option<Vec3>, connected_rotation: Option<Quat>,
        limits: Vec<JointLimit>, motors: Vec<JointMotor>, orientation_motor: Option<OrientationMotor>,
        ratio: f32, connected_axis: Option<Vec3>, pulleys: [Vec3; 2], rope_length: Option<f32>,
        break_force: Option<f32>, break_torque: Option<f32>, has_collisions: bool, is_enabled: bool,
    }
    new {
        fixed(), hinge(axis: Vec3), slider(axis: Vec3), ball(), generic(),
        spring(rest_length: f32, spring: Spring), rope(length: f32),
        gear(axis: Vec3, ratio: f32), rack_and_pinion(axis: Vec3, rack_axis: Vec3, ratio: f32),
        pulley(pulley: Vec3, connected_pulley: Vec3, ratio: f32),
    }
    with {
        with_anchor(anchor: Vec3), with_axis(axis: Vec3),
        with_connected_anchor(anchor: Vec3), with_connected_axis(axis: Vec3),
        with_range(min: f32, max: f32), with_soft_range(min: f32, max: f32, spring: Spring),
        with_cone(half_angle: f32), with_limit(limit: JointLimit), with_rope_length(length: f32),
        with_velocity_motor(velocity: f32, max_force: f32),
        with_position_motor(position: f32, spring: Spring, max_force: f32),
        with_motor(motor: JointMotor), with_orientation_motor(motor: OrientationMotor),
        with_break_force(force: f32), with_break_torque(torque: f32),
        with_collisions(has_collisions: bool), with_enabled(is_enabled: bool),
    }
}

/// The two ends of a [`Joint`]. By default they are the joint's own entity and the world. For a body with several joints,
/// put each on an entity of its own.
///
/// It is no Bevy relationship, since that would be removed with its target, and leave the joint tied to the world.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[component(summary_tick)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "physics_bevy"]
pub struct JointBodies {
    /// The collider in whose frame the joint's anchor and axis are; `None` for the joint's own entity.
    #[entities]
    pub body: Option<Entity>,
    /// The collider at the other end; `None` for the world.
    #[entities]
    pub connected: Option<Entity>,
}

impl JointBodies {
    /// Ties the joint's own entity to `connected`.
    #[must_use]
    pub const fn to(connected: Entity) -> Self {
        Self { body: None, connected: Some(connected) }
    }

    /// Ties `body` to `connected`.
    #[must_use]
    pub const fn between(body: Entity, connected: Entity) -> Self {
        Self { body: Some(body), connected: Some(connected) }
    }
}

mirror_enum! {
    /// What a joint locks before any of its own limits.
    JointKind: JointKind = Self::Generic;
    Fixed, Hinge, Slider, Ball, Spring, Rope, Generic, Gear, RackAndPinion, Pulley
}

mirror_enum! {
    /// An axis of a joint's frame.
    JointAxis: Axis = Self::X; X, Y, Z
}

mirror_enum! {
    /// One number that says how a joint's frame lies in the connected one.
    JointCoordinate: JointCoordinate = Self::Distance;
    Offset(axis: JointAxis), DistanceFrom(axis: JointAxis), Distance,
    Twist(axis: JointAxis), Swing(axis: JointAxis), Angle
}

mirror_struct! {
    /// Keeps one coordinate of a joint within a range.
    #[derive(Copy)]
    JointLimit: JointLimit = locked(physics_core::JointCoordinate::Distance) {
        coordinate: JointCoordinate, min: f32, max: f32, spring: Option<Spring>,
    }
    new { new(coordinate: JointCoordinate, min: f32, max: f32), locked(coordinate: JointCoordinate) }
    with { with_spring(spring: Spring) }
}

mirror_struct! {
    /// Drives one coordinate of a joint.
    #[derive(Copy)]
    JointMotor: JointMotor = velocity(physics_core::JointCoordinate::Distance, 0.0) {
        coordinate: JointCoordinate, target_position: f32, target_velocity: f32,
        spring: Option<Spring>, max_force: f32,
    }
    new {
        velocity(coordinate: JointCoordinate, velocity: f32),
        position(coordinate: JointCoordinate, position: f32, spring: Spring),
    }
    with { with_target_velocity(velocity: f32), with_spring(spring: Spring), with_max_force(force: f32) }
}

mirror_struct! {
    /// Turns a joint's body towards an orientation, as a muscle does.
    #[derive(Copy)]
    OrientationMotor: OrientationMotor = new(Quat::IDENTITY, Spring::default().into()) {
        target: Quat, spring: Spring, max_torque: f32,
    }
    new { new(target: Quat, spring: Spring) }
    with { with_max_torque(torque: f32) }
}

mirror_struct! {
    /// A damped spring.
    #[derive(Copy)]
    Spring: Spring = from_frequency(1.0, 1.0) { stiffness: f32, damping: f32, mode: SpringMode }
    new { new(stiffness: f32, damping: f32), from_frequency(frequency: f32, damping_ratio: f32) }
}

mirror_enum! {
    /// What a spring's stiffness and damping produce.
    SpringMode: SpringMode = Self::Force; Force, Acceleration
}
