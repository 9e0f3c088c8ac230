use physics_design::{ColliderKind, ShapeId};
use rustc_hash::FxHashSet;

use super::{Colliders, Exclusion};
use crate::base::entity::Entity;
use crate::base::error::{Result, ensure};
use crate::world::scene::Scene;

impl Colliders {
    pub(crate) fn validate(&self, scene: &Scene) -> Result {
        self.shapes.validate("shapes")?;
        let entities: Vec<Entity> = scene.entities().filter(|&entity| self.get(entity).is_some()).collect();
        ensure!(
            entities.len() == self.records.iter().flatten().count(),
            "a collider has outlived its entity"
        );
        let listed: FxHashSet<ShapeId> =
            entities.iter().flat_map(|&it| self.record(it).shapes.iter().copied()).collect();
        let count: usize = entities.iter().map(|&entity| self.record(entity).shapes.len()).sum();
        ensure!(
            listed.len() == count && count == self.shapes.len(),
            "a shape is on no collider, or is listed twice"
        );

        let [with_input, sleep_changed] = [&self.with_input, &self.sleep_changed].map(FxHashSet::from_iter);
        for &entity in &entities {
            let (record, body) = (self.record(entity), self.record(entity).body());
            ensure!(
                record.in_backend == scene.is_active(entity),
                "the collider of {entity:?} is wrongly in or out of the backend"
            );
            record.shapes.iter().try_for_each(|&id| self.validate_shape(scene, entity, id))?;
            ensure!(body.has_input || !record.is_input_pending(), "the input of {entity:?} is not noted");
            ensure!(
                !body.has_input || with_input.contains(&entity),
                "the next step would miss the input of {entity:?}"
            );
            ensure!(
                !body.is_sleeping || record.kind == ColliderKind::Dynamic,
                "{entity:?} sleeps, and is not dynamic"
            );
            let is_reported = body.is_sleeping == body.was_sleeping || sleep_changed.contains(&entity);
            ensure!(is_reported, "the next step would miss that {entity:?} fell asleep or woke");
            let carrier = scene.lineage(entity).find(|&up| self.is_dynamic(up)).filter(|&up| up != entity);
            ensure!(self.carriers.get(&entity) == carrier.as_ref(), "{entity:?} has the wrong carrier");
            let is_excluded =
                carrier.is_none_or(|carrier| self.is_excluded(entity, carrier, Exclusion::Carried));
            ensure!(is_excluded, "{entity:?} collides with its carrier");
        }
        ensure!(
            self.carriers.keys().all(|&it| self.checked(scene, it).is_ok()),
            "something that is gone has a carrier"
        );

        for (&(a, b), reasons) in &self.exclusions {
            ensure!(self.checked(scene, a).is_ok(), "{a:?} has an exclusion, and no collider");
            ensure!(
                *reasons != 0 && self.exclusions.get(&(b, a)) == Some(reasons),
                "the exclusion of {a:?} and {b:?} is one-sided"
            );
            let is_carried = self.carriers.get(&a) == Some(&b) || self.carriers.get(&b) == Some(&a);
            ensure!(
                is_carried || !self.is_excluded(a, b, Exclusion::Carried),
                "neither of {a:?} and {b:?} carries the other"
            );
        }
        Ok(())
    }

    fn validate_shape(&self, scene: &Scene, entity: Entity, id: ShapeId) -> Result {
        ensure!(
            self.get_shape(id).is_some_and(|shape| shape.entity == entity),
            "{id:?} is not a shape of {entity:?}"
        );
        let shape = self.shape(id);
        let belongs = scene.is_active(entity) && shape.definition.scaled(scene.world(entity).scale).is_some();
        ensure!(shape.in_backend == belongs, "{id:?} is wrongly in or out of the backend");
        ensure!(
            self.owner(scene, id) == belongs.then_some(entity),
            "a hit on {id:?} would name the wrong entity"
        );
        Ok(())
    }
}
