//! Joints.

use super::*;

choice! {
    enum JointKind {
        Fixed = "fixed",
        Hinge = "hinge",
        Slider = "slider",
        Ball = "ball",
        Spring = "spring",
        Rope = "rope",
        Generic = "generic",
    }
}
choice! {
    enum Axis {
        X = "x",
        Y = "y",
        Z = "z",
    }
}
choice! {
    enum SpringMode {
        Force = "force",
        Acceleration = "acceleration",
    }
}

record! {
    struct Joint {
        id: Option<Id> = None,
        generation: u32 = 0,
        kind: JointKind,
        entity: Id,
        connected: Option<Id> = None,
        anchor: Vector = ZERO,
        axis: Vector = [1.0, 0.0, 0.0],
        rotation: Rotation = UNTURNED,
        connected_anchor: Option<Vector> = None,
        connected_rotation: Option<Rotation> = None,
        limits: Vec<Limit> = Vec::new(),
        motors: Vec<Motor> = Vec::new(),
        orientation_motor: Option<OrientationMotor> = None,
        break_force: Option<f32> = None,
        break_torque: Option<f32> = None,
        collisions: bool = false,
        enabled: bool = true,
        broken: bool = false,
        user_data: u64 = 0,
    }
}

choice! {
    enum Coordinate {
        Offset(it: Axis) = "offset",
        DistanceFrom(it: Axis) = "distance_from",
        Distance = "distance",
        Twist(it: Axis) = "twist",
        Swing(it: Axis) = "swing",
        Angle = "angle",
    }
}

record! {
    struct Limit {
        coordinate: Coordinate,
        min: f32 = f32::MIN,
        max: f32 = f32::MAX,
        spring: Option<Spring> = None,
    }
}

record! {
    struct Motor {
        coordinate: Coordinate,
        target_position: f32 = 0.0,
        target_velocity: f32 = 0.0,
        spring: Option<Spring> = None,
        max_force: f32 = f32::MAX,
    }
}

record! {
    struct OrientationMotor {
        target: Rotation = UNTURNED,
        spring: Spring,
        max_torque: f32 = f32::MAX,
    }
}

record! {
    struct Spring {
        stiffness: f32 = 0.0,
        damping: f32 = 0.0,
        mode: SpringMode = SpringMode::Force,
    }
}
