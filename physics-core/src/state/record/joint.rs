//! Joints.

use super::*;

mirror!(enum JointKindRecord of crate::JointKind { Fixed, Hinge, Slider, Ball, Spring, Rope, Generic, });
mirror!(enum AxisRecord of physics_design::Axis { X, Y, Z, });
mirror!(enum SpringModeRecord of physics_design::SpringMode { Force, Acceleration, });

record! {
    struct JointRecord {
        id: Option<Id> = None,
        generation: u32 = 0,
        kind: JointKindRecord,
        entity: Id,
        connected: Option<Id> = None,
        anchor: Vector = ZERO,
        axis: Vector = [1.0, 0.0, 0.0],
        rotation: Rotation = UNTURNED,
        connected_anchor: Option<Vector> = None,
        connected_rotation: Option<Rotation> = None,
        limits: Vec<LimitRecord> = Vec::new(),
        motors: Vec<MotorRecord> = Vec::new(),
        orientation_motor: Option<OrientationMotorRecord> = None,
        break_force: Option<f32> = None,
        break_torque: Option<f32> = None,
        collisions: bool = false,
        enabled: bool = true,
        broken: bool = false,
        user_data: u64 = 0,
    }
}

choice! {
    enum CoordinateRecord {
        Offset(it: AxisRecord),
        DistanceFrom(it: AxisRecord),
        Distance,
        Twist(it: AxisRecord),
        Swing(it: AxisRecord),
        Angle,
    }
}

record! {
    struct LimitRecord {
        coordinate: CoordinateRecord,
        min: f32 = f32::MIN,
        max: f32 = f32::MAX,
        spring: Option<SpringRecord> = None,
    }
}

record! {
    struct MotorRecord {
        coordinate: CoordinateRecord,
        target_position: f32 = 0.0,
        target_velocity: f32 = 0.0,
        spring: Option<SpringRecord> = None,
        max_force: f32 = f32::MAX,
    }
}

record! {
    struct OrientationMotorRecord {
        target: Rotation = UNTURNED,
        spring: SpringRecord,
        max_torque: f32 = f32::MAX,
    }
}

record! {
    struct SpringRecord {
        stiffness: f32 = 0.0,
        damping: f32 = 0.0,
        mode: SpringModeRecord = SpringModeRecord::Force,
    }
}
