//! Typed generational ids. The engine issues them; backends index vectors with them.

macro_rules! generational_id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        ///
        /// Ids are ordered by index, then by generation.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub struct $name {
            index: u32,
            generation: u32,
        }

        impl $name {
            /// The id of the `generation`th object to occupy slot `index`.
            #[inline]
            #[must_use]
            pub const fn new(index: u32, generation: u32) -> Self {
                Self { index, generation }
            }

            /// The slot. No two live objects of this type share one.
            #[inline]
            #[must_use]
            pub const fn index(self) -> usize {
                self.index as usize
            }

            /// Tells this object from earlier and later ones in its slot.
            #[inline]
            #[must_use]
            pub const fn generation(self) -> u32 {
                self.generation
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{}({}v{})", stringify!($name), self.index, self.generation)
            }
        }
    };
}

generational_id! {
    /// Names a collider in a backend's world.
    ColliderId
}

generational_id! {
    /// Names one shape of a collider.
    ShapeId
}

generational_id! {
    /// Names a joint.
    JointId
}

generational_id! {
    /// Names a soft body.
    SoftBodyId
}

/// Names a triangle by its position in a mesh's index list, or in a height field's grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TriangleId(pub u32);

impl TriangleId {
    /// The position, for indexing.
    #[inline]
    #[must_use]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}
