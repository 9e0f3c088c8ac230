//! Many queries in one call.
//!
//! A batch is cut into blocks, which rayon's threads share with the feature `parallel`. A block is sorted, and goes
//! to the backend in runs. The answers go back to the places of their queries.

mod casts;
mod each;
mod order;
mod overlaps;

pub(crate) use each::cast_each;
pub use overlaps::Overlaps;

use physics_design::{Pose, ShapeId};

use super::shapes::placed;
use crate::base::error::Result;
use crate::world::PhysicsManager;
use crate::world::shape::ColliderShape;
use order::{BLOCK, Order};

/// The queries and answers of a run stay in the fastest cache.
const RUN: usize = 256;

/// What a block needs. Between batches it is only memory.
#[derive(Default)]
pub(crate) struct BatchBuffers {
    order: Order,
    /// The overlaps of a run, each with its query's place there.
    found: Vec<(usize, ShapeId)>,
}

impl PhysicsManager {
    /// Checks all that does not depend on an entry, even if there is none.
    fn check_batch_shape(&self, shape: &ColliderShape) -> Result {
        self.check_query_shape(shape)?;
        placed(shape, Pose::IDENTITY)?;
        self.backend.shape_queries().map(drop)
    }

    /// Never waits: a block that finds the spare buffers taken, by another thread or its caller, makes its own.
    fn with_batch_buffers<R>(&self, work: impl FnOnce(&mut BatchBuffers) -> R) -> R {
        match self.spare_batch.try_lock() {
            Ok(mut spare) => work(&mut spare),
            Err(_) => work(&mut BatchBuffers::default()),
        }
    }
}

/// The length of the blocks, if a batch of `len` queries is to be shared among threads.
#[cfg(feature = "parallel")]
fn shared_block(len: usize) -> Option<usize> {
    /// Enough queries to outweigh handing them to another thread.
    const LEAST: usize = 64;
    // Several blocks for each thread even out their work.
    let threads = (len > LEAST).then(rayon::current_num_threads).filter(|&threads| threads > 1)?;
    Some(len.div_ceil(4 * threads).clamp(LEAST, BLOCK))
}
