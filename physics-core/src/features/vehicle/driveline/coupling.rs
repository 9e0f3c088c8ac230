//! What ties shafts to each other or to the engine: the clutch, a differential, or the steering of tracks.
//!
//! Each asks that a weighted sum of tread speeds equal a target, and slips if that takes more than it can give.

use smallvec::SmallVec;

use super::flywheel::Flywheel;
use super::shaft::Shaft;

/// Each round finds the root of one straight piece of the response, and there are only a few.
const MAX_ROUNDS: u32 = 12;

#[derive(Clone, Copy, Debug)]
pub(super) enum Link {
    /// Its target is the engine's speed.
    Clutch(Flywheel),
    /// Its sides' impulses differ by at most `preload`, or by the share `lock` of their sum.
    Differential {
        preload: f32,
        lock: f32,
    },
    Steering {
        target: f32,
        limit: f32,
    },
}

#[derive(Clone, Debug)]
pub(super) struct Coupling {
    pub(super) link: Link,
    /// A shaft, and the weight of its speed. That is also its share of the impulse.
    terms: SmallVec<[(usize, f32); 4]>,
    pub(super) impulse: f32,
}

impl Coupling {
    /// `terms` may name a shaft more than once.
    pub(super) fn new(link: Link, terms: impl Iterator<Item = (usize, f32)>) -> Self {
        let mut merged = SmallVec::<[(usize, f32); 4]>::new();
        for (shaft, weight) in terms.filter(|term| term.1 != 0.0) {
            match merged.iter_mut().find(|term| term.0 == shaft) {
                Some(term) => term.1 += weight,
                None => merged.push((shaft, weight)),
            }
        }
        Self { link, terms: merged, impulse: 0.0 }
    }

    pub(super) fn set_impulse(&mut self, shafts: &mut [Shaft], impulse: f32) {
        for &(shaft, weight) in &self.terms {
            shafts[shaft].drive += weight * (impulse - self.impulse);
        }
        self.impulse = impulse;
    }

    /// By Newton's method, with bisection where that would leave what is known to hold the root.
    pub(super) fn solve(&mut self, shafts: &mut [Shaft]) {
        let (least, most) = self.limits(shafts);
        let mut impulse = self.impulse.max(least).min(most);
        let (mut too_little, mut too_much) = (f32::NEG_INFINITY, f32::INFINITY);
        for _ in 0..MAX_ROUNDS {
            let Some(change) = self.correction(shafts, impulse) else { break };
            *(if change > 0.0 { &mut too_little } else { &mut too_much }) = impulse;
            let next = (impulse + change).max(least).min(most);
            if next == impulse {
                break;
            }
            impulse = if too_little < next && next < too_much { next } else { too_little.midpoint(too_much) };
        }
        self.set_impulse(shafts, impulse);
    }

    fn limits(&self, shafts: &[Shaft]) -> (f32, f32) {
        let limit = match self.link {
            Link::Clutch(flywheel) => return flywheel.clutch_limits(),
            Link::Differential { preload, lock } => {
                let through: f32 =
                    self.terms.iter().map(|&(it, _)| shafts[it].drive * shafts[it].radius).sum();
                0.5 * preload.max(lock * through.abs())
            }
            Link::Steering { limit, .. } => limit,
        };
        (-limit, limit)
    }

    /// What `impulse` lacks if the shafts go on responding as they do to it; `None` if that is lost in rounding.
    fn correction(&self, shafts: &[Shaft], impulse: f32) -> Option<f32> {
        let (mut gap, mut response) = match self.link {
            Link::Clutch(flywheel) => flywheel.respond(impulse),
            Link::Differential { .. } => (0.0, 0.0),
            Link::Steering { target, .. } => (target, 0.0),
        };
        let (mut size, mut free_response) = (gap.abs(), 0.0);
        for &(shaft, weight) in &self.terms {
            let shaft = &shafts[shaft];
            let (speed, slope) = shaft.respond(shaft.drive + weight * (impulse - self.impulse));
            gap -= weight * speed;
            size += (weight * speed).abs();
            response += weight * weight * slope;
            free_response += weight * weight / shaft.mass;
        }
        // Shafts that their brakes hold do not respond at all, until the impulse overcomes those.
        (gap.abs() > 1e-6 * size && free_response > 0.0).then(|| gap / response.max(1e-3 * free_response))
    }
}
