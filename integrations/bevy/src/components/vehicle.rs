use super::imports::*;
use super::{Collider, DriveTrain, Spring, TyreCurves};

mirror_struct! {
    /// Puts wheels under a dynamic collider, which then drives along its -Z as its [`VehicleInput`] says.
    /// [`PhysicsWorld::vehicle`](crate::PhysicsWorld::vehicle) reads its speed, its engine and its wheels.
    #[derive(Component)]
    #[component(summary_tick)]
    #[reflect(Component)]
    #[require(Collider::Dynamic, VehicleInput)]
    Vehicle: Vehicle = car() {
        wheels: Vec<Wheel>, anti_roll_bars: Vec<AntiRollBar>, acceleration: f32, top_speed: f32,
        top_reverse_speed: f32, braking: f32, has_anti_lock: bool, rolling_resistance: f32, steering_rate: f32,
        drive_train: Option<DriveTrain>, tyres: Vec<TyreCurves>, aerodynamics: Option<Aerodynamics>,
        tracks: Option<Tracks>, balance: Option<Balance>,
    }
    new { new(wheels: Vec<Wheel>), car(), tank(), motorbike() }
    with {
        with_wheel_shape(shape: WheelShape), with_anti_roll_bar(bar: AntiRollBar),
        with_acceleration(acceleration: f32), with_top_speeds(forwards: f32, backwards: f32),
        with_braking(braking: f32), with_anti_lock(has_anti_lock: bool),
        with_rolling_resistance(resistance: f32), with_steering_rate(rate: f32),
        with_drive_train(drive_train: DriveTrain), with_tyres(curves: TyreCurves),
        with_aerodynamics(aerodynamics: Aerodynamics), with_tracks(tracks: Tracks), with_balance(balance: Balance),
    }
}

mirror_struct! {
    /// What the driver of a [`Vehicle`] does. It holds until it is changed.
    #[derive(Component, Copy)]
    #[component(summary_tick)]
    #[reflect(Component)]
    VehicleInput: VehicleInput = default() { throttle: f32, steering: f32, brake: f32, handbrake: bool, clutch: f32 }
}

/// Has a descendant of a [`Vehicle`] show the wheel with this index. The plugin sets its translation and rotation in every
/// frame, with the axle along X.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "physics_bevy"]
#[require(Transform)]
pub struct VehicleWheel(pub usize);

mirror_struct! {
    /// One wheel of a [`Vehicle`]: a cast down the chassis's -Y, with a spring and a tyre.
    #[derive(Copy)]
    Wheel: Wheel = new(Vec3::ZERO, 0.3) {
        position: Vec3, radius: f32, width: f32, shape: WheelShape, travel: f32, suspension: Spring,
        max_steering: f32, drive: f32, brake: f32, has_handbrake: bool, grip: f32, cornering_stiffness: f32,
        tyre: Option<usize>, inertia: Option<f32>,
    }
    new { new(position: Vec3, radius: f32) }
    with {
        with_width(width: f32), with_shape(shape: WheelShape), with_travel(travel: f32),
        with_suspension(suspension: Spring), with_max_steering(angle: f32), with_drive(share: f32),
        with_brake(share: f32), with_handbrake(has_handbrake: bool), with_grip(grip: f32),
        with_cornering_stiffness(stiffness: f32), with_tyre(tyre: usize), with_inertia(inertia: f32),
    }
}

mirror_enum! {
    /// What a wheel casts to find the ground.
    WheelShape: WheelShape = Self::Cylinder; Cylinder, Sphere, Ray
}

mirror_struct! {
    /// Ties the suspensions of two wheels together, so that the chassis leans less in a turn.
    #[derive(Copy)]
    AntiRollBar: AntiRollBar = new(0, 1, 1.0) { wheels: [usize; 2], stiffness: f32 }
    new { new(a: usize, b: usize, stiffness: f32) }
}

mirror_struct! {
    /// The drag and the downforce of a vehicle.
    #[derive(Copy)]
    Aerodynamics: Aerodynamics = new(0.7) {
        drag_area: f32, downforce_area: f32, center_of_pressure: Option<Vec3>, air_density: f32,
    }
    new { new(drag_area: f32) }
    with { with_downforce(area: f32), with_center_of_pressure(point: Vec3), with_air_density(density: f32) }
}

mirror_struct! {
    /// The two tracks of a vehicle.
    Tracks: Tracks = new([], []) { left: Vec<usize>, right: Vec<usize>, steering_speed: f32, steering_strength: f32 }
    new { new(left: Vec<usize>, right: Vec<usize>) }
    with { with_steering_speed(speed: f32), with_steering_strength(strength: f32) }
}

mirror_struct! {
    /// Keeps a two-wheeler upright, and leans it into turns.
    #[derive(Copy)]
    Balance: Balance = default() { max_lean: f32, frequency: f32 }
    with { with_max_lean(angle: f32), with_frequency(frequency: f32) }
}
