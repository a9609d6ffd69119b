//! Blasts in play.

use voxlife::life::Symmetry;

use super::*;

fn blast(is_mirrored: bool) -> EditAction {
    EditAction::Blast { cell: [20, 12, 40], is_mirrored }
}

fn is_symmetric(snapshot: &Snapshot) -> bool {
    let grid = snapshot.world.now.grid();
    Symmetry::mirror(0).of_cells(grid) == Symmetry::IDENTITY.of_cells(grid)
}

#[test]
fn a_blast_is_one_step_of_undo_and_no_work_to_be_saved() {
    let mut game = game("preset=bloom seed=1");
    let before = game.run_for(30);
    let after = game.after([blast(true)]);
    assert!(after.world.population < before.world.population && is_symmetric(&after));
    assert!(after.world.pace.running && after.world.is_random_only && !after.unsaved);
    assert_eq!(game.after([WorldAction::Undo]).world.now, before.world.now);
    assert!(!is_symmetric(&game.after([blast(false)])));
    assert!(game.after([Action::Quit(Leaving::Asking)]).has_ended);
}

#[test]
fn the_flags_of_a_blasted_run_replay_it() {
    let mut played = game("preset=bloom seed=1");
    for _ in 0..2 {
        played.run_for(15);
        played.after([blast(true)]);
    }
    let end = played.run_for(9).world;
    let flags = end.blast_flags(0).join(" ").replace("--blast ", "blast=");
    assert!(end.replaying_setup().is_some() && end.craters.len() == 2);
    assert_eq!(game(&format!("preset=bloom seed=1 {flags}")).run_for(39).world.now, end.now);
}

#[test]
fn a_drawing_that_is_blasted_is_kept_as_it_was() {
    let home = tempfile::tempdir().unwrap();
    let mut game = game("Block size=30x30");
    game.remember_in(home.path());
    let hit = EditAction::Blast { cell: [2, 2, 0], is_mirrored: true };
    let blasted = game.after(all![paint(&[[1, 1, 0], [2, 1, 0], [2, 3, 0]]), hit]);
    assert_eq!(blasted.world.population, 4);
    let kept = game.after_seconds(30).store.kept;
    assert_eq!(game.after([StoreAction::Resume(kept[0].path.clone())]).world.population, 7);
}

#[test]
fn a_kept_world_of_version_2_opens_with_its_blasts() {
    let home = home_with("kept-world-2.zip");
    let mut kept = game("Block");
    kept.remember_in(home.path());
    kept.resume();
    let back = kept.snapshot().world;
    assert_eq!(back.blast_flags(0), ["--blast 5,5,0,3@1", "--blast 9,9,0,4@5"]);
    let mut fresh = game("size=20x20 seed=1 blast=5,5,0,3@1 blast=9,9,0,4@5");
    assert_eq!(kept.run_for(9 - back.now.generation()).world.now, fresh.run_for(9).world.now);
}
