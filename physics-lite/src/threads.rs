//! Work on a long list, a run at a time. With the feature `parallel` the runs are shared among rayon's threads, and
//! their results are taken in the same order as without it.

/// The items of a run have their memory fetched together, so that their cache misses overlap.
pub(crate) const RUN: usize = 32;

/// Holds what runs have produced. Between calls it is only memory.
#[derive(Clone, Default)]
pub(crate) struct Runs {
    output: Vec<u32>,
    #[cfg(feature = "parallel")]
    shares: Vec<Vec<u32>>,
}

impl Runs {
    /// Has `produce` append to a list for each run of `items`, and gives `consume` the lists in order, each with the
    /// items that it is from. Lists may have been joined. `worth_sharing` is the fewest items that outweigh waking
    /// other threads.
    #[inline]
    #[cfg_attr(not(feature = "parallel"), expect(unused_variables))]
    pub(crate) fn map<T: Sync>(
        &mut self,
        items: &[T],
        worth_sharing: usize,
        produce: impl Fn(&[T], &mut Vec<u32>) + Sync,
        mut consume: impl FnMut(&[T], &[u32]),
    ) {
        #[cfg(feature = "parallel")]
        if items.len() >= worth_sharing && has_threads() {
            return self.share(items, worth_sharing / 8, produce, consume);
        }
        for run in items.chunks(RUN) {
            self.output.clear();
            produce(run, &mut self.output);
            consume(run, &self.output);
        }
    }

    #[cfg(feature = "parallel")]
    fn share<T: Sync>(
        &mut self,
        items: &[T],
        share: usize,
        produce: impl Fn(&[T], &mut Vec<u32>) + Sync,
        mut consume: impl FnMut(&[T], &[u32]),
    ) {
        use rayon::prelude::*;

        /// Bounds the memory that a load leaves behind.
        const SHARES: usize = 128;
        self.shares.resize_with(SHARES, Vec::new);
        for wave in items.chunks(share * SHARES) {
            wave.par_chunks(share).zip(&mut self.shares).for_each(|(items, kept)| {
                // The lengths of the lists share cache lines, so each thread works on its own copy.
                let mut output = std::mem::take(kept);
                output.clear();
                items.chunks(RUN).for_each(|run| produce(run, &mut output));
                *kept = output;
            });
            wave.chunks(share).zip(&self.shares).for_each(|(items, output)| consume(items, output));
        }
    }
}

#[cfg(feature = "parallel")]
pub(crate) fn has_threads() -> bool {
    rayon::current_num_threads() > 1
}
