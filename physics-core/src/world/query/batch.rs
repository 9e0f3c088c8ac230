//! Many rays in one call. With the feature `parallel` they are shared among rayon's threads.

use super::{Hit, QueryFilter, Ray};
use crate::base::check;
use crate::base::error::PhysicsError;
use crate::world::PhysicsManager;

impl PhysicsManager {
    /// The closest hit of each ray, in their order: exactly what [`raycast`](Self::raycast) gives for each.
    ///
    /// With the feature `parallel`, the rays are cast on the current rayon thread pool.
    ///
    /// ```
    /// # use physics_core::prelude::*;
    /// # fn look_around(engine: &Engine, eye: Vec3) -> Result<(), PhysicsError> {
    /// let rays = [Vec3::X, Vec3::Z, -Vec3::X, -Vec3::Z].map(|direction| Ray::new(eye, direction));
    /// let hits = engine.physics().raycast_batch(&rays, 20.0, &QueryFilter::default())?;
    /// let open_sides = hits.iter().filter(|hit| hit.is_none()).count();
    /// # Ok(()) }
    /// ```
    ///
    /// # Errors
    /// As [`raycast`](Self::raycast), for the first ray that it would refuse.
    pub fn raycast_batch(
        &self,
        rays: &[Ray],
        max_distance: f32,
        filter: &QueryFilter,
    ) -> Result<Vec<Option<Hit>>, PhysicsError> {
        let mut hits = Vec::new();
        self.raycast_batch_into(rays, max_distance, filter, &mut hits).map(|()| hits)
    }

    /// As [`raycast_batch`](Self::raycast_batch), replacing the contents of `hits`.
    ///
    /// # Errors
    /// As [`raycast_batch`](Self::raycast_batch). A refused ray leaves `hits` as it was.
    pub fn raycast_batch_into(
        &self,
        rays: &[Ray],
        max_distance: f32,
        filter: &QueryFilter,
        hits: &mut Vec<Option<Hit>>,
    ) -> Result<(), PhysicsError> {
        cast_each(rays, max_distance, hits, |ray| self.raycast(ray, max_distance, filter))
    }
}

/// Checks all the rays, and then replaces `hits` by what `raycast` gives for each.
#[inline]
pub(crate) fn cast_each(
    rays: &[Ray],
    max_distance: f32,
    hits: &mut Vec<Option<Hit>>,
    raycast: impl Fn(Ray) -> Result<Option<Hit>, PhysicsError> + Sync,
) -> Result<(), PhysicsError> {
    check::max_distance(max_distance)?;
    rays.iter().try_for_each(|ray| ray.checked(max_distance).map(drop))?;
    hits.resize(rays.len(), None);
    let cast = |(rays, hits): (&[Ray], &mut [Option<Hit>])| {
        let mut both = rays.iter().zip(hits);
        both.try_for_each(|(&ray, hit)| raycast(ray).map(|found| *hit = found))
    };
    #[cfg(feature = "parallel")]
    {
        use rayon::prelude::*;

        /// Enough rays to outweigh handing them to another thread.
        const SHARE: usize = 64;
        if rays.len() > SHARE {
            let shares = rays.par_chunks(SHARE).zip(hits.par_chunks_mut(SHARE));
            return shares.map(cast).find_first(Result::is_err).unwrap_or(Ok(()));
        }
    }
    cast((rays, hits))
}
