//! Rule 41: fast bodies hit what is in their way, however that moves, and nothing else.

mod hits;
mod passes;

use super::survey::*;

pub(super) fn register(suite: &mut Suite) {
    hits::register(suite);
    passes::register(suite);
}
