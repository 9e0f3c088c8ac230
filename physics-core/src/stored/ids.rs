//! Gives stored objects their ids back. Storage is prepared so that it issues them in the order of loading.

use super::{At, refuse};
use crate::base::error::Result;
use crate::base::limits::{MAX_ID_GAP, MAX_OBJECTS};

/// An index and a generation.
pub(crate) type FullId = [u32; 2];

#[derive(Debug)]
pub(crate) struct Ids {
    /// Those of the listed objects in their order, then those that are free.
    pub(crate) order: Vec<FullId>,
    /// By index, the generation that is alive or comes next.
    generations: Vec<u32>,
    /// By index, the object's position in the list.
    positions: Vec<Option<u32>>,
}

impl Ids {
    /// An object without an id gets the lowest that is mentioned nowhere. `place` is the path of a listed object.
    pub(crate) fn plan(
        listed: &[(Option<u32>, u32)],
        next: &[FullId],
        place: impl Fn(usize) -> String,
    ) -> Result<Self> {
        let limit = (listed.len() + next.len() + MAX_ID_GAP).min(MAX_OBJECTS);
        let mut is_taken = vec![false; limit];
        let mut take =
            |id: u32| is_taken.get_mut(id as usize).map(|is_taken| !std::mem::replace(is_taken, true));
        for (position, id) in
            listed.iter().enumerate().filter_map(|(position, &(id, _))| Some((position, id?)))
        {
            let cause = match take(id) {
                Some(true) => continue,
                Some(false) => format!("{id} is used twice; leave it out to get a new one"),
                None => format!("{id} is too high: with this many objects, ids must be below {limit}"),
            };
            return refuse(cause).at("id").at(place(position));
        }
        // A free id is ignored if an edit of the file has given it to an object, or if it is out of range.
        let free: Vec<FullId> = next.iter().copied().filter(|&[id, _]| take(id) == Some(true)).collect();

        let mut unused = (0..).zip(&is_taken).filter(|(_, is_taken)| !**is_taken).map(|(id, _)| id);
        let mut order = Vec::with_capacity(listed.len() + free.len());
        for (position, &(id, generation)) in listed.iter().enumerate() {
            let Some(id) = id.or_else(|| unused.next()) else {
                return refuse(format_args!("too many objects: the limit is {MAX_OBJECTS}"))
                    .at(place(position));
            };
            order.push([id, generation]);
        }
        order.extend(free);
        let end = order.iter().map(|&[id, _]| id + 1).max().unwrap_or(0);
        order.extend(unused.take_while(|&id| id < end).map(|id| [id, 0]));

        let (mut generations, mut positions) = (vec![0; order.len()], vec![None; order.len()]);
        for (position, &[id, generation]) in order.iter().enumerate() {
            generations[id as usize] = generation;
            positions[id as usize] = (position < listed.len()).then_some(position as u32);
        }
        Ok(Self { order, generations, positions })
    }

    /// Where the object with this id is listed.
    pub(crate) fn position(&self, id: u32) -> Option<usize> {
        Some((*self.positions.get(id as usize)?)? as usize)
    }

    /// The listed object that has this id.
    pub(crate) fn live(&self, id: u32) -> Option<FullId> {
        Some(self.order[self.position(id)?])
    }

    /// Whether it is alive or has been destroyed, and so will never be issued to something else.
    pub(crate) fn was_issued(&self, [id, generation]: FullId) -> bool {
        let is_alive = self.position(id).is_some();
        self.generations
            .get(id as usize)
            .is_some_and(|&now| generation < now || (generation == now && is_alive))
    }
}
