//! The regions near some place, and which of them decides what is at a point.

use physics_design::glam::{Vec2, Vec3, Vec3Swizzles};
use physics_design::sort::Sort;
use physics_design::{Aabb, CollisionFilter, Geometry, Layers, ShapeFilter, ShapeId, ShapeKind};
use smallvec::SmallVec;

use super::region::{Region, Top};
use super::state::Volumes;
use super::waves::Pool;
use super::{WaterSample, Wind};
use crate::base::entity::Entity;
use crate::base::error::Feature;
use crate::base::limits::{MAX_COORDINATE, MAX_SIZE};
use crate::world::PhysicsManager;
use crate::world::collider::Exclusion;

/// With more volumes than this, those near a place are found by the backend.
const FEW_VOLUMES: usize = 6;

/// In order of entity and shape. No answer depends on whether far ones are among them.
pub(super) struct Regions<'a> {
    physics: &'a PhysicsManager,
    pub(super) list: SmallVec<[Region<'a>; 2]>,
}

/// Who asks. A volume acts on what would set off its trigger, and not on what carries it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Subject {
    /// No filter applies.
    Anything,
    /// A collider, by any of its shapes.
    Collider(Entity),
    /// One shape, or a soft body.
    Filtered(Entity, CollisionFilter),
}

/// Where water is asked for: at a point, or around the box whose half edges are `edges`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Probe {
    pub(super) point: Vec3,
    /// Against gravity. Without any, each volume's own Y serves.
    pub(super) up: Option<Vec3>,
    /// How far below the point a surface still counts, in metres.
    pub(super) reach: f32,
    pub(super) edges: [Vec3; 3],
}

impl Probe {
    pub(super) fn at(point: Vec3, gravity: Vec3, reach: f32) -> Self {
        Self { point, up: (-gravity).try_normalize(), reach, edges: [Vec3::ZERO; 3] }
    }
}

impl<'a> Regions<'a> {
    pub(super) fn all(volumes: &'a Volumes, physics: &'a PhysicsManager) -> Self {
        let mut list = SmallVec::new();
        for (&entity, volume) in &volumes.records {
            let shapes = physics.colliders().record(entity).shapes.iter();
            list.extend(shapes.filter_map(|&shape| Region::new(physics, volume, shape)));
        }
        list.total_sort_by_key(|region: &Region<'_>| (region.entity, region.shape));
        Self { physics, list }
    }

    pub(super) fn only(physics: &'a PhysicsManager, region: Region<'a>) -> Self {
        Self { physics, list: SmallVec::from_iter([region]) }
    }

    pub(super) fn around(volumes: &'a Volumes, physics: &'a PhysicsManager, bounds: Aabb) -> Self {
        // The margin allows for the rounding of the box's middle.
        let margin = 0.01 + 1e-6 * bounds.center().abs().max_element();
        let half_extents = bounds.half_extents() + volumes.wave_height + margin;
        let is_worth_it = volumes.records.len() > FEW_VOLUMES
            && half_extents.max_element() < 0.5 * MAX_SIZE
            && bounds.center().abs().max_element() <= MAX_COORDINATE
            && physics.supports(Feature::Shape(ShapeKind::Cuboid));
        let Some(queries) = physics.backend().manager.shape_queries().filter(|_| is_worth_it) else {
            let mut regions = Self::all(volumes, physics);
            regions.list.retain(|region| region.bounds.intersects(bounds));
            return regions;
        };
        let volume_of =
            |shape: ShapeId| volumes.records.get(&physics.colliders().owner(physics.scene(), shape)?);
        let (mut triggers, mut list) = (ShapeFilter::new(Layers::ALL), SmallVec::new());
        let is_volume = |shape| volume_of(shape).is_some();
        (triggers.solids, triggers.triggers) = (false, true);
        triggers.predicate = Some(&is_volume);
        queries.overlap_shape(
            &Geometry::Cuboid { half_extents },
            bounds.center().into(),
            &triggers,
            &mut |shape| {
                list.extend(volume_of(shape).and_then(|volume| Region::new(physics, volume, shape)));
            },
        );
        list.total_sort_by_key(|region: &Region<'_>| (region.entity, region.shape));
        Self { physics, list }
    }

    #[inline]
    fn acts_on(&self, region: &Region<'_>, subject: Subject) -> bool {
        let (scene, colliders) = (self.physics.scene(), self.physics.colliders());
        let (entity, agrees) = match subject {
            Subject::Anything => return true,
            Subject::Filtered(entity, filter) => (entity, region.filter.agrees_with(filter)),
            Subject::Collider(entity) => {
                let agrees = |shape| region.filter.agrees_with(colliders.effective_filter(shape));
                (
                    entity,
                    colliders.record(entity).shapes.is_empty() || colliders.shapes_of(entity).any(agrees),
                )
            }
        };
        agrees
            && !scene.is_at_or_below(region.entity, entity)
            && !colliders.is_excluded(entity, region.entity, Exclusion::Ignored)
    }

    /// The gravity of the zone that holds `point`, as it is `ahead` of there.
    #[inline]
    pub(super) fn gravity(&self, point: Vec3, ahead: Vec3, subject: Subject) -> Option<Vec3> {
        let mut best = None;
        for region in &self.list {
            if let Some(zone) = &region.volume.gravity
                && best.is_none_or(|(priority, _)| zone.priority > priority)
                && region.contains(point)
                && self.acts_on(region, subject)
            {
                best = Some((zone.priority, zone.at(&region.frame, point + ahead)));
            }
        }
        best.map(|(_, gravity)| gravity)
    }

    /// In world space.
    #[inline]
    pub(super) fn wind(&self, point: Vec3, subject: Subject) -> Option<Wind> {
        let (mut sum, mut last) = (None::<Wind>, None);
        for region in &self.list {
            if let Some(wind) = region.volume.wind
                && last != Some(region.entity)
                && region.contains(point)
                && self.acts_on(region, subject)
            {
                let wind = Wind { velocity: region.frame.rotation * wind.velocity, ..wind };
                (sum, last) = (Some(sum.map_or(wind, |sum| sum.plus(wind))), Some(region.entity));
            }
        }
        sum
    }

    /// The water with the highest surface there. That may be out of reach, if a crest would not be.
    #[inline]
    pub(super) fn water(&self, probe: &Probe, subject: Subject) -> Option<WaterSample> {
        let mut best = None::<WaterSample>;
        for region in &self.list {
            let up = || probe.up.unwrap_or_else(|| region.pose.rotation * Vec3::Y);
            if let Some(pool) = &region.volume.pool
                && region.is_within(probe.reach, probe.point)
                && let Some(top) = region.top(probe.point, up(), probe.reach + pool.wave_height)
                && self.acts_on(region, subject)
            {
                let sample = sample(region, pool, probe, up(), top);
                if best.is_none_or(|best| sample.depth > best.depth) {
                    best = Some(sample);
                }
            }
        }
        best
    }
}

#[inline]
fn sample(region: &Region<'_>, pool: &Pool, probe: &Probe, up: Vec3, top: Top) -> WaterSample {
    let (Top { mut height, mut normal }, arm) = (top, probe.point - region.frame.position);
    let mut velocity = region.flow.linear + region.flow.angular.cross(arm);
    if pool.wave_height > 0.0 {
        let rotation = region.frame.rotation;
        let (x, z) = (rotation * Vec3::X, rotation * Vec3::Z);
        let flat = |way: Vec3| Vec2::new(way.dot(x), way.dot(z));
        let level = |way: Vec2| (x * way.x + z * way.y).reject_from_normalized(up);
        let swell = pool.swell(flat(arm), height, probe.edges.map(flat));
        height += swell.height;
        normal = (normal - level(swell.slope.xz()) * normal.dot(up)).normalize_or(up);
        velocity += level(swell.velocity.xz()) + up * swell.velocity.y;
    }
    let water = &pool.water;
    WaterSample {
        entity: region.entity,
        surface: probe.point + up * height,
        normal,
        depth: height * normal.dot(up),
        velocity,
        density: water.density,
        linear_drag: water.linear_drag,
        angular_drag: water.angular_drag,
        form_drag: water.form_drag,
        surface_damping: water.surface_damping,
        spin: region.flow.angular,
        wave_height: pool.wave_height,
    }
}
