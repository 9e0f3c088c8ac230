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

#[cfg(all(test, feature = "parallel"))]
mod tests {
    use std::sync::mpsc::channel;
    use std::time::Duration;

    use crate::corrections::bare::*;

    #[test]
    fn bare_rapier_cannot_step_while_the_other_workers_are_busy() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
        let ((release, released), (finish, finished)) = (channel::<()>(), channel());
        let (start, started) = channel();
        pool.spawn(move || _ = start.send(()).map(|()| released.recv()));
        started.recv().unwrap();
        pool.spawn(move || {
            let mut bare = Bare::new();
            let bodies: Vec<_> =
                (0..100_u8).map(|it| bare.add(body_at(2.0 * f32::from(it), 0.0, 0.0), cube(1.0))).collect();
            bare.after(60, bodies[0]);
            finish.send(()).unwrap();
        });
        assert!(finished.recv_timeout(Duration::from_secs(2)).is_err());
        release.send(()).unwrap();
        finished.recv().unwrap();
    }
}
