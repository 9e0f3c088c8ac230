//! Finds the stretches of a target that its base has too.
//!
//! A scene repeats itself: most of an entity matches most of any other. Following such a match would put all the entities
//! after it out of line, at the cost of their ids and positions. So blocks that the base has only once are matched first,
//! and the gaps between those afterwards.

use std::ops::Range;

use rustc_hash::FxHashMap;

/// The base is indexed in blocks of this many bytes.
const BLOCK: usize = 16;
/// A shorter match saves less than its step takes.
const SHORTEST: usize = 6;

#[derive(Clone, Copy, Debug)]
pub(super) struct Match {
    /// In the target.
    pub(super) at: usize,
    /// In the base.
    pub(super) from: usize,
    pub(super) length: usize,
}

struct Search<'a> {
    base: &'a [u8],
    target: &'a [u8],
    /// Where each block first is, and whether it is nowhere else.
    blocks: FxHashMap<&'a [u8; BLOCK], (usize, bool)>,
}

/// In order, and without overlap in the target.
pub(super) fn find(base: &[u8], target: &[u8]) -> Vec<Match> {
    let mut blocks = FxHashMap::default();
    for (number, block) in base.as_chunks().0.iter().enumerate() {
        blocks.entry(block).and_modify(|(_, is_unique)| *is_unique = false).or_insert((number * BLOCK, true));
    }
    let search = Search { base, target, blocks };
    let mut anchors = Vec::new();
    search.scan(0..target.len(), &mut anchors, |at, _| {
        [search.block(at).filter(|it| it.1).map(|it| it.0), None]
    });

    let (mut matches, mut start) = (Vec::new(), 0);
    for anchor in anchors.into_iter().map(Some).chain([None]) {
        let end = anchor.map_or(target.len(), |anchor| anchor.at);
        // After a number has changed, the rest goes on in line with the last match.
        search.scan(start..end, &mut matches, |at, last| {
            [Some(last.map_or(at, |last| last.from + (at - last.at))), search.block(at).map(|it| it.0)]
        });
        matches.extend(anchor);
        start = end + anchor.map_or(0, |anchor| anchor.length);
    }
    matches
}

impl Search<'_> {
    fn block(&self, at: usize) -> Option<(usize, bool)> {
        self.blocks.get(self.target[at..].first_chunk()?).copied()
    }

    /// Appends the matches within `range` of the target. `guess` gives the places in the base to try, from a place in the
    /// target and the last match.
    fn scan(
        &self,
        range: Range<usize>,
        matches: &mut Vec<Match>,
        guess: impl Fn(usize, Option<&Match>) -> [Option<usize>; 2],
    ) {
        let (mut free, mut at) = (range.start, range.start);
        while at < range.end {
            let tried = guess(at, matches.last())
                .into_iter()
                .flatten()
                .filter_map(|from| self.grow(at, from, free..range.end));
            match tried.filter(|it| it.length >= SHORTEST).max_by_key(|it| it.length) {
                Some(found) => {
                    matches.push(found);
                    free = found.at + found.length;
                    at = free;
                }
                None => at += 1,
            }
        }
    }

    /// The longest match within `range` of the target that pairs the byte `at` with the byte `from`.
    fn grow(&self, at: usize, from: usize, range: Range<usize>) -> Option<Match> {
        let (before, after) = self.base.split_at_checked(from)?;
        let ahead = after.iter().zip(&self.target[at..range.end]).take_while(|(a, b)| a == b).count();
        let behind = || {
            before
                .iter()
                .rev()
                .zip(self.target[range.start..at].iter().rev())
                .take_while(|(a, b)| a == b)
                .count()
        };
        (ahead > 0).then(behind).map(|behind| Match {
            at: at - behind,
            from: from - behind,
            length: behind + ahead,
        })
    }
}
