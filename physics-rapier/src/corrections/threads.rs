//! With `parallel`, rapier hands a task to its pool and blocks until that is done. Engines that step on all the
//! workers of a pool would wait for ever.
//!
//! Rapier does the task itself in a pool of one thread, so each worker keeps such a pool to step in.

#[cfg(not(feature = "parallel"))]
#[inline]
pub(crate) fn without_blocking_a_pool(step: impl FnOnce()) {
    step();
}

#[cfg(feature = "parallel")]
pub(crate) fn without_blocking_a_pool(step: impl FnOnce() + Send) {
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
