//! All that can be worked out once for a size, a wide neighbourhood and edges.

use crate::life::{Edges, Neighbourhood, Outline, tiling::Tiling};

/// The rows whose strips are made together. They should stay in the first-level cache.
const BAND_CELLS: usize = 2048;

/// How the columns around a cell are added up.
pub(super) enum Summing {
    /// A running sum down the rows, and then the difference of two sums from a row's start.
    Cube,
    Taps(Taps),
}

pub(super) struct Taps {
    /// For each different strip, the places in the columns that add up to it.
    pub strips: Vec<Vec<usize>>,
    /// The places in the strips that add up to a total.
    pub shifts: Vec<usize>,
}

pub(in crate::life) struct Plan {
    pub(in crate::life::step) tiling: Tiling,
    pub(in crate::life::step) neighbourhood: Neighbourhood,
    pub(in crate::life::step) edges: Edges,
    pub(super) most: u32,
    pub(super) slices: usize,
    pub(super) slice_words: usize,
    /// The rows of a slice.
    pub(super) rows: usize,
    /// The range along x, down a slice's rows, and across the slices.
    pub(super) ranges: [usize; 3],
    /// For each layer of columns, the runs of slices that it adds up, counted from its own.
    pub(super) columns: Vec<Vec<[i32; 2]>>,
    pub(super) summing: Summing,
    /// The highest number in a column, or in a strip that is made of taps.
    pub(super) highest_part: usize,
    /// The lanes of a row of columns, and those of a layer of them with its halo rows.
    pub(super) row_lanes: usize,
    pub(super) layer_lanes: usize,
    /// The lanes before the cells in a row of a strip, and those of the whole row.
    pub(super) margin: usize,
    pub(super) pitch: usize,
    pub(super) band_rows: usize,
}

impl Plan {
    pub(in crate::life) fn new(tiling: Tiling, neighbourhood: Neighbourhood, edges: Edges) -> Self {
        let size = tiling.size;
        let [_, height, depth] = size.sides().map(|side| side as usize);
        let [across, down, deep] = neighbourhood.ranges_in(size).map(|range| range as usize);
        let (slices, slice_words, rows, ranges) = if size.is_flat() {
            (height, tiling.row_words, 1, [across, 0, down])
        } else {
            (depth, tiling.layer_words, height, [across, down, deep])
        };
        let row_lanes = tiling.row_words * 64;
        // An odd number of cache lines keeps the layers out of each other's way in the cache.
        let layer_lanes = ((rows + 2 * ranges[1]) * row_lanes) | 64;
        let mut columns = Vec::new();
        let mut highest_part = 2 * ranges[2] + 1;
        let margin = (across + 1).next_multiple_of(64);
        let (pitch, band_rows) =
            (row_lanes + 2 * margin, (BAND_CELLS / row_lanes).clamp(1, 16).min(rows));
        // A small square is a few loads of bytes, which beat the sums from a row's start.
        let is_small_square = size.is_flat() && neighbourhood.range() <= 7;
        let summing = if neighbourhood.outline() == Outline::Cube && !is_small_square {
            columns.push(vec![[-(ranges[2] as i32), ranges[2] as i32]]);
            Summing::Cube
        } else {
            let strip = |x: usize| {
                let mut cells = 0;
                let tap = |row: usize| {
                    let offsets = [x, row.abs_diff(ranges[1])].map(|offset| offset as u32);
                    let runs: Vec<_> =
                        neighbourhood.runs(offsets, ranges[2] as u32, size.is_flat()).collect();
                    if runs.is_empty() {
                        return None;
                    }
                    cells += runs.iter().map(|[from, to]| (to - from + 1) as usize).sum::<usize>();
                    let layer =
                        columns.iter().position(|known| *known == runs).unwrap_or_else(|| {
                            columns.push(runs);
                            columns.len() - 1
                        });
                    Some(layer * layer_lanes + row * row_lanes)
                };
                let taps = (0..=2 * ranges[1]).filter_map(tap).collect();
                highest_part = highest_part.max(cells);
                taps
            };
            let at_distances: Vec<Vec<usize>> = (0..=across).map(strip).collect();
            let mut strips = at_distances.clone();
            strips.dedup();
            let shift = |x: usize| {
                let strip = strips
                    .iter()
                    .position(|known| *known == at_distances[x.abs_diff(across)])
                    .unwrap_or(0);
                strip * band_rows * pitch + margin - across + x
            };
            Summing::Taps(Taps { shifts: (0..=2 * across).map(shift).collect(), strips })
        };
        Self {
            tiling,
            neighbourhood,
            edges,
            most: neighbourhood.most_in(size),
            slices,
            slice_words,
            rows,
            ranges,
            columns,
            summing,
            highest_part,
            row_lanes,
            layer_lanes,
            margin,
            pitch,
            band_rows,
        }
    }

    /// The place along an axis of this length that a place beyond its ends stands for.
    #[inline(always)]
    pub(super) fn inside(&self, at: isize, length: usize) -> Option<usize> {
        match usize::try_from(at) {
            Ok(at) if at < length => Some(at),
            _ if self.edges == Edges::Wrap => Some(at.rem_euclid(length as isize) as usize),
            _ => None,
        }
    }

    /// Whether a byte can hold every column and strip.
    pub(super) fn has_small_parts(&self) -> bool {
        self.highest_part <= u8::MAX.into() && self.most < u16::MAX.into()
    }

    /// About the memory that one thread takes for its sums.
    pub(in crate::life) fn scratch_bytes(&self) -> u64 {
        let strips = if let Summing::Taps(taps) = &self.summing { taps.strips.len() } else { 8 };
        let lanes = self.columns.len() as u64 * self.layer_lanes as u64
            + (strips * self.band_rows) as u64 * self.pitch as u64;
        lanes
            * if self.has_small_parts() {
                1
            } else if self.most < u16::MAX.into() {
                2
            } else {
                4
            }
    }
}
