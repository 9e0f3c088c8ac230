use glam::Vec3;

use crate::exhaustive::members;

/// How two shapes met, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// Where they met: the mean of the contact points.
    pub point: Vec3,
    /// The unit normal, from the pair's first shape towards its second.
    pub normal: Vec3,
    /// How fast they approached along the normal before the contact was resolved, in m/s. Never negative.
    pub closing_speed: f32,
    /// The impulse along the normal in this step, over all points, in N s.
    pub impulse: f32,
}

members!(struct Impact: point, normal, closing_speed, impulse);

impl Impact {
    /// An impact from its parts.
    #[must_use]
    pub const fn new(point: Vec3, normal: Vec3, closing_speed: f32, impulse: f32) -> Self {
        Self { point, normal, closing_speed, impulse }
    }
}

/// One point at which two shapes touch, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactPoint {
    /// Where it is: midway between the two surfaces.
    pub point: Vec3,
    /// The unit normal, from the pair's first shape towards its second.
    pub normal: Vec3,
    /// The gap between the surfaces, in metres; negative where they overlap.
    pub separation: f32,
    /// The impulse along the normal over the last step that simulated the pair, in N s.
    pub impulse: f32,
}

impl ContactPoint {
    /// A contact point from its parts.
    #[must_use]
    pub const fn new(point: Vec3, normal: Vec3, separation: f32, impulse: f32) -> Self {
        Self { point, normal, separation, impulse }
    }
}
