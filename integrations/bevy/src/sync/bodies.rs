//! The settings of a collider, and what is attached to it.

use physics_core::{ColliderKind, Engine, PhysicsError};

use crate::PhysicsWorld;
use crate::components::*;
use crate::state::{Body, NodeId, Recorded};

type Setter = fn(&mut Engine, Body, &Recorded) -> Result<(), PhysicsError>;

/// Sets `wanted`, unless it is `present`.
fn update<T: PartialEq>(
    present: T,
    wanted: T,
    set: impl FnOnce(T) -> Result<(), PhysicsError>,
) -> Result<(), PhysicsError> {
    if present == wanted { Ok(()) } else { set(wanted) }
}

fn wanted<T: bevy_ecs::component::Component + Mirror>(recorded: &Recorded) -> Option<T::Core> {
    recorded.get().map(T::to_core)
}

const SETTINGS: [(&str, Setter); 7] = [
    ("Mass", |engine, body, recorded| {
        let mut it = engine.collider_mut(body)?;
        update(it.mass_overrides(), wanted::<Mass>(recorded).unwrap_or_default(), |new| {
            it.set_mass_overrides(new)
        })
    }),
    ("BodySettings", |engine, body, recorded| {
        let mut it = engine.collider_mut(body)?;
        update(it.settings(), wanted::<BodySettings>(recorded).unwrap_or_default(), |new| {
            it.set_settings(new)
        })
    }),
    ("ConstantForce", |engine, body, recorded| {
        let (mut it, ConstantForce { force, torque }) = (engine.collider_mut(body)?, recorded.or_default());
        let old_force = it.constant_force();
        update(old_force, force, |new| it.set_constant_force(new))?;
        update(it.constant_torque(), torque, |new| it.set_constant_torque(new))
            .or_else(|cause| it.set_constant_force(old_force).and(Err(cause)))
    }),
    ("Continuous", |engine, body, recorded| {
        let mut it = engine.collider_mut(body)?;
        update(it.is_continuous(), recorded.has::<Continuous>(), |new| it.set_continuous(new))
    }),
    ("NoCollisionEvents", |engine, body, recorded| {
        let mut it = engine.collider_mut(body)?;
        update(it.has_collision_events(), !recorded.has::<NoCollisionEvents>(), |new| {
            it.set_collision_events(new)
        })
    }),
    ("ImpactThreshold", |engine, body, recorded| {
        let speed = recorded.get::<ImpactThreshold>().map(|it| it.0);
        update(engine.impact_threshold_of(body), speed, |new| engine.set_impact_threshold_of(body, new))
    }),
    ("Destructible", |engine, body, recorded| {
        update(engine.destructible(body), wanted::<Destructible>(recorded), |new| {
            engine.set_destructible(body, new)
        })
    }),
];

const VOLUMES: [(&str, Setter); 3] = [
    ("Water", |engine, body, recorded| {
        update(engine.water(body).cloned(), wanted::<Water>(recorded), |new| engine.set_water(body, new))
    }),
    ("GravityZone", |engine, body, recorded| {
        update(engine.gravity_zone(body), wanted::<GravityZone>(recorded), |new| {
            engine.set_gravity_zone(body, new)
        })
    }),
    ("Wind", |engine, body, recorded| {
        update(engine.wind(body), wanted::<Wind>(recorded), |new| engine.set_wind(body, new))
    }),
];

impl PhysicsWorld {
    pub(super) fn sync_body(&mut self, id: NodeId) {
        let body = self.links.nodes[id].body;
        let mut is_on = self.links.nodes[id].is_on();
        if self.engine.has_collider(body) {
            let outcome = self.sync_kind(id);
            self.check(id, "Collider", outcome);
            let is_loading = self.is_loading(id);
            for (component, set) in SETTINGS.iter().chain(if is_loading { &[] } else { &VOLUMES[..] }) {
                let outcome = set(&mut self.engine, body, &self.links.nodes[id].recorded);
                self.check(id, component, outcome);
            }
            // Without its shapes, it would fall through the floor.
            is_on &= !(is_loading
                && self.engine.collider(body).is_ok_and(|it| it.kind() == ColliderKind::Dynamic));
        }
        let outcome = self
            .engine
            .is_enabled(body)
            .and_then(|old| update(old, is_on, |new| self.engine.set_enabled(body, new)));
        self.check(id, "Disabled", outcome);
    }

    /// Whether a collider has no shape yet, and expects some from assets.
    fn is_loading(&self, id: NodeId) -> bool {
        let node = &self.links.nodes[id];
        #[cfg(feature = "mesh")]
        let expects_scene = node.recorded.has::<crate::HierarchyShapes>();
        #[cfg(not(feature = "mesh"))]
        let expects_scene = false;
        let awaiting = &self.links.awaiting_mesh;
        (expects_scene || !awaiting.is_empty())
            && self.engine.collider(node.body).is_ok_and(|it| it.shapes().is_empty())
            && (expects_scene
                || self.subtree(id, |node| !node.is_owner()).iter().any(|id| awaiting.contains(id)))
    }

    pub(super) fn sync_vehicle(&mut self, id: NodeId) {
        let (node, engine) = (&self.links.nodes[id], &mut self.engine);
        let has_collider = engine.has_collider(node.body);
        let outcome = match (wanted::<Vehicle>(&node.recorded), engine.vehicle_mut(node.body)) {
            (Some(new), Ok(mut it)) => update(it.definition().clone(), new, |new| it.set_definition(new)),
            (Some(new), Err(_)) if has_collider => engine.add_vehicle(node.body, new),
            (None, Ok(_)) => engine.remove_vehicle(node.body).map(drop),
            _ => Ok(()),
        };
        self.check(id, "Vehicle", outcome);
        self.sync_vehicle_input(id);
    }

    pub(super) fn sync_vehicle_input(&mut self, id: NodeId) {
        let node = &self.links.nodes[id];
        if let Ok(mut it) = self.engine.vehicle_mut(node.body) {
            let input = wanted::<VehicleInput>(&node.recorded).unwrap_or_default();
            let outcome = update(it.input(), input, |new| it.set_input(new));
            self.check(id, "VehicleInput", outcome);
        }
    }
}
