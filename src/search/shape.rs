//! Measures of one generation, taken from its bits.

use crate::life::{CellIndex, Grid};

const BLOCK: usize = 4;

/// A set of cells, in rows of whole words.
pub(super) struct Shape {
    sides: [usize; 3],
    row_words: usize,
    words: Vec<u64>,
}

/// The number of cells in each block of 4³, or of 4² in 2D.
pub(super) struct Blocks {
    width: usize,
    counts: Vec<u8>,
}

/// Shares of a view.
#[derive(Clone, Copy, Debug)]
pub(super) struct Relief {
    /// What is covered.
    pub cover: f64,
    /// What lies on the world's wall.
    pub on_wall: f64,
    /// Of what is covered, the connected surface, as against speckle.
    pub surface: f64,
    /// Of what is covered, the dents and gaps.
    pub hollows: f64,
}

fn ones(words: impl Iterator<Item = u64>) -> f64 {
    words.map(|word| u64::from(word.count_ones())).sum::<u64>() as f64
}

impl Shape {
    pub fn live(grid: &Grid) -> Self {
        let sides = grid.size().sides().map(|side| side as usize);
        Self { sides, row_words: sides[0].div_ceil(64), words: grid.packed(0) }
    }

    /// The live and the dying cells, which is all that the eye sees.
    pub fn drawn(grid: &Grid) -> Self {
        let mut shape = Self::live(grid);
        for ages in (1..grid.plane_count()).map(|plane| grid.packed(plane)) {
            shape.words.iter_mut().zip(ages).for_each(|(any, age)| *any |= age);
        }
        shape
    }

    pub fn count(&self) -> f64 {
        ones(self.words.iter().copied())
    }

    /// The cells that differ in another shape, for each cell of this one.
    pub fn change_to(&self, other: &Self) -> f64 {
        ones(self.words.iter().zip(&other.words).map(|(a, b)| a ^ b)) / self.count().max(1.0)
    }

    /// The share of the cells' faces that touch another cell: 1 deep in a solid, 0 for dust.
    pub fn solidity(&self) -> f64 {
        let along_x = ones(self.words.iter().map(|word| word & word >> 1));
        let touching = |stride: usize| {
            ones(self.words.iter().zip(self.words.iter().skip(stride)).map(|(a, b)| a & b))
        };
        let axes = if self.sides[2] == 1 { 2.0 } else { 3.0 };
        (along_x + touching(self.row_words) + touching(self.row_words * self.sides[1]))
            / (axes * self.count().max(1.0))
    }

    /// The share of the outermost cells of a 3D world that it has. In 2D it is 0.
    pub fn on_walls(&self) -> f64 {
        let [width, height, depth] = self.sides;
        if depth == 1 {
            return 0.0;
        }
        let mut count = 0.0;
        for (number, row) in self.words.chunks(self.row_words).enumerate() {
            let (y, z) = (number % height, number / height);
            let is_on_wall = y == 0 || y + 1 == height || z == 0 || z + 1 == depth;
            let ends = [0, width - 1].map(|x| row[x / 64] >> (x % 64) & 1);
            count += if is_on_wall { ones(row.iter().copied()) } else { ones(ends.into_iter()) };
        }
        let inner: usize = self.sides.iter().map(|side| side.saturating_sub(2)).product();
        count / (width * height * depth - inner) as f64
    }

    pub fn blocks(&self) -> Blocks {
        let sides = self.sides.map(|side| side.div_ceil(BLOCK));
        // Each byte sums one block: the even blocks of a word in one sum, the odd in another.
        let mut sums = vec![[0_u64; 2]; self.row_words * sides[1] * sides[2]];
        for (z, layer) in self.words.chunks(self.row_words * self.sides[1]).enumerate() {
            for (y, row) in layer.chunks(self.row_words).enumerate() {
                let first = (z / BLOCK * sides[1] + y / BLOCK) * self.row_words;
                for ([even, odd], word) in sums[first..].iter_mut().zip(row) {
                    let pairs = word - (word >> 1 & 0x5555_5555_5555_5555);
                    let fours =
                        (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
                    *even += fours & 0x0f0f_0f0f_0f0f_0f0f;
                    *odd += fours >> 4 & 0x0f0f_0f0f_0f0f_0f0f;
                }
            }
        }
        let rows = sums.chunks(self.row_words);
        let counts = rows
            .flat_map(|row| (0..sides[0]).map(|x| (row[x / 16][x % 2] >> (x % 16 / 2 * 8)) as u8));
        Blocks { width: sides[0], counts: counts.collect() }
    }

    /// How much more the cells touch than a scatter in the same blocks would: 0 for noise, 1 for a solid.
    pub fn cohesion(&self, blocks: &Blocks) -> f64 {
        let block_cells: usize = self.sides.iter().map(|side| BLOCK.min(*side)).product();
        let chance = self.count() / (block_cells * blocks.occupied().max(1)) as f64;
        if chance < 1.0 { (self.solidity() - chance) / (1.0 - chance) } else { 1.0 }
    }

    /// For each row, the x of its first cell.
    fn depths(&self) -> impl Iterator<Item = Option<u32>> {
        self.words.chunks(self.row_words).map(|row| {
            let index = row.iter().position(|&word| word != 0)?;
            Some(index as u32 * 64 + row[index].trailing_zeros())
        })
    }

    /// The cells that are seen from the left.
    pub fn leftmost(&self) -> impl Iterator<Item = CellIndex> {
        let height = self.sides[1] as u32;
        (0..).zip(self.depths()).filter_map(move |(row, x)| Some([x?, row % height, row / height]))
    }

    /// The shape as it is seen from the left.
    pub fn relief(&self) -> Relief {
        let depths: Vec<Option<u32>> = self.depths().collect();
        let covered = depths.iter().flatten().count() as f64;
        let joined = |stride: usize| {
            let pairs = depths.iter().zip(depths.iter().skip(stride));
            pairs.filter(|(a, b)| a.zip(**b).is_some_and(|(a, b)| a.abs_diff(b) <= 1)).count()
        };
        let on_wall = depths.iter().flatten().filter(|&&depth| depth <= 1).count() as f64;
        let surface = (joined(1) + joined(self.sides[1])) as f64 / 2.0;
        // A convex body is nowhere further away than the line between two points beside it.
        let sunken = |stride: usize| {
            let beside = depths.iter().zip(depths.iter().skip(2 * stride));
            let is_sunken =
                |((before, after), here): &((&Option<u32>, &Option<u32>), &Option<u32>)| {
                    before
                        .zip(**after)
                        .is_some_and(|(a, b)| here.is_none_or(|here| 2 * here > a + b + 4))
                };
            beside.zip(depths.iter().skip(stride)).filter(is_sunken).count()
        };
        Relief {
            cover: covered / depths.len() as f64,
            surface: surface / covered.max(1.0),
            on_wall: on_wall / depths.len() as f64,
            hollows: (sunken(5) + sunken(5 * self.sides[1])) as f64 / 2.0 / covered.max(1.0),
        }
    }
}

impl Blocks {
    fn occupied(&self) -> usize {
        self.counts.iter().filter(|&&count| count > 0).count()
    }

    /// The share of the blocks that hold a cell.
    pub fn fill(&self) -> f64 {
        self.occupied() as f64 / self.counts.len() as f64
    }

    /// The share of the occupied blocks that are bare in the other, or the other way round.
    pub fn drift_to(&self, other: &Self) -> f64 {
        let pairs = self.counts.iter().zip(&other.counts);
        pairs.filter(|(a, b)| (**a > 0) != (**b > 0)).count() as f64
            / (self.occupied() + other.occupied()).max(1) as f64
    }

    /// The outline's length for each occupied block of a 2D world: 0 for a solid, 1 for islands.
    pub fn raggedness(&self) -> f64 {
        let pairs = |stride: usize| self.counts.iter().zip(self.counts.iter().skip(stride));
        let rims = |stride| pairs(stride).filter(|(a, b)| (**a > 0) != (**b > 0)).count();
        (rims(1) + rims(self.width)) as f64 / (4 * self.occupied()).max(1) as f64
    }
}
