//! Both ways through endless space, against the plain stepper in a box too large to matter.

use proptest::{prelude::*, test_runner::RngSeed};

use super::{
    race::{MemoryLimits, Way},
    *,
};
use crate::life::{
    Edges, Frame, Place, Soup, State,
    block::Block,
    shapes::Shapes,
    step::{reference, tests::rules},
    words::scramble,
};

fn endless(grid: &Grid, rule: Rule, origin: Place, way: Option<Way>) -> Endless {
    let block = Block::new(grid.size().is_flat(), rule.states());
    let mut world = Endless::new(Tree::of_grid(grid, origin, block, [0; 3]), grid.size());
    world.race.forced = way;

    world
}

fn advance(world: &mut Endless, rule: Rule, mut generations: u64) {
    while generations > 0 && world.outgrown.is_none() {
        generations -= world.leap(rule, generations);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn either_way_gives_the_cells_of_the_reference(
        rule in rules().prop_filter("birth on 0", |rule| !rule.birth().contains(0)),
        is_flat: bool,
        has_shapes: bool,
        seed: u64,
        corner in proptest::array::uniform3(-70..70_i128),
        leaps in proptest::array::uniform3(1..6_u64),
    ) {
        let rule = if has_shapes && is_flat { Rule { states: rule.states(), ..Rule::LIFE }.with_shapes(Shapes::of(|square| square > 0 && scramble(seed ^ square as u64).is_multiple_of(3))) } else { rule };
        let (room, stretch) = if is_flat { (61, 4) } else { (16, 1) };
        let sides = |side: u32| Size::known([side, side, if is_flat { 1 } else { side }]);
        let mut grid = Grid::new(sides(2 * room + 6)).with_states(rule.states()).unwrap();
        let first = [room, room, if is_flat { 0 } else { room }];
        grid.paste(&Soup::new(45.0, seed).grid(sides(6)), first.map(i128::from));
        grid.set(first, (rule.states() - 1) as State);
        let origin = [corner[0], corner[1], if is_flat { 0 } else { corner[2] }];
        let mut worlds = [Some(Way::Direct), Some(Way::Direct), Some(Way::Hashed), None].map(|way| endless(&grid, rule, origin, way));
        worlds[0].race.sheet_from = 0;
        for leap in leaps.map(|leap| leap * stretch - stretch / 4) {
            (0..leap).for_each(|_| grid = reference::step(&grid, rule, Edges::Dead));
            for world in &mut worlds {
                advance(world, rule, leap);
                let mut cells = grid.emptied();
                world.tree().copy_to(&mut cells, origin);
                prop_assert_eq!(&cells, &grid);
                prop_assert_eq!([world.tree().population(), world.tree().dying()], [grid.population().into(), grid.dying().into()]);
                let placed = |cells: crate::life::Bounds| [cells.min, cells.max].map(|at| Frame { origin, size: grid.size() }.place(at));
                prop_assert_eq!([world.tree().bounds(), world.tree().extent()], [grid.bounds().map(placed), grid.extent().map(placed)]);
            }
        }
    }
}

#[test]
fn hashlife_in_little_memory_collects_its_garbage_and_gives_the_same_cells() {
    let soup = Soup::new(40.0, 3).grid(Size::known([100, 100, 1]));
    let [mut direct, mut hashed] =
        [Way::Direct, Way::Hashed].map(|way| endless(&soup, Rule::LIFE, [0; 3], Some(way)));
    hashed.race.limits.hashed = 1 << 19;
    advance(&mut direct, Rule::LIFE, 3000);
    advance(&mut hashed, Rule::LIFE, 3000);
    assert!(hashed.outgrown.is_none() && hashed.tree() == direct.tree());
}

#[test]
fn a_rule_that_explodes_stops_at_the_limit_with_a_true_generation() {
    let seeds: Rule = "B2/S".parse().unwrap();
    let soup = Soup::new(40.0, 3).grid(Size::known([8, 8, 1]));
    let [mut small, mut roomy] = [(); 2].map(|()| endless(&soup, seeds, [0; 3], None));
    small.race.limits = MemoryLimits { tree: 1 << 15, direct: 1 << 17, hashed: 1 << 19 };
    let taken = std::iter::from_fn(|| {
        Some(small.leap(seeds, 1 << 40)).filter(|_| small.outgrown.is_none())
    })
    .sum();
    advance(&mut roomy, seeds, taken);
    assert!(taken > 100 && small.tree() == roomy.tree());
}

#[test]
fn a_sheet_grows_with_its_cells_and_hands_them_on_when_they_calm_down() {
    for (rule, generations) in
        [("B3/S23", 1500), ("B2/S", 300), ("B2/S/C4", 300), ("B1/S012345678", 300)]
    {
        let rule: Rule = rule.parse().unwrap();
        let soup = Soup::new(40.0, 3).grid(Size::known([200, 150, 1]));
        let room = if generations > 300 { 800 } else { 302 };
        let mut grid = Grid::new(Size::known([200 + 2 * room, 150 + 2 * room, 1]));
        grid = grid.with_states(rule.states()).unwrap();
        grid.paste(&soup, [room.into(), room.into(), 0]);
        let origin = [-1234, 777, 0];
        let mut world = endless(&grid, rule, origin, Some(Way::Direct));
        world.race.sheet_from = 0;
        advance(&mut world, rule, generations);
        let mut boxed = crate::life::Universe::new(grid.clone(), rule, Edges::Dead).unwrap();
        boxed.advance(generations);
        let mut cells = grid.emptied();
        world.tree().copy_to(&mut cells, origin);
        assert!(&cells == boxed.grid(), "{rule}");
        assert_eq!(world.tree().population(), cells.population().into());
        assert!(world.race.sheet_from > 0 || generations == 300);
    }
}
