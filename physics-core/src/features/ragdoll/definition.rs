use std::f32::consts::{FRAC_PI_4, FRAC_PI_6};

use physics_design::glam::Vec3;
use physics_design::{CollisionFilter, Material};

use crate::features::joint::Joint;

/// One limb of a [`Ragdoll`]: a capsule from `head` to `tail`, in the ragdoll's frame at rest.
///
/// The bone's own frame is at its head and, at rest, has the ragdoll's axes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bone {
    /// Unique in the ragdoll. The bone's entity gets it too.
    pub name: String,
    /// The name of the bone that it hangs on.
    pub parent: Option<String>,
    /// Where it is jointed to its parent, in metres.
    pub head: Vec3,
    /// Its other end.
    pub tail: Vec3,
    /// The capsule's radius, in metres.
    pub radius: f32,
    /// In kilograms.
    pub mass: f32,
    /// What ties it to its parent, in its own frame.
    pub joint: Joint,
    /// What moves it at first. `None`, the default, is what moves the ragdoll.
    pub mode: Option<RagdollMode>,
    /// Its share of the ragdoll's [motors](RagdollMotors), from 0 to 100. The default is 1, and with 0 it is limp.
    pub strength: f32,
}

impl Bone {
    /// A bone without a parent. Once it has one, it swings 45 degrees and twists 30 unless told otherwise.
    #[must_use]
    pub fn new(name: impl Into<String>, head: Vec3, tail: Vec3, radius: f32, mass: f32) -> Self {
        let bone = Self {
            name: name.into(),
            parent: None,
            head,
            tail,
            radius,
            mass,
            joint: Joint::ball(),
            mode: None,
            strength: 1.0,
        };
        bone.with_ball(FRAC_PI_4, FRAC_PI_6)
    }

    /// Hangs it on another bone.
    #[must_use]
    pub fn with_parent(self, parent: impl Into<String>) -> Self {
        Self { parent: Some(parent.into()), ..self }
    }

    /// Lets it swing `cone` radians from where it points at rest, and twist `twist` radians each way.
    #[must_use]
    pub fn with_ball(self, cone: f32, twist: f32) -> Self {
        let joint = Joint::ball().with_axis((self.tail - self.head).normalize_or(Vec3::Y));
        self.with_joint(joint.with_cone(cone).with_range(-twist, twist))
    }

    /// Lets it only turn about `axis`, from `min` to `max` radians, as a knee does.
    #[must_use]
    pub fn with_hinge(self, axis: Vec3, min: f32, max: f32) -> Self {
        self.with_joint(Joint::hinge(axis).with_range(min, max))
    }

    /// Ties it to its parent by any joint, such as one that breaks.
    #[must_use]
    pub fn with_joint(self, joint: Joint) -> Self {
        Self { joint, ..self }
    }

    /// Starts it in a mode of its own, such as a tail that dangles from an animated body.
    #[must_use]
    pub fn with_mode(self, mode: RagdollMode) -> Self {
        Self { mode: Some(mode), ..self }
    }

    /// Sets its [`strength`](Self::strength).
    #[must_use]
    pub fn with_strength(self, strength: f32) -> Self {
        Self { strength, ..self }
    }
}

/// Jointed bones that follow an animation, or are simulated. Plain data, checked by
/// [`Engine::add_ragdoll`](crate::Engine::add_ragdoll).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ragdoll {
    /// In any order, which is then the order of every pose.
    pub bones: Vec<Bone>,
    /// The filter of every bone.
    pub filter: CollisionFilter,
    /// The surface of every bone.
    pub material: Material,
    /// What moves it at first.
    pub mode: RagdollMode,
}

impl Ragdoll {
    /// A ragdoll of these bones, which starts limp.
    #[must_use]
    pub fn new(bones: impl IntoIterator<Item = Bone>) -> Self {
        let bones = bones.into_iter().collect();
        Self {
            bones,
            filter: CollisionFilter::default(),
            material: Material::default(),
            mode: RagdollMode::Simulated,
        }
    }

    /// The same ragdoll with another filter.
    #[must_use]
    pub fn with_filter(self, filter: CollisionFilter) -> Self {
        Self { filter, ..self }
    }

    /// The same ragdoll with another surface.
    #[must_use]
    pub fn with_material(self, material: Material) -> Self {
        Self { material, ..self }
    }

    /// The same ragdoll, starting in another mode.
    #[must_use]
    pub fn with_mode(self, mode: RagdollMode) -> Self {
        Self { mode, ..self }
    }
}

/// What moves a ragdoll's bones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RagdollMode {
    /// They are kinematic: they take the target pose, go with the ragdoll's entity, and push what is in the way.
    /// This needs no dynamics, so they can be the hit boxes of a server.
    Animated,
    /// They are dynamic: limp, or pulled towards the target pose by [`RagdollMotors`].
    Simulated,
}

/// Muscles that turn each joint of a simulated ragdoll towards the target pose. They do not keep its balance.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RagdollMotors {
    /// How stiff each is between its own two bones, in hertz. The default, 20, holds a limb out.
    pub frequency: f32,
    /// 1, the default, arrives without overshooting.
    pub damping_ratio: f32,
    /// The most that each gives, in N m. The default is 300.
    pub max_torque: f32,
}

impl RagdollMotors {
    /// Motors from their parts.
    #[must_use]
    pub const fn new(frequency: f32, damping_ratio: f32, max_torque: f32) -> Self {
        Self { frequency, damping_ratio, max_torque }
    }
}

impl Default for RagdollMotors {
    fn default() -> Self {
        Self::new(20.0, 1.0, 300.0)
    }
}
