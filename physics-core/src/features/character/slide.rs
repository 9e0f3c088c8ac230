//! The course of a move. On the ground, its level part follows the floor and the rest only finds that floor
//! again, so gravity never makes a character creep. In the air, it is one sweep that slides until it lands.

use physics_design::glam::Vec3;

use super::mover::{Flow, Halt, Mover};
use super::planes::Planes;
use super::{CharacterHit, Surface};
use crate::base::error::Result;

/// The most surfaces that one pass turns at. What is left of the move after that is dropped.
const MAX_TURNS: u32 = 32;

impl Mover<'_> {
    /// Makes a whole move, starting on `self.ground`. Returns whether the character is stuck.
    pub(super) fn run(&mut self, displacement: Vec3) -> Result<bool> {
        let (ground, rise) = (self.ground, displacement.dot(self.up));
        let level = displacement - self.up * rise;
        // Rounding must not make a level move a jump.
        let rise = if rise.abs() > 1e-5 * displacement.length() { rise } else { 0.0 };
        self.may_dig = ground.is_none();
        if !is_stuck(self.travel(level, rise))? {
            return Ok(false);
        }
        (self.ground, self.recoveries_left) = (ground, 0);
        is_stuck(self.walk(level, self.up, false)).map(|_| true)
    }

    /// Takes off from `self.ground`: the level part of `displacement` follows its slope, and the rest leaves it.
    /// Gives the height that the slope added, and whether the character is stuck.
    pub(super) fn leap(&mut self, displacement: Vec3) -> Result<(f32, bool)> {
        let floor = self.ground.map_or(Ok(self.up), |ground| self.face_under(ground))?;
        let rise = displacement.dot(self.up);
        if rise > 0.0 && floor.distance_squared(self.up) < 1e-8 {
            return Ok((0.0, self.run(displacement)?));
        }
        let walked = self.walk(displacement - self.up * rise, floor, false);
        let level = (self.motion - self.displaced).reject_from_normalized(self.up);
        self.ground = None;
        let outcome = walked.and_then(|_| self.fly(Vec3::ZERO, rise.max(0.0)));
        Ok((slope_rise(floor, level, self.up), is_stuck(outcome)?))
    }

    /// Moves with the ground, as far as what stands still allows.
    pub(super) fn ride(&mut self, displacement: Vec3) -> Result {
        let rise = displacement.dot(self.up);
        let outcome = self.fly(displacement - self.up * rise, rise).and_then(|landing| match landing {
            Some((rest, floor)) => self.walk(rest, floor, true),
            None => Ok(false),
        });
        is_stuck(outcome).map(drop)
    }

    fn travel(&mut self, level: Vec3, rise: f32) -> Flow {
        let (level, floor, fall) = match self.ground.take().filter(|_| rise <= 0.0) {
            Some(ground) => {
                self.ground = Some(ground);
                (level, ground.normal, -rise)
            }
            None => match self.fly(level, rise)? {
                Some((rest, floor)) => (rest, floor, 0.0),
                None if rise <= 0.0 && self.ground.is_none() => return self.settle(self.slack, 0.0),
                None => return Ok(()),
            },
        };
        let before = self.feet();
        if self.walk(level, floor, true)? {
            return Ok(());
        }
        // Walking up a slope carries it on past the crest, so the height that it gained adds to the snap distance.
        let snap = self.settings.snap_distance;
        let reach = if snap > 0.0 { snap + (self.feet() - before).max(0.0) } else { 0.0 };
        self.settle(reach + self.slack, fall)
    }

    /// Follows a floor with the normal `floor` by the level vector `rest`, whose length it keeps on slopes.
    /// Returns whether it ended on a step, and so has found its ground already.
    pub(super) fn walk(&mut self, mut rest: Vec3, mut floor: Vec3, may_step: bool) -> Flow<bool> {
        let (mut walls, mut is_on_step) = (Planes::default(), false);
        for _ in 0..MAX_TURNS {
            let level = walls.over_floor(floor, self.up).clip(rest);
            let before = self.motion;
            let stop = self.advance(level + self.up * slope_rise(floor, level, self.up))?;
            is_on_step &= self.motion == before;
            let Some((share, hit)) = stop else { break };
            rest *= 1.0 - share;
            if hit.surface == Surface::Ground {
                if std::mem::replace(&mut floor, hit.normal) == hit.normal {
                    self.back_off(hit);
                }
                self.stand_on(hit);
            } else if may_step && let Some((share, step)) = self.step_up(hit, level * (1.0 - share))? {
                (rest, floor, is_on_step) = (rest * (1.0 - share), step.normal, true);
                self.stand_on(step);
            } else {
                self.block(&mut walls, hit);
            }
        }
        Ok(is_on_step)
    }

    /// Moves through the air. If it lands, gives what is left of `level`, and the normal of the floor.
    fn fly(&mut self, mut level: Vec3, mut rise: f32) -> Flow<Option<(Vec3, Vec3)>> {
        let (mut planes, mut slopes, mut last_slope) = (Planes::default(), Planes::default(), None);
        for _ in 0..MAX_TURNS {
            let way = planes.clip(slopes.clip(level) + self.up * rise);
            let Some((share, hit)) = self.advance(way)? else { break };
            (level, rise) = (level * (1.0 - share), rise * (1.0 - share));
            if (rise <= 0.0 || hit.surface == Surface::Ground)
                && let Some(ground) = self.support(hit)?
            {
                self.stand_on(ground);
                return Ok(Some((level, ground.normal)));
            }
            if hit.surface == Surface::Ceiling {
                rise = rise.min(0.0);
            } else if hit.normal.dot(self.up) > 0.0 {
                // To level motion a steep slope is an upright wall, or pushing at it would climb it.
                slopes.add(self.flatten(hit.normal));
                last_slope = Some(hit);
            }
            self.block(&mut planes, hit);
        }
        // Two steep faces count as ground if the crease between them is gentle enough to stand on.
        if let Some(slope) = last_slope.filter(|_| rise < 0.0) {
            let normal = (self.up + planes.clip(-self.up)).normalize_or_zero();
            if self.classify(normal) == Surface::Ground {
                self.stand_on(CharacterHit { normal, surface: Surface::Ground, ..slope });
            }
        }
        Ok(None)
    }

    /// Comes down on ground within `reach`. If there is none, it sinks by `fall`.
    fn settle(&mut self, reach: f32, fall: f32) -> Flow {
        self.ground = None;
        let reach = reach.max(fall);
        let Some((distance, hit)) = self.sweep(-self.up, reach)? else {
            self.motion -= self.up * fall;
            return Ok(());
        };
        let (start, known) = (self.motion, self.hits.len());
        // Over a floor the distance may be negative. It then rises, to restore its gap to the floor.
        let drop = if hit.surface == Surface::Ground { distance } else { distance.max(0.0) };
        self.motion -= self.up * drop;
        if let Some(ground) = self.support(hit)? {
            self.stand_on(ground);
            return Ok(());
        }
        self.fly(Vec3::ZERO, drop - reach)?;
        if self.ground.is_none() {
            self.motion = start;
            self.hits.truncate(known);
            self.fly(Vec3::ZERO, -fall)?;
        }
        Ok(())
    }

    fn block(&mut self, planes: &mut Planes, hit: CharacterHit) {
        self.note(hit);
        if !planes.add(hit.normal) {
            self.back_off(hit);
        }
    }

    /// Meeting a surface again while sliding along it means that rounding has used up the gap.
    fn back_off(&mut self, hit: CharacterHit) {
        self.motion += hit.normal * (0.1 * self.slack);
    }
}

/// How far a floor with the normal `floor` rises along the level vector `level`.
pub(super) fn slope_rise(floor: Vec3, level: Vec3, up: Vec3) -> f32 {
    -(floor.dot(level) / floor.dot(up))
}

pub(super) fn is_stuck<T>(outcome: Flow<T>) -> Result<bool> {
    match outcome {
        Ok(_) => Ok(false),
        Err(Halt::Stuck) => Ok(true),
        Err(Halt::Failed(error)) => Err(error),
    }
}
