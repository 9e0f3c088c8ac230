//! Results equal brute force to the bit, whatever the world's history.

use std::collections::BTreeSet;

use physics_design::glam::Vec3;
use physics_design::{
    ColliderDesc, ColliderId, ColliderKind, Geometry, ICollider, IColliderShape, IPhysicsManager,
    IShapeQueries, Layers, PairChanges, Pose, RayCast, ShapeCast, ShapeDesc, ShapeFilter, ShapeHit, ShapeId,
    ShapePair,
};

use super::scenery;
use super::twin::{Twin, triangles};
use crate::narrow_phase::{self, Convex};
use crate::testing::Random;
use crate::world::LiteWorld;

/// A world and its twin, under the same random edits.
struct Game {
    random: Random,
    center: Vec3,
    world: LiteWorld,
    twin: Twin,
    reported: BTreeSet<ShapePair>,
}

impl Game {
    fn new(seed: u64, center: Vec3) -> Self {
        let (world, twin, reported) = Default::default();
        Self { random: Random::new(seed), center, world, twin, reported }
    }

    fn pose(&mut self) -> Pose {
        Pose::new(self.center + self.random.vector(-10.0, 10.0), self.random.rotation())
    }

    fn edit(&mut self) {
        // Colliders' indices have gaps.
        let (collider, pose) = (ColliderId::new(3 * self.random.below(40) as u32, 0), self.pose());
        let Self { random, world, twin, .. } = self;
        let Some(desc) = twin.colliders.get_mut(&collider) else {
            let desc =
                ColliderDesc::new([ColliderKind::Static, ColliderKind::Kinematic][random.below(2)], pose);
            world.add_collider(collider, &desc);
            twin.colliders.insert(collider, desc);
            return;
        };
        match random.below(40) {
            0 => {
                for (shape, _) in twin.shapes.extract_if(.., |_, (owner, _)| *owner == collider) {
                    world.remove_shape(collider, shape);
                }
                world.remove_collider(collider);
                twin.colliders.remove(&collider);
            }
            choice @ 1..25 => {
                let nudged = Pose::new(desc.pose.position + Vec3::new(0.1, 0.02, -0.05), desc.pose.rotation);
                desc.pose = if choice < 3 { pose } else { nudged };
                world.set_world_transform(collider, desc.pose);
            }
            _ => self.edit_shape(collider),
        }
    }

    fn edit_shape(&mut self, collider: ColliderId) {
        let Self { random, world, twin, .. } = self;
        let slot = random.below(70) as u32;
        let Some((&shape, (owner, desc))) =
            twin.shapes.range_mut(ShapeId::new(slot, 0)..ShapeId::new(slot + 1, 0)).next()
        else {
            let (shape, desc) = (ShapeId::new(slot, random.below(2) as u32), scenery::shape(random));
            world.add_shape(collider, shape, &desc);
            twin.shapes.insert(shape, (collider, desc));
            return;
        };
        match random.below(6) {
            0 => {
                world.remove_shape(*owner, shape);
                twin.shapes.remove(&shape);
            }
            1 => {
                world.remove_shape(*owner, shape);
                world.add_shape(*owner, shape, desc);
            }
            2 => {
                desc.local_pose = scenery::local_pose(random);
                world.set_local_pose(shape, desc.local_pose);
            }
            3 => {
                desc.geometry = scenery::geometry(random);
                world.set_geometry(shape, &desc.geometry);
            }
            4 => {
                desc.is_trigger ^= true;
                world.set_trigger(shape, desc.is_trigger);
            }
            _ => {
                desc.filter = scenery::filter(random);
                world.set_filter(shape, desc.filter);
            }
        }
    }

    fn step(&mut self) {
        let mut changes = PairChanges::default();
        self.world.update(&mut changes);
        assert!(changes.ended.iter().all(|pair| self.reported.remove(pair)), "an end without a beginning");
        assert!(changes.begun.iter().all(|&pair| self.reported.insert(pair)), "two beginnings");
        assert_eq!(self.reported, self.twin.trigger_pairs());
        let (scene, live) = (self.world.scene(), self.twin.shapes.keys().map(|id| id.index()));
        scene.index.check(scene.shapes, &live.collect::<Vec<_>>());
    }

    /// Returns the number of hits compared.
    fn query(&mut self) -> usize {
        let (pose, random) = (self.pose(), &mut self.random);
        let mut filter = ShapeFilter::new([Layers::ALL, Layers(0b011)][random.below(2)]);
        (filter.solids, filter.triggers) = (random.below(5) != 0, random.below(2) == 0);
        filter.predicate = Some(&|shape| shape.index() % 7 != 0);
        let (geometry, reach) = (scenery::convex(random), [f32::INFINITY, 8.0, 0.0][random.below(3)]);
        let cast = ShapeCast::new(&geometry, pose, random.direction(), reach);
        let ray = RayCast::new(pose.position, cast.direction, reach);
        let compare = |world| {
            assert_rays(world, &self.twin, &ray, &filter)
                + assert_shape_queries(world, &self.twin, &cast, &filter)
        };
        compare(&self.world) + compare(&self.twin.build())
    }
}

fn assert_rays(world: &LiteWorld, twin: &Twin, ray: &RayCast, filter: &ShapeFilter<'_>) -> usize {
    let (expected, mut all) = (twin.raycast_all(ray, filter), Vec::new());
    world.raycast_all(ray, filter, &mut all);
    all.sort_by(ShapeHit::nearest_first);
    assert_eq!(all, expected, "{ray:?}");
    assert_eq!(world.raycast(ray, filter), expected.first().copied());
    assert_eq!(world.raycast_any(ray, filter), !expected.is_empty());
    expected.len()
}

fn assert_shape_queries(
    world: &LiteWorld,
    twin: &Twin,
    cast: &ShapeCast<'_>,
    filter: &ShapeFilter<'_>,
) -> usize {
    let ShapeCast { geometry, pose, direction, max_distance, .. } = *cast;
    let (convex, point) = (Convex::new(geometry, pose).unwrap(), pose.position);
    let nearest = |hits: &[ShapeHit]| hits.iter().copied().min_by(ShapeHit::nearest_first);

    let (swept, mut all) = (
        twin.contacts(filter, 1.0, |piece| narrow_phase::cast(&convex, direction, max_distance, piece)),
        Vec::new(),
    );
    world.cast_shape_all(cast, filter, &mut all);
    all.sort_by_key(|hit| hit.shape);
    assert_eq!(all, swept, "{cast:?}");
    assert_eq!(world.cast_shape(cast, filter), nearest(&swept));
    assert_eq!(world.cast_shape_any(cast, filter), !swept.is_empty());

    let closest =
        nearest(&twin.contacts(filter, 1.0, |piece| Some(narrow_phase::closest_point(point, piece))));
    assert_eq!(
        world.closest_point(point, max_distance, filter),
        closest.filter(|hit| hit.distance <= max_distance)
    );

    let (deep, mut all) =
        (twin.contacts(filter, -1.0, |piece| narrow_phase::penetration(&convex, piece)), Vec::new());
    world.penetrations(geometry, pose, filter, &mut |found| {
        all.push(
            ShapeHit::new(found.shape, found.depth, found.point, found.direction)
                .with_triangle(found.triangle),
        );
    });
    all.sort_by_key(|hit| hit.shape);
    assert_eq!(all.len(), deep.len());
    for (found, deepest) in all.iter().zip(&deep) {
        // Where the way out of the deepest triangle leads into its neighbour, a longer one takes its place.
        let is_detour = found.shape == deepest.shape && found.triangle.is_some();
        assert!(
            found == deepest || (is_detour && found.normal != deepest.normal),
            "{found:?} for {deepest:?}"
        );
    }

    let (mut overlapping, mut holding) = (Vec::new(), Vec::new());
    world.overlap_shape(geometry, pose, filter, &mut |shape| overlapping.push(shape));
    world.overlap_point(point, filter, &mut |shape| holding.push(shape));
    overlapping.sort();
    holding.sort();
    assert_eq!(overlapping, deep.iter().map(|hit| hit.shape).collect::<Vec<_>>());
    assert_eq!(holding, twin.holding(point, filter));
    swept.len() + deep.len()
}

#[test]
fn random_games_match_brute_force_near_and_far_from_the_origin() {
    for (seed, center) in
        [Vec3::ZERO, Vec3::ZERO, Vec3::splat(1e3), Vec3::new(-1e5, 0.0, 3e4)].into_iter().enumerate()
    {
        let (mut game, mut pairs, mut hits) = (Game::new(seed as u64, center), 0, 0);
        for _ in 0..60 {
            for _ in 0..3 {
                (0..game.random.below(40)).for_each(|_| game.edit());
                if game.random.below(3) == 0 {
                    hits += game.query();
                }
            }
            game.step();
            pairs += game.reported.len();
        }
        assert!(pairs > 200 && hits > 100, "only {pairs} pairs and {hits} hits were compared");
    }
}

fn alone(geometry: Geometry, pose: Pose) -> Twin {
    let (mut twin, collider) = (Twin::default(), ColliderId::new(0, 0));
    twin.colliders.insert(collider, ColliderDesc::new(ColliderKind::Static, pose));
    twin.shapes.insert(ShapeId::new(0, 0), (collider, ShapeDesc::new(geometry)));
    twin
}

#[test]
fn no_box_loses_a_ray_aimed_at_a_vertex() {
    let (mut random, mut hits) = (Random::new(7), 0);
    for round in 0..120 {
        let geometry = if round % 2 == 0 { scenery::mesh(&mut random) } else { scenery::field(&mut random) };
        let pose = Pose::new(random.vector(-1.0, 1.0) * [0.0, 100.0, 1e5][round % 3], random.rotation());
        let (scale, triangles) = triangles(&geometry).unwrap();
        let twin = alone(geometry, pose);
        let world = twin.build();
        for (_, corners) in triangles {
            let (target, direction) =
                (pose.transform_point(corners[random.below(3)] * scale), random.direction());
            let ray =
                RayCast::new(target - direction * [0.0, 3.0, 1e4][random.below(3)], direction, f32::INFINITY);
            hits += assert_rays(&world, &twin, &ray, &ShapeFilter::new(Layers::ALL));
        }
    }
    assert!(hits > 1000, "only {hits} hits were compared");
}

#[test]
fn a_surface_squashed_almost_flat_is_still_found() {
    let mut random = Random::new(8);
    for height in [1e-12, -1e-30, 1e-42] {
        let Geometry::HeightField { field, .. } = scenery::field(&mut random) else { unreachable!() };
        let world =
            alone(Geometry::HeightField { field, scale: Vec3::new(9.0, height, 9.0) }, Pose::IDENTITY)
                .build();
        let (above, all) = (Vec3::new(1.0, 3.0, 2.0), ShapeFilter::new(Layers::ALL));
        let ball = ShapeCast::new(&Geometry::Sphere { radius: 1.0 }, above.into(), Vec3::NEG_Y, 9.0);
        let ray = RayCast::new(above, Vec3::NEG_Y, 9.0);
        let hits =
            [world.raycast(&ray, &all), world.closest_point(above, 9.0, &all), world.cast_shape(&ball, &all)];
        for (hit, expected) in hits.into_iter().zip([3.0, 3.0, 2.0]) {
            assert!(hit.is_some_and(|hit| (hit.distance - expected).abs() < 1e-4), "{height}: {hit:?}");
        }
    }
}
