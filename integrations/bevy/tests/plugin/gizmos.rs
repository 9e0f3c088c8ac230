//! Debug drawing, as far as it goes without a renderer.

use bevy_asset::prelude::*;
use bevy_gizmos::GizmoPlugin;
use bevy_gizmos::prelude::*;

use crate::support::*;

/// The ends of the lines that a renderer would be given.
fn drawn(game: &mut Game) -> Vec<Vec3> {
    game.frame(0.0);
    game.frame(0.0);
    let assets = game.world().resource::<Assets<GizmoAsset>>();
    assets.iter().flat_map(|(_, asset)| asset.buffer().list_positions.clone()).collect()
}

#[test]
fn a_box_is_drawn_by_its_edges_unless_that_is_switched_off() {
    let mut game = Game::lite();
    game.add_plugins((AssetPlugin::default(), GizmoPlugin, PhysicsDebugPlugin));
    game.spawn((cube(), at(5.0, 0.0, 0.0).with_scale(Vec3::splat(2.0))));
    let ends = drawn(&mut game);
    assert!(ends.len() == 24 && ends.iter().all(|&end| (end - Vec3::X * 5.0).abs() == Vec3::ONE), "{ends:?}");
    game.world_mut().resource_mut::<GizmoConfigStore>().config_mut::<PhysicsGizmos>().1.static_shapes = false;
    assert_eq!(drawn(&mut game), []);
}
