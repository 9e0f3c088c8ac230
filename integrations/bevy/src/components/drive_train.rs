//! The engine, gears and tyres of a vehicle.

use super::imports::*;

mirror_struct! {
    /// An engine that drives a vehicle through a clutch, a gearbox and differentials.
    DriveTrain: DriveTrain = car() {
        torque_curve: Curve, idle_rpm: f32, max_rpm: f32, inertia: f32, engine_braking: f32, clutch_torque: f32,
        gearbox: Gearbox, differentials: Vec<Differential>,
    }
    new { new(torque_curve: Curve, gearbox: Gearbox), car() }
    with {
        with_rpm_range(idle_rpm: f32, max_rpm: f32), with_inertia(inertia: f32), with_engine_braking(torque: f32),
        with_clutch_torque(torque: f32), with_gearbox(gearbox: Gearbox), with_differential(differential: Differential),
    }
}

mirror_struct! {
    /// The gears of a drive train.
    Gearbox: Gearbox = automatic([1.0], 1.0) {
        ratios: Vec<f32>, reverse_ratio: f32, final_drive: f32, is_automatic: bool,
        shift_up: f32, shift_down: f32, shift_time: f32,
    }
    new { manual(ratios: Vec<f32>, final_drive: f32), automatic(ratios: Vec<f32>, final_drive: f32) }
    with { with_reverse_ratio(ratio: f32), with_shift_points(down: f32, up: f32), with_shift_time(seconds: f32) }
}

pub use physics_core::Gear;

mirror_struct! {
    /// Resists a difference in speed between two wheels, or two groups of them.
    Differential: Differential = open([0], [1]) { sides: [Vec<usize>; 2], bias_ratio: f32, preload: f32 }
    new {
        open(a: Vec<usize>, b: Vec<usize>), locked(a: Vec<usize>, b: Vec<usize>),
        limited_slip(a: Vec<usize>, b: Vec<usize>, bias_ratio: f32),
    }
    with { with_preload(torque: f32) }
}

mirror_struct! {
    /// How a tyre's force depends on its slip.
    TyreCurves: TyreCurves = road() { along: Curve, across: Curve }
    new { new(along: Curve, across: Curve), road() }
}

mirror_struct! {
    /// A function given by points. It is not in the prelude, where Bevy has a `Curve` of its own.
    Curve: Curve = new([(0.0, 0.0)]) { points: Vec<Vec2> }
    new { new(points: Vec<(f32, f32)>) }
}
