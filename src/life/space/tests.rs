//! Endless space against the plain stepper in a box that is too large to matter.

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;
use crate::life::{
    ALIVE, Counts, Edges, Grid, Neighbourhood, Outline, Size, Soup, State, Universe, cells_of,
    moved,
    step::tests::{levels, rules},
};

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 120, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn leaps_of_any_length_equal_the_reference_across_every_seam(
        rule in rules().prop_filter("birth on 0", |rule| !rule.birth().contains(0)),
        is_flat: bool, seed: u64, percent in 10.0..70.0,
        corner in proptest::array::uniform3(-40..40), leaps in proptest::array::uniform4(0..6_usize),
    ) {
        let (room, depth) = if is_flat { (33, 0) } else { (17, 1) };
        let sides = |side: u32| Size::known([side, side, if is_flat { 1 } else { side }]);
        let mut grid = Grid::new(sides(2 * room as u32 + 6));
        grid.paste(&Soup::new(percent, seed).grid(sides(6)), [room, room, room * depth]);
        let mut world = Universe::new(grid, rule, Edges::Dead).unwrap();
        world.set([([room, room, room * depth].map(i128::from), (rule.states() - 1) as State)]);
        let corner = [corner[0], corner[1], corner[2] * depth as i32];
        let listed = |world: &Universe| moved(&cells_of(world.grid()), corner).collect::<Vec<_>>();
        let mut spaces: Vec<_> = levels().into_iter().map(|level| {
            let mut bricks = Bricks::new(rule, is_flat);
            bricks.level = level;
            bricks
        }).collect();
        for space in &mut spaces {
            space.reset(&listed(&world), usize::MAX);
        }
        for leap in leaps {
            let generations = spaces[0].longest_leap().saturating_sub(leap.saturating_sub(2)).max(1);
            (0..generations).for_each(|_| world.step_reference());
            for space in &mut spaces {
                space.leap(generations);
                prop_assert_eq!(space.cells(), listed(&world));
                prop_assert_eq!(space.population(), world.grid().population());
            }
        }
    }
}

#[test]
fn sleeping_bricks_wake_when_something_comes_by() {
    let mut grid = Grid::new(Size::known([700, 700, 1]));
    grid.paste(&Soup::new(40.0, 5).grid(Size::known([150, 150, 1])), [275, 275, 0]);
    let mut world = Universe::new(grid, Rule::LIFE, Edges::Dead).unwrap();
    let mut space = Space::new(Rule::LIFE, true);
    space.reset(&cells_of(world.grid()), usize::MAX);
    for _ in 0..64 {
        space.leap(8);
        (0..8).for_each(|_| world.step());
    }
    assert_eq!(space.cells(), cells_of(world.grid()));
}

#[test]
fn a_glider_that_flies_far_leaves_no_trail_in_memory() {
    let glider = [[1, 0, 0], [2, 1, 0], [0, 2, 0], [1, 2, 0], [2, 2, 0]];
    let glider = glider.map(|at| Cell { at, state: ALIVE });
    let mut space = Bricks::new(Rule::LIFE, true);
    space.reset(&glider, usize::MAX);
    (0..200_000).for_each(|_| space.leap(8));
    assert!(moved(&glider, [400_000, 400_000, 0]).eq(space.cells()));
    assert!(space.bricks.len() < 2 * bricks::SPARE_BRICKS);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn islands_that_grow_and_meet_equal_one_large_box(
        outline in proptest::sample::select(&Outline::ALL[..]), range in 2..5_u32, states in 2..5_u16,
        is_flat: bool, seed: u64, gap in 0..30_i64, least in 0.05..0.35,
    ) {
        let sides = |side: u32| Size::known([side, side, if is_flat { 1 } else { side }]);
        let shape = Neighbourhood::within(outline, range);
        let counts = |to: f64| Counts::of_runs([[least, to].map(|share| 1 + (share * f64::from(shape.most_in(sides(9)))) as u32)]);
        let rule = Rule::new(counts(0.6), counts(0.45), states, shape).unwrap();
        let mut grid = Grid::new(sides(140));
        for (number, at) in [(0, 48), (1, 56 + gap)] {
            grid.paste(&Soup::new(55.0, seed ^ number).grid(sides(8)), [at, 60, if is_flat { 0 } else { at }].map(i128::from));
        }
        let mut world = Universe::new(grid, rule, Edges::Dead).unwrap();
        let mut space = Space::new(rule, is_flat);
        space.reset(&cells_of(world.grid()), usize::MAX);
        for _ in 0..3 {
            space.leap(3);
            world.advance(3);
            prop_assert_eq!(space.cells(), cells_of(world.grid()));
        }
    }
}
