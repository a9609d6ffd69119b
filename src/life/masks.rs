//! Grids of two states as sets of cells.

use std::sync::Arc;

use super::{ALIVE, Bounds, Grid, Size, words::span_mask};

impl Grid {
    /// The cells of a box.
    pub fn of_box(size: Size, Bounds { min, max }: Bounds) -> Self {
        Self::of_rows(size, |y, z| {
            let is_inside = (min[1]..=max[1]).contains(&y) && (min[2]..=max[2]).contains(&z);
            if is_inside { min[0]..max[0] + 1 } else { 0..0 }
        })
    }

    /// One span of cells in each row, by its y and z.
    pub(super) fn of_rows(size: Size, span: impl Fn(u32, u32) -> std::ops::Range<u32>) -> Self {
        let mut grid = Self::new(size);
        let mut editor = grid.edit();
        for (z, y) in (0..size.depth()).flat_map(|z| (0..size.height()).map(move |y| (z, y))) {
            let xs = span(y, z);
            if !xs.is_empty() {
                editor.fill([xs.start, y, z], xs.len() as u32, ALIVE);
            }
        }
        grid
    }

    pub(super) fn full(size: Size) -> Self {
        Self::of_rows(size, |_, _| 0..size.width())
    }

    /// The live cells alone.
    pub fn live(&self) -> Self {
        Self { states: 2, planes: self.planes[..1].to_vec(), ..self.clone() }
    }

    /// Changes each word of each plane by the same word of another grid's live cells.
    pub(super) fn mix(&mut self, other: &Self, mix: impl Fn(usize, u64, u64) -> u64) {
        debug_assert_eq!(self.size(), other.size());
        for (number, plane) in self.planes.iter_mut().enumerate() {
            let words = Arc::make_mut(plane).iter_mut().zip(other.planes[0].iter());
            words.for_each(|(word, &other)| *word = mix(number, *word, other));
        }
        let tiles = 0..self.tiling.tiles();
        let has_cells = |tile| {
            let mut planes = self.planes.iter();
            planes.any(|plane| plane[self.tiling.tile_words(tile)].iter().any(|&word| word != 0))
        };
        self.occupied = Arc::new(tiles.map(has_cells).collect());
    }

    /// The cells that are also alive in another grid of this size, if there is one.
    pub fn within<'a>(mut self, other: impl Into<Option<&'a Self>>) -> Self {
        if let Some(other) = other.into() {
            self.mix(other, |_, own, other| own & other);
        }
        self
    }

    /// The cells that are not alive in another grid of this size, if there is one.
    pub fn without<'a>(mut self, other: impl Into<Option<&'a Self>>) -> Self {
        if let Some(other) = other.into() {
            self.mix(other, |_, own, other| own & !other);
        }
        self
    }

    /// These cells, with the live ones of another grid of this size.
    pub fn with<'a>(mut self, other: impl Into<Option<&'a Self>>) -> Self {
        if let Some(other) = other.into() {
            self.mix(
                other,
                |plane, own, other| if plane == 0 { own | other } else { own & !other },
            );
        }
        self
    }

    /// The live cells whose lower or higher face along an axis touches no live cell of `cover`.
    pub fn bare_faces(&self, cover: &Self, axis: usize, higher: bool) -> Self {
        let (size, step) = (self.size(), if higher { 1 } else { -1 });
        let mut bare = Self::new(size);
        let mut editor = bare.edit();
        for (y, z) in self.occupied_rows() {
            let mut beside = [0, y, z].map(i128::from);
            beside[axis] += if axis == 0 { 0 } else { step };
            let row = size.index_of(beside).map_or(&[][..], |[_, y, z]| cover.row(0, y, z));
            let word = |index: usize| row.get(index).copied().unwrap_or(0);
            for (index, &own) in self.row(0, y, z).iter().enumerate() {
                let covered = match (axis, higher) {
                    (0, true) => word(index) >> 1 | word(index + 1) << 63,
                    (0, false) => word(index) << 1 | word(index.wrapping_sub(1)) >> 63,
                    _ => word(index),
                };
                let bits = own & !covered & span_mask(index, 0, size.width());
                if bits != 0 {
                    editor.mark(0, [index as u32 * 64, y, z], bits);
                }
            }
        }
        bare
    }

    /// The live cells, stretched to another size. They keep their mirror symmetries.
    pub fn stretched(&self, size: Size) -> Self {
        let [xs, ys, zs] =
            [0, 1, 2].map(|axis| nearest(self.size().sides()[axis], size.sides()[axis]));
        let mut stretched = Self::new(size);
        let mut editor = stretched.edit();
        let spans: Vec<_> = (0..self.size().width())
            .map(|x| xs.partition_point(|&from| from < x)..xs.partition_point(|&from| from <= x))
            .collect();
        for (z, &from_z) in (0..).zip(&zs) {
            for (y, &from_y) in (0..).zip(&ys) {
                let live = self.live_in_row(from_y, from_z).map(|x| &spans[x as usize]);
                for span in live.filter(|span| !span.is_empty()) {
                    editor.fill([span.start as u32, y, z], span.len() as u32, ALIVE);
                }
            }
        }
        stretched
    }
}

/// For each of `to` cells along a side, the nearest of `from` cells. A tie goes to the middle.
fn nearest(from: u32, to: u32) -> Vec<u32> {
    let in_first_half =
        |at: u32| ((2 * u64::from(at) + 1) * u64::from(from) / (2 * u64::from(to))) as u32;
    (0..to)
        .map(
            |at| {
                if 2 * at < to { in_first_half(at) } else { from - 1 - in_first_half(to - 1 - at) }
            },
        )
        .collect()
}
