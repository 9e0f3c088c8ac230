//! Shapes for all the meshes of a scene.

use bevy_app::App;
use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_mesh::Mesh3d;
use bevy_reflect::prelude::*;
use physics_core::limits::MAX_DEPTH;

use super::MeshForm;
use crate::ColliderShape;

/// Gives a [`ColliderShape`] to each entity at or below this one that has a `Mesh3d`, also to those that a scene spawns
/// later. An entity that has a shape of its own keeps it. Changing or removing this changes or removes the others.
///
/// With a [`Collider`](crate::Collider) beside it, they make one body. Without one, each is a static collider.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[component(summary_tick)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "physics_bevy"]
#[non_exhaustive]
pub struct HierarchyShapes {
    /// The shape of a mesh that no name applies to; `None` for none.
    pub shape: Option<ColliderShape>,
    /// The shapes for meshes with these `Name`s, or below entities with them. The nearest name counts.
    pub named: Vec<(String, Option<ColliderShape>)>,
}

impl HierarchyShapes {
    /// Makes this form of each mesh.
    #[must_use]
    pub fn new(form: MeshForm) -> Self {
        ColliderShape::from_mesh(form).into()
    }

    /// Gives another shape to the meshes at or below the entities with this name, or with `None` leaves them out.
    #[must_use]
    pub fn with_named(mut self, name: impl Into<String>, shape: impl Into<Option<ColliderShape>>) -> Self {
        self.named.push((name.into(), shape.into()));
        self
    }
}

/// Gives each mesh this shape, which is usually [from its mesh](ColliderShape::from_mesh) with properties of its own.
impl From<ColliderShape> for HierarchyShapes {
    fn from(shape: ColliderShape) -> Self {
        Self { shape: Some(shape), named: Vec::new() }
    }
}

/// Marks an entity that has been given its shape by a [`HierarchyShapes`].
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[component(summary_tick)]
#[reflect(Component, Clone, Default)]
#[type_path = "physics_bevy"]
pub(crate) struct FromHierarchy;

/// The tops of the trees to look through, each with whether the shapes that it has been given may be out of date.
#[derive(Resource, Default)]
struct Due(Vec<(Entity, bool)>);

type Rules<'w, 's> = Query<'w, 's, (Entity, Ref<'static, HierarchyShapes>), Allow<Disabled>>;

#[derive(Resource)]
struct RuleWatcher(bevy_ecs::system::SystemState<Rules<'static, 'static>>);

pub(crate) fn install(app: &mut App) {
    let watcher = RuleWatcher(bevy_ecs::system::SystemState::new(app.world_mut()));
    app.init_resource::<Due>()
        .insert_resource(watcher)
        .add_observer(|on: On<Add<Mesh3d>>, mut due: ResMut<Due>| due.0.push((on.entity, false)))
        .add_observer(|on: On<Insert<ChildOf>>, mut due: ResMut<Due>| due.0.push((on.entity, false)))
        .add_observer(|on: On<Remove<HierarchyShapes>>, mut due: ResMut<Due>| due.0.push((on.entity, true)));
}

pub(crate) fn fill_hierarchies(world: &mut World) {
    let mut due = std::mem::take(&mut world.resource_mut::<Due>().0);
    world.resource_scope(|world, mut watcher: Mut<RuleWatcher>| {
        let Ok(rules) = watcher.0.get(world) else { return };
        if rules.is_empty() {
            due.retain(|&(_, is_outdated)| is_outdated);
        }
        due.extend(rules.iter().filter(|(_, rules)| rules.is_changed()).map(|(entity, _)| (entity, true)));
    });
    // The outdated ones first, since each entity is visited once.
    due.sort_by_key(|&(_, is_outdated)| !is_outdated);
    let mut seen = EntityHashSet::default();
    for (top, is_outdated) in due {
        let mut stack = vec![top];
        while let Some(entity) = stack.pop() {
            if seen.insert(entity) {
                stack.extend(
                    world.get::<Children>(entity).into_iter().flat_map(|children| children.iter().rev()),
                );
                fill(world, entity, is_outdated);
            }
        }
    }
}

fn fill(world: &mut World, entity: Entity, is_outdated: bool) {
    let Some(found) = world.get_entity(entity).ok().filter(EntityRef::contains::<Mesh3d>) else { return };
    let was_filled = found.contains::<FromHierarchy>();
    // One that has been filled and has lost its shape since, as by shattering, does not get it back.
    let is_due = if found.contains::<ColliderShape>() { was_filled && is_outdated } else { !was_filled };
    if is_due {
        match shape_for(world, entity).cloned() {
            Some(shape) => _ = world.entity_mut(entity).insert((shape, FromHierarchy)),
            None if was_filled => _ = world.entity_mut(entity).remove::<(ColliderShape, FromHierarchy)>(),
            None => {}
        }
    }
}

fn shape_for(world: &World, entity: Entity) -> Option<&ColliderShape> {
    let parent_of = |&entity: &Entity| world.get::<ChildOf>(entity).map(ChildOf::parent);
    let lineage = || std::iter::successors(Some(entity), parent_of).take(MAX_DEPTH);
    let (height, rules) =
        lineage().enumerate().find_map(|(at, it)| Some((at, world.get::<HierarchyShapes>(it)?)))?;
    let mut names = lineage().take(height + 1).filter_map(|it| world.get::<Name>(it));
    let named = names.find_map(|name| rules.named.iter().find(|(wanted, _)| wanted == name.as_str()));
    named.map_or(&rules.shape, |(_, shape)| shape).as_ref()
}
