//! The backends against each other and against the referee.

mod extremes;
mod findings;
mod geometry;
mod history;
mod programs;
mod referee;
mod seams;
mod stage;
