//! A `motion` as a collider without shapes.

use crate::glam::{Quat, Vec3};
use crate::gltf::file::khr::Motion;
use crate::{Collider, GltfOptions, Transform};

pub(super) fn collider(motion: &Motion, world: Transform, options: &GltfOptions) -> Collider {
    let is_dynamic = !motion.is_kinematic && !options.is_frozen;
    let mut collider = if is_dynamic { Collider::new_dynamic() } else { Collider::new_kinematic() }
        .with_damping(0.0, 0.0)
        .with_continuous(is_dynamic && options.is_continuous)
        .with_gravity_scale(motion.gravity_factor.unwrap_or(1.0));

    if motion.is_kinematic || is_dynamic {
        // Velocities are along the node's axes, but in metres whatever its scale. A mirror reverses a spin.
        let signs = Vec3::select(world.scale.cmplt(Vec3::ZERO), Vec3::NEG_ONE, Vec3::ONE);
        let to_world = |vector| world.rotation * (signs * Vec3::from(vector));
        collider.velocity.linear = to_world(motion.linear_velocity);
        collider.velocity.angular = to_world(motion.angular_velocity) * signs.element_product();
    }

    // Zero stands for infinite, in a value and in its inverse.
    let invert = |inverse: f32| if inverse == 0.0 { 0.0 } else { 1.0 / inverse };
    let overrides = &mut collider.mass;
    match motion.mass.or(motion.inverse_mass.map(invert)) {
        Some(0.0) => overrides.is_mass_infinite = true,
        mass => overrides.mass = mass,
    }
    overrides.center = motion.center_of_mass.map(Vec3::from);
    let moments =
        motion.inertia_diagonal.or(motion.inverse_inertia_diagonal.map(|inverses| inverses.map(invert)));
    if let Some(moments) = moments.map(Vec3::from) {
        overrides.is_inertia_infinite = moments.cmpeq(Vec3::ZERO);
        overrides.inertia = Some(Vec3::select(overrides.is_inertia_infinite, Vec3::ONE, moments));
        overrides.inertia_rotation = motion.inertia_orientation.map_or(Quat::IDENTITY, Quat::from_array);
    }
    collider
}
