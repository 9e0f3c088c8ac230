//! Rule 60: impacts, and what breaks by them.

mod breaking;
mod events;

use super::rig::*;

pub(super) fn register(suite: &mut Suite) {
    events::register(suite);
    breaking::register(suite);
}
