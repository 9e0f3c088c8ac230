//! Lets pieces that are thrown out of a hole pass its rim. Fragments taper every way, so most could not leave otherwise.

use physics_design::glam::Vec3;

use super::Destruction;
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::stored;
use crate::world::PhysicsManager;

/// A piece is out once it has gone this many times its own length.
const CLEARANCE: f32 = 1.5;
/// One that would take longer than this stays solid, since it would sink into the rim meanwhile. In seconds.
const LONGEST: f32 = 0.25;

/// A piece and the collider that it came from ignore each other for `time` more seconds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Passage {
    pub(super) from: Entity,
    time: f32,
}

stored!(struct Passage, checked by Passage::checked { from, time });

impl Passage {
    fn checked(self) -> Result<Self> {
        check::in_range("time", self.time, 0.0..=LONGEST).map(|_| self)
    }
}

impl Destruction {
    /// Opens a passage for each of `pieces` that moves fast enough against what is left of `from`.
    pub(super) fn let_out(
        &mut self,
        physics: &mut PhysicsManager,
        from: Entity,
        pieces: &[Entity],
    ) -> Result {
        for &piece in pieces {
            let (Ok(rest), Ok(body)) = (physics.collider(from), physics.collider(piece)) else { continue };
            let velocity = body.linear_velocity() - rest.velocity_at_point(body.center_of_mass());
            let length = |shape| {
                let (geometry, pose) = physics.shape(shape).ok()?.world_geometry()?;
                let way: Vec3 = pose.rotation.conjugate() * velocity.try_normalize()?;
                Some(2.0 * geometry.local_bounds()?.half_extents().dot(way.abs()))
            };
            let time =
                body.shapes().first().and_then(|&it| length(it)).map(|it| CLEARANCE * it / velocity.length());
            if let Some(time) = time.filter(|&time| time <= LONGEST) {
                physics.set_pair_ignored(piece, from, true)?;
                self.passages.insert(piece, Passage { from, time });
            }
        }
        Ok(())
    }

    /// Closes the passages that a step of `dt` seconds has used up. Their entities may have gone.
    pub(super) fn close_passages(&mut self, physics: &mut PhysicsManager, dt: f32) {
        self.passages.retain(|&piece, Passage { from, time }| {
            *time -= dt;
            if *time <= 0.0 {
                // Where either has no collider, the pair has been forgotten already.
                _ = physics.set_pair_ignored(piece, *from, false);
            }
            *time > 0.0
        });
    }
}
