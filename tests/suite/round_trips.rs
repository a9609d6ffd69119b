//! What each writer writes its reader reads, and no damage to a file makes a reader panic.

use proptest::{
    prelude::*,
    sample::{Index, select},
};
use voxlife::{
    cad::Export,
    formats::{self, Axes, Layout, PatternFormat, ReadOptions},
    life::{Edges, Rule, Universe},
};

use crate::support::{Folder, cells, live, open, open_with, seeded, soup};

fn worlds(depths: std::ops::Range<u32>, rules: &'static str) -> impl Strategy<Value = Universe> {
    let width = prop_oneof![1..9_u32, 60..70_u32, 255..300_u32];
    (width, 1..9_u32, depths, rules, any::<bool>(), 0.0..70.0, any::<u64>(), 0..30_usize).prop_map(
        |(width, height, depth, rule, wrap, percent, seed, steps)| {
            let edges = if wrap { Edges::Wrap } else { Edges::Dead };
            soup(&format!("{width}x{height}x{depth}"), percent, seed, &rule, edges)
                .generations()
                .nth(steps)
                .unwrap()
        },
    )
}

const TWO_STATES: &str = "B3/S23|B2/S|B035/S1234|1-4/1,3/2/N";
const ANY_STATES: &str = "B3/S23|B2/S|345/2/4|23/23/16|1-4/1,3/200/H";

fn written(format: PatternFormat, world: &Universe) -> Vec<u8> {
    let mut bytes = Vec::new();
    format.write(world, &["size 1x1".into(), "x = 1, rule = B0".into()], &mut bytes).unwrap();
    bytes
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn a_save_loses_nothing(world in worlds(1..4, ANY_STATES)) {
        let bytes = written(PatternFormat::Save, &world);
        prop_assert_eq!(open("", &bytes), world);
        prop_assert_eq!(formats::read_stream("", &bytes[..], &ReadOptions::default()).unwrap().comments, ["size 1x1", "x = 1, rule = B0"]);
    }

    #[test]
    fn rle_loses_nothing_of_a_2d_world(world in worlds(1..2, ANY_STATES)) {
        prop_assert_eq!(open("", written(PatternFormat::Rle, &world)), world.clone());
    }

    #[test]
    fn the_other_patterns_keep_every_cell_in_place(flat in worlds(1..2, TWO_STATES), deep in worlds(2..4, TWO_STATES)) {
        prop_assert_eq!(cells("", written(PatternFormat::Cells, &flat)), live(&flat));
        for world in [flat, deep] {
            prop_assert_eq!(live(&open("", written(PatternFormat::Rle3, &world))), live(&world));
            prop_assert_eq!(cells("a.jjba", written(PatternFormat::Jjba, &world)), live(&world));
            if world.size().height() > 1 {
                prop_assert_eq!(cells("", written(PatternFormat::Vox, &world)), live(&world));
            }
        }
    }

    #[test]
    fn tables_come_back_at_any_pitch_and_in_either_axes(
        world in worlds(1..3, TWO_STATES), pitch in select(&[1.0, 0.1, 2.5, 0.003, 1200.0][..]), cad: bool,
        layout in select(&[Layout::Points, Layout::Heights, Layout::Grid][..]), name in "t\\.(csv|tsv|xyz)",
    ) {
        prop_assume!(world.grid().population() > 0 && (world.is_flat() || layout == Layout::Points));
let folder = Folder::new();
let axes = if cad { Axes::Cad } else { Axes::Grid };
let mut export = Export::new(folder.path(&name));
let mut options = ReadOptions::default();
export.layout = layout;
export.pitch = pitch;
export.axes = axes;
options.layout = Some(layout);
options.pitch = Some([pitch; 3]);
options.axes = axes;
options.world = Some(world.size());
        export.write([world.clone()]).unwrap();
        prop_assert_eq!(live(&open_with(&name, folder.read(&name), &options, None)), live(&world));
    }
}

fn samples() -> Vec<(&'static str, Vec<u8>)> {
    let flat = soup("9x6", 40.0, 1, "23/3/30", Edges::Wrap).generations().nth(28).unwrap();
    let deep = soup("5x4x3", 40.0, 1, "5766", Edges::Dead);
    vec![
        ("a.txt", written(PatternFormat::Save, &flat)),
        ("a.txt", include_bytes!("../fixtures/save-1-flat.txt").into()),
        ("a.rle", written(PatternFormat::Rle, &flat)),
        ("a.rle3", written(PatternFormat::Rle3, &deep)),
        ("a.jjba", written(PatternFormat::Jjba, &deep)),
        ("a.vox", written(PatternFormat::Vox, &deep)[..420].into()),
        ("a.vox", written(PatternFormat::Vox, &deep)),
        ("a.xlsx", include_bytes!("../fixtures/workbook-1.xlsx").into()),
        ("a.mc", "[M2]\n#R B3/S23:T40,40\n#G 5\n.*$..*$***$\n$$*$\n4 1 0 2 1\n5 3 0 0 3\n".into()),
        ("a.mcl", "#MCell 4\n#GAME Generations\n#RULE 2/2/4\n#BOARD 30x30\n#WRAP 1\n#L .AB$\n#L 2C3A\n".into()),
        ("a.rle.gz", crate::downloads::gzipped(&written(PatternFormat::Rle, &flat))),
        ("a.ods", crate::downloads::ods(&[&["Notes"], &["1,2,3", "4,5,6"]])),
        ("a.txt", "Look é:\n> [code]#C a\n> x = 3, y = 3, rule = LifeSuper .A$2.F$3A![/code]\n```\n.#\n```".into()),
        ("a.txt", "{0;0}\n0. {1, 2, 3}\n1. {4, 5, 6}\n".into()),
        ("a.pts", "3\n1 2 3 4\n2 5 6 7\n3 1 1 1\n".into()),
        ("a.ply", "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float y\nend_header\n1 2\n".into()),
        ("a.obj", "o a\nv 1 2 3\nvn 0 0 1\n".into()),
        ("a.cells", "!é\n\n!b\n\n .O\n\n O.\n".into()),
        ("a.lif", "#Life 1.05\n#R 23/3\n#P -3 4\n.*\n*\n5 6\n".into()),
        ("a.csv", "Title\nx;y;z;alive\n1,0;2;3;1\n\"4\";5;6;0\n".into()),
        ("a.csv", "z,0,1,2,3,4\n0,1,,0,1,1\nz=1\n0,1,1,1,0,0\n".into()),
    ]
}

#[test]
fn damaged_files_are_read_or_refused_by_name_and_never_panic() {
    let samples = samples();
    let pieces = [
        "",
        "\n",
        "-",
        "0",
        "9999",
        "99999999999999999999",
        "é",
        "\"",
        "$",
        "!",
        "(",
        "#",
        "=",
        ",",
        " ",
        "\0",
        "y",
        "/",
    ];
    let edits = proptest::collection::vec(
        (any::<Index>(), 0..4_usize, select(pieces.to_vec()), any::<Option<u8>>()),
        1..4,
    );
    proptest!(seeded(20_000), |(sample in 0..samples.len(), edits in edits)| {
        let (name, mut bytes) = samples[sample].clone();
        for (at, cut, piece, byte) in edits {
            let at = at.index(bytes.len());
            match byte {
                Some(byte) => bytes[at] = byte,
                None => _ = bytes.splice(at..(at + cut).min(bytes.len()), piece.bytes()),
            }
        }
        match formats::read_bytes(name, &bytes, &ReadOptions::default()) {
            Ok(mut pattern) => _ = pattern.universe("40".parse().ok(), None, |_| Rule::LIFE),
            Err(error) => prop_assert!(error.to_string().starts_with(name)),
        }
    });
}

#[test]
fn a_writer_refuses_to_lose_cells() {
    let deep = soup("4", 50.0, 1, "Life", Edges::Dead);
    let dying = soup("9x9", 50.0, 1, "/2/5", Edges::Dead).generations().nth(1).unwrap();
    for (format, world) in [
        (PatternFormat::Rle, &deep),
        (PatternFormat::Cells, &deep),
        (PatternFormat::Cells, &dying),
        (PatternFormat::Rle3, &dying),
    ] {
        let mut bytes = Vec::new();
        assert!(format.write(world, &[], &mut bytes).is_err() && bytes.is_empty(), "{format:?}");
    }
}

#[test]
fn another_vox_reader_finds_the_tiles_upright() {
    let mut world = soup("300x5x4", 0.0, 1, "5766", Edges::Dead);
    world.set([([2, 0, 1], 1), ([299, 4, 3], 1)]);
    let file = dot_vox::load_bytes(&written(PatternFormat::Vox, &world)).unwrap();
    let tiles = file.models.iter().map(|model| {
        (
            [model.size.x, model.size.y, model.size.z],
            model.voxels.iter().map(|v| [v.x, v.y, v.z]).collect(),
        )
    });
    assert_eq!(
        tiles.collect::<Vec<(_, Vec<_>)>>(),
        [([256, 4, 5], vec![[2, 1, 4]]), ([44, 4, 5], vec![[43, 3, 0]])]
    );
    let colour = file.palette[usize::from(file.models[0].voxels[0].i)];
    assert!(colour.b > 200 && colour.r < 100, "a lone cell is blue");
}
