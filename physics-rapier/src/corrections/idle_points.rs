//! Rapier applies friction at the mean of all points within 2 cm, whether they touch or not. On a small or thin
//! body that is well above the floor, so it stays propped on an edge, or rocks for ever.
//!
//! Points that will not come down in this step are left out.

use crate::collide::reach_of;
use crate::contact::ContactEdit;

/// A point this near to touching always stays: this many metres, and this share of the smaller shape's size.
const NEAR: (f32, f32) = (3e-4, 0.01);
/// A blow on one point can bring another down this many times as fast.
const LEVERAGE: f32 = 2.0;

pub(crate) fn remove(contact: &mut ContactEdit<'_, '_>) -> Option<()> {
    let lowest = contact.deepest()?.dist.max(0.0);
    let contacts = contact.manifold.solver_contacts.iter();
    let closing = contacts.map(|it| -contact.travel_at(it).dot(*contact.manifold.normal)).fold(0.0, f32::max);
    let [a, b] = contact.sides.each_ref().map(|side| reach_of(&side.shape.desc.geometry));
    let highest = lowest + NEAR.0 + NEAR.1 * a.min(b) + LEVERAGE * closing;
    contact.manifold.solver_contacts.retain(|it| it.dist <= highest);
    Some(())
}
