//! A batch of rays that are cast one by one.

use crate::base::check;
use crate::base::error::PhysicsError;
use crate::world::query::{Hit, Ray};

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
    if let Some(len) = super::shared_block(rays.len()) {
        use rayon::prelude::*;
        let blocks = rays.par_chunks(len).zip(hits.par_chunks_mut(len));
        return blocks.map(cast).find_first(Result::is_err).unwrap_or(Ok(()));
    }
    cast((rays, hits))
}
