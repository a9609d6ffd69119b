//! Endless worlds in play.

use std::time::Duration;

use voxlife::life::Edges;

use super::game;
use crate::game::{
    Game, Glance,
    edit::{
        EditAction,
        selection::{Selecting, SelectionEdit},
    },
    runtime::snapshot::Snapshot,
    world::WorldAction::{self, *},
};

fn arrived(game: &mut Game, action: WorldAction) -> Snapshot {
    game.apply(action);
    while game.play.seek.is_some() {
        game.play.go_on_seeking(Duration::MAX);
    }
    game.snapshot()
}

#[test]
fn a_glider_is_followed_far_and_its_past_can_be_edited_and_the_edit_undone() {
    let mut game = game("Glider");
    let far = arrived(&mut game, GoTo(1_000_000)).world;
    assert!(far.now.shows_all() && far.now.frame().origin[0] > 249_000);

    let past = arrived(&mut game, Seek(400_000)).world;
    assert_eq!(past.now.extent().unwrap()[0][0] + 150_000, far.now.extent().unwrap()[0][0]);
    game.apply(EditAction::Paint {
        cells: vec![[1, 1, 0], [2, 1, 0], [1, 2, 0], [2, 2, 0]],
        alive: true,
    });
    let edited = arrived(&mut game, GoTo(1_000_000)).world;
    assert!(
        edited.population == 9
            && edited.now.frame().scale > 0
            && edited.now.grid().population() == 2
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
    let away = game.after([Look(Glance::Pan([50.0, 0.0, 0.0]))]).world;
    assert!(away.now.grid().is_empty() && away.now == endless.now);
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
