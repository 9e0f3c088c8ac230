//! Many teleports in one call, with the results of making them one by one.
//!
//! All are checked first. Then the plain ones, which concern only the entity itself, are recorded in runs, and the
//! backend is told of each run at once. Any other ends the run, and takes the way of a single teleport.

use physics_design::{ColliderId, IPhysicsManager, Pose};

use super::PhysicsManager;
use super::target::Target;
use crate::base::entity::Entity;
use crate::base::error::{PhysicsError, Result};
use crate::world::World;

/// The moves of a run stay in the fastest cache.
const RUN: usize = 128;

/// Enough teleports to outweigh handing them to another thread.
#[cfg(feature = "parallel")]
const SHARE: usize = 4096;

/// What the backend has to be told. Pushing onto a vector would make each entry wait for the length to be stored.
#[derive(Default)]
pub(super) struct Moves {
    list: Vec<(ColliderId, Pose)>,
    len: usize,
}

impl Moves {
    fn room_for(&mut self, count: usize) -> &mut [(ColliderId, Pose)] {
        self.list.resize(count.max(self.list.len()), (ColliderId::new(0, 0), Pose::IDENTITY));
        &mut self.list
    }

    fn send(&self, backend: &mut dyn IPhysicsManager) {
        backend.set_world_transforms(&self.list[..self.len]);
    }
}

/// Entities with a target each.
#[derive(Clone, Copy)]
struct Entries<'a, T>(&'a [Entity], &'a [T]);

impl<T: Target> Entries<'_, T> {
    #[inline]
    fn iter(self) -> impl Iterator<Item = (Entity, T)> {
        self.0.iter().copied().zip(self.1.iter().copied())
    }

    fn skip(&mut self, count: usize) {
        *self = Self(&self.0[count..], &self.1[count..]);
    }

    /// Whether all are valid, whatever those before them do.
    fn are_safe(self, world: &World) -> bool {
        self.iter().all(|(entity, target)| {
            let now = world.scene.transform_if_alone(entity);
            now.is_some_and(|now| target.checked().is_ok_and(|target| target.pose_alone(now).is_some()))
        })
    }

    /// Takes up to `most` plain teleports off the front, records them, and lists them for the backend in `moves`.
    /// Returns whether it has met one that is not plain.
    fn record_run(&mut self, world: &mut World, most: usize, moves: &mut Moves) -> bool {
        let (World { scene, colliders, .. }, most) = (world, most.min(self.0.len()));
        let (list, mut len) = (moves.room_for(most), 0);
        let not_plain = Self(&self.0[..most], self.1).iter().position(|(entity, target)| {
            let collider = colliders.get(entity);
            if collider.is_some_and(|collider| collider.minds_teleports()) {
                return true;
            }
            let in_backend = collider.is_some_and(|collider| collider.in_backend);
            let Some((before, pose)) = scene.teleport_alone(entity, |now| target.accepted().pose_alone(now))
            else {
                return true;
            };
            if in_backend && before != pose {
                (list[len], len) = ((entity.collider_id(), pose), len + 1);
            }
            false
        });
        moves.len = len;
        self.skip(not_plain.unwrap_or(most));
        not_plain.is_some()
    }

    /// Makes the plain teleports at the front.
    fn place_plain(&mut self, world: &mut World, backend: &mut dyn IPhysicsManager, moves: &mut [Moves; 2]) {
        let mut has_stopped = false;
        #[cfg(feature = "parallel")]
        let start = self.0.len();
        while !has_stopped && !self.0.is_empty() {
            // A long stretch of plain ones is likely to go on.
            #[cfg(feature = "parallel")]
            if start - self.0.len() >= SHARE / 8 && is_worth_sharing(self.0.len()) {
                return rayon::scope(|_| self.place_on_two_threads(world, backend, moves));
            }
            has_stopped = self.record_run(world, RUN, &mut moves[0]);
            moves[0].send(backend);
        }
    }

    /// The backend takes one run while the next is recorded.
    #[cfg(feature = "parallel")]
    fn place_on_two_threads(
        &mut self,
        world: &mut World,
        backend: &mut dyn IPhysicsManager,
        [recorded, next]: &mut [Moves; 2],
    ) {
        let mut has_stopped = self.record_run(world, SHARE, recorded);
        while !has_stopped && !self.0.is_empty() {
            ((), has_stopped) =
                rayon::join(|| recorded.send(backend), || self.record_run(world, SHARE, next));
            std::mem::swap(recorded, next);
        }
        recorded.send(backend);
    }
}

#[cfg(feature = "parallel")]
fn is_worth_sharing(entries: usize) -> bool {
    entries >= 4 * SHARE && rayon::current_num_threads() > 1
}

impl PhysicsManager {
    pub(crate) fn teleport_all<T: Target>(&mut self, entities: &[Entity], targets: &[T]) -> Result {
        if entities.len() != targets.len() {
            let requirement = format_args!("{}, one for each entity", entities.len());
            return Err(PhysicsError::invalid("the number of values", targets.len(), requirement));
        }
        let mut rest = Entries(entities, targets);
        if !self.are_safe(rest) {
            self.rehearse(rest)?;
        }
        loop {
            if !self.world.listeners.follow_teleports() {
                rest.place_plain(&mut self.world, &mut *self.backend.manager, &mut self.moves);
            }
            let Some((entity, target)) = rest.iter().next() else { return Ok(()) };
            self.teleport(entity, target)?;
            rest.skip(1);
        }
    }

    fn are_safe<T: Target>(&self, entries: Entries<'_, T>) -> bool {
        let world = &self.world;
        #[cfg(feature = "parallel")]
        if is_worth_sharing(entries.0.len()) {
            use rayon::prelude::*;
            let shares = entries.0.par_chunks(SHARE).zip(entries.1.par_chunks(SHARE));
            return shares.all(|(entities, targets)| Entries(entities, targets).are_safe(world));
        }
        entries.are_safe(world)
    }

    /// Finds the first entry that would be refused. In a hierarchy that depends on those before it, so they are
    /// tried out on the transforms alone, and taken back.
    fn rehearse<T: Target>(&mut self, entries: Entries<'_, T>) -> Result {
        let mut undo = std::mem::take(&mut self.undo);
        let outcome = entries.iter().enumerate().try_for_each(|(index, (entity, target))| {
            let mut try_out = || {
                let (scene, target) = (self.checked(entity)?, target.checked()?);
                if scene.transform_if_alone(entity).is_none_or(|now| target.pose_alone(now).is_none()) {
                    let place = target.place(scene, entity)?;
                    self.plan_place(entity, scene.parent(entity), place.world)?;
                    self.world.scene.try_out(place.local, &self.plan, &mut undo);
                }
                Ok(())
            };
            try_out().map_err(|cause: PhysicsError| cause.in_batch(index))
        });
        self.world.scene.take_back(&mut undo);
        self.undo = undo;
        outcome
    }
}
