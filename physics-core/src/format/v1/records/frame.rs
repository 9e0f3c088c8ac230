//! What a snapshot holds beyond the scene.

use super::*;

record! {
    struct Snapshot {
        scene: Scene,
        events: Vec<Event>,
        body_events: Vec<BodyEvent>,
        moved: Vec<FullId>,
        scripts: Option<Scripts>,
        /// Describes the bytes that follow this record.
        solver: Option<Solver>,
    }
}

choice! {
    enum EventKind {
        TriggerEnter = "trigger_enter",
        TriggerExit = "trigger_exit",
        CollisionEnter = "collision_enter",
        CollisionExit = "collision_exit",
    }
}

choice! {
    enum Reason {
        Destroyed = "destroyed",
        ShapeRemoved = "shape_removed",
        Disabled = "disabled",
        TriggerChanged = "trigger_changed",
        FilterChanged = "filter_changed",
        KindChanged = "kind_changed",
        Separated = "separated",
    }
}

record! {
    struct Event {
        kind: EventKind,
        step: u64,
        first: Side,
        second: Side,
        is_first_enter: bool,
        is_last_exit: bool,
        reason: Option<Reason>,
        impact: Option<Impact>,
    }
}

record! {
    struct BodyEvent {
        kind: BodyEventKind,
        step: u64,
        entity: FullId,
        user_data: u64,
    }
}
record! {
    struct Scripts {
        owners: Vec<FullId>,
        withheld: Vec<Withheld>,
    }
}
record! {
    struct Withheld {
        entity: FullId,
        script: u32,
        trigger: bool,
        shapes: [FullId; 2],
    }
}

record! {
    struct Solver {
        backend: String,
        version: String,
        /// False if the solver had not stepped since it was filled.
        knows_contacts: bool,
    }
}
