//! The whole scene, and its entities.

use super::*;

record! {
    struct SceneRecord {
        format: String,
        version: u32,
        settings: SettingsRecord = SettingsRecord::default(),
        entities: Vec<EntityRecord> = Vec::new(),
        joints: Vec<JointRecord> = Vec::new(),
        ignored_pairs: Vec<[Id; 2]> = Vec::new(),
        meshes: Vec<MeshRecord> = Vec::new(),
        run: RunRecord = RunRecord::default(),
    }
}

record! {
    struct SettingsRecord {
        gravity: Vector = [0.0, -9.81, 0.0],
        step_length: f32 = 1.0 / 60.0,
        max_steps: u32 = 8,
        substeps: u32 = 4,
        solver_iterations: u32 = 1,
        /// Pairs of layer numbers that never meet.
        layers_apart: Vec<[u8; 2]> = Vec::new(),
    }
}

record! {
    struct EntityRecord {
        id: Option<Id> = None,
        generation: u32 = 0,
        name: String = String::new(),
        user_data: u64 = 0,
        parent: Option<Id> = None,
        /// Siblings are ordered by this, and then as they are listed.
        sibling_order: u32 = 0,
        position: Vector = ZERO,
        rotation: Rotation = UNTURNED,
        scale: Vector = ONE,
        enabled: bool = true,
        collider: Option<Box<ColliderRecord>> = None,
        character: Option<Box<CharacterRecord>> = None,
        vehicle: Option<Box<VehicleRecord>> = None,
        soft_body: Option<Box<SoftBodyRecord>> = None,
        ragdoll: Option<Box<RagdollRecord>> = None,
        destructible: Option<DestructibleRecord> = None,
        grab: Option<Box<GrabRecord>> = None,
    }
}
