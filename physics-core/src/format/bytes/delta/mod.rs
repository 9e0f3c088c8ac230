//! One string of bytes as its difference from another, the base.
//!
//! A delta is a list of steps. Each is: how many bytes follow as they are; those bytes; how many to copy from the base;
//! and where from, as a signed distance from the end of the last copy. The numbers are postcard's varints.

mod matches;

use crate::base::error::{PhysicsError, Result};
use crate::base::limits::MAX_FILE_SIZE;
use crate::stored::refuse;
use matches::Match;

/// A delta gives at most its base's length, and this much for each byte of its own. Otherwise a few forged bytes could
/// keep the reader busy with hundreds of megabytes.
const MAX_EXPANSION: usize = 256;

/// The bytes as they are, the length of the copy, and its distance.
type Step<'a> = (&'a [u8], u64, i64);

pub(super) fn encode(base: &[u8], target: &[u8]) -> Vec<u8> {
    let (mut delta, mut written, mut copied_to) = (Vec::new(), 0, 0);
    let append = |delta, step: Step<'_>| postcard::to_extend(&step, delta).expect("a vector has room");
    for Match { at, from, length } in matches::find(base, target) {
        let allowed =
            delta.len().saturating_add(at - written).saturating_mul(MAX_EXPANSION).saturating_add(base.len());
        let length = length.min(allowed.saturating_sub(at));
        delta = append(delta, (&target[written..at], length as u64, from as i64 - copied_to as i64));
        (written, copied_to) = (at + length, from + length);
    }
    append(delta, (&target[written..], 0, 0))
}

pub(super) fn decode(base: &[u8], mut delta: &[u8]) -> Result<Vec<u8>> {
    let allowed = delta.len().saturating_mul(MAX_EXPANSION).saturating_add(base.len());
    let (mut target, mut copied_to) = (Vec::new(), 0_usize);
    while !delta.is_empty() {
        let step = postcard::take_from_bytes(delta).ok().and_then(
            |((own, length, distance), rest): (Step<'_>, _)| {
                let from = copied_to.checked_add_signed(distance.try_into().ok()?)?;
                let to = from.checked_add(length.try_into().ok()?)?;
                Some((own, base.get(from..to)?, to, rest))
            },
        );
        let Some((own, copy, to, rest)) = step else {
            return refuse("its difference from the level is malformed");
        };
        match target.len() + own.len() + copy.len() {
            length if length > allowed => {
                return refuse("its difference from the level repeats too much of that");
            }
            length if length > MAX_FILE_SIZE => {
                return Err(PhysicsError::LimitExceeded {
                    what: "bytes in a snapshot",
                    limit: MAX_FILE_SIZE,
                });
            }
            _ => [own, copy].into_iter().for_each(|part| target.extend_from_slice(part)),
        }
        (delta, copied_to) = (rest, to);
    }
    Ok(target)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Records that differ only in their numbers, as entities do.
    fn records(numbers: impl Iterator<Item = u32>) -> Vec<u8> {
        numbers
            .flat_map(|number| {
                format!("{{id: {number:6}, and then the same words as in every other}}").into_bytes()
            })
            .collect()
    }

    #[test]
    fn any_edit_comes_back_and_costs_its_size() {
        let mut rng = fastrand::Rng::with_seed(46);
        let noise: Vec<u8> = std::iter::repeat_with(|| rng.u8(..)).take(50_000).collect();
        for base in [Vec::new(), vec![7; 9], vec![0; 50_000], noise, records(0..1000)] {
            for edits in 0..20 {
                let mut target = base.clone();
                for _ in 0..edits {
                    let start = rng.usize(..=target.len());
                    let end = target.len().min(start + rng.usize(..200));
                    target.splice(start..end, (0..rng.usize(..20)).map(|_| rng.u8(..)));
                }
                let delta = encode(&base, &target);
                assert_eq!(decode(&base, &delta), Ok(target));
                assert!(delta.len() <= 20 + 60 * edits, "{} bytes for {edits} edits", delta.len());
            }
        }
    }

    #[test]
    fn the_records_after_one_that_is_removed_cost_nothing() {
        for count in [100, 5000] {
            let delta = encode(&records(0..count), &records((0..count).filter(|&number| number != 10)));
            assert!(delta.len() < records(0..2).len(), "{} bytes for {count} records", delta.len());
        }
    }

    #[test]
    fn a_base_is_repeated_only_at_a_price() {
        let base = records(0..1000);
        assert_eq!(decode(&base, &encode(&base, &base.repeat(50))), Ok(base.repeat(50)));
        let length = base.len() as u64;
        let steps: [Step<'_>; 2] = [(&[], length, 0), (&[], length, -(length as i64))];
        let forged = postcard::to_extend(&steps, Vec::new()).unwrap();
        assert!(decode(&base, &forged).unwrap_err().to_string().contains("repeats too much"));
    }
}
