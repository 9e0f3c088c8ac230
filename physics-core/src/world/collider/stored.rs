//! The stored form of colliders. Patterns are exhaustive, so that no new field is forgotten.

use physics_design::glam::{BVec3, Quat, Vec3};
use physics_design::{AxisLocks, BodySettings, ColliderKind, Pose, SleepThresholds, Velocity};

use super::{Body, Collider, ColliderState, Colliders, Exclusion, MassOverrides, Wrench};
use crate::base::check;
use crate::base::entity::Entity;
use crate::base::error::Result;
use crate::base::slots::Slots;
use crate::stored;
use crate::stored::{At, FullId, refuse, stored_fields, stored_foreign};
use crate::world::shape::ColliderShape;

stored!(enum ColliderKind { Static as "static", Kinematic as "kinematic", Dynamic as "dynamic" });

stored_fields! {
    struct Collider {
        kind = ColliderKind::Static,
        // `SavedCollider` has them, with their ids.
        #[skip] shapes,
        #[flatten] velocity,
        #[flatten] mass,
        #[flatten] settings,
        is_sleeping as "sleeping" = false,
        constant_force = Vec3::ZERO,
        constant_torque = Vec3::ZERO,
        is_continuous as "continuous" = false,
        has_collision_events as "collision_events" = true,
    }
}

stored_fields! {
    struct Velocity { linear as "linear_velocity" = Vec3::ZERO, angular as "angular_velocity" = Vec3::ZERO }
}

stored_fields! {
    struct MassOverrides {
        mass = None,
        center as "center_of_mass" = None,
        inertia = None,
        inertia_rotation = Quat::IDENTITY,
        is_mass_infinite as "infinite_mass" = false,
        is_inertia_infinite as "infinite_inertia" = BVec3::FALSE,
    }
}

stored_foreign! {
    fields BodySettings, from BodySettings::default() => {
        gravity_scale = 1.0,
        linear_damping = 0.0,
        angular_damping = 0.05,
        #[flatten] locks,
        max_linear_speed = 1000.0,
        max_angular_speed = 10_000.0,
        sleep = Some(SleepThresholds::new(0.05, 0.1, 0.5)),
        extra_substeps = 0,
        extra_solver_iterations = 0,
    }
}

stored_fields! {
    struct AxisLocks { linear as "linear_locks" = BVec3::FALSE, angular as "angular_locks" = BVec3::FALSE }
}

stored_foreign! {
    struct SleepThresholds, from SleepThresholds::default() => {
        linear_speed = 0.05,
        angular_speed = 0.1,
        time = 0.5,
    }
}

pub(crate) struct SavedShape {
    /// Without one it gets the lowest that is unused.
    pub(crate) id: Option<u32>,
    pub(crate) generation: u32,
    definition: ColliderShape,
}

stored!(struct SavedShape { id = None, generation = 0, #[flatten] definition });

/// What the next step has yet to act on.
#[derive(Default)]
struct Pending {
    force: Vec3,
    torque: Vec3,
    move_to: Option<Pose>,
    /// Whether the body has fallen asleep or woken since the last event that said so.
    sleep_event: bool,
}

stored_fields! {
    struct Pending { force = Vec3::ZERO, torque = Vec3::ZERO, move_to = None, sleep_event = false }
}

pub(crate) struct SavedCollider {
    /// Without its shapes.
    definition: Collider,
    pub(crate) shapes: Vec<SavedShape>,
    pending: Pending,
}

stored! {
    struct SavedCollider, checked by SavedCollider::checked {
        #[flatten] definition,
        shapes = Vec::new(),
        #[nested] pending,
    }
}

impl SavedCollider {
    fn checked(mut self) -> Result<Self> {
        Body::checked(&self.definition)?;
        let (kind, Pending { force, torque, move_to, sleep_event: _ }) =
            (self.definition.kind, &mut self.pending);
        check::finite("force", *force).at("pending.force")?;
        check::finite("torque", *torque).at("pending.torque")?;
        *move_to = move_to.map(check::stored_pose).transpose().at("pending.move_to")?;
        if Wrench::new(*force, *torque) != Wrench::ZERO && kind != ColliderKind::Dynamic {
            return refuse("a force or torque needs a dynamic collider").at("pending");
        }
        if move_to.is_some() && kind != ColliderKind::Kinematic {
            return refuse("it needs a kinematic collider").at("pending.move_to");
        }
        Ok(self)
    }

    pub(crate) fn definition(&self) -> Collider {
        self.definition.clone().with_shapes(self.shapes.iter().map(|shape| shape.definition.clone()))
    }

    /// Makes a dynamic body kinematic and at rest.
    pub(crate) fn remove_dynamics(&mut self) {
        let Self { definition, pending, shapes: _ } = self;
        if definition.kind == ColliderKind::Dynamic {
            (definition.kind, definition.velocity, definition.is_sleeping) =
                (ColliderKind::Kinematic, Velocity::ZERO, false);
            *pending = Pending::default();
        }
    }
}

impl ColliderState {
    pub(super) fn save(&self, shapes: Vec<SavedShape>) -> SavedCollider {
        // What is left out here is in the definition, or follows from it.
        let Body {
            target,
            push,
            is_sleeping,
            was_sleeping,
            velocity: _,
            settings: _,
            overrides: _,
            constant_push: _,
            sent_mass: _,
            new_mass: _,
            has_input: _,
        } = *self.body();
        let pending = Pending {
            force: push.linear,
            torque: push.angular,
            move_to: target,
            sleep_event: is_sleeping != was_sleeping,
        };
        SavedCollider { definition: self.definition(), shapes, pending }
    }
}

impl Colliders {
    pub(crate) fn save(&self, entity: Entity) -> Option<SavedCollider> {
        let record = self.get(entity)?;
        let shapes = record.shapes.iter().map(|&id| SavedShape {
            id: Some(id.index() as u32),
            generation: id.generation(),
            definition: self.shape(id).definition.clone(),
        });
        Some(record.save(shapes.collect()))
    }

    /// The ids that new shapes get, and the pairs that the game has told to ignore each other, in order.
    pub(crate) fn save_lists(&self) -> (Vec<FullId>, Vec<[Entity; 2]>) {
        // The first two are saved through their own accessors, and the last six follow from the records.
        let Self {
            records: _,
            layer_matrix: _,
            shapes,
            exclusions,
            exclusion_calls: _,
            carriers: _,
            with_input: _,
            sleep_changed: _,
            to_weigh: _,
            owners: _,
        } = self;
        let ignored =
            exclusions.keys().filter(|&&(a, b)| a < b && self.is_excluded(a, b, Exclusion::Ignored));
        (shapes.free_list(), ignored.map(|&(a, b)| [a, b]).collect())
    }

    pub(crate) fn with_free_list(free_list: &[FullId]) -> Self {
        Self { shapes: Slots::with_free_list(free_list), ..Self::default() }
    }

    /// Sets the sleep, the exact velocity and the pending edits of a collider that has been added from `saved`. The
    /// backend is not told.
    pub(crate) fn load_motion(&mut self, entity: Entity, saved: &SavedCollider) {
        let (definition, Pending { force, torque, move_to, sleep_event }) =
            (&saved.definition, &saved.pending);
        let is_sleeping = definition.is_sleeping && definition.kind == ColliderKind::Dynamic;
        // A solver keeps to locks and speed limits only roughly, and the bits that it left must survive.
        let closest = |stored: Vec3, limited: Vec3| {
            let is_near = limited.abs_diff_eq(stored, 1e-3 * (1.0 + limited.length()));
            if is_near && !is_sleeping { stored } else { limited }
        };
        let record = self.record_mut(entity);
        let body = record.body_mut();
        body.velocity.linear = closest(definition.velocity.linear, body.velocity.linear);
        body.velocity.angular = closest(definition.velocity.angular, body.velocity.angular);
        (body.push, body.target) = (Wrench::new(*force, *torque), *move_to);
        (body.is_sleeping, body.was_sleeping) = (is_sleeping, is_sleeping != *sleep_event);
        record.body.take_if(|body| body.is_default() && record.kind == ColliderKind::Static);
        self.sleep_changed.push(entity);
        self.note_input(entity);
    }
}
