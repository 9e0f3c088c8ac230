//! Touching pairs, and what the last step left.

use physics_design::Impact;

use super::{full_id, id, shape_id};
use crate::event::{BodyEventKind, Class, Pair};
use crate::scene::{Scene, StoredEntity, Trail};
use crate::shape::ShapeInfo;
use crate::state::record::*;

const _: () = assert!(size_of::<Impact>() == 32, "store the new field");

pub(super) fn touch(&Pair { class, shapes, is_reported, since, impact }: &Pair) -> TouchRecord {
    TouchRecord {
        first: shapes[0].into(),
        second: shapes[1].into(),
        trigger: class == Class::Overlap,
        since_step: since,
        muted: !is_reported,
        impact: impact.map(Into::into),
    }
}

pub(super) fn trail(&Trail { entity, from, is_own, is_outdated }: &Trail) -> TrailRecord {
    TrailRecord { entity: id(entity), from: from.into(), carried: !is_own, outdated: is_outdated }
}

pub(super) fn placements(scene: &Scene) -> Vec<PlacementRecord> {
    let placements = scene.entities().filter_map(|entity| {
        let StoredEntity { parent, local, world, .. } = scene.stored(entity);
        let [derived, world] = [*scene.world(parent?) * local, world].map(TransformRecord::from);
        (digest_of(&derived) != digest_of(&world)).then(|| PlacementRecord {
            entity: id(entity),
            derived,
            world,
        })
    });
    placements.collect()
}

impl From<ShapeInfo> for SideRecord {
    fn from(ShapeInfo { entity, shape, user_data, tag }: ShapeInfo) -> Self {
        let (entity, shape) = (full_id(entity), shape_id(shape));
        Self { entity, shape, user_data, tag }
    }
}

impl From<Impact> for ImpactRecord {
    fn from(Impact { point, normal, closing_speed, impulse, .. }: Impact) -> Self {
        let impulse = Some(impulse).filter(|impulse| impulse.is_finite());
        Self { point: point.into(), normal: normal.into(), closing_speed, impulse }
    }
}

impl From<BodyEventKind> for BodyEventKindRecord {
    fn from(kind: BodyEventKind) -> Self {
        match kind {
            BodyEventKind::FellAsleep => Self::FellAsleep,
            BodyEventKind::Woke => Self::Woke,
            BodyEventKind::Frozen => Self::Frozen,
            BodyEventKind::JointBroke { joint, load } => Self::JointBroke(BreakRecord {
                joint: [joint.index() as u32, joint.generation()],
                force: load.force.into(),
                torque: load.torque.into(),
            }),
            BodyEventKind::Shattered => Self::Shattered,
            BodyEventKind::BrokeOff { from } => Self::BrokeOff(full_id(from)),
            BodyEventKind::Torn { point } => Self::Torn(point.into()),
        }
    }
}
