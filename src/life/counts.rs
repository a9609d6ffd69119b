//! Sets of neighbour counts.

use std::{
    collections::HashSet,
    fmt,
    ops::RangeInclusive,
    sync::{LazyLock, Mutex, PoisonError},
};

use super::words::set_bits;

/// The first and the last of some counts in a row.
pub type Run = [u32; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Counts(Set);

/// A set takes the first form that can hold it, so equal sets compare equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Set {
    Bits(u32),
    Run(Run),
    Runs(&'static [Run]),
}

/// Each different list is stored once and for good, which lets a rule be `Copy`.
fn interned(runs: Vec<Run>) -> &'static [Run] {
    static KNOWN: LazyLock<Mutex<HashSet<&[Run]>>> = LazyLock::new(Mutex::default);
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let stored = known.get(&runs[..]).copied().unwrap_or_else(|| runs.leak());
    known.insert(stored);
    stored
}

impl Counts {
    /// The counts below 32 whose bits are set.
    pub(super) const fn of_bits(bits: u32) -> Self {
        Self(Set::Bits(bits))
    }

    /// A bit for each count, in a rule of range 1.
    pub(super) fn bits(self) -> u32 {
        if let Set::Bits(bits) = self.0 { bits } else { !0 }
    }

    /// All counts of some runs, which may overlap. A run that goes backwards is empty.
    pub fn of_runs(runs: impl IntoIterator<Item = Run>) -> Self {
        let mut runs: Vec<Run> = runs.into_iter().filter(|[from, to]| from <= to).collect();
        runs.sort_unstable();
        runs.dedup_by(|[from, to], [_, end]| {
            let joins = *from <= end.saturating_add(1);
            if joins {
                *end = (*end).max(*to);
            }
            joins
        });
        Self(match runs[..] {
            [] | [.., [_, ..32]] => Set::Bits(
                runs.iter().flat_map(|&[from, to]| from..=to).map(|count| 1 << count).sum(),
            ),
            [run] => Set::Run(run),
            _ => Set::Runs(interned(runs)),
        })
    }

    /// The runs of counts, lowest first, with gaps between them.
    pub fn runs(self) -> impl Iterator<Item = Run> {
        let (bits, one, many) = match self.0 {
            Set::Bits(bits) => (u64::from(bits), None, &[][..]),
            Set::Run(run) => (0, Some(run), &[][..]),
            Set::Runs(runs) => (0, None, runs),
        };
        let low = set_bits(bits & !(bits << 1)).zip(set_bits(bits & !(bits >> 1)));
        low.map(Run::from).chain(one).chain(many.iter().copied())
    }

    pub fn contains(self, count: u32) -> bool {
        match self.0 {
            Set::Bits(bits) => count < 32 && bits >> count & 1 == 1,
            _ => self.runs().any(|[from, to]| (from..=to).contains(&count)),
        }
    }

    pub fn iter(self) -> impl Iterator<Item = u32> {
        self.runs().flat_map(|[from, to]| from..=to)
    }

    /// From the lowest count to the highest, unless the set is empty.
    pub fn span(self) -> Option<RangeInclusive<u32>> {
        Some(self.runs().next()?[0]..=self.runs().last()?[1])
    }

    pub fn up_to(self, most: u32) -> Self {
        Self::of_runs(self.runs().map(|[from, to]| [from, to.min(most)]))
    }

    pub fn toggled(self, count: u32) -> Self {
        if !self.contains(count) {
            return Self::of_runs(self.runs().chain([[count; 2]]));
        }
        let below = count.checked_sub(1).into_iter().flat_map(|last| self.up_to(last).runs());
        Self::of_runs(below.chain(self.runs().map(|[from, to]| [from.max(count + 1), to])))
    }

    /// The counts after a slider's drag: the end of a run that is nearest to `from` goes to `to`.
    /// The other runs stay.
    pub fn dragged(self, from: u32, to: u32) -> Self {
        let gap = |&[first, last]: &Run| from.clamp(first, last).abs_diff(from);
        let run @ [first, last] = self.runs().min_by_key(gap).unwrap_or([from; 2]);
        let moves_first = from < first || from.abs_diff(first) < from.abs_diff(last);
        let anchor = if moves_first { last } else { first };
        let others = self.runs().filter(|other| *other != run);
        Self::of_runs(others.chain([[anchor.min(to), anchor.max(to)]]))
    }

    /// The same shares of another neighbourhood. A count stands for all that rounds to it.
    pub fn rescaled(self, old_most: u32, new_most: u32) -> Self {
        let factor = f64::from(new_most) / f64::from(old_most.max(1));
        Self::of_runs(self.up_to(old_most).runs().map(|[from, to]| {
            let first = ((f64::from(from) - 0.5) * factor + 0.5).round() as u32;
            let last = ((f64::from(to) + 0.5) * factor - 0.5).round() as u32;
            let first = first.clamp(from.min(1), new_most.max(1));
            [first, last.max(first)]
        }))
        .up_to(new_most)
    }

    pub(crate) fn digits(self) -> String {
        self.iter().map(|count| count.to_string()).collect()
    }
}

impl Default for Counts {
    fn default() -> Self {
        Self::of_bits(0)
    }
}

impl FromIterator<u32> for Counts {
    fn from_iter<I: IntoIterator<Item = u32>>(counts: I) -> Self {
        Self::of_runs(counts.into_iter().map(|count| [count; 2]))
    }
}

impl Counts {
    /// Such as `2-3`, or `none`.
    pub fn in_words(self) -> String {
        if self.span().is_some() { self.to_string() } else { "none".into() }
    }
}

impl fmt::Display for Counts {
    /// A list of counts and runs, such as `5-7,12`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let runs = self
            .runs()
            .map(|[from, to]| if from == to { from.to_string() } else { format!("{from}-{to}") });
        f.write_str(&runs.collect::<Vec<_>>().join(","))
    }
}
