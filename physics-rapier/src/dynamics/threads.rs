//! The threads on which rapier steps.

#[cfg(not(feature = "parallel"))]
#[inline]
pub(super) fn without_blocking_a_pool(step: impl FnOnce()) {
    step();
}

/// Rapier hands a task to its pool and blocks until that is done, so engines that step on all the workers of a pool
/// would wait for ever. It does the task itself in a pool of one thread, so each worker keeps such a pool.
#[cfg(feature = "parallel")]
pub(super) fn without_blocking_a_pool(step: impl FnOnce() + Send) {
    thread_local! {
        /// `None` where no thread can be started.
        static ALONE: Option<rayon::ThreadPool> = rayon::ThreadPoolBuilder::new().num_threads(1).build().ok();
    }
    if rayon::current_thread_index().is_none() || rayon::current_num_threads() == 1 {
        return step();
    }
    ALONE.with(|pool| match pool {
        Some(pool) => pool.install(step),
        None => step(),
    });
}
