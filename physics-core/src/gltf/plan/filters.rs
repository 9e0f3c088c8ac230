//! Turns named collision systems into layers.
//!
//! A filter accepts another if it collides with at least one of the other's systems, and both must accept. The
//! first layer stands for "in no system", which is where a game's own shapes are by default. It is accepted by
//! every filter but one whose `collideWithSystems` is empty.

use std::collections::{BTreeMap, BTreeSet};

use super::shared_layers;
use crate::base::limits::MAX_GLTF_FILTERS;
use crate::gltf::error::{Result, at_most};
use crate::gltf::file::khr;
use crate::{CollisionFilter, Layers};

/// A set of systems, one bit each. The first bit is "in no system".
type Systems = Vec<u32>;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Rule {
    member_of: Systems,
    accepts: Systems,
}

impl Rule {
    fn accepts(&self, other: &Self) -> bool {
        self.accepts.iter().zip(&other.member_of).any(|(accepted, member)| accepted & member != 0)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Mapped {
    pub(super) filter: CollisionFilter,
    /// Whether it meets just those that the file says.
    pub(super) is_exact: bool,
}

pub(super) struct Filters {
    /// One for each of the file's filters.
    pub(super) mapped: Vec<Mapped>,
    /// Empty unless each system has a layer of its own.
    pub(super) systems: BTreeMap<String, Layers>,
}

impl Filters {
    pub(super) fn new(records: &[khr::Filter]) -> Result<Self> {
        let mut bits = BTreeMap::new();
        for record in records {
            let named = record.collide_with_systems.iter().flatten().chain(&record.not_collide_with_systems);
            for name in record.collision_systems.iter().chain(named) {
                let next = bits.len() + 1;
                bits.entry(name.as_str()).or_insert(next);
                at_most(bits.len() as u64, MAX_GLTF_FILTERS, "collision systems")?;
            }
        }
        if bits.len() >= 32 {
            return Ok(Self { mapped: share_layers(records, &bits)?, systems: BTreeMap::new() });
        }
        let exact = |rule: Rule| Mapped {
            filter: CollisionFilter::new(rule.member_of[0], rule.accepts[0]),
            is_exact: true,
        };
        Ok(Self {
            mapped: records.iter().map(|record| exact(rule(record, &bits))).collect(),
            systems: bits.into_iter().map(|(name, bit)| (name.into(), Layers(1 << bit))).collect(),
        })
    }
}

fn rule(record: &khr::Filter, bits: &BTreeMap<&str, usize>) -> Rule {
    let set = |names: &[String], has_unnamed: bool| {
        let mut set = vec![0; bits.len() / 32 + 1];
        set[0] = u32::from(has_unnamed);
        names.iter().map(|name| bits[name.as_str()]).for_each(|bit| set[bit / 32] |= 1 << (bit % 32));
        set
    };
    let mut accepts: Systems =
        set(&record.not_collide_with_systems, false).into_iter().map(|word| !word).collect();
    if let Some(listed) = &record.collide_with_systems {
        accepts.iter_mut().zip(set(listed, !listed.is_empty())).for_each(|(word, listed)| *word &= listed);
    }
    Rule { member_of: set(&record.collision_systems, record.collision_systems.is_empty()), accepts }
}

fn share_layers(records: &[khr::Filter], bits: &BTreeMap<&str, usize>) -> Result<Vec<Mapped>> {
    let mut distinct = BTreeSet::new();
    for record in records {
        distinct.insert(rule(record, bits));
        at_most(distinct.len() as u64, MAX_GLTF_FILTERS, "different collision filters")?;
    }
    let (rules, unfiltered) = (Vec::from_iter(distinct), rule(&khr::Filter::default(), bits));
    let column = |rule: &Rule| rules.iter().map(|other| rule.accepts(other) && other.accepts(rule)).collect();
    let meets: Vec<Vec<bool>> = rules.iter().map(column).collect();
    let filters = shared_layers::assign(&meets, &column(&unfiltered));

    let is_exact = |index: usize| {
        filters.iter().zip(&meets[index]).all(|(&other, &meets)| filters[index].agrees_with(other) == meets)
    };
    let mapped = rules
        .iter()
        .enumerate()
        .map(|(index, rule)| (rule, Mapped { filter: filters[index], is_exact: is_exact(index) }));
    let mapped: BTreeMap<_, _> = mapped.collect();
    Ok(records.iter().map(|record| mapped[&rule(record, bits)]).collect())
}
