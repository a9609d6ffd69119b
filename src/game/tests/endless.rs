//! Endless worlds in play.

use std::time::Duration;

use voxlife::life::Edges;

use super::game;
use crate::game::{
    Game, ViewportMove,
    edit::{
        EditAction,
        selection::{Selecting, SelectionEdit},
    },
    runtime::snapshot::Snapshot,
    world::WorldAction::{self, *},
};

fn arrived(game: &mut Game, action: WorldAction) -> Snapshot {
    game.apply(action);
    while game.play.seek().is_some() {
        game.play.go_on_seeking(Duration::MAX);
    }
    game.snapshot()
}

#[test]
fn a_glider_is_followed_far_and_its_past_can_be_edited_and_the_edit_undone() {
    let mut game = game("Glider");
    let far = arrived(&mut game, GoTo(1_000_000)).world;
    assert!(far.view.grid().population() == 5 && far.view.area.frame.origin[0] > 249_000);

    let past = arrived(&mut game, Seek(400_000)).world;
    assert_eq!(past.now.extent().unwrap()[0][0] + 150_000, far.now.extent().unwrap()[0][0]);
    let block = [[1, 1, 0], [2, 1, 0], [1, 2, 0], [2, 2, 0]].map(|cell| past.view.area.place(cell));
    game.apply(EditAction::Paint { cells: block.into(), alive: true });
    let edited = arrived(&mut game, GoTo(1_000_000)).world;
    assert!(
        edited.population == 9
            && edited.view.area.scale > 0
            && edited.view.grid().population() == 2
    );

    game.apply(EditAction::Paint { cells: vec![[1, 1, 0]], alive: true });
    assert!(game.snapshot().notice.unwrap().text.contains("zoom in"));
    game.apply(EditAction::Select(Selecting::All));
    game.apply(EditAction::EditSelection(SelectionEdit::Copy));
    assert!(game.snapshot().edit.copied.unwrap().1.starts_with("x = 1500"));
    assert_eq!(game.after([Undo, Undo]).world.now, past.now);
}

#[test]
fn the_speed_goes_on_in_powers_of_two() {
    let mut game = game("RPentomino");
    let tick = Advance { steps: 1, within: Duration::MAX };
    let world = game
        .after([SetInterval(Duration::ZERO), Faster, Faster, Faster, Slower, tick.clone(), tick])
        .world;
    assert_eq!((world.pace.to_string(), world.now.generation()), ("2^9/frame".into(), 1024));
    assert_eq!(
        self::game("size=9").after([SetInterval(Duration::ZERO), Faster]).world.pace.jump,
        0
    );
}

#[test]
fn a_box_holds_every_cell_of_the_endless_world_whatever_was_in_view() {
    let mut game = game("RPentomino");
    let endless = arrived(&mut game, GoTo(500)).world;
    let away = game.after([MoveViewport(ViewportMove::Pan([50.0, 0.0, 0.0]))]).world;
    assert!(away.view.grid().is_empty() && away.now == endless.now);
    let boxed = game.after([SetEdges(Edges::Dead)]).world;
    assert_eq!(
        (boxed.now.edges(), boxed.now.grid().population()),
        (Edges::Dead, endless.population)
    );
    game.apply(SetEdges(Edges::Endless));
    assert_eq!(arrived(&mut game, GoTo(1103)).world.population, 116);
}

#[test]
fn the_time_stack_of_an_endless_world_keeps_its_whole_past_in_view() {
    let mut game = game("Glider");
    game.apply(ShowStack(true));
    let stack = arrived(&mut game, GoTo(300)).world.stack.unwrap();
    assert_eq!(stack.iter().map(|layer| layer.population()).collect::<Vec<_>>(), [5; 301]);
}

#[test]
fn the_camera_has_no_say_in_what_a_change_of_rule_does() {
    let after_a_change = |pan: f64| {
        let mut game = game("preset=conway seed=1");
        game.after([SetEdges(Edges::Endless)]);
        game.run_for(20);
        let highlife = SetRule("B36/S23".parse().unwrap());
        game.after([MoveViewport(ViewportMove::Pan([pan, 0.0, 0.0])), highlife]).world.now
    };
    assert_eq!(after_a_change(50.0), after_a_change(0.0));
    assert_eq!(after_a_change(50.0).generation(), 20);
}

#[test]
fn millions_of_cells_are_copied_moved_turned_and_deleted_from_afar() {
    use SelectionEdit::*;
    let mut game = game("Block");
    // 2048 by 2048 blocks, as a tree of shared nodes.
    let nodes: String =
        (4..=14).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    let text = format!("[M2]\n#R B3/S23\n$.**$.**$\n{nodes}");
    let start =
        game.after([crate::game::Action::open(crate::game::Input::Pasted(text.into()))]).world;
    assert!(start.population == 4 << 22 && start.view.area.scale > 0);
    let [low, high] = start.now.extent().unwrap();
    let half = [low, [low[0] + 8191, high[1], 0]];
    game.apply(EditAction::Select(Selecting::Box(half)));
    let mut after = |edit| game.after([EditAction::EditSelection(edit)]);
    let copied = after(Copy).edit.copied.unwrap().1;
    let moved = after(Move([-100_003, 7, 0])).world;
    assert_eq!((moved.population, moved.now.extent().unwrap()[0][0]), (4 << 22, low[0] - 100_003));
    assert_eq!(after(Turn(voxlife::life::Symmetry::quarter_turn(2))).world.population, 4 << 22);
    assert_eq!(after(Delete).world.population, 2 << 22);
    let pasted = after(Paste(crate::game::Input::Pasted(copied), Some([1 << 40, 5, 0]))).world;
    assert_eq!(pasted.population, 4 << 22);
    assert_eq!(game.after([Undo, Undo, Undo, Undo]).world.now, start.now);
}
