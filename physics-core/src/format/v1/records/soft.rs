//! Soft bodies.

use super::*;

record! {
    struct SoftBody {
        mass: f32 = 1.0,
        radius: f32 = 0.02,
        stretch_frequency: f32 = 100.0,
        bend_frequency: f32 = 2.0,
        shape_frequency: f32 = 0.0,
        damping_ratio: f32 = 1.0,
        inflation: Option<f32> = None,
        tear_strain: Option<f32> = None,
        friction: f32 = 0.6,
        linear_damping: f32 = 0.05,
        gravity_scale: f32 = 1.0,
        layers: u32 = 1,
        mask: u32 = u32::MAX,
        group: i32 = 0,
        self_collision: bool = false,
        wind: Vector = ZERO,
        air_drag: f32 = 1.0,
        anchors: Vec<Anchor> = Vec::new(),
        frozen: bool = false,
        sleeping: bool = false,
        /// The scale of the rest shape, where it could not follow the entity's.
        rest_scale: Option<Vector> = None,
        rest_positions: Vec<Vector>,
        segments: Vec<[u32; 2]> = Vec::new(),
        triangles: Vec<[u32; 3]> = Vec::new(),
        // Each of the rest is worked out if it is empty.
        mass_shares: Vec<f32> = Vec::new(),
        origins: Vec<u32> = Vec::new(),
        positions: Vec<Vector> = Vec::new(),
        velocities: Vec<Vector> = Vec::new(),
        previous_positions: Vec<Vector> = Vec::new(),
    }
}

record! {
    struct Anchor { particle: u32, collider: Option<Id> = None, point: Option<Vector> = None, }
}
