//! The record at one moment: what a snapshot keeps of it, and what the state hash reads.
//!
//! Entities, colliders, shapes and touching pairs are shared with earlier images unless they have changed. What follows
//! the number of things in motion is copied, and so is each subsystem.

use physics_design::SimulationSettings;
use physics_design::sort::Sort;

use super::collider::CollidersImage;
use super::event::TouchesImage;
use super::listener::Listeners;
use super::scene::SceneImage;
use super::{PhysicsManager, World};
use crate::base::entity::Entity;
use crate::stored::{Record, Writer};

/// A [`World`] without its listeners.
#[derive(Debug)]
pub(crate) struct RecordImage {
    scene: SceneImage,
    colliders: CollidersImage,
    touches: TouchesImage,
    settings: SimulationSettings,
}

#[derive(Debug)]
pub(crate) struct WorldImage {
    record: RecordImage,
    listeners: Listeners,
}

/// The entities that a restore brought back and took away, each in order.
#[derive(Debug, Default)]
pub(crate) struct Turnover {
    pub(crate) revived: Vec<Entity>,
    pub(crate) removed: Vec<Entity>,
}

impl World {
    pub(crate) fn image(&self) -> WorldImage {
        WorldImage { record: self.record_image(), listeners: self.listeners.clone() }
    }

    /// Writes hashes of all that a file holds of the world, and of nothing else.
    pub(crate) fn write_hashes(&self, out: &mut Writer) {
        self.record_image().write_hashes(&self.listeners, out);
    }

    fn record_image(&self) -> RecordImage {
        let Self { scene, colliders, touches, settings, listeners: _ } = self;
        RecordImage {
            scene: scene.image(),
            colliders: colliders.image(),
            touches: touches.image(),
            settings: *settings,
        }
    }

    /// Goes from `now`, which is its image, to `then`. Returns the indices of the entities, the colliders and the shapes
    /// that may differ.
    fn rewind(&mut self, now: &RecordImage, then: &WorldImage) -> [Vec<usize>; 3] {
        let WorldImage { record: RecordImage { scene, colliders, touches, settings }, listeners } = then;
        (self.settings, self.listeners) = (*settings, listeners.clone());
        self.touches.rewind(&now.touches, touches);
        let [colliders, shapes] = self.colliders.rewind(&now.colliders, colliders);
        [self.scene.rewind(&now.scene, scene), colliders, shapes]
    }
}

impl RecordImage {
    fn write_hashes(&self, listeners: &Listeners, out: &mut Writer) {
        let (Self { scene, colliders, touches, settings }, scratch) = (self, &mut Writer::default());
        settings.write_fields(out);
        scene.write_hashes(out, scratch);
        colliders.write_hashes(out, scratch);
        touches.write_hashes(out, scratch);
        listeners.iter().for_each(|listener| listener.save(scene, out));
    }
}

impl WorldImage {
    /// A whole world, at the cost of all that is in it.
    pub(crate) fn to_world(&self) -> World {
        let mut world = World::default();
        world.rewind(&world.record_image(), self);
        // No backend has reported its pairs.
        world.touches.forget_backend();
        world
    }

    pub(crate) fn entity_count(&self) -> usize {
        self.record.scene.len()
    }

    #[cfg(feature = "serde")]
    pub(crate) fn are_contacts_known(&self) -> bool {
        self.record.touches.are_contacts_known()
    }

    #[cfg(feature = "serde")]
    pub(crate) fn with_unsent_mass(&self) -> Vec<Entity> {
        self.record.colliders.with_unsent_mass(|entity| self.record.scene.is_alive(entity))
    }

    /// As [`World::write_hashes`].
    pub(crate) fn write_hashes(&self, out: &mut Writer) {
        self.record.write_hashes(&self.listeners, out);
    }
}

impl PhysicsManager {
    /// Whether the backend's shapes are valid in `image` unless they differ there.
    pub(crate) fn can_rewind_to(&self, image: &WorldImage) -> bool {
        image.record.colliders.has_layer_matrix_of(&self.world.colliders)
    }

    /// Makes the record that of `then`, and the backend's colliders and shapes those of the record, at the cost of what
    /// differs. A backend that simulates must be given the solver's state of `then` afterwards.
    pub(crate) fn rewind(&mut self, then: &WorldImage) -> Turnover {
        let now = self.world.record_image();
        let [entities, mut colliders, shapes] = self.world.rewind(&now, then);

        let mut turnover = Turnover::default();
        for &index in &entities {
            let [old, new] = [&now.scene, &then.record.scene].map(|scene| Some(scene.entity_at(index)?.0));
            if old != new {
                turnover.removed.extend(old);
                turnover.revived.extend(new);
            }
        }
        colliders.extend(entities);
        colliders.total_sort();
        colliders.dedup();
        let (record, mut cx) = self.parts();
        record.upload_differences(&mut cx, (&now.scene, &now.colliders), &colliders, &shapes);
        turnover
    }
}
