//! What voxlife writes comes back as the same world, with no flags.

use proptest::{prelude::*, sample::select};
use voxlife::{
    cad::{Component, Export},
    formats::read_bytes,
    life::{Edges, Rule},
    search::{Ending, Object},
};

use crate::support::{Folder, cells, live, open, refusal, seeded, soup};

proptest! {
#![proptest_config(seeded(200))]

#[test]
fn size_edges_rule_generation_and_comments_come_back(
sides in [1..12_u32, 1..9, 1..5], rule in "B36/S23|5-8/6-7/2/M|1-3/2/2/H|4/4/5/M", wrap: bool, seed: u64,
name in "a\\.(glb|dxf|rle3|vox|cells)", pitch in select(&[1.0, 0.1, 4.0][..]), as_points: bool,
) {
let depth = if name == "a.cells" { 1 } else { sides[2] };
let edges = if wrap { Edges::Wrap } else { Edges::Dead };
let world = soup(&format!("{}x{}x{depth}", sides[0], sides[1]), 30.0, seed, &rule, edges).at_generation(7);
prop_assume!(world.grid().population() > 0);
let folder = Folder::new();
let mut export = Export::new(folder.path(&name));
export.pitch = pitch;
export.component = if as_points { Component::point() } else { Component::cube() };
export.comments = vec!["the \"é\" & <a>".into()];
export.write([world.clone()]).unwrap();
prop_assert_eq!(open(&name, folder.read(&name)), world);
let comments = read_bytes(&name, &folder.read(&name), &Default::default()).unwrap().comments;
prop_assert!(name == "a.vox" || comments == export.comments);
}
}

#[test]
fn a_legend_of_version_1_opens_and_a_newer_one_is_named() {
    let text = include_str!("../fixtures/legend-1.cells");
    let world = open("", text);
    assert_eq!(
        format!("{} {} {} {}", world.size(), world.rule(), world.edges(), world.generation()),
        "5x3x1 B36/S23 wrap 7"
    );
    assert_eq!(live(&world), [[1, 1, 0], [2, 1, 0]]);
    assert!(refusal("", text.replace("legend 1", "legend 2")).contains("newer voxlife"));
    assert_eq!(cells("", format!("{text}......O\n")).len(), 3, "rows that were added are kept");
}

#[test]
fn rle3_stands_upright_in_golly_and_one_without_a_legend_opens_as_it_is_written() {
    let folder = Folder::new();
    folder.write("top.csv", "0,0,0\n1,0,0\n");
    folder.voxlife("run top.csv --size 4 --generations 0 --out a.rle3");
    assert!(folder.text("a.rle3").starts_with("3D version=1 size=4 pos=0,3,3"));
    assert_eq!(
        live(&open("", "3D version=1 size=4 pos=0,0,0\nx=2 y=1 z=1 rule=3D4/4\n2o!")),
        [[0, 0, 0], [1, 0, 0]]
    );
}

#[test]
fn a_print_stands_on_sound_joints_by_default_and_opens_without_its_base() {
    let folder = Folder::new();
    folder.write("leaning.csv", "0,4,0\n1,3,1\n2,2,2\n3,1,3\n4,0,4\n");
    for name in ["a.stl", "a.3mf"] {
        let said = folder.says(&format!("run leaning.csv --generations 0 --out {name}"), 0);
        assert!(
            said.contains("with its base")
                && said.contains("joint 0.80")
                && !said.contains("warning"),
            "{said}"
        );
    }
    assert_eq!(cells("a.stl", folder.read("a.stl")), cells("a.csv", folder.read("leaning.csv")));
    assert!(!folder.says("run Block --out b.stl", 0).contains("base"));
    let as_asked = folder.says("run leaning.csv --generations 0 --pitch 1 --base 0 --out c.stl", 0);
    assert!(as_asked.contains("joint 0.20") && as_asked.contains("tips over"));
}

#[test]
fn a_code_opens_under_its_own_rule_or_asks_for_it() {
    let folder = Folder::new();
    let bomber = "xq48_07z8ca7zy1e531";
    assert!(folder.says(&format!("run {bomber}"), 1).contains("add its rule"));
    for rule in ["/b36s23", " --rule HighLife", " --preset highlife"] {
        assert_eq!(folder.json(&format!("run {bomber}{rule} --generations 0"))["rule"], "B36/S23");
    }
    let object = Object::of_code(bomber, "B36/S23".parse().unwrap()).unwrap();
    assert_eq!(object.shared_code(), format!("{bomber}/b36s23"));
    assert_eq!(open("", "xp0_3/g4b2s345").rule().to_string(), "3-5/2/4/M");
    assert_eq!(open("", "xq4_153").rule(), Rule::LIFE);
    assert!(refusal("", "xp4_153").contains("rule"), "a glider is no oscillator");
}

#[test]
fn a_census_takes_typed_cells_and_keeps_objects_whole_across_seams() {
    let folder = Folder::new();
    folder.write("bar.csv", "2,2\n3,2\n4,2\n");
    folder.voxlife("export Block --size 20x20 --add bar.csv@2 --generations 3 --out a.xlsx");
    let codes = |name: &str| {
        let objects = folder.json(&format!("census {name}"))["objects"].as_array().unwrap().clone();
        objects
            .iter()
            .map(|one| format!("{} {}", one["count"], one["code"]))
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(codes("a.xlsx"), r#"1 "xp2_7" 1 "xs4_33""#);
    // These blocks leave no straight cut, and one lies across both seams.
    let mut world = soup("21x21", 0.0, 1, "Life", Edges::Wrap);
    for block in 0..7 {
        for [x, y] in [[0, 0], [1, 0], [0, 1], [1, 1]] {
            world.set([([(20 + 3 * block + x) % 21, (20 + 9 * block + y) % 21, 0], 1)]);
        }
    }
    let census = Ending::of(&world, true, 100, &|| false).unwrap().census;
    assert_eq!(
        census.tallies().iter().map(|tally| (tally.object.code(), tally.count)).collect::<Vec<_>>(),
        [("xs4_33", 7)]
    );
}

#[test]
fn ships_that_touch_without_needing_each_other_are_two_and_their_old_code_still_opens() {
    let code = "vq2_b5s38_8w1_ed33_ed33_8w1";
    let objects = Folder::new().json(&format!("census {code}"))["objects"].clone();
    assert_eq!((&objects[0]["count"], &objects[0]["kind"]), (&2.into(), &"spaceship".into()));
    assert_eq!(Object::of_code(code, "B5/S38".parse().unwrap()).unwrap().population(), 24);
}

#[test]
fn a_workbook_keeps_a_comment_as_it_is() {
    let folder = Folder::new();
    folder.write("a.rle", "#C the \"small\" <glider> & _x0041_\nbo$2bo$3o!");
    folder.voxlife("export a.rle --generations 1 --out a.xlsx");
    assert_eq!(folder.json("run a.xlsx")["comments"][0], "the \"small\" <glider> & _x0041_");
}

#[test]
fn a_drawing_of_over_64_mib_comes_back() {
    let folder = Folder::new();
    let world = soup("128", 70.0, 1, "5766", Edges::Dead);
    Export::new(folder.path("a.dxf")).write([world.clone()]).unwrap();
    let bytes = folder.read("a.dxf");
    assert!(bytes.len() > 64 << 20 && open("a.dxf", bytes) == world);
}

#[test]
fn a_limit_is_met_before_any_generation_is_written() {
    for name in ["a.glb", "a.3mf", "a.dxf"] {
        let folder = Folder::new();
        let mut export = Export::new(folder.path(name));
        (export.steps, export.stack) = (400, true);
        let written = |_: &_| {
            let staged = std::fs::read_dir(folder.path(&folder.names().concat())).unwrap();
            let mut files = staged.flatten().map(|file| file.metadata().unwrap().len());
            assert!(files.all(|length| length < 1000), "{name}");
        };
        let run =
            soup("512x512", 50.0, 1, "B/S012345678", Edges::Dead).generations().inspect(written);
        assert!(export.write(run).unwrap_err().to_string().contains("the limit for one"));
    }
}
