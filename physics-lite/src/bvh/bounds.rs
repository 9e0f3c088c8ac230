use physics_design::Aabb;
use physics_design::glam::Vec3A;

/// An [`Aabb`] in SIMD registers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub(crate) min: Vec3A,
    pub(crate) max: Vec3A,
}

impl Bounds {
    /// Holds nothing and meets nothing; its union with any box is that box.
    pub(crate) const EMPTY: Self = Self { min: Vec3A::INFINITY, max: Vec3A::NEG_INFINITY };

    /// The error allowed for in a computed position, as a share of the largest coordinate involved: 16 units
    /// in the last place, which covers a rotation, a translation and a slab test.
    pub(crate) const ROUNDING: f32 = 2e-6;

    #[inline]
    pub(crate) fn around(center: Vec3A, half_extents: Vec3A) -> Self {
        Self { min: center - half_extents, max: center + half_extents }
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub(crate) fn grown(self, margin: Vec3A) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The box with room for the rounding of whatever computed it, and of tests against its content.
    #[inline]
    pub(crate) fn padded(self) -> Self {
        self.grown(Vec3A::splat(self.max.max(-self.min).max_element() * Self::ROUNDING))
    }

    #[inline]
    pub(crate) fn contains(self, other: Self) -> bool {
        (self.min.cmple(other.min) & other.max.cmple(self.max)).all()
    }

    #[inline]
    pub(crate) fn intersects(self, other: Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    #[inline]
    pub(crate) fn center(self) -> Vec3A {
        (self.min + self.max) * 0.5
    }

    #[inline]
    pub(crate) fn size(self) -> Vec3A {
        self.max - self.min
    }

    /// Half the surface, to which the chance of meeting a random ray is proportional.
    #[inline]
    pub(crate) fn area(self) -> f32 {
        let size = self.size();
        size.x * size.y + size.z * (size.x + size.y)
    }
}

impl From<Aabb> for Bounds {
    #[inline]
    fn from(aabb: Aabb) -> Self {
        Self { min: aabb.min.into(), max: aabb.max.into() }
    }
}

impl From<Bounds> for Aabb {
    #[inline]
    fn from(bounds: Bounds) -> Self {
        Self { min: bounds.min.into(), max: bounds.max.into() }
    }
}
