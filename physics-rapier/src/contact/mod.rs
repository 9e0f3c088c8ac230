//! Contacts between solids: which are allowed, how they grip and bounce, and where they are.

mod edit;
mod events;
mod exemptions;
mod hooks;
mod points;

pub(crate) use edit::{ContactEdit, Side, anchor};
pub(crate) use events::EventLog;
pub(crate) use exemptions::Exemptions;
pub(crate) use hooks::Hooks;
pub(crate) use points::{append_points, find_pair, solved_gap, solved_points};
