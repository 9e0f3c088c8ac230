//! Arguments that are mostly ordinary, and now and then as bad as can be.

use fastrand::Rng;
use physics_core::prelude::*;
use physics_core::{JointId, Snapshot};

/// Beyond the limits, right at them, and far from ordinary though within them.
const EXTREMES: [f32; 20] = [
    f32::NAN,
    f32::INFINITY,
    f32::MAX,
    1e30,
    1e24,
    1e19,
    1e12,
    1e7,
    9.9e6,
    1e6,
    1e5,
    1e3,
    1.0,
    1e-3,
    1e-6,
    1e-9,
    1e-20,
    f32::MIN_POSITIVE,
    1e-44,
    0.0,
];

pub(super) struct Dice {
    pub(super) rng: Rng,
    /// The chance that an argument is not ordinary. Where it is low, programs build more before it strikes.
    wildness: f32,
    pub(super) snapshot: Option<Snapshot>,
}

impl Dice {
    pub(super) fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), wildness: [0.01, 0.04, 0.15][(seed % 3) as usize], snapshot: None }
    }

    pub(super) fn is_wild(&mut self) -> bool {
        self.rng.f32() < self.wildness
    }

    pub(super) fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.rng.usize(..options.len())]
    }

    /// Ordinarily from `low` to `high`.
    pub(super) fn number(&mut self, low: f32, high: f32) -> f32 {
        if !self.is_wild() {
            return low + (high - low) * self.rng.f32();
        }
        let extreme = self.pick(&EXTREMES) * self.pick(&[1.0, 1.0, -1.0]);
        super::trace(format_args!("  {extreme:e} in place of {low}..{high}"));
        extreme
    }

    /// Ordinarily from 1 to `high`.
    pub(super) fn count(&mut self, high: u32) -> u32 {
        if self.is_wild() { self.pick(&[0, 1 << 30, u32::MAX]) } else { self.rng.u32(1..=high) }
    }

    pub(super) fn vector(&mut self, reach: f32) -> Vec3 {
        if self.is_wild() { Vec3::ZERO } else { Vec3::from([(); 3].map(|()| self.number(-reach, reach))) }
    }

    pub(super) fn size(&mut self) -> Vec3 {
        Vec3::from([(); 3].map(|()| self.number(0.3, 2.0)))
    }

    /// Ordinarily in a small space above the floor, so that things meet.
    pub(super) fn point(&mut self) -> Vec3 {
        self.vector(2.0) + Vec3::Y * 2.0
    }

    pub(super) fn rotation(&mut self) -> Quat {
        if self.rng.bool() {
            Quat::IDENTITY
        } else {
            Quat::from_vec4(self.vector(1.0).extend(self.number(-1.0, 1.0)))
        }
    }

    pub(super) fn pose(&mut self) -> Pose {
        Pose::new(self.point(), self.rotation())
    }

    pub(super) fn transform(&mut self) -> Transform {
        Transform::from(self.pose()).with_scale(if self.rng.u8(..3) == 0 { self.size() } else { Vec3::ONE })
    }

    pub(super) fn ray(&mut self) -> Ray {
        Ray::new(self.point(), self.vector(1.0))
    }

    /// One of `live`, or a handle that is stale, another engine's or made up.
    fn handle<T>(&mut self, live: impl Iterator<Item = T>, forge: fn(u32, u32) -> T) -> T {
        let chosen = self.rng.choice(live.collect::<Vec<_>>()).filter(|_| !self.is_wild());
        let index = if self.rng.bool() { self.rng.u32(..30) } else { u32::MAX };
        chosen.unwrap_or_else(|| forge(index, self.pick(&[0, 1, u32::MAX])))
    }

    /// Ordinarily one that is `fit` for the call.
    pub(super) fn entity_that(&mut self, engine: &Engine, fit: fn(&Engine, Entity) -> bool) -> Entity {
        let is_choosy = !self.is_wild();
        let live = engine.entities().filter(|&entity| !is_choosy || fit(engine, entity));
        let entity = self.handle(live, |index, generation| {
            Entity::from_bits(u64::from(generation) << 32 | u64::from(index))
        });
        super::trace(format_args!("  {entity:?}"));
        entity
    }

    pub(super) fn entity(&mut self, engine: &Engine) -> Entity {
        self.entity_that(engine, |_, _| true)
    }

    pub(super) fn body(&mut self, engine: &Engine) -> Entity {
        self.entity_that(engine, |engine, it| {
            engine.collider(it).is_ok_and(|it| it.kind() == ColliderKind::Dynamic)
        })
    }

    pub(super) fn shape(&mut self, engine: &Engine) -> ShapeId {
        let colliders = engine.entities().filter_map(|entity| engine.collider(entity).ok());
        self.handle(colliders.flat_map(|collider| collider.shapes()), ShapeId::new)
    }

    pub(super) fn joint(&mut self, engine: &Engine) -> JointId {
        self.handle(engine.joints(), JointId::new)
    }
}
