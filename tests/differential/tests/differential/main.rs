//! The backends against each other and against the referee.

mod geometry;
mod stage;
