use std::collections::HashSet;

use voxlife::{
    life::{
        CellIndex, Counts, Edges, Preset, Region, Rule, Setup, Size, Soup, Symmetries, Symmetry,
        Universe,
    },
    search::Fate,
};

use crate::support::{Folder, live, open, soup};

/// The share of 16 by 16 rays from each wall that meet a cell within a sixteenth of the way.
fn plain_cover(world: &Universe) -> f64 {
    let sides = world.size().sides();
    let mut met = 0;
    for (axis, ray) in (0..3).flat_map(|axis| (0..512).map(move |ray| (axis, ray))) {
        let mut cell = [0; 3];
        for (other, index) in [((axis + 1) % 3, ray % 16), ((axis + 2) % 3, ray / 16 % 16)] {
            cell[other] = (2 * index + 1) * sides[other] / 32;
        }
        let mut depths = (0..sides[axis].div_ceil(16)).step_by(sides[axis].div_ceil(64) as usize);
        met += u32::from(depths.any(|depth| {
            cell[axis] = if ray < 256 { depth } else { sides[axis] - 1 - depth };
            world.grid().get(cell) == 1
        }));
    }
    if world.is_flat() { 0.0 } else { f64::from(met) / 1536.0 }
}

/// The six fates, cell by cell from their definitions.
fn plain_fate(mut world: Universe, steps: u64) -> Fate {
    (0..steps).for_each(|_| world.step());
    let now: HashSet<CellIndex> = live(&world).into_iter().collect();
    let mut closed_steps = 0;
    for _ in 0..12 {
        world.step();
        closed_steps += u32::from(plain_cover(&world) >= 0.85);
    }
    let changed = now.symmetric_difference(&live(&world).into_iter().collect()).count();
    let blocks: HashSet<_> = now.iter().map(|cell| cell.map(|at| at / 4)).collect();
    let all: u32 = world.size().sides().iter().map(|side| side.div_ceil(4)).product();
    let axes = if world.is_flat() { 2 } else { 3 };
    let touches = |cell: &CellIndex| {
        (0..axes)
            .filter(|&axis| now.contains(&std::array::from_fn(|i| cell[i] + u32::from(i == axis))))
            .count()
    };
    let touching = now.iter().map(touches).sum::<usize>() as f64 / (axes * now.len()) as f64;
    let chance = now.len() as f64 / (4_usize.pow(axes as u32) * blocks.len()) as f64;
    let is_spread = blocks.len() as u32 * 4 > all * 3 || world.rule().is_wide();
    match () {
        () if now.is_empty() => Fate::Empty,
        () if now.len() as u64 * 3 > world.size().cells() * 2 => Fate::Full,
        () if is_spread && touching - chance < 0.35 * (1.0 - chance) => Fate::Noise,
        () if closed_steps >= 6 => Fate::Closed,
        () if changed * 50 < now.len() => Fate::Frozen,
        () => Fate::Living,
    }
}

#[test]
fn fates_follow_their_definitions() {
    let mut seen = HashSet::new();
    for size in ["70x33", "21x18x9", "130x6x5"] {
        for rule in [
            "Life",
            "B2/S",
            "B3/S012345678",
            "4555",
            "5766",
            "4-7/6-8/10/M",
            "6-10/8-10/2/M",
            "B12345678/S012345678",
            "R3,C0,M0,S10..90,B12..60,NM",
        ] {
            for (percent, steps) in [(3.0, 50), (25.0, 7), (25.0, 100)] {
                let world = soup(size, percent, 1, rule, Edges::Dead);
                let fate = Fate::after(world.clone(), steps);
                assert_eq!(fate, plain_fate(world, steps), "{size} {rule} {percent}");
                seen.insert(fate);
            }
        }
    }
    let mut boxed = Preset::launch().setup(1);
    boxed.rule = "R5,C0,M0,S125..391,B147..240,NC".parse().unwrap();
    let boxed = boxed.universe().unwrap();
    seen.insert(Fate::after(boxed.clone(), 200));
    assert_eq!(Fate::after(boxed.clone(), 200), plain_fate(boxed, 200));
    assert_eq!(seen.len(), 6);
}

#[test]
fn most_finds_stand_free_of_the_walls() {
    let folder = Folder::new();
    let found = folder.json("explore --tries 192 --seed 1");
    let finds = found["finds"].as_array().unwrap();
    let stands_free = |find: &&serde_json::Value| {
        let args = find["args"].as_array().unwrap().iter().map(|arg| arg.as_str().unwrap());
        let (args, best) = (args.collect::<Vec<_>>().join(" "), &find["generations"]);
        let world = open("", folder.voxlife(&format!("run {args} --generations {best} --out -")));
        let sides = world.size().sides();
        let is_on_wall = |cell: &CellIndex| (0..3).any(|i| cell[i] == 0 || cell[i] == sides[i] - 1);
        let walls = world.size().indices().filter(is_on_wall).count();
        live(&world).into_iter().filter(is_on_wall).count() * 10 < walls
    };
    let free = finds.iter().filter(stands_free).count();
    assert!(finds.len() == 12 && free >= 9, "{free} of {}", finds.len());
}

#[test]
fn a_drag_moves_one_end_and_leaves_the_other_counts() {
    let counts: Counts = [2, 6, 9].into_iter().collect();
    let dragged = |from, to| counts.dragged(from, to).to_string();
    assert_eq!([dragged(10, 10), dragged(6, 4), dragged(0, 0)], ["2,6,9-10", "2,4-6,9", "0-2,6,9"]);
    assert_eq!(counts.toggled(6).toggled(7).to_string(), "2,7,9");
}

#[test]
fn a_symmetric_start_has_its_symmetries_its_region_and_its_percentage() {
    let [x, y, z] = [0, 1, 2].map(Symmetry::mirror);
    let [tip, turn, spin] = [0, 1, 2].map(Symmetry::quarter_turn);
    let cases = [
        (Symmetries::Mirror, "31x20x25", [true, false, false, false, false, false]),
        (Symmetries::Mirrors, "31x20x25", [true, true, true, false, false, false]),
        (Symmetries::Turn, "31x20x25", [false, false, false, false, true, false]),
        (Symmetries::Full, "40x45x50", [true; 6]),
        (Symmetries::Turn, "90x61", [false, false, true, false, false, true]),
        (Symmetries::Full, "90x61", [true, true, true, false, false, true]),
    ];
    for (symmetry, size, kept) in cases {
        let mut soup = Soup { symmetry, ..Soup::new(30.0, 4) };
        let grid = soup.grid(size.parse().unwrap());
        let cells = Symmetry::IDENTITY.of_cells(&grid).unwrap();
        let is_kept = [x, y, z, tip, turn, spin].map(|one| one.of_cells(&grid).unwrap() == cells);
        assert_eq!(is_kept, kept, "{symmetry} in {size}");
        let share = cells.population() as f64 / cells.size().cells() as f64;
        assert!((share - 0.3).abs() < 0.06, "{symmetry} in {size}: {share}");
        soup.region = Region::Centre(9);
        assert!(soup.grid(grid.size()).bounds().unwrap().sides().iter().all(|&side| side <= 9));
    }
}

#[test]
fn symmetric_seeds_keep_their_worlds() {
    let world = Folder::new().voxlife(
        "run --size 7x6x6 --seed 7 --spawn 40 --region 5 --symmetry full --generations 0 --out -",
    );
    assert_eq!(world, include_str!("../fixtures/seed-7-symmetric.txt"));
}

#[test]
fn presets_that_live_on_do_so_from_many_seeds() {
    for preset in Preset::all().iter().filter(|preset| preset.lives_on()) {
        let thriving = (0..16).filter(|&seed| preset.setup(seed).thrives());
        assert!(thriving.take(3).count() == 3, "{}", preset.name());
    }
}

#[test]
fn finds_are_the_same_on_any_thread_count_and_replay_as_they_are_described() {
    let folder = Folder::new();
    for world in ["--size 40", "--size 80x60 --edges wrap", "--preset scrolls"] {
        let search = format!("explore {world} --tries 96 --seed 2 --count 4");
        let found = folder.json(&format!("{search} --threads 1"));
        assert_eq!(found, folder.json(&format!("{search} --threads 3")));
        assert_eq!(found["tried"], 96);
        assert!(!found["finds"].as_array().unwrap().is_empty(), "{world}");
        for find in found["finds"].as_array().unwrap() {
            let args = find["args"].as_array().unwrap().iter().map(|arg| arg.as_str().unwrap());
            let args = args.collect::<Vec<_>>().join(" ");
            let start = open("", folder.voxlife(&format!("run {args} --generations 0 --out -")));
            assert_eq!(start.rule().to_string(), find["rule"]);
            assert!(start.edges() == Edges::Wrap || !world.contains("wrap"));
            match find["kind"].as_str().unwrap() {
                "living" => assert_eq!(plain_fate(start, 1000), Fate::Living, "{args}"),
                _ => assert_ne!(
                    plain_fate(start, find["generations"].as_u64().unwrap()),
                    Fate::Empty
                ),
            }
        }
    }
}

#[test]
fn explore_writes_a_save_and_a_picture_of_each_find_and_overwrites_nothing() {
    let folder = Folder::new();
    folder.write("find-01.txt", "precious");
    let found = folder.json("explore --size 80x60 --tries 64 --seed 1 --count 1 --out .");
    assert_eq!(folder.names(), ["find-01.txt", "find-02.png", "find-02.txt"]);
    assert_eq!(
        folder.json("run find-02.txt --generations 0")["generation"],
        found["finds"][0]["generations"]
    );
    assert!(image::open(folder.path("find-02.png")).unwrap().width() > 200);
}

/// A preset with one end of a range, or Spawn, moved by a step or two.
fn one_slider_away(from: Setup) -> Vec<Setup> {
    let moved = |counts: Counts, end: u32, by: i32| {
        let notch = (from.rule.neighbourhood().most() / 26).max(1).cast_signed();
        counts.dragged(
            end,
            end.saturating_add_signed(by * notch).min(from.rule.neighbourhood().most()),
        )
    };
    let [survival, birth] = [from.rule.survival(), from.rule.birth()];
    let [most, least] = [survival.iter().last(), birth.iter().next()].map(|end| end.unwrap_or(1));
    let changes = [
        (moved(survival, most, 1), birth, 1.0),
        (moved(survival, most, -2), birth, 1.0),
        (survival, moved(birth, least, 1), 1.0),
        (survival, birth, 0.6),
    ];
    let change = |(survival, birth, share): (Counts, Counts, f64)| {
        let mut setup = from.clone();
        setup.rule =
            Rule::new(survival, birth, from.rule.states(), from.rule.neighbourhood()).unwrap();
        setup.soup.percent *= share;
        setup
    };
    changes.map(change).into()
}

#[test]
fn a_stand_in_for_a_soup_that_fills_its_world_is_right_nine_times_in_ten() {
    let presets = Preset::all().iter().filter(|preset| !preset.size().is_flat());
    let setups = presets.flat_map(|preset| one_slider_away(preset.setup(3)));
    let fate = |setup: Setup| Fate::of(setup.universe().unwrap());
    // A start in the middle meets the stand-in's walls too soon, and is right less often.
    let agreements: Vec<bool> = setups
        .filter(|setup| !matches!(setup.soup.region, Region::Centre(_)))
        .map(|mut setup| {
            setup.size = Size::new([96; 3]).unwrap();
            fate(setup.for_trial()) == fate(setup)
        })
        .collect();
    let agreed = agreements.iter().filter(|&&agrees| agrees).count();
    println!("{agreed} of {} forecasts agree", agreements.len());
    assert!(agreed * 10 >= agreements.len() * 9, "{agreed} of {}", agreements.len());
}
