//! Plays a scene on a world: it places every mover, replaces some bodies, and steps.

use physics_core::Entity;
use physics_core::glam::Vec3;

use crate::Result;
use crate::scene::{Body, Field};
use crate::timing::{Counts, Lap, timed};
use crate::world::{OnEngine, World};

/// What a step reads, kept apart from the bodies so that the game itself costs little.
struct Mover<H> {
    handle: H,
    position: Vec3,
    stride: Vec3,
}

pub(crate) struct Game<W: World> {
    pub(crate) world: W,
    field: Field,
    /// Movers first. Their poses and strides are those that they began with.
    bodies: Vec<(Body, W::Handle)>,
    movers: Vec<Mover<W::Handle>>,
    /// The bodies destroyed and created in each step.
    churn: usize,
}

impl<W: World> Game<W> {
    /// Loads `bodies`, which has the movers first, and takes the first step.
    pub(crate) fn new(world: W, field: &Field, bodies: &[Body]) -> Result<Self> {
        Self::loading(world, field, bodies, |_| Ok(()))
    }

    /// The same, calling `after_each` for every body added.
    pub(crate) fn loading(
        mut world: W,
        field: &Field,
        bodies: &[Body],
        after_each: impl Fn(&W) -> Result,
    ) -> Result<Self> {
        let (mut loaded, mut movers) = (Vec::new(), Vec::new());
        for body in bodies {
            let handle = world.add(body)?;
            movers.extend(body.stride.map(|stride| Mover { handle, position: body.pose.position, stride }));
            loaded.push((body.clone(), handle));
            after_each(&world)?;
        }
        world.step()?;
        Ok(Self { world, field: field.clone(), bodies: loaded, movers, churn: 0 })
    }

    /// From now on each step replaces 1% of the bodies.
    pub(crate) fn with_churn(self) -> Self {
        Self { churn: self.bodies.len().div_ceil(100), ..self }
    }

    /// Returns the number of events.
    pub(crate) fn step(&mut self) -> Result<usize> {
        for Mover { handle, position, stride } in &mut self.movers {
            advance(position, stride, self.field.size);
            self.world.place(*handle, *position)?;
        }
        for _ in 0..self.churn {
            let index = self.field.index_below(self.bodies.len());
            let (body, handle) = &mut self.bodies[index];
            self.world.remove(*handle)?;
            *body = self.field.respawn(body);
            *handle = self.world.add(body)?;
            if let Some(stride) = body.stride {
                self.movers[index] = Mover { handle: *handle, position: body.pose.position, stride };
            }
        }
        self.world.step()
    }

    pub(crate) fn timed_steps(&mut self, steps: usize) -> Lap {
        timed(|| (0..steps).map(|_| self.step()).sum::<Result<_>>().map(Counts::events))
    }

    /// The bodies as they are now.
    pub(crate) fn bodies(&self) -> Vec<Body> {
        let mut bodies: Vec<_> = self.bodies.iter().map(|(body, _)| body.clone()).collect();
        for (body, mover) in bodies.iter_mut().zip(&self.movers) {
            (body.pose.position, body.stride) = (mover.position, Some(mover.stride));
        }
        bodies
    }

    /// A game in `world` that goes on exactly as this one will.
    pub(crate) fn rebuilt_in(&self, world: W) -> Result<Self> {
        Ok(Self { churn: self.churn, ..Self::new(world, &self.field, &self.bodies())? })
    }
}

/// A game that keeps its movers in columns, as an ECS does, and places them all in one call.
pub(crate) struct InOneCall {
    pub(crate) world: OnEngine,
    size: Vec3,
    entities: Vec<Entity>,
    positions: Vec<Vec3>,
    strides: Vec<Vec3>,
}

impl InOneCall {
    pub(crate) fn new(world: OnEngine, field: &Field, bodies: &[Body]) -> Result<Self> {
        let Game { world, movers, .. } = Game::new(world, field, bodies)?;
        let (entities, positions, strides) =
            movers.iter().map(|it| (it.handle, it.position, it.stride)).collect();
        Ok(Self { world, size: field.size, entities, positions, strides })
    }

    pub(crate) fn timed_steps(&mut self, steps: usize) -> Lap {
        timed(|| (0..steps).map(|_| self.step()).sum::<Result<_>>().map(Counts::events))
    }

    fn step(&mut self) -> Result<usize> {
        for (position, stride) in self.positions.iter_mut().zip(&mut self.strides) {
            advance(position, stride, self.size);
        }
        self.world.0.set_positions(&self.entities, &self.positions)?;
        self.world.step()
    }
}

/// Takes one stride in a field of `size`, turning back at its sides.
#[inline]
fn advance(position: &mut Vec3, stride: &mut Vec3, size: Vec3) {
    let next = *position + *stride;
    let leaves = next.cmplt(Vec3::ZERO) | next.cmpgt(size);
    if leaves.any() {
        *stride = Vec3::select(leaves, -*stride, *stride);
    }
    *position += *stride;
}
