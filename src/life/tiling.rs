//! Where each cell's bit lives in a plane of words.
//!
//! A row is whole words, and a layer is whole cache lines. A *tile* is a band of rows in one
//! layer: the unit that is stepped, skipped when empty, and handed to a thread.

use std::ops::Range;

use super::{
    Size,
    words::{LINE, row_and_layer_words},
};

/// A tile's working set should stay in the first-level cache.
const TILE_WORDS: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Tiling {
    pub size: Size,
    pub row_words: usize,
    pub layer_words: usize,
    pub band_rows: usize,
    pub bands: usize,
}

impl Tiling {
    pub fn new(size: Size) -> Self {
        let [row_words, layer_words] = row_and_layer_words(size.width(), size.height());
        let height = size.height() as usize;
        let band_rows = (TILE_WORDS / row_words).clamp(32, 64).min(height).next_multiple_of(LINE);
        Self { size, row_words, layer_words, band_rows, bands: height.div_ceil(band_rows) }
    }

    pub fn plane_words(&self) -> usize {
        self.layer_words * self.size.depth() as usize
    }

    pub fn tiles(&self) -> usize {
        self.bands * self.size.depth() as usize
    }

    #[inline]
    pub fn row(&self, y: u32, z: u32) -> Range<usize> {
        let start = z as usize * self.layer_words + y as usize * self.row_words;
        start..start + self.row_words
    }

    #[inline]
    pub fn tile_of(&self, y: u32, z: u32) -> usize {
        z as usize * self.bands + y as usize / self.band_rows
    }

    /// A tile's rows, and its layer.
    #[inline]
    pub fn tile_rows(&self, tile: usize) -> (Range<u32>, u32) {
        let top = tile % self.bands * self.band_rows;
        let bottom = (top + self.band_rows).min(self.size.height() as usize);
        (top as u32..bottom as u32, (tile / self.bands) as u32)
    }

    /// Where a tile's words start. One past the last tile, that is where they all end.
    #[inline]
    pub fn first_word(&self, tile: usize) -> usize {
        tile / self.bands * self.layer_words + tile % self.bands * self.band_rows * self.row_words
    }

    /// A tile's words, with the padding that ends a layer.
    #[inline]
    pub fn tile_words(&self, tile: usize) -> Range<usize> {
        let (rows, z) = self.tile_rows(tile);
        let start = self.row(rows.start, z).start;
        start..start + (rows.len() * self.row_words).next_multiple_of(LINE)
    }
}
