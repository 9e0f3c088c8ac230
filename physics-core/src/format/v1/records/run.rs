//! Where a run has got to. A scene that is written by hand needs none of it.

use super::*;

record! {
    struct Run {
        step_count: u64 = 0,
        leftover_time: f64 = 0.0,
        touching: Vec<Touch> = Vec::new(),
        pending_events: Vec<Notice> = Vec::new(),
        last_step_length: f32 = 0.0,
        trails: Vec<Trail> = Vec::new(),
        /// What characters have moved since.
        pending_trails: Vec<Trail> = Vec::new(),
        placements: Vec<Placement> = Vec::new(),
        /// The ids that new objects get, in order.
        next_entities: Vec<FullId> = Vec::new(),
        next_shapes: Vec<FullId> = Vec::new(),
        next_joints: Vec<FullId> = Vec::new(),
    }
}

record! {
    struct Touch {
        first: Side,
        second: Side,
        trigger: bool = false,
        since_step: u64 = 0,
        muted: bool = false,
        impact: Option<Impact> = None,
    }
}

record! {
    struct Side {
        entity: FullId,
        shape: FullId,
        user_data: u64 = 0,
        tag: u64 = 0,
    }
}

record! {
    struct Impact {
        point: Vector,
        normal: Vector,
        closing_speed: f32 = 0.0,
        /// `None` if it is infinite.
        impulse: Option<f32>,
    }
}

record! {
    /// Where an entity was before the last step moved it.
    struct Trail {
        entity: Id,
        from: Pose,
        carried: bool = false,
        outdated: bool = false,
    }
}

record! {
    /// A child's world transform, where that is not exactly its parent's times its own, as for a simulated child.
    /// It holds only while that product is `derived`, so it does not undo an edit of the file.
    struct Placement {
        entity: Id,
        derived: Transform,
        world: Transform,
    }
}

record! {
    struct Transform {
        position: Vector = ZERO,
        rotation: Rotation = UNTURNED,
        scale: Vector = ONE,
    }
}
