//! Runs a program on two engines, which have to report the same bits.

use physics_core::Engine;

use super::Op;
use crate::Verdict;

/// Two engines that get the same calls.
#[derive(Debug)]
pub struct Lockstep {
    /// The engines. Either may be swapped for one that should be in the same state.
    pub engines: [Engine; 2],
}

impl Lockstep {
    /// Makes one call on both.
    ///
    /// # Errors
    /// If its outcomes differ, or after a step the state hashes do.
    pub fn apply(&mut self, op: &Op) -> Verdict {
        // As text, since `==` takes -0 for 0.
        let [first, second] = self.engines.each_mut().map(|engine| format!("{:?}", op.apply(engine)));
        if first != second {
            return Err(format!("the outcomes differ\n  in {op:?}\n  first {first}\n  second {second}"));
        }
        if matches!(op, Op::Step) && self.engines[0].state_hash() != self.engines[1].state_hash() {
            return Err(format!("the state hashes differ after step {}", self.engines[0].step_count()));
        }
        Ok(())
    }
}
