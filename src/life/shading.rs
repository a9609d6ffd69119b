//! How every live cell is doing, for those who draw or export a world.

use super::{
    ALIVE, CellIndex, Counts, Grid, Health, Palette, Rule, Universe,
    shapes::neighbours_in,
    step::{Sieve, Stepper, sift},
};

/// Under a wide rule, each health has this many shades.
const SHADES_A_HEALTH: u32 = 5;
const PLANES: usize = 4;
/// From afar, a shade says how many cells lie there.
const DENSEST: Shade = 15;
/// The share of the neighbourhood that a shade of too few or too many spans.
const SHADE_WIDTH: f64 = 0.022;
const HEALTHS: [Health; 3] = [Health::Lonely, Health::Surviving, Health::Crowded];

/// One of at most 27 colours of a live cell. Under a rule of range 1 it is the neighbour count.
pub type Shade = u8;

/// The shade and the health of each live cell of one generation.
pub struct Shading {
    world: Universe,
    /// Under a wide rule, the bits of each cell's shade, lowest first.
    planes: Vec<Grid>,
}

impl Rule {
    pub fn health_of_shade(self, shade: Shade) -> Health {
        if Shading::plane_count(self) > 0 {
            HEALTHS[(usize::from(shade) / SHADES_A_HEALTH as usize).min(2)]
        } else {
            self.health(shade.into())
        }
    }

    /// The shade of a live cell with `count` neighbours, where at most `most` can occur.
    pub fn shade(self, count: u32, most: u32) -> Shade {
        if !self.neighbourhood.is_wide() {
            return count.min(most) as Shade;
        }
        let last = SHADES_A_HEALTH - 1;
        let [from, to] = self.nearest_survival(count).unwrap_or_default();
        let gap = count.clamp(from, to).abs_diff(count).saturating_sub(1);
        let steps = ((f64::from(gap) / (SHADE_WIDTH * f64::from(most)).max(1.0)) as u32).min(last);
        let health = self.health(count);
        let within = match health {
            Health::Lonely => last - steps,
            Health::Surviving => {
                (count - from) * SHADES_A_HEALTH / (to.min(most).saturating_sub(from) + 1)
            }
            Health::Crowded => steps,
        };
        (health as u32 * SHADES_A_HEALTH + within.min(last)) as Shade
    }
}

impl Palette {
    pub fn of_shades(self, world: &Universe) -> Vec<[u8; 3]> {
        let (rule, most) = (world.rule(), world.most_neighbours());
        if Shading::plane_count(rule) == 0 {
            return (0..=most).map(|count| self.of_count(rule, count, most)).collect();
        }
        (0..3 * SHADES_A_HEALTH as Shade).map(|shade| self.of_wide_shade(shade)).collect()
    }

    /// The colours of the shades of [`Shading::of_densities`].
    pub fn of_densities(self) -> Vec<[u8; 3]> {
        (0..=DENSEST).map(|shade| self.of_density(f32::from(shade) / f32::from(DENSEST))).collect()
    }

    pub(super) fn of_wide_shade(self, shade: Shade) -> [u8; 3] {
        let (health, step) =
            (u32::from(shade) / SHADES_A_HEALTH, u32::from(shade) % SHADES_A_HEALTH);
        self.along(HEALTHS[health as usize], step as f32 / (SHADES_A_HEALTH - 1) as f32)
    }
}

impl Shading {
    /// Under a wide rule this takes about two steps, and a grid for each plane.
    pub fn of(world: &Universe) -> Self {
        let rule = world.rule();
        let mut planes = Vec::new();
        let edges = world.edges().of_a_box();
        if rule.has_shapes() {
            let shade = |square| {
                rule.health_in(square) as u32 * SHADES_A_HEALTH + neighbours_in(square) / 2
            };
            let plane = |bit| {
                Stepper::sifted(
                    world.grid(),
                    Rule::sieve(|square| shade(square) >> bit & 1 == 1),
                    edges,
                )
            };
            planes = (0..PLANES).map(plane).collect();
        } else if rule.is_wide() {
            let most = world.most_neighbours();
            let mut runs: Vec<(Shade, [u32; 2])> = Vec::new();
            for count in 0..=most {
                match (rule.shade(count, most), runs.last_mut()) {
                    (shade, Some((open, [_, to]))) if shade == *open => *to = count,
                    (shade, _) => runs.push((shade, [count; 2])),
                }
            }
            let sieve = |bit: usize| {
                let with_bit = runs.iter().filter(|(shade, _)| shade >> bit & 1 == 1);
                Sieve::new(with_bit.map(|(_, run)| *run), Counts::default().runs(), most)
            };
            let sieves: Vec<_> = (0..PLANES).map(sieve).collect();
            planes = sift(world.grid(), rule.neighbourhood, edges, &sieves);
        }
        Self { world: world.clone(), planes }
    }

    /// For a world whose cells each stand for so many others, row by row.
    pub fn of_densities(world: &Universe, densities: &[f32]) -> Self {
        let densest = densities.iter().copied().fold(0.0, f32::max);
        let mut planes = vec![Grid::new(world.size()); PLANES];
        let mut editors: Vec<_> = planes.iter_mut().map(Grid::edit).collect();
        for (cell, cells) in
            world.size().indices().zip(densities).filter(|(_, cells)| **cells > 0.0)
        {
            let shade = ((cells / densest).sqrt() * f32::from(DENSEST)) as u64;
            super::set_bits(shade).for_each(|bit| editors[bit as usize].fill(cell, 1, ALIVE));
        }
        Self { world: world.clone(), planes }
    }

    /// The number of [`planes`](Self::planes) under a rule.
    pub fn plane_count(rule: Rule) -> usize {
        if rule.is_wide() || rule.has_shapes() { PLANES } else { 0 }
    }

    /// The bits of each cell's shade, lowest first. There are none at range 1, where the cells
    /// around are quicker to read than planes would be.
    pub fn planes(&self) -> &[Grid] {
        &self.planes
    }

    pub fn shade(&self, cell: CellIndex) -> Shade {
        match &self.planes[..] {
            [] => self.world.neighbours(cell) as Shade,
            planes => planes.iter().rev().fold(0, |shade, plane| shade << 1 | plane.get(cell)),
        }
    }

    pub fn health(&self, cell: CellIndex) -> Health {
        self.world.rule().health_of_shade(self.shade(cell))
    }

    /// Whether a cell has too many neighbours, but only just.
    pub fn is_barely_crowded(&self, cell: CellIndex) -> bool {
        let shade = self.shade(cell);
        self.world.rule().health_of_shade(shade) == Health::Crowded
            && self.world.rule().health_of_shade(shade.saturating_sub(1)) == Health::Surviving
    }
}
