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

#[cfg(test)]
mod tests {
    use crate::corrections::bare::*;

    #[test]
    fn bare_rapier_solves_the_corners_of_a_die_that_are_in_the_air() {
        let (mut bare, tilt) = (Bare::with_floor(), 0.3_f32);
        let die = body_at(0.0, 0.02 * (tilt.cos() + tilt.sin()), 0.0).rotation(Vec3::Z * tilt);
        let die = bare.add(die, cube(0.04));
        bare.after(1, die);
        let manifolds = bare.0.narrow_phase.contact_pairs().flat_map(|pair| pair.manifolds());
        let gaps: Vec<f32> = manifolds.flat_map(|it| &it.data.solver_contacts).map(|it| it.dist).collect();
        assert!(gaps.iter().any(|&gap| gap > 0.01), "{gaps:?}");
    }
}
