//! Cooking a shape before the engine is given it.

use std::sync::Arc;

use physics_design::{ColliderKind, IPhysics};

use super::{ColliderShape, Moments};
use crate::world::PhysicsManager;
use crate::world::collider::Collider;

/// Does, on any thread, the work that adding a hull or a mesh would otherwise do in the frame: the backend's tree and
/// faces, and the volume that gives a body its mass.
///
/// The results stay with the geometry, for all its clones, at every scale, in every engine of that backend. They are
/// freed with it. Cooking changes no result, and a shape that is cooked already costs nothing.
///
/// ```
/// use physics_core::prelude::*;
///
/// fn load_rock(engine: &mut Engine, vertices: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Result<(), PhysicsError> {
///     let cooker = engine.physics().cooker();
///     let loader = std::thread::spawn(move || {
///         let rock = Collider::new_static().with_shape(ColliderShape::triangle_mesh(vertices, triangles)?);
///         cooker.cook(&rock);
///         Ok::<_, PhysicsError>(rock)
///     });
///     // The game goes on until `loader.is_finished()`.
///     engine.spawn(Transform::IDENTITY, loader.join().unwrap()?).map(drop)
/// }
/// ```
#[derive(Clone)]
pub struct Cooker {
    physics: Arc<dyn IPhysics>,
}

impl Cooker {
    /// A cooker for a backend, which needs no engine. [`PhysicsManager::cooker`] gives that of an engine's backend.
    #[must_use]
    pub fn new(physics: impl IPhysics) -> Self {
        Self { physics: Arc::new(physics) }
    }

    /// Cooks the shapes of a collider for its kind. Only a dynamic one is weighed, which for a mesh takes longer than
    /// all the rest.
    pub fn cook(&self, collider: &Collider) {
        for shape in &collider.shapes {
            match collider.kind {
                ColliderKind::Dynamic => self.cook_shape(shape),
                _ => self.physics.cook(&shape.geometry),
            }
        }
    }

    /// Cooks a shape for a collider of any kind.
    pub fn cook_shape(&self, shape: &ColliderShape) {
        self.physics.cook(&shape.geometry);
        if self.physics.may_simulate() && !shape.is_trigger {
            Moments::of(&shape.geometry);
        }
    }
}

impl std::fmt::Debug for Cooker {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Cooker").field(&self.physics.name()).finish()
    }
}

impl PhysicsManager {
    /// What a loading thread needs to cook shapes for this backend. It does not borrow the engine.
    #[must_use]
    pub fn cooker(&self) -> Cooker {
        Cooker { physics: self.backend.physics() }
    }
}
