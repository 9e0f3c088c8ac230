//! A node's copy of its entity's components. The sync works from it, and a restore writes it back.

use std::any::{Any, TypeId};
use std::sync::Arc;

use bevy_app::App;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_reflect::GetTypeRegistration;

use crate::components::*;
use crate::sync::{Scanner, watch};

bitflags::bitflags! {
    /// The parts of a node that a sync can bring up to date.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Aspects: u16 {
        /// Its parent and its transform.
        const PLACE = 1;
        /// Whether it is still needed.
        const LIFE = 1 << 1;
        /// Something that its descendants depend on.
        const SUBTREE = 1 << 2;
        /// Whether it has a collider, and of which kind.
        const COLLIDER = 1 << 3;
        const SHAPE = 1 << 4;
        /// The settings of its collider, and its volumes.
        const BODY = 1 << 5;
        const VEHICLE = 1 << 6;
        const VEHICLE_INPUT = 1 << 7;
        const JOINT = 1 << 8;
        /// Its collider has not had its `Velocity` yet.
        const VELOCITY = 1 << 9;
        /// Its collider has changed kind, and with that perhaps its velocity.
        const NEW_KIND = 1 << 10;
    }
}

#[derive(Clone, Default)]
pub(crate) struct Recorded {
    values: Vec<Arc<dyn Any + Send + Sync>>,
    /// The [`bit`]s of the values.
    present: u8,
}

/// A bit for each component whose presence is asked about for all that moves, and 0 for the others.
#[inline]
fn bit<T: Component>() -> u8 {
    let frequent = [
        TypeId::of::<Collider>(),
        TypeId::of::<Character>(),
        TypeId::of::<FollowsTransform>(),
        TypeId::of::<NoInterpolation>(),
        TypeId::of::<Disabled>(),
    ];
    frequent.iter().position(|&it| it == TypeId::of::<T>()).map_or(0, |at| 1 << at)
}

impl Recorded {
    pub(crate) fn get<T: Component>(&self) -> Option<&T> {
        self.values.iter().find_map(|value| value.downcast_ref())
    }

    #[inline]
    pub(crate) fn has<T: Component>(&self) -> bool {
        if bit::<T>() == 0 { self.get::<T>().is_some() } else { self.present & bit::<T>() != 0 }
    }

    pub(crate) fn shared<T: Component>(&self) -> Option<Arc<T>> {
        self.values.iter().find(|value| value.is::<T>())?.clone().downcast().ok()
    }

    pub(crate) fn or_default<T: Component + Copy + Default>(&self) -> T {
        self.get().copied().unwrap_or_default()
    }

    pub(crate) fn set<T: Component + Clone>(&mut self, value: Option<&T>) {
        self.values.retain(|value| !value.is::<T>());
        self.values.extend(value.map(|value| Arc::new(value.clone()) as _));
        self.present = if value.is_some() { self.present | bit::<T>() } else { self.present & !bit::<T>() };
    }
}

/// One type of component that nodes record.
pub(crate) struct Kind {
    /// What a change of it affects. With [`Aspects::LIFE`], it is reason enough for an entity to have a node.
    pub(crate) aspects: Aspects,
    pub(crate) watch: fn(&mut App, &'static Kind) -> Box<dyn Scanner>,
    pub(crate) is_on: fn(EntityRef) -> bool,
    /// Whether the entity, or one that is gone, differs from the record.
    pub(crate) differs: fn(Option<EntityRef>, &Recorded) -> bool,
    pub(crate) record: fn(Option<EntityRef>, &mut Recorded),
    pub(crate) restore: fn(&mut EntityWorldMut, &Recorded),
}

const fn kind<T: Component + Clone + PartialEq + GetTypeRegistration>(aspects: Aspects) -> Kind {
    Kind {
        aspects,
        watch: watch::<T>,
        is_on: |entity| entity.contains::<T>(),
        differs: |entity, recorded| entity.and_then(|entity| entity.get::<T>()) != recorded.get(),
        record: |entity, recorded| recorded.set(entity.and_then(|entity| entity.get::<T>())),
        restore: |entity, recorded| match recorded.get::<T>() {
            Some(value) => _ = entity.insert(value.clone()),
            None => _ = entity.remove::<T>(),
        },
    }
}

const OWNER: Aspects = Aspects::LIFE.union(Aspects::SUBTREE).union(Aspects::BODY);

/// A component comes before those that it requires, so that a restore can also take those away.
pub(crate) static KINDS: &[Kind] = &[
    kind::<Vehicle>(Aspects::VEHICLE),
    kind::<VehicleInput>(Aspects::VEHICLE_INPUT),
    kind::<Water>(Aspects::BODY),
    kind::<GravityZone>(Aspects::BODY),
    kind::<Wind>(Aspects::BODY),
    kind::<Destructible>(Aspects::BODY),
    kind::<FollowsTransform>(Aspects::VELOCITY),
    kind::<Collider>(OWNER),
    kind::<Character>(OWNER),
    kind::<CharacterInput>(Aspects::empty()),
    kind::<CharacterState>(Aspects::empty()),
    kind::<ColliderShape>(Aspects::LIFE.union(Aspects::COLLIDER).union(Aspects::SHAPE)),
    kind::<Joint>(Aspects::LIFE.union(Aspects::JOINT)),
    kind::<JointBodies>(Aspects::JOINT),
    kind::<Mass>(Aspects::BODY),
    kind::<BodySettings>(Aspects::BODY),
    kind::<ConstantForce>(Aspects::BODY),
    kind::<Continuous>(Aspects::BODY),
    kind::<NoCollisionEvents>(Aspects::BODY),
    kind::<ImpactThreshold>(Aspects::BODY),
    kind::<NoInterpolation>(Aspects::empty()),
    #[cfg(feature = "mesh")]
    kind::<crate::HierarchyShapes>(Aspects::BODY),
    #[cfg(feature = "mesh")]
    kind::<crate::mesh::FromHierarchy>(Aspects::empty()),
];

/// Bevy's own switch, which can be recorded like the rest but has no `==`.
pub(crate) static DISABLED: Kind = Kind {
    aspects: Aspects::SUBTREE.union(Aspects::BODY),
    watch: watch::<Disabled>,
    is_on: |entity| entity.contains::<Disabled>(),
    differs: |entity, recorded| entity.is_some_and(DISABLED.is_on) != recorded.has::<Disabled>(),
    record: |entity, recorded| recorded.set(entity.and_then(|entity| entity.get::<Disabled>())),
    restore: |entity, recorded| match recorded.has::<Disabled>() {
        true => _ = entity.insert(Disabled),
        false => _ = entity.remove::<Disabled>(),
    },
};

impl Kind {
    pub(crate) fn all() -> impl Iterator<Item = &'static Self> {
        KINDS.iter().chain([&DISABLED])
    }
}
