//! Selecting, spotting and keeping objects, and bringing meshes in.

use std::fs;

use voxlife::{
    cad::Export,
    formats::Up,
    life::{Palette, Rule, Symmetry},
    search::Object,
};

use super::*;
use crate::game::{
    Course, Merge,
    base::requests::ExportOrder,
    edit::selection::{Selecting, SelectionEdit},
    objects::inventory::Interest,
};

fn edit(edit: SelectionEdit) -> EditAction {
    EditAction::EditSelection(edit)
}

fn live(snapshot: &Snapshot) -> Vec<[u32; 3]> {
    snapshot.world.now.grid().live_cells().collect()
}

/// A block, and a blinker two cells from it.
fn block_and_blinker() -> Game {
    let mut game = game("size=20x20 spawn=0 seed=1");
    game.after([paint(&[
        [2, 2, 0],
        [3, 2, 0],
        [2, 3, 0],
        [3, 3, 0],
        [7, 2, 0],
        [8, 2, 0],
        [9, 2, 0],
    ])]);
    game
}

#[test]
fn a_clicked_object_moves_over_others_turns_and_is_undone() {
    let mut game = block_and_blinker();
    let start = game.snapshot().world.now;
    let left = || edit(SelectionEdit::Move([-3, 0, 0]));
    let down = edit(SelectionEdit::Move([0, 5, 0]));
    let turn = edit(SelectionEdit::Turn(Symmetry::quarter_turn(2)));
    let now =
        game.after([EditAction::Select(Selecting::At([8, 2, 0])), left(), left(), down, turn]);
    assert_eq!(
        live(&now),
        [[2, 2, 0], [3, 2, 0], [2, 3, 0], [3, 3, 0], [2, 6, 0], [2, 7, 0], [2, 8, 0]]
    );
    assert_eq!(game.after(vec![WorldAction::Undo; 4]).world.now, start);
}

#[test]
fn cut_cells_paste_back_with_their_dying_ones() {
    let mut game = game("size=12 preset=pyroclastic seed=1");
    let before = game.run_for(4).world.now;
    let cut = game.after([EditAction::Select(Selecting::All), edit(SelectionEdit::Cut)]);
    assert!(before.grid().dying() > 0 && cut.world.now.grid().is_empty());
    let pasted =
        game.after([edit(SelectionEdit::Paste(Input::Pasted(cut.edit.copied.unwrap().1), None))]);
    let tight = |grid| Symmetry::IDENTITY.of_cells(grid);
    assert_eq!(tight(pasted.world.now.grid()), tight(before.grid()));
}

#[test]
fn cropping_keeps_only_the_selection() {
    let cropped = block_and_blinker()
        .after([EditAction::Select(Selecting::At([2, 2, 0])), edit(SelectionEdit::Crop)]);
    assert_eq!((cropped.world.now.size().sides(), cropped.world.population), ([8, 8, 1], 4));
}

#[test]
fn objects_are_listed_and_the_end_is_told() {
    let mut game = game("RPentomino");
    let now = game
        .after(all![WorldAction::GoTo(1200), ObjectAction::Spot(Interest::All(Palette::Classic))]);
    assert_eq!(now.world.now.generation(), 1200);
    assert!(now.objects.ending.unwrap().contains("1103"));
    assert_eq!(now.objects.inventory.unwrap().specimens.len(), 7);
}

#[test]
fn kept_objects_of_version_1_open_and_new_ones_join_them() {
    let home = tempfile::tempdir().unwrap();
    let fixture = fixture("objects-1.json");
    fs::copy(fixture, home.path().join("objects.json")).unwrap();
    let kept_after = |action| {
        let mut game = game("Block");
        game.remember_in(home.path());
        let kept = game.after([action]).objects.kept_objects;
        kept.iter().map(|kept| kept.object.code().to_owned()).collect::<Vec<_>>()
    };
    let object = Object::of_code("xq4_153", Rule::LIFE).unwrap();
    kept_after(ObjectAction::KeepObject { object, soup: None, keep: true });
    assert_eq!(
        kept_after(ObjectAction::ListKeptObjects(Palette::Classic)),
        ["xq4_153", "vs3_b5s23_31"]
    );
}

#[test]
fn a_print_is_measured_unwritten_and_asks_for_its_size_only_without_its_legend() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.stl");
    let export = Export { pitch: 3.0, ..Export::new(&path) };
    let order = Box::new(ExportOrder { export, from: 0, component: None });
    let mut game = block_and_blinker();
    let start = game.after([FileAction::Measure(order.clone())]);
    assert_eq!(start.files.print.clone().unwrap().unwrap().pieces, 2);
    assert!(!path.exists());

    let import = FileAction::Bring(Input::File(path.clone()), Merge::Replace);
    let back = game.after(all![FileAction::Export(order), EditAction::Clear, import.clone()]);
    assert_eq!(live(&back), live(&start), "{}", said(&back));

    // Another program writes its own header over the legend.
    let mut bytes = std::fs::read(&path).unwrap();
    bytes[..80].fill(b' ');
    std::fs::write(&path, bytes).unwrap();
    let question = game.after(all![EditAction::Clear, import]).question.unwrap();
    assert!((question.model.unwrap().sides[0] - 24.8).abs() < 1e-4);
    let mut answer = question.offers[0].1.clone();
    answer.reading().unwrap().1.up = Some(Up::Z);
    assert_eq!(live(&game.after([answer])), live(&start));
}

#[test]
fn a_seek_through_a_large_world_skips_no_change() {
    let mut game = game("size=200x160x140 preset=boil seed=1 add=Glider4555@13");
    let start = game.snapshot();
    let expected = start.world.timeline.schedule().run(start.world.now, 0, 1, |_| true).nth(21);
    assert_eq!(Some(game.after([WorldAction::GoTo(21)]).world.now), expected);
}
