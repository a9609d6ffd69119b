//! One set of coordinates: edits against a plain map of cells, and every format there and back.

use std::collections::BTreeMap;

use proptest::{prelude::*, sample::select};
use voxlife::formats::{FileType, Format};
use voxlife::life::{Edges, Frame, Place, Size, Symmetry, Universe, plus};

use crate::support::{Folder, open, seeded, soup};

fn cells(world: &Universe) -> BTreeMap<Place, u8> {
    world.cells().collect()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn cells_are_copied_erased_turned_and_laid_as_in_a_plain_map(
        is_flat: bool, is_endless: bool, seed: u64, turns in proptest::collection::vec(0..6_usize, 0..3),
        low in proptest::array::uniform3(-5..20_i128), sides in proptest::array::uniform3(0..30_i128),
        by in proptest::array::uniform3(-40..40_i128), far in select(vec![0, 1_i128 << 70]),
    ) {
        let edges = if is_endless { Edges::Endless } else { Edges::Dead };
        let mut world = soup(if is_flat { "70x50" } else { "30x20x25" }, 30.0, seed, "2-5/3-4/4/M", edges);
        world.advance(2);
        let in_plane = |[x, y, z]: Place| [x, y, if is_flat { 0 } else { z }];
        let corners = [low, plus(low, sides)].map(in_plane);
        let by = in_plane(plus(by, [far * i128::from(is_endless), 0, 0]));
        let of_number = |number: usize| match (number % 2, is_flat) {
            (0, true) => Symmetry::quarter_turn(2),
            (0, false) => Symmetry::quarter_turn(number / 2),
            _ => Symmetry::mirror(number / 2),
        };
        let turn = turns.into_iter().map(of_number).fold(Symmetry::IDENTITY, Symmetry::then);

        let is_inside = |at: &Place| (0..3).all(|i| (corners[0][i]..=corners[1][i]).contains(&at[i]));
        let (inside, mut expected): (BTreeMap<_, _>, BTreeMap<_, _>) =
            cells(&world).into_iter().partition(|(at, _)| is_inside(at));
        let clip = world.copy(corners).turned(turn).moved(by);
        world.erase(corners);
        prop_assert_eq!(&cells(&world), &expected);

        let moved: Vec<_> = inside.into_iter().map(|(at, state)| (plus(turn.of_point(at), by), state)).collect();
        let fits = is_endless || moved.iter().all(|&(at, _)| world.frame().cell(at).is_some());
        prop_assert_eq!(world.lay(&clip), fits);
        expected.extend(moved.into_iter().filter(|_| fits));
        prop_assert_eq!(&cells(&world), &expected);
        prop_assert!(expected.iter().step_by(37).all(|(&at, &state)| world.get(at) == state));
    }
}

#[test]
fn densities_count_every_cell_once() {
    let world = soup("100x100", 50.0, 1, "Life", Edges::Endless);
    for scale in [1, 4, 9] {
        let frame =
            Frame { origin: [-5 << scale, -5 << scale, 0], size: Size::new([60, 60, 1]).unwrap() };
        assert_eq!(world.densities(frame, scale).iter().sum::<f32>(), world.population() as f32);
    }
}

/// Each format that is written and read, with the options that make another layout of it.
const FORMATS: [&str; 19] = [
    "txt",
    "rle",
    "mc",
    "cells",
    "rle3",
    "jjba",
    "vox",
    "csv",
    "tsv --axes cad",
    "xyz",
    "csv --layout grid",
    "csv --layout heights",
    "csv --layout heights --axes cad",
    "xlsx",
    "dxf",
    "glb",
    "obj",
    "stl",
    "3mf",
];

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn any_world_comes_back_from_every_format_by_itself_or_by_the_flags_that_are_printed(
        is_flat: bool, seed in 0..99_u64,
        kind in select(vec!["dead", "wrap", "endless", "endless", "endless", "dead --site ball"]),
        pitch in select(vec!["", "--pitch 5", "--pitch 2,3,4.5"]),
        away in select(vec![0, -37, 300, -100_000, 1_000_000_000_000_i64]),
    ) {
        let folder = Folder::new();
        let start = if is_flat { "--size 14x9 --rule B36/S23" } else { "--size 7x9x8 --rule 4-6/5/2/M" };
        folder.voxlife(&format!("run {start} --edges {kind} --seed {seed} --spawn 25 --generations 1 --out w.txt"));
        if kind == "endless" {
            let z = if is_flat { 0 } else { -away };
            folder.voxlife(&format!("run w.txt --at {away},{},{z} --generations 0 --out w.txt", away / 2));
        }
        let world = open("", folder.read("w.txt"));
        let is_for_2d = |format: &str| ["rle", "mc", "cells"].contains(&format) || format.contains("layout");
        for format in FORMATS.into_iter().filter(|format| is_flat || !is_for_2d(format)) {
            let file = format!("f.{}", format.split(' ').next().unwrap());
            let said = folder.says(&format!("run w.txt --generations 0 --force {pitch} --out f.{format}"), 0);
            let flags = said.lines().find_map(|line| Some(line.split_once("open it with ")?.1));
            let run = |arguments: String| open("", folder.voxlife(&format!("run {arguments} --generations 0 --out -")));
            let alone = run(format!("{file} {}", flags.unwrap_or_default()));
            let case = format!("{format}, {flags:?}");
            prop_assert_eq!((alone.rule(), alone.edges()), (world.rule(), world.edges()), "{}", case);
            prop_assert_eq!(cells(&alone), cells(&world), "{}", case);
            if flags.is_none_or(|flags| !flags.contains("--size")) {
                prop_assert_eq!(&run(format!("w.txt --replace {file}")), &world, "{}", case);
            }
        }
    }
}

#[test]
fn a_model_of_an_endless_world_is_in_place_even_without_its_legend() {
    let folder = Folder::new();
    folder.voxlife("run Glider --generations 200 --out a.dxf");
    folder.write("a.dxf", folder.text("a.dxf").replace("voxlife-legend", "no legend"));
    let run = |more: &str| folder.voxlife(&format!("run Glider --generations 200 {more} --out -"));
    assert_eq!(run("--replace a.dxf@200"), run(""));
}

#[test]
fn a_workbook_of_version_2_keeps_its_place_and_its_site() {
    let folder = Folder::new();
    for (bytes, world) in [
        (&include_bytes!("../fixtures/workbook-2-endless.xlsx")[..], "Glider --at -30,-9"),
        (include_bytes!("../fixtures/workbook-2-site.xlsx"), "--size 12x12 --site tower --seed 1"),
    ] {
        let [mut kept, mut fresh] = [
            open("a.xlsx", bytes),
            open("", folder.voxlife(&format!("run {world} --generations 0 --out -"))),
        ];
        kept.advance(20);
        fresh.advance(20);
        assert!(cells(&kept) == cells(&fresh) && kept.site() == fresh.site(), "{world}");
    }
}

#[test]
fn a_legend_is_only_a_line_that_has_a_version_and_makes_sense() {
    let folder = Folder::new();
    folder.write("a.rle", "#C voxlife-legend lines keep a world\nbo$2bo$3o!");
    assert_eq!(folder.json("run a.rle")["population"], 5);
    folder.write("b.rle", "#C voxlife-legend 1 size=9x9x1 origin=1,1,4\nbo$2bo$3o!");
    assert!(folder.says("run b.rle", 1).contains("has a z"));
    assert!(folder.says("run Glider --at 5,5,3", 1).contains("--size"));
}

#[test]
fn every_format_that_is_written_is_tried_there_and_back() {
    let of = |extension: &str| Format::of(format!("a.{extension}").as_ref());
    let tried = FORMATS.map(|format| of(format.split(' ').next().unwrap()));
    for known in FileType::written() {
        assert!(tried.contains(&Some(known.format)), "{}", known.extension);
    }
}
