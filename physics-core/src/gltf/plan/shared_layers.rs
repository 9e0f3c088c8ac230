//! Fits any table of who meets whom into 32 layers, exactly where it can.
//!
//! Filters that everyone else treats alike share a layer. How a filter treats itself is left to a collision group,
//! so a hundred ragdolls that each ignore only their own limbs need one layer. When the layers run out, a filter
//! joins the nearest one, and errs towards meeting.

use crate::CollisionFilter;

/// Groups start here, away from the small numbers that a game uses.
const FIRST_GROUP: i32 = 1 << 30;

/// For each filter, whether it meets this layer; `None` while no member says.
type Layer = Vec<Option<bool>>;

/// `meets` is symmetric. `meets_unfiltered` says who meets the first layer.
pub(super) fn assign(meets: &[Vec<bool>], meets_unfiltered: &[bool]) -> Vec<CollisionFilter> {
    let mut layers: Vec<Layer> = vec![meets_unfiltered.iter().copied().map(Some).collect()];
    let mut layer_of = Vec::new();
    for (filter, column) in meets.iter().enumerate() {
        let others = || column.iter().copied().enumerate().filter(|&(other, _)| other != filter);
        let conflicts =
            |layer: &Layer| others().filter(|&(other, meets)| layer[other] == Some(!meets)).count();
        let (fewest, mut index) = layers.iter().map(conflicts).zip(0..).min().unwrap_or_default();
        if fewest > 0 && layers.len() < 32 {
            index = layers.len();
            layers.push(vec![None; meets.len()]);
        }
        for (other, meets) in others() {
            *layers[index][other].get_or_insert(meets) |= meets;
        }
        layer_of.push(index);
    }

    let to_filter = |(filter, &layer): (usize, &usize)| {
        let refused = layers.iter().zip(0..).filter(|(layer, _)| layer[filter] == Some(false));
        let mask = refused.fold(u32::MAX, |mask, (_, bit)| mask & !(1_u32 << bit));
        let group = FIRST_GROUP + filter as i32;
        CollisionFilter::new(1_u32 << layer, mask).with_group(if meets[filter][filter] {
            group
        } else {
            -group
        })
    };
    layer_of.iter().enumerate().map(to_filter).collect()
}
