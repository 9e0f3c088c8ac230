//! Steps and edges. A round foot meets the edge of a step with as steep a normal as it meets a steep slope, so
//! rays tell them apart: behind an edge lies a walkable top.

use physics_design::glam::Vec3;

use super::mover::{Flow, Mover};
use super::{CharacterHit, Surface};
use crate::base::error::Result;
use crate::world::query::{Hit, Ray};

impl Mover<'_> {
    /// The ground that `hit` is, if it can stand there. An edge counts while there is a floor just below, so it
    /// stands anywhere on stairs, and slips off a cliff.
    pub(super) fn support(&self, hit: CharacterHit) -> Result<Option<CharacterHit>> {
        let ground = self.perch(hit, self.feet() + self.settings.step_height)?;
        if ground.is_none() || hit.surface == Surface::Ground {
            return Ok(ground);
        }
        let depth = self.settings.step_height.max(self.settings.snap_distance);
        let beside_edge = hit.point + self.flatten(hit.normal) * (4.0 * self.slack);
        let has_floor = self.floor_below(beside_edge, depth + self.slack)?.is_some()
            || self.floor_below(self.center(), self.half_height() + depth)?.is_some();
        Ok(ground.filter(|_| has_floor))
    }

    /// Tries to get onto what blocks the level vector `way`. Gives the share of `way` that this took, and the
    /// new ground; or changes nothing.
    pub(super) fn step_up(&mut self, hit: CharacterHit, way: Vec3) -> Flow<Option<(f32, CharacterHit)>> {
        let base = self.ground.map_or(self.feet(), |ground| self.level(ground.point).max(self.feet()));
        if self.settings.step_height == 0.0 || self.is_light(hit) {
            return Ok(None);
        }
        let Some(top) = self.top_behind(hit, base + self.settings.step_height)? else { return Ok(None) };
        let (start, ground, known) = (self.motion, self.ground, self.hits.len());
        // Half a radius at a time, so that each stair is judged by itself.
        let share = (0.5 * self.radius / way.length()).min(1.0);
        let landing = self.climb(self.level(top.point), way * share, -self.flatten(hit.normal))?;
        if landing.is_none() {
            (self.motion, self.ground) = (start, ground);
            self.hits.truncate(known);
        }
        Ok(landing.map(|landing| (share, landing)))
    }

    /// The normal of the face that it stands on. That of `ground` leans where a round foot is on an edge.
    pub(super) fn face_under(&self, ground: CharacterHit) -> Result<Vec3> {
        let top = self.top_behind(ground, self.level(ground.point) + 16.0 * self.slack)?;
        Ok(top.map_or(ground.normal, |top| top.normal))
    }

    /// Goes up to the level `top`, along `way`, and down again. It has to gain ground in the direction `inward`.
    fn climb(&mut self, top: f32, way: Vec3, inward: Vec3) -> Flow<Option<CharacterHit>> {
        let (start, feet) = (self.motion, self.feet());
        self.advance(self.up * ((top - feet).max(0.0) + self.slack))?;
        self.walk(way, self.up, false)?;
        if (self.motion - start).dot(inward) <= 0.01 * way.dot(inward).abs() {
            return Ok(None);
        }
        let reach = (self.feet() - feet).max(0.0) + self.settings.snap_distance + self.slack;
        let Some((distance, hit)) = self.sweep(-self.up, reach)? else { return Ok(None) };
        self.motion -= self.up * distance.max(0.0);
        Ok(self.perch(hit, top.max(self.feet() + self.settings.step_height))?)
    }

    /// `hit` as ground, if it is walkable or the edge of something walkable that is no higher than `limit`.
    fn perch(&self, hit: CharacterHit, limit: f32) -> Result<Option<CharacterHit>> {
        if hit.surface == Surface::Ground {
            return Ok(Some(hit));
        }
        let top = if hit.normal.dot(self.up) > 1e-3 { self.top_behind(hit, limit)? } else { None };
        Ok(top.map(|top| CharacterHit { normal: top.normal, surface: Surface::Ground, ..hit }))
    }

    /// The walkable top just behind `hit`, at or above it and no higher than the level `limit`.
    fn top_behind(&self, hit: CharacterHit, limit: f32) -> Result<Option<Hit>> {
        let headroom = limit + self.slack - self.level(hit.point);
        if headroom < 0.0 || hit.normal.dot(self.up) < -1e-3 {
            return Ok(None);
        }
        // The second try reaches past a bevelled or rounded edge.
        for inset in [self.slack, 0.5 * self.radius] {
            let origin = hit.point - self.flatten(hit.normal) * inset + self.up * headroom;
            if let Some(top) = self.floor_below(origin, headroom + 2.0 * self.slack)? {
                return Ok(Some(top));
            }
        }
        Ok(None)
    }

    fn floor_below(&self, origin: Vec3, depth: f32) -> Result<Option<Hit>> {
        let hit = self.ray(Ray::new(origin, -self.up), depth, &[])?;
        Ok(hit.filter(|hit| hit.distance > 0.0 && self.classify(hit.normal) == Surface::Ground))
    }

    /// Whether it is a body to be pushed out of the way.
    fn is_light(&self, hit: CharacterHit) -> bool {
        self.settings.max_push_force > 0.0 && self.settings.outweighs(self.physics, hit.entity)
    }
}
