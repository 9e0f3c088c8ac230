//! Characters, ragdolls, destructibles and grabs.

use super::*;

record! {
    struct Destructible { impulse: f32, min_speed: f32 = 1.0, }
}

record! {
    struct Grab {
        anchor: Vector = ZERO,
        target: Vector,
        frequency: f32 = 5.0,
        damping_ratio: f32 = 1.0,
        max_acceleration: f32 = 1000.0,
        angular_damping: f32 = 5.0,
    }
}

record! {
    /// Its filter is that of its collider's first shape.
    struct Character {
        radius: f32 = 0.3,
        height: f32 = 1.8,
        skin: f32 = 0.02,
        slope_limit: f32 = std::f32::consts::FRAC_PI_4,
        step_height: f32 = 0.3,
        snap_distance: f32 = 0.3,
        max_push_force: f32 = 500.0,
        mass: f32 = 70.0,
        gravity_scale: f32 = 1.0,
        max_fall_speed: f32 = 55.0,
        air_velocity: Vector = ZERO,
        impulse_spent: f32 = 0.0,
        footing: Option<Footing> = None,
    }
}

record! {
    struct Footing {
        position: Vector,
        entity: FullId,
        shape: FullId,
        triangle: Option<u32> = None,
        point: Vector,
        normal: Vector,
        surface: Surface = Surface::Ground,
    }
}

choice! {
    enum Surface {
        Ground = "ground",
        Wall = "wall",
        Ceiling = "ceiling",
    }
}

choice! {
    enum RagdollMode {
        Animated = "animated",
        Simulated = "simulated",
    }
}

record! {
    struct Ragdoll {
        limbs: Vec<Limb>,
        mode: RagdollMode = RagdollMode::Simulated,
        motors: Option<RagdollMotors> = None,
    }
}

record! {
    struct Limb { entity: FullId, joint: Option<FullId> = None, target: Pose, }
}
record! {
    struct RagdollMotors { frequency: f32 = 20.0, damping_ratio: f32 = 1.0, max_torque: f32 = 300.0, }
}
