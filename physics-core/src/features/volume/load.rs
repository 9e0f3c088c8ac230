//! Adds up what water and air do to one body in a step.
//!
//! The forces are those at the start of the step, so that a body at rest or at its terminal speed has exactly the
//! right ones, whatever else holds it. On a very light body they would overshoot. That one is moved as if it were
//! heavier, as the water that it has to shift would also make it.

use physics_design::Velocity;
use physics_design::glam::{Mat3, Vec2, Vec3, Vec3Swizzles};

use super::part::{Part, Wet};
use super::{WaterSample, Wind};
use crate::world::collider::Wrench;

/// The largest share of a velocity that resistance may take in a step. Moving and turning can add up to twice this,
/// and more than 1.75 would be unstable.
const MAX_LOSS: f32 = 0.75;

/// A body at the start of a step, in world space.
#[derive(Clone, Copy, Debug)]
pub(super) struct Motion {
    /// Of its mass, from its origin.
    pub(super) center: Vec3,
    pub(super) velocity: Velocity,
    pub(super) mass: f32,
    /// About `axes`.
    pub(super) inertia: Vec3,
    pub(super) axes: Mat3,
    /// With the body's scale.
    pub(super) gravity: Vec3,
    pub(super) dt: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Load {
    pub(super) wrench: Wrench,
    /// In kilograms.
    pub(super) displaced: f32,
    /// By how much the force falls for each m/s that the body gains, at most, in N s/m.
    resistance: f32,
    /// What the surface adds to that along its `normal`.
    heave: f32,
    normal: Vec3,
    /// The same for the torque about each of the body's axes.
    spin_resistance: Vec3,
    /// The drag at 1 m/s of that which goes by the square, in kg/m.
    form_drag: f32,
    /// Whether any water or air has reached the body, whether that moves, and whether waves pass over it.
    pub(super) is_felt: bool,
    pub(super) has_flow: bool,
    pub(super) has_waves: bool,
}

/// What is known to act on a body beside gravity and the volumes, and the inertia of the bodies that press on it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Burden {
    pub(super) wrench: Wrench,
    pub(super) mass: f32,
    /// About the body's axes.
    pub(super) inertia: Vec3,
}

impl Burden {
    pub(super) const NONE: Self = Self { wrench: Wrench::ZERO, mass: 0.0, inertia: Vec3::ZERO };
}

impl Load {
    pub(super) const NONE: Self = Self {
        wrench: Wrench::ZERO,
        displaced: 0.0,
        resistance: 0.0,
        heave: 0.0,
        normal: Vec3::ZERO,
        spin_resistance: Vec3::ZERO,
        form_drag: 0.0,
        is_felt: false,
        has_flow: false,
        has_waves: false,
    };

    #[inline]
    pub(super) fn add_water(&mut self, body: &Motion, part: &Part, water: &WaterSample, wet: Wet) {
        let (arm, reach) = (part.arm - body.center + wet.offset, part.reach(water.normal));
        let relative = body.velocity.linear + body.velocity.angular.cross(arm) - water.velocity;
        let (rise, gravity) = (relative.dot(water.normal), body.gravity.length());
        self.has_waves |= water.wave_height > 0.0 && water.depth.abs() < reach + 2.0 * water.wave_height;
        // A step could take a thin sheet right through the surface, so that is felt a little way off.
        let band = reach + gravity * body.dt * body.dt;
        if water.depth <= -band {
            return;
        }
        let displaced = water.density * wet.volume;
        self.displaced += displaced;
        self.has_flow |= water.velocity != Vec3::ZERO;

        // The surface is a spring. Allowing for where the body is a step later keeps it from gaining energy.
        let mut heave = 0.0;
        if water.depth < band + rise.abs() * body.dt {
            let stiffness = water.density * gravity * part.volume / (2.0 * reach);
            heave = stiffness * body.dt + 2.0 * water.surface_damping * (stiffness * displaced).sqrt();
        }
        let drag = displaced * water.linear_drag;
        let force = body.gravity * -displaced - relative * drag - water.normal * (rise * heave);
        let form = part.areas * (0.5 * water.density * water.form_drag * wet.volume / part.volume);

        let squares = part.half * part.half * (if part.is_ball { 0.2 } else { 1.0 / 3.0 });
        let normal = part.axes.mul_transpose_vec3(water.normal);
        let turning = (squares.yzx() + squares.zxy())
            * (displaced * water.angular_drag + heave * (1.0 - normal * normal));
        let spin = part.axes.mul_transpose_vec3(body.velocity.angular - water.spin);
        self.wrench.angular -= part.axes * (turning * spin);
        let turn = body.axes.transpose() * part.axes;
        let squared =
            Mat3::from_cols(turn.x_axis * turn.x_axis, turn.y_axis * turn.y_axis, turn.z_axis * turn.z_axis);
        self.spin_resistance += squared * turning + displaced * gravity * arm.length() * body.dt;
        let lever = body.axes.transpose() * arm.cross(water.normal);
        self.spin_resistance += lever * lever * heave;
        (self.heave, self.normal) = (self.heave + heave, water.normal);
        self.add(body, part, arm, relative, form, (force, drag));
    }

    /// `exposed` is the share of the part that is out of the water.
    #[inline]
    pub(super) fn add_wind(&mut self, body: &Motion, part: &Part, wind: Wind, exposed: f32) {
        let arm = part.arm - body.center;
        let relative = body.velocity.linear + body.velocity.angular.cross(arm) - wind.velocity;
        self.has_flow |= wind.velocity != Vec3::ZERO;
        let form = part.areas * (0.5 * wind.density * wind.drag * exposed);
        self.add(body, part, arm, relative, form, (Vec3::ZERO, 0.0));
    }

    /// Adds the drag of `form` along each of the part's axes, and another force with its resistance, all at `arm`.
    #[inline]
    fn add(&mut self, body: &Motion, part: &Part, arm: Vec3, relative: Vec3, form: Vec3, other: (Vec3, f32)) {
        let speed = relative.length();
        let force = other.0 - part.axes * (form * part.axes.mul_transpose_vec3(relative) * speed);
        let resistance = other.1 + 2.0 * form.max_element() * speed;
        self.wrench.linear += force;
        self.wrench.angular += arm.cross(force);
        let lever = body.axes.transpose() * arm;
        self.resistance += resistance;
        self.spin_resistance += (lever.length_squared() - lever * lever) * resistance;
        self.form_drag += form.max_element();
        self.is_felt = true;
    }

    /// The load to apply. Only a very light body calls for its `burden`.
    #[inline]
    pub(super) fn stable(&self, body: &Motion, burden: impl FnOnce() -> Burden) -> Wrench {
        let weight = if body.mass.is_finite() { body.gravity * body.mass } else { Vec3::ZERO };
        // From rest, the drag that counts is that at the terminal speed.
        let resistance = self.resistance + (self.form_drag * (self.wrench.linear + weight).length()).sqrt();
        // Along the surface, and across it.
        let excess = Vec2::new(resistance, resistance + self.heave) * (body.dt / (MAX_LOSS * body.mass));
        let spin_excess = self.spin_resistance * body.dt / (MAX_LOSS * body.inertia);
        if excess.y <= 1.0 && spin_excess.max_element() <= 1.0 {
            return self.wrench;
        }
        let Burden { wrench: Wrench { linear, angular }, mass, inertia } = burden();
        let excess = (excess / (1.0 + mass / body.mass)).max(Vec2::ONE);
        let spin_excess = (spin_excess / (1.0 + inertia / body.inertia)).max(Vec3::ONE);
        let net = self.wrench.linear + weight + linear;
        let across = self.normal * net.dot(self.normal);
        let torque = body.axes * (body.axes.transpose() * (self.wrench.angular + angular) / spin_excess);
        Wrench::new((net - across) / excess.x + across / excess.y - weight - linear, torque - angular)
    }
}
