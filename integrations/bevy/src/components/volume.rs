//! What can fill the trigger shapes of a collider.

use super::Collider;
use super::imports::*;

mirror_struct! {
    /// Fills a collider's triggers with a liquid, whose surface is their top.
    #[derive(Component)]
    #[component(summary_tick)]
    #[reflect(Component)]
    #[require(Collider)]
    Water: Water = default() {
        density: f32, linear_drag: f32, angular_drag: f32, form_drag: f32, surface_damping: f32,
        current: Vec3, waves: Vec<Wave>,
    }
    with {
        with_density(density: f32), with_drag(linear: f32, angular: f32), with_form_drag(drag: f32),
        with_surface_damping(ratio: f32), with_current(current: Vec3), with_wave(wave: Wave),
    }
}

mirror_struct! {
    /// A train of sine waves on [`Water`].
    #[derive(Copy)]
    Wave: Wave = new(Vec2::X, 0.2, 10.0) { direction: Vec2, amplitude: f32, wavelength: f32, speed: f32, phase: f32 }
    new { new(direction: Vec2, amplitude: f32, wavelength: f32) }
    with { with_speed(speed: f32), with_phase(phase: f32) }
}

mirror_struct! {
    /// Replaces the world's gravity within a collider's triggers.
    #[derive(Component, Copy)]
    #[component(summary_tick)]
    #[reflect(Component)]
    #[require(Collider)]
    GravityZone: GravityZone = weightless() {
        direction: GravityDirection, strength: f32, priority: i32, falloff_radius: Option<f32>,
    }
    new { along(direction: Vec3, strength: f32), towards(point: Vec3, strength: f32), weightless() }
    with { with_priority(priority: i32), with_falloff(radius: f32) }
}

mirror_enum! {
    /// Which way a [`GravityZone`] pulls, in its entity's frame.
    GravityDirection: GravityDirection = Self::Along(Vec3::NEG_Y); Along(direction: Vec3), Towards(point: Vec3)
}

mirror_struct! {
    /// Has a wind blow within a collider's triggers.
    #[derive(Component, Copy)]
    #[component(summary_tick)]
    #[reflect(Component)]
    #[require(Collider)]
    Wind: Wind = new(Vec3::ZERO) { velocity: Vec3, density: f32, drag: f32 }
    new { new(velocity: Vec3) }
    with { with_density(density: f32), with_drag(drag: f32) }
}
