use voxlife::{
    formats::{self, At, BlankLines, Choice, ReadOptions},
    life::{Edges, Rule},
};

use crate::support::{GLIDER, cells, live, open, open_with, refusal};

const GLIDERS: [&str; 14] = [
    ".O.\n..O\nOOO\n",
    "!Name: Glider\n!\n.o\n..*\nXXX",
    "\t.*.  \n\t..*\n\t***\n\n",
    "#one\n\n#two\n\n.O.\n\n..O\n\nOOO\n\n",
    "#N Glider\n#C café\nx = 3, y = 3, rule = B3/S23\nbob$2bo$3o!\n",
    "x=1,y=1\nbo$2b\no$3\no! the rest 3o$ is not cells",
    "bo$2bo$3o!",
    "#r 23/3\n.A$2.A$3A!",
    "x = 3, y = 3, rule = LifeHistory\nBAD$2.C$AEA!",
    "#Life 1.05\n#D two blocks\n#N\n#P -1 -1\n.*\n..*\n#P -1 1\n***\n",
    "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
    "3 3 1\n0 1 0\n0 0 1\n1 1 1\n",
    "3D version=1 size=9 pos=2,3,4\nx=3 y=3 z=1 rule=3D5..7/6\nbo$bbo$3o!\n",
    "#voxlife save 1\n#size 3x3x1\n#rule B3/S23\n#edges dead\n#generation 0\n.O.\n..O\nOOO\n",
];

#[test]
fn a_glider_is_the_same_in_every_format_however_it_was_saved() {
    for text in GLIDERS {
        let wide = |bytes: fn(u16) -> [u8; 2], text: &str| {
            text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
        };
        let savings = [
            text.into(),
            text.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            text.replace('\n', " \t\n").into(),
            text.replace(' ', "\u{a0}").into(),
            text.to_uppercase().into(),
            format!("\u{feff}\n{text}\x1a").into(),
            text.chars().map(|letter| letter as u8).collect(),
            wide(u16::to_le_bytes, &format!("\u{feff}{text}")),
            wide(u16::to_be_bytes, &format!("\u{feff}{text}")),
        ];
        for bytes in savings {
            assert_eq!(
                cells("download.txt", &bytes),
                GLIDER,
                "{:?}",
                String::from_utf8_lossy(&bytes)
            );
        }
    }
}

#[test]
fn empty_lines_are_dead_rows_unless_the_user_says_otherwise() {
    let pattern = formats::read_bytes("", b"O\n\nO\n\nO\n", &ReadOptions::default()).unwrap();
    assert!(
        pattern.notes[0].contains("read as a dead row")
            && pattern.choices == [Choice::SkipBlankLines]
    );
    assert_eq!(cells("", "O\n\nO\n#aside\nO"), [[0, 0, 0], [0, 2, 0], [0, 3, 0]]);
    assert_eq!(cells("", "#a\n\n#b\n\nO\n\n\n\nO\n\n#c\n\nO"), [[0, 0, 0], [0, 2, 0], [0, 3, 0]]);
    let options = ReadOptions { blank_lines: Some(BlankLines::Skip), ..ReadOptions::default() };
    assert_eq!(live(&open_with("", "O\n\n\nO", &options, None)), [[10, 10, 0], [10, 11, 0]]);
}

#[test]
fn a_bad_file_is_refused_with_its_name_line_and_cause() {
    let save = "#voxlife save 1\n#size 8x2x2\n#rule 4/4/3/M\n#edges wrap\n#generation 3\n";
    for (text, words) in [
        ("OO\n.O?", "bad.txt, line 2: '?' in column 3"),
        ("", "bad.txt: the file is empty"),
        ("#only words", "no cells"),
        ("[M2] (golly)\n$$*$\n4 1 2 0 0", "line 3: \"4 1 2 0 0\" is not a node"),
        ("#C\nx=1,y=1,rule=WireWorld\no!", "line 2: the rule \"WireWorld\" is not supported"),
        ("x=1,y=1,rule=B3/S23:K9,9\no!", "topology \":K9,9\""),
        ("x=1,y=1,rule=23/3/3\nAC!", "line 2: 'C' in column 2 is a state that the rule lacks"),
        ("x=3,y=3\nbo$2bo", "line 2: the cells end early"),
        ("x=3,y=3\nbo$2bo$3", "line 2: the file ends in the middle of a run"),
        ("x=1,y=1\no$\n99999999999999999999o!", "line 3: the pattern is too large"),
        ("o999999$999999bo!", "limit is 2048³"),
        ("#Life 1.06\n1 2\n3 x", "line 3"),
        ("4 2 1\n0 1 0 0\n1 1 1", "line 3: the row has 3 values"),
        ("#voxlife save 4\n", "format version 4"),
        (&format!("{save}0 0 f 0\n"), "cut short"),
        (&format!("{save}0 0 f 1\n#end"), "line 6"),
        (&format!("{save}0 2 f 0\n#end"), "line 6"),
        ("VOX \0\0\0\0MAIN", "cut short"),
        ("PK\x03\x04", "not a whole .xlsx"),
    ] {
        assert!(refusal("bad.txt", text).contains(words), "{text:?}: {}", refusal("bad.txt", text));
    }
}

#[test]
fn comments_cannot_control_a_terminal() {
    let pattern =
        formats::read_bytes("", "#red \x1b[31m\x07\u{202e}\nO".as_bytes(), &ReadOptions::default())
            .unwrap();
    assert_eq!(pattern.comments, ["red \u{fffd}[31m\u{fffd}\u{fffd}"]);
    assert!(!refusal("\x1b.csv", "1,2\n3,\x1b[2J").contains('\x1b'));
}

#[test]
fn patterns_go_where_the_manual_says() {
    let flat = open("", "..\n.O");
    let deep = open("a.jjba", "2 1 2\n1 0\n0 1");
    assert_eq!((flat.size().to_string(), live(&flat)), ("50x50x1".into(), vec![[11, 11, 0]]));
    assert_eq!(
        (deep.size().to_string(), live(&deep)),
        ("32x32x32".into(), vec![[15, 15, 15], [16, 15, 16]])
    );
    let torus = open("", "x=3,y=1,rule=B3/S23:T12,9\no!");
    assert_eq!(
        (torus.size().to_string(), torus.edges(), live(&torus)),
        ("12x9x1".into(), Edges::Wrap, vec![[5, 4, 0]])
    );

    let mut dot = formats::read_bytes("", b"O", &ReadOptions::default()).unwrap();
    let mut place = |size: &str, at| {
        dot.universe(size.parse().ok(), at, |_| Rule::LIFE)
            .map(|world| live(&world))
            .map_err(|e| e.to_string())
    };
    assert_eq!(place("21", None), Ok(vec![[10, 10, 10]]));
    assert_eq!(place("5x7", Some(At::Centre)), Ok(vec![[2, 3, 0]]));
    assert!(place("10x30", None).unwrap_err().contains("11×11"));
    assert!(place("9x9", Some(At::Corner(-1, 0, None))).unwrap_err().contains("-1,0,0"));
}

#[test]
fn saves_of_format_version_1_open_whole() {
    let flat = open("", include_bytes!("../fixtures/save-1-flat.txt"));
    assert_eq!(
        (flat.rule().to_string(), flat.edges(), flat.generation(), live(&flat)),
        ("B36/S23".into(), Edges::Wrap, 7, GLIDER.into())
    );
    let deep = open("", include_bytes!("../fixtures/save-1-packed.txt"));
    assert_eq!(
        (deep.size().to_string(), deep.rule().to_string(), deep.generation()),
        ("70x3x2".into(), "4/4/5/M".into(), 12)
    );
    assert_eq!(
        deep.grid().cells().collect::<Vec<_>>(),
        [
            ([0, 0, 0], 1),
            ([3, 0, 0], 1),
            ([69, 0, 0], 1),
            ([1, 2, 1], 2),
            ([2, 2, 1], 3),
            ([4, 2, 1], 4)
        ]
    );
    let book = open("", include_bytes!("../fixtures/workbook-1.xlsx"));
    assert_eq!(book, flat);
}
