//! Colliders.

use super::*;

choice! {
    enum Kind {
        Static = "static",
        Kinematic = "kinematic",
        Dynamic = "dynamic",
    }
}

record! {
    struct Collider {
        kind: Kind = Kind::Static,
        shapes: Vec<Shape> = Vec::new(),
        linear_velocity: Vector = ZERO,
        angular_velocity: Vector = ZERO,
        mass: Option<f32> = None,
        center_of_mass: Option<Vector> = None,
        inertia: Option<Vector> = None,
        inertia_rotation: Rotation = UNTURNED,
        infinite_mass: bool = false,
        infinite_inertia: [bool; 3] = [false; 3],
        gravity_scale: f32 = 1.0,
        linear_damping: f32 = 0.0,
        angular_damping: f32 = 0.05,
        linear_locks: [bool; 3] = [false; 3],
        angular_locks: [bool; 3] = [false; 3],
        max_linear_speed: f32 = 1000.0,
        max_angular_speed: f32 = 200.0,
        sleep: Option<Sleep> = Some(Sleep::default()),
        sleeping: bool = false,
        constant_force: Vector = ZERO,
        constant_torque: Vector = ZERO,
        continuous: bool = false,
        collision_events: bool = true,
        pending: Pending = Pending::default(),
    }
}

record! {
    struct Sleep {
        linear_speed: f32 = 0.05,
        angular_speed: f32 = 0.1,
        time: f32 = 0.5,
    }
}

record! {
    /// What the next step has yet to act on.
    struct Pending {
        force: Vector = ZERO,
        torque: Vector = ZERO,
        move_to: Option<Pose> = None,
        /// Whether the body has fallen asleep or woken since the last event that said so.
        sleep_event: bool = false,
    }
}
