//! A body's mass properties, from its shapes and its overrides (rule 23).

use physics_design::MassProperties;
use physics_design::glam::{BVec3, DMat3, DQuat, DVec3, Quat, Vec3};

use crate::base::check;
use crate::base::error::Result;
use crate::base::limits::{MAX_MASS, MIN_MASS};
use crate::world::scene::mirrored;
use crate::world::shape::{ColliderShape, Moments};

/// In kg m². Within these, a moment and its inverse are both ordinary `f32` numbers.
const MIN_INERTIA: f32 = 1e-18;
const MAX_INERTIA: f32 = 1e32;

/// What replaces the mass properties that a body's solid shapes would give. The default replaces nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MassOverrides {
    /// The mass, in kilograms. Inertia that comes from the shapes scales with it.
    pub mass: Option<f32>,
    /// The centre of mass in the entity's frame, before its scale.
    pub center: Option<Vec3>,
    /// The moments of inertia about the centre of mass, in kg m².
    pub inertia: Option<Vec3>,
    /// Turns the entity's axes onto those of `inertia` and `is_inertia_infinite`.
    pub inertia_rotation: Quat,
    /// Whether nothing changes the linear velocity. Inertia is what it would be otherwise.
    pub is_mass_infinite: bool,
    /// The body's own axes about which nothing changes the spin.
    pub is_inertia_infinite: BVec3,
}

impl MassOverrides {
    pub(super) fn checked(mut self) -> Result<Self> {
        if let Some(mass) = self.mass {
            check::in_range("mass", mass, MIN_MASS..=MAX_MASS)?;
        }
        if let Some(center) = self.center {
            check::position("center of mass", center)?;
        }
        for moment in self.inertia.iter().flat_map(Vec3::to_array) {
            check::in_range("inertia", moment, MIN_INERTIA..=MAX_INERTIA)?;
        }
        self.inertia_rotation = check::rotation("inertia_rotation", self.inertia_rotation)?;
        Ok(self)
    }

    /// The properties of a body with these `shapes` under this world `scale`.
    pub(crate) fn resolve<'a>(
        &self,
        shapes: impl Iterator<Item = &'a ColliderShape>,
        scale: Vec3,
    ) -> MassProperties {
        let spread = distribution(shapes, scale);
        let mass = self.mass.unwrap_or((spread.amount as f32).clamp(MIN_MASS, MAX_MASS));
        let tensor = spread.inertia() * (f64::from(mass) / spread.amount);
        let given_axes = mirrored(self.inertia_rotation, scale);
        let (inertia, axes) = match self.inertia {
            Some(moments) => (moments, given_axes),
            None if self.is_inertia_infinite.any() => {
                let axes = DMat3::from_quat(given_axes.as_dquat());
                ((axes.transpose() * tensor * axes).diagonal().as_vec3(), given_axes)
            }
            None => principal_axes(tensor),
        };
        let inertia = inertia.clamp(Vec3::splat(MIN_INERTIA), Vec3::splat(MAX_INERTIA));
        MassProperties::new(
            if self.is_mass_infinite { f32::INFINITY } else { mass },
            self.center.map_or(spread.center().as_vec3(), |center| center * scale),
            Vec3::select(self.is_inertia_infinite, Vec3::INFINITY, inertia),
            axes,
        )
    }
}

/// How the mass is spread. If the shapes weigh nothing, 1 kg fills their bounding boxes, or a ball 1 m across.
fn distribution<'a>(shapes: impl Iterator<Item = &'a ColliderShape>, scale: Vec3) -> Moments {
    let (mut weighed, mut outline) = (Moments::ZERO, Moments::ZERO);
    for shape in shapes.filter(|shape| !shape.is_trigger) {
        let Some((geometry, mut pose)) = shape.scaled(scale) else { continue };
        weighed = weighed + Moments::of(&geometry).placed(pose).weighted(shape.density.into());
        if let Some(bounds) = geometry.local_bounds().filter(|_| weighed.amount <= 0.0) {
            let half = bounds.half_extents().as_dvec3();
            pose.position = pose.transform_point(bounds.center());
            outline = outline + Moments::centered(1.0, half * half / 3.0).placed(pose);
        }
    }
    if weighed.amount > 0.0 {
        weighed
    } else if outline.amount > 0.0 {
        outline.weighted(1.0 / outline.amount)
    } else {
        Moments::centered(1.0, DVec3::splat(0.05))
    }
}

/// The eigenvalues of a symmetric tensor and the rotation onto its eigenvectors, by Jacobi's method.
fn principal_axes(mut tensor: DMat3) -> (Vec3, Quat) {
    let mut axes = DMat3::IDENTITY;
    // Each sweep squares the error, so eight are more than `f64` can tell.
    for (p, q) in [(0, 1), (0, 2), (1, 2)].into_iter().cycle().take(3 * 8) {
        let (coupling, along_p, along_q) = (tensor.col(q)[p], tensor.col(p)[p], tensor.col(q)[q]);
        if coupling.abs() <= 1e-10 * (along_p.abs() + along_q.abs()) {
            continue;
        }
        let ratio = (along_q - along_p) / (2.0 * coupling);
        let tangent = ratio.signum() / (ratio.abs() + (ratio * ratio + 1.0).sqrt());
        let cosine = 1.0 / (tangent * tangent + 1.0).sqrt();
        let mut turn = DMat3::IDENTITY;
        (turn.col_mut(p)[p], turn.col_mut(p)[q]) = (cosine, -tangent * cosine);
        (turn.col_mut(q)[p], turn.col_mut(q)[q]) = (tangent * cosine, cosine);
        tensor = turn.transpose() * tensor * turn;
        axes *= turn;
    }
    (tensor.diagonal().as_vec3(), DQuat::from_mat3(&axes).normalize().as_quat())
}
