use voxlife::formats::{self, Choice, Layout, ReadOptions};

use crate::support::{Folder, cells, live, open, open_with, refusal};

#[test]
fn points_are_the_same_as_spreadsheets_and_cad_programs_save_them() {
    for text in [
        "1,2,3\n10,0,4",
        "\u{feff}x,y,z\r\n1.0,2.0,3.0\r\n\r\n,,\r\n1e1,0,4\r\n",
        "sep=;\nPunkte aus CAD\n\nNr;Z [mm];Y [mm];X [mm]\n1;3,0;2,0;1,0\n2;4,0;0,0;10,0\n",
        "\"1,0\",\"2,0\",\"3,0\"\n\"10,0\",\"0\",\"4\"\n",
        "1\t2\t3\tred\n10\t0\t4\t\"two\nlines\"\n",
        "// cloud\n  1,0   2,0  3,0\n# more\n 10,0   0,0  4,0\n",
        "//X Y Z R G B\n1 2 3 255 0 0\n10 0 4 0 0 0\n",
        "# z y x\n3 2 1\n4 0 10\n",
        "Generation 5 of 10\n0.9999 2.0001 3\n10 -0.0000 4\n",
        "{1, 2, 3}\n{10, 0, 4}\n",
        ",1,2,3\n,10,0,4\n",
        "P1,1,2,3\nP2,10,0,4\n",
        "Position X,Position Y,Position Z,alive\n1,2,3,TRUE\n5,5,5,0\n10,0,4,1\n",
    ] {
        assert_eq!(cells("cloud.csv", text), [[1, 2, 3], [10, 0, 4]], "{text:?}");
        assert_eq!(cells("cloud.txt", text), [[1, 2, 3], [10, 0, 4]], "{text:?} as .txt");
    }
}

#[test]
fn a_bad_row_is_located_and_never_skipped() {
    for (text, words) in [
        ("1,2,3\n\n\n4,five,6\n", "line 4: y is \"five\""),
        ("1,2,3\n4,5", "line 2: z is missing"),
        ("a,2,3\n1,2,3\n", "line 1: x is \"a\""),
        ("1,2,3\n#REF!,2,3\n", "line 2"),
        ("x,y\n1,2\n2.5,3\n", "line 3: x is 2.5, which lies between cells"),
        ("1,2,3\n1e30,2,3", "line 2: x is 1e30, far past the limit"),
        ("0,0,0\n9000,9000,9000", "line 2: a world of 9001×9001×9001 is too large"),
        ("1,2,3,\"open\n4,5,6\n7,8,9\n", "a quote opens here"),
        ("x,y,z\n", "no cells"),
        (&("0,1,0,0,1,0\n".repeat(9) + "0,1,0,0,2,0"), "line 10: \"2\" in column 5 is not 0 or 1"),
    ] {
        assert!(refusal("t.csv", text).contains(words), "{text:?}: {}", refusal("t.csv", text));
    }
}

#[test]
fn a_filled_rectangle_asks_whether_it_is_points_or_heights() {
    let text: String = (0..20)
        .map(|index| format!("{},{},{}\n", index % 5, index / 5, u8::from(index == 7)))
        .collect();
    let error = formats::read_bytes("t.csv", text.as_bytes(), &ReadOptions::default()).unwrap_err();
    assert_eq!(error.choices, [Choice::Layout(Layout::Heights), Choice::Layout(Layout::Points)]);
    let [heights, points] = [0, 1].map(|index| {
        let mut options = ReadOptions::default();
        error.choices[index].apply(&mut options);
        open_with("t.csv", &text, &options, None)
    });
    assert_eq!((heights.size().to_string(), live(&heights)), ("5x4x1".into(), vec![[2, 1, 0]]));
    assert_eq!(points.grid().population(), 20);
}

#[test]
fn a_sheet_of_ones_is_a_grid_with_or_without_its_rulers() {
    for text in [
        ",1,,,,\n,,,,,\n1,,,,,1\n",
        "My world\n;;;;;;\n0;1;0;0;0;0;\n\n0;0;0;0;0;0;\n1;0;0;0;0;1;\n;;;;;;\n",
        "y \\ x,0,1,2,3,4,5\n0,0,1,0,0,0,0\n1,0,0,0,0,0,0\n2,1,0,0,0,0,1\n",
    ] {
        let world = open("t.csv", text);
        assert_eq!(
            (world.size().to_string(), live(&world)),
            ("6x3x1".into(), vec![[1, 0, 0], [0, 2, 0], [5, 2, 0]]),
            "{text:?}"
        );
    }
}

#[test]
fn negative_points_shift_together_with_a_note() {
    let mut pattern = formats::read_bytes("t.csv", b"-2,5\n1,6", &ReadOptions::default()).unwrap();
    let world = pattern.universe("9x9".parse().ok(), None, |_| voxlife::life::Rule::LIFE).unwrap();
    assert!(
        live(&world) == [[0, 5, 0], [3, 6, 0]] && pattern.notes[0].contains("shifted by 2,0,0")
    );
}

#[test]
fn a_row_of_totals_is_no_cell() {
    let folder = Folder::new();
    folder.write("a.csv", "id,x,y,z\n1,1,2,3\n2,2,2,3\n3,3,2,3\nTotal,6,6,9\n");
    let said = folder.attempt("run a.csv --generations 0");
    assert!(String::from_utf8_lossy(&said.stdout).contains("population  3 "));
    assert!(String::from_utf8_lossy(&said.stderr).contains("line 5"));
}
