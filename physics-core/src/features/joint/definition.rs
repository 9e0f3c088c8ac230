use physics_design::glam::{Quat, Vec3};
use physics_design::{Axis, JointCoordinate, JointLimit, JointMotor, OrientationMotor, Pose, Spring};

/// What a joint locks before any of its own limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum JointKind {
    /// Everything.
    Fixed,
    /// All but the turn about its axis.
    Hinge,
    /// All but the slide along its axis.
    Slider,
    /// The anchors, which stay together.
    Ball,
    /// Nothing. A motor pulls the anchors to a distance.
    Spring,
    /// Nothing. A limit bounds the distance between the anchors.
    Rope,
    /// Nothing.
    Generic,
    /// Nothing. The two ends turn together, by a ratio.
    Gear,
    /// Nothing. The entity's turn moves the connected end along, by a ratio.
    RackAndPinion,
    /// Nothing. A rope over two pulleys holds the two ends.
    Pulley,
}

impl JointKind {
    /// The coordinate that a range or motor means when it names none: the twist about the axis for a hinge or a
    /// ball, the distance for a spring or a rope, and otherwise the offset along the axis.
    #[must_use]
    pub const fn coordinate(self) -> JointCoordinate {
        match self {
            Self::Hinge | Self::Ball => JointCoordinate::Twist(Axis::X),
            Self::Spring | Self::Rope => JointCoordinate::Distance,
            Self::Fixed | Self::Slider | Self::Generic => JointCoordinate::Offset(Axis::X),
            Self::Gear | Self::RackAndPinion | Self::Pulley => JointCoordinate::Offset(Axis::X),
        }
    }

    /// The coordinates that it holds at 0.
    #[must_use]
    pub const fn locks(self) -> &'static [JointCoordinate] {
        use JointCoordinate::{Angle, Distance, DistanceFrom, Swing};
        match self {
            Self::Fixed => &[Distance, Angle],
            Self::Hinge => &[Distance, Swing(Axis::X)],
            Self::Slider => &[DistanceFrom(Axis::X), Angle],
            Self::Ball => &[Distance],
            Self::Spring | Self::Rope | Self::Generic => &[],
            Self::Gear | Self::RackAndPinion | Self::Pulley => &[],
        }
    }
}

/// Ties an entity's collider to another, or to the world.
///
/// A joint has a frame on each end. Its [coordinates](JointCoordinate) say how the entity's frame lies in the
/// connected one, and its limits and motors act on those. Unless given, the connected frame is put where the
/// entity's frame is when the joint is added, so every coordinate starts at 0.
///
/// It is plain data, checked by [`Engine::add_joint`](crate::Engine::add_joint).
///
/// ```
/// use physics_core::Joint;
/// use physics_core::glam::Vec3;
///
/// // A door that opens one way, and is torn off by 5 kN.
/// let hinge = Joint::hinge(Vec3::Y).with_anchor(Vec3::X * -0.45).with_range(0.0, 1.8).with_break_force(5e3);
/// assert_eq!(hinge.limits[0].max, 1.8);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Joint {
    /// What it locks.
    pub kind: JointKind,
    /// Where it is in the entity's frame. It scales with the entity, as a shape's offset does; limits do not.
    pub anchor: Vec3,
    /// The direction of its X axis in the entity's frame, before `rotation`. Of any length but 0.
    pub axis: Vec3,
    /// Turns its frame on the entity.
    pub rotation: Quat,
    /// The same as `anchor`, in the frame of the connected entity or the world. `None` to find it from the poses.
    pub connected_anchor: Option<Vec3>,
    /// The same as `rotation`, on the connected entity or the world. `None` to find it from the poses.
    pub connected_rotation: Option<Quat>,
    /// What bounds it, besides what its kind locks. All of them hold.
    pub limits: Vec<JointLimit>,
    /// What drives it. All of them act.
    pub motors: Vec<JointMotor>,
    /// Turns it about all axes at once.
    pub orientation_motor: Option<OrientationMotor>,
    /// The ratio of a [gear](Self::gear), a [rack and pinion](Self::rack_and_pinion) or a [pulley](Self::pulley).
    pub ratio: f32,
    /// The axis of the connected wheel or rack, in that one's frame. `None` for the same as `axis`.
    pub connected_axis: Option<Vec3>,
    /// Where the entity's pulley and the connected one's are, in world space.
    pub pulleys: [Vec3; 2],
    /// The most that a pulley's two sides add up to, the connected one counted `ratio` times, in metres. `None` to find
    /// it from the poses.
    pub rope_length: Option<f32>,
    /// It breaks when it carries more than this over a step, in newtons.
    pub break_force: Option<f32>,
    /// It breaks when it carries more than this about its anchor over a step, in N m.
    pub break_torque: Option<f32>,
    /// Whether the two colliders still collide with each other. By default they do not.
    pub has_collisions: bool,
    /// Whether it acts.
    pub is_enabled: bool,
    /// Any number that the game wants to keep with it.
    pub user_data: u64,
}

/// The kinds.
impl Joint {
    /// A joint of `kind` at the entity's origin, along X, with no limit or motor of its own.
    #[must_use]
    pub const fn new(kind: JointKind) -> Self {
        Self {
            kind,
            anchor: Vec3::ZERO,
            axis: Vec3::X,
            rotation: Quat::IDENTITY,
            connected_anchor: None,
            connected_rotation: None,
            limits: Vec::new(),
            motors: Vec::new(),
            orientation_motor: None,
            ratio: 1.0,
            connected_axis: None,
            pulleys: [Vec3::ZERO; 2],
            rope_length: None,
            break_force: None,
            break_torque: None,
            has_collisions: false,
            is_enabled: true,
            user_data: 0,
        }
    }

    /// Welds the two together.
    #[must_use]
    pub const fn fixed() -> Self {
        Self::new(JointKind::Fixed)
    }

    /// Lets the entity turn about `axis`, which is in its own frame.
    #[must_use]
    pub fn hinge(axis: Vec3) -> Self {
        Self::new(JointKind::Hinge).with_axis(axis)
    }

    /// Lets the entity slide along `axis`, which is in its own frame.
    #[must_use]
    pub fn slider(axis: Vec3) -> Self {
        Self::new(JointKind::Slider).with_axis(axis)
    }

    /// Lets the entity turn every way about the anchor. Give it an [axis](Self::with_axis) along the limb, a
    /// [cone](Self::with_cone) and a [range](Self::with_range) of twist to make a shoulder.
    #[must_use]
    pub const fn ball() -> Self {
        Self::new(JointKind::Ball)
    }

    /// Pushes and pulls the anchors towards `rest_length` metres apart. It usually needs a
    /// [connected anchor](Self::with_connected_anchor).
    #[must_use]
    pub fn spring(rest_length: f32, spring: Spring) -> Self {
        Self::new(JointKind::Spring).with_motor(JointMotor::position(
            JointCoordinate::Distance,
            rest_length,
            spring,
        ))
    }

    /// Keeps the anchors at most `length` metres apart. It usually needs a
    /// [connected anchor](Self::with_connected_anchor).
    #[must_use]
    pub fn rope(length: f32) -> Self {
        Self::new(JointKind::Rope).with_range(0.0, length)
    }

    /// Leaves all six axes free, for [limits](Self::with_limit) and [motors](Self::with_motor) of your own.
    #[must_use]
    pub const fn generic() -> Self {
        Self::new(JointKind::Generic)
    }
}

/// Where it is.
impl Joint {
    /// Places it in the entity's frame.
    #[must_use]
    pub fn with_anchor(self, anchor: Vec3) -> Self {
        Self { anchor, ..self }
    }

    /// Points its X axis along `axis`, in the entity's frame.
    #[must_use]
    pub fn with_axis(self, axis: Vec3) -> Self {
        Self { axis, ..self }
    }

    /// Places and turns it in the entity's frame.
    #[must_use]
    pub fn with_frame(self, frame: Pose) -> Self {
        Self { anchor: frame.position, rotation: frame.rotation, ..self }
    }

    /// Places its other end, in the frame of the connected entity or the world.
    #[must_use]
    pub fn with_connected_anchor(self, anchor: Vec3) -> Self {
        Self { connected_anchor: Some(anchor), ..self }
    }

    /// Places and turns its other end, in the frame of the connected entity or the world.
    #[must_use]
    pub fn with_connected_frame(self, frame: Pose) -> Self {
        Self { connected_anchor: Some(frame.position), connected_rotation: Some(frame.rotation), ..self }
    }
}

/// Limits and motors.
impl Joint {
    /// Sets the range of its [own coordinate](JointKind::coordinate), in radians or metres.
    #[must_use]
    pub fn with_range(mut self, min: f32, max: f32) -> Self {
        self.replace_limit(JointLimit::new(self.kind.coordinate(), min, max));
        self
    }

    /// The same as a soft limit: `spring` pulls back from beyond it.
    #[must_use]
    pub fn with_soft_range(mut self, min: f32, max: f32, spring: Spring) -> Self {
        self.replace_limit(JointLimit::new(self.kind.coordinate(), min, max).with_spring(spring));
        self
    }

    /// Keeps its axis within `half_angle` radians of the connected frame's.
    #[must_use]
    pub fn with_cone(mut self, half_angle: f32) -> Self {
        self.replace_limit(JointLimit::new(JointCoordinate::Swing(Axis::X), 0.0, half_angle));
        self
    }

    /// Adds a limit on any coordinate.
    #[must_use]
    pub fn with_limit(mut self, limit: JointLimit) -> Self {
        self.limits.push(limit);
        self
    }

    /// Drives its [own coordinate](JointKind::coordinate) at `velocity` (rad/s or m/s), with at most `max_force`
    /// (N m or newtons). At velocity 0 this is friction.
    #[must_use]
    pub fn with_velocity_motor(self, velocity: f32, max_force: f32) -> Self {
        let motor = JointMotor::velocity(self.kind.coordinate(), velocity);
        self.with_motor(motor.with_max_force(max_force))
    }

    /// Pulls its [own coordinate](JointKind::coordinate) to `position` (radians or metres) by `spring`, with at
    /// most `max_force` (N m or newtons).
    #[must_use]
    pub fn with_position_motor(self, position: f32, spring: Spring, max_force: f32) -> Self {
        let motor = JointMotor::position(self.kind.coordinate(), position, spring);
        self.with_motor(motor.with_max_force(max_force))
    }

    /// Adds a motor on any coordinate.
    #[must_use]
    pub fn with_motor(mut self, motor: JointMotor) -> Self {
        self.motors.push(motor);
        self
    }

    /// Turns it towards an orientation.
    #[must_use]
    pub fn with_orientation_motor(self, motor: OrientationMotor) -> Self {
        Self { orientation_motor: Some(motor), ..self }
    }

    /// Makes `limit` the only one on its coordinate.
    pub(super) fn replace_limit(&mut self, limit: JointLimit) {
        replace(&mut self.limits, limit, |other| other.coordinate == limit.coordinate);
    }

    /// Makes `motor` the only one on its coordinate.
    pub(super) fn replace_motor(&mut self, motor: JointMotor) {
        replace(&mut self.motors, motor, |other| other.coordinate == motor.coordinate);
    }
}

/// The rest.
impl Joint {
    /// Breaks it above this force, in newtons.
    #[must_use]
    pub fn with_break_force(self, force: f32) -> Self {
        Self { break_force: Some(force), ..self }
    }

    /// Breaks it above this torque, in N m.
    #[must_use]
    pub fn with_break_torque(self, torque: f32) -> Self {
        Self { break_torque: Some(torque), ..self }
    }

    /// Lets the two colliders collide with each other.
    #[must_use]
    pub fn with_collisions(self, has_collisions: bool) -> Self {
        Self { has_collisions, ..self }
    }

    /// Starts it switched on or off.
    #[must_use]
    pub fn with_enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    /// Sets the game's own number.
    #[must_use]
    pub fn with_user_data(self, user_data: u64) -> Self {
        Self { user_data, ..self }
    }
}

/// Puts `item` in the place of the first that it replaces, so that setting the same twice changes nothing.
fn replace<T>(items: &mut Vec<T>, item: T, is_replaced: impl Fn(&T) -> bool) {
    let position = items.iter().position(&is_replaced).unwrap_or(items.len());
    items.retain(|other| !is_replaced(other));
    items.insert(position, item);
}
