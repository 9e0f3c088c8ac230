//! Vehicles.

use super::*;

record! {
    struct Vehicle {
        wheels: Vec<Wheel>,
        anti_roll_bars: Vec<Bar> = Vec::new(),
        acceleration: f32 = 5.0,
        top_speed: f32 = 45.0,
        top_reverse_speed: f32 = 12.0,
        braking: f32 = 15.0,
        anti_lock: bool = true,
        rolling_resistance: f32 = 0.015,
        steering_rate: f32 = 4.0,
        throttle: f32 = 0.0,
        steering: f32 = 0.0,
        brake: f32 = 0.0,
        handbrake: bool = false,
        /// How far the wheels have followed `steering`.
        steered: f32 = 0.0,
        still_time: f32 = 0.0,
    }
}

record! {
    struct Bar {
        wheels: [u32; 2],
        stiffness: f32,
    }
}

record! {
    struct Wheel {
        position: Vector,
        radius: f32,
        travel: f32 = 0.3,
        suspension: Spring = Spring { stiffness: 88.82644, damping: 9.424778, mode: SpringMode::Acceleration },
        max_steering: f32 = 0.0,
        drive: f32 = 1.0,
        brake: f32 = 1.0,
        handbrake: bool = false,
        grip: f32 = 1.5,
        cornering_stiffness: f32 = 15.0,
        state: WheelState = WheelState::default(),
    }
}

record! {
    struct WheelState {
        contact: Option<Hit> = None,
        compression: f32 = 0.0,
        steering_angle: f32 = 0.0,
        roll_angle: f32 = 0.0,
        roll_speed: f32 = 0.0,
        force: Vector = ZERO,
        slip_speed: f32 = 0.0,
        sliding: bool = false,
    }
}

record! {
    struct Hit {
        entity: FullId,
        shape: FullId,
        triangle: Option<u32> = None,
        distance: f32,
        point: Vector,
        normal: Vector,
    }
}
