//! Hashes of shared geometry, which are the same on every platform.

use twox_hash::XxHash64;

pub(super) fn hash_bytes(bytes: &[u8]) -> u64 {
    XxHash64::oneshot(0, bytes)
}

pub(super) fn hash_words<const N: usize>(words: &[u64; N]) -> u64 {
    hash_bytes(words.map(u64::to_le_bytes).as_flattened())
}

/// Hashes a list of vertices or triangles, a run at a time.
pub(super) fn hash_triples(mut triples: impl ExactSizeIterator<Item = [u32; 3]>) -> u64 {
    let (mut run, mut hash) = ([[[0; 4]; 3]; 256], triples.len() as u64);
    while triples.len() > 0 {
        let count = triples.len().min(run.len());
        run.iter_mut().zip(&mut triples).for_each(|(bytes, triple)| *bytes = triple.map(u32::to_le_bytes));
        hash = XxHash64::oneshot(hash, run[..count].as_flattened().as_flattened());
    }
    hash
}
