use crate::CollisionFilter;
use crate::exhaustive::members;

/// How a soft body behaves. The defaults suit cloth.
///
/// A stiffness is the frequency, in hertz, at which particles would swing against that kind of deformation. It
/// is from 0 to 100,000, and a body sags alike under its own weight whatever it weighs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SoftBodySettings {
    /// The whole body's, from 0.001 to 100,000 kg.
    pub mass: f32,
    /// How far the surface lies from the mesh: a rope's radius, or half a cloth's thickness. From 0.001 to 10 m.
    pub radius: f32,
    /// Against a change in the length of an edge; at least 0.1.
    pub stretch_frequency: f32,
    /// Against folding between neighbouring triangles or segments.
    pub bend_frequency: f32,
    /// Against any departure from the rest shape as a whole. It is what makes a volume a jelly and not a bag.
    pub shape_frequency: f32,
    /// Of all three, from 0 to 100. With 0 they swing on, and with 1 they just fail to overshoot.
    pub damping_ratio: f32,
    /// The multiple of its rest volume that a closed surface keeps, from 0.01 to 100. A hole lets it go.
    pub inflation: Option<f32>,
    /// An edge tears when it is stretched by more than this share of its length, from 0.001 to 1,000.
    pub tear_strain: Option<f32>,
    /// From 0 to 1,000. It is combined as the average.
    pub friction: f32,
    /// Slows every particle, from 0 to 1,000 per second.
    pub linear_damping: f32,
    /// Multiplies gravity, by at most 1,000 either way.
    pub gravity_scale: f32,
    /// What it collides with.
    pub filter: CollisionFilter,
    /// Whether it collides with itself, which is slower. Pieces that have come apart always do.
    pub has_self_collision: bool,
}

members!(
    struct SoftBodySettings: mass, radius, stretch_frequency, bend_frequency, shape_frequency, damping_ratio,
    inflation, tear_strain, friction, linear_damping, gravity_scale, filter, has_self_collision
);

impl Default for SoftBodySettings {
    fn default() -> Self {
        Self {
            mass: 1.0,
            radius: 0.02,
            stretch_frequency: 100.0,
            bend_frequency: 2.0,
            shape_frequency: 0.0,
            damping_ratio: 1.0,
            inflation: None,
            tear_strain: None,
            friction: 0.6,
            linear_damping: 0.05,
            gravity_scale: 1.0,
            filter: CollisionFilter::default(),
            has_self_collision: false,
        }
    }
}
