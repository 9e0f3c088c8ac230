//! A row sets one of our figures beside a peer's, and says whether its goal is met.

use std::fmt;

use serde::Serialize;

use crate::timing::{Counts, Sample};

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Goal {
    /// The peer takes at least this many times as long.
    Faster(f64),
    /// We take at most this many times as long.
    Within(f64),
    /// We take at most this many seconds more.
    ExtraSeconds(f64),
    /// The figures are bytes, and ours is at most this.
    Bytes(f64),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Verdict {
    Met,
    Missed,
    /// The two did not find the same, so their times do not compare.
    Void,
}

#[derive(Debug, Serialize)]
pub(crate) struct Row {
    pub(crate) workload: &'static str,
    /// What one operation is, such as `step` or `ray`.
    per: &'static str,
    ours: Sample,
    peer: Sample,
    /// The peer's figure over ours.
    speedup: f64,
    goal: Goal,
    pub(crate) verdict: Verdict,
}

impl Row {
    pub(crate) fn new(per: &'static str, ours: Sample, peer: Sample, goal: Goal) -> Self {
        let is_met = match goal {
            Goal::Faster(times) => ours.value * times <= peer.value,
            Goal::Within(times) => ours.value <= peer.value * times,
            Goal::ExtraSeconds(seconds) => ours.value <= peer.value + seconds,
            Goal::Bytes(bytes) => ours.value <= bytes,
        };
        let verdict = match (ours.counts.agree(peer.counts), is_met) {
            (false, _) => Verdict::Void,
            (true, true) => Verdict::Met,
            (true, false) => Verdict::Missed,
        };
        Self { workload: "", per, ours, peer, speedup: peer.value / ours.value, goal, verdict }
    }
}

pub(crate) fn heading() -> String {
    line(["workload", "per", "ours", "", "peer", "", "result", "goal", "", "counts, ours / peer's"])
}

fn line(
    [workload, per, ours, our_figure, peer, peer_figure, result, goal, verdict, counts]: [&str; 10],
) -> String {
    format!(
        "{workload:<22} {per:<7} {ours:<15}{our_figure:>9}  {peer:<14}{peer_figure:>9}  {result:>14}  \
         {goal:<9} {verdict:<7} {counts}"
    )
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { workload, per, ours, peer, speedup, .. } = *self;
        let figure = |sample: Sample| match self.goal {
            Goal::Bytes(_) => format!("{:.*} B", usize::from(sample.value < 100.0), sample.value),
            _ => duration(sample.value),
        };
        let (result, goal) = match self.goal {
            Goal::Faster(times) => (format!("{speedup:.2}x faster"), format!(">= {times}x")),
            Goal::Within(times) => (format!("{:.2}x the time", speedup.recip()), format!("<= {times}x")),
            Goal::ExtraSeconds(seconds) => {
                (format!("{:+.3} ms", (ours.value - peer.value) * 1e3), format!("<= {} ms", seconds * 1e3))
            }
            Goal::Bytes(bytes) => (format!("{speedup:.2}x smaller"), format!("<= {bytes} B")),
        };
        let verdict = match self.verdict {
            Verdict::Met => "met",
            Verdict::Missed => "MISSED",
            Verdict::Void => "VOID",
        };
        let (figures, counts) = ([ours, peer].map(figure), counts(ours.counts, peer.counts));
        f.write_str(&line([
            workload,
            per,
            ours.name,
            &figures[0],
            peer.name,
            &figures[1],
            &result,
            &goal,
            verdict,
            &counts,
        ]))
    }
}

/// With three digits.
fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e3, "ms"), (1e6, "µs")];
    let (factor, unit) = units.into_iter().find(|(factor, _)| seconds * factor >= 1.0).unwrap_or((1e9, "ns"));
    let value = seconds * factor;
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$} {unit}")
}

fn counts(ours: Counts, peer: Counts) -> String {
    let both = ours.named().into_iter().zip(peer.named()).filter(|(ours, peer)| ours.0 + peer.0 > 0);
    both.map(|((ours, what), (peer, _))| format!("{ours} / {peer} {what}")).collect::<Vec<_>>().join(", ")
}
