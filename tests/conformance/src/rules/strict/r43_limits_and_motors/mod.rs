//! Rule 43: servos, limits under load, soft limits, winches, and joints added out of line.

mod alignment;
mod hard_limits;
mod servos;
mod soft_limits;
mod winches;

use crate::case::Suite;

pub(super) fn register(suite: &mut Suite) {
    alignment::register(suite);
    hard_limits::register(suite);
    servos::register(suite);
    soft_limits::register(suite);
    winches::register(suite);
}
