//! How the kernel reaches its words: views as vectors, scratch planes, and halo rows.

use std::{mem, ops::Range};

use super::plan::Plan;
use crate::life::tiling::Tiling;

/// A run of tiles, with the parts of the output that belong to them.
pub(super) struct Batch<'a> {
    pub tiles: Range<usize>,
    pub live: &'a mut [u64],
    pub ages: Vec<&'a mut [u64]>,
    pub occupied: &'a mut [bool],
}

#[derive(Clone, Copy)]
pub(super) struct Work<'a> {
    pub plan: &'a Plan,
    /// The part of the live plane from word `first` on.
    pub source: &'a [u64],
    pub first: usize,
    /// The tiles that need work, if not all do.
    pub active: Option<&'a [bool]>,
}

impl<'a> Work<'a> {
    #[inline(always)]
    pub fn from(self, word: usize) -> &'a [u64] {
        &self.source[word - self.first..]
    }

    /// A tile where it lies, if what is round it there can stand for a scratch plane's halos.
    #[inline(always)]
    pub fn in_place(self, tile: usize) -> Option<&'a [u64]> {
        let Plan { tiling, halo, scratch_words, .. } = self.plan;
        let band = tile % tiling.bands;
        let start = tiling.tile_words(tile).start.checked_sub(self.first + 2 * halo)?;
        self.source
            .get(start..start + scratch_words)
            .filter(|_| band > 0 && band + 1 < tiling.bands)
    }
}

impl<'a> Batch<'a> {
    pub fn borrowed(&mut self) -> Batch<'_> {
        let ages = self.ages.iter_mut().map(|plane| &mut **plane).collect();
        Batch { tiles: self.tiles.clone(), live: self.live, ages, occupied: self.occupied }
    }

    /// Cuts off the tiles before this one.
    pub fn cut(&mut self, tile: usize, tiling: &Tiling) -> Self {
        fn take<'a, T>(slice: &mut &'a mut [T], count: usize) -> &'a mut [T] {
            let (head, tail) = mem::take(slice).split_at_mut(count);
            *slice = tail;
            head
        }
        let tiles = mem::replace(&mut self.tiles.start, tile)..tile;
        let words = tiling.first_word(tile) - tiling.first_word(tiles.start);
        Self {
            live: take(&mut self.live, words),
            ages: self.ages.iter_mut().map(|plane| take(plane, words)).collect(),
            occupied: take(&mut self.occupied, tiles.len()),
            tiles,
        }
    }
}

/// `count` vectors that start at word `at`. Equal lengths let the compiler drop bounds checks.
#[inline(always)]
pub(super) fn view<const N: usize>(words: &[u64], at: usize, count: usize) -> &[[u64; N]] {
    &words[at..].as_chunks().0[..count]
}

#[inline(always)]
pub(super) fn view_mut<const N: usize>(
    words: &mut [u64],
    at: usize,
    count: usize,
) -> &mut [[u64; N]] {
    &mut words[at..].as_chunks_mut().0[..count]
}

/// Cuts `K` planes off the front of the scratch memory.
#[inline(always)]
pub(super) fn planes<'a, const K: usize>(
    scratch: &mut &'a mut [u64],
    words: usize,
) -> [&'a mut [u64]; K] {
    std::array::from_fn(|_| {
        let (plane, rest) = mem::take(scratch).split_at_mut(words);
        *scratch = rest;
        plane
    })
}

/// Calls `copy` with each stretch of rows that a tile reads, and the scratch word where it goes.
/// It gets the words of the layers before, at and after the tile's.
#[inline(always)]
pub(super) fn gather(work: Work, tile: usize, mut copy: impl FnMut([&[u64]; 3], usize)) {
    let plan = work.plan;
    let tiling = &plan.tiling;
    let row = plan.tiling.row_words;
    let [_, height, depth] = tiling.size.sides();
    let (rows, z) = tiling.tile_rows(tile);
    let layers = [plan.edges.neighbour(z, -1, depth), Some(z), plan.edges.neighbour(z, 1, depth)];
    // Rows are numbered from the upper halo here. Halo rows inside the layer join the tile's own.
    let top = u32::from(rows.start > 0);
    let bottom = u32::from(rows.end < height);
    let count = rows.len() as u32;
    let stretches = [
        (0..1 - top, plan.edges.neighbour(0, -1, height)),
        (1 - top..count + 1 + bottom, Some(rows.start - top)),
        (count + 1 + bottom..count + 2, plan.edges.neighbour(height - 1, 1, height)),
    ];
    for (ys, from) in stretches {
        if ys.is_empty() {
            continue;
        }
        let mut words = [&plan.nothing[..ys.len() * row]; 3];
        for (words, layer) in words.iter_mut().zip(layers) {
            if let (Some(y), Some(z)) = (from, layer) {
                *words = &work.from(tiling.row(y, z).start)[..ys.len() * row];
            }
        }
        copy(words, 2 * plan.halo + ys.start as usize * row - row);
    }
}

/// A scratch plane, seen with its neighbours in x.
pub(super) struct Across<'a, const N: usize> {
    pub middle: &'a [[u64; N]],
    pub before: &'a [[u64; N]],
    pub after: &'a [[u64; N]],
    pub row_end: &'a [[u64; N]],
    pub row_start: &'a [[u64; N]],
    pub starts: &'a [[u64; N]],
    pub ends: &'a [[u64; N]],
    pub last_bit: u32,
}

impl<'a, const N: usize> Across<'a, N> {
    #[inline(always)]
    pub fn new(plan: &'a Plan, plane: &'a [u64], count: usize) -> Self {
        Self::from(plan, plane, 0, count)
    }

    /// Of the tile's own rows, without the halos.
    #[inline(always)]
    pub fn inner(plan: &'a Plan, plane: &'a [u64], count: usize) -> Self {
        Self::from(plan, plane, plan.halo, count)
    }

    #[inline(always)]
    fn from(plan: &'a Plan, plane: &'a [u64], skipped: usize, count: usize) -> Self {
        let at = plan.halo + skipped;
        let far = plan.tiling.row_words - 1;
        Self {
            middle: view(plane, at, count),
            before: view(plane, at - 1, count),
            after: view(plane, at + 1, count),
            row_end: view(plane, at + far, count),
            row_start: view(plane, at - far, count),
            starts: view(&plan.row_starts, skipped, count),
            ends: view(&plan.row_starts, skipped + 1, count),
            last_bit: (plan.tiling.size.width() - 1) % 64,
        }
    }
}
