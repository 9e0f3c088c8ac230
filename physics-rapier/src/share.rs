//! Shares a pass over many items among the threads of the feature `parallel`.

/// Calls `work` with each item, and appends to `results` what it gives, in the order of the items. So nothing depends
/// on the number of threads. A thread takes `batch` items at a time, which should be some tens of microseconds of work.
pub(crate) fn share<T: Sync, R: Send>(
    items: &[T],
    batch: usize,
    results: &mut Vec<R>,
    work: impl Fn(&T, &mut Vec<R>) + Sync,
) {
    #[cfg(feature = "parallel")]
    if items.len() > 4 * batch && rayon::current_num_threads() > 1 {
        use rayon::prelude::*;
        let of_batch = |mut found: Vec<R>, item| {
            work(item, &mut found);
            found
        };
        let parts: Vec<Vec<R>> = items.par_iter().with_min_len(batch).fold(Vec::new, of_batch).collect();
        return results.extend(parts.into_iter().flatten());
    }
    let _ = batch;
    items.iter().for_each(|item| work(item, results));
}
