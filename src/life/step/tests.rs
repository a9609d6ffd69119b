//! The fast stepper against the plain one, at every vector width and thread count.

use proptest::{prelude::*, test_runner::RngSeed};
use rayon::ThreadPoolBuilder;

use super::*;
use crate::life::{
    Counts, Neighbourhood, Outline, Region, Shading, Size, Soup, Symmetries, Universe,
};

pub fn levels() -> Vec<Level> {
    let best = Level::new();
    #[allow(unused_mut)]
    let mut levels = vec![best, Level::baseline()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        best.as_avx2().map(Level::Avx2).into_iter().chain(best.as_sse4_2().map(Level::Sse4_2)),
    );
    levels
}

fn sizes() -> impl Strategy<Value = Size> {
    let width = prop_oneof![1..4_u64, 60..70_u64, 126..131_u64, 1..200_u64, 510..600_u64];
    let height = prop_oneof![1..4_u64, 1..20_u64, 62..68_u64, 120..200_u64];
    (width, height, prop_oneof![Just(1), 1..8_u64])
        .prop_map(|(w, h, d)| Size::new([w, h, d.min((60_000 / (w * h)).max(1))]).unwrap())
}

pub fn rules() -> impl Strategy<Value = Rule> {
    let states = prop_oneof![4 => Just(2_u16), 2 => 3..12_u16, 1 => 3..=256_u16];
    let shape =
        prop_oneof![Just(Neighbourhood::Moore), proptest::sample::select(Neighbourhood::NEAR)];
    let any_rule = (any::<u32>(), any::<u32>(), any::<bool>(), states, shape).prop_map(
        |(survival, birth, from_nothing, states, shape)| {
            let possible = (2 << shape.most()) - 1;
            let birth = birth & possible & !u32::from(!from_nothing);
            Rule::new(Counts::of_bits(survival & possible), Counts::of_bits(birth), states, shape)
                .unwrap()
        },
    );
    prop_oneof![1 => Just(Rule::LIFE), 8 => any_rule]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn every_width_and_thread_count_equals_the_reference(
        size in sizes(), rule in rules(), wrap: bool, threads in 1..6_usize,
        percent in 1.0..100.0, seed: u64, sparse: bool,
    ) {
        let edges = if wrap { Edges::Wrap } else { Edges::Dead };
        let mut start = Soup::new(percent, seed).grid(size);
        if sparse {
            // A clump in a corner leaves tiles to skip, and crosses every seam.
            let clump = Soup::new(percent, seed).grid(Size::known(size.sides().map(|s| s.min(3))));
            start = Grid::new(size);
            start.paste(&clump, [0; 3]);
        }
        let mut expected = vec![start.with_states(rule.states()).unwrap()];
        expected[0].set([0; 3], (rule.states() - 1).saturating_sub(seed as u16 % 3) as u8);
        for generation in 0..4 {
            expected.push(reference::step(&expected[generation], rule, edges));
        }
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        for level in levels() {
            let mut stepper = Stepper { level, words_worth_threads: 0, ..Stepper::default() };
            let mut grid = expected[0].clone();
            for wanted in &expected[1..] {
                pool.install(|| stepper.advance(&mut grid, rule, edges, 1));
                prop_assert_eq!(&grid, wanted, "{:?}", level);
                prop_assert!(grid.cells().eq(wanted.cells()), "a tile's flag hides cells");
            }
        }
    }
}

#[test]
fn a_clump_that_grows_through_skipped_tiles_equals_the_reference() {
    let rule: Rule = "2-6/3-5/4/M".parse().unwrap();
    let soup = Soup { region: Region::Centre(4), ..Soup::new(50.0, 3) };
    let mut grid = soup.grid(Size::known([9, 260, 24])).with_states(4).unwrap();
    let mut expected = grid.clone();
    let mut stepper = Stepper::default();
    for _ in 0..16 {
        stepper.advance(&mut grid, rule, Edges::Wrap, 1);
        expected = reference::step(&expected, rule, Edges::Wrap);
        assert_eq!(grid, expected);
    }
    assert!(grid.population() > 100);
}

#[test]
fn life_on_wide_rows_equals_the_reference() {
    for (sides, edges) in [[512, 1, 1], [449, 200, 1], [1024, 99, 1], [833, 150, 1], [4116, 35, 1]]
        .into_iter()
        .flat_map(|sides| [(sides, Edges::Dead), (sides, Edges::Wrap)])
    {
        let start = Soup::new(35.0, 1).grid(Size::known(sides));
        let expected = reference::step(&start, Rule::LIFE, edges);
        for level in levels() {
            let mut grid = start.clone();
            Stepper { level, ..Stepper::default() }.advance(&mut grid, Rule::LIFE, edges, 1);
            assert_eq!(grid, expected, "{level:?}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 120, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn many_generations_in_a_pass_equal_as_many_single_steps(
        size in prop_oneof![(1..70_u32, 1..200_u32, 16..150_u32), (1..600_u32, 1100..9000_u32, Just(1))],
        rule in rules(), wrap: bool, threads in 1..4_usize, steps in 2..24_u64, seed: u64,
    ) {
        let edges = if wrap { Edges::Wrap } else { Edges::Dead };
        let start = || Soup::new(30.0, seed).grid(Size::known(size.into())).with_states(rule.states()).unwrap();
        let mut expected = start();
        let mut stepper = Stepper::default();
        (0..steps).for_each(|_| stepper.advance(&mut expected, rule, edges, 1));
        let mut grid = start();
        let mut stepper = Stepper { words_worth_threads: 0, ..Stepper::default() };
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| stepper.advance(&mut grid, rule, edges, steps));
        prop_assert_eq!(&grid, &expected);
        prop_assert_eq!(grid.population(), expected.population(), "a tile's flag hides cells");
    }
}

/// A wide rule whose runs lie round the count that a soup gives, in a world that is quick to check.
pub fn wide_worlds() -> impl Strategy<Value = (Grid, Rule)> {
    let shapes = prop_oneof![
    4 => ([1..20_u32, 1..12, 1..10], 1..5_u32),
    2 => ([60..140_u32, 1..12, 1..4], 1..4_u32),
    2 => ((1..200_u32, 1..80_u32).prop_map(|(w, h)| [w, h, 1]), 1..10_u32),
    1 => ([1..7_u32, 1..5, 2..5], 7..27_u32),
    1 => ((1..70_u32, 1..3_u32).prop_map(|(w, h)| [w, h, 1]), 30..160_u32),
    ];
    let ends = || proptest::collection::vec([0.0..1.6, 0.0..0.5], 0..3);
    let outlines = proptest::sample::select(&Outline::ALL[..]);
    (
        shapes,
        outlines,
        ends(),
        ends(),
        prop_oneof![Just(2_u16), 3..20_u16],
        5.0..100.0,
        any::<u64>(),
    )
        .prop_map(|((sides, range), outline, survival, birth, states, percent, seed)| {
            let (size, shape) = (Size::known(sides), Neighbourhood::within(outline, range));
            let mean = f64::from(shape.most_in(size)) * percent / 100.0;
            let counts = |ends: Vec<[f64; 2]>| {
                let runs = ends.into_iter().map(|[from, length]| {
                    [from, from + length].map(|end| (end * end * mean) as u32)
                });
                Counts::of_runs(runs).up_to(shape.most())
            };
            let rule = Rule::new(counts(survival), counts(birth), states, shape).unwrap();
            let symmetry =
                [Symmetries::None, Symmetries::None, Symmetries::Mirrors, Symmetries::Turn]
                    [seed as usize % 4];
            (
                Soup { symmetry, ..Soup::new(percent, seed) }
                    .grid(size)
                    .with_states(states)
                    .unwrap(),
                rule,
            )
        })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn any_range_equals_the_reference((start, rule) in wide_worlds(), wrap: bool, threads in 1..4_usize) {
        let edges = if wrap { Edges::Wrap } else { Edges::Dead };
        let first = reference::step(&start, rule, edges);
        let expected = [first.clone(), reference::step(&first, rule, edges)];
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        for level in levels() {
            let mut stepper = Stepper { level, words_worth_threads: 0, ..Stepper::default() };
            let mut grid = start.clone();
            for wanted in &expected {
                pool.install(|| stepper.advance(&mut grid, rule, edges, 1));
                prop_assert_eq!(&grid, wanted, "{} at {:?}", rule, level);
                prop_assert!(grid.cells().eq(wanted.cells()), "a tile's flag hides cells");
            }
        }
        let mut world = Universe::new(start.clone(), rule, edges).unwrap();
        let (shading, most) = (Shading::of(&world), world.most_neighbours());
        let mut healths = [0; 3];
        for cell in start.live_cells() {
            let count = world.neighbours(cell);
            prop_assert_eq!((shading.shade(cell), shading.health(cell)), (rule.shade(count, most), rule.health(count)));
            healths[rule.health(count) as usize] += 1;
        }
        let counted = world.health();
        prop_assert_eq!([counted.lonely, counted.surviving, counted.crowded], healths);
    }
}

#[test]
fn a_wide_clump_that_crosses_skipped_slices_and_a_seam_equals_the_reference() {
    for (sides, rule) in
        [([9, 8, 60], "R2,C3,M0,S8..70,B9..50,NM"), ([20, 330, 1], "R3,C3,M0,S4..30,B5..22,NC")]
    {
        let rule: Rule = rule.parse().unwrap();
        let mut grid = Grid::new(Size::known(sides)).with_states(3).unwrap();
        grid.paste(&Soup::new(70.0, 3).grid(Size::known(sides.map(|side| side.min(4)))), [0; 3]);
        let mut expected = grid.clone();
        let mut stepper = Stepper::default();
        for _ in 0..30 {
            stepper.advance(&mut grid, rule, Edges::Wrap, 1);
            expected = reference::step(&expected, rule, Edges::Wrap);
            assert_eq!(grid, expected);
        }
        assert!(grid.population() > 100);
    }
}
