//! Getting out of shapes that the character starts in, or that have moved into it.

use physics_design::ShapeId;
use physics_design::glam::Vec3;
use smallvec::SmallVec;

use super::mover::{Flow, Halt, Mover};
use super::{CharacterHit, Surface};
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::world::query::{Penetration, Ray};

/// A mesh tells only of its deepest triangle, so a corner takes several rounds.
const MAX_ROUNDS: u32 = 12;
/// How far a buried character looks for free space, in radii.
const MAX_DIG: u16 = 16;

impl Mover<'_> {
    /// Leaves the probe free: by moving it, or where there is no room, by making it thinner.
    pub(super) fn recover(&mut self) -> Flow {
        let start = self.motion;
        let outcome = self.get_out();
        self.displaced += self.motion - start;
        outcome
    }

    fn get_out(&mut self) -> Flow {
        self.recoveries_left = self.recoveries_left.checked_sub(1).ok_or(Halt::Stuck)?;
        let (start, center, skin) = (self.motion, self.center(), self.settings.skin);
        let (mut best, mut least_depth) = (start, self.measure_depth()?);
        let is_in_crowd = self.penetrations.iter().any(|found| self.gives_way(found.entity));
        // It may come out through what it is in, but not through anything else.
        let entered = self.penetrations.iter().filter(|found| found.depth > skin);
        let entered: SmallVec<[ShapeId; 8]> = entered.map(|found| found.shape).collect();
        for _ in 0..MAX_ROUNDS {
            if self.penetrations.is_empty() {
                return Ok(());
            }
            self.motion += self.way_out();
            if !self.is_in_reach(center, &entered)? {
                break;
            }
            let depth = self.measure_depth()?;
            let is_harmless = |found: &Penetration| found.depth <= skin || entered.contains(&found.shape);
            if self.penetrations.is_empty()
                || (depth < least_depth - self.slack && self.penetrations.iter().all(is_harmless))
            {
                (best, least_depth) = (self.motion, depth);
            }
        }
        if is_in_crowd && least_depth > skin && !self.is_pressed {
            (self.motion, self.is_pressed) = (start, true);
            return self.get_out();
        }
        if self.may_dig && least_depth >= 0.5 * self.radius && self.dig_out(start, &entered)? {
            return Ok(());
        }
        self.motion = best;
        let has_room = least_depth == 0.0 || self.shrink(least_depth + self.slack);
        if has_room && least_depth <= skin { Ok(()) } else { Err(Halt::Stuck) }
    }

    /// Whether its head can rise by `growth` metres.
    pub(super) fn has_headroom(&mut self, growth: f32) -> Result<bool> {
        // Without the skin, what merely leans on its side does not count. Its head still needs the full height.
        let inset = (2.0 * self.settings.skin).min(0.5 * self.form.thickness());
        self.passed.clear();
        let reach = if self.shrink(inset) { growth + inset } else { growth };
        Ok(self.cast(self.up, reach)?.is_none())
    }

    /// Finds what it has to get out of, and gives the greatest depth.
    fn measure_depth(&mut self) -> Result<f32> {
        self.find_penetrations()?;
        let mut found = std::mem::take(&mut self.penetrations);
        self.is_pressed |= found.iter().any(|found| self.presses(found));
        found.retain(|found| {
            let Penetration { entity, shape, direction: normal, point, triangle, .. } = *found;
            let hit = CharacterHit { entity, shape, triangle, point, normal, surface: self.classify(normal) };
            let leans = self.leans(found);
            if leans {
                self.leaning.push(hit);
            } else if hit.surface == Surface::Ground {
                self.lifted_by = Some(hit);
            }
            !leans
        });
        self.penetrations = found;
        Ok(self.penetrations.first().map_or(0.0, |deepest| deepest.depth))
    }

    /// Whether to treat it as a wall instead of moving out of it, which would let a pebble push the character.
    fn leans(&self, found: &Penetration) -> bool {
        let (entity, is_dynamic) = (found.entity, self.physics.colliders().is_dynamic(found.entity));
        if self.settings.is_trifle(self.physics, entity) {
            return true;
        }
        // A wall is a single plane, which a mesh does not have.
        if self.classify(found.direction) == Surface::Ground
            || found.triangle.is_some()
            || self.pressed_by == Some(entity)
        {
            return false;
        }
        // What rests against the collider is inside the skin.
        let is_in_skin = found.depth <= 2.0 * self.settings.skin;
        (is_in_skin && (is_dynamic || self.characters.records.contains_key(&entity)))
            || ((is_dynamic || self.is_pressed) && self.gives_way(entity))
    }

    fn presses(&self, found: &Penetration) -> bool {
        self.pressed_by == Some(found.entity)
            || (self.has_moved(found.entity)
                && self.classify(found.direction) == Surface::Wall
                && !self.gives_way(found.entity)
                && !self.leans(found))
    }

    /// Whether the entity makes room for it when it is pressed.
    fn gives_way(&self, entity: Entity) -> bool {
        self.settings.is_yielding()
            && self.pressed_by != Some(entity)
            && (self.settings.outweighs(self.physics, entity)
                || self.characters.is_yielding(self.physics, entity))
    }

    /// A move that clears all of `penetrations`, as far as they agree.
    fn way_out(&self) -> Vec3 {
        let mut way = Vec3::ZERO;
        for _ in 0..4 {
            for found in &self.penetrations {
                let missing = (found.depth + self.slack - way.dot(found.direction)).max(0.0);
                let rise = found.direction.dot(self.up);
                // Straight up out of a floor, or it would end further down the slope.
                way +=
                    missing * if rise >= self.min_rise.max(0.5) { self.up / rise } else { found.direction };
            }
        }
        way
    }

    /// Looks for free space above and around, for when neighbouring shapes each push it into the other.
    fn dig_out(&mut self, start: Vec3, entered: &[ShapeId]) -> Result<bool> {
        self.motion = start;
        let (center, (side, ahead)) = (self.center(), self.up.any_orthonormal_pair());
        for radii in 1..=MAX_DIG {
            for direction in [self.up, side, -side, ahead, -ahead] {
                self.motion = start + direction * (f32::from(radii) * self.radius);
                self.find_penetrations()?;
                if self.penetrations.is_empty() && self.is_in_reach(center, entered)? {
                    let spare = self.cast(-direction, self.radius)?.map_or(0.0, |hit| hit.distance);
                    self.motion -= direction * (spare - self.slack).max(0.0);
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Whether nothing but `entered` lies between `from` and its centre.
    fn is_in_reach(&self, from: Vec3, entered: &[ShapeId]) -> Result<bool> {
        let way = self.center() - from;
        Ok(way.length() < self.slack || self.ray(Ray::new(from, way), way.length(), entered)?.is_none())
    }
}
