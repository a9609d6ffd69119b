//! Random starts. A seed's world may never change, so neither may the arithmetic here.

use std::{array, fmt, ops::Range, str::FromStr, sync::Arc};

use noise::{NoiseFn, Perlin};
use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;

use super::{
    ALIVE, Description, Grid, Size, Symmetries, Symmetry, buildings, shoal,
    words::{scramble, set_bits, span_mask},
};

/// The part of a world that a random start fills.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    Whole,
    /// A cube of this side in the middle.
    Centre(u32),
    /// Lanes of large spaceships, for the preset `tank`. Clumping and symmetry do nothing to them.
    Shoal,
    /// Upright boxes on the ground, until they fill the share. Clumping and symmetry do nothing.
    Building,
}

impl FromStr for Region {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "whole" => Ok(Self::Whole),
            "shoal" => Ok(Self::Shoal),
            "building" => Ok(Self::Building),
            side => side
                .parse()
                .ok()
                .filter(|&side| side > 0)
                .map(Self::Centre)
                .ok_or("it must be a side from 1 up, whole, building or shoal"),
        }
    }
}

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole => f.write_str("whole"),
            Self::Centre(side) => side.fmt(f),
            Self::Shoal => f.write_str("shoal"),
            Self::Building => f.write_str("building"),
        }
    }
}

/// A random start. Equal soups give equal cells on every platform, thread count and release.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Soup {
    /// The share of the region's cells that start alive, from 0 to 100.
    pub percent: f64,
    /// Picks one world among all those with this percentage.
    pub seed: u64,
    /// The width of clumps in cells, or `None` for an even scatter.
    pub clumping: Option<f64>,
    pub region: Region,
    /// What leaves the start as it is. Turns narrow the region to a square or a cube.
    pub symmetry: Symmetries,
}

/// Chances are whole numbers out of this.
const CERTAIN: u64 = 1 << 32;

impl Soup {
    /// An even scatter over the whole world.
    pub fn new(percent: f64, seed: u64) -> Self {
        Self { percent, seed, clumping: None, region: Region::Whole, symmetry: Symmetries::None }
    }

    /// It leaves out what goes without saying.
    pub fn description(&self) -> Description {
        Description {
            spawn: Some(self.percent),
            seed: Some(self.seed),
            clumping: self.clumping,
            region: Some(self.region).filter(|&region| region != Region::Whole),
            symmetry: Some(self.symmetry).filter(|&symmetry| symmetry != Symmetries::None),
            ..Description::default()
        }
    }

    /// The first cell and the sides of the box that it fills.
    pub(super) fn region_in(&self, size: Size) -> ([u32; 3], [u32; 3]) {
        let asked = size.sides().map(|side| match self.region {
            Region::Centre(inner) => inner.min(side),
            _ => side,
        });
        let members = self.symmetry.members(size.is_flat());
        let sides = members.iter().fold(asked, |sides, member| member.fit(sides));
        (array::from_fn(|axis| (size.sides()[axis] - sides[axis]) / 2), sides)
    }

    pub fn grid(&self, size: Size) -> Grid {
        match self.region {
            Region::Shoal => return shoal::grid(size, self.percent, self.seed),
            Region::Building => return buildings::grid(size, self.percent, self.seed),
            Region::Whole | Region::Centre(_) => {}
        }
        let members = self.symmetry.members(size.is_flat());
        let (corner, sides) = self.region_in(size);
        let region = array::from_fn(|axis| corner[axis]..corner[axis] + sides[axis]);
        // Only the least cell of each set is read, and that lies before the middle of a mirrored axis.
        let is_mirrored = |axis| members.contains(&Symmetry::mirror(axis));
        let read = array::from_fn(|axis| {
            corner[axis]
                ..corner[axis]
                    + if is_mirrored(axis) { sides[axis].div_ceil(2) } else { sides[axis] }
        });
        let scattered = self.scattered(size, region, read);
        if members.len() == 1 { scattered } else { symmetric(&scattered, &members, corner, sides) }
    }

    fn scattered(&self, size: Size, region: [Range<u32>; 3], read: [Range<u32>; 3]) -> Grid {
        let share = (self.percent / 100.0).clamp(0.0, 1.0);
        let clumped = share > 0.0 && share < 1.0 && !region.iter().any(Range::is_empty);
        let scale = self.clumping.filter(|&scale| clumped && scale > 0.0);
        let clumps = scale.map(|scale| Clumps::new(self.seed, scale, share, &region));
        let chance = (share * CERTAIN as f64) as u64;

        let mut grid = Grid::new(size);
        let tiling = grid.tiling;
        let [xs, ys, zs] = &read;
        let fill_row = |row: &mut [u64], y: u32, z: u32| {
            let key = scramble(self.seed) ^ scramble(u64::from(z) << 32 | u64::from(y));
            let mut random = Xoshiro256PlusPlus::seed_from_u64(key);
            for (index, word) in row.iter_mut().enumerate() {
                let inside = span_mask(index, xs.start, xs.end);
                *word = match &clumps {
                    None => inside & random_word(&mut random, chance),
                    Some(clumps) => set_bits(inside).fold(0, |word, bit| {
                        let chance = clumps.share([index as u32 * 64 + bit, y, z]) * CERTAIN as f64;
                        word | u64::from(random.next_u64() >> 32 < chance as u64) << bit
                    }),
                };
            }
        };
        let layers = Arc::make_mut(&mut grid.planes[0]).par_chunks_mut(tiling.layer_words);
        let flags = Arc::make_mut(&mut grid.occupied).par_chunks_mut(tiling.bands);
        let wanted = layers.zip(flags).enumerate().filter(|(z, _)| zs.contains(&(*z as u32)));
        wanted.for_each(|(z, (layer, flags))| {
            let bands = layer.par_chunks_mut(tiling.band_rows * tiling.row_words);
            bands.zip(flags).enumerate().for_each(|(band, (words, occupied))| {
                let rows = tiling.tile_rows(band).0.zip(words.chunks_mut(tiling.row_words));
                for (y, row) in rows.filter(|(y, _)| ys.contains(y)) {
                    fill_row(row, y, z as u32);
                    *occupied = true;
                }
            });
        });
        grid
    }
}

/// Each set of cells that the symmetries carry into each other follows the least of them.
fn symmetric(scattered: &Grid, members: &[Symmetry], corner: [u32; 3], sides: [u32; 3]) -> Grid {
    let mut grid = Grid::new(scattered.size());
    let mut editor = grid.edit();
    for cell in scattered.live_cells() {
        let within: [u32; 3] = array::from_fn(|axis| cell[axis] - corner[axis]);
        let images = members.iter().map(|member| member.of_cell(within, sides));
        if images.clone().all(|image| within <= image) {
            images
                .for_each(|image| editor.fill(array::from_fn(|i| image[i] + corner[i]), 1, ALIVE));
        }
    }
    grid
}

impl fmt::Display for Soup {
    /// Such as `spawn=12 seed=7 region=10`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.description().pairs().join(" "))
    }
}

impl FromStr for Soup {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut start = Description::default();
        for word in text.split_whitespace() {
            start.set_pair(word)?;
        }
        let soup = start.soup().filter(|_| start == start.of_soup_only());
        soup.ok_or_else(|| format!("{text:?} is not a random start, such as spawn=12 seed=7"))
    }
}

/// Compares 64 random numbers with `chance` at once, a binary digit at a time.
#[inline]
pub(crate) fn random_word(random: &mut Xoshiro256PlusPlus, chance: u64) -> u64 {
    if chance >= CERTAIN {
        return !0;
    }
    let mut below = 0;
    let mut undecided = !0_u64;
    // Eight digits settle most words, and testing less often keeps the branch predictable.
    for byte in (chance as u32).to_be_bytes() {
        for place in (0..8).rev() {
            let digit = u64::from(byte >> place & 1).wrapping_neg();
            let differs = undecided & random.next_u64();
            below |= differs & digit;
            undecided ^= differs;
        }
        if undecided == 0 {
            break;
        }
    }
    below
}

/// A share of live cells that follows coherent noise, and averages to the one asked for.
struct Clumps {
    noise: Perlin,
    scale: f64,
    level: f64,
}

impl Clumps {
    const SAMPLES: u64 = 1 << 15;

    fn new(seed: u64, scale: f64, share: f64, region: &[Range<u32>; 3]) -> Self {
        let noise = Perlin::new(scramble(seed) as u32);
        let mut clumps = Self { noise, scale: scale.max(1.0), level: 0.0 };
        let sample = |index: u64| {
            clumps.height([0, 1, 2].map(|axis| {
                let along = scramble(index * 3 + axis as u64) % region[axis].len() as u64;
                region[axis].start + along as u32
            }))
        };
        let heights: Vec<f64> = (0..Self::SAMPLES).map(sample).collect();
        let mut low = -2.0;
        let mut high = 2.0;
        for _ in 0..32 {
            clumps.level = (low + high) / 2.0;
            let total: f64 = heights.iter().map(|&height| clumps.share_at(height)).sum();
            *(if total > share * Self::SAMPLES as f64 { &mut low } else { &mut high }) =
                clumps.level;
        }
        clumps
    }

    fn height(&self, cell: [u32; 3]) -> f64 {
        // Perlin noise is zero on whole coordinates, so keep off them.
        self.noise.get(cell.map(|value| f64::from(value) / self.scale + 0.37))
    }

    fn share_at(&self, height: f64) -> f64 {
        ((height - self.level) * 1.5).clamp(0.0, 1.0)
    }

    fn share(&self, cell: [u32; 3]) -> f64 {
        self.share_at(self.height(cell))
    }
}
