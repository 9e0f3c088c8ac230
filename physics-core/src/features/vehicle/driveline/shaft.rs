//! What spins as one: a wheel, or all the wheels of a track.
//!
//! A wheel is light beside both the chassis and the engine, so rows that pushed it in turn would take hundreds of
//! passes to agree. Its tyre and brake are therefore solved with it, in closed form.

/// Everything is measured at the tread: speeds in m/s, and impulses in N s.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Shaft {
    /// Its inertia over the square of its radius, in kg.
    pub(super) mass: f32,
    pub(super) radius: f32,
    /// At the start of the step.
    pub(super) start: f32,
    /// At the end, as far as that is known.
    pub(super) speed: f32,
    /// From the engine and the couplings.
    pub(super) drive: f32,
    pub(super) brake: f32,
    pub(super) has_anti_lock: bool,
    pub(super) road: Road,
}

/// The sums over a shaft's tyres, for one pass.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Road {
    /// The impulse for each m/s of slip.
    pub(super) stiffness: f32,
    /// The mean tread speed at which they give no impulse, times `stiffness`.
    pub(super) momentum: f32,
    pub(super) limit: f32,
    pub(super) rolling_resistance: f32,
    /// Anti-lock lets go of the brake between 0 and this tread speed.
    pub(super) release_speed: f32,
}

impl Shaft {
    /// Its speed under `drive`, and by how much that rises for each N s more.
    pub(super) fn respond(&self, drive: f32) -> (f32, f32) {
        let hold = self.brake + self.road.rolling_resistance;
        let release = if self.has_anti_lock { self.road.release_speed } else { 0.0 };
        let (low, high) = (release.min(0.0), release.max(0.0));
        let forwards = self.unbraked(drive - hold);
        if forwards.0 > high {
            return forwards;
        }
        let backwards = self.unbraked(drive + hold);
        if backwards.0 < low {
            return backwards;
        }
        let free = self.unbraked(drive);
        if low < free.0 && free.0 < high { free } else { (free.0.max(low).min(high), 0.0) }
    }

    fn unbraked(&self, drive: f32) -> (f32, f32) {
        let Road { stiffness, momentum, limit, .. } = self.road;
        let (own, response) = (self.mass * self.start + drive, (self.mass + stiffness).recip());
        let gripping = (own + momentum) * response;
        let grip = (own * stiffness - self.mass * momentum) * response;
        if grip.abs() <= limit {
            (gripping, response)
        } else {
            ((own - limit.copysign(grip)) / self.mass, self.mass.recip())
        }
    }
}
