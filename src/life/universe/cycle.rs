//! Jumping ahead in a world that repeats, in place or moving.
//!
//! A run's hash is noted now and then. Once one comes up again, the run goes a step at a time until
//! it has the very same cells, which gives the period. Only then are generations skipped.

use std::array;

use rustc_hash::FxHashMap;

use super::{Body, Universe};
use crate::life::{
    Edges, Site,
    verdict::{print_of, shift_between},
};

/// A shorter run is never looked at.
const FIRST_LOOK: u64 = 1024;
/// The generations between looks. They grow by one each time, so that no period can hide.
const SHORTEST_GAP: u64 = 128;

pub(super) enum Cycle {
    /// `seen` has the age at which each hash was noted. Ages count from the last edit.
    Sought {
        seen: FxHashMap<u64, u64>,
        age: u64,
        next_look: u64,
    },
    Suspected {
        first: Box<Universe>,
        hash: u64,
        taken: u64,
        longest: u64,
    },
    Known {
        period: u64,
        shift: [i64; 3],
    },
}

impl Default for Cycle {
    fn default() -> Self {
        Self::Sought { seen: FxHashMap::default(), age: 0, next_look: FIRST_LOOK }
    }
}

impl Clone for Cycle {
    fn clone(&self) -> Self {
        match *self {
            Self::Known { period, shift } => Self::Known { period, shift },
            _ => Self::default(),
        }
    }
}

impl Universe {
    /// Whether the run is known to repeat, so that any leap is quick.
    pub fn is_repeating(&self) -> bool {
        matches!(self.cycle, Cycle::Known { .. })
    }

    /// Whether the same cells would do the same in another place.
    fn is_uniform(&self) -> bool {
        self.edges() != Edges::Dead && !self.site().is_some_and(Site::has_limits)
    }

    fn hash(&self) -> u64 {
        let print = print_of(self);
        if self.is_uniform() { print.shape } else { print.exact() }
    }

    /// Moves on for a moment, and returns the generations taken.
    pub(super) fn walk_or_jump(&mut self, at_most: u64) -> u64 {
        // HashLife makes use of repeats by itself.
        if at_most == 0 || self.is_endless() && !self.rule.is_wide() {
            return self.walk(at_most);
        }
        let (taken, cycle) = match std::mem::take(&mut self.cycle) {
            known @ Cycle::Known { period, .. } if at_most < period => (self.walk(at_most), known),
            known @ Cycle::Known { period, shift } => {
                let cycles = at_most / period;
                self.shift(shift.map(|by| i128::from(by) * i128::from(cycles)));
                (cycles * period, known)
            }
            Cycle::Suspected { first, hash, taken, longest } => {
                let step = self.walk(1);
                let taken = taken + step;
                let shift = (step > 0 && self.hash() == hash).then(|| shift_between(&first, self));
                let cycle = match shift.flatten().filter(|&by| by == [0; 3] || self.is_uniform()) {
                    Some(shift) => Cycle::Known { period: taken, shift },
                    None if taken < longest => Cycle::Suspected { first, hash, taken, longest },
                    None => Cycle::default(),
                };
                (step, cycle)
            }
            Cycle::Sought { seen, age, next_look } => {
                let taken = self.walk(at_most);
                (taken, self.look(seen, age.saturating_add(taken), next_look))
            }
        };
        self.cycle = cycle;
        taken
    }

    fn look(&self, mut seen: FxHashMap<u64, u64>, age: u64, next_look: u64) -> Cycle {
        if age < next_look {
            return Cycle::Sought { seen, age, next_look };
        }
        let hash = self.hash();
        if let Some(then) = seen.insert(hash, age) {
            let first = Box::new(self.clone());
            return Cycle::Suspected { first, hash, taken: 0, longest: age - then };
        }
        let next_look = age.saturating_add(SHORTEST_GAP + seen.len() as u64);
        Cycle::Sought { seen, age, next_look }
    }

    /// Moves every cell. In a box they wrap.
    fn shift(&mut self, by: [i128; 3]) {
        match &mut self.body {
            _ if by == [0; 3] => {}
            Body::Endless(endless) => endless.set_tree(endless.tree().moved(by)),
            Body::Boxed { grid, .. } => {
                let sides = grid.size().sides().map(i128::from);
                let mut moved = grid.emptied();
                let mut editor = moved.edit();
                for (cell, state) in grid.cells() {
                    let along =
                        |i: usize| (i128::from(cell[i]) + by[i]).rem_euclid(sides[i]) as u32;
                    editor.fill(array::from_fn(along), 1, state);
                }
                *grid = moved;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use crate::{
        formats::Builtin,
        life::{ALIVE, Edges, Grid, Rule, Size, Soup, Universe, step::tests::rules},
    };

    fn glider(size: &str, edges: Edges) -> Universe {
        let mut world = Universe::new(Grid::new(size.parse().unwrap()), Rule::LIFE, edges).unwrap();
        world.set([[1, 0, 0], [2, 1, 0], [0, 2, 0], [1, 2, 0], [2, 2, 0]].map(|at| (at, ALIVE)));
        world
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]
        #[test]
        fn a_jump_gives_the_cells_of_the_reference(
            rule in rules(),
            sides in (2..7_u64, 2..5_u64, 1..3_u64),
            wraps: bool,
            seed: u64,
            generations in 2500..3000_u64,
        ) {
            let grid = Soup::new(40.0, seed).grid(Size::new(sides.into()).unwrap());
            let edges = if wraps { Edges::Wrap } else { Edges::Dead };
            let Ok(mut world) = Universe::new(grid, rule, edges) else { return Ok(()) };
            let mut plain = world.clone();
            world.advance(generations);
            (0..generations).for_each(|_| plain.step_reference());
            prop_assert_eq!(world, plain);
        }
    }

    #[test]
    fn a_glider_goes_round_a_torus_until_an_edit_stops_it() {
        let mut world = glider("1009x997", Edges::Wrap);
        let start: Vec<_> = world.cells().collect();
        let moves = 10_i128.pow(15);
        world.advance(4 * moves as u64);
        let moved = |&([x, y, z], state): &([i128; 3], u8)| {
            ([(x + moves) % 1009, (y + moves) % 997, z], state)
        };
        let mut expected = glider("1009x997", Edges::Wrap).at_generation(4 * moves as u64);
        expected.clear();
        expected.set(start.iter().map(moved));
        assert!(world.is_repeating() && world == expected);

        let block = [[5, 5, 0], [6, 5, 0], [5, 6, 0], [6, 6, 0]].map(|at| (at, ALIVE));
        world.clear();
        world.set(block);
        world.advance(1 << 40);
        assert_eq!(Vec::from_iter(world.cells()), block);
    }

    #[test]
    fn a_glider_in_a_box_stops_at_the_wall() {
        let mut world = glider("900x900", Edges::Dead);
        world.advance(1 << 50);
        assert_eq!(world.bounds(), Some([[898, 898, 0], [899, 899, 0]]));
    }

    #[test]
    fn a_ship_with_a_range_goes_as_far_as_its_speed_says() {
        let mut pattern = Builtin::named("BugRange3").unwrap().pattern();
        let mut near = pattern.universe(None, None, |_| Rule::LIFE).unwrap();
        let (mut far, [start, _]) = (near.clone(), near.bounds().unwrap());
        // A multiple of its period, and too short for a jump.
        near.advance(840);
        far.advance(840 << 30);
        let [near, far] = [near, far].map(|world| world.bounds().unwrap()[0]);
        assert_ne!(near, start);
        assert_eq!(far, [0, 1, 2].map(|i| start[i] + ((near[i] - start[i]) << 30)));
    }
}
