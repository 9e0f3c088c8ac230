//! Events about one body.

use super::*;

record!(
    struct NoticeRecord {
        entity: FullId,
        kind: BodyEventKindRecord,
    }
);

choice! {
    enum BodyEventKindRecord {
        FellAsleep,
        Woke,
        Frozen,
        JointBroke(it: BreakRecord),
        Shattered,
        BrokeOff(it: FullId),
        Torn(it: [f32; 3]),
    }
}

record!(
    struct BreakRecord {
        joint: FullId,
        force: Vector,
        torque: Vector,
    }
);
