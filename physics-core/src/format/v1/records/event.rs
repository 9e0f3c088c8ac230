//! Events about one body.

use super::*;

record! {
    struct Notice {
        entity: FullId,
        kind: BodyEventKind,
    }
}

choice! {
    enum BodyEventKind {
        FellAsleep = "fell_asleep",
        Woke = "woke",
        Frozen = "frozen",
        JointBroke(it: Break) = "joint_broke",
        Shattered = "shattered",
        BrokeOff(it: FullId) = "broke_off",
        Torn(it: [f32; 3]) = "torn",
    }
}

record! {
    struct Break {
        joint: FullId,
        force: Vector,
        torque: Vector,
    }
}
