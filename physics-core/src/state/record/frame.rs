//! What a snapshot holds beyond the scene.

use super::*;

record! {
    struct SnapshotRecord {
        scene: SceneRecord,
        events: Vec<EventRecord>,
        body_events: Vec<BodyEventRecord>,
        moved: Vec<FullId>,
        scripts: Option<ScriptsRecord>,
        /// Describes the bytes that follow this record.
        solver: Option<SolverRecord>,
    }
}

mirror!(enum EventKindRecord of crate::EventKind { TriggerEnter, TriggerExit, CollisionEnter, CollisionExit, });

mirror! {
    enum ReasonRecord of crate::ExitReason {
        Destroyed,
        ShapeRemoved,
        Disabled,
        TriggerChanged,
        FilterChanged,
        KindChanged,
        Separated,
    }
}

record! {
    struct EventRecord {
        kind: EventKindRecord,
        step: u64,
        first: SideRecord,
        second: SideRecord,
        is_first_enter: bool,
        is_last_exit: bool,
        reason: Option<ReasonRecord>,
        impact: Option<ImpactRecord>,
    }
}

record!(
    struct BodyEventRecord {
        kind: BodyEventKindRecord,
        step: u64,
        entity: FullId,
        user_data: u64,
    }
);
record!(
    struct ScriptsRecord {
        owners: Vec<FullId>,
        withheld: Vec<WithheldRecord>,
    }
);
record!(
    struct WithheldRecord {
        entity: FullId,
        script: u32,
        trigger: bool,
        shapes: [FullId; 2],
    }
);

record! {
    struct SolverRecord {
        backend: String,
        version: String,
        /// False if the solver had not stepped since it was filled.
        knows_contacts: bool,
    }
}
