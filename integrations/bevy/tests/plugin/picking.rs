//! The picking backend, fed with the rays that a window would give.

use bevy_camera::prelude::*;
use bevy_camera::visibility::RenderLayers;
use bevy_picking::backend::PointerHits;
use bevy_picking::backend::ray::{RayId, RayMap};
use bevy_picking::pointer::PointerId;

use crate::support::*;

#[test]
fn a_pointer_picks_what_its_camera_sees_and_not_what_it_is_in() {
    let mut game = Game::lite();
    game.add_plugins(PhysicsPickingPlugin).add_message::<PointerHits>().init_resource::<RayMap>();
    game.listen::<PointerHits>();
    let camera = game.spawn(Camera { order: 3, ..Default::default() });
    let ray = Ray3d::new(Vec3::ZERO, Dir3::X);
    game.world_mut().resource_mut::<RayMap>().map.insert(RayId::new(camera, PointerId::Mouse), ray);

    // The camera is in the head of a player, who must not hide the world.
    game.spawn((Character::new(0.3, 1.8), at(0.0, -1.5, 0.0)));
    let trigger = game.spawn((zone(), at(2.0, 0.0, 0.0)));
    game.spawn((cube(), at(4.0, 0.0, 0.0), InheritedVisibility::HIDDEN));
    game.spawn((cube(), at(6.0, 0.0, 0.0), RenderLayers::layer(1)));
    let body = game.spawn((Collider::Kinematic, PhysicsPickable));
    let shape = game.spawn((ChildOf(body), cube(), at(8.0, 0.0, 0.0), InheritedVisibility::VISIBLE));
    let wall = game.spawn((cube(), at(10.0, 0.0, 0.0)));
    let picked = |game: &mut Game| -> Vec<_> {
        game.frame(0.0);
        let hits = game.heard::<PointerHits>().into_iter().inspect(|hits| assert_eq!(hits.order, 3.0));
        hits.flat_map(|hits| hits.picks).map(|(entity, hit)| (entity, hit.depth)).collect()
    };
    assert_eq!(picked(&mut game), [(shape, 7.5), (wall, 9.5)]);
    game.world_mut().resource_mut::<PhysicsPickingSettings>().includes_triggers = true;
    assert_eq!(picked(&mut game)[0], (trigger, 1.0));
    game.world_mut().resource_mut::<PhysicsPickingSettings>().requires_markers = true;
    assert_eq!(picked(&mut game), []);
    game.entity(camera).insert(PhysicsPickable);
    assert_eq!(picked(&mut game), [(shape, 7.5)]);
}
