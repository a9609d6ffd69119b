//! The random starts of a search. A seed's soups may never change, so neither may anything here.

use std::array;

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::blobs;
use crate::life::{ALIVE, Cell, Rule, Size, Symmetries, Symmetry, random_word, scramble, set_bits};

/// An endless series of small random starts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Soups {
    pub rule: Rule,
    pub is_flat: bool,
    pub seed: u64,
    /// Their symmetry. With `None` each draws its own, and also its size and density if not given.
    pub symmetry: Option<Symmetries>,
    /// Their side: by default 16 in 2D, and 8 in 3D.
    pub region: Option<u32>,
    /// The share of cells that start alive: by default 50 in 2D, and 30 in 3D.
    pub percent: Option<f64>,
}

impl Soups {
    /// In 2D, the soups of Catagolue. In 3D, ones of any symmetry, which give far more spaceships.
    /// Under a rule with a range, hollow eggs.
    pub fn new(rule: Rule, is_flat: bool, seed: u64) -> Self {
        let symmetry = (is_flat && !rule.is_wide()).then_some(Symmetries::None);
        Self { rule, is_flat, seed, symmetry, region: None, percent: None }
    }

    pub(super) fn longest_side(&self) -> u32 {
        if self.is_flat { 256 } else { 48 }
    }

    /// The same soups, with the defaults spelled out.
    pub(super) fn explicit(mut self) -> Self {
        if self.symmetry.is_some() {
            let usual = (3 * self.rule.range())
                .clamp(if self.is_flat { 16 } else { 8 }, self.longest_side());
            self.region.get_or_insert(usual);
            self.percent.get_or_insert(if self.is_flat { 50.0 } else { 30.0 });
        }
        self
    }
}

/// A box of cells, as the sets that its symmetries carry into each other.
struct SoupBox {
    points: Vec<[i16; 3]>,
    /// Where each set begins in `points`, and at last the end.
    starts: Vec<u32>,
}

impl SoupBox {
    fn new(members: &[Symmetry], sides: [u32; 3]) -> Self {
        let mut bed = Self { points: Vec::new(), starts: vec![0] };
        for cell in Size::known(sides).indices() {
            let mut images: Vec<_> =
                members.iter().map(|member| member.of_cell(cell, sides)).collect();
            images.sort_unstable();
            images.dedup();
            if images[0] == cell {
                let centred =
                    |image: [u32; 3]| array::from_fn(|i| image[i] as i16 - sides[i] as i16 / 2);
                bed.points.extend(images.into_iter().map(centred));
                bed.starts.push(bed.points.len() as u32);
            }
        }
        bed
    }
}

/// The groups that `any` draws from. In 3D each leaves a line fixed, for a spaceship to fly along.
fn drawn_groups(is_flat: bool) -> Vec<Vec<Symmetry>> {
    let [mirror_x, mirror_y, mirror_z] = [0, 1, 2].map(Symmetry::mirror);
    let quarter = Symmetry::quarter_turn(2);
    let half = quarter.then(quarter);
    let diagonal = quarter.then(mirror_x);
    let third = diagonal.then(Symmetry::quarter_turn(0).then(mirror_y));
    // The weights follow the rare spaceships that each group gave for its time.
    let weighted: &[(usize, &[Symmetry])] = if is_flat {
        &[
            (1, &[]),
            (2, &[mirror_x]),
            (2, &[diagonal]),
            (1, &[half]),
            (1, &[quarter]),
            (1, &[mirror_x, mirror_y]),
            (1, &[diagonal, half]),
            (1, &[quarter, mirror_x]),
        ]
    } else {
        &[
            (4, &[mirror_x]),
            (2, &[diagonal]),
            (1, &[half]),
            (1, &[diagonal.then(mirror_z)]),
            (4, &[quarter]),
            (6, &[mirror_x, mirror_y]),
            (3, &[diagonal, half]),
            (8, &[diagonal, mirror_z]),
            (2, &[quarter, mirror_x]),
            (1, &[third, diagonal]),
        ]
    };
    let copies = |&(weight, generators)| vec![Symmetry::generated_by(generators); weight];
    weighted.iter().flat_map(copies).collect()
}

pub(super) struct SoupMaker {
    soups: Soups,
    /// For each symmetry, a bed of each size.
    beds: Vec<Vec<SoupBox>>,
}

impl SoupMaker {
    pub fn new(soups: Soups) -> Self {
        let soups = soups.explicit();
        let is_flat = soups.is_flat;
        let groups = soups
            .symmetry
            .map_or_else(|| drawn_groups(is_flat), |named| vec![named.members(is_flat)]);
        let sizes: Vec<[u32; 3]> = match (soups.region, is_flat) {
            (Some(side), _) => vec![[side, side, if is_flat { 1 } else { side }]],
            (None, true) => {
                (8..=17).flat_map(|side| [[side, side, 1], [side + 1, side, 1]]).collect()
            }
            (None, false) => (4..=8)
                .flat_map(|side| {
                    [3, 4, 4, 5, 6, 8]
                        .into_iter()
                        .flat_map(move |depth| [[side, side, depth], [side + 1, side, depth]])
                })
                .collect(),
        };
        let beds_of = |members: &Vec<Symmetry>| {
            let fitted = |&sides| members.iter().fold(sides, |sides, member| member.fit(sides));
            sizes.iter().map(fitted).map(|sides| SoupBox::new(members, sides)).collect()
        };
        Self { soups, beds: groups.iter().map(beds_of).collect() }
    }

    /// Writes the cells of a soup over `cells`, in no order.
    pub fn fill(&self, number: u64, cells: &mut Vec<Cell>) {
        let key = scramble(scramble(self.soups.seed).wrapping_add(number));
        let mut random = Xoshiro256PlusPlus::seed_from_u64(key);
        cells.clear();
        if let Soups { rule, is_flat, symmetry: None, region: None, percent: None, .. } = self.soups
            && rule.is_wide()
        {
            return blobs::fill(rule.range(), is_flat, &mut random, cells);
        }
        let mut below = |count: usize| (random.next_u64() % count as u64) as usize;
        let beds = &self.beds[below(self.beds.len())];
        let bed = &beds[below(beds.len())];
        let percent = self.soups.percent.unwrap_or_else(|| 18.0 + below(34) as f64);
        let chance = (percent / 100.0 * (1_u64 << 32) as f64) as u64;
        let sets = bed.starts.len() - 1;
        for first in (0..sets).step_by(64) {
            let chosen = set_bits(random_word(&mut random, chance)).map(|bit| first + bit as usize);
            for set in chosen.take_while(|&set| set < sets) {
                let points = &bed.points[bed.starts[set] as usize..bed.starts[set + 1] as usize];
                cells.extend(points.iter().map(|at| Cell { at: at.map(i32::from), state: ALIVE }));
            }
        }
    }
}
