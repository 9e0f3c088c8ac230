//! A backend for Bevy's picking.

use bevy_app::prelude::*;
use bevy_camera::Camera;
use bevy_camera::visibility::{InheritedVisibility, RenderLayers};
use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use bevy_picking::backend::prelude::*;
use bevy_reflect::prelude::*;
use physics_core::TriggerMode;

use crate::{Layers, Physics, ShapeInfo, SpatialFilter};

/// Has pointers hit shapes. The entity that has the shape is picked, and Bevy's pointer events bubble up from there to its
/// collider. Hidden entities are passed over, and so are those on other `RenderLayers` than the camera, and the shapes
/// that the camera is in.
#[derive(Clone, Copy, Debug, Default)]
pub struct PhysicsPickingPlugin;

impl Plugin for PhysicsPickingPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<PhysicsPickingSettings>()
            .register_type::<PhysicsPickingSettings>()
            .register_type::<PhysicsPickable>()
            .add_systems(PreUpdate, pick.in_set(PickingSystems::Backend));
    }
}

/// What [`PhysicsPickingPlugin`] looks at.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Resource, Clone, Debug, Default, PartialEq)]
#[type_path = "physics_bevy"]
#[non_exhaustive]
pub struct PhysicsPickingSettings {
    /// Whether only cameras, colliders and shapes with [`PhysicsPickable`] take part. By default all do.
    pub requires_markers: bool,
    /// The layers that can be picked. By default, all.
    pub mask: Layers,
    /// Whether triggers can be picked. By default they cannot.
    pub includes_triggers: bool,
}

impl Default for PhysicsPickingSettings {
    fn default() -> Self {
        Self { requires_markers: false, mask: Layers::ALL, includes_triggers: false }
    }
}

/// See [`PhysicsPickingSettings::requires_markers`].
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "physics_bevy"]
pub struct PhysicsPickable;

fn pick(
    physics: Physics,
    (rays, settings): (Res<RayMap>, Res<PhysicsPickingSettings>),
    cameras: Query<&Camera>,
    marked: Query<(), With<PhysicsPickable>>,
    looks: Query<(Option<&InheritedVisibility>, Option<&RenderLayers>)>,
    mut hits: MessageWriter<PointerHits>,
) {
    let takes_part = |entity| !settings.requires_markers || marked.contains(entity);
    let layers_of = |entity| looks.get(entity).ok().and_then(|(_, layers)| layers).unwrap_or_default();
    let triggers = if settings.includes_triggers { TriggerMode::Include } else { TriggerMode::Skip };
    for (id, &ray) in rays.iter() {
        let Some(camera) = cameras.get(id.camera).ok().filter(|_| takes_part(id.camera)) else { continue };
        let is_pickable = |it: ShapeInfo| {
            (takes_part(it.shape) || takes_part(it.entity))
                && looks.get(it.shape).is_ok_and(|(visibility, _)| visibility.is_none_or(|it| it.get()))
                && layers_of(id.camera).intersects(layers_of(it.shape))
        };
        let filter =
            SpatialFilter::default().with_mask(settings.mask).with_triggers(triggers).and(&is_pickable);
        // A camera that is nowhere picks nothing. Bevy works out which of the hits block the others.
        let (found, mut seen) =
            (physics.raycast_all(ray, f32::INFINITY, &filter).unwrap_or_default(), EntityHashSet::default());
        let nearest = found.into_iter().filter(|hit| hit.distance > 0.0 && seen.insert(hit.shape));
        let picks: Vec<_> = nearest
            .map(|hit| (hit.shape, HitData::new(id.camera, hit.distance, Some(hit.point), Some(hit.normal))))
            .collect();
        if !picks.is_empty() {
            hits.write(PointerHits::new(id.pointer, picks, camera.order as f32));
        }
    }
}
