//! The horizontal slices from which a print is built, as runs of cells along X.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct RowRun {
    pub y: i32,
    pub start: i32,
    /// One past the last cell.
    pub end: i32,
}

impl RowRun {
    pub fn cell([y, x]: [i32; 2]) -> Self {
        Self { y, start: x, end: x + 1 }
    }

    pub fn length(self) -> u64 {
        (self.end - self.start) as u64
    }
}

/// Runs that do not touch, in order.
#[derive(Clone, Debug, Default)]
pub(super) struct PrintLayer(pub Vec<RowRun>);

/// From runs in order of their starts.
impl FromIterator<RowRun> for PrintLayer {
    fn from_iter<T: IntoIterator<Item = RowRun>>(runs: T) -> Self {
        let mut joined: Vec<RowRun> = Vec::new();
        for run in runs {
            match joined.last_mut() {
                Some(last) if last.y == run.y && last.end >= run.start => {
                    last.end = last.end.max(run.end)
                }
                _ => joined.push(run),
            }
        }
        Self(joined)
    }
}

impl PrintLayer {
    pub fn rectangle([ys, xs]: &[Range<i32>; 2]) -> Self {
        ys.clone().map(|y| RowRun { y, start: xs.start, end: xs.end }).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The Y and X of each cell, in order.
    pub fn cells(&self) -> impl Iterator<Item = [i32; 2]> + '_ {
        self.0.iter().flat_map(|run| (run.start..run.end).map(|x| [run.y, x]))
    }

    /// The places of the runs that overlap a run.
    pub fn meeting(&self, run: RowRun) -> Range<usize> {
        let first = self.0.partition_point(|own| (own.y, own.end) <= (run.y, run.start));
        first
            ..first
                + self.0[first..]
                    .iter()
                    .take_while(|own| own.y == run.y && own.start < run.end)
                    .count()
    }

    pub fn contains(&self, cell: [i32; 2]) -> bool {
        !self.meeting(RowRun::cell(cell)).is_empty()
    }

    /// From the first cell of a row to its last.
    pub fn span(&self, y: i32) -> Option<Range<i32>> {
        let [first, end] = [y, y + 1].map(|y| self.0.partition_point(|run| run.y < y));
        (first < end).then(|| self.0[first].start..self.0[end - 1].end)
    }

    /// The empty runs between those of each row.
    pub fn gaps(&self) -> Self {
        let pairs = self.0.windows(2).filter(|pair| pair[0].y == pair[1].y);
        pairs.map(|pair| RowRun { y: pair[0].y, start: pair[0].end, end: pair[1].start }).collect()
    }

    pub fn with(&self, other: &Self) -> Self {
        let mut runs = [&self.0[..], &other.0].concat();
        runs.sort();
        runs.into_iter().collect()
    }

    pub fn without(&self, other: &Self) -> Self {
        let mut left = Vec::new();
        for &(mut run) in &self.0 {
            for cut in &other.0[other.meeting(run)] {
                left.push(RowRun { end: cut.start, ..run });
                run.start = cut.end;
            }
            left.push(run);
        }
        left.into_iter().filter(|run| run.start < run.end).collect()
    }
}

/// The ranges of Y and X that some layers cover.
pub(super) fn extent<'a>(layers: impl IntoIterator<Item = &'a PrintLayer>) -> [Range<i32>; 2] {
    let boxes = layers
        .into_iter()
        .flat_map(|layer| &layer.0)
        .map(|run| [run.y..run.y + 1, run.start..run.end]);
    boxes
        .reduce(|a, b| [0, 1].map(|i| a[i].start.min(b[i].start)..a[i].end.max(b[i].end)))
        .unwrap_or_default()
}
