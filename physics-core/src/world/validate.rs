//! Checks the invariants of the world. Each part checks its own; this file checks the backend against the record.

use physics_design::glam::Vec3;
use physics_design::{Aabb, Geometry, IShapeQueries, Layers, Pose, ShapeFilter, ShapeId, ShapeKind};

use super::{PhysicsManager, World};
use crate::base::check;
use crate::base::error::{Feature, Result, ensure};
use crate::base::limits::MAX_SIZE;

impl PhysicsManager {
    pub(crate) fn validate(&self) -> Result {
        let World { scene, colliders, touches, listeners, settings: _ } = &self.world;
        scene.validate()?;
        colliders.validate(scene)?;
        touches.validate(colliders)?;
        listeners.iter().try_for_each(|listener| listener.validate(self))?;
        let queries =
            self.backend.manager.shape_queries().filter(|_| self.supports(Feature::Shape(ShapeKind::Cuboid)));
        queries.map_or(Ok(()), |queries| self.validate_backend(queries))
    }

    /// A backend has no getters, so it is asked what lies in a box. That finds no shape that is on no layer.
    fn validate_backend(&self, queries: &dyn IShapeQueries) -> Result {
        let World { scene, colliders, .. } = &self.world;
        let is_unknown = |shape| colliders.owner(scene, shape).is_none();
        let everywhere = Aabb::around(Vec3::ZERO, Vec3::splat(0.5 * MAX_SIZE));
        let stray = find_in_box(queries, everywhere, [true; 2], &is_unknown);
        ensure!(stray.is_none(), "the backend has {stray:?}, which it should not");

        for id in scene
            .entities()
            .filter_map(|entity| colliders.get(entity))
            .flat_map(|record| record.shapes.iter().copied())
        {
            let shape = self.shape(id)?;
            let Some((geometry, pose)) = shape.world_geometry().filter(|_| !is_unknown(id)) else { continue };
            let bounds =
                geometry.local_bounds().unwrap_or(Aabb::around(Vec3::ZERO, Vec3::ONE)).transformed(pose);
            // The margin is far beyond any backend's rounding.
            let margin = 0.01
                + 0.01 * bounds.half_extents().max_element()
                + 1e-4 * bounds.center().abs().max_element();
            let around = Aabb::around(bounds.center(), bounds.half_extents() + margin);
            let is_nothing = shape.as_height_field().is_some_and(|field| field.triangles().next().is_none())
                || shape.as_voxels().is_some_and(|voxels| voxels.count() == 0);
            if shape.filter.layers != Layers::NONE
                && !is_nothing
                && check::is_within(around.min.abs().max(around.max.abs()), 0.5 * MAX_SIZE)
            {
                let found =
                    find_in_box(queries, around, [!shape.is_trigger, shape.is_trigger], &|other| other == id);
                ensure!(found.is_some(), "the backend does not have {id:?} where the record has it");
            }
        }
        Ok(())
    }
}

fn find_in_box(
    queries: &dyn IShapeQueries,
    bounds: Aabb,
    [solids, triggers]: [bool; 2],
    is_wanted: &dyn Fn(ShapeId) -> bool,
) -> Option<ShapeId> {
    let (mut filter, mut found) = (ShapeFilter::new(Layers::ALL), None);
    (filter.solids, filter.triggers, filter.predicate) = (solids, triggers, Some(is_wanted));
    let cuboid = Geometry::Cuboid { half_extents: bounds.half_extents() };
    queries.overlap_shape(&cuboid, Pose::from(bounds.center()), &filter, &mut |shape| found = Some(shape));
    found
}

#[cfg(test)]
mod tests {
    use crate::base::entity::Entity;
    use crate::base::error::PhysicsError;
    use crate::world::collider::Collider;
    use crate::world::scene::Transform;
    use crate::world::shape::ColliderShape;
    use crate::world::{PhysicsManager, World};

    /// Each case makes half of an edit, on a dynamic parent or its kinematic child.
    #[test]
    fn half_an_edit_is_found() {
        type HalfEdit = fn(&mut PhysicsManager, Entity, Entity);
        let cases: [(HalfEdit, &str); 5] = [
            (|it, parent, _| it.world.scene.set_enabled(parent, false), "wrongly active"),
            (|it, _, child| it.world.scene.remove(child), "outlived its entity"),
            (|it, _, child| it.world.colliders.forget_carrier(child), "wrong carrier"),
            (
                |it, parent, _| {
                    let (scene, mut plan) = (&mut it.world.scene, Vec::new());
                    scene.plan(parent, None, Transform::from_xyz(1.0, 0.0, 0.0), &mut plan).unwrap();
                    scene.try_out(Transform::IDENTITY, &plan[..1], &mut Default::default());
                },
                "two transforms",
            ),
            (
                |it, _, child| {
                    it.world.scene.set_enabled(child, false);
                    it.world.scene.refresh_active(child, &mut Vec::new());
                },
                "in or out of the backend",
            ),
        ];
        for (edit, fault) in cases {
            let (mut physics, _) = World::default().save().load_entities().unwrap();
            let [parent, child] = [Collider::new_dynamic(), Collider::new_kinematic()].map(|it| {
                physics.spawn(Transform::IDENTITY, it.with_shape(ColliderShape::sphere(1.0))).unwrap()
            });
            physics.set_parent(child, Some(parent)).unwrap();
            assert_eq!(physics.validate(), Ok(()));
            edit(&mut physics, parent, child);
            let outcome = physics.validate();
            assert!(
                matches!(&outcome, Err(PhysicsError::Inconsistent(text)) if text.contains(fault)),
                "{outcome:?}"
            );
        }
    }
}
