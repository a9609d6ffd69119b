//! Hashes of a grid's cells that stay the same when a small pattern moves.

use fearless_simd::dispatch;

use super::{
    Bounds, CellIndex, Edges, Grid, Place, Tree, vectors,
    words::{scramble, span_mask},
};

/// Above this population a world is only hashed where it lies, which is far faster.
pub(super) const LARGEST_SPACESHIP: u64 = 1 << 15;

#[derive(Clone, Copy)]
pub(super) struct Fingerprint {
    /// A hash of the cells, taken from `origin`.
    pub shape: u64,
    /// A point that moves with the pattern.
    pub origin: Place,
    /// Whether a repeat of this shape elsewhere would be a spaceship.
    pub free: bool,
}

impl Fingerprint {
    pub fn of(grid: &Grid, edges: Edges) -> Self {
        let (shape, population) = hash_in_place(grid);
        let fixed = Self { shape, origin: [0; 3], free: false };
        if population > LARGEST_SPACESHIP {
            return fixed;
        }
        let planes = grid.planes.chunks(1).map(|plane| grid.words_of(plane).collect());
        let planes: Vec<Vec<(CellIndex, u64)>> = planes.collect();
        let origin = match (edges, bounds(&planes[0])) {
            (Edges::Wrap, Some(_)) => torus_origin(grid, &planes[0]),
            (Edges::Dead, Some(bounds)) if !bounds.touches_rim(grid.size()) => bounds.min,
            _ => return fixed,
        };
        Self {
            shape: hash_from(origin, grid.size().sides(), &planes),
            origin: origin.map(i128::from),
            free: true,
        }
    }

    pub fn of_tree(tree: &Tree) -> Self {
        let small = (tree.filling() <= LARGEST_SPACESHIP.into()).then(|| tree.extent()).flatten();
        let Some([origin, _]) = small else {
            return Self { shape: tree.hash(), origin: [0; 3], free: false };
        };
        let of_cell = |(at, state): (Place, u8)| {
            (0..3).fold(u64::from(state), |hash, axis| {
                scramble(hash).wrapping_add((at[axis] - origin[axis]) as u64)
            })
        };
        Self {
            shape: tree.cells().map(of_cell).map(scramble).fold(0, u64::wrapping_add),
            origin,
            free: true,
        }
    }

    /// A hash of the cells where they lie.
    pub fn exact(&self) -> u64 {
        self.origin.iter().fold(self.shape, |hash, &value| scramble(hash) ^ value as u64)
    }
}

/// Hashes and counts in one pass. An empty word adds nothing, so skipped tiles do not matter.
fn hash_in_place(grid: &Grid) -> (u64, u64) {
    const STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;
    dispatch!(vectors::level(), _simd => {
    let mut hash = 0_u64;
    let mut population = 0;
            for (number, plane) in grid.planes.iter().enumerate() {
                let mut cells = 0;
                for tile in grid.occupied_tiles() {
                    let mut key = scramble((tile * 16 + number + 1) as u64);
                    for &word in &plane[grid.tiling.tile_words(tile)] {
                        let mixed = (word ^ word >> 32).wrapping_mul(key | 1);
                        hash = hash.wrapping_add(mixed ^ mixed >> 29);
                        key = key.wrapping_add(STRIDE);
                        cells += u64::from(word.count_ones());
                    }
                }
                population += if number == 0 { cells } else { 0 };
            }
            (hash, population)
        })
}

fn bounds(words: &[(CellIndex, u64)]) -> Option<Bounds> {
    let boxes = words.iter().map(|&([x, y, z], bits)| Bounds {
        min: [x + bits.trailing_zeros(), y, z],
        max: [x + bits.ilog2(), y, z],
    });
    boxes.reduce(|a, b| Bounds {
        min: [0, 1, 2].map(|axis| a.min[axis].min(b.min[axis])),
        max: [0, 1, 2].map(|axis| a.max[axis].max(b.max[axis])),
    })
}

/// A wrapped world has no corner, so each axis starts where its profile of slices reads lowest.
fn torus_origin(grid: &Grid, words: &[(CellIndex, u64)]) -> CellIndex {
    let mut profiles = grid.size().sides().map(|side| vec![0_u32; side as usize]);
    for &([x, y, z], bits) in words {
        super::words::set_bits(bits).for_each(|bit| profiles[0][(x + bit) as usize] += 1);
        profiles[1][y as usize] += bits.count_ones();
        profiles[2][z as usize] += bits.count_ones();
    }
    profiles.map(|profile| least_rotation(&profile) as u32)
}

fn least_rotation(ring: &[u32]) -> usize {
    let mut first = 0;
    let mut second = 1;
    let mut matched = 0;
    while first.max(second).max(matched) < ring.len() {
        let at = |start: usize| ring[(start + matched) % ring.len()];
        if at(first) == at(second) {
            matched += 1;
            continue;
        }
        *(if at(first) > at(second) { &mut first } else { &mut second }) += matched + 1;
        second += usize::from(first == second);
        matched = 0;
    }
    first.min(second)
}

/// The hash is a sum of words times keys, so it does not matter how a move cuts rows into words.
fn hash_from(origin: CellIndex, sides: [u32; 3], planes: &[Vec<(CellIndex, u64)>]) -> u64 {
    let from_origin = |axis: usize, value: u32| match value.checked_sub(origin[axis]) {
        Some(ahead) => u64::from(ahead),
        None => u64::from(value + sides[axis] - origin[axis]),
    };
    let mut sum = 0_u128;
    for (plane, words) in planes.iter().enumerate() {
        for &([x, y, z], bits) in words {
            let row = scramble(from_origin(1, y) << 36 | from_origin(2, z) << 8 | plane as u64);
            let before = span_mask(x as usize / 64, 0, origin[0]);
            for part in [bits & before, bits & !before].into_iter().filter(|&part| part != 0) {
                let at = from_origin(0, x + part.trailing_zeros());
                let moved = u128::from(part >> part.trailing_zeros()) << (at % 64);
                for (word, half) in [(at / 64, moved as u64), (at / 64 + 1, (moved >> 64) as u64)] {
                    let key = scramble(row.wrapping_add(word + 1));
                    sum = sum.wrapping_add(u128::from(half) * u128::from(key));
                }
            }
        }
    }
    sum as u64 ^ (sum >> 64) as u64
}
