//! Shapes are kept apart by what they can meet, so that a search skips whole trees.

use physics_design::{Geometry, ShapeFilter};

/// Which tree a shape is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Class(u8);

impl Class {
    pub(super) const COUNT: usize = 8;
    const MOVER: u8 = 1;
    const TRIGGER: u8 = 2;
    /// The box of a plane is everywhere, and would spoil a tree of other shapes.
    const PLANE: u8 = 4;

    pub(crate) fn new(is_static: bool, is_trigger: bool, geometry: &Geometry) -> Self {
        let bit = |is_set: bool, bit: u8| if is_set { bit } else { 0 };
        let is_plane = matches!(geometry, Geometry::Plane);
        Self(bit(!is_static, Self::MOVER) | bit(is_trigger, Self::TRIGGER) | bit(is_plane, Self::PLANE))
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }

    #[inline]
    pub(crate) fn is_trigger(self) -> bool {
        self.0 & Self::TRIGGER != 0
    }

    /// The classes that this one forms trigger pairs with: one of the two is a trigger, and one is not static.
    #[inline]
    pub(crate) fn partners(self) -> Classes {
        let any_if = |bit: u8, others: Classes| if self.0 & bit != 0 { u8::MAX } else { others.0 };
        Classes(any_if(Self::TRIGGER, Classes::TRIGGERS) & any_if(Self::MOVER, Classes::MOVERS))
    }
}

/// A set of classes. It iterates static solids first, which most often cut a ray short.
#[derive(Clone, Copy, Default)]
pub(crate) struct Classes(u8);

impl Classes {
    pub(crate) const STATIC_SOLIDS: Self = Self(0b0001_0001);
    pub(crate) const MOVING_SOLIDS: Self = Self(0b0010_0010);
    const MOVERS: Self = Self(0b1010_1010);
    pub(super) const TRIGGERS: Self = Self(0b1100_1100);
    pub(super) const SOLIDS: Self = Self(!Self::TRIGGERS.0);

    /// Those that a query with `filter` may report.
    #[inline]
    pub(crate) fn accepted_by(filter: &ShapeFilter<'_>) -> Self {
        Self(
            if filter.solids { Self::SOLIDS.0 } else { 0 }
                | if filter.triggers { Self::TRIGGERS.0 } else { 0 },
        )
    }

    #[inline]
    pub(super) fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub(super) fn set(&mut self, class: Class, is_in: bool) {
        self.0 = self.0 & !(1 << class.0) | u8::from(is_in) << class.0;
    }
}

impl Iterator for Classes {
    type Item = Class;

    #[inline]
    fn next(&mut self) -> Option<Class> {
        let lowest = (self.0 != 0).then(|| Class(self.0.trailing_zeros() as u8))?;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}
