//! The whole scene, and its entities.

use super::*;

record! {
    struct Scene {
        format: String,
        version: u32,
        settings: Settings = Settings::default(),
        entities: Vec<Entity> = Vec::new(),
        joints: Vec<Joint> = Vec::new(),
        ignored_pairs: Vec<[Id; 2]> = Vec::new(),
        meshes: Vec<Mesh> = Vec::new(),
        run: Run = Run::default(),
    }
}

record! {
    struct Settings {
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
    struct Entity {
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
        collider: Option<Box<Collider>> = None,
        character: Option<Box<Character>> = None,
        vehicle: Option<Box<Vehicle>> = None,
        soft_body: Option<Box<SoftBody>> = None,
        ragdoll: Option<Box<Ragdoll>> = None,
        destructible: Option<Destructible> = None,
        grab: Option<Box<Grab>> = None,
    }
}
