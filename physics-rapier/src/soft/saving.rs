//! Whether bytes hold all that rapier remembers of the soft bodies.
//!
//! Its `Serialize` skips some fields that later steps read. They are private, and nothing public reads, sets or clears
//! them, so they can be neither saved here nor dropped from the running world:
//!
//! | Skipped | What it is | Matters to a body that |
//! |---|---|---|
//! | `RigidPairContacts::soft` | The warm start of each particle against a convex shape | touches one |
//! | `overlap_states` of a mesh | How long it has been stuck in something | is closed, and touches anything |
//! | `candidates` of a pair, `soft_self` | Contacts between soft surfaces, kept during sleep | is near another, or collides with itself |
//! | `crossed_partners`, `crossing_sweep_travel` | Its tangles, and when to look for more | collides with itself |
//! | `inverted`, `orientation_unreliable` | Whether it is inside out | is closed, and crushed |
//!
//! For any other body they have the values that loading gives them.

use rapier3d::prelude::{ContactPair, PhysicsWorld, SoftBody};

use super::SoftBodies;

/// Rapier takes a closed body to be the right way out while it has more than this share of its volume at rest.
const UNCRUSHED: f32 = 0.25;

impl SoftBodies {
    pub(crate) fn is_saved_whole(&self, world: &PhysicsWorld) -> bool {
        self.bodies.values().all(|soft| {
            let mut pieces = soft.pieces.iter().filter_map(|piece| world.soft_bodies.get(piece.handle));
            // Rapier does not ask which way out a far body is.
            pieces.all(|body| (soft.is_far || is_uncrushed(body)) && is_untouched(world, body))
        })
    }
}

fn is_uncrushed(body: &SoftBody) -> bool {
    body.volume_pieces().iter().all(|piece| piece.volume(body) / piece.rest_volume() > UNCRUSHED)
}

fn is_untouched(world: &PhysicsWorld, body: &SoftBody) -> bool {
    body.meshes().all(|mesh| {
        let leaves_no_trace = |pair: &ContactPair| {
            let other = if pair.collider1 == mesh.collider() { pair.collider2 } else { pair.collider1 };
            let is_convex = world.colliders.get(other).is_none_or(|other| other.shape().is_convex());
            let is_apart = pair.manifolds().iter().all(|manifold| manifold.points.is_empty());
            pair.soft().is_none() && (is_apart || !(is_convex || mesh.is_closed()))
        };
        !mesh.self_contacts_enabled()
            && world.narrow_phase.contact_pairs_with(mesh.collider()).all(leaves_no_trace)
    })
}
