//! Endless worlds, far generations, and rules that depend on shapes.

use serde_json::json;
use voxlife::{
    formats::PatternFormat,
    life::{Edges, Health, Rule, Shading, Universe, Watch},
};

use crate::support::{Folder, open, soup, succeeded};

const R_PENTOMINO: &str = "b2o$2o$bo!";
const LIFE_AS_A_MAP: &str =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

#[test]
fn only_patterns_that_name_no_bounds_open_endless() {
    let folder = Folder::new();
    let files = [
        ("a.rle", R_PENTOMINO),
        ("a.cells", "OOO"),
        ("a.lif", "#Life 1.06\n0 0"),
        ("a.txt", "OOO"),
        ("a.csv", "1,2,0"),
    ];
    for (name, text) in &files {
        folder.write(name, text);
    }
    let edges =
        |arguments: &str| folder.json(&format!("run {arguments} --generations 0"))["edges"].clone();
    for arguments in [
        "a.rle",
        "a.cells",
        "a.lif",
        "xq4_153",
        "Pulsar",
        "a.rle --at -5,-5",
        "a.csv --edges endless",
    ] {
        assert_eq!(edges(arguments), "endless", "{arguments}");
    }
    for arguments in [
        "a.txt",
        "a.csv",
        "GosperGliderGun",
        "a.rle --size 40x40",
        "a.rle --rule B03/S23",
        "a.rle --edges dead",
    ] {
        assert_eq!(edges(arguments), "dead", "{arguments}");
    }
    assert!(folder.says("run a.rle --rule B03/S23 --edges endless", 1).contains("birth on 0"));
}

#[test]
fn known_patterns_have_their_known_populations_however_far() {
    let folder = Folder::new();
    let far = |arguments: &str| folder.json(&format!("run {arguments}"));
    for generations in [1103_u64, 1_000_000_000_000_000_000] {
        assert_eq!(far(&format!("RPentomino --generations {generations}"))["population"], 116);
    }
    // The gun adds a glider of five cells every 30 generations.
    let gun = far("GosperGliderGun --edges endless --generations 300000000000000000");
    assert_eq!(gun["population"], 36 + 50_000_000_000_000_000_u64);
    let [start, later] =
        [0, 4_000_000_000_000_u64].map(|at| far(&format!("xq4_153 --generations {at}")));
    let moved = |axis: usize| {
        later["bounds"]["min"][axis]
            .as_i64()
            .unwrap()
            .abs_diff(start["bounds"]["min"][axis].as_i64().unwrap())
    };
    assert_eq!([moved(0), moved(1)], [1_000_000_000_000; 2]);
    assert_eq!(later["health"], start["health"]);

    // Each level holds four of the one below, and the lowest a block.
    let tree = (4..=70).fold("[M2]\n$.**$.**$\n".to_owned(), |tree, level| {
        tree + &format!("{level} {0} {0} {0} {0}\n", level - 3)
    });
    folder.write("vast.mc", tree);
    let summary = folder.voxlife("run vast.mc --generations 1000000");
    assert!(
        summary.contains("population  87112285931760246646623899502532662132736 "),
        "{summary}"
    );
    assert!(folder.says("run vast.mc --out all.csv", 1).contains("limit"));
}

#[test]
fn an_endless_world_comes_back_from_each_format_where_it_was() {
    let folder = Folder::new();
    for (world, formats) in [
        ("RPentomino --generations 300", "txt rle mc cells vox glb dxf"),
        ("RPentomino --generations 1000000000000", "txt rle mc"),
        (
            "--size 9x9 --spawn 40 --seed 1 --rule 345/2/4 --edges endless --generations 40",
            "txt rle mc",
        ),
        (
            "--size 6 --spawn 40 --seed 1 --rule 5-8/6-7/2/M --edges endless --generations 30",
            "txt rle3 vox glb",
        ),
    ] {
        let state = |arguments: &str| {
            let all = folder.json(&format!("run {arguments}"));
            json!([
                all["edges"],
                all["rule"],
                all["generation"],
                all["population"],
                all["dying"],
                all["bounds"]
            ])
        };
        for format in formats.split(' ') {
            let written = state(&format!("{world} --force --out a.{format}"));
            assert_eq!(
                state(&format!("a.{format} --generations 0")),
                written,
                "{world} as {format}"
            );
        }
    }
    folder.voxlife("run xq4_153 --at -7,-9 --generations 0 --out a.csv");
    assert_eq!(folder.text("a.csv"), "-7,-9,0\n-6,-9,0\n-5,-9,0\n-5,-8,0\n-6,-7,0\n");
}

#[test]
fn a_save_of_version_2_opens_and_a_damaged_one_is_refused() {
    let save = include_str!("../fixtures/endless-2.txt");
    let mut expected = open("", R_PENTOMINO);
    expected.advance(200);
    assert_eq!(open("", save), expected);
    for (from, to) in [("\nn ", "\nn 9 "), ("\nb ", "\nb x"), ("\nroot ", "\nroot 9"), ("#end", "")]
    {
        assert!(crate::support::refusal("a.txt", save.replacen(from, to, 1)).contains("line"));
    }
}

#[test]
fn cells_arrive_in_an_endless_world_wherever_its_own_have_gone() {
    let folder = Folder::new();
    folder.write("block.csv", "-500,3\n-500,4\n-501,3\n-501,4\n");
    let both = folder.json("run Glider --add block.csv@1000000 --generations 2000000");
    assert_eq!([&both["population"], &both["bounds"]["min"]], [&json!(9), &json!([-501, 3, 0])]);
    folder.voxlife("export Glider --generations 4000000000 --every 2000000000 --out {}.rle");
    assert_eq!(folder.names().len(), 4);
}

#[test]
fn an_endless_world_gets_its_verdict() {
    let mut watch = Watch::default();
    let verdict =
        open("", "o2bo$4bo$o3bo$b4o!").generations().find_map(|now| watch.observe(&now)).unwrap();
    assert_eq!((verdict.period(), verdict.shift()), (Some(4), Some([2, 0, 0])));
}

#[test]
fn rules_of_shapes_are_read_in_each_spelling_and_written_as_golly_does() {
    for (written, canonical) in [
        ("b2-a/s12", "B2-a/S12"),
        ("B2ceikn/S12", "B2-a/S12"),
        ("b3s2-i34q", "B3/S2-i34q"),
        ("B3aceijknqry/S23", "B3/S23"),
        ("B2c/S", "B2c/S"),
        ("g4b2ces1e", "1e/2ce/4"),
        ("B2ce/S1e/C4", "1e/2ce/4"),
        (LIFE_AS_A_MAP, "B3/S23"),
    ] {
        assert_eq!(written.parse::<Rule>().unwrap().to_string(), canonical);
    }
    let lopsided = LIFE_AS_A_MAP.replacen("ARYX", "AZYX", 1) + "/5";
    assert_eq!(lopsided.parse::<Rule>().unwrap().to_string(), lopsided);
    for bad in ["B1k/S", "B2-/S", "MAPARYX", "B9c/S"] {
        assert!(bad.parse::<Rule>().is_err(), "{bad}");
    }
    assert!(Folder::new().says("run --size 9 --rule B2-a/S12", 1).contains("depth 1"));
}

#[test]
fn under_shapes_the_stepper_equals_the_reference_and_health_says_who_survives() {
    for (size, edges) in [("130x70", Edges::Dead), ("70x130", Edges::Wrap)] {
        let mut world = soup(size, 40.0, 1, "B2-a3ik/S1e2-i34q", edges);
        for _ in 0..4 {
            let (before, shading) = (world.clone(), Shading::of(&world));
            let mut reference = world.clone();
            reference.step_reference();
            world.step();
            assert_eq!(world, reference);
            for cell in before.grid().live_cells() {
                assert_eq!(shading.health(cell) == Health::Surviving, world.grid().get(cell) == 1);
                assert_eq!(shading.health(cell), before.health_at(cell));
            }
        }
    }
}

/// Golly's own cells after some generations of a world that it is given as a file.
fn in_golly(world: &Universe, format: PatternFormat, generations: u32) -> Universe {
    let (folder, mut text) = (Folder::new(), Vec::new());
    format.write(world, &[], &mut text).unwrap();
    folder.write("a", text);
    let algorithm = if world.rule().states() > 2 { "Generations" } else { "HashLife" };
    succeeded(&mut folder.command(
        "bgolly",
        &format!("-a {algorithm} -q -q -i {generations} -m {generations} -o b.rle a"),
    ));
    open("", folder.read("b.rle"))
}

#[test]
#[ignore = "needs Golly"]
fn each_of_hensels_letters_and_a_map_do_what_they_do_in_golly() {
    let letters = ["ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce"];
    let rules = (1..).zip(letters).flat_map(|(count, letters)| {
        letters.chars().map(move |letter| format!("B{count}{letter}/S{count}-{letter}"))
    });
    for (index, rule) in
        rules.chain([LIFE_AS_A_MAP.replacen("ARYX", "AZYX", 1), "2-a3/2ce3/5".into()]).enumerate()
    {
        let mut world = soup("70x70", 50.0, 1, &rule, Edges::Endless);
        // Under some of the letters, nothing outlives a second step.
        let steps = if rule.starts_with('B') { 1 } else { 3 };
        let golly =
            in_golly(&world, [PatternFormat::Rle, PatternFormat::Macrocell][index % 2], steps);
        world.advance(steps.into());
        let [ours, theirs] =
            [&world, &golly].map(|it| it.copy_all().moved(it.extent().unwrap()[0].map(|at| -at)));
        assert!(ours == theirs && golly.rule() == world.rule(), "{rule}");
    }
}
