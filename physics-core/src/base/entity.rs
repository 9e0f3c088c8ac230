use physics_design::ColliderId;

/// A handle to something in an engine's scene. It turns stale when the entity is destroyed, and never names
/// another one, unless a restore goes back to before it was made. An [`Identity`](crate::Identity) tells those apart.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entity {
    index: u32,
    generation: u32,
}

impl Entity {
    /// Sorts before, and after, every entity.
    pub(crate) const FIRST: Self = Self::new(0, 0);
    pub(crate) const LAST: Self = Self::new(u32::MAX, u32::MAX);

    #[inline]
    pub(crate) const fn new(index: u32, generation: u32) -> Self {
        Self { index, generation }
    }

    /// The handle as one number, to keep in an ECS or send over a network.
    #[must_use]
    pub const fn to_bits(self) -> u64 {
        (self.generation as u64) << 32 | self.index as u64
    }

    /// Undoes [`to_bits`](Self::to_bits). Any other number makes a handle that is safe to use, and likely stale.
    #[must_use]
    pub const fn from_bits(bits: u64) -> Self {
        Self::new(bits as u32, (bits >> 32) as u32)
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.index as usize
    }

    #[inline]
    pub(crate) const fn generation(self) -> u32 {
        self.generation
    }

    /// An entity has at most one collider, so they share a number and no table is needed.
    #[inline]
    pub(crate) const fn collider_id(self) -> ColliderId {
        ColliderId::new(self.index, self.generation)
    }

    #[inline]
    pub(crate) const fn of_collider(id: ColliderId) -> Self {
        Self::new(id.index() as u32, id.generation())
    }
}

impl std::fmt::Debug for Entity {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Entity({}v{})", self.index, self.generation)
    }
}
