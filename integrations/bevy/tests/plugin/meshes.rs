//! Shapes from assets.

use bevy_asset::RenderAssetUsages;
use bevy_asset::prelude::*;
use bevy_mesh::prelude::*;
use bevy_mesh::{Indices, PrimitiveTopology};

use crate::support::*;

impl Game {
    pub(crate) fn with_meshes(mut self) -> Self {
        self.add_plugins(AssetPlugin::default()).init_asset::<Mesh>();
        self
    }

    pub(crate) fn meshes(&mut self) -> Mut<'_, Assets<Mesh>> {
        self.world_mut().resource_mut()
    }

    /// The handle of a block of 1 m by `height` by 1 m.
    pub(crate) fn block(&mut self, height: f32) -> Handle<Mesh> {
        self.meshes().add(block(height))
    }
}

fn block(height: f32) -> Mesh {
    Cuboid::new(1.0, height, 1.0).into()
}

#[test]
fn a_shape_follows_its_asset_as_that_loads_changes_and_is_swapped() {
    for form in [MeshForm::Triangles, MeshForm::ConvexHull] {
        let mut game = Game::lite().with_meshes();
        let handle = game.meshes().reserve_handle();
        let entity = game.spawn((Mesh3d(handle.clone()), ColliderShape::from_mesh(form)));
        game.steps(3);
        assert_eq!(game.top(0.1, 0.2), None);
        game.meshes().insert(&handle, block(2.0)).unwrap();
        assert_eq!(game.top(0.1, 0.2), Some(1.0));
        *game.meshes().get_mut(&handle).unwrap() = block(4.0);
        game.frame(0.0);
        assert_eq!(game.top(0.1, 0.2), Some(2.0));
        game.edit::<Mesh3d>(entity).0 = game.block(6.0);
        assert_eq!(game.top(0.1, 0.2), Some(3.0));
        let simple = ColliderShape::from_mesh_asset(handle.clone(), form);
        game.entity(entity).insert(simple);
        game.frame(0.0);
        game.meshes().remove(&handle);
        game.steps(2);
        assert_eq!(game.top(0.1, 0.2), Some(2.0));
        game.assert_no_fault();
    }
}

#[test]
fn instances_share_one_mesh() {
    let mut game = Game::lite().with_meshes();
    let mesh = game.block(1.0);
    let entities = [1.0, 3.0].map(|scale| {
        game.spawn((
            Mesh3d(mesh.clone()),
            ColliderShape::from_mesh(MeshForm::Triangles),
            Transform::from_scale(Vec3::splat(scale)),
        ))
    });
    let physics = game.physics();
    let [a, b] =
        entities.map(|it| match physics.collider(it).unwrap().definition().shapes.remove(0).geometry {
            physics_core::Geometry::TriangleMesh { mesh, .. } => mesh,
            other => panic!("{other:?}"),
        });
    assert!(std::sync::Arc::ptr_eq(&a, &b));
}

#[test]
fn a_body_does_not_fall_before_its_shapes_have_loaded() {
    let mut game = Game::rapier().with_meshes();
    game.floor();
    let handle = game.meshes().reserve_handle();
    let shape = ColliderShape::from_mesh_asset(
        handle.clone(),
        MeshForm::Decomposition { max_parts: 2, detail: 0.25 },
    );
    let single = game.spawn((Collider::Dynamic, at(0.0, 1.0, 0.0), children![shape]));
    let scene =
        game.spawn((Collider::Dynamic, at(5.0, 1.0, 0.0), HierarchyShapes::new(MeshForm::ConvexHull)));
    game.steps(30);
    game.spawn((ChildOf(scene), Transform::IDENTITY, Mesh3d(handle.clone())));
    game.steps(30);
    assert_eq!([game.position(single).y, game.position(scene).y], [1.0; 2]);
    game.meshes().insert(&handle, block(1.0)).unwrap();
    game.steps(50);
    near(game.position(single).y, 0.5, 0.1);
    near(game.position(scene).y, 0.5, 0.01);
    game.assert_no_fault();
}

#[test]
fn a_scene_gets_shapes_by_name_and_loses_them_with_the_component() {
    let mut game = Game::lite().with_meshes();
    let rules = HierarchyShapes::new(MeshForm::Triangles)
        .with_named("grass", None)
        .with_named("lamp", ColliderShape::sphere(0.25));
    let (level, mesh) = (game.spawn((at(0.0, 10.0, 0.0), rules)), Mesh3d(game.block(2.0)));
    game.steps(2);
    // As in glTF, a named node has its mesh on a child.
    let model = game.spawn(Transform::IDENTITY);
    for (name, x) in [("wall", 0.0), ("grass", 3.0), ("lamp", 6.0)] {
        game.spawn((ChildOf(model), Name::new(name), at(x, 0.0, 0.0), children![mesh.clone()]));
    }
    game.spawn((ChildOf(model), mesh, cube(), at(9.0, 0.0, 0.0)));
    game.steps(1);
    game.entity(level).add_child(model);
    let tops = |game: &mut Game| [0.0, 3.0, 6.0, 9.0].map(|x| game.top(x, 0.0));
    assert_eq!(tops(&mut game), [Some(11.0), None, Some(10.25), Some(10.5)]);
    game.edit::<HierarchyShapes>(level).named.clear();
    assert_eq!(tops(&mut game), [Some(11.0), Some(11.0), Some(11.0), Some(10.5)]);
    game.entity(level).remove::<HierarchyShapes>();
    assert_eq!(tops(&mut game), [None, None, None, Some(10.5)]);
}

#[test]
fn strips_and_meshes_without_indices_work_and_lines_are_refused() {
    let mut game = Game::lite().with_meshes();
    let corners = vec![[0.0, 1.0, 0.0], [0.0, 1.0, 4.0], [4.0, 1.0, 0.0], [4.0, 1.0, 4.0]];
    let mesh = |topology| {
        Mesh::new(topology, RenderAssetUsages::all())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners.clone())
    };
    let restarted = mesh(PrimitiveTopology::TriangleStrip).with_inserted_indices(Indices::U16(vec![
        0,
        1,
        2,
        u16::MAX,
        2,
        1,
        3,
    ]));
    let cases = [
        (mesh(PrimitiveTopology::TriangleStrip), [true, true]),
        (restarted, [true, true]),
        (mesh(PrimitiveTopology::TriangleList), [true, false]),
        (mesh(PrimitiveTopology::LineList), [false, false]),
        (Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::all()), [false, false]),
    ];
    for (mesh, expected) in cases {
        let shape = ColliderShape::from_mesh_asset(game.meshes().add(mesh), MeshForm::Triangles);
        let (entity, front) = (game.spawn(shape), SpatialFilter::default().ignoring_back_faces());
        let is_hit = |at| {
            game.physics().raycast_any(Ray3d::new(Vec3::new(at, 5.0, at), Dir3::NEG_Y), 9.0, &front).unwrap()
        };
        assert_eq!([1.0, 3.0].map(is_hit), expected);
        game.steps(2);
        assert_eq!(game.heard::<PhysicsFault>().len(), usize::from(!expected[0]));
        game.entity(entity).despawn();
    }
}

#[test]
fn a_mesh_that_the_renderer_takes_away_is_read_in_time_or_refused() {
    let mut game = Game::lite().with_meshes();
    let mut mesh = block(2.0);
    mesh.asset_usage = RenderAssetUsages::RENDER_WORLD;
    let handle = game.meshes().add(mesh);
    let shape = |form| ColliderShape::from_mesh_asset(handle.clone(), form);
    let early = shape(MeshForm::Triangles);
    game.add_systems(
        PostUpdate,
        (move |mut commands: Commands| _ = commands.spawn(early.clone())).run_if(run_once),
    );
    game.frame(0.0);
    game.meshes().get_mut_untracked(&handle).unwrap().take_gpu_data().unwrap();
    game.spawn((shape(MeshForm::Triangles), at(3.0, 0.0, 0.0)));
    game.spawn((shape(MeshForm::ConvexHull), at(6.0, 0.0, 0.0)));
    game.steps(1);
    assert_eq!([0.0, 3.0, 6.0].map(|x| game.top(x, 0.1)), [Some(1.0), Some(1.0), None]);
    assert!(game.heard::<PhysicsFault>()[0].cause.to_string().contains("MAIN_WORLD"));
}

#[test]
fn each_way_in_which_a_mesh_is_unusable_is_logged() {
    let mut game = Game::lite().with_meshes();
    let empty = Mesh::new(PrimitiveTopology::LineList, RenderAssetUsages::all());
    let handle = game.meshes().add(empty.clone());
    game.spawn(ColliderShape::from_mesh_asset(handle.clone(), MeshForm::Triangles));
    game.steps(2);
    *game.meshes().get_mut(&handle).unwrap() =
        empty.with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, vec![[0.0_f32; 3]; 2]);
    game.steps(2);
    assert_eq!(game.heard::<PhysicsFault>().len(), 2);
}

#[test]
fn a_restored_shape_is_that_of_its_asset_as_it_is_now() {
    let mut game = Game::lite().with_meshes();
    let handle = game.block(2.0);
    game.spawn(ColliderShape::from_mesh_asset(handle.clone(), MeshForm::ConvexHull));
    game.frame(0.0);
    let snapshot = PhysicsSnapshot::take(game.world_mut()).unwrap();
    for height in [4.0, 2.0] {
        *game.meshes().get_mut(&handle).unwrap() = block(height);
        game.frame(0.0);
        assert_eq!(snapshot.restore(game.world_mut()).unwrap().is_exact, height == 2.0);
        assert_eq!(game.top(0.1, 0.2), Some(height / 2.0));
    }
}
