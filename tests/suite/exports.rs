use std::sync::atomic::Ordering;

use voxlife::{cad::Export, formats::WriteError};

use crate::support::{Folder, open};

#[test]
fn a_cancelled_or_failed_export_leaves_nothing_and_harms_nothing() {
    for (name, earlier) in [
        ("new/gen-{}.csv", "other.csv"),
        ("gen-{}.stl", "gen-0001.stl"),
        ("a.dxf", "a.dxf"),
        ("a.xlsx", "a.xlsx"),
        ("a.glb", "a.glb"),
        ("gen-{}.3mf", "gen-0001.3mf"),
    ] {
        let folder = Folder::new();
        folder.write(earlier, "precious");
        let mut export = Export { steps: 9, ..Export::new(folder.path(name)) };
        export.guard.overwrite = true;
        assert!(matches!(
            export.write(open("", "OOO").generations().take(5)),
            Err(WriteError::Cancelled)
        ));
        let run = open("", "OOO")
            .generations()
            .inspect(|now| export.cancel.store(now.generation() > 3, Ordering::Relaxed));
        assert!(matches!(export.write(run), Err(WriteError::Cancelled)));
        assert_eq!(
            (folder.names(), folder.text(earlier)),
            (vec![earlier.into()], "precious".into())
        );
    }
}

#[test]
fn what_a_format_cannot_hold_is_refused_before_any_work() {
    let folder = Folder::new();
    for (arguments, reason) in [
        ("Glider --generations 3 --out a.csv", "{}"),
        ("--size 8 --generations 3 --stack --out a.stl", "2D"),
        ("--preset 445 --generations 1 --out a.xlsx", "dying states"),
        ("--size 200 --generations 1 --out a.xlsx", "limit"),
        ("Glider --generations 999999999999 --out a.glb", "limit"),
        ("Glider --generations 999999999999 --out a{}.csv", "limit"),
        ("Glider --generations 0 --style struts --out a.stl", "--stack"),
        ("Glider --generations 0 --pitch 1 --neck 1 --out a.stl", "0.9 of the pitch"),
        ("--size 1100x1100 --generations 0 --style smooth --out a.stl", "limit"),
        ("Glider --generations 0 --out a.ply", ".stl"),
        ("Glider --generations 0 --out typo/a.csv", "no folder typo"),
        ("Glider --generations 0 --component none.stl --out a.dxf", "none.stl"),
    ] {
        assert!(folder.says(&format!("export {arguments}"), 1).contains(reason), "{arguments}");
    }
    assert!(folder.names().is_empty());
}

#[test]
fn a_workbook_brings_back_the_edits_of_its_run() {
    let folder = Folder::new();
    folder.write("more.csv", "3,3\n4,3\n5,3\n");
    let world = "Glider --size 20x18 --edges wrap --rule B36/S23 --add more.csv@2";
    folder.voxlife(&format!("export {world} --generations 4 --out a.xlsx"));
    let cells = |arguments: &str| folder.voxlife(&format!("run {arguments} --out -"));
    assert_eq!(cells("a.xlsx --generations 9"), cells(&format!("{world} --generations 9")));
    let third = folder
        .command(crate::support::PROGRAM, "run a.xlsx --generations 6 --out - --sheet")
        .arg("Gen 3")
        .output()
        .unwrap();
    assert_eq!(String::from_utf8(third.stdout).unwrap(), cells("a.xlsx --generations 9"));
}

#[test]
fn an_option_that_a_format_has_no_use_for_is_named() {
    let folder = Folder::new();
    for (arguments, note) in [
        ("--component sphere --out a.stl", "the component has no effect on .stl"),
        ("--style smooth --out a.glb", "the style has no effect on .glb"),
        ("--pitch 2 --out a.rle", "the pitch has no effect on .rle"),
        ("--layer-height 2 --out a.dxf", "without a time stack"),
    ] {
        assert!(folder.says(&format!("run Glider {arguments}"), 0).contains(note), "{arguments}");
    }
    assert!(
        !folder.says("run Glider --component sphere --pitch 2 --out b.dxf", 0).contains("note")
    );
}
