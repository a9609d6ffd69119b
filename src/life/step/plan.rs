//! All that can be worked out once for a size, a rule and edges.

use super::logic::Table;
use crate::life::{
    Edges, Grid, Neighbourhood, Rule, Site,
    tiling::Tiling,
    words::{LINE, Words, span_mask},
};

/// How a tile's neighbours are added up.
pub(super) enum Counting {
    /// The 3×3×3 block around each cell, summed along z, then x, then y.
    Block,
    /// The 3×3 square around each cell, summed along x, then y.
    Square,
    /// Up to twelve single neighbours: the y and z of those to the west, in line, and to the east.
    Listed([Vec<[i32; 2]>; 3]),
}

pub(super) struct Plan {
    pub tiling: Tiling,
    pub rule: Rule,
    pub edges: Edges,
    /// One that has limits.
    pub site: Option<Site>,
    pub counting: Counting,
    pub table: Table,
    /// A row's words, rounded up to a cache line: the room for one halo row.
    pub halo: usize,
    /// The words of one scratch plane: a tile between its halo rows, between two margins.
    pub scratch_words: usize,
    /// All ones in the scratch words that begin a row, from the start of the upper halo.
    pub row_starts: Words,
    /// The bits of a tile that are cells, for a whole band and for a layer's last.
    pub cells: [Words; 2],
    /// What a layer beyond a dead edge holds.
    pub nothing: Words,
}

impl Plan {
    pub fn new(tiling: Tiling, rule: Rule, edges: Edges) -> Self {
        let counting = match rule.neighbourhood() {
            Neighbourhood::Moore if tiling.size.is_flat() => Counting::Square,
            Neighbourhood::Moore => Counting::Block,
            other => Counting::Listed([-1, 0, 1].map(|column| {
                other
                    .offsets()
                    .filter(|offset| offset[0] == column)
                    .map(|[_, y, z]| [y, z])
                    .collect()
            })),
        };
        let row = tiling.row_words;
        let halo = row.next_multiple_of(LINE);
        let tile = tiling.tile_words(0).len();
        let cells = |band: usize| {
            let used = tiling.tile_rows(band).0.len() * row;
            let mask = |word| span_mask(word % row, 0, tiling.size.width());
            (0..tile).map(|word| if word < used { mask(word) } else { 0 }).collect()
        };
        let starts_row = |word: usize| (word + row - halo % row).is_multiple_of(row);
        Self {
            tiling,
            rule,
            edges,
            site: None,
            counting,
            table: Table::of(rule),
            halo,
            scratch_words: tile + 4 * halo,
            row_starts: (0..=tile + 2 * halo).map(|w| if starts_row(w) { !0 } else { 0 }).collect(),
            cells: [cells(0), cells(tiling.bands - 1)],
            nothing: Words::zeroed(tile + 2 * halo),
        }
    }

    /// The tiles that can hold a cell in the next generation, unless that is most of them.
    pub fn active_tiles(&self, grid: &Grid) -> Option<Vec<bool>> {
        let Tiling { bands, size, .. } = self.tiling;
        let flags = &grid.occupied;
        // In a busy world, finding the few tiles to skip costs more than it saves.
        let crowded = || flags.iter().filter(|&&flag| flag).count() * 2 > flags.len();
        if self.rule.birth().contains(0) || crowded() {
            return None;
        }
        let around = |at: usize, length: u32| {
            let edges = self.edges;
            (-1..=1).filter_map(move |step| edges.neighbour(at as u32, step, length))
        };
        let mut active = vec![false; flags.len()];
        for tile in grid.occupied_tiles() {
            for z in around(tile / bands, size.depth()) {
                for band in around(tile % bands, bands as u32) {
                    active[z as usize * bands + band as usize] = true;
                }
            }
        }
        Some(active)
    }
}
