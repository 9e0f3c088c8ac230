//! Debug drawing.

use bevy_app::prelude::*;
use bevy_color::Color;
use bevy_gizmos::prelude::*;
use bevy_reflect::prelude::*;
use physics_core::DebugOptions;

use crate::Physics;

/// Draws shapes, contacts, joints, wheels and volumes with gizmos, where the last step left them. It needs Bevy's
/// `GizmoPlugin`, which `DefaultPlugins` has.
#[derive(Clone, Copy, Debug, Default)]
pub struct PhysicsDebugPlugin;

impl Plugin for PhysicsDebugPlugin {
    fn build(&self, app: &mut App) {
        app.init_gizmo_group::<PhysicsGizmos>()
            .register_type::<PhysicsGizmos>()
            .add_systems(PostUpdate, draw);
    }
}

/// What [`PhysicsDebugPlugin`] draws: by default, everything. It is in Bevy's `GizmoConfigStore`, beside the switch and the
/// line width for the whole group.
#[derive(GizmoConfigGroup, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Clone, Debug, Default, PartialEq)]
#[type_path = "physics_bevy"]
#[non_exhaustive]
pub struct PhysicsGizmos {
    /// The solid shapes of static colliders, which in a large level are most of the lines.
    pub static_shapes: bool,
    /// The solid shapes of all other colliders.
    pub moving_shapes: bool,
    /// Triggers, and the water, gravity and wind in them.
    pub triggers: bool,
    /// Contact points.
    pub contacts: bool,
    /// Joints.
    pub joints: bool,
    /// Wheels.
    pub wheels: bool,
}

impl Default for PhysicsGizmos {
    fn default() -> Self {
        Self {
            static_shapes: true,
            moving_shapes: true,
            triggers: true,
            contacts: true,
            joints: true,
            wheels: true,
        }
    }
}

fn draw(physics: Physics, mut gizmos: Gizmos<PhysicsGizmos>) {
    if !gizmos.config.enabled {
        return;
    }
    let (wanted, mut options) = (*gizmos.config_ext, DebugOptions::ALL);
    (options.static_shapes, options.moving_shapes) = (wanted.static_shapes, wanted.moving_shapes);
    (options.triggers, options.contacts) = (wanted.triggers, wanted.contacts);
    (options.joints, options.wheels) = (wanted.joints, wanted.wheels);
    physics.engine().debug_lines(options, |line| {
        gizmos.line(line.from, line.to, Color::srgb_from_array(line.kind.color()));
    });
}
