//! A 3D world that is its own mirror image in y or z stays so. Only its first half is worked out.

use super::Plan;
use crate::life::Grid;

/// The slices and the rows that must be worked out. The others mirror them.
#[derive(Clone, Copy)]
pub(super) struct Needed {
    pub slices: usize,
    pub rows: usize,
}

/// Whether the parts of some words read the same backwards. Most worlds fail at the first cell.
fn is_palindrome(words: &[u64], part: usize) -> bool {
    let parts = words.chunks_exact(part);
    parts.clone().take(parts.len() / 2).zip(parts.rev()).all(|(a, b)| a.iter().eq(b))
}

/// Copies the first `known` parts over their mirror images.
fn mirror(words: &mut [u64], part: usize, known: usize) {
    let (first, rest) = words.split_at_mut(known * part);
    for (to, from) in rest.chunks_exact_mut(part).rev().zip(first.chunks_exact(part)) {
        to.iter_mut().zip(from).for_each(|(to, from)| *to = *from);
    }
}

impl Needed {
    pub fn of(plan: &Plan, grid: &Grid) -> Self {
        let (live, row_words) = (&grid.planes[0], plan.tiling.row_words);
        let is_deep = !plan.tiling.size.is_flat();
        let half_if =
            |is_mirrored: bool, all: usize| if is_mirrored { all.div_ceil(2) } else { all };
        let mut layers = live.chunks_exact(plan.slice_words);
        Self {
            slices: half_if(is_deep && is_palindrome(live, plan.slice_words), plan.slices),
            rows: half_if(
                is_deep
                    && layers
                        .all(|layer| is_palindrome(&layer[..plan.rows * row_words], row_words)),
                plan.rows,
            ),
        }
    }

    pub fn complete(self, plan: &Plan, plane: &mut [u64]) {
        let row_words = plan.tiling.row_words;
        if self.rows < plan.rows {
            for layer in plane.chunks_exact_mut(plan.slice_words).take(self.slices) {
                mirror(&mut layer[..plan.rows * row_words], row_words, self.rows);
            }
        }
        if self.slices < plan.slices {
            mirror(plane, plan.slice_words, self.slices);
        }
    }
}
