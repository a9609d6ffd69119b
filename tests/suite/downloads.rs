//! What people paste and download, and tables as other programs save them.

use std::io::{Cursor, Read, Write};

use flate2::{Compression, write::GzEncoder};
use proptest::prelude::*;
use voxlife::{
    formats::{self, At, Choice, Pattern, PatternFormat, ReadOptions},
    life::{CellIndex, Edges, Rule},
};
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use crate::support::{Folder, GLIDER, cells, live, open, open_with, refusal, seeded, soup};

pub fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn ods_of(tables: &str) -> Vec<u8> {
    let content = format!(
        "<office:document-content><office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>"
    );
    zipped(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content),
    ])
}

/// Each sheet is rows of fields between commas.
pub fn ods(sheets: &[&[&str]]) -> Vec<u8> {
    let cell = |field: &str| match field.parse::<f64>() {
        Ok(_) => format!(r#"<table:table-cell office:value-type="float" office:value="{field}"/>"#),
        _ => format!(
            r#"<table:table-cell office:value-type="string" office:string-value="{field}"/>"#
        ),
    };
    let row = |row: &&str| {
        format!(
            "<table:table-row>{}</table:table-row>",
            row.split(',').map(cell).collect::<String>()
        )
    };
    let table = |(index, rows): (usize, &&[&str])| {
        format!(
            r#"<table:table table:name="S{index}">{}</table:table>"#,
            rows.iter().map(row).collect::<String>()
        )
    };
    ods_of(&sheets.iter().enumerate().map(table).collect::<String>())
}

fn read(bytes: impl AsRef<[u8]>) -> Pattern {
    formats::read_bytes("file", bytes.as_ref(), &ReadOptions::default()).unwrap()
}

fn notes(bytes: impl AsRef<[u8]>) -> String {
    read(bytes).notes.join("; ")
}

#[test]
fn a_glider_is_found_however_it_is_wrapped() {
    for text in [
        "I found this:\n\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n\nNice, eh?",
        "Try x=3,y=3 bo$2bo$3o! and see",
        "# Heading\n\nSome text.\n```sh\nvoxlife\n```\n```rle\n#C a\nx = 3, y = 3\nbo$2bo$\n3o!\n```\n",
        "```\nbo$2bo$3o!```",
        "~~~\n.O.\n..O\nOOO\n~~~",
        "[quote=a][CODE]x = 3, y = 3, rule = Life\nbo$2bo$3o![/CODE][/quote]",
        "> x = 3, y = 3\n> bo$2bo$\n> 3o!",
        "x = 3, y = 3, rule = B3/S23 bo$2b o$3o! [[ ZOOM=8 ]]",
        "x = 3, y = 3 bo$2bo$\n3o!",
        ".#.\n..#\n###",
        "# A glider\n#\n.#.\n..#\n###\n",
        "```\n.#.\n..#\n###\n```",
        "x = 4, y = 3, rule = B36/S23History\nBA2B$.BCD$AEpA!",
        "[M2]\n$.*$..*$***$\n4 0 0 0 1\n",
        "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$..\n#L A$3A\n",
    ] {
        assert_eq!(cells("paste.txt", text), GLIDER, "{text:?}");
        assert_eq!(
            cells("paste.txt.gz", gzipped(text.replace('\n', "\r\n").as_bytes())),
            GLIDER,
            "{text:?}"
        );
    }
}

#[test]
fn whatever_is_dropped_guessed_or_unlike_golly_is_said() {
    for (text, words) in [
        ("See:\nx=1,y=1\no!", "text around"),
        ("x=1,y=1\no!\nx=1,y=1\no!", "another starts on line 3"),
        ("...\n...", "no live cells"),
        ("x=1,y=1\nb!", "no live cells"),
        ("O.#.\nOO..", "line 1 looks like cells"),
        ("x=2,y=1\nAB!", "more states"),
        ("x=1,y=1,rule=B03/S23\no!", "inverted"),
        ("x=1,y=1,rule=B3/S23:T1,9\no!", "length 1"),
        ("3D version=1 size=9\nx=1 y=1 z=1 rule=3D4/0\no!", "forbids birth on 0"),
        ("3\n1 2 3\n4 5 6", "promises 3"),
        ("1,2,3\n1,2,3", "same cell"),
        ("5,2,3,9\n1,2,3,9", "columns 1, 2 and 3"),
        ("0,1,2\n5,5,5", "could number the columns"),
        ("[M2]\n*$\n.*$\n4 2 0 0 0", "cut short"),
    ] {
        assert!(notes(text).contains(words), "{text:?}: {}", notes(text));
    }
    assert_eq!(notes("x=3,y=3\nbo$2bo$3o!") + &notes("1,2,3\n4,5,6"), "");
    assert_eq!(
        open("", "3D version=1\nx=1 y=1 z=1 rule=3D4/5\no!").size().to_string(),
        "100x100x100"
    );
}

#[test]
fn row_numbers_counts_and_normals_are_never_coordinates() {
    let points: [CellIndex; 3] = [[8, 9, 3], [2, 2, 4], [5, 6, 7]];
    for text in [
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",5,6,7\n\"2\",8,9,3\n\"3\",2,2,4\n",
        "\"x\" \"y\" \"z\"\n\"1\" 5 6 7\n\"2\" 8 9 3\n\"3\" 2 2 4\n",
        ",0,1,2\n0,5,6,7\n4,8,9,3\n9,2,2,4\n",
        "ID;a;b;c\n17;5;6;7\n3;8;9;3\n40;2;2;4\n",
        "1 5 6 7\n2 8 9 3\n3 2 2 4\n",
        "{0;0}\n0. {5, 6, 7}\n1. {8, 9, 3}\n{0;1}\n0. {2, 2, 4}\n",
        "//X,Y,Z\n3\n5,6,7\n8,9,3\n2,2,4\n",
        "3\n5 6 7 -812 1 2 3\n8 9 3 -812 1 2 3\n2 2 4 -812 1 2 3\n",
        "# cloud\no Cloud\nv 5 6 7\nv 8 9 3 1 1 1\nv 2 2 4\nvn 0 0 1\nvt 1 1\n",
        "ply\nformat ascii 1.0\nelement vertex 3\nproperty float nx\nproperty float x\nproperty float y\nproperty float z\nelement edge 1\nproperty int a\nend_header\n0 5 6 7\n0 8 9 3\n1 2 2 4\n0 1\n",
    ] {
        assert_eq!(cells("t.txt", text), points, "{text:?}");
    }
    assert_eq!(
        cells("t.ods", ods(&[&["My cloud", "Version,2"], &["x,y,z", "5,6,7", "8,9,3", "2,2,4"]])),
        points
    );
    let numbered = "1 5 6 7\n2 8 9 3\n3 2 2 4\n";
    let mut options = ReadOptions::default();
    assert_eq!(read(numbered).choices, [Choice::Columns { first: 0, has_z: true }]);
    read(numbered).choices[0].apply(&mut options);
    assert!(live(&open_with("", numbered, &options, None)).contains(&[1, 5, 6]));
}

#[test]
fn a_grid_keeps_to_its_labels() {
    for text in [
        "0,1,2,3\n0,1,0,0\n0,0,1,0\n1,1,1,0\n",
        ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1\n",
        "\"\",V1,V2,V3,V4\n1,0,1,0,0\n2,0,0,1,0\n3,1,1,1,0\n",
        "y \\ x,0,,1,2,3,4\n0,0,,1,0,0,0\n,0,0,0,0,0,0\n1,0,,0,1,0,0\n2,1,,1,1,0,0\n",
    ] {
        assert_eq!(live(&open("t.csv", text)), GLIDER, "{text:?}");
    }
    assert!(
        refusal("t.csv", ",0,1,2,3\n0,0,1,0,0\n,1,0,0,0\n").contains("line 3: the 1 in column 2")
    );
}

#[test]
fn a_row_that_is_inserted_in_a_workbook_moves_no_cell() {
    let original = include_bytes!("../fixtures/workbook-1.xlsx");
    let mut archive = ZipArchive::new(Cursor::new(original)).unwrap();
    let mut files = Vec::new();
    for index in 0..archive.len() {
        let mut file = archive.by_index(index).unwrap();
        let mut content = String::new();
        file.read_to_string(&mut content).unwrap();
        let name = file.name().unwrap().to_string();
        if name.ends_with("sheet1.xml") {
            for row in (3..99).rev() {
                for column in
                    [""].into_iter().map(String::from).chain(('A'..='Z').map(String::from))
                {
                    content = content.replace(
                        &format!(" r=\"{column}{row}\""),
                        &format!(" r=\"{column}{}\"", row + 1),
                    );
                }
            }
        }
        files.push((name, content));
    }
    let files: Vec<_> =
        files.iter().map(|(name, content)| (name.as_str(), content.as_str())).collect();
    assert!(
        files
            .iter()
            .any(|(name, content)| name.ends_with("sheet1.xml") && !content.contains("r=\"A3\""))
    );
    assert_eq!(open("a.xlsx", zipped(&files)), open("a.xlsx", original));
}

#[test]
fn centres_on_halves_stay_one_body() {
    let options = ReadOptions { snap: true, ..ReadOptions::default() };
    let text = "-1.5001,0.5\n-0.4999,0.4999\n0.4999,0.5001\n1.5,0.5";
    let row = live(&open_with("t.csv", text, &options, Some(At::Corner(1, -1, None))));
    assert_eq!(row, [[0, 0, 0], [1, 0, 0], [2, 0, 0], [3, 0, 0]]);
}

#[test]
fn hidden_vox_nodes_and_layers_are_not_cells() {
    let numbers =
        |values: &[u32]| values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<u8>>();
    let chunk = |name: &str, content: Vec<u8>| {
        [name.into(), numbers(&[content.len() as u32, 0]), content].concat()
    };
    let hidden = [numbers(&[1, 7]), b"_hidden".into(), numbers(&[1]), b"1".into()].concat();
    let population = |attributes: &[u8], layer: u32| {
        let scene = [
            chunk("SIZE", numbers(&[1, 1, 1])),
            chunk("XYZI", numbers(&[1, 1 << 24])),
            chunk("nTRN", [&numbers(&[0]), attributes, &numbers(&[1, !0, layer, 0])].concat()),
            chunk("nSHP", numbers(&[1, 0, 1, 0, 0])),
            chunk("LAYR", [numbers(&[5]), hidden.clone(), numbers(&[!0])].concat()),
        ]
        .concat();
        let pattern =
            read([b"VOX \x96\0\0\0MAIN".into(), numbers(&[0, scene.len() as u32]), scene].concat());
        (pattern.cells().population(), pattern.notes.iter().any(|note| note.contains("hidden")))
    };
    assert_eq!(
        [population(&[0; 4], 0), population(&hidden, 0), population(&[0; 4], 5)],
        [(1, false), (0, true), (0, true)]
    );
}

#[test]
fn what_is_unsupported_or_vast_is_named_as_such() {
    let tree = |levels: u32| {
        (4..=levels).fold("[M2]\n*$\n".to_owned(), |tree, level| {
            tree + &format!("{level} {0} {0} {0} {0}\n", level - 3)
        })
    };
    let bomb = r#"<table:table table:name="a"><table:table-row table:number-rows-repeated="9000"><table:table-cell table:number-columns-repeated="9000" office:value-type="float" office:value="1"/></table:table-row></table:table>"#;
    let cases: [(Vec<u8>, &str); 19] = [
        ("x=1,y=1,rule=WireWorld\no!".into(), "rule table"),
        ("x=1,y=1,rule=B2-z/S12\no!".into(), "B2-z"),
        ("x=1,y=1,rule=R501,C0,M1,S34..58,B34..45,NM\no!".into(), "from 1 to 500"),
        ("x=1,y=1,rule=B2x/S34H\no!".into(), "hexagonal"),
        ("x=1,y=1,rule=B3/S23:K9*,9\no!".into(), "twisted"),
        ("#MCell 4\n#GAME Margolus\n#L A".into(), "line 2: MCell's game"),
        ("[M2]\n#R 345/2/4\n1 0 1 4 0".into(), "a state that the rule lacks"),
        ("v 0 0 0\nv 1 0 0\nv 0 x 0\nf 1 2 3".into(), "line 3: a vertex needs three"),
        ("v 0 0 0\nv 1 0 0\nf 1 2 3".into(), "a vertex that is not there"),
        ("ply\nformat ascii 1.0\nelement vertex 3\nelement face 1\nend_header\n".into(), "no vertices"),
        ("ply\nformat ascii 1.0\nelement vertex 99999999999\nproperty float x\nproperty float y\nend_header\n".into(), "limit"),
        ("solid a\nfacet normal 0 0 1\nvertex 1 2 3".into(), "line 3: the STL file has no endsolid"),
        ("solid a\nfacet normal 0 0 1\nvertex 1 2 3\nendsolid".into(), "line 2: this facet"),
        ("OFF\n3 1 0\n0 0 0".into(), "an OFF mesh"),
        (zipped(&[("a.rle", "o!")]), "it is a zip archive"),
        (tree(16).into(), "limit"),
        (tree(60).into(), "limit"),
        (ods_of(bomb), "limit"),
        (gzipped(&[b'.'; 1 << 20]).repeat(513), "512 MiB"),
    ];
    for (bytes, words) in cases {
        assert!(refusal("a", &bytes).contains(words), "{words}: {}", refusal("a", &bytes));
    }
}

#[test]
fn rules_are_read_as_people_type_them() {
    for (typed, rule) in [
        ("4/4/5/Moore", "4/4/5/M"),
        ("0-6/1,3/2/von Neumann", "0-6/1,3/2/N"),
        ("S4/B4/5/M", "4/4/5/M"),
        ("B1,3/S0-6/faces", "0-6/1,3/2/N"),
        ("Rule 4/4/5/M", "4/4/5/M"),
        ("rule = B3/S23", "B3/S23"),
        ("Life 4555", "B5/S45"),
        ("Brian’s Brain", "/2/3/M"),
        ("Day & Night", "B3678/S34678"),
        ("B2/S013V", "0-1,3/2/2/N"),
        ("13/2/4V", "1,3/2/4/N"),
        ("B2/SV", "/2/2/N"),
    ] {
        assert_eq!(typed.parse::<Rule>().unwrap().to_string(), rule, "{typed}");
    }
    let folder = Folder::new();
    let said = |arguments: &str| folder.says(&format!("run --generations 0 {arguments}"), 0);
    assert!(said("--size 9 --rule B5/S10").contains("each digit"));
    assert_eq!(
        said("--size 9x9 --rule B5/S10")
            + &said("--size 9 --rule 10/5/2/M")
            + &said("--size 9 --rule B5/S45"),
        ""
    );
    assert!(folder.says("run --pitch -1", 2).contains("invalid value"));
    folder.write("a.rle", "bo$2bo$3o!");
    assert!(folder.says("run a.rle --size 9x9", 1).contains("--at"));
}

#[test]
fn a_round_trip_through_a_table_keeps_dying_cells() {
    let folder = Folder::new();
    let world = "--preset pyroclastic --size 20 --seed 1";
    folder.voxlife(&format!("run {world} --generations 4 --out a.csv"));
    let run = |more: &str| format!("run {world} --generations 9 --out - {more}");
    assert_eq!(folder.voxlife(&run("--replace a.csv@4")), folder.voxlife(&run("")));
    folder.voxlife(&format!("run {world} --generations 0 --out a.txt"));
    assert_eq!(folder.json(&format!("run {world} --generations 4 --replace a.txt@4"))["dying"], 0);
}

/// A quadtree of a square with this corner, written as plainly as can be.
fn macrocell(cells: &[CellIndex], [x, y]: [u32; 2], level: u32, lines: &mut Vec<String>) -> usize {
    let line = if level == 3 {
        let row =
            |dy| (0..8).map(move |dx| if cells.contains(&[x + dx, y + dy, 0]) { '*' } else { '.' });
        (0..8).flat_map(|dy| row(dy).chain(['$'])).collect()
    } else {
        let half = 1 << (level - 1);
        let quarters = [[0, 0], [half, 0], [0, half], [half, half]];
        let [a, b, c, d] =
            quarters.map(|[dx, dy]| macrocell(cells, [x + dx, y + dy], level - 1, lines));
        format!("{level} {a} {b} {c} {d}")
    };
    lines.push(line);
    lines.len()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_cells_come_back_from_each_new_format(width in 4..32_u32, height in 4..32_u32, seed: u64) {
        let world = soup(&format!("{width}x{height}"), 50.0, seed, "B2/S013V", Edges::Wrap);
        let mut rle = Vec::new();
        PatternFormat::Rle.write(&world, &[], &mut rle).unwrap();
        prop_assert_eq!(&open("a.gz", gzipped(&rle)), &world);
        let shape = voxlife::life::Symmetry::IDENTITY.of_cells(world.grid()).unwrap();
        let mut lines = Vec::new();
        macrocell(&live(&world), [0, 0], 5, &mut lines);
        let rows = |dead: &'static str, alive: &'static str| {
            let cell = |x, y| if world.grid().get([x, y, 0]) == 1 { alive } else { dead };
            (0..height).map(|y| (0..width).map(|x| cell(x, y)).collect()).collect::<Vec<String>>()
        };
        let ruler = (0..width).map(|x| format!("{x},")).collect::<String>();
        let sheet: Vec<String> = [ruler].into_iter().chain(rows("0,", "1,")).map(|row| row.trim_end_matches(',').into()).collect();
        for bytes in [
            format!("[M2]\n{}", lines.join("\n")).into(),
            format!("#MCell 4\n#L {}", rows(".", "A").join("$\n#L ")).into(),
            rows(".", "#").join("\n").into(),
            ods(&[&sheet.iter().map(String::as_str).collect::<Vec<_>>()]),
        ] {
            prop_assert_eq!(read(bytes).cells().clone(), shape.clone());
        }
    }
}
