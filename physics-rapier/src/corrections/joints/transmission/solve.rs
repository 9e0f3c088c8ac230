//! Finds the impulses that meet a machine's rows: a linear complementarity problem with bounds, by block pivoting.
//!
//! Each round solves for the rows that are within their bounds, by a Cholesky factorisation. Only a row's *skyline* is
//! stored, from the first row with which it shares a body, so a train of gears takes time in proportion to its length.

use physics_design::glam::DVec3;

use super::row::{Member, Row, Screw};

/// Rounds in which a row may also leave its bound. The later ones only hold rows, and so must end.
const FREEING_ROUNDS: usize = 8;
const MAX_ROUNDS: usize = 24;
/// A smaller error does not free a row, in m/s or rad/s.
const TOLERANCE: f64 = 1e-7;

/// How the rows of a machine answer each other's impulses.
pub(super) struct System {
    /// For each row, its first column, and where in `entries` that is.
    spans: Vec<(usize, usize)>,
    entries: Vec<f64>,
    factor: Vec<f64>,
    /// The rows that `factor` is for.
    factored: Vec<bool>,
}

impl System {
    pub(super) fn new(rows: &[Row], members: &[Member]) -> Self {
        let (mut first_rows, mut spans, mut entries) =
            (vec![usize::MAX; members.len()], Vec::new(), Vec::new());
        let mut responses = vec![[DVec3::ZERO; 2]; members.len()];
        for (index, row) in rows.iter().enumerate() {
            let mut first = index;
            for &(place, term) in &row.terms {
                first_rows[place] = first_rows[place].min(index);
                first = first.min(first_rows[place]);
                responses[place] = members[place].response(term);
            }
            spans.push((first, entries.len()));
            entries.extend(rows[first..index].iter().map(|other| other.along(&responses)));
            let own = row.along(&responses);
            entries.push(if own > 0.0 { own * (1.0 + row.give) + row.compliance } else { 0.0 });
            row.terms.iter().for_each(|&(place, _)| responses[place] = [DVec3::ZERO; 2]);
        }
        Self { spans, factor: entries.clone(), entries, factored: Vec::new() }
    }

    /// The impulses to add to those that the rows have, so that each `error` becomes 0 as far as the bounds allow.
    pub(super) fn solve(&mut self, rows: &[Row], error: impl Fn(&Row) -> f64) -> Vec<f64> {
        // No row is asked to undo what rapier did beyond a bound of ours.
        let room =
            |row: &Row| [(row.bounds[0] - row.impulse).min(0.0), (row.bounds[1] - row.impulse).max(0.0)];
        let room: Vec<_> = (0..rows.len())
            .map(|index| if self.line(index).last() > Some(&0.0) { room(&rows[index]) } else { [0.0; 2] })
            .collect();
        let errors: Vec<_> = rows.iter().map(error).collect();
        let mut is_free: Vec<_> = room.iter().map(|&[low, high]| low < 0.0 && high > 0.0).collect();
        let mut impulses = vec![0.0; rows.len()];
        for round in 0..MAX_ROUNDS {
            impulses.iter_mut().zip(&is_free).filter(|it| *it.1).for_each(|(impulse, _)| *impulse = 0.0);
            let mut step = self.errors_after(&errors, &impulses);
            self.divide(&is_free, &mut step);
            impulses.iter_mut().zip(step).for_each(|(impulse, step)| *impulse -= step);

            let (left, mut is_settled) = (self.errors_after(&errors, &impulses), true);
            for (index, &[low, high]) in room.iter().enumerate() {
                let (impulse, error) = (impulses[index], left[index]);
                let changes = if is_free[index] {
                    impulse < low || impulse > high
                } else {
                    round < FREEING_ROUNDS
                        && ((error < -TOLERANCE && impulse < high) || (error > TOLERANCE && impulse > low))
                };
                impulses[index] = impulse.max(low).min(high);
                is_free[index] ^= changes;
                is_settled &= !changes;
            }
            if is_settled {
                break;
            }
        }
        impulses
    }

    /// A row's entries up to its diagonal.
    fn line(&self, index: usize) -> &[f64] {
        let (first, start) = self.spans[index];
        &self.entries[start..=start + index - first]
    }

    fn errors_after(&self, errors: &[f64], impulses: &[f64]) -> Vec<f64> {
        let mut errors = errors.to_vec();
        for (index, &(first, _)) in self.spans.iter().enumerate() {
            let line = self.line(index);
            errors[index] += inner(line, &impulses[first..]);
            errors[first..index]
                .iter_mut()
                .zip(line)
                .for_each(|(error, entry)| *error += entry * impulses[index]);
        }
        errors
    }

    /// Replaces `values` by the impulses on the free rows that would cause them there.
    fn divide(&mut self, is_free: &[bool], values: &mut [f64]) {
        self.factorise(is_free);
        for (index, &(first, start)) in self.spans.iter().enumerate() {
            let (line, inverse) =
                (&self.factor[start..start + index - first], self.factor[start + index - first]);
            values[index] = (values[index] - inner(line, &values[first..])) * inverse;
        }
        for (index, &(first, start)) in self.spans.iter().enumerate().rev() {
            let value = values[index] * self.factor[start + index - first];
            values[index] = value;
            values[first..index]
                .iter_mut()
                .zip(&self.factor[start..])
                .for_each(|(it, entry)| *it -= entry * value);
        }
    }

    /// The diagonal is stored inverted, and is 0 for a row that is left out. The rows before the first change stay.
    fn factorise(&mut self, is_free: &[bool]) {
        let kept = self.factored.iter().zip(is_free).take_while(|(old, new)| old == new).count();
        for (index, &(first, start)) in self.spans.iter().enumerate().skip(kept) {
            let (earlier, line) = self.factor[..=start + index - first].split_at_mut(start);
            if !is_free[index] {
                line.fill(0.0);
                continue;
            }
            for column in first..index {
                let (its_first, its_start) = self.spans[column];
                let (from, other) =
                    (first.max(its_first), &earlier[its_start..=its_start + column - its_first]);
                let shared = inner(&line[from - first..column - first], &other[from - its_first..]);
                line[column - first] =
                    (self.entries[start + column - first] - shared) * other[column - its_first];
            }
            let before = &line[..index - first];
            let pivot = self.entries[start + index - first] - inner(before, before);
            line[index - first] = if pivot > 0.0 { 1.0 / pivot.sqrt() } else { 0.0 };
        }
        is_free.clone_into(&mut self.factored);
    }
}

#[inline]
fn inner(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// What `impulses` along `rows` do to each member.
pub(super) fn changes(rows: &[Row], members: &[Member], impulses: &[f64]) -> Vec<Screw> {
    let mut sums = vec![[DVec3::ZERO; 2]; members.len()];
    for (row, &impulse) in rows.iter().zip(impulses) {
        for &(place, [linear, angular]) in &row.terms {
            sums[place] = [sums[place][0] + linear * impulse, sums[place][1] + angular * impulse];
        }
    }
    members.iter().zip(sums).map(|(member, sum)| member.response(sum)).collect()
}
