//! The contenders, behind one face.

mod bare_rapier;
mod engine;
mod obvhs;

use std::hint::black_box;

use physics_core::glam::Vec3;

pub(crate) use self::obvhs::{BinaryTree, WideTree};
use crate::Result;
use crate::scene::{Body, Line};
use crate::timing::{Counts, Lap, timed};
pub(crate) use bare_rapier::{BareRapier, Pipeline, rapier_shape};
pub(crate) use engine::{OnEngine, our_shape};

pub(crate) trait Rays {
    /// The distance and the normal of the closest hit on a solid, within [`REACH`](crate::scene::REACH).
    fn ray(&self, line: Line) -> Result<Option<(f32, Vec3)>>;

    fn timed_rays(&self, lines: &[Line]) -> Lap {
        timed_hits(lines, |line| Ok(usize::from(black_box(self.ray(line)?).is_some())))
    }
}

pub(crate) trait World: Rays + Sized {
    type Handle: Copy;

    fn add(&mut self, body: &Body) -> Result<Self::Handle>;

    fn remove(&mut self, handle: Self::Handle) -> Result;

    /// Teleports a mover.
    fn place(&mut self, handle: Self::Handle, position: Vec3) -> Result;

    /// Returns the number of enters and exits.
    fn step(&mut self) -> Result<usize>;

    /// Adds `bodies`, and steps once.
    fn with(mut self, bodies: &[Body]) -> Result<Self> {
        bodies.iter().try_for_each(|body| self.add(body).map(drop))?;
        self.step()?;
        Ok(self)
    }
}

/// Times `query`, which returns its number of hits, on each of `arguments`.
pub(crate) fn timed_hits<Q: Copy>(arguments: &[Q], mut query: impl FnMut(Q) -> Result<usize>) -> Lap {
    timed(|| arguments.iter().map(|&argument| query(argument)).sum::<Result<_>>().map(Counts::hits))
}
