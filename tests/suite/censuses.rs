//! Objects, their codes, and the soup search. Codes and frequencies are Catagolue's.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use voxlife::{
    formats::{Builtin, clip_text},
    life::{Edges, Grid, Rule, Symmetry, Universe},
    search::{Census, Ending, Hunt, Object, Soups},
};

use crate::support::{Folder, live, open, soup};

fn counts(census: &Value) -> BTreeMap<&str, u64> {
    let objects = census["objects"].as_array().unwrap().iter();
    objects
        .map(|object| (object["code"].as_str().unwrap(), object["count"].as_u64().unwrap()))
        .collect()
}

fn codes_of(grid: &Grid, rule: Rule, is_flat: bool) -> Vec<(String, u64)> {
    let world = voxlife::life::Universe::new(grid.clone(), rule, Default::default()).unwrap();
    let census = Ending::of(&world, is_flat, 1000, &|| false).unwrap().census;
    census.tallies().iter().map(|tally| (tally.object.code().into(), tally.count)).collect()
}

fn hunted(rule: &str, is_flat: bool, soups: u64) -> Census {
    let mut hunt = Hunt::new(Soups::new(rule.parse().unwrap(), is_flat, 1)).unwrap();
    hunt.search(soups, &|| false).unwrap();
    hunt.census().clone()
}

/// Whether the plain stepper brings an object back, moved so, after its period and no sooner.
pub fn repeats_as_claimed(mut world: Universe, period: u64, shift: [i64; 3]) -> bool {
    let start: Vec<_> = world.grid().cells().collect();
    let moves = (1..=period).map(|_| {
        world.step_reference();
        let now: Vec<_> = world.grid().cells().collect();
        let step = |(a, b): (&([u32; 3], u8), &([u32; 3], u8))| {
            ([0, 1, 2].map(|i| i64::from(b.0[i]) - i64::from(a.0[i])), a.1 == b.1)
        };
        let (first, _) = step(start.iter().zip(&now).next()?);
        (start.len() == now.len() && start.iter().zip(&now).all(|pair| step(pair) == (first, true)))
            .then_some(first)
    });
    moves.eq((1..=period).map(|generation| (generation == period).then_some(shift)))
}

/// Cells in the middle of a box with this much room on each side.
pub fn roomy(cells: &Grid, rule: Rule, is_flat: bool, room: u32) -> Universe {
    let room = [room, room, if is_flat { 0 } else { room }];
    let cells = Symmetry::IDENTITY.of_cells(cells).unwrap();
    let sides = [0, 1, 2].map(|i| (cells.size().sides()[i] + 2 * room[i]).into());
    let mut world =
        Universe::new(Grid::new(voxlife::life::Size::new(sides).unwrap()), rule, Edges::Dead)
            .unwrap();
    world.paste(&cells, room.map(i128::from));
    world
}

#[test]
fn the_r_pentomino_settles_at_1103_into_its_known_ash() {
    let census = Folder::new().json("census RPentomino");
    assert_eq!(census["settled"], 1103);
    let ash = [
        ("xs4_33", 8),
        ("xq4_153", 6),
        ("xs6_696", 4),
        ("xp2_7", 4),
        ("xs5_253", 1),
        ("xs7_2596", 1),
        ("xs6_356", 1),
    ];
    assert_eq!(counts(&census), ash.into());
}

#[test]
fn pieces_are_one_object_only_if_they_need_each_other() {
    for (text, code, count) in [
        ("OO..\nO...\n...O\n..OO", "xp2_318c", 1),
        ("OO.OO\nOO.OO", "xs4_33", 2),
        ("OO..\nO..O\n..OO", "xs6_39c", 1),
        ("bo4bo$2bo4bo$3o2b3o!", "xq4_153", 2),
    ] {
        assert_eq!(codes_of(open("", text).grid(), Rule::LIFE, true), [(code.into(), count)]);
    }
}

#[test]
fn a_code_is_the_same_in_every_phase_and_turn_and_opens_as_its_object() {
    for name in ["LightweightSpaceship", "Pulsar", "Glider4555", "Ship5766"] {
        let world =
            Builtin::named(name).unwrap().pattern().universe(None, None, |_| Rule::LIFE).unwrap();
        let (rule, is_flat) = (world.rule(), world.is_flat());
        let own = codes_of(world.grid(), rule, is_flat);
        assert_eq!(codes_of(open("", &own[0].0).grid(), rule, is_flat), own);
        for (index, phase) in world.generations().take(8).enumerate() {
            let turn = Symmetry::quarter_turn(if is_flat { 2 } else { index % 3 });
            let turned =
                Symmetry::mirror(index % 2).of_cells(&turn.of_cells(phase.grid()).unwrap());
            assert_eq!(codes_of(&turned.unwrap(), rule, is_flat), own, "{name}");
        }
    }
}

#[test]
fn every_object_of_a_hunt_repeats_alone_and_comes_from_its_soup() {
    for (rule, is_flat, soups) in [
        ("Life", true, 40),
        ("23/3/3", true, 60),
        ("4555", false, 2000),
        ("4-7/5/3/M", false, 200),
        ("2-3/3/2/H", false, 100),
    ] {
        let census = hunted(rule, is_flat, soups);
        assert!(!census.tallies().is_empty(), "{rule}");
        for tally in
            census.tallies().into_iter().filter(|tally| tally.object.period() <= 16).take(40)
        {
            let object = &tally.object;
            let alone = roomy(&object.grid().unwrap(), census.rule(), is_flat, 6);
            assert!(
                repeats_as_claimed(alone, object.period(), object.shift()),
                "{}",
                object.code()
            );
            assert_eq!(
                Object::of_code(object.code(), census.rule()).unwrap().code(),
                object.code()
            );
            let soup = open("", tally.soup.as_ref().unwrap());
            let soup =
                voxlife::life::Universe::new(soup.grid().clone(), census.rule(), soup.edges())
                    .unwrap();
            let ending = Ending::of(&soup, is_flat, 100_000, &|| false).unwrap();
            assert!(ending.census.tallies().iter().any(|made| made.object.code() == object.code()));
        }
    }
}

#[test]
fn life_soups_leave_what_catagolue_counts() {
    let census = hunted("Life", true, 1000);
    for (code, each) in [
        ("xs4_33", 6.747),
        ("xp2_7", 6.266),
        ("xs6_696", 3.576),
        ("xq4_153", 1.918),
        ("xs7_2596", 1.055),
    ] {
        let tally = census.tallies().into_iter().find(|tally| tally.object.code() == code).unwrap();
        // About three standard errors: a soup's count varies by more than its mean.
        assert!((tally.count as f64 / 1000.0 / each - 1.0).abs() < 0.15, "{code}: {}", tally.count);
    }
}

#[test]
fn a_seed_gives_one_census_on_any_threads_and_censuses_add_up_once() {
    let folder = Folder::new();
    let hunt = |more: &str| folder.json(&format!("census --rule 5766 --soups 1500 {more}"));
    let [first, second] = ["--seed 1 --threads 1", "--seed 2"].map(hunt);
    assert_eq!(first, hunt("--seed 1 --threads 3"));
    folder.write("a.json", first.to_string());
    folder.write("b.json", second.to_string());
    let mut sum = counts(&first);
    for (code, count) in counts(&second).into_iter() {
        *sum.entry(code).or_default() += count;
    }
    let both = folder.json("census --merge a.json b.json");
    assert_eq!((counts(&both), &both["soups"]), (sum, &json!(3000)));
    folder.write("both.json", both.to_string());
    assert!(folder.says("census --merge both.json b.json", 1).contains("b.json"));
    folder.write("life.json", folder.json("census --soups 5").to_string());
    assert!(folder.says("census --merge a.json life.json", 1).contains("life.json"));
}

#[test]
fn a_census_of_version_1_opens_and_its_seed_still_gives_it() {
    let folder = Folder::new();
    let kept = include_str!("../fixtures/census-1.json");
    folder.write("kept.json", kept);
    let kept: Value = serde_json::from_str(kept).unwrap();
    assert_eq!(folder.json("census --merge kept.json"), kept);
    assert_eq!(folder.json("census --rule 4555 --soups 300 --seed 7"), kept);
}

#[test]
fn a_rule_in_which_all_explodes_is_given_up() {
    let said = Folder::new().says("census --rule B2/S --soups 1000000", 0);
    assert!(said.contains("exploded or never settled"), "{said}");
}

#[test]
fn copied_text_keeps_dying_cells() {
    for (size, rule) in [("9x7", "23/3/5"), ("6x5x4", "4-7/6-8/10/M")] {
        let world = soup(size, 35.0, 1, rule, Edges::Dead).generations().nth(3).unwrap();
        let text = clip_text(&world).unwrap();
        let back = open("", text);
        let tight = |world: &Universe| Symmetry::IDENTITY.of_cells(world.grid());
        assert!(world.grid().dying() > 0 && !live(&world).is_empty());
        assert_eq!((tight(&back), back.rule()), (tight(&world), world.rule()));
    }
    let kept = open("", include_str!("../fixtures/clip-1.rle3"));
    assert_eq!(kept.grid().cells().map(|(_, state)| state).collect::<Vec<_>>(), [1, 2, 3]);
}

#[test]
fn a_hunt_that_is_stopped_within_a_soup_counts_only_the_soups_before_it() {
    use std::sync::atomic::{AtomicU64, Ordering};

    let hunt =
        || voxlife::search::Hunt::new(voxlife::search::Soups::new(Rule::LIFE, true, 5)).unwrap();
    let (mut stopped, mut whole, asked) = (hunt(), hunt(), AtomicU64::new(0));
    stopped.search(u64::MAX, &|| asked.fetch_add(1, Ordering::Relaxed) > 3000).unwrap();
    let soups = stopped.census().soups().unwrap();
    assert!(soups < 100, "a soup asks many times, so {soups} cannot have ended");
    whole.search(soups, &|| false).unwrap();
    assert_eq!(stopped.census(), whole.census());
}
