//! One-way directions, surface velocity and material tables (rules 51 to 53): how a shape holds them, and what its
//! surface is at a point.
//!
//! Few shapes have any, so they share one pointer. The code that checks and scales them is behind that pointer too, and
//! a program that sets none does not link it.

mod definition;
mod info;
mod stored;
mod validate;

use std::sync::Arc;

use physics_design::glam::Vec3;
use physics_design::{SurfaceDesc, Velocity};

pub use info::SurfaceInfo;

use crate::base::error::{Feature, Result};
use crate::world::backend::Backend;
use crate::world::shape::ColliderShape;

/// What a shape's surface does beyond its material. It is empty whenever all of that has its defaults.
#[derive(Clone)]
pub(crate) struct Extras(Option<Arc<Contents>>);

struct Contents {
    /// In the frame of the shape as it is defined.
    desc: SurfaceDesc,
    admit: fn(&ColliderShape, &Backend) -> Result,
    scale: fn(&ColliderShape, Vec3) -> Option<Arc<SurfaceDesc>>,
}

impl Extras {
    pub(crate) const NONE: Self = Self(None);

    fn new(desc: SurfaceDesc) -> Self {
        let scale = |shape: &ColliderShape, scale| shape.mirrored_surface(scale).map(Arc::new);
        Self(
            (desc != SurfaceDesc::default())
                .then(|| Arc::new(Contents { desc, admit: validate::admit, scale })),
        )
    }

    #[inline]
    pub(crate) fn get(&self) -> Option<&SurfaceDesc> {
        Some(&self.0.as_ref()?.desc)
    }
}

impl PartialEq for Extras {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

impl std::fmt::Debug for Extras {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.get().fmt(f)
    }
}

impl ColliderShape {
    /// Refuses a surface that is not valid, or that the backend cannot have.
    #[inline]
    pub(crate) fn admit_surface(&self, backend: &Backend) -> Result {
        match &self.surface.0 {
            Some(contents) => (contents.admit)(self, backend),
            None if self.material.rolling_resistance > 0.0 => backend.require(Feature::RollingResistance),
            None => Ok(()),
        }
    }

    /// The surface in the frame of the geometry that [`scaled`](Self::scaled) gives.
    #[inline]
    pub(crate) fn scaled_surface(&self, scale: Vec3) -> Option<Arc<SurfaceDesc>> {
        (self.surface.0.as_ref()?.scale)(self, scale)
    }

    /// A scale mirrors directions and velocities, and does not stretch them.
    fn mirrored_surface(&self, scale: Vec3) -> Option<SurfaceDesc> {
        let (mut desc, signs) = (self.surface.get()?.clone(), scale.signum());
        if signs != Vec3::ONE {
            let back = self.scaled(scale)?.1.rotation.conjugate();
            let mirrored = |vector: Vec3| back * (signs * (self.rotation * vector));
            let Velocity { linear, angular } = desc.velocity;
            desc.one_way = desc.one_way.map(mirrored);
            desc.velocity = Velocity::new(mirrored(linear), mirrored(angular) * signs.element_product());
        }
        Some(desc)
    }
}
