//! Rule 50: a batch does what its single calls do, or nothing.

mod queries;
mod teleports;

use crate::rules::support::*;

pub(super) fn register(suite: &mut Suite) {
    queries::register(suite);
    teleports::register(suite);
}

/// Checks that `outcome` blames the entry at `index`, with a message that has `words`.
fn refused_at<T>(outcome: Result<T, PhysicsError>, index: usize, words: &str) -> Check {
    match outcome {
        Err(PhysicsError::InBatch { index: blamed, cause, .. }) => {
            equal("the entry that is blamed", blamed, index)?;
            holds(format_args!("{:?} says {words:?}", cause.to_string()), cause.to_string().contains(words))
        }
        Err(other) => Err(other.into()),
        Ok(_) => Err(wrong("a batch with a bad entry", "an error", "none")),
    }
}
