//! The backends against each other and against the referee.

mod extremes;
mod fields;
mod findings;
mod geometry;
mod history;
mod programs;
mod referee;
mod seams;
mod stage;
mod voxels;
