use physics_design::glam::Vec3;

use super::{Bone, Ragdoll};

impl Ragdoll {
    /// A person of this `height`, in metres, and `mass`, in kilograms: standing on the origin, facing +Z, with
    /// arms spread.
    ///
    /// The bones are `pelvis`, `belly`, `chest` and `head`, and then `upper_arm`, `forearm`, `thigh` and `shin`,
    /// first with the prefix `left_` (towards +X) and then with `right_`.
    #[must_use]
    pub fn humanoid(height: f32, mass: f32) -> Self {
        // Lengths are shares of the height, and masses shares of the whole.
        let bone = |name: &str, head: [f32; 2], tail: [f32; 2], radius: f32, share: f32| {
            let [head, tail] = [head, tail].map(|[x, y]| Vec3::new(x, y, 0.0) * height);
            Bone::new(name, head, tail, radius * height, share * mass)
        };
        let mut bones = vec![
            bone("pelvis", [0.0, 0.53], [0.0, 0.55], 0.075, 0.15),
            bone("belly", [0.0, 0.60], [0.0, 0.65], 0.07, 0.14).with_parent("pelvis").with_ball(0.45, 0.3),
            bone("chest", [0.0, 0.70], [0.0, 0.77], 0.08, 0.20).with_parent("belly").with_ball(0.35, 0.3),
            bone("head", [0.0, 0.89], [0.0, 0.945], 0.055, 0.07).with_parent("chest").with_ball(0.7, 0.8),
        ];
        for (side, x) in [("left", 1.0), ("right", -1.0)] {
            let [arm, forearm, thigh, shin] =
                ["upper_arm", "forearm", "thigh", "shin"].map(|part| format!("{side}_{part}"));
            bones.extend([
                bone(&arm, [0.11 * x, 0.81], [0.28 * x, 0.81], 0.028, 0.03)
                    .with_parent("chest")
                    .with_ball(1.4, 0.8),
                // Elbows bend forwards, and knees backwards.
                bone(&forearm, [0.28 * x, 0.81], [0.47 * x, 0.81], 0.024, 0.025)
                    .with_parent(&arm)
                    .with_hinge(Vec3::NEG_Y * x, 0.0, 2.4),
                bone(&thigh, [0.055 * x, 0.50], [0.055 * x, 0.28], 0.044, 0.105)
                    .with_parent("pelvis")
                    .with_ball(1.1, 0.4),
                bone(&shin, [0.055 * x, 0.28], [0.055 * x, 0.034], 0.034, 0.06)
                    .with_parent(&thigh)
                    .with_hinge(Vec3::X, 0.0, 2.3),
            ]);
        }
        Self::new(bones)
    }
}
